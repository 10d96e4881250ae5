//! Going where a [deed](Deed) is to be done, and doing it.

use sandtable_resolver::Fault;

use super::ideas::Thinker;
use super::outlook::Lure;
use crate::lore::{Deed, Landmark, nearness};

/// Instinct does not see deeds, and makes a fight count about this many times as much, so a deed must keep up.
const BESIDE_INSTINCT: f32 = 3.0;

impl Thinker<'_, '_> {
    fn worth_of_best_deed(&self) -> f32 {
        self.weights.deed * if self.is_open_minded { BESIDE_INSTINCT } else { 1.0 }
    }

    /// The place of the deed that draws the unit most.
    pub fn best_deed(&mut self, home: &Landmark, pace: f32) -> Result<Option<Lure>, Fault> {
        let mut best = (0.0, None);
        // Ground that is also to be held draws the unit as a prize, which does not let go once the work is done.
        let (claimants, unit) = (&self.primer.claimants, self.unit);
        for deed in self
            .desk
            .memory
            .deeds(self.view.traits.rested)
            .iter()
            .filter(|it| !claimants[it.feature].contains(unit))
        {
            let Some(distance) = self.distance_to(deed.feature, home) else { continue };
            let worth = self.worth_of_best_deed() * deed.worth * self.share_of(deed, home);
            let appeal = worth * nearness(distance, pace);
            if appeal > best.0 && distance <= self.mood.turns_left * pace && self.is_still_to_do(deed)? {
                best = (appeal, Some((deed.feature, worth)));
            }
        }
        Ok(best.1.and_then(|(feature, worth)| self.lure_of(home, feature, worth, f32::INFINITY)))
    }

    /// What an action is worth as a deed, if it is one in any of the features that pass a test.
    pub fn worth_as_deed(&mut self, action: u16, is_at: impl Fn(usize) -> bool) -> f32 {
        if !self.primer.has_deeds {
            return 0.0;
        }
        let deeds = self.desk.memory.deeds(self.view.traits.rested);
        let at_hand = deeds.iter().filter(|deed| deed.action == Some(action) && is_at(deed.feature));
        self.worth_of_best_deed() * at_hand.fold(0.0, |most, deed| deed.worth.max(most))
    }

    /// A veteran leaves work to friends who are nearer, but its own load is its own to deliver.
    fn share_of(&self, deed: &Deed, home: &Landmark) -> f32 {
        if !self.is_discerning || deed.action.is_none() {
            return 1.0;
        }
        let nearer = self.friends_nearer(deed.feature, home, self.game.state().in_play());
        1.0 / (1.0 + nearer as f32 * self.weights.crowding)
    }

    /// Whether the rules would allow a deed if the unit were there: the loot may be gone.
    fn is_still_to_do(&mut self, deed: &Deed) -> Result<bool, Fault> {
        let Some(action) = deed.action.map(|it| self.game.action(it)) else { return Ok(true) };
        let (test, target) =
            if action.target.is_some() { (action.aimed, Some(deed.feature)) } else { (action.ready, None) };
        self.game.would_hold_in(deed.feature, test, self.unit, target)
    }
}

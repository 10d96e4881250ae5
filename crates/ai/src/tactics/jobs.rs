//! Ideas about terrain: the portals in a unit's way, and work on features.

use sandtable_resolver::Fault;
use sandtable_table::Spot;

use super::guidance::Station;
use super::ideas::{Thinker, Worth};
use super::outlook::{Goal, Outlook};
use crate::lore::{Passage, TRIFLE};

/// The turns allowed for getting through a shut portal: by the unit's own efforts, or by waiting for others.
const TURNS_TO_FORCE: f32 = 2.0;
const TURNS_TO_WAIT: f32 = 8.0;
/// A unit is taken to be waiting at a portal when it is within this many moves of it.
const MOVES_TO_CALL: f32 = 1.5;
/// What a guard counts for who is not at the spot.
const ELSEWHERE: f32 = 0.2;
/// The worth of letting in friends who wait at a portal.
pub const LETTING_IN: f32 = 0.3;

impl Thinker<'_, '_> {
    /// Works out the unit's going, with a toll for each shut portal that it might get through.
    #[inline]
    pub fn set_tolls(&mut self, pace: f32) -> Result<(), Fault> {
        let going = &mut self.desk.scratch.going;
        going.clear();
        going.extend_from_slice(self.game.survey(self.unit)?);
        let stays_in = self.keeps_its_place();
        for portal in self.primer.portals.iter() {
            if self.desk.scratch.going[portal].rate <= 0.0 {
                let turns = if stays_in { f32::INFINITY } else { self.turns_to_pass(portal) };
                self.desk.scratch.going[portal].toll = turns * pace.max(1.0);
            }
        }
        Ok(())
    }

    fn place(&self) -> Option<usize> {
        self.game.setup().ground.place_of(self.game.state().board().spot(self.unit))
    }

    /// Whether the unit is in a place worth holding, and so has no wish to break out of it.
    fn keeps_its_place(&self) -> bool {
        let Some(place) = self.place() else { return false };
        let within = |it: usize| it == place || self.game.setup().ground.portals_of(place).contains(it);
        self.primer.prizes[self.kind].iter().any(|prize| prize.feature == place)
            && match self.guidance.station {
                Station::Hold(feature) | Station::Attack(feature) => within(feature),
                Station::Free | Station::Stay => true,
                Station::Rush => false,
            }
    }

    /// Whether the unit can get through a portal from its own side, or from either if it is on neither.
    fn can_force(&self, portal: usize) -> bool {
        let from = self.primer.forcible[self.kind].map(|it| it.contains(portal));
        if from[0] == from[1] {
            return from[0];
        }
        let (joins, place) = (self.game.setup().scene.terrain[portal].joins, self.place());
        joins.and_then(|ends| ends.iter().position(|&end| end == place)).is_none_or(|end| from[end])
    }

    fn turns_to_pass(&self, portal: usize) -> f32 {
        match self.can_force(portal) {
            true if self.game.ground_of(self.unit).contains(portal) || !self.is_crowded(portal) => {
                TURNS_TO_FORCE
            }
            false if !self.primer.openable[self.prompt.side].contains(portal) => f32::INFINITY,
            _ => TURNS_TO_WAIT,
        }
    }

    /// Whether friends on open ground have taken up a portal's frontage.
    fn is_crowded(&self, portal: usize) -> bool {
        let (setup, board) = (self.game.setup(), self.game.state().board());
        let friends = board.pieces_at(&setup.ground, portal) & setup.side_slots(self.prompt.side);
        let outside = friends.iter().filter(|&friend| setup.ground.place_of(board.spot(friend)).is_none());
        let taken: f32 = outside.map(|friend| board.size(friend).x).sum();
        taken > 0.0 && taken + self.size.x / 2.0 > setup.scene.terrain[portal].shape.length()
    }

    /// Calls for a portal to be opened, but not so early that the enemy would get there first.
    pub fn note_if_waiting(&mut self, portal: usize, distance: f32) {
        if distance <= MOVES_TO_CALL * self.view.traits.pace && !self.can_force(portal) {
            self.mood.awaited.insert(portal);
        }
    }

    /// Proposes work on each feature that the action's conditions allow.
    pub fn job(&mut self, action: u16, outlook: &mut Option<Outlook>) -> Result<(), Fault> {
        for feature in self.game.candidates(self.prompt, action, self.unit).iter() {
            if self.game.holds(self.game.action(action).aimed, self.unit, Some(feature))?
                && let Some(cost) = self.cost(action, Some(feature))?
            {
                let gain = Worth { aims: self.job_worth(action, feature, outlook)?, ..Worth::default() };
                let spot =
                    self.game.setup().ground.spot_from(feature, self.game.state().board().spot(self.unit));
                self.propose(
                    self.order(action, Some(feature), self.heading_to(action, spot)),
                    gain,
                    cost,
                    None,
                );
            }
        }
        Ok(())
    }

    /// Getting through a portal is worth what lies beyond it. Other work is a deed, or worth doing if it is free.
    fn job_worth(
        &mut self,
        action: u16,
        feature: usize,
        outlook: &mut Option<Outlook>,
    ) -> Result<f32, Fault> {
        let own_means = &self.primer.means[self.kind];
        let Some(means) = own_means.iter().find(|it| (it.action, it.portal) == (action, feature)) else {
            return Ok(TRIFLE + self.worth_as_deed(action, |it| it == feature));
        };
        let outlook = self.outlook(outlook)?;
        let is_barred =
            |goal: Goal| matches!(goal.way.shut, Some(Spot::Post { portal, .. }) if portal == feature);
        let for_lure =
            outlook.lure.filter(|lure| is_barred(lure.goal) && !self.has_reached(lure, &outlook.home));
        let is_posted = outlook.lure.is_some_and(|lure| self.has_reached(&lure, &outlook.home));
        let for_focus = outlook
            .focus
            .filter(|focus| !is_posted && self.guidance.station != Station::Stay && is_barred(focus.goal));
        let for_friends = means.passage == Passage::Opens && self.mood.awaited.contains(feature);
        let beyond = for_focus.map_or(0.0, |focus| self.temperament.drive * focus.close);
        let for_lure = for_lure.map_or(0.0, |lure| lure.worth / 2.0);
        if means.share < 1.0 && self.is_discerning {
            // A few who go over on their own are lost, unless there are as few to meet them.
            let (party, guards) = (self.view.worth * means.share, self.guards_beyond(feature));
            let odds = party * party / (party * party + guards * guards);
            let risk = self.temperament.thrift * party * (1.0 - odds);
            return Ok((for_lure + beyond) * odds - risk - outlook.here.harm);
        }
        // A unit that can do more from this side than it could in melee has no reason to go through.
        Ok(for_lure + (beyond - outlook.here.harm).max(0.0) + if for_friends { LETTING_IN } else { 0.0 })
    }

    /// The worth of the enemies who are posted at a portal, and in part of those in the places that it joins.
    fn guards_beyond(&self, portal: usize) -> f32 {
        let (setup, board) = (self.game.setup(), self.game.state().board());
        let enemies = self.game.state().in_play() & setup.side_slots(1 - self.prompt.side);
        let places = setup.scene.terrain[portal].joins.into_iter().flatten().flatten();
        let within = places.flat_map(|place| (board.pieces_at(&setup.ground, place) & enemies).iter());
        let share = |enemy: usize| if board.ground_of(enemy).contains(portal) { 1.0 } else { ELSEWHERE };
        within.map(|enemy| self.desk.situation.views[enemy].worth * share(enemy)).sum()
    }
}

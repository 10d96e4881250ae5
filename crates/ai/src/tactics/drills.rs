//! Ideas about actions on the unit itself: changes of mode, rallies and activations.

use std::cmp::Ordering;

use sandtable_resolver::{Fault, Prompt};

use super::ideas::{Thinker, Worth};
use super::outlook::Outlook;
use crate::lore::{Drill, TRIFLE, Traits};

/// A change of mode must better the unit's prospects by this share, or it would change back and forth.
const MARGIN: f32 = 0.03;

impl Thinker<'_, '_> {
    /// Proposes an action on the unit itself.
    pub fn drill(&mut self, action: u16, outlook: &mut Option<Outlook>) -> Result<(), Fault> {
        let Some(cost) = self.cost(action, None)? else { return Ok(()) };
        let (drill, facts) = (
            self.desk.memory.drill(self.view.traits.id, action),
            self.primer.digest.actions[usize::from(action)],
        );
        let ground = self.game.ground_of(self.unit);
        let aims = self.worth_as_deed(action, |feature| ground.contains(feature));
        let (mut gain, mut follow_up) = (Worth { aims, ..Worth::default() }, 0);
        if let Some(menu) = facts.activates {
            // Where only the sequence is to be settled, instinct does that well enough alone.
            if !(self.menu.compulsory && self.is_open_minded) {
                gain = self.best_gain_at(menu)?;
                // Of units that take turns to act, one in danger should act while it can.
                gain.safety -=
                    if self.menu.compulsory { self.outlook(outlook)?.here.safety.min(0.0) } else { 0.0 };
            }
        } else if drill.leads_to.id != self.view.traits.id && aims == 0.0 {
            if drill.healed <= 0.0
                && self.is_pointless(&drill.leads_to)
                && !self.guidance.demands(action)
                && !self.menu.compulsory
            {
                return Ok(());
            }
            let present = self.outlook(outlook)?;
            (gain, follow_up) = self.change_of_mode(present, &drill, cost)?;
        }
        gain.safety += drill.healed * self.primer.price(self.unit);
        if (drill.worldly || facts.opens_menu) && gain.total() >= 0.0 {
            gain.aims += TRIFLE;
        }
        self.propose(self.order(action, None, None), gain, cost + follow_up, None);
        Ok(())
    }

    /// Whether a mode is plainly no use: one for travel, to a unit that is to stay, or one for fighting, to
    /// a unit that has a long way to go.
    fn is_pointless(&mut self, mode: &Traits) -> bool {
        let present = self.view.traits;
        match mode.stride().total_cmp(&present.stride()) {
            Ordering::Greater => {
                self.is_stationed() && mode.power < present.power && mode.exposure >= present.exposure
            }
            Ordering::Less => {
                let distance = self.sight_enemies();
                let (nearest, views) = (self.desk.scratch.sightings.first(), &self.desk.situation.views);
                let menace = nearest
                    .map_or(0.0, |it| if self.is_discerning { views[it.slot()].menace_range } else { 0.0 });
                distance > mode.range.max(menace) + mode.pace.min(present.stride()) / 2.0 + self.primer.widest
                    && !self.is_stationed()
            }
            Ordering::Equal => false,
        }
    }

    /// What the unit gains by a drill and the best that it could then do, and what the latter costs.
    /// It gains nothing unless that beats the best that it could do as it is.
    fn change_of_mode(&mut self, present: &Outlook, drill: &Drill, cost: i64) -> Result<(Worth, i64), Fault> {
        let changed = self.look_around(drill.leads_to, Some(present))?;
        let may_march = changed.traits.stride() != present.traits.stride() && !self.is_stationed();
        let (before, _) = self.best_course(present, Some(0), may_march)?;
        let (after, follow_up) = self.best_course(&changed, self.spent(cost), may_march)?;
        let lead = (after.total() - before.total()) * drill.chance - MARGIN * before.prospects.abs();
        Ok(if lead > 0.0 {
            (after.over(&self.baseline(present.here)), follow_up)
        } else {
            (Worth { prospects: lead, ..Worth::default() }, 0)
        })
    }

    /// What the unit could gain by its best order at another menu.
    fn best_gain_at(&mut self, menu: u16) -> Result<Worth, Fault> {
        let (prompt, first) = (&Prompt { menu, ..*self.prompt }, self.desk.scratch.ideas.len());
        let menu = &self.game.setup().program.menus[usize::from(menu)];
        Thinker {
            game: self.game,
            desk: self.desk,
            mood: self.mood,
            prompt,
            menu,
            is_open_minded: false,
            ..*self
        }
        .add_ideas()?;
        let gains = self.desk.scratch.ideas.drain(first..).map(|idea| idea.gain);
        Ok(gains.fold(Worth::default(), |best, next| if next.total() > best.total() { next } else { best }))
    }
}

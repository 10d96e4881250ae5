//! Ideas about terrain: the ground that draws a unit, the portals in its way, and work on features.

use sandtable_resolver::Fault;
use sandtable_table::Spot;

use super::guidance::Station;
use super::ideas::{DUTY, Thinker, Worth};
use super::outlook::{Goal, Lure, Outlook};
use crate::lore::{Landmark, Passage, TRIFLE, nearness};

/// The turns allowed for getting through a shut portal: by the unit's own efforts, or by waiting for others.
const TURNS_TO_FORCE: f32 = 2.0;
const TURNS_TO_WAIT: f32 = 8.0;
/// A unit is taken to be waiting at a portal when it is within this many moves of it.
const MOVES_TO_CALL: f32 = 1.5;
/// The worth of letting in friends who wait at a portal.
const LETTING_IN: f32 = 0.3;

impl<'s> Thinker<'_, 's> {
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
        self.primer.prizes[self.primer.kind_of[self.unit]].iter().any(|prize| prize.feature == place)
            && match self.guidance.station {
                Station::Hold(feature) | Station::Attack(feature) => within(feature),
                Station::Free | Station::Stay => true,
                Station::Rush => false,
            }
    }

    /// Whether the unit can get through a portal from its own side, or from either if it is on neither.
    fn can_force(&self, portal: usize) -> bool {
        let from = self.primer.forcible[self.primer.kind_of[self.unit]].map(|it| it.contains(portal));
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
        taken > 0.0 && taken + board.size(self.unit).x / 2.0 > setup.scene.terrain[portal].shape.length()
    }

    /// Calls for a portal to be opened, but not so early that the enemy would get there first.
    pub fn note_if_waiting(&mut self, portal: usize, distance: f32) {
        if distance <= MOVES_TO_CALL * self.view.traits.pace && !self.can_force(portal) {
            self.mood.awaited.insert(portal);
        }
    }

    /// The feature that draws the unit most: the plan's, a portal to open for friends, or an objective.
    #[inline]
    pub fn lure(&mut self, home: &Landmark, pace: f32) -> Option<Lure> {
        match self.guidance.station {
            Station::Hold(feature) | Station::Attack(feature) => {
                self.lure_of(home, feature, DUTY, f32::INFINITY)
            }
            Station::Rush | Station::Stay => None,
            Station::Free => self.portal_to_open(home).or_else(|| self.best_prize(home, pace)),
        }
    }

    fn lure_of(&mut self, home: &Landmark, feature: usize, worth: f32, slack: f32) -> Option<Lure> {
        let marks = self.primer.landmarks.of(feature);
        let goal = if self.primer.portals.contains(feature) {
            let [first, second] = [0, 1].map(|end| self.goal(home, marks[end]));
            // A portal is held from the first place that it joins, if the way there is open.
            let inside = self.guidance.station == Station::Hold(feature) && first.way.shut.is_none();
            if first.way.cost <= second.way.cost || inside && first.way.cost.is_finite() {
                first
            } else {
                second
            }
        } else {
            let mark = *self.free_mark(feature, home).or(marks.first())?;
            self.goal(home, mark)
        };
        Some(Lure { goal, feature, worth, slack })
    }

    /// The nearest spot in a feature on which no other unit is standing.
    pub fn free_mark(&self, feature: usize, home: &Landmark) -> Option<&'s Landmark> {
        let (setup, board) = (self.game.setup(), self.game.state().board());
        let others = board.pieces_at(&setup.ground, feature).without([self.unit].into_iter().collect());
        let room = board.size(self.unit).max_element() / 2.0 * (1.0 - self.primer.contact_gap);
        let is_free = |mark: &Landmark| {
            !matches!(mark.spot, Spot::Open(_))
                || others.iter().all(|it| board.footprint(it).distance_to(mark.point) > room)
        };
        let mut nearest = (f32::INFINITY, None);
        for mark in self.primer.landmarks.of(feature) {
            let distance = mark.point.distance_squared(home.point);
            if distance < nearest.0 && is_free(mark) {
                nearest = (distance, Some(mark));
            }
        }
        nearest.1
    }

    fn portal_to_open(&mut self, home: &Landmark) -> Option<Lure> {
        if self.mood.awaited.is_empty() {
            return None;
        }
        let primer = self.primer;
        primer.means[primer.kind_of[self.unit]].iter().find_map(|means| {
            let is_shut = self.desk.scratch.going[means.portal].rate <= 0.0;
            if !(is_shut && means.passage == Passage::Opens && self.mood.awaited.contains(means.portal)) {
                return None;
            }
            let ends =
                primer.landmarks.of(means.portal).iter().zip(means.from_end).filter(|(_, allowed)| *allowed);
            let goal = ends
                .map(|(&mark, _)| self.goal(home, mark))
                .find(|goal| goal.way.shut.is_none() && goal.way.cost.is_finite())?;
            Some(Lure { goal, feature: means.portal, worth: LETTING_IN, slack: f32::INFINITY })
        })
    }

    fn best_prize(&mut self, home: &Landmark, pace: f32) -> Option<Lure> {
        let (setup, board, primer) = (self.game.setup(), self.game.state().board(), self.primer);
        let friends = self.game.state().in_play() & setup.side_slots(self.prompt.side);
        let turns_left = self.mood.turns_left;
        let appraised = primer.prizes[primer.kind_of[self.unit]].iter().filter_map(|prize| {
            let mark = primer.landmarks.nearest(prize.feature, home.point)?;
            let distance =
                if home.ground.contains(prize.feature) { 0.0 } else { mark.point.distance(home.point) };
            let mut worth = self.temperament.ambition * prize.worth;
            if self.temperament.discerning {
                // The nearest few are enough to hold it, and ground that pays at the end can wait until then.
                let centre = primer.landmarks.of(prize.feature)[0].point;
                let own = centre.distance_squared(home.point);
                let nearer =
                    friends.iter().filter(|&it| board.centre(it).distance_squared(centre) < own).count();
                let spare_turns =
                    if prize.pays_early { 0.0 } else { (turns_left - distance / pace - 1.0).max(0.0) };
                worth *= (1.0 + 2.0 / turns_left) / (1.0 + nearer as f32 / 2.0) / (1.0 + spare_turns);
            }
            let appeal = if distance > turns_left * pace { 0.0 } else { worth * nearness(distance, pace) };
            (appeal > 0.0).then_some((appeal, prize.feature, worth))
        });
        let (_, feature, worth) = appraised.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
        // With several moves a turn there may be more of this turn left to use.
        let turns_after = turns_left - if self.has_own_budget() { 0.3 } else { 1.0 };
        self.lure_of(
            home,
            feature,
            worth,
            if self.temperament.discerning { turns_after * pace } else { f32::INFINITY },
        )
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

    /// Getting through a portal is worth what lies beyond it. Other work is worth doing if it is free.
    fn job_worth(
        &mut self,
        action: u16,
        feature: usize,
        outlook: &mut Option<Outlook>,
    ) -> Result<f32, Fault> {
        let own_means = &self.primer.means[self.primer.kind_of[self.unit]];
        let Some(means) = own_means.iter().find(|it| (it.action, it.portal) == (action, feature)) else {
            return Ok(TRIFLE);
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
        // A unit that can do more from this side than it could in melee has no reason to go through.
        let beyond = for_focus.map_or(0.0, |focus| self.temperament.drive * focus.close - outlook.here.harm);
        Ok(for_lure.map_or(0.0, |lure| lure.worth / 2.0)
            + beyond.max(0.0)
            + if for_friends { LETTING_IN } else { 0.0 })
    }
}

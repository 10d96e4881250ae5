//! Ideas about where to move: a handful of telling spots, each valued by the unit's outlook.

use sandtable_resolver::{Fault, Heading};
use sandtable_table::{FeatureSet, Goal as Destination, March, Role, Route, Spot, Vec2};

use super::guidance::Station;
use super::ideas::{Thinker, Worth};
use super::outlook::{Focus, Goal, Outlook};
use super::strikes::best_by;
use crate::lore::{Landmark, TRIFLE};

/// How far inside a range band to stop, or outside an enemy's.
const MARGIN: f32 = 0.1;
/// A move must be this much better than standing, or units would fidget.
const INERTIA: f32 = 0.01;
/// How many of the best spots a careful player plans on the table.
const SPOTS_PLANNED: usize = 4;

/// A spot to make for, and where that would leave the unit.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    heading: Spot,
    end: Landmark,
    worth: Worth,
}

/// The march being thought about.
struct Stride<'o> {
    outlook: &'o Outlook,
    reach: f32,
    exact: bool,
}

impl Thinker<'_, '_> {
    /// Proposes the best place to go.
    pub fn march(&mut self, action: u16, outlook: &mut Option<Outlook>) -> Result<(), Fault> {
        let Some(cost) = self.cost(action, None)? else { return Ok(()) };
        let reach = self.game.reach(action, self.unit, None)?;
        let exact = self.game.action(action).movement.is_some_and(|movement| movement.exact);
        let stride = Stride { outlook: self.outlook(outlook)?, reach, exact };
        self.desk.scratch.spots.clear();
        self.list_spots(&stride);

        let mut spots = std::mem::take(&mut self.desk.scratch.spots);
        for spot in &mut spots {
            spot.worth = self.worth_at(stride.outlook, &spot.end, self.spent(cost), true);
        }
        let proposed = self.propose_best(action, stride.outlook, &mut spots, cost);
        self.desk.scratch.spots = spots;
        proposed
    }

    fn propose_best(
        &mut self,
        action: u16,
        outlook: &Outlook,
        spots: &mut Vec<Candidate>,
        usual_cost: i64,
    ) -> Result<(), Fault> {
        let mut baseline = self.baseline(outlook.here);
        baseline.prospects += INERTIA * baseline.prospects.abs() + TRIFLE * 0.01;
        let face = outlook.focus.map(|focus| focus.footprint.centre);
        // A move has to beat standing and striking, or the strike would be a reason to move.
        let standing =
            baseline.total() - baseline.harm + outlook.here.harm * f32::from(self.has_target(outlook));
        let mut to_beat =
            if self.menu.compulsory || self.guidance.demands(action) { f32::MIN } else { standing };
        for _ in 0..if self.careful { SPOTS_PLANNED } else { 1 } {
            let Some(best) = best_by(spots, |spot| spot.worth.total()) else { break };
            let Candidate { heading, mut end, mut worth } = spots.swap_remove(best);
            let (order, mut cost) =
                (self.order(action, None, Some(Heading { spot: heading, face })), usual_cost);
            if self.careful && worth.total() > to_beat {
                let from = self.game.state().board().footprint(self.unit);
                let planned =
                    self.game.check(self.prompt, order)?.and_then(|legal| Some((legal.route?, legal.cost)));
                let Some((route, paid)) = planned.filter(|(route, _)| route.end != from) else { continue };
                end = self.end_of(&route);
                (worth, cost) = (self.worth_at(outlook, &end, self.spent(paid), true), paid);
            }
            if worth.total() > to_beat {
                to_beat = worth.total();
                let strike = if worth.harm > 0.0 && self.strikes_here() { outlook.strike_cost } else { 0 };
                self.propose(order, worth.over(&baseline), cost + strike, Some(end.point));
            }
        }
        Ok(())
    }

    /// Whether the strike that the outlook expects from here is really to be had. A friend may be in the way.
    fn has_target(&mut self, outlook: &Outlook) -> bool {
        outlook.here.harm > 0.0
            && (!self.strikes_here()
                || self.desk.scratch.ideas.iter().any(|idea| idea.end.is_none() && idea.gain.harm > 0.0))
    }

    fn end_of(&self, route: &Route) -> Landmark {
        Landmark {
            point: route.end.centre,
            ..self.primer.landmarks.at(&self.game.setup().ground, route.spot)
        }
    }

    fn list_spots(&mut self, stride: &Stride<'_>) {
        let outlook = stride.outlook;
        if let Some(lure) = outlook.lure.filter(|lure| !self.has_reached(lure, &outlook.home)) {
            self.towards(stride, &lure.goal, 0.0);
        }
        if let Some(focus) = &outlook.focus {
            self.about_focus(stride, focus);
            if self.primer.digest.facing_matters && !stride.exact && !self.faces_focus(outlook) {
                self.consider(stride, outlook.home.spot, outlook.home);
            }
        }
        match self.game.setup().ground.place_of(outlook.home.spot) {
            Some(place) => self.about_place(stride, place),
            None if self.temperament.discerning && outlook.here.safety < 0.0 => self.seek_cover(stride),
            None => {}
        }
    }

    /// Adds a spot, unless it would take the unit out of what the plan has it hold.
    #[inline]
    fn consider(&mut self, stride: &Stride<'_>, heading: Spot, end: Landmark) {
        if let (Station::Hold(_), Some(lure)) = (self.guidance.station, &stride.outlook.lure)
            && self.has_reached(lure, &stride.outlook.home)
            && !self.has_reached(lure, &end)
        {
            return;
        }
        self.desk.scratch.spots.push(Candidate { heading, end, worth: Worth::default() });
    }

    /// Adds the spot so far along a direction, kept on the table.
    #[inline]
    fn along(&mut self, stride: &Stride<'_>, direction: Vec2, distance: f32) {
        let (setup, board) = (self.game.setup(), self.game.state().board());
        let distance = if stride.exact { stride.reach } else { distance.min(stride.reach) };
        let inset = Vec2::splat(board.size(self.unit).max_element() / 2.0).min(setup.scene.size / 2.0);
        let point = (stride.outlook.home.point + direction * distance).clamp(inset, setup.scene.size - inset);
        let point = if self.primer.contact_gap > 0.0 { setup.scene.surface.snap(point) } else { point };
        if distance > MARGIN {
            self.consider(
                stride,
                Spot::Open(point),
                self.primer.landmarks.at(&setup.ground, Spot::Open(point)),
            );
        }
    }

    /// Adds the spot as far as the unit can get towards a goal, stopping this much short of it.
    fn towards(&mut self, stride: &Stride<'_>, goal: &Goal, short: f32) {
        let offset = goal.mark.point - stride.outlook.home.point;
        if goal.straight {
            self.along(stride, offset.normalize_or_zero(), offset.length() - short);
        } else if goal.way.cost.is_finite() {
            self.plan_towards(stride, goal.way.shut.unwrap_or(goal.mark.spot));
        }
        if self.careful && matches!(stride.outlook.home.spot, Spot::Open(_)) {
            // Something may be in the way, so try each side of it.
            let ahead = offset.normalize_or_zero();
            for side in [ahead.perp(), -ahead.perp()] {
                self.along(stride, (ahead + side).normalize_or_zero(), offset.length());
            }
        }
    }

    fn plan_towards(&mut self, stride: &Stride<'_>, heading: Spot) {
        let (goal, going) = (Destination::Spot(heading), &self.desk.scratch.going);
        let route = self.game.route(&March {
            piece: self.unit,
            goal,
            face: None,
            reach: stride.reach,
            exact: stride.exact,
            going,
        });
        if route.spot != stride.outlook.home.spot {
            self.consider(stride, heading, self.end_of(&route));
        }
    }

    /// As near as the unit can get, the edge of each range band, just out of the enemy's reach, and away.
    fn about_focus(&mut self, stride: &Stride<'_>, focus: &Focus) {
        let (home, gap) = (stride.outlook.home, focus.gap);
        let offset = focus.goal.mark.point - home.point;
        let (ahead, edges) = (offset.normalize_or_zero(), offset.length() - gap);
        self.towards(stride, &focus.goal, edges + self.primer.contact_gap + 0.5);
        if self.game.setup().ground.place_of(home.spot).is_some() {
            return;
        }
        for (range, _) in focus.ranged.bands().filter(|band| band.0 < gap && gap - band.0 < stride.reach) {
            self.along(stride, ahead, gap - range + MARGIN);
        }
        if self.temperament.caution == 0.0 {
            return;
        }
        for (range, _) in focus.menace.bands().filter(|band| band.0 < gap && gap - band.0 < stride.reach) {
            self.along(stride, ahead, gap - range - MARGIN - self.primer.contact_gap);
        }
        if stride.outlook.here.safety < 0.0 {
            self.along(stride, -ahead, stride.reach);
            for (range, _) in focus.ranged.bands().filter(|band| band.0 > gap && band.0 - gap < stride.reach)
            {
                self.along(stride, -ahead, range - gap - MARGIN);
            }
        }
    }

    /// The nearest spot of each sheltering area within reach.
    fn seek_cover(&mut self, stride: &Stride<'_>) {
        let (home, primer) = (stride.outlook.home, self.primer);
        for feature in primer.shelters[primer.kind_of[self.unit]].without(home.ground).iter() {
            let in_reach = |mark: &&Landmark| mark.point.distance(home.point) <= stride.reach;
            if primer.landmarks.nearest(feature, home.point).filter(in_reach).is_some()
                && let Some(&mark) = self.free_mark(feature, &home).filter(in_reach)
            {
                self.consider(stride, mark.spot, mark);
            }
        }
    }

    /// The spots of a place, and of the places that open off it.
    fn about_place(&mut self, stride: &Stride<'_>, place: usize) {
        let (ground, home, primer) = (&self.game.setup().ground, stride.outlook.home, self.primer);
        let (state, side) = (self.game.state(), self.prompt.side as u8);
        let open =
            ground.portals_of(place).iter().filter(|&portal| self.desk.scratch.going[portal].rate > 0.0);
        let beyond = open.flat_map(|portal| match ground.features()[portal].role {
            Role::Portal { joins, .. } => joins,
            _ => [None; 2],
        });
        let has_room =
            |&it: &usize| it != place && state.board().room_for(ground, it, side) >= state.figures(self.unit);
        let places: FeatureSet = beyond.flatten().filter(has_room).chain([place]).collect();
        for mark in places.iter().flat_map(|it| primer.landmarks.of(it)) {
            if mark.spot != home.spot && mark.point.distance(home.point) <= stride.reach {
                self.consider(stride, mark.spot, *mark);
            }
        }
    }
}

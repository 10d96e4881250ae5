//! The handful of telling spots that a unit thinks of marching to.

use sandtable_table::{FeatureSet, Goal as Destination, March, Role, Spot, Vec2};

use super::foes::Focus;
use super::ideas::Thinker;
use super::marches::Stride;
use super::outlook::Goal;
use super::spots::POISED;
use crate::lore::{Landmark, Prize};

/// How far inside a range band to stop, or outside an enemy's.
const MARGIN: f32 = 0.1;
/// The cosine of the angle within which an enemy lies to the army's front.
const IN_FRONT: f32 = 0.7;
/// On a grid, every cell is weighed up to this many steps away.
const MOST_STEPS: f32 = 3.0;
/// No unit further than this from a cell can take it or keep others off it.
const NEXT_CELL: f32 = 1.5;

impl Thinker<'_, '_> {
    /// Considers each of them.
    pub fn list_spots(&mut self, stride: &Stride<'_>) {
        let outlook = stride.outlook;
        if self.primer.contact_gap > 0.0 && self.about_cells(stride) {
            return;
        }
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
            None if self.is_discerning && (outlook.here.safety < 0.0 || outlook.wariness > 0.0) => {
                self.seek_cover(stride)
            }
            None => {}
        }
    }

    /// Considers going to each other objective, at each other enemy within reach, and back to the army.
    pub fn list_more_spots(&mut self, stride: &Stride<'_>) {
        let (outlook, primer) = (stride.outlook, self.primer);
        if primer.contact_gap > 0.0 && stride.reach <= MOST_STEPS {
            return;
        }
        for &Prize { feature, .. } in primer.prizes_in_view(self.unit) {
            if outlook.lure.is_none_or(|lure| lure.feature != feature)
                && !outlook.home.ground.contains(feature)
                && let Some(lure) = self.lure_of(&outlook.home, feature, 0.0, 0.0)
            {
                self.towards(stride, &lure.goal, 0.0);
            }
        }
        for index in 1..self.desk.scratch.foes[outlook.list].len() {
            let foe = &self.desk.scratch.foes[outlook.list][index];
            let (gap, range) = (self.gap_from(outlook.home.point, &foe.footprint), foe.strikes[1].range());
            if range > 0.0 && (range..range + stride.reach).contains(&gap) {
                let ahead = (foe.footprint.centre - outlook.home.point).normalize_or_zero();
                self.along(stride, ahead, gap - range + MARGIN);
            }
        }
        let (homeward, distance) = (self.mood.middle - outlook.home.point).normalize_and_length();
        if distance > stride.reach / 2.0 {
            self.along(stride, homeward, distance);
        }
    }

    /// Adds the spot so far along a direction, kept on the table.
    #[inline]
    fn along(&mut self, stride: &Stride<'_>, direction: Vec2, distance: f32) {
        let setup = self.game.setup();
        let underfoot = stride.outlook.home.ground.iter().map(|it| self.desk.scratch.going[it].rate);
        let reach = stride.reach * underfoot.filter(|&rate| rate > 0.0).fold(1.0, f32::min);
        let distance = if stride.exact { reach } else { distance.min(reach) };
        let inset = Vec2::splat(self.size.max_element() / 2.0).min(setup.scene.size / 2.0);
        let point = (stride.outlook.home.point + direction * distance).clamp(inset, setup.scene.size - inset);
        let point = if self.primer.contact_gap > 0.0 { self.cell_at(point, direction) } else { point };
        if distance > MARGIN {
            self.consider(
                stride,
                Spot::Open(point),
                self.primer.landmarks.at(&setup.ground, Spot::Open(point)),
            );
        }
    }

    /// The middle of the cell at a point that is reached along a direction. A point on a border goes to the
    /// nearer cell or to the player's hand, since rounding would send both sides north and east.
    #[inline]
    pub fn cell_at(&self, point: Vec2, direction: Vec2) -> Vec2 {
        self.game.setup().scene.surface.snap(point - direction * 3e-3 + self.hand() * 1e-3)
    }

    /// Adds the spot as far as the unit can get towards a goal, stopping this much short of it.
    fn towards(&mut self, stride: &Stride<'_>, goal: &Goal, short: f32) {
        let offset = goal.mark.point - stride.outlook.home.point;
        if goal.straight {
            self.along(stride, offset.normalize_or_zero(), offset.length() - short);
        } else if goal.way.cost.is_finite() {
            self.plan_towards(stride, goal.way.shut.unwrap_or(goal.mark.spot));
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
        let short =
            if focus.close > focus.ranged.best() { stride.outlook.traits.pace * POISED * 0.9 } else { 0.5 };
        let is_distant = gap > stride.reach + focus.ranged.range().max(short);
        if let Some(errand) = self.errand.filter(|_| is_distant && stride.outlook.lure.is_none()) {
            self.along(stride, errand.veer(ahead), stride.reach);
        } else if self.is_discerning
            && is_distant
            && focus.goal.straight
            && ahead.dot(self.mood.front) > IN_FRONT
        {
            // Units that all make for the same enemy get in each other's way, so the line keeps its lanes.
            self.along(stride, ahead.lerp(self.mood.front, self.weights.lanes).normalize(), stride.reach);
        } else {
            self.towards(stride, &focus.goal, edges + self.primer.contact_gap + short);
        }
        let only_closes = self.temperament.caution == 0.0 && focus.close > focus.ranged.best();
        if only_closes || self.game.setup().ground.place_of(home.spot).is_some() {
            return;
        }
        for (range, _) in focus.ranged.bands().filter(|band| band.0 < gap && gap - band.0 < stride.reach) {
            self.along(stride, ahead, gap - range + MARGIN);
        }
        if stride.is_blocked {
            for aside in [ahead.perp(), -ahead.perp()] {
                self.along(stride, (aside + ahead * 0.3).normalize(), stride.reach);
            }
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

    /// On a grid, every free cell within a few steps. Says whether those are all that the unit can reach.
    fn about_cells(&mut self, stride: &Stride<'_>) -> bool {
        let (setup, home) = (self.game.setup(), stride.outlook.home.point);
        let (surface, steps) = (setup.scene.surface, stride.reach.min(MOST_STEPS));
        let keeps_off = setup.program.has_charges();
        let ((column, row), span) = (surface.cell_at(home), steps as i32);
        let near =
            self.game.state().in_play() & self.game.state().board().centred_within(home, steps + NEXT_CELL);
        for (across, up) in (-span..=span).flat_map(|across| (-span..=span).map(move |up| (across, up))) {
            // Each side looks round from its own left, so that ties fall alike for both.
            let turn = if self.prompt.side == 0 { 1 } else { -1 };
            let point = surface.cell_centre(column + across * turn, row + up * turn);
            let state = self.game.state();
            let is_taken = |unit: usize| {
                let is_shunned = keeps_off && setup.side(unit) != self.prompt.side;
                state.board().centre(unit).distance_squared(point) < MARGIN + f32::from(is_shunned)
            };
            let is_on_table = point.cmpgt(Vec2::ZERO).all() && point.cmplt(setup.scene.size).all();
            if is_on_table && surface.steps(home, point) <= steps && !near.iter().any(is_taken) {
                let cell = self.primer.landmarks.at(&setup.ground, Spot::Open(point));
                if cell.ground.iter().all(|feature| self.desk.scratch.going[feature].rate > 0.0) {
                    self.consider(stride, cell.spot, cell);
                }
            }
        }
        stride.reach <= MOST_STEPS
    }

    /// The nearest spot of each sheltering area within reach.
    fn seek_cover(&mut self, stride: &Stride<'_>) {
        let (home, primer) = (stride.outlook.home, self.primer);
        for feature in primer.shelters[self.kind].areas.without(home.ground).iter() {
            let in_reach = |mark: &&Landmark| mark.point.distance(home.point) <= stride.reach;
            if primer.landmarks.distance_to(feature, home.point).is_some_and(|it| it <= stride.reach)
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
        for place in places.iter() {
            let range = stride.reach * self.desk.scratch.going[place].rate;
            for mark in primer.landmarks.of(place) {
                if mark.spot != home.spot && mark.point.distance(home.point) <= range {
                    self.consider(stride, mark.spot, *mark);
                }
            }
        }
    }
}

//! A position described by relations instead of coordinates.
//!
//! An AI learns what an action is worth by trying it: "this unit fires at that one, in a wood, at 12
//! inches". There may be no spot on the real table where that is so, and the answer must not depend on who
//! else happens to be standing about. A sketch answers the rules' questions about the table directly.

use sandtable_rules::program::{Command, Query};
use sandtable_table::{FeatureSet, PieceSet, Role};

use crate::queries::measured;
use crate::{Setup, State};

/// How the two sides stand to each other. All the units of a side stand together, in plain sight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sketch {
    /// The gap between the sides. At zero they touch.
    pub gap: f32,
    /// The features that each side stands in or is posted at.
    pub ground: [FeatureSet; 2],
    /// Where each side sees the other: an index into the program's aspects.
    pub aspect: [usize; 2],
    /// How far the rules have made each side retreat.
    pub driven_back: [f32; 2],
}

/// The distance to a feature that a side is not in.
const FAR: f32 = 1000.0;

impl Sketch {
    #[inline]
    pub(crate) fn in_contact(&self) -> bool {
        self.gap <= 0.0
    }

    /// Narrows the gap, and says by how much.
    pub(crate) fn close(&mut self, reach: f32) -> f32 {
        let length = reach.clamp(0.0, self.gap);
        self.gap -= length;
        length
    }

    pub(crate) fn distance_to_feature(&self, side: usize, feature: usize) -> f32 {
        if self.ground[side].contains(feature) { 0.0 } else { FAR }
    }

    pub(crate) fn slots_at(&self, setup: &Setup, feature: usize) -> PieceSet {
        let of = |side: usize| {
            if self.ground[side].contains(feature) { setup.side_slots[side] } else { PieceSet::EMPTY }
        };
        of(0) | of(1)
    }

    pub(crate) fn ask_of_pair(&self, query: Query, side: usize, other_side: usize) -> i64 {
        let enemies = side != other_side;
        match query {
            Query::Distance => measured(if enemies { self.gap } else { 0.0 }),
            Query::Sees => 1,
            Query::Touches => (enemies && self.in_contact()).into(),
            Query::Bearing => measured(90.0 * self.aspect[side] as f32),
            _ => self.aspect[side] as i64,
        }
    }

    pub(crate) fn manoeuvre(
        &mut self,
        setup: &Setup,
        command: Command,
        unit: usize,
        other: usize,
        length: f32,
    ) {
        let side = setup.side(unit);
        match command {
            Command::Retreat => {
                self.gap += length.max(0.0);
                self.driven_back[side] += length.max(0.0);
            }
            Command::Approach => _ = self.close(length),
            Command::Face => self.aspect[side] = 0,
            Command::Put => {
                // As on the table, a unit that is put at a portal keeps to its own side of it.
                let joined = setup.scene.terrain[other].joins.into_iter().flatten().flatten();
                let own = joined.filter(|&place| self.ground[side].contains(place));
                self.ground[side] = own.chain([other]).collect();
            }
            Command::Cross => {
                let here = self.ground[side];
                for portal in here.iter() {
                    if let Role::Portal { joins, .. } = setup.ground.features()[portal].role {
                        let beyond = joins.into_iter().flatten().filter(|&place| !here.contains(place));
                        self.ground[side] = beyond.chain([portal]).collect();
                    }
                }
            }
            _ => {}
        }
    }
}

impl State {
    /// Takes everybody out of play and lets a sketch stand in for the table. The sides keep their totals
    /// of figures, so that the rules do not take the absence for a defeat.
    pub fn begin_sketch(&mut self, sketch: Sketch) {
        self.sketch = Some(sketch);
        self.core.in_play = PieceSet::EMPTY;
        self.core.waiting = PieceSet::EMPTY;
        self.figures.fill(0);
    }

    /// Redraws the sketch.
    pub fn set_sketch(&mut self, sketch: Sketch) {
        self.sketch = Some(sketch);
    }

    /// Brings a unit into a sketch, or changes its figures there.
    pub fn sketch_unit(&mut self, setup: &Setup, slot: usize, figures: u32) {
        self.figures[slot] = figures;
        self.core.in_play.insert(slot);
        let total = &mut self.core.side_figures[setup.side(slot)];
        *total = (*total).max(figures);
    }
}

//! Finding room for a piece at the end of its walk.

use glam::Vec2;

use super::Route;
use super::walk::{Step, Walk};
use crate::board::Fit;
use crate::footprint::{Footprint, TOUCH};
use crate::ground::Spot;
use crate::sets::FeatureSet;

/// A move that is hindered to less than this is not made.
const LEAST_MOVE: f32 = 0.06;
/// The most times that a piece backs off from one thing into another.
const RETREATS: usize = 24;
/// The shares of its width and depth that a piece closes up to in a defile.
const SQUEEZES: [Vec2; 4] =
    [Vec2::new(0.5, 1.0), Vec2::new(0.25, 1.0), Vec2::new(0.125, 0.5), Vec2::new(0.03, 0.125)];

/// Which way a piece faces when it stops.
#[derive(Clone, Copy)]
pub(super) enum Stance {
    Along,
    Towards(Vec2),
    Unturned,
}

impl Walk<'_> {
    /// The furthest legal end to the steps taken, if there is one.
    #[inline]
    pub fn settle(&self, stance: Stance) -> Option<Route> {
        let last = self.steps.last()?;
        let end = self.pose(stance, last, self.at);
        match self.fit.clash(&end) {
            None => Some(route(end, last.after.length, last.after.crossed)),
            Some(_) if !self.flexible => self.back_off(stance),
            Some(clash) if clash.is_terrain() && !self.barred => {
                // Only terrain squeezes a piece to a sliver: in a crowd it waits its turn.
                let squeezes = if self.fit.other_piece(&end).is_some() { &SQUEEZES[..2] } else { &SQUEEZES };
                self.make_room(stance, last, squeezes)
            }
            Some(_) => self.make_room(stance, last, &[]),
        }
    }

    fn make_room(&self, stance: Stance, last: &Step, squeezes: &[Vec2]) -> Option<Route> {
        // A shuffle that undoes most of a move, or gives up a foothold in ground that halts it, could
        // hold a piece at the mouth of a defile for ever.
        let gets_on = |route: &Route| {
            let shift = route.end.centre - self.at;
            (self.left() > TOUCH || shift.length() < last.after.length / 2.0)
                && (!self.halted || shift.dot(last.direction) > -TOUCH)
        };
        let unsqueezed = self.shuffle(stance, last, Vec2::ONE);
        unsqueezed
            .filter(gets_on)
            .or_else(|| squeezes.iter().find_map(|&scale| self.shuffle(stance, last, scale).filter(gets_on)))
            .or(unsqueezed)
            .or_else(|| self.back_off(stance))
            .or_else(|| self.shuffle(Stance::Unturned, last, Vec2::ONE))
            .or_else(|| self.back_off(Stance::Unturned))
    }

    #[inline]
    fn pose(&self, stance: Stance, step: &Step, centre: Vec2) -> Footprint {
        let Fit { board, piece, .. } = self.fit;
        let old = board.footprint(piece);
        let along = Footprint { centre, facing: step.facing, half: board.size(piece) / 2.0 };
        match stance {
            Stance::Along => along,
            Stance::Towards(point) => along.turned_to(point),
            Stance::Unturned if self.flexible => Footprint { facing: old.facing, ..along },
            Stance::Unturned => Footprint { centre, ..old },
        }
    }

    /// Shifts the piece clear of what it overlaps, no further from where it set out than it could go.
    fn shuffle(&self, stance: Stance, last: &Step, scale: Vec2) -> Option<Route> {
        let Fit { ground, board, piece, going, .. } = self.fit;
        let first = self.steps[0];
        let (origin, before) = (first.to - first.direction * first.length, first.after.length - first.length);
        let range = last.after.length - before + self.left() * last.rate;
        let pose = |centre: Vec2| {
            let full = self.pose(stance, last, centre);
            Footprint { half: full.half * scale, ..full }
        };
        let within_range = |footprint: Footprint| {
            let offset = footprint.centre - origin;
            let aside = offset.perp_dot(last.direction);
            let excess = offset.dot(last.direction) - (range * range - aside * aside).max(0.0).sqrt();
            pose(footprint.centre - last.direction * excess.max(0.0))
        };
        let end = self.fit.nudge(pose(self.at), within_range)?;
        let (gained, straight) = (
            last.after.length - before + (end.centre - self.at).dot(last.direction),
            end.centre.distance(origin),
        );
        let is_fair = gained >= LEAST_MOVE
            && (LEAST_MOVE..range + TOUCH).contains(&straight)
            && !ground.barred(self.at, end.centre, going)
            && self.first_block(self.at - last.direction * last.length.min(TOUCH), end.centre).is_none();
        let entered = || ground.areas_at(end.centre).without(board.ground_of(piece));
        is_fair.then(|| route(end, before + gained.max(straight).min(range), last.after.crossed | entered()))
    }

    /// Goes back along the steps until the piece fits.
    fn back_off(&self, stance: Stance) -> Option<Route> {
        let mut retreats = 0;
        for step in self.steps.iter().rev() {
            let mut back = 0.0;
            while back < step.length {
                let (end, length) =
                    (self.pose(stance, step, step.to - step.direction * back), step.after.length - back);
                if length < LEAST_MOVE || retreats == RETREATS {
                    return None;
                }
                let Some(clash) = self.fit.clash(&end) else {
                    return Some(route(end, length, step.after.crossed));
                };
                back += clash.exit(&end, -step.direction);
                retreats += 1;
            }
        }
        None
    }
}

#[inline]
fn route(end: Footprint, length: f32, crossed: FeatureSet) -> Route {
    Route { end, spot: Spot::Open(end.centre), length, crossed, arrived: false }
}

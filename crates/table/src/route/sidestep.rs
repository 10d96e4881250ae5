//! Pieces that stand in the way of a walk, and ways round them.

use glam::Vec2;

use super::walk::Walk;
use crate::board::Fit;
use crate::footprint::{Footprint, SLACK, TOUCH};

/// The most turning points in a way round.
const TURNS: usize = 6;
/// The most pieces, side by side, that one leg swings out past.
const ABREAST: usize = 5;

/// A piece across a line.
pub(super) struct Block {
    /// The rectangle that the mover's centre must keep out of.
    pub body: Footprint,
    /// Where the line runs into it.
    pub point: Vec2,
}

pub(super) struct Detour {
    points: [Vec2; TURNS],
    count: usize,
    /// Its length, with the straight line from its last point to the goal.
    cost: f32,
}

impl Detour {
    pub fn points(&self) -> &[Vec2] {
        &self.points[..self.count]
    }
}

impl Walk<'_> {
    /// The first piece that bars the line.
    #[inline]
    pub fn first_block(&self, from: Vec2, to: Vec2) -> Option<Block> {
        let Fit { board, piece, .. } = self.fit;
        // Under 1/√2 of the mover's least half size, so that no legal position is within a body.
        let girth = 0.7 * board.footprint(piece).half.min_element();
        let mut first: Option<(f32, Footprint)> = None;
        for other in board.along(from, to, 1.5 * girth) {
            let passes = board.piece(piece).passes_friends && !board.are_enemies(piece, other);
            if other == piece || passes || board.is_indoors(other) {
                continue;
            }
            // Only a piece coming out of a portal can start this close to another.
            let footprint = board.footprint(other);
            let Some(body) = [footprint.grown(girth), footprint].into_iter().find(|it| !it.covers(from))
            else {
                continue;
            };
            if let Some(fraction) = body.entry(from, to)
                && first.is_none_or(|(least, _)| fraction < least)
            {
                first = Some((fraction, body));
            }
        }
        first.map(|(fraction, body)| Block { body, point: from.lerp(to, fraction) })
    }

    /// The shorter of the ways round to the left and to the right.
    pub fn detour(&self, to: Vec2) -> Option<Detour> {
        // Ties go to the side nearer the table's middle, which treats mirrored armies alike.
        let middle = self.fit.ground.size() / 2.0;
        let rank = |detour: &Detour| detour.cost + detour.points[0].distance(middle) * 1e-3;
        [1.0, -1.0]
            .into_iter()
            .filter_map(|side| self.round(to, side))
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    /// Keeps to one side of whatever is in the way, until the goal is in view or out of range.
    fn round(&self, to: Vec2, side: f32) -> Option<Detour> {
        let mut detour = Detour { points: [to; TURNS], count: 0, cost: 0.0 };
        let (mut at, range) = (self.at, self.left() * self.fastest);
        while detour.count < TURNS && detour.cost < range {
            let horizon = at + (to - at).clamp_length_max(range - detour.cost + 2.0 * SLACK);
            let (next, is_last) = match self.first_block(at, horizon) {
                None => (to, true),
                Some(block) if block.body.covers(to) => (block.point, true),
                Some(block) => (self.swing_out(at, block.body, side)?, false),
            };
            detour.points[detour.count] = next;
            detour.count += 1;
            detour.cost += at.distance(next);
            at = next;
            if is_last {
                break;
            }
        }
        detour.cost += at.distance(to);
        Some(detour)
    }

    /// The first corner in plain view on one side of a body and its neighbours.
    fn swing_out(&self, from: Vec2, mut body: Footprint, side: f32) -> Option<Vec2> {
        let Fit { ground, going, .. } = self.fit;
        for _ in 0..ABREAST {
            let corners = body
                .grown(TOUCH)
                .corners()
                .into_iter()
                .filter(|it| it.distance_squared(from) > SLACK * SLACK);
            let corner =
                corners.reduce(|a, b| if (a - from).perp_dot(b - from) * side > 0.0 { b } else { a })?;
            // Looking a little past the corner finds a neighbour that is level with it.
            match self.first_block(from, corner + (corner - from).normalize() * 10.0 * TOUCH) {
                Some(block) => body = block.body,
                None => {
                    return (ground.holds(corner) && !ground.barred(from, corner, going)).then_some(corner);
                }
            }
        }
        None
    }
}

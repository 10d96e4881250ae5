//! Tracing a piece's centre over open ground until something stops it.

use glam::Vec2;

use super::March;
use crate::board::Fit;
use crate::footprint::{SLACK, TOUCH};
use crate::ground::pace;
use crate::sets::FeatureSet;

/// How far into a feature that halts a move the centre goes, so that the next move starts within it.
const FOOTHOLD: f32 = 0.02;
/// A piece that starts this close to such a feature has halted there already.
const AT_THE_EDGE: f32 = 0.1;

/// What a move has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    /// How much reach it has used.
    pub spent: f32,
    pub length: f32,
    pub crossed: FeatureSet,
}

/// A straight part of a walk, over ground of one kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub to: Vec2,
    pub direction: Vec2,
    pub length: f32,
    pub rate: f32,
    /// The way that the piece is heading, which a sidestep does not change.
    pub facing: Vec2,
    /// The progress at its end.
    pub after: Progress,
}

pub(super) struct Walk<'a> {
    pub fit: Fit<'a>,
    pub steps: &'a mut Vec<Step>,
    pub at: Vec2,
    pub progress: Progress,
    pub reach: f32,
    /// Whether the piece may leave its line to get round others or to find room.
    pub flexible: bool,
    /// Whether a walk that falls short is of no use.
    pub must_arrive: bool,
    /// Whether it has run into a barrier.
    pub barred: bool,
    /// Whether a feature has halted it.
    pub halted: bool,
    /// The best rate that any ground gives.
    pub fastest: f32,
}

impl<'a> Walk<'a> {
    #[inline]
    pub fn new(fit: Fit<'a>, march: &March, steps: &'a mut Vec<Step>) -> Self {
        steps.clear();
        Self {
            fit,
            steps,
            at: fit.board.centre(fit.piece),
            progress: Progress::default(),
            reach: march.reach,
            flexible: true,
            must_arrive: false,
            barred: false,
            halted: false,
            fastest: fastest(march),
        }
    }

    /// The reach not yet used.
    #[inline]
    pub fn left(&self) -> f32 {
        (self.reach - self.progress.spent).max(0.0)
    }

    /// Walks towards a point and tells whether it got there.
    #[inline]
    pub fn go(&mut self, to: Vec2) -> bool {
        let distance = self.at.distance(to);
        if distance < SLACK {
            return true;
        }
        let (facing, range) = ((to - self.at) / distance, self.left() * self.fastest);
        let horizon = if distance <= range + SLACK { to } else { self.at + facing * range };
        let Some(block) = self.first_block(self.at, horizon) else {
            return self.advance(horizon, facing) && horizon == to;
        };
        if self.flexible
            && !block.body.covers(to)
            && let Some(detour) = self.detour(to, block.body)
        {
            return detour.points().iter().all(|&point| self.advance(point, facing))
                && self.at.distance(to) < TOUCH;
        }
        if !self.must_arrive {
            self.advance(block.point, facing);
        }
        false
    }

    /// Walks straight on to where the table ends.
    pub fn carry_on(&mut self, direction: Vec2) {
        let size = self.fit.ground.size();
        let edge = Vec2::select(direction.cmpgt(Vec2::ZERO), size - self.at, self.at).max(Vec2::splat(SLACK));
        self.go(self.at + direction * (edge / direction.abs()).min_element());
    }

    /// Walks a line that is clear of pieces and tells whether the ground let it get to the end.
    #[inline]
    fn advance(&mut self, to: Vec2, facing: Vec2) -> bool {
        let Fit { ground, board, piece, going, .. } = self.fit;
        let (from, distance) = (self.at, self.at.distance(to));
        if distance < SLACK {
            return true;
        }
        let (direction, mut clear, mut among) = ((to - from) / distance, distance, FeatureSet::EMPTY);
        for feature in ground.along(from, to) {
            if ground.bars(feature, from, to, going) {
                let fraction = ground.outline(feature).next_crossing(from, to, -1.0).unwrap_or(0.0);
                clear = clear.min(fraction * distance - TOUCH);
            } else if !ground.is_barrier(feature, going) && ground.plain.contains(feature) {
                among.insert(feature);
            }
        }
        let mut step = Step { to, direction, length: clear, rate: 1.0, facing, after: self.progress };
        let finished = if among.is_empty() {
            self.take(step, FeatureSet::EMPTY)
        } else {
            ground.all_spans(from, from + direction * clear, among, |span| {
                (step.length, step.rate) = (span.share * clear, pace(span.areas.iter(), going));
                self.take(step, (span.areas | span.lines).without(board.ground_of(piece)))
            })
        };
        if finished && clear == distance {
            self.at = to;
            return true;
        }
        self.barred |= finished || clear <= 0.0;
        false
    }

    /// Takes as much of a step as reach and halting features allow, and tells whether that was all.
    #[inline]
    fn take(&mut self, step: Step, entered: FeatureSet) -> bool {
        let halts = !(entered & self.fit.ground.halting).is_empty() && self.progress.length > AT_THE_EDGE;
        self.halted |= halts;
        let range = self.left() * step.rate;
        let whole = !halts && step.length <= range + SLACK;
        let length = if halts { step.length.min(FOOTHOLD) } else { step.length }
            .min(range + if whole { SLACK } else { 0.0 });
        if length <= 0.0 {
            return false;
        }
        self.at += step.direction * length;
        self.progress = Progress {
            spent: if whole { self.progress.spent + length / step.rate } else { self.reach },
            length: self.progress.length + length,
            crossed: self.progress.crossed | entered,
        };
        self.steps.push(Step { to: self.at, length, after: self.progress, ..step });
        whole
    }
}

/// The best rate that any ground gives the piece.
#[inline]
pub(super) fn fastest(march: &March) -> f32 {
    march.going.iter().fold(1.0, |best, going| if going.rate > best { going.rate } else { best })
}

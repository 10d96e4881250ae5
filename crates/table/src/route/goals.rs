//! What each kind of goal comes to on a measured table.

use glam::Vec2;

use super::journey::Aim;
use super::settle::Stance;
use super::walk::{Walk, fastest};
use super::{Goal, March, Route, Router};
use crate::board::Fit;
use crate::footprint::{SLACK, TOUCH};
use crate::ground::{Graph, Spot};

pub(super) fn turn_on_the_spot(fit: Fit, face: Option<Vec2>) -> Route {
    let stay = Route::stay(fit.board, fit.piece, true);
    let fit = Fit { aloof: !fit.board.engaged(fit.piece), ..fit };
    Route { end: face.and_then(|point| fit.turned(point)).unwrap_or(stay.end), ..stay }
}

impl Router {
    #[inline]
    pub(super) fn plan_measured(&mut self, fit: Fit, march: &March, must_arrive: bool) -> Route {
        match march.goal {
            Goal::Spot(Spot::Open(point)) => self.travel(fit, march, Aim::point(onto_table(fit, point))),
            Goal::Spot(spot) => self.travel(fit, march, Aim::spot(spot)),
            Goal::Contact(target) => self.charge(fit, march, target, must_arrive),
            Goal::AwayFrom(point) if fit.board.is_indoors(fit.piece) => self.withdraw(fit, march, point),
            Goal::AwayFrom(point) => self.retreat(fit, march, point),
        }
    }

    /// Makes for the target itself, or for the post across a portal from it if that is better.
    fn charge(&mut self, fit: Fit, march: &March, target: usize, must_arrive: bool) -> Route {
        let Fit { ground, board, piece, .. } = fit;
        let spot = board.spot(target);
        let direct = if board.is_indoors(target) {
            self.travel(fit, march, Aim::spot(spot))
        } else {
            self.close_with(fit, march, target, must_arrive)
        };
        let Some(post) =
            ground.across(spot).filter(|_| ground.place_of(spot) != ground.place_of(board.spot(piece)))
        else {
            return direct;
        };
        let across = self.travel(fit, march, Aim::spot(post));
        let is_better = match (across.arrived, direct.arrived) {
            (true, true) => across.length <= direct.length,
            (false, false) => across.length > 0.0,
            (arrived, _) => arrived,
        };
        if is_better { across } else { direct }
    }

    /// Tries the edges of a target on open ground, starting with the one that faces the piece.
    fn close_with(&mut self, fit: Fit, march: &March, target: usize, must_arrive: bool) -> Route {
        let (own, body) = (fit.board.footprint(fit.piece), fit.board.footprint(target));
        let (clear, offset) = (body.clearances(&own), body.local(own.centre - body.centre));
        let (end, flank) = (if offset.y >= 0.0 { 0 } else { 2 }, if offset.x >= 0.0 { 1 } else { 3 });
        let order = if clear.x > clear.y + TOUCH {
            [flank, end, end ^ 2, flank ^ 2]
        } else {
            [end, flank, flank ^ 2, end ^ 2]
        };
        let (edges, range) = (body.edges(), march.reach * fastest(march) + SLACK);
        let mut short: Option<Route> = None;
        for (rank, edge) in order.into_iter().map(|index| edges[index]).enumerate() {
            if must_arrive && !fit.may_reach(&edge, range) {
                continue;
            }
            // Overhanging an edge that it has to go round to would let a piece cut the corner.
            let play = edge.half.x.max(if rank == 0 { fit.board.size(fit.piece).x / 2.0 } else { 0.0 });
            let Ok(pose) = (Fit { aloof: false, ..fit }).against(&edge, own.centre, play) else { continue };
            let in_range = own.centre.distance(pose.centre) <= range;
            if (must_arrive || short.is_some()) && !in_range {
                continue;
            }
            let route =
                self.travel(fit, march, Aim { spot: Spot::Open(pose.centre), pose: Some(pose), must_arrive });
            if route.arrived || (!in_range && own.gap(&body) > range) {
                return route;
            }
            short = short.filter(|short| short.length > 0.0).or(Some(route));
        }
        if must_arrive {
            return Route::stay(fit.board, fit.piece, false);
        }
        short.unwrap_or_else(|| self.travel(fit, march, Aim::point(body.centre)))
    }

    fn retreat(&mut self, fit: Fit, march: &March, from: Vec2) -> Route {
        let start = fit.board.footprint(fit.piece);
        let mut walk = Walk { flexible: false, ..Walk::new(fit, march, &mut self.steps) };
        walk.carry_on((start.centre - from).normalize_or(-start.facing));

        match walk.settle(Stance::Unturned) {
            Some(route) => Route {
                arrived: walk.left() < TOUCH && route.length == walk.progress.length && !walk.halted,
                ..route
            },
            None => Route::stay(fit.board, fit.piece, march.reach == 0.0),
        }
    }

    /// Falls back to the nearest spot in the same place that is further from the point and free of enemies.
    fn withdraw(&mut self, fit: Fit, march: &March, from: Vec2) -> Route {
        let Fit { ground, board, piece, .. } = fit;
        let (start, held) = (board.spot(piece), board.held_against(piece));
        let is_held = |spot: Spot| Graph::node(spot).is_some_and(|node| held.contains(node));
        let distance = |spot: Spot, point: Vec2| ground.point_of(spot).distance(point);
        let is_refuge = |&spot: &Spot| {
            let further = is_held(start) || distance(spot, from) > distance(start, from);
            further && !is_held(spot) && !ground.across(spot).is_some_and(is_held)
        };
        let refuges =
            ground.place_of(start).into_iter().flat_map(|place| ground.spots_of(place)).filter(is_refuge);
        let here = ground.point_of(start);
        match refuges.min_by(|&a, &b| distance(a, here).total_cmp(&distance(b, here))) {
            Some(spot) => self.travel(fit, march, Aim::spot(spot)),
            None => Route::stay(board, piece, false),
        }
    }
}

/// The nearest point to this one that is on the table.
#[inline]
pub(super) fn onto_table(fit: Fit, point: Vec2) -> Vec2 {
    point.max(Vec2::splat(SLACK)).min(fit.ground.size() - SLACK)
}

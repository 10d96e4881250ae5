//! Moves from cell to cell.

use glam::Vec2;

use super::fields::Frontier;
use super::goals::onto_table;
use super::terms::Terms;
use super::{Goal, March, Route, Router};
use crate::board::Fit;
use crate::footprint::{Footprint, SLACK};
use crate::ground::{Exit, Going, Ground, NodeSet, Spot};
use crate::sets::FeatureSet;

/// The cheapest way found to a cell.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    cell: usize,
    cost: f32,
    steps: f32,
    /// The direction of the last step.
    facing: Vec2,
    crossed: FeatureSet,
}

/// Working space for finding the cells within a piece's reach.
#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    frontier: Frontier,
    visits: Vec<Visit>,
    /// For each cell, its index in `visits`.
    indices: Vec<Option<u32>>,
}

impl Flood {
    /// Visits every cell in reach by steps in one direction, or in any. The first visit is to the start.
    fn fill(&mut self, fit: Fit, march: &March, start: usize, only: Option<Vec2>) {
        let (ground, graph) = (fit.ground, &fit.ground.graph);
        let shut = terms(ground, fit.going).shut();
        self.indices.resize(graph.points.len(), None);
        self.visits.drain(..).for_each(|visit| self.indices[visit.cell] = None);
        self.note(Visit { cell: start, facing: fit.board.footprint(fit.piece).facing, ..Visit::default() });
        while let Some((cost, index)) = self.frontier.pop() {
            let from = self.visits[index];
            if cost > from.cost || !(from.crossed & ground.halting).is_empty() {
                continue;
            }
            for &Exit { direction: facing, cell, ref link } in &graph.exits[from.cell] {
                let known = self.indices[cell].map_or(f32::INFINITY, |it| self.visits[it as usize].cost);
                if known <= cost || only.is_some_and(|it| it != facing) {
                    continue;
                }
                let cost = cost + link.cost(fit.going, shut, false);
                if cost < known && cost <= march.reach + SLACK && !is_blocked(fit, graph.points[cell]) {
                    let crossed = from.crossed | link.enters.without(fit.board.ground_of(fit.piece));
                    self.note(Visit { cell, cost, steps: from.steps + 1.0, facing, crossed });
                }
            }
        }
    }

    /// Records a cheaper way to a cell than any so far.
    #[inline]
    fn note(&mut self, visit: Visit) {
        let index = *self.indices[visit.cell].get_or_insert(self.visits.len() as u32) as usize;
        match self.visits.get_mut(index) {
            Some(known) => *known = visit,
            None => self.visits.push(visit),
        }
        self.frontier.push(visit.cost, index);
    }
}

fn terms<'a>(ground: &'a Ground, going: &'a [Going]) -> Terms<'a> {
    Terms { ground, going, pay_tolls: false, closed: &NodeSet::EMPTY }
}

fn is_blocked(fit: Fit, centre: Vec2) -> bool {
    let Fit { board, piece, .. } = fit;
    board
        .covering(centre)
        .iter()
        .any(|other| !board.piece(piece).passes_friends || board.are_enemies(piece, other))
}

fn route_to(fit: Fit, visit: &Visit, facing: Vec2, arrived: bool) -> Route {
    let (centre, surface) = (fit.ground.graph.points[visit.cell], fit.ground.surface());
    let end = Footprint { centre, facing: surface.snap_facing(facing), half: surface.counter() };
    Route { end, spot: Spot::Open(centre), length: visit.steps, crossed: visit.crossed, arrived }
}

impl Router {
    pub(super) fn plan_on_grid(&mut self, fit: Fit, march: &March, must_arrive: bool) -> Route {
        let Fit { ground, board, piece, .. } = fit;
        let (start, surface) = (board.footprint(piece), ground.surface());
        let route = ground.graph.cell(ground, start.centre).and_then(|cell| match march.goal {
            Goal::AwayFrom(point) => {
                let direction = surface.snap_facing((start.centre - point).normalize_or(-start.facing));
                self.flood.fill(fit, march, cell, Some(direction));
                let end = self.flood.visits[1..]
                    .iter()
                    .rfind(|visit| fit.cell(ground.graph.points[visit.cell]).is_ok())?;
                Some(route_to(fit, end, start.facing, end.cost + 1.0 > march.reach + SLACK))
            }
            Goal::Contact(target) => {
                self.flood.fill(fit, march, cell, None);
                let centre = board.centre(target);
                match self.step_beside(fit, centre) {
                    None if !must_arrive => self.step_towards(fit, march, centre),
                    beside => beside,
                }
            }
            Goal::Spot(spot) => {
                self.flood.fill(fit, march, cell, None);
                let point = ground.point_of(spot);
                let onward =
                    (point - start.centre).clamp_length_min(if march.exact { march.reach } else { 0.0 });
                let mut route = self.step_towards(fit, march, onto_table(fit, start.centre + onward))?;
                let needed = surface.steps(start.centre, surface.snap(point));
                route.arrived =
                    route.end.centre == surface.snap(point) || (march.exact && route.length > needed);
                Some(route)
            }
        });
        route.unwrap_or_else(|| {
            Route::stay(board, piece, march.reach == 0.0 && matches!(march.goal, Goal::AwayFrom(_)))
        })
    }

    pub(super) fn cost_on_grid(&mut self, ground: &Ground, from: Vec2, to: Vec2, going: &[Going]) -> f32 {
        let Some((from, to)) = ground.graph.cell(ground, from).zip(ground.graph.cell(ground, to)) else {
            return f32::INFINITY;
        };
        let terms = terms(ground, going);
        self.search.costs_to(&terms, to)[from]
    }

    /// Goes to the cheapest free cell next to a target.
    fn step_beside(&self, fit: Fit, target: Vec2) -> Option<Route> {
        let (points, bold) = (&fit.ground.graph.points, Fit { aloof: false, ..fit });
        let is_beside = |visit: &&Visit| fit.ground.surface().steps(points[visit.cell], target) == 1.0;
        let end = least(
            self.flood.visits.iter().filter(is_beside),
            |visit| [visit.cost, handedness(fit, points[visit.cell], target), 0.0],
            |visit| bold.cell(points[visit.cell]).is_ok(),
        )?;
        Some(route_to(fit, end, target - points[end.cell], true))
    }

    /// Goes to the free cell that leaves least to do, by the terrain or failing that as the crow flies.
    fn step_towards(&mut self, fit: Fit, march: &March, goal: Vec2) -> Option<Route> {
        let (ground, points) = (fit.ground, &fit.ground.graph.points);
        let terms = terms(ground, fit.going);
        let field = ground.graph.cell(ground, goal).map(|cell| self.search.costs_to(&terms, cell));
        let goal_cell = ground.surface().snap(goal);
        let keys = |visit: &Visit| {
            let (centre, to_do) = (points[visit.cell], field.map_or(0.0, |costs| costs[visit.cell]));
            [to_do, centre.distance(goal_cell), visit.cost + handedness(fit, centre, goal)]
        };
        let is_free = |visit: &Visit| visit.steps == 0.0 || fit.cell(points[visit.cell]).is_ok();
        let end = least(self.flood.visits.iter(), keys, is_free)?;
        let facing = march.face.and_then(|point| (point - points[end.cell]).try_normalize());
        Some(route_to(fit, end, facing.unwrap_or(end.facing), false))
    }
}

/// A slight preference for keeping right, which breaks ties alike for opposite sides.
fn handedness(fit: Fit, centre: Vec2, goal: Vec2) -> f32 {
    let start = fit.board.centre(fit.piece);
    if (goal - start).perp_dot(centre - start) > SLACK { 10.0 * SLACK } else { 0.0 }
}

/// The first free visit with the least keys, taken in order and ignoring rounding.
fn least<'a>(
    visits: impl DoubleEndedIterator<Item = &'a Visit>,
    keys: impl Fn(&Visit) -> [f32; 3],
    is_free: impl Fn(&Visit) -> bool,
) -> Option<&'a Visit> {
    // Looking for room is the slow part, and the best are mostly among the last found.
    let mut best = ([u32::MAX; 3], None);
    for visit in visits.rev() {
        let keys = keys(visit).map(|key| (key / SLACK + 0.5) as u32);
        if keys <= best.0 && is_free(visit) {
            best = (keys, Some(visit));
        }
    }
    best.1
}

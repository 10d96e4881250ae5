//! Planning moves.

mod fields;
mod goals;
mod grid;
mod journey;
mod legs;
mod search;
mod settle;
mod sidestep;
mod terms;
mod walk;

use glam::Vec2;

use crate::board::{Board, Fit};
use crate::footprint::Footprint;
use crate::ground::{Going, Ground, NodeSet, Spot};
use crate::sets::FeatureSet;
use crate::surface::Surface;

/// Further than any move can go: unlimited reach is cut to this, to keep the arithmetic finite.
const FAR: f32 = 1e6;

/// What a move is trying to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Get to this spot.
    Spot(Spot),
    /// Touch this piece.
    Contact(usize),
    /// Go straight away from this point without turning. In a place, go to a spot further from it.
    AwayFrom(Vec2),
}

/// A move to plan.
#[derive(Clone, Copy, Debug)]
pub struct March<'a> {
    /// The piece that moves.
    pub piece: usize,
    /// Where it wants to go.
    pub goal: Goal,
    /// A point to face at the end. Without one it faces along the move.
    pub face: Option<Vec2>,
    /// How far it can go over good ground.
    pub reach: f32,
    /// Whether it carries on past a goal on open ground until its reach is spent.
    pub exact: bool,
    /// What each feature means to the piece.
    pub going: &'a [Going],
}

/// A planned move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    /// The piece's footprint afterwards.
    pub end: Footprint,
    /// Its spot afterwards.
    pub spot: Spot,
    /// The distance covered.
    pub length: f32,
    /// The features entered or crossed, but not those merely started in.
    pub crossed: FeatureSet,
    /// Whether it reached its spot, made contact, or retreated the whole way.
    pub arrived: bool,
}

impl Route {
    fn stay(board: &Board, piece: usize, arrived: bool) -> Self {
        Self {
            end: board.footprint(piece),
            spot: board.spot(piece),
            length: 0.0,
            crossed: FeatureSet::EMPTY,
            arrived,
        }
    }
}

/// The best way between two spots, were there no pieces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    /// Its length, weighted by going and with tolls added. Infinite if there is none.
    pub cost: f32,
    /// Whether it is a straight line over open ground.
    pub is_direct: bool,
    /// The near post of the first shut portal on it.
    pub shut: Option<Spot>,
}

/// Plans moves over one ground. It holds only caches and working space, so no answer depends on what
/// it was asked before.
#[derive(Clone, Debug)]
pub struct Router {
    search: search::Search,
    steps: Vec<walk::Step>,
    flood: grid::Flood,
}

impl Router {
    /// A router for this ground and no other.
    pub fn new(ground: &Ground) -> Self {
        Self {
            search: search::Search::new(ground),
            steps: Vec::with_capacity(64),
            flood: grid::Flood::default(),
        }
    }

    /// Plans a move. A piece that cannot move gets a route of length 0 to where it stands.
    pub fn plan(&mut self, ground: &Ground, board: &Board, march: &March) -> Route {
        self.plan_for(ground, board, march, false)
    }

    /// Plans a move that is of use only if it arrives. One that cannot is found out sooner.
    pub fn plan_arrival(&mut self, ground: &Ground, board: &Board, march: &March) -> Option<Route> {
        Some(self.plan_for(ground, board, march, true)).filter(|route| route.arrived)
    }

    fn plan_for(&mut self, ground: &Ground, board: &Board, march: &March, must_arrive: bool) -> Route {
        let March { piece, going, .. } = *march;
        if ground.surface() == Surface::None {
            return Route::stay(board, piece, true);
        }
        let can_try = match march.goal {
            Goal::Contact(target) if board.touches(piece, target) => return Route::stay(board, piece, true),
            Goal::Contact(target) => target != piece && board.on_table().contains(target),
            Goal::Spot(spot) => ground.point_of(spot).is_finite(),
            Goal::AwayFrom(point) => point.is_finite(),
        };
        if !can_try || !board.on_table().contains(piece) {
            return Route::stay(board, piece, false);
        }
        let aloof = !(board.piece(piece).walks_into_contact && matches!(march.goal, Goal::Spot(_)));
        let fit = Fit { ground, board, piece, going, aloof };
        if matches!(march.goal, Goal::Spot(spot) if spot == board.spot(piece) || spot == Spot::Open(board.centre(piece)))
        {
            return goals::turn_on_the_spot(fit, march.face);
        }
        let march = March { reach: if march.reach > 0.0 { march.reach.min(FAR) } else { 0.0 }, ..*march };
        if ground.surface().is_grid() {
            self.plan_on_grid(fit, &march, must_arrive)
        } else {
            self.plan_measured(fit, &march, must_arrive)
        }
    }

    /// Finds the best way between two spots, ignoring pieces and paying tolls at shut portals.
    pub fn way(&mut self, ground: &Ground, from: Spot, to: Spot, going: &[Going]) -> Way {
        if ground.surface() == Surface::None || from == to {
            return Way { cost: 0.0, is_direct: false, shut: None };
        }
        if ground.surface().is_grid() {
            return Way {
                cost: self.cost_on_grid(ground, ground.point_of(from), ground.point_of(to), going),
                is_direct: false,
                shut: None,
            };
        }
        if ground.place_of(from).is_none()
            && ground.place_of(to).is_none()
            && let Some(cost) = ground.straight_cost(ground.point_of(from), ground.point_of(to), going)
        {
            return Way { cost, is_direct: true, shut: None };
        }
        self.search.way(&terms::Terms { ground, going, pay_tolls: true, closed: &NodeSet::EMPTY }, from, to)
    }
}

impl Board {
    /// Moves a piece along a route that was planned for it on the board as it is now.
    pub fn follow(&mut self, ground: &Ground, piece: usize, route: &Route) {
        let stays = route.end == self.footprint(piece) && route.spot == self.spot(piece);
        if !stays && self.on_table().contains(piece) {
            self.stand(ground, piece, route.spot, route.end);
        }
    }
}

//! The fixed terrain, with everything about it that can be worked out before play.

mod bounds;
mod corners;
mod flaw;
mod going;
mod graph;
mod portal;

use glam::{Vec2, Vec4, Vec4Swizzles};

pub use flaw::{Flaw, GroundError};
pub use going::Going;
pub(crate) use going::pace;
pub(crate) use graph::{Exit, Graph, NodeSet};

use self::bounds::Bounds;
use crate::footprint::Footprint;
use crate::lanes::mask;
use crate::outline::Outline;
use crate::sets::FeatureSet;
use crate::shape::Shape;
use crate::surface::Surface;

/// The part that a feature plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An area or line of open ground.
    Plain,
    /// A room, yard, roof or walkway, entered only by its portals.
    Place {
        /// How high it is. Only places at level 0 obstruct open ground.
        level: i32,
        /// How many figures of each side it holds.
        capacity: u32,
    },
    /// A door, gate, ladder or stretch of wall.
    Portal {
        /// The place at each end, or `None` for open ground.
        joins: [Option<usize>; 2],
        /// Whether enemies posted at its two ends touch.
        contact_across: bool,
    },
}

/// One piece of terrain.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// Its plan.
    pub shape: Shape,
    /// The part that it plays.
    pub role: Role,
    /// It blocks sight between pieces below this level.
    pub height: i32,
    /// Whether a move that enters it ends there.
    pub halts: bool,
    /// Whether its going can ever be 0. Only then is it looked for as a barrier, and given ways round.
    pub may_block: bool,
}

/// Where a piece can stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// On open ground, with its centre here.
    Open(Vec2),
    /// In the middle of this place.
    Middle(usize),
    /// At one end of a portal.
    Post {
        /// The portal.
        portal: usize,
        /// Which end, as an index into its `joins`.
        end: usize,
    },
}

impl Spot {
    /// A word that differs for different spots. Those of middles and posts would be NaN as points.
    #[inline]
    pub(crate) fn bits(self) -> u64 {
        match self {
            Self::Open(point) => u64::from(point.y.to_bits()) << 32 | u64::from(point.x.to_bits()),
            _ => !(Graph::node(self).unwrap_or_default() as u64),
        }
    }
}

/// The table and its terrain.
#[derive(Clone, Debug)]
pub struct Ground {
    surface: Surface,
    size: Vec2,
    features: Vec<Feature>,
    outlines: Vec<Outline>,
    bounds: Bounds,
    /// The bounds of the features that have a height, and of those that may be barriers.
    tall_bounds: Bounds,
    blocker_bounds: Bounds,
    centres: Vec<Vec2>,
    portals: Vec<FeatureSet>,
    /// For each end of each portal, the lines that pieces stand against, longest first.
    sills: Vec<[Vec<Footprint>; 2]>,
    /// On a grid, the centres of each feature's cells.
    cells: Vec<Vec<Vec2>>,
    pub(crate) plain: FeatureSet,
    pub(crate) places: FeatureSet,
    pub(crate) halting: FeatureSet,
    /// The places that obstruct open ground.
    solid: FeatureSet,
    /// Those, and the plain features that may be impassable.
    blockers: FeatureSet,
    pub(crate) graph: Graph,
}

impl Ground {
    /// Checks the terrain and prepares it for play.
    pub fn new(surface: Surface, size: Vec2, features: Vec<Feature>) -> Result<Self, GroundError> {
        flaw::check(surface, size, &features)?;
        let those = |test: &dyn Fn(&Feature) -> bool| -> FeatureSet {
            (0..features.len()).filter(|&index| test(&features[index])).collect()
        };
        let portals_of = |place| {
            those(
                &|feature| matches!(feature.role, Role::Portal { joins, .. } if joins.contains(&Some(place))),
            )
        };
        let outlines: Vec<_> = features.iter().map(|feature| Outline::new(&feature.shape)).collect();
        let solid = those(&|feature| matches!(feature.role, Role::Place { level: 0, .. }));
        let blockers = solid | those(&|feature| feature.role == Role::Plain && feature.may_block);
        let mut ground = Self {
            surface,
            size,
            bounds: Bounds::of(FeatureSet::below(features.len()), &outlines),
            tall_bounds: Bounds::of(those(&|feature| feature.height > 0), &outlines),
            blocker_bounds: Bounds::of(blockers, &outlines),
            outlines,
            centres: features.iter().map(|feature| feature.shape.centre()).collect(),
            portals: (0..features.len()).map(portals_of).collect(),
            sills: Vec::new(),
            cells: Vec::new(),
            plain: those(&|feature| feature.role == Role::Plain),
            places: those(&|feature| matches!(feature.role, Role::Place { .. })),
            halting: those(&|feature| feature.halts),
            solid,
            blockers,
            graph: Graph::default(),
            features,
        };
        let indices = 0..ground.features.len();
        ground.sills = indices.clone().map(|portal| ground.find_sills(portal)).collect::<Result<_, _>>()?;
        ground.graph = Graph::new(&ground)?;
        if surface.is_grid() {
            ground.cells = indices.map(|feature| ground.find_cells(feature)).collect();
        }
        Ok(ground)
    }

    /// The table's width and depth.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The kind of table.
    #[inline]
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// The features, in the order given.
    #[inline]
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// The portals that lead into a place.
    #[inline]
    pub fn portals_of(&self, place: usize) -> FeatureSet {
        self.portals[place]
    }

    /// The plain areas that hold the point. Places are not among them.
    #[inline]
    pub fn areas_at(&self, point: Vec2) -> FeatureSet {
        let holds = |&feature: &usize| self.plain.contains(feature) && self.outlines[feature].contains(point);
        self.near(point, point).filter(holds).collect()
    }

    /// Whether terrain hides two points at level 0 from each other.
    #[inline]
    pub fn blocks_sight(&self, a: Vec2, b: Vec2) -> bool {
        !self.sees_past(a, b, |_| false)
    }

    /// Whether pieces at these spots and points would see each other, leaving their footprints aside.
    #[inline(always)]
    pub fn in_sight(&self, ends: [(Spot, Vec2); 2]) -> bool {
        let [(from, a), (to, b)] = ends;
        let overlooks = |spot: Spot, feature: usize| {
            matches!(spot, Spot::Post { portal, .. } if portal == feature)
                || self.level_of(spot) >= self.features[feature].height
        };
        self.sees_past(a, b, |feature| overlooks(from, feature) || overlooks(to, feature))
    }

    /// Whether every feature with a height that lies between two points, and holds neither, is `overlooked`.
    #[inline(always)]
    pub(crate) fn sees_past(&self, a: Vec2, b: Vec2, overlooked: impl Fn(usize) -> bool) -> bool {
        !self.tall_bounds.any_near(a, b) || self.sees_past_those_near(a, b, overlooked)
    }

    #[inline(never)]
    fn sees_past_those_near(&self, a: Vec2, b: Vec2, overlooked: impl Fn(usize) -> bool) -> bool {
        let (first, last) = in_order(a, b);
        for feature in self.tall_bounds.along(a, b) {
            if self.outlines[feature].parts(first, last) && !overlooked(feature) {
                return false;
            }
        }
        true
    }

    /// A point that stands for the spot.
    #[inline]
    pub fn point_of(&self, spot: Spot) -> Vec2 {
        match spot {
            Spot::Open(point) => point,
            Spot::Middle(place) => self.centres[place],
            Spot::Post { portal, end } => self.doorstep(portal, end),
        }
    }

    /// A place's middle, a portal's first post, or the centre of any other feature.
    pub fn spot_in(&self, feature: usize) -> Spot {
        match self.features[feature].role {
            Role::Plain => Spot::Open(self.centres[feature]),
            Role::Place { .. } => Spot::Middle(feature),
            Role::Portal { .. } => Spot::Post { portal: feature, end: 0 },
        }
    }

    /// As [`spot_in`](Self::spot_in), but a portal gives its post on the same side as `from`, if it has one.
    pub fn spot_from(&self, feature: usize, from: Spot) -> Spot {
        match self.features[feature].role {
            Role::Portal { joins, .. } => {
                Spot::Post { portal: feature, end: usize::from(joins[1] == self.place_of(from)) }
            }
            _ => self.spot_in(feature),
        }
    }

    /// The place that holds the spot, or `None` for open ground.
    #[inline]
    pub fn place_of(&self, spot: Spot) -> Option<usize> {
        match spot {
            Spot::Open(_) => None,
            Spot::Middle(place) => Some(place),
            Spot::Post { portal, end } => match self.features[portal].role {
                Role::Portal { joins, .. } => joins[end],
                _ => None,
            },
        }
    }

    /// A place's middle and the posts inside it.
    pub fn spots_of(&self, place: usize) -> impl Iterator<Item = Spot> {
        let middle = Spot::Middle(place);
        std::iter::once(middle)
            .chain(self.portals[place].iter().map(move |portal| self.spot_from(portal, middle)))
    }

    #[inline]
    pub(crate) fn level_of(&self, spot: Spot) -> i32 {
        match self.place_of(spot).map(|place| self.features[place].role) {
            Some(Role::Place { level, .. }) => level,
            _ => 0,
        }
    }

    pub(crate) fn capacity(&self, place: usize) -> u32 {
        match self.features[place].role {
            Role::Place { capacity, .. } => capacity,
            _ => 0,
        }
    }

    #[inline]
    pub(crate) fn outline(&self, feature: usize) -> &Outline {
        &self.outlines[feature]
    }

    #[inline]
    pub(crate) fn holds(&self, point: Vec2) -> bool {
        point.cmpgt(Vec2::ZERO).all() && point.cmplt(self.size).all()
    }

    /// The features whose bounds meet the upright box with these opposite corners.
    #[inline]
    pub(crate) fn near(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = usize> {
        self.bounds.near(a, b)
    }

    /// The features whose bounds the line may meet.
    #[inline]
    pub(crate) fn along(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = usize> {
        self.bounds.along(a, b)
    }

    /// The features whose bounds meet those of the footprint.
    #[inline]
    pub(crate) fn around(&self, footprint: &Footprint) -> impl Iterator<Item = usize> + use<'_> {
        self.near(footprint.centre - footprint.extent(), footprint.centre + footprint.extent())
    }

    /// On a grid, the steps from a cell to the nearest cell of a feature.
    pub(crate) fn steps_to(&self, centre: Vec2, feature: usize) -> f32 {
        self.cells[feature].iter().map(|&cell| self.surface.steps(centre, cell)).fold(f32::INFINITY, f32::min)
    }

    /// The cells that an area holds or a line touches; failing any, the one under its centre.
    fn find_cells(&self, feature: usize) -> Vec<Vec2> {
        let outline = &self.outlines[feature];
        let belongs = |&cell: &Vec2| {
            if outline.is_area { outline.contains(cell) } else { outline.distance_to(cell) < 0.51 }
        };
        let cells: Vec<_> = self.graph.points.iter().copied().filter(belongs).collect();
        if cells.is_empty() { vec![self.surface.snap(self.centres[feature])] } else { cells }
    }
}

/// The two ends of a line in a fixed order, so that rounding is the same from either.
#[inline]
pub(crate) fn in_order(a: Vec2, b: Vec2) -> (Vec2, Vec2) {
    // It is a toss-up, so it is settled without a branch.
    let (ends, is_in_order) = (Vec4::new(a.x, a.y, b.x, b.y), (a.x < b.x) | (a.x == b.x) & (a.y <= b.y));
    let ends = Vec4::select(mask(0b1111 * u32::from(is_in_order)), ends, ends.zwxy());
    (ends.xy(), ends.zw())
}

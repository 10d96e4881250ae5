//! The graph that ways are found in. It holds every link that any piece could use, and what each
//! costs is settled later, from that piece's going.
//!
//! On a grid the nodes are the cells. Otherwise feature `f` owns nodes `2f` and `2f + 1`, for its
//! middle or its two posts, and the corners of barriers come after.

use glam::Vec2;
use smallvec::SmallVec;

use super::corners::Waypoint;
use super::flaw::MAX_CORNERS;
use super::{Flaw, Going, Ground, GroundError, Role, Spot, pace};
use crate::sets::{BitSet, FeatureSet, MAX_FEATURES};
use crate::surface::Surface;

/// A set of middles and posts, by node.
pub(crate) type NodeSet = BitSet<{ 2 * MAX_FEATURES / 64 }>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub points: Vec<Vec2>,
    /// For each node, the links that end there.
    pub into: Vec<Vec<Link>>,
    /// For each cell of a grid, the steps out of it, in the order of the surface's directions.
    pub exits: Vec<Vec<Exit>>,
    /// The nodes on open ground.
    pub waypoints: Vec<Waypoint>,
    columns: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub from: usize,
    /// The features that close it if they are impassable.
    pub enters: FeatureSet,
    /// The portal that it goes through.
    portal: Option<usize>,
    parts: SmallVec<Part, 1>,
}

/// A length of a link, and the features that set the pace there.
#[derive(Clone, Debug)]
struct Part(f32, SmallVec<u16, 4>);

impl Part {
    fn new(length: f32, over: FeatureSet) -> Self {
        Self(length, over.iter().map(|feature| feature as u16).collect())
    }
}

/// A step to a neighbouring cell.
#[derive(Clone, Debug)]
pub(crate) struct Exit {
    pub direction: Vec2,
    pub cell: usize,
    pub link: Link,
}

impl Link {
    /// Its length weighted by going. `shut` holds the impassable features.
    #[inline]
    pub fn cost(&self, going: &[Going], shut: FeatureSet, pay_tolls: bool) -> f32 {
        let toll = match self.portal {
            _ if !(self.enters & shut).is_empty() => return f32::INFINITY,
            Some(portal) if shut.contains(portal) && pay_tolls => going[portal].toll.max(0.0),
            Some(portal) if shut.contains(portal) => return f32::INFINITY,
            _ => 0.0,
        };
        let cost_of = |Part(length, over): &Part| length / pace(over.iter().map(|&it| it.into()), going);
        self.parts.iter().fold(toll, |cost, part| cost + cost_of(part))
    }
}

impl Graph {
    pub(super) fn new(ground: &Ground) -> Result<Self, GroundError> {
        let mut graph = Self::default();
        match ground.surface {
            Surface::None => {}
            Surface::Measured => {
                graph.add_nodes(ground)?;
                graph.link_places(ground);
                graph.link_open_ground(ground);
            }
            Surface::Squares | Surface::Hexes => graph.add_cells(ground),
        }
        Ok(graph)
    }

    /// The node of a middle or a post.
    #[inline]
    pub fn node(spot: Spot) -> Option<usize> {
        match spot {
            Spot::Open(_) => None,
            Spot::Middle(place) => Some(2 * place),
            Spot::Post { portal, end } => Some(2 * portal + end),
        }
    }

    /// The spot that a node stands for.
    #[inline]
    pub fn spot(&self, ground: &Ground, node: usize) -> Spot {
        match ground.features.get(node / 2).map(|feature| feature.role) {
            Some(Role::Place { .. }) => Spot::Middle(node / 2),
            Some(Role::Portal { .. }) => Spot::Post { portal: node / 2, end: node % 2 },
            _ => Spot::Open(self.points[node]),
        }
    }

    /// The node of the cell that holds the point, if that cell is on the table.
    #[inline]
    pub fn cell(&self, ground: &Ground, point: Vec2) -> Option<usize> {
        let (column, row) = ground.surface.cell_at(point);
        ground
            .holds(ground.surface.cell_centre(column, row))
            .then(|| row as usize * self.columns + column as usize)
    }

    fn add_nodes(&mut self, ground: &Ground) -> Result<(), GroundError> {
        self.points = vec![Vec2::ZERO; 2 * ground.features.len()];
        for node in 0..self.points.len() {
            let spot = self.spot(ground, node);
            let point = ground.point_of(spot);
            self.points[node] = point;
            if let Spot::Post { portal, end } = spot
                && ground.place_of(spot).is_none()
                && ground.holds(point)
            {
                let sill = ground.sills(portal, end)[0];
                self.waypoints.push(Waypoint {
                    node,
                    point,
                    anchor: sill.centre,
                    normals: [sill.facing, -sill.facing],
                });
            }
        }
        let corners: Vec<_> = ground.corners(self.points.len()).take(MAX_CORNERS + 1).collect();
        if corners.len() > MAX_CORNERS {
            return Err(GroundError { feature: None, cause: Flaw::TooManyCorners });
        }
        self.points.extend(corners.iter().map(|corner| corner.point));
        self.waypoints.extend(corners);
        self.into = vec![Vec::new(); self.points.len()];
        Ok(())
    }

    fn link_places(&mut self, ground: &Ground) {
        for place in ground.places.iter() {
            let nodes: Vec<_> = ground.spots_of(place).filter_map(Self::node).collect();
            for &to in &nodes {
                for &from in nodes.iter().filter(|&&from| from != to) {
                    let parts =
                        [Part::new(self.points[from].distance(self.points[to]), FeatureSet::only(place))]
                            .into();
                    self.into[to].push(Link { from, enters: FeatureSet::EMPTY, portal: None, parts });
                }
            }
        }
        for (portal, feature) in ground.features.iter().enumerate() {
            let Role::Portal { joins, .. } = feature.role else { continue };
            for (to, place) in (2 * portal..).zip(joins) {
                let parts =
                    [Part::new(self.points[to ^ 1].distance(self.points[to]), FeatureSet::only(portal))]
                        .into();
                let enters = place.into_iter().collect();
                self.into[to].push(Link { from: to ^ 1, enters, portal: Some(portal), parts });
            }
        }
    }

    fn link_open_ground(&mut self, ground: &Ground) {
        let open = vec![Going::OPEN; ground.features.len()];
        for (index, a) in self.waypoints.iter().enumerate() {
            for b in &self.waypoints[..index] {
                if !a.serves(b.anchor) || !b.serves(a.anchor) || ground.barred(a.point, b.point, &open) {
                    continue;
                }
                let among = ground.near(a.point, b.point).collect::<FeatureSet>() & ground.plain;
                let mut enters: FeatureSet =
                    among.iter().filter(|&it| ground.outlines[it].crosses(a.point, b.point)).collect();
                let mut parts = SmallVec::new();
                ground.all_spans(a.point, b.point, among, |span| {
                    enters |= span.areas;
                    parts.push(Part::new(span.share * a.point.distance(b.point), span.areas));
                    true
                });
                self.into[a.node].push(Link { from: b.node, enters, portal: None, parts: parts.clone() });
                self.into[b.node].push(Link { from: a.node, enters, portal: None, parts });
            }
        }
    }

    fn add_cells(&mut self, ground: &Ground) {
        let surface = ground.surface;
        let (columns, rows) = (ground.size.x.ceil() as i32, surface.cell_at(ground.size).1 + 1);
        self.columns = columns as usize;
        self.points =
            (0..columns * rows).map(|cell| surface.cell_centre(cell % columns, cell / columns)).collect();
        let links_into = |&to: &Vec2| {
            let areas = ground.areas_at(to);
            let neighbours = surface.directions().iter().filter_map(|&step| self.cell(ground, to + step));
            let link = |from: usize| {
                let start = self.points[from];
                let crossed =
                    |&it: &usize| !ground.outlines[it].is_area && ground.outlines[it].crosses(start, to);
                let enters = areas | ground.near(start, to).filter(crossed).collect();
                Link { from, enters, portal: None, parts: [Part::new(1.0, areas)].into() }
            };
            neighbours.filter(|_| ground.holds(to)).map(link).collect()
        };
        self.into = self.points.iter().map(links_into).collect();
        let exit = |from: usize, direction: Vec2| {
            let cell = self.cell(ground, self.points[from] + direction)?;
            let link = self.into[cell].iter().find(|link| link.from == from)?.clone();
            Some(Exit { direction, cell, link })
        };
        let exits_of = |from| surface.directions().iter().filter_map(|&it| exit(from, it)).collect();
        self.exits = (0..self.points.len()).map(exits_of).collect();
    }
}

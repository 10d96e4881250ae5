//! The turning points of ways over open ground.

use glam::Vec2;

use super::Ground;
use crate::sets::FeatureSet;
use crate::shape::Shape;

/// How wide a way swings round a corner, where there is room.
const BERTH: f32 = 0.3;
const LEAST_BERTH: f32 = 0.01;
/// The allowance, in tests of which side a point is on, for turning points lying off their corners.
const LEEWAY: f32 = 0.5;

/// A point just off a convex corner of a barrier, or just outside a portal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub node: usize,
    pub point: Vec2,
    /// The corner or the portal's middle.
    pub anchor: Vec2,
    /// A shortest way only grazes a corner, so it comes from in front of exactly one of the two edges
    /// that meet there. These are their normals. A portal has its own and the opposite.
    pub normals: [Vec2; 2],
}

impl Waypoint {
    /// Whether a shortest way could run straight between here and the point.
    #[inline]
    pub fn serves(&self, point: Vec2) -> bool {
        let [a, b] = self.normals.map(|normal| normal.dot(point - self.anchor));
        a.min(b) <= LEEWAY && a.max(b) >= -LEEWAY
    }
}

impl Ground {
    /// The turning points round everything that may block, numbered from `first_node`.
    pub(super) fn corners(&self, first_node: usize) -> impl Iterator<Item = Waypoint> {
        let blockers = self.blockers;
        let is_open =
            |point: Vec2| self.holds(point) && !self.solid.iter().any(|it| self.outlines[it].contains(point));
        let all = blockers.iter().flat_map(move |feature| self.corners_of(feature, blockers));
        all.filter(move |corner| is_open(corner.point))
            .zip(first_node..)
            .map(|(corner, node)| Waypoint { node, ..corner })
    }

    fn corners_of(&self, feature: usize, blockers: FeatureSet) -> Vec<Waypoint> {
        let ring = anticlockwise(&self.features[feature].shape);
        let mut corners = Vec::new();
        for (&(before, anchor), &(_, after)) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let (arriving, leaving) = ((anchor - before).normalize(), (after - anchor).normalize());
            let (turn, onward) = (arriving.perp_dot(leaving), arriving.dot(leaving));
            if turn < 0.0 || (turn == 0.0 && onward > 0.0) {
                continue;
            }
            let normals = [-arriving.perp(), -leaving.perp()];
            let berth = self.berth(anchor, blockers);
            let mut add = |offset: Vec2| {
                corners.push(Waypoint { node: 0, point: anchor + offset * berth, anchor, normals })
            };
            if onward > -0.1 {
                add((normals[0] + normals[1]) / (1.0 + onward));
            } else {
                add(normals[0] + arriving);
                add(normals[1] - leaving);
            }
        }
        corners
    }

    /// How wide to swing round a corner so as not to close a gap beside it.
    fn berth(&self, corner: Vec2, blockers: FeatureSet) -> f32 {
        let near = self.near(corner - 3.0 * BERTH, corner + 3.0 * BERTH).filter(|&it| blockers.contains(it));
        let edges = near.flat_map(|feature| self.outlines[feature].edges());
        let gaps =
            edges.map(|edge| edge.distance_to(corner)).chain([corner.min(self.size - corner).min_element()]);
        gaps.map(|gap| gap / 3.0).filter(|&berth| berth > LEAST_BERTH).fold(BERTH, f32::min)
    }
}

/// The edges with the shape on their left. A line is walked there and back.
fn anticlockwise(shape: &Shape) -> Vec<(Vec2, Vec2)> {
    let forward: Vec<_> = shape.segments().collect();
    let backward: Vec<_> = forward.iter().rev().map(|&(a, b)| (b, a)).collect();
    match shape {
        Shape::Line(_) => [forward, backward].concat(),
        Shape::Area(_) if shape.signed_area() > 0.0 => forward,
        Shape::Area(_) => backward,
    }
}

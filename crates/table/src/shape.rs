//! The shapes that terrain is drawn in.

use glam::Vec2;

use crate::footprint::heading;
use crate::outline::Outline;

const CIRCLE_CORNERS: u16 = 16;

/// The plan of a feature.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A simple polygon, convex or not, in either winding.
    Area(Vec<Vec2>),
    /// A line through the points.
    Line(Vec<Vec2>),
}

impl Shape {
    /// A regular polygon that stands for a circle.
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        let bearing = |corner| f32::from(corner) * 360.0 / f32::from(CIRCLE_CORNERS);
        Self::Area((0..CIRCLE_CORNERS).map(|corner| centre + heading(bearing(corner)) * radius).collect())
    }

    /// The upright rectangle between two corners.
    pub fn rectangle(min: Vec2, max: Vec2) -> Self {
        Self::Area(vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
    }

    /// A band of even width along a line, such as a road or a river.
    pub fn strip(points: &[Vec2], width: f32) -> Self {
        let mut points = points.to_vec();
        points.dedup();
        let normals: Vec<_> = points.windows(2).map(|pair| (pair[1] - pair[0]).normalize().perp()).collect();
        let Some(last) = normals.len().checked_sub(1) else { return Self::Area(points) };
        let offset = |index: usize| {
            let (before, after) = (normals[index.saturating_sub(1)], normals[index.min(last)]);
            // A mitre, kept from growing without bound at a hairpin.
            (before + after) / (1.0 + before.dot(after)).max(0.25) * (width / 2.0)
        };
        let left = (0..points.len()).map(|index| points[index] + offset(index));
        let right = (0..points.len()).rev().map(|index| points[index] - offset(index));
        Self::Area(left.chain(right).collect())
    }

    /// The corners of an area, or the points of a line.
    pub fn points(&self) -> &[Vec2] {
        match self {
            Self::Area(points) | Self::Line(points) => points,
        }
    }

    /// A central point that is inside an area, or half-way along a line.
    pub fn centre(&self) -> Vec2 {
        let first = self.points().first().copied().unwrap_or_default();
        match self {
            Self::Area(_) => self.inner_point(first),
            Self::Line(_) => self.half_way(),
        }
        .unwrap_or(first)
    }

    /// The length of a line, or the perimeter of an area.
    pub fn length(&self) -> f32 {
        self.segments().map(|(a, b)| a.distance(b)).sum()
    }

    /// Whether the point is inside an area. A line contains nothing.
    pub fn contains(&self, point: Vec2) -> bool {
        Outline::new(self).contains(point)
    }

    /// The edges in order, leaving out any with no length.
    pub(crate) fn segments(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let points = self.points();
        let closing = points.first().filter(|_| matches!(self, Self::Area(_)));
        points.iter().copied().zip(points.iter().skip(1).chain(closing).copied()).filter(|(a, b)| a != b)
    }

    /// The area inside: positive if the corners run anticlockwise.
    pub(crate) fn signed_area(&self) -> f32 {
        let origin = self.points().first().copied().unwrap_or_default();
        self.segments().map(|(a, b)| (a - origin).perp_dot(b - origin)).sum::<f32>() / 2.0
    }

    fn half_way(&self) -> Option<Vec2> {
        let mut left = self.length() / 2.0;
        self.segments().find_map(|(a, b)| {
            left -= a.distance(b);
            (left <= 0.0).then(|| b + (b - a).normalize() * left)
        })
    }

    /// The centroid if it is inside, or else the nearest to it of the points half-way across from an edge.
    fn inner_point(&self, origin: Vec2) -> Option<Vec2> {
        let (outline, area) = (Outline::new(self), self.signed_area());
        let moment = |(a, b): (Vec2, Vec2)| (a + b - origin * 2.0) * (a - origin).perp_dot(b - origin);
        let centroid = origin + self.segments().map(moment).sum::<Vec2>() / (6.0 * area);
        if outline.contains(centroid) {
            return Some(centroid);
        }
        let across = outline.edges().iter().filter_map(|edge| {
            let far = edge.centre + edge.facing * self.length().copysign(area);
            let fraction = outline.next_crossing(edge.centre, far, 1e-5)?;
            Some(edge.centre.lerp(far, fraction / 2.0))
        });
        across.min_by(|a, b| a.distance(centroid).total_cmp(&b.distance(centroid)))
    }
}

//! Oriented rectangles. Pieces, stretches of an outline and the table's surroundings are all of this
//! one shape, so one separating-axis test serves every collision.

use glam::{Vec2, Vec4};

/// Things closer than this touch.
pub(crate) const TOUCH: f32 = 0.01;
/// The gap left between things that are set flush.
pub(crate) const FLUSH: f32 = 0.002;
/// How much rounding is forgiven: overlaps and shortfalls smaller than this do not count.
pub(crate) const SLACK: f32 = 0.001;

/// The unit vector for a compass bearing: 0 is north and 90 is east.
pub fn heading(compass_degrees: f32) -> Vec2 {
    // Whole quarter turns are taken out first, so that they are exact.
    let quarters = libm::roundf(compass_degrees / 90.0);
    let (sin, cos) = libm::sincosf((compass_degrees - quarters * 90.0).to_radians());
    (0..(quarters as i32).rem_euclid(4)).fold(Vec2::new(sin, cos), |facing, _| -facing.perp()) + Vec2::ZERO
}

/// The rectangle that a piece covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// The middle of the rectangle.
    pub centre: Vec2,
    /// A unit vector, straight ahead.
    pub facing: Vec2,
    /// Half the width and half the depth.
    pub half: Vec2,
}

impl Footprint {
    /// The line from `a` to `b`, as a rectangle with no depth that faces to the line's left.
    pub(crate) fn along(a: Vec2, b: Vec2) -> Self {
        let half = Vec2::new(a.distance(b) / 2.0, 0.0);
        Self { centre: (a + b) / 2.0, facing: (b - a).normalize_or(Vec2::X).perp(), half }
    }

    /// The upright rectangle between two corners.
    pub(crate) fn spanning(min: Vec2, max: Vec2) -> Self {
        Self { centre: (min + max) / 2.0, facing: Vec2::Y, half: (max - min) / 2.0 }
    }

    /// Front left, front right, rear right and rear left.
    pub fn corners(&self) -> [Vec2; 4] {
        let (right, ahead) = (self.right() * self.half.x, self.facing * self.half.y);
        [ahead - right, ahead + right, right - ahead, -right - ahead].map(|offset| self.centre + offset)
    }

    /// The distance from edge to edge: 0 if they overlap.
    #[inline]
    pub fn gap(&self, other: &Self) -> f32 {
        if self.separation(other) <= 0.0 {
            return 0.0;
        }
        self.squared_gaps_to_corners(other).min(other.squared_gaps_to_corners(self)).min_element().sqrt()
    }

    /// Whether they share any area. Rectangles that are flush do not.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.separation(other) < -SLACK
    }

    #[inline]
    pub(crate) fn right(&self) -> Vec2 {
        -self.facing.perp()
    }

    /// The radius of the bounding circle.
    #[inline]
    pub(crate) fn radius(&self) -> f32 {
        self.half.length()
    }

    /// Half the size of the upright bounding box.
    #[inline]
    pub(crate) fn extent(&self) -> Vec2 {
        self.right().abs() * self.half.x + self.facing.abs() * self.half.y
    }

    #[inline]
    pub(crate) fn shifted(&self, offset: Vec2) -> Self {
        Self { centre: self.centre + offset, ..*self }
    }

    #[inline]
    pub(crate) fn grown(&self, margin: f32) -> Self {
        Self { half: self.half + margin, ..*self }
    }

    #[inline]
    pub(crate) fn turned_to(&self, point: Vec2) -> Self {
        Self { facing: (point - self.centre).normalize_or(self.facing), ..*self }
    }

    /// A vector as so far to the right and so far ahead.
    #[inline]
    pub fn local(&self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.dot(self.right()), vector.dot(self.facing))
    }

    #[inline]
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        self.local(point - self.centre).abs().cmple(self.half).all()
    }

    /// The distance from the edge to a point: 0 if the point is inside.
    #[inline]
    pub fn distance_to(&self, point: Vec2) -> f32 {
        (self.local(point - self.centre).abs() - self.half).max(Vec2::ZERO).length()
    }

    /// The front, right, rear and left edges, each facing outwards.
    pub(crate) fn edges(&self) -> [Self; 4] {
        let edge = |facing: Vec2, out: f32, half: f32| Self {
            centre: self.centre + facing * out,
            facing,
            half: Vec2::new(half, 0.0),
        };
        let Vec2 { x, y } = self.half;
        [
            edge(self.facing, y, x),
            edge(self.right(), x, y),
            edge(-self.facing, y, x),
            edge(-self.right(), x, y),
        ]
    }

    /// How far `other` is clear of this one's flanks (x), and of its front or rear (y).
    #[inline]
    pub(crate) fn clearances(&self, other: &Self) -> Vec2 {
        let Vec2 { x: sin, y: cos } = self.local(other.facing).abs();
        let shadow = Vec2::new(cos, sin) * other.half.x + Vec2::new(sin, cos) * other.half.y;
        self.local(other.centre - self.centre).abs() - self.half - shadow
    }

    /// The widest clearance along any edge's axis: negative if they overlap, and at most the gap.
    #[inline]
    pub(crate) fn separation(&self, other: &Self) -> f32 {
        self.clearances(other).max(other.clearances(self)).max_element()
    }

    /// The shortest shift that leaves this `margin` clear of `other`.
    pub(crate) fn escape(&self, other: &Self, margin: f32) -> Vec2 {
        let axes = self.axes(other);
        let (axis, clearance) = axes.into_iter().fold(axes[0], |a, b| if b.1 > a.1 { b } else { a });
        let away = if (self.centre - other.centre).dot(axis) > 0.0 { axis } else { -axis };
        away * (margin - clearance)
    }

    /// How far this must go in `direction` to be `margin` clear of `other`.
    pub(crate) fn exit(&self, other: &Self, direction: Vec2, margin: f32) -> f32 {
        let along = |(axis, clearance): (Vec2, f32)| {
            let (offset, speed) = ((self.centre - other.centre).dot(axis), direction.dot(axis));
            (offset.abs() - offset * speed.signum() + margin - clearance) / speed.abs()
        };
        self.axes(other).map(along).into_iter().fold(f32::INFINITY, f32::min)
    }

    /// The fraction of the way from `a` to `b` at which the line is first inside.
    #[inline]
    pub(crate) fn entry(&self, a: Vec2, b: Vec2) -> Option<f32> {
        let (start, run) = (self.local(a - self.centre), self.local(b - a));
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for axis in 0..2 {
            if run[axis] != 0.0 {
                let near = self.half[axis].copysign(run[axis]);
                enters = enters.max((-near - start[axis]) / run[axis]);
                leaves = leaves.min((near - start[axis]) / run[axis]);
            } else if start[axis].abs() >= self.half[axis] {
                return None;
            }
        }
        (enters < leaves).then_some(enters)
    }

    fn axes(&self, other: &Self) -> [(Vec2, f32); 4] {
        let (own, others) = (self.clearances(other), other.clearances(self));
        [(self.facing, own.y), (self.right(), own.x), (other.facing, others.y), (other.right(), others.x)]
    }

    #[inline]
    fn squared_gaps_to_corners(&self, other: &Self) -> Vec4 {
        let (centre, facing) = (self.local(other.centre - self.centre), self.local(other.facing));
        let across = Vec4::new(-1.0, 1.0, 1.0, -1.0) * other.half.x;
        let ahead = Vec4::new(1.0, 1.0, -1.0, -1.0) * other.half.y;
        let x = ((across * facing.y + ahead * facing.x + centre.x).abs() - self.half.x).max(Vec4::ZERO);
        let y = ((ahead * facing.y - across * facing.x + centre.y).abs() - self.half.y).max(Vec4::ZERO);
        x * x + y * y
    }
}

/// The degrees, 0 to 180, from straight ahead to an offset in a footprint's own frame.
pub fn degrees_off_ahead(offset: Vec2) -> f32 {
    if offset == Vec2::ZERO { 0.0 } else { libm::atan2f(offset.x.abs(), offset.y).to_degrees() }
}

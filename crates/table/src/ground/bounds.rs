//! Upright boxes round features, which rule out most of them four at a time.

use glam::{Vec2, Vec4};

use crate::footprint::TOUCH;
use crate::lanes::{column, select};
use crate::outline::Outline;

/// West, south, east and north.
#[derive(Clone, Debug)]
pub(super) struct Bounds(Vec<[Vec4; 4]>);

impl Bounds {
    pub fn of<'a>(outlines: impl IntoIterator<Item = &'a Outline>) -> Self {
        let boxes: Vec<_> = outlines.into_iter().map(|it| [it.min.x, it.min.y, it.max.x, it.max.y]).collect();
        Self(boxes.chunks(4).map(|four| [0, 1, 2, 3].map(|side| column(four, |it| it[side]))).collect())
    }

    /// Those that meet the upright box with these opposite corners.
    #[inline]
    pub fn near(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = usize> {
        let (min, max) = (a.min(b), a.max(b));
        select(&self.0, move |four| meet(four, min, max))
    }

    /// Those that the line meets or all but meets.
    #[inline]
    pub fn along(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = usize> {
        let (min, max, run) = (a.min(b), a.max(b), b - a);
        select(&self.0, move |four| {
            let near = meet(four, min, max);
            if near == 0 {
                return 0;
            }
            let &[west, south, east, north] = four;
            let aside = (south + north - 2.0 * a.y) * run.x - (west + east - 2.0 * a.x) * run.y;
            let breadth = (north - south + TOUCH) * run.x.abs() + (east - west + TOUCH) * run.y.abs();
            near & aside.abs().cmple(breadth).bitmask()
        })
    }
}

#[inline]
fn meet([west, south, east, north]: &[Vec4; 4], min: Vec2, max: Vec2) -> u32 {
    let across = west.cmple(Vec4::splat(max.x)) & east.cmpge(Vec4::splat(min.x));
    (across & south.cmple(Vec4::splat(max.y)) & north.cmpge(Vec4::splat(min.y))).bitmask()
}

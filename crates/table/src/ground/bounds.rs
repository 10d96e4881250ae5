//! Upright boxes round features, which rule out most of them four at a time.

use glam::{Vec2, Vec4};

use crate::footprint::TOUCH;
use crate::lanes::{column, select};
use crate::outline::Outline;
use crate::sets::FeatureSet;

/// The boxes of some of the features.
#[derive(Clone, Debug)]
pub(super) struct Bounds {
    features: Vec<usize>,
    /// West, south, east and north.
    blocks: Vec<[Vec4; 4]>,
}

impl Bounds {
    pub fn of(features: FeatureSet, outlines: &[Outline]) -> Self {
        let features: Vec<_> = features.iter().collect();
        let sides: [fn(&Outline) -> f32; 4] = [|it| it.min.x, |it| it.min.y, |it| it.max.x, |it| it.max.y];
        let block = |four: &[usize]| sides.map(|side| column(four, |&it| side(&outlines[it])));
        Self { blocks: features.chunks(4).map(block).collect(), features }
    }

    /// Whether [`near`](Self::near) would find any. Usually there are none, and this spares a caller the rest.
    #[inline(always)]
    pub fn any_near(&self, a: Vec2, b: Vec2) -> bool {
        let (min, max) = (a.min(b), a.max(b));
        self.blocks.iter().any(|four| meet(four, min, max) != 0)
    }

    /// Those that meet the upright box with these opposite corners.
    #[inline]
    pub fn near(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = usize> {
        let (min, max) = (a.min(b), a.max(b));
        select(&self.blocks, move |four| meet(four, min, max)).map(|index| self.features[index])
    }

    /// Those that the line meets or all but meets.
    #[inline]
    pub fn along(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = usize> {
        let (min, max, run) = (a.min(b), a.max(b), b - a);
        select(&self.blocks, move |four| {
            let near = meet(four, min, max);
            if near == 0 {
                return 0;
            }
            let &[west, south, east, north] = four;
            let aside = (south + north - 2.0 * a.y) * run.x - (west + east - 2.0 * a.x) * run.y;
            let breadth = (north - south + TOUCH) * run.x.abs() + (east - west + TOUCH) * run.y.abs();
            near & aside.abs().cmple(breadth).bitmask()
        })
        .map(|index| self.features[index])
    }
}

#[inline]
fn meet([west, south, east, north]: &[Vec4; 4], min: Vec2, max: Vec2) -> u32 {
    let across = west.cmple(Vec4::splat(max.x)) & east.cmpge(Vec4::splat(min.x));
    (across & south.cmple(Vec4::splat(max.y)) & north.cmpge(Vec4::splat(min.y))).bitmask()
}

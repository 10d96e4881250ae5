//! Where the two ends of a portal lie.

use glam::Vec2;

use super::{Flaw, Ground, GroundError, Role, Spot};
use crate::footprint::{FLUSH, Footprint};

/// How far from its sill the point that stands for a post is.
const DOORSTEP: f32 = 0.1;
/// A portal may be drawn off its place's edge by this many steps of [`SETBACK`].
const SETBACKS: u8 = 40;
const SETBACK: f32 = 0.05;

impl Ground {
    /// The lines that pieces at this end stand against, longest first. They face away from the portal.
    pub(crate) fn sills(&self, portal: usize, end: usize) -> &[Footprint] {
        &self.sills[portal][end]
    }

    pub(super) fn doorstep(&self, portal: usize, end: usize) -> Vec2 {
        let sill = self.sills[portal][end][0];
        sill.centre + sill.facing * DOORSTEP
    }

    /// The post whose pieces touch enemies at this spot through a portal.
    #[inline]
    pub(crate) fn across(&self, spot: Spot) -> Option<Spot> {
        let Spot::Post { portal, end } = spot else { return None };
        matches!(self.features[portal].role, Role::Portal { contact_across: true, .. })
            .then_some(Spot::Post { portal, end: 1 - end })
    }

    pub(super) fn find_sills(&self, portal: usize) -> Result<[Vec<Footprint>; 2], GroundError> {
        let Role::Portal { joins, .. } = self.features[portal].role else { return Ok(Default::default()) };
        let mut edges = self.outlines[portal].edges().to_vec();
        edges.sort_by(|a, b| b.half.x.total_cmp(&a.half.x));
        let leaning = |edge: &Footprint, place| {
            let [left, right] =
                [DOORSTEP, -DOORSTEP].map(|out| self.depth(edge.centre + edge.facing * out, place));
            (left - right) * edge.half.x
        };
        let first_is_left =
            edges.iter().map(|edge| leaning(edge, joins[0]) - leaning(edge, joins[1])).sum::<f32>() >= 0.0;
        let sills_at = |end: usize| {
            let side = if first_is_left == (end == 0) { 1.0 } else { -1.0 };
            let turned = edges.iter().map(|edge| Footprint { facing: edge.facing * side, ..*edge });
            let sills: Vec<_> = turned.filter_map(|edge| self.set_back(edge, joins[end])).collect();
            match joins[end] {
                _ if !sills.is_empty() => Ok(sills),
                // A ladder may be drawn well away from the roof that it leads to.
                Some(place) => {
                    let (centre, facing) = (self.centres[place], edges[0].facing * side);
                    Ok(vec![Footprint { centre, facing, ..edges[0] }])
                }
                None => Err(GroundError { feature: Some(portal), cause: Flaw::NoOpenGround }),
            }
        };
        Ok([sills_at(0)?, sills_at(1)?])
    }

    /// The edge, moved forward until it fronts the place or open ground.
    fn set_back(&self, edge: Footprint, place: Option<usize>) -> Option<Footprint> {
        let mut tries = (0..=SETBACKS).map(|step| edge.shifted(edge.facing * (f32::from(step) * SETBACK)));
        tries.find(|sill| self.depth(sill.centre + sill.facing * FLUSH, place) > 0.0)
    }

    /// How well a point belongs to a place or to open ground: above 0 inside, and more the deeper.
    fn depth(&self, point: Vec2, place: Option<usize>) -> f32 {
        let depth_in = |place: usize| {
            let outline = &self.outlines[place];
            (outline.distance_to(point) + 1.0) * if outline.contains(point) { 1.0 } else { -1.0 }
        };
        match place {
            Some(place) => depth_in(place),
            None => self.solid.iter().map(|place| -depth_in(place)).reduce(f32::min).unwrap_or(1.0),
        }
    }
}

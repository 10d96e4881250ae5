//! What can be wrong with a table.

use glam::Vec2;

use super::{Feature, Role};
use crate::sets::MAX_FEATURES;
use crate::shape::Shape;
use crate::surface::Surface;

/// Beyond this, `f32` is too coarse to tell flush from overlapping.
const MAX_EXTENT: f32 = 4000.0;
const MAX_POINTS: usize = 1000;
pub(super) const MAX_CORNERS: usize = 4000;
const MAX_CELLS: f32 = 40_000.0;

/// Why a table cannot be played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct GroundError {
    /// The feature at fault, or `None` if it is the table as a whole.
    pub feature: Option<usize>,
    /// What is wrong.
    pub cause: Flaw,
}

/// The cause of a [`GroundError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum Flaw {
    #[error("the table's width and depth must be above 0 and at most {MAX_EXTENT}")]
    NoSize,
    #[error("a grid can have at most {MAX_CELLS} cells")]
    TooManyCells,
    #[error("a table can have at most {MAX_FEATURES} features")]
    TooManyFeatures,
    #[error("the features that can block a move may have at most {MAX_CORNERS} corners in all")]
    TooManyCorners,
    #[error("a shape can have at most {MAX_POINTS} points")]
    TooManyPoints,
    #[error("every point must be a number within {MAX_EXTENT} of the table's corner")]
    FarAway,
    #[error("an area needs at least three corners that are not in a line, and must not cross itself")]
    NoArea,
    #[error("a line needs at least two different points")]
    NoLength,
    #[error("a place must be an area, not a line")]
    PlaceIsLine,
    #[error("a portal must be a line, not an area")]
    PortalIsArea,
    #[error("a portal must join two different places, or a place and open ground")]
    BadJoin,
    #[error("this portal leads to open ground, but there is none beside it: name the place on that side")]
    NoOpenGround,
    #[error("a grid cannot have places or portals")]
    PlaceOnGrid,
}

pub(super) fn check(surface: Surface, size: Vec2, features: &[Feature]) -> Result<(), GroundError> {
    let whole = |cause| Err(GroundError { feature: None, cause });
    if surface != Surface::None && !(size.cmpgt(Vec2::ZERO) & size.cmple(Vec2::splat(MAX_EXTENT))).all() {
        return whole(Flaw::NoSize);
    }
    if surface.is_grid() && size.ceil().element_product() > MAX_CELLS {
        return whole(Flaw::TooManyCells);
    }
    if features.len() > MAX_FEATURES {
        return whole(Flaw::TooManyFeatures);
    }
    for (index, feature) in features.iter().enumerate() {
        if let Some(cause) = shape_flaw(&feature.shape).or_else(|| role_flaw(surface, feature, features)) {
            return Err(GroundError { feature: Some(index), cause });
        }
    }
    Ok(())
}

fn shape_flaw(shape: &Shape) -> Option<Flaw> {
    let in_range = |point: &Vec2| point.abs().cmple(Vec2::splat(MAX_EXTENT)).all();
    match shape {
        _ if shape.points().len() > MAX_POINTS => Some(Flaw::TooManyPoints),
        _ if !shape.points().iter().all(in_range) => Some(Flaw::FarAway),
        Shape::Area(_) if shape.signed_area().abs() < 1e-4 => Some(Flaw::NoArea),
        Shape::Line(_) if shape.length() < 1e-3 => Some(Flaw::NoLength),
        _ => None,
    }
}

fn role_flaw(surface: Surface, feature: &Feature, features: &[Feature]) -> Option<Flaw> {
    let is_place =
        |&index: &usize| matches!(features.get(index), Some(Feature { role: Role::Place { .. }, .. }));
    match (feature.role, &feature.shape) {
        (Role::Plain, _) => None,
        _ if surface.is_grid() => Some(Flaw::PlaceOnGrid),
        (Role::Place { .. }, Shape::Line(_)) => Some(Flaw::PlaceIsLine),
        (Role::Portal { .. }, Shape::Area(_)) => Some(Flaw::PortalIsArea),
        (Role::Portal { joins, .. }, _) if joins[0] == joins[1] || !joins.iter().flatten().all(is_place) => {
            Some(Flaw::BadJoin)
        }
        _ => None,
    }
}

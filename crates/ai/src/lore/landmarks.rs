//! The spots on the table that are worth thinking about.

use glam::{BVec4A, Vec4};
use sandtable_table::{FeatureSet, Footprint, Ground, Role, Shape, Spot, Surface, Vec2};

/// An area is sampled on a grid this many points across.
const SAMPLES_ACROSS: usize = 5;

/// How far inside an area its spots must be.
const FOOTHOLD: f32 = 0.02;

/// A point that is in a feature's box need not be in the feature.
const LEAST_DISTANCE: f32 = 0.1;

/// A spot, with what a unit there would stand in.
#[derive(Clone, Copy, Debug)]
pub struct Landmark {
    pub spot: Spot,
    pub point: Vec2,
    pub ground: FeatureSet,
}

/// Four landmarks, laid out to be measured together. Spare lanes are infinitely far off.
struct Four {
    x: Vec4,
    y: Vec4,
    /// Those on open ground. Units share a middle or a post.
    in_the_open: BVec4A,
}

impl Four {
    fn of(marks: &[Landmark]) -> Self {
        let column = |value: fn(&Landmark) -> f32| {
            Vec4::from_array(std::array::from_fn(|lane| marks.get(lane).map_or(f32::INFINITY, value)))
        };
        let in_the_open = column(|it| f32::from(matches!(it.spot, Spot::Open(_)))).cmpeq(Vec4::ONE);
        Self { x: column(|it| it.point.x), y: column(|it| it.point.y), in_the_open }
    }
}

/// Some spots in or at each feature.
pub struct Landmarks {
    by_feature: Vec<Vec<Landmark>>,
    /// The same again.
    fours: Vec<Vec<Four>>,
    /// By feature: the corners of the box round its spots, if it has any.
    boxes: Vec<Option<(Vec2, Vec2)>>,
    /// The corners of the box round each feature that blocks sight.
    screens: Vec<(Vec2, Vec2)>,
}

impl Landmarks {
    pub fn new(ground: &Ground) -> Self {
        let screens = ground.features().iter().filter(|it| it.height > 0).map(|it| bounds(it.shape.points()));
        let mut landmarks =
            Self { by_feature: Vec::new(), fours: Vec::new(), boxes: Vec::new(), screens: screens.collect() };
        let features = 0..ground.features().len();
        let mark = |spot| landmarks.at(ground, spot);
        let is_place = |&it: &usize| matches!(ground.features()[it].role, Role::Place { .. });
        let indoors: Vec<Landmark> =
            features.clone().filter(is_place).flat_map(|it| ground.spots_of(it)).map(mark).collect();
        let marks_of = |feature: usize| -> Vec<Landmark> {
            let within = indoors.iter().copied().filter(|it| it.ground.contains(feature));
            match ground.features()[feature].role {
                Role::Place { .. } => within.collect(),
                Role::Portal { .. } => (0..2).map(|end| mark(Spot::Post { portal: feature, end })).collect(),
                Role::Plain => {
                    within.chain(open_points(ground, feature).into_iter().map(Spot::Open).map(mark)).collect()
                }
            }
        };
        landmarks.by_feature = features.map(marks_of).collect();
        landmarks.fours =
            landmarks.by_feature.iter().map(|it| it.chunks(4).map(Four::of).collect()).collect();
        let points =
            landmarks.by_feature.iter().map(|marks| marks.iter().map(|it| it.point).collect::<Vec<_>>());
        landmarks.boxes = points.map(|points| (!points.is_empty()).then(|| bounds(&points))).collect();
        landmarks
    }

    /// Whether anything that blocks sight may lie between a point and anywhere within a move of another.
    #[inline]
    pub fn may_screen(&self, home: Vec2, pace: f32, point: Vec2) -> bool {
        let (low, high) = ((home - pace).min(point), (home + pace).max(point));
        self.screens.iter().any(|screen| (screen.0.cmple(high) & screen.1.cmpge(low)).all())
    }

    /// The spots in or at a feature.
    #[inline]
    pub fn of(&self, feature: usize) -> &[Landmark] {
        &self.by_feature[feature]
    }

    /// The nearest of them to a point that is more than `room` from every one of some footprints.
    #[inline]
    pub fn nearest_clear(
        &self,
        feature: usize,
        from: Vec2,
        bodies: impl Iterator<Item = Footprint> + Clone,
        room: f32,
    ) -> Option<&Landmark> {
        // Distances are never negative, so their bits sort as they do.
        let mut nearest = u64::MAX;
        for (block, four) in (0..).zip(&self.fours[feature]) {
            let (across, up) = (four.x - from.x, four.y - from.y);
            let squares = across * across + up * up;
            // Looking for room is the slow part, and is not needed where none could be the nearest.
            if u64::from(squares.min_element().to_bits()) >= nearest >> 32 {
                continue;
            }
            let gaps = bodies
                .clone()
                .fold(Vec4::INFINITY, |least, it| least.min(it.squared_distances_to(four.x, four.y)));
            let is_taken = gaps.cmple(Vec4::splat(room * room)) & four.in_the_open;
            let squares = Vec4::select(is_taken, Vec4::INFINITY, squares);
            let least = squares.min_element();
            let lane = squares.cmpeq(Vec4::splat(least)).bitmask().trailing_zeros();
            nearest = nearest.min(u64::from(least.to_bits()) << 32 | u64::from(4 * block + lane));
        }
        let is_found = f32::from_bits((nearest >> 32) as u32).is_finite();
        is_found.then(|| &self.by_feature[feature][nearest as u32 as usize])
    }

    /// About how far it is from a point to the nearest of them: to the box that holds them all.
    #[inline]
    pub fn distance_to(&self, feature: usize, from: Vec2) -> Option<f32> {
        let (low, high) = self.boxes[feature]?;
        Some(from.distance(from.clamp(low, high)).max(LEAST_DISTANCE))
    }

    /// Any spot as a landmark.
    #[inline]
    pub fn at(&self, ground: &Ground, spot: Spot) -> Landmark {
        Landmark { spot, point: ground.point_of(spot), ground: self.ground_at(ground, spot) }
    }

    /// What a unit at a spot would stand in.
    #[inline]
    pub fn ground_at(&self, ground: &Ground, spot: Spot) -> FeatureSet {
        let mut features = ground.areas_at(ground.point_of(spot));
        ground.place_of(spot).into_iter().for_each(|place| features.insert(place));
        if let Spot::Post { portal, .. } = spot {
            features.insert(portal);
        }
        features
    }
}

fn bounds(points: &[Vec2]) -> (Vec2, Vec2) {
    points.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &point| (low.min(point), high.max(point)))
}

/// Points of open ground in an area, or along a line.
fn open_points(ground: &Ground, feature: usize) -> Vec<Vec2> {
    let shape = &ground.features()[feature].shape;
    let mut points = vec![shape.centre()];
    if let Shape::Area(corners) = shape {
        let (low, high) = bounds(corners);
        let share = |index: usize| (index as f32 + 0.5) / SAMPLES_ACROSS as f32;
        let grid =
            (0..SAMPLES_ACROSS).flat_map(|x| (0..SAMPLES_ACROSS).map(move |y| Vec2::new(share(x), share(y))));
        points.extend(grid.map(|share| low + (high - low) * share));
        // A grid misses a long thin area, but the middles of short cuts across it do not.
        points.extend(corners.iter().zip(corners.iter().rev()).map(|(a, b)| a.midpoint(*b)));
        if ground.surface() != Surface::Measured {
            points.iter_mut().for_each(|point| *point = ground.surface().snap(*point));
        }
        // A point on the very edge would count on one side of an area and not on the other.
        let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        points.retain(|&point| around.iter().all(|&way| shape.contains(point + way * FOOTHOLD)));
    }
    let in_place = |point: Vec2| {
        ground
            .features()
            .iter()
            .any(|it| matches!(it.role, Role::Place { level: 0, .. }) && it.shape.contains(point))
    };
    let mut distinct: Vec<Vec2> = Vec::new();
    for point in points {
        if !in_place(point) && !distinct.contains(&point) {
            distinct.push(point);
        }
    }
    distinct
}

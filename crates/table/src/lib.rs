//! The tabletop: footprints, terrain, sight, contact and movement.
#![allow(missing_docs, unused_variables)]
mod sets;
pub use glam::Vec2;
pub use sets::{BitSet, FeatureSet, MAX_FEATURES, MAX_PIECES, Members, PieceSet};
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    pub centre: Vec2,
    pub facing: Vec2,
    pub half: Vec2,
}
pub fn heading(compass_degrees: f32) -> Vec2 {
    todo!()
}
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Area(Vec<Vec2>),
    Line(Vec<Vec2>),
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Place { level: i32, capacity: u32 },
    Portal { joins: [Option<usize>; 2], contact_across: bool },
}
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    pub shape: Shape,
    pub role: Role,
    pub height: i32,
    pub halts: bool,
    pub may_block: bool,
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    None,
    Measured,
    Squares,
    Hexes,
}
#[derive(Clone, Debug)]
pub struct Ground;
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
pub struct GroundError {
    pub feature: Option<usize>,
    pub cause: Flaw,
}
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the table must have a width and a depth")]
    NoSize,
}
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Open(Vec2),
    Middle(usize),
    Post { portal: usize, end: usize },
}
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub side: u8,
    pub size: Vec2,
    pub passes_friends: bool,
}
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board;
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstruction {
    OffTable,
    Impassable(usize),
    Overlaps(usize),
    Full(usize),
}
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Going {
    pub rate: f32,
    pub toll: f32,
}
impl Going {
    pub const OPEN: Self = Self { rate: 1.0, toll: f32::INFINITY };
}
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Spot(Spot),
    Contact(usize),
    AwayFrom(Vec2),
}
#[derive(Clone, Copy, Debug)]
pub struct March<'a> {
    pub piece: usize,
    pub goal: Goal,
    pub face: Option<Vec2>,
    pub reach: f32,
    pub exact: bool,
    pub going: &'a [Going],
}
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    pub end: Footprint,
    pub spot: Spot,
    pub length: f32,
    pub crossed: FeatureSet,
    pub arrived: bool,
}
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    pub cost: f32,
    pub shut: Option<Spot>,
}
#[derive(Clone, Debug)]
pub struct Router;
impl Footprint {
    pub fn corners(&self) -> [Vec2; 4] {
        todo!()
    }
    pub fn gap(&self, other: &Self) -> f32 {
        todo!()
    }
    pub fn overlaps(&self, other: &Self) -> bool {
        todo!()
    }
}
impl Shape {
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        todo!()
    }
    pub fn rectangle(min: Vec2, max: Vec2) -> Self {
        todo!()
    }
    pub fn strip(points: &[Vec2], width: f32) -> Self {
        todo!()
    }
    pub fn points(&self) -> &[Vec2] {
        todo!()
    }
    pub fn centre(&self) -> Vec2 {
        todo!()
    }
    pub fn length(&self) -> f32 {
        todo!()
    }
    pub fn contains(&self, point: Vec2) -> bool {
        todo!()
    }
}
impl Surface {
    pub fn cell_centre(self, column: i32, row: i32) -> Vec2 {
        todo!()
    }
}
impl Ground {
    pub fn new(surface: Surface, size: Vec2, features: Vec<Feature>) -> Result<Self, GroundError> {
        todo!()
    }
    pub fn size(&self) -> Vec2 {
        todo!()
    }
    pub fn surface(&self) -> Surface {
        todo!()
    }
    pub fn features(&self) -> &[Feature] {
        todo!()
    }
    pub fn portals_of(&self, place: usize) -> FeatureSet {
        todo!()
    }
    pub fn areas_at(&self, point: Vec2) -> FeatureSet {
        todo!()
    }
    pub fn blocks_sight(&self, a: Vec2, b: Vec2) -> bool {
        todo!()
    }
    pub fn point_of(&self, spot: Spot) -> Vec2 {
        todo!()
    }
    pub fn spot_in(&self, feature: usize) -> Spot {
        todo!()
    }
    pub fn place_of(&self, spot: Spot) -> Option<usize> {
        todo!()
    }
}
impl Board {
    pub fn new(pieces: &[Piece]) -> Self {
        todo!()
    }
    pub fn place(
        &mut self,
        ground: &Ground,
        piece: usize,
        spot: Spot,
        facing: Vec2,
        figures: u32,
        going: &[Going],
    ) -> Result<(), Obstruction> {
        todo!()
    }
    pub fn place_near(
        &mut self,
        ground: &Ground,
        piece: usize,
        spot: Spot,
        facing: Vec2,
        figures: u32,
        going: &[Going],
    ) -> bool {
        todo!()
    }
    pub fn put(&mut self, ground: &Ground, piece: usize, feature: usize, going: &[Going]) -> bool {
        todo!()
    }
    pub fn cross(&mut self, ground: &Ground, piece: usize, going: &[Going]) -> bool {
        todo!()
    }
    pub fn lift(&mut self, piece: usize) {
        todo!()
    }
    pub fn set_figures(&mut self, piece: usize, figures: u32) {
        todo!()
    }
    pub fn turn_to(&mut self, ground: &Ground, piece: usize, point: Vec2, going: &[Going]) -> bool {
        todo!()
    }
    pub fn reshape(&mut self, ground: &Ground, piece: usize, size: Vec2, going: &[Going]) -> bool {
        todo!()
    }
    pub fn on_table(&self) -> PieceSet {
        todo!()
    }
    pub fn side(&self, side: u8) -> PieceSet {
        todo!()
    }
    pub fn footprint(&self, piece: usize) -> Footprint {
        todo!()
    }
    pub fn centre(&self, piece: usize) -> Vec2 {
        todo!()
    }
    pub fn size(&self, piece: usize) -> Vec2 {
        todo!()
    }
    pub fn spot(&self, piece: usize) -> Spot {
        todo!()
    }
    pub fn level(&self, ground: &Ground, piece: usize) -> i32 {
        todo!()
    }
    pub fn room(&self, ground: &Ground, place: usize) -> u32 {
        todo!()
    }
    pub fn distance(&self, ground: &Ground, a: usize, b: usize) -> f32 {
        todo!()
    }
    pub fn distance_to_feature(&self, ground: &Ground, piece: usize, feature: usize) -> f32 {
        todo!()
    }
    pub fn sees(&self, ground: &Ground, a: usize, b: usize) -> bool {
        todo!()
    }
    pub fn touches(&self, a: usize, b: usize) -> bool {
        todo!()
    }
    pub fn touching(&self, piece: usize) -> PieceSet {
        todo!()
    }
    pub fn engaged(&self, piece: usize) -> bool {
        todo!()
    }
    pub fn bearing(&self, a: usize, b: usize) -> f32 {
        todo!()
    }
    pub fn aspect(&self, a: usize, b: usize) -> usize {
        todo!()
    }
    pub fn ground_of(&self, piece: usize) -> FeatureSet {
        todo!()
    }
    pub fn beside(&self, ground: &Ground, piece: usize) -> FeatureSet {
        todo!()
    }
    pub fn pieces_at(&self, ground: &Ground, feature: usize) -> PieceSet {
        todo!()
    }
    pub fn pieces_between(&self, ground: &Ground, a: usize, b: usize) -> PieceSet {
        todo!()
    }
    pub fn features_between(&self, ground: &Ground, a: usize, b: usize) -> FeatureSet {
        todo!()
    }
    pub fn violation(&self, ground: &Ground, going_of: impl Fn(usize) -> Vec<Going>) -> Option<String> {
        todo!()
    }
    pub fn follow(&mut self, ground: &Ground, piece: usize, route: &Route) {
        todo!()
    }
}
impl Router {
    pub fn new(ground: &Ground) -> Self {
        todo!()
    }
    pub fn plan(&mut self, ground: &Ground, board: &Board, march: &March) -> Route {
        todo!()
    }
    pub fn way(&mut self, ground: &Ground, from: Spot, to: Spot, going: &[Going]) -> Way {
        todo!()
    }
}

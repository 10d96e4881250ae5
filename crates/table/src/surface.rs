//! What kind of table it is, and the arithmetic of square and hex grids.

use glam::Vec2;

/// The distance between rows of hexes.
const HEX_ROW: f32 = 0.866_025_4;
/// The distance from a hex's centre to its points.
const HEX_POINT: f32 = 0.577_350_26;
const SQUARE_STEPS: [Vec2; 4] = [Vec2::Y, Vec2::X, Vec2::NEG_Y, Vec2::NEG_X];
const HEX_STEPS: [Vec2; 6] = [
    Vec2::new(0.5, HEX_ROW),
    Vec2::X,
    Vec2::new(0.5, -HEX_ROW),
    Vec2::new(-0.5, -HEX_ROW),
    Vec2::NEG_X,
    Vec2::new(-0.5, HEX_ROW),
];

/// The kind of table. Grid cells are one unit across.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// No table at all.
    None,
    /// Free movement, by tape measure.
    Measured,
    /// A square grid.
    Squares,
    /// Hexes with their points north, and odd rows shifted half a cell east.
    Hexes,
}

impl Surface {
    /// Whether it is made of cells.
    #[inline]
    pub fn is_grid(self) -> bool {
        matches!(self, Self::Squares | Self::Hexes)
    }

    /// The centre of a cell, counting from 0 at the bottom left.
    #[inline]
    pub fn cell_centre(self, column: i32, row: i32) -> Vec2 {
        match self {
            Self::Hexes => {
                Vec2::new(column as f32 + 0.5 + (row & 1) as f32 / 2.0, HEX_POINT + row as f32 * HEX_ROW)
            }
            _ => Vec2::new(column as f32, row as f32) + 0.5,
        }
    }

    /// The size of a table with this many cells. A cell is on the table if its centre is.
    pub fn extent(self, columns: i32, rows: i32) -> Vec2 {
        match self {
            Self::Hexes => Vec2::new(columns as f32 + 0.5, self.cell_centre(0, rows - 1).y + HEX_POINT),
            _ => Vec2::new(columns as f32, rows as f32),
        }
    }

    /// The column and row of the cell that holds the point.
    #[inline]
    pub fn cell_at(self, point: Vec2) -> (i32, i32) {
        if self != Self::Hexes {
            return (floor(point.x), floor(point.y));
        }
        let below = floor((point.y - HEX_POINT) / HEX_ROW);
        let [low, high] =
            [below, below.saturating_add(1)].map(|row| (floor(point.x - (row & 1) as f32 / 2.0), row));
        let distance = |(column, row)| self.cell_centre(column, row).distance_squared(point);
        if distance(low) <= distance(high) { low } else { high }
    }

    /// The centre of the cell that holds the point.
    #[inline]
    pub fn snap(self, point: Vec2) -> Vec2 {
        let (column, row) = self.cell_at(point);
        self.cell_centre(column, row)
    }

    /// The steps from a cell to its neighbours.
    pub(crate) fn directions(self) -> &'static [Vec2] {
        if self == Self::Hexes { &HEX_STEPS } else { &SQUARE_STEPS }
    }

    /// The step nearest to a direction. Ties go clockwise, which treats opposite sides alike.
    pub(crate) fn snap_facing(self, facing: Vec2) -> Vec2 {
        let leaning = facing - facing.perp() * 1e-3;
        let nearest = self.directions().iter().max_by(|a, b| a.dot(leaning).total_cmp(&b.dot(leaning)));
        nearest.copied().unwrap_or(facing)
    }

    /// The number of steps between the centres of two cells.
    #[inline]
    pub fn steps(self, a: Vec2, b: Vec2) -> f32 {
        let apart = (a - b).abs();
        let rows = if self == Self::Hexes { apart.y / HEX_ROW } else { apart.y };
        let columns = if self == Self::Hexes { (apart.x - rows / 2.0).max(0.0) } else { apart.x };
        (rows + columns + 0.5) as u32 as f32
    }

    /// Half the size of a piece in a cell, whatever its own size.
    pub(crate) fn counter(self) -> Vec2 {
        Vec2::splat(if self == Self::Hexes { 0.35 } else { 0.45 })
    }
}

/// As [`f32::floor`], which on the oldest x86-64 processors, and so in a portable build, is a library call.
#[inline]
fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_sub((whole as f32 > value).into())
}

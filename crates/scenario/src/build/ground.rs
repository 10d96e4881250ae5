//! The table, and the distances and points on it.

use sandtable_rules::program::DistanceUnit;
use sandtable_rules::{Fraction, Problem, Problems, parse_distance};
use sandtable_table::{Surface, Vec2};

use crate::format::{self, Key, Length, Point};
use crate::limits::MAX_DISTANCE;
use crate::origin::{At, Noted};

#[derive(Clone, Copy)]
pub struct Tabletop {
    pub surface: Surface,
    pub size: Vec2,
    /// The north-east corner, as points are written.
    pub last: Vec2,
    unit: DistanceUnit,
}

impl Tabletop {
    pub fn new(table: &Key<format::Tabletop>, unit: DistanceUnit, problems: &mut Problems) -> Option<Self> {
        let mut tabletop = Self { surface: Surface::None, size: Vec2::ZERO, last: Vec2::ZERO, unit };
        if !table.written {
            return Some(tabletop);
        }
        let table = table.get()?;
        tabletop.surface = match unit {
            DistanceUnit::Squares => Surface::Squares,
            DistanceUnit::Hexes => Surface::Hexes,
            DistanceUnit::Inches | DistanceUnit::Centimetres => Surface::Measured,
        };
        if let Some(grid) = table.grid.get().filter(|grid| grid.0 != tabletop.surface) {
            let problem = grid.origin.problem("the rules do not measure on this grid");
            problems.push(problem.help("the book says how they measure, as in `distances in hexes`"));
        }
        let [width, depth] = [&table.width, &table.depth].map(|side| {
            let length = side.required(&table.origin, "48", problems)?;
            tabletop.extent(length).and_then(|cells| tabletop.whole_on_grid(cells, length)).noted(problems)
        });
        let size = Vec2::new(width?, depth?);
        (tabletop.size, tabletop.last) = match tabletop.surface {
            Surface::Measured => (size, size),
            grid => (grid.extent(size.x as i32, size.y as i32), size - 1.0),
        };
        Some(tabletop)
    }

    /// A distance in the book's unit.
    pub fn length(&self, length: &At<Length>) -> Result<f32, Problem> {
        let value = self.convert(&length.0).map_err(|cause| length.origin.problem(cause))? as f32;
        if value.abs() <= MAX_DISTANCE {
            Ok(value)
        } else {
            Err(length
                .origin
                .problem(format!("a distance can be at most {MAX_DISTANCE}{}", self.unit.suffix())))
        }
    }

    /// Reads what rule text would, and also the units in which tables and bases are sold.
    fn convert(&self, text: &str) -> Result<f64, String> {
        // A plain number need not be an exact fraction, as it must in rule text: editors write many digits.
        if let Ok(plain) = text.parse() {
            return Ok(plain);
        }
        let figure = text.trim_end_matches(|c: char| c.is_alphabetic() || matches!(c, '\'' | '’'));
        let exact = |text: &str| parse_distance(text, self.unit).map(Fraction::to_f64);
        let size = match text[figure.len()..].to_lowercase().as_str() {
            "ft" | "feet" | "foot" | "'" | "’" => "12 inches",
            "mm" => "0.1cm",
            "m" => "100cm",
            _ => return exact(text),
        };
        match figure.trim().parse::<f64>() {
            Ok(number) => Ok(number * exact(size)?),
            Err(_) => exact(text),
        }
    }

    /// A distance above zero.
    pub fn extent(&self, length: &At<Length>) -> Result<f32, Problem> {
        let value = self.length(length)?;
        if value > 0.0 { Ok(value) } else { Err(length.origin.problem("this must be more than 0")) }
    }

    /// A point as it is written: on a grid, a column and a row.
    pub fn coordinates(&self, Point([x, y]): &Point) -> Result<Vec2, Problem> {
        Ok(Vec2::new(self.length(x)?, self.length(y)?))
    }

    /// Where a point lies. On a grid, a fraction is part of the way to the next cell.
    pub fn point(&self, point: &Point) -> Result<Vec2, Problem> {
        let written = self.coordinates(point)?;
        if !self.surface.is_grid() {
            return Ok(written);
        }
        let cell = written.floor();
        let centre = |columns, rows| self.surface.cell_centre(cell.x as i32 + columns, cell.y as i32 + rows);
        let part = written - cell;
        Ok(centre(0, 0) + (centre(1, 0) - centre(0, 0)) * part.x + (centre(0, 1) - centre(0, 0)) * part.y)
    }

    /// A point that is on the table, and on a grid is a whole cell.
    pub fn spot(&self, point: &Point) -> Result<Vec2, Problem> {
        let (written, last) = (self.coordinates(point)?, self.last);
        for (axis, length) in point.0.iter().enumerate() {
            if !(0.0..=last[axis]).contains(&self.whole_on_grid(written[axis], length)?) {
                let problem = length.origin.problem("this is off the table");
                return Err(problem.help(format!("{} runs from 0 to {}", ["x", "y"][axis], last[axis])));
            }
        }
        self.point(point)
    }

    fn whole_on_grid(&self, value: f32, length: &At<Length>) -> Result<f32, Problem> {
        if self.surface.is_grid() && value.fract() != 0.0 {
            return Err(length.origin.problem("on a grid this must be a whole number"));
        }
        Ok(value)
    }
}

//! Terrain features and their shapes.

use sandtable_resolver::scene::Terrain;
use sandtable_rules::program::Owner;
use sandtable_rules::{Problem, Problems};
use sandtable_table::{Shape, Surface, Vec2, heading};

use super::cast::Feature;
use super::{Context, find};
use crate::format::{self, Key, Point};
use crate::limits::MAX_FIGURES;
use crate::origin::{At, Noted};
use crate::tree::SHAPES;

/// What a portal's `joins` and a unit's `in` call open ground.
const OUTSIDE: &str = "outside";

impl Context<'_> {
    /// Each feature, or `None` for one that has a mistake.
    pub(super) fn terrain(&self, problems: &mut Problems) -> Vec<Option<Terrain>> {
        self.cast.features.iter().map(|feature| self.feature(feature, problems)).collect()
    }

    /// The feature of this name.
    pub(super) fn find_feature(&self, name: &At<String>) -> Result<usize, Problem> {
        find("terrain feature", name, self.request.names.terrain.iter().map(String::as_str))
    }

    /// The same, with `None` for open ground.
    pub(super) fn find_place(&self, name: &At<String>) -> Result<Option<usize>, Problem> {
        let names = self.request.names.terrain.iter().map(String::as_str);
        let index = find("terrain feature", name, names.chain([OUTSIDE]))?;
        Ok(Some(index).filter(|&index| index < self.cast.features.len()))
    }

    fn feature(&self, feature: &Feature<'_>, problems: &mut Problems) -> Option<Terrain> {
        let (origin, written) = (&feature.entry.name.origin, &feature.entry.value);
        let kinds = &self.program.terrain_kinds;
        let kind = written.kind.required(origin, "\"woods\"", problems).and_then(|name| {
            find("kind of terrain", name, kinds.iter().map(|kind| kind.name.as_str())).noted(problems)
        });
        let shape = self.shape(feature).noted(problems).flatten();
        let capacity = self.parameters.whole(&written.capacity, 0..=MAX_FIGURES, problems);
        let joins = written.joins.get().map(|places| self.joins(places)).transpose().noted(problems);
        let start = kind.map(|kind| kinds[kind].values.as_slice());
        let values = self.values(Owner::Terrain, start, Some(&written.fields), problems);
        let capacity = capacity.map(|capacity| capacity.value).or(kinds[kind?].capacity);
        Some(Terrain {
            name: feature.name.clone(),
            kind: kind? as u16,
            shape: shape?,
            capacity,
            joins: joins?,
            values,
        })
    }

    fn joins(&self, places: &At<Vec<At<String>>>) -> Result<[Option<usize>; 2], Problem> {
        match places.as_slice() {
            [first, second] => Ok([self.find_place(first)?, self.find_place(second)?]),
            _ => Err(places
                .origin
                .problem("a portal joins two places")
                .help("write `joins = [\"Hall\", \"outside\"]`")),
        }
    }

    /// The shape, or `None` if its key could not be read.
    fn shape(&self, feature: &Feature<'_>) -> Result<Option<Shape>, Problem> {
        let (name, written) = (&feature.entry.name, &feature.entry.value);
        let format::Terrain { rectangle, circle, radius, polygon, line, width, cells, .. } = written;
        let shapes = [rectangle.written, circle.written, polygon.written, line.written, cells.written];
        match shapes.into_iter().filter(|&written| written).count() {
            0 if self.table.surface == Surface::None => {
                return Ok(Some(Shape::rectangle(Vec2::ZERO, Vec2::ONE)));
            }
            1 => {}
            _ => {
                let problem = name.origin.problem(format!("{} needs exactly one shape", name.value));
                return Err(problem.help(format!("give it one of `{}`", SHAPES.join("`, `"))));
            }
        }
        if radius.written != circle.written {
            return Err(name.origin.problem("`circle` and `radius` go together"));
        }
        if let Some(width) = width.get().filter(|_| !line.written) {
            return Err(width.origin.problem("only a `line` has a `width`"));
        }
        Ok(Some(if let Some((centre, radius)) = circle.get().zip(radius.get()) {
            Shape::circle(self.table.point(centre)?, self.table.extent(radius)?)
        } else if let Some(corners) = rectangle.get() {
            self.rectangle(corners)?
        } else if let Some(cells) = cells.get() {
            self.cell(cells, feature.index)?
        } else if let Some(corners) = self.points(polygon)? {
            Shape::Area(corners)
        } else if let Some(points) = self.points(line)? {
            match width.get() {
                Some(width) => Shape::strip(&points, self.table.extent(width)?),
                None => Shape::Line(points),
            }
        } else {
            return Ok(None);
        }))
    }

    fn points(&self, points: &Key<Vec<Point>>) -> Result<Option<Vec<Vec2>>, Problem> {
        points.get().map(|points| points.iter().map(|point| self.table.point(point)).collect()).transpose()
    }

    fn rectangle(&self, corners: &At<Vec<Point>>) -> Result<Shape, Problem> {
        let [a, b] = corners.as_slice() else {
            let problem = corners.origin.problem("a rectangle has two opposite corners");
            return Err(problem.help("write `rectangle = [[10, 10], [20, 16]]`"));
        };
        let (a, b) = (self.table.coordinates(a)?, self.table.coordinates(b)?);
        let (min, max) = (a.min(b), a.max(b));
        let surface = self.table.surface;
        if !surface.is_grid() {
            return Ok(Shape::rectangle(min, max));
        }
        // Rows of hexes are staggered, so each side runs between the two rows' cell edges.
        let stagger = (surface.cell_centre(0, 1).x - surface.cell_centre(0, 0).x) / 2.0;
        let centre = |cell: Vec2| Vec2::new(cell.x + 0.5 + stagger, surface.cell_centre(0, cell.y as i32).y);
        Ok(Shape::rectangle(centre(min) - 0.5, centre(max) + 0.5))
    }

    fn cell(&self, cells: &At<Vec<Point>>, index: usize) -> Result<Shape, Problem> {
        let cell = cells.get(index).ok_or_else(|| cells.origin.problem("there are no cells in this list"))?;
        let centre = self.table.spot(cell)?;
        match self.table.surface {
            Surface::Squares => Ok(Shape::rectangle(centre - 0.5, centre + 0.5)),
            Surface::Hexes => {
                let corner = |step: u8| centre + heading(60.0 * f32::from(step)) / 3.0_f32.sqrt();
                Ok(Shape::Area((0..6).map(corner).collect()))
            }
            _ => Err(cells.origin.problem("only a grid has cells").help("use a `rectangle` or a `polygon`")),
        }
    }
}

//! Which part of the table is shown, and how large.

use sandtable_resolver::Setup;
use sandtable_rules::program::DistanceUnit;
use sandtable_table::{Surface, Vec2};
use serde::Serialize;

use super::extent;
use crate::paint::{Align, Colour, Drawing, Font, Item, Pen, Rect, Text};
use crate::wording::number;

/// The room to the left of and below a map for its coordinates.
pub(super) const RULER: Vec2 = Vec2::new(44.0, 32.0);
/// A place smaller than this, in pixels, has no room for its name and its garrison.
const CRAMPED: f32 = 110.0;
const WORTHWHILE_ZOOM: f32 = 1.5;
/// A close-up shows at least this share of the table's width, so that attackers are seen coming.
const NARROWEST: f32 = 0.3;

/// A part of the table at some scale. North is up.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct View {
    pub name: &'static str,
    /// In the table's coordinates.
    pub area: Rect,
    /// Pixels to the book's unit of distance.
    pub scale: f32,
}

impl View {
    /// The whole table, and a close-up if its places need one. There are none without a table.
    pub fn all(setup: &Setup, room: Vec2) -> Vec<Self> {
        if setup.scene.surface == Surface::None {
            return Vec::new();
        }
        let table = Rect::between(Vec2::ZERO, setup.ground.size());
        let whole = Self::fitted("Whole table", table, room);
        let places = || setup.scene.terrain.iter().filter(|feature| feature.capacity.is_some());
        let cramped =
            places().any(|place| extent(place.shape.points()).size().min_element() * whole.scale < CRAMPED);
        let built = Rect::enclosing(places().flat_map(|place| place.shape.points()).copied());
        let close_up = built.filter(|_| cramped).map(|built| {
            let area = built.grown(built.size().max_element() * 0.1).within(table);
            let scale = Self::fitted("", area, room).scale.min(room.x / (table.size().x * NARROWEST));
            let wide = Rect::around(area.centre(), area.size().with_x(room.x / scale));
            Self::fitted("Close-up", wide.within(table), room)
        });
        [whole]
            .into_iter()
            .chain(close_up.filter(|view| view.scale >= whole.scale * WORTHWHILE_ZOOM))
            .collect()
    }

    pub fn fitted(name: &'static str, area: Rect, room: Vec2) -> Self {
        Self { name, area, scale: (room / area.size()).min_element() }
    }

    pub fn size(&self) -> Vec2 {
        (self.area.size() * self.scale).round().max(Vec2::ONE)
    }

    pub fn pixel(&self, point: Vec2) -> Vec2 {
        Vec2::new(point.x - self.area.min.x, self.area.max.y - point.y) * self.scale
    }

    /// The point of the table at a pixel.
    pub fn point(&self, pixel: Vec2) -> Vec2 {
        Vec2::new(self.area.min.x + pixel.x / self.scale, self.area.max.y - pixel.y / self.scale)
    }

    pub fn pixels(&self, points: &[Vec2]) -> Vec<Vec2> {
        points.iter().map(|point| self.pixel(*point)).collect()
    }

    /// The distance between grid lines: a round one, in feet where the book measures in inches.
    pub fn step(&self, unit: DistanceUnit) -> f32 {
        let least = 80.0 / self.scale;
        let power = 10_f32.powf(least.log10().floor());
        let feet: &[f32] =
            if unit == DistanceUnit::Inches && least > 2.0 { &[3.0, 6.0, 12.0, 24.0] } else { &[] };
        let decimal = [1.0, 2.0, 5.0].map(|step| step * power);
        feet.iter().copied().chain(decimal).find(|step| *step >= least).unwrap_or(10.0 * power)
    }

    /// The multiples of a step along each axis that are in view.
    pub fn multiples(&self, step: f32) -> [Vec<f32>; 2] {
        [0, 1].map(|axis| {
            let (first, last) = ((self.area.min[axis] / step).ceil(), (self.area.max[axis] / step).floor());
            (first as i32..=last as i32).map(|multiple| multiple as f32 * step).collect()
        })
    }

    /// Frames a drawing of this view, with the coordinates that a scenario file would use.
    pub fn with_rulers(&self, map: Drawing, setup: &Setup) -> Drawing {
        const FONT: Font = Font::regular(18.0);
        let (size, corner) = (self.size(), Vec2::new(RULER.x, 10.0));
        let mut framed = Drawing::new(size.x + RULER.x + 24.0, size.y + RULER.y + corner.y);
        framed.items.push(Item::Inset { x: corner.x, y: corner.y, drawing: map });
        framed.stroke(Rect::between(corner, corner + size).into(), Pen::new(Colour::hex(0x4a4636), 2.0));
        let [across, up] = self.ticks(setup);
        for (value, x) in across {
            let at = corner + self.pixel(Vec2::splat(x)).with_y(size.y + 18.0);
            framed.write(Text::new(&number(value.into()), at, Align::Centre, FONT, Colour::MUTED));
        }
        for (value, y) in up {
            let at = corner + self.pixel(Vec2::splat(y)).with_x(-8.0);
            let label = FONT.shorten(&number(value.into()), RULER.x - 8.0);
            framed.write(Text::new(&label, at, Align::Right, FONT, Colour::MUTED));
        }
        framed
    }

    /// Each coordinate to print along each axis, and where on that axis it lies.
    fn ticks(&self, setup: &Setup) -> [Vec<(f32, f32)>; 2] {
        let surface = setup.scene.surface;
        if surface == Surface::Measured {
            let multiples = self.multiples(self.step(setup.program.distance_unit));
            return multiples.map(|values| values.into_iter().map(|value| (value, value)).collect());
        }
        let every = (40.0 / self.scale).ceil() as usize;
        [0, 1].map(|axis| {
            let centre =
                |n| if axis == 0 { surface.cell_centre(n, 0).x } else { surface.cell_centre(0, n).y };
            let cells = (0..).step_by(every).map(|n| (n as f32, centre(n)));
            cells
                .skip_while(|(_, at)| *at < self.area.min[axis])
                .take_while(|(_, at)| *at < self.area.max[axis])
                .collect()
        })
    }
}

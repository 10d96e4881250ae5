//! Keys for charts and maps.

use sandtable_table::Vec2;

use super::{Colour, MARGIN, WIDTH};
use crate::paint::{Align, Drawing, Font, Item, Path, Pen, Text};

/// A sample of what an entry stands for.
#[derive(Clone, Debug)]
pub(crate) enum Swatch {
    Patch(Colour),
    Line(Pen),
    Drawn(Drawing),
}

/// Entries that flow across the page.
#[derive(Clone, Debug, Default)]
pub(crate) struct Legend(Vec<(String, Drawing)>);

impl Legend {
    /// Adds an entry, unless it has no label or is there already.
    pub fn add(&mut self, label: &str, swatch: Swatch) {
        if label.is_empty() || self.0.iter().any(|(known, _)| known == label) {
            return;
        }
        let mut sample = Drawing::new(32.0, 20.0);
        match swatch {
            Swatch::Patch(colour) => sample.fill(sample.bounds().into(), colour),
            Swatch::Line(pen) => {
                sample.stroke(Path::line([Vec2::new(0.0, 10.0), Vec2::new(32.0, 10.0)]), pen)
            }
            Swatch::Drawn(drawing) => sample = drawing,
        }
        self.0.push((label.to_owned(), sample));
    }

    /// The key, as wide as a chart. It has no height if it has no entries.
    pub fn drawing(self, font: Font) -> Drawing {
        const GAP: f32 = 9.0;
        let row = self.0.iter().map(|(_, sample)| sample.height).fold(font.leading(), f32::max) + 6.0;
        let mut drawing = Drawing::new(WIDTH, 0.0);
        let mut x = f32::INFINITY;
        for (label, sample) in self.0 {
            let label = font.shorten(&label, WIDTH / 2.0);
            let width = sample.width + GAP + font.width(&label);
            if x + width > WIDTH - MARGIN {
                x = MARGIN;
                drawing.height += row;
            }
            let middle = drawing.height - row / 2.0;
            let at = Vec2::new(x + sample.width + GAP, middle);
            drawing.write(Text::new(&label, at, Align::Left, font, Colour::INK));
            drawing.items.push(Item::Inset { x, y: (middle - sample.height / 2.0).round(), drawing: sample });
            x = (x + width + 3.0 * GAP).round();
        }
        if !drawing.items.is_empty() {
            drawing.height += 8.0;
        }
        drawing
    }
}

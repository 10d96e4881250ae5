//! Pictures as lists of shapes and text. A [`Drawing`] becomes a PNG here, or SVG in a page.

mod colour;
mod encode;
mod font;
mod path;
mod raster;

use sandtable_table::Vec2;
use serde::Serialize;

pub use colour::Colour;
pub(crate) use font::Font;
pub(crate) use path::{Path, Rect};

/// A picture, in pixels from its top left corner. Later items cover earlier ones.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Drawing {
    pub width: f32,
    pub height: f32,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Item {
    Fill {
        path: Path,
        colour: Colour,
    },
    Stroke {
        path: Path,
        pen: Pen,
    },
    Text(Text),
    /// Another drawing, cut off at its own edges.
    Inset {
        x: f32,
        y: f32,
        drawing: Drawing,
    },
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// The length of each dash and each gap; 0 for a solid line.
    pub dash: f32,
}

impl Pen {
    pub const fn new(colour: Colour, width: f32) -> Self {
        Self { colour, width, dash: 0.0 }
    }

    pub const fn dashed(self, dash: f32) -> Self {
        Self { dash, ..self }
    }
}

/// One line of text.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Text {
    pub text: String,
    /// The box that it fills.
    pub bounds: Rect,
    pub font: Font,
    pub colour: Colour,
    /// An outline that keeps it legible over a busy ground.
    pub halo: Option<Colour>,
}

/// Which point of a line of text is given: it is always at half its height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl Text {
    pub fn new(text: &str, at: Vec2, align: Align, font: Font, colour: Colour) -> Self {
        let size = Vec2::new(font.width(text), font.size);
        let shift = match align {
            Align::Left => size.x / 2.0,
            Align::Centre => 0.0,
            Align::Right => -size.x / 2.0,
        };
        let bounds = Rect::around(at + Vec2::X * shift, size);
        Self { text: text.to_owned(), bounds, font, colour, halo: None }
    }

    pub fn with_halo(self, halo: Colour) -> Self {
        Self { halo: Some(halo), ..self }
    }
}

impl Drawing {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, items: Vec::new() }
    }

    pub fn bounds(&self) -> Rect {
        Rect::between(Vec2::ZERO, Vec2::new(self.width, self.height))
    }

    pub fn fill(&mut self, path: Path, colour: Colour) {
        self.items.push(Item::Fill { path, colour });
    }

    pub fn stroke(&mut self, path: Path, pen: Pen) {
        self.items.push(Item::Stroke { path, pen });
    }

    pub fn outlined(&mut self, path: Path, colour: Colour, pen: Pen) {
        self.fill(path.clone(), colour);
        self.stroke(path, pen);
    }

    pub fn write(&mut self, text: Text) {
        self.items.push(Item::Text(text));
    }

    /// Writes lines one under another, with the middle of the block at the height of `at`.
    pub fn write_block(&mut self, lines: &[String], at: Vec2, align: Align, font: Font, colour: Colour) {
        for (index, line) in lines.iter().enumerate() {
            let drop = (index as f32 - (lines.len() - 1) as f32 / 2.0) * font.leading();
            self.write(Text::new(line, at + Vec2::Y * drop, align, font, colour));
        }
    }

    /// Grows downwards to take a paragraph between the margins.
    pub fn append_text(&mut self, text: &str, margin: f32, font: Font, colour: Colour) {
        let lines = font.wrap(text, self.width - 2.0 * margin, 4);
        let height = lines.len() as f32 * font.leading();
        self.write_block(&lines, Vec2::new(margin, self.height + height / 2.0), Align::Left, font, colour);
        self.height += height;
    }

    /// Grows downwards to take another drawing, centred.
    pub fn append(&mut self, drawing: Self) {
        let (x, y) = (((self.width - drawing.width) / 2.0).round(), self.height.ceil());
        self.height = y + drawing.height;
        self.items.push(Item::Inset { x, y, drawing });
    }

    /// The drawing on white, as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        encode::png(&raster::Bitmap::of(self))
    }
}

#[cfg(test)]
impl Drawing {
    /// Panics if any text is cut off or runs into other text.
    pub fn assert_legible(&self) {
        let texts = self.texts();
        for (index, text) in texts.iter().enumerate() {
            for other in &texts[..index] {
                let touching = text.bounds.grown(-0.5).overlaps(other.bounds);
                assert!(!touching, "{:?} runs into {:?}", text.text, other.text);
            }
        }
    }

    /// All its text, in the order written.
    pub fn words(&self) -> String {
        self.texts().into_iter().map(|text| text.text + " ").collect()
    }

    fn texts(&self) -> Vec<Text> {
        let mut texts = Vec::new();
        for item in &self.items {
            match item {
                Item::Text(text) => texts.push(text.clone()),
                Item::Inset { x, y, drawing } => texts.extend(drawing.texts().into_iter().map(|text| {
                    let centre = text.bounds.centre() + Vec2::new(*x, *y);
                    Text { bounds: Rect::around(centre, text.bounds.size()), ..text }
                })),
                Item::Fill { .. } | Item::Stroke { .. } => {}
            }
        }
        for text in &texts {
            assert!(self.bounds().grown(0.5).holds(text.bounds), "{:?} is cut off", text.text);
        }
        texts
    }
}

//! What an axis measures, and where its ticks go.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

use super::{Colour, LABEL};
use crate::wording::{decimal, number, percent};

/// How values are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A share from 0 to 1, as a percentage.
    Share,
    /// A difference of shares, as percentage points with a sign.
    Points,
    /// Something counted: ticks fall on whole numbers.
    Count,
    /// Anything else.
    Number,
}

impl Format {
    /// A value as a chart would label it.
    pub fn show(self, value: f64) -> String {
        match self {
            _ if !value.is_finite() => "undefined".into(),
            Self::Share => percent(value),
            Self::Points => signed(value, decimal(value * 100.0, 1)),
            Self::Count | Self::Number => number(value),
        }
    }

    /// A tick's label, with just enough places to tell it from the next.
    fn tick(self, value: f64, step: f64) -> String {
        let factor = if matches!(self, Self::Share | Self::Points) { 100.0 } else { 1.0 };
        let places = (-(step * factor).log10() - 1e-6).ceil().clamp(0.0, 9.0);
        let text = decimal(value * factor, places as usize);
        match self {
            Self::Share => text + "%",
            Self::Points => signed(value, text),
            Self::Count | Self::Number => text,
        }
    }
}

fn signed(value: f64, text: String) -> String {
    if value > 1e-12 { format!("+{text}") } else { text }
}

/// A line or band across a plot, at some value of an axis.
#[derive(Clone, Debug)]
pub struct Guide {
    pub(super) label: String,
    pub(super) from: f64,
    pub(super) to: f64,
    pub(super) colour: Colour,
}

impl Guide {
    /// A dashed line. Its label may be empty.
    pub fn mark(label: impl Into<String>, at: f64) -> Self {
        Self { label: label.into(), from: at, to: at, colour: Colour::INK }
    }

    /// A shaded band, such as a target.
    pub fn band(label: impl Into<String>, from: f64, to: f64) -> Self {
        Self { label: label.into(), from, to, colour: Colour::TARGET }
    }

    /// The same in another colour.
    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(super) fn is_band(&self) -> bool {
        self.from != self.to
    }

    pub(super) fn shade(&self) -> Colour {
        self.colour.faded(0.14)
    }
}

/// An axis. It stretches to hold its data and its guides.
#[derive(Clone, Debug)]
pub struct Axis {
    pub(super) label: String,
    pub(super) format: Format,
    pub(super) guides: Vec<Guide>,
    covers: Vec<f64>,
}

impl Axis {
    /// An axis with this label and format.
    pub fn new(label: impl Into<String>, format: Format) -> Self {
        Self { label: label.into(), format, guides: Vec::new(), covers: Vec::new() }
    }

    /// An axis of percentages.
    pub fn share(label: impl Into<String>) -> Self {
        Self::new(label, Format::Share)
    }

    /// An axis of whole numbers.
    pub fn count(label: impl Into<String>) -> Self {
        Self::new(label, Format::Count)
    }

    /// Makes it cover at least this range.
    pub fn from_to(mut self, from: f64, to: f64) -> Self {
        self.covers.extend([from, to]);
        self
    }

    /// Adds a line or band.
    pub fn with(mut self, guide: Guide) -> Self {
        if guide.from.is_finite() && guide.to.is_finite() {
            self.guides.push(guide);
        }
        self
    }

    /// A scale that just holds the values.
    pub(super) fn tight(&self, values: impl IntoIterator<Item = f64>) -> Scale {
        let guides = self.guides.iter().flat_map(|guide| [guide.from, guide.to]);
        let all = values.into_iter().chain(guides).chain(self.covers.iter().copied());
        let finite = all.filter(|value| value.is_finite()).map(|value| value..value);
        let mut range = finite.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0.0..1.0);
        if range.end - range.start <= 1e-9 * range.end.abs().max(1.0) {
            let spread = if matches!(self.format, Format::Share | Format::Points) { 0.01 } else { 1.0 };
            let spread = f64::max(spread, range.end.abs() * 1e-3);
            let from_zero = range.start == 0.0 && self.format != Format::Points;
            range = if from_zero { 0.0 } else { range.start - spread }..range.end + spread;
        }
        Scale { range, format: self.format, ticks: Vec::new() }
    }

    /// A scale with some air beyond the values, except at the natural ends: nothing, and all.
    pub(super) fn roomy(&self, values: impl IntoIterator<Item = f64>) -> Scale {
        let scale = self.tight(values);
        let Range { start, end } = scale.range;
        let floor = if start >= 0.0 && self.format != Format::Points { 0.0 } else { f64::MIN };
        let ceiling = if end <= 1.0 && self.format == Format::Share { 1.0 } else { f64::MAX };
        let padded = scale.padded(0.05);
        Scale { range: padded.range.start.max(floor)..padded.range.end.min(ceiling), ..padded }
    }
}

/// An axis fitted to its data, as plotters needs it.
#[derive(Clone, Debug)]
pub(super) struct Scale {
    pub range: Range<f64>,
    format: Format,
    ticks: Vec<f64>,
}

impl Scale {
    /// A scale without ticks.
    pub fn bare(range: Range<f64>) -> Self {
        Self { range, format: Format::Number, ticks: Vec::new() }
    }

    /// Lengthens it at each end by a share of its length.
    pub fn padded(self, share: f64) -> Self {
        let air = (self.range.end - self.range.start) * share;
        Self { range: self.range.start - air..self.range.end + air, ..self }
    }

    /// Gives it at most this many round ticks.
    pub fn ticked(mut self, most: usize) -> Self {
        // The padding keeps a tick at the very end from being lost to rounding.
        self.ticks = RangedCoordf64::from(self.clone().padded(1e-6).range).key_points(most);
        if self.format == Format::Count {
            self.ticks.retain(|tick| (tick - tick.round()).abs() < 1e-6);
        }
        self
    }

    /// Gives it as many ticks as have room for their labels side by side.
    pub fn ticked_across(self, pixels: f32) -> Self {
        let room = |scale: &Self| scale.ticks.len() as f32 * (scale.label_width() + 36.0) <= pixels;
        (3..=12).rev().map(|most| self.clone().ticked(most)).find(room).unwrap_or_else(|| self.ticked(2))
    }

    /// The width of its widest label.
    pub fn label_width(&self) -> f32 {
        LABEL.widest(self.ticks.iter().map(|tick| self.format_ext(tick)))
    }

    /// How far along it a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (value - self.range.start) / (self.range.end - self.range.start)
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.share(*value) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.clone()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        match self.ticks[..] {
            [first, second, ..] => self.format.tick(*value, second - first),
            _ => self.format.show(*value),
        }
    }
}

//! Plots with a named row for each thing: intervals, bars and tornadoes.

use plotters::prelude::{Circle, Color, PathElement, Rectangle};
use sandtable_table::Vec2;

use super::axis::Scale;
use super::frame::Frame;
use super::{Axis, Colour, Guide, LABEL, Layout, Legend, MARGIN, Plot, STRONG, Span, Swatch, WIDTH};
use crate::paint::{Align, Font, Text};

const NAME_WIDTH: f32 = 420.0;
const GAP: f32 = 24.0;
const SMALL: Font = Font::regular(21.0);

/// Rates or differences with their intervals, each written out beside it.
#[derive(Clone, Debug)]
pub struct Intervals {
    /// What they measure. Give it the target as a [`Guide`].
    pub axis: Axis,
    /// From the top.
    pub rows: Vec<Interval>,
}

/// A row of [`Intervals`].
#[derive(Clone, Debug)]
pub struct Interval {
    /// Its name.
    pub label: String,
    /// Its colour.
    pub colour: Colour,
    /// Its value and interval.
    pub span: Span,
}

/// Level bars from zero, each of one or more parts.
#[derive(Clone, Debug)]
pub struct Bars {
    /// What they measure.
    pub axis: Axis,
    /// What the colours mean, if that needs saying.
    pub key: Vec<(String, Colour)>,
    /// From the top.
    pub rows: Vec<Bar>,
}

/// A row of [`Bars`].
#[derive(Clone, Debug)]
pub struct Bar {
    /// Its name.
    pub label: String,
    /// Lengths laid end to end.
    pub parts: Vec<(f64, Colour)>,
    /// What is written beside it, if not its total.
    pub note: Option<String>,
}

impl Bar {
    /// A bar of one part.
    pub fn new(label: impl Into<String>, value: f64, colour: Colour) -> Self {
        Self { label: label.into(), parts: vec![(value, colour)], note: None }
    }

    fn total(&self) -> f64 {
        self.parts.iter().map(|(length, _)| length).sum()
    }
}

/// How far each of several inputs moves a result from its baseline.
#[derive(Clone, Debug)]
pub struct Tornado {
    /// The result.
    pub axis: Axis,
    /// The result with nothing changed.
    pub baseline: f64,
    /// From the top, so put the widest first.
    pub rows: Vec<Swing>,
}

/// A row of a [`Tornado`].
#[derive(Clone, Debug)]
pub struct Swing {
    /// The input.
    pub label: String,
    /// Each setting tried, lowest first, and the result that it gave.
    pub ends: Vec<(String, Span)>,
}

/// A frame with a row for each name. Row `n` is centred on `y = -n`.
fn frame<'a>(axis: &'a Axis, x: Scale, legend: Legend, names: &[&str], notes: f32, least: f32) -> Frame<'a> {
    let names: Vec<_> = names.iter().map(|name| LABEL.wrap(name, NAME_WIDTH, 2)).collect();
    let left = MARGIN + LABEL.widest(names.iter().flatten()) + GAP;
    let lines = names.iter().map(Vec::len).max().unwrap_or(1);
    let row = least.max(lines as f32 * LABEL.leading() + 8.0);
    let count = names.len().max(1);
    let y = Scale::bare(0.5 - count as f64..0.5);
    let across = left..WIDTH - MARGIN - notes - GAP;
    let mut frame = Frame::new(legend.drawing(LABEL), axis, x, y, across, row * count as f32);
    for (index, name) in names.iter().enumerate() {
        let at = beside(&frame, index, left - GAP);
        frame.drawing.write_block(name, at, Align::Right, LABEL, Colour::INK);
    }
    frame
}

fn beside(frame: &Frame, row: usize, x: f32) -> Vec2 {
    frame.pixel(0.0, level(row)).with_x(x)
}

fn level(row: usize) -> f64 {
    -(row as f64)
}

impl Plot for Intervals {
    fn lay_out(&self) -> Layout {
        let show = |value| self.axis.format.show(value);
        let values: Vec<_> = self.rows.iter().map(|row| show(row.span.value)).collect();
        let range = |span: Span| {
            let shown = span.is_finite() && span.low < span.high;
            if shown { format!("{} to {}", show(span.low), show(span.high)) } else { String::new() }
        };
        let ranges: Vec<_> = self.rows.iter().map(|row| range(row.span)).collect();
        let (value_width, range_width) = (STRONG.widest(&values), SMALL.widest(&ranges));
        let names: Vec<_> = self.rows.iter().map(|row| row.label.as_str()).collect();
        let x = self.axis.roomy(self.rows.iter().flat_map(|row| row.span.values()));
        let notes = value_width + GAP / 2.0 + range_width;
        let across = x.range.clone();
        let mut frame = frame(&self.axis, x, Legend::default(), &names, notes, 56.0);
        frame.plot(|chart| {
            for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| row.span.is_finite()) {
                let (Span { value, low, high }, y) = (row.span, level(index));
                let track = Colour::RULE.plotted().stroke_width(2);
                chart.draw_series([PathElement::new([(across.start, y), (across.end, y)], track)])?;
                let pale = row.colour.towards(Colour::WHITE, 0.45).plotted();
                chart.draw_series([PathElement::new([(low, y), (high, y)], pale.stroke_width(10))])?;
                chart.draw_series([Circle::new((value, y), 11, row.colour.plotted().filled())])?;
            }
            Ok(())
        });
        for (index, (value, range)) in values.iter().zip(&ranges).enumerate() {
            let at = beside(&frame, index, WIDTH - MARGIN - notes + value_width);
            frame.drawing.write(Text::new(value, at, Align::Right, STRONG, Colour::INK));
            frame.drawing.write(Text::new(
                range,
                at + Vec2::X * GAP / 2.0,
                Align::Left,
                SMALL,
                Colour::MUTED,
            ));
        }
        frame.finish()
    }
}

impl Plot for Bars {
    fn lay_out(&self) -> Layout {
        let note = |row: &Bar| row.note.clone().unwrap_or_else(|| self.axis.format.show(row.total()));
        let notes: Vec<_> = self.rows.iter().map(|row| LABEL.shorten(&note(row), 340.0)).collect();
        let names: Vec<_> = self.rows.iter().map(|row| row.label.as_str()).collect();
        let x = self.axis.roomy(self.rows.iter().map(Bar::total).chain([0.0]));
        let mut legend = Legend::default();
        self.key.iter().for_each(|(label, colour)| legend.add(label, Swatch::Patch(*colour)));
        let row_height = if self.rows.len() > 10 { 38.0 } else { 50.0 };
        let mut frame = frame(&self.axis, x, legend, &names, LABEL.widest(&notes), row_height);
        frame.plot(|chart| {
            for (index, row) in self.rows.iter().enumerate() {
                let (mut start, y) = (0.0, level(index));
                for (length, colour) in row.parts.iter().filter(|(length, _)| length.is_normal()) {
                    let corners = [(start, y + 0.34), (start + length, y - 0.34)];
                    chart.draw_series([Rectangle::new(corners, colour.plotted().filled())])?;
                    start += length;
                }
            }
            Ok(())
        });
        for (index, note) in notes.iter().enumerate() {
            let at = beside(&frame, index, WIDTH - MARGIN);
            frame.drawing.write(Text::new(note, at, Align::Right, LABEL, Colour::INK));
        }
        frame.finish()
    }
}

impl Swing {
    /// Each end with its colour and its height within the row, which is shared out among them.
    fn lanes(&self, row: usize) -> impl Iterator<Item = (&str, Span, Colour, f64)> {
        let count = self.ends.len() as f64;
        self.ends.iter().enumerate().map(move |(index, (setting, span))| {
            let colour = if index == 0 { Colour::NEUTRAL } else { Colour::ACCENT };
            let y = level(row) + (count / 2.0 - index as f64 - 0.5) * 0.8 / count;
            (setting.as_str(), *span, colour, y)
        })
    }
}

impl Plot for Tornado {
    fn lay_out(&self) -> Layout {
        let show = |value| self.axis.format.show(value);
        let note =
            |setting: &str, span: Span| format!("{}: {}", SMALL.shorten(setting, 240.0), show(span.value));
        let ends = || self.rows.iter().flat_map(|row| &row.ends);
        let notes = SMALL.widest(ends().map(|(setting, span)| note(setting, *span)));
        let baseline = Guide::mark(format!("As it stands: {}", show(self.baseline)), self.baseline);
        let axis = self.axis.clone().with(baseline);
        let x = axis.roomy(ends().flat_map(|(_, span)| span.values()));
        let names: Vec<_> = self.rows.iter().map(|row| row.label.as_str()).collect();
        let lanes = self.rows.iter().map(|row| row.ends.len()).max().unwrap_or(1).max(1) as f32;
        let mut frame = frame(&axis, x, Legend::default(), &names, notes, lanes * 30.0 + 12.0);
        let bars = || self.rows.iter().enumerate().flat_map(|(index, row)| row.lanes(index));
        let half = 0.36 / f64::from(lanes);
        frame.plot(|chart| {
            for (_, span, colour, y) in bars().filter(|(_, span, ..)| span.is_finite()) {
                let corners = [(self.baseline, y + half), (span.value, y - half)];
                let fill = colour.towards(Colour::WHITE, 0.2).plotted().filled();
                chart.draw_series([Rectangle::new(corners, fill)])?;
                let whisker = Colour::INK.plotted().stroke_width(2);
                chart.draw_series([PathElement::new([(span.low, y), (span.high, y)], whisker)])?;
            }
            Ok(())
        });
        for (setting, span, colour, y) in bars() {
            let at = frame.pixel(0.0, y).with_x(WIDTH - MARGIN);
            let colour = colour.towards(Colour::INK, 0.4);
            frame.drawing.write(Text::new(&note(setting, span), at, Align::Right, SMALL, colour));
        }
        frame.finish()
    }
}

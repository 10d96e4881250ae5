//! Curves with bands.

use plotters::prelude::{Circle, Color, PathElement, Polygon};

use super::frame::{Context, Frame, Plotted};
use super::{Axis, Colour, Layout, Legend, Plot, Span, Swatch};
use crate::paint::Pen;

const THICKNESS: u32 = 4;
/// Lines with no more points than this show each of them.
const FEW_POINTS: usize = 16;

/// One or more curves on the same axes.
#[derive(Clone, Debug)]
pub struct Lines {
    /// The level axis.
    pub x: Axis,
    /// The upright axis.
    pub y: Axis,
    /// The curves.
    pub lines: Vec<Line>,
}

/// A curve, and a band from the low to the high of its points.
#[derive(Clone, Debug)]
pub struct Line {
    /// Its name in the key, unless empty.
    pub label: String,
    /// Its colour.
    pub colour: Colour,
    /// From left to right. It breaks at a point that is not finite.
    pub points: Vec<(f64, Span)>,
}

impl Line {
    fn stretches(&self) -> impl Iterator<Item = &[(f64, Span)]> {
        let stretches = self.points.split(|(x, span)| !x.is_finite() || !span.is_finite());
        stretches.filter(|stretch| !stretch.is_empty())
    }

    fn draw_band(&self, chart: &mut Context) -> Plotted {
        for stretch in self.stretches() {
            let upper = stretch.iter().map(|(x, span)| (*x, span.high));
            let lower = stretch.iter().rev().map(|(x, span)| (*x, span.low));
            let outline: Vec<_> = upper.chain(lower).collect();
            chart.draw_series([Polygon::new(outline, self.colour.faded(0.18).plotted().filled())])?;
        }
        Ok(())
    }

    fn draw_curve(&self, chart: &mut Context) -> Plotted {
        let colour = self.colour.plotted();
        for stretch in self.stretches() {
            let points: Vec<_> = stretch.iter().map(|(x, span)| (*x, span.value)).collect();
            if self.points.len() <= FEW_POINTS || points.len() == 1 {
                chart.draw_series(points.iter().map(|point| Circle::new(*point, 6, colour.filled())))?;
            }
            chart.draw_series([PathElement::new(points, colour.stroke_width(THICKNESS))])?;
        }
        Ok(())
    }
}

impl Plot for Lines {
    fn lay_out(&self) -> Layout {
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let x = self.x.tight(points().map(|(x, _)| *x));
        let y = self.y.roomy(points().flat_map(|(_, span)| span.values()));
        let mut legend = Legend::default();
        for line in &self.lines {
            legend.add(&line.label, Swatch::Line(Pen::new(line.colour, 6.0)));
        }
        let mut frame = Frame::upright([&self.x, &self.y], [x, y], legend, 420.0);
        frame.plot(|chart| {
            self.lines.iter().try_for_each(|line| line.draw_band(chart))?;
            self.lines.iter().try_for_each(|line| line.draw_curve(chart))
        });
        frame.finish()
    }
}

//! How often each value came up.

use plotters::prelude::{Color, Rectangle};
use sandtable_analysis::summary::Bin;

use super::frame::Frame;
use super::{Axis, Colour, Layout, Legend, Plot};

/// The axis spans at least this many bins, so that one or two do not fill the plot.
const FEWEST_BINS: f64 = 5.0;

/// A distribution, as the share of games in each bin.
#[derive(Clone, Debug)]
pub struct Histogram<'a> {
    /// The values. Give it marks as [`Guide`](super::Guide)s.
    pub axis: Axis,
    /// The colour of the bars.
    pub colour: Colour,
    /// The bars.
    pub bins: &'a [Bin],
}

impl Plot for Histogram<'_> {
    fn lay_out(&self) -> Layout {
        self.lay_out_in(|_| self.colour)
    }
}

impl Histogram<'_> {
    /// Lays it out with each bar in the colour for the value at its middle.
    pub(crate) fn lay_out_in(&self, colour: impl Fn(f64) -> Colour) -> Layout {
        let games = self.bins.iter().map(|bin| bin.games).sum::<u64>().max(1);
        let share = |bin: &Bin| bin.games as f64 / games as f64;
        let least_end = self.bins.first().map(|bin| bin.from + FEWEST_BINS * (bin.to - bin.from));
        let edges = self.bins.iter().flat_map(|bin| [bin.from, bin.to]).chain(least_end);
        let x = self.axis.tight(edges).padded(0.015);
        let y_axis = Axis::share("Share of games");
        let y = y_axis.roomy(self.bins.iter().map(share).chain([0.0]));
        let mut frame = Frame::upright([&self.axis, &y_axis], [x, y], Legend::default(), 230.0);
        frame.plot(|chart| {
            chart.draw_series(self.bins.iter().map(|bin| {
                let fill = colour(bin.from.midpoint(bin.to)).towards(Colour::WHITE, 0.15).plotted().filled();
                let gap = (bin.to - bin.from) * 0.06;
                Rectangle::new([(bin.from + gap, share(bin)), (bin.to - gap, 0.0)], fill)
            }))?;
            Ok(())
        });
        frame.finish()
    }
}

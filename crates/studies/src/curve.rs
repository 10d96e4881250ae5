//! Where a measured curve meets a level.

use itertools::Itertools;
use sandtable_stats::Estimate;

/// Where straight lines between the points first meet a level. The interval runs as far either way as
/// the curve's band holds the level, and no further than the points, which are in order of `x`.
pub(crate) fn crossing(points: &[(f64, Estimate)], level: f64) -> Option<Estimate> {
    let meets = |(a, b): (&(f64, Estimate), &(f64, Estimate)), of: fn(Estimate) -> f64| {
        let (from, to) = (of(a.1) - level, of(b.1) - level);
        (from * to <= 0.0 && from != to).then(|| a.0 + (b.0 - a.0) * from / (from - to))
    };
    let mut stretches = points.iter().tuple_windows().enumerate();
    let (index, value) = stretches.find_map(|(index, pair)| Some((index, meets(pair, |it| it.value)?)))?;
    let is_clear = |point: &(f64, Estimate)| !point.1.covers(level);
    let first = points[..=index].iter().rposition(is_clear).unwrap_or(0);
    let last = points[index + 1..].iter().position(is_clear).map_or(points.len() - 1, |it| index + 1 + it);
    let near = &points[first..=last];
    let edges =
        near.iter().tuple_windows().flat_map(|pair| [meets(pair, |it| it.low), meets(pair, |it| it.high)]);
    let held = near.iter().filter(|point| !is_clear(point)).map(|point| point.0);
    let (low, high) = edges.flatten().chain(held).chain([value]).minmax().into_option()?;
    Some(Estimate { value, low, high })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(values: &[f64]) -> Vec<(f64, Estimate)> {
        (0..)
            .zip(values)
            .map(|(x, &value)| (x.into(), Estimate { value, low: value - 1.0, high: value + 1.0 }))
            .collect()
    }

    #[test]
    fn the_interval_is_where_the_band_holds_the_level() {
        let expected = Estimate { value: 1.5, low: 1.25, high: 1.75 };
        assert_eq!(crossing(&line(&[0.0, 4.0, 8.0, 0.0]), 6.0), Some(expected));
        assert_eq!(crossing(&line(&[6.5, 5.5]), 6.0), Some(Estimate { value: 0.5, low: 0.0, high: 1.0 }));
        assert_eq!(crossing(&line(&[0.0, 4.0]), 6.0), None);
    }
}

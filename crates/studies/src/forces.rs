//! Makes a whole side bigger or smaller, within the book's limits.

use itertools::Itertools;
use sandtable_rules::{Domain, Problem, identifier};
use sandtable_scenario::{Contingent, Knob, KnobKind, Scenario};

use crate::Changes;

/// The most figures that a side can be asked to have.
const MOST_FIGURES: i64 = 1_000_000;

/// How many figures a side has, reserves included.
pub(crate) fn figures(scenario: &Scenario, side: usize) -> u32 {
    scenario.setup.scene.units.iter().filter(|unit| unit.side == side).map(|unit| unit.figures).sum()
}

/// A knob that only studies have: all the figures of a side.
pub(crate) fn knob(scenario: &Scenario, side: usize) -> Knob {
    let (info, figures) = (&scenario.sides[side], figures(scenario, side));
    Knob {
        path: format!("sides.{}.figures", identifier(&info.key)),
        label: format!("{}: figures in all", info.name),
        kind: KnobKind::Figures,
        side: Some(side),
        value: figures.to_string(),
        number: Some(figures.into()),
        domain: Domain::Whole { low: 1, high: MOST_FIGURES },
    }
}

/// The side whose [`knob`] a path names.
pub(crate) fn side_named(scenario: &Scenario, path: &str) -> Option<usize> {
    let [sides, side, key] = path.split('.').collect_array()?;
    (identifier(sides) == "sides" && identifier(key) == "figures").then(|| scenario.side(side).ok())?
}

/// The same changes, with those to a side's figures put as changes to its units.
pub(crate) fn spelt_out(scenario: &Scenario, changes: &[(String, String)]) -> Result<Changes, Problem> {
    let (mut sides, mut others) = (Changes::new(), Changes::new());
    for (path, value) in changes {
        match (side_named(scenario, path), value.parse()) {
            (None, _) => others.push((path.clone(), value.clone())),
            (Some(side), Ok(total @ 1..=MOST_FIGURES)) => sides.extend(resized(scenario, side, total)),
            _ => return Err(Problem::new(format!("`{path}` takes a whole number from 1 to {MOST_FIGURES}"))),
        }
    }
    Ok([sides, others].concat())
}

/// The changes that bring a side as near to a total as it can come without passing it. Every entry keeps
/// its share.
pub(crate) fn resized(scenario: &Scenario, side: usize, total: i64) -> Changes {
    let entries = scenario.contingents().into_iter().filter(|entry| entry.side == side && size(entry) > 0);
    // Large single units come last, as they can take up whatever rounding has left over.
    let entries = entries.sorted_by_key(|entry| (value(&entry.count) == 1, size(entry))).collect_vec();
    let (mut wanted, mut had) = (total, entries.iter().map(size).sum::<i64>());
    let mut changes = Changes::new();
    for entry in &entries {
        let (count, figures) = shape(entry, wanted as f64 * size(entry) as f64 / had as f64, wanted);
        (wanted, had) = ((wanted - count * figures).max(0), had - size(entry));
        let turned = [(&entry.count, count), (&entry.figures, figures)];
        let turned = turned.into_iter().filter(|&(knob, new)| new != value(knob));
        changes.extend(turned.map(|(knob, new)| (knob.path.clone(), new.to_string())));
    }
    changes
}

/// The units and the figures in each for an entry's share. Only the limits on size change its units.
fn shape(entry: &Contingent, share: f64, most: i64) -> (i64, i64) {
    let ((fewest_units, most_units), (smallest, largest)) = (limits(&entry.count), limits(&entry.figures));
    let (units, least) = (value(&entry.count), smallest.max(1));
    let count = match (share / units as f64).round() as i64 {
        each if each > largest => (share / largest as f64).ceil() as i64,
        each if each < least => (share / least as f64).round() as i64,
        _ => units,
    };
    match count.min(most / least).clamp(fewest_units, most_units) {
        0 => (0, value(&entry.figures)),
        count => (count, ((share / count as f64).round() as i64).min(most / count).clamp(smallest, largest)),
    }
}

/// An entry's figures in all.
pub(crate) fn size(entry: &Contingent) -> i64 {
    value(&entry.count) * value(&entry.figures)
}

fn value(knob: &Knob) -> i64 {
    knob.number.unwrap_or_default() as i64
}

fn limits(knob: &Knob) -> (i64, i64) {
    if let Domain::Whole { low, high } = knob.domain { (low, high) } else { (value(knob), value(knob)) }
}

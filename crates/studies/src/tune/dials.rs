//! What tuning may turn, and how large a change each turn is.

use std::cmp::Reverse;

use itertools::Itertools;
use sandtable_scenario::{Knob, KnobKind, Scenario};

use crate::factor::{limits, parse_all};
use crate::study::Result;
use crate::{Changes, Factor, Study, forces};

/// A range is cut into at most this many values.
const FINEST: usize = 1000;
/// A range that need not be whole is cut more coarsely, since nobody measures in hundredths.
const FINEST_FRACTIONS: usize = 41;
/// With no knobs named, this many of each side's largest entries are tried on their own.
const ENTRIES: usize = 3;
/// The size of a change that has no number, such as another plan.
const SWITCH: f64 = 0.5;

/// The dials that are turned, each with the index of its value, in order of dial.
pub(super) type Position = Vec<(usize, usize)>;

pub(super) struct Dials<'a> {
    scenario: &'a Scenario,
    pub factors: Vec<Factor>,
}

impl<'a> Dials<'a> {
    /// Those named, or else forces, arrival times and the turn limit.
    pub fn new(study: &'a Study, vary: &[String]) -> Result<Self> {
        let scenario = &study.scenario;
        let mut factors = parse_all(study, vary, FINEST)?;
        for (factor, text) in factors.iter_mut().zip(vary).filter(|(factor, _)| !factor.is_whole()) {
            *factor = Factor::parse(study, text, FINEST_FRACTIONS)?;
        }
        if vary.is_empty() {
            factors = usual_knobs(scenario)
                .into_iter()
                .map(|knob| Factor::of(scenario, knob, FINEST))
                .try_collect()?;
        }
        Ok(Self { scenario, factors })
    }

    pub fn changes(&self, position: &Position) -> Changes {
        position.iter().map(|&(dial, value)| self.factors[dial].change(value)).collect()
    }

    /// Every way to turn one more dial from a position: ladders that start there.
    pub fn ladders(&self, from: &Position) -> Vec<Vec<Position>> {
        let free = (0..self.factors.len())
            .filter(|&dial| from.iter().all(|&(turned, _)| !self.overlap(dial, turned)));
        let ladders = free.flat_map(|dial| {
            let turned = move |value| from.iter().copied().chain([(dial, value)]).sorted().collect();
            let ladder = move |values: Vec<usize>| {
                [from.clone()].into_iter().chain(values.into_iter().map(turned)).collect_vec()
            };
            ways(&self.factors[dial]).into_iter().map(ladder)
        });
        ladders.filter(|ladder| ladder.len() > 1).collect()
    }

    /// Whether two dials set the same thing, as a side's figures and those of one of its units do.
    fn overlap(&self, a: usize, b: usize) -> bool {
        let whole_side = |dial: usize| forces::side_named(self.scenario, &self.factors[dial].path);
        let part_of = |dial: usize| {
            self.factors[dial]
                .knob
                .as_ref()
                .filter(|it| matches!(it.kind, KnobKind::Figures | KnobKind::Count))?
                .side
        };
        a == b || (whole_side(a).or(whole_side(b)).is_some() && part_of(a) == part_of(b))
    }

    /// How large a change a position is: the sum of the shares by which it changes things.
    pub fn size(&self, position: &Position) -> f64 {
        let size = |&(dial, value): &(usize, usize)| {
            let Factor { knob, numbers, .. } = &self.factors[dial];
            let (knob, numbers) = knob.as_ref().zip(numbers.as_ref())?;
            Some((numbers[value] - knob.number?).abs() * self.size_of_one(knob))
        };
        position.iter().map(|turned| size(turned).unwrap_or(SWITCH)).sum()
    }

    /// Forces count as a share of their side, and turns as a share of the game.
    fn size_of_one(&self, knob: &Knob) -> f64 {
        let share_of_side = self.scenario.contingents().into_iter().find_map(|entry| {
            let other = match &knob.path {
                path if *path == entry.count.path => entry.figures.number,
                path if *path == entry.figures.path => entry.count.number,
                _ => None,
            };
            Some(other? / f64::from(forces::figures(self.scenario, entry.side)))
        });
        let (now, range) =
            (knob.number.unwrap_or_default().abs(), limits(knob).map_or(1.0, |(low, high)| high - low));
        share_of_side.unwrap_or(match knob.kind {
            KnobKind::Arrival => 1.0 / f64::from(self.scenario.setup.scene.turn_limit),
            KnobKind::Position => 1.0 / range,
            _ => 1.0 / if now > 0.0 { now } else { range },
        })
    }

    /// A position whose dials came to these values.
    pub fn in_words(&self, position: &Position, values: impl Iterator<Item = String>) -> String {
        let words = position.iter().zip(values).map(|(&(dial, _), value)| {
            let Factor { label, knob, .. } = &self.factors[dial];
            let from = knob.as_ref().map(|knob| format!(" from {}", knob.value)).unwrap_or_default();
            format!("“{label}”{from} to {value}")
        });
        words.collect_vec().join(", and ")
    }
}

/// The values above and below the present one, working outwards. Words have no order, so each is a way.
fn ways(factor: &Factor) -> Vec<Vec<usize>> {
    let all = 0..factor.values.len();
    match (&factor.numbers, factor.knob.as_ref().and_then(|knob| knob.number)) {
        (Some(numbers), Some(now)) => vec![
            all.clone().filter(|&index| numbers[index] > now).collect(),
            all.rev().filter(|&index| numbers[index] < now).collect(),
        ],
        (Some(_), None) => vec![all.clone().collect(), all.rev().collect()],
        (None, _) => all.filter(|&index| Some(index) != factor.present()).map(|index| vec![index]).collect(),
    }
}

fn usual_knobs(scenario: &Scenario) -> Vec<Knob> {
    let mut knobs = Vec::new();
    for side in 0..2 {
        let entries = scenario.contingents().into_iter().filter(|entry| entry.side == side);
        let entries = entries.sorted_by_key(|entry| Reverse(forces::size(entry))).collect_vec();
        knobs.extend((entries.len() > 1).then(|| forces::knob(scenario, side)));
        for entry in entries.into_iter().take(ENTRIES) {
            let arrival =
                entry.count.path.strip_suffix("count").and_then(|it| scenario.knob(&format!("{it}arrival")));
            knobs.extend(arrival.filter(|_| scenario.setup.scene.surface != sandtable_table::Surface::None));
            let has_several = entry.count.number > Some(1.0) || !entry.count.path.starts_with("units.");
            knobs.push(if has_several { entry.count } else { entry.figures });
        }
    }
    let is_timing = |knob: &Knob| {
        knob.kind == KnobKind::TurnLimit || knob.kind == KnobKind::Arrival && knob.number > Some(0.0)
    };
    knobs.extend(scenario.knobs().into_iter().filter(is_timing));
    knobs.into_iter().unique_by(|knob| knob.path.clone()).collect()
}

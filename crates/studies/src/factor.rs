//! Something to vary, and the values to try: `attackers=5..20`, `charge=d6,2d6`, or a bare name.

use itertools::Itertools;
use sandtable_rules::{Domain, Problem};
use sandtable_scenario::{Knob, KnobKind, Scenario};
use serde::Serialize;

use crate::study::Result;
use crate::{Study, forces};

/// The most values that one factor may be given.
const MOST_VALUES: usize = 1000;

/// A parameter or dotted path, and the values to try.
#[derive(Clone, Debug, Serialize)]
pub struct Factor {
    /// The parameter or path.
    pub path: String,
    /// The same in words.
    pub label: String,
    /// The values, as settings give them. Numbers are in rising order.
    pub values: Vec<String>,
    /// The same as numbers, if they all are.
    pub numbers: Option<Vec<f64>>,
    /// What the scenario has now, if it is one of its knobs.
    #[serde(skip)]
    pub knob: Option<Knob>,
}

impl Factor {
    /// Reads `NAME`, `NAME=A,B,C`, `NAME=FROM..TO` or `NAME=FROM..TO:STEP`. With no step a range is cut
    /// into at most `most` values.
    pub(crate) fn parse(study: &Study, text: &str, most: usize) -> Result<Self> {
        let scenario = &study.scenario;
        let Some((path, given)) = text.split_once('=') else {
            return Ok(Self::of(scenario, known_knob(scenario, text.trim())?, most)?);
        };
        let (path, knob) = (path.trim(), knob(scenario, path.trim()));
        let values = match given.split_once("..") {
            Some((from, rest)) => range(scenario, knob.as_ref(), from, rest, most)?,
            None => split_list(given).into_iter().map(String::from).unique().collect(),
        };
        if values.len() > MOST_VALUES || values.iter().any(String::is_empty) {
            let problem =
                Problem::new(format!("`{path}` needs from 1 to {MOST_VALUES} values, none of them empty"));
            return Err(problem.help("write NAME=FROM..TO or NAME=A,B,C").into());
        }
        let factor = Self::new(scenario, path, knob, values);
        // A number between two that load may only lack room on the table, which is no mistake of the user's.
        let is_inner =
            |index: usize| factor.numbers.is_some() && index > 0 && index + 1 < factor.values.len();
        for index in (0..factor.values.len()).filter(|&index| !is_inner(index)) {
            study.case(&[factor.change(index)])?;
        }
        Ok(factor)
    }

    /// A knob over its usual values.
    pub(crate) fn of(scenario: &Scenario, knob: Knob, most: usize) -> Result<Self, Problem> {
        let values = match (&knob.domain, usual_range(&knob)) {
            (_, Some((from, to))) => spread(from, to, is_whole(&knob), most),
            (Domain::Flag, _) => vec!["false".into(), "true".into()],
            (Domain::Words { words }, _) => words.clone(),
            _ => {
                let problem = Problem::new(format!("`{}` holds dice, which have no range", knob.path));
                return Err(problem.help(format!("list the rolls to try: {}=d6,2d6", knob.path)));
            }
        };
        Ok(Self::new(scenario, &knob.path.clone(), Some(knob), values))
    }

    pub(crate) fn new(scenario: &Scenario, path: &str, knob: Option<Knob>, values: Vec<String>) -> Self {
        let numbered = values.iter().map(|value| Some((scenario.number(value)?, value.clone())));
        let (numbers, values) = match numbered.collect::<Option<Vec<_>>>() {
            Some(numbered) => {
                let sorted = numbered.into_iter().sorted_by(|a, b| a.0.total_cmp(&b.0));
                let (numbers, values) = sorted.dedup_by(|a, b| a.0 == b.0).unzip();
                (Some(numbers), values)
            }
            None => (None, values),
        };
        let (path, label) = knob.as_ref().map_or((path, path), |knob| (&knob.path, &knob.label));
        Self { path: path.into(), label: label.into(), values, numbers, knob }
    }

    /// The setting for one of its values.
    pub(crate) fn change(&self, index: usize) -> (String, String) {
        (self.path.clone(), self.values[index].clone())
    }

    /// Which of its values the scenario has now.
    pub(crate) fn present(&self) -> Option<usize> {
        let knob = self.knob.as_ref()?;
        match (&self.numbers, knob.number) {
            (Some(numbers), Some(now)) => numbers.iter().position(|&number| number == now),
            _ => self.values.iter().position(|value| *value == knob.value),
        }
    }

    /// Whether it takes only whole numbers.
    pub fn is_whole(&self) -> bool {
        self.numbers.as_ref().is_some_and(|numbers| numbers.iter().all(|number| number.fract() == 0.0))
    }
}

/// Reads several factors, none of them twice.
pub(crate) fn parse_all(study: &Study, texts: &[String], most: usize) -> Result<Vec<Factor>> {
    let factors: Vec<_> = texts.iter().map(|text| Factor::parse(study, text, most)).try_collect()?;
    match factors.iter().map(|factor| &factor.path).duplicates().next() {
        Some(path) => Err(Problem::new(format!("`{path}` is varied twice")).into()),
        None => Ok(factors),
    }
}

fn knob(scenario: &Scenario, path: &str) -> Option<Knob> {
    forces::side_named(scenario, path)
        .map(|side| forces::knob(scenario, side))
        .or_else(|| scenario.knob(path))
}

pub(crate) fn known_knob(scenario: &Scenario, path: &str) -> Result<Knob, Problem> {
    knob(scenario, path).ok_or_else(|| {
        let knobs = [scenario.knobs(), (0..2).map(|side| forces::knob(scenario, side)).collect()].concat();
        Problem::new(format!("`{path}` is not a parameter, nor a path with a range of its own"))
            .help("`sandtable check` lists the parameters; give any other path its values: NAME=FROM..TO")
            .suggest(path, knobs.iter().map(|knob| knob.path.as_str()))
    })
}

pub(crate) fn is_whole(knob: &Knob) -> bool {
    matches!(knob.domain, Domain::Whole { .. })
}

/// The least and the most that a knob may be, if it is a number.
pub(crate) fn limits(knob: &Knob) -> Option<(f64, f64)> {
    match knob.domain {
        Domain::Whole { low, high } => Some((low as f64, high as f64)),
        Domain::Number { low, high } | Domain::Distance { low, high } => Some((low, high)),
        Domain::Flag | Domain::Words { .. } | Domain::Dice => None,
    }
}

/// A parameter's whole range. Forces and turns may run to thousands, so they stay near what they are.
fn usual_range(knob: &Knob) -> Option<(f64, f64)> {
    let ((low, high), now) = (limits(knob)?, knob.number?);
    let (from, to) = match knob.kind {
        _ if !is_whole(knob) => (low, high),
        KnobKind::Figures => ((now / 4.0).floor(), (3.0 * now).max(now + 10.0)),
        KnobKind::Count => (0.0, 2.0 * now + 2.0),
        KnobKind::Arrival => (0.0, now + 10.0),
        KnobKind::TurnLimit => ((now / 4.0).ceil(), 2.0 * now),
        _ => (low, high),
    };
    Some((from.max(low), to.min(high)))
}

fn range(
    scenario: &Scenario,
    knob: Option<&Knob>,
    from: &str,
    rest: &str,
    most: usize,
) -> Result<Vec<String>, Problem> {
    let number = |text: &str| {
        let problem = || Problem::new(format!("`{}` is not a number", text.trim()));
        scenario.number(text).ok_or_else(|| problem().help("write a range as FROM..TO, or FROM..TO:STEP"))
    };
    let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
    let (one, other) = (number(from)?, number(to)?);
    let (from, to) = (one.min(other), one.max(other));
    let Some(step) = step.map(number).transpose()? else {
        let whole = from.fract() == 0.0 && to.fract() == 0.0 && knob.is_none_or(is_whole);
        return Ok(spread(from, to, whole, most));
    };
    if step <= 0.0 || (to - from) / step >= MOST_VALUES as f64 {
        return Err(Problem::new(format!("the step must be above 0 and give at most {MOST_VALUES} values")));
    }
    Ok((0..=((to - from) / step + 1e-9) as u32)
        .map(|index| written(from + step * f64::from(index)))
        .collect())
}

/// Both ends and the round numbers between them: at most `most`, but for an end that is not round.
fn spread(from: f64, to: f64, whole: bool, most: usize) -> Vec<String> {
    let least_step = ((to - from) / (most - 1) as f64).max(if whole { 1.0 } else { 1e-3 });
    let round_steps =
        (-3..19).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::exp10(power.into())));
    let step = round_steps.into_iter().find(|&step| step >= least_step * (1.0 - 1e-9)).unwrap_or(least_step);
    let inner =
        (1..most).map(|index| ((from / step).floor() + index as f64) * step).take_while(|&value| value < to);
    [from].into_iter().chain(inner).chain([to]).map(written).dedup().collect()
}

/// A number as a setting gives it.
pub(crate) fn written(number: f64) -> String {
    // A limit such as 2/3 must not be rounded past, so small fractions are written as they are.
    let is_whole = |number: f64| (number - number.round()).abs() < 1e-7;
    match (3..=12).map(f64::from).find(|parts| is_whole(number * parts)).filter(|_| !is_whole(number * 1e4)) {
        Some(parts) => format!("{}/{parts}", (number * parts).round()),
        None => ((number * 1e4).round() / 1e4 + 0.0).to_string(),
    }
}

/// Splits at the commas that are outside brackets.
pub(crate) fn split_list(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |letter| {
        depth += i32::from(matches!(letter, '[' | '{' | '(')) - i32::from(matches!(letter, ']' | '}' | ')'));
        letter == ',' && depth == 0
    };
    text.split(is_separator).map(str::trim).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_cut_at_round_numbers() {
        assert_eq!(spread(3.0, 6.0, true, 21), ["3", "4", "5", "6"]);
        assert_eq!(spread(1.0, 200.0, true, 5), ["1", "50", "100", "150", "200"]);
        assert_eq!(spread(0.0, 2.0 / 3.0, false, 5), ["0", "0.2", "0.4", "0.6", "2/3"]);
    }

    #[test]
    fn a_point_is_one_value() {
        assert_eq!(split_list("[1, 2], [3,4],2d6"), ["[1, 2]", "[3,4]", "2d6"]);
    }
}

//! Which parameters, units and assumptions move the result most?

use itertools::Itertools;
use sandtable_rules::{Domain, Problem};
use sandtable_scenario::{Knob, KnobKind, Scenario};
use sandtable_stats::Estimate;
use sandtable_stats::wording::counted;
use serde::{Deserialize, Serialize};

use crate::compare::Effect;
use crate::factor::{is_whole, known_knob, limits, written};
use crate::study::{Result, check_games, reason};
use crate::{Answer, Factor, Measure, Question, Study};

/// A number is nudged by this share of itself, each way.
const NUDGE: f64 = 0.25;

/// What moves the result most?
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Sensitivity {
    /// What to vary, as for a sweep, or one of the groups `assumptions`, `parameters` and `units`. With none,
    /// the assumptions, or else all that there is.
    pub vary: Vec<String>,
    /// What to look at.
    pub measure: String,
    /// The games of each setting.
    pub games: u64,
}

impl Default for Sensitivity {
    fn default() -> Self {
        Self { vary: Vec::new(), measure: Measure::BALANCE.into(), games: 1000 }
    }
}

/// What moves the result, ranked.
#[derive(Clone, Debug, Serialize)]
pub struct Ranking {
    /// What was looked at.
    pub measure: Measure,
    /// The games of each setting.
    pub games: u64,
    /// The measure with nothing changed.
    pub baseline: Estimate,
    /// The widest swing first.
    pub factors: Vec<Influence>,
    /// The findings in words.
    pub answer: Answer,
}

/// What one factor does.
#[derive(Clone, Debug, Serialize)]
pub struct Influence {
    /// The parameter or path.
    pub path: String,
    /// The same in words.
    pub label: String,
    /// Its value in the scenario.
    pub now: Option<String>,
    /// Each value tried. Intervals of differences are widened for the number of settings.
    pub tried: Vec<(String, Effect)>,
    /// The highest result less the lowest, the baseline among them.
    pub swing: f64,
}

impl Question for Sensitivity {
    const NAME: &str = "sensitivity";
    type Findings = Ranking;

    fn answer(&self, study: &Study) -> Result<Ranking> {
        check_games(self.games)?;
        let (factors, measure) = (self.factors(study)?, Measure::named(&study.scenario, &self.measure)?);
        let (mut cases, mut skipped) = (Vec::new(), Vec::new());
        for factor in &factors {
            for index in (0..factor.values.len()).filter(|&index| Some(index) != factor.present()) {
                match study.case(&[factor.change(index)]) {
                    Ok(case) => cases.push(((factor, index), case)),
                    Err(why) => {
                        skipped.push(format!("`{}={}` ({})", factor.path, factor.values[index], reason(&why)))
                    }
                }
            }
        }
        let count = cases.len();
        if count == 0 {
            return Err(Problem::new("there is nothing here to vary")
                .help("try --vary NAME=FROM..TO")
                .into());
        }
        study.stage("Varying", Some(self.games * (count as u64 + 1)));
        let base = study.play_one(&study.case(&[])?, 1..self.games + 1)?;
        let effects = study.play_each(cases, self.games, |(factor, index), _, rows| {
            Ok((factor, index, Effect::new((&measure, rows), (&measure, &base), count)))
        })?;
        let factors = effects.chunk_by(|a, b| a.0.path == b.0.path).map(influence);
        let factors = factors.sorted_by(|a, b| b.swing.total_cmp(&a.swing)).collect();
        let baseline = measure.estimate(&base);
        let ranking = Ranking { measure, games: self.games, baseline, factors, answer: Answer::default() };
        Ok(Ranking { answer: ranking.in_words(count, &skipped), ..ranking })
    }
}

impl Sensitivity {
    fn factors(&self, study: &Study) -> Result<Vec<Factor>> {
        let scenario = &study.scenario;
        let has_assumptions = scenario.parameters.iter().any(|it| it.parameter.assumed);
        let unasked: &[_] = if has_assumptions { &["assumptions"] } else { &["parameters", "units"] };
        let asked = self.vary.iter().map(|text| text.trim()).collect_vec();
        let mut factors = Vec::new();
        for &text in if asked.is_empty() { unasked } else { &asked } {
            match group(scenario, text) {
                Some(knobs) => factors.extend(knobs.into_iter().map(|knob| nudged(scenario, knob))),
                None if text.contains('=') => factors.push(Factor::parse(study, text, 2)?),
                None => factors.push(nudged(scenario, known_knob(scenario, text)?)),
            }
        }
        Ok(factors.into_iter().unique_by(|factor| factor.path.clone()).collect())
    }
}

fn group(scenario: &Scenario, name: &str) -> Option<Vec<Knob>> {
    let of_kind = |kind| scenario.knobs().into_iter().filter(|knob| knob.kind == kind).collect();
    let strength = |entry: sandtable_scenario::Contingent| {
        if limits(&entry.count).is_some_and(|(low, high)| low < high) { entry.count } else { entry.figures }
    };
    match name {
        "assumptions" => Some(of_kind(KnobKind::Assumption)),
        "parameters" => Some(of_kind(KnobKind::Parameter)),
        "units" => Some(scenario.contingents().into_iter().map(strength).collect()),
        _ => None,
    }
}

/// An assumption at the ends of its range, which states the author's doubt. Any other number is nudged.
fn nudged(scenario: &Scenario, knob: Knob) -> Factor {
    let values = match (&knob.domain, limits(&knob).zip(knob.number)) {
        (_, Some(((low, high), _))) if knob.kind == KnobKind::Assumption => vec![written(low), written(high)],
        (_, Some(((low, high), now))) => {
            let step = NUDGE * if now == 0.0 && !is_whole(&knob) { high - low } else { now.abs() };
            let step = if is_whole(&knob) { step.round().max(1.0) } else { step };
            [now - step, now + step].map(|value| written(value.clamp(low, high))).into()
        }
        (Domain::Words { words }, _) => words.clone(),
        (Domain::Flag, _) => vec!["false".into(), "true".into()],
        _ => vec![format!("{} - 1", knob.value), format!("{} + 1", knob.value)],
    };
    Factor::new(scenario, &knob.path.clone(), Some(knob), values)
}

fn influence(effects: &[(&Factor, usize, Effect)]) -> Influence {
    let factor = effects[0].0;
    let differences = effects.iter().map(|(_, _, effect)| effect.difference.value).chain([0.0]);
    Influence {
        path: factor.path.clone(),
        label: factor.label.clone(),
        now: factor.knob.as_ref().map(|knob| knob.value.clone()),
        tried: effects.iter().map(|&(_, index, effect)| (factor.values[index].clone(), effect)).collect(),
        swing: differences.minmax().into_option().map_or(0.0, |(least, most)| most - least),
    }
}

impl Influence {
    /// Whether any of its values does more than the dice would explain.
    pub fn is_clear(&self) -> bool {
        self.tried.iter().any(|(_, effect)| effect.is_clear())
    }

    fn at_most(&self) -> f64 {
        self.tried.iter().map(|(_, effect)| effect.at_most()).fold(0.0, f64::max)
    }
}

impl Ranking {
    fn in_words(&self, settings: usize, skipped: &[String]) -> Answer {
        let (measure, what) = (&self.measure, self.measure.in_sentence());
        let (clear, rest): (Vec<_>, Vec<_>) = self.factors.iter().partition(|it| it.is_clear());
        let at_most = measure.show_size(rest.iter().map(|it| it.at_most()).fold(0.0, f64::max));
        let names = |factors: &[&Influence]| factors.iter().map(|it| format!("`{}`", it.path)).join(", ");
        let mut lines = vec![format!("With nothing changed: {}.", measure.show_estimate(self.baseline))];
        let headline = match clear.split_first() {
            None => format!("Nothing tried makes a detectable difference to {what}: at most {at_most}"),
            Some((first, others)) => {
                lines.extend(
                    (!others.is_empty()).then(|| format!("These matter too, in order: {}.", names(others))),
                );
                let unclear = format!(
                    "No detectable difference from {}: at most {at_most}.",
                    counted(rest.len(), "other")
                );
                lines.extend((!rest.is_empty()).then_some(unclear));
                format!(
                    "`{}` has most effect on {what}: a swing of {}",
                    first.path,
                    measure.show_size(first.swing)
                )
            }
        };
        lines.extend(measure.advice_at(self.baseline.value));
        lines.extend((!skipped.is_empty()).then(|| format!("Could not be played: {}.", skipped.join(", "))));
        let (settings, games) = (counted(settings, "setting"), counted(self.games as usize, "game"));
        lines.push(format!("{settings} of {games} each, one change at a time on paired dice. All the intervals hold together, 19 times in 20."));
        Answer { headline, lines }
    }
}

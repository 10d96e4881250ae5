//! Did my rule change matter? Variants against the scenario, on paired dice.

use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use sandtable_rules::Problem;
use sandtable_runner::Rows;
use sandtable_scenario::{Inputs, Scenario, Settings};
use sandtable_stats::Estimate;
use sandtable_stats::wording::{counted, decimal, number};
use serde::{Deserialize, Serialize};

use crate::factor::split_list;
use crate::measure::Kind;
use crate::study::{Case, Result, check_games};
use crate::{Answer, Changes, Measure, Question, Standing, Study};

const MOST_VARIANTS: usize = 100;

/// Did my rule change matter?
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Compare {
    /// What to set against the scenario.
    pub variants: Vec<Variant>,
    /// The measure that decides.
    pub measure: String,
    /// The games of each variant, and of the scenario.
    pub games: u64,
}

impl Default for Compare {
    fn default() -> Self {
        Self { variants: Vec::new(), measure: Measure::BALANCE.into(), games: 10_000 }
    }
}

/// Another version of a scenario.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Variant {
    /// What to call it.
    pub name: String,
    /// Its files, if they are not the study's.
    pub inputs: Option<Inputs>,
    /// Its changes, after the study's settings.
    pub changes: Changes,
}

impl Variant {
    /// Reads `NAME=VALUE`, several of those with commas between, or what [`Inputs::with_variant`] takes.
    pub fn parse(inputs: &Inputs, text: &str) -> Result<Self> {
        let name = text.trim().to_owned();
        Ok(if text.contains('=') && !Path::new(text).exists() {
            Self { name, inputs: None, changes: Settings::parse(&split_list(text), &[""; 0])?.values }
        } else {
            Self { name, inputs: Some(inputs.with_variant(text)?), changes: Changes::new() }
        })
    }

    fn case(&self, study: &Study) -> Result<Case> {
        let Some(inputs) = &self.inputs else { return Ok(study.case(&self.changes)?) };
        let scenario = Scenario::load(inputs, &study.settings_with(&self.changes))?;
        let keys = |scenario: &Scenario| scenario.sides.iter().map(|side| &side.key).join(" and ");
        if keys(&scenario) != keys(&study.scenario) {
            let problem = Problem::new(format!("the sides of `{}` are {}", self.name, keys(&scenario)));
            return Err(problem
                .help(format!("a variant needs {}, in that order", keys(&study.scenario)))
                .into());
        }
        Ok(Case::new(scenario, Some(vec![("--variant", self.name.clone())])))
    }
}

/// How each variant differs from the scenario.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The scenario itself.
    #[serde(flatten)]
    pub standing: Standing,
    /// Each variant.
    pub variants: Vec<Compared>,
    /// What was measured, starting with the measure that decides.
    pub measures: Vec<Measure>,
    /// The scenario's value of each measure.
    pub baseline: Vec<Estimate>,
    /// The findings in words.
    pub answer: Answer,
}

/// One variant. The intervals of its differences are widened for the number of variants.
#[derive(Clone, Debug, Serialize)]
pub struct Compared {
    /// What it is called.
    pub name: String,
    /// Each side's win rate, less that in the scenario.
    pub difference: IndexMap<String, Estimate>,
    /// How its own games went.
    #[serde(flatten)]
    pub standing: Standing,
    /// Each measure, unless its rules lack it.
    pub effects: Vec<Option<Effect>>,
    /// Every game ended exactly as it did in the scenario.
    pub identical: bool,
    /// How many times as many games unpaired dice would have needed.
    pub pairing_gain: Option<f64>,
}

/// What a change does to one measure.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Effect {
    /// The measure with the change.
    pub value: Estimate,
    /// The same, less the measure without it.
    pub difference: Estimate,
}

impl Effect {
    /// From the same games with and without a change, which is one of so many.
    pub(crate) fn new(with: (&Measure, &Rows), without: (&Measure, &Rows), changes: usize) -> Self {
        let (sample, baseline) = (with.0.sample(with.1), without.0.sample(without.1));
        let is_same = with.1[..] == without.1[..] && sample.values() == baseline.values();
        let difference = if is_same { Estimate::default() } else { sample.minus(&baseline).among(changes) };
        let most = if with.0.is_share() { 1.0 } else { f64::INFINITY };
        Self { value: sample.estimate(), difference: difference.map(|it| it.clamp(-most, most)) }
    }

    /// Whether the difference is more than the dice would explain.
    pub fn is_clear(&self) -> bool {
        !self.difference.covers(0.0)
    }

    /// The largest that the difference could be, either way.
    pub fn at_most(&self) -> f64 {
        self.difference.high.max(-self.difference.low)
    }
}

impl Question for Compare {
    const NAME: &str = "compare";
    type Findings = Comparison;

    fn answer(&self, study: &Study) -> Result<Comparison> {
        check_games(self.games)?;
        let count = self.variants.len();
        if !(1..=MOST_VARIANTS).contains(&count) {
            return Err(Problem::new(format!("give from 1 to {MOST_VARIANTS} variants to compare")).into());
        }
        let measures = measures(&study.scenario, Measure::named(&study.scenario, &self.measure)?);
        let cases: Vec<_> =
            self.variants.iter().map(|it| it.case(study).map(|case| (it, case))).try_collect()?;
        cases.iter().try_for_each(|(_, case)| Measure::named(&case.scenario, &self.measure).map(drop))?;

        study.stage("Comparing", Some(self.games * (count as u64 + 1)));
        let base = study.play_one(&study.case(&[])?, 1..self.games + 1)?;
        let variants = study.play_each(cases, self.games, |variant, scenario, rows| {
            let effect = |own: &Measure, measure| Effect::new((own, rows), (measure, &base), count);
            let own = |measure: &Measure| Measure::named(scenario, &measure.name);
            let wins = [0, 1].map(|side| Measure::of(scenario, Kind::Wins(side)));
            let effects = measures.iter().map(|it| Some(effect(&own(it).ok()?, it))).collect_vec();
            Ok(Compared {
                name: variant.name.clone(),
                difference: study.by_side(|side| effect(&wins[side], &wins[side]).difference),
                standing: study.standing(rows),
                identical: rows[..] == base[..] && effects.iter().flatten().all(|it| it.at_most() == 0.0),
                effects,
                pairing_gain: own(&measures[0])?.sample(rows).gain_from_pairing(&measures[0].sample(&base)),
            })
        })?;
        let baseline = measures.iter().map(|measure| measure.estimate(&base)).collect();
        let standing = study.standing(&base);
        let comparison = Comparison { standing, variants, measures, baseline, answer: Answer::default() };
        Ok(Comparison { answer: comparison.in_words(), ..comparison })
    }
}

/// The measure that decides, and then wins, losses, length and the author's own.
fn measures(scenario: &Scenario, first: Measure) -> Vec<Measure> {
    let is_usual =
        |it: &Measure| matches!(it.kind, Kind::Wins(_) | Kind::StrengthLost(_) | Kind::Turns | Kind::Own(_));
    let others = Measure::all(scenario).into_iter().filter(is_usual).sorted_by_key(|it| !it.is_share());
    [first].into_iter().chain(others).unique_by(|it| it.label.clone()).collect()
}

impl Comparison {
    /// Each variant, with what it does to the measure that decides.
    pub fn verdicts(&self) -> impl Iterator<Item = (&Compared, Effect)> {
        self.variants.iter().filter_map(|variant| Some((variant, variant.effects[0]?)))
    }

    fn in_words(&self) -> Answer {
        let count = self.variants.len();
        let sentences = self.verdicts().map(|(variant, effect)| self.sentence(variant, effect));
        let (headline, mut lines): (_, Vec<_>) = match sentences.exactly_one() {
            Ok(only) => (only, Vec::new()),
            Err(several) => (self.summary(), several.map(|sentence| sentence + ".").collect()),
        };
        lines.extend(self.variants.iter().filter_map(|variant| self.side_effects(variant)));
        lines.extend(self.measures[0].advice_at(self.baseline[0].value));
        let games = counted(self.standing.games as usize, "game");
        let gains = self.variants.iter().filter_map(|variant| variant.pairing_gain).minmax().into_option();
        lines.push(match gains.map(|(least, most)| [least, most].map(|gain| decimal(gain, 1))) {
            Some(gains) => format!(
                "{games} each, on paired dice; unpaired ones would need {} times as many.",
                gains.iter().dedup().join(" to ")
            ),
            None => format!(
                "{games} each. A change that touched more than one game in {} would most likely have shown.",
                number((self.standing.games / 3).max(1) as f64)
            ),
        });
        lines
            .extend((count > 1).then(|| {
                format!("Intervals are widened so that all {count} hold together, 19 times in 20.")
            }));
        Answer { headline, lines }
    }

    fn summary(&self) -> String {
        let (measure, count) = (&self.measures[0], self.variants.len());
        let clear = self.verdicts().filter(|(_, effect)| effect.is_clear()).collect_vec();
        match clear.iter().max_by(|a, b| a.1.difference.value.abs().total_cmp(&b.1.difference.value.abs())) {
            Some((largest, effect)) => {
                let (name, size) = (&largest.name, measure.show_size(effect.difference.value));
                match clear.len() {
                    1 => format!("Of the {count} variants only `{name}` clearly matters, by {size}"),
                    clear => format!("{clear} of the {count} variants matter, and `{name}` most, by {size}"),
                }
            }
            None => {
                let most = self.verdicts().map(|(_, effect)| effect.at_most()).fold(0.0, f64::max);
                format!(
                    "None of the {count} variants makes a detectable difference: at most {}",
                    measure.show_size(most)
                )
            }
        }
    }

    fn sentence(&self, Compared { name, identical, .. }: &Compared, effect: Effect) -> String {
        let measure = &self.measures[0];
        let [from, to] = [self.baseline[0], effect.value].map(|it| measure.show(it.value));
        if *identical {
            format!("`{name}` changes nothing: every game ended exactly as before")
        } else if effect.is_clear() {
            let by = measure.show_difference(effect.difference);
            format!(
                "`{name}` matters: it takes {} from {from} to {to}, a change of {by}",
                measure.in_sentence()
            )
        } else {
            let most = measure.show_size(effect.at_most());
            format!("`{name}` makes no detectable difference to {}: at most {most}", measure.in_sentence())
        }
    }

    /// The other measures that it moves, by a bar that allows for looking at so many.
    fn side_effects(&self, variant: &Compared) -> Option<String> {
        let others = self.measures.iter().zip(&self.baseline).zip(&variant.effects).skip(1);
        let moved =
            others.filter(|((measure, _), _)| !measure.is_share()).filter_map(|((measure, from), effect)| {
                let effect = effect.filter(|it| !it.difference.among(self.measures.len()).covers(0.0))?;
                Some(format!(
                    "{} from {} to {}",
                    measure.in_sentence(),
                    number(from.value),
                    number(effect.value.value)
                ))
            });
        let moved = moved.take(3).join("; ");
        (!moved.is_empty()).then(|| format!("`{}` moves {moved}.", variant.name))
    }
}

//! What a study looks at in its games.

use sandtable_resolver::Verdict;
use sandtable_rules::{Problem, identifier};
use sandtable_runner::{Row, Rows};
use sandtable_scenario::Scenario;
use sandtable_stats::Estimate;
use sandtable_stats::wording::{decimal, number, percent, rate, sentence_case};
use serde::Serialize;

use crate::sample::Sample;

/// A figure that each game gives.
#[derive(Clone, Debug, Serialize)]
pub struct Measure {
    /// What `--measure` and CSV files call it.
    pub name: String,
    /// The same in words, fit to start a sentence.
    pub label: String,
    #[serde(skip)]
    pub(crate) kind: Kind,
}

/// Sides are by index.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Balance,
    Wins(usize),
    /// The first side keeps the greater share of its strength, with a tie as half.
    Ahead,
    Turns,
    Margin,
    CasualtyRatio,
    FiguresLost(usize),
    MenLost(usize),
    StrengthLost(usize),
    Score(usize),
    Own(usize),
}

impl Measure {
    /// The name of the measure that studies look at unless told.
    pub const BALANCE: &str = "balance";

    /// Every measure of a scenario, the author's own last.
    pub fn all(scenario: &Scenario) -> Vec<Self> {
        let sided = [Kind::Wins, Kind::FiguresLost, Kind::MenLost, Kind::StrengthLost, Kind::Score];
        let program = &scenario.setup.program;
        let kinds = [Kind::Balance, Kind::Turns, Kind::Margin, Kind::CasualtyRatio].into_iter();
        let kinds = kinds.chain(sided.into_iter().flat_map(|kind| [kind(0), kind(1)]));
        let kinds = kinds.filter(|kind| !matches!(kind, Kind::Score(_)) || program.score.is_some());
        kinds.chain((0..program.measures.len()).map(Kind::Own)).map(|kind| Self::of(scenario, kind)).collect()
    }

    /// The measure with this name, however it is spelt. The author's own need no `measure_` in front.
    pub fn named(scenario: &Scenario, name: &str) -> Result<Self, Problem> {
        let (all, wanted) = (Self::all(scenario), identifier(name));
        let find = |wanted: &str| all.iter().find(|measure| identifier(&measure.name) == wanted).cloned();
        find(&wanted).or_else(|| find(&format!("measure_{wanted}"))).ok_or_else(|| {
            let names: Vec<_> = all.iter().map(|measure| measure.name.as_str()).collect();
            Problem::new(format!("there is no measure `{name}`"))
                .help(format!("choose from {}", names.join(", ")))
        })
    }

    pub(crate) fn of(scenario: &Scenario, kind: Kind) -> Self {
        let program = &scenario.setup.program;
        let name_of = |side: usize| sentence_case(&scenario.sides[side].name);
        let sided = |side: usize, key: &str, words: &str| {
            (format!("{}_{key}", scenario.sides[side].key), format!("{words} {}", name_of(side)))
        };
        let (name, label) = match kind {
            Kind::Balance => (Self::BALANCE.into(), format!("Wins for {} (a draw as half)", name_of(0))),
            Kind::Wins(side) => sided(side, "wins", "Wins for"),
            Kind::Ahead => sided(0, "ahead", "Fights that favour"),
            Kind::Turns => ("turns".into(), "Length in turns".into()),
            Kind::Margin => ("margin".into(), format!("Margin of losses for {}", name_of(0))),
            Kind::CasualtyRatio => {
                ("casualty_ratio".into(), format!("Men lost by {} for each of {}", name_of(0), name_of(1)))
            }
            Kind::FiguresLost(side) => sided(side, "figures_lost", "Figures lost by"),
            Kind::MenLost(side) => sided(side, "men_lost", "Men lost by"),
            Kind::StrengthLost(side) => {
                sided(side, "strength_lost", &format!("{} lost by", sentence_case(&program.losses_in)))
            }
            Kind::Score(side) => sided(side, "score", "Score of"),
            Kind::Own(index) => {
                let title = &program.measures[index].0;
                (format!("measure_{}", identifier(title)), title.clone())
            }
        };
        Self { name, label, kind }
    }

    /// Whether it is a share of games, from 0 to 1.
    pub fn is_share(&self) -> bool {
        matches!(self.kind, Kind::Balance | Kind::Wins(_) | Kind::Ahead)
    }

    /// The side whose figure it is.
    pub fn side(&self) -> Option<usize> {
        match self.kind {
            Kind::Balance | Kind::Ahead | Kind::Margin => Some(0),
            Kind::Wins(side) | Kind::FiguresLost(side) | Kind::MenLost(side) => Some(side),
            Kind::StrengthLost(side) | Kind::Score(side) => Some(side),
            Kind::Turns | Kind::CasualtyRatio | Kind::Own(_) => None,
        }
    }

    /// Its value in an even game, if it has one.
    pub fn even(&self) -> Option<f64> {
        match self.kind {
            Kind::Margin => Some(0.0),
            Kind::CasualtyRatio => Some(1.0),
            _ => self.is_share().then_some(0.5),
        }
    }

    /// Its label, fit for the middle of a sentence.
    pub fn in_sentence(&self) -> String {
        match self.kind {
            Kind::Own(_) => format!("“{}”", self.label),
            _ => self
                .label
                .chars()
                .take(1)
                .flat_map(char::to_lowercase)
                .chain(self.label.chars().skip(1))
                .collect(),
        }
    }

    /// What to do if this value is so one-sided that no change could show in it.
    pub(crate) fn advice_at(&self, value: f64) -> Option<String> {
        let advice = "One side nearly always wins, which hides smaller effects: try `--measure margin`.";
        (self.is_share() && !(0.02..0.98).contains(&value)).then(|| advice.into())
    }

    /// A value in words.
    pub fn show(&self, value: f64) -> String {
        if self.is_share() { percent(value) } else { number(value) }
    }

    /// A value and its interval in words.
    pub fn show_estimate(&self, estimate: Estimate) -> String {
        let Estimate { value, low, high } = estimate;
        if self.is_share() {
            rate(estimate)
        } else {
            format!("{} ({} to {})", number(value), number(low), number(high))
        }
    }

    /// The size of a difference in words.
    pub fn show_size(&self, difference: f64) -> String {
        if self.is_share() {
            decimal(difference.abs() * 100.0, 1) + " points"
        } else {
            number(difference.abs())
        }
    }

    /// A difference and its interval, with their signs. Those of shares are in percentage points.
    pub fn show_difference(&self, Estimate { value, low, high }: Estimate) -> String {
        let [value, low, high] = [value, low, high].map(|it| {
            let size = if self.is_share() { decimal(it * 100.0, 1) } else { number(it) };
            if it > 0.0 { format!("+{size}") } else { size }
        });
        format!("{value} ({low} to {high})")
    }

    /// Its value in some games, with an interval.
    pub(crate) fn estimate(&self, rows: &Rows) -> Estimate {
        self.sample(rows).estimate()
    }

    pub(crate) fn sample(&self, rows: &Rows) -> Sample {
        let each = |value: &dyn Fn(&Row) -> f64| rows.iter().map(value).collect::<Vec<_>>();
        match self.kind {
            Kind::Balance => Sample::share(each(&|row| row.result(0))),
            Kind::Wins(side) => {
                Sample::share(each(&|row| f64::from(row.outcome.verdict == Verdict::Win(side))))
            }
            Kind::Ahead => {
                Sample::share(each(&|row| f64::from(row.margin > 0.0).midpoint(f64::from(row.margin >= 0.0))))
            }
            Kind::Turns => Sample::mean(each(&|row| row.turns.into())),
            Kind::Margin => Sample::mean(each(&|row| row.margin)),
            Kind::CasualtyRatio => {
                Sample::ratio(&each(&|row| row.men_lost[0]), &each(&|row| row.men_lost[1]))
            }
            Kind::FiguresLost(side) => Sample::mean(each(&|row| row.figures_lost[side].into())),
            Kind::MenLost(side) => Sample::mean(each(&|row| row.men_lost[side])),
            Kind::StrengthLost(side) => Sample::mean(each(&|row| row.strength_lost[side])),
            Kind::Score(side) => Sample::mean(each(&|row| row.score.map_or(0.0, |score| score[side]))),
            Kind::Own(index) => Sample::mean(rows.measure(index).collect()),
        }
    }
}

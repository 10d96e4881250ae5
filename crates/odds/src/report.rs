//! The answer to a question, and how the terminal shows it.

use std::fmt;

use serde::Serialize;

/// Values at either end of a table share a row as long as their chances add up to less than this.
const TAIL: f64 = 5e-7;
/// The length of the bar of the likeliest value.
const BAR: f64 = 30.0;

/// The odds of everything that a question reports.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    /// What was asked.
    pub question: String,
    /// The reports, in the question's order.
    pub reports: Vec<Report>,
    /// How choices were made, if any came up that the question does not answer.
    pub policy: Option<&'static str>,
    /// How the figures were reached.
    #[serde(flatten)]
    pub method: Method,
}

/// How the figures of an [`Answer`] were reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "method", rename_all = "lowercase")]
pub enum Method {
    /// By following every run of dice.
    Exact {
        /// The chance of the runs that were too unlikely to follow.
        residual: f64,
    },
    /// By playing the question with random dice.
    Sampled {
        /// How many times.
        samples: u32,
    },
}

/// The distribution of one value.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// What it is called.
    pub name: String,
    /// Its average; for a flag, the chance that it is true. Words and things have none.
    pub mean: Option<f64>,
    /// Its possible values, in rising order.
    pub outcomes: Vec<Possibility>,
}

/// One value that a report can have.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Possibility {
    /// The value as the rule book would write it.
    pub label: String,
    /// The value as a number, with a flag as 0 or 1. Words and things have none.
    pub value: Option<f64>,
    /// Its probability.
    pub chance: f64,
}

impl Answer {
    /// The report of this name.
    pub fn report(&self, name: &str) -> Option<&Report> {
        self.reports.iter().find(|report| report.name == name)
    }
}

impl Report {
    /// The chance of a numeric value that passes the test.
    pub fn chance(&self, test: impl Fn(f64) -> bool) -> f64 {
        total(self.outcomes.iter().filter(|outcome| outcome.value.is_some_and(&test)))
    }

    fn is_flag(&self) -> bool {
        self.outcomes.iter().all(|outcome| matches!(outcome.label.as_str(), "true" | "false"))
    }

    /// A label and a chance for each line of the table.
    fn rows(&self) -> Vec<(String, f64)> {
        fn tail<'a>(end: impl Iterator<Item = &'a Possibility>) -> usize {
            let mut sum = 0.0;
            end.take_while(|outcome| {
                sum += outcome.chance;
                sum < TAIL
            })
            .count()
        }
        let all = &self.outcomes[..];
        let shared = |length| if length > 1 && self.mean.is_some() { length } else { 0 };
        let (low, rest) = all.split_at(shared(tail(all.iter())));
        let (middle, high) = rest.split_at(rest.len() - shared(tail(rest.iter().rev())));
        let low = low.last().map(|last| (format!("{} or less", last.label), total(low)));
        let high = high.first().map(|first| (format!("{} or more", first.label), total(high)));
        let middle = middle.iter().map(|outcome| (outcome.label.clone(), outcome.chance));
        low.into_iter().chain(middle).chain(high).collect()
    }
}

fn total<'a>(outcomes: impl IntoIterator<Item = &'a Possibility>) -> f64 {
    outcomes.into_iter().fold(0.0, |sum, outcome| sum + outcome.chance)
}

/// A percentage that never shows a possibility as none.
pub(crate) fn percent(chance: f64) -> String {
    if chance > 0.0 && chance < TAIL { "<0.0001%".into() } else { format!("{:.4}%", chance * 100.0) }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match (&self.outcomes[..], self.mean) {
            ([only], _) => return write!(f, "{name}: always {}", only.label),
            (_, Some(chance)) if self.is_flag() => return write!(f, "{name}: {}", percent(chance)),
            (_, Some(mean)) => write!(f, "{name}: mean {mean:.4}")?,
            (_, None) => write!(f, "{name}:")?,
        }
        let rows = self.rows();
        let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
        let likeliest = rows.iter().map(|&(_, chance)| chance).fold(0.0, f64::max);
        let cumulative =
            |text: String| if self.mean.is_some() { format!("  {text:>9}") } else { String::new() };
        write!(f, "\n  {:width$}  {:>9}{}", "", "chance", cumulative("at least".into()))?;
        let mut at_least = total(&self.outcomes);
        for (label, chance) in rows {
            let bar = "#".repeat((chance / likeliest * BAR).round() as usize);
            let line = format!(
                "{label:>width$}  {:>9}{}  {bar}",
                percent(chance),
                cumulative(percent(at_least.max(chance)))
            );
            write!(f, "\n  {}", line.trim_end())?;
            at_least -= chance;
        }
        Ok(())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.method {
            Method::Exact { .. } => write!(f, "Exact odds: {}", self.question)?,
            Method::Sampled { samples } => write!(f, "Odds from {samples} samples: {}", self.question)?,
        }
        if self.reports.is_empty() {
            write!(f, "\n\nThere is nothing to report.")?;
        }
        for report in &self.reports {
            write!(f, "\n\n{report}")?;
        }
        self.policy.map_or(Ok(()), |policy| write!(f, "\n\nChoices: {policy}."))
    }
}

//! Every troop type against every other: break-even numbers, and the points values that they imply.

use itertools::{Itertools, iproduct};
use sandtable_rules::program::Troop;
use sandtable_rules::{Problem, identifier};
use sandtable_stats::Estimate;
use sandtable_stats::wording::{counted, number, percent};
use serde::{Deserialize, Serialize};

use crate::arena::{Bout, Fought, LONGEST_ODDS, fielded};
use crate::sample::mean;
use crate::study::{Result, check_games};
use crate::{Answer, Question, Study};

const MOST_TROOPS: usize = 24;
/// The points of the first type, on which the others are based.
const STANDARD_POINTS: f64 = 100.0;
/// A type is helpless if it does less than this share of the harm that it suffers.
const HELPLESS: f64 = 0.01;

/// What is each troop type worth against each other?
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Matchups {
    /// The types. With none, those that the scenario fields.
    pub troops: Vec<String>,
    /// The most games at any one pair of numbers.
    pub games: u64,
}

impl Default for Matchups {
    fn default() -> Self {
        Self { troops: Vec::new(), games: 300 }
    }
}

/// What each type is worth.
#[derive(Clone, Debug, Serialize)]
pub struct Worth {
    /// What numbers and points are of: `unit`, or with no table `figure`.
    pub counted_in: &'static str,
    /// The types.
    pub troops: Vec<Valued>,
    /// Each type as the scenario's first side against each other as its second.
    pub pairings: Vec<Pairing>,
    /// The share by which the points typically miss a break-even number.
    pub lack_of_fit: Option<f64>,
    /// The findings in words.
    pub answer: Answer,
}

/// One troop type.
#[derive(Clone, Debug, Serialize)]
pub struct Valued {
    /// Its name in the book.
    pub name: String,
    /// The figures in each of what is counted.
    pub figures: u32,
    /// Its points, if break-even numbers link it to the standard type.
    pub points: Option<f64>,
}

/// One type against another.
#[derive(Clone, Debug, Serialize)]
pub struct Pairing {
    /// Their names.
    pub troops: [String; 2],
    /// How often the first comes off better at equal numbers.
    pub at_equal_numbers: Estimate,
    /// How many of the second match one of the first, unless the odds are too long or neither can do harm.
    pub break_even: Option<Estimate>,
    /// The one that suffers harm and does next to none.
    pub helpless: Option<String>,
    /// Neither did any harm.
    pub stalemate: bool,
}

impl Question for Matchups {
    const NAME: &str = "matchups";
    type Findings = Worth;

    fn answer(&self, study: &Study) -> Result<Worth> {
        check_games(self.games)?;
        let troops = self.troops(study)?;
        let counts_figures = troops.iter().all(|&troop| Bout::counts_figures(study, troop));
        let (mut pairings, mut links) = (Vec::new(), Vec::new());
        for (a, b) in iproduct!(0..troops.len(), 0..troops.len()).filter(|(a, b)| a != b) {
            let names = [a, b].map(|it| troops[it].name.clone());
            study.stage(&names.join(" against "), None);
            let bout = Bout { study, troops: [troops[a], troops[b]], waves: 1, counts_figures };
            let Fought { level, log_odds } = bout.fight(self.games)?;
            let helpless = (0..2).find(|&side| level.losses[1 - side] < HELPLESS * level.losses[side]);
            links.extend(log_odds.map(|odds| (a, b, odds.value)));
            pairings.push(Pairing {
                at_equal_numbers: level.estimate,
                break_even: log_odds.map(|odds| odds.map(libm::exp)),
                helpless: helpless.map(|side| names[side].clone()),
                stalemate: level.losses == [0.0; 2],
                troops: names,
            });
        }
        let (values, lack_of_fit) = fit(troops.len(), &links);
        let valued = |(troop, value): (&&Troop, Option<f64>)| Valued {
            name: troop.name.clone(),
            figures: if counts_figures { 1 } else { troop.figures },
            points: value.map(|value| STANDARD_POINTS * libm::exp(value)),
        };
        let (counted_in, troops) =
            (if counts_figures { "figure" } else { "unit" }, troops.iter().zip(values).map(valued).collect());
        let worth = Worth { counted_in, troops, pairings, lack_of_fit, answer: Answer::default() };
        Ok(Worth { answer: worth.in_words(), ..worth })
    }
}

impl Matchups {
    fn troops<'a>(&self, study: &'a Study) -> Result<Vec<&'a Troop>, Problem> {
        let all = &study.scenario.setup.program.troops;
        let named = |name: &String| {
            all.iter().find(|troop| identifier(&troop.name) == identifier(name)).ok_or_else(|| {
                Problem::new(format!("the rules have no troop type `{name}`"))
                    .suggest(name, all.iter().map(|it| it.name.as_str()))
            })
        };
        let troops = if self.troops.is_empty() {
            fielded(&study.scenario, &[0, 1])
        } else {
            self.troops.iter().map(named).try_collect()?
        };
        let troops = troops.into_iter().unique_by(|troop| troop.name.clone()).collect_vec();
        if (2..=MOST_TROOPS).contains(&troops.len()) {
            return Ok(troops);
        }
        let problem =
            Problem::new(format!("matchups need from 2 to {MOST_TROOPS} troop types, not {}", troops.len()));
        Err(problem
            .help(format!("name them with --troops, from {}", all.iter().map(|it| &it.name).join(", "))))
    }
}

/// The logarithms of the values whose ratios best fit some log odds, by least squares, with the lack of fit.
/// The standard is the first type that has any.
fn fit(types: usize, links: &[(usize, usize, f64)]) -> (Vec<Option<f64>>, Option<f64>) {
    let mut values = vec![None; types];
    let Some(standard) = links.iter().map(|&(a, b, _)| a.min(b)).min() else { return (values, None) };
    values[standard] = Some(0.0);
    // Gauss-Seidel: each value becomes the mean of what its links imply.
    for (_, troop) in iproduct!(0..500, 0..types).filter(|&(_, troop)| troop != standard) {
        let implied = links.iter().filter_map(|&(a, b, odds)| match troop {
            _ if troop == a => Some(values[b]? + odds),
            _ if troop == b => Some(values[a]? - odds),
            _ => None,
        });
        let implied = implied.collect_vec();
        values[troop] = (!implied.is_empty()).then(|| mean(&implied));
    }
    let misses = links.iter().filter_map(|&(a, b, odds)| Some(values[a]? - values[b]? - odds));
    let squares = misses.map(|miss| miss * miss).collect_vec();
    (values, Some(libm::expm1(mean(&squares).sqrt())))
}

impl Worth {
    fn in_words(&self) -> Answer {
        let valued = self.troops.iter().filter_map(|troop| Some((&troop.name, troop.points?)));
        let list = valued
            .sorted_by(|a, b| b.1.total_cmp(&a.1))
            .map(|(name, points)| format!("{name} {}", number(points.round())))
            .join(", ");
        let headline = match list.as_str() {
            "" => format!("No two troop types can be matched at odds of up to {LONGEST_ODDS} to 1"),
            list => format!("Points for a {}: {list}", self.counted_in),
        };
        let mut lines = Vec::new();
        lines.extend(self.lack_of_fit.map(|miss| {
            format!("The points typically miss a break-even number by {}: the rest depends on who meets whom, and on which side.", percent(miss))
        }));
        for Valued { name, .. } in &self.troops {
            let does_no_harm = |it: &Pairing| it.stalemate || it.helpless.as_ref() == Some(name);
            let on_both_sides = |one: &&Pairing| {
                self.pairings
                    .iter()
                    .filter(|it| it.troops.iter().all(|troop| one.troops.contains(troop)))
                    .all(does_no_harm)
            };
            let beaten = self
                .pairings
                .iter()
                .filter(|it| !it.stalemate && it.troops.contains(name))
                .filter(on_both_sides);
            let by = beaten.flat_map(|it| &it.troops).filter(|other| *other != name).unique().join(", ");
            lines.extend(
                (!by.is_empty())
                    .then(|| format!("`{name}` is helpless against {by}: it does next to no harm.")),
            );
        }
        let stalemates = self.pairings.iter().filter(|it| it.stalemate);
        let stalemates = stalemates.map(|it| it.troops.iter().sorted().join(" and ")).unique().join("; ");
        lines.extend((!stalemates.is_empty()).then(|| format!("Neither harms the other: {stalemates}.")));
        let unmatched = self.pairings.iter().filter(|it| it.break_even.is_none() && !it.stalemate).count();
        lines.extend((unmatched > 0).then(|| {
            format!(
                "In {}, even {LONGEST_ODDS} to 1 is not enough; the points leave that out.",
                counted(unmatched, "pairing")
            )
        }));
        lines.push("Fights are on open ground, without the scenario's special rules. The side that keeps more of its strength comes off better.".into());
        Answer { headline, lines }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn consistent_odds_fit_exactly_and_a_circle_does_not() {
        let (values, miss) = fit(4, &[(0, 1, 1.0), (1, 2, 0.5), (0, 2, 1.5)]);
        assert!((values[2].unwrap() + 1.5).abs() < 1e-9 && values[3].is_none() && miss.unwrap() < 1e-9);
        assert!(fit(3, &[(0, 1, 1.0), (1, 2, 1.0), (2, 0, 1.0)]).1.unwrap() > 1.0);
    }
}

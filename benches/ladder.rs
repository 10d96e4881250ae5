//! Measures how well the AI levels play: against each other, and against plans of one line.
//!
//!     cargo bench --bench ladder -- [FILTER]...
//!
//! Only the rows whose table and scenario hold every FILTER between them are played. Every figure has a 95%
//! margin, and one that misses its aim is marked.

mod common;

use std::fmt;
use std::ops::Range;

use sandtable::{Inputs, Runner, Scenario};
use sandtable_ai::Lore;
use sandtable_runner::{Job, Row};

use crate::common::{PLANS, UNPLANNED};

const EVEN_GAMES_PLAYED: u64 = 2000;
const PRACTICE_GAMES_PLAYED: u64 = 500;
const EVEN_EXPERT_GAMES: u64 = 64;
/// An expert has more to find in an unseen game, so fewer games show it.
const UNSEEN_EXPERT_GAMES: u64 = 32;
/// A side nearly always wins, or loses, if both players' scores are this close to the same end.
const LOPSIDED: f64 = 5.0;

/// A mean in points, and its margin of error.
#[derive(Clone, Copy)]
struct Mean(f64, f64);

impl Mean {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self(mean, 1.96 * (variance / count).sqrt())
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} ± {:.1}", self.0, self.1)
    }
}

/// How many games a comparison gets, and the loss that it has to exclude.
struct Test {
    games: Range<u64>,
    loss: f64,
}

const STRICT: Test = Test { games: 200..12_800, loss: 3.0 };
const WITH_EXPERT: Test = Test { games: 16..512, loss: 10.0 };

/// A scenario, with a level for one side of it and for the other.
struct Seat<'a> {
    scenario: &'a Scenario,
    lore: &'a Lore,
    side: usize,
    levels: [&'a str; 2],
}

impl Seat<'_> {
    /// The side's score and its margin of losses in each game.
    fn play(&self, runner: &Runner, games: Range<u64>) -> Vec<[f64; 2]> {
        let profiles =
            [0, 1].map(|side| self.levels[usize::from(side != self.side)].parse().expect("it is a level"));
        let job =
            Job { setup: &self.scenario.setup, lore: self.lore, profiles, seed: 1, games, watched: false };
        let rows = runner.rows(&[job]).expect("the games should play").remove(0);
        let margin = |row: &Row| if self.side == 0 { row.margin } else { -row.margin };
        rows.iter().map(|row| [100.0 * row.result(self.side), margin(row)]).collect()
    }
}

struct Bench {
    runner: Runner,
    filters: Vec<String>,
}

impl Bench {
    /// What `better` gains over `worse` on the same dice. The games are doubled until the test's loss is
    /// excluded by a margin and a quarter, which allows for looking several times.
    fn gain(&self, worse: &Seat<'_>, better: &Seat<'_>, test: &Test, by_losses_if_lopsided: bool) -> String {
        let (mut pairs, mut wanted) = (Vec::new(), test.games.start);
        loop {
            let games = pairs.len() as u64 + 1..wanted + 1;
            pairs.extend(
                worse.play(&self.runner, games.clone()).into_iter().zip(better.play(&self.runner, games)),
            );
            let scores =
                [Mean::of(pairs.iter().map(|it| it.0[0])).0, Mean::of(pairs.iter().map(|it| it.1[0])).0];
            let is_lopsided =
                scores.iter().all(|&it| it < LOPSIDED) || scores.iter().all(|&it| it > 100.0 - LOPSIDED);
            let measure = usize::from(is_lopsided && by_losses_if_lopsided);
            let gain = Mean::of(pairs.iter().map(|(worse, better)| better[measure] - worse[measure]));
            // A few games may all end alike, and show no spread. Something unseen in n tries may still happen 3 times in n.
            let gain = if measure == 0 { Mean(gain.0, gain.1.max(300.0 / pairs.len() as f64)) } else { gain };
            if gain.0 - 1.25 * gain.1 > -test.loss
                || gain.0 + 1.25 * gain.1 < -test.loss
                || wanted >= test.games.end
            {
                return format!(
                    "{gain}{}{}",
                    ["", " in losses"][measure],
                    mark(gain.0 - gain.1 > -test.loss)
                );
            }
            wanted *= 2;
        }
    }

    /// Prints a table's heading, and gives those of some scenarios that are wanted and leave the players a say.
    fn table(&self, title: &str, columns: &[&str], names: &[String]) -> Vec<(Inputs, Scenario)> {
        let key = title.split(':').next().unwrap_or_default();
        let is_wanted = |name: &&String| self.filters.iter().all(|it| key.contains(it) || name.contains(it));
        let scenarios: Vec<_> =
            names.iter().filter(is_wanted).filter_map(|name| common::open(name)).collect();
        if !scenarios.is_empty() {
            println!(
                "\n{title}\n\n| Scenario | Side | {} |\n|{}",
                columns.join(" | "),
                "---|".repeat(columns.len() + 2)
            );
        }
        scenarios
    }

    fn even_games(&self, title: &str, names: &[String], games: u64, pairs: &[([&str; 2], f64)]) {
        let columns: Vec<String> = pairs.iter().map(|([own, foe], _)| format!("{own} v {foe}")).collect();
        for (_, scenario) in self.table(title, &columns.iter().map(String::as_str).collect::<Vec<_>>(), names)
        {
            let lore = Lore::new(&scenario.setup);
            for side in 0..2 {
                let scores = pairs.iter().map(|&(levels, aim)| {
                    let results = Seat { scenario: &scenario, lore: &lore, side, levels }
                        .play(&self.runner, 1..games + 1);
                    let score = Mean::of(results.iter().map(|it| it[0]));
                    format!("{score}{}", mark(score.0 >= aim))
                });
                print_row(&scenario, side, scores);
            }
        }
    }

    fn steps_up(&self, title: &str, steps: &[[&str; 2]], test: &Test) {
        let columns: Vec<String> = steps.iter().map(|[from, to]| format!("{from} to {to}")).collect();
        let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
        for (_, scenario) in self.table(title, &columns, &common::bundled()) {
            let lore = Lore::new(&scenario.setup);
            for side in 0..2 {
                let seat =
                    |level| Seat { scenario: &scenario, lore: &lore, side, levels: [level, "veteran"] };
                print_row(
                    &scenario,
                    side,
                    steps.iter().map(|&[from, to]| self.gain(&seat(from), &seat(to), test, true)),
                );
            }
        }
    }

    fn simple_plans(&self) {
        let title = "plans: what a veteran with no plan scores over one with a plan of one line";
        for (inputs, scenario) in self.table(title, &PLANS.map(|(name, _)| name), &common::bundled()) {
            for side in 0..2 {
                let planned = |orders| {
                    common::planned(&inputs, &scenario, side, orders).map(|it| (Lore::new(&it.setup), it))
                };
                let (lore, unplanned) = planned(UNPLANNED).expect("anybody can be free");
                let unplanned = Seat { scenario: &unplanned, lore: &lore, side, levels: ["veteran"; 2] };
                let gains = PLANS.into_iter().map(|(_, orders)| match planned(orders) {
                    Some((lore, scenario)) => self.gain(
                        &Seat { scenario: &scenario, lore: &lore, ..unplanned },
                        &unplanned,
                        &STRICT,
                        false,
                    ),
                    None => "no objective".into(),
                });
                print_row(&scenario, side, gains);
            }
        }
    }
}

fn mark(is_met: bool) -> &'static str {
    if is_met { "" } else { " (missed)" }
}

fn print_row(scenario: &Scenario, side: usize, cells: impl Iterator<Item = String>) {
    println!(
        "| `{}` | {} | {} |",
        scenario.name,
        scenario.sides[side].key,
        cells.collect::<Vec<_>>().join(" | ")
    );
}

fn main() {
    let bench = Bench {
        runner: Runner::new(None).expect("threads should start"),
        filters: std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect(),
    };
    let [random, novice, veteran, expert] = ["random", "novice", "veteran", "expert"];
    let lower = [([novice, random], 65.0), ([veteran, random], 95.0), ([veteran, novice], 65.0)];
    // The unseen games were written after the AI was trained.
    let even = [vec!["mirror".into()], common::fixtures("unseen")].concat();
    bench.even_games("even: score in an even game", &even, EVEN_GAMES_PLAYED, &lower);
    bench.even_games(
        "practice: score in the games kept for training",
        &common::fixtures("practice"),
        PRACTICE_GAMES_PLAYED,
        &lower[2..],
    );
    bench.steps_up(
        "steps: gain from a step up, against a veteran",
        &[[random, novice], [novice, veteran]],
        &STRICT,
    );
    bench.simple_plans();
    let budgets = ["expert:20", "expert:200"].map(|level| ([level, veteran], 0.0));
    bench.even_games("budget: score with fewer playouts", &even[..1], 2 * EVEN_EXPERT_GAMES, &budgets);
    for (name, games) in even.chunks(1).zip([EVEN_EXPERT_GAMES, UNSEEN_EXPERT_GAMES]) {
        bench.even_games("expert duel: score in an even game", name, games, &[([expert, veteran], 65.0)]);
    }
    bench.steps_up("expert gain: gain from a step up, against a veteran", &[[veteran, expert]], &WITH_EXPERT);
}

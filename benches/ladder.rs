//! Measures how well the AI levels play: against each other, and against plans of one line.
//!
//!     cargo bench --bench ladder -- [FILTER] [GAMES]
//!
//! Only the tables and scenarios whose names hold FILTER are played. Every figure has a 95% interval.

use std::fmt;

use sandtable::{Inputs, Level, Runner, Scenario, Settings, bundled};
use sandtable_ai::Lore;
use sandtable_rules::program::Look;
use sandtable_runner::{Job, Row, Rows};

/// The symmetric scenarios. The players were tuned without sight of the second.
const EVEN_GAMES: [&str; 2] = ["mirror", "tests/fixtures/hex-command"];
/// An expert takes so much longer that it plays this many times fewer games.
const EXPERT_THRIFT: u64 = 10;

/// A mean in points, and its margin of error.
struct Mean(f64, f64);

impl Mean {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self(mean, 1.96 * (variance / count).sqrt())
    }

    /// How much more `after` has of something than `before`, game by game on the same dice.
    fn gain(before: &Rows, after: &Rows, measure: impl Fn(&Row) -> f64) -> Self {
        Self::of(before.iter().zip(after.iter()).map(|(before, after)| measure(after) - measure(before)))
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} ± {:.1}", self.0, self.1)
    }
}

struct Bench {
    runner: Runner,
    filter: String,
    games: u64,
}

impl Bench {
    /// Games with one level on a side and another against it.
    fn play(&self, scenario: &Scenario, lore: &Lore, side: usize, [own, enemy]: [Level; 2]) -> Rows {
        let games = if own == Level::Expert { self.games / EXPERT_THRIFT } else { self.games };
        let mut profiles = [enemy.into(); 2];
        profiles[side] = own.into();
        let job =
            Job { setup: &scenario.setup, lore, profiles, seed: 1, games: 1..games + 1, watched: false };
        self.runner.rows(&[job]).expect("the games should play").remove(0)
    }

    /// Prints a table's heading, and gives those of some scenarios that are wanted and leave the players a say.
    fn table(&self, title: &str, columns: &[&str], names: &[String]) -> Vec<(Inputs, Scenario)> {
        let wanted = names.iter().filter(|name| title.contains(&self.filter) || name.contains(&self.filter));
        let inputs = wanted.map(|name| Inputs::open(name).expect("the scenario should open"));
        let scenarios: Vec<_> = inputs.map(|inputs| (load(&inputs, &Settings::default()), inputs)).collect();
        if !scenarios.is_empty() {
            println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
        }
        let has_orders = |scenario: &Scenario| !scenario.setup.program.menus.is_empty();
        scenarios
            .into_iter()
            .filter(|(scenario, _)| has_orders(scenario))
            .map(|(scenario, inputs)| (inputs, scenario))
            .collect()
    }

    fn even_games(&self) {
        let columns = [
            "Scenario",
            "Side",
            "Novice v random",
            "Veteran v random",
            "Veteran v novice",
            "Expert v veteran",
        ];
        let [random, novice, veteran, expert] = Level::ALL;
        for (_, scenario) in
            self.table("even: score in an even game", &columns, &EVEN_GAMES.map(String::from))
        {
            let lore = Lore::new(&scenario.setup);
            for side in 0..2 {
                let scores = [[novice, random], [veteran, random], [veteran, novice], [expert, veteran]].map(
                    |levels| {
                        Mean::of(self.play(&scenario, &lore, side, levels).iter().map(score(side)))
                            .to_string()
                    },
                );
                println!("| {} | {} | {} |", scenario.name, scenario.sides[side].key, scores.join(" | "));
            }
        }
    }

    fn steps_up(&self) {
        let columns = ["Scenario", "Side", "Random to novice", "Novice to veteran", "Veteran to expert"];
        let title = "steps: gain in score, and in margin of losses, from a step up against a veteran";
        for (_, scenario) in self.table(title, &columns, &all_bundled()) {
            let lore = Lore::new(&scenario.setup);
            for side in 0..2 {
                let rows = Level::ALL.map(|level| self.play(&scenario, &lore, side, [level, Level::Veteran]));
                let margin = |row: &Row| if side == 0 { row.margin } else { -row.margin };
                let step = |pair: &[Rows]| {
                    format!(
                        "{}; {}",
                        Mean::gain(&pair[0], &pair[1], score(side)),
                        Mean::gain(&pair[0], &pair[1], margin)
                    )
                };
                let steps: Vec<String> = rows.windows(2).map(step).collect();
                println!("| {} | {} | {} |", scenario.name, scenario.sides[side].key, steps.join(" | "));
            }
        }
    }

    fn simple_plans(&self) {
        let columns = ["Scenario", "Side", "Sit still", "Rush", "Grab the objective last"];
        for (inputs, scenario) in
            self.table("plans: gain in score over a veteran with no plan", &columns, &all_bundled())
        {
            for (side, key) in scenario.sides.iter().map(|side| &side.key).enumerate() {
                let play = |orders: &str| {
                    let text = inputs.text(inputs.entry()).expect("a scenario has its own file");
                    let inputs = inputs.with_text(
                        inputs.entry(),
                        &format!("{text}\n[plans.{key}.simple]\norders = [{orders}]\n"),
                    );
                    let scenario = load(&inputs, &Settings::default().with_plan(key, "simple"));
                    self.play(&scenario, &Lore::new(&scenario.setup), side, [Level::Veteran; 2])
                };
                let unplanned = play("{ free = true }");
                let grab = objective(&scenario)
                    .map(|name| format!("{{ hold = {name:?}, when = 'turn == turn_limit' }}"));
                let gains =
                    [Some("{ stay = true }".into()), Some("{ rush = true }".into()), grab].map(|orders| {
                        orders.map_or("no objective".into(), |it| {
                            Mean::gain(&unplanned, &play(&it), score(side)).to_string()
                        })
                    });
                println!("| {} | {key} | {} |", scenario.name, gains.join(" | "));
            }
        }
    }
}

fn score(side: usize) -> impl Fn(&Row) -> f64 {
    move |row| 100.0 * row.result(side)
}

fn load(inputs: &Inputs, settings: &Settings) -> Scenario {
    Scenario::load(inputs, settings).unwrap_or_else(|problems| panic!("{problems}"))
}

fn all_bundled() -> Vec<String> {
    bundled().iter().map(|it| it.name.clone()).collect()
}

/// The first feature that maps show as an objective or a town.
fn objective(scenario: &Scenario) -> Option<&str> {
    let (terrain, kinds) = (&scenario.setup.scene.terrain, &scenario.setup.program.terrain_kinds);
    let prize =
        terrain.iter().find(|it| matches!(kinds[usize::from(it.kind)].look, Look::Objective | Look::Town));
    prize.map(|it| it.name.as_str())
}

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let bench = Bench {
        runner: Runner::new(None).expect("threads should start"),
        filter: arguments.iter().find(|it| it.parse::<u64>().is_err()).cloned().unwrap_or_default(),
        games: arguments.iter().find_map(|it| it.parse().ok()).unwrap_or(4000),
    };
    bench.even_games();
    bench.steps_up();
    bench.simple_plans();
}

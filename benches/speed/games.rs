//! Games a second, for every scenario and level.

use crate::table::{Aim, Row, Table, duration, figure};
use crate::timing::{Baseline, QUIET, Timed, beside};

const OF_GAMES: &str = "of its games";
const OF_UNIT_TURNS: &str = "of its unit-turns";
/// A game that the engine has never been tuned to.
const UNTUNED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/practice/hex-command");

/// The runs that have an aim, each about ten seconds long: the time in which a core should play 10,000 table games.
pub fn aims(baseline: Option<Baseline>) -> Table {
    let veterans = sandtable::bundled().into_iter().map(|scenario| (scenario.name, "veteran"));
    let others = ["novice", "expert"].map(|level| ("isandlwana".to_owned(), level));
    let row = |(scenario, level): (String, &'static str)| {
        Row::new(format!("`{scenario}`, {level}"), move || {
            let (run, pace) = beside(baseline, || play(&scenario, level, 10.0));
            let (unit, aim) = aim_of(&scenario, level);
            let (games, unit_turns) = (run.rate("/games"), run.rate("/unit_turns"));
            let ratio = pace
                .map(|it| if unit == OF_UNIT_TURNS { unit_turns / it.unit_turns } else { games / it.games });
            let figures = [
                figure(games),
                format!("{:.1}", run.figure("/length/turns/mean/value")),
                pace.map(|it| figure(it.games)).unwrap_or_default(),
            ];
            figures.into_iter().chain(aim.judge(ratio, unit)).collect()
        })
    };
    Table {
        title: "Games",
        heads: &[
            "Scenario and level",
            "Games a second",
            "Mean turns",
            "The baseline's games",
            "Ratio",
            "Aim",
            "Met",
        ],
        rows: veterans.chain(others).map(row).collect(),
    }
}

fn aim_of(scenario: &str, level: &str) -> (&'static str, Aim) {
    match (scenario, level) {
        ("isandlwana", "novice") => (OF_UNIT_TURNS, Aim::AtLeast(1.0 / 10.0)),
        ("isandlwana", "veteran") => (OF_UNIT_TURNS, Aim::AtLeast(1.0 / 40.0)),
        ("isandlwana", _) => (OF_GAMES, Aim::AtLeast(200.0 / 25e6)),
        ("rorkes-drift" | "rorkes-drift-small" | "fort-cumberland", _) => {
            (OF_GAMES, Aim::AtLeast(1.0 / 500.0))
        }
        ("axis-allies", _) => ("times its games", Aim::AtLeast(16.0)),
        ("risk", _) => ("times its games", Aim::None),
        _ => (OF_GAMES, Aim::AtLeast(1.0 / 200.0)),
    }
}

/// Every level, in runs of about a second, of which learning the rules can be a large part.
pub fn levels() -> Table {
    let bundled =
        sandtable::bundled().into_iter().map(|scenario| (format!("`{}`", scenario.name), scenario.name));
    let row = |(name, scenario): (String, String)| {
        Row::new(name, move || {
            let one = Timed::best_of(2, &format!("run {} --games 1 {QUIET}", quoted(&scenario)));
            let rate = |level| figure(play(&scenario, level, 1.0).rate("/games"));
            [duration(one.seconds)]
                .into_iter()
                .chain(["random", "novice", "veteran", "expert"].map(rate))
                .collect()
        })
    };
    Table {
        title: "Short runs",
        heads: &["Scenario", "One game", "Random, games a second", "Novice", "Veteran", "Expert"],
        rows: bundled.chain([("A hex game from the tests".into(), UNTUNED.into())]).map(row).collect(),
    }
}

fn play(scenario: &str, level: &str, seconds: f64) -> Timed {
    Timed::lasting(seconds, &format!("run {} --ai {level} {QUIET}", quoted(scenario)))
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).expect("it has no null").into_owned()
}

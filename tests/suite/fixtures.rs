//! What the tests play.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use sandtable::polars::frame::DataFrame;
use sandtable::{Inputs, Level, Options, Runner, Scenario, Settings};
use sandtable_report::folder::write_frame;

pub const DUEL_RULES: &str = r#"rules "Duel"
param hit = 5 in 1..7 "The score that hits."
troop man { figures = 4 }
turn {
    together {
        for unit in units {
            for foe in unit.enemies { foe.figures -= roll unit.figures d6 scoring hit+ }
        }
    }
}
"#;

/// A quick, even game with no table, whose first unit has a name that a spreadsheet would run.
pub const DUEL: &str = r#"format = 1
title = "Duel"
rules = "duel"
turn_limit = 20
[sides.left]
[sides.right]
[units."=1+1"]
side = "left"
troop = "man"
[units.Other]
side = "right"
troop = "man"
"#;

/// The duel, with more rules and these settings.
pub fn duel(more_rules: &str, settings: Settings) -> Scenario {
    let inputs =
        Inputs::from_text("duel", DUEL).with_text("duel.rules", &format!("{DUEL_RULES}{more_rules}"));
    load(&inputs, &settings)
}

pub fn load(inputs: &Inputs, settings: &Settings) -> Scenario {
    Scenario::load(inputs, settings).unwrap_or_else(|problems| panic!("{problems}"))
}

/// Every bundled scenario.
pub fn scenarios() -> &'static [Scenario] {
    static ALL: LazyLock<Vec<Scenario>> = LazyLock::new(|| {
        let open = |name: &str| load(&Inputs::open(name).unwrap(), &Settings::default());
        sandtable::bundled().iter().map(|bundled| open(&bundled.name)).collect()
    });
    &ALL
}

/// Checks each bundled scenario, or only the one that the variable `SCENARIO` names. One that fails does not hide the rest.
pub fn each_scenario(check: impl Fn(&Scenario)) {
    let only = std::env::var("SCENARIO").ok();
    let chosen =
        scenarios().iter().filter(|scenario| only.as_ref().is_none_or(|name| *name == scenario.name));
    let results: Vec<_> =
        chosen.map(|it| (&it.name, catch_unwind(AssertUnwindSafe(|| check(it))).is_ok())).collect();
    assert!(!results.is_empty(), "no scenario is called {only:?}");
    let failed: Vec<_> = results.iter().filter(|(_, passed)| !passed).map(|(name, _)| name).collect();
    assert!(failed.is_empty(), "this fails for {failed:?}");
}

pub fn runner(threads: usize) -> Runner {
    Runner::new(NonZeroUsize::new(threads)).unwrap()
}

/// So many games, watched as for a report.
pub fn detailed(games: u64, level: Level) -> Options {
    Options { games, profiles: [level.into(); 2], detailed: true, ..Options::default() }
}

pub fn csv(frame: &DataFrame) -> String {
    let mut bytes = Vec::new();
    write_frame(&mut bytes, frame, true).unwrap();
    String::from_utf8(bytes).unwrap()
}

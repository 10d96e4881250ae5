//! A move whose length depends on how far it turns.

use sandtable::{Inputs, Level, Options, Run, Settings};
use sandtable_report::{Detail, Replay};

use crate::fixtures::load;

const RULES: &str = r#"rules "Wheeling"
troop foot { figures = 1, width = 1", depth = 1" }
action march(unit) once a turn
    moves up to 8" - (6" if move.turn > 45)
{
    if move.length > 2.1" {
        if move.turn > 45 { note "a free wheel" } else { note "a full march" }
    } else if move.turn > 45 {
        note "a slow wheel"
    }
}
turn {
    for side in sides { side must once march }
}
"#;

const SCENARIO: &str = r#"format = 1
title = "Wheeling"
rules = "wheeling"
turn_limit = 100
table = { width = 60, depth = 60 }
sides = { left = {}, right = {} }
units.A = { side = "left", troop = "foot", at = [20, 30] }
units.B = { side = "right", troop = "foot", at = [40, 30] }
"#;

#[test]
fn only_a_move_that_turns_pays_for_it() {
    let inputs = Inputs::from_text("wheeling", SCENARIO).with_text("wheeling.rules", RULES);
    let scenario = load(&inputs, &Settings::default());
    let run = Run::new(&scenario, Options { profiles: [Level::Random.into(); 2], ..Options::default() });
    let text = Replay::record(&scenario.setup, &run.lore, run.options.profiles, 1, 1, Detail::Play).text();
    assert!(text.contains("a full march") && text.contains("a slow wheel"), "{text}");
    assert!(!text.contains("a free wheel"), "{text}");
}

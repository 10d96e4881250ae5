//! The code in the manual, and a game written from the manual alone.

use sandtable::{Inputs, Level, Options, Run, Settings};

use crate::cli::Desk;
use crate::fixtures::{load, runner};

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");
const LANGUAGE: &str = include_str!("../../docs/language.md");
const SCENARIOS: &str = include_str!("../../docs/scenarios.md");
const HEX_COMMAND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/practice/hex-command");

/// What the language reference's fragments mention but do not declare.
const UNSTATED: &str = r#"
every unit { charging = false, rallying = false }
every terrain { obstacle = false }
troop gun { }
"#;

/// The text of each of a page's code blocks that is marked with this language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.filter(|(mark, _)| mark.trim() == language).map(|(_, text)| text).collect()
}

#[track_caller]
fn assert_examples_pass(inputs: &Inputs) {
    let results = inputs.run_examples(&Settings::default()).unwrap_or_else(|problems| panic!("{problems}"));
    let failures: Vec<_> = results.iter().filter_map(|result| result.failure.as_deref()).collect();
    assert!(!results.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

fn tutorial_desk() -> Desk {
    let desk = Desk::new();
    desk.write("hill/hill.rules", &blocks(TUTORIAL, "rules").join("\n"));
    desk.write("hill/scenario.toml", blocks(TUTORIAL, "toml")[0]);
    desk
}

#[test]
fn the_tutorials_game_can_go_either_way() {
    let desk = tutorial_desk();
    assert_examples_pass(&Inputs::open(desk.path("hill").to_str().unwrap()).unwrap());
    let outcomes = &desk.json("run hill --games 200 --no-report")["outcomes"];
    let wins = ["attackers", "defenders"].map(|side| outcomes[side].as_u64().unwrap());
    assert!(wins[0] > 0 && wins[1] > 0 && wins[0] + wins[1] == 200, "{outcomes}");
}

#[test]
fn every_command_of_the_tutorial_succeeds() {
    let desk = tutorial_desk();
    let script = blocks(TUTORIAL, "sh").concat();
    assert!(!script.is_empty());
    for line in script.lines() {
        let command = line.strip_prefix("sandtable ").unwrap();
        // The reader plays more games than a test has time for.
        match command.split_once("--games ") {
            Some((start, _)) => desk.exits(0, &format!("{start}--games 100")),
            None => desk.exits(0, command),
        };
    }
}

#[test]
fn the_language_references_book_passes_its_example() {
    let desk = Desk::new();
    desk.write("volleys.rules", blocks(LANGUAGE, "")[0]);
    assert_examples_pass(&Inputs::open(desk.path("volleys.rules").to_str().unwrap()).unwrap());
}

#[test]
fn every_fragment_of_the_language_reference_compiles() {
    let (desk, blocks) = (Desk::new(), blocks(LANGUAGE, ""));
    // The fragments declare fields of their own, so they stand in for those of the opening book.
    let opening: Vec<_> = blocks[0].lines().filter(|line| !line.starts_with("every unit")).collect();
    let fragments = blocks[1..].iter().enumerate().map(|(index, &block)| {
        if block.starts_with("let ") {
            format!("rule fragment_{index}(unit) {{\n{block}}}\n")
        } else {
            block.into()
        }
    });
    desk.write("all.rules", &(opening.join("\n") + UNSTATED + &fragments.collect::<String>()));
    desk.exits(0, "check all.rules");
}

#[test]
fn the_scenario_references_example_plays() {
    let scenario = load(&Inputs::from_text("ford", blocks(SCENARIOS, "toml")[0]), &Settings::default());
    let options = Options { games: 4, ..Options::default() };
    assert_eq!(Run::new(&scenario, options).collect(&runner(1)).unwrap().1.games, 4);
}

#[test]
fn the_hex_game_passes_its_examples() {
    assert_examples_pass(&Inputs::open(HEX_COMMAND).unwrap());
}

#[test]
fn a_veteran_beats_random_play_at_the_hex_game_from_either_side() {
    let scenario = load(&Inputs::open(HEX_COMMAND).unwrap(), &Settings::default());
    for side in 0..2 {
        let mut options = Options { games: 40, profiles: [Level::Random.into(); 2], ..Options::default() };
        options.profiles[side] = Level::Veteran.into();
        let (_, summary) = Run::new(&scenario, options).collect(&runner(1)).unwrap();
        assert!(summary.sides[side].wins.games >= 30, "{}", summary.verdict.headline);
    }
}

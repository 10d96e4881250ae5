//! Small positions with one clearly right line. Each is a scenario in `puzzles/` whose side `us` is the one
//! on trial, and whose measure "Solved" says whether it found the line.

use std::fs;
use std::path::{Path, PathBuf};

use sandtable_ai::{Level, Lore, Match};
use sandtable_scenario::{Inputs, Scenario, Settings};

const GAMES: u64 = 20;

fn puzzles() -> Vec<PathBuf> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/puzzles")).unwrap();
    let files = folder.map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|ending| ending == "toml")).collect()
}

/// In how many games a level finds the line.
fn solved(puzzle: &Path, level: Level) -> u64 {
    let scenario = Inputs::open(puzzle).and_then(|inputs| Scenario::load(&inputs, &Settings::default()));
    let scenario = scenario.unwrap_or_else(|problems| panic!("{problems}"));
    let mut profiles = [Level::Novice.into(); 2];
    profiles[scenario.side("us").unwrap()] = level.into();
    let (setup, lore) = (&scenario.setup, Lore::new(&scenario.setup));
    let measure = setup.program.measures.iter().position(|(name, _)| name == "Solved").unwrap();
    let mut players = Match::new(setup, &lore, profiles);
    let solves = |&game: &u64| {
        players.play(1, game, &mut ()).unwrap();
        players.game().measure(measure).unwrap() > 0.0
    };
    (0..GAMES).filter(solves).count() as u64
}

/// The puzzles on which a level's count of solved games is not acceptable.
fn failures(level: Level, acceptable: impl Fn(u64) -> bool) -> Vec<String> {
    let puzzles = puzzles();
    assert!(puzzles.len() >= 20);
    let results = puzzles.iter().map(|puzzle| (puzzle.file_stem().unwrap().display(), solved(puzzle, level)));
    results
        .filter(|(_, count)| !acceptable(*count))
        .map(|(name, count)| format!("{name}: {count} of {GAMES}"))
        .collect()
}

#[test]
fn the_veteran_finds_every_line() {
    assert_eq!(failures(Level::Veteran, |count| count >= GAMES - 1), [""; 0]);
}

#[test]
fn no_puzzle_solves_itself() {
    assert_eq!(failures(Level::Random, |count| count < GAMES - 1), [""; 0]);
}

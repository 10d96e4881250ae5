//! Games in styles that no bundled one has. The benchmarks measure how well they are played; these tests
//! catch a player that has stopped understanding them.

use std::fs;

use sandtable::{Inputs, Level, Options, Profile, Run, Scenario, Settings};
use sandtable_runner::Row;

use crate::fixtures::{load, runner};

/// Symmetric practice games that are played often enough to hold each to a figure of its own.
const WATCHED_CLOSELY: [&str; 14] = [
    "bocage",
    "bridge-fists",
    "cold-trap",
    "frontier",
    "hex-command",
    "howdah",
    "ironshanks",
    "reivers",
    "saltwells",
    "shieldwall",
    "slack-water",
    "slow-match",
    "squares",
    "wreckers",
];

fn practice(name: &str) -> Scenario {
    open(&format!("tests/fixtures/practice/{name}"))
}

fn open(path: &str) -> Scenario {
    load(&Inputs::open(path).unwrap(), &Settings::default())
}

fn games(folder: &str) -> Vec<Scenario> {
    let folders = fs::read_dir(format!("tests/fixtures/{folder}")).unwrap();
    let games: Vec<_> = folders.map(|entry| open(entry.unwrap().path().to_str().unwrap())).collect();
    assert!(games.len() >= 6);
    games
}

fn rows(scenario: &Scenario, players: [impl Into<Profile>; 2], games: u64) -> Vec<Row> {
    let run = Run::new(scenario, Options { profiles: players.map(Into::into), ..Options::default() });
    runner(2).rows(&[run.job(1..games + 1)]).unwrap().remove(0).to_vec()
}

/// The first side's score in points.
fn score(scenario: &Scenario, levels: [Level; 2], games: u64) -> f64 {
    100.0 * rows(scenario, levels, games).iter().map(|row| row.result(0)).sum::<f64>() / games as f64
}

/// One level's score against another, over so many games on each side.
fn duel(scenario: &Scenario, [own, enemy]: [Level; 2], games: u64) -> f64 {
    score(scenario, [own, enemy], games).midpoint(100.0 - score(scenario, [enemy, own], games))
}

#[test]
fn a_novice_beats_random_play_and_a_veteran_beats_a_novice() {
    for game in WATCHED_CLOSELY.map(practice) {
        let novice = score(&game, [Level::Novice, Level::Random], 50);
        let veteran = score(&game, [Level::Veteran, Level::Novice], 400);
        assert!(novice > 75.0 && veteran > 52.0, "{}: {novice} and {veteran}", game.name);
    }
}

#[test]
fn a_novice_beats_random_play_in_every_game() {
    for game in games("practice").into_iter().chain(games("unseen")) {
        let score = duel(&game, [Level::Novice, Level::Random], 10);
        assert!(score > 50.0, "{}: {score}", game.name);
    }
}

#[test]
fn a_veteran_beats_a_novice_in_games_that_it_has_practised_and_in_games_that_it_has_not() {
    for (folder, games_a_side) in [("practice", 20), ("unseen", 100)] {
        let duel = |game: &Scenario| duel(game, [Level::Veteran, Level::Novice], games_a_side);
        let scores: Vec<_> = games(folder).iter().map(duel).collect();
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        assert!(mean > 60.0 && scores.iter().all(|&it| it > 25.0), "{folder}: {scores:?}");
    }
}

#[test]
fn a_symmetric_game_comes_out_even() {
    for game in games("unseen").into_iter().chain(WATCHED_CLOSELY.map(practice)).chain([open("mirror")]) {
        let score = score(&game, [Level::Veteran; 2], 400);
        assert!((41.0..59.0).contains(&score), "{}: {score}", game.name);
    }
}

/// In the first, a unit is dazed until it next acts, so what a blow is worth depends on who acts first. In
/// the second, some units start midway between two objectives. In the third, the sides bid in secret to go first.
#[test]
fn neither_who_goes_first_nor_a_tie_teaches_the_sides_different_lessons() {
    for name in ["mushroom-moot", "widows-mills", "onager-dust"] {
        let score = score(&practice(name), [Level::Novice; 2], 1000);
        assert!((44.0..56.0).contains(&score), "{name}: {score}");
    }
}

/// These rules favour whoever lets the enemy come on.
#[test]
fn veterans_do_not_stand_off_all_day() {
    let rows = rows(&open("hill-road"), [Level::Veteran; 2], 200);
    let drawn = rows.iter().filter(|row| row.result(0) == 0.5).count();
    assert!(drawn < 30, "{drawn} of 200 were drawn");
}

#[test]
fn a_style_tells_in_a_skirmish() {
    let mirror = open("mirror");
    let [bold, steady, cautious] = ["veteran:bold", "veteran", "veteran:cautious"].map(|player| {
        let players = [player.parse::<Profile>().unwrap(); 2];
        rows(&mirror, players, 100).iter().map(|row| u64::from(row.unit_turns)).sum::<u64>()
    });
    assert!(bold < steady && steady < cautious, "units lasted {bold}, {steady} and {cautious} turns");
}

#[test]
fn guns_that_point_sideways_are_brought_to_bear() {
    let score = duel(&practice("cloud-galleons"), [Level::Veteran, Level::Random], 50);
    assert!(score >= 95.0, "{score}");
}

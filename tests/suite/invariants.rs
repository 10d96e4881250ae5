//! What holds in every game of every scenario.

use std::collections::BTreeSet;

use sandtable::{Inputs, Level, Run, Settings};
use sandtable_ai::{Lore, Match, Spectator};
use sandtable_resolver::{Fault, Game, Observer};

use crate::fixtures::{detailed, each_scenario, load, runner, scenarios};

#[test]
fn every_example_passes() {
    let names =
        sandtable_scenario::bundled_books().into_iter().chain(scenarios().iter().map(|it| it.name.clone()));
    let run = |name: String| Inputs::open(&name).and_then(|inputs| inputs.run_examples(&Settings::default()));
    let results: Vec<_> =
        names.flat_map(|name| run(name).unwrap_or_else(|problems| panic!("{problems}"))).collect();
    let failures: BTreeSet<_> = results.iter().filter_map(|result| result.failure.clone()).collect();
    assert!(!results.is_empty() && failures.is_empty(), "{}", Vec::from_iter(failures).join("\n"));
}

#[test]
fn every_variant_plays() {
    for bundled in sandtable::bundled() {
        for variant in &bundled.variants {
            let scenario = load(
                &Inputs::open(&bundled.name).unwrap().with_variant(variant).unwrap(),
                &Settings::default(),
            );
            let played = Run::new(&scenario, detailed(2, Level::Novice)).collect(&runner(1));
            assert_eq!(played.unwrap_or_else(|error| panic!("{variant}: {error}")).1.games, 2);
        }
    }
}

#[test]
fn games_and_figures_are_all_accounted_for() {
    each_scenario(|scenario| {
        for level in [Level::Random, Level::Novice] {
            let (games, summary) = Run::new(scenario, detailed(4, level)).collect(&runner(1)).unwrap();
            let outcomes = [summary.sides[0].wins, summary.sides[1].wins, summary.draws, summary.unfinished];
            assert_eq!(outcomes.iter().map(|share| share.games).sum::<u64>(), 4);
            assert_eq!(summary.endings.iter().map(|ending| ending.share.games).sum::<u64>(), 4);
            for (side, info) in scenario.sides.iter().enumerate() {
                let units =
                    || summary.play.iter().flat_map(|play| &play.units).filter(|unit| unit.side == side);
                let start: f64 = units().map(|unit| f64::from(unit.figures)).sum();
                let left: f64 = units().map(|unit| unit.figures_left).sum();
                let lost: f64 = units().flat_map(|unit| &unit.lost).sum();
                let column = games.column(&format!("{}_figures_lost", info.key)).unwrap();
                let lost_by_rows = column.as_materialized_series().mean().unwrap();
                assert!(
                    (start - left - lost).abs() < 1e-9,
                    "{} {}: {start} - {left} - {lost}",
                    scenario.name,
                    info.key
                );
                assert!((lost_by_rows - lost).abs() < 1e-9, "{} {}", scenario.name, info.key);
            }
        }
    });
}

/// Checks the table at the end of every turn.
struct Umpire<'a> {
    scenario: &'a str,
    turns: u32,
}

impl Observer for Umpire<'_> {}

impl Spectator for Umpire<'_> {
    fn turn_ended(&mut self, game: &mut Game) -> Result<(), Fault> {
        assert_eq!(game.violation()?, None, "{}", self.scenario);
        let (ground, board, units) = (&game.setup().ground, game.state().board(), game.state().in_play());
        for (a, b) in units.iter().flat_map(|a| units.iter().filter(move |&b| a < b).map(move |b| (a, b))) {
            assert_eq!(board.sees(ground, a, b), board.sees(ground, b, a), "{}: {a} and {b}", self.scenario);
        }
        self.turns += 1;
        Ok(())
    }
}

#[test]
fn random_play_keeps_the_table_legal() {
    each_scenario(|scenario| {
        let lore = Lore::new(&scenario.setup);
        let mut contest = Match::new(&scenario.setup, &lore, [Level::Random.into(); 2]);
        let mut umpire = Umpire { scenario: &scenario.name, turns: 0 };
        for game in 1..=4 {
            contest.play(7, game, &mut umpire).unwrap();
        }
        assert!(umpire.turns >= 4);
    });
}

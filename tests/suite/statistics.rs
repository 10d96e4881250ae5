//! The figures of a run, on games whose answers are known.

use sandtable::summary::NotableKind;
use sandtable::{Level, Options, Run, RunError, Settings, Summary};

use crate::fixtures::{csv, detailed, duel, runner};

fn summary(rules: &str, settings: Settings, games: u64) -> Summary {
    Run::new(&duel(rules, settings), detailed(games, Level::Novice)).collect(&runner(2)).unwrap().1
}

#[test]
fn armies_that_cannot_hurt_each_other_end_with_a_label() {
    let summary = summary("", Settings::default().with("hit", 7), 20);
    assert_eq!((summary.unfinished.games, summary.length.at_limit.games), (20, 20));
    assert_eq!(summary.verdict.headline, "Neither side ever wins");
    assert!(summary.casualty_ratio.strength.is_none() && summary.casualty_ratio.undefined_games == 20);
    let table = csv(&sandtable_analysis::frame::summary(&summary).unwrap());
    assert!(
        table.contains("casualty_ratio_men,,,,\n") && !table.contains("NaN") && !table.contains(",inf"),
        "{table}"
    );
}

#[test]
fn an_all_win_run_has_a_finite_interval() {
    let summary = summary("victory { win left \"always\" }", Settings::default(), 50);
    let rate = summary.sides[0].wins.rate;
    assert_eq!((rate.value, rate.high, summary.favoured), (1.0, 1.0, Some(0)));
    assert!((rate.low - 0.92865).abs() < 1e-5, "{rate:?}");
    assert_eq!(summary.play.unwrap().suspense.usually_decided, Some(0));
}

#[test]
fn losses_are_counted_in_figures_and_men() {
    let settings = Settings::default()
        .with("hit", 1)
        .with("units.other.figures", 6)
        .with("sides.left.men_per_figure", 20);
    let summary = summary("", settings.with("sides.left.history", "{ losses = 80 }"), 10);
    let [left, right] = &summary.sides;
    assert_eq!(
        [left.strength.lost.mean.value, left.men.lost.mean.value, right.men.lost.mean.value],
        [4.0, 80.0, 4.0]
    );
    assert_eq!(left.men.history.unwrap().percentile, 50.0);
    assert_eq!(
        [summary.casualty_ratio.strength, summary.casualty_ratio.men].map(|it| it.unwrap().value),
        [1.0, 20.0]
    );
    let play = summary.play.unwrap();
    assert_eq!(play.strength_by_turn.each_ref().map(|bands| bands[1].median), [0.0, 0.33]);
    assert_eq!([play.units[0].survived.value, play.units[1].survived.value], [0.0, 1.0]);
}

#[test]
fn notable_games_are_what_they_are_called() {
    let scenario = duel("", Settings::default());
    let run = Run::new(&scenario, Options { games: 300, ..Options::default() });
    let (_, summary) = run.collect(&runner(2)).unwrap();
    let rows = runner(1).rows(&[run.job(1..301)]).unwrap().remove(0);
    assert_eq!(summary.notable.len(), 4);
    for pick in summary.notable {
        let row = rows[pick.game as usize - 1];
        assert!(match pick.kind {
            NotableKind::TypicalWin(side) => row.result(side) == 1.0,
            NotableKind::Closest => rows.iter().all(|other| other.margin.abs() >= row.margin.abs()),
            NotableKind::MostExtreme => rows.iter().all(|other| other.margin.abs() <= row.margin.abs()),
        });
    }
}

#[test]
fn a_precision_stops_at_the_same_game_on_any_threads() {
    let scenario = duel("", Settings::default().with("units.other.figures", 6));
    let run = Run::new(&scenario, Options { precision: Some(2.0), ..Options::default() });
    let [(alone, summary), (shared, _)] = [1, 7].map(|threads| run.collect(&runner(threads)).unwrap());
    assert_eq!(csv(&alone), csv(&shared));
    assert!(summary.games < Options::games_for(2.0) && summary.partial_of.is_none());
    assert!(summary.sides.iter().all(|side| side.wins.rate.high - side.wins.rate.low <= 0.04));
}

#[test]
fn the_first_game_that_faults_is_the_one_reported() {
    let scenario = duel("game { x = 0.5 }\nsetup { game.x = 1 / (roll d100 - 1) }", Settings::default());
    let run = Run::new(&scenario, Options::default());
    let [alone, shared] = [1, 7].map(|threads| match runner(threads).rows(&[run.job(1..5000)]) {
        Err(RunError::Fault { game, .. }) => game,
        _ => panic!("one game in a hundred divides by zero"),
    });
    assert_eq!(alone, shared);
    assert_eq!(runner(1).rows(&[run.job(1..alone)]).unwrap()[0].len() as u64, alone - 1);
}

use sandtable_studies::Question;
use sandtable_studies::matchups::Matchups;
use sandtable_studies::scale::Scale;

use crate::{AIMED_FIRE, exact, refusal, study, texts, toy};

fn scale() -> Scale {
    Scale { games: 400, own: None }
}

#[test]
fn aimed_fire_follows_the_square_law_and_duels_the_linear() {
    for (dice, exponent) in [(AIMED_FIRE, 2.0), ("min(unit.figures, target.figures)", 1.0)] {
        let fit = scale().answer(&toy(dice, "rifleman")).unwrap().lanchester.unwrap();
        assert!((fit.exponent.value / exponent - 1.0).abs() < 0.1 && fit.lack_of_fit < 0.05, "{fit:?}");
    }
}

#[test]
fn the_ratio_that_matches_history_has_the_spread_of_single_games() {
    let found = scale().answer(&toy(AIMED_FIRE, "rifleman")).unwrap();
    let (blue, history) = (&found.losses[1], found.losses[1].history.as_ref().unwrap());
    assert_eq!([history.ratio_low.unwrap(), history.percentile], [400.0 / 20.0, 100.0]);
    assert!(history.ratio_high.unwrap() > 400.0 / blue.figures_lost.p25);
    assert!(blue.hits.unwrap().per_figure.value >= 1.0 && found.losses[0].hits.is_none());
}

#[test]
fn a_smaller_game_keeps_the_win_rate() {
    let study = study("risk", &["attackers=40", "defenders=40"]);
    let found =
        Scale { own: Some("defender=12".into()), games: 2000 }.answer(&study).unwrap().rescaled.unwrap();
    assert!(found.figures[1] == 12 && found.figures[0] > 12 && found.resized_units && found.units == [1, 1]);
    assert!((exact(&study, &found.changes)[1] - exact(&study, &[])[1]).abs() < 0.05, "{found:?}");
    assert!(refusal(&Scale { own: Some("defender".into()), ..scale() }, &study).contains("SIDE=FIGURES"));
}

#[test]
fn four_times_the_skill_is_worth_twice_the_points_and_none_is_helpless() {
    let question = Matchups { troops: texts(&["rifleman", "marksman", "porter"]), ..Matchups::default() };
    let found = question.answer(&toy(AIMED_FIRE, "marksman")).unwrap();
    assert!((found.troops[1].points.unwrap() / 200.0 - 1.0).abs() < 0.1, "{found:?}");
    assert!(found.troops[2].points.is_none());
    assert!(
        found
            .answer
            .lines
            .iter()
            .any(|line| line.contains("`porter` is helpless against rifleman, marksman"))
    );
}

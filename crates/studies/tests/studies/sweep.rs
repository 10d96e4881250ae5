use sandtable_studies::Question;
use sandtable_studies::sweep::Sweep;

use crate::{exact, refusal, study, texts};

fn sweep(vary: &[&str]) -> Sweep {
    Sweep { vary: texts(vary), ..Sweep::default() }
}

#[test]
fn a_curve_crosses_where_the_exact_odds_do() {
    let study = study("risk", &[]);
    let [nine, ten] = [9, 10].map(|it| exact(&study, &[("attackers".into(), it.to_string())])[1]);
    let point = sweep(&["attackers=6..14"]).answer(&study).unwrap().balance_point.unwrap();
    assert!(point.covers(9.0 + (0.5 - nine) / (ten - nine)) && point.half_width() < 0.6, "{point:?}");
}

#[test]
fn two_factors_make_a_grid_with_holes_where_nothing_can_be_played() {
    let question = sweep(&["attacker_infantry=0,3", "attacker_tanks=0..4:2"]);
    let found = question.answer(&study("axis-allies", &["attacker_fighters=0"])).unwrap();
    assert_eq!((found.points.len(), found.played().count()), (6, 5));
    assert!(found.points[0].skipped.as_ref().unwrap().contains("no units"));
}

#[test]
fn three_factors_fill_the_space_and_the_idle_one_shows() {
    let question =
        Sweep { games: 100, ..sweep(&["attackers=3..20", "defenders=9..11", "turn_limit=100..400"]) };
    let found = question.answer(&study("risk", &[])).unwrap();
    assert!((50..=60).contains(&found.points.len()));
    assert!(
        found.trends[0].swing > 2.0 * found.trends[2].swing
            && found.answer.headline.starts_with("`attackers`")
    );
}

#[test]
fn mistakes_are_named_before_any_game() {
    let study = study("risk", &[]);
    for (vary, cause) in [
        (&["atackers"][..], "attackers"),
        (&["attackers=5..900"], "outside the parameter's range"),
        (&["attackers=five..9"], "not a number"),
        (&["attackers=1..9:0"], "step"),
        (&["attackers="], "empty"),
        (&["attackers", "Attackers=3,4"], "twice"),
        (&["attackers=1..200:1", "defenders=1..200:1"], "not 40000"),
    ] {
        let refusal = refusal(&sweep(vary), &study);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

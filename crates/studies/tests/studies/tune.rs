use sandtable_scenario::{Inputs, Scenario, Settings};
use sandtable_studies::Question;
use sandtable_studies::tune::Tune;

use crate::{exact, loaded, refusal, study, texts, truth};

fn tune(vary: &[&str]) -> Tune {
    Tune { vary: texts(vary), ..Tune::default() }
}

#[test]
fn one_knob_takes_under_a_fifth_of_a_grid() {
    let question = tune(&["attackers=1..41"]);
    let (fair, games) = truth::tuning(&mut study("risk", &["attackers=3"]), &question, 5);
    assert!(fair == 1.0 && 5 * games <= 41 * question.games, "{fair} {games}");
}

#[test]
fn three_knobs_take_under_a_fifth_of_a_grid() {
    let question = tune(&["attacker_infantry=8..16", "attacker_tanks=0..8", "defender_infantry=12..20"]);
    let (fair, games) = truth::tuning(&mut study("axis-allies", &["attacker_tanks=1"]), &question, 1);
    assert!(fair == 1.0 && 5 * games <= 729 * question.games, "{fair} {games}");
}

#[test]
fn where_one_side_always_wins_the_margin_leads_on_through_two_knobs() {
    let study = study("risk", &["attackers=2", "defenders=60"]);
    let found = tune(&["attackers=2..14", "defenders=14..60"]).answer(&study).unwrap();
    assert!(found.baseline.value == 0.0 && found.fixes[0].changes.len() == 2, "{found:?}");
    assert!((exact(&study, &found.fixes[0].changes)[1] - 0.5).abs() < 0.05);
}

#[test]
fn a_game_cut_short_is_not_a_fix() {
    let found =
        tune(&["turn_limit=1..400", "attackers=3..5"]).answer(&study("risk", &["attackers=3"])).unwrap();
    assert!(!found.reached && found.answer.headline.contains("out of reach"), "{found:?}");
    assert!(found.nearest.unwrap().changes.contains(&("attackers".into(), "5".into())));
}

#[test]
fn unasked_it_offers_forces_and_leaves_a_fair_game_alone() {
    let found = tune(&[]).answer(&study("risk", &["attackers=20"])).unwrap();
    let turned: Vec<_> = found.fixes.iter().map(|fix| fix.changes[0].0.as_str()).collect();
    assert_eq!(turned, ["attackers", "defenders"]);
    let fair = tune(&[]).answer(&study("axis-allies", &[])).unwrap();
    assert!(fair.reached && fair.fixes.is_empty());
}

#[test]
fn any_measure_can_be_the_target() {
    let (study, length) = (study("risk", &[]), Tune { measure: "turns".into(), ..tune(&["defenders"]) });
    assert!(refusal(&length, &study).contains("needs a target"));
    let found = Tune { target: Some(4.0), ..length }.answer(&study).unwrap();
    assert!((found.fixes[0].estimate.value - 4.0).abs() <= 0.4, "{found:?}");
}

#[test]
fn a_fix_is_written_as_a_scenario_with_its_variant() {
    let inputs = Inputs::open("two-towns").unwrap().with_variant("four-boxes").unwrap();
    let (study, changes) = (truth::study_of(inputs, &["wear=7"]), [("turn_limit".into(), "9".into())]);
    let extension = study.inputs.extension(&study.settings_with(&changes)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in extension.files.into_iter().chain([("fix.toml".into(), extension.text.into_bytes())])
    {
        std::fs::create_dir_all(folder.path().join(&name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let read =
        Scenario::load(&Inputs::open(folder.path().join("fix.toml")).unwrap(), &Settings::default()).unwrap();
    let values =
        |it: &Scenario| it.knobs().into_iter().map(|knob| (knob.path, knob.value)).collect::<Vec<_>>();
    assert_eq!(values(&read), values(&loaded(&study, &changes)));
}

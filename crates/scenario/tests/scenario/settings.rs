//! Settings, and the knobs that say which there are.

use sandtable_rules::Domain;
use sandtable_scenario::KnobKind;
use sandtable_table::{Spot, Vec2};

use super::*;

#[test]
fn paths_reach_any_key_however_they_are_spelt() {
    let scenario = load(&raid(), &["units.Café Guard.figures=4", "UNITS.watch.at.y=25.4cm", "turn-limit=3"]);
    assert_eq!(unit(&scenario, "Café guard").figures, 4);
    assert_eq!(unit(&scenario, "Watch").spot, Spot::Open(Vec2::new(24.0, 10.0)));
    assert_eq!(scenario.setup.scene.turn_limit, 3);
}

#[test]
fn a_setting_beats_a_plan_which_beats_the_file() {
    let inputs = raid_with(&[("[table]", "[set]\nvolleys = false\nraiders = 3\n[table]")]);
    assert_eq!(parameter(&load(&inputs, &[]), "volleys"), "true");
    assert_eq!(parameter(&load(&inputs, &["volleys=false"]), "volleys"), "false");
    let scenario = Scenario::load(&inputs, &Settings::default().with_plan("the garrison", "none")).unwrap();
    assert_eq!((parameter(&scenario, "volleys"), parameter(&scenario, "raiders")), ("false", "3"));
    assert!(scenario.setup.scene.sides[0].plan.is_empty());
}

#[test]
fn setting_a_knob_to_its_own_value_changes_nothing() {
    let (inputs, scenario) = (raid(), load(&raid(), &[]));
    assert!(scenario.knobs().len() > 15);
    for knob in scenario.knobs() {
        let again = load(&inputs, &[&format!("{}={}", knob.path, knob.value)]);
        assert!(essence(&again) == essence(&scenario), "{}", knob.path);
    }
}

#[test]
fn knobs_know_their_kind_side_and_limits() {
    let scenario = load(&raid(), &["reach=9"]);
    let facts = |path| scenario.knob(path).map(|knob| (knob.kind, knob.side, knob.number, knob.domain));
    assert_eq!(
        facts("raiders"),
        Some((KnobKind::Count, Some(1), Some(2.0), Domain::Whole { low: 0, high: 20 }))
    );
    let figures = (KnobKind::Figures, Some(0), Some(8.0), Domain::Whole { low: 1, high: 12 });
    assert_eq!(facts("units.Watch.figures"), Some(figures));
    assert_eq!(
        facts("reach"),
        Some((KnobKind::Parameter, None, Some(9.0), Domain::Distance { low: 1.0, high: 24.0 }))
    );
    assert_eq!(facts("units.nobody.count"), None);
    assert!(scenario.knobs().iter().all(|knob| knob.path != "units.raiders.count"));
}

#[test]
fn examples_and_questions_work_with_and_without_a_scenario() {
    let folder = folder(&[]);
    for inputs in [raid(), Inputs::open(folder.path().join("skirmish.rules")).unwrap()] {
        let results = inputs.run_examples(&Settings::default()).unwrap();
        assert_eq!(results.iter().map(|result| &result.failure).collect::<Vec<_>>(), [&None]);
        assert_eq!(inputs.question("one volley", &Settings::default()).unwrap().scene.units.len(), 2);
        let misspelt = inputs.question("One voley", &Settings::default()).unwrap_err();
        assert_says(&misspelt.to_string(), "did you mean `One volley`?");
    }
    let broken = raid().with_text("skirmish.rules", &BOOK.replace("figures == 6", "figures == 7"));
    assert_says(load(&broken, &[]).run_examples()[0].failure.as_ref().unwrap(), "skirmish.rules:");
}

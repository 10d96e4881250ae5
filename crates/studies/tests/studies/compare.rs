use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sandtable_runner::Runner;
use sandtable_scenario::{Inputs, Settings};
use sandtable_stats::Estimate;
use sandtable_studies::compare::{Compare, Variant};
use sandtable_studies::sensitivity::Sensitivity;
use sandtable_studies::{Question, Study};

use crate::{AIMED_FIRE, refusal, study, texts, toy, truth};

fn compare(study: &Study, variants: &[&str]) -> Compare {
    let variants = variants.iter().map(|text| Variant::parse(&study.inputs, text).unwrap()).collect();
    Compare { variants, games: 1000, ..Compare::default() }
}

#[test]
fn intervals_cover_the_truth_about_19_times_in_20() {
    for covered in truth::coverage(&mut study("risk", &[]), "attackers=11", 200, 200) {
        assert!((0.91..0.99).contains(&covered), "{covered}");
    }
}

#[test]
fn a_variant_that_changes_nothing_differs_by_exactly_zero() {
    let study = study("risk", &[]);
    let found = compare(&study, &["turn_limit=399"]).answer(&study).unwrap();
    assert_eq!(found.variants[0].difference["attacker"], Estimate::default());
    assert!(found.answer.headline.contains("changes nothing"));
}

#[test]
fn more_variants_widen_each_interval() {
    let study = study("risk", &[]);
    let alone = compare(&study, &["attackers=12"]).answer(&study).unwrap();
    let among = compare(&study, &["attackers=12", "attackers=11,defenders=11"]).answer(&study).unwrap();
    let [one, two] = [&alone, &among].map(|found| found.variants[0].difference["attacker"]);
    assert!(one.value == two.value && two.half_width() > 1.1 * one.half_width());
    assert!(alone.answer.headline.contains("matters") && alone.variants[0].pairing_gain.unwrap() > 1.5);
    assert!(among.answer.lines[1].contains("no detectable difference"), "{:?}", among.answer);
}

#[test]
fn the_authors_own_measure_can_decide() {
    let study = toy(AIMED_FIRE, "rifleman");
    let question = Compare { measure: "Hits on Blue".into(), ..compare(&study, &["red_bonus=1"]) };
    assert!(question.answer(&study).unwrap().variants[0].effects[0].unwrap().difference.low > 0.0);
    assert!(
        refusal(&Compare { measure: "luck".into(), ..question }, &study).contains("measure_hits_on_blue")
    );
}

#[test]
fn assumptions_are_ranked_unasked() {
    let found = Sensitivity::default().answer(&toy(AIMED_FIRE, "rifleman")).unwrap();
    let ranked: Vec<_> = found.factors.iter().map(|it| (it.path.as_str(), it.is_clear())).collect();
    assert_eq!(ranked, [("red_bonus", true), ("fog", false)]);
    let units = Sensitivity { vary: texts(&["units"]), ..Sensitivity::default() }
        .answer(&study("risk", &[]))
        .unwrap();
    assert!(units.factors.len() == 2 && units.factors.iter().all(|it| it.tried.len() == 2 && it.is_clear()));
}

#[test]
fn the_runners_flag_cancels() {
    let runner = Runner::new(None).unwrap().cancelled_by(Arc::new(AtomicBool::new(true)));
    let study = Study::new(Inputs::open("risk").unwrap(), Settings::default(), runner).unwrap();
    assert_eq!(refusal(&compare(&study, &["attackers=9"]), &study), "interrupted");
}

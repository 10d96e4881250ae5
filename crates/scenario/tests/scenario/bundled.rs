//! What comes with the program, and what the manual promises.

use std::path::Path;

use sandtable_scenario::{bundled, bundled_books, json_schema};

use super::*;

#[test]
fn every_scenario_and_variant_loads_the_same_from_a_copy() {
    assert!(bundled().iter().any(|scenario| scenario.name == "isandlwana"));
    for scenario in bundled() {
        assert!(!scenario.title.is_empty() && !scenario.description.is_empty(), "{}", scenario.name);
        let (inputs, copy) = (Inputs::open(&scenario.name).unwrap(), TempDir::new().unwrap());
        assert_eq!(load(&inputs, &[]).warnings(), [""; 0], "{}", scenario.name);
        inputs.copy_to(copy.path(), &Settings::default()).unwrap();
        let copied = Inputs::open(copy.path()).unwrap();
        assert!(
            copied.files().all(|file| copied.path(file).is_some()),
            "{} left files behind",
            scenario.name
        );
        assert!(essence(&load(&copied, &[])) == essence(&load(&inputs, &[])), "{}", scenario.name);
        for variant in &scenario.variants {
            let [bundled, copied] =
                [&inputs, &copied].map(|inputs| load(&inputs.with_variant(variant).unwrap(), &[]));
            assert!(essence(&bundled) == essence(&copied), "{} with {variant}", scenario.name);
        }
    }
}

#[test]
fn every_book_opens_alone() {
    assert!(!bundled_books().is_empty());
    for name in bundled_books() {
        Inputs::open(&name).unwrap().book().unwrap_or_else(|problems| panic!("{problems}"));
    }
}

#[test]
fn isandlwana_has_the_articles_forces() {
    let scenario = load(&Inputs::open("isandlwana").unwrap(), &[]);
    let strength = |side| {
        let units = scenario.setup.scene.units.iter().filter(move |unit| unit.side == side);
        (units.clone().count(), units.map(|unit| unit.figures).sum::<u32>())
    };
    assert_eq!([strength(0), strength(1)], [(8, 54), (15, 120)]);
}

#[test]
fn the_manuals_first_scenario_loads() {
    let manual = include_str!("../../../../docs/scenarios.md");
    let text = manual.split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    assert_eq!(names(&load(&Inputs::from_text("ford", text), &[])).len(), 5);
}

#[test]
fn the_published_schema_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/scenario.schema.json");
    if std::env::var_os("INSTA_UPDATE").is_some_and(|mode| mode == "always") {
        fs::write(&path, json_schema()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == json_schema(), "run this test with INSTA_UPDATE=always");
}

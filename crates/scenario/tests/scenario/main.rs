//! The loader, as those who write scenario files meet it.

mod bundled;
mod deployment;
mod examples;
mod export;
mod files;
mod forces;
mod layers;
mod mistakes;
mod mutations;
mod settings;

use std::fs;

use sandtable_resolver::scene::Unit;
use sandtable_rules::Problems;
use sandtable_scenario::{Inputs, Scenario, Settings};
use tempfile::TempDir;

const BOOK: &str = include_str!("../fixtures/skirmish.rules");
const RAID: &str = include_str!("../fixtures/scenario.toml");

/// A folder with the raid and its book, and then these files.
fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in
        [("scenario.toml", RAID.as_bytes()), ("skirmish.rules", BOOK.as_bytes())].iter().chain(files)
    {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// The raid, with some of its text replaced.
fn raid_with(edits: &[(&str, &str)]) -> Inputs {
    let text = edits.iter().fold(RAID.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "the raid has no `{old}`");
        text.replacen(old, new, 1)
    });
    Inputs::open(folder(&[("scenario.toml", text.as_bytes())]).path()).unwrap()
}

fn raid() -> Inputs {
    raid_with(&[])
}

fn set(values: &[&str]) -> Settings {
    Settings::parse(values, &[""; 0]).unwrap()
}

fn try_load(inputs: &Inputs, values: &[&str]) -> Result<Scenario, Problems> {
    Scenario::load(inputs, &set(values))
}

#[track_caller]
fn load(inputs: &Inputs, values: &[&str]) -> Scenario {
    try_load(inputs, values).unwrap_or_else(|problems| panic!("{problems}"))
}

#[track_caller]
fn refusal(inputs: &Inputs, values: &[&str]) -> String {
    let Err(problems) = try_load(inputs, values) else { panic!("it loaded") };
    problems.to_string()
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "expected `{words}` in:\n{text}");
}

fn names(scenario: &Scenario) -> Vec<&str> {
    scenario.setup.scene.units.iter().map(|unit| unit.name.as_str()).collect()
}

fn unit<'a>(scenario: &'a Scenario, name: &str) -> &'a Unit {
    scenario.setup.scene.units.iter().find(|unit| unit.name == name).unwrap()
}

fn parameter<'a>(scenario: &'a Scenario, name: &str) -> &'a str {
    &scenario.parameters.iter().find(|it| it.parameter.name == name).unwrap().value
}

/// All that play depends on, for comparing two scenarios.
fn essence(scenario: &Scenario) -> String {
    format!(
        "{:?} {:?} {:?}",
        scenario.setup.scene, scenario.setup.program.code, scenario.setup.program.registers
    )
}

//! Scenarios written out again.

use super::*;

const SETTINGS: [&str; 7] = [
    "turn_limit=5",
    "units.watch.at.y=14.5",
    "units.café_guard.in=Hall",
    "units.raiders.arrival=2",
    "reach=20cm",
    "volleys=false",
    "raiders=3",
];

#[test]
fn settings_are_written_in_and_comments_stay() {
    let text = raid().text_with(&set(&SETTINGS)).unwrap();
    assert_says(&text, "turn_limit = 5 # Until dusk.");
    assert_says(&text, "# The watch stands in the open.\n[units.Watch]");
    assert_says(&text, "at = [24, 14.5] # By the path.");
    let written = raid().with_text("scenario.toml", &text);
    assert!(essence(&load(&written, &[])) == essence(&load(&raid(), &SETTINGS)), "{text}");
}

#[test]
fn a_copy_runs_anywhere_even_if_it_extends_a_file_outside_its_folder() {
    let folder =
        folder(&[("night/scenario.toml", b"extends = '..'"), ("dawn.toml", b"extends = 'scenario'")]);
    for scenario in ["night", "dawn.toml", "."] {
        let (inputs, copy) = (Inputs::open(folder.path().join(scenario)).unwrap(), TempDir::new().unwrap());
        let written = inputs.copy_to(copy.path(), &set(&SETTINGS)).unwrap();
        assert!(written.iter().all(|path| path.starts_with(copy.path()) && path.is_file()));
        let copied = load(&Inputs::open(copy.path()).unwrap(), &[]);
        assert!(essence(&copied) == essence(&load(&inputs, &SETTINGS)), "{scenario}");
    }
}

#[test]
fn a_copy_overwrites_nothing() {
    let target = TempDir::new().unwrap();
    fs::write(target.path().join("skirmish.rules"), "mine").unwrap();
    let refusal = raid().copy_to(target.path(), &Settings::default()).unwrap_err();
    assert_says(&refusal.to_string(), "already exists");
    assert_eq!(fs::read_to_string(target.path().join("skirmish.rules")).unwrap(), "mine");
    assert_eq!(fs::read_dir(target.path()).unwrap().count(), 1);
}

//! No file or setting, however mangled, may panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::forces::{CLEAN, army, sheet, workbook};
use super::*;

const ARMY: &str =
    "name;side;troop;count;x;y;pace;notes\nBand;blue;raider;3;40,5;30;9\";\"a; b\"\nFoot;red;foot;1;6;4;;\n";
const VALUES: [&str; 30] = [
    "0",
    "-1",
    "1",
    "3",
    "256",
    "0.0001",
    "9999",
    "1e39",
    "nan",
    "inf",
    "99999999999999999999",
    "true",
    "''",
    "'é'",
    "'1/0'",
    "'outside'",
    "'Hall'",
    "'Hall door'",
    "'called'",
    "'none'",
    "'raiders'",
    "'hexes'",
    "'blue'",
    "[]",
    "[0, 0]",
    "[[0, 0]]",
    "[[1, 1], [1, 1]]",
    "['Hall', 'Hall']",
    "{}",
    "[{}]",
];
const KEYS: [&str; 24] = [
    "at",
    "in",
    "post",
    "count",
    "figures",
    "arrival",
    "abreast",
    "spacing",
    "width",
    "depth",
    "facing",
    "line",
    "polygon",
    "cells",
    "joins",
    "capacity",
    "grid",
    "drop",
    "extends",
    "side",
    "command",
    "orders",
    "set",
    "special_rules",
];
const SCRAPS: [&str; 12] = ["", "\"", "'", "\n", ";", ",", "é", "[", "]", ".", "\\", "\u{feff}"];

const XML_SCRAPS: [&str; 8] = [
    "<",
    "&",
    "<c t=\"s\"><v>9</v></c>",
    "<c s=\"99\"><v>1</v></c>",
    "<c r=\"ZZZZZZZZ0\"/>",
    "<row r=\"4294967296\">",
    "<c r=\"A4294967295\"><v>1</v></c>",
    "<c><f t=\"shared\" si=\"4000000000\" ref=\"A1:XFD1048576\">A1</f></c>",
];

#[derive(Clone, Debug)]
enum Edit {
    Value(Index, &'static str),
    Line(Index, &'static str, &'static str),
    Delete(Index),
    Splice(Index, usize, &'static str),
}

impl Edit {
    fn apply(&self, text: &str) -> String {
        let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
        match self {
            Self::Value(line, value) => {
                let line = line.get_mut(&mut lines);
                if let Some(start) = line.rfind(['=', ';']) {
                    line.replace_range(start + 1.., value);
                }
            }
            Self::Line(line, key, value) => lines.insert(line.index(lines.len()), format!("{key} = {value}")),
            Self::Delete(line) => _ = lines.remove(line.index(lines.len())),
            Self::Splice(at, length, scrap) => {
                let start = text.floor_char_boundary(at.index(text.len() + 1));
                return [&text[..start], scrap, &text[text.ceil_char_boundary(start + length)..]].concat();
            }
        }
        lines.join("\n")
    }
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let edit = prop_oneof![
        3 => (any::<Index>(), select(&VALUES)).prop_map(|(line, value)| Edit::Value(line, value)),
        3 => (any::<Index>(), select(&KEYS), select(&VALUES)).prop_map(|(line, key, value)| Edit::Line(line, key, value)),
        2 => any::<Index>().prop_map(Edit::Delete),
        1 => (any::<Index>(), 0..4_usize, select(&SCRAPS)).prop_map(|(at, length, scrap)| Edit::Splice(at, length, scrap)),
    ];
    prop::collection::vec(edit, 1..4)
}

/// Does all that `check` and a study would. Either it works or it says why not.
fn exercise(inputs: &Inputs, settings: &Settings) {
    match Scenario::load(inputs, settings) {
        Ok(scenario) => {
            scenario.warnings();
            assert!(!scenario.knobs().is_empty());
            let written = inputs.with_text("scenario.toml", &inputs.text_with(settings).unwrap());
            assert!(essence(&load(&written, &[])) == essence(&scenario));
        }
        Err(problems) => assert!(problems.to_string().starts_with("error")),
    }
}

static WITH_ARMY: std::sync::LazyLock<Inputs> = std::sync::LazyLock::new(|| {
    let text = format!("forces = 'army.csv'\n{RAID}");
    let inputs =
        Inputs::open(folder(&[("scenario.toml", text.as_bytes()), ("army.csv", ARMY.as_bytes())]).path())
            .unwrap();
    load(&inputs, &[]);
    inputs
});

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn mangled_files(file in select(&["scenario.toml", "scenario.toml", "army.csv"]), edits in edits()) {
        let text = edits.iter().fold(WITH_ARMY.text(file).unwrap().to_owned(), |text, edit| edit.apply(&text));
        exercise(&WITH_ARMY.with_text(file, &text), &Settings::default());
    }

    #[test]
    fn mangled_workbooks(at in any::<Index>(), length in 0..6_usize, scrap in select(&XML_SCRAPS), byte in any::<Option<u8>>()) {
        let mut bytes = workbook(&[&Edit::Splice(at, length, scrap).apply(&sheet(CLEAN))]);
        if let Some(byte) = byte {
            *at.get_mut(&mut bytes) = byte;
        }
        exercise(&army("army.xlsx", &bytes), &Settings::default());
    }

    #[test]
    fn wild_settings(
        table in select(&["", "table.", "units.watch.", "units.band.", "units.raiders.at.", "terrain.hall_door.", "terrain.crag.", "sides.red.", "plans.red.sally."]),
        key in select(&KEYS),
        value in select(&VALUES),
    ) {
        exercise(&WITH_ARMY, &Settings::default().with(format!("{table}{key}"), value));
    }
}

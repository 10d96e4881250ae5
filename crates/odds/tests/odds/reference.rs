//! Checks the bundled games against values that were worked out separately, with exact fractions.
//!
//! Each `tests/exact/GAME.json` maps ids to values, and `GAME.rules` beside it extends the game's book
//! with a `question "CASE"` for each case. An id is read as the first of these that has its report:
//!
//! | Id | Value |
//! |---|---|
//! | `CASE.key` | The mean of the report `key`; for a flag, its chance. |
//! | `CASE.key=3` | The mean of the report `key_3`, or else the chance that `key` is 3. |
//! | `CASE.mean_key` | The mean of the report `key`. |
//!
//! A report may end in `_`, for keys such as `none` that the language keeps for itself.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use sandtable_odds::{Answer, answer, sample};
use sandtable_scenario::{Inputs, Settings};

const SAMPLES: u32 = 10_000;

fn fixtures() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join("exact");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().with_extension(""));
    let mut games: Vec<_> = files.collect();
    games.sort();
    games.dedup();
    games
}

/// The mean and the variance of what a key stands for.
fn moments(answer: &Answer, key: &str) -> Option<(f64, f64)> {
    let report = |name: &str| answer.report(name).or_else(|| answer.report(&format!("{name}_")));
    if let Some(report) = report(&key.replace('=', "_")).or_else(|| report(key.strip_prefix("mean_")?)) {
        let mean = report.mean?;
        let squares =
            report.outcomes.iter().map(|outcome| Some((outcome.value? - mean).powi(2) * outcome.chance));
        return Some((mean, squares.sum::<Option<f64>>()?));
    }
    let (name, value) = key.split_once('=')?;
    let value: f64 = value.parse().ok()?;
    let chance = report(name)?.chance(|found| found == value);
    Some((chance, chance * (1.0 - chance)))
}

/// What is wrong with the values of one case.
fn check(
    inputs: &Inputs,
    case: &str,
    values: &[(&str, f64)],
) -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let setup = inputs.question(case, &Settings::default())?;
    let (exact, sampled) = (answer(&setup)?, sample(&setup, SAMPLES, 1)?);
    let mut wrong = Vec::new();
    for &(key, expected) in values {
        let (Some((found, variance)), Some((estimate, _))) = (moments(&exact, key), moments(&sampled, key))
        else {
            wrong.push(format!("{case}.{key}: no report answers it"));
            continue;
        };
        if (found - expected).abs() > 1e-12 {
            wrong.push(format!("{case}.{key}: enumerated {found}, expected {expected}"));
        }
        // Five standard errors, and two samples' grace for events too rare to follow a bell curve.
        let samples = f64::from(SAMPLES);
        if (estimate - expected).abs() > 5.0 * (variance.max(0.0) / samples).sqrt() + 2.0 / samples {
            wrong.push(format!("{case}.{key}: sampled {estimate}, expected {expected}"));
        }
    }
    Ok(wrong)
}

#[test]
fn every_reference_value_matches_by_enumeration_and_by_sampling() {
    let games = fixtures();
    assert!(!games.is_empty());
    let mut wrong = Vec::new();
    for game in games {
        let json = fs::read_to_string(game.with_extension("json"))
            .unwrap_or_else(|error| panic!("{game:?}: {error}"));
        let values: BTreeMap<String, f64> = serde_json::from_str(&json).unwrap();
        let inputs =
            Inputs::open(game.with_extension("rules")).unwrap_or_else(|problems| panic!("{problems}"));
        inputs.book().unwrap_or_else(|problems| panic!("{problems}"));
        let mut cases = BTreeMap::<&str, Vec<_>>::new();
        for (id, &value) in &values {
            let (case, key) = id.split_once('.').expect("an id is CASE.key");
            cases.entry(case).or_default().push((key, value));
        }
        assert!(!cases.is_empty(), "{game:?} has no values");
        for (case, values) in cases {
            wrong.extend(
                check(&inputs, case, &values).unwrap_or_else(|error| vec![format!("{case}: {error}")]),
            );
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

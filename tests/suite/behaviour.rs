//! Records of how games are played, so that any change shows in a diff.
//!
//! After a change that is meant to alter play, renew them with `INSTA_UPDATE=always cargo test --test suite behaviour`.

use std::{env, fs};

use sandtable::{Level, Options, Run};
use sandtable_analysis::frame;
use sandtable_report::folder::ENGINE;
use sandtable_report::{Detail, Replay};
use xxhash_rust::xxh3::xxh3_64;

use crate::fixtures::{csv, each_scenario, runner, scenarios};

/// The opening and the ending of a game, with a hash that stands for the middle.
fn abridged(text: &str) -> String {
    const OPENING: usize = 250;
    const ENDING: usize = 30;
    let lines: Vec<_> = text.lines().collect();
    if lines.len() <= OPENING + ENDING {
        return text.into();
    }
    let (opening, rest) = lines.split_at(OPENING);
    let (middle, ending) = rest.split_at(rest.len() - ENDING);
    let hash = xxh3_64(middle.join("\n").as_bytes());
    format!(
        "{}\n\n[{} lines with the hash {hash:016x}]\n\n{}",
        opening.join("\n"),
        middle.len(),
        ending.join("\n")
    )
}

#[test]
fn transcripts() {
    each_scenario(|scenario| {
        let run = Run::new(scenario, Options::default());
        let replay = Replay::record(
            &scenario.setup,
            &run.lore,
            run.options.profiles,
            run.options.seed,
            1,
            Detail::Play,
        );
        insta::assert_snapshot!(scenario.name.as_str(), abridged(&replay.text()));
    });
}

/// An optimisation that leaves this number alone has changed no result.
#[test]
fn fingerprint() {
    let mut results = String::new();
    for scenario in scenarios() {
        for level in [Level::Random, Level::Novice, Level::Veteran] {
            let run = Run::new(scenario, Options { profiles: [level.into(); 2], ..Options::default() });
            let rows = runner(1).rows(&[run.job(1..4)]).unwrap();
            results += &csv(&frame::games(scenario, &rows[0]).unwrap());
        }
    }
    let fingerprint = format!("{:016x}", xxh3_64(results.as_bytes()));
    if fingerprint != ENGINE && env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        fs::write("crates/report/src/folder/engine.txt", fingerprint + "\n").unwrap();
    } else {
        assert_eq!(
            fingerprint, ENGINE,
            "games are played differently: the top of this file says how to accept that"
        );
    }
}

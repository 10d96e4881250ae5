//! Remakes `reports/samples`: `cargo run --release --example samples`.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

/// One scenario of each game.
const SCENARIOS: [&str; 5] = ["isandlwana", "rorkes-drift", "fort-cumberland", "two-towns", "maiwand"];
/// The page holds every chart, so a sample keeps only the files that other pages link to.
const KEPT: [&str; 4] = ["report.html", "summary.csv", "win-rates.png", "map.png"];

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let scratch = tempfile::tempdir()?;
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    for scenario in SCENARIOS {
        let (whole, sample) = (scratch.path().join(scenario), root.join("reports/samples").join(scenario));
        let mut run = Command::new(env!("CARGO"));
        run.current_dir(root).args(["run", "--quiet", "--profile", profile, "--", "run", scenario, "--out"]);
        if !run.arg(&whole).status()?.success() {
            return Err(format!("`sandtable run {scenario}` failed").into());
        }
        fs::create_dir_all(&sample)?;
        for file in KEPT.into_iter().filter(|file| whole.join(file).exists()) {
            fs::copy(whole.join(file), sample.join(file))?;
        }
    }
    Ok(())
}

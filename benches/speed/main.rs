//! Times whole `sandtable` processes against a hard-coded battle, on the same machine at the same time.
//!
//!     cargo bench --bench speed -- [FILTER] [BASELINE.rs]
//!
//! Only the rows whose names hold FILTER are run. Without the baseline there are rates but no ratios.

mod rows;
mod timing;

use std::path::PathBuf;

use timing::Baseline;

fn main() {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (paths, filters): (Vec<_>, Vec<_>) = arguments.partition(|argument| argument.ends_with(".rs"));
    let source = paths.first().map_or(PathBuf::from("../shared/baseline/isandlwana.rs"), PathBuf::from);
    let baseline = Baseline::measure(&source);
    match baseline {
        Some(Baseline { games, unit_turns }) => {
            println!("Baseline: {games:.0} games/s, {unit_turns:.0} unit-turns/s\n")
        }
        None => println!("There is no baseline at {}, so ratios are skipped.\n", source.display()),
    }
    println!("| Work | Measured | Ratio | Target | Met |\n|---|---|---|---|---|");
    for row in rows::all() {
        if filters.iter().all(|filter| row.name.contains(filter)) {
            println!("| {} | {} |", row.name, (row.measure)(baseline).cells().join(" | "));
        }
    }
}

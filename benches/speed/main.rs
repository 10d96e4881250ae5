//! Times whole `sandtable` processes against a hard-coded battle, on the same machine at the same time.
//!
//!     cargo bench --bench speed -- [FILTER] [BASELINE.rs]
//!
//! It prints the tables of docs/speed.md. Only the rows whose names or titles hold FILTER are run. Without the
//! baseline there are rates but no ratios.

mod commands;
mod games;
mod limits;
mod table;
mod timing;

use std::path::PathBuf;
use std::time::Instant;

use timing::Baseline;

fn main() {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (paths, filters): (Vec<_>, Vec<_>) = arguments.partition(|argument| argument.ends_with(".rs"));
    let source = paths.first().map_or(PathBuf::from("../shared/baseline/isandlwana.rs"), PathBuf::from);
    let (start, baseline) = (Instant::now(), Baseline::compile(&source));
    if baseline.is_none() {
        println!("There is no baseline at {}, so ratios are skipped.", source.display());
    }
    for table in [games::aims(baseline), limits::table(baseline), games::levels(), commands::table()] {
        table.print(&filters);
    }
    let fingerprint = sandtable_report::folder::ENGINE;
    println!(
        "\nThe engine's fingerprint is {fingerprint}. This took {:.0} s.",
        start.elapsed().as_secs_f64()
    );
}

//! Printing, the progress bar and Ctrl-C.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use sandtable_report::{StudyReport, Table};
use sandtable_runner::Runner;
use serde::Serialize;

use crate::failure::{Failure, INTERRUPTED, Result};

/// Prints a command's result. A reader that stops early, as `head` does, is no failure.
pub(crate) fn print(text: impl Display) -> Result {
    match writeln!(io::stdout().lock(), "{}", text.to_string().trim_end()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::System(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn print_json(value: &impl Serialize) -> Result {
    print(serde_json::to_string_pretty(value).map_err(|error| Failure::System(error.to_string()))?)
}

/// Says something that is not part of the result, so that `--json` stays clean.
pub(crate) fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Rows in aligned columns, each line indented.
pub(crate) fn table<R: AsRef<[String]>>(rows: &[R]) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.as_ref().get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> =
        (0..rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0)).map(width).collect();
    let line = |row: &R| {
        let cells =
            row.as_ref().iter().zip(&widths).map(|(cell, &width)| format!("  {cell:width$}")).join("");
        cells.trim_end().to_owned()
    };
    rows.iter().map(line).join("\n")
}

/// A study's answer and tables. Long tables are left to its files.
pub(crate) fn report_text(report: &StudyReport) -> String {
    const MOST_ROWS: usize = 40;
    let tables = report.tables.iter().map(|Table { title, headings, rows }| {
        let shown = std::iter::once(headings).chain(rows.iter().take(MOST_ROWS)).collect_vec();
        let more = (rows.len() > MOST_ROWS).then(|| format!("\n  and {} more", rows.len() - MOST_ROWS));
        format!("\n\n{title}\n{}{}", table(&shown), more.unwrap_or_default())
    });
    format!("{}\n{}.\n  {}{}", report.title, report.headline, report.lines.join("\n  "), tables.format(""))
}

/// Set by the first Ctrl-C. The second ends the program at once.
static CANCELLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::<AtomicBool>::default();
    let raised = Arc::clone(&flag);
    // Where no handler can be set, Ctrl-C ends the program, which harms no report.
    let _ = ctrlc::set_handler(move || {
        if raised.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    });
    flag
});

/// A runner that Ctrl-C stops, with a bar for so many games. The bar shows only on a terminal, and
/// goes when the runner is dropped.
pub(crate) fn runner(threads: Option<NonZeroUsize>, games: u64) -> Result<Runner> {
    let bar = ProgressBar::new(games);
    begin_stage(&bar, "Playing", Some(games));
    runner_with(threads, bar)
}

/// Starts a bar afresh. A search cannot tell how many games it will need, so it only counts them.
pub(crate) fn begin_stage(bar: &ProgressBar, name: &str, games: Option<u64>) {
    let template = match games {
        Some(_) => "{msg} {bar:40} {human_pos}/{human_len} games, {eta} left",
        None => "{msg} {spinner} {human_pos} games",
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are fixed"));
    bar.reset();
    bar.set_length(games.unwrap_or_default());
    bar.set_message(name.to_owned());
}

/// A runner that Ctrl-C stops, and that moves this bar.
pub(crate) fn runner_with(threads: Option<NonZeroUsize>, bar: ProgressBar) -> Result<Runner> {
    if let Some(threads) = threads {
        // Charts are drawn on rayon's own pool, which can be sized only once.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build_global();
    }
    let bar = bar.with_finish(ProgressFinish::AndClear);
    Ok(Runner::new(threads)?.cancelled_by(Arc::clone(&CANCELLED)).with_progress(move |games| bar.inc(games)))
}

//! The aims that are not games a second: exact odds, threads, reports, size and memory.

use std::fs;
use std::path::Path;

use crate::table::{Aim, Row, Table, duration, figure};
use crate::timing::{Baseline, QUIET, SCRATCH, Timed, beside, forget_output, peak_megabytes};

pub fn table(baseline: Option<Baseline>) -> Table {
    let rows = vec![
        Row::new("`odds axis-allies`", move || odds(baseline)),
        Row::new("One thread against two, 10,000 games of `isandlwana`", || {
            two_threads("run isandlwana --games 10000")
        }),
        Row::new("The same for `compare`, 5,000 pairs", || {
            two_threads("compare isandlwana --variant fire_cost=3 --games 5000")
        }),
        Row::new("The machine's own limit: one process against two of 5,000 games", two_processes),
        Row::new("A report against none, 100,000 games of `isandlwana`", report_overhead),
        Row::new("100 games of `isandlwana` with a report", small_report),
        Row::new("Ten times the units on ten times the area", tenfold),
        Row::new("Memory for `axis-allies` with a report, on every core", memory),
    ];
    Table { title: "Other work", heads: &["Work", "Measured", "Figure", "Aim", "Met"], rows }
}

fn cells(measured: String, judged: [String; 3]) -> Vec<String> {
    [measured].into_iter().chain(judged).collect()
}

fn odds(baseline: Option<Baseline>) -> Vec<String> {
    let (seconds, pace) = beside(baseline, || Timed::best_of(20, "odds axis-allies").seconds);
    cells(duration(seconds), Aim::AtMost(2000.0).judge(pace.map(|it| seconds * it.games), "baseline games"))
}

fn versus([first, second]: [f64; 2], aim: Aim) -> Vec<String> {
    cells(
        format!("{} against {}", duration(first), duration(second)),
        aim.judge(Some(first / second), "times"),
    )
}

/// The best of several times for each of two pieces of work, taken by turns so that both meet the same noise.
fn by_turns(time: impl Fn(usize) -> f64) -> [f64; 2] {
    (0..3).fold([f64::INFINITY; 2], |best, _| [0, 1].map(|it| best[it].min(time(it))))
}

fn two_threads(line: &str) -> Vec<String> {
    let time = |index| Timed::once(&format!("{line} --no-report --threads {}", index + 1)).seconds;
    versus(by_turns(time), Aim::AtLeast(1.9))
}

fn two_processes() -> Vec<String> {
    let line = |games| format!("run isandlwana --games {games} {QUIET}");
    let time = |index| match index {
        0 => Timed::once(&line(10_000)).seconds,
        _ => Timed::side_by_side([line(5000), line(5000)]).into_iter().fold(0.0, f64::max),
    };
    versus(by_turns(time), Aim::None)
}

fn report_overhead() -> Vec<String> {
    let lines = ["--threads 1", QUIET].map(|options| format!("run isandlwana --games 100000 {options}"));
    versus(Timed::side_by_side(lines), Aim::AtMost(1.2))
}

fn small_report() -> Vec<String> {
    let seconds = Timed::best_of(5, "run isandlwana --games 100 --threads 1").seconds;
    cells(duration(seconds), Aim::AtMost(0.3).judge(Some(seconds), "s"))
}

/// The same battle side by side this many times, so that the area grows with the forces.
fn line_battle(sectors: u32) -> String {
    let mut text = format!(
        "format = 1\ntitle = 'Line'\nrules = 'glidden'\nturn_limit = 12\n\
         [table]\nwidth = {}\ndepth = 48\n[sides.british]\n[sides.zulus]\n",
        48 * sectors
    );
    for sector in 0..sectors {
        for (side, troop, count, y, facing) in
            [("british", "infantry", 6, 8, 0), ("zulus", "zulu", 14, 40, 180)]
        {
            text += &format!(
                "[units.{side}_{sector}]\nside = '{side}'\ncommand = '{side}_{sector}'\ntroop = '{troop}'\n\
                 count = {count}\nabreast = 7\nat = [{}, {y}]\nfacing = {facing}\n",
                48 * sector + 24
            );
        }
    }
    text
}

fn tenfold() -> Vec<String> {
    let lines = [1, 10].map(|sectors| {
        let file = format!("line-{sectors}.toml");
        fs::write(Path::new(SCRATCH).join(&file), line_battle(sectors)).expect("scratch space is writable");
        format!("run {file} {QUIET}")
    });
    let [small, large] =
        by_turns(|it| Timed::lasting(4.0, &lines[it]).rate("/games").recip()).map(f64::recip);
    let measured = format!("{} games a second with 20 units, {} with 200", figure(small), figure(large));
    cells(measured, Aim::AtMost(15.0).judge(Some(small / large), "times the cost"))
}

fn memory() -> Vec<String> {
    let [few, many] =
        [1_000_000, 10_000_000].map(|games| peak_megabytes(&format!("run axis-allies --games {games}")));
    forget_output();
    let describe =
        |(few, many): (f64, f64)| format!("{few:.0} MB for a million games, {many:.0} MB for 10 million");
    cells(
        few.zip(many).map_or("not measured on this system".into(), describe),
        Aim::AtMost(500.0).judge(many, "MB"),
    )
}

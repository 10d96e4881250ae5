//! What is timed, and the targets.

use std::fs;
use std::path::Path;

use crate::timing::{Baseline, SCRATCH, Timed, peak_megabytes};

const QUIET: &str = "--threads 1 --no-report";

pub struct Row {
    pub name: String,
    pub measure: Box<dyn Fn(Option<Baseline>) -> Measured>,
}

fn row(name: impl Into<String>, measure: impl Fn(Option<Baseline>) -> Measured + 'static) -> Row {
    Row { name: name.into(), measure: Box::new(measure) }
}

#[derive(Clone, Copy)]
enum Target {
    None,
    AtLeast(f64),
    AtMost(f64),
}

pub struct Measured {
    figures: String,
    /// The figure that the target is for, and its unit.
    ratio: Option<f64>,
    unit: &'static str,
    target: Target,
}

impl Measured {
    pub fn cells(&self) -> [String; 4] {
        let show = |ratio: f64| match ratio {
            ..0.2 => format!("1/{:.0}", 1.0 / ratio),
            ..100.0 => format!("{ratio:.2}"),
            _ => format!("{ratio:.0}"),
        };
        let (target, met) = match self.target {
            Target::None => (String::new(), None),
            Target::AtLeast(least) => {
                (format!("at least {}", show(least)), self.ratio.map(|ratio| ratio >= least))
            }
            Target::AtMost(most) => {
                (format!("at most {}", show(most)), self.ratio.map(|ratio| ratio <= most))
            }
        };
        let ratio = self.ratio.map(|ratio| format!("{} {}", show(ratio), self.unit)).unwrap_or_default();
        [self.figures.clone(), ratio, target, met.map_or("", |met| if met { "yes" } else { "NO" }).into()]
    }
}

pub fn all() -> Vec<Row> {
    let mut rows = Vec::new();
    for scenario in sandtable::bundled() {
        rows.extend(
            ["random", "novice", "veteran", "expert"].map(|level| games(scenario.name.clone(), level)),
        );
    }
    rows.extend([
        row("odds axis-allies", |baseline| process("odds axis-allies", baseline, Target::AtMost(2000.0))),
        row("two threads, run", |_| two_threads("run isandlwana --games 20000 --no-report")),
        row("two threads, study", |_| {
            two_threads("compare isandlwana --variant turn_limit=12 --games 10000 --no-report")
        }),
        row("report, 100,000 games", |_| report_overhead()),
        row("report, 100 games", |_| small_report()),
        row("ten times the units", |_| tenfold()),
        row("memory", |_| memory()),
    ]);
    let commands = [
        "list",
        "check isandlwana",
        "map isandlwana",
        "replay isandlwana",
        "run isandlwana --games 1 --no-report",
        "odds risk --set attackers=30 --set defenders=30",
        "skill isandlwana --games 100",
    ];
    rows.extend(
        commands.map(|line| {
            row(format!("command: {line}"), move |baseline| process(line, baseline, Target::None))
        }),
    );
    rows
}

fn games(scenario: String, level: &'static str) -> Row {
    const IN_GAMES: &str = "of its games/s";
    const IN_UNIT_TURNS: &str = "of its unit-turns/s";
    let (unit, target) = match (scenario.as_str(), level) {
        ("isandlwana", "novice") => (IN_UNIT_TURNS, Target::AtLeast(1.0 / 10.0)),
        ("isandlwana", "veteran") => (IN_UNIT_TURNS, Target::AtLeast(1.0 / 40.0)),
        ("isandlwana", "expert") => (IN_GAMES, Target::AtLeast(200.0 / 25e6)),
        ("rorkes-drift" | "rorkes-drift-small" | "fort-cumberland", "veteran") => {
            (IN_GAMES, Target::AtLeast(1.0 / 500.0))
        }
        ("axis-allies", "veteran") => (IN_GAMES, Target::AtLeast(4.0)),
        (scenario, "veteran") if scenario != "risk" => (IN_GAMES, Target::AtLeast(1.0 / 200.0)),
        _ => (IN_GAMES, Target::None),
    };
    row(format!("{scenario} {level}"), move |baseline| {
        let run = Timed::steady(&format!("run {scenario} --ai {level} {QUIET}"));
        let (games, unit_turns, turns) =
            (run.rate("/games"), run.rate("/unit_turns"), run.figure("/length/turns/mean/value"));
        let figures = format!("{games:.1} games/s, {unit_turns:.0} unit-turns/s, {turns:.1} turns");
        let ratio =
            baseline.map(|it| if unit == IN_GAMES { games / it.games } else { unit_turns / it.unit_turns });
        Measured { figures, ratio, unit, target }
    })
}

fn process(line: &str, baseline: Option<Baseline>, target: Target) -> Measured {
    let seconds = Timed::best_of(5, line).seconds;
    let ratio = baseline.map(|baseline| seconds * baseline.games);
    Measured { figures: format!("{:.1} ms", seconds * 1e3), ratio, unit: "baseline games", target }
}

/// The ratio of the times of two commands.
fn versus(lines: [String; 2], target: Target) -> Measured {
    let [first, second] = lines.map(|line| Timed::best_of(2, &line).seconds);
    Measured {
        figures: format!("{first:.2} s against {second:.2} s"),
        ratio: Some(first / second),
        unit: "times",
        target,
    }
}

fn two_threads(line: &str) -> Measured {
    versus([1, 2].map(|threads| format!("{line} --threads {threads}")), Target::AtLeast(1.9))
}

fn report_overhead() -> Measured {
    let lines = ["--threads 1", QUIET].map(|options| format!("run isandlwana --games 100000 {options}"));
    versus(lines, Target::AtMost(1.2))
}

fn small_report() -> Measured {
    let seconds = Timed::best_of(5, "run isandlwana --games 100 --threads 1").seconds;
    Measured {
        figures: format!("{:.0} ms", seconds * 1e3),
        ratio: Some(seconds),
        unit: "s",
        target: Target::AtMost(0.3),
    }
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

fn tenfold() -> Measured {
    let [small, large] = [1, 10].map(|sectors| {
        let file = format!("line-{sectors}.toml");
        fs::write(Path::new(SCRATCH).join(&file), line_battle(sectors)).expect("scratch space is writable");
        Timed::steady(&format!("run {file} {QUIET}")).rate("/games")
    });
    let figures = format!("{small:.0} games/s with 20 units, {large:.1} with 200");
    Measured { figures, ratio: Some(small / large), unit: "times", target: Target::AtMost(15.0) }
}

fn memory() -> Measured {
    let [few, many] = [100_000, 10_000_000]
        .map(|games| peak_megabytes(&format!("run axis-allies --games {games} --out memory")));
    fs::remove_dir_all(Path::new(SCRATCH).join("memory")).expect("the report was written");
    let describe =
        |(few, many): (f64, f64)| format!("{few:.0} MB for 100,000 games, {many:.0} MB for 10 million");
    let figures = few.zip(many).map_or("not measured on this system".into(), describe);
    Measured { figures, ratio: many, unit: "MB", target: Target::AtMost(500.0) }
}

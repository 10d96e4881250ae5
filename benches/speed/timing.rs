//! Running and timing processes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Scratch space, which is also where the program runs.
pub const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// The options of a run that is timed for its games alone.
pub const QUIET: &str = "--threads 1 --no-report";

/// Removes what earlier commands wrote, which a later one might carry on from.
pub fn forget_output() {
    for folder in ["out", "reports"].map(|name| Path::new(SCRATCH).join(name)).iter().filter(|it| it.exists())
    {
        fs::remove_dir_all(folder).expect("scratch space is writable");
    }
}

/// The hard-coded battle, compiled.
#[derive(Clone, Copy)]
pub struct Baseline(());

/// What it plays in a second.
#[derive(Clone, Copy)]
pub struct Pace {
    pub games: f64,
    pub unit_turns: f64,
}

impl Baseline {
    /// Compiles it, unless its source is absent.
    pub fn compile(source: &Path) -> Option<Self> {
        let mut rustc = Command::new("rustc");
        rustc.arg("-O").arg(source).arg("-o").arg(Self::program());
        let status = source.exists().then(|| rustc.status().expect("rustc runs"))?;
        assert!(status.success(), "the baseline does not compile");
        Some(Self(()))
    }

    fn program() -> PathBuf {
        Path::new(SCRATCH).join("baseline").with_extension(std::env::consts::EXE_EXTENSION)
    }

    fn pace(self) -> Pace {
        let output = Command::new(Self::program()).output().expect("the baseline runs");
        let text = String::from_utf8(output.stdout).expect("it prints text");
        let figure =
            |name| text.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).expect(name);
        Pace { games: figure("games_per_second"), unit_turns: figure("unit_turns_per_second") }
    }
}

/// Does some work, with a run of the baseline on each side, and gives the quicker of those. A shared machine's
/// speed drifts by the minute.
pub fn beside<T>(baseline: Option<Baseline>, work: impl FnOnce() -> T) -> (T, Option<Pace>) {
    let (before, done, after) = (baseline.map(Baseline::pace), work(), baseline.map(Baseline::pace));
    (done, before.into_iter().chain(after).max_by(|a, b| a.games.total_cmp(&b.games)))
}

fn sandtable(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
    command.args(shlex::split(line).expect("its quotes are closed")).current_dir(SCRATCH);
    command
}

/// One process's time and what it printed.
pub struct Timed {
    pub seconds: f64,
    output: Vec<u8>,
}

impl Timed {
    pub fn once(line: &str) -> Self {
        let start = Instant::now();
        let output = sandtable(line).output().expect("the program runs");
        let seconds = start.elapsed().as_secs_f64();
        assert!(output.status.success(), "sandtable {line}\n{}", String::from_utf8_lossy(&output.stderr));
        Self { seconds, output: output.stdout }
    }

    /// The quickest of several runs, which is the one least disturbed by other work.
    pub fn best_of(runs: usize, line: &str) -> Self {
        let afresh = |_| {
            forget_output();
            Self::once(line)
        };
        (0..runs).map(afresh).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
    }

    /// The seconds that two commands take when they start together, and so meet the same noise.
    pub fn side_by_side(lines: [String; 2]) -> [f64; 2] {
        forget_output();
        std::thread::scope(|scope| {
            let runs = lines.map(|line| scope.spawn(move || Self::once(&line).seconds));
            runs.map(|run| run.join().expect("the program runs"))
        })
    }

    /// A run with enough games to last about this long, or with one if that takes longer.
    pub fn lasting(seconds: f64, line: &str) -> Self {
        let mut games = 1.0;
        loop {
            let timed = Self::once(&format!("{line} --json --games {games}"));
            if timed.seconds >= 0.7 * seconds {
                return timed;
            }
            // Starting up hides the pace of a short run, so the number of games is aimed high.
            games = (games * (1.2 * seconds / timed.seconds).max(2.0)).ceil();
        }
    }

    /// A number in its JSON, by pointer.
    pub fn figure(&self, pointer: &str) -> f64 {
        let json: Value = serde_json::from_slice(&self.output).expect("it printed JSON");
        json.pointer(pointer).and_then(Value::as_f64).expect(pointer)
    }

    pub fn rate(&self, pointer: &str) -> f64 {
        self.figure(pointer) / self.seconds
    }
}

/// The most memory that a command holds, in megabytes, where the system tells as Linux does.
pub fn peak_megabytes(line: &str) -> Option<f64> {
    let mut child = sandtable(line).stdout(Stdio::null()).spawn().expect("the program runs");
    let mut peak = None;
    while child.try_wait().expect("it can be waited for").is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak = kilobytes.or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().is_ok_and(|status| status.success()), "sandtable {line}");
    peak.map(|kilobytes: f64| kilobytes / 1024.0)
}

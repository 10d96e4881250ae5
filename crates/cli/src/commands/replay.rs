//! `sandtable replay`

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use sandtable_analysis::{Options, Run, frame};
use sandtable_report::folder::{Manifest, RunManifest, StoredRow};
use sandtable_report::{self as report, Detail};
use sandtable_runner::{Job, Runner};
use sandtable_scenario::Scenario;

use crate::args::{Loaded, Players, VariedSource, parse_games, save_one};
use crate::failure::{Failure, Result};
use crate::terminal::{print, print_json, remark};

/// Show one game, die by die
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable replay reports/my-report --game 17
  sandtable replay isandlwana --game 17 --ai novice --why
  sandtable replay isandlwana --game 17 --out game-17.html")]
#[command(mut_arg("scenario", |arg| arg.value_name("REPORT").help("A report's folder, or a scenario")))]
pub(crate) struct Replay {
    #[command(flatten)]
    source: VariedSource,
    /// The game's number, as in games.csv
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_games)]
    game: u64,
    #[command(flatten)]
    players: Players,
    /// Also show the options that the players weighed
    #[arg(long)]
    why: bool,
    /// Write a page that plays the game on the map: a folder for replay.html, or the name of a new .html file
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print JSON in place of text
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn execute(self) -> Result {
        let report = self.report();
        let (loaded, options) = match report {
            Some(folder) => self.open_report(folder)?,
            None => self.open_scenario()?,
        };
        let run = Run::new(&loaded.scenario, options);
        let job = run.job(self.game..self.game + 1);
        let detail = if self.why { Detail::Reasoning } else { Detail::Play };
        let replay = report::Replay::record(job.setup, job.lore, job.profiles, job.seed, self.game, detail);
        if self.json {
            print_json(&replay)?
        } else {
            print(replay.text())?
        }
        if let Some(out) = &self.out {
            remark(format!("Page: {}", self.save_page(&replay, &loaded, &run.options, out)?.display()));
        }
        match (replay.fault(), report) {
            (Some(fault), _) => {
                Err(Failure::input(format!("the rules went wrong in game {}\n{fault}", self.game)))
            }
            (None, Some(folder)) => check_row(folder, &loaded.scenario, job),
            (None, None) => Ok(()),
        }
    }

    fn save_page(
        &self,
        replay: &report::Replay,
        loaded: &Loaded,
        options: &Options,
        out: &Path,
    ) -> Result<PathBuf> {
        let Loaded { inputs, settings, scenario } = loaded;
        let mut command = self.source.command("replay").option("--game", [self.game]);
        if self.report().is_none() {
            command = self.players.extend(command, scenario, options.profiles);
        }
        let page = replay.page(&scenario.title, &scenario.setup, &command.to_string());
        let manifest = Manifest::new("replay", command.to_string(), inputs, settings, ());
        save_one(Some(out), &manifest, "replay.html", page.as_bytes())
    }

    /// The report that the user means, if they name its folder or a file in it.
    fn report(&self) -> Option<&Path> {
        let path = self.source.source.scenario.as_path();
        let is_report_file =
            ["report.html", "manifest.json", "games.csv"].iter().any(|name| path.ends_with(name));
        let folder = if is_report_file { path.parent()? } else { path };
        let has = |name| folder.join(name).exists();
        (has("manifest.json") || has("games.csv")).then_some(folder)
    }

    fn open_report(&self, folder: &Path) -> Result<(Loaded, Options)> {
        if self.source.is_changed() || self.players.seed.is_some() || !self.players.ai.is_empty() {
            let failure =
                Failure::input("a report's games are replayed with its own seed, players and settings");
            return Err(failure.help("to change them, name the scenario in place of the report"));
        }
        let manifest = RunManifest::read_run(folder)?;
        Ok((Loaded::new(manifest.inputs, manifest.settings)?, manifest.options.run))
    }

    fn open_scenario(&self) -> Result<(Loaded, Options)> {
        let loaded = self.source.load()?;
        let profiles = self.players.profiles(&loaded.scenario)?;
        Ok((loaded, Options { seed: self.players.seed(), profiles, ..Options::default() }))
    }
}

/// Says whether the game came out as the report has it.
fn check_row(folder: &Path, scenario: &Scenario, job: Job) -> Result {
    let game = job.games.start;
    let rows = Runner::new(Some(std::num::NonZeroUsize::MIN))?.rows(&[job])?;
    match StoredRow::check(folder, &frame::games(scenario, &rows[0])?)? {
        StoredRow::Same => remark(format!("This matches game {game} in the report.")),
        StoredRow::Absent => {
            remark(format!("warning: the report has no game {game}; this is how it would have gone"))
        }
        StoredRow::Differs(columns) => {
            let lines = columns
                .iter()
                .map(|[name, stored, now]| format!("  {name}: {stored} in the report, {now} now"));
            let heading = format!(
                "game {game} does not match its row: this release plays it differently, or the report was edited"
            );
            return Err(Failure::input(format!("{heading}\n{}", lines.format("\n"))));
        }
    }
    Ok(())
}

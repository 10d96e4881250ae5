//! The folder of a run.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use polars::prelude::{DataFrame, PolarsResult};
use sandtable_analysis::{Options, Summary, Totals, frame};
use sandtable_runner::Rows;
use sandtable_scenario::{Inputs, Scenario, Settings};
use serde::{Deserialize, Serialize};

use super::error::{At, FolderError};
use super::manifest::read_json;
use super::{Folder, Manifest, write_frame};

pub(super) const KIND: &str = "run";
const GAMES: &str = "games.csv";
const UNITS: &str = "units.csv";
const SUMMARY: &str = "summary.csv";
const TOTALS: &str = "totals.json";

/// The options of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunSpec {
    /// Those that affect its games.
    #[serde(flatten)]
    pub run: Options,
    /// Each side's wins at a real table, to test against them.
    pub record: Option<[u64; 2]>,
}

/// The manifest of a run.
pub type RunManifest = Manifest<RunSpec>;

impl RunManifest {
    /// The manifest of a new run.
    pub fn of_run(command: String, inputs: &Inputs, settings: &Settings, spec: RunSpec) -> Self {
        Self::new(KIND, command, inputs, settings, spec)
    }

    /// Reads the manifest of a run's folder.
    pub fn read_run(folder: &Path) -> Result<Self, FolderError> {
        Self::read(folder, KIND)
    }

    /// The manifest of the whole run, if this is a shard's.
    pub fn unsharded(&self) -> Self {
        let mut whole = self.clone();
        whole.options.run.shard = None;
        whole
    }

    /// Where the run goes unless the user says. Its shards go beside it.
    pub fn default_run_folder(&self) -> PathBuf {
        let mut folder = self.unsharded().default_folder().into_os_string();
        if let Some(shard) = self.options.run.shard {
            folder.push(format!("-{}of{}", shard.index(), shard.count()));
        }
        folder.into()
    }
}

/// A run's report being written.
pub struct RunFolder {
    // Before the folder, so that it is closed before the folder tidies up.
    games: File,
    folder: Folder,
    manifest: RunManifest,
}

impl RunFolder {
    /// Claims a folder for a run, with no games in it yet.
    pub fn open(path: &Path, manifest: RunManifest, scenario: &Scenario) -> Result<Self, FolderError> {
        let mut folder = Folder::open(path, &manifest, &[GAMES, UNITS, SUMMARY, TOTALS, "report.html"])?;
        let mut games = folder.create(GAMES)?;
        write_frame(&mut games, &frame::games(scenario, &Rows::default())?, true)?;
        Ok(Self { games, folder, manifest })
    }

    /// Takes over the games of the same run, if it was interrupted in this folder, and gives their totals.
    pub fn resume(&mut self) -> Result<Totals, FolderError> {
        let path = self.folder.path().to_owned();
        match RunManifest::read_run(&path) {
            Ok(earlier) if earlier.partial && earlier.identity() == self.manifest.identity() => {
                self.adopt(&path, &earlier)
            }
            _ => Ok(Totals::default()),
        }
    }

    /// Adds the games in another folder, and gives their totals.
    pub(super) fn adopt(&mut self, folder: &Path, manifest: &RunManifest) -> Result<Totals, FolderError> {
        if let Some(name) = [GAMES, TOTALS].iter().find(|name| !manifest.contents.vouches_for(folder, name)) {
            return Err(FolderError::refused(
                &folder.join(name),
                "this is missing, or has changed since it was written",
            ));
        }
        let path = folder.join(GAMES);
        let mut rows = BufReader::new(File::open(&path).reading(&path)?);
        rows.skip_until(b'\n').reading(&path)?;
        io::copy(&mut rows, &mut self.games).writing(&self.folder.path().join(GAMES))?;
        read_json(&folder.join(TOTALS))
    }

    /// Adds the next games.
    pub fn append(&mut self, games: &DataFrame) -> PolarsResult<()> {
        write_frame(&mut self.games, games, false)
    }

    /// Adds the tables and these other files, and puts the report in place.
    pub fn publish(
        self,
        totals: &Totals,
        summary: &Summary,
        partial: bool,
        others: Vec<crate::File>,
    ) -> Result<PathBuf, FolderError> {
        let Self { games, mut folder, manifest } = self;
        drop(games);
        folder.write_csv(SUMMARY, &frame::summary(summary)?)?;
        if let Some(play) = &summary.play {
            folder.write_csv(UNITS, &frame::units(summary, play)?)?;
        }
        folder.write(TOTALS, serde_json::to_vec(totals).writing(Path::new(TOTALS))?)?;
        for (name, bytes) in others {
            folder.write(&name, bytes)?;
        }
        folder.publish(&Manifest { partial, ..manifest })
    }
}

/// How a game played now compares with its row in a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoredRow {
    /// The report has no such game.
    Absent,
    /// They agree.
    Same,
    /// These columns differ: each has its name, the stored value and the present one.
    Differs(Vec<[String; 3]>),
}

impl StoredRow {
    /// Compares the only row of a frame of games with the report's.
    pub fn check(folder: &Path, now: &DataFrame) -> Result<Self, FolderError> {
        let path = folder.join(GAMES);
        let mut text = Vec::new();
        write_frame(&mut text, now, false)?;
        let mut present = csv::StringRecord::new();
        csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(&*text)
            .read_record(&mut present)
            .reading(&path)?;

        let mut stored = csv::Reader::from_path(&path).reading(&path)?;
        let header = stored.headers().reading(&path)?.clone();
        let mut row = csv::StringRecord::new();
        while stored.read_record(&mut row).reading(&path)? {
            if row.get(0) == present.get(0) {
                let differences =
                    now.get_column_names().into_iter().zip(&present).filter_map(|(name, present)| {
                        let (_, stored) = header.iter().zip(&row).find(|(heading, _)| heading == name)?;
                        (!is_same(stored, present))
                            .then(|| [name.as_str(), stored, present].map(String::from))
                    });
                let differences: Vec<_> = differences.collect();
                return Ok(if differences.is_empty() { Self::Same } else { Self::Differs(differences) });
            }
        }
        Ok(Self::Absent)
    }
}

/// A spreadsheet that saves the file again writes `20.0` as `20`.
fn is_same(a: &str, b: &str) -> bool {
    a == b || a.parse::<f64>().is_ok_and(|a| b.parse() == Ok(a))
}

//! The folder of a study.

use std::path::{Path, PathBuf};

use sandtable_ai::Profile;
use sandtable_studies::sweep::{Point, Sweep, Swept};
use sandtable_studies::{Question, Study};
use serde::{Deserialize, Serialize};

use super::error::At;
use super::manifest::read_json;
use super::{Folder, FolderError, Manifest, Shards};
use crate::studies::Present;

/// Where a shard of a sweep keeps what `merge` needs.
const POINTS: &str = "points.json";

/// All but the scenario that affects a study's findings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StudySpec<Q> {
    /// The seed of the dice.
    pub seed: u64,
    /// Each side's player.
    pub profiles: [Profile; 2],
    /// What was asked.
    pub question: Q,
}

impl<Q: Question<Findings: Present>> Manifest<StudySpec<Q>> {
    /// The manifest of a question asked of a study.
    pub fn of_study(command: String, study: &Study, question: &Q) -> Self {
        let spec = StudySpec { seed: study.seed, profiles: study.profiles, question: question.clone() };
        Self::new(Q::NAME, command, &study.inputs, &study.settings, spec)
    }

    /// Claims a folder for its report. Do it before playing, so that a bad one costs nothing.
    pub fn claim(&self, path: &Path) -> Result<Folder, FolderError> {
        Folder::open(path, self, &[Q::Findings::CSV, POINTS, "report.html"])
    }

    /// Writes the findings to the folder and puts it in place.
    pub fn publish(
        &self,
        mut folder: Folder,
        study: &Study,
        findings: &Q::Findings,
    ) -> Result<PathBuf, FolderError> {
        let files = findings.files(study, &self.command)?;
        folder.need(files.iter().map(|(name, _)| name.as_str()).filter(|name| !name.ends_with(".png")))?;
        files.iter().try_for_each(|(name, bytes)| folder.write(name, bytes))?;
        folder.publish(self)
    }
}

impl Manifest<StudySpec<Sweep>> {
    /// Writes a shard's points, and nothing else, to the folder and puts it in place.
    pub fn publish_shard(&self, mut folder: Folder, swept: &Swept) -> Result<PathBuf, FolderError> {
        folder.write(POINTS, serde_json::to_vec(&swept.points).writing(Path::new(POINTS))?)?;
        folder.publish(self)
    }
}

impl Shards<StudySpec<Sweep>> {
    /// Reads the shards of a sweep, unless the first folder is something else.
    pub fn of_sweep(folders: &[PathBuf]) -> Result<Option<Self>, FolderError> {
        let first =
            folders.first().map(|folder| super::manifest::Contents::read(folder)).transpose()?.flatten();
        let shards = || Self::read(folders, Sweep::NAME, |spec| &mut spec.question.shard);
        first.is_some_and(|it| it.kind == Sweep::NAME).then(shards).transpose()
    }

    /// Every shard's points.
    pub fn points(&self) -> Result<Vec<Point>, FolderError> {
        let mut points = Vec::new();
        for (folder, manifest) in &self.parts {
            if !manifest.contents.vouches_for(folder, POINTS) {
                return Err(FolderError::refused(
                    &folder.join(POINTS),
                    "this is missing, or has been changed",
                ));
            }
            points.extend(read_json::<Vec<Point>>(&folder.join(POINTS))?);
        }
        Ok(points)
    }
}

//! Where results go.

use std::path::{Path, PathBuf};

use clap::Args;
use sandtable_report::folder::{Folder, Manifest, write_new_file};
use serde::Serialize;

use crate::failure::Result;

#[derive(Args, Clone)]
pub(crate) struct Output {
    /// The folder to write the report in [default: reports/SCENARIO-HASH]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print the verdict and write no files
    #[arg(long, conflicts_with = "out")]
    pub no_report: bool,
    /// Print JSON in place of text
    #[arg(long)]
    pub json: bool,
}

impl Output {
    /// Claims the report's folder, unless none is wanted. Do it before playing, so that a bad `--out` costs nothing.
    pub fn folder(&self, manifest: &Manifest<impl Serialize>, needed: &[&str]) -> Result<Option<Folder>> {
        let path = self.out.clone().unwrap_or_else(|| manifest.default_folder());
        Ok((!self.no_report).then(|| Folder::open(&path, manifest, needed)).transpose()?)
    }
}

/// Saves a command's only file and gives its path. `out` is that path if it has the same ending, or else a folder.
pub(crate) fn save_one(
    out: Option<&Path>,
    manifest: &Manifest<impl Serialize + Clone>,
    name: &str,
    bytes: &[u8],
) -> Result<PathBuf> {
    let path = out.map_or_else(|| manifest.default_folder(), Path::to_owned);
    if path.extension().zip(Path::new(name).extension()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b)) {
        write_new_file(&path, bytes)?;
        return Ok(path);
    }
    let mut folder = Folder::open(&path, manifest, &[name])?;
    folder.write(name, bytes)?;
    Ok(folder.publish(manifest)?.join(name))
}

//! The only code that reads the user's files. Scenarios come from strangers, so it opens nothing but
//! ordinary files of the kind asked for, up to a fixed size.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use relative_path::{PathExt, RelativePath};

use super::Kind;
use crate::limits::MAX_FILE_BYTES;

/// The folder that file names start from.
#[derive(Clone, Debug)]
pub struct Disk {
    folder: PathBuf,
    /// No file outside this folder is read.
    fence: Option<PathBuf>,
}

impl Disk {
    pub fn new(folder: &Path, fence: Option<&Path>) -> io::Result<Self> {
        Ok(Self { folder: dunce::canonicalize(folder)?, fence: fence.map(dunce::canonicalize).transpose()? })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        RelativePath::new(name).to_logical_path(&self.folder)
    }

    /// The name of the file at a path that the user gave.
    pub fn name_of(&self, file: &Path) -> io::Result<String> {
        let folder = dunce::canonicalize(folder_of(file))?;
        let name = folder.join(file.file_name().unwrap_or_default()).relative_to(&self.folder);
        Ok(name.map_err(|_| io::Error::other("it must be on the same drive as the scenario"))?.into_string())
    }

    /// The bytes of a file, or `None` if there is no such file.
    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.path(name);
        if !path.is_file() {
            return Ok(None);
        }
        let target = dunce::canonicalize(&path)?;
        if self.fence.as_ref().is_some_and(|fence| !target.starts_with(fence)) {
            return Err(io::Error::other("it is outside the folder that may be read"));
        }
        if Kind::of(&target.to_string_lossy()) != Kind::of(name) {
            return Err(io::Error::other("it is a link to a file of another kind"));
        }
        let mut bytes = Vec::new();
        fs::File::open(target)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    /// The names of the files in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        names
    }
}

/// The folder that holds a file.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

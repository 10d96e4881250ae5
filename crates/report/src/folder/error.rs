//! Why a report could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

use polars::error::PolarsError;

/// Why a report could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    /// The folder or file that the user named will not do.
    #[error("{}: {reason}", path.display())]
    Refused {
        /// What they named, or a file in it.
        path: PathBuf,
        /// Why not, and what to do.
        reason: String,
    },
    /// Writing failed part of the way through. Any earlier report is as it was.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A frame could not be built or written.
    #[error("cannot write the results: {0}")]
    Frame(#[from] PolarsError),
}

impl FolderError {
    pub(super) fn refused(path: &Path, reason: impl Into<String>) -> Self {
        Self::Refused { path: path.into(), reason: reason.into() }
    }
}

/// Says which file an error is about.
pub(super) trait At<T> {
    fn reading(self, path: &Path) -> Result<T, FolderError>;
    fn writing(self, path: &Path) -> Result<T, FolderError>;
}

impl<T, E: Into<io::Error>> At<T> for Result<T, E> {
    fn reading(self, path: &Path) -> Result<T, FolderError> {
        self.map_err(|cause| FolderError::refused(path, format!("cannot read it: {}", cause.into())))
    }

    fn writing(self, path: &Path) -> Result<T, FolderError> {
        self.map_err(|cause| FolderError::Write { path: path.into(), cause: cause.into() })
    }
}

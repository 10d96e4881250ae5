//! Finds the files that scenarios and rule books name, and remembers which were used.
//!
//! A file's name is its path from the scenario's folder, with `/` on every system, so that inputs hash
//! the same wherever they lie.

pub mod bundle;
pub mod disk;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use relative_path::RelativePath;
use sandtable_rules::{Library, Problem, Source};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use self::disk::Disk;
use crate::limits::{MAX_FILE_BYTES, MAX_FILES};

/// The scenario file in a scenario's folder.
pub const SCENARIO_FILE: &str = "scenario.toml";
/// The folder of variants in a scenario's folder.
pub const VARIANTS_FOLDER: &str = "variants";

/// The kinds of file that can be named. No other is ever opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Scenario,
    Rules,
    Forces,
}

impl Kind {
    pub fn of(name: &str) -> Option<Self> {
        match extension(name).as_str() {
            "toml" => Some(Self::Scenario),
            "rules" => Some(Self::Rules),
            "csv" | "tsv" | "xlsx" => Some(Self::Forces),
            _ => None,
        }
    }

    /// The files that a name may stand for.
    fn completions(self, name: &str) -> Vec<String> {
        match self {
            _ if Self::of(name) == Some(self) => vec![name.to_owned()],
            Self::Scenario => vec![format!("{name}.toml"), format!("{name}/{SCENARIO_FILE}")],
            Self::Rules => vec![format!("{name}.rules")],
            Self::Forces => vec![format!("{name}.csv"), format!("{name}.xlsx")],
        }
    }

    fn bundled_folder(self) -> Option<&'static str> {
        match self {
            Self::Scenario => Some(bundle::SCENARIOS_FOLDER),
            Self::Rules => Some(bundle::RULES_FOLDER),
            Self::Forces => None,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Scenario => "scenario",
            Self::Rules => "rule book",
            Self::Forces => "CSV or XLSX file",
        }
    }
}

fn extension(name: &str) -> String {
    RelativePath::new(name).extension().unwrap_or_default().to_lowercase()
}

/// The name of the folder that holds a file.
pub fn folder(name: &str) -> &str {
    RelativePath::new(name).parent().map_or("", RelativePath::as_str)
}

/// The name of a file in a folder.
pub fn join(folder: &str, name: &str) -> String {
    RelativePath::new(folder).join_normalized(name).into_string()
}

/// What a file holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Contents {
    Text(Arc<str>),
    Workbook { base64: Arc<str> },
}

impl Contents {
    fn decode(name: &str, bytes: &[u8]) -> Self {
        if extension(name) == "xlsx" {
            return Self::Workbook { base64: BASE64_STANDARD.encode(bytes).into() };
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Self::text(&detector.guess(None, Utf8Detection::Allow).decode(bytes).0)
    }

    /// Text with one kind of line end and of accent, so that it hashes the same from any editor.
    pub fn text(text: &str) -> Self {
        Self::Text(text.replace("\r\n", "\n").replace('\r', "\n").nfc().collect::<String>().into())
    }

    /// The text as it is stored, which for a workbook is base 64.
    pub fn stored(&self) -> &str {
        let (Self::Text(text) | Self::Workbook { base64: text }) = self;
        text
    }

    /// The bytes to write to a file. A damaged workbook has none, and is refused when it is opened.
    pub fn bytes(&self) -> Vec<u8> {
        match self {
            Self::Text(text) => text.as_bytes().to_vec(),
            Self::Workbook { base64 } => BASE64_STANDARD.decode(&**base64).unwrap_or_default(),
        }
    }
}

pub type Files = BTreeMap<String, Contents>;

/// A file that was found.
pub struct Found {
    pub name: String,
    pub contents: Contents,
}

impl Found {
    pub fn source(&self) -> Arc<Source> {
        Arc::new(Source { name: self.name.clone(), text: self.contents.stored().to_owned() })
    }
}

/// Hands out files: those already known, or else bundled ones and those on disk.
pub struct Shelf<'a> {
    known: &'a Files,
    disk: Option<&'a Disk>,
    /// The folder of the scenario being opened.
    home: &'a str,
    used: RefCell<Files>,
}

impl<'a> Shelf<'a> {
    pub fn new(known: &'a Files, disk: Option<&'a Disk>, entry: &'a str) -> Self {
        Self { known, disk, home: folder(entry), used: RefCell::default() }
    }

    /// Every file that was handed out.
    pub fn into_used(self) -> Files {
        self.used.into_inner()
    }

    /// The file with this full name, if there is one.
    pub fn get(&self, name: &str) -> Result<Option<Found>, Problem> {
        let refusal = |cause: String| Problem::new(format!("cannot read `{name}`: {cause}"));
        let too_large = || refusal(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20));
        let mut used = self.used.borrow_mut();
        let contents = match used.get(name).or(self.known.get(name)) {
            // Decoding makes a byte at most three, so more than that never came from a file in the limit.
            Some(contents) if contents.stored().len() as u64 > 3 * MAX_FILE_BYTES => return Err(too_large()),
            Some(contents) => contents.clone(),
            None => match self.bytes(name).map_err(|error| refusal(error.to_string()))? {
                Some(bytes) if bytes.len() as u64 > MAX_FILE_BYTES => return Err(too_large()),
                Some(bytes) => Contents::decode(name, &bytes),
                None => return Ok(None),
            },
        };
        if used.len() == MAX_FILES && !used.contains_key(name) {
            return Err(refusal(format!("a scenario may use at most {MAX_FILES} files")));
        }
        used.insert(name.to_owned(), contents.clone());
        Ok(Some(Found { name: name.to_owned(), contents }))
    }

    /// The file with this full name, which must exist.
    pub fn require(&self, name: &str) -> Result<Found, Problem> {
        self.get(name)?.ok_or_else(|| Problem::new(format!("cannot find `{name}`")))
    }

    fn bytes(&self, name: &str) -> std::io::Result<Option<Vec<u8>>> {
        match self.disk {
            _ if name.starts_with(bundle::ROOT) => Ok(bundle::contents(name).map(<[u8]>::to_vec)),
            Some(disk) => disk.read(name),
            None => Ok(None),
        }
    }

    /// The file that the file `from` calls `name`: beside it, in the scenario's folder, or else bundled.
    pub fn named(&self, kind: Kind, name: &str, from: &str) -> Result<Found, Problem> {
        let name = name.trim().replace('\\', "/");
        if name.starts_with('/') || name.contains(':') {
            return Err(Problem::new(format!("`{name}` is not a path from this file"))
                .help("put the file beside this one and give its name alone, so that others can open the scenario too"));
        }
        // A file never means itself, so a book can extend the bundled one of the same name.
        let mut names_itself = false;
        let bundled = kind.bundled_folder().map(|folder| (folder, name.to_lowercase()));
        for (folder, name) in
            [folder(from), self.home].map(|folder| (folder, name.clone())).into_iter().chain(bundled)
        {
            for candidate in kind.completions(&name).iter().map(|file| join(folder, file)) {
                if candidate == from {
                    names_itself = true;
                } else if let Some(found) = self.get(&candidate)? {
                    return Ok(found);
                }
            }
        }
        if names_itself {
            return Err(Problem::new(format!("`{from}` extends itself")));
        }
        let nearby = self.disk.map(|disk| disk.list(folder(from))).unwrap_or_default();
        let nearby = nearby.into_iter().filter(|file| Kind::of(file) == Some(kind) && !from.ends_with(file));
        let candidates: Vec<_> = nearby.chain(bundle::names(kind)).collect();
        let problem = Problem::new(format!("cannot find the {} `{name}`", kind.noun()));
        Err(problem.suggest(&name, candidates.iter().map(String::as_str)))
    }
}

impl Library for Shelf<'_> {
    fn find(&self, name: &str, from: &Source) -> Result<Arc<Source>, String> {
        self.named(Kind::Rules, name, &from.name).map(|found| found.source()).map_err(|problem| match problem
            .help
        {
            Some(help) => format!("{}; {help}", problem.message),
            None => problem.message,
        })
    }
}

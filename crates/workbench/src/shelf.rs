//! The one folder that the workbench reads and writes, and what else it can open.

use std::fs;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use sandtable_rules::{Problem, Problems};
use sandtable_scenario::{Inputs, Scenario, Settings, bundled, bundled_books};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::{Result, blank};

/// Where a scenario comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "name", rename_all = "lowercase")]
pub enum Source {
    Bundled(String),
    /// An empty table for a bundled book.
    Blank(String),
    /// A folder or a file, by its path from the shelf.
    File(PathBuf),
}

/// A scenario as it stands in the page.
#[derive(Clone, Debug, Deserialize)]
pub struct Draft {
    pub source: Source,
    /// The text of its own file, if that is not to be read from the source.
    pub text: Option<String>,
}

/// The one folder that the workbench reads and writes.
pub struct Shelf {
    root: PathBuf,
    /// What to open at the start.
    first: Option<Source>,
}

impl Shelf {
    /// The shelf for what the user named: `folder`, or else the scenario's own, or else the current one.
    pub fn around(scenario: Option<&Path>, folder: Option<&Path>) -> Result<Self, Problems> {
        let real = |path: &Path| {
            dunce::canonicalize(path)
                .map_err(|error| Problem::new(format!("cannot open `{}`: {error}", path.display())))
        };
        let (mut home, mut file, mut first) = (real(Path::new("."))?, None, None);
        match scenario.map(|path| (path, Inputs::open(path))) {
            Some((path, Err(_))) if path.is_dir() => home = real(path)?,
            Some((_, inputs)) => {
                let inputs = inputs?;
                match inputs.path(inputs.entry()) {
                    Some(path) => (home, file) = (path.parent().map_or(home, Path::to_owned), Some(path)),
                    None if inputs.is_lone_book() => first = Some(Source::Blank(inputs.name().to_owned())),
                    None => first = Some(Source::Bundled(inputs.name().to_owned())),
                }
            }
            None => {}
        }
        let root = folder.map_or(Ok(home), real)?;
        if let Some(file) = file {
            let outside =
                |_| Problem::new(format!("`{}` is not inside `{}`", file.display(), root.display()));
            first = Some(Source::File(file.strip_prefix(&root).map_err(outside)?.to_owned()));
        }
        Ok(Self { root, first })
    }

    /// The folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder, and what to open at the start.
    pub(crate) fn home(&self) -> Value {
        json!({ "root": self.root.to_string_lossy(), "first": self.first })
    }

    /// Everything that can be opened.
    pub(crate) fn catalogue(&self) -> Value {
        let card = |source: Source, inputs: &Inputs| {
            let contents = inputs.contents();
            let title = contents["title"].as_str().unwrap_or(inputs.name());
            json!({ "source": source, "title": title, "description": contents["description"] })
        };
        let own = self.files().into_iter().map(Source::File).filter_map(|source| {
            let inputs = self.read(&source).ok()?;
            let is_scenario = inputs.entry() == "scenario.toml" || inputs.book().is_ok();
            is_scenario.then(|| card(source, &inputs))
        });
        let bundled = bundled().into_iter().map(|scenario| {
            json!({ "source": Source::Bundled(scenario.name), "title": scenario.title, "description": scenario.description })
        });
        let blank = bundled_books().into_iter().filter_map(|book| {
            let scenario = Scenario::load(&blank::table(&book)?, &Settings::default()).ok()?;
            Some(json!({ "source": Source::Blank(book), "title": scenario.book().title() }))
        });
        own.chain(bundled).chain(blank).collect()
    }

    /// The TOML files in the folder, and the scenario files one level down.
    fn files(&self) -> Vec<PathBuf> {
        let names = fs::read_dir(&self.root).into_iter().flatten().flatten();
        let mut files: Vec<_> =
            names
                .filter_map(|entry| entry.file_name().into_string().ok())
                .map(|name| {
                    if name.ends_with(".toml") { name.into() } else { Path::new(&name).join("scenario.toml") }
                })
                .filter(|file| self.root.join(file).is_file())
                .collect();
        files.sort();
        files
    }

    /// A scenario as it is saved.
    pub(crate) fn read(&self, source: &Source) -> Result<Inputs> {
        Ok(match source {
            Source::Bundled(name) => Inputs::bundled(name)?,
            Source::Blank(book) => {
                blank::table(book).ok_or_else(|| format!("`{book}` is not played on a table"))?
            }
            Source::File(path) => Inputs::open_within(self.inside(path)?, &self.root)?,
        })
    }

    /// A scenario with its unsaved changes.
    pub(crate) fn open(&self, draft: &Draft) -> Result<Inputs> {
        Ok(draft.laid_over(self.read(&draft.source)?))
    }

    /// Replaces a scenario's own file, whole or not at all, if it still says `expected`.
    pub(crate) fn save(&self, source: &Source, text: &str, expected: &str) -> Result<()> {
        let saved = self.read(source)?;
        let path = saved.path(saved.entry()).ok_or("this scenario has no file yet: use Save as")?;
        if own_text(&saved) != expected {
            return Err("the file has been changed outside the workbench, so nothing was saved".into());
        }
        let write = || -> Result<()> {
            let path = dunce::canonicalize(&path)?;
            let permissions = fs::metadata(&path)?.permissions();
            if permissions.readonly() {
                return Err("it is read-only".into());
            }
            let line_end = if fs::read(&path)?.contains(&b'\r') { "\r\n" } else { "\n" };
            let mut file = NamedTempFile::new_in(path.parent().unwrap_or(&self.root))?;
            file.write_all(text.replace('\n', line_end).as_bytes())?;
            file.as_file().set_permissions(permissions)?;
            file.as_file().sync_all()?;
            file.persist(&path)?;
            Ok(())
        };
        write().map_err(|error| format!("cannot save `{}`: {error}", path.display()).into())
    }

    /// Writes a new folder with the scenario and its rules.
    pub(crate) fn save_as(&self, draft: &Draft, name: &str) -> Result<Source> {
        let is_plain = |c: char| c.is_alphanumeric() || " -_'".contains(c);
        if name.is_empty() || !name.chars().all(is_plain) {
            return Err("name the folder with letters, digits, spaces and hyphens".into());
        }
        let folder = self.root.join(name);
        if folder.symlink_metadata().is_ok() {
            return Err(format!("`{name}` already exists: choose another name").into());
        }
        self.open(draft)?.copy_to(&folder, &Settings::default())?;
        Ok(Source::File(Path::new(name).join("scenario.toml")))
    }

    fn inside(&self, path: &Path) -> Result<PathBuf> {
        if !path.components().all(|step| matches!(step, Component::Normal(_))) {
            return Err(format!("`{}` is outside the workbench's folder", path.display()).into());
        }
        Ok(self.root.join(path))
    }
}

impl Draft {
    /// The saved scenario with this text in place of its own.
    pub fn laid_over(&self, saved: Inputs) -> Inputs {
        match &self.text {
            Some(text) if text != own_text(&saved) => saved.with_text(saved.entry(), text),
            _ => saved,
        }
    }
}

/// The text of a scenario's own file.
pub fn own_text(inputs: &Inputs) -> &str {
    inputs.text(inputs.entry()).unwrap_or_default()
}

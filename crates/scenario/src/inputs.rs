//! Every file that a scenario needs, gathered once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use relative_path::RelativePath;
use sandtable_rules::{Book, Problem, Problems};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::files::disk::{Disk, folder_of};
use crate::files::{self, Contents, Files, Kind, SCENARIO_FILE, Shelf, VARIANTS_FOLDER, bundle};
use crate::layers::Parsed;

/// Every file that a scenario needs, bundled ones included, so that these alone can rebuild it.
///
/// The files are parsed once, so keep one of these and load it many times. Mistakes inside them are
/// reported by [`Scenario::load`](crate::Scenario::load), which lets an editor hold a broken scenario.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inputs {
    name: String,
    entry: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) variants: Vec<String>,
    pub(crate) files: Files,
    #[serde(skip)]
    pub(crate) disk: Option<Disk>,
    #[serde(skip)]
    parsed: OnceLock<Arc<Parsed>>,
}

impl Inputs {
    /// Opens a folder, a `.toml` file or a lone `.rules` file, or else a bundled scenario or book by name.
    pub fn open(scenario: impl AsRef<Path>) -> Result<Self, Problems> {
        Ok(Self::locate(scenario.as_ref(), None)?)
    }

    /// Like [`Inputs::open`], but neither this nor anything made from it reads a file outside `root`.
    pub fn open_within(scenario: impl AsRef<Path>, root: &Path) -> Result<Self, Problems> {
        Ok(Self::locate(scenario.as_ref(), Some(root))?)
    }

    /// A bundled scenario or book, whatever the current folder holds.
    pub fn bundled(name: &str) -> Result<Self, Problems> {
        Ok(Self::unread(&name.to_lowercase(), bundled_entry(Path::new(name))?, None).gathered())
    }

    /// A scenario from its text, which can name only bundled files.
    pub fn from_text(name: &str, text: &str) -> Self {
        Self::unread(name, SCENARIO_FILE.to_owned(), None).with_text(SCENARIO_FILE, text)
    }

    /// With a `.rules` amendment or a `.toml` file on top: a path, or a name in the scenario's `variants`.
    pub fn with_variant(&self, variant: impl AsRef<Path>) -> Result<Self, Problems> {
        let mut inputs = self.clone();
        let name = match file_at(variant.as_ref())? {
            Some(file) => {
                let unreadable = |error| cannot_open(&file, &error);
                let disk = inputs.disk.take().map_or_else(|| Disk::new(folder_of(&file), None), Ok);
                inputs.disk.insert(disk.map_err(unreadable)?).name_of(&file).map_err(unreadable)?
            }
            None => self.own_variant(&variant.as_ref().to_string_lossy())?,
        };
        if self.disk.is_none() && inputs.disk.is_some() && self.files.contains_key(&name) {
            let problem = Problem::new(format!("the scenario already has a file named `{name}`"));
            return Err(problem.help("give the variant another name").into());
        }
        inputs.shelf().require(&name)?;
        inputs.variants.push(name);
        Ok(inputs.gathered())
    }

    /// With one file's text replaced, in memory. Files that the new text names are read.
    pub fn with_text(&self, file: &str, text: &str) -> Self {
        let mut inputs = self.clone();
        inputs.files.insert(file.to_owned(), Contents::text(text));
        inputs.gathered()
    }

    /// The scenario's short name: that of its folder or file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the file that was opened.
    pub fn entry(&self) -> &str {
        &self.entry
    }

    /// Whether the file that was opened is a rule book, with no scenario to load.
    pub fn is_lone_book(&self) -> bool {
        Kind::of(&self.entry) == Some(Kind::Rules)
    }

    /// The names of all the files: paths from the scenario's folder, or bundled ones under `<bundled>/`.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The text of a file, unless it is a workbook.
    pub fn text(&self, file: &str) -> Option<&str> {
        if let Contents::Text(text) = self.files.get(file)? { Some(text) } else { None }
    }

    /// Where a file lies on disk, if it came from there.
    pub fn path(&self, file: &str) -> Option<PathBuf> {
        self.disk.as_ref().filter(|_| !file.starts_with(bundle::ROOT)).map(|disk| disk.path(file))
    }

    /// A hash of the files' names and contents, the same on every machine.
    pub fn hash(&self) -> u64 {
        let roots = std::iter::once(&self.entry).chain(&self.variants).map(String::as_str);
        let files = self.files.iter().flat_map(|(name, contents)| [name, contents.stored()]);
        let mut hasher = Xxh3::new();
        for part in roots.chain(files) {
            hasher.update(&(part.len() as u64).to_le_bytes());
            hasher.update(part.as_bytes());
        }
        hasher.digest()
    }

    /// The rule book, with the special rules and variants that amend it.
    pub fn book(&self) -> Result<&Book, Problems> {
        let parsed = self.parsed();
        parsed.book.as_deref().ok_or_else(|| parsed.problems.clone())
    }

    pub(crate) fn parsed(&self) -> &Arc<Parsed> {
        self.parsed.get_or_init(|| Arc::new(Parsed::new(&self.shelf(), &self.entry, &self.variants)))
    }

    /// The names of the files in the scenario's folder of variants.
    pub(crate) fn variant_files(&self) -> Vec<String> {
        let home = files::folder(&self.entry);
        let names = match (home.strip_prefix(bundle::SCENARIOS_FOLDER), &self.disk) {
            (Some(scenario), _) => bundle::variant_files(scenario).map(String::from).collect(),
            (None, Some(disk)) => disk.list(VARIANTS_FOLDER),
            (None, None) => Vec::new(),
        };
        let names = names.iter().filter(|name| Kind::of(name).is_some());
        names.map(|name| files::join(home, &format!("{VARIANTS_FOLDER}/{name}"))).collect()
    }

    pub(crate) fn shelf(&self) -> Shelf<'_> {
        Shelf::new(&self.files, self.disk.as_ref(), &self.entry)
    }

    fn unread(name: &str, entry: String, disk: Option<Disk>) -> Self {
        let (variants, files, parsed) = Default::default();
        Self { name: name.to_owned(), entry, variants, files, disk, parsed }
    }

    fn locate(path: &Path, fence: Option<&Path>) -> Result<Self, Problem> {
        let inputs = match file_at(path)? {
            Some(file) => {
                let disk = Disk::new(folder_of(&file), fence).map_err(|error| cannot_open(&file, &error))?;
                let entry = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let folder = disk.path("");
                let name = if entry == SCENARIO_FILE { folder.file_name() } else { file.file_stem() };
                Self::unread(
                    &name.map_or("scenario".into(), |name| name.to_string_lossy()),
                    entry,
                    Some(disk),
                )
            }
            None => {
                let entry = bundled_entry(path)?;
                let disk = fence
                    .map(|fence| Disk::new(fence, Some(fence)).map_err(|error| cannot_open(fence, &error)));
                Self::unread(&path.to_string_lossy().to_lowercase(), entry, disk.transpose()?)
            }
        };
        inputs.shelf().require(&inputs.entry)?;
        Ok(inputs.gathered())
    }

    /// Parses the files, reading those that are missing and forgetting those no longer used.
    fn gathered(mut self) -> Self {
        let shelf = self.shelf();
        let parsed = Parsed::new(&shelf, &self.entry, &self.variants);
        let used = shelf.into_used();
        // Parsing stops at some mistakes, and the files beyond are needed again once those are mended.
        if parsed.problems.is_empty() {
            self.files.clear();
        }
        self.files.extend(used);
        self.parsed = Arc::new(parsed).into();
        self
    }

    fn own_variant(&self, name: &str) -> Result<String, Problem> {
        let files = self.variant_files();
        let files = || {
            files.iter().map(RelativePath::new).filter(|file| Kind::of(file.as_str()) != Some(Kind::Forces))
        };
        let is_named = |file: &&RelativePath| file.file_stem() == Some(name) || file.ends_with(name);
        files().find(is_named).map(RelativePath::to_string).ok_or_else(|| {
            Problem::new(format!("`{name}` is neither a file nor a variant of {}", self.name))
                .suggest(name, files().filter_map(RelativePath::file_stem))
        })
    }
}

/// The scenario or rule file that a path on disk stands for, if there is one.
fn file_at(path: &Path) -> Result<Option<PathBuf>, Problem> {
    let in_folder = path.join(SCENARIO_FILE);
    match Kind::of(&path.to_string_lossy()) {
        _ if in_folder.is_file() => Ok(Some(in_folder)),
        _ if !path.is_file() => Ok(None),
        Some(Kind::Scenario | Kind::Rules) => Ok(Some(path.to_owned())),
        Some(Kind::Forces) => {
            Err(Problem::new(format!("`{}` is a list of forces, not a scenario", path.display()))
                .help("name it in a scenario's `forces` key, and open that scenario"))
        }
        None if path.extension().is_none() && bundled_entry(path).is_ok() => Ok(None),
        None => Err(Problem::new(format!("`{}` is not a scenario or a rule book", path.display()))
            .help("their names end in .toml and .rules; Notepad adds .txt unless you save as \"All files\"")),
    }
}

fn bundled_entry(path: &Path) -> Result<String, Problem> {
    let name = path.to_string_lossy().to_lowercase();
    let scenario = format!("{}{name}/{SCENARIO_FILE}", bundle::SCENARIOS_FOLDER);
    let book = format!("{}{name}.rules", bundle::RULES_FOLDER);
    [scenario, book].into_iter().find(|entry| bundle::contents(entry).is_some()).ok_or_else(|| {
        if path.is_dir() {
            return Problem::new(format!("the folder `{}` has no {SCENARIO_FILE}", path.display()))
                .help("give the path of the scenario's own .toml file");
        }
        Problem::new(format!("`{}` is not a file, a folder or a bundled scenario", path.display()))
            .help("`sandtable list` shows the bundled ones")
            .suggest(&name, bundle::names(Kind::Scenario).iter().map(String::as_str))
    })
}

fn cannot_open(path: &Path, error: &std::io::Error) -> Problem {
    Problem::new(format!("cannot open `{}`: {error}", path.display()))
}

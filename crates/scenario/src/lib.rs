//! Turns scenario files into a checked set-up. `docs/scenarios.md` describes the files.
#![allow(missing_docs, unused_variables)]

use std::path::{Path, PathBuf};

use sandtable_rules::{Book, Domain, Parameter, Problem, Problems, TrialInfo};
use serde::{Deserialize, Serialize};

pub use sandtable_resolver::Setup;

/// Every file that a scenario needs. Parsing is cached inside, so keep one and load it many times.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inputs {}

impl Inputs {
    /// A bundled name, a folder, a `.toml` file or a lone `.rules` file. Mistakes inside the files are left to `load`.
    pub fn open(scenario: impl AsRef<Path>) -> Result<Self, Problems> { todo!() }
    /// The same, but it reads no file outside `root`.
    pub fn open_within(scenario: impl AsRef<Path>, root: &Path) -> Result<Self, Problems> { todo!() }
    /// A scenario from text, which can name only bundled files.
    pub fn from_text(name: &str, text: &str) -> Self { todo!() }
    /// With a `.rules` amendment or `.toml` file on top: a path, or a name in the scenario's `variants/`.
    pub fn with_variant(&self, variant: impl AsRef<Path>) -> Result<Self, Problems> { todo!() }
    /// With one file's text replaced, in memory.
    pub fn with_text(&self, file: &str, text: &str) -> Self { todo!() }
    /// The scenario's short name, fit for a folder.
    pub fn name(&self) -> &str { todo!() }
    /// The name of the scenario's own file among `files`.
    pub fn entry(&self) -> &str { todo!() }
    pub fn files(&self) -> impl Iterator<Item = &str> { std::iter::empty() }
    pub fn text(&self, file: &str) -> Option<&str> { todo!() }
    /// Where a file was read from, unless it is bundled.
    pub fn path(&self, file: &str) -> Option<PathBuf> { todo!() }
    /// A hash of the contents, the same on every machine.
    pub fn hash(&self) -> u64 { todo!() }
    /// The rule book, with special rules and variants.
    pub fn book(&self) -> Result<&Book, Problems> { todo!() }
    /// The scenario's own file with the settings written in, comments kept.
    pub fn text_with(&self, settings: &Settings) -> Result<String, Problems> { todo!() }
    /// Writes a folder that is ready to run, with the rules and these settings, and lists its files. Never overwrites.
    pub fn copy_to(&self, folder: &Path, settings: &Settings) -> Result<Vec<PathBuf>, Problems> { todo!() }
}

#[derive(Clone, Debug, Serialize)]
pub struct Bundled {
    pub name: String,
    pub title: String,
    pub description: String,
    /// Names that `with_variant` takes.
    pub variants: Vec<String>,
}

pub fn bundled() -> Vec<Bundled> { todo!() }
/// The names of the bundled rule books, which `Inputs::open` also takes.
pub fn bundled_books() -> Vec<String> { todo!() }
pub fn json_schema() -> String { todo!() }

/// Changes to a scenario. Later ones win.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Settings {
    /// Parameters or dotted paths, with their values.
    pub values: Vec<(String, String)>,
    /// Side keys, with the names of their plans.
    pub plans: Vec<(String, String)>,
}

impl Settings {
    /// From the texts of `--set NAME=VALUE` and `--plan SIDE=NAME`.
    pub fn parse(values: &[impl AsRef<str>], plans: &[impl AsRef<str>]) -> Result<Self, Problems> { todo!() }
    pub fn with(self, name: impl Into<String>, value: impl ToString) -> Self { todo!() }
    pub fn with_plan(self, side: impl Into<String>, plan: impl Into<String>) -> Self { todo!() }
}

#[derive(Debug)]
pub struct Scenario {
    pub setup: Setup,
    pub name: String,
    pub title: String,
    pub description: String,
    pub credit: String,
    pub minutes_per_turn: Option<f64>,
    pub sides: [SideInfo; 2],
    /// The scenario's own assumptions, in words. The book's are the `parameters` marked `assumed`.
    pub assumptions: Vec<String>,
    pub parameters: Vec<ParameterValue>,
    /// For each unit of the roster, the dotted path of the entry that it came from, such as `units.left_horn`.
    pub unit_paths: Vec<String>,
    /// Likewise for each terrain feature.
    pub terrain_paths: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SideInfo {
    pub key: String,
    pub name: String,
    pub men_per_figure: f64,
    pub history: Option<History>,
    /// The plan in force.
    pub plan: String,
    /// Every plan, starting with `none`.
    pub plans: Vec<PlanInfo>,
}

#[derive(Clone, Debug, Serialize)]
pub struct History {
    /// In men.
    pub losses: f64,
    pub source: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlanInfo {
    pub name: String,
    pub description: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct ParameterValue {
    #[serde(flatten)]
    pub parameter: Parameter,
    pub value: String,
}

/// Something that a study can change with `Settings::with(path, value)`.
#[derive(Clone, Debug, Serialize)]
pub struct Knob {
    pub path: String,
    /// In words: "Left horn: units".
    pub label: String,
    pub kind: KnobKind,
    pub side: Option<usize>,
    /// Its current value, as a setting would give it.
    pub value: String,
    /// The same as a number, if it is one.
    pub number: Option<f64>,
    /// The values that it may take.
    pub domain: Domain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum KnobKind { Parameter, Assumption, Figures, Count, Arrival, Position, TurnLimit, Plan }

#[derive(Clone, Debug)]
pub struct ExampleResult {
    pub example: TrialInfo,
    /// Why it failed, if it did.
    pub failure: Option<String>,
}

impl Scenario {
    pub fn load(inputs: &Inputs, settings: &Settings) -> Result<Self, Problems> { todo!() }
    pub fn book(&self) -> &Book { todo!() }
    /// The index of the side with this key or name.
    pub fn side(&self, name: &str) -> Result<usize, Problem> { todo!() }
    /// What is legal but probably not meant, such as an objective that nobody can reach in time.
    pub fn warnings(&self) -> Vec<String> { todo!() }
    /// Every parameter and numeric path. A value that is a parameter's name is listed once, as that parameter, with the kind and side of its use.
    pub fn knobs(&self) -> Vec<Knob> { todo!() }
    /// The knob that a user's spelling of a path names.
    pub fn knob(&self, path: &str) -> Option<Knob> { todo!() }
    pub fn run_examples(&self) -> Vec<ExampleResult> { todo!() }
    pub fn question(&self, name: &str) -> Result<Setup, Problems> { todo!() }
}

/// A lone `.rules` file has no scenario to load: `check` and `odds` use these.
impl Inputs {
    pub fn is_lone_book(&self) -> bool { todo!() }
    /// Works for scenarios too.
    pub fn run_examples(&self, settings: &Settings) -> Result<Vec<ExampleResult>, Problems> { todo!() }
    /// Works for scenarios too.
    pub fn question(&self, name: &str, settings: &Settings) -> Result<Setup, Problems> { todo!() }
}

//! `sandtable new`

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use sandtable_scenario::Inputs;

use crate::args::{CommandLine, Source};
use crate::failure::Result;
use crate::terminal::print;

/// Copy a scenario, with its rules, to edit
#[derive(Args)]
#[command(after_help = "Example:\n  sandtable new my-battle --from mirror")]
pub(crate) struct New {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The scenario to start from: a bundled name, a folder or a TOML file
    #[arg(long, value_name = "SCENARIO")]
    from: PathBuf,
    /// Change a parameter, or a dotted path into the scenario, in the copy
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
}

impl New {
    pub fn execute(self) -> Result {
        let source = Source { scenario: self.from, set: self.set, plan: Vec::new() };
        let files = Inputs::open(&source.scenario)?.copy_to(&self.folder, &source.settings()?)?;
        let [check, run] =
            ["check", "run"].map(|command| CommandLine::new(command).word(self.folder.display()));
        let files = files.iter().map(|file| format!("  {}", file.display())).join("\n");
        print(format!("Wrote\n{files}\nEdit them, then try `{check}` and `{run}`."))
    }
}

//! Which scenario, and with what changes.

use std::path::PathBuf;

use clap::Args;
use sandtable_scenario::{Inputs, Scenario, Settings};

use super::CommandLine;
use crate::failure::Result;

#[derive(Args, Clone)]
pub(crate) struct Source {
    /// A bundled name, a folder or a TOML file
    pub scenario: PathBuf,
    /// Change a parameter, or a dotted path into the scenario
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// Give a side one of the scenario's plans
    #[arg(long, value_name = "SIDE=NAME")]
    pub plan: Vec<String>,
}

/// A scenario, and what it was made from.
pub(crate) struct Loaded {
    pub inputs: Inputs,
    pub settings: Settings,
    pub scenario: Scenario,
}

impl Loaded {
    pub fn new(inputs: Inputs, settings: Settings) -> Result<Self> {
        Ok(Self { scenario: Scenario::load(&inputs, &settings)?, inputs, settings })
    }
}

impl Source {
    pub fn settings(&self) -> Result<Settings> {
        Ok(Settings::parse(&self.set, &self.plan)?)
    }

    /// The start of a command on this scenario.
    pub fn command(&self, name: &str) -> CommandLine {
        CommandLine::new(name)
            .word(self.scenario.display())
            .option("--set", &self.set)
            .option("--plan", &self.plan)
    }
}

/// A source for commands in which variants are laid on top of the scenario, and not compared with it.
#[derive(Args, Clone)]
pub(crate) struct VariedSource {
    #[command(flatten)]
    pub source: Source,
    /// Apply a .rules or .toml file of changes, or one of the scenario's own variants
    #[arg(long, value_name = "FILE")]
    pub variant: Vec<PathBuf>,
}

impl VariedSource {
    pub fn inputs(&self) -> Result<Inputs> {
        let inputs = Inputs::open(&self.source.scenario)?;
        Ok(self.variant.iter().try_fold(inputs, |inputs, variant| inputs.with_variant(variant))?)
    }

    pub fn load(&self) -> Result<Loaded> {
        Loaded::new(self.inputs()?, self.source.settings()?)
    }

    pub fn command(&self, name: &str) -> CommandLine {
        self.source.command(name).option("--variant", self.variant.iter().map(|path| path.display()))
    }

    /// Whether the user asked for any change to the scenario.
    pub fn is_changed(&self) -> bool {
        !(self.source.set.is_empty() && self.source.plan.is_empty() && self.variant.is_empty())
    }
}

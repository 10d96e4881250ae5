//! `sandtable compare`

use clap::Args;
use itertools::Itertools;
use sandtable_scenario::Inputs;
use sandtable_studies::compare::{self, Variant};

use super::{Common, Measured};
use crate::args::Source;
use crate::failure::Result;

/// Did my rule change matter? Play variants against the scenario, on the same dice
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable compare two-towns --variant boxes=4
  sandtable compare isandlwana --variant fire_cost=3,move_cost=3 --variant house.rules --measure margin")]
pub(crate) struct Compare {
    #[command(flatten)]
    source: Source,
    /// Settings with commas between, a .rules or .toml file, or one of the scenario's own variants; repeat it
    /// for each variant
    #[arg(long, value_name = "NAME=VALUE|FILE", required = true)]
    variant: Vec<String>,
    #[command(flatten)]
    measured: Measured,
    #[command(flatten)]
    common: Common,
}

impl Compare {
    pub fn execute(self) -> Result {
        let inputs = Inputs::open(&self.source.scenario)?;
        let session = self.common.open_with(inputs, &self.source, self.source.command("replay"))?;
        let variants =
            self.variant.iter().map(|text| Variant::parse(&session.study.inputs, text)).try_collect()?;
        let games = self.common.games(compare::Compare::default().games);
        let command = self.measured.extend(self.source.command("compare").option("--variant", &self.variant));
        session.ask(&compare::Compare { variants, measure: self.measured.measure, games }, command, games)
    }
}

//! `sandtable sensitivity`

use clap::Args;
use sandtable_studies::sensitivity;

use super::{Common, Measured};
use crate::args::VariedSource;
use crate::failure::Result;

/// What moves the result most? Rank assumptions, parameters or units in a tornado chart
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable sensitivity fort-cumberland
  sandtable sensitivity isandlwana --vary units --vary fire_cost=1..4 --measure margin")]
pub(crate) struct Sensitivity {
    #[command(flatten)]
    source: VariedSource,
    /// assumptions, parameters, units, or a parameter or dotted path, alone or with FROM..TO or A,B,C; repeat
    /// it for each [default: assumptions]
    #[arg(long, value_name = "NAME[=VALUES]")]
    vary: Vec<String>,
    #[command(flatten)]
    measured: Measured,
    #[command(flatten)]
    common: Common,
}

impl Sensitivity {
    pub fn execute(self) -> Result {
        let games = self.common.games(sensitivity::Sensitivity::default().games);
        let command = self.measured.extend(self.source.command("sensitivity").option("--vary", &self.vary));
        let question = sensitivity::Sensitivity { vary: self.vary, measure: self.measured.measure, games };
        self.common.open(&self.source)?.ask(&question, command, games)
    }
}

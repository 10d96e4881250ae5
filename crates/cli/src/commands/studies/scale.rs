//! `sandtable scale`

use clap::Args;
use sandtable_studies::scale;

use super::Common;
use crate::args::VariedSource;
use crate::failure::Result;

/// What do the figures stand for? Losses beside history, the game at other sizes, and the worth of numbers
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable scale isandlwana
  sandtable scale rorkes-drift --own british=60")]
pub(crate) struct Scale {
    #[command(flatten)]
    source: VariedSource,
    /// Rescale for the figures that you own of one side, and find the opposing force that keeps the balance
    #[arg(long, value_name = "SIDE=FIGURES")]
    own: Option<String>,
    #[command(flatten)]
    common: Common,
}

impl Scale {
    pub fn execute(self) -> Result {
        let games = self.common.games(scale::Scale::default().games);
        let command = self.source.command("scale").option("--own", &self.own);
        self.common.open(&self.source)?.ask(&scale::Scale { own: self.own, games }, command, games)
    }
}

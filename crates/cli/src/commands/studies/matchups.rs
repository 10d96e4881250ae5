//! `sandtable matchups`

use clap::Args;
use sandtable_studies::matchups;

use super::Common;
use crate::args::VariedSource;
use crate::failure::Result;

/// What is each troop type worth? Break-even numbers against every other, and the points that they imply
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable matchups axis-allies
  sandtable matchups isandlwana --troops infantry,zulu,cavalry")]
pub(crate) struct Matchups {
    #[command(flatten)]
    source: VariedSource,
    /// Troop types from the book, of which the first is worth 100 points [default: those in the scenario]
    #[arg(long, value_name = "TYPES", value_delimiter = ',')]
    troops: Vec<String>,
    #[command(flatten)]
    common: Common,
}

impl Matchups {
    pub fn execute(self) -> Result {
        let games = self.common.games(matchups::Matchups::default().games);
        let command = self.source.command("matchups").option("--troops", &self.troops);
        self.common.open(&self.source)?.ask(
            &matchups::Matchups { troops: self.troops, games },
            command,
            games,
        )
    }
}

//! `sandtable tune`

use clap::Args;
use sandtable_studies::tune;

use super::{Common, Measured};
use crate::args::VariedSource;
use crate::failure::Result;

/// What is the smallest change that makes this fair? Find up to three, and write each as a scenario
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable tune isandlwana
  sandtable tune risk --vary attackers --measure attacker_wins --target 75%
  sandtable tune two-towns --vary boxes --measure turns --target 12 --within 1")]
pub(crate) struct Tune {
    #[command(flatten)]
    source: VariedSource,
    /// A parameter or dotted path that may change, alone or with FROM..TO, FROM..TO:STEP or A,B,C; repeat it
    /// for each [default: forces, arrival times and the turn limit]
    #[arg(long, value_name = "NAME[=VALUES]")]
    vary: Vec<String>,
    #[command(flatten)]
    measured: Measured,
    /// The value to aim for, with a win rate as a percentage [default: that of an even game]
    #[arg(long, value_name = "VALUE", value_parser = parse_value, allow_negative_numbers = true)]
    target: Option<f64>,
    /// Give or take this much [default: 5 points of a win rate, or a tenth of any other target]
    #[arg(long, value_name = "VALUE", value_parser = parse_value)]
    within: Option<f64>,
    #[command(flatten)]
    common: Common,
}

impl Tune {
    pub fn execute(self) -> Result {
        let Self { source, vary, measured, target, within, common } = self;
        let games = common.games(tune::Tune::default().games);
        let command = measured.extend(source.command("tune").option("--vary", &vary));
        let command = command.option("--target", target).option("--within", within);
        common.open(&source)?.ask(
            &tune::Tune { vary, measure: measured.measure, target, within, games },
            command,
            games,
        )
    }
}

fn parse_value(text: &str) -> Result<f64, String> {
    let value = text.trim_end_matches('%').trim().parse().ok().filter(|value: &f64| value.is_finite());
    value.ok_or_else(|| "give a number, such as 60 or 1.5".into())
}

//! `sandtable odds`

use std::fmt::Display;
use std::path::Path;

use clap::Args;
use sandtable_analysis::Estimate;
use sandtable_odds::{self as odds, OddsError};
use sandtable_scenario::Scenario;
use serde::Serialize;
use serde_json::{Map, json};

use crate::args::VariedSource;
use crate::failure::{Failure, Result};
use crate::terminal::{print, print_json};

/// Work out the exact odds of a roll, a procedure, or a whole small scenario
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable odds \"3d6 scoring 5+\"
  sandtable odds isandlwana --of \"fire(infantry, zulu)\" --range 15
  sandtable odds risk --set attackers=10 --set defenders=8")]
#[command(mut_arg("scenario", |arg| arg.value_name("ROLL|SCENARIO").help("A roll, a scenario or a rule book")))]
pub(crate) struct Odds {
    #[command(flatten)]
    source: VariedSource,
    /// A call of one of the book's rules or actions, in which each troop type stands for a fresh unit
    #[arg(long, value_name = "CALL")]
    of: Option<String>,
    /// The distance between the first two units of --of
    #[arg(long, value_name = "DISTANCE", requires = "of")]
    range: Option<String>,
    /// One of the book's questions, which `check` lists
    #[arg(long, value_name = "NAME", conflicts_with = "of")]
    question: Option<String>,
    /// Print JSON in place of text
    #[arg(long)]
    json: bool,
}

impl Odds {
    pub fn execute(self) -> Result {
        let inputs = match self.source.inputs() {
            Ok(inputs) => inputs,
            Err(_) if self.is_roll() => {
                return self.show(&odds::roll(&self.source.source.scenario.to_string_lossy())?);
            }
            Err(failure) => return Err(failure),
        };
        let settings = self.source.source.settings()?;
        match (&self.of, &self.question) {
            (Some(call), _) => self.show(&odds::procedure(
                inputs.book()?,
                &inputs.request(&settings)?,
                call,
                self.range.as_deref(),
            )?),
            (_, Some(name)) => self.show(&odds::answer(&inputs.question(name, &settings)?)?),
            _ => self.whole(&Scenario::load(&inputs, &settings)?),
        }
    }

    /// Whether what names no scenario is better reported as a roll than as a missing file.
    fn is_roll(&self) -> bool {
        let path: &Path = &self.source.source.scenario;
        let is_of_book = self.of.is_some() || self.question.is_some() || self.source.is_changed();
        let is_file = path.extension().is_some_and(|ending| ending == "toml" || ending == "rules");
        !is_of_book && !is_file && path.to_string_lossy().contains(|c: char| c.is_ascii_digit())
    }

    fn show(&self, answer: &(impl Serialize + Display)) -> Result {
        if self.json { print_json(answer) } else { print(answer) }
    }

    fn whole(&self, scenario: &Scenario) -> Result {
        let solution = odds::solve(&scenario.setup).map_err(|error| match error {
            OddsError::TooLarge(_) => {
                Failure::from(error).help(format!("sample it with: {}", self.source.command("run")))
            }
            _ => error.into(),
        })?;
        if !self.json {
            return print(format!("{}\n{solution}", scenario.title));
        }
        let win_rate = scenario.sides.iter().zip(&solution.sides).map(|(side, odds)| {
            let rate =
                Estimate { value: odds.win, low: odds.win, high: (odds.win + solution.residual).min(1.0) };
            (side.key.clone(), json!(rate))
        });
        let mut all = json!(solution);
        all["win_rate"] = win_rate.collect::<Map<_, _>>().into();
        print_json(&all)
    }
}

impl From<OddsError> for Failure {
    fn from(error: OddsError) -> Self {
        match error {
            OddsError::Rules(problems) => problems.into(),
            _ => Self::input(error),
        }
    }
}

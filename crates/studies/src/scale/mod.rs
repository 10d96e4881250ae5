//! Figure-to-man scale: losses beside history, smaller and larger games, and the worth of numbers.

mod lanchester;
mod losses;
mod rescale;

use itertools::Itertools;
use sandtable_stats::wording::{counted, number};
use serde::{Deserialize, Serialize};

pub use self::lanchester::Lanchester;
pub use self::losses::{Hits, Likeness, Losses};
pub use self::rescale::{Rescaled, Size};
use crate::measure::Kind;
use crate::study::{Result, check_games};
use crate::{Answer, Measure, Question, Standing, Study};

/// What do the figures stand for, and what if I own fewer?
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Scale {
    /// `SIDE=FIGURES`: rescale the battle for this many.
    pub own: Option<String>,
    /// The games at each size.
    pub games: u64,
}

impl Default for Scale {
    fn default() -> Self {
        Self { own: None, games: 1000 }
    }
}

/// What a study of scale found.
#[derive(Clone, Debug, Serialize)]
pub struct Scaling {
    /// The scenario itself.
    #[serde(flatten)]
    pub standing: Standing,
    /// What each side loses.
    pub losses: [Losses; 2],
    /// The measure of balance in `drift`.
    pub measure: Measure,
    /// The balance at each size, from the smallest.
    pub drift: Vec<Size>,
    /// The battle for the figures owned.
    pub rescaled: Option<Rescaled>,
    /// How strength grows with numbers, if that can be measured.
    pub lanchester: Option<Lanchester>,
    /// The findings in words.
    pub answer: Answer,
}

impl Question for Scale {
    const NAME: &str = "scale";
    type Findings = Scaling;

    fn answer(&self, study: &Study) -> Result<Scaling> {
        check_games(self.games)?;
        let owned = self.own.as_ref().map(|text| rescale::parse_owned(study, text)).transpose()?;
        study.stage("Playing the scenario", Some(self.games));
        let base = study.play_one(&study.case(&[])?, 1..self.games + 1)?;
        let scaling = Scaling {
            standing: study.standing(&base),
            losses: [0, 1].map(|side| Losses::new(study, side, &base)),
            measure: Measure::of(&study.scenario, Kind::Balance),
            drift: rescale::drift(study, &base)?,
            rescaled: owned.map(|owned| Rescaled::new(study, owned, &base)).transpose()?,
            lanchester: Lanchester::measure(study, self.games.div_ceil(2))?,
            answer: Answer::default(),
        };
        Ok(Scaling { answer: scaling.in_words(study), ..scaling })
    }
}

impl Scaling {
    fn in_words(&self, study: &Study) -> Answer {
        let ratios = self.losses.iter().filter_map(Losses::matching_ratio).join(" and ");
        let history = (!ratios.is_empty()).then(|| format!("Losses would match history at {ratios}"));
        let mut findings = self.rescaled.iter().map(|it| it.headline(study)).chain(history);
        let headline = findings.next().unwrap_or_else(|| {
            let lost = self
                .losses
                .iter()
                .map(|it| format!("{} {} {}", it.name, number(it.strength_lost.mean.value), it.losses_in));
            format!("A game costs {} on average", lost.format(" and "))
        });
        let mut lines = self.rescaled.iter().flat_map(|it| it.in_words(study)).collect_vec();
        lines.extend(findings.map(|finding| finding + "."));
        lines.extend(self.losses.iter().flat_map(Losses::in_words));
        lines.extend(self.drift_in_words());
        let unmeasured = "The worth of numbers could not be measured: on open ground, these troops give no steady break-even numbers.";
        lines.push(self.lanchester.as_ref().map_or(unmeasured.into(), Lanchester::in_words));
        let spread = if ratios.is_empty() {
            ""
        } else {
            " History is one game, so a ratio's range is that of 19 single games in 20."
        };
        lines.push(format!("{} at each size.{spread}", counted(self.standing.games as usize, "game")));
        Answer { headline, lines }
    }

    fn drift_in_words(&self) -> Option<String> {
        let [smallest, .., largest] = &self.drift[..] else { return None };
        let [from, to] = [smallest, largest].map(|Size { figures: [first, second], balance, .. }| {
            format!("{} with {first} figures against {second}", self.measure.show(balance.value))
        });
        let steady = self
            .drift
            .iter()
            .array_combinations()
            .all(|[a, b]| a.balance.minus(b.balance).among(self.drift.len()).covers(0.0));
        let verdict = if steady { "shows no clear drift" } else { "drifts" };
        Some(format!("The balance {verdict} with scale. {}: {from}, and {to}.", self.measure.label))
    }
}

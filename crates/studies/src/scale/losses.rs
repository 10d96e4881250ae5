//! Losses in figures and in men, and the ratio at which they would match history.

use itertools::Itertools;
use sandtable_rules::identifier;
use sandtable_runner::Rows;
use sandtable_scenario::History;
use sandtable_stats::wording::{number, percent};
use sandtable_stats::{Distribution, Estimate, Histogram};
use serde::Serialize;

use crate::measure::Kind;
use crate::sample::Sample;
use crate::{Measure, Study, forces};

/// What one side loses.
#[derive(Clone, Debug, Serialize)]
pub struct Losses {
    /// The side's name.
    pub name: String,
    /// The figures that it starts with.
    pub figures: u32,
    /// The men whom a figure stands for, on average.
    pub men_per_figure: f64,
    /// Figures lost.
    pub figures_lost: Distribution,
    /// The men whom they stand for.
    pub men_lost: Distribution,
    /// What the book counts as losses, in the plural.
    pub losses_in: String,
    /// How many of those were lost.
    pub strength_lost: Distribution,
    /// The real battle beside the games.
    pub history: Option<Likeness>,
    /// Hits taken and hits for each figure removed, if the book has a measure "Hits on SIDE".
    pub hits: Option<Hits>,
}

/// The real battle beside the games.
#[derive(Clone, Debug, Serialize)]
pub struct Likeness {
    /// Its losses in men, and their source.
    #[serde(flatten)]
    pub history: History,
    /// The percentage of games that lost fewer men.
    pub percentile: f64,
    /// What the ratio is of: figures, or the book's own measure if most games remove no figure.
    pub ratio_of: String,
    /// The men for each at which the middle game matches history, if it loses any.
    pub ratio: Option<f64>,
    /// Below this ratio, history would be among the bloodiest game in forty.
    pub ratio_low: Option<f64>,
    /// Above this, among the mildest. There is no such ratio if one game in forty loses nothing.
    pub ratio_high: Option<f64>,
}

/// The hits that a side takes.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Hits {
    /// In a game.
    pub taken: Estimate,
    /// For each figure removed.
    pub per_figure: Estimate,
}

impl Losses {
    pub(super) fn new(study: &Study, side: usize, rows: &Rows) -> Self {
        let (scenario, info) = (&study.scenario, &study.scenario.sides[side]);
        let samples = [Kind::FiguresLost, Kind::MenLost, Kind::StrengthLost]
            .map(|kind| Measure::of(scenario, kind(side)).sample(rows));
        let [figures_lost, men_lost, strength_lost] =
            samples.each_ref().map(|it| it.values().iter().copied().collect::<Histogram>());
        let losses_in = scenario.setup.program.losses_in.clone();
        let likeness = |history: &History| {
            let removes_figures = figures_lost.quantile(0.5) > 0.0 || strength_lost.quantile(0.5) <= 0.0;
            let (ratio_of, lost) = if removes_figures {
                ("figures", &figures_lost)
            } else {
                (losses_in.as_str(), &strength_lost)
            };
            // History is one game, not the mean of many, so the spread of single games gives the interval.
            let [ratio, ratio_low, ratio_high] = [0.5, 0.975, 0.025].map(|share| {
                Some(lost.quantile(share)).filter(|&lost| lost > 0.0).map(|lost| history.losses / lost)
            });
            let percentile = men_lost.percentile_of(history.losses);
            Likeness {
                history: history.clone(),
                percentile,
                ratio_of: ratio_of.into(),
                ratio,
                ratio_low,
                ratio_high,
            }
        };
        let hits = [&info.key, &info.name]
            .into_iter()
            .find_map(|name| Measure::named(scenario, &format!("hits_on_{}", identifier(name))).ok());
        let hits = hits.map(|measure| measure.sample(rows)).map(|hits| Hits {
            taken: hits.estimate(),
            per_figure: Sample::ratio(hits.values(), samples[0].values()).estimate(),
        });
        let units = scenario.setup.scene.units.iter().filter(|unit| unit.side == side);
        let (men, figures) = (
            units.map(|unit| f64::from(unit.figures) * unit.men_per_figure).sum::<f64>(),
            forces::figures(scenario, side),
        );
        Self {
            name: study.side_name(side),
            figures,
            men_per_figure: men / f64::from(figures),
            history: info.history.as_ref().map(likeness),
            figures_lost: figures_lost.distribution(),
            men_lost: men_lost.distribution(),
            strength_lost: strength_lost.distribution(),
            losses_in,
            hits,
        }
    }

    /// Whether the book's measure of loss is something other than figures.
    pub fn has_own_measure(&self) -> bool {
        self.strength_lost != self.figures_lost
    }

    /// The ratio that matches history, in a phrase.
    pub(super) fn matching_ratio(&self) -> Option<String> {
        let Likeness { ratio, ratio_low, ratio_high, ratio_of, .. } = self.history.as_ref()?;
        let upper = ratio_high.map_or("or more".into(), |high| format!("to {}", number(high)));
        let of = if ratio_of == "figures" { String::new() } else { format!(" in {ratio_of}") };
        Some(format!("1:{}{of} for {} ({} {upper})", number((*ratio)?), self.name, number((*ratio_low)?)))
    }

    pub(super) fn in_words(&self) -> Vec<String> {
        let Self { name, figures, losses_in, .. } = self;
        let [ratio, lost, men, strength] = [
            self.men_per_figure,
            self.figures_lost.mean.value,
            self.men_lost.mean.value,
            self.strength_lost.mean.value,
        ]
        .map(number);
        let own = self
            .has_own_measure()
            .then(|| format!(" By the book's own measure that is {strength} {losses_in}."));
        let losses = format!(
            "{name}, at 1:{ratio}: {lost} of {figures} figures lost on average, or {men} men.{}",
            own.unwrap_or_default()
        );
        let history = self.history.as_ref().map(|Likeness { history, percentile, .. }| {
            let (lost, fewer) = (number(history.losses), percent(percentile / 100.0));
            format!("History cost {name} {lost} men, and {fewer} of games cost fewer. {}", history.source)
                .trim_end()
                .to_owned()
        });
        let hits = self.hits.map(|Hits { taken, per_figure }| {
            format!(
                "{name}: {} hits taken in a game, or {} for each figure removed.",
                number(taken.value),
                number(per_figure.value)
            )
        });
        [Some(losses), history, hits].into_iter().flatten().collect_vec()
    }
}

//! The same battle with more or fewer figures.

use itertools::Itertools;
use sandtable_rules::Problem;
use sandtable_runner::Rows;
use sandtable_scenario::Scenario;
use sandtable_stats::Estimate;
use sandtable_stats::wording::number;
use serde::Serialize;

use crate::measure::Kind;
use crate::search::Search;
use crate::study::{Case, Result};
use crate::{Changes, Measure, Study, forces};

/// The sizes at which the drift is measured, as shares of the scenario's.
const SCALES: [f64; 4] = [0.25, 0.5, 0.75, 1.5];
/// The opposing force is looked for up to this many times its share.
const MOST_OPPOSITION: u32 = 4;
/// Any number of opponents may keep a win rate of 100%, so none higher than this is looked for.
const SURE: f64 = 0.95;

/// The battle with both sides at one share of their size.
#[derive(Clone, Debug, Serialize)]
pub struct Size {
    /// The share.
    pub scale: f64,
    /// Each side's figures.
    pub figures: [u32; 2],
    /// The first side's wins, with a draw as half.
    pub balance: Estimate,
}

/// The battle for the figures that one side has.
#[derive(Clone, Debug, Serialize)]
pub struct Rescaled {
    /// The side whose figures were given.
    pub side: usize,
    /// How many they were.
    pub owned: u32,
    /// Both sides cut in the same proportion.
    pub in_proportion: Size,
    /// What is kept as it was: the balance.
    pub measure: Measure,
    /// That measure in the scenario.
    pub original: Estimate,
    /// The opposing figures that keep it, if any number does.
    pub opposing: Option<Estimate>,
    /// Each side's figures in the nearest battle that can be fielded.
    pub figures: [u32; 2],
    /// Each side's units in that battle.
    pub units: [usize; 2],
    /// Whether any unit's size was changed. The ground never is.
    pub resized_units: bool,
    /// The measure in that battle, on fresh dice.
    pub estimate: Estimate,

    /// That battle as settings.
    pub changes: Changes,
}

/// Reads `SIDE=FIGURES`, which must be a force that can be fielded.
pub(super) fn parse_owned(study: &Study, text: &str) -> Result<(usize, u32)> {
    let parts =
        text.split_once('=').and_then(|(side, figures)| Some((side.trim(), figures.trim().parse().ok()?)));
    let (side, figures) =
        parts.ok_or_else(|| Problem::new(format!("`{text}` is not of the form SIDE=FIGURES")))?;
    let side = study.scenario.side(side)?;
    study.case(&[(forces::knob(&study.scenario, side).path, format!("{figures}"))])?;
    Ok((side, figures))
}

fn changes(scenario: &Scenario, figures: [u32; 2]) -> Changes {
    (0..2).map(|side| (forces::knob(scenario, side).path, figures[side].to_string())).collect()
}

fn figures_of(scenario: &Scenario) -> [u32; 2] {
    [0, 1].map(|side| forces::figures(scenario, side))
}

fn scaled(scenario: &Scenario, scale: f64) -> [u32; 2] {
    figures_of(scenario).map(|figures| (f64::from(figures) * scale).round().max(1.0) as u32)
}

fn size(scale: f64, scenario: &Scenario, rows: &Rows) -> Size {
    Size {
        scale,
        figures: figures_of(scenario),
        balance: Measure::of(scenario, Kind::Balance).estimate(rows),
    }
}

/// The balance at each size that the book and the table allow, the scenario's own among them.
pub(super) fn drift(study: &Study, base: &Rows) -> Result<Vec<Size>> {
    let scenario = &study.scenario;
    let cases = SCALES
        .iter()
        .filter_map(|&scale| Some((scale, study.case(&changes(scenario, scaled(scenario, scale))).ok()?)));
    let cases = cases.filter(|(_, case)| figures_of(&case.scenario) != figures_of(scenario)).collect_vec();
    study.stage("Playing other sizes", Some((cases.len() * base.len()) as u64));
    let mut sizes =
        study.play_each(cases, base.len() as u64, |scale, scenario, rows| Ok(size(scale, scenario, rows)))?;
    sizes.push(size(1.0, scenario, base));
    sizes.sort_by(|a, b| a.scale.total_cmp(&b.scale));
    Ok(sizes)
}

impl Rescaled {
    pub(super) fn new(study: &Study, (side, owned): (usize, u32), base: &Rows) -> Result<Self> {
        let (scenario, other) = (&study.scenario, 1 - side);
        let measure = Measure::of(scenario, Kind::Balance);
        let (original, scale) =
            (measure.estimate(base), f64::from(owned) / f64::from(forces::figures(scenario, side)));
        let against =
            |opposing: u32| changes(scenario, if side == 0 { [owned, opposing] } else { [opposing, owned] });
        let share = scaled(scenario, scale)[other];
        study.case(&against(share))?;

        let level = original.value.clamp(1.0 - SURE, SURE);
        study.stage("Looking for the opposing strength", None);
        let mut search =
            Search::new(study, &measure, level, base.len() as u64, |&it| study.case(&against(it)).ok());
        let start = search.read_until(&share, |_| false)?.expect("it has just loaded");
        let needs_more = (start.estimate.value > level) == (side == 0);
        let ladder = if needs_more {
            (share..=share * MOST_OPPOSITION).collect_vec()
        } else {
            (1..=share).rev().collect()
        };
        let last = search.furthest(&ladder, |_| true)?.map_or(0, |(last, _)| last);
        let mut read = Vec::new();
        for opposing in search.narrow(&ladder[..=last])? {
            read.extend(search.read(&opposing)?.map(|it| (opposing, (it.estimate.value - level).abs())));
        }
        let best = read.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(share, |it| it.0);
        for neighbour in [best - best.div_ceil(10), best + best.div_ceil(10)] {
            search.read(&neighbour)?;
        }

        let (case, rows) = search.confirm(&best)?.expect("it has been played");
        let (_, start, start_rows) = search.played().find(|it| *it.0 == share).expect("it has been played");
        let changes = forces::spelt_out(scenario, &against(best))?;
        let is_size = |path: &String| scenario.contingents().iter().any(|entry| entry.figures.path == *path);
        Ok(Self {
            side,
            owned,
            in_proportion: size(scale, &start.scenario, start_rows),
            measure: measure.clone(),
            original,
            opposing: search.crossing(|_, case: &Case| forces::figures(&case.scenario, other).into()),
            figures: figures_of(&case.scenario),
            units: units_of(&case.scenario),
            resized_units: changes.iter().any(|(path, _)| is_size(path)),
            estimate: measure.estimate(&rows),

            changes,
        })
    }

    pub(super) fn headline(&self, study: &Study) -> String {
        let [own, other] = [self.side, 1 - self.side]
            .map(|side| format!("{} figures for {}", self.figures[side], study.side_name(side)));
        let [now, before] = [self.estimate, self.original].map(|it| self.measure.show(it.value));
        let what = self.measure.in_sentence();
        match self.opposing {
            Some(_) => {
                format!("With {own}, field {other}: that puts {what} at {now}, against {before} at full size")
            }
            None => format!(
                "With {own}, no opposing force keeps {what} at {before}: the nearest is {other}, at {now}"
            ),
        }
    }

    pub(super) fn in_words(&self, study: &Study) -> Vec<String> {
        let Size { figures: [first, second], balance, .. } = self.in_proportion;
        let measure = Measure::of(&study.scenario, Kind::Balance);
        let proportion = format!(
            "In proportion it would be {first} against {second}, with {} at {}.",
            measure.in_sentence(),
            measure.show_estimate(balance)
        );
        let range = self.opposing.map(|it| {
            format!(
                "The search puts the opposing strength between {} and {} figures.",
                number(it.low.floor()),
                number(it.high.ceil())
            )
        });
        let before = units_of(&study.scenario);
        let numbers = (0..2).filter(|&side| before[side] != self.units[side]);
        let numbers = numbers
            .map(|side| {
                format!("from {} to {} for {}", before[side], self.units[side], study.side_name(side))
            })
            .join(" and ");
        let what = format!(
            "The size of units {}. Their number {}. The ground is unchanged.",
            if self.resized_units { "has changed, within the book's limits" } else { "is unchanged" },
            if numbers.is_empty() { "is unchanged".into() } else { format!("goes {numbers}") }
        );
        let one_sided = (!(1.0 - SURE..=SURE).contains(&self.original.value))
 .then(|| "At full size one side nearly always wins, so it looked for where that side still wins 19 in 20.".into());
        let (owned, fielded) = (self.owned, self.figures[self.side]);
        let short = (fielded != owned)
            .then(|| format!("Whole units within the book's limits come to {fielded} figures, not {owned}."));
        [short, one_sided, range, Some(proportion), Some(what)].into_iter().flatten().collect()
    }
}

fn units_of(scenario: &Scenario) -> [usize; 2] {
    [0, 1].map(|side| scenario.setup.scene.units.iter().filter(|unit| unit.side == side).count())
}

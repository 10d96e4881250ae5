//! Straight fights between two troop types, on the scenario's table with nothing else on it.

use itertools::Itertools;
use sandtable_rules::program::Troop;
use sandtable_rules::{Problems, identifier};
use sandtable_scenario::{Scenario, Settings};
use sandtable_stats::Estimate;
use sandtable_table::Surface;

use crate::measure::Kind;
use crate::search::{Reading, Search};
use crate::study::{Case, Result};
use crate::{Measure, Study};

/// The most that one side may outnumber the other.
pub(crate) const LONGEST_ODDS: u32 = 6;
/// The smaller force on a table, in units.
const UNITS: u32 = 3;
/// The smaller force where there is no table, in figures.
const FIGURES: u32 = 20;

/// One troop type against another. The first takes the scenario's first side.
pub(crate) struct Bout<'a> {
    pub study: &'a Study,
    pub troops: [&'a Troop; 2],
    /// The first side's force comes on this many times, each when the last has had time to fall.
    pub waves: u32,
    /// Numbers are of figures in one unit, and not of units.
    pub counts_figures: bool,
}

/// How a bout goes.
pub(crate) struct Fought {
    /// At equal numbers.
    pub level: Reading,
    /// The logarithm of how many of the second it takes to match one of the first.
    pub log_odds: Option<Estimate>,
}

impl Bout<'_> {
    /// Looks for the numbers at which each side is as likely to come off better. Victory conditions belong
    /// to a scenario, so the better is the one that keeps more of its strength.
    pub fn fight(&self, games: u64) -> Result<Fought> {
        let least = if self.counts_figures { FIGURES } else { UNITS };
        self.case([least; 2])?;
        let measure = Measure::of(&self.study.scenario, Kind::Ahead);
        let mut search = Search::new(self.study, &measure, 0.5, games, |&numbers| self.case(numbers).ok());
        let level = search.read(&[least; 2])?.expect("it has just loaded");
        if level.losses == [0.0; 2] {
            return Ok(Fought { level, log_odds: None });
        }
        let rung = |more| if level.estimate.value >= 0.5 { [least, more] } else { [more, least] };
        let ladder = (least..=least * LONGEST_ODDS).map(rung).collect_vec();
        // Large forces are slow to play, so the odds lengthen only as far as they must.
        let mut from = 0;
        for to in [2, 3, LONGEST_ODDS].map(|odds| (least * (odds - 1)) as usize) {
            if search.read(&ladder[to])?.is_some_and(|reading| search.straddle(&level, &reading)) {
                for found in search.narrow(&ladder[from..=to])? {
                    // A neighbour on each side gives the curve's slope, and so the interval.
                    let step = least.div_ceil(10);
                    for second in [found[1] - step, found[1] + step] {
                        search.read(&[found[0], second])?;
                    }
                }
                break;
            }
            from = to;
        }
        let log_odds = search.crossing(|&[first, second], _| libm::log(f64::from(second) / f64::from(first)));
        Ok(Fought { level, log_odds })
    }

    /// Whether a type can be counted in figures of one unit.
    pub fn counts_figures(study: &Study, troop: &Troop) -> bool {
        let is_roomy = [1, 2 * FIGURES * LONGEST_ODDS].iter().all(|size| troop.figure_limits.contains(size));
        is_roomy && study.scenario.setup.scene.surface == Surface::None
    }

    fn case(&self, numbers: [u32; 2]) -> Result<Case, Problems> {
        let scenario = &self.study.scenario;
        let turns = scenario.setup.scene.turn_limit.clamp(30, 1000);
        let waves = (0..self.waves).map(|wave| self.entry(0, numbers[0], wave * turns));
        let entries = waves.chain([self.entry(1, numbers[1], 0)]).join("");
        let inputs = self.study.inputs.arena(&format!("turn_limit = {}\n{entries}", turns * self.waves));
        let declared = inputs.book()?.parameters();
        let is_changed =
            |name: &str, value: &str| declared.iter().any(|it| it.name == name && it.default != value);
        let kept = scenario.parameters.iter().filter(|it| is_changed(&it.parameter.name, &it.value));
        let settings =
            kept.fold(Settings::default(), |settings, it| settings.with(&it.parameter.name, &it.value));
        Ok(Case::new(Scenario::load(&inputs, &settings)?, None))
    }

    /// The text of an entry of `[units]`.
    fn entry(&self, side: usize, number: u32, arrival: u32) -> String {
        let (scenario, troop) = (&self.study.scenario, self.troops[side]);
        let (scene, key) = (&scenario.setup.scene, identifier(&scenario.sides[side].key));
        let counted = if self.counts_figures { "figures" } else { "count" };
        let mut text = format!(
            "[units.force_{side}_{arrival}]\nside = '{key}'\ntroop = '{}'\n{counted} = {number}\narrival = {arrival}\n",
            troop.name
        );
        if scene.surface != Surface::None {
            let (x, y) = ((scene.size.x / 2.0).floor(), (scene.size.y * [0.3, 0.7][side]).floor());
            let width = if scene.surface.is_grid() { 1.0 } else { troop.width.to_f32() };
            let abreast = ((0.6 * scene.size.x / width) as u32).clamp(1, number);
            text += &format!("at = [{x}, {y}]\nfacing = {}\nabreast = {abreast}\n", 180 * side);
        }
        text
    }
}

/// The troop types that some sides field, those with most figures first.
pub(crate) fn fielded<'a>(scenario: &'a Scenario, sides: &[usize]) -> Vec<&'a Troop> {
    let units = scenario.setup.scene.units.iter().filter(|unit| sides.contains(&unit.side)).collect_vec();
    let figures = |troop: u16| units.iter().filter(|it| it.troop == troop).map(|it| it.figures).sum::<u32>();
    let troops = units
        .iter()
        .map(|unit| unit.troop)
        .unique()
        .sorted_by_key(|&troop| std::cmp::Reverse(figures(troop)));
    troops.map(|troop| &scenario.setup.program.troops[usize::from(troop)]).collect()
}

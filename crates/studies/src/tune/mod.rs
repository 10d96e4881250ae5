//! What is the smallest change that makes this fair?

mod dials;
mod hunt;
mod target;

use itertools::Itertools;
use sandtable_stats::Estimate;
use sandtable_stats::wording::{counted, sentence_case};
use serde::{Deserialize, Serialize};

use self::dials::{Dials, Position};
use self::hunt::{Hunt, MOST_TURNED};
pub use self::target::Target;
use crate::search::Search;
use crate::study::{Result, check_games};
use crate::{Answer, Changes, Measure, Question, Standing, Study, forces};

const MOST_FIXES: usize = 3;

/// What is the smallest change that makes this fair?
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Tune {
    /// What may change, as for a sweep. With none: forces, arrival times and the turn limit.
    pub vary: Vec<String>,
    /// What to bring to the target.
    pub measure: String,
    /// Its value, with a share as a percentage. The default is that of an even game.
    pub target: Option<f64>,
    /// Give or take this much: 5 points of a share, or a tenth of any other target.
    pub within: Option<f64>,
    /// The games that confirm a fix, and the most that the search plays of one setting.
    pub games: u64,
}

impl Default for Tune {
    fn default() -> Self {
        Self { vary: Vec::new(), measure: Measure::BALANCE.into(), target: None, within: None, games: 2000 }
    }
}

/// What tuning found.
#[derive(Clone, Debug, Serialize)]
pub struct Tuning {
    /// What was to be brought to the target.
    pub measure: Measure,
    /// The target.
    pub target: Target,
    /// The measure with nothing changed.
    pub baseline: Estimate,
    /// Whether the scenario, or a fix, meets the target.
    pub reached: bool,
    /// Up to three changes that meet it, smallest first.
    pub fixes: Vec<Fix>,
    /// If none does, the nearest that was found.
    pub nearest: Option<Fix>,
    /// The settings that the search played.
    pub settings_tried: usize,
    /// Every game played, those that confirm included.
    pub games_played: u64,
    /// The findings in words.
    pub answer: Answer,
}

/// A change, with how it did on dice that the search never saw.
#[derive(Clone, Debug, Serialize)]
pub struct Fix {
    /// The change in words.
    pub description: String,
    /// The change as settings.
    pub changes: Changes,
    /// The sum of the shares by which it changes things.
    pub size: f64,
    /// The measure with it.
    pub estimate: Estimate,
    /// The whole interval is within the target.
    pub confirmed: bool,
    /// How its games went.
    #[serde(flatten)]
    pub standing: Standing,
}

impl Question for Tune {
    const NAME: &str = "tune";
    type Findings = Tuning;

    fn answer(&self, study: &Study) -> Result<Tuning> {
        check_games(self.games)?;
        let measure = Measure::named(&study.scenario, &self.measure)?;
        let (target, dials) =
            (Target::new(&measure, self.target, self.within)?, Dials::new(study, &self.vary)?);
        let load = |position: &Position| study.case(&dials.changes(position)).ok();
        let mut search = Search::new(study, &measure, target.value, self.games, load);

        study.stage("Playing the scenario", Some(self.games));
        let start = search.read_until(&Position::new(), |_| false)?.expect("the study's own scenario loads");
        search.level = target.aim_from(start.estimate.value);
        let mut hunt = Hunt { search, dials: &dials, target, start, followed: Vec::new() };
        study.stage("Searching", None);
        let is_met = target.holds(start.estimate.value);
        let candidates = if is_met { Vec::new() } else { hunt.run()? };

        let tried = try_out(study, &mut hunt, &candidates, self.games)?;
        let searched = hunt.search.played().map(|(_, _, rows)| rows.len() as u64).collect_vec();
        let games_played = searched.iter().sum::<u64>() + self.games * tried.len() as u64;
        let (fixes, misses): (Vec<_>, Vec<_>) =
            tried.into_iter().partition(|fix| target.holds(fix.estimate.value));
        let off = |fix: &Fix| (fix.estimate.value - target.value).abs();
        let tuning = Tuning {
            measure: measure.clone(),
            target,
            baseline: start.estimate,
            reached: is_met || !fixes.is_empty(),
            nearest: misses.into_iter().filter(|_| fixes.is_empty()).min_by(|a, b| off(a).total_cmp(&off(b))),
            fixes,
            settings_tried: searched.len(),
            games_played,
            answer: Answer::default(),
        };
        Ok(Tuning { answer: tuning.in_words(dials.factors.len()), ..tuning })
    }
}

/// Plays candidates on fresh dice until enough hold. Gives all that were played, smallest first.
fn try_out(study: &Study, hunt: &mut Hunt, candidates: &[Position], games: u64) -> Result<Vec<Fix>> {
    let (target, mut tried) = (hunt.target, Vec::<Fix>::new());
    for position in candidates {
        study.stage("Confirming on fresh dice", Some(games));
        let Some(fix) = confirm(study, hunt, position)? else { continue };
        if !target.holds(fix.estimate.value)
            && let Some(second) = hunt.second_choice(position, fix.estimate.value)?
        {
            tried.extend(confirm(study, hunt, &second)?);
        }
        tried.push(fix);
        if tried.iter().filter(|fix| target.holds(fix.estimate.value)).count() == MOST_FIXES {
            break;
        }
    }
    tried.sort_by(|a, b| a.size.total_cmp(&b.size));
    Ok(tried)
}

fn confirm(
    study: &Study,
    Hunt { search, dials, target, .. }: &Hunt,
    position: &Position,
) -> Result<Option<Fix>> {
    let Some((case, rows)) = search.confirm(position)? else { return Ok(None) };
    let estimate = search.measure.estimate(&rows);
    // Whole units may not add up to the very total that was asked of a side.
    let as_fielded = |(path, value): (String, String)| {
        forces::side_named(&study.scenario, &path)
            .map_or(value, |side| forces::figures(&case.scenario, side).to_string())
    };
    let changes = dials.changes(position);
    Ok(Some(Fix {
        description: dials.in_words(position, changes.iter().cloned().map(as_fielded)),
        changes: forces::spelt_out(&study.scenario, &changes)?,
        size: dials.size(position),
        estimate,
        confirmed: estimate.is_within([target.low, target.high]),
        standing: study.standing(&rows),
    }))
}

impl Tuning {
    fn in_words(&self, dials: usize) -> Answer {
        let (measure, what) = (&self.measure, self.measure.in_sentence());
        let (target, now) = (self.target.in_words(measure), measure.show_estimate(self.baseline));
        let result = |fix: &Fix| measure.show_estimate(fix.estimate);
        let mut lines = vec![format!("As it stands: {now}. The target is {target}.")];
        let headline = match (self.fixes.first(), &self.nearest) {
            (Some(fix), _) => format!("Change {}: that brings {what} to {}", fix.description, result(fix)),
            (None, _) if self.reached => {
                format!("No change is needed: the scenario already has {what} on target")
            }
            (None, Some(fix)) => {
                lines.push(format!(
                    "The nearest found changes {}, and gives {}.",
                    fix.description,
                    result(fix)
                ));
                if self.target.is_settled(fix.estimate) {
                    format!("The target is out of reach: no change tried brings {what} to {target}")
                } else {
                    "No fix could be confirmed, but one came close: more `--games` would tell".into()
                }
            }
            (None, None) => format!("The target is out of reach: no change tried brings {what} any nearer"),
        };
        if let Some(fix) = self.fixes.first().filter(|fix| fix.changes.len() > 1) {
            let settings = fix.changes.iter().map(|(path, value)| format!("`{path}={value}`"));
            lines.push(format!("In full, that is {}.", settings.format(", ")));
        } else if self.reached && self.fixes.is_empty() && !self.target.is_settled(self.baseline) {
            lines.push("It may lie just outside the target: more `--games` would tell.".into());
        }
        lines.extend((2..).zip(self.fixes.iter().skip(1)).map(|(number, fix)| {
            format!("Or, as fix {number}: {}, which gives {}.", fix.description, result(fix))
        }));
        let unsure = (1..)
            .zip(&self.fixes)
            .filter(|(_, fix)| !fix.confirmed)
            .map(|(number, _)| format!("fix {number}"))
            .join(" and ");
        if !unsure.is_empty() {
            lines.push(format!(
                "{} may lie just outside the target: more `--games` would tell.",
                sentence_case(&unsure)
            ));
        }
        if !self.reached {
            let together =
                if dials > 1 { format!(", up to {} at once", dials.min(MOST_TURNED)) } else { String::new() };
            let knobs = counted(dials, "knob") + &together;
            lines.push(format!(
                "It tried {knobs}. Name others or wider ranges with `--vary`, or widen `--within`."
            ));
        }
        let (games, settings) =
            (counted(self.games_played as usize, "game"), counted(self.settings_tried, "setting"));
        let fresh = if self.fixes.is_empty() { "" } else { " Each fix's figure is from fresh dice." };
        lines.push(format!("{games} of {settings} were played.{fresh}"));
        Answer { headline, lines }
    }
}

//! What a study can turn: the parameters and the numbers in a scenario, with their limits.

use sandtable_rules::{Domain, identifier, parse_distance};
use serde::Serialize;

use crate::build::{Placed, Resolved};
use crate::limits::{MAX_PIECES, MAX_TURNS};
use crate::{ParameterValue, Scenario};

/// Something that [`Settings::with`](crate::Settings::with) can change.
#[derive(Clone, Debug, Serialize)]
pub struct Knob {
    /// The parameter or dotted path.
    pub path: String,
    /// The same in words: "Left horn: units".
    pub label: String,
    /// What sort of thing it changes.
    pub kind: KnobKind,
    /// The side whose forces or plan it changes.
    pub side: Option<usize>,
    /// Its current value, as a setting would give it.
    pub value: String,
    /// The same as a number, if it is one.
    pub number: Option<f64>,
    /// The values that it may take. Whether the table has room for them is known only on loading.
    pub domain: Domain,
}

/// What a [`Knob`] changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum KnobKind {
    /// A `param` of the book.
    Parameter,
    /// An `assume` of the book.
    Assumption,
    /// The figures in each unit of an entry.
    Figures,
    /// The units in an entry.
    Count,
    /// The turn on which an entry comes on, where 0 is the start.
    Arrival,
    /// One coordinate of an entry's point.
    Position,
    /// The last turn.
    TurnLimit,
    /// A side's plan.
    Plan,
}

/// An entry of `[units]`, as the two knobs that give its strength.
#[derive(Clone, Debug)]
pub struct Contingent {
    /// Its side.
    pub side: usize,
    /// The figures in each of its units.
    pub figures: Knob,
    /// How many units it has. It cannot be turned if a parameter gives the figures.
    pub count: Knob,
}

impl Scenario {
    /// Every entry of `[units]`. A parameter that one entry alone uses stands in for its path.
    pub fn contingents(&self) -> Vec<Contingent> {
        let uses = self.path_knobs().into_iter().filter_map(|(_, parameter)| parameter).collect::<Vec<_>>();
        let own = |parameter: &&String| uses.iter().filter(|other| *other == parameter).count() == 1;
        let turned = |(knob, parameter): (Knob, Option<&String>)| {
            parameter.filter(own).and_then(|name| self.knob(name)).unwrap_or(knob)
        };
        let contingent = |entry: &Placed| {
            let mut knobs = self.entry_knobs(entry).into_iter().map(turned);
            let (figures, mut count) = (knobs.next()?, knobs.next()?);
            if entry.figures.parameter.is_some() && entry.count.parameter.is_none() {
                count.domain =
                    Domain::Whole { low: entry.count.value.into(), high: entry.count.value.into() };
            }
            Some(Contingent { side: entry.side, figures, count })
        };
        self.entries.iter().filter_map(contingent).collect()
    }

    /// A setting's value as a number: a plain one, a fraction, a percentage or a distance.
    pub fn number(&self, value: &str) -> Option<f64> {
        let (value, per) = value.trim().strip_suffix('%').map_or((value, 1.0), |percent| (percent, 100.0));
        let plain = value.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let exact = || parse_distance(value, self.book().distance_unit()).ok().map(|exact| exact.to_f64());
        Some(plain.or_else(exact)? / per)
    }

    /// Every parameter and numeric path. A value that is a parameter's name is listed once, as that
    /// parameter, with the kind and side of its use.
    pub fn knobs(&self) -> Vec<Knob> {
        let mut knobs: Vec<_> =
            self.parameters.iter().map(|parameter| self.parameter_knob(parameter)).collect();
        for (knob, parameter) in self.path_knobs() {
            match knobs.iter_mut().find(|other| Some(&other.path) == parameter) {
                Some(other) if other.kind == KnobKind::Parameter => {
                    (other.kind, other.side) = (knob.kind, knob.side)
                }
                Some(other) => other.side = other.side.filter(|&side| Some(side) == knob.side),
                None => knobs.push(knob),
            }
        }
        knobs
    }

    /// The knob that a parameter or path names, however it is spelt.
    pub fn knob(&self, path: &str) -> Option<Knob> {
        let steps =
            |path: &str| path.trim_start_matches("set.").split('.').map(identifier).collect::<Vec<_>>();
        let wanted = steps(path);
        let mut knobs = self.knobs().into_iter().chain(self.path_knobs().into_iter().map(|(knob, _)| knob));
        knobs.find(|knob| steps(&knob.path) == wanted)
    }

    fn parameter_knob(&self, ParameterValue { parameter, value }: &ParameterValue) -> Knob {
        let number = match parameter.domain {
            Domain::Flag | Domain::Words { .. } | Domain::Dice => None,
            _ => self.number(value),
        };
        Knob {
            path: parameter.name.clone(),
            label: parameter.name.replace('_', " "),
            kind: if parameter.assumed { KnobKind::Assumption } else { KnobKind::Parameter },
            side: None,
            value: value.clone(),
            number,
            domain: parameter.domain.clone(),
        }
    }

    /// The knobs in the scenario file, each with the parameter that gives its value.
    fn path_knobs(&self) -> Vec<(Knob, Option<&String>)> {
        let turn_limit = numeric(("turn_limit".into(), "turn limit".into()), KnobKind::TurnLimit, None);
        let mut knobs = vec![whole(turn_limit, &self.turn_limit, 1, MAX_TURNS)];
        knobs.extend(self.entries.iter().flat_map(|entry| self.entry_knobs(entry)));
        let with_plans = self.sides.iter().enumerate().filter(|(_, side)| side.plans.len() > 1);
        knobs.extend(with_plans.map(|(index, side)| {
            let knob = Knob {
                path: format!("sides.{}.plan", identifier(&side.key)),
                label: format!("{}: plan", side.name),
                kind: KnobKind::Plan,
                side: Some(index),
                value: side.plan.clone(),
                number: None,
                domain: Domain::Words { words: side.plans.iter().map(|plan| plan.name.clone()).collect() },
            };
            (knob, None)
        }));
        knobs
    }

    fn entry_knobs<'a>(&self, entry: &'a Placed) -> Vec<(Knob, Option<&'a String>)> {
        let knob = |key: &str, words: &str, kind| {
            numeric(
                (format!("{}.{key}", entry.path), format!("{}: {words}", entry.name)),
                kind,
                Some(entry.side),
            )
        };
        let (scene, limits) = (&self.setup.scene, &entry.figure_limits);
        let most_units = (MAX_PIECES - self.setup.slots() + entry.units.len()) as u32;
        let mut knobs = vec![
            whole(
                knob("figures", "figures", KnobKind::Figures),
                &entry.figures,
                *limits.start(),
                *limits.end(),
            ),
            whole(knob("count", "units", KnobKind::Count), &entry.count, 0, most_units),
        ];
        let arrival =
            |turn| whole(knob("arrival", "arrival turn", KnobKind::Arrival), turn, 0, scene.turn_limit);
        knobs.extend(entry.arrival.as_ref().map(arrival));
        for (axis, name) in ["x", "y"].into_iter().enumerate() {
            let Some((point, last)) = entry.at else { break };
            let domain = if scene.surface.is_grid() {
                Domain::Whole { low: 0, high: last[axis] as i64 }
            } else {
                Domain::Distance { low: 0.0, high: last[axis].into() }
            };
            knobs.push((
                knob(&format!("at.{name}"), name, KnobKind::Position)(point[axis].to_string(), domain),
                None,
            ));
        }
        knobs
    }
}

/// A knob that lacks only its value and its limits.
fn numeric(
    (path, label): (String, String),
    kind: KnobKind,
    side: Option<usize>,
) -> impl FnOnce(String, Domain) -> Knob {
    move |value, domain| Knob { path, label, kind, side, number: value.parse().ok(), value, domain }
}

fn whole(
    knob: impl FnOnce(String, Domain) -> Knob,
    value: &Resolved,
    low: u32,
    high: u32,
) -> (Knob, Option<&String>) {
    let domain = Domain::Whole { low: low.min(value.value).into(), high: high.max(value.value).into() };
    (knob(value.value.to_string(), domain), value.parameter.as_ref())
}

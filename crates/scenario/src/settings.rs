//! Changes to a scenario from the command line or a study.

use std::sync::Arc;

use sandtable_rules::{Book, Parameter, Problem, Problems, Source, identifier};
use serde::{Deserialize, Serialize};
use toml::de::DeValue;

use crate::layers::FILE_KEYS;
use crate::origin::{At, Noted, Origin};
use crate::tree::{self, Entry, Node, Table, Value};

/// The keys at the top of a scenario that a setting may give even if the file does not.
const TOP_KEYS: [&str; 5] = ["turn_limit", "minutes_per_turn", "title", "description", "credit"];

/// Changes to a scenario. Later ones win.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Settings {
    /// Parameters or dotted paths, with their values.
    pub values: Vec<(String, String)>,
    /// Side keys, with the names of their plans. A plan among `values` wins over these.
    pub plans: Vec<(String, String)>,
}

impl Settings {
    /// From the texts of `--set NAME=VALUE` and `--plan SIDE=NAME`.
    pub fn parse(values: &[impl AsRef<str>], plans: &[impl AsRef<str>]) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let mut pair = |text: &str, form: &str| {
            let pair =
                text.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()));
            let pair = pair.filter(|(name, value)| !name.is_empty() && !value.is_empty());
            pair.ok_or_else(|| Problem::new(format!("`{text}` is not of the form {form}")))
                .noted(&mut problems)
        };
        let values = values.iter().filter_map(|text| pair(text.as_ref(), "NAME=VALUE")).collect();
        let plans = plans.iter().filter_map(|text| pair(text.as_ref(), "SIDE=PLAN")).collect();
        problems.or(Self { values, plans })
    }

    /// With a value for a parameter or a dotted path.
    pub fn with(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.values.push((name.into(), value.to_string()));
        self
    }

    /// With a plan for a side.
    pub fn with_plan(mut self, side: impl Into<String>, plan: impl Into<String>) -> Self {
        self.plans.push((side.into(), plan.into()));
        self
    }

    /// Writes the dotted paths into the tree, and hands back the parameters.
    pub(crate) fn apply(&self, tree: &mut Table, book: &Book, problems: &mut Problems) -> Applied {
        let mut applied = Applied::default();
        for (side, plan) in &self.plans {
            let (side, plan) = located("--plan", side, plan);
            let side = crate::build::side_id(tree, &side).noted(problems);
            let path = side.map(|side| assign(tree, &["sides", &side, "plan"], &plan.origin, plan.clone()));
            applied.paths.extend(path.and_then(|path| path.noted(problems)));
        }
        for (name, value) in &self.values {
            let (name, value) = located("--set", name, value);
            let steps: Vec<_> = name.split('.').collect();
            let (&[last] | &["set", last]) = steps.as_slice() else {
                applied.paths.extend(assign(tree, &steps, &name.origin, value).noted(problems));
                continue;
            };
            let id = identifier(last);
            match parameter(book, last) {
                Some(parameter) => applied.parameters.push((parameter.name.clone(), value)),
                None if TOP_KEYS.contains(&id.as_str()) => {
                    applied.paths.extend(assign(tree, &[last], &name.origin, value).noted(problems));
                }
                None if FILE_KEYS.contains(&id.as_str()) => problems.push(
                    name.origin.problem(format!("`{id}` cannot be set")).help("change it in a variant file"),
                ),
                None => problems.push(unknown_parameter(book, last, &name.origin, &TOP_KEYS[..1])),
            }
        }
        applied
    }
}

/// What some settings came to.
#[derive(Default)]
pub(crate) struct Applied {
    /// Parameters by the book's own names, with their values.
    pub parameters: Vec<(String, Node)>,
    /// The keys of each value in the tree that was changed.
    pub paths: Vec<Vec<String>>,
}

/// The parameter that a name stands for.
pub(crate) fn parameter<'a>(book: &'a Book, name: &str) -> Option<&'a Parameter> {
    let (parameters, id) = (book.parameters(), identifier(name));
    let exact = parameters.iter().find(|parameter| parameter.name == name);
    exact.or_else(|| parameters.iter().find(|parameter| identifier(&parameter.name) == id))
}

pub(crate) fn unknown_parameter(book: &Book, name: &str, origin: &Origin, others: &[&str]) -> Problem {
    let names = book.parameters().iter().map(|parameter| parameter.name.as_str());
    origin
        .problem(format!("the rules have no parameter `{name}`"))
        .help("`sandtable check` lists the parameters")
        .suggest(name, names.chain(others.iter().copied()))
}

/// A setting as if it were a line of a file named after its option.
fn located(option: &str, name: &str, value: &str) -> (At<String>, Node) {
    let source = Arc::new(Source { name: option.to_owned(), text: format!("{name}={value}") });
    let name = At { value: name.to_owned(), origin: Origin::new(&source, 0..name.len()) };
    let origin = Origin::new(&source, name.len() + 1..source.text.len());
    let value = match DeValue::parse(value) {
        Ok(toml) if toml.get_ref().is_array() || toml.get_ref().is_table() || toml.get_ref().is_str() => {
            let source =
                Arc::new(Source { name: format!("{option} {}", name.value), text: value.to_owned() });
            tree::convert(&toml, &source, &mut Problems::default()).value
        }
        _ => Value::Text(value.to_owned()),
    };
    (name, At { value, origin })
}

/// Puts a value at a path whose tables all exist, and gives the keys down to the value or list changed.
fn assign(table: &mut Table, steps: &[&str], origin: &Origin, value: Node) -> Result<Vec<String>, Problem> {
    let (step, rest) = steps.split_first().ok_or_else(|| origin.problem("the path is empty"))?;
    let id = identifier(step);
    if rest.is_empty() {
        let key = At { value: (*step).to_owned(), origin: origin.clone() };
        table.merge(Table([(id.clone(), Entry { key, node: value })].into()));
        return Ok(vec![id]);
    }
    let Some(entry) = table.0.get_mut(&id) else { return Err(table.lacks(step, origin)) };
    let below = assign_within(&mut entry.node, rest, origin, value)?;
    Ok([vec![id], below].concat())
}

fn assign_within(
    node: &mut Node,
    steps: &[&str],
    origin: &Origin,
    value: Node,
) -> Result<Vec<String>, Problem> {
    let Some((step, rest)) = steps.split_first() else {
        *node = value;
        return Ok(Vec::new());
    };
    match &mut node.value {
        Value::Table(table) => assign(table, steps, origin, value),
        Value::List(items) => {
            let position = match identifier(step).as_str() {
                "x" => Some(0),
                "y" => Some(1),
                number => number.parse::<usize>().ok().and_then(|number| number.checked_sub(1)),
            };
            let item = position.and_then(|position| items.get_mut(position)).ok_or_else(|| {
                let problem = origin.problem(format!("this list has no item `{step}`"));
                problem.help("a point has `x` and `y`, and other lists count from 1")
            })?;
            assign_within(item, rest, origin, value).map(|_| Vec::new())
        }
        Value::Text(_) => Err(origin.problem(format!("this is a single value, with no `{step}` inside it"))),
    }
}

//! A scenario that is ready to play, with what reports say about it.

use std::sync::Arc;

use sandtable_resolver::Setup;
use sandtable_rules::{Book, Parameter, Problem, Problems, Request, identifier};
use serde::Serialize;

use crate::build::{self, Built, NO_PLAN, Placed, Resolved};
use crate::format::{File, Named, Read, Side};
use crate::layers::Parsed;
use crate::origin::At;
use crate::tree::Value;
use crate::{Inputs, Settings};

/// A checked scenario under one choice of settings.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// What the resolver plays.
    pub setup: Setup,
    /// Its short name: that of its folder or file.
    pub name: String,
    /// Its title, or else its name.
    pub title: String,
    /// What it is about.
    pub description: String,
    /// Whose work it rests on.
    pub credit: String,
    /// How long a turn stands for.
    pub minutes_per_turn: Option<f64>,
    /// The two sides.
    pub sides: [SideInfo; 2],
    /// The scenario's own assumptions, in words. The book's are the `parameters` marked `assumed`.
    pub assumptions: Vec<String>,
    /// Every parameter of the book.
    pub parameters: Vec<ParameterValue>,
    /// For each unit of the roster, the dotted path of the entry that it came from, such as `units.left_horn`.
    pub unit_paths: Vec<String>,
    /// Likewise for each terrain feature.
    pub terrain_paths: Vec<String>,
    pub(crate) entries: Vec<Placed>,
    pub(crate) turn_limit: Resolved,
    pub(crate) request: Request,
    pub(crate) parsed: Arc<Parsed>,
    book: Arc<Book>,
}

/// One of the two sides.
#[derive(Clone, Debug, Serialize)]
pub struct SideInfo {
    /// What options and JSON call it.
    pub key: String,
    /// Its name in reports.
    pub name: String,
    /// How many men a figure stands for, unless its unit says otherwise.
    pub men_per_figure: f64,
    /// What it lost in the real battle.
    pub history: Option<History>,
    /// The name of the plan in force.
    pub plan: String,
    /// Every plan, starting with `none`.
    pub plans: Vec<PlanInfo>,
}

/// A side's losses in the real battle.
#[derive(Clone, Debug, Serialize)]
pub struct History {
    /// In men.
    pub losses: f64,
    /// Where the figure comes from.
    pub source: String,
}

/// A plan that a side can follow.
#[derive(Clone, Debug, Serialize)]
pub struct PlanInfo {
    /// What `--plan` calls it.
    pub name: String,
    /// Its idea.
    pub description: String,
}

/// A parameter and the value that it has here.
#[derive(Clone, Debug, Serialize)]
pub struct ParameterValue {
    /// As the book declares it.
    #[serde(flatten)]
    pub parameter: Parameter,
    /// Its value, as a setting would give it.
    pub value: String,
}

impl Scenario {
    /// Applies the settings, compiles the book and deploys the forces, or finds all that is wrong.
    pub fn load(inputs: &Inputs, settings: &Settings) -> Result<Self, Problems> {
        let parsed = inputs.parsed();
        let mut problems = parsed.problems.clone();
        if inputs.is_lone_book() {
            let problem = Problem::new(format!("`{}` is a rule book, with no forces to play", inputs.name()));
            problems.push(problem.help("open a scenario whose `rules` names it"));
        }
        match Self::assemble(inputs, settings, &mut problems) {
            Some(scenario) if problems.is_empty() => Ok(scenario),
            _ => Err(in_reading_order(parsed.relocated(problems))),
        }
    }

    /// The rule book, with the special rules and variants that amend it.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// The index of the side with this key or name.
    pub fn side(&self, name: &str) -> Result<usize, Problem> {
        let by = |name_of: fn(&SideInfo) -> &str| {
            self.sides.iter().position(|side| identifier(name_of(side)) == identifier(name))
        };
        by(|side| &side.key).or_else(|| by(|side| &side.name)).ok_or_else(|| {
            Problem::new(format!("there is no side `{name}`"))
                .suggest(name, self.sides.iter().map(|side| side.key.as_str()))
        })
    }

    fn assemble(inputs: &Inputs, settings: &Settings, problems: &mut Problems) -> Option<Self> {
        let parsed = inputs.parsed();
        let mut tree = parsed.tree.clone()?;
        let mut parameters = Vec::new();
        if let (Value::Table(table), Some(book)) = (&mut tree.value, &parsed.book) {
            parameters = settings.apply(table, book, problems).parameters;
        }
        let file = At::<File>::read(&tree, problems)?;
        let book = parsed.book.as_ref()?;
        let Built { setup, request, plans, turn_limit, entries, terrain_paths } =
            build::build(&file, book, parameters, problems)?;
        let sides =
            file.sides.entries().iter().zip(plans).map(|(side, plan)| side_info(&file, side, plan, problems));
        Some(Self {
            setup,
            name: inputs.name().to_owned(),
            title: file.title.or(inputs.name()),
            description: file.description.or(""),
            credit: file.credit.or(""),
            minutes_per_turn: file.minutes_per_turn.get().map(|minutes| minutes.0),
            sides: sides.collect::<Vec<_>>().try_into().ok()?,
            assumptions: file.assumptions.items().to_vec(),
            parameters: book.parameters().iter().map(|parameter| value_of(parameter, &request)).collect(),
            unit_paths: entries
                .iter()
                .flat_map(|entry| entry.units.clone().map(|_| entry.path.clone()))
                .collect(),
            terrain_paths,
            entries,
            turn_limit,
            request,
            parsed: Arc::clone(parsed),
            book: Arc::clone(book),
        })
    }
}

fn side_info(file: &File, side: &Named<Side>, plan: String, problems: &mut Problems) -> SideInfo {
    let own_plans =
        file.plans.entries().iter().filter(|plans| plans.id == side.id).flat_map(|plans| &plans.value.0);
    let own_plans = own_plans
        .map(|plan| PlanInfo { name: plan.name.value.clone(), description: plan.value.description.or("") });
    let no_plan =
        PlanInfo { name: NO_PLAN.to_owned(), description: "The AI plays as it sees fit.".to_owned() };
    SideInfo {
        key: side.name.value.clone(),
        name: side.value.name.or(&side.name),
        men_per_figure: side.value.men_per_figure.get().map_or(1.0, |men| men.0),
        history: side.value.history.get().and_then(|history| {
            let losses = history.losses.required(&history.origin, "1300", problems)?.0;
            Some(History { losses, source: history.source.or("") })
        }),
        plan,
        plans: std::iter::once(no_plan).chain(own_plans).collect(),
    }
}

fn value_of(parameter: &Parameter, request: &Request) -> ParameterValue {
    let given = request.settings.iter().find(|(name, _)| *name == parameter.name);
    ParameterValue {
        value: given.map_or(&parameter.default, |(_, value)| value).clone(),
        parameter: parameter.clone(),
    }
}

/// File by file, from the top down.
fn in_reading_order(mut problems: Problems) -> Problems {
    problems.0.sort_by_cached_key(|problem| {
        problem.excerpt.as_ref().map(|excerpt| (excerpt.source.name.clone(), excerpt.span.start))
    });
    problems.0.dedup();
    problems
}

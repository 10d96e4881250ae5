//! `sandtable check`

use clap::Args;
use itertools::Itertools;
use sandtable_analysis::wording::counted;
use sandtable_analysis::{Options, Run};
use sandtable_rules::{Domain, Problem, Problems};
use sandtable_scenario::{ExampleResult, Inputs, ParameterValue, Scenario};
use serde::Serialize;

use crate::args::{Players, VariedSource};
use crate::failure::Result;
use crate::terminal::{print, print_json, table};

/// Find the mistakes in a scenario or rule book, run its examples, and list its parameters and assumptions
#[derive(Args)]
#[command(after_help = "Examples:\n  sandtable check isandlwana\n  sandtable check my-battle/house.rules")]
pub(crate) struct Check {
    #[command(flatten)]
    source: VariedSource,
    /// Print JSON in place of text
    #[arg(long)]
    json: bool,
}

/// What there is to say of a scenario or book that has no mistakes.
#[derive(Default, Serialize)]
struct Findings {
    title: String,
    rules: String,
    sides: Vec<Force>,
    parameters: Vec<ParameterValue>,
    assumptions: Vec<String>,
    examples_passed: usize,
    questions: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Force {
    side: String,
    units: usize,
    figures: u32,
    plan: String,
    plans: Vec<String>,
}

impl Check {
    pub fn execute(self) -> Result {
        let (inputs, settings) = (self.source.inputs()?, self.source.source.settings()?);
        let mut findings = if inputs.is_lone_book() {
            Findings::of_book(&inputs)?
        } else {
            let scenario = Scenario::load(&inputs, &settings)?;
            let rehearsal = Run::new(&scenario, Options::default()).job(0..0).rehearse();
            let replay = self.source.command("replay");
            rehearsal.map_err(|fault| Players::default().explain(fault, replay, &scenario))?;
            Findings::of_scenario(scenario)
        };
        let book = inputs.book()?;
        findings.rules = book.title().into();
        if findings.title.is_empty() {
            findings.title = inputs.entry().into();
        }
        findings.questions =
            book.trials().into_iter().filter(|it| !it.is_example).map(|it| it.name).collect();
        findings.examples_passed = passed(inputs.run_examples(&settings)?)?;
        if self.json { print_json(&findings) } else { print(findings.text()) }
    }
}

/// How many examples there are, unless any fails.
fn passed(results: Vec<ExampleResult>) -> Result<usize, Problems> {
    let failures = results.iter().filter_map(|ExampleResult { example, failure }| {
        let (name, file, line) = (&example.name, &example.file, example.line);
        Some(Problem::new(format!("the example \"{name}\" ({file}:{line}) fails\n{}", failure.as_ref()?)))
    });
    Problems(failures.collect()).or(results.len())
}

impl Findings {
    fn of_book(inputs: &Inputs) -> Result<Self> {
        let book = inputs.book()?;
        let parameters = book
            .parameters()
            .iter()
            .map(|it| ParameterValue { value: it.default.clone(), parameter: it.clone() });
        Ok(Self { title: book.title().into(), parameters: parameters.collect(), ..Self::default() })
    }

    fn of_scenario(scenario: Scenario) -> Self {
        let sides = scenario.sides.iter().enumerate().map(|(index, side)| Force {
            side: side.key.clone(),
            units: scenario.setup.scene.units.iter().filter(|unit| unit.side == index).count(),
            figures: scenario.setup.opening().side_figures(index),
            plan: side.plan.clone(),
            plans: side.plans.iter().map(|plan| plan.name.clone()).collect(),
        });
        Self {
            sides: sides.collect(),
            warnings: scenario.warnings(),
            title: scenario.title,
            parameters: scenario.parameters,
            assumptions: scenario.assumptions,
            ..Self::default()
        }
    }

    fn text(&self) -> String {
        let (assumed, settled): (Vec<_>, Vec<_>) =
            self.parameters.iter().partition(|it| it.parameter.assumed);
        let in_words = self.assumptions.iter().map(|assumption| format!("  - {assumption}"));
        let sections = [
            ("Sides", table(&self.sides.iter().map(Force::row).collect_vec())),
            ("Parameters", settled.into_iter().map(describe).join("\n")),
            ("Assumptions", assumed.into_iter().map(describe).chain(in_words).join("\n")),
            (
                "Questions for `odds --question`",
                self.questions.iter().map(|name| format!("  {name}")).join("\n"),
            ),
            ("Warnings", self.warnings.iter().map(|warning| format!("  - {warning}")).join("\n")),
        ];
        let sections = sections
            .iter()
            .filter(|(_, body)| !body.is_empty())
            .map(|(name, body)| format!("{name}\n{body}\n\n"));
        let rules = if self.rules.is_empty() || self.rules == self.title {
            String::new()
        } else {
            format!(" (rules: {})", self.rules)
        };
        let examples = counted(self.examples_passed, "example");
        format!("{}{rules}\n\n{}No mistakes found; {examples} passed.", self.title, sections.format(""))
    }
}

impl Force {
    fn row(&self) -> [String; 3] {
        let plans = match self.plans.len() {
            ..=1 => String::new(),
            _ => format!("plan {} (of {})", self.plan, self.plans.join(", ")),
        };
        [
            self.side.clone(),
            format!("{}, {}", counted(self.units, "unit"), counted(self.figures as usize, "figure")),
            plans,
        ]
    }
}

fn describe(ParameterValue { parameter, value }: &ParameterValue) -> String {
    let domain = match &parameter.domain {
        Domain::Whole { low, high } => format!("{low} to {high}"),
        Domain::Number { low, high } | Domain::Distance { low, high } => format!("{low} to {high}"),
        Domain::Flag => "true or false".into(),
        Domain::Words { words } => words.join(" or "),
        Domain::Dice => "any dice".into(),
    };
    format!("  {} = {value} ({domain})\n      {}", parameter.name, parameter.description).trim_end().into()
}

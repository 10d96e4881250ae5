//! A book's examples and questions.

use sandtable_resolver::scene::Scene;
use sandtable_resolver::{Setup, run_example};
use sandtable_rules::{Book, Problem, Problems, Program, Request, TrialInfo, identifier};

use crate::build::Parameters;
use crate::tree::Table;
use crate::{Inputs, Scenario, Settings};

/// How an example went.
#[derive(Clone, Debug)]
pub struct ExampleResult {
    /// Which example it was.
    pub example: TrialInfo,
    /// Why it failed, if it did.
    pub failure: Option<String>,
}

/// What trials are played against.
struct Stage<'a> {
    book: &'a Book,
    request: &'a Request,
    /// A lone book has none.
    scene: Option<&'a Scene>,
}

impl Scenario {
    /// Plays every example of the book.
    pub fn run_examples(&self) -> Vec<ExampleResult> {
        self.stage().run_examples()
    }

    /// The set-up of the book's question of this name.
    pub fn question(&self, name: &str) -> Result<Setup, Problems> {
        self.stage().question(name).map_err(|problems| self.parsed.relocated(problems))
    }

    fn stage(&self) -> Stage<'_> {
        Stage { book: self.book(), request: &self.request, scene: Some(&self.setup.scene) }
    }
}

impl Inputs {
    /// Plays every example, of a scenario or of a lone book. A lone book's that need a scenario are left out.
    pub fn run_examples(&self, settings: &Settings) -> Result<Vec<ExampleResult>, Problems> {
        if !self.is_lone_book() {
            return Ok(Scenario::load(self, settings)?.run_examples());
        }
        self.on_bare_stage(settings, |stage| Ok(stage.run_examples()))
    }

    /// The set-up of a question, of a scenario or of a lone book.
    pub fn question(&self, name: &str, settings: &Settings) -> Result<Setup, Problems> {
        if !self.is_lone_book() {
            return Scenario::load(self, settings)?.question(name);
        }
        self.on_bare_stage(settings, |stage| stage.question(name))
    }

    /// What the book is compiled for, in a scenario or alone.
    pub fn request(&self, settings: &Settings) -> Result<Request, Problems> {
        if !self.is_lone_book() {
            return Ok(Scenario::load(self, settings)?.request);
        }
        self.on_bare_stage(settings, |stage| Ok(stage.request.clone()))
    }

    fn on_bare_stage<T>(
        &self,
        settings: &Settings,
        play: impl FnOnce(Stage<'_>) -> Result<T, Problems>,
    ) -> Result<T, Problems> {
        let (book, mut problems) = (self.book()?, Problems::default());
        let given = settings.apply(&mut Table::default(), book, &mut problems).parameters;
        let parameters = Parameters::new(book, [], given, &mut problems);
        let request = problems.or(Request { settings: parameters.settings(), ..Request::default() })?;
        book.compile(&request).map_err(|problems| parameters.located(problems))?;
        play(Stage { book, request: &request, scene: None })
    }
}

impl Stage<'_> {
    fn run_examples(&self) -> Vec<ExampleResult> {
        let trials = self.book.trials().into_iter().enumerate();
        let examples =
            trials.filter(|(index, trial)| trial.is_example && !self.lacks_scenario(*index, trial));
        let results = examples.map(|(index, example)| {
            let failure = match self.setup(index, &example) {
                Ok(setup) => run_example(&setup).err().map(|fault| fault.to_string()),
                Err(problems) => Some(problems.to_string()),
            };
            ExampleResult { example, failure }
        });
        results.collect()
    }

    /// Whether a lone book's trial is given nothing, and is more than dice and arithmetic.
    fn lacks_scenario(&self, index: usize, trial: &TrialInfo) -> bool {
        let reads_things = |program: Program| program.trial.is_some_and(|trial| trial.reads_things);
        self.scene.is_none()
            && trial.on_scenario
            && self.book.compile_trial(index, self.request).is_ok_and(reads_things)
    }

    fn question(&self, name: &str) -> Result<Setup, Problems> {
        let trials = self.book.trials();
        let questions = trials.iter().enumerate().filter(|(_, trial)| !trial.is_example);
        let Some((index, trial)) =
            questions.clone().find(|(_, trial)| identifier(&trial.name) == identifier(name))
        else {
            let problem = Problem::new(format!("the rules have no question `{name}`"));
            let problem = problem.help("`sandtable check` lists the questions");
            return Err(problem.suggest(name, questions.map(|(_, trial)| trial.name.as_str())).into());
        };
        self.setup(index, trial)
    }

    fn setup(&self, index: usize, trial: &TrialInfo) -> Result<Setup, Problems> {
        let failure =
            |cause: &str| Problem::new(format!("{}:{}: \"{}\": {cause}", trial.file, trial.line, trial.name));
        let program = self.book.compile_trial(index, self.request)?;
        let setup = match self.scene {
            Some(scene) if trial.on_scenario => Setup::new(program, scene.clone()),
            _ if self.lacks_scenario(index, trial) => {
                return Err(failure(
                    "it reads the forces or the ground, so it needs `given` lines or a scenario",
                )
                .into());
            }
            _ => Setup::for_trial(program),
        };
        setup.map_err(|errors| Problems(errors.iter().map(|error| failure(&error.message)).collect()))
    }
}

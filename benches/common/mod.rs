//! The games and rival plans that the AI is fitted to and measured on.

use sandtable::{Inputs, Scenario, Settings};

/// The games in a folder of `tests/fixtures`, in alphabetical order.
pub fn fixtures(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(format!("tests/fixtures/{folder}")).expect("the folder should be there");
    let mut games: Vec<_> = entries.flatten().map(|it| it.path().display().to_string()).collect();
    games.sort();
    games
}

/// The orders of a plan that says nothing.
pub const UNPLANNED: &str = "{ free = true }";
/// Plans of one line, by name.
pub const PLANS: [(&str, &str); 3] = [
    ("Sit still", "{ stay = true }"),
    ("Rush", "{ rush = true }"),
    ("Grab the objective last", "{ hold = OBJECTIVE, when = 'turn == turn_limit' }"),
];

pub fn bundled() -> Vec<String> {
    sandtable::bundled().iter().map(|it| it.name.clone()).collect()
}

/// A scenario, unless it leaves its players no say.
pub fn open(name: &str) -> Option<(Inputs, Scenario)> {
    let inputs = Inputs::open(name).expect("the scenario should open");
    let scenario = load(&inputs, &Settings::default());
    (!scenario.setup.program.menus.is_empty()).then_some((inputs, scenario))
}

/// The scenario with these orders as one side's plan, unless they need an objective and it has none.
pub fn planned(inputs: &Inputs, scenario: &Scenario, side: usize, orders: &str) -> Option<Scenario> {
    let orders = match orders.contains("OBJECTIVE") {
        true => orders.replace("OBJECTIVE", &format!("{:?}", objective(scenario, side)?)),
        false => orders.into(),
    };
    let (key, text) =
        (&scenario.sides[side].key, inputs.text(inputs.entry()).expect("a scenario has a file"));
    let inputs =
        inputs.with_text(inputs.entry(), &format!("{text}\n[plans.{key}.simple]\norders = [{orders}]\n"));
    Some(load(&inputs, &Settings::default().with_plan(key, "simple")))
}

fn load(inputs: &Inputs, settings: &Settings) -> Scenario {
    Scenario::load(inputs, settings).unwrap_or_else(|problems| panic!("{problems}"))
}

/// The feature that does most for a side's victory.
fn objective(scenario: &Scenario, side: usize) -> Option<&str> {
    let feature = sandtable_ai::Lore::new(&scenario.setup).best_prize(side)?;
    Some(&scenario.setup.scene.terrain[feature].name)
}

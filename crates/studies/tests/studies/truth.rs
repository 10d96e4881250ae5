//! Studies set beside exact odds, over many seeds. The benchmark `truth` does the same with more.

use std::num::NonZeroUsize;

use sandtable_runner::Runner;
use sandtable_scenario::{Inputs, Scenario, Settings};
use sandtable_studies::compare::{Compare, Variant};
use sandtable_studies::tune::Tune;
use sandtable_studies::{Question, Study};

pub fn study(name: &str, settings: &[&str]) -> Study {
    study_of(Inputs::open(name).unwrap(), settings)
}

pub fn study_of(inputs: Inputs, settings: &[&str]) -> Study {
    let (settings, runner) =
        (Settings::parse(settings, &[""; 0]).unwrap(), Runner::new(NonZeroUsize::new(1)).unwrap());
    Study::new(inputs, settings, runner).unwrap_or_else(|problems| panic!("{problems}"))
}

/// The first side's exact chance of a win, and the same with a draw as half.
pub fn exact(study: &Study, changes: &[(String, String)]) -> [f64; 2] {
    let scenario = Scenario::load(&study.inputs, &study.settings_with(changes)).unwrap();
    let [wins, losses] = sandtable_odds::solve(&scenario.setup).unwrap().sides.map(|side| side.win);
    [wins, (1.0 + wins - losses) / 2.0]
}

/// The shares of seeds whose intervals cover the first side's true win rate, and a variant's true difference.
pub fn coverage(study: &mut Study, variant: &str, games: u64, seeds: u64) -> [f64; 2] {
    let variant = Variant::parse(&study.inputs, variant).unwrap();
    let (before, after) = (exact(study, &[])[0], exact(study, &variant.changes)[0]);
    let (question, mut covered) =
        (Compare { variants: vec![variant], games, ..Compare::default() }, [0.0; 2]);
    for seed in 1..=seeds {
        study.seed = seed;
        let found = question.answer(study).unwrap();
        covered[0] += f64::from(found.standing.win_rate[0].covers(before));
        covered[1] += f64::from(found.variants[0].difference[0].covers(after - before));
    }
    covered.map(|count| count / seeds as f64)
}

/// The share of seeds whose first fix is truly within 45–55%, and the most games that any played.
pub fn tuning(study: &mut Study, question: &Tune, seeds: u64) -> (f64, u64) {
    let (mut fair, mut most) = (0.0, 0);
    for seed in 1..=seeds {
        study.seed = seed;
        let found = question.answer(study).unwrap();
        fair += f64::from(
            found.fixes.first().is_some_and(|fix| (exact(study, &fix.changes)[1] - 0.5).abs() <= 0.05),
        );
        most = most.max(found.games_played);
    }
    (fair / seeds as f64, most)
}

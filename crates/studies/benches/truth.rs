//! How often the studies' intervals cover exact odds, and what tuning finds and costs.

#[path = "../tests/studies/truth.rs"]
mod truth;

use sandtable_studies::tune::Tune;

use self::truth::{coverage, study, tuning};

fn main() {
    for (name, variant) in [("risk", "attackers=11"), ("axis-allies", "attacker_infantry=13")] {
        let [rate, difference] =
            coverage(&mut study(name, &[]), variant, 500, 1000).map(|share| 100.0 * share);
        println!(
            "{name}, {variant}, 1,000 seeds: the rate is covered {rate:.1}%, the difference {difference:.1}%"
        );
    }
    let one = ("risk", "attackers=3", vec!["attackers=1..41"], 41);
    let knobs = vec!["attacker_infantry=8..16", "attacker_tanks=0..8", "defender_infantry=12..20"];
    for (name, start, knobs, grid) in [one, ("axis-allies", "attacker_tanks=1", knobs, 729)] {
        let question = Tune { vary: knobs.into_iter().map(String::from).collect(), ..Tune::default() };
        let (fair, games) = tuning(&mut study(name, &[start]), &question, 50);
        let (fair, share) = (100.0 * fair, 100.0 * games as f64 / (grid * question.games) as f64);
        println!(
            "tune {name}, 50 seeds: {fair:.0}% truly fair, in at most {games} games, {share:.1}% of a grid's"
        );
    }
}

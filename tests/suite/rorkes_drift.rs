//! The rules of Rorke's Drift that are facts of its scenario.

use sandtable::{Inputs, Scenario, Settings};
use sandtable_resolver::scene::Unit;

use crate::fixtures::load;

fn scenario(name: &str) -> Scenario {
    load(&Inputs::open(name).unwrap(), &Settings::default())
}

fn units(scenario: &Scenario, side: usize) -> impl Iterator<Item = &Unit> {
    scenario.setup.scene.units.iter().filter(move |unit| unit.side == side)
}

fn figures(scenario: &Scenario) -> [u32; 2] {
    [0, 1].map(|side| units(scenario, side).map(|unit| unit.figures).sum())
}

/// RD-01, RD-03, RD-04, RD-06, RD-07, RD-09 and RD-34.
#[test]
fn the_forces_are_the_articles() {
    let large = scenario("rorkes-drift");
    assert_eq!(large.setup.scene.turn_limit, 16);
    assert_eq!(figures(&large), [99, 523]);
    assert_eq!(figures(&scenario("rorkes-drift-small")), [60, 200]);
    let unarmed = |unit: &&Unit| large.setup.program.troops[usize::from(unit.troop)].name == "patient";
    assert_eq!(units(&large, 0).filter(unarmed).map(|unit| unit.figures).sum::<u32>(), 5);
    assert_eq!(units(&large, 1).count(), 13);
    for unit in units(&large, 1) {
        assert!((13..=60).contains(&unit.figures) && (6.0..=12.0).contains(&unit.size.x), "{}", unit.name);
        assert_eq!(unit.men_per_figure, 8.0);
    }
}

/// RD-12, RD-13 and RD-14.
#[test]
fn two_commands_hold_the_post_and_six_lie_outside_it() {
    let large = scenario("rorkes-drift");
    let (scene, ground) = (&large.setup.scene, &large.setup.ground);
    assert!(scene.units.iter().all(|unit| ground.place_of(unit.spot).is_some() == (unit.side == 0)));
    assert_eq!([0, 1].map(|side| scene.commands.iter().filter(|it| it.side == side).count()), [2, 6]);
    for command in 0..scene.commands.len() {
        assert!(scene.units.iter().filter(|unit| unit.command == command).count() >= 2);
    }
}

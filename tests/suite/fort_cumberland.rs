//! The rules of Fort Cumberland that are facts of its scenario or show only in whole games.

use sandtable::{Inputs, Level, Run, Scenario, Settings};
use sandtable_resolver::scene::Arrival;

use crate::fixtures::{detailed, load, runner};

fn unguided() -> Scenario {
    let settings = Settings::default().with("sides.british.plan", "none").with("sides.french.plan", "none");
    load(&Inputs::open("fort-cumberland").unwrap(), &settings)
}

/// FC-01 to FC-09. The leaders of FC-08 have no rules and so add no figures.
#[test]
fn the_garrison_stands_alone_until_both_forces_march_on() {
    let scenario = unguided();
    let (scene, kinds) = (&scenario.setup.scene, &scenario.setup.program.terrain_kinds);
    assert_eq!(scene.size.to_array(), [72.0, 36.0]);
    let features = |kind| scene.terrain.iter().filter(|it| kinds[usize::from(it.kind)].name == kind).count();
    assert_eq!(["fort", "gate", "river", "building"].map(features), [1, 1, 2, 2]);
    for (name, figures, leading) in [
        ("Garrison", 23, "Virginia Regiment"),
        ("Relief", 70, "Rogers' Rangers"),
        ("French force", 70, "Coureurs de bois"),
    ] {
        let units: Vec<_> =
            scene.units.iter().filter(|unit| scene.commands[unit.command].name == name).collect();
        assert_eq!((units.iter().map(|unit| unit.figures).sum::<u32>(), &*units[0].name), (figures, leading));
        assert!(units.iter().all(|unit| matches!(unit.arrival, Arrival::Deployed) == (name == "Garrison")));
    }
}

#[test]
fn with_no_plan_veterans_scale_the_fort_and_open_its_gate() {
    let scenario = unguided();
    let (_, summary) = Run::new(&scenario, detailed(12, Level::Veteran)).collect(&runner(2)).unwrap();
    let rules = summary.play.unwrap().rules;
    for action in ["scale", "open_gate"] {
        assert!(rules.iter().any(|rule| rule.name == action && rule.uses > 0), "nobody took {action}");
    }
}

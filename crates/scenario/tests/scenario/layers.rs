//! Scenarios that extend others, and variants.

use sandtable_table::Spot;

use super::*;

const SMALL: &str = r#"
extends = "scenario"
title = "The small raid"
drop = ["units.Café guard", "plans", "sides.red.plan"]
assumptions = ["Half the men stayed at home."]
special_rules = "set raiders = 1"

[units.watch]
figures = 4
in = "Copse"

[terrain.Crag]
polygon = [[2, 2], [6, 2], [4, 6]]
"#;

#[test]
fn a_scenario_merges_with_the_one_that_it_extends() {
    let folder = folder(&[("small.toml", SMALL.as_bytes())]);
    let scenario = load(&Inputs::open(folder.path().join("small.toml")).unwrap(), &[]);
    assert_eq!((scenario.name.as_str(), scenario.title.as_str()), ("small", "The small raid"));
    assert_eq!(names(&scenario), ["Watch", "Raiders"]);
    assert_eq!(scenario.assumptions, ["The hall is invented.", "Half the men stayed at home."]);
    let (scene, watch) = (&scenario.setup.scene, unit(&scenario, "Watch"));
    assert_eq!((watch.figures, watch.spot), (4, Spot::Open(scene.terrain[1].shape.centre())));
    assert_eq!(scene.terrain[0].shape.points().len(), 3);
}

#[test]
fn a_variant_is_an_amendment_a_patch_or_a_whole_scenario() {
    let whole = RAID.replace("[units.Watch]", "[units.Picket]");
    let folder = folder(&[
        ("variants/many.rules", b"extends \"skirmish\"\nset raiders = 5"),
        ("variants/weak.toml", b"units.watch.figures = 2"),
        ("whole.toml", whole.as_bytes()),
    ]);
    let inputs = Inputs::open(folder.path()).unwrap();
    let both =
        inputs.with_variant("many").unwrap().with_variant(folder.path().join("variants/weak.toml")).unwrap();
    assert_eq!((names(&load(&both, &[])).len(), unit(&load(&both, &[]), "Watch").figures), (7, 2));
    assert_ne!(both.hash(), inputs.hash());
    let replaced = load(&inputs.with_variant(folder.path().join("whole.toml")).unwrap(), &[]);
    assert_eq!(names(&replaced), ["Picket", "Café guard", "Raiders 1", "Raiders 2"]);
    assert_says(&inputs.with_variant("meny").unwrap_err().to_string(), "did you mean `many`?");
}

#[test]
fn a_variant_that_extends_the_base_does_not_inherit_from_its_sibling() {
    let folder =
        folder(&[("small.toml", SMALL.as_bytes()), ("late.toml", b"extends = 'scenario'\nturn_limit = 3")]);
    let [small, late] = ["small.toml", "late.toml"].map(|file| folder.path().join(file));
    let variant = Inputs::open(small).unwrap().with_variant(&late).unwrap();
    assert!(essence(&load(&variant, &[])) == essence(&load(&Inputs::open(late).unwrap(), &[])));
}

#[test]
fn a_circle_of_extends_is_named() {
    let folder = folder(&[
        ("a.toml", b"extends = 'b'"),
        ("b.toml", b"extends = 'a.toml'"),
        ("c.toml", b"extends = 'c'"),
    ]);
    let refusal = |file| refusal(&Inputs::open(folder.path().join(file)).unwrap(), &[]);
    assert_says(&refusal("a.toml"), "a.toml extends b.toml extends a.toml");
    assert_says(&refusal("c.toml"), "`c.toml` extends itself");
}

#[test]
fn stored_inputs_rebuild_the_scenario_without_its_files() {
    let folder = folder(&[("variants/many.rules", b"set raiders = 5")]);
    let inputs = Inputs::open(folder.path()).unwrap().with_variant("many").unwrap();
    let json = serde_json::to_string(&inputs).unwrap();
    drop(folder);
    let stored: Inputs = serde_json::from_str(&json).unwrap();
    assert_eq!(stored.hash(), inputs.hash());
    assert!(essence(&load(&stored, &[])) == essence(&load(&inputs, &[])));
    let mended = stored.with_text("scenario.toml", "broken [").with_text("scenario.toml", RAID);
    assert_eq!(mended.hash(), inputs.hash());
}

//! What users are told, in full.

use insta::assert_snapshot;

use super::*;

#[test]
fn one_pass_finds_every_wrong_name_and_value() {
    let inputs = raid_with(&[
        ("title", "titel"),
        ("kind = \"wood\"", "kind = \"woods\""),
        ("strength_left = 3", "strength_left = \"stout\""),
        ("men_per_figure = 10", "men_per_figur = 10"),
        ("troop = \"foot\"", "troop = \"foot\"\nfigures = 13\nfacing = \"up\""),
        ("post = \"Hall door\"", "post = \"Hall\""),
        ("count = \"raiders\"", "count = \"raider\""),
        ("at = [24, 32]", "at = [24, 37]"),
        ("stay = true", "stay = true, rush = true"),
        ("who = \"House\"", "who = \"Horse\""),
    ]);
    assert_snapshot!(refusal(&inputs, &[]));
}

#[test]
fn units_that_do_not_fit() {
    let second = "[units.Picket]\nside = 'red'\ntroop = 'foot'\nat = [25, 12]\n[units.Post]\nside = 'red'\ntroop = 'foot'\nat = [0, 3]\nfacing = 0\n[plans";
    assert_snapshot!(refusal(
        &raid_with(&[("count = \"raiders\"\nat = [24, 32]", "at = [8, 18]"), ("[plans", second)]),
        &[]
    ));
}

#[test]
fn text_that_is_not_toml() {
    let inputs = raid_with(&[
        ("\"The raid\"", "“The raid”"),
        ("depth = 36", "depth = 36in"),
        ("kind = \"rock\"", "kind = rock"),
        ("[units.Watch]", "[units.Night watch]"),
    ]);
    assert_snapshot!(refusal(&inputs, &[]));
}

#[test]
fn rule_text_in_a_scenario_is_blamed_on_its_own_line() {
    let special = raid_with(&[(
        "[table]",
        "special_rules = '''\nvictory {\n    if wach.figures == 0 { win blue \"Done\" }\n}\n'''\n[table]",
    )]);
    let unused_plan = raid_with(&[("turn >= 3", "unit.figurs < 3")]);
    let no_condition = raid_with(&[("turn >= 3", "turn")]);
    assert_snapshot!(
        [
            refusal(&special, &[]),
            refusal(&unused_plan, &["sides.red.plan=none"]),
            refusal(&no_condition, &[])
        ]
        .join("\n\n")
    );
}

#[test]
fn wrong_settings() {
    let names = refusal(
        &raid(),
        &["raider=3", "units.wach.figures=3", "units.watch.figurs=3", "sides.red.plan=saly", "rules=other"],
    );
    let in_file = refusal(&raid_with(&[("[table]", "[set]\nreach = 99\n[table]")]), &["volleys=perhaps"]);
    assert_snapshot!([names, in_file].join("\n\n"));
}

#[test]
fn the_frame_of_a_scenario() {
    let cases = [
        ("format = 1", "format = 2", "this release reads only format 1"),
        ("rules = \"skirmish\"", "", "names no rule book"),
        ("\"skirmish\"", "\"skirmish.rule\"", "did you mean `skirmish.rules`?"),
        ("[sides.blue]", "", "two sides, and this has 1"),
        ("[units.Raiders]", "[units.watch]", "already taken by `Watch`"),
        ("[units.Watch]", "[units.\"Raiders 2\"]", "two things are named `Raiders 2`"),
        ("[plans.red.wait]", "[plans.red.wait]\nextends = 'sally'", "go round in a circle"),
        ("[units.Watch]", "[commands.Home]\nside = 'red'\n[units.Watch]", "has no command `House`"),
        ("radius = 3", "", "`circle` and `radius` go together"),
        ("at = [24, 12]", "", "Watch has no position"),
    ];
    for (old, new, cause) in cases {
        assert_says(&refusal(&raid_with(&[(old, new)]), &[]), cause);
    }
}

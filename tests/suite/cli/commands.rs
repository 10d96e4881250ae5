//! What each command prints.

use super::Desk;

#[test]
fn a_copy_of_a_bundled_scenario_checks_draws_and_plays_the_same() {
    let desk = Desk::new();
    desk.says("list", "isandlwana");
    desk.says("new mine --from isandlwana", "scenario.toml");
    desk.says("check mine", "No mistakes found");
    desk.says("map mine --out mine.png", "mine.png");
    assert!(std::fs::read(desk.path("mine.png")).unwrap().starts_with(b"\x89PNG"));
    let [copy, original] =
        ["mine", "isandlwana"].map(|name| desk.json(&format!("run {name} --games 5 --no-report")));
    assert_eq!(copy, original);
}

#[test]
fn a_game_between_unequal_players_is_not_taken_for_a_test_of_fairness() {
    let desk = Desk::new();
    let verdict = &desk.json("run mirror --games 20 --no-report --ai blue=random")["verdict"];
    assert!(
        verdict["warnings"][0].as_str().unwrap().contains("veteran for Red, random for Blue"),
        "{verdict}"
    );
    assert!(!verdict["next"].to_string().contains("tune"));
}

#[test]
fn a_replay_shows_where_an_expert_overrules_a_single_order() {
    Desk::new().says("replay mirror --ai red=expert:400 --why", "on second thoughts, Red ");
}

#[test]
fn json_has_the_promised_keys() {
    let desk = Desk::new();
    let run = desk.json("run duel --games 1,000 --no-report --record 0-20");
    let outcomes = ["left", "right", "draw", "unfinished"].map(|key| run["outcomes"][key].as_u64().unwrap());
    assert_eq!((run["games"].as_u64(), outcomes.iter().sum()), (Some(1000), 1000));
    assert_eq!(
        run["unit_turns"].as_f64(),
        run["length"]["turns"]["mean"]["value"].as_f64().map(|it| (it * 2000.0).round())
    );
    let rate = ["low", "value", "high"].map(|key| run["win_rate"]["left"][key].as_f64().unwrap());
    assert!(rate.is_sorted() && rate[1] == outcomes[0] as f64 / 1000.0);
    assert_eq!(run["record"]["compatible"], false);
    assert!(!desk.path("reports").exists());
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let desk = Desk::new();
    desk.refuses("run isandlwanna", "isandlwana");
    desk.refuses("run duel --games 0", "from 1 to");
    desk.refuses("run duel --games 1,5", "whole number");
    desk.refuses("run duel --precision 0", "percentage points");
    desk.refuses("run duel --threads 99999", "from 1 to");
    desk.refuses("run duel --ai rihgt=novice", "did you mean `right`?");
    desk.refuses("run duel --ai wizard", "is not a level");
    desk.refuses("run duel --set hitt=3", "`hit`");
    desk.refuses("run duel --shard 3/2", "I/N");
    desk.refuses("run duel --record 7", "such as 7-3");
    desk.refuses("map duel", "no table");
    desk.refuses("merge duel", "not a report");
    assert!(!desk.path("reports").exists());
}

#[test]
fn a_failing_example_fails_the_check() {
    let desk = Desk::new();
    desk.edit(
        "duel/duel.rules",
        "turn {",
        "example \"Wrong\" {\n given a = man\n expect a.figures == 9\n}\nturn {",
    );
    desk.refuses("check duel", "the example \"Wrong\"");
}

#[test]
fn a_fault_names_its_line_and_the_command_that_replays_it() {
    let desk = Desk::new();
    desk.edit("duel/duel.rules", "turn {", "game { x = 0.5 }\nturn {\n    game.x = 1 / (roll d100 - 1)");
    let error = desk.exits(2, "run duel --seed 9 --set hit=4 --out failed");
    assert!(error.contains("duel.rules:6") && !desk.path("failed").exists(), "{error}");
    let (_, replay) = error.split_once("watch it with: sandtable ").unwrap();
    desk.refuses(replay, "duel.rules:6");
}

#[test]
fn skill_finds_none_in_a_game_without_choices() {
    let findings = Desk::new().json("skill duel --games 200 --no-report");
    assert_eq!(findings["levels"]["outcomes"].as_array().unwrap().len(), 9);
    assert_eq!(
        (findings["skill"].as_f64(), findings["steps"][1]["score"]["value"].as_f64()),
        (Some(0.0), Some(0.5))
    );
}

#[test]
fn completions_know_the_options() {
    Desk::new().says("completions bash", "--precision");
}

#[test]
fn odds_are_exact_for_rolls_and_small_scenarios() {
    let desk = Desk::new();
    assert_eq!(desk.json("odds 'd4 + 1'")["reports"][0]["mean"], 3.5);
    let one_each = desk.json("odds duel --set hit=4 --set units.other.figures=1 --set units.1_1.figures=1");
    assert!((one_each["win_rate"]["left"]["value"].as_f64().unwrap() - 1.0 / 3.0).abs() < 1e-9);
    desk.says("odds isandlwana --of 'fire(infantry, zulu)' --range 15", "zulu.figures: mean");
    desk.refuses("odds isandlwana", "sandtable run isandlwana");
    desk.refuses("odds isandlwanna", "did you mean");
}

#[test]
fn a_file_with_nothing_in_it_is_never_taken_for_a_book_or_a_variant() {
    let desk = Desk::new();
    for (file, text) in
        [("empty.rules", ""), ("remarks.rules", "# set hit = 4\r\n\r\n"), ("empty.toml", " \n")]
    {
        desk.write(file, text);
        desk.refuses(&format!("check {file}"), "is empty");
        desk.refuses(&format!("run duel --variant {file}"), "is empty");
    }
}

#[test]
fn what_players_would_write_gets_advice() {
    let desk = Desk::new();
    desk.write("bare.rules", "rule charge = 2D6\n");
    desk.refuses("check bare.rules", "put `roll` before dice");
    desk.refuses("check mirror --set table.width=1,2m", "with a point");
    desk.edit("duel/scenario.toml", "\"Duel\"", "''");
    desk.says("run duel --games 1 --no-report", "duel\n");
}

#[test]
fn a_side_named_blue_is_drawn_blue() {
    let desk = Desk::new();
    desk.says("replay duel --set sides.left.name=Blue --out page.html", "page.html");
    assert!(desk.read("page.html").contains("--side-0: #1c69a8ff; --side-1: #c8452cff;"));
}

#[test]
fn a_fault_in_an_action_is_found_though_good_players_never_take_it() {
    let desk = Desk::new();
    desk.write("slip.rules", "game { zero = 0 }\nbefore fire { game.zero = 1 mod game.zero }\n");
    for command in ["check mirror", "run mirror --games 2", "compare mirror --games 2"] {
        let text = desk.exits(2, &format!("{command} --variant slip.rules"));
        let (_, replay) = text.split_once("watch it with: sandtable ").expect(&text);
        desk.refuses(replay, "slip.rules:2: division by zero");
    }
}

#[test]
fn a_bad_setting_hides_no_misplaced_unit() {
    let text = Desk::new().exits(2, "check mirror --set stop_cards=9 --set units.red_left.at.x=80");
    assert!(text.contains("outside the parameter's range") && text.contains("off the table"), "{text}");
}

use sandtable_odds::{Answer, OddsError, procedure, roll};
use sandtable_rules::Request;

use crate::assert_close;
use crate::questions::book;

fn mean_of(text: &str) -> f64 {
    roll(text).unwrap_or_else(|error| panic!("{error}")).reports[0].mean.unwrap()
}

#[test]
fn kept_dice_have_their_known_odds() {
    assert_close(mean_of("4d6 drop lowest 1"), 15869.0 / 1296.0);
    assert_close(mean_of("20d10 keep highest 5"), 45.190597411174);
    assert_close(
        roll("20d10 keep highest 5").unwrap().reports[0].chance(|total| total == 50.0),
        0.043174495284463,
    );
}

#[test]
fn rolls_can_be_typed_as_players_write_them() {
    for text in ["2d6+d4", " 2D6 + 1d4 ", "roll 2d6 + roll d4", "2 d6 + (d4)", "13 - d6"] {
        assert_close(mean_of(text), 9.5);
    }
    assert_close(mean_of("2d6 >= 7"), 7.0 / 12.0);
    assert_close(mean_of("max(d20, d20)"), 13.825);
    assert_close(mean_of("1d6 against 1d6"), 15.0 / 36.0);
    assert_close(mean_of("6d6 scoring 5+"), 2.0);
}

#[test]
fn a_roll_that_makes_no_sense_is_an_error() {
    for text in ["", "4d6 drop", "d0", "2d6 }", "lots", "d6 explode 1+", "5000d6"] {
        assert!(roll(text).is_err(), "{text}");
    }
}

#[test]
fn a_table_shows_each_chance_and_folds_the_far_tails() {
    let expected = "\
Exact odds: 2d2

result: mean 3.0000
        chance   at least
  2   25.0000%  100.0000%  ###############
  3   50.0000%   75.0000%  ##############################
  4   25.0000%   25.0000%  ###############";
    assert_eq!(roll("2d2").unwrap().to_string(), expected);
    assert_eq!(roll("d6 > 3").unwrap().to_string(), "Exact odds: d6 > 3\n\nresult: 50.0000%");
    let long = roll("d6 explode 6").unwrap().to_string();
    assert!(long.ends_with("or more   <0.0001%   <0.0001%"), "{long}");
}

fn call(text: &str, range: Option<&str>) -> Result<Answer, OddsError> {
    let book = book(
        r#"rules "Test"
        every unit { shaken = false, spare = 0 }
        every side { shots = 0 }
        troop line { figures = 4 }
        troop horse { figures = 6 }
        rule hits(count: whole, need: whole) = roll count d6 scoring need+
        action fire(unit, target: enemy) when unit.distance(target) <= 12" {
            let lost = hits(unit.figures, 4 if unit.distance(target) <= 6" else 6)
            target.figures -= lost
            target.shaken = lost > 0
            unit.side.shots += 1
            unit.spare = 0
        }
        turn { for side in sides { side may once fire } }"#,
    );
    procedure(&book, &Request::default(), text, range)
}

#[test]
fn a_procedure_reports_its_result() {
    let answer = call("hits(4, 3)", None).unwrap();
    assert_eq!(answer.reports.len(), 1);
    assert_close(answer.reports[0].mean.unwrap(), 8.0 / 3.0);
}

#[test]
fn an_action_reports_what_it_changes_and_nothing_else() {
    let answer = call("fire(line, horse)", Some("6in")).unwrap();
    let names: Vec<_> = answer.reports.iter().map(|report| &*report.name).collect();
    assert_eq!(names, ["side.shots", "horse.figures", "horse.shaken"]);
    assert_close(answer.reports[1].mean.unwrap(), 4.0);
    let answer = call("fire(line { figures = 3, shaken = true }, line)", Some("20cm")).unwrap();
    assert_close(answer.report("line_2.figures").unwrap().mean.unwrap(), 3.5);
}

#[test]
fn a_call_that_cannot_be_made_says_why() {
    for (text, range, reason) in [
        ("fyre(line, horse)", Some("6"), "fire"),
        ("fire(line, hors)", None, "hors"),
        ("fire(line, horse)", Some("13"), "fire"),
        ("fire(line, horse)", Some("far"), "far"),
        ("hits(1, 2)", Some("6"), "two units"),
    ] {
        let error = call(text, range).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

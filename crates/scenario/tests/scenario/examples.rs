//! Examples and questions in lone books.

use sandtable_scenario::{Inputs, Settings};

/// Why the last example fails, when these lines make its body in a book that extends the cookbook.
fn failure(lines: &str) -> String {
    let text = format!(
        "extends \"cookbook\"\nexample \"It\" {{\ngiven a = foot\ngiven b = enemy foot at 9\" on rear\n{lines}\n}}"
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.rules");
    std::fs::write(&path, text).unwrap();
    match Inputs::open(path.to_str().unwrap()).unwrap().run_examples(&Settings::default()) {
        Ok(mut results) => results.pop().unwrap().failure.unwrap_or_default(),
        Err(problems) => problems.to_string(),
    }
}

#[test]
fn the_librarys_and_the_cookbooks_examples_all_run_and_pass() {
    for name in ["std/examples", "cookbook/house-rules"] {
        let inputs = Inputs::open(name).unwrap();
        let results = inputs.run_examples(&Settings::default()).unwrap();
        let written = inputs.book().unwrap().trials().iter().filter(|trial| trial.is_example).count();
        assert_eq!(results.len(), written, "{name}");
        let failures: Vec<_> = results.into_iter().filter_map(|result| result.failure).collect();
        assert!(failures.is_empty(), "{failures:#?}");
    }
}

#[test]
fn a_question_of_pure_dice_needs_no_scenario() {
    let inputs = Inputs::open("cookbook").unwrap();
    assert!(inputs.question("The best two of three dice", &Settings::default()).is_ok());
}

#[test]
fn wrong_orders_and_endings_fail() {
    for (lines, why) in [
        ("orders fire(a, b)\na may fire", "no menu allowed the order `fire(a, b)`"),
        ("orders brawl(a, b)", "an order is an action"),
        ("count_the_cost", "no `ends` line"),
        ("ends drawn", "but it goes on"),
        ("ends won by a\ncount_the_cost", "the game is drawn"),
        ("ends won by a\nwin b.side \"Luck\"", "the other side wins"),
        ("ends drawn\nwin b.side \"Luck\"", "expects a draw"),
        ("ends won by c", "no unit called `c`"),
        ("ends drawn\ncount_the_cost\nexpect false", "before this `expect`"),
    ] {
        let failure = failure(lines);
        assert!(failure.contains(why), "{lines}: {failure}");
    }
}

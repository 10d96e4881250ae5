//! Sound books: what they mean, how they combine, and what callers can ask of them.

use sandtable_resolver::{Setup, run_example};
use sandtable_rules::program::{DistanceUnit, Owner, Type};
use sandtable_rules::{Book, Domain, Fraction, Names, Request, identifier, parse_distance};

use crate::{GLIDDEN, Shelf, books_in, compile, load, sound, source};

/// What goes wrong in each of a book's examples.
fn failures(book: &Book) -> Vec<String> {
    let examples = book.trials().into_iter().enumerate().filter(|(_, trial)| trial.is_example);
    let failure = |index| {
        let setup = Setup::for_trial(sound(book.compile_trial(index, &Request::default()))).unwrap();
        run_example(&setup).err()
    };
    examples.filter_map(|(index, trial)| Some(format!("{}: {}", trial.name, failure(index)?))).collect()
}

fn setting(name: &str, value: &str) -> Request {
    Request { settings: vec![(name.to_owned(), value.to_owned())], ..Request::default() }
}

#[test]
fn every_example_holds() {
    for (name, text) in books_in("sound") {
        let book = sound(load(&text));
        sound(book.compile(&Request::default()));
        assert!(!book.trials().is_empty(), "{name}");
        assert_eq!(failures(&book), [""; 0], "{name}");
    }
}

#[test]
fn a_false_expectation_fails_and_says_what_was_found() {
    let book = sound(load("example \"Wrong\" {\n dice 3\n expect 1 < 2 and roll d6 + 1 == 5\n}"));
    let failures = failures(&book).concat();
    assert!(
        failures.contains("test.rules:3: expected `roll d6 + 1 == 5`, but roll d6 + 1 is 4"),
        "{failures}"
    );
}

#[test]
fn a_key_that_fits_no_heading_is_an_error_in_play() {
    for rows in ["1: 5", "1: 5\n2: 6\n3: 7\n4: 8"] {
        let text = format!(
            "game {{ n = 9 }}\ntable t(n: whole) {{ {rows} }}\nexample \"\" {{ expect t(game.n) > 0 }}"
        );
        assert!(failures(&sound(load(&text))).concat().contains("no heading of the table `t` fits"));
    }
}

#[test]
fn a_book_pasted_from_a_word_processor_compiles_to_the_same_code() {
    let plain = "rules \"Élan\"\nparam portée = 6\" in 1\"..9\"\nevery unit { é = 0\" }\n\
                 turn { for u in units { u.é -= portée - (roll 2d6) inches * 2 } }\n";
    let pasted = "\u{FEFF}rules “Élan”\r\nparam\u{A0}portée = 6” in 1″..9in\r\nevery unit { é = 0'' }\r\n\
                  turn { for u in units { u.é –= portée − (roll 2D6) inches × 2 } }\r\n";
    let (plain, pasted) = (sound(compile(plain)), sound(compile(pasted)));
    assert_eq!((plain.title, plain.code, plain.registers), (pasted.title, pasted.code, pasted.registers));
}

#[test]
fn every_block_of_the_manual_parses() {
    let manual = include_str!("../../../../docs/language.md");
    let blocks: Vec<_> = manual.split("```").skip(1).step_by(2).collect();
    for block in &blocks {
        sound(load(block).or_else(|problems| load(&format!("turn {{{block}}}")).map_err(|_| problems)));
    }
    assert_eq!(failures(&sound(load(blocks[0]))), [""; 0]);
}

#[test]
fn every_setting_of_every_glidden_parameter_compiles() {
    let book = sound(load(GLIDDEN));
    for parameter in book.parameters() {
        let mut values = match &parameter.domain {
            Domain::Whole { low, high } => vec![low.to_string(), high.to_string()],
            Domain::Number { low, high } | Domain::Distance { low, high } => {
                vec![low.to_string(), high.to_string()]
            }
            Domain::Flag => vec!["true".to_owned(), "false".to_owned()],
            Domain::Words { words } => words.clone(),
            Domain::Dice => Vec::new(),
        };
        values.push(parameter.default.clone());
        let programs = values.iter().map(|value| sound(book.compile(&setting(&parameter.name, value))));
        let programs: Vec<_> = programs.map(|program| format!("{program:?}")).collect();
        assert_ne!(programs[0], programs[1], "{} changes nothing", parameter.name);
    }
}

#[test]
fn bad_settings_are_refused() {
    let book = sound(load(GLIDDEN));
    for (name, value, complaint) in [
        ("fire_cots", "3", "did you mean `fire_cost`?"),
        ("fire_cost", "9", "9 is outside the parameter's range, 1 to 6"),
        ("fire_cost", "2.5", "expected a whole number"),
        ("fire_cost", "", "expected a value"),
        ("long_range", "3 hexes", "the book measures in inches"),
        ("jam_lasts", "next_trun", "did you mean `next_turn`?"),
        ("pooled_command", "2", "expected `true` or `false`"),
    ] {
        let problems = book.compile(&setting(name, value)).unwrap_err().to_string();
        assert!(problems.contains(complaint), "{problems}");
    }
}

#[test]
fn settings_reach_questions_but_not_examples() {
    let book = sound(load(
        "param n = 1 in 1..9\ntroop t { figures = n }\n\
                           example \"\" { given a = t }\nquestion \"\" { given a = t }",
    ));
    let figures =
        |trial| sound(book.compile_trial(trial, &setting("n", "5"))).trial.unwrap().units[0].figures;
    assert_eq!([figures(0), figures(1)], [1, 5]);
}

#[test]
fn a_book_reached_twice_loads_once_and_later_roots_amend() {
    let shelf = Shelf(&[
        ("base", "rules \"Base\" by \"Somebody\"\ndistances in hexes\nparam n = 1 in 1..9\nuse \"tools\""),
        ("tools", "rules \"Tools\"\nrule one = 1"),
        ("more", "rules \"More\"\ndistances in inches\nuse \"tools\""),
    ]);
    let roots =
        [source("variant", "extends \"base\"\nset n = 2"), source("scenario", "use \"more\"\nset n = 3")];
    let book = sound(Book::load(&roots, &shelf));
    assert_eq!((book.title(), book.author()), ("Base", Some("Somebody")));
    assert_eq!((book.sources().len(), book.distance_unit()), (5, DistanceUnit::Hexes));
    assert_eq!(book.parameters()[0].default, "3");
}

#[test]
fn a_circle_of_books_is_refused() {
    let shelf = Shelf(&[("a", "extends \"b\""), ("b", "use \"a\"")]);
    let problems = Book::load(&[source("a", shelf.0[0].1)], &shelf).unwrap_err();
    assert!(problems.to_string().contains("a → b → a"), "{problems}");
}

#[test]
fn a_scenario_adds_names_and_conditions() {
    let book = sound(load("terrain gate\nvictory { if any(north_gate.units) { win british } }"));
    let names =
        Names { sides: vec!["British".into()], terrain: vec!["North Gate".into()], ..Names::default() };
    let with = |text| Request {
        names: names.clone(),
        expressions: vec![source("plan", text)],
        ..Request::default()
    };
    let program = sound(book.compile(&with("side == british and unit.distance(target) < 6\"")));
    assert_eq!(program.expressions[0].ty, Type::Flag);
    assert!(book.compile(&with("roll d6 > 3")).unwrap_err().to_string().contains("cannot roll"));
    assert!(book.compile(&Request::default()).unwrap_err().to_string().contains("`north_gate`"));
    assert_eq!(program.parse_value(Type::Thing(Owner::Terrain), "north gate", &names), Ok(0));
    assert_eq!(identifier(" Chard’s  H.Q. "), "chards_h_q");
}

#[test]
fn values_read_back_as_they_are_shown() {
    let program = sound(compile("distances in centimetres\nwords mood = calm, angry"));
    for (ty, text) in [
        (Type::Whole, "-3"),
        (Type::Number, "1/3"),
        (Type::Distance, "2.5cm"),
        (Type::Distance, "1/3cm"),
        (Type::Flag, "true"),
        (Type::Word(1), "angry"),
        (Type::Word(1), "none"),
    ] {
        assert_eq!(program.show(ty, program.parse_value(ty, text, &Names::default()).unwrap()), text);
    }
    assert_eq!(parse_distance("6”", DistanceUnit::Centimetres).ok(), Fraction::new(1524, 100));
    assert_eq!(parse_distance(" 6 ", DistanceUnit::Hexes).ok(), Fraction::whole(6));
    assert!(parse_distance("6 furlongs", DistanceUnit::Inches).is_err());
}

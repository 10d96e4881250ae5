//! No text makes the compiler panic, overflow its stack or run away.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use sandtable_rules::Request;

use crate::{books_in, compile, load, seeded};

/// The stack of a main thread on Windows, which is the smallest in common use.
const STACK: usize = 1 << 20;

fn refusal(text: String) -> String {
    let compile = move || compile(&text).err().map(|problems| problems.to_string());
    let outcome = std::thread::Builder::new().stack_size(STACK).spawn(compile).unwrap().join().unwrap();
    outcome.unwrap_or_else(|| "it compiles".to_owned())
}

/// Rules `r0` to `rN`, each made from the name of the next.
fn chain(length: usize, rule: impl Fn(&str) -> String, backwards: bool) -> String {
    let mut rules: Vec<_> =
        (0..length).map(|n| format!("rule r{n} {}\n", rule(&format!("r{}", n + 1)))).collect();
    rules.push(format!("rule r{length} = roll d6\n"));
    if backwards {
        rules.reverse();
    }
    rules.concat() + "game { n = 0 }\nturn { game.n = r0 }"
}

#[test]
fn books_past_a_limit_are_refused() {
    let looping = |next: &str| {
        format!("{{ for u in units {{ if any(v in units where {next} > 0) {{ return 1 }} }}; return 0 }}")
    };
    for (text, complaint) in [
        ("#".repeat(2 << 20), "over the limit of 1024 KiB"),
        (format!("rule r = {}", "(".repeat(100_000)), "more than 40 deep"),
        (format!("rule r = {}1", "not -".repeat(100_000)), "more than 40 deep"),
        (format!("turn {}", "{ together ".repeat(50_000)), "more than 40 deep"),
        (format!("rule r = 1{}", " + 1".repeat(100_000)), "more than 500 operators"),
        (format!("rule r(unit) = unit{}", ".parent".repeat(400)), "more than 200 deep"),
        (chain(900, |next| format!("= {next}"), false), "more than 200 deep"),
        (chain(900, |next| format!("= {next}"), true), "more than 200 deep"),
        (chain(900, looping, false), "more than 200 deep"),
        (chain(900, looping, true), "more than 200 deep"),
        (chain(40, |next| format!("= {next} + {next}"), true), "too large"),
        (chain(40, |next| format!("= {next} + {next}"), true).replace("roll d6", "0"), "too large"),
        (chain(2000, |_| "= 1".to_owned(), false), "at most 1000"),
        ("die huge = 1..999999".to_owned(), "from 1 to 1000 faces"),
        ("rule r = 99999999999999999999".to_owned(), "too many digits"),
        ("@\n".repeat(400_000), "means nothing"),
    ] {
        let refusal = refusal(text);
        assert!(refusal.contains(complaint), "wanted {complaint}, got {refusal:.300}");
        assert!(refusal.len() < 20_000, "the refusal for {complaint} is {} bytes", refusal.len());
    }
}

/// The sound books that stand alone, cut into words and signs.
static PIECES: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
    let books = books_in("sound").into_iter().filter(|(_, text)| !text.contains("extends"));
    let cut = |text: &str| {
        let characters: Vec<_> = text.chars().collect();
        let in_word = |c: &char| c.is_alphanumeric() || *c == '_';
        characters.chunk_by(|a, b| in_word(a) && in_word(b)).map(String::from_iter).collect()
    };
    books.map(|(_, text)| cut(&text)).collect()
});

/// Compiles all that there is. The messages are rendered too, since they point into the text.
fn try_everything(text: &str) {
    let outcome = load(text).and_then(|book| {
        book.compile(&Request::default())?;
        (0..book.trials().len())
            .try_for_each(|trial| book.compile_trial(trial, &Request::default()).map(drop))
    });
    if let Err(problems) = outcome {
        assert!(problems.to_string().starts_with("error: "));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// Swapping like for like keeps many books parsing, so that the later stages are tried too.
    #[test]
    fn a_mutated_book_never_panics(book: Index, edits in prop::collection::vec(any::<(Index, Index, u8)>(), 1..3)) {
        let mut pieces = book.get(&PIECES).clone();
        let sort = |piece: &str| piece.chars().next().map(|c| (c.is_alphabetic(), c.is_numeric(), c.is_whitespace()));
        for (at, from, how) in edits {
            let at = at.index(pieces.len());
            let alike: Vec<_> = pieces.iter().filter(|piece| sort(piece) == sort(&pieces[at])).collect();
            pieces[at] = match how % 8 {
                0 => String::new(),
                1 => from.get(&pieces).clone(),
                2 => from.get(&["0", "-1", "2147483647", "1/0", "none", "“", "é"]).to_string(),
                _ => from.get(&alike).to_string(),
            };
        }
        try_everything(&pieces.concat());
    }

    #[test]
    fn arbitrary_text_never_panics(text in "(rule |turn |note |\\PC|[\"{}()\n=.,:0-9]){0,40}") {
        try_everything(&text);
    }
}

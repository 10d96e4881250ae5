//! The rule language, from the outside.

mod books;
mod code;
mod generated;
mod mistakes;
mod robustness;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use sandtable_rules::{Book, Library, Problems, Program, Request, Source};

const GLIDDEN: &str = include_str!("../../../../rules/glidden.rules");

/// Books held in memory, by name.
struct Shelf<'a>(&'a [(&'a str, &'a str)]);

impl Library for Shelf<'_> {
    fn find(&self, name: &str, _: &Source) -> Result<Arc<Source>, String> {
        let found = self.0.iter().find(|(known, _)| *known == name);
        found
            .map(|(name, text)| source(name, text))
            .ok_or_else(|| format!("there is no book called `{name}`"))
    }
}

fn source(name: &str, text: &str) -> Arc<Source> {
    Arc::new(Source { name: name.to_owned(), text: text.to_owned() })
}

fn load(text: &str) -> Result<Book, Problems> {
    Book::load(&[source("test.rules", text)], &Shelf(&[("glidden", GLIDDEN)]))
}

fn compile(text: &str) -> Result<Program, Problems> {
    load(text)?.compile(&Request::default())
}

/// The value, or a failure that shows the problems as a user sees them.
#[track_caller]
fn sound<T>(result: Result<T, Problems>) -> T {
    result.unwrap_or_else(|problems| panic!("\n{problems}"))
}

/// The name and text of each book in one of the folders beside this file.
fn books_in(folder: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/language").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read =
        |path: &Path| (path.file_stem().unwrap().display().to_string(), fs::read_to_string(path).unwrap());
    let mut books: Vec<_> = paths.map(|path| read(&path)).collect();
    books.sort();
    books
}

/// Property tests try the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1879), failure_persistence: None, ..Config::default() }
}

//! Odds of a roll or a procedure typed on the command line, by writing the question that it stands for.

use std::fmt::Write;
use std::sync::Arc;

use sandtable_resolver::Setup;
use sandtable_rules::program::Owner;
use sandtable_rules::{Book, Library, Problem, Problems, Program, Request, Source, parse_distance};

use crate::{Answer, OddsError, Report, answer};

/// What messages call the question that is written here.
const FILE: &str = "your question";
/// The report that holds the value of what was asked.
const RESULT: &str = "result";

/// The exact distribution of a roll, such as `4d6 drop lowest 1` or `2d6 + d4 >= 9`.
pub fn roll(text: &str) -> Result<Answer, OddsError> {
    let body = format!("report {RESULT} = {}", with_roll_keywords(text));
    let setup = set_up(&Book::load(&[question(&body)], &NoBooks)?, &Request::default())?;
    Ok(Answer { question: text.trim().into(), ..answer(&setup)? })
}

/// The exact odds of a call such as `hits(4, 3)` or `fire(infantry, zulu { figures = 4 })`: its result,
/// and every figure count and field that it may change.
///
/// Each troop type among the arguments becomes a fresh unit. The first is ours and the others are enemies,
/// the first of them `range` away. A kind of terrain becomes a fresh feature.
pub fn procedure(
    book: &Book,
    request: &Request,
    call: &str,
    range: Option<&str>,
) -> Result<Answer, OddsError> {
    let program = book.compile(request)?;
    let scene = Scene::for_call(&program, call, range)?;
    let watched = scene.watched(&program);
    let ask = |statement: &str| {
        let mut body = scene.givens.clone();
        let report = |body: &mut String, when| {
            for (index, (_, value)) in watched.iter().enumerate() {
                _ = writeln!(body, "report {when}_{index} = {value}");
            }
        };
        report(&mut body, "before");
        _ = writeln!(body, "{statement}");
        report(&mut body, "after");
        set_up(&book.amended(question(&body))?, request)
    };
    // Only the compiler knows whether the call has a value to report.
    let setup = ask(&format!("report {RESULT} = {}", scene.call)).or_else(|_| ask(&scene.call))?;
    let found = answer(&setup)?;
    let changed = watched.into_iter().enumerate().filter_map(|(index, (name, _))| {
        let [before, after] = ["before", "after"].map(|when| found.report(&format!("{when}_{index}")));
        let start = &before?.outcomes.first()?.label;
        let after = after.filter(|after| after.outcomes.iter().any(|outcome| outcome.label != *start))?;
        Some(Report { name, ..after.clone() })
    });
    let reports = found.report(RESULT).cloned().into_iter().chain(changed).collect();
    let question = range.map_or_else(|| call.trim().into(), |range| format!("{} at {range}", call.trim()));
    Ok(Answer { question, reports, ..found })
}

fn question(body: &str) -> Arc<Source> {
    Arc::new(Source { name: FILE.into(), text: format!("question \"{FILE}\" {{\n{body}\n}}\n") })
}

fn set_up(book: &Book, request: &Request) -> Result<Setup, Problems> {
    let index = book.trials().iter().position(|trial| trial.file == FILE).unwrap_or_default();
    Setup::for_trial(book.compile_trial(index, request)?)
        .map_err(|errors| Problems(errors.into_iter().map(|error| Problem::new(error.message)).collect()))
}

struct NoBooks;

impl Library for NoBooks {
    fn find(&self, _: &str, _: &Source) -> Result<Arc<Source>, String> {
        Err("a roll cannot use a rule book".into())
    }
}

/// Players write `2d6 + d4` where a book writes `roll 2d6 + roll d4`.
fn with_roll_keywords(text: &str) -> String {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let term = |term: &str| {
        let die = term.trim_start().trim_start_matches(is_digit).trim_start();
        let is_dice = die.strip_prefix('d').is_some_and(|sides| sides.starts_with(is_digit));
        if is_dice { format!(" roll {}", term.trim_start()) } else { term.into() }
    };
    text.to_lowercase()
        .split_inclusive(['+', '-', '*', '/', '(', ',', '<', '>', '='])
        .map(term)
        .collect::<String>()
        .trim()
        .into()
}

/// The things that a call is given.
struct Scene {
    /// The `given` lines.
    givens: String,
    /// The call, with those things as its arguments.
    call: String,
    /// Each thing's kind and name in reports, in the order of their variables.
    things: Vec<(Owner, String)>,
}

impl Scene {
    fn for_call(program: &Program, call: &str, range: Option<&str>) -> Result<Self, Problems> {
        let mut scene = Self { givens: String::new(), call: call.trim().into(), things: Vec::new() };
        if let Some((name, rest)) = call.split_once('(')
            && let Some(arguments) = rest.trim_end().strip_suffix(')')
        {
            let gap = range.map(|range| gap(program, range)).transpose()?;
            let arguments: Vec<_> = split_arguments(arguments)
                .map(|text| scene.argument(program, text, gap.as_deref()))
                .collect();
            scene.call = format!("{}({})", name.trim(), arguments.join(", "));
        }
        if range.is_some() && scene.units() < 2 {
            return Err(Problem::new("a range is the gap between two units")
                .help("name two troop types as arguments")
                .into());
        }
        Ok(scene)
    }

    fn units(&self) -> usize {
        self.things.iter().filter(|(owner, _)| *owner == Owner::Unit).count()
    }

    /// Gives the scene a thing if the argument names a type, and says what to pass.
    fn argument(&mut self, program: &Program, text: &str, gap: Option<&str>) -> String {
        let kind = text.split('{').next().unwrap_or_default().trim();
        let (owner, given) = if program.troops.iter().any(|troop| troop.name == kind) {
            match self.units() {
                0 => (Owner::Unit, text.to_owned()),
                1 => (Owner::Unit, format!("enemy {text}{}", gap.unwrap_or_default())),
                _ => (Owner::Unit, format!("enemy {text}")),
            }
        } else if program.terrain_kinds.iter().any(|terrain| terrain.name == kind) {
            (Owner::Terrain, format!("terrain {text}"))
        } else {
            return text.into();
        };
        let variable = format!("{kind}_{}", self.things.len() + 1);
        _ = writeln!(self.givens, "given {variable} = {given}");
        self.things.push((owner, kind.into()));
        variable
    }

    /// The name and expression of everything that the call could change.
    fn watched(&self, program: &Program) -> Vec<(String, String)> {
        let mut owners = vec![(Owner::Game, "game".to_owned(), "game".to_owned())];
        let mut sides = ["side", "enemy side"].into_iter();
        for (index, (owner, kind)) in self.things.iter().enumerate() {
            let variable = format!("{kind}_{}", index + 1);
            let unique = self.things.iter().filter(|(_, other)| other == kind).count() == 1;
            owners.push((*owner, if unique { kind.clone() } else { variable.clone() }, variable.clone()));
            if *owner == Owner::Unit
                && let Some(side) = sides.next()
            {
                owners.push((Owner::Side, side.into(), format!("{variable}.side")));
            }
        }
        let mut watched = Vec::new();
        for (owner, name, variable) in owners {
            let fields = program.fields_of(owner).iter().filter(|field| !field.hidden && !field.constant);
            for field in (owner == Owner::Unit)
                .then_some("figures")
                .into_iter()
                .chain(fields.map(|field| &*field.name))
            {
                watched.push((format!("{name}.{field}"), format!("{variable}.{field}")));
            }
        }
        watched
    }
}

/// The clause that sets a given unit this far away.
fn gap(program: &Program, range: &str) -> Result<String, Problem> {
    let gap = parse_distance(range, program.distance_unit).map_err(|why| {
        Problem::new(format!("`{range}` is not a range: {why}"))
            .help("write a distance, such as `6in` or `15cm`")
    })?;
    Ok(format!(" at ({gap}) {}", format!("{:?}", program.distance_unit).to_lowercase()))
}

/// Splits at the commas that are outside all brackets.
fn split_arguments(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text.split(move |letter| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        letter == ',' && depth == 0
    })
    .map(str::trim)
}

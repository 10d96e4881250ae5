//! A scenario before its keys have meaning. TOML files, spreadsheet rows and settings all become this
//! tree and are merged in it, and every node remembers where it was written.

use std::sync::Arc;

use indexmap::IndexMap;
use sandtable_rules::{Problem, Problems, Source, identifier};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::limits::{MAX_ENTRIES, MAX_ROWS};
use crate::origin::{At, Noted, Origin};

/// The keys that say where a unit stands. A new one replaces them all.
const POSITIONS: [&str; 3] = ["at", "in", "post"];
/// The keys that give terrain its shape, of which it has one.
pub const SHAPES: [&str; 5] = ["rectangle", "circle", "polygon", "line", "cells"];

pub type Node = At<Value>;

#[derive(Clone, Debug)]
pub enum Value {
    /// Numbers and flags are text too: only the key says how to read them.
    Text(String),
    List(Vec<Node>),
    Table(Table),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: At<String>,
    pub node: Node,
}

/// Entries in the order written, found by the [`identifier`] of their keys.
#[derive(Clone, Debug, Default)]
pub struct Table(pub IndexMap<String, Entry>);

impl Value {
    /// One, and all that it holds.
    fn values(&self) -> usize {
        1 + match self {
            Self::Text(_) => 0,
            Self::List(items) => items.iter().map(|item| item.values()).sum(),
            Self::Table(table) => table.values(),
        }
    }

    pub fn table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl Node {
    /// The items of a list. Any other value stands for a list of one.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }
}

impl Table {
    /// Reads a TOML file.
    pub fn parse(source: &Arc<Source>) -> Result<Self, Problems> {
        if source.text.lines().count() > MAX_ROWS {
            return Err(Problem::new(format!(
                "`{}` is longer than the limit of {MAX_ROWS} lines",
                source.name
            ))
            .into());
        }
        let (table, errors) = DeTable::parse_recoverable(&source.text);
        let mut problems = syntax_problems(source, &errors);
        if !problems.is_empty() {
            return Err(problems);
        }
        let table = Self::convert(table.get_ref(), source, &mut problems);
        problems.or(table)
    }

    fn convert(table: &DeTable<'_>, source: &Arc<Source>, problems: &mut Problems) -> Self {
        let mut converted = Self::default();
        for (key, value) in table {
            let key = At { value: key.get_ref().to_string(), origin: Origin::new(source, key.span()) };
            let node = convert(value, source, problems);
            converted.add(Entry { key, node }).noted(problems);
        }
        converted
    }

    /// The table that holds nothing but this value, at the end of a path of one key or more.
    pub fn holding(path: &[impl AsRef<str>], node: Node) -> Self {
        let Some((key, rest)) = path.split_first() else { return Self::default() };
        let origin = node.origin.clone();
        let key = At { value: key.as_ref().to_owned(), origin: origin.clone() };
        let node = if rest.is_empty() {
            node
        } else {
            At { value: Value::Table(Self::holding(rest, node)), origin }
        };
        Self([(identifier(&key), Entry { key, node })].into())
    }

    /// Adds an entry whose name must be new.
    pub fn add(&mut self, entry: Entry) -> Result<(), Problem> {
        let (id, key) = (identifier(&entry.key), &entry.key);
        if id.is_empty() {
            return Err(key.origin.problem("a name needs a letter or a digit"));
        }
        if let Some(earlier) = self.0.get(&id) {
            return Err(key
                .origin
                .problem(format!("the name `{}` is already taken by `{}`", key.value, earlier.key.value))
                .help("names must differ by more than letter case, spaces and punctuation"));
        }
        self.0.insert(id, entry);
        Ok(())
    }

    pub fn get(&self, id: &str) -> Option<&Node> {
        self.0.get(id).map(|entry| &entry.node)
    }

    /// How many values it holds, at any depth.
    pub fn values(&self) -> usize {
        self.0.values().map(|entry| entry.node.values()).sum()
    }

    /// The table under a key.
    pub fn table(&self, id: &str) -> Option<&Self> {
        self.get(id)?.table()
    }

    pub fn take(&mut self, id: &str) -> Option<Node> {
        self.0.shift_remove(id).map(|entry| entry.node)
    }

    /// The problem that a name is not among the keys.
    pub fn lacks(&self, name: &str, origin: &Origin) -> Problem {
        let problem = origin.problem(format!("the scenario has no `{name}` there"));
        problem.suggest(&identifier(name), self.0.keys().map(String::as_str))
    }

    /// Lays changes over this table: tables merge by name and other values replace.
    pub fn merge(&mut self, changes: Self) {
        self.make_way_for(&changes);
        for (id, entry) in changes.0 {
            match (self.0.get_mut(&id).map(|earlier| &mut earlier.node), entry.node) {
                (Some(At { value: Value::Table(old), .. }), At { value: Value::Table(new), .. }) => {
                    old.merge(new)
                }
                (Some(earlier), node) => *earlier = node,
                (None, node) => _ = self.0.insert(id, Entry { key: entry.key, node }),
            }
        }
    }

    /// Forgets a position or shape that the changes give anew.
    fn make_way_for(&mut self, changes: &Self) {
        let gives = |table: &Self, key: &str| table.get(key).is_some_and(|node| node.table().is_none());
        if gives(self, "troop") && POSITIONS.iter().any(|key| gives(changes, key)) {
            self.0.retain(|id, _| !POSITIONS.contains(&id.as_str()));
        }
        if gives(self, "kind") && SHAPES.iter().any(|key| gives(changes, key) && !gives(self, key)) {
            self.0.retain(|id, _| !SHAPES.contains(&id.as_str()) && id != "radius" && id != "width");
        }
    }

    /// Takes out what a dotted path names.
    pub fn remove(&mut self, path: &str, origin: &Origin) -> Result<(), Problem> {
        if self.take(&identifier(path)).is_some() {
            return Ok(());
        }
        let (first, rest) = path.split_once('.').unwrap_or((path, ""));
        match self.0.get_mut(&identifier(first)).map(|entry| &mut entry.node.value) {
            Some(Value::Table(table)) => table.remove(rest, origin),
            Some(_) => Err(origin.problem(format!("`{first}` can only be dropped whole"))),
            None => Err(self.lacks(first, origin)),
        }
    }
}

/// Turns a parsed TOML value into a node.
pub fn convert(value: &Spanned<DeValue<'_>>, source: &Arc<Source>, problems: &mut Problems) -> Node {
    let origin = Origin::new(source, value.span());
    let entries =
        value.get_ref().as_array().map(|list| list.len()).or(value.get_ref().as_table().map(|t| t.len()));
    if entries.is_some_and(|entries| entries > MAX_ENTRIES) {
        problems
            .push(origin.problem(format!("this has more than {MAX_ENTRIES} entries, which is the limit")));
    }
    let value = match value.get_ref() {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(whole) => Value::Text(
            i64::from_str_radix(whole.as_str(), whole.radix()).map_or(whole.to_string(), |n| n.to_string()),
        ),
        DeValue::Float(number) => {
            Value::Text(number.as_str().parse::<f64>().map_or(number.to_string(), |n| n.to_string()))
        }
        DeValue::Boolean(flag) => Value::Text(flag.to_string()),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| convert(item, source, problems)).collect())
        }
        DeValue::Table(table) => Value::Table(Table::convert(table, source, problems)),
    };
    At { value, origin }
}

/// The first mistake on each line; later ones on it are only its echoes.
fn syntax_problems(source: &Arc<Source>, errors: &[toml::de::Error]) -> Problems {
    const MOST: usize = 10;
    let mut errors: Vec<_> =
        errors.iter().map(|error| (error.span().unwrap_or(0..0), error.message())).collect();
    errors.sort_by_key(|(span, _)| span.start);
    let mut problems = Problems::default();
    let mut clear_from = 0;
    for (span, message) in errors {
        if span.start < clear_from || problems.0.len() == MOST {
            continue;
        }
        let (before, after) = source.text.split_at(source.text.floor_char_boundary(span.start));
        clear_from = before.len() + after.find('\n').unwrap_or(after.len()) + 1;
        let line = &source.text[before.rfind('\n').map_or(0, |end| end + 1)..clear_from - 1];
        let mut problem = Problem::new(message).at(source, span);
        problem.help = syntax_help(line, message).map(String::from);
        problems.push(problem);
    }
    problems
}

fn syntax_help(line: &str, message: &str) -> Option<&'static str> {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    if line.contains(['“', '”', '‘', '’']) && !value.starts_with(['"', '\'']) {
        Some("use straight quotes (\"), not a word processor's curly ones")
    } else if line.contains('\u{a0}') {
        Some("this line has a non-breaking space: type it again as an ordinary one")
    } else if line.starts_with("```") {
        Some("take this line out: it came with text copied from a web page")
    } else if message.contains("duplicate") {
        Some("give each key once, and each unit and feature a name of its own")
    } else if line.trim_start().starts_with('[') && value.is_empty() {
        Some(
            "a heading looks like [units.Guns], with quotes if the name has spaces or accents: [units.\"Left horn\"]",
        )
    } else if line.contains('\\') {
        Some("write a path with / in place of \\")
    } else if value.starts_with(|c: char| c.is_ascii_digit()) {
        Some(
            "write a decimal with a point, and put anything but a plain number in quotes: \"15cm\", '6\"', \"2d6\"",
        )
    } else if value.starts_with(char::is_alphabetic) {
        Some("put text in quotes: \"like this\"")
    } else {
        None
    }
}

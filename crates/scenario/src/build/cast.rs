//! Who and what is in the scenario, by name: all that can be settled before the book is compiled.

use std::collections::BTreeSet;

use sandtable_rules::{Names, Problem, Problems, Program, identifier};

use super::parameters::{Parameters, Resolved};
use super::{find, numbered, position};
use crate::format::{self, Fields, File, Named};
use crate::limits::{MAX_FEATURES, MAX_FIGURES, MAX_PIECES};
use crate::origin::{At, Noted};
use crate::tree::Table;

pub type Sides = [Named<format::Side>; 2];

pub struct Cast<'a> {
    pub sides: &'a Sides,
    pub commands: Vec<Command<'a>>,
    pub groups: Vec<Group<'a>>,
    pub features: Vec<Feature<'a>>,
    /// Some entry of `[units]` could not be given a side, so a side may only seem empty.
    pub has_strays: bool,
}

pub struct Command<'a> {
    pub id: String,
    pub name: String,
    pub side: usize,
    /// Only a declared command has any.
    pub fields: Option<&'a Fields>,
    /// It holds the units that name no command.
    is_default: bool,
}

/// An entry of `[units]`.
pub struct Group<'a> {
    pub entry: &'a Named<format::Unit>,
    pub side: usize,
    pub command: usize,
    pub count: Resolved,
    pub figures: Option<Resolved>,
    /// How many units it puts in the roster.
    pub present: usize,
}

pub struct Feature<'a> {
    pub name: String,
    pub entry: &'a Named<format::Terrain>,
    /// Which of the entry's cells it is.
    pub index: usize,
}

impl Group<'_> {
    pub fn unit_names(&self) -> impl Iterator<Item = String> {
        (0..self.present).map(|index| numbered(&self.entry.name, index, self.present))
    }
}

pub fn two_sides<'a>(file: &'a At<File>, problems: &mut Problems) -> Option<&'a Sides> {
    let sides = file.sides.entries();
    let origin = sides.get(2).or(sides.first()).map_or(&file.origin, |side| &side.name.origin);
    let problem = || {
        let problem = origin.problem(format!("a scenario has two sides, and this has {}", sides.len()));
        problem.help(
            "give each a heading, such as [sides.red] and [sides.blue]; allies can be commands of one side",
        )
    };
    sides.try_into().map_err(|_| problem()).noted(problems)
}

/// The key of the side that a user means by its key or its name.
pub fn side_id(tree: &Table, name: &At<String>) -> Result<String, Problem> {
    let sides = tree.table("sides").into_iter().flat_map(|sides| &sides.0);
    let display_name = |side: &crate::tree::Entry| Some(identifier(side.node.table()?.get("name")?.text()?));
    let named = sides.clone().find(|(_, side)| display_name(side) == Some(identifier(name)));
    let keys: Vec<_> = sides.map(|(id, _)| id.as_str()).collect();
    find("side", name, keys.iter().copied())
        .map(|side| keys[side].to_owned())
        .or_else(|problem| named.map(|(id, _)| id.clone()).ok_or(problem))
}

/// The same, among sides that have been read.
pub fn find_side(sides: &Sides, name: &At<String>) -> Result<usize, Problem> {
    let display_names = sides.iter().map(|side| side.value.name.get().map_or("", |name| name.as_str()));
    find("side", name, sides.iter().map(|side| side.name.as_str()))
        .or_else(|problem| position(name, display_names).filter(|_| !name.is_empty()).ok_or(problem))
}

impl<'a> Cast<'a> {
    pub fn new(
        file: &'a File,
        sides: &'a Sides,
        parameters: &Parameters<'_>,
        problems: &mut Problems,
    ) -> Self {
        let mut cast =
            Self { sides, commands: Vec::new(), groups: Vec::new(), features: Vec::new(), has_strays: false };
        for Named { id, name, value: command } in file.commands.entries() {
            let side = command.side.required(&name.origin, &format!("\"{}\"", sides[0].name.value), problems);
            let side = side.and_then(|side| find_side(sides, side).noted(problems)).unwrap_or_default();
            cast.commands.push(Command {
                id: id.clone(),
                name: name.value.clone(),
                side,
                fields: Some(&command.fields),
                is_default: false,
            });
        }
        cast.add_groups(file, parameters, problems);
        cast.add_features(file, problems);
        cast
    }

    fn add_groups(&mut self, file: &'a File, parameters: &Parameters<'_>, problems: &mut Problems) {
        let mut units = 0;
        for entry in file.units.entries() {
            let Some((side, command)) = self.allegiance(entry).noted(problems) else { continue };
            let count = parameters
                .whole(&entry.value.count, 0..=MAX_PIECES as u32, problems)
                .unwrap_or(Resolved::plain(1));
            let figures = parameters.whole(&entry.value.figures, 0..=MAX_FIGURES, problems);
            let present = if figures.as_ref().is_some_and(|figures| figures.value == 0) {
                0
            } else {
                count.value as usize
            };
            units += present;
            if units > MAX_PIECES {
                problems.push(
                    entry
                        .name
                        .origin
                        .problem(format!("this takes the scenario past the limit of {MAX_PIECES} units")),
                );
                break;
            }
            self.groups.push(Group { entry, side, command, count, figures, present });
        }
        self.has_strays = self.groups.len() < file.units.entries().len();
        let unit_names =
            self.groups.iter().flat_map(|group| group.unit_names().map(|name| (name, &group.entry.name)));
        check_distinct(unit_names, problems);
    }

    fn add_features(&mut self, file: &'a File, problems: &mut Problems) {
        for entry in file.terrain.entries() {
            let cells = entry.value.cells.items().len().max(1);
            if self.features.len() + cells > MAX_FEATURES {
                problems.push(
                    entry
                        .name
                        .origin
                        .problem(format!("this takes the table past the limit of {MAX_FEATURES} features")),
                );
                break;
            }
            self.features.extend((0..cells).map(|index| Feature {
                name: numbered(&entry.name, index, cells),
                entry,
                index,
            }));
        }
        check_distinct(
            self.features.iter().map(|feature| (feature.name.clone(), &feature.entry.name)),
            problems,
        );
    }

    /// The names that rule text can use.
    pub fn names(&self) -> Names {
        // A default command shares its side's name in reports, but in rule text that name is the side's.
        let command_name = |command: &Command<'_>| {
            if command.is_default {
                format!("{} command", self.sides[command.side].id)
            } else {
                command.name.clone()
            }
        };
        Names {
            sides: self.sides.iter().map(|side| side.name.value.clone()).collect(),
            commands: self.commands.iter().map(command_name).collect(),
            units: self.groups.iter().flat_map(Group::unit_names).collect(),
            terrain: self.features.iter().map(|feature| feature.name.clone()).collect(),
        }
    }

    /// Leaves out the units that take their size from a troop type with no figures. Says whether there were any.
    pub fn leave_out_empty_troops(&mut self, program: &Program) -> bool {
        let empty = program.troops.iter().filter(|troop| troop.figures == 0).map(|troop| troop.name.as_str());
        let mut any = false;
        for group in self.groups.iter_mut().filter(|group| group.figures.is_none() && group.present > 0) {
            if group.entry.value.troop.get().is_some_and(|troop| position(troop, empty.clone()).is_some()) {
                group.present = 0;
                any = true;
            }
        }
        any
    }

    /// A unit's side and command. A command is made on first mention, unless its side declares its commands.
    fn allegiance(&mut self, entry: &Named<format::Unit>) -> Result<(usize, usize), Problem> {
        let side = entry.value.side.get().map(|side| find_side(self.sides, side)).transpose()?;
        let name = entry.value.command.get();
        let fits = |command: &&Command<'_>| side.is_none_or(|side| side == command.side);
        let id = name.map(|name| identifier(name));
        let is_named = |command: &Command<'_>| match &id {
            Some(id) => command.id == *id,
            None => command.is_default && side.is_some(),
        };
        if let Some(index) = self.commands.iter().position(|command| fits(&command) && is_named(command)) {
            return Ok((self.commands[index].side, index));
        }
        let declared = self.commands.iter().filter(fits).filter(|command| command.fields.is_some());
        if let Some(name) = name.filter(|_| declared.clone().next().is_some()) {
            let owner = side.map_or("the scenario".to_owned(), |side| {
                format!("the side `{}`", self.sides[side].name.value)
            });
            let problem = name.origin.problem(format!("{owner} has no command `{}`", name.value));
            return Err(problem.suggest(name, declared.map(|command| command.name.as_str())));
        }
        let side = side.ok_or_else(|| {
            let [first, second] = self.sides.each_ref().map(|side| &side.name.value);
            let problem = entry.name.origin.problem(format!("{} has no side", entry.name.value));
            problem.help(format!("add `side = \"{first}\"` or `side = \"{second}\"`"))
        })?;
        let side_name = || self.sides[side].value.name.or(&self.sides[side].name);
        let (name, is_default) = (name.map_or_else(side_name, |name| name.value.clone()), name.is_none());
        self.commands.push(Command { id: identifier(&name), name, side, fields: None, is_default });
        Ok((side, self.commands.len() - 1))
    }
}

/// Numbering can give a thing the name of another.
fn check_distinct<'a>(names: impl Iterator<Item = (String, &'a At<String>)>, problems: &mut Problems) {
    let mut seen = BTreeSet::new();
    for (name, entry) in names {
        if !seen.insert(identifier(&name)) {
            let problem = entry.origin.problem(format!("two things are named `{name}`"));
            problems.push(
                problem.help(
                    "an entry with a count or several cells numbers them from 1; rename one of the two",
                ),
            );
        }
    }
}

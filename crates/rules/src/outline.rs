//! Merges the declarations of a book's files, applying their amendments.

use indexmap::IndexMap;

use crate::fault::{Fallible, Faults};
use crate::limits;
use crate::load::{File, Scope};
use crate::program::{DistanceUnit, Owner};
use crate::syntax::ast::{Declaration, Declared, Entry, Expr, Name};

/// Names clash only with others of their kind, so that a troop and a word can both be `line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    /// Rules, tables and actions.
    Procedure,
    Sequence,
    Parameter,
    /// `words` and decks.
    Vocabulary,
    Die,
    Troop,
    Terrain,
    Measure,
    Question,
}

impl Space {
    const COUNT: usize = Self::Question as usize + 1;

    pub fn of_kinds(owner: Owner) -> Self {
        if owner == Owner::Unit { Self::Troop } else { Self::Terrain }
    }

    fn of(declared: &Declared) -> Option<Self> {
        Some(match declared {
            Declared::Rule(..) | Declared::Action(_) => Self::Procedure,
            Declared::Sequence(_) => Self::Sequence,
            Declared::Parameter(_) => Self::Parameter,
            Declared::Words(_) | Declared::Deck(_) => Self::Vocabulary,
            Declared::Die(_) => Self::Die,
            Declared::Kind { owner, .. } => Self::of_kinds(*owner),
            Declared::Measure(_) => Self::Measure,
            Declared::Trial(trial) if !trial.is_example => Self::Question,
            _ => return None,
        })
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Procedure => "rule, table or action",
            Self::Sequence => "block",
            Self::Parameter => "parameter",
            Self::Vocabulary => "list of words or deck",
            Self::Die => "die",
            Self::Troop => "troop type",
            Self::Terrain => "kind of terrain",
            Self::Measure => "measure",
            Self::Question => "question",
        }
    }
}

/// All that the book says under one name.
#[derive(Debug)]
pub struct Item<'a> {
    pub current: &'a Declaration,
    /// The declarations that it replaced, oldest first.
    pub earlier: Vec<&'a Declaration>,
    /// What `amend` has changed since.
    pub amendments: Vec<&'a Entry>,
    /// What `set` has made its default since.
    pub default: Option<&'a Expr>,
}

/// A book with its amendments applied.
#[derive(Debug, Default)]
pub struct Outline<'a> {
    pub title: &'a str,
    pub author: Option<&'a str>,
    pub distance_unit: DistanceUnit,
    pub losses_in: Option<&'a str>,
    items: [IndexMap<&'a str, Item<'a>>; Space::COUNT],
    /// By [`Owner`].
    pub fields: [IndexMap<&'a str, &'a Entry>; 5],
    /// `before`, `after` and `whenever`.
    pub triggers: Vec<&'a Declaration>,
}

impl<'a> Outline<'a> {
    pub fn new(files: &'a [File], scope: &Scope, faults: &mut Faults) -> Self {
        let mut outline = Self::default();
        let files = || scope.iter().map(|&index| &files[index]);
        for file in files().filter(|file| file.borrowed).chain(files().filter(|file| !file.borrowed)) {
            file.declarations.iter().for_each(|declaration| outline.read_header(declaration));
        }
        // Within a file order is free, so amendments wait until all its plain declarations are in.
        let amends = |d: &Declaration| d.replaces || matches!(d.kind, Declared::Set(_) | Declared::Amend(..));
        for file in files() {
            let mut declarations: Vec<_> = file.declarations.iter().collect();
            declarations.sort_by_key(|declaration| (amends(declaration), !declaration.replaces));
            for declaration in declarations {
                if !faults.is_full() {
                    let added = outline.add(declaration, faults);
                    faults.keep(added);
                }
            }
        }
        outline
    }

    pub fn items(&self, space: Space) -> &IndexMap<&'a str, Item<'a>> {
        &self.items[space as usize]
    }

    /// The index of a declaration among those of its kind.
    pub fn find(&self, space: Space, name: &Name) -> Fallible<usize> {
        let items = self.items(space);
        items.get_index_of(name.text.as_str()).ok_or_else(|| {
            let fault = name.at.fault(format!("there is no {} called `{}`", space.noun(), name.text));
            fault.suggest(&name.text, items.keys().copied())
        })
    }

    fn amended(&mut self, space: Space, name: &Name) -> Fallible<&mut Item<'a>> {
        let index = self.find(space, name)?;
        Ok(&mut self.items[space as usize][index])
    }

    fn read_header(&mut self, declaration: &'a Declaration) {
        match &declaration.kind {
            Declared::Title { author } => {
                (self.title, self.author) = (&declaration.name.text, author.as_deref())
            }
            Declared::Distances(unit) => self.distance_unit = *unit,
            Declared::Losses => self.losses_in = Some(&declaration.name.text),
            _ => {}
        }
    }

    fn add(&mut self, declaration: &'a Declaration, faults: &mut Faults) -> Fallible<()> {
        let name = &declaration.name;
        if let Some(space) = Space::of(&declaration.kind) {
            return self.declare(space, declaration);
        }
        match &declaration.kind {
            Declared::Fields(owner, entries) => {
                for entry in entries {
                    faults.keep(self.add_field(*owner, entry, declaration.replaces));
                }
            }
            _ if declaration.replaces => {
                return Err(name.at.fault("this cannot be replaced").help("leave out `replace`"));
            }
            Declared::Set(value) => self.amended(Space::Parameter, name)?.default = Some(value),
            Declared::Amend(owner, entries) => {
                self.amended(Space::of_kinds(*owner), name)?.amendments.extend(entries)
            }
            Declared::Trigger { .. } | Declared::Whenever(..) => {
                within_count(self.triggers.len(), name)?;
                self.triggers.push(declaration);
            }
            _ => {}
        }
        Ok(())
    }

    fn declare(&mut self, space: Space, declaration: &'a Declaration) -> Fallible<()> {
        let name = &declaration.name;
        let mut item =
            Item { current: declaration, earlier: Vec::new(), amendments: Vec::new(), default: None };
        if declaration.replaces {
            let replaced = self.amended(space, name)?;
            item.earlier = std::mem::take(&mut replaced.earlier);
            item.earlier.push(replaced.current);
        } else if self.items(space).contains_key(name.text.as_str()) {
            let fault = name.at.fault(format!("there is already a {} called `{}`", space.noun(), name.text));
            return Err(fault.help("to take its place, start this with `replace`"));
        }
        within_count(self.items(space).len().max(item.earlier.len()), name)?;
        self.items[space as usize].insert(&name.text, item);
        Ok(())
    }

    fn add_field(&mut self, owner: Owner, entry: &'a Entry, replaces: bool) -> Fallible<()> {
        let (fields, name) = (&mut self.fields[owner as usize], &entry.name);
        within_count(fields.len(), name)?;
        match (fields.contains_key(name.text.as_str()), replaces) {
            (true, false) => {
                let fault = name.at.fault(format!("there is already a field called `{}`", name.text));
                Err(fault.help("to change it, put it in a block that starts with `replace`"))
            }
            (false, true) => {
                let fault = name.at.fault(format!("there is no field called `{}` to replace", name.text));
                Err(fault.suggest(&name.text, fields.keys().copied()))
            }
            _ => {
                fields.insert(&name.text, entry);
                Ok(())
            }
        }
    }
}

/// Refuses one more of something of which there are already `count`.
pub fn within_count(count: usize, name: &Name) -> Fallible<()> {
    if count >= limits::DECLARATIONS {
        return Err(name.at.fault(format!("a book can have at most {} of these", limits::DECLARATIONS)));
    }
    Ok(())
}

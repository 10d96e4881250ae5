//! Fields, decks, troop types and kinds of terrain.

use super::{Checker, Context, builtins};
use crate::fault::{Fallible, Fault};
use crate::model::{Deck, Expr, Field, Function, Property, ThingKind, Ty};
use crate::outline::{Item, Space};
use crate::program::{Look, Owner, Span};
use crate::syntax::ast::{self, Declared, Entry, ExprKind};

const PROPERTIES: [(Owner, &str, Property, Ty); 10] = [
    (Owner::Unit, "figures", Property::Figures, Ty::WHOLE),
    (Owner::Unit, "width", Property::Width, Ty::DISTANCE),
    (Owner::Unit, "depth", Property::Depth, Ty::DISTANCE),
    (Owner::Unit, "parties", Property::Parties, Ty::WHOLE),
    (Owner::Unit, "passes_friends", Property::PassesFriends, Ty::FLAG),
    (Owner::Terrain, "halts", Property::Halts, Ty::FLAG),
    (Owner::Terrain, "height", Property::Height, Ty::WHOLE),
    (Owner::Terrain, "capacity", Property::Capacity, Ty::WHOLE),
    (Owner::Terrain, "level", Property::Level, Ty::WHOLE),
    (Owner::Terrain, "contact_across", Property::ContactAcross, Ty::FLAG),
];

const LOOKS: [(&str, Look); 14] = [
    ("rock", Look::Rock),
    ("hill", Look::Hill),
    ("woods", Look::Woods),
    ("rough", Look::Rough),
    ("water", Look::Water),
    ("road", Look::Road),
    ("camp", Look::Camp),
    ("town", Look::Town),
    ("building", Look::Building),
    ("floor", Look::Floor),
    ("wall", Look::Wall),
    ("door", Look::Door),
    ("zone", Look::Zone),
    ("objective", Look::Objective),
];

/// What a troop type or a kind of terrain can set besides fields.
fn property_names<'a>(owner: Owner) -> impl Iterator<Item = &'a str> {
    let listed =
        PROPERTIES.into_iter().filter(move |property| property.0 == owner).map(|property| property.1);
    listed.chain(["going", "look"].into_iter().filter(move |_| owner == Owner::Terrain))
}

pub fn how_to_declare(owner: Owner, field: &str) -> String {
    let every = if owner == Owner::Game { "" } else { "every " };
    format!("to add a field, write `{every}{} {{ {field} = … }}`", format!("{owner:?}").to_lowercase())
}

impl<'a> Checker<'a> {
    pub(super) fn things(&mut self) {
        let decks = self.list_decks();
        for owner in Owner::ALL {
            for (&name, entry) in &self.outline.fields[owner as usize] {
                match self.attempt(Context::default(), |checker| checker.new_field(owner, entry)) {
                    Some(field) => self.model.fields[owner as usize].push(field),
                    None => self.broken.extend([name]),
                }
            }
        }
        for (index, cards) in decks.into_iter().enumerate() {
            let cards = self.attempt(Context::default(), |checker| {
                checker.all(cards, |checker, (card, count)| {
                    let count =
                        checker.pure("the size of a deck", |checker| checker.typed(count, Ty::WHOLE))?;
                    Ok((checker.model.glossary.word(&card.text).ok_or(Fault::KNOCK_ON)?, count))
                })
            });
            self.model.decks[index].cards = cards.unwrap_or_default();
        }
        self.model.troops = self.kinds(Owner::Unit);
        self.model.terrain_kinds = self.kinds(Owner::Terrain);
    }

    /// Gives every deck its hidden fields, and returns the cards of each.
    fn list_decks(&mut self) -> Vec<&'a [(ast::Name, ast::Expr)]> {
        let fields = &mut self.model.fields[Owner::Game as usize];
        let mut decks = Vec::new();
        for (&name, item) in self.outline.items(Space::Vocabulary) {
            let Declared::Deck(cards) = &item.current.kind else { continue };
            self.model.decks.push(Deck {
                name: name.to_owned(),
                left: fields.len() as u16,
                cards: Vec::new(),
            });
            for what in ["cards"].into_iter().chain(cards.iter().map(|(card, _)| card.text.as_str())) {
                let default = Expr::whole(0, item.current.name.at);
                fields.push(Field {
                    name: format!("{what} in {name}"),
                    default,
                    span: Span::Game,
                    hidden: true,
                });
            }
            decks.push(&cards[..]);
        }
        decks
    }

    fn new_field(&mut self, owner: Owner, entry: &Entry) -> Fallible<Field> {
        let name = &entry.name;
        let readable = builtins::named(&name.text).any(|builtin| builtin.takes == [Ty::thing(owner)]);
        if readable || property_names(owner).any(|property| property == name.text) {
            let fault = name.at.fault(format!("`{}` is built in, so it cannot be a field", name.text));
            return Err(
                fault.help("set it in a `troop` or `terrain` if it belongs there, or choose another name")
            );
        }
        if let Some(limits) = &entry.limits {
            return Err(limits.at.fault("only a troop's `figures` can have limits"));
        }
        let ty = entry.ty.as_ref().map(|ty| self.named_type(ty)).transpose()?;
        let default = match (&entry.value, ty) {
            (Some(value), Some(ty)) => self.starting_value(value, ty)?,
            (Some(value), None) => {
                let value = self.pure("a starting value", |checker| checker.value(value))?;
                self.settle(value)?
            }
            (None, ty) => Expr::blank(ty.unwrap_or(Ty::WHOLE), name.at),
        };
        Ok(Field { name: name.text.clone(), default, span: entry.span, hidden: false })
    }

    pub(super) fn starting_value(&mut self, value: &ast::Expr, ty: Ty) -> Fallible<Expr> {
        self.pure("a starting value", |checker| checker.typed(value, ty))
    }

    fn kinds(&mut self, owner: Owner) -> Vec<ThingKind> {
        let items = self.outline.items(Space::of_kinds(owner));
        let own: Vec<_> = items.values().map(|item| self.own_properties(owner, item)).collect();
        let inherit = |(index, &name): (usize, &&str)| {
            let lineage = self.lineage(owner, index);
            let lineage = self.faults.keep(lineage).unwrap_or_default();
            let mut kind = ThingKind { name: name.to_owned(), ..ThingKind::default() };
            for ancestor in lineage.iter().rev().map(|&ancestor| &own[usize::from(ancestor)]) {
                kind.values.extend(ancestor.values.iter().cloned());
                kind.going = ancestor.going.clone().or(kind.going);
                kind.look = ancestor.look.or(kind.look);
            }
            ThingKind { lineage, ..kind }
        };
        items.keys().enumerate().map(inherit).collect()
    }

    /// A kind's own index, then that of the kind that it is like, and so on.
    fn lineage(&self, owner: Owner, mut index: usize) -> Fallible<Vec<u16>> {
        let space = Space::of_kinds(owner);
        let mut lineage = vec![index as u16];
        while let Declared::Kind { like: Some(like), .. } = &self.outline.items(space)[index].current.kind {
            index = self.outline.find(space, like)?;
            if lineage.contains(&(index as u16)) || lineage.len() > crate::limits::NESTING {
                return Err(like.at.fault(format!(
                    "the chain of `like` through `{}` never ends, or is too long",
                    like.text
                )));
            }
            lineage.push(index as u16);
        }
        Ok(lineage)
    }

    fn own_properties(&mut self, owner: Owner, item: &Item) -> ThingKind {
        let mut kind = ThingKind::default();
        let Declared::Kind { entries, .. } = &item.current.kind else { return kind };
        let unrepeated = unrepeated(entries);
        self.faults.keep(unrepeated);
        for entry in entries.iter().chain(item.amendments.iter().copied()) {
            self.attempt(Context::default(), |checker| {
                match (owner, entry.name.text.as_str()) {
                    (Owner::Terrain, "going") => kind.going = Some(checker.going(plain_value(entry)?)?),
                    (Owner::Terrain, "look") => kind.look = Some(look(plain_value(entry)?)?),
                    _ => kind.values.extend(checker.property(owner, entry)?),
                }
                Ok(())
            });
        }
        kind
    }

    fn going(&mut self, going: &ast::Expr) -> Fallible<Function> {
        let inputs = vec![self.input("unit", Ty::UNIT), self.input("terrain", Ty::TERRAIN)];
        Ok(Function { inputs, value: self.pure("`going`", |checker| checker.typed(going, Ty::NUMBER))? })
    }

    /// What one entry of a troop type, a kind of terrain or a `given` sets.
    pub(super) fn property(&mut self, owner: Owner, entry: &Entry) -> Fallible<Vec<(Property, Expr)>> {
        let name = &entry.name;
        let built_in = PROPERTIES.into_iter().find(|property| property.0 == owner && property.1 == name.text);
        let field = self.field(owner, &name.text).map(|(field, ty)| (Property::Field(field), ty));
        let Some((property, ty)) = built_in.map(|(.., property, ty)| (property, ty)).or(field) else {
            if self.broken.contains(name.text.as_str()) {
                return Err(Fault::KNOCK_ON);
            }
            let known = self.outline.fields[owner as usize].keys().copied().chain(property_names(owner));
            let fault = name.at.fault(format!("{} has no `{}`", self.describe(Ty::thing(owner)), name.text));
            return Err(fault.help(how_to_declare(owner, &name.text)).suggest(&name.text, known));
        };
        let mut values = vec![(property, self.starting_value(plain_value(entry)?, ty)?)];
        match entry.limits.as_ref().map(|limits| (&limits.kind, limits.at)) {
            Some((ExprKind::Range(low, high), _)) if property == Property::Figures => {
                values.push((Property::FewestFigures, self.starting_value(low, ty)?));
                values.push((Property::MostFigures, self.starting_value(high, ty)?));
            }
            Some((_, at)) => return Err(at.fault("only `figures` can have limits, written like `in 1..8`")),
            None => {}
        }
        Ok(values)
    }
}

/// Refuses a block that sets one thing twice.
pub fn unrepeated(entries: &[Entry]) -> Fallible<()> {
    let mut seen = rustc_hash::FxHashSet::default();
    match entries.iter().map(|entry| &entry.name).find(|name| !seen.insert(&name.text)) {
        Some(name) => Err(name.at.fault(format!("`{}` is set twice", name.text))),
        None => Ok(()),
    }
}

fn plain_value(entry: &Entry) -> Fallible<&ast::Expr> {
    entry.value.as_ref().filter(|_| entry.ty.is_none() && entry.span == Span::Game).ok_or_else(|| {
        let fault = entry.name.at.fault("only a starting value can be given here");
        fault.help(format!(
            "write `{} = …`; its type and `each …` belong in an `every` block",
            entry.name.text
        ))
    })
}

fn look(value: &ast::Expr) -> Fallible<Look> {
    let text = match &value.kind {
        ExprKind::Text(text) | ExprKind::Name(text) => text.as_str(),
        _ => "",
    };
    let names = LOOKS.map(|(name, _)| name);
    LOOKS.into_iter().find(|(name, _)| *name == text).map(|(_, look)| look).ok_or_else(|| {
        value
            .at
            .fault("maps have no such look")
            .help(format!("choose from {}", names.join(", ")))
            .suggest(text, names)
    })
}

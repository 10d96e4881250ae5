//! What a name means, alone or after a dot.

use super::{Binding, Checker, builtins};
use crate::fault::{At, Fallible, Fault};
use crate::model::{Expr, Kind, Ty};
use crate::outline::Space;
use crate::program::{Owner, Type};
use crate::syntax::ast::{self, Declared, Name};
use crate::syntax::numbered_die;
use crate::{Names, identifier};

/// The scenario's things, with those first that win a clash of names.
pub fn identifiers(names: &Names) -> Vec<(String, Owner, i64)> {
    let of = |owner| names.of(owner).iter().zip(0..).map(move |(name, id)| (identifier(name), owner, id));
    Owner::ALL.into_iter().flat_map(of).collect()
}

/// The game, as the thing whose fields `game.x` reads.
pub fn the_game(at: At) -> Expr {
    Expr { kind: Kind::Const(0), ty: Ty::thing(Owner::Game), at }
}

impl Checker<'_> {
    pub(super) fn local(&self, name: &str) -> Option<&Binding> {
        self.context.locals.iter().rfind(|binding| binding.name == name)
    }

    /// The name that an expression is, unless a local hides it.
    pub(super) fn global_name(&self, expression: &ast::Expr) -> Option<Name> {
        expression.as_name().filter(|name| self.local(&name.text).is_none())
    }

    pub(super) fn name(&mut self, name: &Name) -> Fallible<Expr> {
        let (text, at) = (name.text.as_str(), name.at);
        if let Some(&Binding { local, ty, .. }) = self.local(text) {
            self.reads[local] += 1;
            return Ok(Expr { kind: Kind::Local(local), ty: ty.ok_or(Fault::KNOCK_ON)?, at });
        }
        if let Some((index, _, parameter)) = self.model.glossary.parameters.get_full(text) {
            let holds_dice = || at.fault(format!("`{text}` holds dice")).help(format!("write `roll {text}`"));
            return Ok(Expr {
                kind: Kind::Parameter(index),
                ty: Ty::Of(parameter.ty.ok_or_else(holds_dice)?),
                at,
            });
        }
        if let Some(word) = self.word(name) {
            return Ok(word);
        }
        if self.arity(text) == Some(0) || builtins::named(text).any(|builtin| builtin.takes.is_empty()) {
            return self.apply(name, Vec::new(), at);
        }
        match text {
            "game" => Ok(the_game(at)),
            "previous" => self.apply(name, Vec::new(), at),
            _ => self.scenario_thing(name).unwrap_or_else(|| Err(self.unknown_name(name))),
        }
    }

    pub(super) fn word(&self, name: &Name) -> Option<Expr> {
        let word = [self.model.glossary.word(&name.text)?];
        let ty = match self.model.glossary.vocabularies_with(&word).collect::<Vec<_>>()[..] {
            [only] => Ty::Of(Type::Word(only)),
            _ => Ty::SharedWord(word[0]),
        };
        Some(Expr { kind: Kind::Const(word[0]), ty, at: name.at })
    }

    fn scenario_thing(&self, name: &Name) -> Option<Fallible<Expr>> {
        let mut things = self.scenario.iter().filter(|(known, ..)| *known == name.text);
        let &(_, owner, id) = things.next()?;
        Some(if things.any(|&(_, other, _)| other == owner) {
            let fault = name.at.fault(format!("several things in the scenario are called `{}`", name.text));
            Err(fault.help("give each a name of its own"))
        } else {
            Ok(Expr { kind: Kind::Named(id, name.text.clone()), ty: Ty::thing(owner), at: name.at })
        })
    }

    /// How many parameters the book's own rule, table or action of this name has.
    pub(super) fn arity(&self, name: &str) -> Option<usize> {
        match &self.outline.items(Space::Procedure).get(name)?.current.kind {
            Declared::Rule(parameters, _) => Some(parameters.len()),
            Declared::Action(action) => Some(action.parameters.len()),
            _ => None,
        }
    }

    fn unknown_name(&self, name: &Name) -> Fault {
        let text = name.text.as_str();
        let is = |what: &str, help: String| name.at.fault(format!("`{text}` is {what}")).help(help);
        let declared = |space| self.outline.items(space).contains_key(text);
        let owner = Owner::ALL.into_iter().find(|&owner| self.field(owner, text).is_some());
        if builtins::is_group(text) {
            builtins::group_as_value(name)
        } else if numbered_die(text).is_some() || declared(Space::Die) {
            is("a die", format!("write `roll {text}`"))
        } else if let Some(owner) = owner {
            is("a field", format!("say whose, as in `{}.{text}`", format!("{owner:?}").to_lowercase()))
        } else if declared(Space::Troop) || declared(Space::Terrain) {
            is("a type, not a value", format!("test for it with `… is {text}`"))
        } else if declared(Space::Procedure) {
            is("missing its arguments", format!("write `{text}(…)`"))
        } else {
            let glossary = &self.model.glossary;
            let known = (self.context.locals.iter().map(|binding| &binding.name))
                .chain(glossary.parameters.keys())
                .chain(&glossary.words)
                .chain(self.scenario.iter().map(|(name, ..)| name))
                .map(String::as_str)
                .chain(self.outline.items(Space::Procedure).keys().copied())
                .chain(["turn", "turn_limit", "units", "sides", "terrains", "game", "true", "false", "none"]);
            name.at.fault(format!("nothing is called `{text}` here")).suggest(text, known)
        }
    }

    /// The index and type of a field.
    pub(super) fn field(&self, owner: Owner, name: &str) -> Option<(u16, Ty)> {
        let mut fields = (0..).zip(&self.model.fields[owner as usize]);
        fields.find(|(_, field)| field.name == name).map(|(index, field)| (index, field.default.ty))
    }

    /// `thing.name`
    pub(super) fn member(&mut self, thing: &ast::Expr, name: &Name, at: At) -> Fallible<Expr> {
        if let Some(global) = self.global_name(thing) {
            if global.text == "move" && matches!(name.text.as_str(), "length" | "turn") {
                return self.apply(&Name { text: format!("move.{}", name.text), at }, Vec::new(), at);
            }
            if global.text == "move" && name.text == "ground" {
                return Err(builtins::group_as_value(name));
            }
            if let Some(deck) =
                self.model.decks.iter().find(|deck| deck.name == global.text && name.text == "left")
            {
                return Ok(Expr { kind: Kind::Load(the_game(at).into(), deck.left), ty: Ty::WHOLE, at });
            }
        }
        let thing = self.value(thing)?;
        if let Some((field, ty)) = thing.ty.owner().and_then(|owner| self.field(owner, &name.text)) {
            return Ok(Expr { kind: Kind::Load(thing.into(), field), ty, at });
        }
        if self.arity(&name.text).is_some() || builtins::named(&name.text).next().is_some() {
            return self.apply(name, vec![thing], at);
        }
        Err(self.unknown_member(thing.ty, name))
    }

    pub(super) fn unknown_member(&self, ty: Ty, name: &Name) -> Fault {
        if self.broken.contains(name.text.as_str()) {
            return Fault::KNOCK_ON;
        }
        if builtins::is_group(&name.text) {
            return builtins::group_as_value(name);
        }
        let fault = name.at.fault(format!("{} has no `{}`", self.describe(ty), name.text));
        let Some(owner) = ty.owner() else { return fault };
        let known = (self.outline.fields[owner as usize].keys().copied())
            .chain(builtins::members_of(ty))
            .chain(self.outline.items(Space::Procedure).keys().copied());
        fault.help(super::things::how_to_declare(owner, &name.text)).suggest(&name.text, known)
    }

    /// Reports the names that could mean two things when they stand alone.
    pub(super) fn clashes(&mut self) {
        let parameters = self.outline.items(Space::Parameter);
        let rules =
            self.outline.items(Space::Procedure).iter().filter(|(name, _)| self.arity(name) == Some(0));
        let mut clashes = Vec::new();
        for (&name, item) in parameters.iter().chain(rules) {
            let is_rule = !matches!(item.current.kind, Declared::Parameter(_));
            let other = match self.model.glossary.word(name) {
                Some(_) => "a word",
                None if is_rule && parameters.contains_key(name) => "a parameter",
                None => continue,
            };
            clashes.push(
                item.current.name.at.fault(format!("`{name}` is also {other}")).help("rename one of them"),
            );
        }
        clashes.into_iter().for_each(|fault| self.faults.push(fault));
    }
}

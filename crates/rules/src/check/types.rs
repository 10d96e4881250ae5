//! Types: their names, and when one will do for another.

use super::Checker;
use crate::fault::{At, Fallible, Fault};
use crate::model::{Expr, Kind, Ty};
use crate::outline::Space;
use crate::program::{Owner, Type};
use crate::syntax::ast::{self, Name, Typed};

const TYPES: [(&str, Ty); 10] = [
    ("whole", Ty::WHOLE),
    ("number", Ty::NUMBER),
    ("distance", Ty::DISTANCE),
    ("flag", Ty::FLAG),
    ("unit", Ty::UNIT),
    ("side", Ty::SIDE),
    ("command", Ty::COMMAND),
    ("terrain", Ty::TERRAIN),
    ("enemy", Ty::UNIT),
    ("friend", Ty::UNIT),
];

impl Checker<'_> {
    pub(super) fn named_type(&self, name: &Name) -> Fallible<Ty> {
        let vocabularies = self.model.glossary.vocabularies.keys().zip(0..);
        let kinds = |space, ty| self.outline.items(space).keys().map(move |&kind| (kind, ty));
        let types = TYPES
            .into_iter()
            .chain(vocabularies.map(|(name, index)| (name.as_str(), Ty::Of(Type::Word(index)))))
            .chain(kinds(Space::Terrain, Ty::TERRAIN))
            .chain(kinds(Space::Troop, Ty::UNIT));
        types.clone().find(|(known, _)| *known == name.text).map(|(_, ty)| ty).ok_or_else(|| {
            let fault = name.at.fault(format!("there is no type called `{}`", name.text));
            let help = "the types are whole, number, distance, flag, unit, side, command, terrain and lists of words";
            fault.help(help).suggest(&name.text, types.map(|(known, _)| known))
        })
    }

    /// The type of a rule's parameter, which its name may give.
    pub(super) fn parameter_type(&self, parameter: &Typed) -> Fallible<Ty> {
        let name = &parameter.name;
        match &parameter.ty {
            Some(ty) => self.named_type(ty),
            None => self.named_type(name).map_err(|_| {
                let help = format!("write it like `{0}: whole` or `{0}: unit`", name.text);
                name.at.fault(format!("`{}` needs a type", name.text)).help(help)
            }),
        }
    }

    pub(super) fn describe(&self, ty: Ty) -> String {
        let glossary = &self.model.glossary;
        let plain = match ty {
            Ty::Of(Type::Word(index)) => {
                let name = glossary.vocabularies.keys().nth(usize::from(index));
                return format!("one of the words of `{}`", name.map_or("", String::as_str));
            }
            Ty::SharedWord(word) => return format!("the word `{}`", glossary.words[word as usize]),
            Ty::Of(Type::Whole) => "a whole number",
            Ty::Of(Type::Number) => "a number that may have a fraction",
            Ty::Of(Type::Distance) => "a distance",
            Ty::Of(Type::Flag) => "true or false",
            Ty::Of(Type::Thing(Owner::Game)) => "the game",
            Ty::Of(Type::Thing(Owner::Side)) => "a side",
            Ty::Of(Type::Thing(Owner::Command)) => "a command",
            Ty::Of(Type::Thing(Owner::Unit)) => "a unit",
            Ty::Of(Type::Thing(Owner::Terrain)) => "a terrain feature",
            Ty::None => "`none`",
            Ty::Nothing => "no value",
        };
        plain.to_owned()
    }

    pub(super) fn fits(&self, value: &Expr, wanted: Ty) -> bool {
        match (value.ty, wanted) {
            _ if value.ty == wanted => true,
            (Ty::WHOLE, Ty::NUMBER) => true,
            (Ty::WHOLE, Ty::DISTANCE) => matches!(value.kind, Kind::Const(0)),
            (Ty::None, _) => wanted.can_be_none(),
            (Ty::SharedWord(word), Ty::Of(Type::Word(index))) => {
                self.model.glossary.vocabularies[usize::from(index)].contains(&word)
            }
            _ => false,
        }
    }

    /// The value as one of the wanted type.
    pub(super) fn coerce(&self, value: Expr, wanted: Ty) -> Fallible<Expr> {
        if !self.fits(&value, wanted) {
            return Err(self.mismatch(&value, wanted));
        }
        Ok(if wanted.is_fraction() {
            Expr { ty: wanted, ..widen(value) }
        } else {
            Expr { ty: wanted, ..value }
        })
    }

    pub(super) fn mismatch(&self, value: &Expr, wanted: Ty) -> Fault {
        let (expected, found) = (self.describe(wanted), self.describe(value.ty));
        let expected = if wanted == Ty::NUMBER { "a number" } else { &expected };
        let fault = value.at.fault(format!("expected {expected}, but this is {found}"));
        let suffix = self.model.glossary.distance_unit.suffix();
        match (value.ty, wanted) {
            (Ty::NUMBER, Ty::WHOLE) => fault.help(
                "round it with `down(…)`, `up(…)` or `round(…)`, or declare what holds it as a `number`",
            ),
            (Ty::WHOLE | Ty::NUMBER, Ty::DISTANCE) => {
                fault.help(format!("give it a unit, as in `6{suffix}` or `x * 1{suffix}`"))
            }
            (Ty::DISTANCE, Ty::WHOLE | Ty::NUMBER) => fault.help(format!("divide it by `1{suffix}`")),
            (Ty::WHOLE | Ty::NUMBER | Ty::DISTANCE, Ty::FLAG) => fault.help("compare it, as in `… > 0`"),
            (Ty::FLAG, Ty::WHOLE | Ty::NUMBER) => fault.help("write `(1 if …)`"),
            (Ty::UNIT, Ty::SIDE) => fault.help("add `.side`"),
            (found, Ty::FLAG) if found.can_be_none() => fault.help("compare it, as in `… != none`"),
            _ => fault,
        }
    }

    /// Checks an expression that must be of this type.
    pub(super) fn typed(&mut self, expression: &ast::Expr, wanted: Ty) -> Fallible<Expr> {
        let value = self.value(expression)?;
        self.coerce(value, wanted)
    }

    pub(super) fn numeric(&self, value: Expr) -> Fallible<Expr> {
        if value.ty.is_numeric() { Ok(value) } else { Err(self.mismatch(&value, Ty::NUMBER)) }
    }

    /// The type that all these values fit. There is at least one.
    pub(super) fn common<'e>(&self, values: impl Iterator<Item = &'e Expr> + Clone) -> Fallible<Ty> {
        let mut candidates: Vec<Ty> = Vec::new();
        for value in values.clone() {
            if !candidates.contains(&value.ty) {
                candidates.push(value.ty);
            }
        }
        let vocabularies = 0..self.model.glossary.vocabularies.len() as u16;
        let mut types = candidates.iter().copied().chain(vocabularies.map(|index| Ty::Of(Type::Word(index))));
        types.find(|&ty| values.clone().all(|value| self.fits(value, ty))).ok_or_else(|| {
            let wanted = if candidates.contains(&Ty::DISTANCE) { Ty::DISTANCE } else { candidates[0] };
            let odd = values.clone().find(|value| !self.fits(value, wanted));
            odd.map_or(Fault::KNOCK_ON, |value| self.mismatch(value, wanted))
        })
    }

    /// Makes two values of one type.
    pub(super) fn unify(&self, a: Expr, b: Expr) -> Fallible<(Expr, Expr)> {
        let ty = self.common([&a, &b].into_iter())?;
        Ok((self.coerce(a, ty)?, self.coerce(b, ty)?))
    }

    /// Refuses a value whose type cannot be told from itself.
    pub(super) fn settle(&self, value: Expr) -> Fallible<Expr> {
        match value.ty {
            Ty::Of(_) => Ok(value),
            _ => Err(self.unsettled(value.ty, value.at)),
        }
    }

    pub(super) fn unsettled(&self, ty: Ty, at: At) -> Fault {
        let fault = at.fault(format!("{} could be of more than one type", self.describe(ty)));
        fault.help("write the type after the name, as in `foe: unit`")
    }
}

/// A numeric value as a fraction.
pub fn widen(value: Expr) -> Expr {
    if value.ty == Ty::WHOLE {
        Expr { at: value.at, ty: Ty::NUMBER, kind: Kind::Widen(value.into()) }
    } else {
        value
    }
}

//! Parameters: their types, the values that they may take, and reading a value for one.

use crate::fault::{At, Fallible};
use crate::glossary::Glossary;
use crate::model::{self, Kind, Ty};
use crate::program::{Arithmetic, Type};
use crate::syntax::ast::{self, Expr, ExprKind, Name, Operator, Roll};
use crate::{Domain, Fraction, Parameter, literal};

#[derive(Debug)]
pub struct Param {
    /// `None` for dice.
    pub ty: Option<Type>,
    allowed: Allowed,
    /// A constant, or for dice a roll.
    pub default: model::Expr,
    default_at: At,
    description: String,
    assumed: bool,
}

#[derive(Debug)]
enum Allowed {
    Any,
    Between(i64, i64),
    Words(Vec<i64>),
}

impl Param {
    pub fn new(
        name: &Name,
        declared: &ast::Parameter,
        set: Option<&Expr>,
        glossary: &mut Glossary,
    ) -> Fallible<Self> {
        let (ty, allowed) = domain(name, declared, glossary)?;
        let default = set.unwrap_or(&declared.default);
        let mut parameter = Self {
            ty,
            allowed,
            default: model::Expr::whole(0, name.at),
            default_at: default.at,
            description: declared.description.clone(),
            assumed: declared.assumed,
        };
        parameter.read(&declared.default, glossary)?;
        parameter.default = parameter.read(default, glossary)?;
        Ok(parameter)
    }

    /// Reads a value for this parameter, which must be one that it may take.
    pub fn read(&self, value: &Expr, glossary: &Glossary) -> Fallible<model::Expr> {
        let Some(ty) = self.ty else { return dice(value, glossary) };
        let bits = match &self.allowed {
            Allowed::Words(words) => {
                let written = value.as_name().map(|name| name.text).unwrap_or_default();
                glossary.word(&written).filter(|word| words.contains(word)).ok_or_else(|| {
                    let options = words.iter().map(|&word| glossary.words[word as usize].as_str());
                    value.at.fault("this is not one of the parameter's words").suggest(&written, options)
                })?
            }
            _ => literal::plain(value, ty, glossary.distance_unit)?,
        };
        if let Allowed::Between(low, high) = self.allowed
            && !(size(ty, low)..=size(ty, high)).contains(&size(ty, bits))
        {
            let [value_text, low, high] = [bits, low, high].map(|bits| glossary.show(ty, bits));
            return Err(value
                .at
                .fault(format!("{value_text} is outside the parameter's range, {low} to {high}")));
        }
        Ok(model::Expr { kind: Kind::Const(bits), ty: Ty::Of(ty), at: value.at })
    }

    /// What users are told of it. `text_at` gives a stretch of the book.
    pub fn describe<'a>(
        &self,
        name: &str,
        glossary: &Glossary,
        text_at: impl Fn(At) -> &'a str,
    ) -> Parameter {
        let domain = match (self.ty, &self.allowed) {
            (None, _) => Domain::Dice,
            (_, Allowed::Any) => Domain::Flag,
            (_, Allowed::Words(words)) => Domain::Words {
                words: words.iter().map(|&word| glossary.words[word as usize].clone()).collect(),
            },
            (Some(Type::Whole), &Allowed::Between(low, high)) => Domain::Whole { low, high },
            (Some(ty), &Allowed::Between(low, high)) => {
                let (low, high) = (ty.to_f64(low), ty.to_f64(high));
                if ty == Type::Distance {
                    Domain::Distance { low, high }
                } else {
                    Domain::Number { low, high }
                }
            }
        };
        let default = match (self.ty, &self.default.kind) {
            (Some(ty), &Kind::Const(value)) => glossary.show(ty, value),
            _ => text_at(self.default_at).to_owned(),
        };
        Parameter {
            name: name.to_owned(),
            description: self.description.clone(),
            assumed: self.assumed,
            default,
            domain,
        }
    }
}

fn size(ty: Type, bits: i64) -> Option<Fraction> {
    if ty.is_fraction() { Some(Fraction::from_bits(bits)) } else { Fraction::whole(bits) }
}

/// A parameter's type, and what it may be set to.
fn domain(
    name: &Name,
    declared: &ast::Parameter,
    glossary: &mut Glossary,
) -> Fallible<(Option<Type>, Allowed)> {
    let written = declared.ty.as_ref().map(|ty| written_type(ty, glossary)).transpose()?;
    let is_dice = written == Some(None) || written.is_none() && mentions_dice(&declared.default);
    let written = written.flatten();
    match (declared.domain.as_slice(), written, &declared.default.kind) {
        ([], ..) if is_dice => Ok((None, Allowed::Any)),
        ([first, ..], ..) if is_dice => Err(first.at.fault("a parameter that holds dice takes no range")),
        ([], Some(Type::Flag), _) | ([], None, ExprKind::Flag(_)) => Ok((Some(Type::Flag), Allowed::Any)),
        ([], Some(Type::Word(vocabulary)), _) => {
            Ok((written, Allowed::Words(glossary.vocabularies[usize::from(vocabulary)].clone())))
        }
        ([], ..) => Err(name
            .at
            .fault(format!("`{}` does not say what values it may take", name.text))
            .help("add a range like `in 1..6`, or words like `in first, second`")),
        (
            [Expr { kind: ExprKind::Range(low, high), .. }],
            None | Some(Type::Whole | Type::Number | Type::Distance),
            _,
        ) => {
            let unit = glossary.distance_unit;
            let mut types = Vec::new();
            for value in [&declared.default, low, high] {
                types.push(literal::quantity(value, unit)?.1);
            }
            let widest = [Type::Distance, Type::Number].into_iter().find(|ty| types.contains(ty));
            let ty = written.or(widest).unwrap_or(Type::Whole);
            Ok((Some(ty), Allowed::Between(literal::plain(low, ty, unit)?, literal::plain(high, ty, unit)?)))
        }
        (listed, ..) => listed_words(name, listed, glossary),
    }
}

/// The words after `in`. They make a new type, unless the book has one that holds them all.
fn listed_words(name: &Name, listed: &[Expr], glossary: &mut Glossary) -> Fallible<(Option<Type>, Allowed)> {
    let word = |entry: &Expr| {
        entry.as_name().ok_or_else(|| entry.at.fault("expected a range like `1..6`, or a word"))
    };
    let words = listed.iter().map(word).collect::<Fallible<Vec<_>>>()?;
    let indices =
        |glossary: &Glossary| words.iter().map(|word| glossary.word(&word.text)).collect::<Option<Vec<_>>>();
    let existing = indices(glossary).and_then(|indices| glossary.vocabularies_with(&indices).next());
    let vocabulary = existing.map_or_else(|| glossary.add_vocabulary(name, &words), Ok)?;
    Ok((Some(Type::Word(vocabulary)), Allowed::Words(indices(glossary).unwrap_or_default())))
}

fn written_type(name: &Name, glossary: &Glossary) -> Fallible<Option<Type>> {
    let plain = [
        ("whole", Type::Whole),
        ("number", Type::Number),
        ("distance", Type::Distance),
        ("flag", Type::Flag),
    ];
    let words = glossary.vocabularies.keys().zip(0..).map(|(name, index)| (name.as_str(), Type::Word(index)));
    let types = plain.into_iter().chain(words).map(|(name, ty)| (name, Some(ty))).chain([("dice", None)]);
    let found = types.clone().find(|(known, _)| *known == name.text);
    found.map(|(_, ty)| ty).ok_or_else(|| {
        let fault = name.at.fault(format!("a parameter cannot be a `{}`", name.text));
        fault.suggest(&name.text, types.map(|(known, _)| known))
    })
}

fn mentions_dice(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Roll(_) => true,
        ExprKind::Binary(_, a, b) => mentions_dice(a) || mentions_dice(b),
        _ => false,
    }
}

/// A dice expression: rolls and whole numbers, added, subtracted or multiplied.
fn dice(value: &Expr, glossary: &Glossary) -> Fallible<model::Expr> {
    use Arithmetic::{Add, Multiply, Subtract};
    let whole = |number: &Expr| {
        Ok(model::Expr::whole(literal::plain(number, Type::Whole, glossary.distance_unit)?, number.at))
    };
    let kind = match (&value.kind, value.as_name()) {
        (ExprKind::Roll(roll), _) => Kind::Roll(roll.convert(glossary.die(&roll.die)?, whole)?.into()),
        (_, Some(name)) => {
            let die = glossary.die(&name)?;
            Kind::Roll(
                Roll { count: None, die, reroll: None, explode: None, keep: None, reading: None }.into(),
            )
        }
        (ExprKind::Binary(Operator::Arithmetic(op @ (Add | Subtract | Multiply)), a, b), _) => {
            Kind::Arithmetic(*op, dice(a, glossary)?.into(), dice(b, glossary)?.into())
        }
        _ => return whole(value).map_err(|fault| fault.help("write dice like `2d6 + 1`")),
    };
    Ok(model::Expr { kind, ty: Ty::WHOLE, at: value.at })
}

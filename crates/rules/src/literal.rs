//! Plain values, as parameters, settings and scenarios write them.

use crate::fault::{At, Fallible, Fault};
use crate::program::{Arithmetic, DistanceUnit, NONE, Type};
use crate::syntax::ast::{Expr, ExprKind, Operator};
use crate::syntax::parse_setting;
use crate::{Fraction, Names, Problem, Program, identifier};

/// The longest text that is read as one value.
const VALUE_BYTES: usize = 1000;

/// Reads a distance such as `6"`, `15cm` or `2 hexes`. A bare number is in the given unit.
pub fn parse_distance(text: &str, unit: DistanceUnit) -> Result<Fraction, String> {
    read(text, |value| quantity(value, unit)).map(|(distance, _)| distance)
}

/// Parses text that is in no book, and hands it to `meaning`.
pub fn read<T>(text: &str, meaning: impl FnOnce(&Expr) -> Fallible<T>) -> Result<T, String> {
    if text.len() > VALUE_BYTES {
        return Err(format!("a value can be at most {VALUE_BYTES} characters long"));
    }
    let value = parse_setting(text).map_err(|fault| format!("cannot read `{text}`: {}", fault.sentence()))?;
    meaning(&value).map_err(Fault::sentence)
}

/// How many of `to` make one of `from`.
pub fn conversion(from: DistanceUnit, to: DistanceUnit, at: At) -> Fallible<Fraction> {
    let factor = match (from, to) {
        _ if from == to => Some(Fraction::ONE),
        (DistanceUnit::Inches, DistanceUnit::Centimetres) => Fraction::new(254, 100),
        (DistanceUnit::Centimetres, DistanceUnit::Inches) => Fraction::new(100, 254),
        _ => None,
    };
    let name = |unit| format!("{unit:?}").to_lowercase();
    factor
        .ok_or_else(|| at.fault(format!("this is in {}, but the book measures in {}", name(from), name(to))))
}

/// The size and type of a number or distance that is written out.
pub fn quantity(value: &Expr, unit: DistanceUnit) -> Fallible<(Fraction, Type)> {
    let (size, ty) = match &value.kind {
        ExprKind::Whole(whole) => (Fraction::whole(*whole), Type::Whole),
        ExprKind::Number(number) => (Some(*number), Type::Number),
        ExprKind::Negate(inner) => {
            let (size, ty) = quantity(inner, unit)?;
            (Arithmetic::Subtract.on_fractions(Fraction::ZERO, size), ty)
        }
        ExprKind::Measure(inner, from) => {
            let factor = conversion(*from, unit, value.at)?;
            (Arithmetic::Multiply.on_fractions(quantity(inner, unit)?.0, factor), Type::Distance)
        }
        ExprKind::Binary(Operator::Arithmetic(Arithmetic::Divide), top, bottom) => {
            if let Some(measure) = fractional_measure(value) {
                return quantity(&measure, unit);
            }
            let ((top, ty), (bottom, _)) = (quantity(top, unit)?, quantity(bottom, unit)?);
            (Arithmetic::Divide.on_fractions(top, bottom), if ty == Type::Whole { Type::Number } else { ty })
        }
        _ => return Err(value.at.fault("expected a plain number")),
    };
    Ok((size.ok_or_else(|| value.at.fault("this number is too large, or divides by zero"))?, ty))
}

/// Reads `3/4"` as three quarters of an inch, and not as 3 over 4 inches.
pub fn fractional_measure(value: &Expr) -> Option<Expr> {
    let ExprKind::Binary(divide @ Operator::Arithmetic(Arithmetic::Divide), top, bottom) = &value.kind else {
        return None;
    };
    let (ExprKind::Whole(_), ExprKind::Measure(bottom, unit)) = (&top.kind, &bottom.kind) else {
        return None;
    };
    let fraction = Expr { kind: ExprKind::Binary(*divide, top.clone(), bottom.clone()), at: value.at };
    Some(Expr { kind: ExprKind::Measure(fraction.into(), *unit), at: value.at })
}

/// A flag, number or distance that is written out, as a register holds it.
pub fn plain(value: &Expr, ty: Type, unit: DistanceUnit) -> Fallible<i64> {
    if ty == Type::Flag {
        let word = value.as_name().map(|name| name.text.to_lowercase());
        return match (&value.kind, word.as_deref()) {
            (ExprKind::Flag(flag), _) => Ok(i64::from(*flag)),
            (_, Some("true" | "yes")) => Ok(1),
            (_, Some("false" | "no")) => Ok(0),
            _ => Err(value.at.fault("expected `true` or `false`")),
        };
    }
    let (size, written) = quantity(value, unit)?;
    match (ty, size.parts()) {
        (Type::Whole | Type::Number, _) if written == Type::Distance => {
            Err(value.at.fault("expected a number, not a distance"))
        }
        (Type::Whole, (whole, 1)) => Ok(whole),
        (Type::Whole, _) => Err(value.at.fault(format!("expected a whole number, not {size}"))),
        _ => Ok(size.to_bits()),
    }
}

/// A value as a book would write it, but with things as their index.
pub fn show<'a>(
    ty: Type,
    value: i64,
    unit: DistanceUnit,
    word: impl Fn(usize) -> Option<&'a String>,
) -> String {
    match ty {
        Type::Word(_) | Type::Thing(_) if value == NONE => "none".to_owned(),
        Type::Whole | Type::Thing(_) => value.to_string(),
        Type::Number => Fraction::from_bits(value).to_string(),
        Type::Distance => format!("{}{}", Fraction::from_bits(value), unit.suffix()),
        Type::Flag => (value != 0).to_string(),
        Type::Word(_) => word(value as usize).cloned().unwrap_or_default(),
    }
}

impl Program {
    /// Reads a value of some type from a scenario. Things go by their names, in any letter case.
    pub fn parse_value(&self, ty: Type, text: &str, names: &Names) -> Result<i64, String> {
        let options: Vec<(i64, &str)> = match ty {
            Type::Word(vocabulary) => {
                let words = &self.vocabularies[usize::from(vocabulary)];
                words.iter().map(|&word| (word, self.words[word as usize].as_str())).collect()
            }
            Type::Thing(owner) => (0..).zip(names.of(owner).iter().map(String::as_str)).collect(),
            _ => return read(text, |value| plain(value, ty, self.distance_unit)),
        };
        let wanted = identifier(text);
        let found = options.iter().chain(&[(NONE, "none")]).find(|(_, name)| identifier(name) == wanted);
        found.map(|&(value, _)| value).ok_or_else(|| {
            let unknown = Problem::new(format!("there is no `{text}`"));
            unknown.suggest(text, options.iter().map(|&(_, name)| name)).sentence()
        })
    }

    /// A value as a book would write it, but with things as their index.
    pub fn show(&self, ty: Type, value: i64) -> String {
        show(ty, value, self.distance_unit, |word| self.words.get(word))
    }
}

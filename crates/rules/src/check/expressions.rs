//! Operators, rolls and the other expressions that are not names or calls.

use super::Checker;
use super::builtins::group_as_value;
use super::types::widen;
use crate::fault::{At, Fallible};
use crate::literal;
use crate::model::{Effects, Expr, Kind, Ty};
use crate::outline::Space;
use crate::program::{Arithmetic, Comparison, DistanceUnit, NONE, Query};
use crate::syntax::ast::{self, ExprKind, Name, Operator, Roll};

/// The same condition, the other way round.
pub fn not(condition: Expr) -> Expr {
    Expr { at: condition.at, ty: Ty::FLAG, kind: Kind::Not(condition.into()) }
}

impl Checker<'_> {
    /// Checks an expression that must have a value.
    pub(super) fn value(&mut self, expression: &ast::Expr) -> Fallible<Expr> {
        let value = self.expression(expression)?;
        if value.ty == Ty::Nothing {
            return Err(value
                .at
                .fault("this gives no value")
                .help("make it a statement on a line of its own"));
        }
        Ok(value)
    }

    pub(super) fn condition(&mut self, expression: &ast::Expr) -> Fallible<Expr> {
        self.typed(expression, Ty::FLAG)
    }

    pub(super) fn expression(&mut self, expression: &ast::Expr) -> Fallible<Expr> {
        self.deeper(expression.at, |checker| checker.expression_here(expression))
    }

    fn expression_here(&mut self, expression: &ast::Expr) -> Fallible<Expr> {
        let at = expression.at;
        let constant = |bits, ty| Ok(Expr { kind: Kind::Const(bits), ty, at });
        match &expression.kind {
            ExprKind::Whole(whole) => constant(*whole, Ty::WHOLE),
            ExprKind::Number(number) => constant(number.to_bits(), Ty::NUMBER),
            ExprKind::Flag(flag) => constant(i64::from(*flag), Ty::FLAG),
            ExprKind::None => constant(NONE, Ty::None),
            ExprKind::Name(text) => self.name(&Name { text: text.clone(), at }),
            ExprKind::Measure(size, unit) => self.measure(size, *unit, at),
            ExprKind::Member(thing, name) => self.member(thing, name, at),
            ExprKind::Call(name, arguments) => self.call(name, arguments, at),
            ExprKind::Negate(value) => self.negation(value, at),
            ExprKind::Not(condition) => {
                self.condition(condition).map(|condition| Expr { at, ..not(condition) })
            }
            ExprKind::Binary(operator, a, b) => match literal::fractional_measure(expression) {
                Some(measure) => self.expression(&measure),
                None => self.binary(*operator, a, b, at),
            },
            ExprKind::Is(thing, kind) => self.value(thing).and_then(|thing| self.is(thing, kind, at)),
            ExprKind::Cases(cases, otherwise) => self.cases(cases, otherwise.as_deref(), at),
            ExprKind::Roll(roll) => self.roll(roll, at),
            ExprKind::Chance(share) => self.chance(share, at),
            ExprKind::Can(action, arguments) => self.about_order(action, arguments, Kind::Can, Ty::FLAG, at),
            ExprKind::Cost(action, arguments) => {
                self.about_order(action, arguments, Kind::Cost, Ty::WHOLE, at)
            }
            ExprKind::Modifiers(lines) => self.modifiers(lines, at),
            ExprKind::Text(_) => {
                Err(at.fault("text in quotes is not a value").help("write a word without quotes"))
            }
            ExprKind::Labelled(label, _) => Err(label.at.fault("this argument takes no label")),
            ExprKind::Range(..) | ExprKind::List(_) | ExprKind::Each(..) => {
                Err(group_as_value(&Name { text: self.text_at(at).to_owned(), at }))
            }
        }
    }

    fn measure(&mut self, size: &ast::Expr, unit: DistanceUnit, at: At) -> Fallible<Expr> {
        let size = self.typed(size, Ty::NUMBER)?;
        let factor = literal::conversion(unit, self.model.glossary.distance_unit, at)?;
        let factor = Expr { kind: Kind::Const(factor.to_bits()), ty: Ty::NUMBER, at };
        Ok(Expr {
            kind: Kind::Arithmetic(Arithmetic::Multiply, size.into(), factor.into()),
            ty: Ty::DISTANCE,
            at,
        })
    }

    fn negation(&mut self, value: &ast::Expr, at: At) -> Fallible<Expr> {
        let value = self.value(value)?;
        self.arithmetic(Arithmetic::Subtract, Expr::whole(0, at), value, at)
    }

    fn binary(&mut self, operator: Operator, a: &ast::Expr, b: &ast::Expr, at: At) -> Fallible<Expr> {
        let (a, b) = (self.value(a), self.value(b));
        let (a, b) = self.both(a, b)?;
        let join = match operator {
            Operator::Arithmetic(op) => return self.arithmetic(op, a, b, at),
            Operator::Compare(test) => return self.compare(test, a, b, at),
            Operator::And => Kind::And,
            Operator::Or => Kind::Or,
        };
        let kind = join(self.coerce(a, Ty::FLAG)?.into(), self.coerce(b, Ty::FLAG)?.into());
        Ok(Expr { kind, ty: Ty::FLAG, at })
    }

    pub(super) fn arithmetic(&self, op: Arithmetic, a: Expr, b: Expr, at: At) -> Fallible<Expr> {
        let (a, b) = (self.numeric(a)?, self.numeric(b)?);
        let ty = match (op, a.ty == Ty::DISTANCE, b.ty == Ty::DISTANCE) {
            (Arithmetic::Multiply, true, true) => return Err(at.fault("two distances cannot be multiplied")),
            (Arithmetic::Divide, false, true) => {
                return Err(at.fault("only a distance can be divided by a distance"));
            }
            (Arithmetic::Multiply | Arithmetic::Divide, true, false)
            | (Arithmetic::Multiply, false, true) => Ty::DISTANCE,
            (Arithmetic::Divide, ..) => Ty::NUMBER,
            _ => self.common([&a, &b].into_iter())?,
        };
        let (a, b) = if ty.is_fraction() { (widen(a), widen(b)) } else { (a, b) };
        Ok(Expr { kind: Kind::Arithmetic(op, a.into(), b.into()), ty, at })
    }

    pub(super) fn compare(&self, test: Comparison, a: Expr, b: Expr, at: At) -> Fallible<Expr> {
        let ordered = !matches!(test, Comparison::Equal | Comparison::Unequal);
        if ordered && matches!(a.kind, Kind::Compare(..)) {
            return Err(at.fault("comparisons cannot be chained").help("join two of them with `and`"));
        }
        let (a, b) =
            if ordered { self.unify(self.numeric(a)?, self.numeric(b)?)? } else { self.unify(a, b)? };
        Ok(Expr { kind: Kind::Compare(test, a.into(), b.into()), ty: Ty::FLAG, at })
    }

    /// `unit is line`, and also `x is none` and `unit.formation is column`.
    pub(super) fn is(&mut self, thing: Expr, kind: &Name, at: At) -> Fallible<Expr> {
        let (query, space) = match thing.ty {
            _ if kind.text == "none" => {
                return self.compare(Comparison::Equal, thing, Expr::blank(Ty::None, kind.at), at);
            }
            Ty::UNIT => (Query::IsTroop, Space::Troop),
            Ty::TERRAIN => (Query::IsTerrain, Space::Terrain),
            _ => {
                let other = self.name(kind)?;
                return self.compare(Comparison::Equal, thing, other, at);
            }
        };
        let kind = Expr::whole(self.outline.find(space, kind)? as i64, kind.at);
        Ok(Expr { kind: Kind::Ask(query, vec![thing, kind]), ty: Ty::FLAG, at })
    }

    fn cases(
        &mut self,
        cases: &[(ast::Expr, ast::Expr)],
        otherwise: Option<&ast::Expr>,
        at: At,
    ) -> Fallible<Expr> {
        let cases = self.all(cases, |checker, (condition, value)| {
            let (condition, value) = (checker.condition(condition), checker.value(value));
            checker.both(condition, value)
        });
        let otherwise = otherwise.map(|value| self.value(value)).transpose();
        let (cases, otherwise) = self.both(cases, otherwise)?;
        let ty = self.common(cases.iter().map(|(_, value)| value).chain(&otherwise))?;
        let otherwise = otherwise.map_or(Ok(Expr::blank(ty, at)), |value| self.coerce(value, ty))?;
        let cases = cases.into_iter().map(|(condition, value)| Ok((condition, self.coerce(value, ty)?)));
        Ok(Expr { kind: Kind::Cases(cases.collect::<Fallible<_>>()?, otherwise.into()), ty, at })
    }

    /// Checks values that must all be of one type. There is at least one.
    pub(super) fn alike<'e>(
        &mut self,
        values: impl IntoIterator<Item = &'e ast::Expr>,
    ) -> Fallible<(Vec<Expr>, Ty)> {
        let values = self.all(values, Self::value)?;
        let ty = self.common(values.iter())?;
        Ok((values.into_iter().map(|value| self.coerce(value, ty)).collect::<Fallible<_>>()?, ty))
    }

    fn modifiers(&mut self, lines: &[(Name, ast::Expr)], at: At) -> Fallible<Expr> {
        if lines.is_empty() {
            return Ok(Expr::whole(0, at));
        }
        let (values, ty) = self.alike(lines.iter().map(|(_, value)| value))?;
        let lines = lines.iter().map(|(label, _)| label.text.clone()).zip(values).collect();
        self.numeric(Expr { kind: Kind::Modifiers(lines), ty, at })
    }

    fn roll(&mut self, roll: &Roll<ast::Expr, Name>, at: At) -> Fallible<Expr> {
        self.context.effects |= Effects::ROLLS;
        let name = &roll.die;
        let kind = match self.model.glossary.parameters.get_full(&name.text) {
            Some((index, _, parameter)) if parameter.ty.is_none() && roll.is_bare() => Kind::Parameter(index),
            Some((_, _, parameter)) if parameter.ty.is_none() => {
                let fault = at.fault(format!("`{}` holds a whole roll, which cannot be added to", name.text));
                return Err(fault.help(format!("write just `roll {}`", name.text)));
            }
            _ => {
                let die = self.model.glossary.die(name)?;
                Kind::Roll(roll.convert(die, |number| self.typed(number, Ty::WHOLE))?.into())
            }
        };
        Ok(Expr { kind, ty: Ty::WHOLE, at })
    }

    fn chance(&mut self, share: &ast::Expr, at: At) -> Fallible<Expr> {
        self.context.effects |= Effects::ROLLS;
        if let ExprKind::Whole(percent @ 2..) = share.kind {
            return Err(share.at.fault("a chance is at most 1").help(format!("did you mean `{percent}%`?")));
        }
        Ok(Expr { kind: Kind::Chance(self.typed(share, Ty::NUMBER)?.into()), ty: Ty::FLAG, at })
    }
}

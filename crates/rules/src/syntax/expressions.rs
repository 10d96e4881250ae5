//! Expressions, from the loosest operator to the tightest.

use super::ast::{Each, Expr, ExprKind, Operator};
use super::parser::{Mode, Parser};
use super::token::{Kind, Token};
use crate::Fraction;
use crate::fault::{At, Fallible};
use crate::program::{Arithmetic, Comparison, DistanceUnit};

/// How tightly an operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Or,
    And,
    Compare,
    Sum,
    Product,
    Sign,
}

/// The operator that a token is, its level, and the level of its right-hand side.
fn operator(token: Token) -> Option<(Operator, Level, Level)> {
    let compare = |test| (Operator::Compare(test), Level::Compare, Level::Sum);
    let sum = |op| (Operator::Arithmetic(op), Level::Sum, Level::Product);
    let product = |op| (Operator::Arithmetic(op), Level::Product, Level::Sign);
    Some(match (token.kind, token.text) {
        (Kind::Name, "or") => (Operator::Or, Level::Or, Level::And),
        (Kind::Name, "and") => (Operator::And, Level::And, Level::Compare),
        (Kind::Equal, _) => compare(Comparison::Equal),
        (Kind::Unequal, _) => compare(Comparison::Unequal),
        (Kind::Less, _) => compare(Comparison::Less),
        (Kind::AtMost, _) => compare(Comparison::AtMost),
        (Kind::Greater, _) => compare(Comparison::Greater),
        (Kind::AtLeast, _) => compare(Comparison::AtLeast),
        (Kind::Plus, _) => sum(Arithmetic::Add),
        (Kind::Minus, _) => sum(Arithmetic::Subtract),
        (Kind::Times, _) => product(Arithmetic::Multiply),
        (Kind::Divide, _) => product(Arithmetic::Divide),
        (Kind::Name, "mod") => product(Arithmetic::Modulo),
        _ => return None,
    })
}

/// The unit of distance that a word stands for.
pub fn distance_unit(word: &str) -> Option<DistanceUnit> {
    match word {
        "inch" | "inches" => Some(DistanceUnit::Inches),
        "cm" | "centimetre" | "centimetres" | "centimeter" | "centimeters" => Some(DistanceUnit::Centimetres),
        "square" | "squares" => Some(DistanceUnit::Squares),
        "hex" | "hexes" => Some(DistanceUnit::Hexes),
        _ => None,
    }
}

impl Parser<'_> {
    /// An expression that began at `start` and has just ended.
    pub fn node(&self, start: At, kind: ExprKind) -> Expr {
        Expr { kind, at: start.to(self.last()) }
    }

    pub fn expression(&mut self) -> Fallible<Expr> {
        let mut value = self.operation(Level::Or)?;
        let start = value.at;
        let mut cases = Vec::new();
        while self.eat_inline("if") {
            cases.push((self.operation(Level::Or)?, value));
            if self.starts_row() || !self.eat_word("else") {
                return Ok(self.node(start, ExprKind::Cases(cases, None)));
            }
            value = self.operation(Level::Or)?;
        }
        Ok(if cases.is_empty() {
            value
        } else {
            self.node(start, ExprKind::Cases(cases, Some(value.into())))
        })
    }

    /// The value of a parameter.
    pub fn setting(&mut self) -> Fallible<Expr> {
        self.within(Mode::Setting, |parser| parser.operation(Level::Sum))
    }

    fn starts_row(&self) -> bool {
        self.mode == Mode::Table && self.peek().starts_line
    }

    /// Operators that bind at least as tightly as `loosest`.
    pub fn operation(&mut self, loosest: Level) -> Fallible<Expr> {
        let mut left = self.prefixed()?;
        while !self.starts_row() {
            if loosest <= Level::Compare && self.eat_word("is") {
                left = self.is(left)?;
                continue;
            }
            let Some((operator, level, tighter)) = operator(self.peek()) else { break };
            // `5+:` is a table's heading.
            if level < loosest || self.mode == Mode::Table && self.at_or_more() {
                break;
            }
            self.advance();
            self.count_operator()?;
            let right = self.operation(tighter)?;
            left = self.node(left.at, ExprKind::Binary(operator, left.into(), right.into()));
        }
        Ok(left)
    }

    /// Whether a `+` comes next that has nothing to add.
    pub fn at_or_more(&self) -> bool {
        let after = self.ahead(1);
        self.peek().kind == Kind::Plus
            && (after.starts_line || matches!(after.kind, Kind::Colon | Kind::Comma | Kind::Close))
    }

    fn is(&mut self, thing: Expr) -> Fallible<Expr> {
        self.count_operator()?;
        let (start, negated) = (thing.at, self.eat_word("not"));
        let kind = self.expect(Kind::Name, "a troop type or a kind of terrain")?.name();
        let test = self.node(start, ExprKind::Is(thing.into(), kind));
        Ok(if negated { self.node(start, ExprKind::Not(test.into())) } else { test })
    }

    fn prefixed(&mut self) -> Fallible<Expr> {
        let (token, after) = (self.peek(), self.ahead(1));
        let operand_follows = !after.starts_line
            && (after.is_name() || matches!(after.kind, Kind::Number | Kind::Open))
            && !self.is_clause_word(after);
        let (wrap, level): (fn(Box<Expr>) -> ExprKind, _) = match (token.kind, token.text) {
            (Kind::Name, "not") => (ExprKind::Not, Level::Compare),
            (Kind::Name, "chance") if operand_follows => (ExprKind::Chance, Level::Product),
            (Kind::Minus, _) => (ExprKind::Negate, Level::Sign),
            (Kind::Plus, _) => (|operand| operand.kind, Level::Sign),
            _ => return self.measured(),
        };
        self.advance();
        let operand = self.within(self.mode, |parser| parser.operation(level))?;
        Ok(self.node(token.at, wrap(operand.into())))
    }

    /// A value with its unit of distance, if it has one.
    fn measured(&mut self) -> Fallible<Expr> {
        let rolls = self.peek().is_word("roll") || self.mode == Mode::Setting && self.at_dice();
        let value = if rolls { self.within(self.mode, Self::roll)? } else { self.path()? };
        let word = self.peek();
        let joined_inches = word.is_word("in") && self.is_joined();
        let unit = if joined_inches { Some(DistanceUnit::Inches) } else { distance_unit(word.text) };
        Ok(match unit {
            Some(unit) if self.take_if(self.continues()) => {
                self.node(value.at, ExprKind::Measure(value.into(), unit))
            }
            _ => value,
        })
    }

    /// A value and the members that follow it.
    pub fn path(&mut self) -> Fallible<Expr> {
        let mut value = self.primary()?;
        while self.eat(Kind::Dot) {
            self.count_operator()?;
            let (start, name) = (value.at, self.name("the name of a field or rule")?);
            let kind = if self.at_arguments() {
                let mut arguments = self.bracketed(Self::argument)?;
                arguments.insert(0, value);
                ExprKind::Call(name, arguments)
            } else {
                ExprKind::Member(value.into(), name)
            };
            value = self.node(start, kind);
        }
        Ok(value)
    }

    fn at_arguments(&self) -> bool {
        self.peek().kind == Kind::Open && !self.peek().starts_line
    }

    fn primary(&mut self) -> Fallible<Expr> {
        let token = self.peek();
        let kind = match (token.kind, token.text) {
            (Kind::Number | Kind::Inches, _) => self.number()?,
            (Kind::Text, _) => ExprKind::Text(self.text("text")?.text),
            (Kind::Open, _) => {
                self.advance();
                let inner = self.within(Mode::Brackets, Self::group)?;
                self.expect(Kind::Close, "`)`")?;
                inner.kind
            }
            (Kind::OpenList, _) => {
                self.advance();
                let items = self.within(Mode::Brackets, |parser| parser.commas(Self::expression))?;
                self.expect(Kind::CloseList, "`,` or `]`")?;
                ExprKind::List(items)
            }
            (Kind::Name, "true" | "false") => ExprKind::Flag(self.advance().text == "true"),
            (Kind::Name, "none") => {
                self.advance();
                ExprKind::None
            }
            _ if token.is_name() => self.named()?,
            _ => return Err(self.unexpected("a value")),
        };
        Ok(self.node(token.at, kind))
    }

    /// A name, a call, or one of the forms that start with an unreserved word.
    fn named(&mut self) -> Fallible<ExprKind> {
        let name = self.advance().name();
        Ok(if name.text == "modifiers" && self.peek().kind == Kind::OpenBrace {
            ExprKind::Modifiers(self.braced(Mode::Lines, |parser| {
                let label = parser.text("the modifier's name")?;
                parser.expect(Kind::Colon, "`:`")?;
                Ok((label, parser.expression()?))
            })?)
        } else if name.text == "can" && self.peek().is_name() && self.continues() {
            ExprKind::Can(self.advance().name(), self.bracketed(Self::expression)?)
        } else if name.text == "cost" && self.eat_inline("of") {
            ExprKind::Cost(self.name("the name of an action")?, self.bracketed(Self::expression)?)
        } else if self.at_arguments() {
            ExprKind::Call(name, self.bracketed(Self::argument)?)
        } else {
            ExprKind::Name(name.text)
        })
    }

    fn argument(&mut self) -> Fallible<Expr> {
        let (first, second) = (self.peek(), self.ahead(1));
        let kind = if first.is_name() && second.is_word("in") {
            let each = self.each()?;
            let value = self.eat(Kind::Colon).then(|| self.expression()).transpose()?;
            ExprKind::Each(each.into(), value.map(Box::new))
        } else if first.is_name() && second.kind == Kind::Colon {
            self.advance();
            self.advance();
            ExprKind::Labelled(first.name(), self.expression()?.into())
        } else {
            let argument = self.group()?;
            if self.peek().is_word("where") {
                let help = "give the members a name first, as in `u in units where u.engaged`";
                return Err(self.unexpected("`,` or `)`").help(help));
            }
            return Ok(argument);
        };
        Ok(self.node(first.at, kind))
    }

    /// `x in GROUP where …`
    pub fn each(&mut self) -> Fallible<Each> {
        let variable = self.name("a name for each member")?;
        self.expect_word("in")?;
        let group = self.group()?;
        let filter = self.eat_word("where").then(|| self.expression()).transpose()?;
        Ok(Each { variable, group, filter })
    }

    /// An expression, or a range between two.
    pub fn group(&mut self) -> Fallible<Expr> {
        let low = self.expression()?;
        if !self.eat(Kind::Range) {
            return Ok(low);
        }
        let high = self.operation(Level::Sum)?;
        Ok(self.node(low.at, ExprKind::Range(low.into(), high.into())))
    }

    fn number(&mut self) -> Fallible<ExprKind> {
        let token = self.advance();
        let digits = token.text.trim_end_matches(|c: char| !c.is_ascii_digit());
        let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        let percent = self.is_joined() && self.eat(Kind::Percent);
        let scale = 10_i64.checked_pow(decimals.len() as u32 + if percent { 2 } else { 0 });
        let numerator = format!("{whole}{decimals}").parse().ok();
        let value = numerator.zip(scale).and_then(|(numerator, scale)| Fraction::new(numerator, scale));
        let value =
            value.ok_or_else(|| token.at.fault("this number has too many digits").help("use 9 at most"))?;
        let kind = if scale == Some(1) { ExprKind::Whole(value.parts().0) } else { ExprKind::Number(value) };
        Ok(match token.kind {
            Kind::Inches => ExprKind::Measure(Expr { kind, at: token.at }.into(), DistanceUnit::Inches),
            _ => kind,
        })
    }
}

//! Rolls.

use super::ast::{Bound, Expr, ExprKind, Keeping, Name, Roll, Scoring};
use super::expressions::distance_unit;
use super::parser::Parser;
use super::token::{Kind, Token};
use crate::fault::Fallible;

/// The unreserved words that can follow a value, and so are never taken for the name of a die.
const CLAUSE_WORDS: [&str; 17] = [
    "against", "as", "at", "costs", "drop", "each", "explode", "from", "into", "keep", "moves", "once",
    "reroll", "scoring", "twice", "when", "winning",
];

/// The digits of `d6` or `D6`.
pub fn numbered_die(name: &str) -> Option<&str> {
    name.strip_prefix(['d', 'D'])
        .filter(|sides| !sides.is_empty() && sides.bytes().all(|b| b.is_ascii_digit()))
}

impl Parser<'_> {
    pub fn is_clause_word(&self, token: Token) -> bool {
        CLAUSE_WORDS.contains(&token.text) || distance_unit(token.text).is_some()
    }

    fn could_be_die(&self, token: Token) -> bool {
        token.is_name() && !token.starts_line && !self.is_clause_word(token)
    }

    /// Whether `d6` or `2d6` comes next.
    pub fn at_dice(&self) -> bool {
        let first = self.peek();
        numbered_die(first.text).is_some() || first.kind == Kind::Number && self.could_be_die(self.ahead(1))
    }

    pub fn roll(&mut self) -> Fallible<Expr> {
        let start = self.peek().at;
        self.eat_word("roll");
        let (count, die) = self.dice()?;
        let mut roll = Roll { count, die, reroll: None, explode: None, keep: None, reading: None };
        while self.continues() && roll.reading.is_none() {
            let word = self.peek();
            let repeated = if self.eat_word("reroll") {
                roll.reroll.replace(self.faces()?).is_some()
            } else if self.eat_word("explode") {
                roll.explode.replace(self.faces()?).is_some()
            } else if self.eat_word("keep") || self.eat_word("drop") {
                roll.keep.replace(self.keeping(word.text == "drop")?).is_some()
            } else if self.eat_word("scoring") {
                let (bound, score) = self.faces()?;
                roll.reading.replace((Scoring::Faces(bound), score)).is_some()
            } else if self.eat_word("against") {
                roll.reading.replace(self.against(&roll.die)?).is_some()
            } else {
                break;
            };
            if repeated {
                return Err(word.at.fault(format!("a roll can have only one `{}`", word.text)));
            }
        }
        let late = self.peek();
        if self.continues() && ["reroll", "explode", "keep", "drop"].contains(&late.text) {
            return Err(late.at.fault(format!("`{}` must come before `scoring` or `against`", late.text)));
        }
        Ok(self.node(start, ExprKind::Roll(roll.into())))
    }

    /// How many dice, and which.
    fn dice(&mut self) -> Fallible<(Option<Expr>, Name)> {
        let first = self.path()?;
        if self.could_be_die(self.peek())
            && first.as_name().is_none_or(|die| numbered_die(&die.text).is_none())
        {
            return Ok((Some(first), self.advance().name()));
        }
        let missing =
            || first.at.fault("this does not say which dice to roll").help("write a roll like `roll 2d6`");
        Ok((None, first.as_name().ok_or_else(missing)?))
    }

    /// `6`, `4+`, `4 or more` or `3 or less`.
    fn faces(&mut self) -> Fallible<(Bound, Expr)> {
        let start = self.peek().at;
        let negative = self.eat(Kind::Minus);
        let mut score = self.path()?;
        if negative {
            score = self.node(start, ExprKind::Negate(score.into()));
        }
        if self.take_if(self.at_or_more() || self.peek().kind == Kind::Plus && self.is_joined()) {
            return Ok((Bound::AtLeast, score));
        }
        Ok((self.or_beyond().unwrap_or(Bound::Exactly), score))
    }

    /// Takes `or more` or `or less`.
    pub fn or_beyond(&mut self) -> Option<Bound> {
        let bound = match (self.peek().text, self.ahead(1).text) {
            ("or", "more") => Bound::AtLeast,
            ("or", "less") => Bound::AtMost,
            _ => return None,
        };
        self.advance();
        self.advance();
        Some(bound)
    }

    fn keeping(&mut self, drop: bool) -> Fallible<(Keeping, Expr)> {
        let highest = self.one_of(&[("highest", true), ("lowest", false)])?;
        let next = self.peek();
        let counted =
            matches!(next.kind, Kind::Number | Kind::Open) && self.continues() || self.could_be_die(next);
        Ok((Keeping { drop, highest }, if counted { self.path()? } else { self.one() }))
    }

    fn against(&mut self, own_die: &Name) -> Fallible<(Scoring, Expr)> {
        let (count, die) = self.dice()?;
        if die.text.to_lowercase() != own_die.text.to_lowercase() {
            return Err(die.at.fault(format!("both sides of `against` must roll `{}`", own_die.text)));
        }
        let winning_ties = self.eat_inline("winning");
        if winning_ties {
            self.expect_word("ties")?;
        }
        Ok((Scoring::Against { winning_ties }, count.unwrap_or_else(|| self.one())))
    }

    /// The count that goes without saying.
    pub fn one(&self) -> Expr {
        self.node(self.last(), ExprKind::Whole(1))
    }
}

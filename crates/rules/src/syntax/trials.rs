//! Examples and questions.

use super::ast::{Ending, Given, Trial};
use super::expressions::Level;
use super::parser::{Mode, Parser};
use super::token::Kind;
use crate::fault::Fallible;
use crate::program::Owner;

impl Parser<'_> {
    pub fn trial(&mut self, is_example: bool) -> Fallible<Trial> {
        let mut trial = Trial { is_example, ..Trial::default() };
        self.braced(Mode::Lines, |parser| parser.trial_line(&mut trial))?;
        Ok(trial)
    }

    fn trial_line(&mut self, trial: &mut Trial) -> Fallible<()> {
        let first = self.peek();
        let opener = ["set", "orders", "ends"].into_iter().find(|word| first.is_word(word));
        let is_followed = self.ahead(1).is_name() && !self.ahead(1).starts_line;
        let keyword = opener.filter(|_| is_followed).unwrap_or_else(|| self.keyword());
        self.take_if(["set", "given", "dice", "choices", "orders", "ends"].contains(&keyword));
        match keyword {
            "set" | "given" if !trial.body.is_empty() => {
                return Err(first
                    .at
                    .fault(format!("`{keyword}` lines must come before the first statement")));
            }
            "dice" if !trial.is_example => {
                return Err(first.at.fault("a question covers every roll, so it takes no `dice`"));
            }
            "orders" | "ends" if !trial.is_example => {
                return Err(first.at.fault(format!("`{keyword}` belongs in an example")));
            }
            "ends" if trial.ending.is_some() => return Err(first.at.fault("a game ends only once")),
            "ends" => trial.ending = Some(self.ending()?),
            "orders" => trial.orders.extend(self.commas(Self::expression)?),
            "set" => trial.settings.push((self.name("a parameter")?, self.assigned(Self::setting)?)),
            "given" => trial.givens.push(self.given()?),
            "dice" => trial.dice.extend(self.commas(Self::expression)?),
            "choices" => trial.choices.extend(self.commas(Self::expression)?),
            _ => trial.body.push(self.statement()?),
        }
        Ok(())
    }

    fn ending(&mut self) -> Fallible<Ending> {
        if !self.one_of(&[("won", true), ("drawn", false)])? {
            return Ok(Ending::Drawn);
        }
        self.expect_word("by")?;
        Ok(Ending::WonBy(self.name("a given unit")?))
    }

    fn given(&mut self) -> Fallible<Given> {
        let name = self.name("a name")?;
        self.expect(Kind::Assign, "`=`")?;
        let owner = if self.eat_word("terrain") { Owner::Terrain } else { Owner::Unit };
        let is_unit = owner == Owner::Unit;
        let mut given = Given {
            name,
            owner,
            enemy: is_unit && self.eat_word("enemy"),
            kind: self.name(if is_unit { "a troop type" } else { "a kind of terrain" })?,
            entries: Vec::new(),
            at: Vec::new(),
            aspect: None,
            inside: None,
            joins: Vec::new(),
        };
        while self.continues() {
            if self.peek().kind == Kind::OpenBrace {
                given.entries.extend(self.entries()?);
            } else if self.eat_word("at") {
                given.at.push(self.operation(Level::Sum)?);
            } else if is_unit && given.aspect.is_none() && self.eat_word("on") {
                given.aspect = Some(self.name("`flank` or `rear`")?);
            } else if is_unit && given.inside.is_none() && self.eat_word("in") {
                given.inside = Some(self.name("some given terrain")?);
            } else if !is_unit && given.joins.is_empty() && self.eat_word("joining") {
                given.joins = self.commas(|parser| parser.name("a given place"))?;
            } else {
                break;
            }
        }
        Ok(given)
    }
}

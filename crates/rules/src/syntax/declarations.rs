//! Declarations.

use super::ast::{
    Action, Body, Bound, Declaration, Declared, Entry, Expr, ExprKind, Heading, Movement, Name, Parameter,
    Typed,
};
use super::expressions::{Level, distance_unit};
use super::parser::{Mode, Parser};
use super::token::Kind;
use crate::fault::Fallible;
use crate::program::{Comparison, Owner, Span};

const KEYWORDS: [&str; 30] = [
    "rules",
    "distances",
    "losses",
    "extends",
    "use",
    "param",
    "assume",
    "set",
    "every",
    "game",
    "troop",
    "terrain",
    "amend",
    "words",
    "die",
    "deck",
    "table",
    "rule",
    "action",
    "setup",
    "turn",
    "victory",
    "at",
    "before",
    "after",
    "whenever",
    "measure",
    "example",
    "question",
    "replace",
];

const SPANS: [(&str, Span); 2] = [("turn", Span::Turn), ("phase", Span::Phase)];

impl Parser<'_> {
    pub fn file(mut self) -> Vec<Declaration> {
        let mut declarations = Vec::new();
        while self.peek().kind != Kind::End && !self.faults.is_full() {
            let at_keyword =
                |parser: &Self| parser.peek().starts_line && KEYWORDS.contains(&parser.peek().text);
            declarations.extend(self.line(Self::declaration, at_keyword));
        }
        declarations
    }

    fn declaration(&mut self) -> Fallible<Declaration> {
        let replaces = self.eat_word("replace");
        if self.peek().kind == Kind::Stray {
            return Err(self.unexpected("a declaration"));
        }
        let keyword = self.advance().name();
        let name = match keyword.text.as_str() {
            "rules" | "example" | "question" | "measure" => self.text("a title")?,
            "extends" | "use" => self.text("the name of a book")?,
            "losses" => self.expect_word("in").and_then(|()| self.text("what is lost"))?,
            "param" | "assume" | "set" | "troop" | "terrain" | "words" | "die" | "deck" | "table"
            | "rule" | "action" | "before" | "after" => self.name("a name")?,
            "at" => {
                self.expect_word("limit")?;
                Name { text: "at limit".to_owned(), at: keyword.at.to(self.last()) }
            }
            "amend" => {
                let owner = self.one_of(&[("troop", Owner::Unit), ("terrain", Owner::Terrain)])?;
                let name = self.name("a name")?;
                return Ok(Declaration { kind: Declared::Amend(owner, self.entries()?), name, replaces });
            }
            _ => keyword.clone(),
        };
        Ok(Declaration { kind: self.declared(&keyword)?, name, replaces })
    }

    /// What follows the keyword and the name.
    fn declared(&mut self, keyword: &Name) -> Fallible<Declared> {
        let word = keyword.text.as_str();
        Ok(match word {
            "rules" => {
                let author = self.eat_word("by").then(|| self.text("the author")).transpose()?;
                Declared::Title { author: author.map(|author| author.text) }
            }
            "distances" => self.distances()?,
            "losses" => Declared::Losses,
            "extends" | "use" => Declared::Import { extends: word == "extends" },
            "param" | "assume" => Declared::Parameter(self.parameter(word == "assume")?.into()),
            "set" => Declared::Set(self.assigned(Self::setting)?),
            "every" => {
                use Owner::{Command, Side, Terrain, Unit};
                let owners = [("unit", Unit), ("side", Side), ("command", Command), ("terrain", Terrain)];
                Declared::Fields(self.one_of(&owners)?, self.entries()?)
            }
            "game" => Declared::Fields(Owner::Game, self.entries()?),
            "troop" => self.kind(Owner::Unit)?,
            "terrain" => self.kind(Owner::Terrain)?,
            "words" => Declared::Words(self.assigned(|p| p.commas(|p| p.name("a word")))?),
            "die" => Declared::Die(self.assigned(|p| p.commas(Self::group))?),
            "deck" => Declared::Deck(self.assigned(|p| p.commas(Self::card))?),
            "table" => self.table()?,
            "rule" => self.rule()?,
            "action" => Declared::Action(self.action()?.into()),
            "setup" | "turn" | "victory" | "at" => Declared::Sequence(self.block()?),
            "before" | "after" => Declared::Trigger {
                before: word == "before",
                parameters: self.parameters()?,
                body: self.block()?,
            },
            "whenever" => Declared::Whenever(self.expression()?, self.block()?),
            "measure" => Declared::Measure(self.assigned(Self::expression)?),
            "example" | "question" => Declared::Trial(self.trial(word == "example")?.into()),
            "}" => return Err(keyword.at.fault("this `}` closes nothing")),
            _ => {
                let fault = keyword.at.fault(format!("no declaration starts with `{word}`"));
                return Err(fault
                    .help("statements go inside a `rule` or `turn { }`")
                    .suggest(word, KEYWORDS));
            }
        })
    }

    pub fn assigned<T>(&mut self, value: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        self.expect(Kind::Assign, "`=`")?;
        value(self)
    }

    fn distances(&mut self) -> Fallible<Declared> {
        self.expect_word("in")?;
        let unit = distance_unit(self.peek().text)
            .ok_or_else(|| self.unexpected("`inches`, `centimetres`, `squares` or `hexes`"))?;
        self.advance();
        Ok(Declared::Distances(unit))
    }

    fn parameter(&mut self, assumed: bool) -> Fallible<Parameter> {
        let ty = self.eat(Kind::Colon).then(|| self.name("a type")).transpose()?;
        let default = self.assigned(Self::setting)?;
        let domain = if self.eat_word("in") { self.commas(Self::group)? } else { Vec::new() };
        let described = self.peek().kind == Kind::Text;
        if assumed && !described {
            let help = "say in quotes why the source leaves it open, or make it a `param`";
            return Err(self.last().fault("an assumption needs a reason").help(help));
        }
        let description = if described { self.text("a description")?.text } else { String::new() };
        Ok(Parameter { assumed, ty, default, domain, description })
    }

    fn kind(&mut self, owner: Owner) -> Fallible<Declared> {
        let like = self.eat_word("like").then(|| self.name("the type that it is like")).transpose()?;
        let bare = self.at_line_end() && self.peek().kind != Kind::OpenBrace;
        Ok(Declared::Kind { owner, like, entries: if bare { Vec::new() } else { self.entries()? } })
    }

    pub fn entries(&mut self) -> Fallible<Vec<Entry>> {
        self.braced(Mode::Lines, |parser| {
            let Typed { name, ty } = parser.typed().map_err(|fault| fault.help("write `name = value`"))?;
            let valued = ty.is_none() || parser.peek().kind == Kind::Assign;
            let value = valued.then(|| parser.assigned(Self::expression)).transpose()?;
            let limits = parser.eat_inline("in").then(|| parser.group()).transpose()?;
            let span = if parser.eat_inline("each") { parser.one_of(&SPANS)? } else { Span::Game };
            Ok(Entry { name, ty, value, limits, span })
        })
    }

    fn card(&mut self) -> Fallible<(Name, Expr)> {
        let name = self.name("the name of a card")?;
        Ok((name, if self.eat(Kind::Colon) { self.expression()? } else { self.one() }))
    }

    fn parameters(&mut self) -> Fallible<Vec<Typed>> {
        if self.peek().kind == Kind::Open { self.bracketed(Self::typed) } else { Ok(Vec::new()) }
    }

    fn rule(&mut self) -> Fallible<Declared> {
        let parameters = self.parameters()?;
        let body = match self.peek().kind {
            Kind::Assign => Body::Value(self.assigned(Self::expression)?),
            Kind::OpenBrace => Body::Block(self.block()?),
            _ => return Err(self.unexpected("`=` or `{`")),
        };
        Ok(Declared::Rule(parameters, body))
    }

    fn table(&mut self) -> Fallible<Declared> {
        let keys = self.bracketed(Self::typed)?;
        let mut columns = None;
        let rows = self.braced(Mode::Table, |parser| {
            if keys.len() == 2 && columns.is_none() {
                columns = Some(Vec::new());
                columns = Some(parser.commas(Self::heading)?);
                return Ok(None);
            }
            let heading = parser.heading()?;
            parser.expect(Kind::Colon, "`:`")?;
            let cells =
                if keys.len() == 2 { parser.commas(Self::expression)? } else { vec![parser.expression()?] };
            Ok(Some((heading, cells)))
        })?;
        Ok(Declared::Rule(
            keys,
            Body::Table(columns.unwrap_or_default(), rows.into_iter().flatten().collect()),
        ))
    }

    fn heading(&mut self) -> Fallible<Heading> {
        let start = self.peek().at;
        let tests = if self.eat_word("else") {
            Vec::new()
        } else if self.ahead(1).is_word("to") && self.eat_word("up") {
            self.advance();
            vec![(Comparison::AtMost, self.operation(Level::Sum)?)]
        } else {
            let first = self.operation(Level::Sum)?;
            if self.eat(Kind::Range) {
                vec![(Comparison::AtLeast, first), (Comparison::AtMost, self.operation(Level::Sum)?)]
            } else {
                let bound = if self.eat(Kind::Plus) { Some(Bound::AtLeast) } else { self.or_beyond() };
                let test = match bound {
                    Some(Bound::AtLeast) => Comparison::AtLeast,
                    Some(Bound::AtMost) => Comparison::AtMost,
                    _ => Comparison::Equal,
                };
                vec![(test, first)]
            }
        };
        Ok(Heading { tests, at: start.to(self.last()) })
    }

    fn action(&mut self) -> Fallible<Action> {
        let mut action = Action { parameters: self.bracketed(Self::typed)?, ..Action::default() };
        loop {
            let clause = self.peek();
            let repeated = if self.eat_word("when") {
                action.conditions.push(self.expression()?);
                false
            } else if self.eat_word("moves") {
                action.movement.replace(self.movement()?).is_some()
            } else if self.eat_word("costs") {
                action.cost.replace(self.expression()?).is_some()
            } else if ["once", "twice"].contains(&clause.text) || self.ahead(1).is_word("times") {
                action.limit.replace(self.limit()?).is_some()
            } else if clause.kind == Kind::OpenBrace {
                action.body = self.block()?;
                return Ok(action);
            } else if clause.kind == Kind::End || clause.starts_line && KEYWORDS.contains(&clause.text) {
                return Ok(action);
            } else {
                let fault =
                    clause.at.fault(format!("an action has no clause that starts with `{}`", clause.text));
                return Err(fault.suggest(clause.text, ["when", "moves", "costs", "once", "twice"]));
            };
            if repeated {
                return Err(clause.at.fault("this action already has such a clause"));
            }
        }
    }

    fn limit(&mut self) -> Fallible<(Expr, Span)> {
        let times = if self.eat_word("once") {
            self.one()
        } else if self.eat_word("twice") {
            self.node(self.last(), ExprKind::Whole(2))
        } else {
            let times = self.path()?;
            self.expect_word("times")?;
            times
        };
        self.one_of(&[("a", ()), ("per", ())])?;
        Ok((times, self.one_of(&[SPANS[0], SPANS[1], ("game", Span::Game)])?))
    }

    fn movement(&mut self) -> Fallible<Movement> {
        let exact = self.eat_word("exactly");
        if !(exact || self.eat_word("up") && self.eat_word("to")) {
            return Err(self.unexpected("`up to` or `exactly`"));
        }
        let reach = self.expression()?;
        let into = self.eat_word("into").then(|| self.name("the action's target")).transpose()?;
        Ok(Movement { reach, exact, into })
    }
}

//! Statements.

use super::ast::{Block, Expr, ExprKind, Menu, Stmt, StmtKind, Typed};
use super::parser::{Mode, Parser, unescape, unquote};
use super::token::Kind;
use crate::fault::{At, Fallible, Faults};
use crate::nearest_spelling;
use crate::program::Arithmetic;

const KEYWORDS: [&str; 19] = [
    "let", "if", "for", "while", "repeat", "stop", "return", "phase", "together", "secretly", "note", "win",
    "draw", "remove", "expect", "report", "given", "dice", "choices",
];

impl Parser<'_> {
    pub fn block(&mut self) -> Fallible<Block> {
        self.braced(Mode::Lines, Self::statement)
    }

    /// The next word, unless what follows shows it to be the author's own name for something.
    pub fn keyword(&self) -> &'static str {
        let (first, second) = (self.peek(), self.ahead(1));
        let called = second.kind == Kind::Open
            && second.at.start == first.at.end
            && !["repeat", "expect"].contains(&first.text);
        let used = matches!(second.kind, Kind::Dot | Kind::Assign | Kind::PlusAssign | Kind::MinusAssign);
        let keyword = KEYWORDS.into_iter().find(|keyword| first.is_word(keyword));
        keyword.filter(|_| !(first.is_name() && (called || used))).unwrap_or_default()
    }

    pub fn statement(&mut self) -> Fallible<Stmt> {
        let start = self.peek().at;
        let keyword = self.keyword();
        self.take_if(!keyword.is_empty());
        let kind = match keyword {
            "let" => {
                let name = self.typed()?;
                self.expect(Kind::Assign, "`=`")?;
                StmtKind::Let(name, self.expression()?)
            }
            "if" => self.branches()?,
            "for" => StmtKind::For(self.each()?.into(), self.block()?),
            "while" => StmtKind::While(self.expression()?, self.block()?),
            "repeat" => StmtKind::Repeat(self.expression()?, self.block()?),
            "stop" => StmtKind::Stop,
            "return" => StmtKind::Return((!self.at_line_end()).then(|| self.expression()).transpose()?),
            "phase" => StmtKind::Phase(self.text("the name of the phase")?, self.block()?),
            "together" => StmtKind::Together(self.block()?),
            "secretly" => StmtKind::Secretly(self.block()?),
            "note" => self.note()?,
            "win" => StmtKind::End(Some(self.expression()?), self.optional_text()),
            "draw" => StmtKind::End(None, self.optional_text()),
            "remove" => self.remove()?,
            "expect" => StmtKind::Expect(self.expression()?),
            "report" => self.report()?,
            "" => self.plain_statement()?,
            _ => return Err(start.fault(format!("`{keyword}` belongs at the top of an example or question"))),
        };
        let has_block = matches!(
            kind,
            StmtKind::If(..)
                | StmtKind::For(..)
                | StmtKind::While(..)
                | StmtKind::Repeat(..)
                | StmtKind::Phase(..)
        );
        Ok(Stmt { kind, at: if has_block { start } else { start.to(self.last()) } })
    }

    /// A name, and its type if one is written.
    pub fn typed(&mut self) -> Fallible<Typed> {
        let name = self.name("a name")?;
        Ok(Typed { name, ty: self.eat(Kind::Colon).then(|| self.name("a type")).transpose()? })
    }

    fn branches(&mut self) -> Fallible<StmtKind> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.expression()?, self.block()?));
            if !self.eat_word("else") {
                return Ok(StmtKind::If(branches, Block::new()));
            }
            if !self.eat_word("if") {
                return Ok(StmtKind::If(branches, self.block()?));
            }
        }
    }

    fn remove(&mut self) -> Fallible<StmtKind> {
        let figures = self.expression()?;
        self.expect_word("from")?;
        let unit = self.expression()?;
        let loss = self.eat_inline("as").then(|| self.name("a kind of loss")).transpose()?;
        Ok(StmtKind::Remove { figures, unit, loss })
    }

    fn report(&mut self) -> Fallible<StmtKind> {
        let name = self.optional_text().map_or_else(|| self.name("a name for the figure"), Ok)?;
        self.expect(Kind::Assign, "`=`")?;
        Ok(StmtKind::Report(name, self.expression()?))
    }

    fn note(&mut self) -> Fallible<StmtKind> {
        let quoted = self.peek().text;
        let note = self.text("the note")?;
        let words = |text| Expr { kind: ExprKind::Text(unescape(text)), at: note.at };
        let mut rest = unquote(quoted);
        let mut offset = quoted.chars().next().map_or(0, char::len_utf8);
        let mut parts = Vec::new();
        while let Some((before, opened)) = rest.split_once('{') {
            let unclosed = || note.at.fault("this note has a `{` without a `}`");
            let (inner, after) = opened.split_once('}').ok_or_else(unclosed)?;
            let origin = At { start: note.at.start + (offset + before.len() + 1) as u32, ..note.at };
            parts.push(words(before));
            parts.push(Parser::new(inner, origin, &mut Faults::default()).whole_text(Parser::expression)?);
            offset += rest.len() - after.len();
            rest = after;
        }
        parts.push(words(rest));
        Ok(StmtKind::Note(note, parts))
    }

    /// An assignment, a menu or a call.
    fn plain_statement(&mut self) -> Fallible<StmtKind> {
        let first = self.expression()?;
        let next = self.peek();
        let operation = match (next.kind, next.text) {
            _ if self.at_line_end() => return Ok(StmtKind::Expr(first)),
            (Kind::Assign, _) => None,
            (Kind::PlusAssign, _) => Some(Arithmetic::Add),
            (Kind::MinusAssign, _) => Some(Arithmetic::Subtract),
            (Kind::Name, "may" | "must") => return self.menu(first),
            _ => {
                let name = first.as_name().filter(|_| next.kind != Kind::Comma);
                let Some(name) = name else { return Ok(StmtKind::Expr(first)) };
                let fault = name.at.fault(format!("no statement starts with `{} {}`", name.text, next.text));
                return Err(match nearest_spelling(&name.text, KEYWORDS) {
                    Some(keyword) => fault.help(format!("did you mean `{keyword}`?")),
                    None => fault.suggest(next.text, ["may", "must", "=", "+=", "-="]),
                });
            }
        };
        self.advance();
        Ok(StmtKind::Assign(first, operation, self.expression()?))
    }

    fn menu(&mut self, who: Expr) -> Fallible<StmtKind> {
        let compulsory = self.advance().text == "must";
        let once = self.eat_word("once");
        let actions = self.commas(|parser| parser.name("the name of an action"))?;
        let mut menu = Menu { who, compulsory, once, actions, budget: None, target: None };
        loop {
            if menu.budget.is_none() && self.eat_word("spending") {
                menu.budget = Some(self.path()?);
            } else if menu.target.is_none() && self.eat_inline("at") {
                menu.target = Some(self.expression()?);
            } else {
                return Ok(StmtKind::Menu(menu.into()));
            }
        }
    }
}

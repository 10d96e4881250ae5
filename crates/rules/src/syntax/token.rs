//! The lexer. It takes a word processor's quotes, dashes and spaces for the plain ones.

use logos::Logos;

use crate::fault::At;

/// Keywords are lexed as names, so that most stay free for authors to use.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\x0C\u{A0}\u{2000}-\u{200B}\u{202F}\u{FEFF}]+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
pub enum Kind {
    #[regex(r"[\p{L}_][\p{L}\p{M}0-9_]*")]
    Name,
    #[regex(r"[0-9]+|[0-9]*\.[0-9]+")]
    Number,
    #[regex(r#"([0-9]+|[0-9]*\.[0-9]+)(["”″]|''|’’|′′)"#)]
    Inches,
    #[regex(r#"["“”„]([^"“”\\\n]|\\[^\n])*["“”]"#)]
    Text,
    #[token("\n")]
    LineEnd,
    #[token(";")]
    Semicolon,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("[")]
    OpenList,
    #[token("]")]
    CloseList,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token(".")]
    Dot,
    #[token("..")]
    Range,
    #[token("%")]
    Percent,
    #[token("+")]
    Plus,
    #[regex("[-–−‑]")]
    Minus,
    #[regex("[*×]")]
    Times,
    #[regex("[/÷]")]
    Divide,
    #[token("=")]
    Assign,
    #[token("+=")]
    PlusAssign,
    #[regex("[-–−‑]=")]
    MinusAssign,
    #[token("==")]
    Equal,
    #[regex("!=|≠|<>")]
    Unequal,
    #[token("<")]
    Less,
    #[regex("<=|≤")]
    AtMost,
    #[token(">")]
    Greater,
    #[regex(">=|≥")]
    AtLeast,
    /// Characters that mean nothing.
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub at: At,
    /// It is the first on its line, or follows a semicolon.
    pub starts_line: bool,
}

/// The tokens of some text that begins at `origin`. The last is [`Kind::End`].
pub fn tokens(text: &str, origin: At) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut at = At { end: origin.start, ..origin };
    let mut starts_line = true;
    for (kind, span) in Kind::lexer(text).spanned() {
        let kind = kind.unwrap_or(Kind::Stray);
        if matches!(kind, Kind::LineEnd | Kind::Semicolon) {
            at.line += u32::from(kind == Kind::LineEnd);
            starts_line = true;
            continue;
        }
        at = At { start: origin.start + span.start as u32, end: origin.start + span.end as u32, ..at };
        tokens.push(Token { kind, text: text.get(span).unwrap_or_default(), at, starts_line });
        starts_line = false;
    }
    tokens.push(Token { kind: Kind::End, text: "", at: At { start: at.end, ..at }, starts_line: true });
    tokens
}

//! From text to a syntax tree, by recursive descent.

pub mod ast;
mod declarations;
mod expressions;
mod parser;
mod rolls;
mod statements;
mod token;
mod trials;

use crate::fault::{At, Fallible, Faults};
use parser::Parser;
pub use rolls::numbered_die;

/// Parses a file of declarations, going on past mistakes.
pub fn parse_file(text: &str, file: u16, faults: &mut Faults) -> Vec<ast::Declaration> {
    Parser::new(text, start_of(file), faults).file()
}

/// Parses text that holds one expression.
pub fn parse_expression(text: &str, file: u16) -> Fallible<ast::Expr> {
    Parser::new(text, start_of(file), &mut Faults::default()).whole_text(Parser::expression)
}

/// Parses the value of a setting, in which dice need no `roll`.
pub fn parse_setting(text: &str) -> Fallible<ast::Expr> {
    Parser::new(text, start_of(0), &mut Faults::default()).whole_text(Parser::setting)
}

fn start_of(file: u16) -> At {
    At { file, line: 1, start: 0, end: 0 }
}

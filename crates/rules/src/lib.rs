//! The rule language: parser, checker and compiler.

//! The command line. Each command is a file in `commands`; `docs/commands.md` describes them.

mod args;
mod commands;
mod failure;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::{Command, Serve};

/// Monte Carlo balance analysis for tabletop wargames
#[derive(Parser)]
#[command(name = "sandtable", version, max_term_width = 110)]
#[command(after_help = "Example:\n  sandtable run isandlwana")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Runs the program on its arguments. Exit status 2 means bad input.
pub fn main() -> ExitCode {
    let command = Serve::by_double_click().map_or_else(|| Cli::parse().command, Command::Serve);
    match command.execute() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_has_examples_that_parse() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> =
                help.lines().filter(|line| line.trim().starts_with("sandtable ")).collect();
            assert!(!examples.is_empty(), "`{}` has no example", command.get_name());
            for example in examples {
                let words = shlex::split(example.split(" > ").next().unwrap()).unwrap();
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}

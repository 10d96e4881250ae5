//! `sandtable completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::failure::Result;
use crate::terminal::print;

/// Print a script that completes commands and options in your shell
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable completions bash > ~/.local/share/bash-completion/completions/sandtable
  sandtable completions powershell > sandtable.ps1")]
pub(crate) struct Completions {
    /// Your shell
    shell: Shell,
}

impl Completions {
    pub fn execute(self) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "sandtable", &mut script);
        print(String::from_utf8_lossy(&script))
    }
}

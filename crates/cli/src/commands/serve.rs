//! `sandtable serve`

use std::env;
use std::path::PathBuf;

use clap::Args;
use sandtable_workbench::{Server, Shelf};

use crate::failure::{Failure, Result};
use crate::terminal::{print, remark};

/// Open the workbench: design a scenario on the map and watch the balance move
#[derive(Args, Default)]
#[command(after_help = "Examples:
  sandtable serve
  sandtable serve isandlwana
  sandtable serve my-battle --folder .")]
pub(crate) struct Serve {
    /// A bundled name, a folder or a TOML file [default: choose in the browser]
    scenario: Option<PathBuf>,
    /// The only folder that is read and written [default: the scenario's own, or else the current one]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The port to listen on, where 0 is any [default: 1879, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_browser: bool,
}

impl Serve {
    /// What a double-click means: no arguments, on a machine with a desktop.
    pub fn by_double_click() -> Option<Self> {
        let has_desktop = cfg!(any(windows, target_os = "macos"))
            || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some());
        (env::args_os().len() == 1 && has_desktop).then(Self::default)
    }

    pub fn execute(self) -> Result {
        let shelf = Shelf::around(self.scenario.as_deref(), self.folder.as_deref())?;
        let folder = shelf.root().display().to_string();
        let server = Server::bind(shelf, self.port)
            .map_err(|error| Failure::System(format!("cannot start the workbench: {error}")))?;
        print(server.url())?;
        remark(format!(
            "The workbench is at that address, and keeps to {folder}\nLeave this window open. Ctrl-C stops it, and `sandtable help` lists the other commands."
        ));
        if !self.no_browser && open::that_detached(server.url()).is_err() {
            remark("No browser would open: paste the address into yours.");
        }
        server.run();
        Ok(())
    }
}

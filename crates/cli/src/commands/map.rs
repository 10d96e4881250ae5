//! `sandtable map`

use std::path::PathBuf;

use clap::Args;
use sandtable_report::folder::Manifest;
use sandtable_report::map_png;

use crate::args::{Loaded, VariedSource, save_one};
use crate::failure::{Failure, Result};
use crate::terminal::print;

/// Draw the table and the deployment
#[derive(Args)]
#[command(after_help = "Examples:\n  sandtable map isandlwana\n  sandtable map my-battle --out my-maps")]
pub(crate) struct Map {
    #[command(flatten)]
    source: VariedSource,
    /// A folder for map.png, or the name of a new .png file [default: reports/SCENARIO-map-HASH]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Map {
    pub fn execute(self) -> Result {
        let Loaded { inputs, settings, scenario } = self.source.load()?;
        let png = map_png(&scenario.title, &scenario.setup)
            .ok_or_else(|| Failure::input(format!("{} has no table to draw", scenario.name)))?;
        let manifest = Manifest::new("map", self.source.command("map").to_string(), &inputs, &settings, ());
        print(format!("Map: {}", save_one(self.out.as_deref(), &manifest, "map.png", &png)?.display()))
    }
}

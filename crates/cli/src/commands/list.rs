//! `sandtable list`

use clap::Args;
use sandtable_scenario::{bundled, bundled_books};
use serde_json::json;

use crate::failure::Result;
use crate::terminal::{print, print_json, table};

/// List the bundled scenarios and rule books
#[derive(Args)]
#[command(after_help = "Example:\n  sandtable list")]
pub(crate) struct List {
    /// Print JSON in place of text
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn execute(self) -> Result {
        let (scenarios, books) = (bundled(), bundled_books());
        if self.json {
            return print_json(&json!({ "scenarios": scenarios, "rule_books": books }));
        }
        let mut rows = Vec::new();
        for scenario in scenarios {
            rows.push([scenario.name, scenario.title]);
            if !scenario.variants.is_empty() {
                rows.push([String::new(), format!("  variants: {}", scenario.variants.join(", "))]);
            }
        }
        print(format!("Scenarios\n{}\n\nRule books\n  {}", table(&rows), books.join(", ")))
    }
}

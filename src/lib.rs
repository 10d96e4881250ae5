//! Monte Carlo balance analysis for tabletop wargames.
//!
//! Load a scenario, play it, and get a polars frame with a row for each game:
//!
//! ```
//! use sandtable::{Inputs, Options, Run, Runner, Scenario, Settings};
//!
//! let settings = Settings::default().with("attackers", 12).with("defenders", 10);
//! let scenario = Scenario::load(&Inputs::open("risk")?, &settings)?;
//! let run = Run::new(&scenario, Options { games: 1000, ..Options::default() });
//! let (games, summary) = run.collect(&Runner::new(None)?)?;
//!
//! let longest = games.column("turns")?.u32()?.iter().flatten().max();
//! println!("{}. The longest game took {longest:?} turns.", summary.verdict.headline);
//! assert_eq!(games.height(), 1000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use sandtable_ai::{Level, Profile, Style};
pub use sandtable_analysis::{Error, Estimate, Options, Run, Summary, Totals, polars, summary};
pub use sandtable_runner::{RunError, Runner};
pub use sandtable_scenario::{Inputs, Scenario, Settings, bundled};

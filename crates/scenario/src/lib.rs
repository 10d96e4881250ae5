//! Turns scenario files into a checked set-up. `docs/scenarios.md` describes the files.
//!
//! [`Inputs`] gathers every file that a scenario needs and parses them once. [`Scenario::load`] then
//! applies [`Settings`], compiles the book and deploys the forces, quickly enough for a study to try
//! hundreds of settings.
//!
//! ```
//! use sandtable_scenario::{Inputs, Scenario, Settings};
//!
//! let inputs = Inputs::open("isandlwana")?;
//! let scenario = Scenario::load(&inputs, &Settings::default().with("turn_limit", 12))?;
//! assert_eq!(scenario.setup.scene.turn_limit, 12);
//! # Ok::<(), sandtable_rules::Problems>(())
//! ```

mod arena;
mod build;
mod edit;
mod export;
mod files;
mod forces;
mod format;
mod inputs;
mod knobs;
mod layers;
pub mod limits;
mod origin;
mod scenario;
mod settings;
mod tree;
mod trials;
mod warnings;

pub use edit::Change;
pub use export::Extension;
pub use files::bundle::{Bundled, bundled, bundled_books};
pub use format::json_schema;
pub use inputs::Inputs;
pub use knobs::{Contingent, Knob, KnobKind};
pub use scenario::{History, ParameterValue, PlanInfo, Scenario, SideInfo};
pub use settings::Settings;
pub use trials::ExampleResult;

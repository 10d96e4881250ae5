//! The scenario format: every key, its type and what it means.

pub mod read;
mod values;

use sandtable_rules::Problems;
use schemars::generate::SchemaSettings;
use schemars::{Schema, SchemaGenerator, json_schema};

pub use read::{ByName, Key, Named, Read};
pub use values::{Amount, Facing, Grid, Length, Point, Whole, Yes};

use self::read::section;
use crate::origin::{At, Noted};
use crate::tree::Node;

/// The keys of a section that are left for the rule book to explain.
#[derive(Clone, Debug)]
pub struct Fields {
    pub given: ByName<Node>,
    /// The section's own keys, of which a given one may be a misspelling.
    pub keys: Vec<&'static str>,
}

section! {
    /// A Sandtable scenario: the ground, the forces and the rule book to play by.
    #[allow(dead_code, reason = "the keys that name other files are used up before the rest are read")]
    File {
        /// The version of the file format: 1.
        format: Whole,
        /// The scenario's title.
        title: String,
        /// What it is about, in a sentence or two.
        description: String,
        /// Whose work it rests on.
        credit: String,
        /// A scenario to start from: a file or folder beside this one, or a bundled name.
        extends: String,
        /// Dotted paths to take out of the scenario that this one extends, such as "units.Guns".
        drop: Vec<String>,
        /// The rule book: a .rules file beside this one, or a bundled name.
        rules: String,
        /// Rule text that amends the book, such as victory conditions.
        special_rules: String,
        /// CSV or XLSX files with a unit a row.
        forces: Vec<String>,
        /// The last turn, or a parameter that holds it. The default is 100.
        turn_limit: Whole,
        /// How many minutes a turn takes to play at the table.
        minutes_per_turn: Amount,
        /// What had to be invented, a sentence each.
        assumptions: Vec<String>,
        /// Values for the book's parameters.
        set: ByName<Node>,
        /// The table. Without one, there are no positions.
        table: Tabletop,
        /// Terrain features, by name.
        terrain: ByName<Terrain>,
        /// The two sides, by the key that options and rule text use.
        sides: ByName<Side>,
        /// Commands, by name.
        commands: ByName<Command>,
        /// Units, by name.
        units: ByName<Unit>,
        /// Plans, by side and then by name.
        plans: ByName<ByName<Plan>>,
    }
}

section! {
    /// The playing surface.
    Tabletop {
        /// West to east. On a grid, in cells.
        width: Length,
        /// South to north. On a grid, in cells.
        depth: Length,
        /// The kind of grid, if it has one.
        grid: Grid,
    }
}

section! {
    /// A terrain feature with one shape. Other keys set the book's terrain fields.
    Terrain {
        /// A kind of terrain from the book.
        kind: String,
        /// Two opposite corners.
        rectangle: Vec<Point>,
        /// The centre of a circle.
        circle: Point,
        /// The radius of the circle.
        radius: Length,
        /// Three corners or more.
        polygon: Vec<Point>,
        /// Two points or more: a wall or door, or with a width a road or river.
        line: Vec<Point>,
        /// Makes the line a strip of this width.
        width: Length,
        /// On a grid, the cells that it covers. Each becomes a feature.
        cells: Vec<Point>,
        /// The figures that it holds. An area with a capacity is a place.
        capacity: Whole,
        /// The two places that a portal joins; "outside" is open ground.
        joins: Vec<At<String>>,
        ..fields
    }
}

section! {
    /// One of the two sides. Other keys set the book's side fields.
    Side {
        /// Its name in reports.
        name: String,
        /// How many men a figure stands for. The default is 1.
        men_per_figure: Amount,
        /// What it lost in the real battle.
        history: History,
        /// The plan that it follows by default.
        plan: String,
        ..fields
    }
}

section! {
    /// A side's losses in the real battle.
    History {
        /// In men.
        losses: Amount,
        /// Where the figure comes from.
        source: String,
    }
}

section! {
    /// A group of units. Other keys set the book's command fields.
    Command {
        /// The key of its side.
        side: String,
        ..fields
    }
}

section! {
    /// A unit, or several alike. Other keys set the book's unit fields.
    #[allow(dead_code, reason = "notes are for people")]
    Unit {
        /// A troop type from the book.
        troop: String,
        /// The key of its side.
        side: String,
        /// Its command.
        command: String,
        /// Its figures, or a parameter that holds them. 0 leaves it out.
        figures: Whole,
        /// How many such units there are, or a parameter that holds it. 0 leaves them out.
        count: Whole,
        /// Where its centre stands on open ground.
        at: Point,
        /// The area or place that it stands in.
        in_: String,
        /// The portal that it stands at.
        post: String,
        /// Degrees clockwise from north, or a compass direction.
        facing: Facing,
        /// With a count, how many stand in a rank.
        abreast: Whole,
        /// With a count, the gap between them.
        spacing: Length,
        /// The width of its footprint.
        width: Length,
        /// The depth of its footprint.
        depth: Length,
        /// The turn on which it comes on, a parameter that holds it, or "called". 0 is the start.
        arrival: Whole,
        /// How many men a figure stands for, in place of its side's.
        men_per_figure: Amount,
        /// Your own remarks, which change nothing.
        notes: String,
        ..fields
    }
}

section! {
    /// Guidance for a side's AI.
    Plan {
        /// The idea, in a sentence.
        description: String,
        /// Another plan of this side, whose orders and settings come first.
        extends: String,
        /// Values for the book's parameters while this plan is followed.
        set: ByName<Node>,
        /// Its lines.
        orders: Vec<At<Order>>,
    }
}

section! {
    /// A line of a plan, with one aim.
    Order {
        /// Units, commands or troop types. The default is the whole side.
        who: Vec<At<String>>,
        /// A condition in the rule language, on `unit` and `side`.
        when: String,
        /// Go to this feature and stay.
        hold: String,
        /// Go by way of this feature, then fight on freely.
        attack: String,
        /// Do not move.
        stay: Yes,
        /// Make for the nearest enemy, whatever the risk.
        rush: Yes,
        /// End an earlier aim.
        free: Yes,
        /// Aim at a `target` for which this condition holds.
        prefer: String,
        /// Take this action whenever it is legal.
        do_: String,
        /// Never take this action.
        never: String,
    }
}

/// The JSON Schema of scenario files, as `docs/scenario.schema.json` holds it.
pub fn json_schema() -> String {
    let settings = SchemaSettings::draft07();
    let dialect = settings.meta_schema.clone();
    let mut generator = settings.into_generator();
    let root = File::schema(&mut generator);
    let schema = serde_json::json!({
        "$schema": dialect,
        "title": "Sandtable scenario",
        "allOf": [root],
        "definitions": generator.definitions(),
    });
    format!("{schema:#}\n")
}

//! The kinds of single value that a scenario holds.

use sandtable_rules::Problems;
use sandtable_table::Surface;
use schemars::{Schema, SchemaGenerator, json_schema};

use super::read::{Read, scalar};
use crate::origin::{At, Noted};
use crate::tree::{Node, Value};

const COMPASS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
const INITIALS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

/// Declares a value that is read from its text by a function.
macro_rules! value {
    ($(#[$doc:meta])* $name:ident($ty:ty), $expected:literal, $schema:tt, $parse:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name(pub $ty);

        impl Read for $name {
            fn read(node: &Node, problems: &mut Problems) -> Option<Self> {
                scalar(node, $expected, $parse).noted(problems).map(Self)
            }

            fn schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

value! {
    /// A distance, which only the book's unit gives a size.
    Length(String), "a distance, such as 6 or \"15cm\"", { "type": ["number", "string"] },
    |text| Some(text.to_owned())
}

value! {
    /// A whole number or the name of a parameter that holds one.
    Whole(String), "a whole number or the name of a parameter", { "type": ["integer", "string"], "minimum": 0 },
    |text| Some(text.to_owned())
}

value! {
    /// A quantity of men or minutes.
    Amount(f64), "a number from 0 to 1,000,000,000, written without separators", { "type": "number", "minimum": 0 },
    |text| text.parse().ok().filter(|number| (0.0..=1e9).contains(number))
}

value! {
    /// Degrees clockwise from north.
    Facing(f32), "degrees clockwise from north, or a direction such as \"north\" or \"south-east\"",
    { "anyOf": [{ "type": "number" }, { "enum": COMPASS }] },
    degrees
}

value! {
    /// A kind of grid.
    Grid(Surface), "\"squares\" or \"hexes\"", { "enum": ["squares", "hexes"] },
    |text| match text.to_lowercase().as_str() {
        "squares" | "square" => Some(Surface::Squares),
        "hexes" | "hex" => Some(Surface::Hexes),
        _ => None,
    }
}

value! {
    /// A key that says all there is to say by being there.
    Yes(()), "true; leave the line out otherwise", { "const": true },
    |text| text.eq_ignore_ascii_case("true").then_some(())
}

fn degrees(text: &str) -> Option<f32> {
    let letters = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let word = letters(text);
    match (0..COMPASS.len()).find(|&point| word == letters(COMPASS[point]) || word == INITIALS[point]) {
        Some(point) => Some(45.0 * point as f32),
        None => text.trim_end_matches('°').parse().ok().filter(|degrees: &f32| degrees.abs() <= 360.0),
    }
}

/// `[x, y]`
#[derive(Clone, Debug)]
pub struct Point(pub [At<Length>; 2]);

impl Read for Point {
    fn read(node: &Node, problems: &mut Problems) -> Option<Self> {
        if let Value::List(items) = &node.value
            && let [x, y] = items.as_slice()
        {
            return At::read(x, problems).zip(At::read(y, problems)).map(|point| Self(point.into()));
        }
        problems.push(
            node.origin
                .problem("expected a point")
                .help("a point is two distances, [12, 30], and a list of points is [[12, 30], [20, 36]]"),
        );
        None
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": Length::schema(generator), "minItems": 2, "maxItems": 2 })
    }
}

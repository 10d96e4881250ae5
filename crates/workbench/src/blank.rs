//! Empty tables to start from.

use sandtable_rules::Request;
use sandtable_rules::program::DistanceUnit;
use sandtable_scenario::Inputs;

/// A bare table for a bundled book, with the one unit a side that a game needs, if the book moves units.
pub fn table(book: &str) -> Option<Inputs> {
    let program = Inputs::bundled(book).ok()?.book().ok()?.compile(&Request::default()).ok()?;
    program.actions.iter().find(|action| action.movement.is_some())?;
    let troop = &program.troops.first()?.name;
    let (width, depth) = match program.distance_unit {
        DistanceUnit::Inches => (72, 48),
        DistanceUnit::Centimetres => (180, 120),
        DistanceUnit::Squares | DistanceUnit::Hexes => (12, 9),
    };
    let side = |key: &str, name: &str, y: u32| {
        let unit = format!("side = \"{key}\"\ntroop = \"{troop}\"\nat = [{}, {y}]", width / 2);
        format!("\n[sides.{key}]\nname = \"{name}\"\n\n[units.\"{name} vanguard\"]\n{unit}\n")
    };
    let top = format!("format = 1\ntitle = \"A new battle\"\nrules = \"{book}\"\nturn_limit = 12\n");
    let [red, blue] = [side("red", "Red", depth / 4), side("blue", "Blue", depth * 3 / 4)];
    Some(Inputs::from_text(
        "new-battle",
        &format!("{top}\n[table]\nwidth = {width}\ndepth = {depth}\n{red}{blue}"),
    ))
}

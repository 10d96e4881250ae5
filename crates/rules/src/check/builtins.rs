//! The built-in values, procedures and groups.

use crate::fault::Fault;
use crate::model::Ty;
use crate::program::{Command, Group, Query, Type};
use crate::syntax::ast::Name;

pub struct Builtin<T> {
    pub name: &'static str,
    pub takes: &'static [Ty],
    /// The result, or a group's members.
    pub gives: Ty,
    pub is: T,
}

#[derive(Clone, Copy)]
pub enum Primitive {
    Ask(Query),
    Do(Command),
}

const UNIT: Ty = Ty::UNIT;
const SIDE: Ty = Ty::SIDE;
const TERRAIN: Ty = Ty::TERRAIN;
const WHOLE: Ty = Ty::WHOLE;
const DISTANCE: Ty = Ty::DISTANCE;
const FLAG: Ty = Ty::FLAG;

const fn ask(name: &'static str, takes: &'static [Ty], gives: Ty, query: Query) -> Builtin<Primitive> {
    Builtin { name, takes, gives, is: Primitive::Ask(query) }
}

const fn act(name: &'static str, takes: &'static [Ty], gives: Ty, command: Command) -> Builtin<Primitive> {
    Builtin { name, takes, gives, is: Primitive::Do(command) }
}

const fn group(name: &'static str, takes: &'static [Ty], gives: Ty, is: Group) -> Builtin<Group> {
    Builtin { name, takes, gives, is }
}

static PRIMITIVES: &[Builtin<Primitive>] = &[
    ask("turn", &[], WHOLE, Query::Turn),
    ask("turn_limit", &[], WHOLE, Query::TurnLimit),
    ask("move.length", &[], DISTANCE, Query::MoveLength),
    ask("move.turn", &[], Ty::NUMBER, Query::MoveTurn),
    ask("figures", &[UNIT], WHOLE, Query::Figures),
    ask("figures", &[SIDE], WHOLE, Query::SideFigures),
    ask("starting_figures", &[UNIT], WHOLE, Query::StartingFigures),
    ask("starting_figures", &[SIDE], WHOLE, Query::SideStartingFigures),
    ask("side", &[UNIT], SIDE, Query::Side),
    ask("side", &[Ty::COMMAND], SIDE, Query::CommandSide),
    ask("command", &[UNIT], Ty::COMMAND, Query::Command),
    ask("enemy", &[SIDE], SIDE, Query::Enemy),
    ask("parent", &[UNIT], UNIT, Query::Parent),
    ask("in_play", &[UNIT], FLAG, Query::InPlay),
    ask("distance", &[UNIT, UNIT], DISTANCE, Query::Distance),
    ask("distance", &[UNIT, TERRAIN], DISTANCE, Query::DistanceToTerrain),
    ask("sees", &[UNIT, UNIT], FLAG, Query::Sees),
    ask("touches", &[UNIT, UNIT], FLAG, Query::Touches),
    ask("engaged", &[UNIT], FLAG, Query::Engaged),
    ask("bearing", &[UNIT, UNIT], Ty::NUMBER, Query::Bearing),
    ask("aspect", &[UNIT, UNIT], Ty::Of(Type::Word(0)), Query::Aspect),
    ask("inside", &[UNIT, TERRAIN], FLAG, Query::Inside),
    ask("place", &[UNIT], TERRAIN, Query::Place),
    ask("post", &[UNIT], TERRAIN, Query::Post),
    ask("beyond", &[UNIT], TERRAIN, Query::Beyond),
    ask("level", &[UNIT], WHOLE, Query::Level),
    ask("width", &[UNIT], DISTANCE, Query::Width),
    ask("length", &[TERRAIN], DISTANCE, Query::Length),
    ask("room", &[TERRAIN], WHOLE, Query::Room),
    act("retreat", &[UNIT, UNIT, DISTANCE], FLAG, Command::Retreat),
    act("approach", &[UNIT, UNIT, DISTANCE], FLAG, Command::Approach),
    act("approach", &[UNIT, TERRAIN, DISTANCE], FLAG, Command::ApproachTerrain),
    act("put", &[UNIT, TERRAIN], FLAG, Command::Put),
    act("cross", &[UNIT], FLAG, Command::Cross),
    act("face", &[UNIT, UNIT], FLAG, Command::Face),
    act("reshape", &[UNIT, DISTANCE, DISTANCE], FLAG, Command::Reshape),
    act("detach", &[UNIT, WHOLE], UNIT, Command::Detach),
    act("rejoin", &[UNIT], Ty::Nothing, Command::Rejoin),
    act("transfer", &[UNIT, UNIT, WHOLE], Ty::Nothing, Command::Transfer),
    act("call_up", &[SIDE], UNIT, Command::CallUp),
];

pub static GROUPS: &[Builtin<Group>] = &[
    group("units", &[], UNIT, Group::Units),
    group("units", &[SIDE], UNIT, Group::SideUnits),
    group("units", &[Ty::COMMAND], UNIT, Group::CommandUnits),
    group("units", &[TERRAIN], UNIT, Group::TerrainUnits),
    group("enemies", &[UNIT], UNIT, Group::Enemies),
    group("friends", &[UNIT], UNIT, Group::Friends),
    group("touching", &[UNIT], UNIT, Group::Touching),
    group("parties", &[UNIT], UNIT, Group::Parties),
    group("units_between", &[UNIT, UNIT], UNIT, Group::UnitsBetween),
    group("terrain_between", &[UNIT, UNIT], TERRAIN, Group::TerrainBetween),
    group("terrains", &[], TERRAIN, Group::Terrains),
    group("ground", &[UNIT], TERRAIN, Group::Ground),
    group("beside", &[UNIT], TERRAIN, Group::Beside),
    group("portals", &[TERRAIN], TERRAIN, Group::Portals),
    group("sides", &[], SIDE, Group::Sides),
    group("commands", &[SIDE], Ty::COMMAND, Group::Commands),
];

/// The built-in calls that are not in the tables above, because their arguments vary.
pub const FORMS: [&str; 20] = [
    "min", "max", "abs", "down", "up", "round", "count", "any", "all", "sum", "first", "best", "least",
    "random", "nearest", "choose", "deal", "shuffle", "did", "times",
];

pub fn named(name: &str) -> impl Iterator<Item = &'static Builtin<Primitive>> + Clone {
    PRIMITIVES.iter().filter(move |builtin| builtin.name == name)
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    PRIMITIVES.iter().map(|builtin| builtin.name).chain(FORMS)
}

/// What can follow a dot after a value of this type.
pub fn members_of<'a>(ty: Ty) -> impl Iterator<Item = &'a str> {
    let primitives = PRIMITIVES.iter().map(|builtin| (builtin.name, builtin.takes));
    let groups = GROUPS.iter().map(|builtin| (builtin.name, builtin.takes));
    primitives.chain(groups).filter(move |(_, takes)| takes.first() == Some(&ty)).map(|(name, _)| name)
}

pub fn is_group(name: &str) -> bool {
    GROUPS.iter().any(|group| group.name == name)
}

pub fn group_as_value(name: &Name) -> Fault {
    let fault = name.at.fault(format!("`{}` is a group, not a value", name.text));
    fault.help("loop over it with `for`, or ask about it with `count(…)`, `any(…)` or `first(…)`")
}

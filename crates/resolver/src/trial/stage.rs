//! Lays out the things that a trial is given.

use sandtable_rules::Program;
use sandtable_rules::program::{DistanceUnit, GivenUnit, Owner, Trial};
use sandtable_table::{Shape, Spot, Surface, Vec2};

use crate::scene::{Arrival, Command, Scene, Side, Terrain, Unit};
use crate::{Setup, SetupError};

/// The table's width and depth: room for any range, and still exact to a thousandth in `f32`.
const TABLE: f32 = 400.0;
/// The distance between things that have nothing to do with each other.
const APART: f32 = 40.0;
/// Half the width of a place or a portal that no unit's size settles.
const HALF_ROOM: f32 = 6.0;
const TURN_LIMIT: u32 = 100;

impl Setup {
    /// The set-up of an example or question, made from its `given` lines.
    pub fn for_trial(program: Program) -> Result<Self, Vec<SetupError>> {
        let trial = program.trial.clone().unwrap_or_default();
        let scene = Stage::new(&program, &trial).scene();
        Self::new(program, scene)
    }
}

struct Stage<'a> {
    program: &'a Program,
    trial: &'a Trial,
    surface: Surface,
}

impl<'a> Stage<'a> {
    fn new(program: &'a Program, trial: &'a Trial) -> Self {
        let surface = match program.distance_unit {
            DistanceUnit::Squares => Surface::Squares,
            DistanceUnit::Hexes => Surface::Hexes,
            DistanceUnit::Inches | DistanceUnit::Centimetres => Surface::Measured,
        };
        Self { program, trial, surface }
    }

    /// A grid is laid out smaller, to keep within the limit on cells.
    fn scale(&self) -> f32 {
        if matches!(self.surface, Surface::Measured) { 1.0 } else { 0.25 }
    }

    fn apart(&self) -> f32 {
        APART * self.scale()
    }

    fn scene(&self) -> Scene {
        let defaults =
            |owner| self.program.fields_of(owner).iter().map(|field| field.default).collect::<Vec<_>>();
        let names = ["first side", "second side"];
        Scene {
            surface: self.surface,
            size: Vec2::splat(TABLE * self.scale()),
            terrain: (0..self.trial.terrain.len()).map(|index| self.terrain(index)).collect(),
            sides: names.map(|name| Side {
                name: name.into(),
                values: defaults(Owner::Side),
                plan: Vec::new(),
            }),
            commands: (0..2)
                .map(|side| Command { name: names[side].into(), side, values: defaults(Owner::Command) })
                .collect(),
            units: (0..self.trial.units.len()).map(|index| self.unit(index)).collect(),
            turn_limit: TURN_LIMIT,
        }
    }

    fn size(&self, given: &GivenUnit) -> Vec2 {
        let troop = &self.program.troops[usize::from(given.troop)];
        match self.surface {
            Surface::Measured => Vec2::new(troop.width.to_f32(), troop.depth.to_f32()),
            _ => Vec2::ONE,
        }
    }

    /// Where the first unit stands, and the way it faces: along a row, which is straight on hexes too.
    fn origin(&self) -> (Vec2, Vec2) {
        let middle = (TABLE * self.scale() / 2.0) as i32;
        match self.surface {
            Surface::Measured => (Vec2::splat(TABLE / 2.0), Vec2::X),
            grid => (grid.cell_centre(middle, middle), Vec2::X),
        }
    }

    /// A unit's centre and facing, were it on open ground.
    fn stance(&self, index: usize) -> (Vec2, Vec2) {
        let (given, (origin, ahead)) = (&self.trial.units[index], self.origin());
        let Some(gap) = given.gap.filter(|_| index > 0) else {
            let offset = Vec2::new((index % 4) as f32, (index / 4) as f32) * self.apart();
            return (origin - offset, if given.enemy { -ahead } else { ahead });
        };
        let first = self.size(&self.trial.units[0]);
        let (direction, extent) =
            [(ahead, first.y), (ahead.perp(), first.x), (-ahead, first.y)][given.aspect];
        let reach = match self.surface {
            Surface::Measured => gap.to_f32() + (extent + self.size(given).y) / 2.0,
            _ => gap.to_f32().max(1.0),
        };
        (origin + direction * reach, -direction)
    }

    fn unit(&self, index: usize) -> Unit {
        let (given, (centre, facing)) = (&self.trial.units[index], self.stance(index));
        let place = given.inside.map(usize::from).filter(|&it| self.capacity(it).is_some());
        let spot = match (given.post.map(usize::from), place) {
            (Some(portal), _) => {
                Spot::Post { portal, end: usize::from(self.joins(portal).is_some_and(|it| it[0] != place)) }
            }
            (None, Some(place)) => Spot::Middle(place),
            (None, None) => Spot::Open(centre),
        };
        Unit {
            name: given.name.clone(),
            side: given.enemy.into(),
            command: given.enemy.into(),
            troop: given.troop,
            figures: given.figures,
            men_per_figure: 1.0,
            roughly: false,
            size: self.size(given),
            spot,
            facing,
            arrival: Arrival::Deployed,
            values: given.values.clone(),
        }
    }

    fn capacity(&self, index: usize) -> Option<u32> {
        self.program.terrain_kinds[usize::from(self.trial.terrain[index].kind)].capacity
    }

    fn joins(&self, index: usize) -> Option<[Option<usize>; 2]> {
        self.trial.terrain[index].joins.map(|ends| ends.map(|end| end.map(usize::from)))
    }

    fn terrain(&self, index: usize) -> Terrain {
        let given = &self.trial.terrain[index];
        Terrain {
            name: given.name.clone(),
            kind: given.kind,
            shape: self.shape(index),
            capacity: self.capacity(index),
            joins: self.joins(index),
            values: given.values.clone(),
        }
    }

    fn shape(&self, index: usize) -> Shape {
        let around = |(centre, half): (Vec2, Vec2)| Shape::rectangle(centre - half, centre + half);
        match self.joins(index) {
            Some(joins) => {
                // A place's portals take its sides in turn.
                let place = joins.into_iter().flatten().next().unwrap_or(index);
                let earlier =
                    (0..index).filter(|&it| self.joins(it).is_some_and(|it| it[0] == joins[0])).count();
                let outward = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y][earlier % 4];
                let (centre, half) = self.extent(place);
                let (middle, along) = (centre + outward * half, outward.perp() * half);
                Shape::Line(vec![middle - along, middle + along])
            }
            None => around(self.extent(index)),
        }
    }

    /// The centre and half size of an area or place: under its units, across the way, or out of the way.
    fn extent(&self, index: usize) -> (Vec2, Vec2) {
        let (origin, ahead) = self.origin();
        if let (Some(gap), Some(first)) = (self.trial.terrain[index].gap, self.trial.units.first()) {
            let centre = origin + ahead * (self.size(first).y / 2.0 + gap.to_f32() + 0.5);
            return (centre, Vec2::new(0.5, self.apart() / 2.0));
        }
        let is_in = |unit: &usize| self.trial.units[*unit].inside == Some(index as u16);
        let centres = (0..self.trial.units.len()).filter(is_in).map(|unit| self.stance(unit).0);
        match centres.map(|centre| (centre, centre)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
            Some((low, high)) if self.capacity(index).is_none() => {
                ((low + high) / 2.0, (high - low) / 2.0 + 0.25)
            }
            _ => (
                origin + Vec2::new((index % 8) as f32 - 4.0, 1.0 + (index / 8) as f32) * self.apart(),
                Vec2::splat(HALF_ROOM),
            ),
        }
    }
}

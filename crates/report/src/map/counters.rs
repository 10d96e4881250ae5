//! Where each unit's counter lies.

use std::f32::consts::TAU;

use sandtable_resolver::{Setup, State};
use sandtable_table::{Footprint, Spot, Vec2};
use serde::Serialize;

use super::FULL_SIZE;
use super::view::View;

/// The radius of a token in the closest view, in pixels.
pub(super) const TOKEN: f32 = 16.0;

/// A unit on the map, in the table's coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "Placing")]
pub(crate) struct Counter {
    pub footprint: Footprint,
    pub form: Form,
}

/// Units in places have no footprint of their own, and many may share a spot: they are round tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    Block,
    Token,
    /// A token on a roof or an upper floor.
    Raised,
}

/// A [`Counter`] as a page reads it.
#[derive(Serialize)]
struct Placing {
    form: Form,
    at: [f32; 2],
    size: [f32; 2],
    /// Degrees clockwise from north.
    facing: f32,
}

impl From<Counter> for Placing {
    fn from(Counter { footprint: Footprint { centre, facing, half }, form }: Counter) -> Self {
        let rounded = |point: Vec2| ((point * 100.0).round() / 100.0).to_array();
        let facing = facing.x.atan2(facing.y).to_degrees().round();
        Self { form, at: rounded(centre), size: rounded(half * 2.0), facing }
    }
}

/// The counters of a game. A token keeps its position until its unit goes elsewhere.
pub(crate) struct Counters {
    by_slot: Vec<Option<(Spot, Counter)>>,
    /// The radius of a token, if there is a table.
    radius: Option<f32>,
}

impl Counters {
    pub fn deployed(setup: &Setup) -> Self {
        let radius = View::all(setup, FULL_SIZE).last().map(|view| TOKEN / view.scale);
        let mut counters = Self { by_slot: vec![None; setup.slots()], radius };
        for slot in setup.opening().in_play().iter() {
            counters.update(setup, setup.opening(), slot);
        }
        counters
    }

    pub fn get(&self, slot: usize) -> Option<Counter> {
        self.by_slot[slot].map(|(_, counter)| counter)
    }

    /// Catches up with one unit.
    pub fn update(&mut self, setup: &Setup, state: &State, slot: usize) {
        let before = self.by_slot[slot].take();
        if self.radius.is_none() || !state.in_play().contains(slot) {
            return;
        }
        let spot = state.board().spot(slot);
        let counter = match (spot, before) {
            (Spot::Open(_), _) => Counter { footprint: state.board().footprint(slot), form: Form::Block },
            (_, Some((was, counter))) if was == spot => counter,
            _ => self.token(setup, spot),
        };
        self.by_slot[slot] = Some((spot, counter));
    }

    /// Where a reserve will come on.
    pub(super) fn entry(&self, setup: &Setup, slot: usize) -> Counter {
        let unit = setup.unit(slot);
        let Spot::Open(centre) = unit.spot else { return self.token(setup, unit.spot) };
        Counter {
            footprint: Footprint { centre, facing: unit.facing, half: unit.size / 2.0 },
            form: Form::Block,
        }
    }

    /// A token near a spot and clear of the others: on the right side of the walls, if there is room.
    fn token(&self, setup: &Setup, spot: Spot) -> Counter {
        let radius = self.radius.unwrap_or(1.0);
        let (anchor, place) = (setup.ground.point_of(spot), setup.ground.place_of(spot));
        let terrain = &setup.scene.terrain;
        let belongs = |point: Vec2| match place {
            Some(place) => terrain[place].shape.contains(point),
            None => {
                !terrain.iter().any(|feature| feature.capacity.is_some() && feature.shape.contains(point))
            }
        };
        let others = || self.by_slot.iter().flatten().filter(|(_, other)| other.form != Form::Block);
        let free =
            |at: &Vec2| others().all(|(_, other)| other.footprint.centre.distance(*at) > 2.05 * radius);
        let near = |rings| spiral(anchor, radius * 0.7, rings).filter(free);
        let within =
            |at: &Vec2| [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().all(|way| belongs(*at + *way * radius));
        let centre =
            near(8).find(within).or_else(|| near(8).find(|at| belongs(*at))).or_else(|| near(24).next());
        let raised = place.is_some_and(|place| super::ground::is_overhead(setup, &terrain[place]));
        Counter {
            footprint: Footprint {
                centre: centre.unwrap_or(anchor),
                facing: Vec2::Y,
                half: Vec2::splat(radius),
            },
            form: if raised { Form::Raised } else { Form::Token },
        }
    }
}

/// Points on rings around a centre, nearest first.
fn spiral(centre: Vec2, spacing: f32, rings: u16) -> impl Iterator<Item = Vec2> {
    (0..=rings).flat_map(move |ring| {
        let count = (8 * ring).max(1);
        let at = move |n| Vec2::from_angle(TAU * f32::from(n) / f32::from(count)) * spacing * f32::from(ring);
        (0..count).map(move |n| centre + at(n))
    })
}

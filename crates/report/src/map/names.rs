//! Puts the units on a map, and names them and the terrain.

use itertools::Itertools;
use sandtable_resolver::Setup;
use sandtable_resolver::scene::Terrain;
use sandtable_rules::program::Look;
use sandtable_table::{Shape, Surface, Vec2};

use super::counters::Form;
use super::ground::{PAPER, is_area, is_overhead, kind_of};
use super::labels::{Label, Labels};
use super::view::View;
use super::{Counter, Counters, extent, key, symbols};
use crate::paint::{Align, Colour, Drawing, Font, Path, Pen, Rect, Text};

const UNIT: Font = Font::bold(16.0);
/// How far from a unit its name may be put, in pixels.
const REACH: f32 = 420.0;

/// What a counter shows.
#[derive(Clone, Copy)]
pub(super) enum Face {
    Figures(u32),
    Blank,
    /// Only the outline of a reserve.
    Ghost,
}

/// Draws a counter and returns the box around it.
pub(super) fn draw_counter(
    drawing: &mut Drawing,
    view: &View,
    counter: Counter,
    side: usize,
    face: Face,
) -> Rect {
    let (footprint, colour) = (counter.footprint, Colour::side(side));
    let (centre, half) = (view.pixel(footprint.centre), footprint.half * view.scale);
    let dark = Pen::new(colour.towards(Colour::INK, 0.6), 1.5);
    let (fill, pen) = match face {
        Face::Figures(_) | Face::Blank => (colour, dark),
        Face::Ghost => (colour.towards(PAPER, 0.78), Pen::new(colour, 1.6).dashed(4.0)),
    };
    let mut corners = view.pixels(&footprint.corners());
    if counter.form == Form::Block {
        let (ahead, nose) = (footprint.facing * Vec2::new(1.0, -1.0), (half.x * 0.6).min(7.0));
        let front = centre + ahead * half.y;
        let arrow = [front + ahead.perp() * nose, front + ahead * nose, front - ahead.perp() * nose];
        drawing.fill(Path::polygon(arrow), pen.colour);
        drawing.outlined(Path::polygon(corners.iter().copied()), fill, pen);
        corners.push(arrow[1]);
    } else {
        drawing.outlined(Path::circle(centre, half.x), fill, pen);
        if counter.form == Form::Raised {
            drawing.stroke(Path::circle(centre, half.x), Pen::new(Colour::WHITE, 3.0));
        }
    }
    if let Face::Figures(figures) = face {
        let font = Font::bold((half.min_element() * 2.0).min(16.0));
        let text = Text::new(&figures.to_string(), centre, Align::Centre, font, Colour::WHITE);
        let fits = font.size >= 10.0 && text.bounds.size().x <= half.max_element() * 2.0;
        if fits && drawing.bounds().holds(text.bounds) {
            drawing.write(text.with_halo(colour));
        }
    }
    extent(&corners)
}

pub(super) fn draw_forces(
    setup: &Setup,
    counters: &Counters,
    view: &View,
    drawing: &mut Drawing,
    labels: &mut Labels,
) {
    let state = setup.opening();
    let mut things = Vec::new();
    let mut entries: Vec<(Counter, Vec<usize>)> = Vec::new();
    for slot in state.waiting().iter() {
        let entry = counters.entry(setup, slot);
        match entries.iter_mut().find(|(other, slots)| {
            other.footprint.overlaps(&entry.footprint) && setup.side(slots[0]) == setup.side(slot)
        }) {
            Some((_, slots)) => slots.push(slot),
            None => entries.push((entry, vec![slot])),
        }
    }
    for (counter, slots) in entries {
        let side = setup.side(slots[0]);
        let area = draw_counter(drawing, view, counter, side, Face::Ghost);
        things.push((area, counter, side, Font::italic(UNIT.size), key::reserve_label(setup, &slots)));
    }
    for (slot, counter) in state.in_play().iter().filter_map(|slot| Some((slot, counters.get(slot)?))) {
        let area = draw_counter(drawing, view, counter, setup.side(slot), Face::Figures(state.figures(slot)));
        things.push((area, counter, setup.side(slot), UNIT, setup.unit(slot).name.clone()));
    }
    things.iter().for_each(|(area, ..)| labels.keep_clear(*area));
    name_places(setup, view, labels);
    things.sort_by_key(|(_, counter, ..)| counter.form != Form::Block);
    for (area, counter, side, font, text) in things {
        if labels.is_named_here(area) {
            let behind = counter.footprint.facing * Vec2::new(-1.0, 1.0);
            labels.beside(
                Label { text, font, colour: Colour::side(side).towards(Colour::INK, 0.35) },
                area,
                REACH,
                behind,
            );
        }
    }
}

fn avoid_walls(setup: &Setup, view: &View, labels: &mut Labels) {
    for feature in setup.scene.terrain.iter().filter(|it| it.capacity.is_some() || it.joins.is_some()) {
        let points = view.pixels(feature.shape.points());
        let edges = points.len() - usize::from(!is_area(feature));
        points.iter().circular_tuple_windows().take(edges).for_each(|(from, to)| labels.avoid(*from, *to));
    }
}

/// Rooms are named before their garrisons, whose names can stand outside.
pub(super) fn name_places(setup: &Setup, view: &View, labels: &mut Labels) {
    avoid_walls(setup, view, labels);
    let places = setup.scene.terrain.iter().filter(|feature| feature.capacity.is_some());
    for place in places.sorted_by_key(|place| is_overhead(setup, place)) {
        name_feature(setup, place, view, labels);
    }
}

/// Names every feature but the places. Portals come last, and only where there is room close by.
pub(super) fn name_terrain(setup: &Setup, view: &View, labels: &mut Labels) {
    let others = setup.scene.terrain.iter().filter(|feature| feature.capacity.is_none());
    // The numbered cells of one feature on a grid need only one name between them.
    let stem =
        |feature: &Terrain| feature.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned();
    let on_grid = setup.scene.surface != Surface::Measured;
    let named = others.unique_by(|feature| if on_grid { stem(feature) } else { feature.name.clone() });
    for feature in named.sorted_by_key(|feature| feature.joins.is_some()) {
        name_feature(setup, feature, view, labels);
    }
}

fn name_feature(setup: &Setup, feature: &Terrain, view: &View, labels: &mut Labels) {
    let points = view.pixels(feature.shape.points());
    let area = extent(&points);
    if !labels.is_named_here(area) {
        return;
    }
    let look = kind_of(setup, feature).look;
    let (size, reach) = match feature {
        Terrain { joins: Some(_), .. } => (14.0, 0.0),
        Terrain { capacity: Some(_), .. } => (16.0, 120.0),
        _ => (19.0, 120.0),
    };
    let ink = symbols::colours(if is_overhead(setup, feature) { Look::Door } else { look }).1;
    let mut label = Label {
        text: feature.name.clone(),
        font: Font::italic(size),
        colour: ink.towards(Colour::INK, 0.55),
    };
    let mut thing =
        Rect::around(points[(points.len() - 1) / 2].midpoint(points[points.len() / 2]), Vec2::splat(10.0));
    if is_area(feature) {
        let shape = Shape::Area(points.clone());
        let holds = |room: Rect| {
            let Rect { min, max } = room.grown(-3.0);
            [min, max, min.with_x(max.x), max.with_x(min.x)].into_iter().all(|corner| shape.contains(corner))
        };
        if !is_overhead(setup, feature) {
            let Some(homeless) = labels.inside(label, area, holds) else { return };
            label = homeless;
        }
        // A road or a river fills little of its box, so its name goes by a point on its bank.
        let bank = points.iter().circular_tuple_windows().flat_map(|(a, b)| [*a, a.midpoint(*b)]);
        let nearest = bank.min_by_key(|point| point.distance(area.centre()) as u32);
        thing = Rect::around(nearest.unwrap_or(area.centre()), Vec2::splat(6.0));
    }
    labels.beside(label, thing, reach, (thing.centre() - area.centre()).normalize_or(Vec2::Y));
}

//! Finds room on a map for names. Things here are turned rectangles, in pixels.

use std::f32::consts::TAU;

use itertools::{Itertools, iproduct};
use sandtable_table::{Footprint, Vec2};

use super::ground::PAPER;
use super::view::View;
use crate::paint::{Align, Colour, Drawing, Font, Path, Pen, Rect, Text};

const WIDEST: f32 = 200.0;
/// The gaps that are tried between a thing and its name. Past the first, a line joins them.
const GAPS: [f32; 10] = [3.0, 18.0, 32.0, 50.0, 72.0, 100.0, 140.0, 200.0, 280.0, 400.0];
const DIRECTIONS: u16 = 16;
/// A name with no line to its thing must be at least this far from every other counter.
const UNMISTAKABLE: f32 = 9.0;

/// A name, and how it is written.
pub(super) struct Label {
    pub text: String,
    pub font: Font,
    pub colour: Colour,
}

/// Where a name might go.
#[derive(Clone)]
struct Room<'a> {
    lines: &'a [String],
    area: Rect,
    leader: Option<[Vec2; 2]>,
    /// Roughly, how far the eye must travel, in pixels.
    cost: f32,
}

/// The names on one view, and the ground that they and the counters have taken.
pub(super) struct Labels {
    page: Rect,
    /// The part of the page that a close-up shows, and names.
    enlarged: Option<Rect>,
    counters: Vec<Footprint>,
    /// Walls, which a name covers only if it must.
    walls: Vec<Rect>,
    written: Vec<(Vec<String>, Rect, Label)>,
    leaders: Vec<([Vec2; 2], Colour)>,
}

impl Labels {
    /// Starts on a view, and marks on it the part that a close-up shows.
    pub fn new(view: &View, close_up: Option<&View>, drawing: &mut Drawing) -> Self {
        let enlarged =
            close_up.map(|close| Rect::between(view.pixel(close.area.min), view.pixel(close.area.max)));
        if let Some(area) = enlarged {
            drawing.stroke(area.into(), Pen::new(Colour::INK.faded(0.6), 1.5).dashed(3.0));
        }
        let (counters, walls, written, leaders) = Default::default();
        Self { page: drawing.bounds().grown(-3.0), enlarged, counters, walls, written, leaders }
    }

    /// Whether a thing here is this view's to name.
    pub fn is_named_here(&self, thing: Rect) -> bool {
        self.page.grown(3.0).contains(thing.centre()) && !self.enlarged.is_some_and(|area| area.holds(thing))
    }

    pub fn keep_clear(&mut self, counter: Footprint) {
        self.counters.push(counter);
    }

    pub fn avoid_wall(&mut self, ends: [Vec2; 2]) {
        self.walls.extend(dots(ends).filter(|dot| dot.overlaps(self.page)));
    }

    /// Puts a name on an area, as near its middle as `holds` allows. Gives it back if there is no room.
    pub fn over(&mut self, label: Label, area: Rect, holds: impl Fn(Rect) -> bool) -> Option<Label> {
        let wrapped = |width: f32| label.font.wrap(&label.text, width.min(WIDEST), 3);
        let layouts = [wrapped(area.size().x - 8.0), wrapped(WIDEST)];
        let Some(lines) = layouts.into_iter().find(|lines| lines.join(" ") == label.text) else {
            return Some(label);
        };
        let size = block(&lines, label.font);
        let shifts =
            iproduct!(-7..=7, -7..=7).map(|(x, y)| Vec2::new(x as f32, y as f32) * area.size() / 16.0);
        let mut rooms = shifts
            .sorted_by_key(|shift| shift.length() as u32)
            .map(|shift| Rect::around(area.centre() + shift, size));
        let fits = |room: &Rect| holds(*room) && self.is_free(*room, GAPS[0]) && !self.is_on_wall(*room);
        let Some(room) = rooms.find(fits) else { return Some(label) };
        self.written.push((lines, room, label));
        None
    }

    /// Puts a name outside a thing and within `reach` of it, if there is room: by choice behind it.
    pub fn beside(&mut self, label: Label, thing: Footprint, reach: f32) {
        let Label { text, font, .. } = &label;
        let wide = font.wrap(text, WIDEST, 2);
        let narrow =
            Some(font.wrap(text, font.width(text) * 0.7, 2)).filter(|lines| lines.join(" ") == *text);
        let layouts: Vec<_> = [wide].into_iter().chain(narrow).collect();
        let gaps = GAPS.into_iter().filter(|gap| *gap <= reach.max(GAPS[0]));
        let rooms = iproduct!(&layouts, gaps, 0..DIRECTIONS).map(|(lines, gap, turn)| {
            let way = Vec2::from_angle(TAU * f32::from(turn) / f32::from(DIRECTIONS));
            Room::new(lines, *font, thing, way, gap)
        });
        let mut usable =
            rooms.sorted_by(|a, b| a.cost.total_cmp(&b.cost)).filter(|room| self.suits(room, thing));
        let tidy =
            usable.clone().find(|room| !self.is_on_wall(room.area) && !self.passes_a_counter(room, thing));
        if let Some(room) = tidy.or_else(|| usable.next().filter(|_| reach > 0.0)) {
            self.leaders.extend(room.leader.map(|ends| (ends, label.colour)));
            self.written.push((room.lines.to_vec(), room.area, label));
        }
    }

    fn suits(&self, room: &Room, thing: Footprint) -> bool {
        let clear = match room.leader {
            Some(ends) => !dots(ends).any(|dot| self.written.iter().any(|(_, other, _)| other.overlaps(dot))),
            None => !self
                .other_counters(thing)
                .any(|other| other.overlaps(&upright(room.area.grown(UNMISTAKABLE)))),
        };
        clear && self.is_free(room.area, 0.0)
    }

    fn other_counters(&self, thing: Footprint) -> impl Iterator<Item = &Footprint> {
        self.counters.iter().filter(move |other| **other != thing)
    }

    fn passes_a_counter(&self, room: &Room, thing: Footprint) -> bool {
        let mut along = room.leader.into_iter().flat_map(dots);
        along.any(|dot| self.other_counters(thing).any(|other| other.overlaps(&upright(dot))))
    }

    fn is_free(&self, area: Rect, from_counters: f32) -> bool {
        self.page.holds(area)
            && !self.written.iter().any(|(_, other, _)| other.overlaps(area))
            && !self.counters.iter().any(|counter| counter.overlaps(&upright(area.grown(from_counters))))
            && !self.leaders.iter().flat_map(|(ends, _)| dots(*ends)).any(|dot| dot.overlaps(area))
    }

    fn is_on_wall(&self, area: Rect) -> bool {
        self.walls.iter().any(|wall| wall.overlaps(area))
    }

    pub fn write(self, drawing: &mut Drawing) {
        for (ends, colour) in self.leaders {
            drawing.stroke(Path::line(ends), Pen::new(colour, 1.3));
        }
        for (lines, room, Label { font, colour, .. }) in self.written {
            for (index, line) in lines.iter().enumerate() {
                let at = room.centre().with_y(room.min.y + (index as f32 + 0.5) * line_height(font));
                drawing.write(Text::new(line, at, Align::Centre, font, colour).with_halo(PAPER.faded(0.9)));
            }
        }
    }
}

impl<'a> Room<'a> {
    /// The room that lies this way from a thing, with this gap.
    fn new(lines: &'a [String], font: Font, thing: Footprint, way: Vec2, gap: f32) -> Self {
        let size = block(lines, font);
        let distance = clearing(thing, size / 2.0 + gap, way);
        let area = Rect::around(thing.centre + way * distance, size);
        let end = area.nearest_to(thing.centre);
        let towards = (end - thing.centre).normalize_or(way);
        let start = thing.centre + towards * clearing(thing, Vec2::ZERO, towards);
        let leader = (gap > GAPS[0]).then_some([start, end]);
        // Names read best squarely above, below or beside, on one line, and clear of the facing mark.
        let askew = (way.x * way.y).abs() * 16.0;
        let cost =
            2.0 * gap + 0.15 * distance + askew + 6.0 * way.dot(thing.facing) + 12.0 * lines.len() as f32;
        Self { lines, area, leader, cost }
    }
}

/// How far an upright box must go from the centre of a thing, in some direction, to be clear of it.
fn clearing(thing: Footprint, half: Vec2, way: Vec2) -> f32 {
    let across = thing.facing.perp();
    let along = |axis: Vec2| {
        let thing_reach = thing.half.x * across.dot(axis).abs() + thing.half.y * thing.facing.dot(axis).abs();
        (thing_reach + half.dot(axis.abs())) / way.dot(axis).abs()
    };
    [Vec2::X, Vec2::Y, across, thing.facing].map(along).into_iter().fold(f32::INFINITY, f32::min)
}

fn upright(area: Rect) -> Footprint {
    Footprint { centre: area.centre(), facing: Vec2::Y, half: area.size() / 2.0 }
}

fn line_height(font: Font) -> f32 {
    font.size + 2.0
}

fn block(lines: &[String], font: Font) -> Vec2 {
    Vec2::new(font.widest(lines) + 8.0, lines.len() as f32 * line_height(font))
}

/// Small boxes that cover a line.
fn dots([from, to]: [Vec2; 2]) -> impl Iterator<Item = Rect> {
    let count = (from.distance(to) / 8.0).ceil().clamp(1.0, 400.0);
    (0..count as usize).map(move |n| Rect::around(from.lerp(to, (n as f32 + 0.5) / count), Vec2::splat(5.0)))
}

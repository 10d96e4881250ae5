//! Finds room on a map for names.

use sandtable_table::Vec2;

use super::ground::PAPER;
use super::view::View;
use crate::paint::{Align, Colour, Drawing, Font, Path, Pen, Rect, Text};

const WIDEST: f32 = 170.0;
/// A name farther than this from its thing is joined to it by a line.
const ADJACENT: f32 = 9.0;
/// The directions in which to look for room, best first: below, above, beside, and then between those.
const WAYS: [[f32; 2]; 8] =
    [[0., 1.], [0., -1.], [1., 0.], [-1., 0.], [1., 1.], [-1., 1.], [1., -1.], [-1., -1.]];

/// A name, and how it is written.
pub(super) struct Label {
    pub text: String,
    pub font: Font,
    pub colour: Colour,
}

/// The names on one view, and the ground that they and the counters have taken.
pub(super) struct Labels {
    page: Rect,
    /// The part of the page that a close-up shows, and names.
    enlarged: Option<Rect>,
    taken: Vec<Rect>,
    /// Ground that a name may cover only if it must.
    busy: Vec<Rect>,
    written: Vec<(Vec<String>, Rect, Label)>,
    leaders: Vec<([Vec2; 2], Colour)>,
}

impl Labels {
    /// Starts on a view, and marks on it the part that a close-up shows.
    pub fn new(view: &View, close_up: Option<&View>, drawing: &mut Drawing) -> Self {
        let enlarged =
            close_up.map(|close| Rect::between(view.pixel(close.area.min), view.pixel(close.area.max)));
        let (taken, busy, written, leaders) = Default::default();
        let mut labels = Self { page: drawing.bounds().grown(-3.0), enlarged, taken, busy, written, leaders };
        if let Some((area, close)) = enlarged.zip(close_up) {
            drawing.stroke(area.into(), Pen::new(Colour::INK.faded(0.6), 1.5).dashed(3.0));
            let label = Label { text: close.name.into(), font: Font::italic(17.0), colour: Colour::MUTED };
            labels.beside(
                label,
                Rect::between(area.min, area.min + Vec2::X * 70.0).grown(1.0),
                0.0,
                -Vec2::Y,
            );
        }
        labels
    }

    /// Whether a thing here is this view's to name.
    pub fn is_named_here(&self, thing: Rect) -> bool {
        self.page.contains(thing.centre()) && !self.enlarged.is_some_and(|area| area.holds(thing))
    }

    pub fn keep_clear(&mut self, area: Rect) {
        self.taken.push(area);
    }

    /// Keeps names off a wall, where they can go elsewhere.
    pub fn avoid(&mut self, from: Vec2, to: Vec2) {
        self.busy.extend(dots(from, to));
    }

    /// Puts a name inside an area, as near its middle as there is room. Gives it back if there is none.
    pub fn inside(&mut self, label: Label, area: Rect, holds: impl Fn(Rect) -> bool) -> Option<Label> {
        let lines = label.font.wrap(&label.text, (area.size().x - 8.0).clamp(40.0, WIDEST), 3);
        if lines.join(" ") != label.text {
            return Some(label);
        }
        let size = block(&lines, label.font);
        let steps = [0.0, -0.12, 0.12, -0.24, 0.24, -0.36, 0.36];
        let shifts = steps.iter().flat_map(|x| steps.iter().map(|y| Vec2::new(*x, *y) * area.size()));
        let mut rooms = shifts.map(|shift| Rect::around(area.centre() + shift, size));
        let Some(room) = rooms.find(|room| self.is_free(*room, true) && holds(*room)) else {
            return Some(label);
        };
        self.put(lines, room, label);
        None
    }

    /// Puts a name outside a thing and within `reach` of it, if there is room: by choice towards `best`.
    pub fn beside(&mut self, label: Label, thing: Rect, reach: f32, best: Vec2) {
        let lines = label.font.wrap(&label.text, WIDEST, 2);
        let size = block(&lines, label.font);
        let mut ways = WAYS.map(Vec2::from);
        ways.sort_by_key(|way| (-way.normalize().dot(best) * 4.0).round() as i32);
        let gaps = std::iter::successors(Some(2.0), |gap| Some(gap * 1.15 + 10.0))
            .take_while(|gap| *gap <= reach + 2.0);
        let rooms = gaps.flat_map(|gap| {
            ways.map(|way| Rect::around(thing.centre() + way * ((thing.size() + size) / 2.0 + gap), size))
        });
        let leader = |room: Rect| {
            let end = room.nearest_to(thing.centre());
            Some([thing.nearest_to(end), end]).filter(|[start, end]| start.distance(*end) > ADJACENT)
        };
        let uncrossed = |room: &Rect| {
            let crosses = |dot: Rect| self.written.iter().any(|(_, other, _)| other.overlaps(dot));
            leader(*room).is_none_or(|[start, end]| !dots(start, end).any(crosses))
        };
        let find = |fussy| rooms.clone().filter(|room| self.is_free(*room, fussy)).find(uncrossed);
        let Some(room) = find(true).or_else(|| find(false).filter(|_| reach > 0.0)) else { return };
        if let Some([start, end]) = leader(room) {
            self.taken.extend(dots(start, end));
            self.leaders.push(([start, end], label.colour));
        }
        self.put(lines, room, label);
    }

    fn is_free(&self, room: Rect, fussy: bool) -> bool {
        let clear_of = |areas: &[Rect]| !areas.iter().any(|area| area.overlaps(room));
        self.page.holds(room) && clear_of(&self.taken) && (!fussy || clear_of(&self.busy))
    }

    fn put(&mut self, lines: Vec<String>, room: Rect, label: Label) {
        self.taken.push(room);
        self.written.push((lines, room, label));
    }

    pub fn write(self, drawing: &mut Drawing) {
        for (ends, colour) in self.leaders {
            drawing.stroke(Path::line(ends), Pen::new(colour.faded(0.75), 1.2));
        }
        for (lines, room, Label { font, colour, .. }) in self.written {
            for (index, line) in lines.iter().enumerate() {
                let at = room.centre().with_y(room.min.y + (index as f32 + 0.5) * line_height(font));
                drawing.write(Text::new(line, at, Align::Centre, font, colour).with_halo(PAPER.faded(0.85)));
            }
        }
    }
}

fn line_height(font: Font) -> f32 {
    font.size + 2.0
}

fn block(lines: &[String], font: Font) -> Vec2 {
    Vec2::new(font.widest(lines) + 8.0, lines.len() as f32 * line_height(font))
}

/// Small boxes that cover a line.
fn dots(from: Vec2, to: Vec2) -> impl Iterator<Item = Rect> {
    let count = (from.distance(to) / 8.0).ceil().clamp(1.0, 400.0);
    (0..count as usize).map(move |n| Rect::around(from.lerp(to, (n as f32 + 0.5) / count), Vec2::splat(5.0)))
}

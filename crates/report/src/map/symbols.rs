//! The conventional signs for each look of terrain. Outlines here are in pixels.

use itertools::{Itertools, iproduct};
use sandtable_dice::mix;
use sandtable_rules::program::Look;
use sandtable_table::{Shape, Vec2};

use super::extent;
use crate::paint::{Colour, Drawing, Path, Pen, Rect};

const MASONRY: Colour = Colour::hex(0x453e36);

/// The colours of a look: its ground, and its lines.
pub(super) fn colours(look: Look) -> (Colour, Colour) {
    let (ground, line) = match look {
        Look::Rock => (0xbdb4a3, 0x6a6254),
        Look::Hill => (0xdfd0a3, 0xa5854a),
        Look::Woods => (0xbccf9c, 0x557a43),
        Look::Rough => (0xd9cba6, 0x8d7a4b),
        Look::Water => (0xb3d5e0, 0x4f8fa8),
        Look::Road => (0xf6eed8, 0xa38b5c),
        Look::Camp => (0xe6dcb8, 0x8b7d55),
        Look::Town => (0xdccfbb, 0x80695a),
        Look::Building => (0xdcc3a0, 0x453e36),
        Look::Floor => (0xf7f2e1, 0x958a70),
        Look::Wall => (0x8c8375, 0x453e36),
        Look::Door => (0xf0b64a, 0x6e4a12),
        Look::Zone => (0x6f6a8f, 0x6f6a8f),
        Look::Objective => (0xe0a81a, 0x9c6d00),
    };
    let opacity = match look {
        Look::Zone => 0.06,
        Look::Objective => 0.25,
        _ => 1.0,
    };
    (Colour::hex(ground).faded(opacity), Colour::hex(line))
}

pub(super) fn area(drawing: &mut Drawing, look: Look, outline: Vec<Vec2>) {
    let (ground, ink) = colours(look);
    let fine = Pen::new(ink, 1.3);
    let edge = match look {
        Look::Building => Pen::new(ink, 3.0),
        Look::Zone | Look::Objective => Pen::new(ink, 2.0).dashed(8.0),
        Look::Rough | Look::Camp | Look::Town => fine.dashed(4.0),
        _ => Pen::new(ink, 1.6),
    };
    drawing.outlined(Path::polygon(outline.iter().copied()), ground, edge);
    let (shape, page) = (Shape::Area(outline), drawing.bounds());
    let strew = |spacing, sign: fn(Vec2) -> Path| scatter(&shape, page, spacing).map(sign).collect::<Path>();
    match look {
        Look::Hill => contours(drawing, &shape, ground, ink),
        Look::Rock => {
            contours(drawing, &shape, ground, ink);
            drawing.stroke(hachures(&shape, page), fine);
        }
        Look::Woods => drawing.outlined(strew(22.0, |at| Path::circle(at, 7.0)), Colour::hex(0x8fb074), fine),
        Look::Rough => drawing.stroke(strew(20.0, tuft), fine),
        Look::Water => drawing.stroke(strew(30.0, ripple), Pen::new(ink.faded(0.6), 1.3)),
        Look::Camp => drawing.outlined(strew(30.0, tent), Colour::hex(0xfcfaf1), fine),
        Look::Town => drawing.outlined(strew(26.0, house), Colour::hex(0xb59a86), fine),
        Look::Road
        | Look::Building
        | Look::Floor
        | Look::Wall
        | Look::Door
        | Look::Zone
        | Look::Objective => {}
    }
}

/// A roof or an upper floor: a dashed line just outside the walls, like eaves on a plan.
pub(super) fn overhead(drawing: &mut Drawing, outline: Vec<Vec2>) {
    let centre = extent(&outline).centre();
    let eaves = outline.into_iter().map(|corner| corner + (corner - centre).signum() * 7.0);
    drawing.stroke(Path::polygon(eaves), Pen::new(Colour::hex(0x8a5a22), 2.0).dashed(5.0));
}

pub(super) fn line(drawing: &mut Drawing, look: Look, points: &[Vec2], weight: f32) {
    let (ground, ink) = colours(look);
    let path = Path::line(points.iter().copied());
    match look {
        Look::Zone | Look::Objective | Look::Floor => drawing.stroke(path, Pen::new(ink, 2.5).dashed(5.0)),
        Look::Wall | Look::Building => {
            drawing.stroke(path, Pen::new(MASONRY, weight));
            let ends = points.first().into_iter().chain(points.last());
            drawing.fill(ends.map(|end| Path::circle(*end, weight * 0.8)).collect(), MASONRY);
        }
        Look::Woods => {
            let bushes = along(points.iter().copied().tuple_windows(), 9.0, drawing.bounds());
            let bushes = bushes.map(|(at, _)| Path::circle(at, 5.5)).collect();
            drawing.outlined(bushes, Colour::hex(0x8fb074), Pen::new(ink, 1.3));
        }
        _ => {
            drawing.stroke(path.clone(), Pen::new(ink, weight + 5.0));
            drawing.stroke(path, Pen::new(ground, weight + 2.0));
        }
    }
}

/// Smaller and darker copies of the outline, as far as they stay inside it.
fn contours(drawing: &mut Drawing, shape: &Shape, ground: Colour, ink: Colour) {
    let centre = shape.centre();
    for (size, depth) in [(0.7, 0.12), (0.4, 0.24)] {
        let ring: Vec<_> = shape.points().iter().map(|corner| centre.lerp(*corner, size)).collect();
        if ring
            .iter()
            .circular_tuple_windows()
            .all(|(a, b)| shape.contains(*a) && shape.contains(a.midpoint(*b)))
        {
            drawing.outlined(Path::polygon(ring), ground.towards(ink, depth), Pen::new(ink.faded(0.7), 1.0));
        }
    }
}

/// Short strokes inwards from the edge, for cliffs.
fn hachures(shape: &Shape, page: Rect) -> Path {
    let edges = shape.points().iter().copied().circular_tuple_windows();
    let stroke = |(index, (at, direction)): (usize, (Vec2, Vec2))| {
        let length = if index % 2 == 0 { 10.0 } else { 6.0 };
        let inwards = [1.0, -1.0].map(|way| at + direction.perp() * way * length);
        inwards.into_iter().find(|end| shape.contains(*end)).map(|end| Path::line([at, end]))
    };
    along(edges, 6.0, page).enumerate().filter_map(stroke).collect()
}

/// Evenly spaced points on the page along some edges, each with its edge's direction.
fn along(
    edges: impl Iterator<Item = (Vec2, Vec2)>,
    spacing: f32,
    page: Rect,
) -> impl Iterator<Item = (Vec2, Vec2)> {
    let points = edges.flat_map(move |(from, to)| {
        let count = (from.distance(to) / spacing).round().max(1.0);
        (0..count as usize)
            .map(move |n| (from.lerp(to, (n as f32 + 0.5) / count), (to - from).normalize_or_zero()))
    });
    points.filter(move |(at, _)| page.contains(*at))
}

/// Points strewn over a shape and clear of its edge, the same every time.
fn scatter(shape: &Shape, page: Rect, spacing: f32) -> impl Iterator<Item = Vec2> {
    const CLEARANCE: f32 = 7.0;
    let area = extent(shape.points()).within(page);
    let (centre, reach) = (area.centre(), (area.size() / spacing / 2.0).ceil().as_ivec2());
    let point = move |(column, row): (i32, i32)| {
        let [x, y, ..] =
            mix(&[column as u64, row as u64]).to_le_bytes().map(|byte| f32::from(byte) / 255.0 - 0.5);
        let jitter = if (column, row) == (0, 0) { Vec2::ZERO } else { Vec2::new(x, y) * 0.4 };
        centre + (Vec2::new(column as f32 + (row & 1) as f32 / 2.0, row as f32) + jitter) * spacing
    };
    let clear = |at: &Vec2| {
        [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().all(|way| shape.contains(*at + *way * CLEARANCE))
    };
    iproduct!(-reach.x..=reach.x, -reach.y..=reach.y).map(point).filter(clear)
}

fn offsets<const N: usize>(at: Vec2, points: [[f32; 2]; N]) -> [Vec2; N] {
    points.map(|offset| at + Vec2::from(offset))
}

fn tuft(at: Vec2) -> Path {
    [-4.0, 0.0, 4.0]
        .into_iter()
        .map(|x| Path::line(offsets(at, [[x / 2.0, 3.0], [x, x.abs() / 2.0 - 4.0]])))
        .collect()
}

fn ripple(at: Vec2) -> Path {
    Path::line(offsets(at, [[-6.0, 1.0], [-3.0, -1.0], [0.0, 1.0], [3.0, -1.0], [6.0, 1.0]]))
}

fn tent(at: Vec2) -> Path {
    Path::polygon(offsets(at, [[-7.0, 5.0], [0.0, -7.0], [7.0, 5.0]]))
}

fn house(at: Vec2) -> Path {
    Rect::around(at, Vec2::new(13.0, 9.0)).into()
}

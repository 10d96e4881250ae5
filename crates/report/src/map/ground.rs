//! The table and its terrain.

use std::f32::consts::FRAC_PI_3;

use itertools::{Itertools, iproduct};
use sandtable_resolver::Setup;
use sandtable_resolver::scene::Terrain;
use sandtable_rules::program::{Look, TerrainKind};
use sandtable_table::{Shape, Surface, Vec2};

use super::view::View;
use super::{extent, symbols};
use crate::paint::{Colour, Drawing, Path, Pen};

pub(super) const PAPER: Colour = Colour::hex(0xece9d2);
const GRID: Colour = Colour::hex(0x6b6440);

/// From the lowest layer of the map to the highest.
const LAYERS: [Look; 14] = [
    Look::Hill,
    Look::Rough,
    Look::Rock,
    Look::Woods,
    Look::Water,
    Look::Road,
    Look::Camp,
    Look::Town,
    Look::Floor,
    Look::Building,
    Look::Zone,
    Look::Objective,
    Look::Wall,
    Look::Door,
];

pub(super) fn kind_of<'a>(setup: &'a Setup, feature: &Terrain) -> &'a TerrainKind {
    &setup.program.terrain_kinds[usize::from(feature.kind)]
}

pub(super) fn is_area(feature: &Terrain) -> bool {
    matches!(feature.shape, Shape::Area(_))
}

/// Whether a place lies over a lower one, as a roof does, and so must not hide it.
pub(super) fn is_overhead(setup: &Setup, feature: &Terrain) -> bool {
    let level = |feature: &Terrain| feature.capacity.map(|_| kind_of(setup, feature).level);
    let covers = |lower: &Terrain| level(lower).is_some_and(|lower| Some(lower) < level(feature));
    setup.scene.terrain.iter().any(|lower| covers(lower) && feature.shape.contains(lower.shape.centre()))
}

pub(super) fn draw(setup: &Setup, view: &View) -> Drawing {
    let mut drawing = Drawing::new(view.size().x, view.size().y);
    drawing.fill(drawing.bounds().into(), PAPER);
    let order = |feature: &&Terrain| {
        let layer = LAYERS.iter().position(|look| *look == kind_of(setup, feature).look);
        let area = extent(feature.shape.points()).size().element_product();
        (!is_area(feature), is_overhead(setup, feature), layer, -(area * 100.0) as i64)
    };
    let visible =
        setup.scene.terrain.iter().filter(|it| extent(it.shape.points()).grown(0.1).overlaps(view.area));
    let (land, built): (Vec<_>, Vec<_>) = visible
        .sorted_by_cached_key(order)
        .partition(|feature| is_area(feature) && feature.capacity.is_none());
    let draw_all = |drawing: &mut Drawing, features: Vec<&Terrain>| {
        for feature in features {
            draw_feature(drawing, setup, feature, view.pixels(feature.shape.points()), view.scale);
        }
    };
    draw_all(&mut drawing, land);
    draw_grid(&mut drawing, setup, view);
    draw_all(&mut drawing, built);
    drawing
}

/// Draws a feature with this outline, which for the key is not its own.
pub(super) fn draw_feature(
    drawing: &mut Drawing,
    setup: &Setup,
    feature: &Terrain,
    outline: Vec<Vec2>,
    scale: f32,
) {
    let look = kind_of(setup, feature).look;
    if is_overhead(setup, feature) {
        symbols::overhead(drawing, outline);
    } else if is_area(feature) {
        symbols::area(drawing, look, outline);
    } else {
        symbols::line(drawing, look, &outline, (scale * 0.3).clamp(3.0, 8.0));
    }
}

fn draw_grid(drawing: &mut Drawing, setup: &Setup, view: &View) {
    let surface = setup.scene.surface;
    if surface == Surface::Hexes {
        return drawing.stroke(hexes(view, setup.ground.size()), Pen::new(GRID.faded(0.4), 1.2));
    }
    let (step, opacity) = match surface {
        Surface::Squares => ((6.0 / view.scale).ceil(), 0.4),
        _ => (view.step(setup.program.distance_unit), 0.15),
    };
    let ([across, up], size) = (view.multiples(step), view.size());
    let crisp = |value: f32| view.pixel(Vec2::splat(value)).round() + 0.5;
    let upright = across.into_iter().map(crisp).map(|at| [at.with_y(0.0), at.with_y(size.y)]);
    let level = up.into_iter().map(crisp).map(|at| [at.with_x(0.0), at.with_x(size.x)]);
    drawing.stroke(upright.chain(level).map(Path::line).collect(), Pen::new(GRID.faded(opacity), 1.0));
}

fn hexes(view: &View, table: Vec2) -> Path {
    const SMALLEST: f32 = 8.0;
    if view.scale < SMALLEST {
        return Path::default();
    }
    let centre = |(column, row)| Surface::Hexes.cell_centre(column, row);
    let corner = Vec2::from_angle(FRAC_PI_3 / 2.0).rotate(centre((1, 0)) - centre((0, 0))) / 3_f32.sqrt();
    let hex = |centre: Vec2| {
        Path::polygon(
            (0..6).map(|n| view.pixel(centre + Vec2::from_angle(n as f32 * FRAC_PI_3).rotate(corner))),
        )
    };
    let most = (table * 1.2).ceil().as_ivec2();
    let on_table =
        |centre: &Vec2| (*centre + 0.25).cmplt(table).all() && view.area.grown(1.0).contains(*centre);
    iproduct!(0..most.x, 0..most.y).map(centre).filter(on_table).map(hex).collect()
}

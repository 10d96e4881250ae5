//! Maps of the table. The ground is drawn here once, for PNG files and for pages alike.

mod counters;
mod ground;
mod heat;
mod key;
mod labels;
mod names;
mod symbols;
mod view;

use sandtable_resolver::Setup;
use sandtable_table::{Surface, Vec2};
use serde::Serialize;

pub(crate) use counters::{Counter, Counters};
pub(crate) use heat::heat_chart;
use labels::Labels;
use view::View;

use crate::chart::{Chart, MARGIN, WIDTH};
use crate::paint::{Colour, Drawing, Font, Rect};

/// The most room that one view of the table may take.
const FULL_SIZE: Vec2 = Vec2::new(WIDTH - 2.0 * MARGIN - view::RULER.x, 1150.0);
const CAPTION: Font = Font::bold(24.0);

/// The table and its deployment as a PNG file, or `None` if the scenario has no table.
pub fn map_png(title: &str, setup: &Setup) -> Option<Vec<u8>> {
    deployment_chart(title, setup).map(|chart| chart.png())
}

pub(crate) fn deployment_chart(title: &str, setup: &Setup) -> Option<Chart> {
    if setup.scene.surface == Surface::None {
        return None;
    }
    let views = View::all(setup, FULL_SIZE);
    let counters = Counters::deployed(setup);
    let mut chart = Chart::new(title, key::subtitle(setup));
    for (index, view) in views.iter().enumerate() {
        let mut drawing = ground::draw(setup, view);
        let mut labels = Labels::new(view, views.get(index + 1), &mut drawing);
        names::draw_forces(setup, &counters, view, &mut drawing, &mut labels);
        names::name_terrain(setup, view, &mut labels);
        labels.write(&mut drawing);
        let mut panel = Drawing::new(WIDTH, 0.0);
        if index > 0 {
            panel.append_text("The dotted box, enlarged", MARGIN, CAPTION, Colour::INK);
            panel.height += 12.0;
        }
        panel.append(view.with_rulers(drawing, setup));
        chart = chart.with_drawing(panel);
    }
    Some(chart.with_drawing(key::draw(setup, &counters, &views[0])))
}

/// The ground without its units, as `web/map.js` draws it.
#[derive(Clone, Debug, Serialize)]
pub struct Atlas {
    /// The whole table, and then a close-up of its buildings if they are small. None with no table.
    sheets: Vec<Sheet>,
    terrain: Vec<Outline>,
    key: Drawing,
}

#[derive(Clone, Debug, Serialize)]
struct Sheet {
    #[serde(flatten)]
    view: View,
    drawing: Drawing,
}

/// A terrain feature, in the table's coordinates.
#[derive(Clone, Debug, Serialize)]
struct Outline {
    name: String,
    points: Vec<[f32; 2]>,
    closed: bool,
}

impl Atlas {
    /// The sheets of a set-up.
    pub fn new(setup: &Setup) -> Self {
        let views = View::all(setup, FULL_SIZE);
        let sheet = |(index, view): (usize, &View)| {
            let mut drawing = ground::draw(setup, view);
            let mut labels = Labels::new(view, views.get(index + 1), &mut drawing);
            names::leave_room_for_tokens(setup, view, &mut labels);
            names::name_places(setup, view, &mut labels);
            names::name_terrain(setup, view, &mut labels);
            labels.write(&mut drawing);
            Sheet { view: *view, drawing }
        };
        let outlines = setup.scene.terrain.iter().map(|feature| Outline {
            name: feature.name.clone(),
            points: feature.shape.points().iter().map(|point| point.to_array()).collect(),
            closed: ground::is_area(feature),
        });
        Self {
            sheets: views.iter().enumerate().map(sheet).collect(),
            terrain: outlines.collect(),
            key: key::terrain_legend(setup).drawing(key::FONT),
        }
    }

    /// The counter of each unit of the roster, where it starts or comes on. There are none without a table.
    pub fn deployment(setup: &Setup) -> Vec<impl Serialize + use<>> {
        let counters = Counters::deployed(setup);
        let roster = (0..setup.scene.units.len()).filter(|_| setup.scene.surface != Surface::None);
        roster.map(|slot| counters.get(slot).unwrap_or_else(|| counters.entry(setup, slot))).collect()
    }
}

/// The box around some points of a shape, which always has some.
fn extent(points: &[Vec2]) -> Rect {
    Rect::enclosing(points.iter().copied()).unwrap_or(Rect::between(Vec2::ZERO, Vec2::ZERO))
}

//! Pieces in places: where they may go, and the footprints that they are given there.

use glam::Vec2;

use super::Board;
use crate::footprint::{FLUSH, Footprint};
use crate::ground::{Graph, Ground, NodeSet, Spot};
use crate::outline::Outline;

const SCALES: [f32; 8] = [1.0, 0.8, 0.6, 0.45, 0.3, 0.2, 0.1, 0.02];
/// Where a piece may stand in a rank, in its own widths from the centre.
const FILES: [f32; 7] = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0];
/// Where ranks may form, in the piece's own depths from the first.
const RANKS: [f32; 6] = [0.0, 1.0, 2.0, 3.0, -1.0, -2.0];

impl Board {
    /// Whether a piece is in a place already, or there is room for it.
    pub(crate) fn admits(&self, ground: &Ground, piece: usize, place: usize) -> bool {
        self.ground_of(piece).contains(place)
            || self.figures[piece] <= self.room_for(ground, place, self.piece(piece).side)
    }

    /// The middles and posts where a piece's enemies stand.
    pub(crate) fn held_against(&self, piece: usize) -> NodeSet {
        (self.stationed & self.enemies(piece))
            .iter()
            .filter_map(|enemy| Graph::node(self.spot(enemy)))
            .collect()
    }

    /// The footprint that a piece gets at a spot in a place. `facing` applies in the middle, and
    /// a point to `face` applies anywhere. Enemies at the spot override both.
    pub(crate) fn lodge(
        &self,
        ground: &Ground,
        piece: usize,
        spot: Spot,
        facing: Vec2,
        face: Option<Vec2>,
    ) -> Footprint {
        let mut half = self.size(piece) / 2.0;
        let Some(place) = ground.place_of(spot) else { return self.footprint(piece) };
        let outline = ground.outline(place);
        let company = self.stationed.iter().filter(|&it| it != piece && self.spot(it) == spot);
        let enemies = company.clone().filter(|&other| self.are_enemies(piece, other));
        let enemy = enemies.min_by_key(|&other| self.touching(other).len()).map(|it| self.footprint(it));
        let (mut first, mut frontage) = if let Spot::Post { portal, end } = spot {
            let sill = ground.sills(portal, end)[0];
            half.x = half.x.min(sill.half.x - FLUSH).max(FLUSH);
            let flush = |half: Vec2| Footprint {
                centre: sill.centre + sill.facing * (half.y + FLUSH),
                facing: -sill.facing,
                half,
            };
            (shrink(outline, half, flush), sill.half.x)
        } else {
            let (centre, facing) =
                enemy.map_or((ground.point_of(spot), facing), |it| (it.centre, -it.facing));
            (shrink(outline, half, |half| Footprint { centre, facing, half }), f32::INFINITY)
        };
        if let Some(enemy) = enemy {
            let in_line = first.shifted(first.right() * first.local(enemy.centre - first.centre).x);
            (first, frontage) = (if outline.holds(&in_line) { in_line } else { first }, 0.0);
        }
        let mut footprint = first;
        if company.clone().next().is_some() {
            let is_free = |slot: &Footprint| {
                !company.clone().any(|other| slot.overlaps(&self.footprint(other))) && outline.holds(slot)
            };
            footprint = slots(first, frontage).find(is_free).unwrap_or(first);
        }
        match enemy.map(|enemy| enemy.centre).or(face) {
            Some(point) => {
                shrink(outline, footprint.half, |half| Footprint { half, ..footprint.turned_to(point) })
            }
            None => footprint,
        }
    }
}

/// The largest version of a footprint that the outline holds.
fn shrink(outline: &Outline, half: Vec2, sized: impl Fn(Vec2) -> Footprint) -> Footprint {
    let mut sizes = SCALES.into_iter().map(|scale| sized(half * scale));
    sizes.find(|footprint| outline.holds(footprint)).unwrap_or_else(|| sized(half * SCALES[SCALES.len() - 1]))
}

/// The positions beside and behind the first, within `frontage` of its centre line.
fn slots(first: Footprint, frontage: f32) -> impl Iterator<Item = Footprint> {
    let pitch = first.half * 2.0 + FLUSH;
    RANKS.into_iter().flat_map(move |rank| {
        let files = FILES
            .into_iter()
            .take_while(move |&file| file == 0.0 || file.abs() * pitch.x + first.half.x <= frontage + 0.02);
        files.map(move |file| first.shifted(first.right() * file * pitch.x - first.facing * rank * pitch.y))
    })
}

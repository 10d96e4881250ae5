//! The part of the lore that is worked out before the first game.

use sandtable_resolver::{Game, Setup, State};
use sandtable_rules::program::{Menu, Owner, Type};
use sandtable_table::{FeatureSet, PieceSet, Surface, Vec2};

use super::character::Character;
use super::digest::{Digest, Purpose};
use super::footing::Shelters;
use super::kinds::{self, Kind, Posture};
use super::lab::{Lab, OUT_OF_REACH};
use super::landmarks::Landmarks;
use super::portals::{Means, Passage};
use super::prizes::{Payment, Prize};
use super::reaches::Presents;
use super::scholar::{Findings, Scholar};
use super::steps::nearness;

/// How many units a skirmish has. Instinct has had no practice with fewer. With more it halves the speed of play,
/// which is worth while only where ground scores every turn, since reckoning alone does poorly there.
const SKIRMISH: std::ops::RangeInclusive<usize> = 6..=16;

/// Lists are by kind unless they say otherwise.
pub(crate) struct Primer {
    pub digest: Digest,
    pub landmarks: Landmarks,
    pub kinds: Vec<Kind>,
    /// By slot.
    pub kind_of: Vec<usize>,
    /// By side, if the game is a skirmish.
    pub characters: [Character; 2],
    /// By side: how many units it has.
    pub roster_sizes: [usize; 2],
    /// The worth of a point of strength.
    pub prices: Vec<f32>,
    pub prizes: Vec<Vec<Prize>>,
    /// Whether any ground scores as the game goes on, and whether any can end it.
    pub scores_by_the_turn: bool,
    pub ends_at_once: bool,
    /// By feature: the slots to which it is a prize.
    pub claimants: Vec<PieceSet>,
    /// Whether any unit starts with a deed to do. If none does, none is looked for in play.
    pub has_deeds: bool,
    pub means: Vec<Vec<Means>>,
    /// The portals that a kind can get through by its own efforts, from each of their ends.
    pub forcible: Vec<[FeatureSet; 2]>,
    /// By side: the portals that some of it can open for the rest.
    pub openable: [FeatureSet; 2],
    /// Then by action: the distance between centres beyond which it is never any use.
    pub reaches: Vec<Vec<f32>>,

    pub shelters: Vec<Shelters>,
    pub presents: Vec<Presents>,
    pub portals: FeatureSet,
    /// The distance between units that touch: one step on a grid.
    pub contact_gap: f32,
    has_table: bool,
    pub has_places: bool,
    /// Whether units that touch are locked in a fight. On a grid they may be no more than neighbours.
    pub contact_is_melee: bool,
    /// The longest diagonal of any unit.
    pub widest: f32,
    /// Across the table and back: a longer move is no more use.
    pub(super) longest_march: f32,
    /// By unit of the roster, then by menu: see [`Primer::repertoire`].
    repertoires: Vec<Vec<Vec<u16>>>,
    /// The gaps worth trying in experiments.
    pub(super) gaps: Vec<Vec<f32>>,
    /// The starting posture.
    pub(super) plain: Vec<Posture>,
    /// By side: the kind with most figures.
    pub(super) typical: [usize; 2],
    /// By feature: the first that the rules treat the same.
    pub(super) first_alike: Vec<usize>,
    pub(super) harms_unbidden: bool,
    /// By side.
    pub(super) blanks: [State; 2],
}

impl Primer {
    /// Reads the book, and then fills in the rest by experiment.
    pub(super) fn new(setup: &Setup, findings: &mut Findings) -> Self {
        let (mut primer, lab) = (Self::from_the_text(setup), &mut Lab::new(setup));
        let has_decisions = !setup.program.menus.is_empty() || !setup.program.choices.is_empty();
        if has_decisions && (0..2).all(|side| primer.kinds.iter().any(|kind| kind.side == side)) {
            let mut scholar = Scholar { primer: &primer, findings, lab };
            let (harms_unbidden, contact_is_melee) = (scholar.harms_unbidden(), scholar.contact_is_melee());
            let presents = (0..primer.kinds.len()).map(|kind| scholar.presents(kind)).collect();
            primer = Primer { harms_unbidden, contact_is_melee, presents, ..primer };
            primer.prices = Scholar { primer: &primer, findings, lab }.prices();
            let mut scholar = Scholar { primer: &primer, findings, lab };
            let has_deeds = (0..primer.kinds.len()).any(|kind| {
                let plain = scholar.plain(kind);
                !scholar.deeds(plain).is_empty()
            });
            let prizes = |kind| match scholar.prizes(kind) {
                prizes if prizes.is_empty() && has_deeds => scholar.prizes_after_deeds(kind),
                prizes => prizes,
            };
            let prizes = (0..primer.kinds.len()).map(prizes).collect();
            let means = (0..primer.kinds.len()).map(|kind| scholar.means(kind)).collect();
            let shelters = (0..primer.kinds.len()).map(|kind| scholar.shelters(kind)).collect();
            let reaches = (0..primer.kinds.len()).map(|kind| scholar.reaches(kind)).collect();
            primer = Primer { has_deeds, prizes, means, shelters, reaches, ..primer };
            primer.note_prizes();
            if primer.is_skirmish() {
                let mut scholar = Scholar { primer: &primer, findings, lab };
                primer.characters = [0, 1].map(|side| scholar.character(side));
            }
            primer.note_ways_through(setup);
        }
        primer
    }

    fn from_the_text(setup: &Setup) -> Self {
        let (digest, blanks) = (Digest::new(&setup.program), Lab::blanks(setup));
        let (kinds, kind_of) = kinds::kinds(setup);
        let plain = |(index, kind): (usize, &Kind)| Posture {
            figures: kind.figures,
            ..Posture::of(setup, &blanks[kind.side], &digest.tracked, index, kind.slot)
        };
        let contact_gap = f32::from(setup.scene.surface.is_grid());
        let typical = |side: usize| {
            let own = (0..kinds.len()).filter(|&kind| kinds[kind].side == side);
            own.max_by_key(|&kind| kinds[kind].total_figures).unwrap_or(0)
        };
        Self {
            landmarks: Landmarks::new(&setup.ground),
            roster_sizes: [0, 1].map(|side| (setup.side_slots(side) & setup.roster_slots()).len()),
            characters: Default::default(),
            prices: vec![0.0; kinds.len()],
            prizes: vec![Vec::new(); kinds.len()],
            claimants: vec![PieceSet::EMPTY; setup.scene.terrain.len()],
            scores_by_the_turn: false,
            ends_at_once: false,
            has_deeds: false,
            means: vec![Vec::new(); kinds.len()],
            forcible: vec![[FeatureSet::EMPTY; 2]; kinds.len()],
            openable: [FeatureSet::EMPTY; 2],
            reaches: vec![vec![f32::INFINITY; setup.program.actions.len()]; kinds.len()],
            shelters: vec![Shelters::default(); kinds.len()],
            portals: (0..setup.scene.terrain.len())
                .filter(|&it| setup.scene.terrain[it].joins.is_some())
                .collect(),
            gaps: kinds.iter().map(|kind| gaps(setup, kind, contact_gap)).collect(),
            has_table: setup.scene.surface != Surface::None,
            has_places: setup.scene.terrain.iter().any(|terrain| terrain.capacity.is_some()),
            widest: setup.scene.units.iter().map(|unit| unit.size.length()).fold(0.0, f32::max),
            longest_march: setup.scene.size.length().max(1.0),
            repertoires: repertoires(setup, &digest),
            plain: kinds.iter().enumerate().map(plain).collect(),
            typical: [0, 1].map(typical),
            first_alike: first_alike(setup),
            harms_unbidden: false,
            presents: vec![Presents::Anything; kinds.len()],
            contact_is_melee: true,
            contact_gap,
            digest,
            kinds,
            kind_of,
            blanks,
        }
    }

    /// Whether a veteran plays the game with [instinct](crate::instinct) as well as by reckoning.
    pub fn is_skirmish(&self) -> bool {
        let is_open = self.has_table && !self.has_places && self.portals.is_empty();
        let units = self.roster_sizes.iter().sum();
        let is_of_a_size = SKIRMISH.contains(&units) || units > *SKIRMISH.end() && self.scores_by_the_turn;
        is_open && is_of_a_size && !self.ends_at_once
    }

    fn note_prizes(&mut self) {
        [self.scores_by_the_turn, self.ends_at_once] = [Payment::ByTheTurn, Payment::AtOnce]
            .map(|when| self.prizes.iter().flatten().any(|prize| prize.pays == when));
        for (slot, &kind) in self.kind_of.iter().enumerate() {
            self.prizes[kind].iter().for_each(|prize| self.claimants[prize.feature].insert(slot));
        }
    }

    fn note_ways_through(&mut self, setup: &Setup) {
        let opens_to_unit =
            |&portal: &usize| self.digest.opens_to_unit[usize::from(setup.scene.terrain[portal].kind)];
        let open_to_all: FeatureSet = self.portals.iter().filter(opens_to_unit).collect();
        for (kind, means) in self.means.iter().enumerate() {
            let from = |end: usize| means.iter().filter(move |it| it.from_end[end]).map(|it| it.portal);
            self.forcible[kind] = [0, 1].map(|end| from(end).collect::<FeatureSet>() | open_to_all);
            self.openable[self.kinds[kind].side] |=
                means.iter().filter(|it| it.passage == Passage::Opens).map(|it| it.portal).collect();
        }
    }

    pub(super) fn is_able(&self, kind: usize, action: u16) -> bool {
        self.repertoires[self.kinds[kind].slot].iter().any(|menu| menu.contains(&action))
    }

    /// The unit that stands in for a posture's kind.
    pub(super) fn slot(&self, posture: &Posture) -> usize {
        self.kinds[posture.kind].slot
    }

    /// The actions at a menu that a unit of the roster could ever take, strikes first.
    #[inline]
    pub fn repertoire(&self, unit: usize, menu: u16) -> &[u16] {
        &self.repertoires[unit][usize::from(menu)]
    }

    /// A unit's prizes or, if it can take none, those of the friends whom it can help.
    pub fn prizes_in_view(&self, slot: usize) -> &[Prize] {
        let (own, side) = (self.kind_of[slot], self.kinds[self.kind_of[slot]].side);
        let kinds = [own].into_iter().chain((0..self.kinds.len()).filter(|&it| self.kinds[it].side == side));
        kinds.map(|kind| &self.prizes[kind][..]).find(|it| !it.is_empty()).unwrap_or_default()
    }

    /// The share of all that ground can win which a unit has by standing on some.
    #[inline]
    pub fn prize_under(&self, slot: usize, ground: FeatureSet) -> f32 {
        let prizes = self.prizes[self.kind_of[slot]].iter();
        prizes.filter(|prize| ground.contains(prize.feature)).map(|prize| prize.worth).sum()
    }

    /// The same, for a unit at a point from which it may soon reach some.
    #[inline]
    pub fn prize_at_hand(&self, slot: usize, point: Vec2, pace: f32) -> f32 {
        let worths = self.prizes[self.kind_of[slot]].iter().filter_map(|prize| {
            let near = nearness(self.landmarks.of(prize.feature).first()?.point.distance(point), pace);
            Some(prize.worth * near * near * near)
        });
        worths.sum()
    }

    /// The worth of a point of a unit's strength.
    #[inline]
    pub fn price(&self, slot: usize) -> f32 {
        self.prices[self.kind_of[slot]]
    }
}

fn repertoires(setup: &Setup, digest: &Digest) -> Vec<Vec<Vec<u16>>> {
    let mut game = Game::new(setup);
    let mut repertoire = |unit: usize, menu: &Menu| {
        let mut actions = menu.actions.clone();
        actions.retain(|&action| game.holds(game.action(action).ever, unit, None).unwrap_or(true));
        actions.sort_by_key(|&action| digest.purpose(action) != Purpose::Strike);
        actions
    };
    (0..setup.scene.units.len())
        .map(|unit| setup.program.menus.iter().map(|menu| repertoire(unit, menu)).collect())
        .collect()
}

/// The far edge of every range band that the book might have for a kind.
fn gaps(setup: &Setup, kind: &Kind, contact_gap: f32) -> Vec<f32> {
    let own = (setup.program.fields_of(Owner::Unit).iter().zip(&setup.unit(kind.slot).values))
        .filter(|(field, _)| field.ty == Type::Distance)
        .map(|(_, &value)| Type::Distance.to_f64(value) as f32);
    let book = setup.program.distances.iter().map(|distance| distance.to_f32());
    // Books often halve or double a weapon's range.
    let scaled = own.flat_map(|range| [range / 2.0, range, range * 2.0]);
    let mut gaps: Vec<f32> = book.chain(scaled).filter(|&gap| gap > contact_gap).collect();
    gaps.push(OUT_OF_REACH);
    gaps.sort_by(f32::total_cmp);
    gaps.dedup();
    gaps
}

fn first_alike(setup: &Setup) -> Vec<usize> {
    let (terrain, fields) = (&setup.scene.terrain, setup.program.fields_of(Owner::Terrain));
    let alike = |a: usize, b: usize| {
        let agree = |it: usize| {
            matches!(fields[it].ty, Type::Thing(_)) || terrain[a].values[it] == terrain[b].values[it]
        };
        terrain[a].kind == terrain[b].kind && (0..fields.len()).all(agree)
    };
    (0..terrain.len())
        .map(|feature| (0..feature).find(|&other| alike(other, feature)).unwrap_or(feature))
        .collect()
}

//! A program and a scene, checked against each other and indexed for play.

mod deployment;
mod names;

use std::ops::Range;

use sandtable_rules::Program;
use sandtable_rules::program::{self, Owner, Routine, Span};
use sandtable_table::{Feature, Going, Ground, MAX_PIECES, PieceSet, Role};

use crate::State;
use crate::fields::{Reset, mask_of};
use crate::scene::{Scene, Terrain, Unit};
use crate::shortcuts::{Shortcut, Shortcuts};
use crate::surveys::Influences;

/// All that stays the same through every game of a scenario.
///
/// Units are known by their *slot*. The roster fills the first slots, and each unit then has one more for
/// every party that it may send off.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The rules.
    pub program: Program,
    /// The ground and the forces.
    pub scene: Scene,
    /// The terrain's geometry.
    pub ground: Ground,
    pub(crate) slots: Vec<Slot>,
    pub(crate) side_slots: [PieceSet; 2],
    pub(crate) command_slots: Vec<PieceSet>,
    /// By unit of the roster.
    pub(crate) party_slots: Vec<PieceSet>,
    /// How each feature treats everybody, but for those in `computed_going`.
    pub(crate) fixed_going: Vec<Going>,
    pub(crate) computed_going: Vec<(usize, Routine)>,
    pub(crate) going_influences: Option<Influences>,
    /// By [`Span`].
    pub(crate) resets: [Vec<Reset>; 3],
    pub(crate) shortcuts: Shortcuts,
    /// By kind of terrain, the features that are of it or of one declared `like` it.
    pub(crate) features_of_kind: Vec<PieceSet>,
    blocks: [Block; 5],
    endings: Vec<String>,
    opening: State,
}

/// Why a scene cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SetupError {
    /// The thing at fault, if it is one thing.
    pub thing: Option<(Owner, usize)>,
    /// What is wrong.
    pub message: String,
}

/// What the interpreter asks most often about a unit or party.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub roster_index: u16,
    pub side: u8,
}

/// Where the fields of one kind of thing lie among a state's cells.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    first_cell: usize,
    fields: usize,
    things: usize,
    /// How many things there are of the kinds before this.
    first_thing: usize,
}

/// The endings that the resolver decides by itself. They follow the book's own.
#[derive(Clone, Copy)]
pub(crate) enum Ending {
    WipedOut,
    BothWipedOut,
    OutOfTurns,
}

const ENDINGS: [&str; 3] = ["the enemy was wiped out", "both sides were wiped out", "the turns ran out"];

impl Setup {
    /// Lays out the terrain and deploys the forces, or says all that stands in the way.
    pub fn new(program: Program, scene: Scene) -> Result<Self, Vec<SetupError>> {
        let features = scene.terrain.iter().map(|terrain| feature(&program, terrain)).collect();
        let ground = Ground::new(scene.surface, scene.size, features).map_err(|error| {
            let thing = error.feature.map(|index| (Owner::Terrain, index));
            vec![SetupError { thing, message: error.to_string() }]
        })?;
        let slots = slots(&program, &scene)?;
        let slots_where = |belongs: &dyn Fn(usize, &Unit) -> bool| -> PieceSet {
            let unit = |slot: usize| &scene.units[usize::from(slots[slot].roster_index)];
            (0..slots.len()).filter(|&slot| belongs(slot, unit(slot))).collect()
        };
        let is_party_of = |slot: usize, unit| slot != unit && usize::from(slots[slot].roster_index) == unit;
        let (fixed_going, computed_going) = goings(&program, &scene);
        let mut setup = Self {
            side_slots: [0, 1].map(|side| slots_where(&|_, unit| unit.side == side)),
            command_slots: (0..scene.commands.len())
                .map(|command| slots_where(&|_, unit| unit.command == command))
                .collect(),
            party_slots: (0..scene.units.len())
                .map(|unit| slots_where(&|slot, _| is_party_of(slot, unit)))
                .collect(),
            blocks: blocks(&program, [1, 2, scene.commands.len(), slots.len(), scene.terrain.len()]),
            endings: program.endings.iter().cloned().chain(ENDINGS.map(String::from)).collect(),
            opening: deployment::empty_table(&program, &scene, &slots),
            resets: Default::default(),
            shortcuts: Shortcuts::default(),
            features_of_kind: features_of_kind(&program, &scene),
            program,
            scene,
            ground,
            slots,
            fixed_going,
            computed_going,
            going_influences: None,
        };
        setup.going_influences = Influences::of(&setup);
        setup.resets = [Span::Game, Span::Turn, Span::Phase].map(|span| setup.cells_to_reset(span));
        setup.shortcuts = Shortcuts::new(&setup);
        setup.opening = deployment::deploy(&setup)?;
        Ok(setup)
    }

    /// The same set-up, played by the plain interpreter alone. It is slower, and must play the same games.
    #[must_use]
    pub fn without_shortcuts(&self) -> Self {
        let mut plain = self.clone();
        plain.shortcuts.code.fill(Shortcut::None);
        plain.going_influences = None;
        plain
    }

    /// The position before the first instruction.
    #[inline]
    pub fn opening(&self) -> &State {
        &self.opening
    }

    /// How many slots there are for units and parties.
    #[inline]
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    /// The slots of one side.
    #[inline]
    pub fn side_slots(&self, side: usize) -> PieceSet {
        self.side_slots[side]
    }

    /// The slots of the units of the roster, without those kept for parties.
    #[inline]
    pub fn roster_slots(&self) -> PieceSet {
        PieceSet::below(self.scene.units.len())
    }

    /// The unit of the roster that a slot holds, or that its party came from.
    #[inline]
    pub fn roster_index(&self, slot: usize) -> usize {
        self.slots[slot].roster_index.into()
    }

    /// That unit's entry in the roster.
    #[inline]
    pub fn unit(&self, slot: usize) -> &Unit {
        &self.scene.units[self.roster_index(slot)]
    }

    /// The side of the unit in a slot.
    #[inline]
    pub fn side(&self, slot: usize) -> usize {
        self.slots[slot].side.into()
    }

    /// The side that a thing belongs to.
    #[inline]
    pub fn side_of(&self, owner: Owner, thing: usize) -> Option<usize> {
        match owner {
            Owner::Side => Some(thing),
            Owner::Command => Some(self.scene.commands[thing].side),
            Owner::Unit => Some(self.side(thing)),
            Owner::Game | Owner::Terrain => None,
        }
    }

    /// How many things there are of a kind.
    #[inline]
    pub fn count(&self, owner: Owner) -> usize {
        self.blocks[owner as usize].things
    }

    /// Whether a feature is of this kind, or of one declared `like` it.
    #[inline]
    pub fn is_terrain(&self, feature: usize, kind: u16) -> bool {
        self.features_of_kind[usize::from(kind)].contains(feature)
    }

    /// Every reason for which a game can end.
    pub fn endings(&self) -> &[String] {
        &self.endings
    }

    pub(crate) fn ending(&self, ending: Ending) -> u16 {
        self.program.endings.len() as u16 + ending as u16
    }

    /// The index of a field among a state's cells.
    #[inline]
    pub(crate) fn cell(&self, owner: Owner, thing: usize, field: u16) -> usize {
        let block = &self.blocks[owner as usize];
        block.first_cell + thing * block.fields + usize::from(field)
    }

    #[inline]
    pub(crate) fn row(&self, owner: Owner, thing: usize) -> Range<usize> {
        let first = self.cell(owner, thing, 0);
        first..first + self.blocks[owner as usize].fields
    }

    /// Every thing, in the order of the numbers that they have as the subjects of rolls.
    pub fn subjects(&self) -> impl Iterator<Item = (Owner, usize)> {
        Owner::ALL.into_iter().flat_map(|owner| (0..self.count(owner)).map(move |thing| (owner, thing)))
    }

    /// A thing's number among the things of every kind. The game itself is 0.
    #[inline]
    pub(crate) fn subject(&self, owner: Owner, thing: usize) -> usize {
        self.blocks[owner as usize].first_thing + thing
    }

    fn cells_to_reset(&self, span: Span) -> Vec<Reset> {
        let mut resets = Vec::new();
        for owner in Owner::ALL {
            let fields = self.program.fields_of(owner);
            for field in (0..fields.len()).filter(|&it| fields[it].span == span && span != Span::Game) {
                let cells: Vec<_> =
                    (0..self.count(owner)).map(|it| self.cell(owner, it, field as u16)).collect();
                let value = |cell: usize| self.opening.cells[cell];
                resets.extend(cells.chunk_by(|&a, &b| value(a) == value(b)).map(|run| Reset {
                    cells: run[0]..run[run.len() - 1] + 1,
                    stride: fields.len(),
                    value: value(run[0]),
                    field: mask_of(owner, field as u16),
                }));
            }
        }
        resets
    }
}

fn feature(program: &Program, terrain: &Terrain) -> Feature {
    let kind = &program.terrain_kinds[usize::from(terrain.kind)];
    let role = match (terrain.joins, terrain.capacity) {
        (Some(joins), _) => Role::Portal { joins, contact_across: kind.contact_across },
        (None, Some(capacity)) => Role::Place { level: kind.level, capacity },
        (None, None) => Role::Plain,
    };
    let may_block = !matches!(kind.going, program::Going::Fixed(rate) if rate.to_f32() > 0.0);
    Feature { shape: terrain.shape.clone(), role, height: kind.height, halts: kind.halts, may_block }
}

fn features_of_kind(program: &Program, scene: &Scene) -> Vec<PieceSet> {
    let mut features = vec![PieceSet::EMPTY; program.terrain_kinds.len()];
    for (index, terrain) in scene.terrain.iter().enumerate() {
        for &kind in &program.terrain_kinds[usize::from(terrain.kind)].lineage {
            features[usize::from(kind)].insert(index);
        }
    }
    features
}

fn goings(program: &Program, scene: &Scene) -> (Vec<Going>, Vec<(usize, Routine)>) {
    let mut fixed = vec![Going::OPEN; scene.terrain.len()];
    let mut computed = Vec::new();
    for (index, terrain) in scene.terrain.iter().enumerate() {
        match program.terrain_kinds[usize::from(terrain.kind)].going {
            program::Going::Fixed(rate) => fixed[index].rate = rate.to_f32().max(0.0),
            program::Going::Computed(routine) => computed.push((index, routine)),
        }
    }
    (fixed, computed)
}

fn slots(program: &Program, scene: &Scene) -> Result<Vec<Slot>, Vec<SetupError>> {
    let parties = |unit: &Unit| usize::from(program.troops[usize::from(unit.troop)].parties);
    let count: usize = scene.units.iter().map(|unit| 1 + parties(unit)).sum();
    if count > MAX_PIECES {
        let message = format!("{count} units and parties are too many; the limit is {MAX_PIECES}");
        return Err(vec![SetupError { thing: None, message }]);
    }
    let roster = scene.units.iter().enumerate();
    let party_owners = roster.clone().flat_map(|entry| std::iter::repeat_n(entry, parties(entry.1)));
    let slot = |(index, unit): (usize, &Unit)| Slot { roster_index: index as u16, side: unit.side as u8 };
    Ok(roster.chain(party_owners).map(slot).collect())
}

fn blocks(program: &Program, things: [usize; 5]) -> [Block; 5] {
    let mut last = Block::default();
    Owner::ALL.map(|owner| {
        last = Block {
            first_cell: last.first_cell + last.things * last.fields,
            fields: program.fields_of(owner).len(),
            things: things[owner as usize],
            first_thing: last.first_thing + last.things,
        };
        last
    })
}

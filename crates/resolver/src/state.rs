//! Everything that changes in a game.

use std::hash::{Hash, Hasher};

use sandtable_rules::program::{Owner, Pc, Reg};
use sandtable_table::{Board, FeatureSet, PieceSet, Vec2};

use crate::fields::{Change, FieldMask, mask_of};
use crate::{Heading, Setup, Sketch};

/// One position of a game, down to the instruction. It holds no references, and copying it into another
/// state of the same set-up with `clone_from` does not allocate.
#[derive(Debug)]
pub struct State {
    pub(crate) core: Core,
    pub(crate) registers: Vec<i64>,
    /// The fields of every thing: see [`Setup::cell`].
    pub(crate) cells: Vec<i64>,
    /// By span: the fields that may have been written since its last reset.
    pub(crate) written: [FieldMask; 3],
    /// By slot.
    pub(crate) figures: Vec<u32>,
    /// By unit of the roster, then by kind of loss.
    pub(crate) losses: Vec<u32>,
    pub(crate) board: Board,
    /// The changes that `together` is holding back.
    pub(crate) held: Vec<Change>,
    /// The options of the secret choices so far, and then of the choice being put together.
    pub(crate) options: Vec<i64>,
    pub(crate) secrets: Vec<Secret>,
    /// Where each action in progress is taking its unit.
    pub(crate) headings: Vec<Option<Heading>>,
    pub(crate) trail: Trail,
    /// Stands in for the board while an AI experiments.
    pub(crate) sketch: Option<Sketch>,
}

/// The parts of a state that are the same size in every game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Core {
    pub pc: Pc,
    pub turn: u32,
    /// How many `together` blocks are open.
    pub together: u32,
    pub in_play: PieceSet,
    pub waiting: PieceSet,
    pub side_figures: [u32; 2],
}

/// An answer that is held back until the others are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Secret {
    pub register: Reg,
    pub side: usize,
    pub value: i64,
    /// Where its options end in [`State::options`].
    pub options_end: usize,
}

/// What the rules can ask about the move in hand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trail {
    pub length: f32,
    pub crossed: FeatureSet,
    /// Where the unit was told to go, as seen from where it stood.
    pub aim: Vec2,
}

impl State {
    /// The next instruction.
    #[inline]
    pub fn pc(&self) -> Pc {
        self.core.pc
    }

    /// The turn, from 1; 0 before the first.
    #[inline]
    pub fn turn(&self) -> u32 {
        self.core.turn
    }

    /// The units and parties in play.
    #[inline]
    pub fn in_play(&self) -> PieceSet {
        self.core.in_play
    }

    /// How many units of the roster are in play, leaving parties aside.
    #[inline]
    pub fn units_in_play(&self, setup: &Setup) -> u32 {
        (self.core.in_play & setup.roster_slots()).len() as u32
    }

    /// The reserves still to come.
    #[inline]
    pub fn waiting(&self) -> PieceSet {
        self.core.waiting
    }

    /// Whether changes are being held back by `together`.
    #[inline]
    pub fn is_simultaneous(&self) -> bool {
        self.core.together > 0
    }

    /// The figures of a unit or party.
    #[inline]
    pub fn figures(&self, slot: usize) -> u32 {
        self.figures[slot]
    }

    /// The figures of a side, reserves included.
    #[inline]
    pub fn side_figures(&self, side: usize) -> u32 {
        self.core.side_figures[side]
    }

    /// The figures that a unit of the roster and its parties have lost in one way.
    #[inline]
    pub fn lost(&self, setup: &Setup, unit: usize, loss: usize) -> u32 {
        self.losses[unit * setup.program.losses.len() + loss]
    }

    /// Where everybody stands.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The value in a register.
    #[inline]
    pub fn register(&self, register: Reg) -> i64 {
        self.registers[usize::from(register)]
    }

    /// The value of a field.
    #[inline]
    pub fn field(&self, setup: &Setup, owner: Owner, thing: usize, field: u16) -> i64 {
        self.cells[setup.cell(owner, thing, field)]
    }

    /// All the fields of a thing.
    #[inline]
    pub fn fields(&self, setup: &Setup, owner: Owner, thing: usize) -> &[i64] {
        &self.cells[setup.row(owner, thing)]
    }

    /// The sketch that stands in for the board, if there is one.
    pub fn sketch(&self) -> Option<&Sketch> {
        self.sketch.as_ref()
    }

    /// Sets a field, without telling any observer.
    #[inline(always)]
    pub fn set_field(&mut self, setup: &Setup, owner: Owner, thing: usize, field: u16, value: i64) {
        self.cells[setup.cell(owner, thing, field)] = value;
        self.written = self.written.map(|fields| fields | mask_of(owner, field));
    }

    /// Sets the turn, for those who study positions that did not arise in play.
    pub fn set_turn(&mut self, turn: u32) {
        self.core.turn = turn;
    }

    /// Sets the next instruction, likewise.
    pub fn set_pc(&mut self, pc: Pc) {
        self.core.pc = pc;
    }

    /// The registers, so that they can be set aside while states are compared.
    #[inline]
    pub fn registers_mut(&mut self) -> &mut Vec<i64> {
        &mut self.registers
    }

    /// Replaces each answer that is secret from `side` with a guess among its options, so that a player can
    /// think ahead on a copy without cheating.
    pub fn guess_secrets(&mut self, side: usize, mut guess: impl FnMut(&[i64]) -> i64) {
        let mut start = 0;
        for secret in &mut self.secrets {
            if secret.side != side {
                secret.value = guess(&self.options[start..secret.options_end]);
            }
            start = secret.options_end;
        }
    }

    #[inline]
    pub(crate) fn copy_all_but_board(&mut self, source: &Self) {
        (self.core, self.trail, self.sketch) = (source.core, source.trail, source.sketch);
        self.written = source.written;
        self.registers.clone_from(&source.registers);
        self.cells.clone_from(&source.cells);
        self.figures.clone_from(&source.figures);
        self.losses.clone_from(&source.losses);
        copy_rare(&mut self.held, &source.held);
        copy_rare(&mut self.options, &source.options);
        copy_rare(&mut self.secrets, &source.secrets);
        self.headings.clone_from(&source.headings);
    }

    /// What two states must share to have the same future. Headings and the trail are left out: they
    /// matter only within a move, and nothing that compares states gives orders to move.
    fn identity(&self) -> impl Eq + Hash + '_ {
        let Self { core, registers, cells, figures, losses, board, held, options, secrets, .. } = self;
        (
            core,
            filled(registers),
            filled(cells),
            figures,
            losses,
            filled(held),
            filled(options),
            filled(secrets),
            board,
        )
    }
}

/// Comparing empty lists as memory is, on some processors, slower than comparing long ones.
#[inline]
fn filled<T>(list: &[T]) -> Option<&[T]> {
    Some(list).filter(|it| !it.is_empty())
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            registers: self.registers.clone(),
            cells: self.cells.clone(),
            figures: self.figures.clone(),
            losses: self.losses.clone(),
            board: self.board.clone(),
            held: self.held.clone(),
            options: self.options.clone(),
            secrets: self.secrets.clone(),
            headings: self.headings.clone(),
            ..*self
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.copy_all_but_board(source);
        if source.sketch.is_none() {
            self.board.clone_from(&source.board);
        }
    }
}

/// Copies a list that is usually empty.
#[inline]
fn copy_rare<T: Copy>(list: &mut Vec<T>, source: &[T]) {
    list.clear();
    if !source.is_empty() {
        list.extend_from_slice(source);
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

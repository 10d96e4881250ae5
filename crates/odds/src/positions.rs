//! Describes the states of a game briefly, and takes the game back to any of them.
//!
//! A state is kept in two parts: its *world*, which is everything but the registers and the place in the
//! program, and a short [`Key`]. Most states differ from their neighbours in the key alone.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use sandtable_resolver::{Game, Setup, State};
use sandtable_rules::program::{Owner, Pc, Reg};
use smallvec::SmallVec;

use crate::liveness::Liveness;

/// A world's index, the next instruction, how many `choices` are used, whether this is a pause, and the live
/// registers. For a finished game it is [`FINISHED`] and then the values that matter.
pub(crate) type Key = [i64];
/// A key that is kept. Most are short enough to need no allocation.
pub(crate) type KeyBuf = SmallVec<[i64; 11]>;

const FINISHED: i64 = -1;
/// Where the registers start in a key.
const REGISTERS: usize = 4;
/// About how much memory a thing takes beyond its fields.
const BYTES_A_THING: usize = 64;

/// The next instruction of an unfinished game.
pub(crate) fn pc_of(key: &Key) -> Pc {
    key[1] as Pc
}

/// The key of a finished game.
pub(crate) fn finished(result: &[i64]) -> KeyBuf {
    [FINISHED].iter().chain(result).copied().collect()
}

/// What [`finished`] was given.
pub(crate) fn result_of(key: &Key) -> &[i64] {
    &key[1..]
}

/// A game, and the worlds that it has been in.
pub(crate) struct Positions<'s> {
    pub game: Game<'s>,
    /// How many of a question's `choices` the game has used.
    pub choices_used: usize,
    /// The index of the game's world, unless it may have changed.
    world: Option<usize>,
    liveness: Liveness,
    worlds: IndexSet<State, FxBuildHasher>,
    bytes_a_world: usize,
}

impl<'s> Positions<'s> {
    pub fn new(setup: &'s Setup, liveness: Liveness) -> Self {
        let bytes = |owner| {
            setup.count(owner) * (BYTES_A_THING + size_of::<i64>() * setup.program.fields_of(owner).len())
        };
        Self {
            game: Game::new(setup),
            choices_used: 0,
            world: None,
            liveness,
            worlds: IndexSet::default(),
            bytes_a_world: size_of::<State>() + Owner::ALL.map(bytes).iter().sum::<usize>(),
        }
    }

    /// Roughly how much memory the worlds take.
    pub fn bytes(&self) -> usize {
        self.worlds.len() * self.bytes_a_world
    }

    /// Notes that the game may have changed in more than its registers.
    pub fn disturb(&mut self) {
        self.world = None;
    }

    /// The key of the game's state. A pause just before a decision is a state apart from the decision.
    pub fn save(&mut self, paused: bool) -> KeyBuf {
        let pc = self.game.state().pc();
        let world = *self.world.get_or_insert_with(|| {
            without_registers(&mut self.game, |game| {
                game.state_mut().set_pc(0);
                let known = self.worlds.get_index_of(game.state());
                known.unwrap_or_else(|| self.worlds.insert_full(game.state().clone()).0)
            })
        });
        let header: [i64; REGISTERS] = [world as i64, pc.into(), self.choices_used as i64, paused.into()];
        let registers = self.liveness.at(pc).iter().map(|&register| self.game.state().register(register));
        let mut key = KeyBuf::from_slice(&header);
        key.extend(registers);
        key
    }

    /// Takes the game to an unfinished state. Dead registers keep whatever they held.
    pub fn restore(&mut self, key: &Key) {
        let (world, pc) = (key[0] as usize, pc_of(key));
        if self.world.replace(world) != Some(world) {
            without_registers(&mut self.game, |game| game.load(&self.worlds[world]));
        }
        self.choices_used = key[2] as usize;
        self.game.resume_at(pc);
        let registers = self.game.state_mut().registers_mut();
        for (&register, &value) in self.liveness.at(pc).iter().zip(&key[REGISTERS..]) {
            registers[usize::from(register)] = value;
        }
    }

    /// Where a key holds a register, if it does.
    #[inline]
    pub fn place_of(&self, register: Reg, key: &Key) -> Option<usize> {
        let live = if key[0] == FINISHED { &[] } else { self.liveness.at(pc_of(key)) };
        live.iter().position(|&live| live == register).map(|index| REGISTERS + index)
    }
}

fn without_registers<'s, T>(game: &mut Game<'s>, act: impl FnOnce(&mut Game<'s>) -> T) -> T {
    let registers = std::mem::take(game.state_mut().registers_mut());
    let result = act(game);
    *game.state_mut().registers_mut() = registers;
    result
}

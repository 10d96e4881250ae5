//! Remembers the states that play has reached, once each, and takes a game back to any of them.
//!
//! A state is kept in two parts: its *world*, which is everything but the registers and the place in the
//! program, and a short key. Most states differ from their neighbours in the key alone.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use sandtable_resolver::{Game, Setup, State};
use sandtable_rules::program::{Owner, Pc};

use crate::graph::NodeId;
use crate::liveness::Liveness;

/// Stands in a key for the world of a finished game.
const FINISHED: i64 = -1;
/// About how much memory a key takes beyond its values, and a thing beyond its fields.
const OVERHEAD: usize = 64;

/// A game, and the states that it has been in. They are numbered in the order in which they were met.
pub(crate) struct Positions<'s> {
    pub game: Game<'s>,
    /// How many of a question's `choices` the game has used.
    pub choices_used: usize,
    /// The index of the game's world, unless it may have changed.
    world: Option<usize>,
    liveness: Liveness,
    worlds: IndexSet<State, FxBuildHasher>,
    /// The world, the next instruction, `choices_used`, whether it is a pause, and the live registers; or
    /// [`FINISHED`] and a result.
    keys: IndexSet<Box<[i64]>, FxBuildHasher>,
    key: Vec<i64>,
    key_bytes: usize,
    bytes_a_world: usize,
}

impl<'s> Positions<'s> {
    pub fn new(setup: &'s Setup, liveness: Liveness) -> Self {
        let bytes =
            |owner| setup.count(owner) * (OVERHEAD + size_of::<i64>() * setup.program.fields_of(owner).len());
        Self {
            game: Game::new(setup),
            choices_used: 0,
            world: None,
            liveness,
            worlds: IndexSet::default(),
            keys: IndexSet::default(),
            key: Vec::new(),
            key_bytes: 0,
            bytes_a_world: size_of::<State>() + Owner::ALL.map(bytes).iter().sum::<usize>(),
        }
    }

    /// Roughly how much memory the states take.
    pub fn bytes(&self) -> usize {
        self.key_bytes + self.worlds.len() * self.bytes_a_world
    }

    /// Notes that the game may have changed in more than its registers.
    #[inline]
    pub fn disturb(&mut self) {
        self.world = None;
    }

    /// The number of the game's state. A pause just before a decision is a state apart from the decision.
    pub fn save(&mut self, paused: bool) -> NodeId {
        let pc = self.game.state().pc();
        let world = match self.world {
            Some(world) => world,
            None => without_registers(&mut self.game, |game| {
                game.state_mut().set_pc(0);
                let known = self.worlds.get_index_of(game.state());
                known.unwrap_or_else(|| self.worlds.insert_full(game.state().clone()).0)
            }),
        };
        self.world = Some(world);
        self.key.clear();
        self.key.extend([world as i64, pc.into(), self.choices_used as i64, paused.into()]);
        self.key.extend(self.liveness.at(pc).iter().map(|&register| self.game.state().register(register)));
        self.save_key()
    }

    /// The number of a finished game, of which only these values matter.
    pub fn save_result(&mut self, result: &[i64]) -> NodeId {
        self.key.clear();
        self.key.push(FINISHED);
        self.key.extend_from_slice(result);
        self.save_key()
    }

    fn save_key(&mut self) -> NodeId {
        self.keys.get_index_of(&self.key[..]).unwrap_or_else(|| {
            self.key_bytes += OVERHEAD + size_of_val(&self.key[..]);
            self.keys.insert_full(self.key[..].into()).0
        })
    }

    /// What [`Self::save_result`] was given.
    pub fn result(&self, node: NodeId) -> &[i64] {
        &self.keys[node][1..]
    }

    /// Takes the game to an unfinished state. Dead registers keep whatever they held.
    pub fn restore(&mut self, node: NodeId) {
        let key = &self.keys[node];
        let (world, pc) = (key[0] as usize, key[1] as Pc);
        if self.world.replace(world) != Some(world) {
            without_registers(&mut self.game, |game| game.load(&self.worlds[world]));
        }
        self.choices_used = key[2] as usize;
        self.game.resume_at(pc);
        let registers = self.game.state_mut().registers_mut();
        for (&register, &value) in self.liveness.at(pc).iter().zip(&key[4..]) {
            registers[usize::from(register)] = value;
        }
    }
}

fn without_registers<'s, T>(game: &mut Game<'s>, act: impl FnOnce(&mut Game<'s>) -> T) -> T {
    let registers = std::mem::take(game.state_mut().registers_mut());
    let result = act(game);
    *game.state_mut().registers_mut() = registers;
    result
}

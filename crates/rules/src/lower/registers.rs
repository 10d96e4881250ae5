//! Hands out registers. Game states are copied whole, so there should be few.

use rustc_hash::FxHashMap;

use crate::program::{ARGUMENTS, Reg};

/// Temporaries are taken and freed like a stack. All routines share one stack; code that can pause has
/// its own, since routines and actions run while it waits.
pub struct Registers {
    values: Vec<i64>,
    constants: FxHashMap<i64, Reg>,
    shared: Vec<Reg>,
    own: Option<Vec<Reg>>,
    taken: usize,
}

impl Default for Registers {
    fn default() -> Self {
        let (values, shared) = (vec![0; ARGUMENTS.len()], ARGUMENTS.to_vec());
        Self { values, constants: FxHashMap::default(), shared, own: None, taken: ARGUMENTS.len() }
    }
}

impl Registers {
    pub fn start_own(&mut self) {
        (self.own, self.taken) = (Some(Vec::new()), 0);
    }

    pub fn start_shared(&mut self) {
        (self.own, self.taken) = (None, ARGUMENTS.len());
    }

    /// A register that nothing else will ever use.
    pub fn dedicated(&mut self, value: i64) -> Reg {
        self.values.push(value);
        (self.values.len() - 1) as Reg
    }

    pub fn constant(&mut self, value: i64) -> Reg {
        if let Some(&reg) = self.constants.get(&value) {
            return reg;
        }
        let reg = self.dedicated(value);
        self.constants.insert(value, reg);
        reg
    }

    fn stack(&mut self) -> &mut Vec<Reg> {
        self.own.as_mut().unwrap_or(&mut self.shared)
    }

    pub fn temporary(&mut self) -> Reg {
        let index = self.taken;
        if index == self.stack().len() {
            let reg = self.dedicated(0);
            self.stack().push(reg);
        }
        self.taken += 1;
        self.stack()[index]
    }

    pub fn taken(&self) -> usize {
        self.taken
    }

    pub fn release_to(&mut self, taken: usize) {
        self.taken = taken;
    }

    /// Whether it is a temporary that has been freed.
    pub fn is_free(&self, reg: Reg) -> bool {
        self.own.as_ref().unwrap_or(&self.shared)[self.taken..].contains(&reg)
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn into_values(self) -> Vec<i64> {
        self.values
    }
}

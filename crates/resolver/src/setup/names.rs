//! What things and values are called in replays and messages.

use std::borrow::Cow;

use sandtable_rules::program::{Owner, Type};

use super::Setup;

impl Setup {
    /// The name of a thing.
    pub fn name_of(&self, owner: Owner, thing: usize) -> Cow<'_, str> {
        match owner {
            Owner::Game => "the game".into(),
            Owner::Side => self.scene.sides[thing].name.as_str().into(),
            Owner::Command => self.scene.commands[thing].name.as_str().into(),
            Owner::Terrain => self.scene.terrain[thing].name.as_str().into(),
            Owner::Unit => {
                let name = &self.unit(thing).name;
                match self.party_slots[self.roster_index(thing)].iter().position(|slot| slot == thing) {
                    Some(party) => format!("{name} (party {})", party + 1).into(),
                    None => name.as_str().into(),
                }
            }
        }
    }

    /// A value as a reader would write it.
    pub fn show(&self, ty: Type, value: i64) -> String {
        match (ty, usize::try_from(value)) {
            (Type::Thing(owner), Ok(thing)) if thing < self.count(owner) => self.name_of(owner, thing).into(),
            _ => self.program.show(ty, value),
        }
    }
}

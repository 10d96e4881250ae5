//! What the checker works out about each expression: its type, and what it may do.

use std::ops::{BitOr, BitOrAssign};

use crate::program::{Owner, Type};

/// The type of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ty {
    Of(Type),
    /// `none`, which any thing or word can be.
    None,
    /// A word that is in several vocabularies.
    SharedWord(i64),
    /// The result of a rule that has none.
    Nothing,
}

impl Ty {
    pub const WHOLE: Self = Self::Of(Type::Whole);
    pub const NUMBER: Self = Self::Of(Type::Number);
    pub const DISTANCE: Self = Self::Of(Type::Distance);
    pub const FLAG: Self = Self::Of(Type::Flag);
    pub const UNIT: Self = Self::thing(Owner::Unit);
    pub const SIDE: Self = Self::thing(Owner::Side);
    pub const COMMAND: Self = Self::thing(Owner::Command);
    pub const TERRAIN: Self = Self::thing(Owner::Terrain);

    pub const fn thing(owner: Owner) -> Self {
        Self::Of(Type::Thing(owner))
    }

    pub fn owner(self) -> Option<Owner> {
        if let Self::Of(Type::Thing(owner)) = self { Some(owner) } else { None }
    }

    pub fn is_fraction(self) -> bool {
        matches!(self, Self::NUMBER | Self::DISTANCE)
    }

    pub fn is_numeric(self) -> bool {
        self == Self::WHOLE || self.is_fraction()
    }

    pub fn can_be_none(self) -> bool {
        matches!(self, Self::Of(Type::Thing(_) | Type::Word(_)) | Self::None | Self::SharedWord(_))
    }

    /// The type as a program knows it. The checker settles the loose ones wherever a program sees them.
    pub fn settled(self) -> Type {
        if let Self::Of(ty) = self { ty } else { Type::Whole }
    }
}

/// What evaluating something may do, as a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects(u8);

impl Effects {
    pub const ROLLS: Self = Self(1);
    pub const CHANGES: Self = Self(2);
    pub const CHOOSES: Self = Self(4);
    pub const NARRATES: Self = Self(8);
    pub const READS_MOVE: Self = Self(16);
    pub const OFFERS_ACTIONS: Self = Self(32);
    /// Reads where a move is bound, which is known before its route is.
    pub const READS_HEADING: Self = Self(64);
    /// Looks through a group of things in the game.
    pub const READS_THINGS: Self = Self(128);
    /// What conditions and other routines must not do.
    pub const IMPURE: Self = Self(Self::ROLLS.0 | Self::CHANGES.0 | Self::CHOOSES.0);

    pub fn any_of(self, these: Self) -> bool {
        self.0 & these.0 != 0
    }
}

impl BitOr for Effects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

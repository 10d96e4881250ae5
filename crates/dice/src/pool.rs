//! What is rolled and how it is read.

use std::ops::Range;

use crate::{DiceError, MAX_DICE, MAX_FACE};

/// One die: a list of equally likely faces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    /// What replays call it: `d6`, `average`.
    pub name: String,
    /// Its faces, which may repeat.
    pub faces: Vec<i64>,
}

impl Die {
    /// A die numbered from 1.
    pub fn numbered(sides: u32) -> Self {
        Self { name: format!("d{sides}"), faces: (1..=i64::from(sides)).collect() }
    }
}

/// The faces that something happens on.
pub type Faces = std::ops::RangeInclusive<i64>;

/// A handful of like dice, and how they are read. The steps happen in the order of the fields.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    /// The die.
    pub die: Die,
    /// A die that shows one of these is rolled once more, and the new face stands.
    pub reroll: Option<Faces>,
    /// A die that shows one of these brings an extra die, which is rerolled and explodes like the rest.
    pub explode: Option<Faces>,
    /// Which dice count.
    pub keep: Keep,
    /// What the result is.
    pub reading: Reading,
}

/// Which dice of a pool count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Keep {
    All,
    Highest(u32),
    Lowest(u32),
    DropHighest(u32),
    DropLowest(u32),
}

impl Keep {
    /// The ranks that count among this many dice, with the highest die at rank 0.
    pub fn ranks(self, dice: usize) -> Range<usize> {
        let some = |n: u32| dice.min(n as usize);
        match self {
            Self::All => 0..dice,
            Self::Highest(n) => 0..some(n),
            Self::Lowest(n) => dice - some(n)..dice,
            Self::DropHighest(n) => some(n)..dice,
            Self::DropLowest(n) => 0..dice - some(n),
        }
    }
}

/// How the dice that count become one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// Their total.
    Sum,
    /// How many show the target or more.
    AtLeast,
    /// How many show the target or less.
    AtMost,
    /// How many show the target.
    Exactly,
    /// How many beat their partner when paired, highest first, with as many plain dice as the target says.
    Against {
        /// Whether an equal face beats its partner.
        winning_ties: bool,
    },
}

impl Reading {
    /// What one die adds to the result. A paired die adds this only if it beats its partner.
    pub fn score(self, face: i64, target: i64) -> i64 {
        match self {
            Self::Sum => face,
            Self::AtLeast => (face >= target).into(),
            Self::AtMost => (face <= target).into(),
            Self::Exactly => (face == target).into(),
            Self::Against { .. } => 1,
        }
    }
}

/// The parts of a roll that are known only in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Throw {
    /// How many dice. None are rolled for a count below 1.
    pub count: i64,
    /// The score needed, or the number of opposing dice. A [`Reading::Sum`] ignores it.
    pub target: i64,
}

impl Pool {
    /// Reads real dice, taken in the order in which a player rolls them: the whole handful, its rerolls,
    /// the extra dice as a new handful, and so on; last of all the opposing dice.
    pub fn read(&self, throw: Throw, mut next_face: impl FnMut() -> Option<i64>) -> Result<i64, DiceError> {
        let (mut handful, opposing) = self.dice(throw)?;
        let mut roll = || match next_face() {
            Some(face) if self.die.faces.contains(&face) => Ok(face),
            Some(face) => Err(DiceError::NotAFace { face, die: self.die.name.clone() }),
            None => Err(DiceError::RanOut { die: self.die.name.clone() }),
        };
        let mut ours = Vec::new();
        while handful > 0 {
            let mut faces = (0..handful).map(|_| roll()).collect::<Result<Vec<_>, _>>()?;
            for face in faces.iter_mut().filter(|face| self.rerolls(**face)) {
                *face = roll()?;
            }
            handful = faces.iter().filter(|&&face| self.explodes(face)).count();
            ours.extend(faces);
        }
        let mut theirs = (0..opposing).map(|_| roll()).collect::<Result<Vec<_>, _>>()?;
        ours.sort_unstable_by(|a, b| b.cmp(a));
        theirs.sort_unstable_by(|a, b| b.cmp(a));
        let kept = ours[self.keep.ranks(ours.len())].iter();
        Ok(match self.reading {
            Reading::Against { winning_ties } => {
                kept.zip(&theirs).filter(|(a, b)| a > b || (winning_ties && a == b)).count() as i64
            }
            reading => kept.map(|&face| reading.score(face, throw.target)).sum(),
        })
    }

    /// How many dice are thrown and how many oppose them, if the throw is within the limits.
    pub(crate) fn dice(&self, throw: Throw) -> Result<(usize, usize), DiceError> {
        let die = || self.die.name.clone();
        let faces = &self.die.faces;
        if faces.is_empty() || faces.iter().any(|face| !(-MAX_FACE..=MAX_FACE).contains(face)) {
            return Err(DiceError::BadFaces { die: die() });
        }
        if faces.iter().all(|&face| self.explodes(face)) {
            return Err(DiceError::Endless { die: die() });
        }
        let opposing = if matches!(self.reading, Reading::Against { .. }) { throw.target } else { 0 };
        match throw.count.max(opposing) {
            count if count > MAX_DICE => Err(DiceError::TooManyDice { count }),
            _ => Ok((throw.count.max(0) as usize, opposing.max(0) as usize)),
        }
    }

    pub(crate) fn rerolls(&self, face: i64) -> bool {
        self.reroll.as_ref().is_some_and(|faces| faces.contains(&face))
    }

    pub(crate) fn explodes(&self, face: i64) -> bool {
        self.explode.as_ref().is_some_and(|faces| faces.contains(&face))
    }
}

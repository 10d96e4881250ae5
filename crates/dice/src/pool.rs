//! What is rolled and how it is read.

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
    /// A die that shows one of these brings an extra die, which may do the same.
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

/// The parts of a roll that are known only in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Throw {
    /// How many dice. None are rolled for a count below 1.
    pub count: i64,
    /// The score needed, or the number of opposing dice. A [`Reading::Sum`] ignores it.
    pub target: i64,
}

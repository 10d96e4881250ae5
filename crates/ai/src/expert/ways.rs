//! The ways in which an expert may have a unit play.

use crate::instinct::Bent;
use crate::tactics::{Brief, Errand};
use crate::temperament::Temperament;

/// A way to play, as a departure from the veteran's.
pub struct Way {
    pub name: &'static str,
    pub brief: Brief,
}

const fn temper(name: &'static str, bent: Bent, temperament: Temperament) -> Way {
    Way { name, brief: Brief { temperament: Some(temperament), bent: Some(bent), ..Brief::NONE } }
}

const fn errand(name: &'static str, errand: Errand) -> Way {
    Way { name, brief: Brief { errand: Some(errand), ..Brief::NONE } }
}

/// The first is the veteran's own.
pub const WAYS: [Way; 8] = [
    Way { name: "play as a veteran would", brief: Brief::NONE },
    temper(
        "press the attack",
        Bent::EAGER,
        Temperament { thrift: 0.6, ambition: 0.05, ..Temperament::ARTLESS },
    ),
    temper(
        "keep out of harm",
        Bent::WARY,
        Temperament {
            caution: 1.3,
            thrift: 3.0,
            drive: 0.4,
            prudence: 1.0,
            initiative: 0.1,
            shelter: 1.0,
            ambition: 0.15,
        },
    ),
    temper(
        "stand and fight",
        Bent::ROOTED,
        Temperament {
            caution: 0.1,
            thrift: 1.5,
            drive: 0.05,
            prudence: 0.3,
            initiative: 0.2,
            shelter: 0.2,
            ambition: 0.02,
        },
    ),
    errand("make for the left", Errand::Left),
    errand("make for the centre", Errand::Centre),
    errand("make for the right", Errand::Right),
    Way { name: "let the others go first", brief: Brief { waits: true, ..Brief::NONE } },
];

//! The few weights that make one player differ from another. None belongs to any game.

use crate::{Level, Profile, Style};

/// How a player weighs what it sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Temperament {
    /// It picks targets and ground by their worth and shares out its budget. Otherwise it takes the nearest.
    pub discerning: bool,
    /// The weight of the harm that it may suffer next turn.
    pub caution: f32,
    /// The weight of the blows that it will take in a melee of its own choosing.
    pub thrift: f32,
    /// The weight of the harm that it may do in turns to come.
    pub drive: f32,
    /// The weight of ground that wins the game.
    pub ambition: f32,
}

impl Temperament {
    pub fn of(profile: Profile) -> Self {
        let steady = match profile.level {
            Level::Random | Level::Novice => {
                Self { discerning: false, caution: 0.0, thrift: 0.0, drive: 2.0, ambition: 0.3 }
            }
            Level::Veteran | Level::Expert => {
                Self { discerning: true, caution: 1.0, thrift: 1.3, drive: 0.6, ambition: 0.3 }
            }
        };
        match profile.style {
            Style::Steady => steady,
            Style::Cautious => {
                Self { caution: steady.caution * 1.5 + 0.5, thrift: steady.thrift + 0.3, ..steady }
            }
            Style::Bold => Self {
                caution: steady.caution * 0.4,
                thrift: steady.thrift * 0.6,
                drive: steady.drive * 1.5,
                ..steady
            },
        }
    }
}

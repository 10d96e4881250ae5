//! How well, and in what spirit, a side is played.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How well a side is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Any legal order.
    Random,
    /// Goes for the nearest enemy or objective.
    Novice,
    /// Weighs harm, danger and victory, like a good club player.
    #[default]
    Veteran,
    /// Tries out several ways to play each turn on copies of the game.
    Expert,
}

/// How a side weighs danger against gain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Evenly.
    #[default]
    Steady,
    /// It gives up gains to stay safe.
    Cautious,
    /// It takes losses to get at the enemy.
    Bold,
}

/// A player: written `veteran`, `veteran:bold` or `expert:64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Profile {
    /// How well it plays.
    pub level: Level,
    /// In what spirit.
    pub style: Style,
    /// How many playouts an expert may spend on a turn, if not the usual number.
    pub playouts: Option<u32>,
}

/// Unless told otherwise an expert has so many playouts a turn in a scenario of so many units. A larger one has
/// dearer playouts and longer games, and less hangs on each unit, so the number falls steeply between limits.
const USUAL_PLAYOUTS: u64 = 2000;
const USUAL_UNITS: u64 = 12;
const PLAYOUT_LIMITS: [u64; 2] = [100, 4000];
const MOST_PLAYOUTS: u32 = 100_000;

impl Level {
    /// Every level, weakest first.
    pub const ALL: [Self; 4] = [Self::Random, Self::Novice, Self::Veteran, Self::Expert];

    /// What users call it.
    pub fn name(self) -> &'static str {
        ["random", "novice", "veteran", "expert"][self as usize]
    }
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 3] = [Self::Steady, Self::Cautious, Self::Bold];

    /// What users call it.
    pub fn name(self) -> &'static str {
        ["steady", "cautious", "bold"][self as usize]
    }
}

impl Profile {
    /// How many playouts an expert may spend on a turn of a scenario with so many units.
    pub(crate) fn playouts_with(&self, units: usize) -> u32 {
        let usual = USUAL_PLAYOUTS * USUAL_UNITS.pow(4) / (units as u64).max(1).pow(4);
        self.playouts.unwrap_or(usual.clamp(PLAYOUT_LIMITS[0], PLAYOUT_LIMITS[1]) as u32)
    }
}

impl From<Level> for Profile {
    fn from(level: Level) -> Self {
        Self { level, style: Style::default(), playouts: None }
    }
}

impl Default for Profile {
    fn default() -> Self {
        Level::default().into()
    }
}

impl FromStr for Profile {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let mut words = text.split(':').map(str::trim);
        let name = words.next().unwrap_or_default();
        let level = Level::ALL.into_iter().find(|level| level.name() == name);
        let mut profile = Self::from(
            level.ok_or_else(|| format!("`{name}` is not a level: use random, novice, veteran or expert"))?,
        );
        for word in words {
            match (Style::ALL.into_iter().find(|style| style.name() == word), word.parse()) {
                (Some(style), _) => profile.style = style,
                (_, Ok(_)) if profile.level != Level::Expert => {
                    return Err("only `expert` has playouts".into());
                }
                (_, Ok(playouts @ 1..=MOST_PLAYOUTS)) => profile.playouts = Some(playouts),
                (_, Ok(_)) => return Err(format!("playouts must be from 1 to {MOST_PLAYOUTS}")),
                _ => return Err(format!("`{word}` is not a style: use steady, cautious or bold")),
            }
        }
        Ok(profile)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.level.name())?;
        if self.style != Style::default() {
            write!(f, ":{}", self.style.name())?;
        }
        if let Some(playouts) = self.playouts {
            write!(f, ":{playouts}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn profiles_read_back_as_written() {
        for text in ["random", "veteran:bold", "expert:cautious:12"] {
            assert_eq!(text.parse::<Profile>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn mistakes_are_named() {
        let error = |text: &str| text.parse::<Profile>().unwrap_err();
        assert!(error("vetran").contains("`vetran` is not a level"));
        assert!(error("novice:rash").contains("`rash` is not a style"));
        assert!(error("novice:5").contains("only `expert`"));
        assert!(error("expert:0").contains("from 1"));
    }
}

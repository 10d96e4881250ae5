//! The veteran's weights. They know no particular game, and were fitted by self-play over many:
//! `cargo bench --bench fit` fits them again.

use serde::{Deserialize, Serialize};

use crate::temperament::Temperament;

/// How much each thing that a veteran notices counts with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// Its temperament when it would win if the game ended now, and would have from the outset.
    pub defending: Temperament,
    /// When it has taken the lead.
    pub ahead: Temperament,
    /// When it would draw.
    pub level: Temperament,
    /// When it has fallen behind.
    pub behind: Temperament,
    /// When it would lose, and would have from the outset.
    pub offensive: Temperament,
    /// When ground scores every turn, so that neither a lead nor a deficit is a reason to change course.
    pub contesting: Temperament,

    /// How far being better in contact than at a distance moves it from level towards the offensive.
    pub eagerness: f32,
    /// How far each turn of stalemate does.
    pub restlessness: f32,
    /// Over how many last turns a side that is behind sheds its fears.
    pub closing_turns: f32,
    /// How much it hurries for each army's worth that the enemy has yet to bring on.
    pub haste: f32,
    /// What is left of the thrift of close-combat troops on the offensive, who will take the blows sooner or later.
    pub storming: f32,
    /// How many times as loath to charge the defenders are of ground that would lose them the game at once.
    pub garrison: f32,

    /// How much more a unit's last strength is worth than its first.
    pub last_strength: f32,
    /// For how many turns of its harm an enemy that is finished off is credited.
    pub silencing: f32,
    /// How much more harm counts to an enemy at an objective.
    pub intruder: f32,
    /// How much sooner a defender shoots at stormers who are near ground that would lose it the game.
    pub alarm: f32,
    /// How much more harm counts to a friend on an objective.
    pub holder: f32,

    /// How much an enemy's menace is thinned by each further target that it has.
    pub company: f32,
    /// What is left of the menace of an enemy who cannot see a spot, but may move to where it can.
    pub unseen: f32,
    /// What is left of it to a unit in melee.
    pub in_melee: f32,
    /// How much an enemy's blows are thinned by each other unit that it is fighting.
    pub ganging: f32,
    /// The share of a charge's harm that is added by having a flank or the rear to it.
    pub flank: f32,

    /// How loath a unit is to leave good ground.
    pub tenacity: f32,
    /// What it costs to be a move ahead of the army.
    pub isolation: f32,
    /// How far an advance keeps to the army's line of march, and not straight for the enemy.
    pub lanes: f32,
    /// On open ground, how much more a melee to come appeals than an exchange of fire.
    pub closing: f32,

    /// How much each turn in hand puts off going to an objective that pays at the end.
    pub leisure: f32,
    /// The same for a unit that is there already.
    pub leisure_in_place: f32,
    /// The same if the enemy is there, and will have to be driven out.
    pub leisure_if_held: f32,
    /// How much each friend who is nearer lessens an objective's pull.
    pub crowding: f32,
    /// How many of those friends each enemy at the objective cancels.
    pub outnumbering: f32,
    /// What is left of its pull if the enemy holds it.
    pub contested: f32,
    /// How much more it pulls on the last turn.
    pub last_turn: f32,
    /// How many times as hard an objective pulls if it can end the game.
    pub at_once: f32,
    /// How hard one pulls that scores by the head, however many friends are nearer.
    pub muster: f32,
    /// What a unit's best deed is worth, such as picking up loot or bringing it home.
    pub deed: f32,
}

impl Weights {
    /// The weights that players use.
    pub const FITTED: Self = Self {
        defending: Temperament {
            caution: 0.77,
            thrift: 3.0,
            drive: 0.6,
            prudence: 0.49,
            initiative: 0.14,
            shelter: 1.4,
            ambition: 0.3,
        },
        ahead: Temperament {
            caution: 0.8,
            thrift: 1.5,
            drive: 0.51,
            prudence: 0.57,
            initiative: 0.17,
            shelter: 0.55,
            ambition: 0.33,
        },
        level: Temperament {
            caution: 0.4,
            thrift: 2.5,
            drive: 0.38,
            prudence: 0.27,
            initiative: 0.18,
            shelter: 0.2,
            ambition: 1.3,
        },
        behind: Temperament {
            caution: 0.39,
            thrift: 2.0,
            drive: 0.69,
            prudence: 0.15,
            initiative: 0.41,
            shelter: 0.4,
            ambition: 0.21,
        },
        offensive: Temperament {
            caution: 0.67,
            thrift: 0.76,
            drive: 2.0,
            prudence: 0.24,
            initiative: 0.36,
            shelter: 0.35,
            ambition: 0.27,
        },
        contesting: Temperament {
            caution: 0.14,
            thrift: 1.4,
            drive: 0.57,
            prudence: 2.3,
            initiative: 0.35,
            shelter: 1.8,
            ambition: 0.31,
        },
        eagerness: 0.34,
        restlessness: 0.31,
        closing_turns: 3.0,
        haste: 8.2,
        storming: 0.05,
        garrison: 2.7,
        last_strength: 0.1,
        silencing: 1.0,
        intruder: 3.2,
        alarm: 30.0,
        holder: 0.52,
        company: 0.54,
        unseen: 0.23,
        in_melee: 0.53,
        ganging: 3.7,
        flank: 0.85,
        tenacity: 0.25,
        isolation: 0.031,
        lanes: 0.84,
        closing: 1.7,
        leisure: 2.3,
        leisure_in_place: 0.33,
        leisure_if_held: 0.7,
        crowding: 1.4,
        outnumbering: 0.6,
        contested: 0.56,
        last_turn: 1.1,
        at_once: 2.2,
        muster: 4.0,
        deed: 0.15,
    };
}

//! What instinct goes by. No cue knows a particular game: harm and worth are counted in average units of the
//! side, and distances in average moves.

use enum_map::{Enum, EnumMap};

/// A value for each cue, mostly between -1 and 1.
pub type Cues = EnumMap<Cue, f32>;

/// One thing that a player notices about an order.
#[derive(Clone, Copy, Debug, Enum)]
pub enum Cue {
    /// Always 1.
    Bias,
    /// How the game stands.
    Game(Tide),
    /// The unit that is to have the order.
    Unit(Condition),
    /// Who is about, where the order would leave it.
    Spot(Company),
    /// The objectives, each counted by its worth and by how that spot lies to it.
    Prize(Lie, Stake),
    /// The order itself.
    Order(Act),
}

#[derive(Clone, Copy, Debug, Enum)]
pub enum Tide {
    /// The share of the turns that have been played.
    Lateness,
    /// One over the turns left.
    Urgency,
    /// 1 if the side would win now, and -1 if it would lose.
    Result,
    /// The same at the outset, where that gives it a part to play.
    Role,
    LeadInPoints,
    LeadInWorth,
    LeadInGround,
    HasPrizes,
    HasDeeds,
    Bounty,
    ContactHolds,
    ScoresByTheTurn,
    GoesToMost,
    FriendsYetToAct,
    EnemiesYetToAct,
    /// The harm that an average unit does in a turn.
    Bloodiness,
    /// The same over the turns that are left.
    Attrition,
    /// How much of the side's harm is done from a distance, and how much of the enemy's.
    OwnFirepower,
    EnemyFirepower,
}

#[derive(Clone, Copy, Debug, Enum)]
pub enum Condition {
    Worth,
    Wear,
    Firepower,
    Melee,
    Exposure,
    Pace,
    Range,
    Engaged,
    MayMarch,
}

#[derive(Clone, Copy, Debug, Enum)]
pub enum Company {
    /// Its share of the menace of enemies who have yet to act this turn, who have acted, and who are in melee.
    FreshThreat,
    SpentThreat,
    BusyThreat,
    /// All that menace, over what it has left to lose.
    Peril,
    /// What it would lose by being charged and not charging.
    FirstBlow,
    /// The most that it could do next turn, and the same to an enemy who cannot answer.
    Opening,
    FreeOpening,
    /// The most that it could do without moving.
    Shot,
    /// A turn's blows in contact, and how many enemies it touches.
    Dealt,
    Taken,
    Contacts,
    /// The worth of enemies within about a move, and within a few.
    EnemiesAtHand,
    EnemiesAbout,
    /// The same for friends, and for those at its elbow.
    FriendsBeside,
    FriendsAtHand,
    FriendsAbout,
    /// Friends at hand, each counted by the enemies who are at hand to that friend.
    FriendsPressed,
    /// How near it is to the nearest enemy, the one that it is best matched with, one that friends are
    /// fighting, and one that is nearly finished.
    NearAny,
    NearPrey,
    NearFight,
    NearRemnant,
    Shelter,
}

/// How a spot lies to an objective.
#[derive(Clone, Copy, Debug, Enum)]
pub enum Lie {
    Within,
    /// Falling away over a move or so.
    Close,
    /// Falling away over the rest of the game.
    InTime,
}

/// What a unit would mean to an objective, with everybody else where they are.
#[derive(Clone, Copy, Debug, Enum)]
pub enum Stake {
    Any,
    /// Whether it is of those who can hold it.
    Counts,
    /// Whether it would change who holds it now, by the book's way of counting and by a count of units.
    Swing,
    SwingInUnits,
    /// The same once those have come who still can this turn, and those who can next turn.
    SwingThisTurn,
    SwingNextTurn,
    FriendsThere,
    EnemiesThere,
    EnemiesAbout,
    /// It falls with each friend who is nearer.
    Foremost,
    /// How a fight for it would go.
    Odds,
}

#[derive(Clone, Copy, Debug, Enum)]
pub enum Act {
    March,
    Charge,
    Strike,
    Activation,
    /// Any other.
    Work,
    Harm,
    /// The blows that a charge would draw.
    Hurt,
    /// What a move gains by reckoning, in objectives.
    Aims,
    /// What an activation, or other work, would gain by reckoning.
    Gain,
    Distance,
    /// The share of its target that the harm would destroy.
    Finishing,
    TargetWorth,
    TargetPower,
    TargetWaiting,
    TargetEngaged,
    TargetOnPrize,
    /// How near the objective under the target is to changing hands.
    TargetTipsPrize,
}

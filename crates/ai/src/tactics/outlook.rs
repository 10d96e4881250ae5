//! What a unit sees when it looks around: the foes near it, the enemy to go for, and the ground to make for.

use sandtable_resolver::Fault;
use sandtable_table::{Spot, Way};

use super::foes::Focus;
use super::ideas::{Thinker, Worth};
use crate::lore::{Landmark, StrikeTerms, Traits};

/// Slow ground is ignored if it makes a straight way no more than this many times as long.
const NEARLY_STRAIGHT: f32 = 1.4;

/// Somewhere that the unit is drawn to.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub mark: Landmark,
    pub way: Way,
    /// Whether the way there is a straight line.
    pub straight: bool,
}

/// A feature that the unit is drawn to.
#[derive(Clone, Copy, Debug)]
pub struct Lure {
    pub goal: Goal,
    pub feature: usize,
    pub worth: f32,
    /// How far from it the unit can end this move and still be in time.
    pub slack: f32,
}

/// A unit's view of the table, in one posture.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    pub traits: Traits,
    /// Which of the scratch lists holds its foes.
    pub list: usize,
    pub terms: StrikeTerms,
    /// What a turn's advantage of ground is worth, with the enemy as near as it is.
    pub wariness: f32,
    /// The worst that an enemy who could charge it next turn would do.
    pub pounce: f32,
    pub home: Landmark,
    pub focus: Option<Focus>,
    pub lure: Option<Lure>,
    /// The worth of standing still.
    pub here: Worth,
}

impl Thinker<'_, '_> {
    /// The unit's outlook if it had these traits. `present` is its outlook as it is, if these are not its own.
    pub fn look_around(&mut self, traits: Traits, present: Option<&Outlook>) -> Result<Outlook, Fault> {
        let home = self.place_of(self.unit);
        let mut outlook = Outlook {
            traits,
            list: usize::from(present.is_some()),
            terms: StrikeTerms::default(),
            wariness: 0.0,
            pounce: 0.0,
            home,
            focus: None,
            lure: None,
            here: Worth::default(),
        };
        self.set_tolls(traits.pace)?;
        self.sight_enemies();
        self.list_foes(&mut outlook);
        outlook.focus = self.find_focus(&outlook)?;
        outlook.lure = match present {
            // What draws a unit depends on its pace, and on which portals its friends have called to have opened.
            Some(it) if it.traits.pace == traits.pace && self.mood.awaited.is_empty() => it.lure,
            _ => self.lure(&home, traits.pace)?,
        };
        outlook.here = self.worth_at(&outlook, &home, Some(0), false);
        Ok(outlook)
    }

    /// Finds the way to a landmark.
    pub fn goal(&mut self, from: &Landmark, mark: Landmark) -> Goal {
        let way = self.game.way(from.spot, mark.spot, &self.desk.scratch.going);
        if let Some(post @ Spot::Post { portal, .. }) = way.shut.filter(|_| way.cost.is_finite()) {
            self.note_if_waiting(portal, from.point.distance(self.game.setup().ground.point_of(post)));
        }
        Goal {
            mark,
            way,
            straight: way.is_direct && way.cost <= from.point.distance(mark.point) * NEARLY_STRAIGHT,
        }
    }
}

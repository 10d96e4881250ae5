//! The orders that one unit could be given, each with what it would gain.

use sandtable_resolver::{Fault, Game, Heading, Order, Prompt};
use sandtable_rules::program::{Menu, Owner};
use sandtable_table::{Going, Spot, Vec2};

use super::Desk;
use super::feel::{Contest, Neighbours};
use super::file::File;
use super::foes::{Foe, Sighting};
use super::guidance::{Errand, Guidance, Station};
use super::mood::Mood;
use super::outlook::Outlook;
use super::situation::View;
use crate::Weights;
use crate::lore::{ActionFacts, Landmark, Primer, Purpose, Traits};
use crate::temperament::Temperament;

/// The worth of doing as the plan says: more than any fight.
pub const DUTY: f32 = 1.0;

/// Where some worth comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    /// Harm to the enemy this turn.
    pub harm: f32,
    /// Harm to the enemy in turns to come.
    pub prospects: f32,
    /// Harm not suffered, so usually below zero.
    pub safety: f32,
    /// Objectives and the plan.
    pub aims: f32,
}

impl Worth {
    #[inline]
    pub fn total(&self) -> f32 {
        self.harm + self.prospects + self.safety + self.aims
    }

    /// How much better this is than another, part by part.
    #[inline]
    pub fn over(&self, other: &Self) -> Self {
        Self {
            harm: self.harm - other.harm,
            prospects: self.prospects - other.prospects,
            safety: self.safety - other.safety,
            aims: self.aims - other.aims,
        }
    }
}

/// An order, and what it gains over giving none.
#[derive(Clone, Copy, Debug)]
pub struct Idea {
    pub order: Order,
    pub gain: Worth,
    /// What instinct adds to that, and where a lesson has its cues.
    pub instinct: f32,
    pub seen: Option<u32>,
    /// What it costs, with the strike that it is meant to lead to.
    pub cost: f32,
    /// Where it is meant to take the unit.
    pub end: Option<Vec2>,
}

impl Idea {
    #[inline]
    pub fn worth(&self) -> f32 {
        self.gain.total() + self.instinct
    }

    /// The gain, less the cost at so much a point.
    #[inline]
    pub fn profit(&self, price: f32) -> f32 {
        self.worth() - price * self.cost
    }
}

/// Buffers that are kept from one unit to the next.
#[derive(Default)]
pub struct Scratch {
    pub ideas: Vec<Idea>,
    pub sightings: Vec<Sighting>,
    /// For the unit as it is, and as it would be after a drill.
    pub foes: [Vec<Foe>; 2],
    pub file: File,
    pub neighbours: Neighbours,
    pub contests: Vec<Contest>,
    /// The unit's going, with tolls on the shut portals.
    pub going: Vec<Going>,
    /// Targets, each with its appeal first and the harm to it last.
    pub ranked: Vec<(f32, usize, f32)>,
    /// From the unit's centre to the nearest enemy's, once the sightings have been made.
    pub nearest_enemy: Option<f32>,
}

/// Thinks about one unit at one menu.
pub struct Thinker<'a, 's> {
    pub game: &'a mut Game<'s>,
    pub desk: &'a mut Desk<'s>,
    pub primer: &'s Primer,
    pub mood: &'a mut Mood,
    pub temperament: Temperament,
    pub weights: &'a Weights,
    /// It picks targets and ground by their worth. Otherwise it takes the nearest.
    pub is_discerning: bool,
    /// Instinct will have its say, so ideas are not dropped for looking poor.
    pub is_open_minded: bool,
    pub guidance: &'a Guidance,
    pub errand: Option<Errand>,
    pub prompt: &'a Prompt,
    pub menu: &'s Menu,
    pub unit: usize,
    pub kind: usize,
    /// Its width and depth.
    pub size: Vec2,
    pub view: View,
    /// Its last order at this menu was a strike.
    pub has_struck: bool,
}

impl Thinker<'_, '_> {
    /// Fills the scratch list with the unit's ideas.
    pub fn think(&mut self) -> Result<(), Fault> {
        self.desk.scratch.nearest_enemy = None;
        self.desk.scratch.ideas.clear();
        self.add_ideas()
    }

    /// The distance between centres beyond which an action on an enemy is not worth a thought.
    #[inline]
    pub fn furthest(&self, action: u16) -> f32 {
        let reach = self.primer.reaches[self.kind][usize::from(action)];
        let Traits { range, pace, .. } = self.view.traits;
        let own = if self.primer.digest.purpose(action) == Purpose::Strike { range } else { pace };
        // Its ground or its state may lengthen a unit's range.
        let is_as_tested = self.view.grounds[0] == 0 && own < reach;
        if is_as_tested && !self.menu.compulsory { reach } else { f32::INFINITY }
    }

    #[inline]
    fn is_out_of_reach(&mut self, action: u16) -> bool {
        let furthest = self.furthest(action);
        furthest.is_finite() && self.sight_enemies() > furthest
    }

    /// Adds an idea or a few for each action that the unit is ready to take.
    pub fn add_ideas(&mut self) -> Result<(), Fault> {
        let mut outlook = None;
        let primer = self.primer;
        let mut is_content = None;
        for &action in primer.repertoire(self.game.setup().roster_index(self.unit), self.prompt.menu) {
            let ActionFacts { purpose, has_flat_cost, .. } = primer.digest.actions[usize::from(action)];
            if self.guidance.forbids(action)
                || self.has_struck && self.menu.who != Owner::Unit && purpose == Purpose::Drill
                || self.is_out_of_reach(action)
                || !self.game.is_ready(action, self.unit)?
                || has_flat_cost && self.cost(action, None)?.is_none()
            {
                continue;
            }
            if matches!(purpose, Purpose::March | Purpose::Charge)
                && (self.guidance.station == Station::Stay
                    || *is_content.get_or_insert_with(|| self.is_content_in_melee()))
            {
                continue;
            }
            let first = self.desk.scratch.ideas.len();
            match purpose {
                Purpose::Strike => self.strike(action)?,
                Purpose::Aid => self.aid(action)?,
                Purpose::Job => self.job(action, &mut outlook)?,
                Purpose::Drill => self.drill(action, &mut outlook)?,

                Purpose::March => self.march(action, &mut outlook)?,
                Purpose::Charge => self.charge(action, &mut outlook)?,
            }
            if self.guidance.demands(action) {
                self.desk.scratch.ideas[first..].iter_mut().for_each(|idea| idea.gain.aims += 2.0 * DUTY);
            }
        }
        Ok(())
    }

    /// Whether anything but the enemy might draw the unit: a plan, an objective or a way through walls.
    #[inline]
    pub fn has_calls(&self) -> bool {
        self.primer.has_places
            || !self.primer.prizes[self.kind].is_empty()
            || !matches!(self.guidance.station, Station::Free | Station::Rush)
    }

    /// Whether the plan has the unit remain where it now stands. A portal is held from its first side.
    #[inline]
    pub fn is_stationed(&self) -> bool {
        let board = self.game.state().board();
        match self.guidance.station {
            Station::Hold(portal) if self.primer.portals.contains(portal) => {
                board.spot(self.unit) == Spot::Post { portal, end: 0 }
            }
            Station::Hold(feature) => board.ground_of(self.unit).contains(feature),
            station => station == Station::Stay,
        }
    }

    /// Whether the unit is in a melee that it has no reason to leave.
    #[inline]
    fn is_content_in_melee(&mut self) -> bool {
        let board = self.game.state().board();
        if !board.engaged(self.unit) || !self.primer.contact_is_melee || self.has_calls() {
            return false;
        }
        let blows = board
            .touching(self.unit)
            .iter()
            .map(|enemy| self.melee_with(self.view.traits, self.view.grounds, enemy));
        let [dealt, taken] =
            blows.fold([0.0_f32; 2], |sum, [dealt, taken]| [sum[0].max(dealt), sum[1] + taken]);
        dealt > taken * self.temperament.thrift
    }

    /// The unit's outlook, worked out when it is first needed.
    #[inline]
    pub fn outlook<'o>(&mut self, known: &'o mut Option<Outlook>) -> Result<&'o Outlook, Fault> {
        match known {
            Some(outlook) => Ok(outlook),
            None => Ok(known.insert(self.look_around(self.view.traits, None)?)),
        }
    }

    /// Where a unit stands.
    #[inline]
    pub fn place_of(&self, slot: usize) -> Landmark {
        let board = self.game.state().board();
        Landmark { spot: board.spot(slot), point: board.centre(slot), ground: board.ground_of(slot) }
    }

    #[inline]
    pub fn order(&self, action: u16, target: Option<usize>, heading: Option<Heading>) -> Order {
        Order { action, unit: self.unit, target, heading }
    }

    /// What an action costs, leaving its route aside, if the unit can pay.
    #[inline]
    pub fn cost(&mut self, action: u16, target: Option<usize>) -> Result<Option<i64>, Fault> {
        let Some(funds) = self.game.funds(self.prompt, self.unit) else { return Ok(Some(0)) };
        let cost = self.game.cost_without_route(action, self.unit, target)?;
        Ok((cost <= funds.max(0)).then_some(cost))
    }

    /// How many strikes at this cost the unit can make at this menu, after spending some first.
    #[inline]
    pub fn strikes_left(&self, spent: i64, cost: i64, repeats: bool) -> f32 {
        match self.game.funds(self.prompt, self.unit).filter(|_| cost > 0) {
            Some(funds) if repeats && self.has_own_budget() => ((funds - spent) / cost).max(0) as f32,
            Some(funds) => f32::from(funds - spent >= cost),
            None => 1.0,
        }
    }

    #[inline]
    pub fn has_own_budget(&self) -> bool {
        self.menu.budget.is_some_and(|(owner, _)| owner == Owner::Unit)
    }

    /// Whether strikes are ordered at this menu, and not in a later phase.
    #[inline]
    pub fn strikes_here(&self) -> bool {
        self.primer.digest.menus_with_strikes[usize::from(self.prompt.menu)]
    }

    #[inline]
    pub fn propose(&mut self, order: Order, gain: Worth, cost: i64, end: Option<Vec2>) {
        self.desk.scratch.ideas.push(Idea { order, gain, instinct: 0.0, seen: None, cost: cost as f32, end });
    }

    /// What an order uses up, if the menu lets a strike follow it.
    #[inline]
    pub fn spent(&self, cost: i64) -> Option<i64> {
        (!self.menu.once).then_some(cost)
    }

    /// The worth of giving no order, which includes the strike only if a later phase will make it.
    #[inline]
    pub fn baseline(&self, here: Worth) -> Worth {
        Worth { harm: if self.strikes_here() { 0.0 } else { here.harm }, ..here }
    }
}

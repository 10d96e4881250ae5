//! What a player may order at a menu.

use sandtable_rules::program::{Action, NONE, Owner, Target, Write};
use sandtable_table::{PieceSet, Route, Spot, Vec2};

use crate::state::Trail;
use crate::{Event, Fault, Game, Observer};

/// An order is worth this many jumps, so that an action with no limit is soon found out.
const FUEL_AN_ORDER: u32 = 1000;

/// A menu at which a game has stopped.
#[derive(Clone, Copy, Debug)]
pub struct Prompt {
    /// Its index in the program's menus.
    pub menu: u16,
    /// The side that gives orders.
    pub side: usize,
    /// The units that may be given them.
    pub units: PieceSet,
    /// The only target allowed, if the book fixes it.
    pub at: Option<usize>,
}

/// An order that a player has in mind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    /// Its index in the program's actions.
    pub action: u16,
    /// The unit that acts.
    pub unit: usize,
    /// The unit or terrain feature that it acts on, if the action has a target.
    pub target: Option<usize>,
    /// Where it goes, if the action moves it freely. Without one it goes straight ahead.
    pub heading: Option<Heading>,
}

/// Where a unit is told to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading {
    /// The destination, which may be out of reach.
    pub spot: Spot,
    /// A point to face at the end, if not along the line of march.
    pub face: Option<Vec2>,
}

/// An order that the rules allow in the present position. Only [`Game::check`] makes one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LegalOrder {
    /// The order.
    pub order: Order,
    /// What it takes from the budget.
    pub cost: i64,
    /// Where it moves the unit; if the distance is rolled, with middling dice.
    pub route: Option<Route>,
}

impl<'s> Game<'s> {
    /// The menu to stop at, unless there is nobody to give orders to.
    #[inline]
    pub(crate) fn prompt(&mut self, menu: u16, who: i64, at: i64) -> Option<Prompt> {
        self.route_in_hand = None;
        let owner = self.setup.program.menus[usize::from(menu)].who;
        let who = usize::try_from(who).ok().filter(|&who| who < self.setup.count(owner))?;
        let slots = match owner {
            Owner::Side => self.setup.side_slots[who],
            Owner::Command => self.setup.command_slots[who],
            _ => PieceSet::from_iter([who]),
        };
        let units = slots & self.state.core.in_play;
        let side = self.setup.side_of(owner, who)?;
        (!units.is_empty()).then_some(Prompt { menu, side, units, at: usize::try_from(at).ok() })
    }

    /// One of the program's actions.
    #[inline]
    pub fn action(&self, action: u16) -> &'s Action {
        &self.setup.program.actions[usize::from(action)]
    }

    /// Whether a unit meets those conditions of an action that concern it alone.
    #[inline]
    pub fn is_ready(&mut self, action: u16, unit: usize) -> Result<bool, Fault> {
        self.holds(self.action(action).ready, unit, None)
    }

    /// The units or features that are of the right kind for an action's target, whatever its conditions.
    #[inline]
    pub fn candidates(&self, prompt: &Prompt, action: u16, unit: usize) -> PieceSet {
        let (setup, in_play) = (self.setup, self.state.core.in_play);
        let all = match self.action(action).target {
            None => PieceSet::EMPTY,
            Some(Target::Enemy) => in_play & setup.side_slots[1 - prompt.side],
            Some(Target::Friend) => {
                (in_play & setup.side_slots[prompt.side]).without(PieceSet::from_iter([unit]))
            }
            Some(Target::Terrain(Some(kind))) => setup.features_of_kind[usize::from(kind)],
            Some(Target::Terrain(None)) => PieceSet::below(setup.scene.terrain.len()),
        };
        prompt.at.map_or(all, |at| all & PieceSet::from_iter([at]))
    }

    /// How far an action would move a unit straight ahead; if the distance is rolled, with middling dice.
    #[inline]
    pub fn reach(&mut self, action: u16, unit: usize, target: Option<usize>) -> Result<f32, Fault> {
        self.reach_towards(Vec2::ZERO, action, unit, target)
    }

    #[inline]
    fn reach_towards(
        &mut self,
        aim: Vec2,
        action: u16,
        unit: usize,
        target: Option<usize>,
    ) -> Result<f32, Fault> {
        let Some(movement) = self.action(action).movement else { return Ok(0.0) };
        let outer_aim = std::mem::replace(&mut self.state.trail.aim, aim);
        let reach = self.evaluate(movement.reach, unit, target);
        self.state.trail.aim = outer_aim;
        Ok(movement.reach.ty.to_f64(reach?) as f32)
    }

    /// An order's destination in the unit's own frame, or zero if it has none.
    #[inline]
    fn aim_of(&self, order: &Order) -> Vec2 {
        order.heading.filter(|_| self.state.sketch.is_none()).map_or(Vec2::ZERO, |heading| {
            let footprint = self.state.board.footprint(order.unit);
            footprint.local(self.setup.ground.point_of(heading.spot) - footprint.centre)
        })
    }

    /// What is left of the budget from which a unit's orders are paid, if the menu has one.
    #[inline]
    pub fn funds(&self, prompt: &Prompt, unit: usize) -> Option<i64> {
        let (owner, thing, field) = self.purse(prompt, unit)?;
        Some(self.state.field(self.setup, owner, thing, field))
    }

    #[inline]
    fn purse(&self, prompt: &Prompt, unit: usize) -> Option<(Owner, usize, u16)> {
        let (owner, field) = self.setup.program.menus[usize::from(prompt.menu)].budget?;
        let thing = match owner {
            Owner::Unit => unit,
            Owner::Command => self.setup.unit(unit).command,
            Owner::Side => prompt.side,
            Owner::Game | Owner::Terrain => 0,
        };
        Some((owner, thing, field))
    }

    /// The order with its cost and route, if the rules allow it.
    pub fn check(&mut self, prompt: &Prompt, order: Order) -> Result<Option<LegalOrder>, Fault> {
        let Order { action: index, unit, target, heading } = order;
        let action = self.action(index);
        let well_formed = self.setup.program.menus[usize::from(prompt.menu)].actions.contains(&index)
            && prompt.units.contains(unit)
            && target.map_or(action.target.is_none(), |target| {
                self.candidates(prompt, index, unit).contains(target)
            });
        if !(well_formed && self.is_ready(index, unit)? && self.holds(action.aimed, unit, target)?) {
            return Ok(None);
        }
        let (mut route, aim) = (None, self.aim_of(&order));
        if let Some(movement) = action.movement.filter(|_| self.state.sketch.is_none()) {
            let reach = self.reach_towards(aim, index, unit, target)?;
            route = match target.filter(|_| movement.into_target && !movement.rolled) {
                Some(target) => self.route_into(unit, target, reach)?,
                None => Some(self.route_for(movement, unit, target, heading, reach)?),
            };
            if route.is_none() {
                return Ok(None);
            }
        }
        // An order may be checked in the middle of another's move, whose trail must survive.
        let trail = route.map_or_else(Trail::default, |route| Trail {
            length: route.length,
            crossed: route.crossed,
            aim,
        });
        let outer_trail = std::mem::replace(&mut self.state.trail, trail);
        let cost = self.cost_if_allowed(action, unit, target);
        self.state.trail = outer_trail;
        let affordable =
            |&cost: &i64| self.funds(prompt, unit).is_none_or(|funds| cost <= funds || cost == 0);
        Ok(cost?.filter(affordable).map(|cost| LegalOrder { order, cost, route }))
    }

    #[inline]
    fn cost_if_allowed(
        &mut self,
        action: &Action,
        unit: usize,
        target: Option<usize>,
    ) -> Result<Option<i64>, Fault> {
        if !self.holds(action.routed, unit, target)? {
            return Ok(None);
        }
        action.cost.map_or(Ok(0), |routine| self.evaluate(routine, unit, target)).map(Some)
    }

    /// What an action would cost if its move went nowhere.
    #[inline]
    pub fn cost_without_route(
        &mut self,
        action: u16,
        unit: usize,
        target: Option<usize>,
    ) -> Result<i64, Fault> {
        let Some(routine) = self.action(action).cost else { return Ok(0) };
        let outer_trail = std::mem::take(&mut self.state.trail);
        let cost = self.evaluate(routine, unit, target);
        self.state.trail = outer_trail;
        cost
    }

    /// Pays for an order and starts it. The position must be the one in which it was checked.
    pub fn give(
        &mut self,
        prompt: &Prompt,
        legal: &LegalOrder,
        observer: &mut impl Observer,
    ) -> Result<(), Fault> {
        let LegalOrder { order, cost, route } = *legal;
        let purse = self.purse(prompt, order.unit);
        self.tell(observer, Event::Ordered { order: &order, cost: if purse.is_some() { cost } else { 0 } });
        if let Some((owner, thing, field)) = purse {
            let left = self.state.field(self.setup, owner, thing, field).saturating_sub(cost);
            self.store(owner, thing, field, Write::SetNow, left, &mut ())?;
        }
        self.route_in_hand =
            route.filter(|_| self.action(order.action).movement.is_some_and(|it| !it.rolled));
        self.begin(prompt, order)
    }

    /// Starts an order whatever its conditions and cost, to see what it would do.
    #[inline]
    pub fn begin(&mut self, prompt: &Prompt, order: Order) -> Result<(), Fault> {
        self.burn(FUEL_AN_ORDER)?;
        self.state.trail.aim = self.aim_of(&order);
        let (action, state) = (self.action(order.action), &mut self.state);
        let once = self.setup.program.menus[usize::from(prompt.menu)].once;
        state.registers[usize::from(action.unit_register)] = order.unit as i64;
        if action.target.is_some() {
            state.registers[usize::from(action.target_register)] = order.target.map_or(NONE, |it| it as i64);
        }
        state.registers[usize::from(action.return_register)] = i64::from(state.core.pc) + i64::from(once);
        state.headings[usize::from(order.action)] = order.heading;
        state.core.pc = action.body;
        Ok(())
    }

    /// Leaves the menu at which the game has stopped. At a compulsory one, players do so only when they can
    /// find no legal order.
    #[inline]
    pub fn pass(&mut self) {
        self.state.core.pc += 1;
    }
}

//! Which unit acts next at a menu, and how a shared budget is spent.

use std::cmp::Ordering;

use sandtable_resolver::{Fault, Game, LegalOrder, Prompt};
use sandtable_rules::program::{Menu, Owner, Pc};

use super::guidance::Station;
use super::ideas::{Idea, Thinker};
use super::{Desk, Tactician, explain};
use crate::Spectator;
use crate::lore::Purpose;

/// A move that ends further than this share of its length from where it was meant to is thought out again.
const MOVE_TOLERANCE: f32 = 0.3;
/// An action with no limit and no cost is repeated at most this often for one unit at one menu.
const MOST_ORDERS: u32 = 24;

/// The units still to act at a menu, last first.
#[derive(Default)]
pub struct Agenda {
    /// The menu and turn that it was drawn up for.
    occasion: Option<(Pc, u32)>,
    items: Vec<Item>,
    /// What a point of the budget can gain elsewhere.
    price: f32,
    /// The unit that is acting, and how many orders it has had.
    acting: Option<(usize, u32)>,
    /// Each way to spend more: its gain a point, and its cost.
    increments: Vec<(f32, f32)>,
    /// Orders given at a menu for a single unit, which can come in the middle of another menu.
    streak: (Pc, usize, u32),
}

/// A unit's best idea that keeps it where it is, and its best that moves it.
#[derive(Clone, Copy)]
struct Item {
    unit: usize,
    ideas: [Option<Idea>; 2],
    /// Whether the budget stretches to it, and then how soon it should act.
    rank: (bool, bool, f32),
}

impl Agenda {
    pub fn clear(&mut self) {
        self.items.clear();
        (self.occasion, self.acting, self.price, self.streak) = (None, None, 0.0, (0, 0, 0));
    }

    /// The price at which the units' best ideas just use up the funds.
    fn market_price(&mut self, funds: f32) -> f32 {
        self.increments.clear();
        for item in &self.items {
            let [a, b] =
                item.ideas.map(|idea| idea.map_or((0.0, 0.0), |idea| (idea.cost, idea.gain.total())));
            let (cheap, dear) = if a.0 <= b.0 { (a, b) } else { (b, a) };
            // If the dear idea gains more a point, the cheap one is never a step on the way to it.
            let skip_cheap = cheap.1 * dear.0 < dear.1 * cheap.0;
            let steps =
                if skip_cheap { [dear, (0.0, 0.0)] } else { [cheap, (dear.0 - cheap.0, dear.1 - cheap.1)] };
            let worthwhile = steps.into_iter().filter(|&(cost, gain)| cost > 0.0 && gain > 0.0);
            self.increments.extend(worthwhile.map(|(cost, gain)| (gain / cost, cost)));
        }
        self.increments.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.total_cmp(&b.1)));
        let mut left = funds;
        let unaffordable = self.increments.iter().find(|&&(_, cost)| {
            left -= cost;
            left < 0.0
        });
        unaffordable.map_or(0.0, |&(gain, _)| gain)
    }

    fn rank(&mut self, menu: &Menu) {
        for item in &mut self.items {
            if let Some(idea) = most_profitable(item.ideas.iter().flatten(), self.price) {
                // Those who stand and strike go first, before friends move into their way.
                let stands = idea.end.is_none() && !menu.once;
                item.rank = (idea.profit(self.price) > 0.0, stands, idea.gain.total() / idea.cost.max(1.0));
            }
        }
        self.items.sort_unstable_by(|a, b| {
            a.rank.partial_cmp(&b.rank).unwrap_or(Ordering::Equal).then(b.unit.cmp(&a.unit))
        });
    }
}

fn most_profitable<'i>(ideas: impl IntoIterator<Item = &'i Idea>, price: f32) -> Option<Idea> {
    ideas
        .into_iter()
        .reduce(|best, next| if next.profit(price) > best.profit(price) { next } else { best })
        .copied()
}

/// One visit to a menu.
struct Sitting<'a, 's, S> {
    player: &'a mut Tactician,
    game: &'a mut Game<'s>,
    desk: &'a mut Desk<'s>,
    prompt: &'a Prompt,
    menu: &'s Menu,
    spectator: &'a mut S,
}

type Decision = Result<Option<LegalOrder>, Fault>;

impl Tactician {
    /// The next order, or `None` when nothing more is worth doing.
    pub fn order<'s>(
        &mut self,
        game: &mut Game<'s>,
        desk: &mut Desk<'s>,
        prompt: &Prompt,
        spectator: &mut impl Spectator,
    ) -> Decision {
        let menu = &game.setup().program.menus[usize::from(prompt.menu)];
        let occasion = (game.state().pc(), game.state().turn());
        let is_new = self.agenda.occasion != Some(occasion);
        if is_new && desk.memory.primer().digest.has_phase_fields {
            desk.situation.forget();
        }
        desk.situation.refresh(game, &mut desk.memory)?;
        self.mood.update(game, desk, self.side);
        let mut sitting = Sitting { player: self, game, desk, prompt, menu, spectator };
        if menu.who == Owner::Unit {
            return sitting.order_alone(occasion.0);
        }
        if is_new {
            sitting.draw_up()?;
        }
        let order = sitting.next_on_agenda()?;
        self.agenda.occasion = (order.is_some() && !menu.once).then_some(occasion);
        Ok(order)
    }
}

impl<S: Spectator> Sitting<'_, '_, S> {
    fn order_alone(&mut self, pc: Pc) -> Decision {
        let Some(unit) = self.prompt.units.next_after(None) else { return Ok(None) };
        let (last_pc, last_unit, orders) = self.player.agenda.streak;
        let orders = if (last_pc, last_unit) == (pc, unit) && !self.menu.once { orders } else { 0 };
        let order = if orders < MOST_ORDERS { self.decide(unit, 0.0)? } else { None };
        self.player.agenda.streak = (pc, unit, order.map_or(0, |_| orders + 1));
        Ok(order)
    }

    fn think(&mut self, unit: usize, careful: bool) -> Result<(), Fault> {
        let Self { player, game, desk, prompt, menu, .. } = self;
        let guidance = player.progress.guidance(game, unit)?;
        let mut temperament = player.mood.bend(player.temperament);
        if guidance.station == Station::Rush {
            temperament.caution = 0.0;
        }
        let (primer, view, mood) = (desk.memory.primer(), desk.situation.views[unit], &mut player.mood);
        Thinker { game, desk, primer, mood, temperament, guidance, prompt, menu, unit, view, careful }.think()
    }

    fn draw_up(&mut self) -> Result<(), Fault> {
        self.player.agenda.clear();
        for unit in self.prompt.units.iter() {
            self.think(unit, false)?;
            let ideas = [false, true].map(|moves| {
                let ideas = self.desk.scratch.ideas.iter();
                most_profitable(
                    ideas.filter(|idea| idea.end.is_some() == moves && idea.gain.total() > 0.0),
                    0.0,
                )
            });
            if ideas.iter().any(Option::is_some) {
                self.player.agenda.items.push(Item { unit, ideas, rank: (false, false, 0.0) });
            }
        }
        let is_shared = self.menu.budget.is_some_and(|(owner, _)| owner != Owner::Unit);
        let agenda = &mut self.player.agenda;
        if let Some(first) = agenda.items.first().filter(|_| is_shared && self.player.temperament.discerning)
        {
            let funds = self.game.funds(self.prompt, first.unit).unwrap_or(0);
            agenda.price = agenda.market_price(funds as f32);
        }
        agenda.rank(self.menu);
        Ok(())
    }

    fn next_on_agenda(&mut self) -> Decision {
        if let Some((unit, orders)) = self.player.agenda.acting.take()
            && orders < MOST_ORDERS
            && self.prompt.units.contains(unit)
            && let Some(order) = self.decide(unit, self.player.agenda.price)?
        {
            self.player.agenda.acting = Some((unit, orders + 1));
            return Ok(Some(order));
        }
        while let Some(item) = self.player.agenda.items.pop() {
            if !item.rank.0 {
                self.player.agenda.price = 0.0;
            }
            if self.prompt.units.contains(item.unit)
                && let Some(order) = self.take_up(&item)?
            {
                self.player.agenda.acting = Some((item.unit, 1));
                return Ok(Some(order));
            }
        }
        Ok(None)
    }

    fn is_simultaneous_strike(&self, idea: &Idea) -> bool {
        self.game.state().is_simultaneous()
            && self.desk.memory.primer().digest.purpose(idea.order.action) == Purpose::Strike
    }

    /// Gives a unit the order that was meant for it, if the orders since have not spoilt it.
    fn take_up(&mut self, item: &Item) -> Decision {
        let price = self.player.agenda.price;
        let funds =
            self.game.funds(self.prompt, item.unit).map_or(f32::INFINITY, |funds| funds.max(0) as f32);
        let Some(idea) =
            most_profitable(item.ideas.iter().flatten().filter(|idea| idea.cost <= funds), price)
        else {
            return Ok(None);
        };
        // In a simultaneous phase the best target depends on who has been aimed at already.
        if !self.is_simultaneous_strike(&idea)
            && let Some(legal) = self.game.check(self.prompt, idea.order)?
            && self.goes_as_meant(&idea, &legal)
        {
            return Ok(Some(self.commit(&idea, legal, Some(&item.ideas))));
        }
        self.decide_once(item.unit, price, true)
    }

    /// Thinks quickly, and again with care if the quick idea does not work out.
    fn decide(&mut self, unit: usize, price: f32) -> Decision {
        match self.decide_once(unit, price, false)? {
            None if self.desk.scratch.ideas.iter().any(|idea| idea.profit(price) > 0.0) => {
                self.decide_once(unit, price, true)
            }
            order => Ok(order),
        }
    }

    fn decide_once(&mut self, unit: usize, price: f32, careful: bool) -> Decision {
        self.think(unit, careful)?;
        let best = most_profitable(&self.desk.scratch.ideas, price);
        let Some(idea) = best.filter(|idea| self.menu.compulsory || idea.profit(price) > 0.0) else {
            return Ok(None);
        };
        let legal = self
            .game
            .check(self.prompt, idea.order)?
            .filter(|legal| careful || self.goes_as_meant(&idea, legal));
        Ok(legal.map(|legal| self.commit(&idea, legal, None)))
    }

    /// Notes an order that is about to be given, from a shortlist or from the ideas just thought of.
    fn commit(&mut self, idea: &Idea, legal: LegalOrder, shortlist: Option<&[Option<Idea>]>) -> LegalOrder {
        if S::CURIOUS {
            let rivals = shortlist
                .map_or(self.desk.scratch.ideas.clone(), |it| it.iter().flatten().copied().collect());
            self.spectator.weighed(self.player.side, &explain::ideas(self.game.setup(), idea, rivals));
        }
        if let Some(target) = idea.order.target.filter(|_| self.is_simultaneous_strike(idea)) {
            self.desk.situation.views[target].promised += idea.gain.harm;
        }
        legal
    }

    /// Whether a move ends about where it was meant to.
    fn goes_as_meant(&self, idea: &Idea, legal: &LegalOrder) -> bool {
        let (Some(meant), Some(route)) = (idea.end, legal.route) else { return true };
        let from = self.game.state().board().footprint(idea.order.unit);
        let is_charge = idea.order.target.is_some();
        let tolerance = from.centre.distance(meant) * MOVE_TOLERANCE;
        is_charge && route.arrived || route.end != from && route.end.centre.distance(meant) <= tolerance
    }
}

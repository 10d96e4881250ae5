//! One visit to a menu: thinking about its units, and giving the next order that works.

use sandtable_resolver::{Fault, Game, LegalOrder, Prompt};
use sandtable_rules::program::{Menu, Owner, Pc};

use super::agenda::{Agenda, Item, most_profitable};
use super::feel::points_an_army;
use super::guidance::{Brief, Station};
use super::ideas::{Idea, Thinker};
use super::strikes::best_by;
use super::{Desk, Tactician, explain};
use crate::Spectator;
use crate::instinct::Bent;
use crate::lore::Purpose;
use crate::temperament::Temperament;

/// A move must make this share of its intended progress, or the next idea is tried.
const LEAST_PROGRESS: f32 = 0.4;
/// How many ideas that move a unit are tried before it gives up. More of them fail among walls,
/// on a grid and in the scrum of a skirmish.
const MOVES_TRIED: usize = 2;
const MOVES_TRIED_IN_A_CRUSH: usize = 4;
/// Two moves are much the same if they end within this share of a move of each other.
const MUCH_THE_SAME: f32 = 0.25;
/// An action with no limit and no cost is repeated at most this often for one unit at one menu.
const MOST_ORDERS: u32 = 24;
/// Where units act one at a time, a side of this many is ranked afresh for each order. For a larger one the
/// cost would grow with the square of its size.
const MOST_RANKED_AFRESH: usize = 8;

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
        if (is_new || menu.once) && desk.memory.primer().digest.has_phase_fields {
            desk.situation.begin_phase();
        }
        self.take_stock(game, desk)?;
        let has_time = !self.is_hasty || self.instinct.is_some();
        let is_thorough = menu.once && has_time && prompt.units.len() <= MOST_RANKED_AFRESH;
        let mut sitting = Sitting { player: self, game, desk, prompt, menu, spectator };
        if menu.who == Owner::Unit {
            return sitting.order_alone(occasion.0);
        }
        let order = if is_new || is_thorough {
            sitting.draw_up()?;
            sitting.next_on_agenda()?
        } else if menu.once {
            sitting.next_on_old_agenda()?
        } else {
            sitting.next_on_agenda()?
        };
        self.agenda.occasion = order.is_some().then_some(occasion);
        Ok(order)
    }

    /// The order just decided on, and then the next best that work and are not much the same, up to so many in
    /// all. They are for the same unit or, where one unit is to be picked, for any. `None` is giving no order.
    pub fn runners_up<'s>(
        &mut self,
        game: &mut Game<'s>,
        desk: &mut Desk<'s>,
        prompt: &Prompt,
        first: LegalOrder,
        most: usize,
    ) -> Result<Vec<Option<LegalOrder>>, Fault> {
        let menu = &game.setup().program.menus[usize::from(prompt.menu)];
        let mut ideas = desk.scratch.ideas.clone();
        if menu.once && menu.who != Owner::Unit {
            ideas.extend(self.agenda.items.iter().flat_map(|item| &self.agenda.ideas[item.ideas.clone()]));
        }
        ideas.retain(|idea| menu.compulsory || idea.worth() > 0.0);
        ideas.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        let near = MUCH_THE_SAME * desk.situation.views[first.order.unit].traits.pace;
        let is_alike = |a: &LegalOrder, b: &LegalOrder| {
            (a.order.unit, a.order.action, a.order.target) == (b.order.unit, b.order.action, b.order.target)
                && a.route.zip(b.route).is_none_or(|(a, b)| a.end.centre.distance(b.end.centre) < near)
        };
        let (mut orders, mut sitting) =
            (vec![first], Sitting { player: self, game, desk, prompt, menu, spectator: &mut () });
        for idea in &ideas {
            if orders.len() < most
                && let Some(legal) = sitting.check(idea)?
                && !orders.iter().any(|it| is_alike(it, &legal))
            {
                orders.push(legal);
            }
        }
        // A side that passes gives up the rest of its orders too.
        let may_pass = !menu.compulsory && menu.who == Owner::Unit;
        Ok(orders.into_iter().map(Some).chain(may_pass.then_some(None)).take(most).collect())
    }

    /// What the side's orders at a menu would gain, as far as its budget stretches.
    pub(super) fn gain_at<'s>(
        &mut self,
        game: &mut Game<'s>,
        desk: &mut Desk<'s>,
        prompt: &Prompt,
    ) -> Result<f32, Fault> {
        let menu = &game.setup().program.menus[usize::from(prompt.menu)];
        Sitting { player: self, game, desk, prompt, menu, spectator: &mut () }.draw_up()?;
        let Agenda { items, ideas, price, .. } = &self.agenda;
        let best = items.iter().rev().filter_map(|it| most_profitable(&ideas[it.ideas.clone()], *price));
        let profits =
            best.take(if menu.once { 1 } else { usize::MAX }).map(|idea| idea.profit(*price).max(0.0));
        let funds = items.first().and_then(|item| game.funds(prompt, item.unit)).unwrap_or(0);
        let gain = profits.sum::<f32>() + price * funds as f32;
        self.agenda.clear();
        Ok(gain)
    }
}

impl<S: Spectator> Sitting<'_, '_, S> {
    fn order_alone(&mut self, pc: Pc) -> Decision {
        let Some(unit) = self.prompt.units.next_after(None) else { return Ok(None) };
        let (last_pc, last_unit, orders) = self.player.agenda.streak;
        let orders = if (last_pc, last_unit) == (pc, unit) && !self.menu.once { orders } else { 0 };
        self.player.agenda.striker = self.player.agenda.striker.filter(|_| orders > 0);
        let order = if orders < MOST_ORDERS { self.decide(unit, 0.0)? } else { None };
        self.player.agenda.streak = (pc, unit, order.map_or(0, |_| orders + 1));
        Ok(order)
    }

    fn think(&mut self, unit: usize) -> Result<(), Fault> {
        let Self { player, game, desk, prompt, menu, .. } = self;
        let (primer, view) = (desk.memory.primer(), desk.situation.views[unit]);
        // In the press at a wall there is nothing to be gained by picking and choosing.
        let is_in_the_press = primer.has_places && player.mood.is_storming(&view.traits);
        let is_discerning = player.is_discerning() && !is_in_the_press;
        let guidance = player.progress.guidance(game, unit)?;
        let Brief { temperament, errand, bent, .. } = *player.briefs.get(unit).unwrap_or(&Brief::NONE);
        let temperament = match temperament {
            _ if guidance.station == Station::Rush => Temperament::ARTLESS,
            None if is_in_the_press => Temperament::ARTLESS.in_style(player.profile.style),
            _ => player.mood.for_troops(
                &view.traits,
                temperament.unwrap_or(player.temperament),
                &player.weights,
            ),
        };
        let (mood, weights) = (&mut player.mood, &player.weights);
        let has_struck = player.agenda.striker == Some(unit);
        let instinct = player.instinct.as_deref().filter(|_| guidance.leaves_a_choice());
        let bent = bent.unwrap_or(Bent::of(player.profile.style));
        let mut thinker = Thinker {
            is_open_minded: instinct.is_some(),
            kind: primer.kind_of[unit],
            size: game.state().board().size(unit),
            game,
            desk,
            primer,
            mood,
            temperament,
            weights,
            is_discerning,
            guidance,
            errand,
            prompt,
            menu,
            unit,
            view,
            has_struck,
        };
        thinker.think()?;
        instinct.into_iter().for_each(|network| thinker.feel(network, bent, player.lesson.as_mut()));
        Ok(())
    }

    fn draw_up(&mut self) -> Result<(), Fault> {
        self.player.agenda.clear();
        let (setup, primer, menu) = (self.game.setup(), self.desk.memory.primer(), self.prompt.menu);
        for unit in
            self.prompt.units.iter().filter(|&it| !primer.repertoire(setup.roster_index(it), menu).is_empty())
        {
            self.think(unit)?;
            let Agenda { items, ideas, .. } = &mut self.player.agenda;
            let first = ideas.len();
            // A player with instinct thinks again when the unit's turn comes, and may then find something.
            let keeps_all = self.player.instinct.is_some();
            ideas.extend(self.desk.scratch.ideas.iter().filter(|idea| keeps_all || idea.worth() > 0.0));
            if ideas.len() > first {
                items.push(Item {
                    unit,
                    ideas: first..ideas.len(),
                    distance: self.desk.scratch.nearest_enemy.unwrap_or(f32::INFINITY),
                    rank: (false, false, 0.0),
                });
            }
        }
        let is_shared_out =
            self.player.is_discerning() && self.menu.budget.is_some_and(|(owner, _)| owner != Owner::Unit);
        let agenda = &mut self.player.agenda;
        if let Some(first) = agenda.items.first().filter(|_| is_shared_out) {
            let funds = self.game.funds(self.prompt, first.unit).unwrap_or(0);
            agenda.price = agenda.market_price(funds as f32);
        }
        agenda.rank(self.menu, &self.player.briefs);
        self.chance_a_unit();
        Ok(())
    }

    /// Where one unit is to act, a player who is practising takes a chance on which.
    fn chance_a_unit(&mut self) {
        let Tactician { lesson: Some(lesson), agenda, whim, side, .. } = self.player else { return };
        let points = points_an_army(self.desk.memory.primer().roster_sizes[*side]);
        let best = agenda.items.iter().map(|item| {
            let idea = most_profitable(&agenda.ideas[item.ideas.clone()], agenda.price)?;
            Some((idea.seen?, idea.profit(agenda.price) * points))
        });
        if let Some(drawn) = self.menu.once.then(|| lesson.draw(best.collect::<Option<_>>()?, whim)).flatten()
        {
            agenda.items[drawn..].rotate_left(1);
        }
    }

    /// The index of the idea in hand to try next, unless giving no order is better. A player who is
    /// practising takes a chance.
    fn next_idea(&mut self, price: f32) -> Option<usize> {
        let (ideas, may_pass) = (&self.desk.scratch.ideas, !self.menu.compulsory);
        let (Tactician { lesson: Some(lesson), whim, side, .. }, Some(seen)) =
            (&mut *self.player, ideas.first()?.seen)
        else {
            return best_by(ideas, |it| it.profit(price))
                .filter(|&it| !may_pass || ideas[it].profit(price) > 0.0);
        };
        let points = points_an_army(self.desk.memory.primer().roster_sizes[*side]);
        let options = ideas.iter().filter_map(|it| Some((it.seen?, it.profit(price) * points)));
        let passing = may_pass.then(|| (lesson.idle(seen), 0.0));
        lesson.draw(options.chain(passing).collect(), whim).filter(|&it| it < ideas.len())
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

    /// Goes on with an agenda that was drawn up before the enemy's last orders. Only its sequence still holds.
    fn next_on_old_agenda(&mut self) -> Decision {
        while let Some(item) = self.player.agenda.items.pop() {
            let (price, actions) = (self.player.agenda.price, &self.desk.memory.primer().digest.actions);
            let ideas = &self.player.agenda.ideas[item.ideas.clone()];
            let only_activates =
                ideas.iter().all(|it| actions[usize::from(it.order.action)].activates.is_some());
            let order = match self.prompt.units.contains(item.unit) {
                true if only_activates => self.take_up(&item)?,
                true => self.decide(item.unit, price)?,
                false => None,
            };
            if order.is_some() {
                return Ok(order);
            }
        }
        self.draw_up()?;
        self.next_on_agenda()
    }

    /// Gives a unit one of the orders that were meant for it, unless the orders since call for a new target.
    fn take_up(&mut self, item: &Item) -> Decision {
        let (price, ideas) = (self.player.agenda.price, &self.player.agenda.ideas[item.ideas.clone()]);
        // Instinct goes by where friends are, and they may have moved.
        let is_stale = self.player.instinct.is_some() && !self.menu.once;
        if is_stale || most_profitable(ideas, price).is_some_and(|idea| self.target_is_in_doubt(idea)) {
            return self.decide(item.unit, price);
        }
        self.desk.scratch.ideas.clear();
        self.desk.scratch.ideas.extend_from_slice(ideas);
        self.first_that_works(item.unit, price)
    }

    /// Whether a strike's target is gone or, in a simultaneous phase, may have been aimed at enough.
    fn target_is_in_doubt(&self, idea: &Idea) -> bool {
        let is_strike = self.desk.memory.primer().digest.purpose(idea.order.action) == Purpose::Strike;
        idea.order.target.filter(|_| is_strike).is_some_and(|target| {
            !self.game.state().in_play().contains(target) || self.desk.situation.views[target].promised > 0.0
        })
    }

    fn decide(&mut self, unit: usize, price: f32) -> Decision {
        self.think(unit)?;
        self.first_that_works(unit, price)
    }

    /// Tries the ideas in hand from the best down. They were formed without planning any route.
    fn first_that_works(&mut self, unit: usize, price: f32) -> Decision {
        let funds = self.game.funds(self.prompt, unit).map_or(f32::INFINITY, |funds| funds.max(0) as f32);
        let primer = self.desk.memory.primer();
        let is_crush = primer.has_places || primer.contact_gap > 0.0 || self.player.instinct.is_some();
        let most_tried = if is_crush { MOVES_TRIED_IN_A_CRUSH } else { MOVES_TRIED };
        let mut moves_tried = 0;
        while let Some(best) = self.next_idea(price) {
            let idea = self.desk.scratch.ideas.swap_remove(best);
            moves_tried += usize::from(idea.end.is_some());
            if idea.cost <= funds
                && (idea.end.is_none() || moves_tried <= most_tried)
                && let Some(legal) = self.check(&idea)?
            {
                self.note(&idea);
                return Ok(Some(legal));
            }
        }
        Ok(None)
    }

    /// An idea's order, if the rules allow it and it goes as meant.
    #[inline]
    fn check(&mut self, idea: &Idea) -> Decision {
        Ok(self.game.check(self.prompt, idea.order)?.filter(|legal| self.goes_as_meant(idea, legal)))
    }

    /// Takes note of an order that is about to be given.
    fn note(&mut self, idea: &Idea) {
        let is_strike = self.desk.memory.primer().digest.purpose(idea.order.action) == Purpose::Strike;
        self.player.agenda.striker = is_strike.then_some(idea.order.unit);
        if S::CURIOUS {
            let weighed = explain::ideas(self.game.setup(), idea, self.desk.scratch.ideas.clone());
            self.spectator.weighed(self.player.side, &weighed);
        }
        if let Some(target) = idea.order.target.filter(|_| is_strike && self.game.state().is_simultaneous()) {
            self.desk.situation.views[target].promised += idea.gain.harm;
        }
    }

    /// Whether a move gets far enough towards where it was meant to end.
    fn goes_as_meant(&self, idea: &Idea, legal: &LegalOrder) -> bool {
        let (Some(meant), Some(route)) = (idea.end, legal.route) else { return true };
        let from = self.game.state().board().footprint(idea.order.unit);
        let (before, after) = (from.centre.distance(meant), route.end.centre.distance(meant));
        let arrived = route.arrived && (idea.order.target.is_some() || route.end != from);
        // A move made for the sake of a strike is no use unless it gets there.
        let progress = if idea.gain.harm > 0.0 && idea.order.target.is_none() { 0.8 } else { LEAST_PROGRESS };
        arrived || route.end != from && after <= before * (1.0 - progress)
    }
}

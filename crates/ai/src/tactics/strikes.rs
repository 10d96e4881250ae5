//! Ideas that are aimed at an enemy: strikes and charges.

use sandtable_resolver::{Fault, Heading};
use sandtable_table::Spot;

use super::guidance::Station;
use super::ideas::{Thinker, Worth};
use super::outlook::Outlook;
use crate::lore::{Exchange, Landmark, Pairing, TRIFLE};

/// How much more a target counts when the plan prefers it.
const PREFERRED: f32 = 100.0;
/// An enemy on open ground seldom has room for another attacker once this many touch it.
const SURROUNDED: usize = 3;
/// A rolled charge is worth trying at up to this many times its middling reach.
const LONGEST_GAMBLE: f32 = 1.5;

impl Thinker<'_, '_> {
    #[inline]
    pub fn pairing(&self, enemy: usize, by_aspect: bool) -> Pairing {
        let board = self.game.state().board();
        let aspect = if by_aspect { board.aspect(enemy, self.unit) as u8 } else { 0 };
        Pairing { actor: self.view.stance(), target: self.desk.situation.views[enemy].as_target(), aspect }
    }

    /// The gap as the lore counts it: nothing in contact, and a hair under what the rules would round down.
    #[inline]
    fn gap(&self, enemy: usize) -> f32 {
        let board = self.game.state().board();
        if board.touches(self.unit, enemy) {
            0.0
        } else {
            board.distance(&self.game.setup().ground, self.unit, enemy) - 5e-4
        }
    }

    /// A quick test that spares measuring the gap to most enemies.
    #[inline(always)]
    fn is_clearly_beyond(&self, enemy: usize, range: f32) -> bool {
        let board = self.game.state().board();
        let within = range + (board.footprint(self.unit).half + board.footprint(enemy).half).element_sum();
        board.centre(self.unit).distance_squared(board.centre(enemy)) > within * within
            && !board.touches(self.unit, enemy)
    }

    /// What some harm to an enemy is worth, given how much of it is left to hurt.
    #[inline]
    pub fn felt(&self, enemy: usize, harm: f32) -> f32 {
        let view = &self.desk.situation.views[enemy];
        if !self.is_discerning || harm <= 0.0 {
            return harm;
        }
        let left = (view.worth - view.promised).max(harm * 0.1);
        let finishing = (harm / left).min(1.0);
        harm.min(left * 1.5) * self.weight_of(view)
            + if view.promised < view.worth {
                self.weights.silencing * view.traits.power * finishing * finishing
            } else {
                0.0
            }
    }

    /// How much sooner an enemy is shot at for being about to storm ground that would lose the game at once.
    #[inline]
    fn alarm(&self, enemy: usize) -> f32 {
        if !self.mood.is_garrison(self.primer) {
            return 1.0;
        }
        let (view, centre) = (&self.desk.situation.views[enemy], self.game.state().board().centre(enemy));
        let at_hand = self.primer.prize_at_hand(enemy, centre, view.traits.pace);
        1.0 + self.weights.alarm * at_hand * view.traits.arms[1] / self.view.worth.max(TRIFLE)
    }

    #[inline]
    pub fn preference(&mut self, enemy: usize) -> Result<f32, Fault> {
        let preferred = self.guidance.prefer.is_some()
            && self.game.holds(self.guidance.prefer, self.unit, Some(enemy))?;
        Ok(if preferred { PREFERRED } else { 1.0 })
    }

    /// Proposes the best target that the action's conditions allow.
    pub fn strike(&mut self, action: u16) -> Result<(), Fault> {
        let mut ranked = std::mem::take(&mut self.desk.scratch.ranked);
        ranked.clear();
        let demanded = self.guidance.demands(action) || self.menu.compulsory;
        let (mut last, furthest) = (None, if demanded { f32::INFINITY } else { self.furthest(action) });
        let (digest, board) = (&self.primer.digest, self.game.state().board());
        let by_aspect = digest.aspect_matters && digest.actions[usize::from(action)].reads_aspect;
        let near = board.centred_within(board.centre(self.unit), furthest);
        for enemy in (self.game.candidates(self.prompt, action, self.unit) & near).iter() {
            // Neighbours in a roster are often alike.
            let pairing = self.pairing(enemy, by_aspect);
            let steps = match last {
                Some((same, steps)) if same == pairing => steps,
                _ => last.insert((pairing, *self.desk.memory.strike(pairing, action))).1,
            };
            if self.is_clearly_beyond(enemy, steps.range()) && !demanded {
                continue;
            }
            let gap = self.gap(enemy);
            let harm = steps.at(gap);
            if harm > 0.0 || demanded {
                // Between equals, and for a novice always, the nearer is better.
                let appeal = if self.is_discerning {
                    self.felt(enemy, harm) * self.alarm(enemy) / (1.0 + gap * 1e-3)
                } else {
                    1.0 / (1.0 + gap)
                };
                ranked.push((appeal * self.preference(enemy)?, enemy, harm));
            }
        }
        while let Some(best) = best_by(&ranked, |it| it.0) {
            let (_, enemy, harm) = ranked.swap_remove(best);
            if self.game.holds(self.game.action(action).aimed, self.unit, Some(enemy))?
                && let Some(cost) = self.cost(action, Some(enemy))?
            {
                self.propose_strike(action, enemy, harm, cost);
                if !self.is_open_minded {
                    break;
                }
            }
        }
        self.desk.scratch.ranked = ranked;
        Ok(())
    }

    fn propose_strike(&mut self, action: u16, enemy: usize, harm: f32, cost: i64) {
        let target = self.desk.situation.views[enemy].as_target();
        let repeats =
            self.has_own_budget() && self.desk.memory.matchup(self.view.stance(), target).terms.repeats;
        let harm = self.felt(enemy, harm) * self.strikes_left(0, cost, repeats);
        let heading = self.heading_to(action, self.game.state().board().spot(enemy));
        self.propose(
            self.order(action, Some(enemy), heading),
            Worth { harm, ..Worth::default() },
            cost,
            None,
        );
    }

    /// An action that has a target and also moves the unit goes towards its target.
    #[inline]
    pub fn heading_to(&self, action: u16, spot: Spot) -> Option<Heading> {
        self.game.action(action).movement.map(|_| Heading { spot, face: None })
    }

    /// Proposes a charge at each enemy sighted that is within reach.
    pub fn charge(&mut self, action: u16, outlook: &mut Option<Outlook>) -> Result<(), Fault> {
        self.sight_enemies();
        let sighted = self.desk.scratch.sightings.iter().map(|it| it.slot());
        let enemies =
            self.game.candidates(self.prompt, action, self.unit) & sighted.chain(self.prompt.at).collect();
        let Some(first) = enemies.next_after(None) else { return Ok(()) };
        let rolled = self.game.action(action).movement.is_some_and(|movement| movement.rolled);
        let usual_reach = self.game.reach(action, self.unit, Some(first))?;
        let longest = usual_reach * if rolled { LONGEST_GAMBLE } else { 1.0 };
        for enemy in enemies.iter() {
            if self.is_clearly_beyond(enemy, longest + self.primer.contact_gap) || self.is_surrounded(enemy) {
                continue;
            }
            let run = self.gap(enemy) - self.primer.contact_gap;
            if run > longest || !self.game.holds(self.game.action(action).aimed, self.unit, Some(enemy))? {
                continue;
            }
            let order = self.order(action, Some(enemy), None);
            let (Some(cost), Some(contact)) = (self.cost(action, Some(enemy))?, self.contact_with(enemy))
            else {
                continue;
            };
            let outlook = self.outlook(outlook)?;
            if self.primer.has_places && self.is_walled_off(outlook, enemy) {
                continue;
            }
            let chance =
                if rolled { (1.0 - 0.5 * (run / usual_reach) * (run / usual_reach)).max(0.1) } else { 1.0 };
            let mut pairing = self.pairing(enemy, self.primer.digest.aspect_matters);
            let mut contact = contact;
            if self.primer.digest.aspect_matters && self.is_discerning {
                // Which face it would strike depends on the way that it must take.
                let Some(route) = self.game.check(self.prompt, order)?.and_then(|legal| legal.route) else {
                    continue;
                };
                pairing.aspect = self.game.state().board().footprint(enemy).aspect_of(&route.end) as u8;
                contact = self.end_of(&route);
            }
            let gain = self
                .charge_worth(action, (enemy, pairing), chance, outlook, &contact)?
                .over(&self.baseline(outlook.here));
            self.propose(order, gain, cost, Some(contact.point));
        }
        Ok(())
    }

    #[inline]
    fn is_surrounded(&self, enemy: usize) -> bool {
        let board = self.game.state().board();
        !self.primer.has_places && board.contacts(enemy) >= SURROUNDED && !board.touches(self.unit, enemy)
    }

    /// Whether a shut portal would stop a charge short of contact.
    fn is_walled_off(&mut self, outlook: &Outlook, enemy: usize) -> bool {
        let spot = self.game.state().board().spot(enemy);
        let way = self.game.way(outlook.home.spot, spot, &self.desk.scratch.going);
        way.shut.map_or(way.cost.is_infinite(), |post| !self.would_touch(post, spot))
    }

    /// About where a charge would end, if the plan lets the unit go there.
    fn contact_with(&self, enemy: usize) -> Option<Landmark> {
        let (ground, board) = (&self.game.setup().ground, self.game.state().board());
        let (own, theirs) = (board.footprint(self.unit), board.footprint(enemy));
        let spot = match board.spot(enemy) {
            Spot::Open(centre) => {
                let apart = (own.half.y + theirs.half.y).max(self.primer.contact_gap);
                let point = centre + (own.centre - centre).normalize_or_zero() * apart;
                Spot::Open(if self.primer.contact_gap > 0.0 {
                    self.cell_at(point, (centre - point).normalize_or_zero())
                } else {
                    point
                })
            }
            spot => spot,
        };
        let contact = self.primer.landmarks.at(ground, spot);
        (!matches!(self.guidance.station, Station::Hold(feature) if !contact.ground.contains(feature)))
            .then_some(contact)
    }

    fn charge_worth(
        &mut self,
        action: u16,
        (enemy, pairing): (usize, Pairing),
        chance: f32,
        outlook: &Outlook,
        contact: &Landmark,
    ) -> Result<Worth, Fault> {
        let Exchange { dealt, taken } = self.desk.memory.charge(pairing, action);
        let mut worth = self.worth_in_contact(outlook, contact, enemy);
        worth.harm = self.felt(enemy, dealt) * chance + TRIFLE * self.preference(enemy)?;
        worth.safety -= self.blows_back(enemy, taken) * self.temperament.thrift * chance;
        Ok(worth)
    }

    /// What it matters that a fresh enemy would do this much harm in a melee with the unit alone.
    #[inline(always)]
    pub fn blows_back(&self, enemy: usize, taken: f32) -> f32 {
        let (state, primer) = (self.game.state(), self.primer);
        let others = if primer.contact_is_melee { state.board().contacts(enemy) } else { 0 };
        (taken * self.freshness(enemy)).min(self.view.worth) / (1.0 + others as f32 * self.weights.ganging)
    }

    /// The share of its figures that an enemy has left.
    #[inline(always)]
    pub fn freshness(&self, enemy: usize) -> f32 {
        self.game.state().figures(enemy) as f32 / self.primer.kinds[self.primer.kind_of[enemy]].figures as f32
    }
}

/// The index of the item with the highest worth; of equals, the first.
#[inline]
pub fn best_by<T>(items: &[T], worth: impl Fn(&T) -> f32) -> Option<usize> {
    (0..items.len()).reduce(|best, next| if worth(&items[next]) > worth(&items[best]) { next } else { best })
}

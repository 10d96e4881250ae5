//! What one unit can do to another, put together from experiments and priced in shares of an army.

use super::Primer;
use super::digest::Purpose;
use super::lab::Effect;
use super::scholar::{Pairing, PostureId, Scholar, Stance};
use super::steps::Steps;

/// For how many turns a unit that is shaken, pinned or driven back is taken to be the weaker for it.
const TURNS_UPSET: f32 = 1.0;
/// What is left of a prospect that needs a change of mode first, such as unlimbering: if the unit can go on
/// to use the new mode in the same turn, and if it cannot.
const QUICK_CHANGE: f32 = 0.95;
pub const SLOW_CHANGE: f32 = 0.7;
/// The worth of doing something whose good cannot be measured: enough to do it, if it is free.
pub const TRIFLE: f32 = 1e-5;
/// A gap that is not contact, and that any charge can cover.
pub const CHARGE_GAP: f32 = 0.01;
/// The worth of an action to both sides of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exchange {
    pub dealt: f32,
    pub taken: f32,
}

/// The terms on which a unit strikes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StrikeTerms {
    /// What a strike costs: standing, and after a march.
    pub costs: [i64; 2],
    /// Whether it can be made more than once a turn.
    pub repeats: bool,
}

/// What a unit can do to a target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Matchup {
    /// Its best strike as it is now.
    pub now: Steps,
    /// The same once it has marched, by whichever march allows most.
    pub after_march: Steps,
    /// A whole turn's harm from a distance, in its best mode.
    pub prospects: Steps,
    /// The most harm that it can do next turn, moving or charging first if need be.
    pub menace: Steps,
    /// Its answer, as it is now, to a move that ends at this range.
    pub reaction: Steps,
    pub terms: StrikeTerms,
    /// A turn in contact.
    pub melee: f32,
    /// The first turn of a contact that it makes, in its best mode.
    pub closing: Exchange,
}

impl Scholar<'_, '_> {
    pub fn price(&self, id: PostureId) -> f32 {
        self.primer.prices[self.posture(id).kind]
    }

    /// Strength taken from each unit, and how far each is upset.
    fn exchange(&mut self, pairing: Pairing, effect: &Effect) -> Exchange {
        let (actor, target) = (pairing.actor.posture, pairing.target.posture);
        // An actor that has come to no harm has only paid the price of acting, such as an empty gun.
        let is_hurt = effect.lost[0] > 0.0 || effect.driven_back[0] > 0.0;
        let model = self.as_target(actor);
        Exchange {
            dealt: effect.lost[1] * self.price(target) + self.upset(target, effect, 1),
            taken: effect.lost[0] * self.price(actor)
                + if is_hurt { self.upset(model, effect, 0) } else { 0.0 },
        }
    }

    /// The harm that one unit of a bout is kept from doing, or laid open to, by the state that it is left in.
    fn upset(&mut self, id: PostureId, effect: &Effect, unit: usize) -> f32 {
        let (before, figures) = (self.traits(id), self.posture(id).figures);
        let mut upset = before.power * (effect.driven_back[unit] / before.pace).min(1.0);
        for &(posture, chance) in &effect.left_in[unit] {
            let after = self.with_figures(posture, figures);
            let after = self.traits(after);
            if after.rested != id {
                let (weaker, softer) = (before.power - after.power, after.exposure - before.exposure);
                upset += chance * (weaker.max(0.0) + softer.max(0.0) + TRIFLE);
            }
        }
        upset * TURNS_UPSET
    }

    /// `measure` of an action at each gap, less that of doing nothing there. Where the two ends of a run of
    /// gaps agree, those between are taken to agree too.
    fn bands(
        &mut self,
        pairing: Pairing,
        action: Option<u16>,
        gaps: &[f32],
        measure: &Measure<Self>,
    ) -> Vec<(f32, f32)> {
        let Primer { harms_unbidden, contact_gap, contact_is_melee, .. } = *self.primer;
        let nearest = if contact_is_melee { 0.0 } else { contact_gap };
        let mut worth = |gap: f32| {
            let mut effect = self.effect(pairing, action, gap);
            if action.is_none() || gap > 0.0 && !harms_unbidden {
                return measure(self, pairing, &effect);
            }
            let mut anyway = self.effect(pairing, None, gap);
            if anyway.lost[0] > 0.0 {
                // The actor is hurt either way, and the difference is mostly the noise of few samples.
                for it in [&mut effect, &mut anyway] {
                    it.scale([0.0, 1.0]);
                }
            }
            measure(self, pairing, &effect) - measure(self, pairing, &anyway)
        };
        let mut bands = Vec::new();
        let mut runs = Vec::from_iter(gaps.len().checked_sub(1).map(|last| (0, last)));
        while let Some((near, far)) = runs.pop() {
            let (near_worth, far_worth) = (worth(gaps[near]), worth(gaps[far]));
            bands.extend([(gaps[near].max(nearest), near_worth), (gaps[far].max(nearest), far_worth)]);
            if near_worth != far_worth && far - near > 1 {
                runs.extend([(near, near.midpoint(far)), (near.midpoint(far), far)]);
            }
        }
        bands
    }

    /// The gaps, contact first, at which an action's conditions hold in a sketch.
    pub fn strike_gaps(&mut self, pairing: Pairing, action: u16) -> Vec<f32> {
        let gaps = [&[0.0], self.gaps(pairing.actor.posture)].concat();
        self.legal_gaps(pairing, action, gaps)
    }

    fn net_worth(&mut self, pairing: Pairing, effect: &Effect) -> f32 {
        let Exchange { dealt, taken } = self.exchange(pairing, effect);
        dealt - taken
    }

    /// The worth of one strike. If a sketch never allows it, it needs something that sketches lack, such as
    /// a leader nearby, and is valued at every range.
    pub fn strike(&mut self, pairing: Pairing, action: u16) -> Steps {
        let mut gaps = self.strike_gaps(pairing, action);
        if gaps.is_empty() {
            gaps.extend(self.gaps(pairing.actor.posture));
        }
        Steps::new(self.bands(pairing, Some(action), &gaps, &Self::net_worth))
    }

    /// Each strike that a sketch allows, with its bands.
    fn strikes(&mut self, pairing: Pairing, measure: &Measure<Self>) -> Vec<(u16, Vec<(f32, f32)>)> {
        let primer = self.primer;
        let strikes = primer.digest.with_purpose(Purpose::Strike).map(|action| {
            let gaps = self.strike_gaps(pairing, action);
            (action, self.bands(pairing, Some(action), &gaps, measure))
        });
        strikes.filter(|(_, bands)| bands.iter().any(|band| band.1 > 0.0)).collect()
    }

    /// A whole turn's harm from a standstill: strikes as often as they can be made, and what the book does
    /// at a distance without an order.
    pub fn turn_bands(&mut self, pairing: Pairing, measure: &Measure<Self>) -> Vec<(f32, f32)> {
        let gaps = self.gaps(pairing.actor.posture);
        let mut bands =
            if self.primer.harms_unbidden { self.bands(pairing, None, gaps, measure) } else { Vec::new() };
        for (action, once) in self.strikes(pairing, measure) {
            let repeats = self.repeats(pairing.actor.posture, action) as f32;
            bands.extend(once.into_iter().map(|(gap, worth)| (gap, worth * repeats)));
        }
        bands
    }

    /// Each charge that a sketch allows, with its reach.
    pub fn charges(&mut self, pairing: Pairing) -> Vec<(u16, f32)> {
        let primer = self.primer;
        let charges = primer.digest.with_purpose(Purpose::Charge).filter_map(|action| {
            let (_, reach) = self.readiness(pairing.actor.posture, action)?;
            self.legal_gaps(pairing, action, vec![CHARGE_GAP]).first()?;
            Some((action, reach))
        });
        charges.collect()
    }

    /// The first turn of a charge, with the strike that may be ordered on arriving.
    pub fn charge(&mut self, pairing: Pairing, action: u16) -> Exchange {
        let effect = self.effect(pairing, Some(action), CHARGE_GAP);
        let Exchange { dealt, taken } = self.exchange(pairing, &effect);
        let arrived = Stance { posture: self.after(pairing.actor.posture, action), ..pairing.actor };
        let arrived = Pairing { actor: arrived, ..pairing };
        let primer = self.primer;
        let blows = primer.digest.with_purpose(Purpose::Strike).flat_map(|strike| {
            let gaps = self.legal_gaps(arrived, strike, vec![0.0]);
            self.bands(arrived, Some(strike), &gaps, &Self::net_worth)
        });
        Exchange { dealt: dealt + blows.map(|band| band.1).fold(0.0, f32::max), taken }
    }

    /// What a turn in contact gains, in a book where units fight on by charging again.
    fn renewed_charge(&mut self, pairing: Pairing) -> f32 {
        let charges = self.charges(pairing).into_iter().filter_map(|(action, _)| {
            self.legal_gaps(pairing, action, vec![0.0]).first()?;
            let effect = self.effect(pairing, Some(action), 0.0);
            let Exchange { dealt, taken } = self.exchange(pairing, &effect);
            Some(dealt - taken / 2.0)
        });
        charges.fold(0.0, f32::max)
    }

    pub fn matchup(&mut self, actor: Stance, target: Stance) -> Matchup {
        self.recall(
            |findings| &mut findings.matchups,
            (actor, target),
            |this| this.study_matchup(actor, target),
        )
    }

    fn study_matchup(&mut self, actor: Stance, target: Stance) -> Matchup {
        let pairing = |posture| Pairing { actor: Stance { posture, ..actor }, target, aspect: 0 };
        let one_strike = |strikes: Vec<(u16, Vec<(f32, f32)>)>| {
            Steps::new(strikes.into_iter().flat_map(|it| it.1).collect())
        };
        let rested = pairing(self.rested(actor.posture));
        let mut matchup =
            self.recall(|findings| &mut findings.futures, rested, |this| this.look_ahead(rested));
        let strikes = self.strikes(pairing(actor.posture), &Self::net_worth);
        if let Some(&(action, _)) = strikes.first() {
            let tried = self.readiness(actor.posture, action);
            matchup.terms.costs[0] = tried.map_or(0, |(cost, _)| cost);
            matchup.terms.repeats = self.repeats(actor.posture, action) > 1;
        }
        matchup.now = one_strike(strikes);
        let mut after_any_march = Vec::new();
        for (march, _) in self.marches(actor.posture) {
            let marched = self.after(actor.posture, march);
            let strikes = self.strikes(pairing(marched), &Self::net_worth);
            if let Some(&(action, _)) = strikes.first() {
                matchup.terms.costs[1] = self.readiness(marched, action).map_or(0, |(cost, _)| cost);
            }
            after_any_march.extend(strikes);
        }
        matchup.after_march = one_strike(after_any_march);
        let reactions = self.primer.digest.reactions().flat_map(|action| {
            let gaps = self.strike_gaps(pairing(actor.posture), action);
            self.bands(pairing(actor.posture), Some(action), &gaps, &Self::net_worth)
        });
        matchup.reaction = Steps::new(reactions.collect());
        matchup
    }

    /// What a rested unit can do in turns to come. The rest of the matchup is left blank.
    fn look_ahead(&mut self, rested: Pairing) -> Matchup {
        let (id, mut matchup) = (rested.actor.posture, Matchup::default());
        let in_mode = |posture| Pairing { actor: Stance { posture, ..rested.actor }, ..rested };
        let contact = self.effect(rested, None, 0.0);
        let contact = self.exchange(rested, &contact);
        let mut prospects = self.turn_bands(rested, &Self::net_worth);
        let mut menace = prospects.clone();
        let blows = prospects.iter().find(|band| band.0 == 0.0).map_or(0.0, |band| band.1);
        matchup.melee = contact.dealt + blows.max(self.renewed_charge(rested) - contact.dealt).max(0.0);
        // Among walls and on grids, an ordinary move makes contact.
        if self.primer.has_places || self.primer.contact_gap > 0.0 {
            matchup.closing = Exchange { dealt: matchup.melee, ..contact };
        }
        let mut run_up = 0.0;
        if let Some((march, pace)) = self.best_march(id) {
            let (marched, steps) = (self.after(id, march), self.repeats(id, march).max(1) as f32);
            // With several actions a turn, a unit is taken to spend all but one on closing.
            let closed = if steps > 1.0 { pace * (steps - 1.0) / steps } else { pace };
            run_up = pace - pace / steps;
            if self.primer.contact_gap > 0.0 {
                menace.push((pace + self.primer.contact_gap, contact.dealt - contact.taken / 2.0));
            }
            for (_, bands) in self.strikes(in_mode(marched), &Self::net_worth) {
                menace.extend(bands.into_iter().map(|(gap, worth)| (gap + closed, worth)));
            }
        }
        let mut modes = vec![(id, 1.0)];
        for (drill, after) in self.drills(id) {
            let is_quick =
                self.leaves_time(id, drill) && !self.strikes(in_mode(after), &Self::net_worth).is_empty();
            modes.push((self.rested(after), if is_quick { QUICK_CHANGE } else { SLOW_CHANGE }));
            if is_quick {
                menace.extend(self.turn_bands(in_mode(after), &Self::net_worth));
            }
        }
        for (mode, discount) in modes {
            if mode != id {
                let bands = self.turn_bands(in_mode(mode), &Self::net_worth);
                prospects.extend(bands.into_iter().map(|(gap, worth)| (gap, worth * discount)));
            }
            for (charge, reach) in self.charges(in_mode(mode)) {
                let Exchange { dealt, taken } = self.charge(in_mode(mode), charge);
                let dealt = dealt * discount;
                menace.push((reach + run_up + self.primer.contact_gap, dealt - taken / 2.0));
                if dealt - taken > matchup.closing.dealt - matchup.closing.taken
                    || matchup.closing.dealt <= 0.0
                {
                    matchup.closing = Exchange { dealt, taken };
                }
            }
        }
        prospects.retain(|band| band.0 > 0.0);
        Matchup { prospects: Steps::new(prospects), menace: Steps::new(menace), ..matchup }
    }
}

/// A way to put a figure on an effect.
pub type Measure<'m, S> = dyn Fn(&mut S, Pairing, &Effect) -> f32 + 'm;

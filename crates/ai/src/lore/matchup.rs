//! What one unit can do to another, put together from experiments and priced in shares of an army.

use super::digest::Purpose;
use super::kinds::Posture;
use super::lab::Effect;
use super::scholar::{Pairing, PostureId, Scholar, Stance};
use super::steps::Steps;

/// For how many turns a unit that is shaken, pinned or driven back is taken to be the weaker for it.
const TURNS_UPSET: f32 = 1.0;
/// What is left of a prospect that needs a change of mode first, such as unlimbering.
const MODE_DISCOUNT: f32 = 0.8;
/// The worth of doing something whose good cannot be measured: enough to do it, if it is free.
pub const TRIFLE: f32 = 1e-5;
/// A gap that is not contact, and that any charge can cover.
const CHARGE_GAP: f32 = 0.01;
/// A pace to divide by, for units that cannot move.
const LEAST_PACE: f32 = 0.01;

/// What can be said of a posture whoever the enemy is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub id: PostureId,
    pub rested: PostureId,
    pub as_target: PostureId,
    /// How far it goes in a turn.
    pub pace: f32,
    /// How far off it can hurt a typical enemy.
    pub range: f32,
    /// The harm that it does in a turn to a typical enemy: from a distance, in contact, and their mean.
    pub arms: [f32; 2],
    pub power: f32,
}

/// The worth of an action to both sides of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exchange {
    pub dealt: f32,
    pub taken: f32,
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
    /// What a strike costs, and whether it can be repeated.
    pub strike_cost: i64,
    pub strike_repeats: bool,
    /// A turn in contact.
    pub melee: f32,
    /// The first turn of a contact that it makes, in its best mode.
    pub closing: Exchange,
}

impl Scholar<'_, '_> {
    pub fn traits(&mut self, id: PostureId) -> Traits {
        if !self.findings.traits.contains_key(&id) {
            let (rested, as_target) = (self.rested(id), self.as_target(id));
            let pairing = self.against_typical(rested);
            let arms = self.raw_harm(pairing).map(|harm| harm * self.price(pairing.target.posture));
            let range = Steps::new(self.turn_bands(pairing, &strength_taken)).range();
            let traits = Traits {
                id,
                rested,
                as_target,
                pace: self.pace(rested),
                range,
                arms,
                power: arms[0].midpoint(arms[1]),
            };
            self.findings.traits.insert(id, traits);
        }
        self.findings.traits[&id]
    }

    /// Each action that moves a unit freely, and how far in a turn.
    fn marches(&mut self, id: PostureId) -> Vec<(u16, f32)> {
        let primer = self.primer;
        let marches = primer.digest.with_purpose(Purpose::March).filter_map(|action| {
            let (_, reach) = self.readiness(id, action)?;
            Some((action, (reach * self.repeats(id, action) as f32).min(primer.longest_march)))
        });
        marches.filter(|march| march.1 > 0.0).collect()
    }

    /// The march that takes it furthest.
    fn best_march(&mut self, id: PostureId) -> Option<(u16, f32)> {
        self.marches(id).into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    fn pace(&mut self, id: PostureId) -> f32 {
        self.best_march(id).map_or(LEAST_PACE, |(_, pace)| pace)
    }

    /// The rested postures that one drill leads to.
    pub fn other_modes(&mut self, rested: PostureId) -> Vec<PostureId> {
        let primer = self.primer;
        let drills = primer.digest.with_purpose(Purpose::Drill).filter_map(|action| {
            self.readiness(rested, action)?;
            let after = self.after(rested, action);
            Some(self.rested(after)).filter(|&mode| mode != rested)
        });
        drills.collect()
    }

    /// The most strength that a turn's attacks take from the target: from a distance, and in contact.
    pub fn raw_harm(&mut self, pairing: Pairing) -> [f32; 2] {
        let ranged = Steps::new(self.turn_bands(pairing, &strength_taken)).best();
        let charges = self.charges(pairing).into_iter().map(|(_, effect)| effect.lost[1]);
        [ranged, charges.fold(self.effect(pairing, None, 0.0).lost[1], f32::max)]
    }

    fn price(&self, id: PostureId) -> f32 {
        self.primer.prices[self.posture(id).kind]
    }

    /// Strength taken, and the harm that the target is kept from doing.
    fn exchange(&mut self, pairing: Pairing, effect: &Effect) -> Exchange {
        let target = pairing.target.posture;
        let (Traits { power, pace, .. }, figures) = (self.traits(target), self.posture(target).figures);
        let mut upset = power * (effect.driven_back / pace).min(1.0);
        for (posture, chance) in &effect.left_in {
            let left_in = self.intern(Posture { figures, ..posture.clone() });
            let left_in = self.traits(left_in);
            if left_in.rested != target {
                upset += chance * ((power - left_in.power).max(0.0) + TRIFLE);
            }
        }
        Exchange {
            dealt: effect.lost[1] * self.price(target) + upset * TURNS_UPSET,
            taken: effect.lost[0] * self.price(pairing.actor.posture),
        }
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
        let harms_unbidden = self.primer.harms_unbidden;
        let mut worth = |gap: f32| {
            let mut effect = self.effect(pairing, action, gap);
            if action.is_none() || gap > 0.0 && !harms_unbidden {
                return measure(self, pairing, &effect);
            }
            let mut anyway = self.effect(pairing, None, gap);
            if anyway.lost[0] > 0.0 {
                // The actor is hurt either way, and the difference is mostly the noise of few samples.
                (effect.lost[0], anyway.lost[0]) = (0.0, 0.0);
            }
            measure(self, pairing, &effect) - measure(self, pairing, &anyway)
        };
        let mut bands = Vec::new();
        let mut runs = Vec::from_iter(gaps.len().checked_sub(1).map(|last| (0, last)));
        while let Some((near, far)) = runs.pop() {
            let (near_worth, far_worth) = (worth(gaps[near]), worth(gaps[far]));
            bands.extend([(gaps[near], near_worth), (gaps[far], far_worth)]);
            if near_worth != far_worth && far - near > 1 {
                runs.extend([(near, near.midpoint(far)), (near.midpoint(far), far)]);
            }
        }
        bands
    }

    /// The gaps, contact first, at which an action's conditions hold in a sketch.
    pub fn strike_gaps(&mut self, pairing: Pairing, action: u16) -> Vec<f32> {
        let gaps = [vec![0.0], self.gaps(pairing.actor.posture)].concat();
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
            gaps = self.gaps(pairing.actor.posture);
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
    fn turn_bands(&mut self, pairing: Pairing, measure: &Measure<Self>) -> Vec<(f32, f32)> {
        let gaps = self.gaps(pairing.actor.posture);
        let mut bands =
            if self.primer.harms_unbidden { self.bands(pairing, None, &gaps, measure) } else { Vec::new() };
        for (action, once) in self.strikes(pairing, measure) {
            let repeats = self.repeats(pairing.actor.posture, action) as f32;
            bands.extend(once.into_iter().map(|(gap, worth)| (gap, worth * repeats)));
        }
        bands
    }

    /// Each charge that a sketch allows, with its reach and its effect.
    fn charges(&mut self, pairing: Pairing) -> Vec<(f32, Effect)> {
        let primer = self.primer;
        let charges = primer.digest.with_purpose(Purpose::Charge).filter_map(|action| {
            let (_, reach) = self.readiness(pairing.actor.posture, action)?;
            self.legal_gaps(pairing, action, vec![CHARGE_GAP]).first()?;
            Some((reach, self.effect(pairing, Some(action), CHARGE_GAP)))
        });
        charges.collect()
    }

    /// The first turn of a charge.
    pub fn charge(&mut self, pairing: Pairing, action: u16) -> Exchange {
        let effect = self.effect(pairing, Some(action), CHARGE_GAP);
        self.exchange(pairing, &effect)
    }

    pub fn matchup(&mut self, actor: Stance, target: Stance) -> Matchup {
        let pairing = |posture| Pairing { actor: Stance { posture, ..actor }, target, aspect: 0 };
        let one_strike = |strikes: Vec<(u16, Vec<(f32, f32)>)>| {
            Steps::new(strikes.into_iter().flat_map(|it| it.1).collect())
        };
        let mut matchup = Matchup::default();
        let strikes = self.strikes(pairing(actor.posture), &Self::net_worth);
        if let Some(&(action, _)) = strikes.first() {
            let tried = self.readiness(actor.posture, action);
            matchup.strike_cost = tried.map_or(0, |(cost, _)| cost);
            matchup.strike_repeats = self.repeats(actor.posture, action) > 1;
        }
        matchup.now = one_strike(strikes);
        let mut after_any_march = Vec::new();
        for (march, _) in self.marches(actor.posture) {
            let marched = self.after(actor.posture, march);
            after_any_march.extend(self.strikes(pairing(marched), &Self::net_worth));
        }
        matchup.after_march = one_strike(after_any_march);
        let reactions = self.primer.digest.reactions().flat_map(|action| {
            let gaps = self.strike_gaps(pairing(actor.posture), action);
            self.bands(pairing(actor.posture), Some(action), &gaps, &Self::net_worth)
        });
        matchup.reaction = Steps::new(reactions.collect());
        let rested = self.rested(actor.posture);
        self.look_ahead(&mut matchup, pairing(rested));
        matchup
    }

    /// Fills in what a rested unit can do in turns to come.
    fn look_ahead(&mut self, matchup: &mut Matchup, rested: Pairing) {
        let id = rested.actor.posture;
        let in_mode = |posture| Pairing { actor: Stance { posture, ..rested.actor }, ..rested };
        let contact = self.effect(rested, None, 0.0);
        let contact = self.exchange(rested, &contact);
        let mut prospects = self.turn_bands(rested, &Self::net_worth);
        let mut menace = prospects.clone();
        matchup.melee =
            contact.dealt + prospects.iter().find(|band| band.0 == 0.0).map_or(0.0, |band| band.1.max(0.0));
        if self.primer.has_places {
            matchup.closing = Exchange { dealt: matchup.melee, ..contact };
        }
        let mut run_up = 0.0;
        if let Some((march, pace)) = self.best_march(id) {
            let (marched, steps) = (self.after(id, march), self.repeats(id, march).max(1) as f32);
            // With several actions a turn, a unit is taken to spend all but one on closing.
            let closed = if steps > 1.0 { pace * (steps - 1.0) / steps } else { pace };
            run_up = pace - pace / steps;
            for (_, bands) in self.strikes(in_mode(marched), &Self::net_worth) {
                menace.extend(bands.into_iter().map(|(gap, worth)| (gap + closed, worth)));
            }
        }
        for mode in std::iter::once(id).chain(self.other_modes(id)) {
            let discount = if mode == id { 1.0 } else { MODE_DISCOUNT };
            if mode != id {
                let bands = self.turn_bands(in_mode(mode), &Self::net_worth);
                prospects.extend(bands.into_iter().map(|(gap, worth)| (gap, worth * discount)));
            }
            for (reach, effect) in self.charges(in_mode(mode)) {
                let Exchange { dealt, taken } = self.exchange(in_mode(mode), &effect);
                // A strike made on arriving, where melee is an order of its own, counts too.
                let dealt = (dealt + matchup.melee - contact.dealt) * discount;
                menace.push((reach + run_up + self.primer.contact_gap, dealt - taken / 2.0));
                if dealt - taken > matchup.closing.dealt - matchup.closing.taken
                    || matchup.closing.dealt <= 0.0
                {
                    matchup.closing = Exchange { dealt, taken };
                }
            }
        }
        prospects.retain(|band| band.0 > 0.0);
        (matchup.prospects, matchup.menace) = (Steps::new(prospects), Steps::new(menace));
    }
}

fn strength_taken(_: &mut Scholar<'_, '_>, _: Pairing, effect: &Effect) -> f32 {
    effect.lost[1]
}

/// A way to put a figure on an effect.
type Measure<'m, S> = dyn Fn(&mut S, Pairing, &Effect) -> f32 + 'm;

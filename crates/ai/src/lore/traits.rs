//! What a unit can do whoever the enemy is: how it moves, the modes that it can change to, and its power.

use super::digest::Purpose;
use super::lab::Effect;
use super::matchup::{CHARGE_GAP, SLOW_CHANGE};
use super::scholar::{Pairing, PostureId, Relative, Scholar, Stance};
use super::steps::Steps;

/// A pace to divide by, for units that cannot move.
const LEAST_PACE: f32 = 0.01;

/// What can be said of a posture whoever the enemy is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub id: PostureId,
    pub rested: PostureId,
    pub as_target: PostureId,
    /// What is kept of it when it acts, now and when rested: its counters only if they hamper or help it.
    pub as_actor: PostureId,
    pub as_rested_actor: PostureId,
    /// How far it goes in a turn, changing mode first if that is quicker.
    pub pace: f32,
    /// The longest march that it can make as it is, and how far that goes.
    pub march: Option<(u16, f32)>,
    /// How far off it can hurt a typical enemy.
    pub range: f32,
    /// The harm that it does in a turn to a typical enemy: from a distance, in contact, and their mean.
    pub arms: [f32; 2],
    pub power: f32,
    /// Likewise the harm that such an enemy does to it.
    pub exposure: f32,
}

impl Traits {
    /// The harm that it does in a turn without being in contact.
    #[inline]
    pub fn firepower(&self) -> f32 {
        if self.range > 0.0 { self.arms[0] } else { 0.0 }
    }

    /// How far it can march as it is.
    #[inline]
    pub fn stride(&self) -> f32 {
        self.march.map_or(0.0, |(_, reach)| reach)
    }
}

/// What a unit can do in one mode.
#[derive(PartialEq)]
struct Abilities {
    fire: Steps,
    harm: [f32; 2],
    marches: Vec<(u16, f32)>,
    charges: Vec<(u16, f32)>,
}

impl Scholar<'_, '_> {
    pub fn traits(&mut self, id: PostureId) -> Traits {
        self.recall(|findings| &mut findings.traits, id, |this| this.study_traits(id))
    }

    fn study_traits(&mut self, id: PostureId) -> Traits {
        let rested = self.rested(id);
        let usual = if id == rested { self.traits_at_rest(id) } else { self.traits(rested) };
        let march = self.best_march(id).and_then(|(action, _)| Some((action, self.readiness(id, action)?.1)));
        let as_actor =
            if usual.as_rested_actor == rested { id } else { self.relative(id, Relative::Uncounted) };
        Traits { id, as_actor, march, ..usual }
    }

    fn traits_at_rest(&mut self, rested: PostureId) -> Traits {
        let (as_target, pairing) = (self.as_target(rested), self.against_typical(rested));
        let arms = self.raw_harm(pairing).map(|harm| harm * self.price(pairing.target.posture));
        let suffered =
            self.raw_harm(Pairing { actor: pairing.target, target: Stance::bare(as_target), aspect: 0 });
        let uncounted = self.relative(rested, Relative::Uncounted);
        let is_as_able = uncounted == rested || self.abilities(uncounted) == self.abilities(rested);
        Traits {
            rested,
            as_target,
            as_rested_actor: if is_as_able { uncounted } else { rested },
            pace: self.pace(rested),
            range: Steps::new(self.turn_bands(pairing, &strength_taken)).range(),
            arms,
            power: arms[0].midpoint(arms[1]),
            exposure: suffered[0].midpoint(suffered[1]) * self.price(rested),
            ..Traits::default()
        }
    }

    /// What a rested unit can do to a typical enemy in each of its modes.
    fn abilities(&mut self, rested: PostureId) -> Vec<Abilities> {
        let modes = [vec![rested], self.other_modes(rested)].concat();
        let in_mode = |mode| {
            let pairing = self.against_typical(mode);
            Abilities {
                fire: Steps::new(self.turn_bands(pairing, &strength_taken)),
                harm: self.raw_harm(pairing),
                marches: self.marches(mode),
                charges: self.charges(pairing),
            }
        };
        modes.into_iter().map(in_mode).collect()
    }

    /// Each action that moves a unit freely, and how far in a turn.
    pub fn marches(&mut self, id: PostureId) -> Vec<(u16, f32)> {
        let primer = self.primer;
        let marches = primer.digest.with_purpose(Purpose::March).filter_map(|action| {
            let (_, reach) = self.readiness(id, action)?;
            Some((action, (reach * self.repeats(id, action) as f32).min(primer.longest_march)))
        });
        marches.filter(|march| march.1 > 0.0).collect()
    }

    /// The march that takes it furthest.
    pub fn best_march(&mut self, id: PostureId) -> Option<(u16, f32)> {
        self.marches(id).into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    fn pace(&mut self, rested: PostureId) -> f32 {
        let mut pace = self.best_march(rested).map_or(LEAST_PACE, |(_, pace)| pace);
        for (drill, after) in self.drills(rested) {
            let (mode, is_quick) = (self.rested(after), self.leaves_time(rested, drill));
            let discount = if is_quick && self.best_march(after).is_some() { 1.0 } else { SLOW_CHANGE };
            pace = self.best_march(mode).map_or(pace, |(_, faster)| pace.max(faster * discount));
        }
        pace
    }

    /// Whether a unit can be given another order after this one.
    pub fn leaves_time(&mut self, id: PostureId, action: u16) -> bool {
        self.terms(id, action).is_some_and(|terms| !terms.once && terms.funds.is_none())
    }

    /// Each drill that changes a rested unit's mode, with the posture that it leaves.
    pub fn drills(&mut self, rested: PostureId) -> Vec<(u16, PostureId)> {
        let primer = self.primer;
        let drills = primer.digest.with_purpose(Purpose::Drill).filter_map(|action| {
            self.readiness(rested, action)?;
            let after = self.after(rested, action);
            (self.rested(after) != rested).then_some((action, after))
        });
        drills.collect()
    }

    /// The rested postures that one drill leads to.
    pub fn other_modes(&mut self, rested: PostureId) -> Vec<PostureId> {
        self.drills(rested).into_iter().map(|(_, after)| self.rested(after)).collect()
    }

    /// The most strength that a turn's attacks take from the target: from a distance, and in contact.
    pub fn raw_harm(&mut self, pairing: Pairing) -> [f32; 2] {
        let ranged = Steps::new(self.turn_bands(pairing, &strength_taken)).best();
        let (standing, charges) = (self.effect(pairing, None, 0.0).lost[1], self.charges(pairing));
        let charges = charges.into_iter().map(|(it, _)| self.effect(pairing, Some(it), CHARGE_GAP).lost[1]);
        [ranged, charges.fold(standing, f32::max)]
    }
}

fn strength_taken(_: &mut Scholar<'_, '_>, _: Pairing, effect: &Effect) -> f32 {
    effect.lost[1]
}

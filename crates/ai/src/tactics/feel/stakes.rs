//! What a unit would mean to each objective, as [instinct](crate::instinct) sees it.

use enum_map::{EnumMap, enum_map};
use sandtable_table::FeatureSet;

use super::{ABOUT, Scale, falling};
use crate::instinct::cues::{Cue, Cues, Lie, Stake};
use crate::lore::{Landmark, Prize};
use crate::tactics::ideas::Thinker;

/// An objective, and how it stands without the unit.
pub struct Contest {
    prize: Prize,
    stakes: EnumMap<Stake, f32>,
    /// The side's lead among those who are there, with the unit if it is: in figures if those count, or else in units.
    lead: f32,
}

/// What one side has at an objective or near it.
#[derive(Clone, Copy, Default)]
struct Claim {
    units: f32,
    /// Figures if those count, or else units: there now, by the end of this turn, and by the end of the next.
    heads: [f32; 3],
    worth: f32,
}

/// Who holds an objective: 1 for the side, and -1 for the enemy.
fn holder(own: f32, enemy: f32, goes_to_most: bool) -> f32 {
    if goes_to_most { f32::from(own > enemy) - f32::from(own < enemy) } else { own.min(1.0) - enemy.min(1.0) }
}

impl Thinker<'_, '_> {
    /// Fills the scratch list of contests, and says how much more of the ground the side holds than the enemy.
    pub fn note_contests(&mut self, scale: Scale) -> f32 {
        self.desk.scratch.contests.clear();
        let mut held = 0.0;
        for &prize in self.primer.prizes_in_view(self.unit) {
            let ([own, enemy], nearer) = self.claims(&prize, scale);
            let counts = f32::from(self.primer.claimants[prize.feature].contains(self.unit));
            let heads = counts * self.heads(&prize, self.unit);
            let swing = |own: f32, enemy: f32, heads: f32, by_most| {
                holder(own + heads, enemy, by_most) - holder(own, enemy, by_most)
            };
            // Some who could come will not, so a small lead is in doubt.
            let likely_swing = |when: usize| match prize.goes_to_most {
                true => {
                    let doubt = 0.25 * (enemy.heads[when] + heads.max(1.0));
                    let grip = |lead: f32| lead / (lead.abs() + doubt);
                    let lead = own.heads[when] - enemy.heads[when];
                    grip(lead + heads) - grip(lead)
                }
                false => swing(own.heads[when], enemy.heads[when], heads, false),
            };
            let with_unit = own.worth + self.view.worth * scale.units;
            let stakes = enum_map! {
                Stake::Any => 1.0,
                Stake::Counts => counts,
                Stake::Swing => swing(own.heads[0], enemy.heads[0], heads, prize.goes_to_most),
                Stake::SwingInUnits => swing(own.units, enemy.units, counts, true),
                Stake::SwingThisTurn => likely_swing(1),
                Stake::SwingNextTurn => likely_swing(2),
                Stake::FriendsThere => own.units.min(2.0),
                Stake::EnemiesThere => enemy.units.min(2.0),
                Stake::EnemiesAbout => 2.0 * enemy.worth / (enemy.worth + 1.5),
                Stake::Foremost => 1.0 / (1.0 + nearer),
                Stake::Odds => (with_unit - enemy.worth) / (with_unit + enemy.worth + 0.2),
            };
            let there =
                own.heads[0] + heads * f32::from(self.game.ground_of(self.unit).contains(prize.feature));
            held += prize.worth * holder(there, enemy.heads[0], prize.goes_to_most);
            self.desk.scratch.contests.push(Contest { prize, stakes, lead: there - enemy.heads[0] });
        }
        held
    }

    fn heads(&self, prize: &Prize, slot: usize) -> f32 {
        if prize.goes_to_most { self.game.state().figures(slot) as f32 } else { 1.0 }
    }

    /// The claims of the unit's friends and of the enemy, and how many of those friends are nearer than it is.
    fn claims(&self, prize: &Prize, scale: Scale) -> ([Claim; 2], f32) {
        let (state, mut claims, mut nearer) = (self.game.state(), [Claim::default(); 2], 0.0);
        let distance_of = |slot| self.distance_to(prize.feature, &self.place_of(slot)).unwrap_or(f32::MAX);
        let own_distance = distance_of(self.unit);
        for other in (state.in_play() & self.primer.claimants[prize.feature]).iter() {
            if other == self.unit {
                continue;
            }
            let is_enemy = self.game.setup().side(other) != self.prompt.side;
            let (claim, view) = (&mut claims[usize::from(is_enemy)], &self.desk.situation.views[other]);
            let (distance, heads) = (distance_of(other), self.heads(prize, other));
            let is_free = !(self.primer.contact_is_melee && state.board().engaged(other));
            let moves = if is_free { distance / view.traits.pace } else { f32::MAX };
            let coming = 0.6 * f32::from(moves < 1.0 && view.is_yet_to_act());
            let later = 0.6 * falling(moves / if view.is_yet_to_act() { 1.6 } else { 0.8 });
            let chances = if distance == 0.0 { [1.0; 3] } else { [0.0, coming, later] };
            claim.units += chances[0];
            claim.heads.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += heads * chance);
            claim.worth += view.worth * scale.units * falling(distance / scale.pace);
            nearer += f32::from(!is_enemy && distance < own_distance);
        }
        (claims, nearer)
    }

    /// Sets the cues of the objectives, as they lie from a spot.
    pub fn sense_prizes(&self, at: &Landmark, cues: &mut Cues) {
        let (mut sums, pace) = (EnumMap::<Lie, EnumMap<Stake, f32>>::default(), self.view.traits.pace);
        for Contest { prize, stakes, .. } in &self.desk.scratch.contests {
            let Some(distance) = self.distance_to(prize.feature, at) else { continue };
            let moves = distance / pace;
            let lies = enum_map! {
                Lie::Within => f32::from(distance == 0.0),
                Lie::Close => falling(moves),
                Lie::InTime => (1.0 - moves / self.mood.turns_left).max(0.0) * ABOUT / (ABOUT + moves) * 2.0,
            };
            for (sums, lie) in sums.values_mut().zip(lies.values()) {
                let weight = 2.0 * prize.worth * lie;
                sums.values_mut().zip(stakes.values()).for_each(|(sum, stake)| *sum += weight * stake);
            }
        }
        for (lie, sums) in sums {
            sums.into_iter().for_each(|(stake, sum)| cues[Cue::Prize(lie, stake)] = sum);
        }
    }

    /// How near the objectives in some ground are to changing hands, for the loss of some of an enemy there.
    pub fn tipping(&self, enemy: usize, ground: FeatureSet) -> f32 {
        let under = self.desk.scratch.contests.iter().filter(|it| ground.contains(it.prize.feature));
        under
            .map(|it| 2.0 * it.prize.worth * falling((it.lead / self.heads(&it.prize, enemy) + 0.3) * 2.0))
            .sum()
    }
}

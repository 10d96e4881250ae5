//! Which ground makes a difference to a unit, found by standing it there.

use sandtable_table::{FeatureSet, Role};

use super::scholar::{Pairing, Scholar, Stance};

/// A smaller gain than this share of the harm taken in the open may be the noise of few samples.
const LEAST_ADVANTAGE: f32 = 0.03;

/// The areas that a kind is better off in.
#[derive(Clone, Debug, Default)]
pub struct Shelters {
    pub areas: FeatureSet,
    /// By feature: the harm that it spares or adds in a turn's fighting.
    advantages: Vec<f32>,
}

impl Shelters {
    /// What the best of some ground is worth in a turn's fighting.
    #[inline]
    pub fn advantage(&self, ground: FeatureSet) -> f32 {
        (ground & self.areas).iter().map(|area| self.advantages[area]).fold(0.0, f32::max)
    }
}

impl Scholar<'_, '_> {
    /// The number of some ground, less the features that make no difference to a kind: as the actor, and as
    /// the target. A siege has many kinds of place, and would otherwise multiply the matchups by each.
    pub fn grounds(&mut self, kind: usize, ground: FeatureSet) -> [u32; 2] {
        [0, 1].map(|role| {
            let telling =
                ground.iter().filter(|&it| self.tells(kind, self.primer.first_alike[it])[role]).collect();
            self.ground(telling)
        })
    }

    fn tells(&mut self, kind: usize, feature: usize) -> [bool; 2] {
        self.recall(|findings| &mut findings.telling, (kind, feature), |this| this.try_feature(kind, feature))
    }

    fn try_feature(&mut self, kind: usize, feature: usize) -> [bool; 2] {
        let (ground, plain) = (self.ground(FeatureSet::only(feature)), self.plain(kind));
        let typical = self.against_typical(plain).target.posture;
        let [own, enemy] = [plain, typical].map(|it| [vec![it], self.other_modes(it)].concat());
        let mut tells = [false; 2];
        for (&posture, &enemy) in own.iter().flat_map(|own| enemy.iter().map(move |enemy| (own, enemy))) {
            let (bare, on_it, enemy) =
                (Stance::bare(posture), Stance { posture, ground }, Stance::bare(enemy));
            tells[0] = tells[0] || self.matchup(on_it, enemy) != self.matchup(bare, enemy);
            tells[1] = tells[1] || self.matchup(enemy, on_it) != self.matchup(enemy, bare);
        }
        tells
    }

    /// The areas in which a kind fights better against a typical enemy than in the open.
    pub fn shelters(&mut self, kind: usize) -> Shelters {
        let (features, plain) = (self.lab.game.setup().ground.features(), self.plain(kind));
        let enemy = self.against_typical(plain).target;
        let (own_price, enemy_price) = (self.price(plain), self.price(enemy.posture));
        let mut balance_in = |ground: FeatureSet| {
            let own = Stance { posture: plain, ground: self.ground(ground) };
            let [dealt, taken] = [(own, enemy), (enemy, own)].map(|(actor, target)| {
                let [ranged, close] = self.raw_harm(Pairing { actor, target, aspect: 0 });
                ranged.midpoint(close)
            });
            (dealt * enemy_price - taken * own_price, taken * own_price)
        };
        let (exposed, taken) = balance_in(FeatureSet::EMPTY);
        let mut shelters = Shelters { areas: FeatureSet::EMPTY, advantages: vec![0.0; features.len()] };
        for area in (0..features.len()).filter(|&it| features[it].role == Role::Plain) {
            shelters.advantages[area] = balance_in(FeatureSet::from_iter([area])).0 - exposed;
            if shelters.advantages[area] > taken * LEAST_ADVANTAGE {
                shelters.areas.insert(area);
            }
        }
        shelters
    }
}

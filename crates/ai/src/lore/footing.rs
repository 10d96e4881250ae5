//! Which ground makes a difference to a unit, found by standing it there.

use sandtable_table::{FeatureSet, Role};

use super::scholar::{Pairing, Scholar, Stance};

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
        if !self.findings.telling.contains_key(&(kind, feature)) {
            let (ground, plain) = (self.ground(FeatureSet::from_iter([feature])), self.plain(kind));
            let typical = self.against_typical(plain).target.posture;
            let [own, enemy] = [plain, typical].map(|it| [vec![it], self.other_modes(it)].concat());
            let mut tells = [false; 2];
            for (&posture, &enemy) in own.iter().flat_map(|own| enemy.iter().map(move |enemy| (own, enemy))) {
                let (bare, on_it, enemy) =
                    (Stance::bare(posture), Stance { posture, ground }, Stance::bare(enemy));
                tells[0] = tells[0] || self.matchup(on_it, enemy) != self.matchup(bare, enemy);
                tells[1] = tells[1] || self.matchup(enemy, on_it) != self.matchup(enemy, bare);
            }
            self.findings.telling.insert((kind, feature), tells);
        }
        self.findings.telling[&(kind, feature)]
    }

    /// The areas in which a kind takes less harm from a typical enemy than in the open.
    pub fn shelters(&mut self, kind: usize) -> FeatureSet {
        let (features, plain) = (self.lab.game.setup().ground.features(), self.plain(kind));
        let enemy = self.against_typical(plain).target;
        let mut harm_in = |ground: FeatureSet| {
            let target = Stance { posture: plain, ground: self.ground(ground) };
            self.raw_harm(Pairing { actor: enemy, target, aspect: 0 }).iter().sum::<f32>()
        };
        let exposed = harm_in(FeatureSet::EMPTY);
        let areas = (0..features.len()).filter(|&it| features[it].role == Role::Plain);
        areas.filter(|&area| harm_in(FeatureSet::from_iter([area])) < exposed * 0.97).collect()
    }
}

//! Which of the many spots in a siege are the same to a unit, so that one stands for all in experiments.

use sandtable_table::FeatureSet;

use super::digest::Purpose;
use super::scholar::{Pairing, Scholar, Stance};

/// The gap at which strikes are tried.
const CLOSE: f32 = 1.0;

/// What a stance may do to a typical enemy and suffer from it, as a list of figures to compare.
pub type Fortunes = Vec<f32>;

impl Scholar<'_, '_> {
    /// The first ground on the table on which the unit fares just as it does on its own.
    pub fn plainest_ground(&mut self, stance: Stance) -> u32 {
        let (posture, primer) = (self.as_target(stance.posture), self.primer);
        let own = self.fortunes(Stance { posture, ..stance });
        let marks = (0..primer.first_alike.len()).flat_map(|feature| primer.landmarks.of(feature));
        let alike =
            std::iter::once(FeatureSet::EMPTY).chain(marks.map(|mark| mark.ground)).find_map(|features| {
                let ground = self.ground(features);
                (self.fortunes(Stance { posture, ground }) == own).then_some(ground)
            });
        alike.unwrap_or(stance.ground)
    }

    fn fortunes(&mut self, stance: Stance) -> Fortunes {
        if let Some(known) = self.findings.fortunes.get(&stance) {
            return known.clone();
        }
        let (enemy, digest) = (self.against_typical(stance.posture).target, &self.primer.digest);
        let pairings =
            [(stance, enemy), (enemy, stance)].map(|(actor, target)| Pairing { actor, target, aspect: 0 });
        let mut fortunes = self.effect(pairings[0], None, 0.0).lost.to_vec();
        for pairing in pairings {
            for action in [Purpose::March, Purpose::Charge, Purpose::Strike]
                .into_iter()
                .flat_map(|it| digest.with_purpose(it))
            {
                let allowed = self.try_action(pairing, action, CLOSE, true);
                fortunes.extend(allowed.map_or([-1.0; 2], |(cost, reach)| [cost as f32, reach]));
                if allowed.is_some() && digest.purpose(action) != Purpose::March {
                    let effect = self.effect(pairing, Some(action), CLOSE);
                    fortunes.extend(effect.lost.into_iter().chain([effect.driven_back]));
                }
            }
        }
        self.findings.fortunes.insert(stance, fortunes.clone());
        fortunes
    }
}

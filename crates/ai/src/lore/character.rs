//! What sort of fight a game is, as far as instinct needs to know.

use sandtable_resolver::Game;

use super::digest::Purpose;
use super::prizes::{Payment, lead_in_points};
use super::scholar::Scholar;

/// Ground that scores by the turn does so in about this share of the turns.
const SCORING_TURNS: f32 = 0.7;

/// The game as one side meets it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Character {
    /// Whether its commonest troops are held by contact, and cannot march away.
    pub contact_holds: bool,
    /// The share of all the points on offer that come from harming the enemy.
    pub bounty: f32,
}

impl Scholar<'_, '_> {
    /// It needs the prices and the prizes.
    pub fn character(&mut self, side: usize) -> Character {
        let (primer, turns) = (self.primer, self.lab.game.setup().scene.turn_limit as f32);
        let kinds = (0..primer.kinds.len()).filter(|&kind| primer.kinds[kind].side == side);
        let ground = kinds.clone().map(|kind| {
            let times = |pays| if pays == Payment::ByTheTurn { SCORING_TURNS * turns } else { 1.0 };
            primer.prizes[kind].iter().map(|prize| prize.points * times(prize.pays)).sum()
        });
        let bounty = match ground.fold(0.0, f32::max) {
            0.0 => 1.0,
            ground => {
                let army = kinds.map(|kind| self.bounty(kind)).fold(0.0, f32::max);
                army / (army + ground)
            }
        };
        let plain = self.plain(primer.typical[side]);
        let pairing = self.against_typical(plain);
        let mut marches = primer.digest.with_purpose(Purpose::March);
        Character {
            contact_holds: marches.all(|march| self.legal_gaps(pairing, march, vec![0.0]).is_empty()),
            bounty,
        }
    }

    /// The points for a whole army, going by what a kind gains as it attacks a typical enemy over and over.
    fn bounty(&mut self, kind: usize) -> f32 {
        let (primer, plain) = (self.primer, self.plain(kind));
        let (pairing, side) = (self.against_typical(plain), primer.kinds[kind].side);
        let enemy = primer.kinds[primer.typical[1 - side]].slot;
        let standing = |game: &mut Game<'_>| {
            let own = game.strength(primer.kinds[kind].slot).unwrap_or(0.0) as f32 * primer.prices[kind];
            [
                lead_in_points(game, side),
                own - game.strength(enemy).unwrap_or(0.0) as f32 * primer.price(enemy),
            ]
        };
        let attacks = [Purpose::Strike, Purpose::Charge].map(|it| primer.digest.with_purpose(it));
        let rates = attacks.into_iter().flatten().filter(|&it| primer.is_able(kind, it)).map(|action| {
            self.with_bout(pairing, 0.0, |lab, primer, bout| {
                lab.stage(primer, bout);
                let before = standing(&mut lab.game);
                lab.persist(primer, bout, (action, None), |game| game.state().in_play().len() < 2);
                let [points, worth] = standing(&mut lab.game);
                if worth > before[1] { (points - before[0]) / (worth - before[1]) } else { 0.0 }
            })
        });
        rates.fold(0.0, f32::max)
    }
}

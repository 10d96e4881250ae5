//! How far off each action can matter, so that a unit far from the enemy need not think about it.

use super::digest::Purpose;
use super::scholar::{Pairing, Scholar, Stance};

/// What a unit must turn towards an enemy in order to attack it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presents {
    Anything,
    Front,
    Broadside,
}

impl Scholar<'_, '_> {
    /// The most particular that any of a kind's attacks is about where the enemy lies.
    pub fn presents(&mut self, kind: usize) -> Presents {
        let (primer, plain) = (self.primer, self.plain(kind));
        let (pairing, gap) = (self.against_typical(plain), self.gaps(plain)[0]);
        let attacks =
            [Purpose::Strike, Purpose::Charge].into_iter().flat_map(|it| primer.digest.with_purpose(it));
        let needs = attacks.filter(|&action| primer.is_able(kind, action)).map(|action| {
            match self.with_bout(pairing, gap, |lab, primer, bout| lab.arcs(primer, bout, action)) {
                [true, _, false] => Presents::Front,
                [false, true, false] => Presents::Broadside,
                _ => Presents::Anything,
            }
        });
        needs.max().unwrap_or(Presents::Anything)
    }

    /// For each action, how far off a kind can use it on any enemy in any mode, with room for both units'
    /// footprints and for luck. An action that has no enemy for a target, or that no sketch allows, has no limit.
    pub fn reaches(&mut self, kind: usize) -> Vec<f32> {
        const ALLOWANCE: f32 = 1.1;
        let (setup, primer, plain) = (self.lab.game.setup(), self.primer, self.plain(kind));
        let modes = [vec![plain], self.other_modes(plain)].concat();
        let enemies = (0..primer.kinds.len()).filter(|&it| primer.kinds[it].side != primer.kinds[kind].side);
        let targets: Vec<Stance> = enemies.map(|enemy| Stance::bare(self.plain(enemy))).collect();

        let reach = |action: u16| {
            let mut furthest = None::<f32>;
            for (&mode, &target) in modes.iter().flat_map(|mode| targets.iter().map(move |it| (mode, it))) {
                let pairing = Pairing { actor: Stance::bare(mode), target, aspect: 0 };
                let found = match (
                    primer.digest.purpose(action),
                    setup.program.actions[usize::from(action)].movement,
                ) {
                    (Purpose::Strike, _) => self.strike_gaps(pairing, action).pop(),
                    (Purpose::Charge, Some(it)) if !it.rolled => {
                        self.readiness(mode, action).map(|(_, reach)| reach)
                    }
                    _ => None,
                };
                furthest = furthest.into_iter().chain(found).reduce(f32::max);
            }
            furthest
                .filter(|_| !primer.has_places)
                .map_or(f32::INFINITY, |it| it * ALLOWANCE + primer.widest + primer.contact_gap)
        };
        (0..setup.program.actions.len() as u16).map(reach).collect()
    }
}

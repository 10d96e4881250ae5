//! The ground that the victory conditions reward, found by standing on it.

use sandtable_resolver::{Game, Sketch, Verdict};
use sandtable_table::{FeatureSet, Role};

use super::kinds::Posture;
use super::lab::{Bout, OUT_OF_REACH};
use super::scholar::Scholar;
use crate::lattice::Lattice;

/// A feature that is worth standing in.
#[derive(Clone, Copy, Debug)]
pub struct Prize {
    pub feature: usize,
    /// Its share of all that ground can win.
    pub worth: f32,
    /// The points that it gives each time that it pays.
    pub points: f32,
    pub pays: Payment,
    /// Whether it scores by the head, so that the whole army is wanted there.
    pub counts_heads: bool,
    /// Whether it goes to the side with more figures there, when both have some.
    pub goes_to_most: bool,
}

/// When a prize counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payment {
    /// When the turns run out.
    AtTheEnd,
    /// In points, as the game goes on.
    ByTheTurn,
    /// It can end the game.
    AtOnce,
}

/// How well a side has done: its share of the win, and its lead in points.
pub type Standing = [f32; 2];

impl Scholar<'_, '_> {
    /// The features that a unit can stand in, as it cannot in a portal.
    pub fn areas(&self) -> FeatureSet {
        let features = self.lab.game.setup().ground.features();
        (0..features.len()).filter(|&it| !matches!(features[it].role, Role::Portal { .. })).collect()
    }

    /// The prizes that a kind can take or deny.
    pub fn prizes(&mut self, kind: usize) -> Vec<Prize> {
        let setup = self.lab.game.setup();
        let (all, none) = (self.areas(), FeatureSet::EMPTY);
        let last = setup.scene.turn_limit;
        if self.gain(kind, last, &[[all, none, none], [all, none, all]]) == [0.0; 2] {
            return Vec::new();
        }
        let gains: Vec<(usize, Standing, Payment)> = (all.iter())
            .filter_map(|feature| {
                let it = FeatureSet::from_iter([feature]);
                let contrasts = [[it, none, none], [it, none, it], [all, all.without(it), none]];
                let gain = Some(self.gain(kind, last, &contrasts)).filter(|gain| *gain != [0.0; 2])?;
                // Many games score nothing in their first turn or two, so the last but one is tried.
                let pays = match if last > 1 { self.gain(kind, last - 1, &contrasts[..2]) } else { [0.0; 2] }
                {
                    [0.0, 0.0] => Payment::AtTheEnd,
                    [0.0, _] => Payment::ByTheTurn,
                    _ => Payment::AtOnce,
                };
                Some((feature, gain, pays))
            })
            .collect();
        let most_points = gains.iter().map(|(_, gain, _)| gain[1]).fold(f32::MIN_POSITIVE, f32::max);
        // Where there are points, any lead wins, and the points say more than the win.
        let size = |gain: Standing| if gain[1] > 0.0 { gain[1] / most_points } else { gain[0] };
        let total: f32 = gains.iter().map(|(_, gain, _)| size(*gain)).sum();
        gains
            .into_iter()
            .map(|(feature, gain, pays)| Prize {
                feature,
                worth: size(gain) / total,
                points: gain[1],
                pays,
                counts_heads: self.counts_heads(kind, feature),
                goes_to_most: self.goes_to_most(kind, feature),
            })
            .collect()
    }

    /// Whether standing in a feature scores more for each figure of a kind that does so.
    fn counts_heads(&mut self, kind: usize, feature: usize) -> bool {
        let (plain, last) = (&self.primer.plain[kind], self.lab.game.setup().scene.turn_limit);
        let [full, fewer] = [plain.figures, plain.figures.saturating_sub(1).max(1)].map(|figures| {
            let posture = Posture { figures, ..plain.clone() };
            let [on, off] = [FeatureSet::only(feature), FeatureSet::EMPTY]
                .map(|ground| self.standing_after(&posture, last, [ground, FeatureSet::EMPTY])[1]);
            on - off
        });
        0.0 < fewer && fewer < full
    }

    /// Whether a kind gains by outnumbering the enemy in a feature, beyond what its figures gain it anywhere.
    fn goes_to_most(&mut self, kind: usize, feature: usize) -> bool {
        let (primer, last) = (self.primer, self.lab.game.setup().scene.turn_limit);
        let (enemies, it) =
            (primer.plain[primer.typical[1 - primer.kinds[kind].side]].figures, FeatureSet::only(feature));
        let [more, fewer] = [enemies + 1, enemies.max(2) - 1].map(|figures| {
            let posture = Posture { figures, ..primer.plain[kind].clone() };
            let [on, off] =
                [it, FeatureSet::EMPTY].map(|own| self.standing_after(&posture, last, [own, it])[1]);
            on - off
        });
        more > fewer
    }

    /// Whether the victory conditions care more for a kind's survival than for that of its side's commonest
    /// troops, as they might for a convoy or a king.
    pub fn is_vital(&mut self, kind: usize) -> bool {
        let (last, typical) =
            (self.lab.game.setup().scene.turn_limit, self.primer.typical[self.primer.kinds[kind].side]);
        let [with, without] = [kind, typical]
            .map(|it| self.standing_after(&self.primer.plain[it], last, [FeatureSet::EMPTY; 2]));
        with[0] > without[0] && with[1] >= without[1]
    }

    /// The most that a side gains in any of these contrasts: its ground with, its ground without, and the enemy's.
    fn gain(&mut self, kind: usize, turn: u32, contrasts: &[[FeatureSet; 3]]) -> Standing {
        contrasts.iter().fold([0.0; 2], |most, &[with, without, enemy]| {
            let [with, without] =
                [with, without].map(|own| self.standing_after(&self.primer.plain[kind], turn, [own, enemy]));
            [0, 1].map(|index| most[index].max(with[index] - without[index]))
        })
    }

    /// Plays an idle turn. After the last it lets the game end; after any other it takes the units off their
    /// ground, so that only what has been banked counts.
    pub fn standing_after(&mut self, posture: &Posture, turn: u32, ground: [FeatureSet; 2]) -> Standing {
        self.lab.stage(self.primer, &Bout::apart(self.primer, posture, ground));
        self.standing_in_turn(self.primer.kinds[posture.kind].side, turn)
    }

    /// How a side stands if the turn that the lab is in the middle of is the last.
    pub fn final_standing(&mut self, side: usize) -> Standing {
        self.standing_in_turn(side, self.lab.game.setup().scene.turn_limit)
    }

    fn standing_in_turn(&mut self, side: usize, turn: u32) -> Standing {
        let (primer, lab) = (self.primer, &mut *self.lab);
        lab.game.state_mut().set_turn(turn);
        let mut outcome = lab.idle(Some(primer), &mut Lattice::median());
        if turn < lab.game.setup().scene.turn_limit {
            lab.game.state_mut().set_sketch(Sketch { gap: OUT_OF_REACH, ..Sketch::default() });
        } else if outcome.is_none() {
            outcome = lab.idle(Some(primer), &mut Lattice::median());
        }
        [
            share_of_win(outcome.map_or(Verdict::Unfinished, |it| it.verdict), side),
            lead_in_points(&mut lab.game, side),
        ]
    }
}

/// A side's score less the enemy's. One that cannot be worked out counts as nothing.
pub fn lead_in_points(game: &mut Game<'_>, side: usize) -> f32 {
    let mut points = |side| game.score(side).ok().flatten().unwrap_or(0.0) as f32;
    points(side) - points(1 - side)
}

/// 1 for a win, 0 for a defeat, and a half for anything else.
pub fn share_of_win(verdict: Verdict, side: usize) -> f32 {
    match verdict {
        Verdict::Win(winner) => f32::from(winner == side),
        Verdict::Draw | Verdict::Unfinished => 0.5,
    }
}

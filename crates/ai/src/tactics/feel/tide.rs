//! How the game stands and what the unit is like, as [instinct](crate::instinct) sees them.

use enum_map::enum_map;

use super::Scale;
use crate::instinct::cues::{Condition, Cue, Cues, Tide};
use crate::lore::TRIFLE;
use crate::tactics::ideas::Thinker;

impl Thinker<'_, '_> {
    /// Sets the cues of the game, in which the side holds so much more of the ground than the enemy.
    pub fn sense_game(&self, scale: Scale, held: f32, cues: &mut Cues) {
        let (setup, state, mood) = (self.game.setup(), self.game.state(), &*self.mood);
        let [own, enemy] = [self.prompt.side, 1 - self.prompt.side].map(|side| {
            let mut army = Army::default();
            for slot in (state.in_play() & setup.side_slots(side)).iter() {
                let view = &self.desk.situation.views[slot];
                army.worth += view.worth;
                army.yet_to_act += f32::from(view.is_yet_to_act() && slot != self.unit) / scale.units;
                army.power += view.traits.power;
                army.firepower += view.traits.firepower();
            }
            army
        });
        let (prizes, character) =
            (self.primer.prizes_in_view(self.unit), self.primer.characters[self.prompt.side]);
        let bloodiness = (own.power + enemy.power) / (own.worth + enemy.worth + TRIFLE);
        let tide = enum_map! {
            Tide::Lateness => 1.0 - mood.turns_left / setup.scene.turn_limit as f32,
            Tide::Urgency => 1.0 / mood.turns_left,
            Tide::Result => 2.0 * mood.result - 1.0,
            Tide::Role => mood.first_result.map_or(0.0, |it| 2.0 * it - 1.0),
            Tide::LeadInPoints => 2.0 * mood.share_of_points,
            Tide::LeadInWorth => 3.0 * (own.worth - enemy.worth) / (own.worth + enemy.worth + TRIFLE),
            Tide::LeadInGround => held,
            Tide::HasPrizes => (!prizes.is_empty()).into(),
            Tide::HasDeeds => self.primer.has_deeds.into(),
            Tide::Bounty => 2.0 * character.bounty,
            Tide::ContactHolds => character.contact_holds.into(),
            Tide::ScoresByTheTurn => self.primer.scores_by_the_turn.into(),
            Tide::GoesToMost => prizes.iter().any(|it| it.goes_to_most).into(),
            Tide::FriendsYetToAct => own.yet_to_act,
            Tide::EnemiesYetToAct => enemy.yet_to_act,
            Tide::Bloodiness => 3.0 * bloodiness,
            Tide::Attrition => 0.7 * bloodiness * mood.turns_left,
            Tide::OwnFirepower => 0.5 * own.firepower / (own.power + TRIFLE),
            Tide::EnemyFirepower => 0.5 * enemy.firepower / (enemy.power + TRIFLE),
        };
        tide.into_iter().for_each(|(it, value)| cues[Cue::Game(it)] = value);
    }

    /// Sets the cues of the unit's own condition.
    pub fn sense_unit(&self, scale: Scale, cues: &mut Cues) {
        let (view, traits) = (&self.view, &self.view.traits);
        let condition = enum_map! {
            Condition::Worth => view.worth * scale.units - 1.0,
            Condition::Wear => view.wear / (1.0 + view.wear),
            Condition::Firepower => traits.firepower() * scale.blow(),
            Condition::Melee => traits.arms[1] * scale.blow(),
            Condition::Exposure => 2.0 * traits.exposure / view.worth.max(TRIFLE),
            Condition::Pace => traits.pace / scale.pace - 1.0,
            Condition::Range => 0.4 * traits.range / scale.pace,
            Condition::Engaged => self.game.state().board().engaged(self.unit).into(),
            Condition::MayMarch => traits.march.is_some().into(),
        };
        condition.into_iter().for_each(|(it, value)| cues[Cue::Unit(it)] = value);
    }
}

/// Totals over one side's units.
#[derive(Default)]
struct Army {
    worth: f32,
    yet_to_act: f32,
    power: f32,
    firepower: f32,
}

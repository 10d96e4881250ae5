//! Asks [instinct](crate::instinct) about each of a unit's ideas.

mod company;
mod stakes;
mod tide;

use sandtable_table::Spot;

pub use self::company::Neighbours;
pub use self::stakes::Contest;
use super::guidance::Station;
use super::ideas::{Idea, Thinker};
use crate::instinct::cues::{Act, Cue, Cues};
use crate::instinct::{Bent, Lesson, Network};
use crate::lore::{Landmark, Purpose, TRIFLE};

/// An answer of this much from the network is worth an average unit.
const POINTS_A_UNIT: f32 = 12.0;
/// How much of its instinct about a move is left to a unit that an expert has sent somewhere.
const ON_AN_ERRAND: f32 = 0.25;
/// Within this many moves a thing is about, and not far off.
const ABOUT: f32 = 2.5;
/// No cue goes beyond this, so a game unlike any that was practised cannot draw a wild answer.
const LARGEST_CUE: f32 = 2.5;

/// What makes one game's figures comparable with another's.
#[derive(Clone, Copy)]
pub struct Scale {
    /// How many units the side began with, and so how many an army is worth.
    pub units: f32,
    /// An average unit's move.
    pub pace: f32,
}

impl Scale {
    /// Turns a share of an army into heavy blows, which take a third of a unit.
    #[inline]
    pub fn blow(self) -> f32 {
        3.0 * self.units
    }
}

/// What turns a share of an army of so many units into the network's points.
#[inline]
pub fn points_an_army(units: usize) -> f32 {
    POINTS_A_UNIT * units as f32
}

/// 1 at nothing, a half at 1, and soon little.
#[inline]
fn falling(far: f32) -> f32 {
    1.0 / (1.0 + far * far)
}

impl Thinker<'_, '_> {
    /// Gives each idea in the scratch list what instinct makes of it, over giving no order.
    pub fn feel(&mut self, network: &Network, bent: Bent, mut lesson: Option<&mut Lesson>) {
        // It knows nothing of what a drill or a job is for, so it is asked only about those that reckoning favours.
        let actions = &self.primer.digest.actions;
        self.desk.scratch.ideas.retain(|idea| {
            let facts = actions[usize::from(idea.order.action)];
            let is_work = matches!(facts.purpose, Purpose::Drill | Purpose::Job | Purpose::Aid);
            !is_work || facts.activates.is_some() || idea.gain.total() > 0.0 || self.menu.compulsory
        });
        if self.desk.scratch.ideas.is_empty() {
            return;
        }
        let (units, views) = (self.game.state().in_play(), &self.desk.situation.views);
        let pace = units.iter().map(|it| views[it].traits.pace).sum::<f32>() / units.len() as f32;
        let roster = self.primer.roster_sizes[self.prompt.side];
        let scale = Scale { units: roster as f32, pace };
        let idle = self.cues_of_waiting(scale);
        let (excitement, idle_seen) =
            (network.excitement(&idle), lesson.as_mut().map(|it| it.see(&idle, None)));
        let usual = Network::answer(&excitement);
        for index in 0..self.desk.scratch.ideas.len() {
            let idea = self.desk.scratch.ideas[index];
            let is_march = self.primer.digest.purpose(idea.order.action) == Purpose::March;
            let cues = if is_march && !self.roams() { idle } else { self.cues_of(&idea, idle, scale) };
            let answer = Network::answer(&network.excitement_after(excitement, &idle, &cues));
            let idea = &mut self.desk.scratch.ideas[index];
            let heed = if self.errand.is_some() && idea.end.is_some() { ON_AN_ERRAND } else { 1.0 };
            idea.instinct = ((answer - usual) * heed + bent.points(&cues, &idle)) / points_an_army(roster);
            idea.seen = lesson.as_mut().map(|it| it.see(&cues, idle_seen));
        }
    }

    /// Whether the unit marches by feel. A plan comes first. And under rules that favour the defender,
    /// instinct would stand off all day, but club players have come for a game.
    #[inline]
    pub fn roams(&self) -> bool {
        self.is_open_minded && self.guidance.station == Station::Free && !self.mood.is_out_of_patience()
    }

    fn cues_of_waiting(&mut self, scale: Scale) -> Cues {
        let mut cues = Cues::default();
        self.note_neighbours(scale);
        let held = self.note_contests(scale);
        self.sense_game(scale, held, &mut cues);
        self.sense_unit(scale, &mut cues);
        let touching = self.game.state().board().touching(self.unit);
        self.sense_spot(&self.place_of(self.unit), scale, &mut cues, |_, slot, _| touching.contains(slot));
        cues[Cue::Bias] = 1.0;
        bounded(cues)
    }

    fn cues_of(&mut self, idea: &Idea, mut cues: Cues, scale: Scale) -> Cues {
        let facts = self.primer.digest.actions[usize::from(idea.order.action)];
        let act = match facts.purpose {
            Purpose::March => Act::March,
            Purpose::Charge => Act::Charge,
            Purpose::Strike => Act::Strike,
            _ if facts.activates.is_some() => Act::Activation,
            _ => Act::Work,
        };
        let target = idea.order.target.filter(|_| matches!(act, Act::Charge | Act::Strike));
        cues[Cue::Order(act)] = 1.0;
        cues[Cue::Order(Act::Harm)] = idea.gain.harm * scale.blow();
        if matches!(act, Act::Activation | Act::Work) {
            cues[Cue::Order(Act::Gain)] = idea.gain.total() * scale.blow();
        }
        if matches!(act, Act::March | Act::Charge) && self.errand.is_none() {
            cues[Cue::Order(Act::Aims)] = idea.gain.aims * scale.blow();
        }
        if let Some(point) = idea.end {
            let end = self.primer.landmarks.at(&self.game.setup().ground, Spot::Open(point));
            let touches = |this: &Self, slot, spot| Some(slot) == target || this.would_touch(end.spot, spot);
            self.sense_spot(&end, scale, &mut cues, touches);
            let distance = point.distance(self.game.state().board().centre(self.unit));
            cues[Cue::Order(Act::Distance)] = distance / scale.pace;
        }
        if let Some(enemy) = target {
            self.sense_target(idea, enemy, scale, &mut cues);
        }
        bounded(cues)
    }

    fn sense_target(&mut self, idea: &Idea, enemy: usize, scale: Scale, cues: &mut Cues) {
        if self.primer.digest.purpose(idea.order.action) == Purpose::Charge {
            let pairing = self.pairing(enemy, self.primer.digest.aspect_matters);
            let taken = self.desk.memory.charge(pairing, idea.order.action).taken;
            cues[Cue::Order(Act::Hurt)] = taken * self.freshness(enemy) * scale.blow();
        }
        let (view, board) = (&self.desk.situation.views[enemy], self.game.state().board());
        cues[Cue::Order(Act::Finishing)] = 0.5 * idea.gain.harm / view.worth.max(TRIFLE);
        cues[Cue::Order(Act::TargetWorth)] = view.worth * scale.units;
        cues[Cue::Order(Act::TargetPower)] = view.traits.power * scale.blow();
        cues[Cue::Order(Act::TargetWaiting)] = view.is_yet_to_act().into();
        cues[Cue::Order(Act::TargetEngaged)] = self.friends_fighting(enemy) as f32;
        cues[Cue::Order(Act::TargetOnPrize)] = 2.0 * view.prize;
        cues[Cue::Order(Act::TargetTipsPrize)] = self.tipping(enemy, board.ground_of(enemy));
    }

    fn sense_spot(
        &mut self,
        at: &Landmark,
        scale: Scale,
        cues: &mut Cues,
        touches: impl Fn(&Self, usize, Spot) -> bool,
    ) {
        self.company_at(at, scale, touches).into_iter().for_each(|(it, value)| cues[Cue::Spot(it)] = value);
        self.sense_prizes(at, cues);
    }
}

fn bounded(mut cues: Cues) -> Cues {
    cues.values_mut().for_each(|cue| *cue = cue.clamp(-LARGEST_CUE, LARGEST_CUE));
    cues
}

//! The ground that draws a unit: where the plan sends it, a gate to open, or an objective.

use sandtable_resolver::Fault;
use sandtable_table::{PieceSet, Vec2, Way};

use super::guidance::Station;
use super::ideas::{DUTY, Thinker};
use super::jobs::LETTING_IN;
use super::outlook::{Goal, Lure};
use crate::lore::{Landmark, Passage, Payment, Prize, nearness};

/// The worth of doing as an expert says: more than most fights.
const ERRAND: f32 = 0.4;

impl<'s> Thinker<'_, 's> {
    /// The feature that draws the unit most: the plan's, a portal to open for friends, a deed or an objective.
    #[inline]
    pub fn lure(&mut self, home: &Landmark, pace: f32) -> Result<Option<Lure>, Fault> {
        Ok(match self.guidance.station {
            Station::Hold(feature) | Station::Attack(feature) => {
                self.lure_of(home, feature, DUTY, f32::INFINITY)
            }
            Station::Rush | Station::Stay => None,
            Station::Free => match self.portal_to_open(home).or_else(|| self.prize_of_errand(home)) {
                None if self.primer.has_deeds => {
                    let appeal = |lure: &Lure| lure.worth * nearness(lure.goal.way.cost, pace);
                    let lures = self.best_deed(home, pace)?.into_iter().chain(self.best_prize(home, pace));
                    lures.max_by(|a, b| appeal(a).total_cmp(&appeal(b)))
                }
                lure => lure.or_else(|| self.best_prize(home, pace)),
            },
        })
    }

    /// About how far it is to a feature, if there is any spot to stand in there.
    #[inline]
    pub fn distance_to(&self, feature: usize, home: &Landmark) -> Option<f32> {
        if home.ground.contains(feature) {
            Some(0.0)
        } else {
            self.primer.landmarks.distance_to(feature, home.point)
        }
    }

    /// How many friends, of some slots, are nearer to the middle of a feature than the unit is.
    #[inline]
    pub fn friends_nearer(&self, feature: usize, home: &Landmark, among: PieceSet) -> usize {
        let (state, centre) = (self.game.state(), self.primer.landmarks.of(feature)[0].point);
        let friends = state.in_play() & self.game.setup().side_slots(self.prompt.side) & among;
        let own = centre.distance_squared(home.point);
        friends.iter().map(|it| usize::from(state.board().centre(it).distance_squared(centre) < own)).sum()
    }

    pub fn lure_of(&mut self, home: &Landmark, feature: usize, worth: f32, slack: f32) -> Option<Lure> {
        let marks = self.primer.landmarks.of(feature);
        let goal = if self.primer.portals.contains(feature) {
            let [first, second] = [0, 1].map(|end| self.goal(home, marks[end]));
            // A portal is held from the first place that it joins, if the way there is open.
            let inside = self.guidance.station == Station::Hold(feature) && first.way.shut.is_none();
            if first.way.cost <= second.way.cost || inside && first.way.cost.is_finite() {
                first
            } else {
                second
            }
        } else if home.ground.contains(feature) && self.game.setup().ground.place_of(home.spot).is_none() {
            // Any spot outside is measured from here, which is near enough.
            Goal { mark: *home, way: Way { cost: 0.0, shut: None, is_direct: true }, straight: true }
        } else {
            let mark = *self.free_mark(feature, home).or(marks.first())?;
            self.goal(home, mark)
        };
        Some(Lure { goal, feature, worth, slack })
    }

    /// The direction in which the unit settles ties.
    #[inline]
    pub fn hand(&self) -> Vec2 {
        let left = self.game.state().board().footprint(self.unit).facing.perp();
        if self.mood.is_right_handed { -left } else { left }
    }

    /// The nearest spot in a feature on which no other unit is standing. Ties go to the one nearer the middle
    /// of the table, and then to the player's hand.
    pub fn free_mark(&self, feature: usize, home: &Landmark) -> Option<&'s Landmark> {
        let (setup, board) = (self.game.setup(), self.game.state().board());
        let others = board.pieces_at(&setup.ground, feature).without([self.unit].into_iter().collect());
        let room = self.size.max_element() / 2.0 * (1.0 - self.primer.contact_gap);
        let lean = (setup.scene.size / 2.0 - home.point) * 1e-3 + self.hand() * 3e-4;
        self.primer.landmarks.nearest_clear(
            feature,
            home.point + lean,
            others.iter().map(|it| board.footprint(it)),
            room,
        )
    }

    fn portal_to_open(&mut self, home: &Landmark) -> Option<Lure> {
        if self.mood.awaited.is_empty() {
            return None;
        }
        let primer = self.primer;
        primer.means[self.kind].iter().find_map(|means| {
            let is_shut = self.desk.scratch.going[means.portal].rate <= 0.0;
            if !(is_shut && means.passage == Passage::Opens && self.mood.awaited.contains(means.portal)) {
                return None;
            }
            let ends =
                primer.landmarks.of(means.portal).iter().zip(means.from_end).filter(|(_, allowed)| *allowed);
            let goal = ends
                .map(|(&mark, _)| self.goal(home, mark))
                .find(|goal| goal.way.shut.is_none() && goal.way.cost.is_finite())?;
            Some(Lure { goal, feature: means.portal, worth: LETTING_IN, slack: f32::INFINITY })
        })
    }

    fn prize_of_errand(&mut self, home: &Landmark) -> Option<Lure> {
        let (errand, primer, middle) = (self.errand?, self.primer, self.game.setup().scene.size / 2.0);
        let misfits = primer.prizes[self.kind].iter().filter_map(|prize| {
            let offset = primer.landmarks.of(prize.feature).first()?.point - middle;
            Some((errand.misfit(offset, self.mood.front), prize.feature))
        });
        let (_, feature) = misfits.reduce(|best, next| if next.0 < best.0 { next } else { best })?;
        self.lure_of(home, feature, ERRAND, f32::INFINITY)
    }

    fn best_prize(&mut self, home: &Landmark, pace: f32) -> Option<Lure> {
        let (primer, turns_left) = (self.primer, self.mood.turns_left);
        let leaning = Landmark { point: home.point + self.hand() * 1e-2, ..*home };
        let appraised = primer.prizes[self.kind].iter().filter_map(|prize| {
            let distance = self.distance_to(prize.feature, &leaning)?;
            let mut worth = self.temperament.ambition * prize.worth;
            if self.is_discerning {
                // The nearest few are enough to hold it, and ground that pays at the end can wait until then.
                let nearer = self.friends_nearer(prize.feature, home, primer.claimants[prize.feature]);
                let spare_turns = if prize.pays != Payment::AtTheEnd {
                    0.0
                } else {
                    (turns_left - distance / pace - 1.0).max(0.0)
                };
                worth *= self.pull(prize, distance, nearer, spare_turns);
            }
            let appeal = if distance > turns_left * pace { 0.0 } else { worth * nearness(distance, pace) };
            (appeal > 0.0).then_some((appeal, prize.feature, worth))
        });
        let (_, feature, worth) = appraised.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
        // With several moves a turn there may be more of this turn left to use.
        let turns_after = turns_left - if self.has_own_budget() { 0.3 } else { 1.0 };
        self.lure_of(
            home,
            feature,
            worth,
            if self.is_discerning { turns_after * pace } else { f32::INFINITY },
        )
    }

    /// How strongly a prize draws a veteran's unit that is so far off, with so many friends nearer and so
    /// many turns in hand.
    fn pull(&self, prize: &Prize, distance: f32, nearer: usize, spare_turns: f32) -> f32 {
        let (setup, state, weights) = (self.game.setup(), self.game.state(), self.weights);
        if prize.counts_heads {
            return weights.muster;
        }
        let friends = state.in_play() & setup.side_slots(self.prompt.side);
        let holders = state.board().pieces_at(&setup.ground, prize.feature).without(friends).len();
        let (is_held, spare_friends) =
            (distance > 0.0 && holders > 0, (nearer as f32 - holders as f32 * weights.outnumbering).max(0.0));
        let leisure = match is_held {
            true => weights.leisure_if_held,
            false if distance == 0.0 => weights.leisure_in_place,
            false => weights.leisure,
        };
        let urgency = (1.0 + weights.last_turn / self.mood.turns_left) / (1.0 + spare_turns * leisure);
        // Ground is better left to the strong than to guns and remnants.
        let fitness = (self.view.worth * friends.len() as f32).clamp(0.1, 2.0);
        urgency * fitness / (1.0 + spare_friends * weights.crowding)
            * if prize.pays == Payment::AtOnce { weights.at_once } else { 1.0 }
            * if is_held { weights.contested } else { 1.0 }
    }
}

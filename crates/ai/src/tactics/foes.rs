//! The enemies that a unit heeds, and the one that it goes for.

use sandtable_resolver::Fault;
use sandtable_table::{FeatureSet, Footprint, Spot, Vec2};

use super::guidance::Station;
use super::ideas::Thinker;
use super::outlook::{Goal, Outlook};
use super::situation::View;
use crate::lore::{Landmark, Stance, Steps, nearness};

/// What is left of a shot at, or from, a unit that is already in melee. Most books forbid both.
const IN_MELEE: f32 = 0.3;
/// On open ground a unit chooses its move with an eye to this many enemies at most.
const MOST_FOES: usize = 4;
/// One that takes no account of danger needs only a choice of targets.
const MOST_FOES_UNFEARED: usize = 3;
/// Among walls, where the nearest are often out of sight, it heeds this many.
const MOST_FOES_AMONG_WALLS: usize = 7;
/// With more slots than this, it pays to rule out distant enemies before ranking the rest.
const LARGE_GAME: usize = 48;
/// Among walls, it looks for the way to this many enemies at most, if it has found any.
const MOST_WAYS: usize = 5;

/// An enemy and how far off it is, packed so that the nearer compares less: the square of the distance
/// between centres, with the slot in place of its last few bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sighting(u32);

impl Sighting {
    const SLOT_BITS: u32 = sandtable_table::MAX_PIECES as u32 - 1;
    const NOBODY: Self = Self(f32::INFINITY.to_bits());

    #[inline]
    pub fn new(slot: usize, squared: f32) -> Self {
        Self(squared.to_bits() & !Self::SLOT_BITS | slot as u32)
    }

    #[inline]
    pub fn slot(self) -> usize {
        (self.0 & Self::SLOT_BITS) as usize
    }

    #[inline]
    fn squared(self) -> f32 {
        f32::from_bits(self.0 & !Self::SLOT_BITS)
    }
}

/// An enemy near enough to matter.
#[derive(Clone, Copy, Debug)]
pub struct Foe {
    pub slot: usize,
    pub footprint: Footprint,
    pub spot: Spot,
    /// Whether anything that blocks sight lies about the unit's reach and it.
    pub may_be_screened: bool,
    /// Whether either can hurt the other without being in contact.
    pub matters_apart: bool,
    /// What harm done to it at a distance counts for.
    pub weight: f32,
    /// The share of its menace that falls to this unit.
    pub share: f32,
    /// The unit's strike at it: standing, and after a march.
    pub strikes: [Steps; 2],
    pub prospects: Steps,
    /// Its menace to the unit on the unit's present ground.
    pub menace: Steps,
}

/// The enemy that the unit goes for: the nearest that it can hurt, unless the plan prefers another.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    pub goal: Goal,
    pub footprint: Footprint,
    pub gap: f32,
    /// The appeal of a turn's fight with it from a distance, and in contact.
    pub ranged: Steps,
    pub close: f32,
    pub menace: Steps,
}

impl Thinker<'_, '_> {
    /// Lists the enemies worth a thought, nearest first, unless that has been done. Says how far off the first is.
    #[inline(always)]
    pub fn sight_enemies(&mut self) -> f32 {
        self.desk.scratch.nearest_enemy.unwrap_or_else(|| self.make_sightings())
    }

    fn make_sightings(&mut self) -> f32 {
        let (setup, state, scratch) = (self.game.setup(), self.game.state(), &mut self.desk.scratch);
        let (enemies, home) =
            (state.in_play() & setup.side_slots(1 - self.prompt.side), state.board().centre(self.unit));
        let sight = |slot: usize| Sighting::new(slot, state.board().centre(slot).distance_squared(home));
        // Among walls the nearest may be the hardest to get at, and a plan may prefer any.
        if self.primer.has_places || self.guidance.prefer.is_some() {
            scratch.sightings.clear();
            scratch.sightings.extend(enemies.iter().map(sight));
            scratch.sightings.sort_unstable();
        } else {
            let (mut nearest, mut enemies) = ([Sighting::NOBODY; MOST_FOES], enemies);
            // Those that the last unit sighted are likely to be near, and the nearest are no further off.
            if setup.slots() > LARGE_GAME
                && let Some(last) = scratch.sightings.first_chunk::<MOST_FOES>()
                && last.iter().all(|it| enemies.contains(it.slot()))
            {
                let furthest = last.iter().fold(0.0, |most, it| sight(it.slot()).squared().max(most));
                enemies = enemies & state.board().centred_within(home, furthest.sqrt() * 1.001);
            }
            for mut sighting in enemies.iter().map(sight) {
                for place in &mut nearest {
                    (*place, sighting) = (sighting.min(*place), sighting.max(*place));
                }
            }
            scratch.sightings.clear();
            scratch.sightings.extend(nearest.into_iter().take_while(|&it| it != Sighting::NOBODY));
        }
        *scratch
            .nearest_enemy
            .insert(scratch.sightings.first().map_or(f32::INFINITY, |it| it.squared().sqrt()))
    }

    /// Lists those of the enemies sighted that are within a move and a shot of either side.
    pub fn list_foes(&mut self, outlook: &mut Outlook) {
        let (is_wary, pace) = (self.temperament.caution > 0.0, outlook.traits.pace);
        let sighted = self.desk.scratch.sightings.len();
        let heeded = match self.guidance.prefer {
            _ if !is_wary && sighted <= MOST_FOES => MOST_FOES_UNFEARED,
            Some(_) if !self.primer.has_places => sighted,
            _ => MOST_FOES_AMONG_WALLS,
        };
        let own_reach = outlook.traits.range + pace + self.size.max_element() + self.primer.widest;
        self.desk.scratch.foes[outlook.list].clear();
        for index in 0..heeded.min(sighted) {
            let sighting = self.desk.scratch.sightings[index];
            let their_reach =
                self.desk.situation.views[sighting.slot()].menace_range + pace + self.primer.widest;
            let within = if is_wary { own_reach.max(their_reach) } else { own_reach };
            if index == 0 || sighting.squared() <= within * within {
                self.heed(outlook, sighting.slot());
            }
        }
    }

    #[inline]
    fn heed(&mut self, outlook: &mut Outlook, slot: usize) {
        let (board, view, traits) =
            (self.game.state().board(), &self.desk.situation.views[slot], &outlook.traits);
        let (footprint, is_engaged) =
            (board.footprint(slot), board.engaged(slot) && self.primer.contact_is_melee);
        let (gap, busy) =
            (self.gap_from(outlook.home.point, &footprint), if is_engaged { IN_MELEE } else { 1.0 });
        let weight = busy * self.weight_of(view);
        let (mut menace, mut share) = (Steps::default(), 0.0);
        if self.temperament.caution > 0.0 {
            let as_target = Stance { posture: traits.as_target, ground: self.view.grounds[1] };
            menace = self.desk.memory.matchup(view.rested(), as_target).menace;
            share = busy * self.share_of_menace(slot);
            let near = nearness(gap - menace.range(), view.traits.pace.max(traits.pace));
            outlook.wariness = outlook
                .wariness
                .max(self.temperament.shelter * near * near * f32::from(menace.range() > 0.0));
            outlook.pounce = outlook.pounce.max(view.traits.arms[1] * f32::from(gap <= view.traits.pace));
        }
        let own = Stance { posture: traits.as_actor, ground: self.view.grounds[0] };
        let matchup = self.desk.memory.matchup(own, view.as_target());
        if !is_engaged && gap > traits.pace + menace.range().max(matchup.prospects.range()) {
            return;
        }
        if matchup.now.range() > 0.0 {
            outlook.terms = matchup.terms;
        }
        let matters_apart =
            [matchup.now, matchup.after_march, matchup.prospects, menace].iter().any(|it| it.range() > 0.0);
        self.desk.scratch.foes[outlook.list].push(Foe {
            slot,
            footprint,
            spot: board.spot(slot),
            matters_apart,
            may_be_screened: matters_apart
                && self.primer.landmarks.may_screen(outlook.home.point, traits.pace, footprint.centre),
            weight,
            share,
            strikes: [matchup.now, matchup.after_march],
            prospects: matchup.prospects,
            menace,
        });
    }

    /// How much of an enemy's menace the unit need reckon with.
    #[inline]
    fn share_of_menace(&self, enemy: usize) -> f32 {
        let others = (self.desk.situation.views[enemy].targets - 1.0).max(0.0);
        1.0 / (1.0 + others * self.weights.company)
    }

    /// What harm to an enemy counts for: more if it is nearly finished, or close to an objective.
    #[inline]
    pub fn weight_of(&self, view: &View) -> f32 {
        if !self.is_discerning || self.guidance.station == Station::Rush {
            return 1.0;
        }
        (1.0 + self.weights.last_strength * view.wear) * (1.0 + self.weights.intruder * view.prize_at_hand)
    }

    /// The enemy to go for, if the unit can hurt any.
    pub fn find_focus(&mut self, outlook: &Outlook) -> Result<Option<Focus>, Fault> {
        let own = Stance { posture: outlook.traits.as_actor, ground: self.view.grounds[0] };
        let is_plain = !self.primer.has_places && self.guidance.prefer.is_none();
        let (mut best, mut ways_tried) = ((f32::INFINITY, None), 0);
        for index in 0..self.desk.scratch.sightings.len() {
            let sighting = self.desk.scratch.sightings[index];
            let (slot, distance) = (sighting.slot(), sighting.squared().sqrt());
            let is_settled = distance >= best.0 || ways_tried >= MOST_WAYS && best.0.is_finite();
            if is_settled && self.guidance.prefer.is_none() {
                break;
            }
            let matchup = self.desk.memory.matchup(own, self.desk.situation.views[slot].as_target());
            let (ranged, close) = (matchup.prospects.best(), matchup.closing.dealt);
            if ranged <= 0.0 && close <= 0.0 {
                continue;
            }
            if is_plain {
                return Ok(Some(self.focus_on(outlook, slot)));
            }
            let (preference, board) = (self.preference(slot)?, self.game.state().board());
            let mut effort = if board.touches(self.unit, slot) { 0.0 } else { distance / preference };
            if effort > 0.0 && effort < best.0 && self.primer.has_places && close > ranged {
                let way = self.game.way(outlook.home.spot, board.spot(slot), &self.desk.scratch.going);
                (effort, ways_tried) = (way.cost.max(distance) / preference, ways_tried + 1);
            }
            if effort < best.0 || best.1.is_none() {
                best = (effort, Some(slot));
            }
        }
        Ok(best.1.map(|slot| self.focus_on(outlook, slot)))
    }

    #[inline]
    fn focus_on(&mut self, outlook: &Outlook, enemy: usize) -> Focus {
        let board = self.game.state().board();
        let (footprint, spot) = (board.footprint(enemy), board.spot(enemy));
        let own = Stance { posture: outlook.traits.as_actor, ground: self.view.grounds[0] };
        let matchup = self.desk.memory.matchup(own, self.desk.situation.views[enemy].as_target());
        let (mut ranged, closing, mut menace) = (matchup.prospects, matchup.closing, Steps::default());
        if self.temperament.caution > 0.0 {
            let as_target = Stance { posture: outlook.traits.as_target, ground: self.view.grounds[1] };
            let view = &self.desk.situation.views[enemy];
            menace = self.desk.memory.matchup(view.rested(), as_target).menace;
            let prudence = self.temperament.prudence * self.share_of_menace(enemy);
            ranged = ranged.net_of(&menace, prudence, self.temperament.initiative);
        }
        let close = self.temperament.appeal(closing.dealt.max(0.0), self.blows_back(enemy, closing.taken));
        Focus {
            goal: self
                .goal(&outlook.home, Landmark { spot, point: footprint.centre, ground: FeatureSet::EMPTY }),
            gap: self.gap_from(outlook.home.point, &footprint),
            close: if self.is_discerning && !self.primer.has_places {
                close * self.weights.closing
            } else {
                close
            },
            menace,
            footprint,
            ranged,
        }
    }

    /// The gap to an enemy from a unit that stands at a point and faces it.
    #[inline]
    pub fn gap_from(&self, point: Vec2, enemy: &Footprint) -> f32 {
        if self.primer.contact_gap > 0.0 {
            return self.game.setup().scene.surface.steps(point, enemy.centre);
        }
        (enemy.distance_to(point) - self.size.y / 2.0).max(0.01)
    }
}

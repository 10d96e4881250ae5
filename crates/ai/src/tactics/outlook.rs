//! What a unit sees when it looks around: the foes near it, the enemy to go for, and the ground to make for.

use sandtable_resolver::Fault;
use sandtable_table::{FeatureSet, Footprint, PieceSet, Spot, Vec2, Way};

use super::guidance::Station;
use super::ideas::{Thinker, Worth};
use super::situation::View;
use crate::lore::{Exchange, Landmark, Stance, Steps, Traits, nearness};

/// What is left of a shot at, or from, a unit that is already in melee. Most books forbid both.
pub const IN_MELEE: f32 = 0.3;
/// Even a losing melee keeps this much of its appeal, or troops with no other weapon would never close.
pub const LEAST_APPEAL: f32 = 0.15;
/// Slow ground is ignored if it makes a straight way no more than this many times as long.
const NEARLY_STRAIGHT: f32 = 1.4;

/// On open ground a unit chooses its move with an eye to this many enemies at most.
const MOST_FOES: usize = 4;
/// One that takes no account of danger needs only a choice of targets.
const MOST_FOES_UNFEARED: usize = 3;

/// An enemy near enough to matter.
#[derive(Clone, Copy, Debug)]
pub struct Foe {
    pub slot: usize,
    pub footprint: Footprint,
    pub spot: Spot,
    /// Whether anything that blocks sight lies about the unit's reach and it.
    pub may_be_screened: bool,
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

/// Somewhere that the unit is drawn to.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub mark: Landmark,
    pub way: Way,
    /// Whether the way there is a straight line.
    pub straight: bool,
}

/// The enemy that the unit has most hope of hurting.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    pub goal: Goal,
    pub footprint: Footprint,
    pub gap: f32,
    /// A turn's harm to it from a distance, and in contact.
    pub ranged: Steps,
    pub close: f32,
    pub menace: Steps,
}

/// A feature that the unit is drawn to.
#[derive(Clone, Copy, Debug)]
pub struct Lure {
    pub goal: Goal,
    pub feature: usize,
    pub worth: f32,
    /// How far from it the unit can end this move and still be in time.
    pub slack: f32,
}

/// A unit's view of the table, in one posture.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    pub traits: Traits,
    /// Which of the scratch lists holds its foes.
    pub list: usize,
    pub strike_cost: i64,
    pub strike_repeats: bool,

    pub home: Landmark,
    pub focus: Option<Focus>,
    pub lure: Option<Lure>,
    /// The worth of standing still.
    pub here: Worth,
}

impl Thinker<'_, '_> {
    /// The unit's outlook if it had these traits.
    pub fn look_around(&mut self, traits: Traits, list: usize) -> Result<Outlook, Fault> {
        let board = self.game.state().board();
        let home = Landmark {
            spot: board.spot(self.unit),
            point: board.centre(self.unit),
            ground: board.ground_of(self.unit),
        };
        let here = Worth::default();
        let mut outlook = Outlook {
            traits,
            list,
            strike_cost: 0,
            strike_repeats: false,

            home,
            focus: None,
            lure: None,
            here,
        };
        self.set_tolls(traits.pace)?;
        if let Some(enemy) = self.list_foes(&mut outlook)? {
            outlook.focus = Some(self.focus_on(&outlook, enemy));
        }
        outlook.lure = self.lure(&home, traits.pace);
        outlook.here = self.worth_at(&outlook, &home, Some(0), false);
        Ok(outlook)
    }

    /// The gap to an enemy from a unit that stands at a point and faces it.
    #[inline]
    pub fn gap_from(&self, point: Vec2, enemy: &Footprint) -> f32 {
        if self.primer.contact_gap > 0.0 {
            return self.game.setup().scene.surface.steps(point, enemy.centre);
        }
        (enemy.distance_to(point) - self.game.state().board().size(self.unit).y / 2.0).max(0.01)
    }

    /// Of the nearest few enemies, those about as near as any, or within a move and a shot of either side.
    #[inline]
    fn enemies_of_note(&self, outlook: &Outlook) -> PieceSet {
        let enemies = self.game.state().in_play() & self.game.setup().side_slots(1 - self.prompt.side);
        if self.primer.has_places || self.guidance.prefer.is_some() {
            return enemies;
        }
        let (board, views, pace) =
            (self.game.state().board(), &self.desk.situation.views, outlook.traits.pace);
        let mut nearest = [(f32::INFINITY, 0); MOST_FOES];
        for enemy in enemies.iter() {
            let mut entry = (board.centre(enemy).distance_squared(outlook.home.point), enemy);
            if entry.0 < nearest[MOST_FOES - 1].0 {
                for place in &mut nearest {
                    (*place, entry) = if entry.0 < place.0 { (entry, *place) } else { (*place, entry) };
                }
            }
        }
        let horizon =
            nearest[0].0.sqrt().max(outlook.traits.range) + pace + board.size(self.unit).max_element();
        let is_of_note = |&(squared, enemy): &(f32, usize)| {
            let within = if self.temperament.caution > 0.0 {
                horizon.max(views[enemy].menace_range + pace)
            } else {
                horizon
            };
            squared.is_finite() && squared <= within * within
        };
        let heeded = if self.temperament.caution > 0.0 { MOST_FOES } else { MOST_FOES_UNFEARED };
        nearest.into_iter().take(heeded).filter(is_of_note).map(|(_, enemy)| enemy).collect()
    }

    /// Lists the foes that matter, and gives the most promising of all enemies.
    fn list_foes(&mut self, outlook: &mut Outlook) -> Result<Option<usize>, Fault> {
        let traits = outlook.traits;
        let supposed = View { traits, ..self.view };
        let (own, as_target) = (supposed.stance(), supposed.as_target());
        let by_worth = self.temperament.discerning && self.guidance.station != Station::Rush;
        self.desk.scratch.foes[outlook.list].clear();
        let mut best = (0.0, None);
        for slot in self.enemies_of_note(outlook).iter() {
            let (board, view) = (self.game.state().board(), &self.desk.situation.views[slot]);
            let (footprint, spot, engaged) = (board.footprint(slot), board.spot(slot), board.engaged(slot));
            let (gap, busy) =
                (self.gap_from(outlook.home.point, &footprint), if engaged { IN_MELEE } else { 1.0 });
            let (frailty, share) = (if by_worth { view.frailty } else { 1.0 }, busy / view.targets.max(1.0));
            let menace = if self.temperament.caution > 0.0 {
                self.desk.memory.matchup(view.rested(), as_target).menace
            } else {
                Steps::default()
            };
            let matchup = self.desk.memory.matchup(own, view.as_target());
            if engaged || gap <= traits.pace + menace.range().max(matchup.prospects.range()) {
                let (strikes, prospects) = ([matchup.now, matchup.after_march], matchup.prospects);
                let (low, high) = (outlook.home.point - traits.pace, outlook.home.point + traits.pace);
                let may_be_screened = self
                    .primer
                    .landmarks
                    .has_screens_within(low.min(footprint.centre), high.max(footprint.centre));
                let foe = Foe {
                    slot,
                    footprint,
                    spot,
                    may_be_screened,
                    weight: frailty * busy,
                    share,
                    strikes,
                    prospects,
                    menace,
                };
                self.desk.scratch.foes[outlook.list].push(foe);
                if matchup.now.range() > 0.0 {
                    (outlook.strike_cost, outlook.strike_repeats) =
                        (matchup.strike_cost, matchup.strike_repeats);
                }
            }
            let (ranged, closing) = (matchup.prospects.prospect(gap, traits.pace) * busy, matchup.closing);
            let (close, preference) = (self.closing_appeal(slot, closing), self.preference(slot)?);
            let appeal_at = |distance: f32| {
                let harm = ranged.max(close * nearness(distance, traits.pace));
                let appeal = if by_worth { harm * frailty } else { f32::from(harm > 0.0) };
                appeal * preference / (1.0 + distance * 1e-2)
            };
            let mut appeal = appeal_at(gap);
            // Behind walls, the nearest enemy may be the hardest to get at.
            if appeal > best.0 && self.primer.has_places && close > ranged && gap > 0.01 {
                appeal =
                    appeal_at(self.game.way(outlook.home.spot, spot, &self.desk.scratch.going).cost.max(gap));
            }
            if appeal > best.0 {
                best = (appeal, Some(slot));
            }
        }
        Ok(best.1)
    }

    #[inline]
    fn closing_appeal(&self, enemy: usize, closing: Exchange) -> f32 {
        if closing.dealt <= 0.0 {
            return 0.0;
        }
        (closing.dealt - self.blows_back(enemy, closing.taken)).max(closing.dealt * LEAST_APPEAL)
    }

    fn focus_on(&mut self, outlook: &Outlook, enemy: usize) -> Focus {
        let (board, view) = (self.game.state().board(), self.desk.situation.views[enemy]);
        let (footprint, spot, ground) = (board.footprint(enemy), board.spot(enemy), self.view.grounds[0]);
        let matchup =
            self.desk.memory.matchup(Stance { posture: outlook.traits.id, ground }, view.as_target());
        let (ranged, closing) = (matchup.prospects, matchup.closing);
        let menace =
            self.desk.scratch.foes[outlook.list].iter().find(|foe| foe.slot == enemy).map(|foe| foe.menace);
        Focus {
            goal: self
                .goal(&outlook.home, Landmark { spot, point: footprint.centre, ground: FeatureSet::EMPTY }),
            gap: self.gap_from(outlook.home.point, &footprint),
            close: self.closing_appeal(enemy, closing),
            menace: menace.unwrap_or_default(),
            footprint,
            ranged,
        }
    }

    /// Finds the way to a landmark.
    pub fn goal(&mut self, from: &Landmark, mark: Landmark) -> Goal {
        let way = self.game.way(from.spot, mark.spot, &self.desk.scratch.going);
        if let Some(post @ Spot::Post { portal, .. }) = way.shut.filter(|_| way.cost.is_finite()) {
            self.note_if_waiting(portal, from.point.distance(self.game.setup().ground.point_of(post)));
        }
        Goal {
            mark,
            way,
            straight: way.is_direct && way.cost <= from.point.distance(mark.point) * NEARLY_STRAIGHT,
        }
    }
}

//! What it is worth to a unit to stand at a spot.

use sandtable_table::{Role, Spot, Vec2};

use super::foes::Focus;
use super::ideas::{Thinker, Worth};
use super::outlook::{Goal, Lure, Outlook};
use crate::lore::{Landmark, Presents, Stance, Traits, nearness};

/// The cosine of the angle beyond which a unit is not facing its enemy.
const FACING: f32 = 0.75;
/// What its attacks count for when it is not.
const FACING_AWAY: f32 = 0.5;
/// Being on the way to an objective is worth at most this much of being there.
const THRESHOLD: f32 = 0.95;
/// What is left of the prospect of shooting at an enemy who is out of sight.
const OUT_OF_SIGHT: f32 = 0.75;
/// The share of a turn that is lost by stopping short of contact.
const WAIT_FOR_MELEE: f32 = 0.75;
/// Within this share of a move a unit is poised to charge, and going closer only gets in the way of friends.
pub const POISED: f32 = 0.25;
/// A unit is no more alone for being further ahead of its army than this many moves.
const MOST_AHEAD: f32 = 3.0;
/// The harm that a unit may suffer is counted up to this many times its worth.
const OVERKILL: f32 = 1.5;
/// A bound that is raised this many times holds whatever rounding does.
const BEYOND_ROUNDING: f32 = 1.0001;

/// How a unit comes to be at a spot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrival {
    Standing,
    Marching,
    Charging(usize),
}

/// What the foes mean to a unit at one spot.
#[derive(Default)]
struct Exposure {
    strike: f32,
    prospect: f32,
    danger: f32,
    /// A turn's blows given and taken, if it is in contact.
    melee: Option<[f32; 2]>,
}

impl Thinker<'_, '_> {
    /// The worth of standing at a spot. `spent` is what has been paid to get there, if a strike may follow.
    pub fn worth_at(&mut self, outlook: &Outlook, at: &Landmark, spent: Option<i64>, marched: bool) -> Worth {
        let mut worth = self.weigh(outlook, at, if marched { Arrival::Marching } else { Arrival::Standing });
        if worth.harm > 0.0 && self.strikes_here() {
            let cost = outlook.terms.costs[usize::from(marched)];
            worth.harm *= spent.map_or(0.0, |spent| self.strikes_left(spent, cost, outlook.terms.repeats));
        }
        if self.primer.digest.facing_matters && !marched && !self.faces_focus(outlook) {
            if self.primer.presents[self.kind] != Presents::Anything {
                (worth.harm, worth.prospects) = (worth.harm * FACING_AWAY, worth.prospects * FACING_AWAY);
            }
            if self.primer.digest.aspect_matters {
                worth.safety -= self.temperament.caution * self.weights.flank * outlook.pounce;
            }
        }
        worth
    }

    /// The worth of standing in contact with an enemy that the unit has just charged, that turn's blows apart.
    pub fn worth_in_contact(&mut self, outlook: &Outlook, at: &Landmark, enemy: usize) -> Worth {
        self.weigh(outlook, at, Arrival::Charging(enemy))
    }

    pub fn faces_focus(&self, outlook: &Outlook) -> bool {
        let facing = self.game.state().board().footprint(self.unit).facing;
        self.faces_outward(outlook.home.spot)
            || outlook.focus.is_none_or(|focus| {
                let bearing = (focus.footprint.centre - outlook.home.point).normalize_or(facing).dot(facing);
                if self.fights_abeam(outlook) { bearing.abs() < FACING } else { bearing >= FACING }
            })
    }

    /// Whether the unit does most with guns that point sideways.
    #[inline]
    fn fights_abeam(&self, outlook: &Outlook) -> bool {
        self.primer.presents[self.kind] == Presents::Broadside
            && outlook.traits.arms[0] >= outlook.traits.arms[1]
    }

    /// The point to face at the end of a march, so as to bear on an enemy.
    #[inline]
    pub fn point_to_face(&self, outlook: &Outlook, end: Vec2, enemy: Vec2) -> Vec2 {
        if !self.fights_abeam(outlook) || end.distance(enemy) > outlook.traits.range + outlook.traits.pace {
            return enemy;
        }
        let course =
            (end - outlook.home.point).normalize_or(self.game.state().board().footprint(self.unit).facing);
        let abeam = (enemy - end).perp();
        end + if abeam.dot(course) < 0.0 { -abeam } else { abeam }
    }

    fn weigh(&mut self, outlook: &Outlook, at: &Landmark, arrival: Arrival) -> Worth {
        let exposure = self.exposure(outlook, at, arrival);
        let temperament = &self.temperament;
        let (caution, thrift, drive) = (temperament.caution, temperament.thrift, temperament.drive);
        let frailty = (1.0 + self.weights.last_strength * self.view.wear)
            * (1.0 + self.weights.holder * self.view.prize);
        let danger = exposure.danger.min(self.view.worth * OVERKILL) * frailty;
        let footing = if caution > 0.0 { self.footing(outlook, at, arrival) } else { 0.0 };
        let [dealt, taken] = exposure.melee.unwrap_or([exposure.prospect, danger]);
        let at_hand = self.temperament.appeal(dealt, taken);
        let lasting = drive
            * match &outlook.focus {
                Some(focus) => self.approach(outlook, focus, at, at_hand, exposure.melee.is_none()),
                None => at_hand.max(0.0),
            };
        let aims = self.aims_at(outlook, at);
        if exposure.melee.is_none() {
            return Worth {
                harm: exposure.strike,
                prospects: lasting,
                safety: footing - caution * danger,
                aims,
            };
        }
        // This turn's blows need no order, so they count with the prospects and not as a strike.
        let [dealt, taken] = if matches!(arrival, Arrival::Charging(_)) { [0.0; 2] } else { [dealt, taken] };
        let safety = footing - caution * danger * self.weights.in_melee - thrift * taken;
        Worth { harm: 0.0, prospects: lasting + dealt, safety, aims }
    }

    /// How well a unit at a spot would be set for the enemy's coming: its ground, and
    /// whether it has outrun its friends.
    #[inline]
    fn footing(&self, outlook: &Outlook, at: &Landmark, arrival: Arrival) -> f32 {
        let (weights, traits) = (self.weights, &outlook.traits);
        let advantage = self.primer.shelters[self.kind].advantage(at.ground);
        let stays_put = f32::from(arrival == Arrival::Standing && advantage > 0.0);
        let set = advantage + stays_put * weights.tenacity * self.view.traits.exposure;
        let ahead = (at.point - self.mood.middle).dot(self.mood.front) / traits.pace.max(1.0);
        let ahead = if self.primer.has_places { 0.0 } else { ahead.clamp(0.0, MOST_AHEAD) };
        outlook.wariness * set - ahead * weights.isolation * self.view.traits.power
    }

    #[inline]
    fn exposure(&mut self, outlook: &Outlook, at: &Landmark, arrival: Arrival) -> Exposure {
        let grounds = if at.ground == outlook.home.ground {
            self.view.grounds
        } else {
            self.desk.memory.grounds(self.unit, at.ground)
        };
        let (ground, as_target) =
            (grounds[1], Stance { posture: outlook.traits.as_target, ground: grounds[1] });
        let mut exposure = Exposure::default();
        for index in 0..self.desk.scratch.foes[outlook.list].len() {
            let foe = &self.desk.scratch.foes[outlook.list][index];
            let touching = self.primer.contact_is_melee
                && match arrival {
                    Arrival::Charging(enemy) => enemy == foe.slot,
                    Arrival::Marching => self.would_touch(at.spot, foe.spot),
                    Arrival::Standing => self.game.state().board().touches(self.unit, foe.slot),
                };
            if touching {
                let ([dealt, taken], so_far) =
                    (self.melee_with(outlook.traits, grounds, foe.slot), exposure.melee.unwrap_or_default());
                exposure.melee = Some([so_far[0].max(dealt), so_far[1] + taken]);
                continue;
            }
            if !foe.matters_apart {
                continue;
            }
            let gap = self.gap_from(at.point, &foe.footprint);
            let threat = if ground == self.view.grounds[1] || foe.menace.range() < gap {
                foe.menace.at(gap)
            } else {
                self.desk
                    .memory
                    .matchup(self.desk.situation.views[foe.slot].rested(), as_target)
                    .menace
                    .at(gap)
            };
            let strike = foe.strikes[usize::from(arrival != Arrival::Standing)].at(gap) * foe.weight;
            let prospect = foe.prospects.at(gap) * foe.weight;
            if threat > 0.0 || strike > exposure.strike || prospect > exposure.prospect {
                let seen = !foe.may_be_screened || self.in_sight(at, foe.spot, foe.footprint.centre);
                exposure.danger += threat * foe.share * if seen { 1.0 } else { self.weights.unseen };
                if seen {
                    (exposure.strike, exposure.prospect) =
                        (exposure.strike.max(strike), exposure.prospect.max(prospect));
                }
            }
        }
        exposure
    }

    /// The harm that a move to a spot would draw at once.
    pub fn reactions_at(&mut self, outlook: &Outlook, at: &Landmark) -> f32 {
        let ground = self.desk.memory.grounds(self.unit, at.ground)[1];
        let mut harm = 0.0;
        for foe in &self.desk.scratch.foes[outlook.list] {
            let (gap, actor) =
                (self.gap_from(at.point, &foe.footprint), self.desk.situation.views[foe.slot].stance());
            let reaction = self
                .desk
                .memory
                .matchup(actor, Stance { posture: outlook.traits.as_target, ground })
                .reaction
                .at(gap);
            if reaction > 0.0 && self.in_sight(at, foe.spot, foe.footprint.centre) {
                harm += reaction;
            }
        }
        harm.min(self.view.worth) * self.temperament.thrift
    }

    #[inline]
    pub fn in_sight(&self, from: &Landmark, spot: Spot, point: Vec2) -> bool {
        self.game.setup().ground.in_sight([(from.spot, from.point), (spot, point)])
    }

    /// Whether a unit at a spot of a siege would touch an enemy at another.
    #[inline]
    pub fn would_touch(&self, own: Spot, theirs: Spot) -> bool {
        match (own, theirs) {
            (Spot::Post { portal, end }, Spot::Post { portal: other, end: other_end }) if portal == other => {
                let ground = &self.game.setup().ground;
                let across =
                    matches!(ground.features()[portal].role, Role::Portal { contact_across: true, .. });
                if end == other_end { ground.place_of(own).is_some() } else { across }
            }
            (Spot::Middle(place), Spot::Middle(other)) => place == other,
            (Spot::Open(own), Spot::Open(theirs)) if self.primer.contact_gap > 0.0 => {
                self.game.setup().scene.surface.steps(own, theirs) <= self.primer.contact_gap
            }
            _ => false,
        }
    }

    /// A turn's blows given and taken in contact with an enemy.
    pub fn melee_with(&mut self, traits: Traits, grounds: [u32; 2], enemy: usize) -> [f32; 2] {
        let view = self.desk.situation.views[enemy];
        let dealt = self
            .desk
            .memory
            .matchup(Stance { posture: traits.as_actor, ground: grounds[0] }, view.as_target())
            .melee;
        let taken = self
            .desk
            .memory
            .matchup(view.rested(), Stance { posture: traits.as_target, ground: grounds[1] })
            .melee;
        [self.felt(enemy, dealt), taken.min(self.view.worth) / (1 + self.friends_fighting(enemy)) as f32]
    }

    /// How many of the unit's friends touch an enemy.
    #[inline]
    pub fn friends_fighting(&self, enemy: usize) -> usize {
        let board = self.game.state().board();
        board.contacts(enemy) - usize::from(board.touches(enemy, self.unit))
    }

    /// How much further it is to a goal from a spot than as the crow flies.
    #[inline]
    fn detour(&mut self, goal: &Goal, outlook: &Outlook, from: &Landmark) -> f32 {
        let cost = match goal.straight {
            true => return 0.0,
            false if from.spot == outlook.home.spot => goal.way.cost,
            false => self.game.way(from.spot, goal.mark.spot, &self.desk.scratch.going).cost,
        };
        (cost - from.point.distance(goal.mark.point)).max(0.0)
    }

    /// The harm to be done to the focus, discounted by the turns that it will take to get at it, or else the
    /// harm that is at hand if that is more.
    #[inline]
    fn approach(
        &mut self,
        outlook: &Outlook,
        focus: &Focus,
        at: &Landmark,
        at_hand: f32,
        may_shoot: bool,
    ) -> f32 {
        if at_hand > focus.close.max(focus.ranged.best()).max(0.0) * BEYOND_ROUNDING {
            return at_hand;
        }
        let (gap, pace) = (self.gap_from(at.point, &focus.footprint), outlook.traits.pace);
        let in_sight = |this: &Self| this.in_sight(at, focus.goal.mark.spot, focus.goal.mark.point);
        // Finding a way is slow, and none is needed for a shot that is better than any melee.
        if may_shoot && !focus.goal.straight && gap <= focus.ranged.range() {
            let shot = focus.ranged.prospect(gap, pace);
            if shot >= focus.close && in_sight(self) {
                return shot.max(at_hand);
            }
        }
        let detour = self.detour(&focus.goal, outlook, at);
        // However near the enemy is, a unit that is not in contact now cannot fight before next turn.
        let close = focus.close
            * nearness(
                if may_shoot {
                    (gap + detour).max(pace * POISED) + pace * WAIT_FOR_MELEE
                } else {
                    gap + detour
                },
                pace,
            );
        let otherwise = close.max(at_hand);
        if !may_shoot || focus.ranged.best() <= close {
            return otherwise;
        }
        // What bars the way may not bar a shot, so a long detour is not held against it in full.
        let to_go = if gap <= focus.ranged.range() { gap } else { gap + detour.min(gap * 3.0) };
        let [seen, unseen] = [
            focus.ranged.prospect(to_go, pace),
            focus.ranged.best() * nearness(gap + detour, pace) * OUT_OF_SIGHT,
        ]
        .map(|it| it.max(otherwise));
        if seen == unseen || in_sight(self) { seen } else { unseen }
    }

    #[inline]
    fn aims_at(&mut self, outlook: &Outlook, at: &Landmark) -> f32 {
        let Some(lure) = &outlook.lure else { return 0.0 };
        if self.has_reached(lure, at) {
            return lure.worth;
        }
        let distance = at.point.distance(lure.goal.mark.point) + self.detour(&lure.goal, outlook, at);
        if distance > lure.slack {
            0.0
        } else {
            lure.worth * THRESHOLD * nearness(distance, outlook.traits.pace)
        }
    }

    /// Whether a spot is in a lure's feature, and on the right side if that is a portal.
    #[inline]
    pub fn has_reached(&self, lure: &Lure, at: &Landmark) -> bool {
        if self.primer.portals.contains(lure.feature) {
            at.spot == lure.goal.mark.spot
        } else {
            at.ground.contains(lure.feature)
        }
    }
}

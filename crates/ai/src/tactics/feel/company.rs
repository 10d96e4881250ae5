//! The friends and enemies about a unit, as [instinct](crate::instinct) sees them from any spot.

use enum_map::EnumMap;
use sandtable_table::{Footprint, PieceSet, Spot, Vec2};

use super::{ABOUT, Scale, falling};
use crate::instinct::cues::Company;
use crate::lore::{Landmark, Steps};
use crate::tactics::foes::Sighting;
use crate::tactics::ideas::Thinker;

/// A unit heeds this many of its nearest friends, and as many enemies.
const MOST_HEEDED: usize = 8;
/// Friends within this share of a move are at a unit's elbow.
const ELBOW: f32 = 0.35;

/// An enemy. Its worth is in units, and its harm in shares of an army.
#[derive(Clone, Copy)]
pub struct Rival {
    slot: usize,
    footprint: Footprint,
    spot: Spot,
    worth: f32,
    may_be_screened: bool,
    /// Which kind of threat it is, and the share of its menace that falls to the unit.
    threat: (Company, f32),
    menace: Steps,
    /// How near it must be to charge, and what it gains by charging first.
    first_blow: (f32, f32),
    /// The unit's menace to it, and the part of that which needs no move.
    openings: [Steps; 2],
    /// The share of the harm in a fight between them that the unit would do.
    odds: f32,
    is_fought_by_friends: bool,
    remnant: f32,
}

struct Friend {
    centre: Vec2,
    /// In units: its own, and that of the enemies who are at hand to it.
    worth: f32,
    pressure: f32,
}

/// Those who are near enough to heed.
#[derive(Default)]
pub struct Neighbours {
    rivals: Vec<Rival>,
    friends: Vec<Friend>,
}

impl Thinker<'_, '_> {
    /// Fills the scratch list of neighbours.
    pub fn note_neighbours(&mut self, scale: Scale) {
        let (units, own) = (self.game.state().in_play(), self.game.setup().side_slots(self.prompt.side));
        let [friends, enemies] = [(units & own).without(PieceSet::only(self.unit)), units.without(own)]
            .map(|it| self.nearest_of(it));
        let (board, views) = (self.game.state().board(), &self.desk.situation.views);
        self.desk.scratch.neighbours.friends.clear();
        self.desk.scratch.neighbours.friends.extend(friends.iter().map(|friend| {
            let (centre, worth) = (board.centre(friend), |it: usize| views[it].worth * scale.units);
            let pressing = |it| worth(it) * falling(board.centre(it).distance(centre) / scale.pace);
            Friend { centre, worth: worth(friend), pressure: enemies.iter().map(pressing).sum() }
        }));
        self.desk.scratch.neighbours.rivals.clear();
        for slot in enemies.iter() {
            let rival = self.rival(slot, scale);
            self.desk.scratch.neighbours.rivals.push(rival);
        }
    }

    fn nearest_of(&self, units: PieceSet) -> PieceSet {
        if units.len() <= MOST_HEEDED {
            return units;
        }
        let board = self.game.state().board();
        let sight = |it| Sighting::new(it, board.centre(it).distance_squared(board.centre(self.unit)));
        let mut sightings: Vec<_> = units.iter().map(sight).collect();
        sightings.select_nth_unstable(MOST_HEEDED).0.iter().map(|it| it.slot()).collect()
    }

    fn rival(&mut self, slot: usize, scale: Scale) -> Rival {
        let fought = self.friends_fighting(slot);
        let (board, view, own) = (self.game.state().board(), &self.desk.situation.views[slot], &self.view);
        let theirs = self.desk.memory.matchup(view.rested(), own.as_target());
        let (menace, charge) = (theirs.menace, theirs.closing);
        let ours = self.desk.memory.matchup(own.rested(), view.as_target());
        let (footprint, home) = (board.footprint(slot), board.centre(self.unit));
        let threat = match view.is_yet_to_act() {
            _ if fought > 0 && self.primer.contact_is_melee => Company::BusyThreat,
            true => Company::FreshThreat,
            false => Company::SpentThreat,
        };
        let within = menace.range() + self.primer.widest / 2.0;
        let friends = self.desk.scratch.neighbours.friends.iter();
        let targets =
            friends.filter(|it| it.centre.distance_squared(footprint.centre) < within * within).count();
        let swing = charge.dealt - charge.taken + ours.closing.dealt - ours.closing.taken;
        let (dealt, taken) = (ours.menace.best() * own.worth, menace.best() * view.worth);
        Rival {
            slot,
            footprint,
            spot: board.spot(slot),
            worth: view.worth * scale.units,
            may_be_screened: self.primer.landmarks.may_screen(home, own.traits.pace, footprint.centre),
            threat: (threat, 1.0 / (1.0 + 0.5 * targets as f32)),
            menace,
            first_blow: (view.traits.pace, if charge.dealt > 0.0 && fought == 0 { swing } else { 0.0 }),
            openings: [ours.menace, ours.prospects],
            odds: dealt / (dealt + taken).max(f32::MIN_POSITIVE),
            is_fought_by_friends: fought > 0,
            remnant: (ours.menace.best() / view.worth.max(f32::MIN_POSITIVE)).min(1.0),
        }
    }

    /// Who is about a spot, at which the unit touches those enemies that pass a test.
    pub fn company_at(
        &mut self,
        at: &Landmark,
        scale: Scale,
        touches: impl Fn(&Self, usize, Spot) -> bool,
    ) -> EnumMap<Company, f32> {
        use Company::*;
        let (mut seen, blow) = (EnumMap::<Company, f32>::default(), scale.blow());
        for index in 0..self.desk.scratch.neighbours.rivals.len() {
            let Rival { slot, spot, .. } = self.desk.scratch.neighbours.rivals[index];
            let is_touching = touches(self, slot, spot);
            if is_touching {
                let [dealt, taken] = self.melee_with(self.view.traits, self.view.grounds, slot);
                seen[Dealt] = seen[Dealt].max(dealt * blow);
                seen[Taken] += taken * blow;
                seen[Contacts] += 0.5;
            }
            let rival = &self.desk.scratch.neighbours.rivals[index];
            let gap = if is_touching { 0.0 } else { self.gap_from(at.point, &rival.footprint) };
            let (at_hand, about) = (falling(gap / scale.pace), falling(gap / scale.pace / ABOUT));
            seen[EnemiesAtHand] += 0.5 * rival.worth * at_hand;
            seen[EnemiesAbout] += 0.3 * rival.worth * about;
            let near = at_hand.midpoint(about);
            let mut raise = |cue, value: f32| seen[cue] = seen[cue].max(value);
            raise(NearAny, near);
            raise(NearPrey, near * rival.odds);
            raise(NearFight, near * f32::from(rival.is_fought_by_friends));
            raise(NearRemnant, near * rival.remnant);
            let (threat, [opening, shot]) = (rival.menace.at(gap), rival.openings.map(|it| it.at(gap)));
            if threat + opening <= 0.0 || is_touching && self.primer.contact_is_melee {
                continue;
            }
            let is_seen = !rival.may_be_screened || self.in_sight(at, rival.spot, rival.footprint.centre);
            let clarity = if is_seen { 1.0 } else { 0.3 };
            raise(Opening, opening * clarity * blow);
            raise(FreeOpening, opening * clarity * blow * f32::from(threat <= 0.0));
            raise(Shot, shot * blow * f32::from(is_seen));
            seen[rival.threat.0] += threat * clarity * rival.threat.1 * blow;
            seen[Peril] += 0.5 * threat * clarity / self.view.worth.max(f32::MIN_POSITIVE);
            seen[FirstBlow] += rival.first_blow.1 * f32::from(gap <= rival.first_blow.0) * blow * 0.5;
        }
        for &Friend { centre, worth, pressure } in &self.desk.scratch.neighbours.friends {
            let moves = centre.distance(at.point) / scale.pace;
            seen[FriendsBeside] += falling(moves / ELBOW);
            seen[FriendsAtHand] += 0.5 * worth * falling(moves);
            seen[FriendsPressed] += 0.5 * pressure * falling(moves);
            seen[FriendsAbout] += 0.3 * worth * falling(moves / ABOUT);
        }
        seen[Shelter] = self.primer.shelters[self.kind].advantage(at.ground) * blow * 2.0;
        seen
    }
}

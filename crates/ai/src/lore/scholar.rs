//! Runs each experiment once, and keeps what it showed.

use std::hash::{Hash, Hasher};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use sandtable_table::FeatureSet;

use super::Primer;
use super::digest::{Purpose, Tracked};
use super::kinds::Posture;
use super::lab::{Aftermath, Bout, Effect, Lab, OUT_OF_REACH, Terms};
use super::matchup::Matchup;
use super::reaches::Presents;
use super::traits::Traits;

/// The number of a posture. Numbers depend on which thread got there first, so nothing may order by them.
pub type PostureId = u32;

/// A unit's posture and the number of the ground that it stands on; 0 is bare ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stance {
    pub posture: PostureId,
    pub ground: u32,
}

/// As one word, since stances are hashed more than anything else in a game.
impl Hash for Stance {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.ground) << 32 | u64::from(self.posture));
    }
}

impl Stance {
    /// On bare ground.
    pub fn bare(posture: PostureId) -> Self {
        Self { posture, ground: 0 }
    }
}

/// One unit against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pairing {
    pub actor: Stance,
    pub target: Stance,
    /// Where the target sees the actor.
    pub aspect: u8,
}

/// The results of all experiments so far. Each is a pure function of its key.
pub struct Findings {
    postures: IndexSet<Posture, FxBuildHasher>,
    /// By posture, then by [`Relative`].
    relatives: Vec<[Option<PostureId>; 5]>,
    /// By posture and a number of figures: the posture with that many.
    resized: FxHashMap<(PostureId, u32), PostureId>,
    grounds: IndexSet<FeatureSet, FxBuildHasher>,
    effects: FxHashMap<(Pairing, Option<u16>, u32), Effect>,
    aftermaths: FxHashMap<(PostureId, u16), Aftermath>,
    terms: FxHashMap<(usize, u16), Option<Terms>>,
    readiness: FxHashMap<(PostureId, u16), Option<(i64, f32)>>,
    pub(super) traits: FxHashMap<PostureId, Traits>,
    pub(super) matchups: FxHashMap<(Stance, Stance), Matchup>,
    /// The part of a matchup that is about turns to come, by the pairing once its actor has rested.
    pub(super) futures: FxHashMap<Pairing, Matchup>,
    pub(super) telling: FxHashMap<(usize, usize), [bool; 2]>,
}

impl Default for Findings {
    fn default() -> Self {
        Self {
            postures: IndexSet::default(),
            relatives: Vec::new(),
            resized: FxHashMap::default(),
            grounds: [FeatureSet::EMPTY].into_iter().collect(),
            effects: FxHashMap::default(),
            aftermaths: FxHashMap::default(),
            terms: FxHashMap::default(),
            readiness: FxHashMap::default(),
            traits: FxHashMap::default(),
            matchups: FxHashMap::default(),
            futures: FxHashMap::default(),
            telling: FxHashMap::default(),
        }
    }
}

/// A posture that follows from another.
#[derive(Clone, Copy)]
pub enum Relative {
    Rested,
    AsTarget,
    /// With its lasting counters as they were at the start.
    Uncounted,
    /// With no more than can change what an action does.
    Effective,
    TypicalEnemy,
}

/// Answers questions from the findings, or else by experiment.
pub struct Scholar<'a, 's> {
    pub primer: &'a Primer,
    pub findings: &'a mut Findings,
    pub lab: &'a mut Lab<'s>,
}

/// An action that could be taken more often than this in a turn is taken to have no limit.
const MOST_REPEATS: i64 = 6;

impl<'a> Scholar<'a, '_> {
    /// The answer that one of the findings' maps has for a key, which is found and kept if it is new.
    pub(super) fn recall<K: Eq + Hash, V: Clone>(
        &mut self,
        map: impl Fn(&mut Findings) -> &mut FxHashMap<K, V>,
        key: K,
        find: impl FnOnce(&mut Self) -> V,
    ) -> V {
        if let Some(known) = map(self.findings).get(&key) {
            return known.clone();
        }
        let found = find(self);
        map(self.findings).insert(key, found.clone());
        found
    }

    pub fn intern(&mut self, posture: Posture) -> PostureId {
        let (id, _) = self.findings.postures.insert_full(posture);
        self.findings.relatives.resize(self.findings.postures.len(), [None; 5]);
        id as PostureId
    }

    pub fn posture(&self, id: PostureId) -> &Posture {
        &self.findings.postures[id as usize]
    }

    /// The number of some ground. Features that the rules cannot tell apart count as one.
    pub fn ground(&mut self, ground: FeatureSet) -> u32 {
        self.findings.grounds.insert_full(ground.iter().map(|it| self.primer.first_alike[it]).collect()).0
            as u32
    }

    /// A kind's posture at the start of the game.
    pub fn plain(&mut self, kind: usize) -> PostureId {
        self.intern(self.primer.plain[kind].clone())
    }

    pub fn relative(&mut self, id: PostureId, relative: Relative) -> PostureId {
        if let Some(known) = self.findings.relatives[id as usize][relative as usize] {
            return known;
        }
        let (primer, posture) = (self.primer, self.posture(id));
        let plain = &primer.plain[posture.kind];
        let forgetting =
            |forget: fn(&Tracked) -> bool| posture.forgetting(&primer.digest.tracked, plain, forget);
        let found = self.intern(match relative {
            Relative::Rested => forgetting(|field| field.passing),
            Relative::AsTarget => {
                Posture { figures: plain.figures, ..forgetting(|field| field.passing || field.is_counter()) }
            }
            Relative::Uncounted => forgetting(|field| !field.passing && field.is_counter()),
            Relative::Effective => forgetting(|field| !field.shapes_effects),
            Relative::TypicalEnemy => {
                primer.plain[primer.typical[1 - primer.kinds[posture.kind].side]].clone()
            }
        });
        *self.findings.relatives[id as usize][relative as usize].insert(found)
    }

    /// The same posture, but for its figures.
    pub fn with_figures(&mut self, id: PostureId, figures: u32) -> PostureId {
        self.recall(
            |findings| &mut findings.resized,
            (id, figures),
            |this| this.intern(Posture { figures, ..this.posture(id).clone() }),
        )
    }

    /// The posture as it will be when a new turn begins.
    pub fn rested(&mut self, id: PostureId) -> PostureId {
        self.relative(id, Relative::Rested)
    }

    /// What is kept of a posture when it is the target: its lasting modes, but no counts.
    pub fn as_target(&mut self, id: PostureId) -> PostureId {
        self.relative(id, Relative::AsTarget)
    }

    /// A posture against the enemy's commonest kind, on bare ground.
    pub fn against_typical(&mut self, id: PostureId) -> Pairing {
        let target = Stance::bare(self.relative(id, Relative::TypicalEnemy));
        Pairing { actor: Stance::bare(id), target, aspect: 0 }
    }

    /// Gives the lab a bout to work on.
    pub fn with_bout<T>(
        &mut self,
        pairing: Pairing,
        gap: f32,
        work: impl FnOnce(&mut Lab<'_>, &Primer, &Bout<'_>) -> T,
    ) -> T {
        let Findings { postures, grounds, .. } = &*self.findings;
        let units = [pairing.actor, pairing.target]
            .map(|it| (&postures[it.posture as usize], grounds[it.ground as usize]));
        work(self.lab, self.primer, &Bout { units, gap, aspect: pairing.aspect.into() })
    }

    /// What comes of an action at this gap, or of a turn with none.
    ///
    /// There are too many pairings to try each. The actor's losses, its counters and its ground are taken to
    /// scale its effect on any target as they scale its effect on a typical one.
    pub fn effect(&mut self, pairing: Pairing, action: Option<u16>, gap: f32) -> Effect {
        let posture = self.relative(pairing.actor.posture, Relative::Effective);
        let model = self.as_target(posture);
        let is_melee =
            gap == 0.0 || action.is_some_and(|it| self.primer.digest.purpose(it) == Purpose::Charge);
        let reads_ground =
            is_melee || action.is_some_and(|it| self.primer.digest.actions[usize::from(it)].reads_own_ground);
        let ground = if reads_ground { pairing.actor.ground } else { 0 };

        let typical = self.against_typical(model);
        let mut effect = self.experiment(Pairing { actor: typical.actor, ..pairing }, action, gap);
        for actor in [Stance::bare(posture), Stance { posture: model, ground }] {
            if actor != typical.actor {
                let usual = self.experiment(typical, action, gap).lost;
                let changed = self.experiment(Pairing { actor, ..typical }, action, gap).lost;
                if usual[1] <= 0.0 && changed[1] > 0.0 {
                    return self.experiment(
                        Pairing { actor: Stance { posture, ground }, ..pairing },
                        action,
                        gap,
                    );
                }
                effect.scale([0, 1].map(|it| if usual[it] > 0.0 { changed[it] / usual[it] } else { 1.0 }));
            }
        }
        effect
    }

    fn experiment(&mut self, pairing: Pairing, action: Option<u16>, gap: f32) -> Effect {
        let find = |this: &mut Self| {
            let effect = this.with_bout(pairing, gap, |lab, primer, bout| lab.effect(primer, bout, action));
            effect.numbered(|posture| this.intern(posture))
        };
        self.recall(|findings| &mut findings.effects, (pairing, action, gap.to_bits()), find)
    }

    /// What an action does at once to a unit in this posture.
    pub fn aftermath(&mut self, id: PostureId, action: u16) -> Aftermath {
        let find = |this: &mut Self| {
            let pairing = this.against_typical(id);
            let gap = if this.primer.digest.purpose(action) == Purpose::Strike { 1.0 } else { OUT_OF_REACH };
            let Aftermath { posture, chance, healed, worldly } =
                this.with_bout(pairing, gap, |lab, primer, bout| lab.aftermath(primer, bout, action));
            Aftermath { posture: this.intern(posture), chance, healed, worldly }
        };
        self.recall(|findings| &mut findings.aftermaths, (id, action), find)
    }

    /// The posture after an action.
    pub fn after(&mut self, id: PostureId, action: u16) -> PostureId {
        self.aftermath(id, action).posture
    }

    /// The terms on which a unit in this posture is offered an action, if it ever is.
    pub fn terms(&mut self, id: PostureId, action: u16) -> Option<Terms> {
        let kind = self.posture(id).kind;
        let find = |this: &mut Self| {
            let plain = this.plain(kind);
            let pairing = this.against_typical(plain);
            this.with_bout(pairing, 0.0, |lab, primer, bout| lab.terms(primer, bout, action))
        };
        self.recall(|findings| &mut findings.terms, (kind, action), find)
    }

    /// What an action costs and how far it moves the actor, if the actor is ready to take it.
    pub fn readiness(&mut self, id: PostureId, action: u16) -> Option<(i64, f32)> {
        let find = |this: &mut Self| {
            let pairing = this.against_typical(id);
            this.with_bout(pairing, OUT_OF_REACH, |lab, primer, bout| lab.readiness(primer, bout, action))
        };
        self.recall(|findings| &mut findings.readiness, (id, action), find)
    }

    /// Those of some gaps at which an action's conditions hold.
    pub fn legal_gaps(&mut self, pairing: Pairing, action: u16, mut gaps: Vec<f32>) -> Vec<f32> {
        if !self.primer.is_able(self.posture(pairing.actor.posture).kind, action) {
            return Vec::new();
        }
        let is_abeam = self.primer.presents[self.posture(pairing.actor.posture).kind] == Presents::Broadside;
        let arcs: &[_] = if is_abeam { &[0, 1] } else { &[0] };
        self.with_bout(pairing, 0.0, |lab, primer, bout| {
            lab.retain_legal(primer, bout, action, arcs, &mut gaps)
        });
        gaps
    }

    /// How many times running a unit could take an action in a turn.
    pub fn repeats(&mut self, mut id: PostureId, action: u16) -> i64 {
        let Some(terms) = self.terms(id, action) else { return 0 };
        let (mut times, mut funds) = (0, terms.funds.unwrap_or(i64::MAX));
        while let Some((cost, _)) = self.readiness(id, action) {
            // Rolled funds may fall short on the median roll and still be enough on others.
            if times > 0 && (terms.once || cost > funds) || times == MOST_REPEATS {
                break;
            }
            (times, funds) = (times + 1, funds.saturating_sub(cost));
            id = self.after(id, action);
        }
        // A strike that is ready only in contact was never seen to be ready here.
        if times == MOST_REPEATS && terms.funds.is_none() { 1 } else { times.max(1) }
    }

    /// Whether anybody comes to harm at a distance in a turn without orders.
    pub fn harms_unbidden(&mut self) -> bool {
        (0..self.primer.kinds.len()).any(|kind| {
            let plain = self.plain(kind);
            let (pairing, nearest) = (self.against_typical(plain), self.gaps(plain)[0]);
            self.effect(pairing, None, nearest).lost[1] > 0.0
        })
    }

    /// Whether units that touch are locked in a fight, and not just in neighbouring cells.
    pub fn contact_is_melee(&mut self) -> bool {
        self.primer.contact_gap == 0.0
            || (0..self.primer.kinds.len()).any(|kind| {
                let plain = self.plain(kind);
                let pairing = self.against_typical(plain);
                self.effect(pairing, None, 0.0).lost[1] > 0.0
            })
    }

    /// The gaps worth trying for a posture.
    pub fn gaps(&self, id: PostureId) -> &'a [f32] {
        &self.primer.gaps[self.posture(id).kind]
    }
}

//! Experiments: the book's own procedures, played between two sketched units.
//!
//! An experiment that faults teaches nothing, and the action is taken to do nothing. It is no error,
//! for the sketch may be a position that the book's author never had to allow for.

use sandtable_resolver::{Game, Order, Outcome, Prompt, Setup, Sketch, State, Stop};
use sandtable_rules::program::{Owner, Target};
use sandtable_table::FeatureSet;
use smallvec::SmallVec;

use super::Primer;
use super::digest::Purpose;
use super::kinds::Posture;
use super::scholar::PostureId;
use crate::lattice::Lattice;
use crate::tactics::default_answer;

/// Further than any range.
pub const OUT_OF_REACH: f32 = 10_000.0;
/// How many other turns are tried if an ordinary one does not offer an action.
const TRIES: u64 = 5;
const SAMPLES: u64 = 37;
/// A turn that stops more often than this for two idle units is going round in circles.
const MOST_STOPS: usize = 100;

/// Two units and how they stand. The first acts.
#[derive(Clone, Copy)]
pub struct Bout<'a> {
    pub units: [(&'a Posture, FeatureSet); 2],
    pub gap: f32,
    /// Where the second sees the first.
    pub aspect: usize,
}

impl<'a> Bout<'a> {
    /// A unit with a typical enemy far off, each on some ground.
    pub fn apart(primer: &'a Primer, posture: &'a Posture, ground: [FeatureSet; 2]) -> Self {
        let enemy = &primer.plain[primer.typical[1 - primer.kinds[posture.kind].side]];
        Self { units: [(posture, ground[0]), (enemy, ground[1])], gap: OUT_OF_REACH, aspect: 0 }
    }
}

/// What a bout does on average, by the end of the turn. `P` is a posture, or its number.
#[derive(Clone, Debug)]
pub struct Effect<P = PostureId> {
    /// The strength that each unit loses.
    pub lost: [f32; 2],
    /// How far each is driven back.
    pub driven_back: [f32; 2],
    /// The postures that each is left in, with their chances.
    pub left_in: [Tally<P>; 2],
}

type Tally<P> = SmallVec<(P, f32), 6>;

impl<P> Effect<P> {
    /// The same, with a number for each posture.
    pub fn numbered(self, mut number: impl FnMut(P) -> PostureId) -> Effect {
        let numbered = |tally: Tally<P>| tally.into_iter().map(|(it, chance)| (number(it), chance)).collect();
        Effect { lost: self.lost, driven_back: self.driven_back, left_in: self.left_in.map(numbered) }
    }

    /// Scales what happens to each unit.
    pub fn scale(&mut self, by: [f32; 2]) {
        for (unit, by) in by.into_iter().enumerate() {
            self.lost[unit] *= by;
            self.driven_back[unit] *= by;
            self.left_in[unit].iter_mut().for_each(|(_, chance)| *chance = (*chance * by).min(1.0));
        }
    }
}

/// What an action does at once to the unit that takes it.
#[derive(Clone, Debug)]
pub struct Aftermath<P = PostureId> {
    /// Its likeliest new posture, and the chance of it.
    pub posture: P,
    pub chance: f32,
    /// The strength that it gains.
    pub healed: f32,
    /// Whether anything but the two units may change.
    pub worldly: bool,
}

/// How a unit's player meets an action.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// Whether the menu takes one order only.
    pub once: bool,
    /// The unit's own budget, if it has one.
    pub funds: Option<i64>,
}

/// A game to experiment on.
pub struct Lab<'s> {
    pub game: Game<'s>,
    /// The position from which every sample starts.
    launch: State,
    /// Features that are taken to have been worked on, with their fields.
    pub groundwork: Vec<(usize, Vec<i64>)>,
}

impl<'s> Lab<'s> {
    pub fn new(setup: &'s Setup) -> Self {
        Self { game: Game::for_experiments(setup), launch: setup.opening().clone(), groundwork: Vec::new() }
    }

    /// Sets the two units down, at whatever point of the turn the game has reached.
    pub fn arrange(&mut self, primer: &Primer, bout: &Bout<'_>) {
        let setup = self.game.setup();
        let mut sketch = Sketch { gap: bout.gap, ..Sketch::default() };
        for (index, (posture, ground)) in bout.units.into_iter().enumerate() {
            let kind = &primer.kinds[posture.kind];
            posture.impose(setup, self.game.state_mut(), &primer.digest.tracked, kind.slot);
            sketch.ground[kind.side] = ground;
            sketch.aspect[kind.side] = index * bout.aspect;
        }
        self.game.state_mut().set_sketch(sketch);
    }

    /// Starts a turn with these two units.
    pub fn stage(&mut self, primer: &Primer, bout: &Bout<'_>) {
        self.game.load(&primer.blanks[primer.kinds[bout.units[0].0.kind].side]);
        let setup = self.game.setup();
        for (feature, values) in &self.groundwork {
            for (field, &value) in (0..).zip(values) {
                self.game.state_mut().set_field(setup, Owner::Terrain, *feature, field, value);
            }
        }
        self.arrange(primer, bout);
    }

    /// Plays on to the end of the turn with nobody giving an order that they need not. Gives the outcome
    /// if the game ends.
    pub fn idle(&mut self, primer: Option<&Primer>, dice: &mut Lattice) -> Option<Outcome> {
        for _ in 0..MOST_STOPS {
            match self.game.advance(dice, &mut ()).ok()? {
                Stop::Menu(prompt) => self.idle_at(primer, &prompt, false)?,
                Stop::Choice(question) => {
                    self.game.answer(default_answer(&self.game, question), &mut ()).ok()?
                }
                Stop::Over(outcome) => return Some(outcome),
                _ => break,
            }
        }
        None
    }

    /// Passes, unless an order is compulsory or, when `exploring`, one leads to another menu.
    fn idle_at(&mut self, primer: Option<&Primer>, prompt: &Prompt, exploring: bool) -> Option<()> {
        let menu = &self.game.setup().program.menus[usize::from(prompt.menu)];
        let unit = prompt.units.next_after(None)?;
        for &action in &menu.actions {
            let Some(facts) = primer.map(|primer| primer.digest.actions[usize::from(action)]) else { break };
            let order = Order { action, unit, target: None, heading: None };
            if (menu.compulsory || exploring && facts.opens_menu)
                && let Some(legal) = self.game.check(prompt, order).ok()?
            {
                return self.game.give(prompt, &legal, &mut ()).ok();
            }
        }
        self.game.pass();
        Some(())
    }

    /// Plays a turn up to a menu that offers the action to the first unit, and sets up the bout there.
    fn reach_menu(&mut self, primer: &Primer, bout: &Bout<'_>, action: u16) -> Option<Prompt> {
        // What a unit has done this turn must not keep the turn from getting as far as the menu.
        let (actor, ground) = bout.units[0];
        let rested =
            actor.forgetting(&primer.digest.tracked, &primer.plain[actor.kind], |field| field.passing);
        let early = Bout { units: [(&rested, ground), bout.units[1]], ..*bout };
        // The menu may come only with a lucky roll or the right choice, or only to a unit in contact.
        let prompt = [OUT_OF_REACH, bout.gap]
            .into_iter()
            .find_map(|gap| self.seek_latest_menu(primer, &Bout { gap, ..early }, action))?;
        self.game.release_held(&mut ()).ok()?;
        self.arrange(primer, bout);
        self.launch.clone_from(self.game.state());
        Some(prompt)
    }

    /// Where dice settle who goes first, the first unit goes last. Otherwise whichever side has the luck
    /// would learn other lessons than its enemy, and an even game would lean.
    fn seek_latest_menu(&mut self, primer: &Primer, bout: &Bout<'_>, action: u16) -> Option<Prompt> {
        let mut latest = None;
        for attempt in 0..=TRIES {
            let dice = &mut attempt.checked_sub(1).map_or(Lattice::median(), |it| Lattice::new(TRIES, it, 0));
            let Some((prompt, waits)) = self.seek_menu(primer, bout, action, attempt, dice) else { continue };
            if latest.is_none() && !dice.was_used() {
                return Some(prompt);
            }
            if latest.is_none_or(|(_, most)| waits > most) {
                latest = Some((prompt, waits));
                self.launch.clone_from(self.game.state());
            }
        }
        self.game.load(&self.launch);
        latest.map(|(prompt, _)| prompt)
    }

    /// The menu, and how many the enemy had before it.
    fn seek_menu(
        &mut self,
        primer: &Primer,
        bout: &Bout<'_>,
        action: u16,
        attempt: u64,
        dice: &mut Lattice,
    ) -> Option<(Prompt, u32)> {
        let mut waits = 0;
        let (menus, slot) = (&self.game.setup().program.menus, primer.slot(bout.units[0].0));
        self.stage(primer, bout);
        for _ in 0..MOST_STOPS {
            match self.game.advance(dice, &mut ()).ok()? {
                Stop::Menu(it)
                    if it.units.contains(slot) && menus[usize::from(it.menu)].actions.contains(&action) =>
                {
                    return Some((it, waits));
                }
                Stop::Menu(prompt) => {
                    waits += u32::from(prompt.side != self.game.setup().side(slot));
                    self.idle_at(Some(primer), &prompt, true)?
                }
                Stop::Choice(_) if attempt > 0 => {
                    let options = self.game.options();
                    self.game.answer(options[attempt as usize % options.len()], &mut ()).ok()?
                }
                Stop::Choice(question) => {
                    self.game.answer(default_answer(&self.game, question), &mut ()).ok()?
                }
                _ => break,
            }
        }
        None
    }

    /// The terms on which the first unit is offered an action, if it ever is.
    pub fn terms(&mut self, primer: &Primer, bout: &Bout<'_>, action: u16) -> Option<Terms> {
        let prompt = self.reach_menu(primer, bout, action)?;
        let menu = &self.game.setup().program.menus[usize::from(prompt.menu)];
        let own_budget = menu.budget.is_some_and(|(owner, _)| owner == Owner::Unit);
        let funds = self.game.funds(&prompt, primer.slot(bout.units[0].0)).filter(|_| own_budget);
        Some(Terms { once: menu.once, funds })
    }

    /// What an action costs and how far it moves the first unit, if that unit is ready to take it.
    pub fn readiness(&mut self, primer: &Primer, bout: &Bout<'_>, action: u16) -> Option<(i64, f32)> {
        self.stage(primer, bout);
        let Order { unit, target, .. } = self.order(primer, bout, action, None);
        self.game.is_ready(action, unit).ok().filter(|&ready| ready)?;
        Some((
            self.game.cost_without_route(action, unit, target).ok()?,
            self.game.reach(action, unit, target).ok()?,
        ))
    }

    /// Keeps the gaps at which the first unit may take an action against the second, with the second in one of
    /// some of its arcs: 0 for the front, 1 for a flank and 2 for the rear.
    pub fn retain_legal(
        &mut self,
        primer: &Primer,
        bout: &Bout<'_>,
        action: u16,
        arcs: &[usize],
        gaps: &mut Vec<f32>,
    ) {
        self.stage(primer, bout);
        let (Order { unit, target, .. }, game) = (self.order(primer, bout, action, None), &mut self.game);
        let mut sketch = game.state().sketch().copied().unwrap_or_default();
        gaps.retain(|&gap| {
            arcs.iter().any(|&arc| {
                sketch.aspect[game.setup().side(unit)] = arc;
                game.state_mut().set_sketch(Sketch { gap, ..sketch });
                game.is_ready(action, unit).unwrap_or(false)
                    && game.holds(game.action(action).aimed, unit, target).unwrap_or(false)
            })
        });
    }

    /// Whether the first unit may take an action against the second in its front, on a flank and in its rear.
    pub fn arcs(&mut self, primer: &Primer, bout: &Bout<'_>, action: u16) -> [bool; 3] {
        self.stage(primer, bout);
        let (Order { unit, target, .. }, game) = (self.order(primer, bout, action, None), &mut self.game);
        let mut sketch = game.state().sketch().copied().unwrap_or_default();
        [0, 1, 2].map(|arc| {
            sketch.aspect[game.setup().side(unit)] = arc;
            game.state_mut().set_sketch(sketch);
            game.holds(game.action(action).aimed, unit, target).unwrap_or(false)
        })
    }

    fn order(&self, primer: &Primer, bout: &Bout<'_>, action: u16, feature: Option<usize>) -> Order {
        let [unit, enemy] = bout.units.map(|(posture, _)| primer.slot(posture));
        let target =
            if self.game.action(action).target == Some(Target::Enemy) { Some(enemy) } else { feature };
        Order { action, unit, target, heading: None }
    }

    /// Runs `sample` from the launch position with each set of dice, and gives the weight of each run.
    fn sample(&mut self, mut sample: impl FnMut(&mut Self, &mut Lattice)) -> f32 {
        for index in 0..SAMPLES {
            let mut dice = Lattice::new(SAMPLES, index, 0);
            self.game.load(&self.launch);
            sample(self, &mut dice);
            if !dice.was_used() {
                return 1.0 / (index + 1) as f32;
            }
        }
        1.0 / SAMPLES as f32
    }

    /// The strength of a side's sketched unit, with its parties.
    fn strength(&mut self, side: usize) -> f32 {
        let slots = self.game.state().in_play() & self.game.setup().side_slots(side);
        slots.iter().map(|slot| self.game.strength(slot).unwrap_or(0.0) as f32).sum()
    }

    fn posture(&self, primer: &Primer, kind: usize) -> Posture {
        Posture::of(
            self.game.setup(),
            self.game.state(),
            &primer.digest.tracked,
            kind,
            primer.kinds[kind].slot,
        )
    }

    /// What comes of the first unit taking an action against the second, or of a turn in which neither acts.
    pub fn effect(&mut self, primer: &Primer, bout: &Bout<'_>, action: Option<u16>) -> Effect<Posture> {
        let mut effect = Effect { lost: [0.0; 2], driven_back: [0.0; 2], left_in: Default::default() };
        let start = match action.map(|action| (action, self.reach_menu(primer, bout, action))) {
            Some((_, None)) => return effect,
            Some((action, Some(prompt))) => Some((prompt, self.order(primer, bout, action, None))),
            None => {
                self.stage(primer, bout);
                self.launch.clone_from(self.game.state());
                None
            }
        };
        let kinds = bout.units.map(|(posture, _)| posture.kind);
        let sides = kinds.map(|kind| primer.kinds[kind].side);
        let before = sides.map(|side| self.strength(side));
        let weight = self.sample(|lab, dice| {
            if start.is_none_or(|(prompt, order)| lab.game.begin(&prompt, order).is_ok()) {
                lab.idle(Some(primer), dice);
            }
            _ = lab.game.release_held(&mut ());
            for index in 0..2 {
                effect.lost[index] += before[index] - lab.strength(sides[index]);
                effect.driven_back[index] +=
                    lab.game.state().sketch().map_or(0.0, |it| it.driven_back[sides[index]]);
                count(&mut effect.left_in[index], lab.posture(primer, kinds[index]));
            }
        });
        effect.scale([weight; 2]);
        effect
    }

    /// Plays an order out as far as the next decision of its own side.
    fn carry_out(&mut self, prompt: &Prompt, order: Order, dice: &mut Lattice) -> Option<()> {
        self.game.begin(prompt, order).ok()?;
        for _ in 0..MOST_STOPS {
            match self.game.advance(dice, &mut ()).ok()? {
                Stop::Menu(next) if next.side != prompt.side && next.at.is_some() => self.game.pass(),
                Stop::Choice(question) => {
                    self.game.answer(default_answer(&self.game, question), &mut ()).ok()?
                }
                _ => break,
            }
        }
        self.game.release_held(&mut ()).ok()
    }

    /// What an action does at once to the first unit.
    pub fn aftermath(&mut self, primer: &Primer, bout: &Bout<'_>, action: u16) -> Aftermath<Posture> {
        let (posture, side) = (bout.units[0].0, primer.kinds[bout.units[0].0.kind].side);
        let mut aftermath = Aftermath { posture: posture.clone(), chance: 1.0, healed: 0.0, worldly: false };
        let Some(prompt) = self.reach_menu(primer, bout, action) else { return aftermath };
        let (order, before) = (self.order(primer, bout, action, None), self.strength(side));
        let mut postures = Tally::new();
        let weight = self.sample(|lab, dice| {
            lab.carry_out(&prompt, order, dice);
            aftermath.healed += lab.strength(side) - before;
            aftermath.worldly |= lab.world_changed();
            count(&mut postures, Posture { figures: posture.figures, ..lab.posture(primer, posture.kind) });
        });
        // A drill that seldom works is still taken for the sake of the times that it does.
        let is_drill = primer.digest.purpose(action) == Purpose::Drill;
        let lasting = |it: &Posture| it.forgetting(&primer.digest.tracked, posture, |field| field.passing);
        let rank = |(it, count): &(Posture, f32)| (is_drill && lasting(it) != *posture, *count as u32);
        if let Some((likeliest, count)) = postures.into_iter().max_by_key(rank) {
            (aftermath.posture, aftermath.chance) = (likeliest, count * weight);
        }
        aftermath.healed *= weight;
        aftermath
    }

    fn world_changed(&self) -> bool {
        let (setup, now) = (self.game.setup(), self.game.state());
        [Owner::Game, Owner::Side, Owner::Command, Owner::Terrain].into_iter().any(|owner| {
            (0..setup.count(owner))
                .any(|thing| now.fields(setup, owner, thing) != self.launch.fields(setup, owner, thing))
        })
    }

    /// Has the first unit take an action, at a feature if it needs one, unless the rules forbid it. Gives the posture
    /// that this leaves it in, and the position before.
    pub fn attempt(
        &mut self,
        primer: &Primer,
        bout: &Bout<'_>,
        (action, feature): (u16, Option<usize>),
        dice: &mut Lattice,
    ) -> Option<(Posture, State)> {
        let feature = feature.filter(|_| self.game.action(action).target.is_some());
        let (prompt, order) =
            (self.reach_menu(primer, bout, action)?, self.order(primer, bout, action, feature));
        self.game.check(&prompt, order).ok()??;
        self.carry_out(&prompt, order, dice)?;
        let actor = bout.units[0].0;
        Some((Posture { figures: actor.figures, ..self.posture(primer, actor.kind) }, self.launch.clone()))
    }

    /// Has the first unit take an action over and over, and says whether `done` ever comes to hold.
    pub fn persist(
        &mut self,
        primer: &Primer,
        bout: &Bout<'_>,
        (action, feature): (u16, Option<usize>),
        mut done: impl FnMut(&mut Game<'s>) -> bool,
    ) -> bool {
        const ATTEMPTS: u64 = 13;
        let Some(prompt) = self.reach_menu(primer, bout, action) else { return false };
        let order = self.order(primer, bout, action, feature);
        (0..ATTEMPTS).any(|attempt| {
            self.game.state_mut().set_pc(self.launch.pc());
            self.carry_out(&prompt, order, &mut Lattice::new(ATTEMPTS, attempt, 0));
            done(&mut self.game)
        })
    }
}

fn count(counts: &mut Tally<Posture>, posture: Posture) {
    match counts.iter_mut().find(|(known, _)| *known == posture) {
        Some((_, count)) => *count += 1.0,
        None => counts.push((posture, 1.0)),
    }
}

//! Watches a game and sorts its events into steps.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use sandtable_ai::{Match, Spectator, Weighed};
use sandtable_dice::mix;
use sandtable_resolver::{Event, Fault, Game, Observer, Order, Roll, Setup, State, Verdict};
use sandtable_rules::program::{self, Action, Mark, MarkKind, Op, Owner, Pc, Program};

use super::narration::Narrator;
use super::{Citation, Line, LineKind, Piece, Replay, Step, StepKind, Target, UnitState, dice};
use crate::map::Counters;
use crate::wording::{counted, number, sentence_case};

/// A rule that loops without end is stopped by the resolver, but not before it has said a great deal.
const MOST_LINES: usize = 200_000;
const MOST_OPTIONS: usize = 5;

/// What the open step is about, which decides whether the next event belongs to it.
#[derive(Clone, PartialEq)]
enum Topic {
    /// An order to take this action.
    Order(usize),
    /// A rule that began at this instruction, for these units.
    Rule(Pc, Vec<usize>),
    /// The changes that `together` held back.
    Outcome,
    /// The sequence of play itself.
    Sequence,
    /// Nothing more belongs to it.
    Closed,
}

pub(super) struct Recorder<'s, const CURIOUS: bool> {
    setup: &'s Setup,
    seed: u64,
    game: u64,
    replay: Replay,
    counters: Counters,
    topic: Topic,
    phase: String,
    strength: [f64; 2],
    lines: usize,
    /// The instructions of each action.
    bodies: Vec<RangeInclusive<Pc>>,
    /// The latest step that ordered each action, to go back to after an order given in the middle of it.
    ordered: Vec<usize>,
    /// The thing whose fields the last line changed.
    changing: Option<(Owner, usize)>,
    /// The options weighed for the coming order or answer.
    options: Vec<Line>,
    cited: HashMap<(u16, u32), usize>,
}

fn body(program: &Program, action: &Action) -> RangeInclusive<Pc> {
    let length = program.code[action.body as usize..].iter().position(|op| matches!(op, Op::Return { .. }));
    action.body..=action.body + length.unwrap_or_default() as Pc
}

impl<'s, const CURIOUS: bool> Recorder<'s, CURIOUS> {
    pub fn new(setup: &'s Setup, seed: u64, game: u64) -> Self {
        let (program, opening) = (&setup.program, Narrator { setup, state: setup.opening() });
        let piece = |slot| Piece {
            name: opening.unit(slot),
            side: setup.side(slot),
            figures: setup.scene.units.get(slot).map(|unit| unit.figures),
        };
        let replay = Replay {
            game: game.to_string(),
            seed: seed.to_string(),
            sides: setup.scene.sides.each_ref().map(|side| side.name.clone()),
            losses_in: program.losses_in.clone(),
            pieces: (0..setup.slots()).map(piece).collect(),
            steps: Vec::new(),
            citations: Vec::new(),
            fault: None,
        };
        Self {
            setup,
            seed,
            game,
            replay,
            counters: Counters::deployed(setup),
            topic: Topic::Closed,
            phase: String::new(),
            strength: [0.0; 2],
            lines: 0,
            bodies: program.actions.iter().map(|action| body(program, action)).collect(),
            ordered: vec![0; program.actions.len()],
            changing: None,
            options: Vec::new(),
            cited: HashMap::new(),
        }
    }

    /// Plays the game to its end.
    pub fn watch(mut self, contest: &mut Match) -> Replay {
        let (setup, opening) = (self.setup, self.setup.opening());
        let played = self.weigh(&mut Game::new(setup)).and_then(|()| {
            let deployment =
                Step { kind: StepKind::Deployment, heading: "Deployment".into(), ..Step::default() };
            self.open(deployment, Topic::Closed, opening);
            opening.in_play().iter().for_each(|slot| self.show_unit(slot, opening));
            contest.play(self.seed, self.game, &mut self)
        });
        let state = contest.game().state();
        let mut result = Step { kind: StepKind::Result, ..Step::default() };
        match played {
            Ok(outcome) => {
                result.heading = Narrator { setup, state }.outcome(outcome);
                result.side = if let Verdict::Win(side) = outcome.verdict { Some(side) } else { None };
            }
            Err(fault) => {
                result.heading = format!("The game stops at an error: {fault}");
                self.replay.fault = Some(fault);
            }
        }
        if self.lines >= MOST_LINES {
            let cut =
                format!("This record leaves out all but the first {} events.", number(MOST_LINES as f64));
            result.lines.push(Line::new(LineKind::Note, cut));
        }
        self.phase.clear();
        self.open(result, Topic::Closed, state);
        self.replay
    }

    /// Starts a step, in place of the last if that came to nothing.
    fn open(&mut self, step: Step, topic: Topic, state: &State) {
        let empty =
            |last: &mut Step| last.lines.is_empty() && last.units.is_empty() && last.terrain.is_empty();
        self.replay.steps.pop_if(|last| last.kind == StepKind::Rule && empty(last));
        self.replay.steps.push(Step {
            turn: state.turn(),
            phase: self.phase.clone(),
            strength: self.strength,
            ..step
        });
        (self.topic, self.changing) = (topic, None);
    }

    fn step(&mut self) -> &mut Step {
        self.replay.steps.last_mut().expect("the deployment is the first step")
    }

    fn action_at(&self, pc: Pc) -> Option<usize> {
        self.bodies.iter().position(|body| body.contains(&pc))
    }

    /// Makes sure that the open step is the one to which an event at this point of the game belongs.
    fn follow(&mut self, state: &State) {
        let pc = state.pc();
        let topic = match (self.action_at(pc), &self.topic) {
            (Some(action), _) => Topic::Order(action),
            _ if self.setup.program.code.get(pc as usize) == Some(&Op::EndTogether) => Topic::Outcome,
            (None, Topic::Rule(start, _)) if pc >= *start => return,
            _ => Topic::Sequence,
        };
        if topic == self.topic {
            return;
        }
        let step = match topic {
            Topic::Order(action) => {
                let Step { heading, side, actor, target, .. } =
                    self.replay.steps[self.ordered[action]].clone();
                Step { heading: format!("{heading}, continued"), side, actor, target, ..Step::default() }
            }
            Topic::Outcome => Step { heading: "All at once".into(), ..Step::default() },
            _ => Step::default(),
        };
        self.open(step, topic, state);
    }

    fn cite(&mut self, at: Pc) -> Option<usize> {
        let location = *self.setup.program.locations.get(at as usize).filter(|location| location.line > 0)?;
        Some(*self.cited.entry((location.source, location.line)).or_insert_with(|| {
            let (path, text) = self.setup.program.line(location);
            let file = path.rsplit('/').next().unwrap_or(path);
            self.replay.citations.push(Citation {
                file: file.into(),
                line: location.line,
                text: text.into(),
            });
            self.replay.citations.len() - 1
        }))
    }

    fn tell(&mut self, kind: LineKind, text: String, at: Option<Pc>) {
        self.add(Line::new(kind, text), at);
    }

    fn add(&mut self, line: Line, at: Option<Pc>) {
        let citation = at.and_then(|at| self.cite(at));
        self.step().lines.push(Line { citation, ..line });
        self.changing = None;
    }

    /// Brings a unit's counter up to date in the open step.
    fn show_unit(&mut self, slot: usize, state: &State) {
        let setup = self.setup;
        self.counters.update(setup, state, slot);
        let shown = UnitState {
            slot,
            figures: if state.in_play().contains(slot) { state.figures(slot) } else { 0 },
            status: Narrator { setup, state }.status(Owner::Unit, slot, &setup.unit(slot).values),
            counter: self.counters.get(slot),
        };
        if setup.program.strength.is_none() {
            self.strength = [0, 1].map(|side| state.side_figures(side).into());
        }
        let strength = self.strength;
        let step = self.step();
        step.units.retain(|unit| unit.slot != slot);
        step.units.push(shown);
        step.strength = strength;
    }

    /// Works out each side's strength, reserves included.
    fn weigh(&mut self, game: &mut Game) -> Result<(), Fault> {
        self.strength = [0.0; 2];
        for slot in game.state().in_play().iter().chain(game.state().waiting().iter()) {
            self.strength[self.setup.side(slot)] += game.strength(slot)?;
        }
        Ok(())
    }

    fn ordered(&mut self, order: &Order, cost: i64, narrator: Narrator) {
        let (index, setup) = (usize::from(order.action), self.setup);
        let action = &setup.program.actions[index];
        let mut heading = format!("{}: {}", narrator.unit(order.unit), action.name.replace('_', " "));
        let target = order.target.map(|thing| {
            let on_terrain = matches!(action.target, Some(program::Target::Terrain(_)));
            heading += &format!(
                " → {}",
                setup.name_of(if on_terrain { Owner::Terrain } else { Owner::Unit }, thing)
            );
            if on_terrain { Target::Terrain(thing) } else { Target::Unit(thing) }
        });
        if cost != 0 {
            heading += &format!(" (costs {cost})");
        }
        let step = Step {
            kind: StepKind::Order,
            heading,
            citation: self.cite(action.body),
            side: Some(setup.side(order.unit)),
            actor: Some(order.unit),
            target,
            lines: std::mem::take(&mut self.options),
            ..Step::default()
        };
        self.open(step, Topic::Order(index), narrator.state);
        self.ordered[index] = self.replay.steps.len() - 1;
    }

    fn marked(&mut self, mark: &Mark, at: Pc, narrator: Narrator) {
        match mark.kind {
            MarkKind::Phase if self.action_at(at).is_none() => {
                (self.phase, self.topic) = (narrator.mark(mark), Topic::Closed);
            }
            MarkKind::Rule | MarkKind::Action if self.action_at(at).is_none() => {
                let units = narrator.units_in(mark);
                // Rules are inlined, so one that another calls lies after it, and concerns the same units.
                let called = matches!(&self.topic, Topic::Rule(start, theirs)
                    if at > *start && units.iter().all(|unit| theirs.contains(unit)));
                if !called {
                    let step = Step {
                        heading: sentence_case(&narrator.mark(mark)),
                        citation: self.cite(at),
                        side: units.first().map(|unit| self.setup.side(*unit)),
                        actor: units.first().copied(),
                        target: units.get(1).copied().map(Target::Unit),
                        ..Step::default()
                    };
                    self.open(step, Topic::Rule(at, units), narrator.state);
                }
            }
            MarkKind::Note | MarkKind::Modifier => {
                self.follow(narrator.state);
                let kind = if mark.kind == MarkKind::Note { LineKind::Note } else { LineKind::Modifier };
                self.tell(kind, narrator.mark(mark), Some(at));
            }
            MarkKind::Phase | MarkKind::Rule | MarkKind::Action | MarkKind::Settled => {}
        }
    }

    fn rolled(&mut self, roll: &Roll, result: i64, at: Pc, narrator: Narrator) {
        let (setup, seed) = (self.setup, mix(&[self.seed, self.game, self.lines as u64]));
        let step = self.step();
        let subject = setup.program.rolls[usize::from(roll.site)].subject.and_then(|(owner, register)| {
            let thing = usize::try_from(narrator.state.register(register)).ok()?;
            let obvious = owner == Owner::Unit && step.actor == Some(thing);
            (thing < setup.count(owner) && !obvious).then(|| setup.name_of(owner, thing).into_owned())
        });
        let label = narrator.roll_label(&setup.program.streams[roll.stream], &step.heading, subject);
        self.add(dice::narrate(&label, roll, result, seed), Some(at));
    }

    /// Changes to one thing, one after another, share a line.
    fn changed(&mut self, owner: Owner, thing: usize, words: String, at: Pc, narrator: Narrator) {
        let continues = self.changing == Some((owner, thing));
        match self.step().lines.last_mut().filter(|_| continues) {
            Some(line) => line.text += &format!(", {words}"),
            None if owner == Owner::Game => self.tell(LineKind::Change, sentence_case(&words), Some(at)),
            None => self.tell(
                LineKind::Change,
                format!("{}: {words}", self.setup.name_of(owner, thing)),
                Some(at),
            ),
        }
        self.changing = Some((owner, thing));
        match owner {
            Owner::Unit => self.show_unit(thing, narrator.state),
            Owner::Terrain => {
                let status = narrator.status(owner, thing, &self.setup.scene.terrain[thing].values);
                self.step().terrain.push((thing, status));
            }
            Owner::Game | Owner::Side | Owner::Command => {}
        }
    }

    /// An event that moves a unit or changes its figures.
    fn befell(&mut self, event: Event, at: Pc, narrator: Narrator) {
        let figures_of = |figures: u32| counted(figures as usize, "figure");
        let (kind, text, unit) = match event {
            Event::Lost { unit, figures, loss, .. } => {
                (LineKind::Loss, narrator.loss(unit, figures, loss), unit)
            }
            Event::Restored { unit, figures } => {
                (LineKind::Change, format!("{} gets back {}", narrator.unit(unit), figures_of(figures)), unit)
            }
            Event::Transferred { from, to, figures } => {
                self.show_unit(from, narrator.state);
                let text =
                    format!("{} sends {} to {}", narrator.unit(from), figures_of(figures), narrator.unit(to));
                (LineKind::Move, text, to)
            }
            Event::Moved { unit, from } => {
                let Some(movement) = narrator.movement(unit, from) else { return };
                let own = self.step().actor == Some(unit);
                (
                    LineKind::Move,
                    if own {
                        sentence_case(&movement)
                    } else {
                        format!("{} {movement}", narrator.unit(unit))
                    },
                    unit,
                )
            }
            Event::Arrived { unit } => (LineKind::Move, narrator.arrival(unit), unit),
            _ => return,
        };
        self.tell(kind, text, (kind != LineKind::Move).then_some(at));
        self.show_unit(unit, narrator.state);
    }
}

impl<const CURIOUS: bool> Observer for Recorder<'_, CURIOUS> {
    fn event(&mut self, event: Event<'_>, at: Pc, setup: &Setup, state: &State) {
        if self.lines >= MOST_LINES {
            return;
        }
        self.lines += 1;
        let narrator = Narrator { setup, state };
        match event {
            Event::TurnBegan => (self.phase, self.topic) = (String::new(), Topic::Closed),
            Event::Ordered { order, cost } => self.ordered(order, cost, narrator),
            Event::Marked { mark } => self.marked(&setup.program.marks[usize::from(mark)], at, narrator),
            Event::Rolled { roll, result } => {
                self.follow(state);
                self.rolled(roll, result, at, narrator);
            }
            Event::Chose { site, side, value } => {
                self.follow(state);
                let options = std::mem::take(&mut self.options);
                self.step().lines.extend(options);
                self.tell(LineKind::Choice, narrator.choice(site, side, value), Some(at));
            }
            Event::Changed { owner, thing, field, old, new } => {
                let field = &setup.program.fields_of(owner)[usize::from(field)];
                if old != new && !field.hidden {
                    self.follow(state);
                    self.changed(owner, thing, narrator.change(field, old, new), at, narrator);
                }
            }
            _ => {
                self.follow(state);
                self.befell(event, at, narrator);
            }
        }
    }
}

impl<const CURIOUS: bool> Spectator for Recorder<'_, CURIOUS> {
    const CURIOUS: bool = CURIOUS;

    fn turn_ended(&mut self, game: &mut Game) -> Result<(), Fault> {
        self.weigh(game)?;
        let mut standings = Vec::new();
        for (side, name) in self.replay.sides.iter().enumerate() {
            let score =
                game.score(side)?.map(|score| format!(", score {}", number(score))).unwrap_or_default();
            standings.push(format!(
                "{name} {} {}{score}",
                number(self.strength[side]),
                self.replay.losses_in
            ));
        }
        let heading = format!("End of turn {}: {}", game.state().turn(), standings.join("; "));
        self.phase.clear();
        self.open(Step { kind: StepKind::Standing, heading, ..Step::default() }, Topic::Closed, game.state());
        Ok(())
    }

    fn weighed(&mut self, _side: usize, options: &[Weighed]) {
        let line = |Weighed { option, worth, why }: &Weighed| {
            let why = if why.is_empty() { String::new() } else { format!(" ({why})") };
            Line::new(LineKind::Option, format!("weighed {worth:+.2}  {option}{why}"))
        };
        self.options = options.iter().take(MOST_OPTIONS).map(line).collect();
    }
}

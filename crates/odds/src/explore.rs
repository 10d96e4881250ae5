//! Builds the graph of a game by playing every outcome of every roll and every option of every choice.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use sandtable_resolver::{Fault, Game, LegalOrder, Order, Prompt, Question, Setup, Stop};

use crate::graph::{Edge, Graph, Kind, NodeId};
use crate::limits::{MAX_BYTES, MAX_EDGES, MAX_STATES, bytes_of};
use crate::positions::{Key, KeyBuf, result_of};
use crate::steps::{Halt, Stepper, Summary};
use crate::{Excess, OddsError};

pub(crate) struct Explorer<'s> {
    pub graph: Graph,
    /// Whether a choice was left to chance, because it was secret or came up in a question.
    pub chose_at_random: bool,
    setup: &'s Setup,
    stepper: Stepper<'s>,
    /// By node.
    keys: IndexSet<KeyBuf, FxBuildHasher>,
    key_bytes: usize,
    /// By node.
    leads: Vec<Lead>,
    queue: VecDeque<NodeId>,
    /// The edges of the node in hand.
    edges: Vec<Edge>,
}

/// What is known of a node before it is explored.
struct Lead {
    halt: Halt,
    /// The chance of the ways to it that have been found so far.
    chance: f64,
    queued: bool,
}

impl<'s> Explorer<'s> {
    /// Starts with the opening position as node 0.
    pub fn new(setup: &'s Setup, summary: Summary) -> Self {
        let mut explorer = Self {
            graph: Graph::default(),
            chose_at_random: false,
            setup,
            stepper: Stepper::new(setup, summary),
            keys: IndexSet::default(),
            key_bytes: 0,
            leads: Vec::new(),
            queue: VecDeque::new(),
            edges: Vec::new(),
        };
        let opening = explorer.stepper.positions.save(true);
        explorer.node(Halt::Pause, &opening);
        explorer
    }

    /// How many times play may pass a [`Kind::TurnEnd`].
    pub fn horizon(&self) -> u32 {
        if self.stepper.timeless { self.setup.scene.turn_limit } else { 1 }
    }

    /// The summary of an end.
    pub fn result(&self, end: NodeId) -> &[i64] {
        result_of(&self.keys[end])
    }

    /// Plays on from these nodes, which have these chances, for as long as the chance is at least `cutoff`.
    pub fn explore(&mut self, from: &[(NodeId, f64)], cutoff: f64) -> Result<(), OddsError> {
        from.iter().for_each(|&(node, chance)| self.reach(node, chance, cutoff));
        while let Some(node) = self.queue.pop_front() {
            self.edges.clear();
            let kind = self.branch(node)?;
            self.graph.connect(node, kind, &self.edges);
            let chance = self.leads[node].chance.min(1.0);
            for index in 0..self.edges.len() {
                let edge = self.edges[index];
                self.reach(edge.to, chance * edge.chance, cutoff);
            }
        }
        Ok(())
    }

    fn reach(&mut self, node: NodeId, chance: f64, cutoff: f64) {
        let lead = &mut self.leads[node];
        lead.chance += chance;
        if !lead.queued && lead.chance >= cutoff {
            lead.queued = true;
            self.queue.push_back(node);
        }
    }

    /// Follows each way on from a node, and says what kind of node it is.
    fn branch(&mut self, node: NodeId) -> Result<Kind, OddsError> {
        let from = &KeyBuf::from_slice(&self.keys[node]);
        match self.leads[node].halt {
            Halt::Decision => match self.stepper.decision_at(from)? {
                Stop::Menu(prompt) => self.branch_at_menu(from, &prompt),
                Stop::Choice(question) => self.branch_at_choice(from, question),
                stop => unreachable!("a decision stopped at {stop:?}"),
            },
            Halt::TurnEnd => self.branch_between_turns(from),
            Halt::Pause | Halt::End => self.branch_at_pause(from).map(|()| Kind::Chance),
        }
    }

    fn branch_at_pause(&mut self, from: &Key) -> Result<(), OddsError> {
        let (mut key, mut beyond) = (KeyBuf::new(), KeyBuf::new());
        for step in self.stepper.after_pause(from)?.iter() {
            self.stepper.arrive(from, step, &mut key);
            if step.halt == Halt::Pause && self.stepper.is_passing(&key) {
                let onward = &self.stepper.after_pause(&key)?[0];
                self.stepper.arrive(&key, onward, &mut beyond);
                self.add_edge(step.chance, onward.halt, &beyond)?;
            } else {
                self.add_edge(step.chance, step.halt, &key)?;
            }
        }
        Ok(())
    }

    fn branch_at_choice(&mut self, from: &Key, question: Question) -> Result<Kind, OddsError> {
        let options = self.game_at(from).options().to_vec();
        let program = &self.setup.program;
        let at_random = program.choices[usize::from(question.site)].secret || program.trial.is_some();
        self.chose_at_random |= at_random;
        let chance = if at_random { 1.0 / options.len() as f64 } else { 1.0 };
        for option in options {
            self.follow(from, chance, |game| game.answer(option, &mut ()))?;
        }
        Ok(if at_random { Kind::Chance } else { Kind::Decision(question.side as u8) })
    }

    fn branch_at_menu(&mut self, from: &Key, prompt: &Prompt) -> Result<Kind, OddsError> {
        let orders = legal_orders(self.game_at(from), prompt)?;
        if orders.is_empty() || !self.setup.program.menus[usize::from(prompt.menu)].compulsory {
            self.follow(from, 1.0, |game| {
                game.pass();
                Ok(())
            })?;
        }
        for order in &orders {
            self.follow(from, 1.0, |game| game.give(prompt, order, &mut ()))?;
        }
        Ok(if self.edges.len() == 1 { Kind::Chance } else { Kind::Decision(prompt.side as u8) })
    }

    fn branch_between_turns(&mut self, from: &Key) -> Result<Kind, OddsError> {
        let (turn, limit) = (self.game_at(from).state().turn(), self.setup.scene.turn_limit);
        self.follow(from, 1.0, |_| Ok(()))?;
        if !self.stepper.timeless {
            return Ok(if turn < limit { Kind::NextTurn } else { Kind::Chance });
        }
        self.follow(from, 1.0, |game| {
            game.state_mut().set_turn(limit);
            Ok(())
        })?;
        Ok(Kind::TurnEnd)
    }

    fn game_at(&mut self, key: &Key) -> &mut Game<'s> {
        self.stepper.positions.restore(key);
        &mut self.stepper.positions.game
    }

    /// Does something in a state, and adds the edge to what comes of it.
    fn follow(
        &mut self,
        from: &Key,
        chance: f64,
        act: impl FnOnce(&mut Game) -> Result<(), Fault>,
    ) -> Result<(), OddsError> {
        let step = self.stepper.after_act(from, chance, act)?;
        self.add_edge(step.chance, step.halt, &step.to)
    }

    fn add_edge(&mut self, chance: f64, halt: Halt, key: &Key) -> Result<(), OddsError> {
        let to = self.node(halt, key);
        self.edges.push(Edge { to, chance });
        let bytes = self.key_bytes + self.stepper.bytes();
        if self.graph.len() > MAX_STATES || self.graph.edge_count() > MAX_EDGES || bytes > MAX_BYTES {
            return Err(OddsError::TooLarge(Excess::States));
        }
        Ok(())
    }

    fn node(&mut self, halt: Halt, key: &Key) -> NodeId {
        self.keys.get_index_of(key).unwrap_or_else(|| {
            let over = halt == Halt::End;
            self.keys.insert(KeyBuf::from_slice(key));
            self.key_bytes += bytes_of(key);
            self.leads.push(Lead { halt, chance: 0.0, queued: over });
            self.graph.add(if over { Kind::End } else { Kind::Unexplored })
        })
    }
}

/// Every order that may be given at a menu whose actions do not move.
fn legal_orders(game: &mut Game, prompt: &Prompt) -> Result<Vec<LegalOrder>, Fault> {
    let mut orders = Vec::new();
    for &action in &game.setup().program.menus[usize::from(prompt.menu)].actions {
        for unit in prompt.units.iter() {
            let untargeted = game.action(action).target.is_none().then_some(None);
            for target in game.candidates(prompt, action, unit).iter().map(Some).chain(untargeted) {
                orders.extend(game.check(prompt, Order { action, unit, target, heading: None })?);
            }
        }
    }
    Ok(orders)
}

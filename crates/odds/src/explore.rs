//! Builds the graph of a game by playing every outcome of every roll and every option of every choice.

use std::collections::VecDeque;

use sandtable_dice::PoolCache;
use sandtable_resolver::scene::Arrival;
use sandtable_resolver::{Dice, Fault, Game, LegalOrder, Observer, Order, Prompt, Roll, Setup, State, Stop};
use sandtable_rules::program::{Op, Query};

use crate::graph::{Edge, Graph, Kind, NodeId};
use crate::limits::{MAX_BYTES, MAX_EDGES, MAX_STATES};
use crate::liveness::Liveness;
use crate::pauses::Pauses;
use crate::positions::Positions;
use crate::{Excess, OddsError, control};

/// Picks out the values that matter when play is over, given how it stopped.
pub(crate) type Summary = fn(&Setup, &State, Stop) -> Vec<i64>;

pub(crate) struct Explorer<'s> {
    pub graph: Graph,
    pub positions: Positions<'s>,
    /// Whether a choice was left to chance, because it was secret or came up in a question.
    pub chose_at_random: bool,
    setup: &'s Setup,
    pauses: Pauses,
    summary: Summary,
    /// Nothing reads the turn number, so states of different turns can be one.
    timeless: bool,
    /// By node.
    leads: Vec<Lead>,
    queue: VecDeque<NodeId>,
    edges: Vec<Edge>,
}

/// What is known of a node before it is explored.
struct Lead {
    /// Why the game stopped there.
    stop: Stop,
    /// The chance of the ways to it that have been found so far.
    chance: f64,
    queued: bool,
}

impl<'s> Explorer<'s> {
    /// Starts with the opening position as node 0.
    pub fn new(setup: &'s Setup, summary: Summary) -> Self {
        let program = &setup.program;
        let control = control::reachable(program);
        let reads_turn = program.code.iter().any(|op| matches!(op, Op::Ask { query: Query::Turn, .. }));
        let timetabled = setup.scene.units.iter().any(|unit| matches!(unit.arrival, Arrival::Turn(_)));
        let mut explorer = Self {
            graph: Graph::default(),
            positions: Positions::new(setup, Liveness::of(program, &control)),
            chose_at_random: false,
            setup,
            pauses: Pauses::of(program, &control),
            summary,
            timeless: !reads_turn && !timetabled,
            leads: Vec::new(),
            queue: VecDeque::new(),
            edges: Vec::new(),
        };
        explorer.node_at(Stop::Paused);
        explorer
    }

    /// How many times play may pass a [`Kind::TurnEnd`].
    pub fn horizon(&self) -> u32 {
        if self.timeless { self.setup.scene.turn_limit } else { 1 }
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
        self.positions.restore(node);
        match self.leads[node].stop {
            Stop::Menu(prompt) => self.branch_at_menu(node, &prompt),
            Stop::Choice(question) => {
                let options = self.positions.game.options().to_vec();
                let secret = self.setup.program.choices[usize::from(question.site)].secret;
                let at_random = secret || self.setup.program.trial.is_some();
                self.chose_at_random |= at_random;
                let chance = if at_random { 1.0 / options.len() as f64 } else { 1.0 };
                for option in options {
                    self.follow_act(node, chance, |game| game.answer(option, &mut ()))?;
                }
                Ok(if at_random { Kind::Chance } else { Kind::Decision(question.side as u8) })
            }
            Stop::TurnEnded => self.branch_between_turns(node),
            _ => self.branch_at_pause(node).map(|()| Kind::Chance),
        }
    }

    fn branch_at_pause(&mut self, node: NodeId) -> Result<(), OddsError> {
        let pc = self.positions.game.state().pc();
        if !matches!(self.setup.program.code[pc as usize], Op::Roll { .. }) {
            return self.follow(1.0, None, self.pauses.changes_ahead(pc));
        }
        let mut outcomes = Outcomes(Vec::new());
        self.positions.game.advance(&mut outcomes, &mut ())?;
        for (result, chance) in outcomes.0 {
            self.positions.restore(node);
            self.follow(chance, Some(result), self.pauses.changes_ahead(pc + 1))?;
        }
        Ok(())
    }

    fn branch_at_menu(&mut self, node: NodeId, prompt: &Prompt) -> Result<Kind, OddsError> {
        let orders = legal_orders(&mut self.positions.game, prompt)?;
        if orders.is_empty() || !self.setup.program.menus[usize::from(prompt.menu)].compulsory {
            self.follow_act(node, 1.0, |game| {
                game.pass();
                Ok(())
            })?;
        }
        for order in &orders {
            self.follow_act(node, 1.0, |game| game.give(prompt, order, &mut ()))?;
        }
        Ok(if self.edges.len() == 1 { Kind::Chance } else { Kind::Decision(prompt.side as u8) })
    }

    fn branch_between_turns(&mut self, node: NodeId) -> Result<Kind, OddsError> {
        let (turn, limit) = (self.positions.game.state().turn(), self.setup.scene.turn_limit);
        self.follow(1.0, None, true)?;
        if !self.timeless {
            return Ok(if turn < limit { Kind::NextTurn } else { Kind::Chance });
        }
        self.follow_act(node, 1.0, |game| {
            game.state_mut().set_turn(limit);
            Ok(())
        })?;
        Ok(Kind::TurnEnd)
    }

    /// Goes back to a node, does something there and follows what comes of it.
    fn follow_act(
        &mut self,
        node: NodeId,
        chance: f64,
        act: impl FnOnce(&mut Game) -> Result<(), Fault>,
    ) -> Result<(), OddsError> {
        self.positions.restore(node);
        act(&mut self.positions.game)?;
        self.follow(chance, None, true)
    }

    /// Plays to the next node, with this result for the first roll, and adds the edge to it.
    fn follow(&mut self, chance: f64, result: Option<i64>, changes_world: bool) -> Result<(), OddsError> {
        let positions = &mut self.positions;
        let stop = advance(
            &mut positions.game,
            &mut OneResult(result),
            &mut self.pauses,
            &mut positions.choices_used,
        )?;
        if changes_world {
            positions.disturb();
            if self.timeless && positions.game.state().turn() > 1 {
                positions.game.state_mut().set_turn(1);
            }
        }
        let to = self.node_at(stop);
        self.edges.push(Edge { to, chance });
        if self.graph.len() > MAX_STATES
            || self.graph.edge_count() > MAX_EDGES
            || self.positions.bytes() > MAX_BYTES
        {
            return Err(OddsError::TooLarge(Excess::States));
        }
        Ok(())
    }

    /// The node at which the game has stopped.
    fn node_at(&mut self, stop: Stop) -> NodeId {
        let over = matches!(stop, Stop::Over(_) | Stop::Yielded(_));
        let node = if over {
            self.positions.save_result(&(self.summary)(self.setup, self.positions.game.state(), stop))
        } else {
            self.positions.save(matches!(stop, Stop::Paused))
        };
        if node == self.graph.len() {
            self.graph.add(if over { Kind::End } else { Kind::Unexplored });
            self.leads.push(Lead { stop, chance: 0.0, queued: over });
        }
        node
    }
}

/// Advances a game. In a question, menus pass and its `choices` are the answers for as long as they last.
#[inline]
pub(crate) fn advance(
    game: &mut Game,
    dice: &mut impl Dice,
    observer: &mut impl Observer,
    choices_used: &mut usize,
) -> Result<Stop, Fault> {
    loop {
        match (game.advance(dice, observer)?, &game.setup().program.trial) {
            (Stop::Menu(_), Some(_)) => game.pass(),
            (Stop::Choice(_), Some(trial)) if *choices_used < trial.choices.len() => {
                game.answer(trial.choices[*choices_used], &mut ())?;
                *choices_used += 1;
            }
            (stop, _) => return Ok(stop),
        }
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

/// Lists the outcomes of the next roll, and pauses before it.
struct Outcomes(Vec<(i64, f64)>);

impl Dice for Outcomes {
    fn roll(&mut self, roll: &Roll<'_>, pools: &mut PoolCache) -> Result<Option<i64>, String> {
        self.0 = roll.outcomes(pools)?;
        Ok(None)
    }
}

/// Gives one result, and pauses before the roll after that.
struct OneResult(Option<i64>);

impl Dice for OneResult {
    #[inline]
    fn roll(&mut self, _: &Roll<'_>, _: &mut PoolCache) -> Result<Option<i64>, String> {
        Ok(self.0.take())
    }
}

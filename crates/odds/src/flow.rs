//! Pushes probability through the graph, a turn at a time, until it comes to rest.

use rustc_hash::FxHashSet;

use crate::OddsError;
use crate::best_play::Strategy;
use crate::graph::{Edge, Graph, Kind, NodeId, Schedule, Stretch};
use crate::limits::{NEGLIGIBLE, Sweeps};

/// Where play ends up.
pub(crate) struct Flow {
    /// The chance of coming to rest at each node: an end, or one that is unexplored.
    pub chances: Vec<f64>,
    /// The chance that was still going round a loop when it became negligible.
    pub dropped: f64,
    /// The average number of turns begun.
    pub turns: f64,
}

impl Flow {
    pub fn through(
        graph: &Graph,
        schedule: &Schedule,
        strategy: &Strategy,
        turn_limit: u32,
        sweeps: &mut Sweeps,
    ) -> Result<Self, OddsError> {
        let flow = Self { chances: vec![0.0; graph.len()], dropped: 0.0, turns: 0.0 };
        let mut pump = Pump { graph, strategy, flow, turns_left: 0, next_turn: vec![(0, 1.0)], sweeps };
        for turns_left in (0..turn_limit.max(1)).rev() {
            if pump.next_turn.is_empty() {
                break;
            }
            pump.turns_left = turns_left;
            pump.play_turn(schedule)?;
        }
        Ok(pump.flow)
    }
}

struct Pump<'a> {
    graph: &'a Graph,
    strategy: &'a Strategy,
    flow: Flow,
    /// How many turns may follow this one.
    turns_left: u32,
    /// Where the next turn starts, with what chance.
    next_turn: Vec<(NodeId, f64)>,
    sweeps: &'a mut Sweeps,
}

impl Pump<'_> {
    fn play_turn(&mut self, schedule: &Schedule) -> Result<(), OddsError> {
        for (node, chance) in self.next_turn.drain(..) {
            self.flow.chances[node] += chance;
            self.flow.turns += chance;
        }
        for stretch in schedule.backwards().rev() {
            match stretch {
                Stretch::Line(nodes) => self.sweep(nodes, |_, _| {})?,
                Stretch::Loop(nodes) => self.drain(nodes)?,
            }
        }
        Ok(())
    }

    /// Passes on what each node holds, and tells `moved` what goes where; `None` is the next turn.
    fn sweep(
        &mut self,
        nodes: &[NodeId],
        mut moved: impl FnMut(Option<NodeId>, f64),
    ) -> Result<(), OddsError> {
        let mut work = nodes.len();
        for &node in nodes.iter().rev() {
            let chance = self.flow.chances[node];
            if chance == 0.0 {
                continue;
            }
            let edges = self.graph.edges(node);
            let taken = match self.graph.kind(node) {
                Kind::End | Kind::Unexplored => continue,
                Kind::Chance => edges,
                Kind::NextTurn => {
                    self.flow.turns += chance;
                    edges
                }
                Kind::Decision(_) => &edges[self.strategy.pick(node, self.turns_left)..][..1],
                Kind::TurnEnd if self.turns_left == 0 => &edges[1..],
                Kind::TurnEnd => {
                    self.end_turn(edges[0], chance);
                    moved(None, chance);
                    &[]
                }
            };
            self.flow.chances[node] = 0.0;
            work += taken.len();
            for edge in taken {
                self.flow.chances[edge.to] += chance * edge.chance;
                moved(Some(edge.to), chance * edge.chance);
            }
        }
        self.sweeps.spend(work)
    }

    fn end_turn(&mut self, onward: Edge, chance: f64) {
        if chance < NEGLIGIBLE {
            self.flow.dropped += chance;
        } else {
            self.next_turn.push((onward.to, chance));
        }
    }

    /// Empties a loop: by algebra if all that goes round comes back to one node, and otherwise by iteration.
    fn drain(&mut self, nodes: &[NodeId]) -> Result<(), OddsError> {
        let mut held = self.held(nodes);
        if held.is_empty() {
            return Ok(());
        }
        let members: FxHashSet<NodeId> = nodes.iter().copied().collect();
        let mut laps_without_exit = 0;
        while held.iter().map(|&(_, chance)| chance).sum::<f64>() >= NEGLIGIBLE {
            let mut escaped = 0.0;
            self.sweep(nodes, |to, chance| {
                escaped += if to.is_some_and(|to| members.contains(&to)) { 0.0 } else { chance };
            })?;
            laps_without_exit = if escaped > 0.0 { 0 } else { laps_without_exit + 1 };
            if laps_without_exit > nodes.len() {
                return Err(OddsError::Endless);
            }
            let before = std::mem::replace(&mut held, self.held(nodes));
            if let (&[(start, entered)], &[(end, returned)]) = (&before[..], &held[..])
                && start == end
                && escaped > 0.0
            {
                // The laps to come are a geometric series, so one lap can carry them all.
                self.flow.chances[start] = returned * entered / escaped;
                self.sweep(nodes, |_, _| {})?;
                self.flow.chances[start] = 0.0;
                return Ok(());
            }
        }
        for (node, chance) in held {
            self.flow.chances[node] = 0.0;
            self.flow.dropped += chance;
        }
        Ok(())
    }

    fn held(&self, nodes: &[NodeId]) -> Vec<(NodeId, f64)> {
        nodes
            .iter()
            .map(|&node| (node, self.flow.chances[node]))
            .filter(|&(_, chance)| chance > 0.0)
            .collect()
    }
}

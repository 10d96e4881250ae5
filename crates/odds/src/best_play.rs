//! Finds each side's best choices by working back from the end of the game.

use rustc_hash::FxHashMap;

use crate::OddsError;
use crate::graph::{Graph, Kind, NodeId, Schedule, Stretch};
use crate::limits::Sweeps;

/// Worths that change by less than this have settled.
const SETTLED: f64 = 1e-15;
/// An option must be better by this much to displace another, so that rounding never decides.
const MARGIN: f64 = 1e-14;

/// The edge to take at each decision.
#[derive(Default)]
pub(crate) struct Strategy {
    /// For each decision, the picks and the number of turns left from which each applies.
    picks: FxHashMap<NodeId, Vec<(u32, usize)>>,
}

impl Strategy {
    /// Each side plays for the most wins less losses. `worth` gives each end's worth to the first side.
    pub fn best(
        graph: &Graph,
        schedule: &Schedule,
        worth: impl Iterator<Item = (NodeId, f64)>,
        turn_limit: u32,
        sweeps: &mut Sweeps,
    ) -> Result<Self, OddsError> {
        let mut now = vec![0.0; graph.len()];
        worth.for_each(|(node, worth)| now[node] = worth);
        let mut search =
            Search { graph, strategy: Self::default(), next_turn: now.clone(), now, turns_left: 0 };
        for turns_left in 0..turn_limit.max(1) {
            search.turns_left = turns_left;
            for stretch in schedule.backwards() {
                match stretch {
                    Stretch::Line(nodes) => _ = search.sweep(nodes, sweeps)?,
                    Stretch::Loop(nodes) => while search.sweep(nodes, sweeps)? > SETTLED {},
                }
            }
            // Once another turn makes no difference, neither will any more.
            if turns_left > 0
                && search.now.iter().zip(&search.next_turn).all(|(a, b)| (a - b).abs() <= SETTLED)
            {
                break;
            }
            search.next_turn.clone_from(&search.now);
        }
        Ok(search.strategy)
    }

    /// The index of the edge to take, when this many turns may follow the present one.
    pub fn pick(&self, node: NodeId, turns_left: u32) -> usize {
        let picks = self.picks.get(&node).into_iter().flatten();
        picks.rev().find(|&&(from, _)| from <= turns_left).map_or(0, |&(_, pick)| pick)
    }
}

struct Search<'a> {
    graph: &'a Graph,
    strategy: Strategy,
    /// What each node is worth to the first side.
    now: Vec<f64>,
    /// The same, with one turn fewer left.
    next_turn: Vec<f64>,
    turns_left: u32,
}

impl Search<'_> {
    /// Works out the worth of each node from those it leads to, and gives the largest change.
    fn sweep(&mut self, nodes: &[NodeId], sweeps: &mut Sweeps) -> Result<f64, OddsError> {
        let (mut change, mut work) = (0.0_f64, nodes.len());
        for &node in nodes {
            let edges = self.graph.edges(node);
            let worth = match self.graph.kind(node) {
                Kind::End | Kind::Unexplored => continue,
                Kind::Chance | Kind::NextTurn => {
                    edges.iter().map(|edge| edge.chance * self.now[edge.to]).sum()
                }
                Kind::Decision(side) => self.decide(node, side),
                Kind::TurnEnd if self.turns_left == 0 => self.now[edges[1].to],
                Kind::TurnEnd => self.next_turn[edges[0].to],
            };
            change = change.max((worth - std::mem::replace(&mut self.now[node], worth)).abs());
            work += edges.len();
        }
        sweeps.spend(work).map(|()| change)
    }

    /// Keeps the earlier pick unless another is better. A side that can win now or later therefore does
    /// not put it off.
    fn decide(&mut self, node: NodeId, side: u8) -> f64 {
        let edges = self.graph.edges(node);
        let gain = |pick: usize| if side == 0 { self.now[edges[pick].to] } else { -self.now[edges[pick].to] };
        let earlier = self.strategy.pick(node, self.turns_left);
        let best = (0..edges.len())
            .fold(earlier, |best, pick| if gain(pick) > gain(best) + MARGIN { pick } else { best });
        if best != earlier {
            self.strategy.picks.entry(node).or_default().push((self.turns_left, best));
        }
        self.now[edges[best].to]
    }
}

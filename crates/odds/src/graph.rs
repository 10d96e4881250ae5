//! The states that play can reach, as a graph. Nothing here knows what a state holds.

use std::ops::Range;

/// The index of a node. Play starts at node 0.
pub(crate) type NodeId = usize;

/// What happens at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Too unlikely to have been played on from, so far.
    Unexplored,
    /// An edge is taken with its chance.
    Chance,
    /// This side picks an edge.
    Decision(u8),
    /// A turn is over, and states do not say which. The first edge starts the next turn, and the second
    /// is taken when there is no next.
    TurnEnd,
    /// The one edge starts another turn, and states say which.
    NextTurn,
    /// Play is over.
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub to: NodeId,
    pub chance: f64,
}

#[derive(Default)]
pub(crate) struct Graph {
    nodes: Vec<(Kind, Range<u32>)>,
    edges: Vec<Edge>,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn add(&mut self, kind: Kind) -> NodeId {
        self.nodes.push((kind, 0..0));
        self.nodes.len() - 1
    }

    /// Says what happens at an unexplored node.
    pub fn connect(&mut self, node: NodeId, kind: Kind, edges: &[Edge]) {
        let start = self.edges.len() as u32;
        self.edges.extend_from_slice(edges);
        self.nodes[node] = (kind, start..self.edges.len() as u32);
    }

    #[inline]
    pub fn kind(&self, node: NodeId) -> Kind {
        self.nodes[node].0
    }

    #[inline]
    pub fn edges(&self, node: NodeId) -> &[Edge] {
        let range = &self.nodes[node].1;
        &self.edges[range.start as usize..range.end as usize]
    }

    /// The edges that do not start a new turn.
    #[inline]
    fn edges_within_turn(&self, node: NodeId) -> &[Edge] {
        &self.edges(node)[usize::from(self.kind(node) == Kind::TurnEnd)..]
    }
}

/// The nodes, ordered so that within a turn play only goes back inside a loop.
pub(crate) struct Schedule {
    nodes: Vec<NodeId>,
    /// Stretches of `nodes`, and whether each is a loop.
    stretches: Vec<(Range<usize>, bool)>,
}

/// Some nodes of a [`Schedule`].
pub(crate) enum Stretch<'a> {
    /// No edge goes back.
    Line(&'a [NodeId]),
    /// Every node can reach every other.
    Loop(&'a [NodeId]),
}

impl Schedule {
    /// Finds the strongly connected components, by Tarjan's method. Nodes are stacked as they are
    /// finished, which leaves each loop in an order with few edges going back.
    pub fn of(graph: &Graph) -> Self {
        const UNSEEN: usize = 0;
        const SCHEDULED: usize = usize::MAX;
        let mut schedule = Self { nodes: Vec::with_capacity(graph.len()), stretches: Vec::new() };
        let mut lowest = vec![UNSEEN; graph.len()];
        let (mut path, mut finished, mut seen) = (Vec::new(), Vec::new(), 0);
        let mut enter = |node: NodeId, lowest: &mut [usize], stacked: usize| {
            seen += 1;
            lowest[node] = seen;
            (node, seen, stacked, graph.edges_within_turn(node))
        };
        for root in 0..graph.len() {
            if lowest[root] == UNSEEN {
                path.push(enter(root, &mut lowest, 0));
            }
            while let Some(&mut (node, number, stacked, ref mut edges)) = path.last_mut() {
                match edges.first() {
                    Some(edge) if lowest[edge.to] == UNSEEN => {
                        path.push(enter(edge.to, &mut lowest, finished.len()))
                    }
                    Some(edge) => {
                        lowest[node] = lowest[node].min(lowest[edge.to]);
                        *edges = &edges[1..];
                    }
                    None => {
                        path.pop();
                        finished.push(node);
                        if lowest[node] == number {
                            schedule.append(graph, &finished[stacked..]);
                            finished.drain(stacked..).for_each(|member| lowest[member] = SCHEDULED);
                        }
                    }
                }
            }
        }
        schedule
    }

    fn append(&mut self, graph: &Graph, component: &[NodeId]) {
        let first = component[0];
        let looped =
            component.len() > 1 || graph.edges_within_turn(first).iter().any(|edge| edge.to == first);
        let start = self.nodes.len();
        self.nodes.extend_from_slice(component);
        match self.stretches.last_mut() {
            Some((line, false)) if !looped => line.end += 1,
            _ => self.stretches.push((start..self.nodes.len(), looped)),
        }
    }

    /// The stretches and their nodes, from the end of play to its start.
    pub fn backwards(&self) -> impl DoubleEndedIterator<Item = Stretch<'_>> {
        self.stretches.iter().map(|(range, looped)| {
            let nodes = &self.nodes[range.clone()];
            if *looped { Stretch::Loop(nodes) } else { Stretch::Line(nodes) }
        })
    }
}

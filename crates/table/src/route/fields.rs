//! Distance fields over the ground's graph, kept in a cache of fixed size.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::ground::{Going, Ground, NodeSet};
use crate::sets::FeatureSet;

const CACHE_BYTES: usize = 4 << 20;
const MOST_SLOTS: usize = 4096;
/// An odd constant whose multiples spread well over 64 bits.
pub(super) const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

/// Everything that the cost of a way depends on.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub ground: &'a Ground,
    pub going: &'a [Going],
    pub pay_tolls: bool,
    /// The nodes that a way may start or end at, but not pass.
    pub closed: &'a NodeSet,
}

impl Terms<'_> {
    pub fn shut(&self) -> FeatureSet {
        (0..self.ground.features().len()).filter(|&feature| self.going[feature].is_shut()).collect()
    }

    pub fn is_closed(&self, node: usize) -> bool {
        node < 2 * self.ground.features().len() && self.closed.contains(node)
    }
}

/// For every node, the cost of the best way to one target and the next node on it.
pub(super) struct Field<'a> {
    pub cost: &'a [f32],
    pub next: &'a [u32],
}

/// The nodes that Dijkstra's algorithm has yet to visit, cheapest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Frontier(BinaryHeap<Reverse<u64>>);

impl Frontier {
    /// Costs are never negative, so their bits sort as they do.
    pub fn push(&mut self, cost: f32, node: usize) {
        self.0.push(Reverse(u64::from(cost.to_bits()) << 32 | node as u64));
    }

    pub fn pop(&mut self) -> Option<(f32, usize)> {
        self.0.pop().map(|Reverse(entry)| (f32::from_bits((entry >> 32) as u32), entry as u32 as usize))
    }
}

/// A direct-mapped cache. Each slot keeps its whole key, so a hit is never a false one.
#[derive(Clone, Debug)]
pub(super) struct Fields {
    nodes: usize,
    slots: usize,
    /// The terms in hand as words, and their hash.
    key: Vec<u64>,
    hash: u64,
    /// Counts the changes of terms. A slot that was used since the last needs no look at its key.
    edition: u64,
    last_used: Vec<u64>,
    /// A different scramble for each word of a key.
    salts: Vec<u64>,
    /// For each slot, its target plus one, or 0 if it is empty.
    targets: Vec<usize>,
    keys: Vec<u64>,
    costs: Vec<f32>,
    nexts: Vec<u32>,
    frontier: Frontier,
}

impl Fields {
    pub fn new(ground: &Ground) -> Self {
        let features = ground.features().len();
        let (nodes, words) = (ground.graph.points.len(), features + (2 * features).div_ceil(64));
        let slots = (CACHE_BYTES / (8 * (nodes + words + 1))).clamp(1, MOST_SLOTS.min(1 + 64 * nodes));
        let links = ground.graph.into.iter().map(Vec::len).sum::<usize>();
        Self {
            nodes,
            slots,
            key: vec![0; words],
            hash: 0,
            edition: 1,
            last_used: vec![0; slots],
            salts: std::iter::successors(Some(SPREAD), |salt| Some((salt ^ salt >> 29).wrapping_mul(SPREAD)))
                .take(words)
                .collect(),
            targets: vec![0; slots],
            keys: vec![0; slots * words],
            costs: vec![0.0; slots * nodes],
            nexts: vec![0; slots * nodes],
            frontier: Frontier(BinaryHeap::with_capacity(links + 1)),
        }
    }

    /// Takes up the terms for the calls to [`field`](Self::field) that follow.
    pub fn adopt(&mut self, terms: &Terms) {
        let (goings, closed) = self.key.split_at_mut(terms.ground.features().len());
        let unpaid = if terms.pay_tolls { 0 } else { u32::MAX };
        let mut differences = 0;
        for (word, going) in goings.iter_mut().zip(terms.going) {
            let toll = (going.toll.to_bits() | unpaid) * u32::from(going.is_shut());
            let new = u64::from(toll) << 32 | u64::from(going.rate.to_bits());
            differences |= std::mem::replace(word, new) ^ new;
        }
        for (word, &new) in closed.iter_mut().zip(terms.closed.words()) {
            differences |= std::mem::replace(word, new) ^ new;
        }
        if differences == 0 {
            return;
        }
        self.edition += 1;
        // Products of half words, which processors can work out several at a time.
        let salted = self.key.iter().zip(&self.salts).map(|(word, salt)| word ^ salt);
        self.hash =
            salted.fold(0, |hash: u64, word| hash.wrapping_add((word >> 32) * u64::from(word as u32)));
    }

    /// The field towards a node, under the terms last adopted.
    pub fn field(&mut self, terms: &Terms, target: usize) -> Field<'_> {
        let mixed = (self.hash ^ self.hash >> 32).wrapping_add(target as u64).wrapping_mul(SPREAD);
        let slot = (((mixed >> 32) * self.slots as u64) >> 32) as usize;
        let key = &mut self.keys[slot * self.key.len()..][..self.key.len()];
        let cost = &mut self.costs[slot * self.nodes..][..self.nodes];
        let next = &mut self.nexts[slot * self.nodes..][..self.nodes];
        if self.targets[slot] != target + 1 || (self.last_used[slot] != self.edition && *key != *self.key) {
            self.targets[slot] = target + 1;
            key.copy_from_slice(&self.key);
            spread(terms, target, cost, next, &mut self.frontier);
        }
        self.last_used[slot] = self.edition;
        Field { cost, next }
    }
}

/// Dijkstra's algorithm, backwards from the target.
fn spread(terms: &Terms, target: usize, costs: &mut [f32], next: &mut [u32], frontier: &mut Frontier) {
    let mut shut = terms.shut();
    // The target may be where a way starts, and a piece can leave a place that has closed around it.
    if let Some(place) = terms.ground.place_of(terms.ground.graph.spot(terms.ground, target)) {
        shut.remove(place);
    }
    costs.fill(f32::INFINITY);
    costs[target] = 0.0;
    frontier.push(0.0, target);
    while let Some((cost, node)) = frontier.pop() {
        if cost > costs[node] || (node != target && terms.is_closed(node)) {
            continue;
        }
        for link in &terms.ground.graph.into[node] {
            if costs[link.from] <= cost {
                continue;
            }
            let through = cost + link.cost(terms.going, shut, terms.pay_tolls);
            if through < costs[link.from] {
                costs[link.from] = through;
                next[link.from] = node as u32;
                frontier.push(through, link.from);
            }
        }
    }
}

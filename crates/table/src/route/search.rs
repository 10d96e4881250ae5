//! The best chain of graph nodes between two spots on a measured table.

use glam::Vec2;

use super::fields::{Fields, Terms};
use super::legs::{Direction, Legs};
use crate::ground::{Graph, Ground, Spot};

/// A way through the graph: where it joins, where it leaves, and its whole cost.
#[derive(Clone, Copy, Debug)]
struct Choice {
    cost: f32,
    entry: usize,
    exit: usize,
    /// The leg that leads to the entry, if the way starts on open ground.
    leg: usize,
}

const NO_WAY: Choice = Choice { cost: f32::INFINITY, entry: 0, exit: 0, leg: 0 };

#[derive(Clone, Debug)]
pub(super) struct Search {
    pub fields: Fields,
    legs: Legs,
    /// The nodes of the way last found, in order.
    pub chain: Vec<usize>,
    /// The nodes where the way might join the graph, each with the best cost onward from there.
    choices: Vec<Choice>,
}

impl Search {
    pub fn new(ground: &Ground) -> Self {
        Self {
            fields: Fields::new(ground),
            legs: Legs::new(ground),
            chain: Vec::with_capacity(ground.graph.points.len()),
            choices: Vec::with_capacity(ground.graph.waypoints.len() + 1),
        }
    }

    /// Fills the chain and gives its cost, which is infinite if there is no way.
    pub fn find(&mut self, terms: &Terms, from: Spot, to: Spot) -> f32 {
        let Terms { ground, going, .. } = *terms;
        self.chain.clear();
        if matches!(to, Spot::Open(point) if ground.barrier_at(point, going).is_some()) {
            return f32::INFINITY;
        }
        if ground
            .place_of(to)
            .is_some_and(|place| going[place].is_shut() && ground.place_of(from) != Some(place))
        {
            return f32::INFINITY;
        }
        self.fields.adopt(terms);
        self.legs.adopt(terms);
        // Links cost the same both ways, and a search towards a node needs only one field.
        if matches!(to, Spot::Open(_)) && !matches!(from, Spot::Open(_)) {
            let cost = self.trace(terms, to, from);
            self.chain.reverse();
            return cost;
        }
        self.trace(terms, from, to)
    }

    fn trace(&mut self, terms: &Terms, from: Spot, to: Spot) -> f32 {
        self.list_entries(terms, from, Graph::node(to));
        match Graph::node(to) {
            Some(node) => offer_exit(&mut self.choices, self.fields.field(terms, node).cost, node, 0.0),
            None => self.offer_exits_to(terms, terms.ground.point_of(to)),
        }
        let best = match from {
            Spot::Open(point) => self.best_from(terms, point),
            _ => self.choices[0],
        };
        if best.cost.is_finite() {
            let next = self.fields.field(terms, best.exit).next;
            let onward = |&node: &usize| (node != best.exit).then(|| next[node] as usize);
            self.chain.extend(std::iter::successors(Some(best.entry), onward));
        }
        best.cost
    }

    fn list_entries(&mut self, terms: &Terms, from: Spot, target: Option<usize>) {
        self.choices.clear();
        if let Some(entry) = Graph::node(from) {
            return self.choices.push(Choice { entry, ..NO_WAY });
        }
        let legs = self.legs.at(terms.ground, terms.ground.point_of(from), Direction::FromPoint);
        let open =
            legs.iter().enumerate().filter(|(_, it)| !terms.is_closed(it.node) || Some(it.node) == target);
        self.choices.extend(open.map(|(leg, it)| Choice { entry: it.node, leg, ..NO_WAY }));
    }

    fn offer_exits_to(&mut self, terms: &Terms, point: Vec2) {
        for leg in self.legs.at(terms.ground, point, Direction::ToPoint) {
            if !terms.is_closed(leg.node)
                && let cost = leg.cost(terms, point, Direction::ToPoint)
                && cost.is_finite()
            {
                offer_exit(&mut self.choices, self.fields.field(terms, leg.node).cost, leg.node, cost);
            }
        }
    }

    /// Tries the entries in order of promise, since testing the first leg is the costly part.
    fn best_from(&mut self, terms: &Terms, point: Vec2) -> Choice {
        let legs = self.legs.at(terms.ground, point, Direction::FromPoint);
        self.choices.retain_mut(|choice| {
            choice.cost += legs[choice.leg].length;
            !legs[choice.leg].is_known_to_be_barred()
        });
        let mut best = NO_WAY;
        while let Some(choice) = self.choices.iter_mut().min_by_key(|choice| choice.cost.to_bits())
            && choice.cost < best.cost
        {
            let leg = &mut legs[choice.leg];
            let cost = choice.cost + (leg.cost(terms, point, Direction::FromPoint) - leg.length);
            if cost < best.cost {
                best = Choice { cost, ..*choice };
            }
            choice.cost = f32::INFINITY;
        }
        best
    }
}

/// Has each choice leave by this exit, if that is cheaper. `costs` is the field towards it.
fn offer_exit(choices: &mut [Choice], costs: &[f32], exit: usize, last_leg: f32) {
    for choice in choices {
        let cost = costs[choice.entry] + last_leg;
        if cost < choice.cost {
            (choice.cost, choice.exit) = (cost, exit);
        }
    }
}

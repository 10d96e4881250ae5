//! Follows every run of dice to its end.

use sandtable_resolver::Setup;

use crate::OddsError;
use crate::best_play::Strategy;
use crate::explore::Explorer;
use crate::flow::Flow;
use crate::graph::{Kind, Schedule};
use crate::limits::{NEGLIGIBLE, RESIDUAL, Sweeps};
use crate::steps::Summary;

/// Every way in which play can end.
pub(crate) struct Enumeration {
    /// Each different summary of an end, and its chance.
    pub ends: Vec<(Vec<i64>, f64)>,
    pub mean_turns: f64,
    /// The chance of the runs that were not followed to an end.
    pub residual: f64,
    pub states: usize,
    pub chose_best: bool,
    pub chose_at_random: bool,
}

/// `worth` says what the summary of an end is worth to the first side, in case players have decisions.
///
/// A counter with no ceiling has endlessly many states, so unlikely states are left unexplored. If too
/// much probability then comes to rest on them, the search goes on from there.
pub(crate) fn enumerate(
    setup: &Setup,
    summary: Summary,
    worth: fn(&[i64]) -> f64,
) -> Result<Enumeration, OddsError> {
    let program = &setup.program;
    // What is unlikely depends on the players' decisions, and those depend on all that could happen.
    let has_decisions = program.trial.is_none() && !(program.menus.is_empty() && program.choices.is_empty());
    let cutoff = if has_decisions { 0.0 } else { NEGLIGIBLE };
    let mut explorer = Explorer::new(setup, summary);
    let sweeps = &mut Sweeps::default();
    let mut frontier = vec![(0, 1.0)];
    loop {
        explorer.explore(&frontier, cutoff)?;
        let (graph, horizon) = (&explorer.graph, explorer.horizon());
        let schedule = Schedule::of(graph);
        sweeps.spend_on_schedule(graph)?;
        let nodes = |kind| (0..graph.len()).filter(move |&node| graph.kind(node) == kind);
        let chose_best =
            has_decisions && [0, 1].iter().any(|&side| nodes(Kind::Decision(side)).next().is_some());
        let strategy = if chose_best {
            let worths = nodes(Kind::End).map(|node| (node, worth(explorer.result(node))));
            Strategy::best(graph, &schedule, worths, horizon, sweeps)?
        } else {
            Strategy::default()
        };
        let flow = Flow::through(graph, &schedule, &strategy, horizon, sweeps)?;
        let resting =
            |kind| nodes(kind).map(|node| (node, flow.chances[node])).filter(|&(_, chance)| chance > 0.0);
        frontier = resting(Kind::Unexplored).collect();
        let unexplored = frontier.iter().fold(0.0, |sum, (_, chance)| sum + chance);
        if unexplored < RESIDUAL {
            return Ok(Enumeration {
                ends: resting(Kind::End)
                    .map(|(node, chance)| (explorer.result(node).to_vec(), chance))
                    .collect(),
                mean_turns: flow.turns,
                residual: unexplored + flow.dropped,
                states: graph.len(),
                chose_best,
                chose_at_random: explorer.chose_at_random,
            });
        }
    }
}

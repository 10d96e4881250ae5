//! Fits the veteran's weights by self-play, and prints them for `crates/ai/src/weights.rs`.
//!
//!     cargo bench --bench fit -- [STEPS]
//!
//! It leaves out skirmishes, where instinct corrects the weights: train that again afterwards.
//! Each step nudges every weight up or down at random, plays a few games with the nudges and a few on the
//! same dice with their opposites, and moves towards whichever did better (Spall's SPSA). Games in which
//! the veteran is not yet clearly ahead of a novice or a plan of one line are played more often.

mod common;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sandtable::{Level, Scenario};
use sandtable_ai::{Lore, Match, Weights};
use sandtable_resolver::{Game, Verdict};
use serde_json::Value;

use crate::common::{PLANS, UNPLANNED};

/// The nudge and the first step, in the logarithm of a weight.
const NUDGE: f64 = 0.25;
const STEP: f64 = 0.008;
const GAMES_A_TRY: u64 = 3;
/// What a whole army's lead in losses counts for, beside a win.
const LOSSES: f64 = 0.4;
/// How fast a running mean forgets.
const FORGETTING: f64 = 0.02;
/// A task is played more often by this much for each point by which it falls short of leading by `LEAD`.
const CATCHING_UP: f64 = 60.0;
const LEAD: f64 = 0.07;

/// One side of a scenario, with a running mean of how it does.
struct Seat {
    players: Match<'static>,
    side: usize,
    mean: f64,
}

impl Seat {
    fn new(scenario: Scenario, side: usize, levels: [Level; 2]) -> Self {
        let setup = &Box::leak(Box::new(scenario)).setup;
        let profiles = [0, 1].map(|it| levels[usize::from(it != side)].into());
        Self { players: Match::new(setup, Box::leak(Box::new(Lore::new(setup))), profiles), side, mean: 0.5 }
    }

    /// The side's share of the win, and a little for its lead in losses.
    fn play(&mut self, [own, enemy]: [Weights; 2], seed: u64) -> f64 {
        self.players.set_weights(self.side, own);
        self.players.set_weights(1 - self.side, enemy);
        let full = strengths(&mut Game::new(self.players.game().setup()));
        let results = (0..GAMES_A_TRY).map(|game| {
            let win = match self.players.play(seed, game, &mut ()).expect("the game should play").verdict {
                Verdict::Win(winner) => f64::from(winner == self.side),
                _ => 0.5,
            };
            let left = strengths(self.players.game());
            win + LOSSES * (left[self.side] / full[self.side] - left[1 - self.side] / full[1 - self.side])
        });
        let result = results.sum::<f64>() / GAMES_A_TRY as f64;
        self.mean += FORGETTING * (result - self.mean);
        result
    }
}

fn strengths(game: &mut Game<'_>) -> [f64; 2] {
    let (setup, units) = (game.setup(), game.state().in_play() | game.state().waiting());
    [0, 1]
        .map(|side| (units & setup.side_slots(side)).iter().map(|it| game.strength(it).unwrap_or(0.0)).sum())
}

/// A seat to do well in, and the simpler players whom the veteran should outdo there.
struct Task {
    seat: Seat,
    rivals: Vec<Seat>,
}

impl Task {
    fn need(&self) -> f64 {
        let shortfall = self.rivals.iter().map(|it| it.mean + LEAD - self.seat.mean).fold(0.0, f64::max);
        1.0 + CATCHING_UP * shortfall.min(2.0 * LEAD)
    }
}

fn tasks() -> Vec<Task> {
    let [_, novice, veteran, _] = Level::ALL;
    let mut tasks = Vec::new();
    for name in common::bundled().into_iter().chain(common::fixtures("practice")) {
        let Some((inputs, scenario)) =
            common::open(&name).filter(|(_, it)| !Lore::new(&it.setup).is_skirmish())
        else {
            continue;
        };
        for side in 0..2 {
            let usual = |levels| Seat::new(common::open(&name).expect("it has opened").1, side, levels);
            let planned = |orders| {
                Some(Seat::new(common::planned(&inputs, &scenario, side, orders)?, side, [veteran; 2]))
            };
            tasks.push(Task { seat: usual([veteran; 2]), rivals: vec![usual([novice, veteran])] });
            tasks.push(Task { seat: usual([veteran, novice]), rivals: Vec::new() });
            let rivals = PLANS.into_iter().filter_map(|(_, orders)| planned(orders)).collect();
            tasks.extend(planned(UNPLANNED).map(|seat| Task { seat, rivals }));
        }
    }
    tasks
}

/// The fitted weights, each multiplied by e to the power of the next of some numbers, and how many there are.
fn weights_at(powers: impl IntoIterator<Item = f64>) -> (Weights, usize) {
    fn visit(value: &mut Value, change: &mut impl FnMut(f64) -> f64) {
        match value {
            Value::Object(fields) => fields.values_mut().for_each(|field| visit(field, change)),
            _ => *value = change(value.as_f64().expect("a weight is a number")).into(),
        }
    }
    let (mut powers, mut count) = (powers.into_iter(), 0);
    let mut value = serde_json::to_value(Weights::FITTED).expect("weights are plain data");
    visit(&mut value, &mut |weight| {
        count += 1;
        weight * powers.next().unwrap_or(0.0).exp()
    });
    (serde_json::from_value(value).expect("only numbers have changed"), count)
}

fn main() {
    let steps: u32 = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(50_000);
    let (mut tasks, mut chance) = (tasks(), Pcg64Mcg::seed_from_u64(1));
    let mut powers = vec![0.0; weights_at([]).1];
    for step in 0..steps {
        let mut ticket = chance.random::<f64>() * tasks.iter().map(Task::need).sum::<f64>();
        let drawn = tasks.iter().position(|task| {
            ticket -= task.need();
            ticket <= 0.0
        });
        let (task, seed) = (&mut tasks[drawn.unwrap_or(0)], chance.random());
        let signs: Vec<f64> = powers.iter().map(|_| if chance.random() { 1.0 } else { -1.0 }).collect();
        let nudged = |by: f64| weights_at(powers.iter().zip(&signs).map(|(power, sign)| power + sign * by)).0;
        let [up, down] = [NUDGE, -NUDGE].map(|by| task.seat.play([nudged(by), nudged(0.0)], seed));
        if step % 3 == 0 {
            task.rivals.iter_mut().for_each(|rival| _ = rival.play([nudged(0.0); 2], seed));
        }
        let size = STEP * (1.0 - f64::from(step) / f64::from(steps));
        powers.iter_mut().zip(&signs).for_each(|(power, sign)| *power += size * (up - down) * sign);
    }
    println!("{:#.2?}", weights_at(powers).0);
}

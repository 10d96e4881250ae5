//! Trains the veteran's instinct on the practice games, and writes `src/instinct/network.json`.
//!
//!     cargo bench -p sandtable-ai --bench train -- [ROUNDS] [afresh] [GAME]...
//!
//! In each round it plays every game once against a novice and once against itself, and then takes a step
//! towards the orders that went better than expected. It goes on from the present network, unless `afresh`.
//! The games that are named are left out, so that they can show what carries over to new rules.

mod course;
mod descent;

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use sandtable_ai::instinct::Network;
use sandtable_scenario::Inputs;

use crate::course::Course;
use crate::descent::Learner;

/// Paths are from this crate's folder, in which Cargo runs a benchmark.
const NETWORK: &str = "src/instinct/network.json";
const PRACTICE: &str = "../../tests/fixtures/practice";
const BUNDLED: [&str; 2] = ["hill-road", "mirror"];

const ROUNDS: u32 = 10_000;
/// The first step, afresh and when going on. It falls to nothing by the last round.
const STEPS: [f32; 2] = [0.02, 0.008];
const DECAY: f32 = 0.02;
const ROUNDS_A_LINE: u32 = 500;

fn games() -> Result<Vec<Inputs>, Box<dyn Error>> {
    let mut paths = fs::read_dir(PRACTICE)?.map(|it| Ok(it?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    paths.extend(BUNDLED.map(PathBuf::from));
    Ok(paths.iter().map(|path| Inputs::open(path).map_err(|it| it.to_string())).collect::<Result<_, _>>()?)
}

fn sum(mut total: Network, mut more: Network) -> Network {
    total.weights().zip(more.weights()).for_each(|(total, more)| *total += *more);
    total
}

fn main() -> Result<(), Box<dyn Error>> {
    let has = |word: &str| std::env::args().any(|it| it == word);
    let rounds = std::env::args().find_map(|it| it.parse().ok()).unwrap_or(ROUNDS);
    let step = STEPS[usize::from(!has("afresh"))];
    let mut learner = Learner::thorough(match has("afresh") {
        true => Network::untrained(&mut Pcg64Mcg::seed_from_u64(0)),
        false => Network::from_json(&fs::read_to_string(NETWORK)?)?,
    });
    let games = games()?.into_par_iter().enumerate().filter(|(_, game)| !has(game.name()));
    let mut courses: Vec<_> = games.filter_map(|(seed, game)| Course::new(&game, seed as u64)).collect();
    let mut wins = 0.0;
    for round in 1..=rounds {
        let network = Arc::new(learner.network.clone());
        let (gradients, results): (Vec<_>, Vec<f32>) =
            courses.par_iter_mut().with_max_len(1).map(|course| course.practise(&network)).unzip();
        let size = step * (1.0 - round as f32 / rounds as f32);
        learner.step(gradients.into_iter().fold(Network::default(), sum), size, DECAY);
        wins += results.iter().sum::<f32>() / results.len() as f32;
        if round % ROUNDS_A_LINE == 0 {
            println!("Round {round}: {:.1} against novices", 100.0 * wins / ROUNDS_A_LINE as f32);
            wins = 0.0;
        }
    }
    Ok(fs::write(NETWORK, learner.network.to_json())?)
}

//! Practice at one game, in several versions.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sandtable_ai::instinct::{Lesson, Network};
use sandtable_ai::{Level, Lore, Match};
use sandtable_resolver::{Game, Verdict};
use sandtable_rules::Domain;
use sandtable_scenario::{Inputs, Scenario, Settings};

use crate::descent::Learner;

/// All but one have other parameters and another turn limit.
const VERSIONS: usize = 6;
/// A draw is worth less than half a win, or two pupils could learn to stand off.
const DRAW: f32 = 0.3;
/// What a lead in points and one in strength count for, beside a win.
const POINTS: f32 = 0.4;
const STRENGTH: f32 = 0.2;
/// How much of the credit for a surprise passes back to the decision before.
const CREDIT: f32 = 0.9;
/// What it is worth to keep a decision open, so that other orders go on being tried.
const VARIETY: f32 = 0.002;
const CRITIC_STEP: f32 = 0.001;
/// A smaller pull is not worth working out.
const LEAST_PULL: f32 = 2e-4;

/// Practice against one kind of opponent.
struct Class {
    versions: Vec<Match<'static>>,
    /// Which sides are learning, in each.
    pupils: Vec<[bool; 2]>,
    /// Learns how well a player can expect to do, so that a decision gets credit only for the difference.
    critic: Learner,
}

pub struct Course {
    /// Against novices, and against itself.
    classes: [Class; 2],
    chance: Pcg64Mcg,
}

/// The scenario with some of its numbers drawn from their ranges, if it can be played so.
fn version(inputs: &Inputs, usual: &Scenario, chance: &mut Pcg64Mcg) -> Option<Scenario> {
    let turns = usual.setup.scene.turn_limit + chance.random_range(0..4) - 1;
    let mut settings = Settings::default().with("turn_limit", turns);
    for parameter in usual.parameters.iter().map(|it| &it.parameter) {
        let value = match parameter.domain {
            _ if chance.random() => continue,
            Domain::Whole { low, high } => chance.random_range(low..=high),
            Domain::Distance { low, high } => chance.random_range(low..=high).round() as i64,
            _ => continue,
        };
        settings = settings.with(&parameter.name, value);
    }
    Scenario::load(inputs, &settings).ok()
}

impl Course {
    /// A course, if the game is a skirmish.
    pub fn new(inputs: &Inputs, seed: u64) -> Option<Self> {
        let mut chance = Pcg64Mcg::seed_from_u64(seed);
        let usual = Scenario::load(inputs, &Settings::default()).unwrap_or_else(|it| panic!("{it}"));
        let mut scenarios: Vec<_> =
            (1..VERSIONS).filter_map(|_| version(inputs, &usual, &mut chance)).collect();
        scenarios.push(usual);
        let setups =
            scenarios.leak().iter().map(|it| (&it.setup, &*Box::leak(Box::new(Lore::new(&it.setup)))));
        let setups: Vec<_> = setups.filter(|(_, lore)| lore.is_skirmish()).collect();
        let classes = [&[[true, false], [false, true]][..], &[[true, true]]].map(|seatings| {
            let tables = setups.iter().flat_map(|&setup| seatings.iter().map(move |&pupils| (setup, pupils)));
            let level = |is_pupil| if is_pupil { Level::Veteran } else { Level::Novice }.into();
            let (versions, pupils) = tables
                .map(|((setup, lore), pupils)| (Match::new(setup, lore, pupils.map(level)), pupils))
                .unzip();
            Class { versions, pupils, critic: Learner::plain(Network::untrained(&mut chance)) }
        });
        (!setups.is_empty()).then_some(Self { classes, chance })
    }

    /// Plays a game in each class. Gives the way to do better, and the share of the win against the novice.
    pub fn practise(&mut self, network: &Arc<Network>) -> (Network, f32) {
        let mut gradient = Network::default();
        let wins = self.classes.each_mut().map(|class| class.play(network, &mut gradient, &mut self.chance));
        (gradient, wins[0])
    }
}

impl Class {
    fn play(&mut self, network: &Arc<Network>, gradient: &mut Network, chance: &mut Pcg64Mcg) -> f32 {
        let table = chance.random_range(0..self.versions.len());
        let (players, pupils) = (&mut self.versions[table], (0..2).filter(|&it| self.pupils[table][it]));
        for side in pupils.clone() {
            players.set_instinct(side, network);
            *players.lesson(side) = Some(Lesson::default());
        }
        let verdict = players.play(chance.random(), 1, &mut ()).expect("the game should play").verdict;
        let (mut win, mut criticism) = (DRAW, Network::default());
        let share = 1.0 / pupils.clone().count() as f32;
        for side in pupils {
            if let Verdict::Win(winner) = verdict {
                win = f32::from(winner == side);
            }
            let (lesson, result) = (players.lesson(side).take(), win - 0.5 + margin(players.game(), side));
            let lesson = lesson.expect("it was given one");
            let credits = credits(&lesson, result, &self.critic.network, &mut criticism);
            reinforce(&lesson, &credits, share, network, gradient);
        }
        self.critic.step(criticism, CRITIC_STEP, 0.0);
        win
    }
}

/// What a side's leads in points and in strength are worth.
fn margin(game: &mut Game<'_>, side: usize) -> f32 {
    let (setup, units) = (game.setup(), game.state().in_play() | game.state().waiting());
    let sides = [side, 1 - side];
    let points = sides.map(|side| game.score(side).ok().flatten().unwrap_or(0.0));
    let strengths =
        sides.map(|side| (units & setup.side_slots(side)).iter().flat_map(|it| game.strength(it)).sum());
    let lead = |[own, enemy]: [f64; 2]| ((own - enemy) / (own.abs() + enemy.abs() + 4.0)) as f32;
    POINTS * lead(points) + STRENGTH * lead(strengths)
}

/// How much better the game went after each decision than the critic expected (Schulman's generalised
/// advantage). Adds the way for the critic to expect better.
fn credits(lesson: &Lesson, result: f32, critic: &Network, criticism: &mut Network) -> Vec<f32> {
    let (mut credits, mut later, mut credit) = (vec![0.0; lesson.picks.len()], result, 0.0);
    for (pick, slot) in lesson.picks.iter().zip(&mut credits).rev() {
        let cues = &lesson.seen[lesson.seen[pick.options[0].0].1].0;
        let excitement = critic.excitement(cues);
        let expected = Network::answer(&excitement);
        credit = later - expected + CREDIT * credit;
        (*slot, later) = (credit, expected);
        criticism.add_pull(cues, &excitement, credit);
    }
    credits
}

/// Adds the way to make each decision likelier in proportion to its credit (Williams's REINFORCE).
fn reinforce(lesson: &Lesson, credits: &[f32], share: f32, network: &Network, gradient: &mut Network) {
    let mut pulls = vec![0.0; lesson.seen.len()];
    for (pick, credit) in lesson.picks.iter().zip(credits) {
        let surprise = |chance: f32| -chance.max(f32::MIN_POSITIVE).ln();
        let entropy: f32 = pick.options.iter().map(|it| it.1 * surprise(it.1)).sum();
        for &(seen, chance) in &pick.options {
            let pull = credit * (f32::from(seen == pick.taken) - chance)
                + VARIETY * chance * (surprise(chance) - entropy);
            pulls[seen] += pull;
            pulls[lesson.seen[seen].1] -= pull;
        }
    }
    for ((cues, _), pull) in lesson.seen.iter().zip(pulls).filter(|(_, pull)| pull.abs() > LEAST_PULL) {
        gradient.add_pull(cues, &network.excitement(cues), pull * share);
    }
}

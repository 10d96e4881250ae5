//! Random bits that depend only on who rolls, for which rule, and when.

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashMap;

/// 2^64 over the golden ratio.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The key of a name, the same on every platform.
pub fn key(name: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(name.as_bytes())
}

/// One well-mixed seed from several values. Their order matters.
#[inline]
pub fn mix(parts: &[u64]) -> u64 {
    parts.iter().fold(GOLDEN, |mixed, &part| absorb(mixed, part))
}

/// A step of SplitMix64: for a given `mixed`, different parts give different, unrelated results.
#[inline]
fn absorb(mixed: u64, part: u64) -> u64 {
    let mut bits = mixed.wrapping_add(part.wrapping_mul(GOLDEN));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A stream of dice for every pair of a rule and a subject. An extra roll, rule or subject leaves all
/// other dice alone, which is what lets two variants of a game be compared on the same luck.
#[derive(Clone, Debug)]
pub struct Streams {
    streams: Box<[Stream]>,
    subjects: usize,
    game_key: u64,
    games_begun: u64,
}

#[derive(Clone, Copy, Debug)]
struct Stream {
    key: u64,
    /// The game and turn that `rolls` counts. In any other it is stale, so nothing needs clearing.
    stamp: (u64, u32),
    rolls: u32,
}

impl Streams {
    /// Takes the [`key`] of each rule and subject. Namesakes get different dice, by their order.
    pub fn new(rules: &[u64], subjects: &[u64]) -> Self {
        let subjects = distinct(subjects);
        let stream = |rule, subject| Stream { key: mix(&[rule, subject]), stamp: (0, 0), rolls: 0 };
        let streams = distinct(rules)
            .into_iter()
            .flat_map(|rule| subjects.iter().map(move |&subject| stream(rule, subject)))
            .collect();
        Self { streams, subjects: subjects.len(), game_key: 0, games_begun: 0 }
    }

    /// Starts the dice of one game, whatever was played before.
    #[inline]
    pub fn begin_game(&mut self, seed: u64, game: u64) {
        self.game_key = mix(&[seed, game]);
        self.games_begun += 1;
    }

    /// The bits of a rule's next roll for a subject. Within a game, `turn` must never go back.
    #[inline]
    pub fn next(&mut self, turn: u32, rule: usize, subject: usize) -> u64 {
        debug_assert!(subject < self.subjects);
        let stream = &mut self.streams[rule * self.subjects + subject];
        let stamp = (self.games_begun, turn);
        let rolls = if stream.stamp == stamp { stream.rolls } else { 0 };
        (stream.stamp, stream.rolls) = (stamp, rolls.wrapping_add(1));
        let high = absorb(self.game_key, stream.key);
        let low = absorb(high, u64::from(turn) << 32 | u64::from(rolls));
        Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)).next_u64()
    }
}

/// The keys, each mixed with how often it has come before.
fn distinct(keys: &[u64]) -> Vec<u64> {
    let mut seen = FxHashMap::default();
    keys.iter()
        .map(|&key| mix(&[key, *seen.entry(key).and_modify(|times| *times += 1).or_insert(0)]))
        .collect()
}

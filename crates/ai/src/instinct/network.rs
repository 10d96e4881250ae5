//! A network with one hidden layer. It does plain arithmetic in a fixed order, so every processor agrees.

use std::sync::{Arc, LazyLock};

use enum_map::{EnumMap, enum_len};
use glam::Vec4;
use indexmap::IndexMap;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::{Cue, Cues};

const CUES: usize = enum_len::<Cue>();
/// How many opinions a network holds. Each has two neurons: one for what it says, and one for when it applies.
const OPINIONS: usize = 16;

/// A value for each neuron: first those that speak, and then their gates.
pub type Layer = [f32; 2 * OPINIONS];

static TRAINED: LazyLock<Arc<Network>> =
    LazyLock::new(|| Arc::new(Network::from_json(include_str!("network.json")).expect("training wrote it")));

/// Weights.
#[derive(Clone, Debug, Default)]
pub struct Network {
    /// From each cue to each neuron.
    input: EnumMap<Cue, Layer>,
}

impl Network {
    /// The one that veterans use.
    pub fn trained() -> Arc<Self> {
        Arc::clone(&TRAINED)
    }

    /// One that says nothing, with gates that differ so that its opinions can.
    pub fn untrained(chance: &mut Pcg64Mcg) -> Self {
        let mut network = Self::default();
        let gates = network.input.values_mut().flat_map(|row| &mut row[OPINIONS..]);
        gates.for_each(|weight| *weight = chance.random_range(-0.4..0.4));
        network
    }

    /// Every weight, cue by cue.
    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.input.values_mut().flatten()
    }

    /// Reads weights by the names of their cues. A cue that is not named has none, so training can add one.
    pub fn from_json(text: &str) -> serde_json::Result<Self> {
        let rows: IndexMap<&str, Layer> = serde_json::from_str(text)?;
        let row = |name: &str| rows.get(name).copied().unwrap_or_default();
        Ok(Self { input: EnumMap::from_fn(|cue| row(&format!("{cue:?}"))) })
    }

    /// Writes them to three places, a cue to a line.
    pub fn to_json(&self) -> String {
        let lines: Vec<_> = self.input.iter().map(|(cue, row)| format!("\"{cue:?}\": {row:.3?}")).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }

    /// What each neuron makes of some cues.
    pub fn excitement(&self, cues: &Cues) -> Layer {
        self.excitement_after(Layer::default(), &Cues::default(), cues)
    }

    /// The same, given what they made of other cues. That is quicker if few differ.
    #[inline]
    pub fn excitement_after(&self, mut layer: Layer, before: &Cues, cues: &Cues) -> Layer {
        let (before, cues) = (before.as_array(), cues.as_array());
        let mut left = differing(before, cues);
        while let Some(index) = left.lowest_one().map(|it| it as usize) {
            let (change, weights) = (cues[index] - before[index], &self.input.as_array()[index]);
            layer.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * change);
            left &= left - 1;
        }
        layer
    }

    /// The sum of the opinions, each as far as its gate is open.
    #[inline]
    pub fn answer(layer: &Layer) -> f32 {
        let opinions: [f32; OPINIONS] = std::array::from_fn(|it| layer[it] * opening(layer[OPINIONS + it]));
        opinions.iter().sum()
    }

    /// Treats these weights as a gradient, and adds the way to raise another network's answer, times a pull.
    /// `excitement` is what that network made of the cues.
    pub fn add_pull(&mut self, cues: &Cues, excitement: &Layer, pull: f32) {
        let mut back = Layer::default();
        for opinion in 0..OPINIONS {
            let (said, gate) = (excitement[opinion], excitement[OPINIONS + opinion]);
            back[opinion] = pull * opening(gate);
            back[OPINIONS + opinion] = pull * said * 0.5 / ((1.0 + gate.abs()) * (1.0 + gate.abs()));
        }
        for (row, cue) in self.input.values_mut().zip(cues.values()).filter(|(_, cue)| **cue != 0.0) {
            row.iter_mut().zip(&back).for_each(|(sum, back)| *sum += cue * back);
        }
    }
}

/// A bit for each cue that differs. Which do is hard to predict, so they are compared four at a time.
#[inline]
fn differing(before: &[f32; CUES], after: &[f32; CUES]) -> u128 {
    const { assert!(CUES <= u128::BITS as usize) };
    (0..CUES.div_ceil(4)).map(|four| (4 * four).min(CUES - 4)).fold(0, |bits, first| {
        let [before, after] = [before, after].map(|cues| Vec4::from_slice(&cues[first..]));
        bits | u128::from(before.cmpne(after).bitmask()) << first
    })
}

/// How far open a gate is, from 0 to 1.
#[inline]
fn opening(excitement: f32) -> f32 {
    0.5 + 0.5 * excitement / (1.0 + excitement.abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn some_cues(seed: u128) -> Cues {
        let mut chance = Pcg64Mcg::new(seed);
        Cues::from_fn(|_| if chance.random() { chance.random_range(-1.0..1.0) } else { 0.0 })
    }

    #[test]
    fn the_trained_file_has_every_cue_and_no_other() {
        assert_eq!(Network::trained().to_json(), include_str!("network.json"));
    }

    #[test]
    fn going_on_from_other_cues_gives_the_same_answer() {
        let (network, before, cues) = (Network::trained(), some_cues(1), some_cues(3));
        let quick = Network::answer(&network.excitement_after(network.excitement(&before), &before, &cues));
        assert!((quick - Network::answer(&network.excitement(&cues))).abs() < 1e-3);
    }

    #[test]
    fn a_pull_is_the_slope_of_the_answer() {
        const STEP: f32 = 1e-5;
        let (mut network, mut gradient, cues) = (Network::clone(&TRAINED), Network::default(), some_cues(5));
        let before = network.excitement(&cues);
        gradient.add_pull(&cues, &before, 1.0);
        network.weights().zip(gradient.weights()).for_each(|(weight, slope)| *weight += STEP * *slope);
        let expected: f32 = gradient.weights().map(|slope| STEP * *slope * *slope).sum();
        let rise = Network::answer(&network.excitement(&cues)) - Network::answer(&before);
        assert!((rise / expected - 1.0).abs() < 0.05, "{rise} against {expected}");
    }
}

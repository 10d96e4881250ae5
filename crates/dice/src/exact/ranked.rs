//! Pools in which a die's rank matters: a sweep down the faces, with a layer for each.
//!
//! At each face the sweep decides how many of the dice still left show it. Dice are so placed in rank
//! order, and it is known at once whether each is kept and whether it beats its partner. A throw always
//! ends with as many unexploded dice as it began with, so once the number of explosions is fixed, each
//! kind of die is a plain handful.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::scores::{Budget, Scores};
use super::{Hand, NEGLIGIBLE, Roll, pick};
use crate::{DiceError, Reading};

const UNEXPLODED: usize = 0;
const EXPLODED: usize = 1;
const OPPOSING: usize = 2;

/// A number of dice of each kind.
type Counts = [usize; 3];
/// The score so far, for each count of the dice placed.
type Layer = BTreeMap<Counts, Scores>;

pub(super) fn scores(roll: &Roll, budget: &mut Budget) -> Result<Scores, DiceError> {
    let mut total = Scores::default();
    for (scores, chance) in by_explosions(roll, budget)? {
        total.add(&scores, 0, chance, budget)?;
    }
    Ok(total)
}

pub(super) fn hand(roll: &Roll, result: i64, rng: &mut Pcg64) -> Option<Hand> {
    let cases = by_explosions(roll, &mut Budget::default()).ok()?;
    let explosions =
        pick(cases.iter().map(|(scores, chance)| chance * scores.chance(result)).enumerate(), rng)?;
    let mut faces = Sweep::new(roll, explosions).faces(result, rng)?;
    faces.iter_mut().for_each(|faces| faces.shuffle(rng));
    let [mut ours, exploded, opposing] = faces;
    // Every order is as likely as any other, provided that the last die does not explode.
    let last = ours.pop();
    ours.extend(exploded);
    ours.shuffle(rng);
    ours.extend(last);
    let chains = ours.split_inclusive(|&face| !roll.pool.explodes(face)).map(<[i64]>::to_vec).collect();
    Some(Hand { chains, opposing })
}

/// For no explosions, one, and so on: the scores in that case, and its (negative binomial) chance.
fn by_explosions(roll: &Roll, budget: &mut Budget) -> Result<Vec<(Scores, f64)>, DiceError> {
    let explosion = roll.explosion_chance();
    let mut chance = (0..roll.dice).fold(1.0, |chance, _| chance * (1.0 - explosion));
    if !f64::is_normal(chance) {
        return Err(DiceError::TooComplex);
    }
    let mut cases = Vec::new();
    loop {
        let explosions = cases.len();
        let sweep = Sweep::new(roll, explosions);
        let scores = sweep.layers(budget)?.pop().and_then(|mut layer| layer.remove(&sweep.dice));
        cases.push((scores.unwrap_or_default(), chance));
        let ratio = explosion * (roll.dice + explosions) as f64 / (explosions + 1) as f64;
        chance *= ratio;
        // The ratios only fall, so a geometric series bounds all that is left.
        if chance < NEGLIGIBLE * (1.0 - ratio) {
            return Ok(cases);
        }
    }
}

/// One face, for one kind of die.
struct Stage {
    face: i64,
    kind: usize,
    /// The chance that such a die shows this face, given that it shows none higher.
    share: f64,
}

impl Stage {
    /// For each number of dice up to `most`, the chances that none, one and so on show the face.
    fn binomials(&self, most: usize) -> Vec<Vec<f64>> {
        let mut rows = vec![vec![1.0]];
        for dice in 0..most {
            let mut row = vec![0.0; dice + 2];
            for (showing, chance) in rows[dice].iter().enumerate() {
                row[showing] += chance * (1.0 - self.share);
                row[showing + 1] += chance * self.share;
            }
            rows.push(row);
        }
        rows
    }
}

/// A roll with a given number of explosions.
struct Sweep<'a> {
    roll: &'a Roll<'a>,
    dice: Counts,
    kept: Range<usize>,
    stages: Vec<Stage>,
}

impl<'a> Sweep<'a> {
    fn new(roll: &'a Roll, explosions: usize) -> Self {
        let dice = [roll.dice, explosions, roll.opposing];
        let kind_of = |face| if roll.pool.explodes(face) { EXPLODED } else { UNEXPLODED };
        let ours = roll.standing_ways().into_iter().map(|(face, ways)| (face, kind_of(face), ways));
        let theirs = roll.plain_ways().into_iter().map(|(face, ways)| (face, OPPOSING, ways));
        let mut ways_so_far = [0; 3];
        let mut stages = Vec::new();
        for (face, kind, ways) in ours.chain(theirs).filter(|&(_, kind, _)| dice[kind] > 0) {
            ways_so_far[kind] += ways;
            stages.push(Stage { face, kind, share: ways as f64 / ways_so_far[kind] as f64 });
        }
        // Of two paired dice the one placed first wins, so whoever wins ties goes first at each face.
        let winning_ties = roll.pool.reading == Reading::Against { winning_ties: true };
        stages.sort_by_key(|stage| (-stage.face, (stage.kind == OPPOSING) == winning_ties));
        Self { roll, dice, kept: roll.pool.keep.ranks(roll.dice + explosions), stages }
    }

    /// What it adds to the score if `showing` more dice show the stage's face.
    fn gain(&self, stage: &Stage, placed: Counts, showing: usize) -> i64 {
        if stage.kind == OPPOSING {
            return 0;
        }
        let Range { mut start, mut end } = self.kept;
        if let Reading::Against { .. } = self.roll.pool.reading {
            end = end.min(start + self.dice[OPPOSING]);
            start += placed[OPPOSING];
        }
        let rank = placed[UNEXPLODED] + placed[EXPLODED];
        (rank.max(start)..end.min(rank + showing)).len() as i64 * self.roll.score(stage.face)
    }

    /// The layer before each stage, and the one after the last.
    fn layers(&self, budget: &mut Budget) -> Result<Vec<Layer>, DiceError> {
        budget.spend(100 * self.roll.pool.die.faces.len())?;
        let mut layers = vec![Layer::from([([0; 3], Scores::only(0, 1.0))])];
        for (index, stage) in self.stages.iter().enumerate() {
            let dice = self.dice[stage.kind];
            budget.spend(dice * dice)?;
            let binomials = stage.binomials(dice);
            let mut next = Layer::new();
            for (&placed, scores) in &layers[index] {
                let chances = binomials[dice - placed[stage.kind]].iter().enumerate();
                for (showing, &chance) in chances.filter(|&(_, &chance)| chance > 0.0) {
                    let mut after = placed;
                    after[stage.kind] += showing;
                    next.entry(after).or_default().add(
                        scores,
                        self.gain(stage, placed, showing),
                        chance,
                        budget,
                    )?;
                }
            }
            layers.push(next);
        }
        Ok(layers)
    }

    /// Faces for each kind of die that give this score.
    fn faces(&self, mut score: i64, rng: &mut Pcg64) -> Option<[Vec<i64>; 3]> {
        let layers = self.layers(&mut Budget::default()).ok()?;
        let mut faces: [Vec<i64>; 3] = Default::default();
        let mut placed = self.dice;
        for (stage, layer) in self.stages.iter().zip(&layers).rev() {
            let dice = self.dice[stage.kind];
            let binomials = stage.binomials(dice);
            let options = (0..=placed[stage.kind]).filter_map(|showing| {
                let mut before = placed;
                before[stage.kind] -= showing;
                let earlier = score - self.gain(stage, before, showing);
                let chance =
                    layer.get(&before)?.chance(earlier) * binomials[dice - before[stage.kind]][showing];
                Some(((showing, earlier), chance))
            });
            let (showing, earlier) = pick(options, rng)?;
            faces[stage.kind].extend(std::iter::repeat_n(stage.face, showing));
            placed[stage.kind] -= showing;
            score = earlier;
        }
        Some(faces)
    }
}

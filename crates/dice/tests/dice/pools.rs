use std::collections::BTreeMap;

use sandtable_dice::{DiceError, Die, Keep, Pool, PoolCache, Reading, Throw};

fn plain(sides: u32) -> Pool {
    Pool { die: Die::numbered(sides), reroll: None, explode: None, keep: Keep::All, reading: Reading::Sum }
}

fn dice(count: i64) -> Throw {
    Throw { count, target: 0 }
}

/// Reads the faces, all of which must be used.
fn read(pool: &Pool, throw: Throw, faces: &[i64]) -> Result<i64, DiceError> {
    let mut faces = faces.iter().copied();
    let result = pool.read(throw, || faces.next())?;
    assert_eq!(faces.len(), 0, "{pool:?} left dice unread");
    Ok(result)
}

/// Every way of rerolling, exploding, keeping and reading a lopsided die.
fn every_pool() -> Vec<Pool> {
    let die = Die { name: "odd".into(), faces: vec![2, -1, 2, 3, 2, -1] };
    let keeps = [Keep::All, Keep::Highest(2), Keep::Lowest(1), Keep::DropHighest(1), Keep::DropLowest(1)];
    let [losing, winning] = [false, true].map(|winning_ties| Reading::Against { winning_ties });
    let mut pools = Vec::new();
    for (reroll, explode) in
        [(None, None), (Some(-1..=-1), None), (None, Some(3..=3)), (Some(3..=3), Some(3..=9))]
    {
        for keep in keeps {
            for reading in
                [Reading::Sum, Reading::AtLeast, Reading::AtMost, Reading::Exactly, losing, winning]
            {
                pools.push(Pool {
                    die: die.clone(),
                    reroll: reroll.clone(),
                    explode: explode.clone(),
                    keep,
                    reading,
                });
            }
        }
    }
    pools
}

/// Reads every sequence of faces that is not too unlikely. Gives the chances, and the chance left out.
fn brute_force(pool: &Pool, throw: Throw) -> (BTreeMap<i64, f64>, f64) {
    let mut shares = BTreeMap::<i64, f64>::new();
    for &face in &pool.die.faces {
        *shares.entry(face).or_default() += 1.0 / pool.die.faces.len() as f64;
    }
    let (mut chances, mut left_out) = (BTreeMap::new(), 0.0);
    let mut pending = vec![(Vec::new(), 1.0)];
    while let Some((faces, chance)) = pending.pop() {
        match read(pool, throw, &faces) {
            Ok(result) => *chances.entry(result).or_default() += chance,
            Err(_) if chance < 1e-9 => left_out += chance,
            Err(_) => pending
                .extend(shares.iter().map(|(&face, share)| ([&faces[..], &[face]].concat(), chance * share))),
        }
    }
    (chances, left_out)
}

fn assert_matches_brute_force(pool: &Pool, throw: Throw, tolerance: f64) {
    let (expected, left_out) = brute_force(pool, throw);
    assert!(left_out < tolerance, "{pool:?} leaves out {left_out}");
    let found: BTreeMap<_, _> = pool.distribution(throw).unwrap().outcomes().collect();
    assert!((found.values().sum::<f64>() - 1.0).abs() < 1e-14, "{pool:?}");
    for result in expected.keys().chain(found.keys()) {
        let excess = found.get(result).unwrap_or(&0.0) - expected.get(result).unwrap_or(&0.0);
        assert!(
            (-1e-13..left_out + 1e-13).contains(&excess),
            "{pool:?} {throw:?}: {result} is out by {excess}"
        );
    }
}

#[test]
fn distributions_match_reading_every_sequence_of_faces() {
    for pool in every_pool() {
        for (count, target) in [(-1, 2), (1, 0), (2, 3), (3, 2)] {
            assert_matches_brute_force(&pool, Throw { count, target }, 1e-4);
        }
    }
}

#[test]
fn several_faces_can_explode_and_they_need_not_be_the_highest() {
    for keep in [Keep::All, Keep::Highest(2), Keep::DropLowest(1)] {
        assert_matches_brute_force(&Pool { explode: Some(3..=4), keep, ..plain(10) }, dice(1), 1e-4);
        assert_matches_brute_force(&Pool { explode: Some(1..=2), keep, ..plain(8) }, dice(2), 1e-2);
    }
}

#[test]
fn well_known_rolls_have_their_known_odds() {
    let mean = |pool: Pool, count| pool.distribution(dice(count)).unwrap().mean();
    assert!((mean(Pool { keep: Keep::DropLowest(1), ..plain(6) }, 4) - 15869.0 / 1296.0).abs() < 1e-13);
    assert!((mean(Pool { keep: Keep::Highest(5), ..plain(10) }, 20) - 45.190597411174).abs() < 1e-11);
    assert!((mean(Pool { explode: Some(6..=6), ..plain(6) }, 10) - 42.0).abs() < 1e-12);
    assert!(
        (mean(Pool { explode: Some(6..=6), keep: Keep::DropLowest(0), ..plain(6) }, 10) - 42.0).abs() < 1e-12
    );
    assert!((mean(plain(6), 1000) - 3500.0).abs() < 1e-8);
}

#[test]
fn faces_are_read_a_handful_at_a_time() {
    let pool = Pool { reroll: Some(1..=1), explode: Some(6..=6), ..plain(6) };
    // 1, 6, 3; the 1 becomes a 6; two extra dice, 1 and 2; that 1 becomes a 1, which stands.
    assert_eq!(read(&pool, dice(3), &[1, 6, 3, 6, 1, 2, 1]), Ok(18));
    assert_eq!(read(&pool, dice(1), &[6]), Err(DiceError::RanOut { die: "d6".into() }));
    assert_eq!(read(&pool, dice(1), &[7]), Err(DiceError::NotAFace { face: 7, die: "d6".into() }));
}

#[test]
fn faces_are_found_for_every_result_however_unlikely() {
    let large = [(plain(6), 40), (Pool { keep: Keep::Highest(5), ..plain(10) }, 20)];
    for (pool, count) in every_pool().into_iter().map(|pool| (pool, 3)).chain(large) {
        let throw = Throw { count, target: 2 };
        for (result, _) in pool.distribution(throw).unwrap().outcomes() {
            assert_eq!(
                read(&pool, throw, &pool.faces_for(throw, result, result as u64)),
                Ok(result),
                "{pool:?}"
            );
        }
        assert_eq!(pool.faces_for(throw, i64::MIN, 0), []);
    }
}

#[test]
fn faces_come_as_often_as_real_dice_would_show_them() {
    for (pool, result, ways) in [(plain(6), 7, 6), (Pool { keep: Keep::Highest(1), ..plain(6) }, 3, 5)] {
        let mut seen = BTreeMap::<_, usize>::new();
        for seed in 0..ways * 500 {
            *seen.entry(pool.faces_for(dice(2), result, seed as u64)).or_default() += 1;
        }
        assert_eq!(seen.len(), ways);
        assert!(seen.values().all(|times| (420..580).contains(times)), "{seen:?}");
    }
}

#[test]
fn sampling_rises_with_the_bits_and_gives_each_result_its_share() {
    const STEPS: u64 = 1 << 16;
    for (pool, count) in
        [(plain(6), 0), (plain(6), 3), (plain(6), 100), (Pool { explode: Some(6..=6), ..plain(6) }, 2)]
    {
        let distribution = pool.distribution(dice(count)).unwrap();
        let samples: Vec<i64> =
            (0..=STEPS).map(|step| distribution.sample(step.saturating_mul(1 << 48))).collect();
        assert!(samples.is_sorted());
        for (result, chance) in distribution.outcomes() {
            let times = samples.iter().filter(|&&sample| sample == result).count();
            assert!((times as f64 - chance * STEPS as f64).abs() <= 2.0, "{result} of {count}d6");
        }
    }
}

#[test]
fn the_cache_tells_sites_and_throws_apart() {
    let pools = [plain(6), Pool { reading: Reading::AtLeast, ..plain(6) }];
    let mut cache = PoolCache::default();
    for (site, count, target) in [(0, 2, 3), (1, 2, 3), (1, 3, 3), (1, 2, 4), (0, 2, 4), (1, 2, 3)] {
        let throw = Throw { count, target };
        assert_eq!(cache.get(site, &pools[site], throw).cloned(), pools[site].distribution(throw));
    }
}

#[test]
fn rolls_past_the_limits_are_refused() {
    let error = |pool: Pool, count| pool.distribution(Throw { count, target: count }).unwrap_err();
    let with_faces = |faces| Pool { die: Die { name: "odd".into(), faces }, ..plain(6) };
    assert_eq!(error(plain(6), i64::MAX), DiceError::TooManyDice { count: i64::MAX });
    assert_eq!(error(Pool { explode: Some(1..=6), ..plain(6) }, 1), DiceError::Endless { die: "d6".into() });
    assert_eq!(error(with_faces(vec![]), 1), DiceError::BadFaces { die: "odd".into() });
    assert_eq!(error(with_faces(vec![i64::MIN]), 1), DiceError::BadFaces { die: "odd".into() });
    assert_eq!(error(with_faces(vec![0, 1_000_000]), 1), DiceError::TooComplex);
    assert_eq!(error(plain(1000), 1000), DiceError::TooComplex);
    assert_eq!(
        error(Pool { reading: Reading::Against { winning_ties: false }, ..plain(6) }, 1000),
        DiceError::TooComplex
    );
}

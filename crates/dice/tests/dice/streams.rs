use sandtable_dice::{Streams, key, mix};

fn streams(rules: &[&str], subjects: &[&str], game: u64) -> Streams {
    let keys = |names: &[&str]| names.iter().map(|name| key(name)).collect::<Vec<_>>();
    let mut streams = Streams::new(&keys(rules), &keys(subjects));
    streams.begin_game(1, game);
    streams
}

/// A chi-squared test that pairs of draws fill a 16 by 16 grid evenly, in their top and bottom bits.
fn assert_independent(what: &str, mut pair: impl FnMut(&mut Streams, u64) -> [u64; 2]) {
    const PAIRS: u64 = 51_200;
    let mut streams = streams(&["fire", "melee"], &["a", "b", "b"], 0);
    let mut grids = [[0.0; 256]; 2];
    for game in 0..PAIRS {
        streams.begin_game(1, game);
        let [a, b] = pair(&mut streams, game);
        grids[0][(a >> 60 << 4 | b >> 60) as usize] += 1.0;
        grids[1][((a & 15) << 4 | b & 15) as usize] += 1.0;
    }
    let expected = PAIRS as f64 / 256.0;
    for grid in grids {
        let statistic: f64 = grid.iter().map(|seen| (seen - expected) * (seen - expected) / expected).sum();
        // 255 degrees of freedom: a mean of 255 and a standard deviation of 22.6.
        assert!((165.0..355.0).contains(&statistic), "{what}: {statistic}");
    }
}

#[test]
fn neighbouring_keys_give_independent_dice() {
    assert_independent("repeats", |s, _| [s.next(1, 0, 0), s.next(1, 0, 0)]);
    assert_independent("turns", |s, _| [s.next(1, 0, 0), s.next(2, 0, 0)]);
    assert_independent("a repeat and a turn", |s, _| {
        [s.next(1, 0, 0), s.next(1, 0, 0), s.next(2, 0, 0)][1..].try_into().unwrap()
    });
    assert_independent("rules", |s, _| [s.next(1, 0, 0), s.next(1, 1, 0)]);
    assert_independent("subjects", |s, _| [s.next(1, 0, 0), s.next(1, 0, 1)]);
    assert_independent("namesakes", |s, _| [s.next(1, 0, 1), s.next(1, 0, 2)]);
    for (what, seed, ahead) in [("games", 1, 1), ("seeds", 2, 0), ("a seed and a game", 0, 1)] {
        assert_independent(what, |s, game| {
            let first = s.next(1, 0, 0);
            s.begin_game(seed, game + ahead);
            [first, s.next(1, 0, 0)]
        });
    }
}

#[test]
fn other_rolls_rules_and_subjects_leave_a_stream_alone() {
    let mut alone = streams(&["fire"], &["a"], 7);
    let mut crowded = streams(&["melee", "fire"], &["b", "a"], 7);
    crowded.next(1, 1, 1);
    for _ in 0..3 {
        crowded.next(2, 0, 1);
        crowded.next(2, 1, 0);
        assert_eq!(alone.next(2, 0, 0), crowded.next(2, 1, 1));
    }
}

#[test]
fn a_game_begun_again_has_the_same_dice() {
    let mut streams = streams(&["fire"], &["a"], 7);
    let first = [streams.next(0, 0, 0), streams.next(0, 0, 0)];
    streams.begin_game(1, 7);
    assert_eq!([streams.next(0, 0, 0), streams.next(0, 0, 0)], first);
}

#[test]
fn mixing_heeds_order_and_length() {
    let mut seeds = [&[][..], &[0], &[0, 0], &[1], &[0, 1], &[1, 0]].map(mix);
    seeds.sort_unstable();
    assert!(seeds.windows(2).all(|pair| pair[0] != pair[1]));
}

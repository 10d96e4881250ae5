//! The game loop does not allocate.

use sandtable::{Level, Options, Run};
use sandtable_runner::{Job, Rows, Seat};

use crate::fixtures::each_scenario;

#[test]
fn warm_games_allocate_nothing() {
    each_scenario(|scenario| {
        for level in [Level::Novice, Level::Veteran] {
            let run = Run::new(scenario, Options { profiles: [level.into(); 2], ..Options::default() });
            let mut seat = Seat::new(&Job { watched: true, ..run.job(1..3) }).unwrap();
            let mut rows = Rows::with_capacity(&scenario.setup, 4);
            // The first time round fills the caches.
            let mut play = || (1..3).for_each(|game| seat.play(game, &mut rows).unwrap());
            play();
            assert_eq!(allocation_counter::measure(play).count_total, 0, "{} with {level:?}", scenario.name);
        }
    });
}

//! Cuts jobs into blocks.

use std::ops::Range;
use std::time::Duration;

use crate::Job;

/// A block should take about this long: long enough to hide its overhead, short enough to stop promptly.
const BLOCK_TIME: Duration = Duration::from_millis(20);
const LARGEST_BLOCK: u64 = 8192;

/// Whether a block is sure to end with this game, whatever the threads and their speed. A rule that
/// stops only at checkpoints therefore always stops at the same game. They are the multiples of 100 with
/// two significant digits.
pub fn is_checkpoint(game: u64) -> bool {
    game > 0 && next_checkpoint(game) == game
}

/// The first checkpoint at or after a game.
fn next_checkpoint(game: u64) -> u64 {
    let game = game.max(1);
    let step = 10_u64.pow(game.ilog10().max(3) - 1);
    game.checked_next_multiple_of(step).unwrap_or(u64::MAX)
}

/// Some games of one job, handed to one thread.
pub(crate) struct Ticket {
    /// Its place in the order of commits.
    pub order: usize,
    pub job: usize,
    pub games: Range<u64>,
}

/// The games that nobody has taken yet.
pub(crate) struct Schedule {
    jobs: Vec<Range<u64>>,
    job: usize,
    issued: usize,
    left: u64,
    threads: u64,
}

impl Schedule {
    pub fn new(jobs: &[Job], threads: usize) -> Self {
        let left = jobs.iter().map(Job::size).fold(0, u64::saturating_add);
        let jobs = jobs.iter().map(|job| job.games.clone()).collect();
        Self { jobs, job: 0, issued: 0, left, threads: threads as u64 }
    }

    /// The next block for a thread. Blocks shrink near the end, so that all threads finish together.
    pub fn take(&mut self, pace: &Pace) -> Option<Ticket> {
        while self.jobs.get(self.job)?.is_empty() {
            self.job += 1;
        }
        let waiting = &mut self.jobs[self.job];
        let size = pace.games_for(self.job).min(self.left.div_ceil(2 * self.threads));
        let last = waiting.start.saturating_add(size - 1).min(next_checkpoint(waiting.start));
        let games = waiting.start..last.saturating_add(1).min(waiting.end);
        waiting.start = games.end;
        self.left -= games.end - games.start;
        self.issued += 1;
        Some(Ticket { order: self.issued - 1, job: self.job, games })
    }
}

/// How many games of its present job a thread gets through in [`BLOCK_TIME`].
#[derive(Default)]
pub(crate) struct Pace {
    job: usize,
    games: u64,
}

impl Pace {
    fn games_for(&self, job: usize) -> u64 {
        if job == self.job { self.games.max(1) } else { 1 }
    }

    pub fn learn(&mut self, ticket: &Ticket, took: Duration) {
        let played = (ticket.games.end - ticket.games.start) as f64;
        let fitting = (played * BLOCK_TIME.div_duration_f64(took)) as u64;
        // One quick game proves little, so blocks grow by steps.
        self.games = fitting.min(8 * self.games_for(ticket.job)).min(LARGEST_BLOCK);
        self.job = ticket.job;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkpoints_have_two_significant_digits() {
        let found: Vec<_> = (0..=12_000).filter(|&game| is_checkpoint(game)).collect();
        let expected: Vec<_> = (1..=100).map(|n| n * 100).chain([11_000, 12_000]).collect();
        assert_eq!(found, expected);
    }

    #[test]
    fn blocks_cover_every_game_once_and_end_at_each_checkpoint() {
        let mut schedule =
            Schedule { jobs: vec![1..731, 5..5, 90..120], job: 0, issued: 0, left: 760, threads: 3 };
        let mut games = Vec::new();
        while let Some(ticket) = schedule.take(&Pace { job: 0, games: 64 }) {
            assert!(!(ticket.games.start..ticket.games.end - 1).any(is_checkpoint));
            games.extend(ticket.games.map(|game| (ticket.job, game)));
        }
        let expected: Vec<_> =
            (1..731).map(|game| (0, game)).chain((90..120).map(|game| (2, game))).collect();
        assert_eq!(games, expected);
    }
}

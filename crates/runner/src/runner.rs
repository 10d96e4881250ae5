//! The threads, and the order in which their work is committed.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::available_parallelism;
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::schedule::{Pace, Schedule};
use crate::{Block, Job, Rows, RunError, Seat};

/// How many finished blocks a thread may have waiting, which keeps memory flat when the disk is slow.
const BACKLOG: usize = 4;

/// Plays jobs on a number of threads, of which the caller's is one. Clones share the others.
#[derive(Clone)]
pub struct Runner {
    helpers: Option<Arc<ThreadPool>>,
    cancelled: Arc<AtomicBool>,
    progress: Arc<dyn Fn(u64) + Send + Sync>,
}

impl Runner {
    /// A runner with this many threads, or one for each core.
    pub fn new(threads: Option<NonZeroUsize>) -> Result<Self, RunError> {
        let helpers = match threads.or_else(|| available_parallelism().ok()).map_or(1, usize::from) {
            1 => None,
            threads => Some(Arc::new(ThreadPoolBuilder::new().num_threads(threads - 1).build()?)),
        };
        Ok(Self { helpers, cancelled: Arc::default(), progress: Arc::new(|_| ()) })
    }

    /// Stops with [`RunError::Cancelled`] once the flag is set, after committing the games in hand.
    pub fn cancelled_by(self, cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled, ..self }
    }

    /// Tells a listener the size of each block as it is committed.
    pub fn with_progress(self, progress: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { progress: Arc::new(progress), ..self }
    }

    /// How many threads it plays on.
    pub fn threads(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, |pool| pool.current_num_threads())
    }

    /// Plays every job, and gives the rows of each in the order of its games.
    pub fn rows(&self, jobs: &[Job]) -> Result<Vec<Rows>, RunError> {
        let mut rows = vec![Rows::default(); jobs.len()];
        self.stream(jobs, |block| {
            rows[block.job].append(block.rows);
            Ok::<_, RunError>(ControlFlow::Continue(()))
        })?;
        Ok(rows)
    }

    /// Plays the jobs and commits their blocks on this thread, job by job and game by game, until
    /// `commit` breaks. Of several games that fault, the first in that order is the one reported.
    pub fn stream<E: From<RunError>>(
        &self,
        jobs: &[Job],
        commit: impl FnMut(Block) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let schedule = Mutex::new(Schedule::new(jobs, self.threads()));
        let worker = || Worker {
            jobs,
            schedule: &schedule,
            cancelled: &self.cancelled,
            seat: None,
            pace: Pace::default(),
        };
        let (sender, receiver) = mpsc::sync_channel(BACKLOG * self.threads());
        let Some(helpers) = &self.helpers else {
            return self.commit_in_order(jobs, worker(), commit);
        };
        helpers.in_place_scope(|scope| {
            for sender in std::iter::repeat_n(sender, helpers.current_num_threads()) {
                // Sending fails once the receiver is dropped, which is how helpers learn of an early end.
                scope.spawn(move |_| _ = worker().try_for_each(|played| sender.send(played).ok()));
            }
            let mut own = worker();
            let next =
                move || receiver.try_recv().ok().or_else(|| own.next()).or_else(|| receiver.recv().ok());
            self.commit_in_order(jobs, std::iter::from_fn(next), commit)
        })
    }

    fn commit_in_order<E: From<RunError>>(
        &self,
        jobs: &[Job],
        played: impl Iterator<Item = Played>,
        mut commit: impl FnMut(Block) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let mut early = BTreeMap::new();
        let (mut due, mut games) = (0, 0);
        for (order, block) in played {
            early.insert(order, block);
            while let Some(block) = early.remove(&due) {
                let block: Block = block?;
                due += 1;
                games += block.rows.len() as u64;
                (self.progress)(block.rows.len() as u64);
                if commit(block)?.is_break() {
                    return Ok(());
                }
            }
        }
        if games < jobs.iter().map(Job::size).sum() { Err(RunError::Cancelled.into()) } else { Ok(()) }
    }
}

/// A block's place in the order of commits, and what came of it.
type Played = (usize, Result<Block, RunError>);

/// One thread's work: it takes blocks and plays them until none is left.
struct Worker<'a> {
    jobs: &'a [Job<'a>],
    schedule: &'a Mutex<Schedule>,
    cancelled: &'a AtomicBool,
    /// Kept from block to block of a job, for its warm caches.
    seat: Option<(usize, Seat<'a>)>,
    pace: Pace,
}

impl<'a> Worker<'a> {
    fn seat_for(&mut self, job: usize) -> Result<&mut Seat<'a>, RunError> {
        let seat = match self.seat.take() {
            Some((seated, seat)) if seated == job => seat,
            _ => Seat::new(&self.jobs[job])?,
        };
        Ok(&mut self.seat.insert((job, seat)).1)
    }
}

impl Iterator for Worker<'_> {
    type Item = Played;

    fn next(&mut self) -> Option<Played> {
        if self.cancelled.load(Ordering::Relaxed) {
            return None;
        }
        let ticket = self.schedule.lock().ok()?.take(&self.pace)?;
        let start = Instant::now();
        let block = self.seat_for(ticket.job).and_then(|seat| seat.block(ticket.job, ticket.games.clone()));
        self.pace.learn(&ticket, start.elapsed());
        Some((ticket.order, block))
    }
}

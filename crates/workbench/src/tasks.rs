//! Work that takes a while, with its progress and a way to stop it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use sandtable_runner::Runner;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Result, lock};

/// How many tasks keep their results.
const TASKS_KEPT: usize = 8;

/// What a task comes to.
#[derive(Default, Serialize)]
pub struct Findings {
    /// A page that stands alone.
    #[serde(skip)]
    pub page: String,
    /// Changes that the user may apply.
    pub fixes: Vec<Fix>,
}

/// Settings that a study recommends.
#[derive(Serialize)]
pub struct Fix {
    pub label: String,
    pub result: String,
    pub settings: Vec<(String, String)>,
}

/// The stage that a task has reached.
#[derive(Clone, Default, Serialize)]
struct Stage {
    name: String,
    games: u64,
    /// The games that it takes, unless it is a search.
    total: Option<u64>,
}

/// What a task works with.
#[derive(Clone)]
pub struct Desk {
    /// It counts the games and heeds a cancellation.
    pub runner: Runner,
    stage: Arc<Mutex<Stage>>,
}

impl Desk {
    pub fn begin(&self, name: &str, total: Option<u64>) {
        *lock(&self.stage) = Stage { name: name.to_owned(), games: 0, total };
    }
}

struct Task {
    cancelled: Arc<AtomicBool>,
    stage: Arc<Mutex<Stage>>,
    thread: Option<JoinHandle<Result<Findings>>>,
    outcome: Option<Result<Findings>>,
}

/// The latest tasks, by number. Only the last is ever left running.
#[derive(Default)]
pub struct Tasks(Mutex<BTreeMap<u64, Task>>);

impl Tasks {
    /// Starts work on threads of its own, and gives its number.
    pub fn start(&self, work: impl FnOnce(Desk) -> Result<Findings> + Send + 'static) -> Result<u64> {
        let (cancelled, stage) = (Arc::<AtomicBool>::default(), Arc::<Mutex<Stage>>::default());
        let counted = Arc::clone(&stage);
        let runner = Runner::new(None)?
            .cancelled_by(Arc::clone(&cancelled))
            .with_progress(move |played| lock(&counted).games += played);
        let desk = Desk { runner, stage: Arc::clone(&stage) };
        let mut tasks = lock(&self.0);
        tasks.values().for_each(|task| task.cancelled.store(true, Ordering::Relaxed));
        let number = tasks.last_key_value().map_or(1, |(last, _)| last + 1);
        let thread = Some(thread::spawn(move || work(desk)));
        tasks.insert(number, Task { cancelled, stage, thread, outcome: None });
        if tasks.len() > TASKS_KEPT {
            tasks.pop_first();
        }
        Ok(number)
    }

    pub fn cancel(&self, number: u64) {
        if let Some(task) = lock(&self.0).get(&number) {
            task.cancelled.store(true, Ordering::Relaxed);
        }
    }

    /// How far a task has got, and its findings once it has any.
    pub fn progress(&self, number: u64) -> Result<Value> {
        let mut tasks = lock(&self.0);
        let task = tasks.get_mut(&number).ok_or("this study is no longer kept")?;
        if let Some(thread) = task.thread.take_if(|thread| thread.is_finished()) {
            task.outcome =
                Some(thread.join().unwrap_or_else(|_| Err("the study met a bug in Sandtable".into())));
        }
        let stage = lock(&task.stage).clone();
        let findings = task.outcome.as_ref().map(Result::as_ref).transpose().map_err(ToString::to_string)?;
        Ok(json!({ "stage": stage, "findings": findings }))
    }

    pub fn page(&self, number: u64) -> Option<String> {
        Some(lock(&self.0).get(&number)?.outcome.as_ref()?.as_ref().ok()?.page.clone())
    }
}

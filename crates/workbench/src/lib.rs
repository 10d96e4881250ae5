//! A scenario editor in the browser. `docs/workbench.md` describes it.
//!
//! The page, in `web`, owns the text being edited and its history, and sends the text with every call.
//! The server keeps only what it could work out again: games already played, and studies under way.

mod api;
mod assets;
mod balance;
mod blank;
mod http;
mod shelf;
mod study;
mod tasks;
#[cfg(test)]
mod tests;
mod view;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use http::Server;
pub use shelf::Shelf;

/// Why a call failed, in words for the user.
type Failure = Box<dyn std::error::Error + Send + Sync>;
type Result<T, E = Failure> = std::result::Result<T, E>;

/// No lock here guards anything that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

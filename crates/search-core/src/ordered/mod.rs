//! The breadth-first loop that keeps states in order, and the searches for paths that run on it.
//!
//! `walk` adds a layer at a time, alone or through `parallel`. It uses the queue, the table and the
//! traceback, and nothing of the other loops.

pub(crate) mod batch;
mod both_ends;
mod parallel;
mod paths;
mod seen;
mod solve;
pub(crate) mod walk;

pub use paths::ShortestPaths;

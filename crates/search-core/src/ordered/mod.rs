//! The breadth-first loop that keeps states in order, and the searches for paths that run on it.
//!
//! From the top: `solve`, `both_ends` and `paths` ask a `walk` for layers. The walk expands them into a
//! `batch` at a time. Its `pace` says whether it does so alone or on threads, which each take a `part`, in a
//! `relay` or in `rounds`. The states of a batch that `seen` does not know join the queue of the `discovered`. A
//! `probe` looks at a layer without storing it, and `meeting` follows the paths on from where two sides have met.
//!
//! It uses the queue, the table and the traceback, and no other loop.

mod batch;
mod both_ends;
mod discovered;
mod meeting;
mod pace;
#[cfg(feature = "threads")]
mod part;
mod paths;
mod probe;
#[cfg(feature = "threads")]
mod relay;
#[cfg(feature = "threads")]
mod rounds;
mod seen;
mod solve;
mod walk;

pub use both_ends::BothEnds;
pub use paths::ShortestPaths;
pub(crate) use walk::{Advance, Purpose, Walk};

//! What every search has: options, a meter, memory, threads and an outcome. It knows no puzzle, and
//! uses only `support`.

pub(crate) mod memory;
mod meter;
mod options;
pub(crate) mod outcome;

pub use meter::Meter;
pub use options::{Search, Store};
pub use outcome::{Limit, Outcome, Stats, Stopped};

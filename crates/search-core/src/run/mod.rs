//! What every search has: options, a meter, memory, threads and an outcome. It knows no puzzle, and
//! uses only `support`.

mod memory;
mod meter;
mod options;
mod outcome;
mod store;
mod threads;
mod watch;

pub(crate) use meter::Account;
pub use meter::Meter;
pub use options::Search;
pub(crate) use outcome::Path;
pub use outcome::{Limit, Outcome, Stats, Stopped};
pub(crate) use store::Order;
pub use store::Store;
pub(crate) use threads::{Pool, Threads};
pub(crate) use watch::Watch;

//! The threads of one run.

use std::num::NonZero;
use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::meter::Meter;
use super::options::Search;
use crate::support::machine;

/// More threads than this only add overhead.
const MOST_THREADS: usize = 64;
/// The address space that a thread may take: its stack, and the heap that glibc maps for it at twice
/// its size, to align it. A thread that cannot have these aborts the process.
const THREAD_SPACE: usize = 130 << 20;

/// A pool that starts on first use.
pub(crate) struct Threads {
    wanted: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Threads {
    pub(crate) fn new(search: &Search) -> Self {
        Self { wanted: search.threads, pool: OnceLock::new() }
    }

    /// `None` if there is to be only one thread, or if the system has no room for more.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let count = Some(usable(self.wanted)).filter(|&count| count > 1)?;
            ThreadPoolBuilder::new().num_threads(count).build().ok()
        };
        self.pool.get_or_init(start).as_ref()
    }
}

impl Meter {
    /// How many threads a solver of your own may use: what the options ask for, as far as the system
    /// has room.
    pub fn threads(&self) -> usize {
        usable(self.options.threads)
    }
}

fn usable(wanted: usize) -> usize {
    let wanted = match wanted {
        0 => std::thread::available_parallelism().map_or(1, NonZero::get),
        wanted => wanted,
    };
    let fits = |&count: &usize| machine::has_room_for(count.saturating_mul(THREAD_SPACE));
    (2..=wanted.min(MOST_THREADS)).rev().find(fits).unwrap_or(1)
}

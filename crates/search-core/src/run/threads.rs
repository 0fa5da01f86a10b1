//! The threads of one run.

use std::num::NonZero;
use std::sync::OnceLock;

#[cfg(feature = "threads")]
pub(crate) use rayon::ThreadPool as Pool;

use super::meter::Meter;
use super::options::Search;
use crate::support::machine;

/// More than 64 threads only add overhead. WebAssembly can start none.
const MOST_THREADS: usize =
    if cfg!(all(feature = "threads", not(target_family = "wasm"))) { 64 } else { 1 };
/// A puzzle may need the 8 MiB of stack that a main thread has. The rest is for the pool's own calls.
const STACK_BYTES: usize = 9 << 20;
/// The address space that a thread may take: its stack, and the heap that glibc maps for it at twice
/// its size, to align it. A thread that cannot have these aborts the process.
const THREAD_SPACE: usize = STACK_BYTES + (128 << 20);

/// Without the feature there is never a pool, so this has no values.
#[cfg(not(feature = "threads"))]
pub(crate) enum Pool {}

#[cfg(not(feature = "threads"))]
impl Pool {
    pub(crate) fn current_num_threads(&self) -> usize {
        match *self {}
    }
}

/// A pool that starts on first use.
pub(crate) struct Threads {
    wanted: usize,
    pool: OnceLock<Option<Pool>>,
}

impl Threads {
    pub(crate) fn new(search: &Search) -> Self {
        Self { wanted: search.threads, pool: OnceLock::new() }
    }

    /// `None` if there is to be only one thread, or if the system has no room for more.
    pub(crate) fn pool(&self) -> Option<&Pool> {
        self.pool.get_or_init(|| start_pool(self.wanted)).as_ref()
    }
}

impl Meter {
    /// How many threads a solver of your own may use: what the options ask for, as far as the system
    /// has room.
    pub fn threads(&self) -> usize {
        usable(self.options.threads)
    }
}

fn start_pool(wanted: usize) -> Option<Pool> {
    match usable(wanted) {
        #[cfg(feature = "threads")]
        count @ 2.. => {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES);
            pool.build().ok()
        }
        _ => None,
    }
}

/// As many of the `wanted` threads as there is room for. To want 0 is to want one for each core.
fn usable(wanted: usize) -> usize {
    let wanted = match wanted {
        0 => std::thread::available_parallelism().map_or(1, NonZero::get),
        wanted => wanted,
    };
    let mut count = wanted.min(MOST_THREADS);
    while count > 1 && !machine::has_room_for(count.saturating_mul(THREAD_SPACE)) {
        count -= 1;
    }
    count
}

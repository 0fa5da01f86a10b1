//! Shares numbered jobs among threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// The result of `work` on each of `jobs`, which are begun in order. The caller is one of the `threads`.
pub(super) fn share<Job: Sync, Done: Send + Sync>(
    threads: usize,
    jobs: &[Job],
    work: impl Fn(usize, &Job) -> Done + Sync,
) -> Vec<Done> {
    let results: Vec<OnceLock<Done>> = jobs.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let take_jobs = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { return };
            results[index].get_or_init(|| work(index, job));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(jobs.len()) {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, take_jobs);
        }
        take_jobs();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

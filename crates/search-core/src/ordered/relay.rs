//! Expands a large layer on several threads, where many successors are new states.
//!
//! Queueing is then most of the work, and only one thread can do it. So the caller's thread does little
//! else, and keeps the table in its own cache. It deals parts into a ring, helpers expand and hash them, and
//! it queues them in the order in which it dealt them.
//!
//! A part takes less time than a sleeping thread needs to wake, so nobody sleeps within a layer. Nor does
//! the caller wait for a helper that is late: it expands the next part itself.

use std::hash::Hash;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, TryLockError};

use super::discovered::{Discovered, Found};
use super::part::{FIRST_PARENTS, Part, parts_for};
use crate::run::{Pool, Watch};
use crate::{Limit, Meter, Puzzle};

/// More would only wait for the caller, and busily. Where they would have work, rounds are faster.
const MOST_THREADS: usize = 4;

/// Its buffers are kept from layer to layer.
pub(super) struct Relay<S> {
    /// The part that is dealt as number `n` is at `n` modulo the length.
    ring: Vec<Mutex<Slot<S>>>,
    /// How many parents make a part.
    share: usize,
}

struct Slot<S> {
    part: Part<S>,
    /// Copies of the parents, since the queue grows, and may move, while they are expanded.
    copies: Vec<S>,
    /// `None` until they are.
    outcome: Option<Result<(), Limit>>,
}

/// What the threads share.
struct Team<'a, P: Puzzle> {
    puzzle: &'a P,
    ring: &'a [Mutex<Slot<P::State>>],
    watch: Watch,
    is_hashed: bool,
    /// How many parts have been dealt, and how many of those a thread has claimed.
    dealt: AtomicUsize,
    claimed: AtomicUsize,
    is_dealing: AtomicBool,
}

/// Sends the helpers home however the caller's work ends, if need be in a panic.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Release);
    }
}

impl<S: Clone + Eq + Hash + Send + Sync> Relay<S> {
    pub(super) fn new() -> Self {
        Self { ring: Vec::new(), share: FIRST_PARENTS }
    }

    /// As [`Discovered::expand`].
    pub(super) fn expand(
        &mut self,
        discovered: &mut Discovered<S>,
        puzzle: &impl Puzzle<State = S>,
        mut parents: Range<usize>,
        meter: &mut Meter,
        pool: &Pool,
        wanted: impl Fn(&S) -> bool,
    ) -> Found {
        let threads = pool.current_num_threads().min(MOST_THREADS);
        let empty = || Mutex::new(Slot { part: Part::new(), copies: Vec::new(), outcome: None });
        self.ring.resize_with(parts_for(threads), empty);
        let team = Team {
            puzzle,
            ring: &self.ring,
            watch: meter.watch,
            is_hashed: discovered.seen.is_hashed(),
            dealt: AtomicUsize::new(0),
            claimed: AtomicUsize::new(0),
            is_dealing: AtomicBool::new(true),
        };
        pool.in_place_scope(|scope| {
            let _dismissal = Dismissal(&team.is_dealing);
            for _ in 1..threads {
                scope.spawn(|_| team.help());
            }
            let mut dealt = 0;
            for next in 0.. {
                while dealt < next + team.ring.len() && !parents.is_empty() {
                    team.deal(dealt, self.share, &mut parents, &discovered.queue.states);
                    dealt += 1;
                }
                if next == dealt {
                    break;
                }
                let part = &mut team.expanded(next)?.part;
                self.share = part.harvest.share();
                if let Some(found) = part.record(discovered, puzzle, meter, &wanted)? {
                    return Ok(Some(found));
                }
            }
            Ok(None)
        })
    }
}

impl<P: Puzzle> Team<'_, P> {
    fn slot(&self, number: usize) -> &Mutex<Slot<P::State>> {
        &self.ring[number % self.ring.len()]
    }

    /// Makes the part with this `number` of the first `parents`.
    fn deal(&self, number: usize, share: usize, parents: &mut Range<usize>, queued: &[P::State]) {
        let mut slot = self.slot(number).lock().expect("its last part was expanded");
        let Slot { part, copies, outcome } = &mut *slot;
        part.take_share(share, parents);
        queued[part.parents.clone()].clone_into(copies);
        *outcome = None;
        drop(slot);
        self.dealt.store(number + 1, Ordering::Release);
        if Range::is_empty(parents) {
            self.is_dealing.store(false, Ordering::Release);
        }
    }

    /// The work of a helper.
    fn help(&self) {
        while self.is_dealing.load(Ordering::Acquire) {
            if !self.expand_a_part() {
                std::thread::yield_now();
            }
        }
        while self.expand_a_part() {}
    }

    /// Expands the first part that no thread has claimed, and says whether there was one.
    fn expand_a_part(&self) -> bool {
        let dealt = self.dealt.load(Ordering::Acquire);
        let after = |claimed| (claimed < dealt).then_some(claimed + 1);
        let Ok(number) = self.claimed.fetch_update(Ordering::Relaxed, Ordering::Relaxed, after)
        else {
            return false;
        };
        let mut slot = self.slot(number).lock().expect("its last part was expanded");
        let Slot { part, copies, outcome } = &mut *slot;
        *outcome = Some(part.expand(self.puzzle, copies, self.watch));
        if self.is_hashed {
            part.successors.hash_ahead();
        }
        true
    }

    /// The part with this `number`, once it is expanded. Until then the caller expands others.
    fn expanded(&self, number: usize) -> Result<MutexGuard<'_, Slot<P::State>>, Limit> {
        loop {
            match self.slot(number).try_lock() {
                Ok(slot) => {
                    if let Some(outcome) = slot.outcome {
                        return outcome.map(|()| slot);
                    }
                }
                // The puzzle has panicked on a helper, and the scope passes that on.
                Err(TryLockError::Poisoned(_)) => return Err(Limit::Cancelled),
                Err(TryLockError::WouldBlock) => {}
            }
            if !self.expand_a_part() {
                std::thread::yield_now();
            }
        }
    }
}

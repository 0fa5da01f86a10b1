//! Marks the successors of a layer in a bitset, on any number of threads.
//!
//! Working a rank out costs several times what marking it does. So a few threads can share one bitset:
//! each gathers a batch of ranks, and then takes its turn to mark them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

#[cfg(feature = "threads")]
use rayon::prelude::*;

use crate::run::Pool;
use crate::support::bits;
use crate::{Limit, Meter, Puzzle, Ranking};

/// A thread takes this many words of the layer at a time.
const PIECE: usize = 64;
/// Ranks that a thread works out before it takes its turn at a bitset.
const MARKS_PER_TURN: usize = 1024;
const TURNS_PER_POLL: usize = 16;

/// What the threads share.
struct Marking<'a, P, R> {
    puzzle: &'a P,
    ranking: &'a R,
    layer: &'a [u64],
    /// The number of the next piece of the layer that no thread has taken.
    next_piece: AtomicUsize,
    sets: Vec<Mutex<&'a mut Vec<u64>>>,
    meter: &'a Meter,
}

/// Marks each successor of `layer` in one of the `sets`, of which there must be at least one.
pub(super) fn mark_successors<'a, P: Puzzle>(
    puzzle: &'a P,
    ranking: &'a impl Ranking<P::State>,
    layer: &'a [u64],
    sets: impl Iterator<Item = &'a mut Vec<u64>>,
    meter: &'a Meter,
    pool: Option<&Pool>,
) -> Result<(), Limit> {
    let sets = sets.map(Mutex::new).collect();
    let marking = Marking { puzzle, ranking, layer, next_piece: AtomicUsize::new(0), sets, meter };
    match pool {
        #[cfg(feature = "threads")]
        Some(pool) => {
            let threads = 0..pool.current_num_threads();
            pool.install(|| threads.into_par_iter().try_for_each(|thread| marking.run(thread)))
        }
        _ => marking.run(0),
    }
}

impl<P: Puzzle, R: Ranking<P::State>> Marking<'_, P, R> {
    /// The work of one `thread`: it takes pieces of the layer until none is left.
    fn run(&self, thread: usize) -> Result<(), Limit> {
        let Self { puzzle, ranking, .. } = *self;
        let mut gathered = [0; MARKS_PER_TURN];
        let mut count = 0;
        let mut watch = self.meter.watch;
        loop {
            let piece = self.next_piece.fetch_add(1, Ordering::Relaxed);
            let Some(words) = self.layer.chunks(PIECE).nth(piece) else { break };
            let mut turns = 0;
            for rank in bits::ranks(words, piece * PIECE) {
                puzzle.successors(&ranking.unrank(rank), |_, next| {
                    // The remainder changes nothing, but spares a bounds check.
                    gathered[count % MARKS_PER_TURN] = ranking.rank(&next);
                    count += 1;
                    if count == MARKS_PER_TURN {
                        self.take_turn(thread, &gathered);
                        count = 0;
                        turns += 1;
                    }
                });
                watch.count_state()?;
                if turns >= TURNS_PER_POLL {
                    turns = 0;
                    self.meter.poll()?;
                }
            }
            self.meter.poll()?;
        }
        self.take_turn(thread, &gathered[..count]);
        Ok(())
    }

    fn take_turn(&self, thread: usize, ranks: &[u64]) {
        // A lock is poisoned only if another thread has marked a rank that is out of range.
        let mut guard = self.sets[thread % self.sets.len()].lock().expect("ranks are in range");
        let set = &mut guard[..];
        for &rank in ranks {
            bits::insert(set, rank);
        }
    }
}

//! The layer loop that keeps states in order. Every search for a path runs on it, and so do a
//! hashed census and a hashed distance table.

use std::ops::Range;

use crate::ordered::batch::{BATCH, Batch};
use crate::ordered::parallel::{self, Rounds};
use crate::ordered::seen::Seen;
use crate::queue::Queue;
use crate::run::memory;
use crate::run::outcome::Path;
use crate::support::bits;
use crate::table::{self, Table};
use crate::traceback::Traceback;
use crate::{Limit, Meter, Puzzle, Ranking, Store, Structure};

const SMALLEST_TABLE: usize = 128;

/// What the caller will ask of a walk, which decides what the walk keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Paths and whole layers.
    Paths,
    /// The size of each layer and the states of the last.
    Census,
    /// The depth of any state.
    Distances,
}

/// How an attempt to add a layer ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Advance {
    Grown,
    /// No new state can be reached.
    Exhausted,
    /// The state at this index is the first that the caller wanted. Its layer is cut short there.
    Found(usize),
}

pub(crate) struct Walk<S> {
    pub(crate) queue: Queue<S>,
    pub(crate) seen: Seen,
    pub(crate) rounds: Rounds<S>,
    traceback: Traceback,
    batch: Batch<S>,
    purpose: Purpose,
    structure: Structure,
    /// The first index that a new state could be a duplicate of.
    window: usize,
    /// The first index in the hash table. Entries before `window` are needless but harmless.
    table_start: usize,
    account: usize,
}

impl<S: Clone + Eq + std::hash::Hash + Send + Sync> Walk<S> {
    /// A walk whose layer 0 is `roots`, less repeats.
    pub(crate) fn new<P: Puzzle<State = S>>(
        puzzle: &P,
        roots: impl IntoIterator<Item = S>,
        purpose: Purpose,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut walk = Self {
            queue: Queue::new(),
            seen: Seen::Hashed(Table::default()),
            rounds: Rounds::default(),
            traceback: Traceback::default(),
            batch: Batch::default(),
            purpose,
            structure: Structure::General,
            window: 0,
            table_start: 0,
            account: 0,
        };
        walk.consider_ranks(puzzle, meter)?;
        walk.queue.reserve(SMALLEST_TABLE)?;
        let mut batch = Batch { states: Vec::with_capacity(64), keys: Vec::new() };
        for root in roots {
            batch.states.push(root);
            walk.admit(puzzle, None, &mut batch, meter, |_| false)?;
        }
        walk.batch = batch;
        walk.queue.finish_layer()?;
        walk.structure = match puzzle.structure() {
            _ if purpose == Purpose::Distances => Structure::General,
            // Two roots may lie at different distances from one state.
            Structure::Graded if walk.queue.len() > 1 => Structure::General,
            structure => structure,
        };
        Ok(walk)
    }

    /// Adds the next layer, or as much of it as leads up to the first `wanted` state.
    pub(crate) fn advance<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool + Sync,
    ) -> Result<Advance, Limit> {
        self.consider_ranks(puzzle, meter)?;
        self.slide_window(puzzle, meter)?;
        let parents = self.queue.range(self.queue.depth());
        // At the depth limit, one new state is enough to tell "stopped" from "exhausted".
        let at_max_depth = meter.at_max_depth();
        let wanted = |state: &S| at_max_depth || wanted(state);
        let found =
            match (parents.len() >= parallel::SMALLEST_LAYER).then(|| meter.pool()).flatten() {
                Some(pool) => {
                    pool.install(|| self.expand_in_parallel(puzzle, parents.clone(), meter, wanted))
                }
                None => self.expand(puzzle, parents.clone(), meter, wanted),
            }?;
        if self.queue.len() == parents.end {
            return Ok(Advance::Exhausted);
        }
        if let Some(index) = found {
            // The count must not depend on where a batch happened to end.
            let kept = index + usize::from(!at_max_depth);
            meter.tally.states -= (self.queue.len() - kept) as u64;
        }
        if at_max_depth {
            return Err(Limit::Depth(meter.options.max_depth));
        }
        self.queue.finish_layer()?;
        meter.tally.depth += 1;
        Ok(found.map_or(Advance::Grown, Advance::Found))
    }

    /// Whether `state` is in the last layer. It may also say yes to a state of an earlier one.
    pub(crate) fn has_seen<P: Puzzle<State = S>>(&self, puzzle: &P, state: &S) -> bool {
        self.seen.contains(puzzle, state, &self.queue.states)
    }

    /// The depth of `state`, in a walk for [`Purpose::Distances`].
    pub(crate) fn depth_of(&self, state: &S) -> Option<usize> {
        let Seen::Hashed(table) = &self.seen else { return None };
        table
            .find(table::hash(state), state, &self.queue.states)
            .map(|index| self.queue.depth_of(index))
    }

    /// The least shortest path to the state at `index`, which is in the last layer.
    pub(crate) fn path_to<P: Puzzle<State = S>>(
        &self,
        puzzle: &P,
        index: usize,
    ) -> Result<Path<S, P::Move>, Limit> {
        self.traceback.path(puzzle, &self.queue.states, index, self.queue.depth())
    }

    /// Queues the new successors of `parents`, up to the first `wanted` one, whose index it returns.
    fn expand<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        mut parents: Range<usize>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool,
    ) -> Result<Option<usize>, Limit> {
        let mut batch = std::mem::take(&mut self.batch);
        let mut found = None;
        while found.is_none() && !parents.is_empty() {
            let first_parent = parents.start;
            let next = first_parent..parents.end.min(first_parent + BATCH);
            parents.start += batch.fill(puzzle, &self.queue.states[next], BATCH);
            meter.tick(parents.start - first_parent)?;

            found = self.admit(puzzle, Some(first_parent), &mut batch, meter, &wanted)?;
        }
        self.batch = batch;
        Ok(found)
    }

    /// Queues the new ones among `candidates`, and returns the index of the first `wanted` one.
    #[inline]
    pub(crate) fn admit<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        first_parent: Option<usize>,
        candidates: &mut Batch<S>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool,
    ) -> Result<Option<usize>, Limit> {
        let first_new = self.queue.len();
        self.queue.reserve(candidates.states.len())?;
        if self.table_is_too_small_for(0, candidates.states.len()) {
            let needed = first_new - self.window + candidates.states.len();
            // Small tables grow faster, since their spare room costs little.
            let desired = if needed < 1 << 19 { 2 * needed } else { needed + needed / 4 };
            self.rebuild_table(needed, desired.next_power_of_two(), meter)?;
        }
        let mostly_new = self.expects_mostly_new();
        self.seen.admit(puzzle, candidates, &mut self.queue.states, mostly_new);
        self.queue.weigh_from(puzzle, first_new);
        let new = &self.queue.states[first_new..];
        if let Some(parent) = first_parent
            && self.purpose == Purpose::Paths
            && !new.is_empty()
        {
            self.traceback.mark(parent, first_new)?;
        }
        let found = new.iter().position(wanted).map(|offset| first_new + offset);
        meter.tally.states += new.len() as u64;
        self.charge(self.seen.bytes(), meter)?;
        Ok(found)
    }

    /// With no moves back, it does not pay to look for old states first.
    pub(crate) fn expects_mostly_new(&self) -> bool {
        self.structure == Structure::Graded
    }

    #[inline]
    fn charge(&mut self, seen_bytes: usize, meter: &mut Meter) -> Result<(), Limit> {
        let bytes = seen_bytes.saturating_add(self.queue.bytes() + self.traceback.bytes());
        meter.charge(&mut self.account, bytes)
    }

    #[inline]
    fn table_is_too_small_for(&self, new: usize, candidates: usize) -> bool {
        matches!(&self.seen, Seen::Hashed(table) if !table.has_room(self.queue.len() - self.table_start + new, candidates))
    }

    /// Fills the table afresh from the window, with room for `desired` entries, or for as few as
    /// an eighth more than `needed` if the memory limit would stop the queue before that.
    #[cold]
    fn rebuild_table(
        &mut self,
        needed: usize,
        desired: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let state_bytes = self.queue.bytes_per_state();
        let room = meter.spare_memory().saturating_add(self.seen.bytes() + needed * state_bytes);
        let affordable = room / (table::BYTES_PER_ENTRY + state_bytes);
        let capacity = desired.min(affordable).max(needed + needed / 8).max(SMALLEST_TABLE);
        self.charge(self.seen.bytes().max(capacity * table::BYTES_PER_ENTRY), meter)?;
        self.table_start = self.window;
        match &mut self.seen {
            Seen::Hashed(table) => {
                table.rebuild(capacity, &self.queue.states, self.window, || meter.poll())
            }
            Seen::Ranked(_) => Ok(()),
        }
    }

    /// Drops from the table, and for a census from the queue, the layers that no move leads to.
    #[inline]
    fn slide_window<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let depth = self.queue.depth();
        let last = self.queue.range(depth);
        self.window = match self.structure {
            Structure::General => return Ok(()),
            Structure::Reversible => self.queue.range(depth.saturating_sub(1)).start,
            Structure::Graded => last.end,
        };
        let previous_size = self.queue.layer_size(depth.saturating_sub(1));
        let growth = (last.len() as f64 / previous_size as f64).min(2.0);
        let expected = (last.len() as f64 * growth * 1.125) as usize;
        let needless = self.window.min(last.start);
        let forgets = self.purpose == Purpose::Census && needless > BATCH.max(last.end - needless);
        if forgets {
            self.queue.forget(puzzle, needless);
            self.window -= needless;
        }
        if forgets || self.table_is_too_small_for(expected, 0) {
            // Slack in proportion to what must be entered again keeps rebuilds rare.
            let kept = self.queue.len() - self.window;
            self.rebuild_table(kept, 2 * kept + expected + expected.min(BATCH), meter)?;
        }
        Ok(())
    }

    /// Replaces the hash table by a bitset, at once if asked to, or else when it is the smaller.
    #[inline]
    fn consider_ranks<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (Some(ranking), Seen::Hashed(table)) = (puzzle.ranking(), &self.seen) else {
            return Ok(());
        };
        let words = bits::words_for(ranking.rank_count());
        let switches = match meter.options.store {
            Store::Auto => words <= table.bytes() / 8,
            Store::Hashed => false,
            Store::Dense => true,
        };
        if switches && self.purpose == Purpose::Paths {
            self.seen = Seen::Hashed(Table::default());
            self.charge(words.saturating_mul(8), meter)?;
            let mut set = memory::bitset(words)?;
            for state in &self.queue.states {
                bits::insert(&mut set, ranking.rank(state));
            }
            self.seen = Seen::Ranked(set);
        }
        Ok(())
    }
}

//! The queue and the table, for a loop that enters one state at a time.

use std::hash::Hash;

use super::budget::{Budget, LARGE_BUFFER_BYTES, OWN_MAPPING_BYTES};
use crate::Limit;
use crate::queue::Queue;
use crate::run::Account;
use crate::table::{self, BYTES_PER_ENTRY, Table};

/// So few states are compared one by one, which spares a tiny search its table.
pub(crate) const FEW: usize = 16;
/// A buffer starts with room for fewer items than that if they would take much more than this.
const MOST_FIRST_BYTES: usize = 16 << 10;
/// The first table has room for this many states.
const FIRST_TABLE: usize = 16 * FEW;
/// Below this many entries spare room costs little, so the table grows fourfold and not twofold.
const SMALL_TABLE: usize = 1 << 16;
/// An index leaves one bit of a `u32` free.
const MOST_STATES: usize = 1 << 31;

/// The states that a search has met. Each is named by its index, which is the order in which they came.
pub(crate) struct Known<S> {
    queue: Queue<S>,
    table: Table,
    /// How many states the table may hold; 0 while there is none.
    capacity: usize,
    account: Account,
}

/// How many items of type `T` a buffer should have room for at first. A tiny search then never grows it.
#[inline]
pub(super) fn first_capacity<T>() -> usize {
    let affordable = 1 + MOST_FIRST_BYTES / size_of::<T>().max(1);
    FEW.min(affordable)
}

impl<S: Eq + Hash> Known<S> {
    #[inline]
    pub(crate) fn new() -> Self {
        let mut queue = Queue::new();
        queue.states.reserve_exact(first_capacity::<S>());
        Self { queue, table: Table::default(), capacity: 0, account: Account::default() }
    }

    #[inline(always)]
    pub(crate) fn states(&self) -> &[S] {
        &self.queue.states
    }

    pub(crate) fn into_states(self) -> Vec<S> {
        self.queue.states
    }

    /// The hash of `state`. Its bucket starts to load, to be in the cache when the state is entered.
    #[inline(always)]
    pub(crate) fn hash_and_prefetch(&self, state: &S) -> u64 {
        let hash = table::hash(state);
        self.table.prefetch(hash);
        hash
    }

    #[inline]
    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        if self.capacity == 0 {
            return self.states().iter().position(|known| known == state);
        }
        self.table.find(table::hash(state), state, self.states())
    }

    /// The index of `state` if it is known. If not, it becomes the last state.
    #[inline(always)]
    pub(crate) fn enter(
        &mut self,
        hash: u64,
        state: S,
        budget: &mut impl Budget,
    ) -> Result<Option<usize>, Limit> {
        budget.make_room(&mut self.queue.states)?;
        if self.queue.len() >= self.capacity {
            if self.queue.len() < FEW {
                return Ok(self.enter_without_table(state));
            }
            self.grow_table(budget)?;
        }
        Ok(self.table.insert(hash, state, &mut self.queue.states))
    }

    #[inline(always)]
    fn enter_without_table(&mut self, state: S) -> Option<usize> {
        let index = self.find(&state);
        if index.is_none() {
            self.queue.states.push(state);
        }
        index
    }

    /// Charges for the table alone. The states are their owner's to count.
    #[cold]
    fn grow_table(&mut self, budget: &mut impl Budget) -> Result<(), Limit> {
        let states = self.queue.len();
        if states >= MOST_STATES {
            return Err(Limit::Capacity);
        }
        let growth = if states < SMALL_TABLE { 4 } else { 2 };
        let capacity = FIRST_TABLE.max(states * growth);
        let bytes = capacity * BYTES_PER_ENTRY;
        budget.spend(&mut self.account, bytes)?;

        let wants_own_mapping =
            budget.meter().is_none() && (LARGE_BUFFER_BYTES..OWN_MAPPING_BYTES).contains(&bytes);
        if wants_own_mapping && self.table.bytes() < OWN_MAPPING_BYTES {
            self.table = budget.allocate(|meter| Table::with_room(OWN_MAPPING_BYTES, meter))?;
        }
        self.capacity = capacity;
        budget.allocate(|meter| self.table.rebuild(capacity, &self.queue.states, 0, meter))
    }
}

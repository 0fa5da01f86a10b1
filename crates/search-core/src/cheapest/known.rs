//! The queue and the table, for a loop that enters one state at a time.

use std::hash::Hash;

use super::graph::{Budget, OWN_MAPPING, OWN_MAPPING_FROM};
use crate::Limit;
use crate::queue::Queue;
use crate::run::Account;
use crate::table::{self, BYTES_PER_ENTRY, Table};

/// So few states are compared one by one, which spares a tiny search its table.
pub(super) const FEW: usize = 16;
/// Below this many entries spare room costs little, so the table grows fourfold and not twofold.
const SMALL_TABLE: usize = 1 << 16;
/// An index leaves one bit of a `u32` free.
const MOST_STATES: usize = 1 << 31;

pub(crate) struct Known<S> {
    queue: Queue<S>,
    table: Table,
    /// How many states the table may hold; 0 while there is none.
    capacity: usize,
    account: Account,
}

impl<S: Eq + Hash> Known<S> {
    #[inline]
    pub(crate) fn new() -> Self {
        let mut queue = Queue::new();
        queue.states.reserve_exact(FEW.min(1 + (16 << 10) / size_of::<S>().max(1)));
        Self { queue, table: Table::default(), capacity: 0, account: Account::default() }
    }

    #[inline(always)]
    pub(crate) fn states(&self) -> &[S] {
        &self.queue.states
    }

    pub(crate) fn into_states(self) -> Vec<S> {
        self.queue.states
    }

    /// The hash of `state`, whose bucket starts to load.
    #[inline(always)]
    pub(crate) fn announce(&self, state: &S) -> u64 {
        let hash = table::hash(state);
        self.table.prefetch(hash);
        hash
    }

    #[inline]
    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        match self.capacity {
            0 => self.states().iter().position(|known| known == state),
            _ => self.table.find(table::hash(state), state, self.states()),
        }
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
                let index = self.find(&state);
                self.queue.states.extend(index.is_none().then_some(state));
                return Ok(index);
            }
            self.grow(budget)?;
        }
        Ok(self.table.insert(hash, state, &mut self.queue.states))
    }

    /// Charges for the table alone. The states are their owner's to count.
    #[cold]
    fn grow(&mut self, budget: &mut impl Budget) -> Result<(), Limit> {
        let length =
            Some(self.queue.len()).filter(|&length| length < MOST_STATES).ok_or(Limit::Capacity)?;
        let capacity = (length * if length < SMALL_TABLE { 4 } else { 2 }).max(16 * FEW);
        budget.spend(&mut self.account, capacity * BYTES_PER_ENTRY)?;
        if budget.meter().is_none()
            && (OWN_MAPPING_FROM..OWN_MAPPING).contains(&(capacity * BYTES_PER_ENTRY))
            && self.table.bytes() < OWN_MAPPING
        {
            self.table = budget.allocate(|meter| Table::with_room(OWN_MAPPING, meter))?;
        }
        self.capacity = capacity;
        budget.allocate(|meter| self.table.rebuild(capacity, &self.queue.states, 0, meter))
    }
}

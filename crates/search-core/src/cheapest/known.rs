//! The states that a search has met, for a loop that enters one at a time.
//!
//! As they grow in number they are found by comparing each, then through [`Slots`], and then through the
//! large [`Table`].

use std::hash::Hash;

use super::budget::{Budget, LARGE_BUFFER_BYTES, OWN_MAPPING_BYTES};
use super::slots::{self, Slots};
use crate::Limit;
use crate::run::Account;
use crate::table::{self, BYTES_PER_ENTRY, Table};

/// So few states are compared one by one, which spares a tiny search its table.
const FEW: usize = 8;
/// The room of each size of slots. The last one still fits a core's own cache.
const SLOTS_CAPACITIES: [usize; 3] = [512, 2048, MOST_IN_SLOTS];
const MOST_IN_SLOTS: usize = 8192;
/// Below this many entries spare room costs little, so the table grows fourfold and not twofold.
const SMALL_TABLE: usize = 1 << 17;
/// An index leaves one bit of a `u32` free.
const MOST_STATES: usize = 1 << 31;
/// A buffer has room for this many items at first.
const FIRST_ITEMS: usize = 16;
/// It has room for fewer if they would take much more than this.
const MOST_FIRST_BYTES: usize = 16 << 10;

/// Each state is named by its index, which is the order in which they came.
#[derive(Clone)]
pub(crate) struct Known<S> {
    states: Vec<S>,
    slots: Slots,
    table: Table,
    /// How many states the slots or the table may hold; 0 while there is neither.
    capacity: usize,
    /// Below this many states, both the slots and `states` are known to have room for one more.
    room_in_slots: usize,
    account: Account,
}

/// An empty buffer that a tiny search never has to grow.
#[inline]
pub(crate) fn first_buffer<T>() -> Vec<T> {
    Vec::with_capacity(first_room::<T>(FIRST_ITEMS))
}

/// As many of the `wanted` items as a new buffer may have room for.
#[inline]
fn first_room<T>(wanted: usize) -> usize {
    wanted.min(1 + MOST_FIRST_BYTES / size_of::<T>().max(1))
}

impl<S> Known<S> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            states: first_buffer(),
            slots: Slots::default(),
            table: Table::default(),
            capacity: 0,
            room_in_slots: 0,
            account: Account::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn states(&self) -> &[S] {
        &self.states
    }

    pub(crate) fn into_states(self) -> Vec<S> {
        self.states
    }

    /// The states from a start, which is its own parent, to the one at index `end`.
    pub(crate) fn path_to(&self, end: usize, parent_of: impl Fn(usize) -> usize) -> Vec<S>
    where
        S: Clone,
    {
        let mut path = first_buffer();
        path.push(self.states[end].clone());
        let mut index = end;
        while parent_of(index) != index {
            index = parent_of(index);
            path.push(self.states[index].clone());
        }
        path.reverse();
        path
    }
}

impl<S: Eq + Hash> Known<S> {
    /// Makes the first slots at once, and returns how many states they have room for.
    pub(super) fn expect_many(&mut self, budget: &mut impl Budget) -> Result<usize, Limit> {
        self.grow(budget)?;
        self.states = Vec::with_capacity(first_room::<S>(self.capacity));
        Ok(self.capacity)
    }

    /// The hash of `state`. Its bucket starts to load, to be in the cache when the state is looked up.
    #[inline(always)]
    pub(crate) fn hash_and_prefetch(&self, state: &S) -> u64 {
        let hash = table::hash(state);
        // To prefetch from no table would cost a walk through the page tables.
        if self.capacity > MOST_IN_SLOTS {
            self.table.prefetch(hash);
        }
        hash
    }

    /// The index of the state that a look-up of `hash` compares first, if the table is large.
    #[inline(always)]
    pub(super) fn likeliest(&self, hash: u64) -> Option<usize> {
        if self.capacity > MOST_IN_SLOTS { Some(self.table.likeliest(hash)) } else { None }
    }

    #[inline]
    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        self.find_hashed(table::hash(state), state)
    }

    #[inline(always)]
    pub(crate) fn find_hashed(&self, hash: u64, state: &S) -> Option<usize> {
        match self.capacity {
            0 => self.find_by_comparing(state),
            1..=MOST_IN_SLOTS => self.slots.find(hash, state, &self.states).ok(),
            _ => self.table.find(hash, state, &self.states),
        }
    }

    #[inline(always)]
    fn find_by_comparing(&self, state: &S) -> Option<usize> {
        self.states.iter().position(|known| known == state)
    }

    /// Makes `state` the last state. If an equal one is known, it comes back, after the index of that one.
    #[inline(always)]
    pub(crate) fn enter(
        &mut self,
        hash: u64,
        state: S,
        budget: &mut impl Budget,
    ) -> Result<Option<(usize, S)>, Limit> {
        if self.states.len() < self.room_in_slots {
            return Ok(self.slots.insert(hash, state, &mut self.states));
        }
        budget.make_room(&mut self.states)?;
        if self.states.len() >= self.capacity {
            if self.states.len() < FEW {
                return Ok(self.enter_by_comparing(state));
            }
            self.grow(budget)?;
        }
        if self.capacity <= MOST_IN_SLOTS {
            self.room_in_slots = self.capacity.min(self.states.capacity());
            return Ok(self.slots.insert(hash, state, &mut self.states));
        }
        Ok(self.table.insert(hash, state, &mut self.states))
    }

    #[inline(always)]
    fn enter_by_comparing(&mut self, state: S) -> Option<(usize, S)> {
        if let Some(index) = self.find_by_comparing(&state) {
            return Some((index, state));
        }
        self.states.push(state);
        None
    }

    /// Puts `state` in the place of the one at `index`, which must be equal to it, and returns that one.
    #[inline(always)]
    pub(super) fn replace(&mut self, index: usize, state: S) -> S {
        std::mem::replace(&mut self.states[index], state)
    }

    /// Charges for the slots or the table alone. The states are their owner's to count.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, budget: &mut impl Budget) -> Result<(), Limit> {
        self.slots = Slots::default();
        let Some(capacity) = SLOTS_CAPACITIES.into_iter().find(|&room| room > self.capacity) else {
            return self.grow_table(budget);
        };
        budget.spend(&mut self.account, capacity * slots::BYTES_PER_STATE)?;
        self.slots = Slots::of(&self.states, capacity);
        self.capacity = capacity;
        Ok(())
    }

    fn grow_table(&mut self, budget: &mut impl Budget) -> Result<(), Limit> {
        let states = self.states.len();
        if states >= MOST_STATES {
            return Err(Limit::Capacity);
        }
        let growth = if states < SMALL_TABLE { 4 } else { 2 };
        let capacity = states * growth;
        let bytes = capacity.saturating_mul(BYTES_PER_ENTRY);
        budget.spend(&mut self.account, bytes)?;

        let wants_own_mapping =
            budget.meter().is_none() && (LARGE_BUFFER_BYTES..OWN_MAPPING_BYTES).contains(&bytes);
        if wants_own_mapping && self.table.bytes() < OWN_MAPPING_BYTES {
            self.table = budget.allocate(|meter| Table::with_room(OWN_MAPPING_BYTES, meter))?;
        }
        self.capacity = capacity;
        budget.allocate(|meter| self.table.rebuild(capacity, &self.states, 0, meter))
    }
}

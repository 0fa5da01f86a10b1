//! [`Buckets`] with their entries, for items that may wait more than once.

use super::buckets::{Buckets, NO_ENTRY};
use super::budget::Budget;
use crate::Limit;
use crate::run::Account;

/// The entries that a new ring has room for.
const FIRST_ENTRIES: usize = 256;

#[derive(Clone)]
pub(super) struct Ring<T> {
    pub(super) buckets: Buckets,
    entries: Vec<Entry<T>>,
    /// The entries that are not in use form one more stack. This is the place of its top.
    top_free: u32,
    account: Account,
}

#[derive(Clone, Copy)]
struct Entry<T> {
    item: T,
    /// The place of the next entry in its stack.
    below: u32,
}

impl<T: Copy> Ring<T> {
    #[cold]
    #[inline(never)]
    pub(super) fn new(base: u64) -> Box<Self> {
        Box::new(Self {
            buckets: Buckets::new(base),
            entries: Vec::with_capacity(FIRST_ENTRIES),
            top_free: NO_ENTRY,
            account: Account::default(),
        })
    }

    /// The ring must [have a bucket](Buckets::has_bucket_for) for `cost`.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        cost: u64,
        item: T,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        let place = self.store(Entry { item, below: NO_ENTRY }, budget)?;
        self.entries[place as usize].below = self.buckets.push(cost, place);
        Ok(())
    }

    /// Takes the latest item that costs the base.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<T> {
        let top = self.buckets.top();
        let entry = self.entries.get_mut(*top as usize)?;
        let Entry { item, below } = *entry;
        entry.below = self.top_free;
        self.top_free = std::mem::replace(top, below);
        Some(item)
    }

    /// Puts `entry` in a free place, or else in a new one, and returns the place.
    #[inline(always)]
    fn store(&mut self, entry: Entry<T>, budget: &mut impl Budget) -> Result<u32, Limit> {
        let place = self.top_free;
        if let Some(free) = self.entries.get_mut(place as usize) {
            self.top_free = free.below;
            *free = entry;
            return Ok(place);
        }
        budget.push(&mut self.entries, entry)?;
        let bytes = Buckets::BYTES + size_of_val(&self.entries[..]);
        budget.spend(&mut self.account, bytes)?;
        let count = u32::try_from(self.entries.len()).map_err(|_| Limit::Capacity)?;
        Ok(count - 1)
    }
}

//! A queue for whole costs that lie close together, where adding and taking cost a few instructions.
//!
//! Each cost has a bucket: the cost modulo the number of buckets. The ring holds only costs within one
//! round of its *base*, so no two costs share a bucket. With eight buckets and a base of 13 they would
//! stand for these costs:
//!
//! ```text
//! bucket    0   1   2   3   4   5   6   7
//! cost     16  17  18  19  20  13  14  15
//! ```
//!
//! The least cost is that of the first bucket that is not empty, going round from the base's. When the
//! base moves up to 14, bucket 5 comes to stand for 21, and nothing has to be moved.

use super::budget::Budget;
use crate::Limit;
use crate::run::Account;

const WORD_BITS: usize = u64::BITS as usize;
/// One word has a bit for each word of buckets, so two looks find any bucket.
const WORDS: usize = WORD_BITS;
const BUCKETS: usize = WORDS * WORD_BITS;
/// The entries that a new ring has room for.
const FIRST_ENTRIES: usize = 256;
/// The end of a list of entries. No entry is at this place, so `get_mut` finds none there.
const NO_ENTRY: u32 = u32::MAX;

/// Each bucket is a stack of items, linked through `entries`.
#[derive(Clone)]
pub(super) struct Ring<T> {
    /// Every cost in the ring is at least this, and less than `BUCKETS` more.
    base: u64,
    /// For each bucket, the place of its top entry.
    tops: [u32; BUCKETS],
    /// A bit for each bucket that is not empty.
    filled_buckets: [u64; WORDS],
    /// A bit for each of those words that is not 0.
    filled_words: u64,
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
    pub(super) fn new(base: u64) -> Box<Self> {
        Box::new(Self {
            base,
            tops: [NO_ENTRY; BUCKETS],
            filled_buckets: [0; WORDS],
            filled_words: 0,
            entries: Vec::with_capacity(FIRST_ENTRIES),
            top_free: NO_ENTRY,
            account: Account::default(),
        })
    }

    #[inline(always)]
    pub(super) fn has_bucket_for(&self, cost: u64) -> bool {
        cost >= self.base && cost - self.base < BUCKETS as u64
    }

    /// The ring must [have a bucket](Self::has_bucket_for) for `cost`.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        cost: u64,
        item: T,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        let bucket = bucket_of(cost);
        let entry = Entry { item, below: self.tops[bucket] };
        self.tops[bucket] = self.store(entry, budget)?;
        self.mark_filled(bucket);
        Ok(())
    }

    /// Takes the latest item that costs `base`.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<T> {
        let bucket = bucket_of(self.base);
        let place = self.tops[bucket];
        let entry = self.entries.get_mut(place as usize)?;
        let Entry { item, below } = *entry;

        entry.below = self.top_free;
        self.top_free = place;

        self.tops[bucket] = below;
        if below == NO_ENTRY {
            self.mark_empty(bucket);
        }
        Some(item)
    }

    #[inline(always)]
    pub(super) fn base(&self) -> u64 {
        self.base
    }

    /// Moves the base to the cost that is taken next, so that its successors have buckets. Says whether
    /// the ring has an item of that cost. If not, it is the least of those that wait `elsewhere`.
    #[inline(always)]
    pub(super) fn advance(&mut self, elsewhere: Option<u64>) -> bool {
        let least = self.least();
        if let Some(least) = least
            && elsewhere.is_none_or(|other| least <= other)
        {
            self.base = least;
            return true;
        }
        // Only an empty ring can move down, since its dearest items would fall outside.
        if let Some(other) = elsewhere
            && (least.is_none() || other > self.base)
        {
            self.base = other;
        }
        false
    }

    /// The least cost in the ring; `None` if it is empty.
    #[inline(always)]
    fn least(&self) -> Option<u64> {
        let base_bucket = bucket_of(self.base);
        let base_word = base_bucket / WORD_BITS;
        let rest_of_word = self.filled_buckets[base_word] >> (base_bucket % WORD_BITS);
        if rest_of_word != 0 {
            return Some(self.base + u64::from(rest_of_word.trailing_zeros()));
        }
        let word = self.next_filled_word(base_word)?;
        let bucket = word * WORD_BITS + self.filled_buckets[word].trailing_zeros() as usize;
        let past_base = bucket.wrapping_sub(base_bucket) % BUCKETS;
        Some(self.base + past_base as u64)
    }

    /// The first word that is not 0, going round from the one after `word`. That itself comes last.
    #[inline(always)]
    fn next_filled_word(&self, word: usize) -> Option<usize> {
        let first = word + 1;
        let from_first = self.filled_words.rotate_right(first as u32);
        if from_first == 0 {
            return None;
        }
        Some((first + from_first.trailing_zeros() as usize) % WORDS)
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
        let bytes = size_of::<Self>() + size_of_val(&self.entries[..]);
        budget.spend(&mut self.account, bytes)?;
        let count = u32::try_from(self.entries.len()).map_err(|_| Limit::Capacity)?;
        Ok(count - 1)
    }

    #[inline(always)]
    fn mark_filled(&mut self, bucket: usize) {
        let word = bucket / WORD_BITS;
        self.filled_buckets[word] |= 1 << (bucket % WORD_BITS);
        self.filled_words |= 1 << word;
    }

    #[inline(always)]
    fn mark_empty(&mut self, bucket: usize) {
        let word = bucket / WORD_BITS;
        self.filled_buckets[word] &= !(1 << (bucket % WORD_BITS));
        // No branch could foresee whether the word is empty, so the answer is used as the bit to clear.
        let is_word_empty = self.filled_buckets[word] == 0;
        self.filled_words &= !(u64::from(is_word_empty) << word);
    }
}

#[inline(always)]
fn bucket_of(cost: u64) -> usize {
    cost as usize % BUCKETS
}

//! Dial's buckets: a queue for whole costs that lie close together, where adding and taking cost a few
//! instructions.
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

use crate::support::bits;

const WORD_BITS: usize = u64::BITS as usize;
/// One word has a bit for each word of buckets, so two looks find any bucket.
const WORDS: usize = WORD_BITS;
const BUCKETS: usize = WORDS * WORD_BITS;
const FIRST_BUCKETS: usize = 256;
/// The end of a stack of entries. No entry is at this place, so `get` finds none there.
pub(crate) const NO_ENTRY: u32 = u32::MAX;

/// Each bucket is a stack. Its owner keeps the entries, and in each the place of the one below it.
#[derive(Clone)]
pub(crate) struct Buckets {
    /// Every cost in the ring is at least this, and less than `BUCKETS` more.
    base: u64,
    /// For each bucket, the place of its top entry. To fill them all would be much of a short search, so
    /// there are only `FIRST_BUCKETS` until a later one is used.
    tops: Vec<u32>,
    /// A bit for each bucket that is not empty. That of the base stays set until the ring advances.
    filled_buckets: [u64; WORDS],
    /// A bit for each of those words that is not 0.
    filled_words: u64,
}

impl Buckets {
    pub(super) const BYTES: usize = size_of::<Self>() + size_of::<[u32; BUCKETS]>();

    pub(crate) fn new(base: u64) -> Self {
        let tops = vec![NO_ENTRY; FIRST_BUCKETS];
        Self { base, tops, filled_buckets: [0; WORDS], filled_words: 0 }
    }

    /// Makes them as new, with a base of 0, in time for those that are not empty.
    pub(crate) fn clear(&mut self) {
        for word in bits::ones(std::mem::take(&mut self.filled_words)) {
            let word = word as usize;
            for bit in bits::ones(std::mem::take(&mut self.filled_buckets[word])) {
                self.tops[word * WORD_BITS + bit as usize] = NO_ENTRY;
            }
        }
        self.base = 0;
    }

    #[inline(always)]
    pub(crate) fn base(&self) -> u64 {
        self.base
    }

    #[inline(always)]
    pub(crate) fn has_bucket_for(&self, cost: u64) -> bool {
        cost >= self.base && cost - self.base < BUCKETS as u64
    }

    /// Puts the entry at `place` on top of the bucket [for](Self::has_bucket_for) `cost`, and returns the
    /// place of the one below it.
    #[inline(always)]
    pub(crate) fn push(&mut self, cost: u64, place: u32) -> u32 {
        let bucket = bucket_of(cost);
        if bucket >= self.tops.len() {
            self.make_all_buckets();
        }
        let below = std::mem::replace(&mut self.tops[bucket], place);
        if below == NO_ENTRY {
            self.mark_filled(bucket);
        }
        below
    }

    #[cold]
    #[inline(never)]
    fn make_all_buckets(&mut self) {
        self.tops.resize(BUCKETS, NO_ENTRY);
    }

    /// The place of the latest entry that costs `base`. To take it, write the place below it here. The last
    /// [`advance`](Self::advance) must have found an entry.
    #[inline(always)]
    pub(crate) fn top(&mut self) -> &mut u32 {
        &mut self.tops[bucket_of(self.base)]
    }

    /// Moves the base to the cost that is taken next, so that its successors have buckets. Says whether
    /// the ring has an entry of that cost. If not, it is the least of those that wait `elsewhere`.
    #[inline(always)]
    pub(crate) fn advance(&mut self, elsewhere: Option<u64>) -> bool {
        let bucket = bucket_of(self.base);
        if self.tops.get(bucket) == Some(&NO_ENTRY) {
            self.mark_empty(bucket);
        }
        let least = self.least();
        if let Some(least) = least
            && elsewhere.is_none_or(|other| least <= other)
        {
            self.base = least;
            return true;
        }
        // Only an empty ring can move down, since its dearest entries would fall outside.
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

//! Sets of ranks: bit `r % 64` of word `r / 64` stands for rank `r`.

/// How many ranks one word stands for.
pub(crate) const PER_WORD: u64 = u64::BITS as u64;

/// The words in a set of `rank_count` ranks. Too many to address come out as too many to allocate.
pub(crate) fn words_for(rank_count: u64) -> usize {
    usize::try_from(rank_count.div_ceil(PER_WORD)).unwrap_or(usize::MAX)
}

/// The index of the word that holds `rank`.
#[inline]
pub(crate) fn word_of(rank: u64) -> usize {
    (rank / PER_WORD) as usize
}

#[inline]
fn bit_of(rank: u64) -> u64 {
    1 << (rank % PER_WORD)
}

#[inline]
pub(crate) fn contains(set: &[u64], rank: u64) -> bool {
    set[word_of(rank)] & bit_of(rank) != 0
}

/// Adds `rank`, and says whether it is new.
#[inline]
pub(crate) fn insert(set: &mut [u64], rank: u64) -> bool {
    let word = &mut set[word_of(rank)];
    let is_new = *word & bit_of(rank) == 0;
    *word |= bit_of(rank);
    is_new
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros();
        word &= word - 1;
        Some(lowest.into())
    })
}

/// The ranks in the part of a set that starts at `first_word`, lowest first.
pub(crate) fn ranks(words: &[u64], first_word: usize) -> impl Iterator<Item = u64> {
    let numbered = words.iter().zip(first_word as u64..);
    numbered.flat_map(|(&word, index)| ones(word).map(move |bit| index * PER_WORD + bit))
}

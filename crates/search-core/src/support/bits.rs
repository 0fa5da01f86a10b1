//! Sets of ranks: bit `r % 64` of word `r / 64` stands for rank `r`.

/// The words in a set of `rank_count` ranks. Too many to address come out as too many to allocate.
pub(crate) fn words_for(rank_count: u64) -> usize {
    usize::try_from(rank_count.div_ceil(64)).unwrap_or(usize::MAX)
}

#[inline]
pub(crate) fn contains(set: &[u64], rank: u64) -> bool {
    set[(rank / 64) as usize] >> (rank % 64) & 1 == 1
}

/// Adds `rank`, and says whether it is new.
#[inline]
pub(crate) fn insert(set: &mut [u64], rank: u64) -> bool {
    let (word, bit) = (&mut set[(rank / 64) as usize], 1 << (rank % 64));
    let is_new = *word & bit == 0;
    *word |= bit;
    is_new
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros().into())?;
        word &= word - 1;
        Some(position)
    })
}

/// The ranks in the part of a set that starts at `first_word`, lowest first.
pub(crate) fn ranks(words: &[u64], first_word: usize) -> impl Iterator<Item = u64> {
    let numbered = words.iter().zip(first_word as u64..);
    numbered.flat_map(|(&word, index)| ones(word).map(move |bit| index * 64 + bit))
}

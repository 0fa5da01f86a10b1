//! Orders the generators so that groups merge early, where there are still few branches.

use crate::linear::Generator;

/// How many columns are compared with all others, to find the differences that are common,
const SAMPLE: usize = 24;
/// and how many of those are then counted in full.
const FINALISTS: usize = 12;

/// Another basis of the same kernel, which has at most 64 generators.
pub(super) fn arranged(kernel: &[Generator], full_turn: u32) -> Vec<Generator> {
    if full_turn == 2 { combined(kernel.to_vec()) } else { sorted(kernel.to_vec()) }
}

/// Modulo 2, a move's column is a word. Any sum of generators can be split off, and the columns that
/// differ by just that word then merge.
fn combined(mut left: Vec<Generator>) -> Vec<Generator> {
    let mut fixed = Vec::new();
    while let Some(first) = left.first() {
        let column = |index: usize| {
            left.iter().rev().fold(0, |high, own| high << 1 | u64::from(own.counts[index]))
        };
        let mut columns: Vec<u64> = (0..first.counts.len()).map(column).chain([0]).collect();
        columns.sort_unstable();
        columns.dedup();
        let difference = commonest_difference(&columns);
        let pivot = difference.trailing_zeros() as usize;
        let generator = left[pivot].clone();
        for (_, other) in left.iter_mut().enumerate().filter(|(bit, _)| difference >> bit & 1 == 1)
        {
            other.counts.iter_mut().zip(&generator.counts).for_each(|(count, more)| *count ^= more);
        }
        left.remove(pivot);
        fixed.push(generator);
    }
    fixed
}

/// `columns` are sorted, and are at least two.
fn commonest_difference(columns: &[u64]) -> u64 {
    let sample = (0..SAMPLE.min(columns.len()))
        .map(|index| columns[index * columns.len() / SAMPLE.min(columns.len())]);
    let mut differences: Vec<u64> =
        sample.flat_map(|one| columns.iter().map(move |other| one ^ other)).collect();
    differences.sort_unstable();
    let mut runs: Vec<&[u64]> = differences.chunk_by(|a, b| a == b).skip(1).collect();
    if runs.len() > FINALISTS {
        runs.select_nth_unstable_by_key(FINALISTS, |run| (usize::MAX - run.len(), run[0]));
    }
    let merges = |difference: &u64| {
        (
            columns
                .iter()
                .filter(|&column| columns.binary_search(&(column ^ difference)).is_ok())
                .count(),
            *difference,
        )
    };
    runs.iter().take(FINALISTS).map(|run| run[0]).max_by_key(merges).expect("two columns differ")
}

/// For other moduli, takes next whichever generator leaves the fewest different columns.
fn sorted(mut left: Vec<Generator>) -> Vec<Generator> {
    let mut fixed = Vec::new();
    while let Some(first) = left.first() {
        let term = |at: usize, index: usize| {
            (0x9e37_79b9_7f4a_7c15_u64.wrapping_pow(at as u32 + 1))
                .wrapping_mul(left[at].counts[index].into())
        };
        let hashes =
            Vec::from_iter((0..first.counts.len()).map(|index| {
                (0..left.len()).fold(0u64, |sum, at| sum.wrapping_add(term(at, index)))
            }));
        let groups_without = |&at: &usize| {
            let mut rest = Vec::from_iter(
                hashes.iter().enumerate().map(|(index, hash)| hash.wrapping_sub(term(at, index))),
            );
            rest.sort_unstable();
            rest.dedup();
            rest.len()
        };
        let best = (0..left.len()).min_by_key(groups_without).unwrap_or(0);
        fixed.push(left.remove(best));
    }
    fixed
}

//! Orders the generators so that groups merge early, where there are still few branches.
//!
//! A move's *column* is its count in each generator that is not fixed yet. Moves are in one group when
//! their columns are equal, so the best generator to fix next leaves the fewest different columns.

use std::cmp::Reverse;

use crate::counts::GOLDEN;
use crate::linear::Generator;

/// Comparing every pair of columns would be slow, so only this many are compared with all the others.
const SAMPLE: usize = 24;
/// This many of the differences that are commonest in the sample are then counted in full.
const FINALISTS: usize = 12;

/// Another basis of the same kernel, in the order to fix it. There must be at most 64 generators.
pub(super) fn arranged(kernel: &[Generator], full_turn: u32) -> Vec<Generator> {
    let mut left = kernel.to_vec();
    let mut fixed = Vec::new();
    while !left.is_empty() {
        let next = if full_turn == 2 { split_off_best(&mut left) } else { remove_best(&mut left) };
        fixed.push(next);
    }
    fixed
}

/// Modulo 2 a column is a word, and the basis can be changed so that fixing one generator merges the
/// columns that differ by any chosen word. This does so for the word that merges the most.
fn split_off_best(generators: &mut Vec<Generator>) -> Generator {
    let difference = commonest_difference(&binary_columns(generators));
    let best_index = difference.trailing_zeros() as usize;
    let best = generators[best_index].clone();
    // Two columns with that difference disagree in the best generator. Adding it to each other generator
    // in which they disagree makes them agree there.
    for (index, other) in generators.iter_mut().enumerate() {
        if difference & (1 << index) != 0 {
            for (count, more) in other.counts.iter_mut().zip(&best.counts) {
                *count ^= more;
            }
        }
    }
    generators.remove(best_index);
    best
}

/// The different columns, ascending, with a bit for each generator. They include the column of zeros,
/// since a group that merges with that one is settled.
fn binary_columns(generators: &[Generator]) -> Vec<u64> {
    let mut columns = vec![0; generators[0].counts.len()];
    for (bit, generator) in generators.iter().enumerate() {
        for (column, &count) in columns.iter_mut().zip(&generator.counts) {
            *column |= u64::from(count) << bit;
        }
    }
    columns.push(0);
    columns.sort_unstable();
    columns.dedup();
    columns
}

/// The word by which the most pairs of `columns` seem to differ. They are sorted, and at least two.
fn commonest_difference(columns: &[u64]) -> u64 {
    let differences = sampled_differences(columns);
    // The first run is of zeros, from comparing each column with itself.
    let mut runs: Vec<&[u64]> = differences.chunk_by(|a, b| a == b).skip(1).collect();
    if runs.len() > FINALISTS {
        runs.select_nth_unstable_by_key(FINALISTS, |run| (Reverse(run.len()), run[0]));
    }
    let finalists = runs.iter().take(FINALISTS).map(|run| run[0]);
    finalists
        .max_by_key(|&difference| (columns_with_partner(columns, difference), difference))
        .expect("two columns differ")
}

/// The differences between a few evenly spaced columns and all of them, ascending.
fn sampled_differences(columns: &[u64]) -> Vec<u64> {
    let sample = SAMPLE.min(columns.len());
    let mut differences = Vec::with_capacity(sample * columns.len());
    for index in 0..sample {
        let sampled = columns[index * columns.len() / sample];
        differences.extend(columns.iter().map(|other| sampled ^ other));
    }
    differences.sort_unstable();
    differences
}

/// How many of the sorted `columns` have another at this `difference`.
fn columns_with_partner(columns: &[u64], difference: u64) -> usize {
    columns.iter().filter(|&column| columns.binary_search(&(column ^ difference)).is_ok()).count()
}

/// For other moduli the basis stays as it is. This takes out the generator without which the columns are
/// fewest.
fn remove_best(generators: &mut Vec<Generator>) -> Generator {
    // A column's hash is a sum with a term for each generator, so one can be left out by subtracting.
    let mut hashes = vec![0u64; generators[0].counts.len()];
    for (index, generator) in generators.iter().enumerate() {
        for (hash, term) in hashes.iter_mut().zip(hash_terms(generator, index)) {
            *hash = hash.wrapping_add(term);
        }
    }
    let best_index = (0..generators.len())
        .min_by_key(|&index| columns_without(&hashes, hash_terms(&generators[index], index)))
        .unwrap_or(0);
    generators.remove(best_index)
}

/// What the generator at `index` adds to the hash of each column.
fn hash_terms(generator: &Generator, index: usize) -> impl Iterator<Item = u64> {
    let weight = GOLDEN.wrapping_pow(index as u32 + 1);
    generator.counts.iter().map(move |&count| weight.wrapping_mul(count.into()))
}

/// How many different columns there are once these `terms` are taken out of their `hashes`.
fn columns_without(hashes: &[u64], terms: impl Iterator<Item = u64>) -> usize {
    let mut rest: Vec<u64> =
        hashes.iter().zip(terms).map(|(hash, term)| hash.wrapping_sub(term)).collect();
    rest.sort_unstable();
    rest.dedup();
    rest.len()
}

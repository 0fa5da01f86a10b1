//! The short solutions modulo 2 or 3, and what it costs to list them.
//!
//! Given a [`Basis`], the counts of the extra moves decide a solution. So the solutions that use few
//! extra moves are quick to list. A short solution that uses many has few moves left for the basis. It
//! is listed from a second basis, for which the moves of the first are extra.
//!
//! Take eight moves modulo 3, of which the first four are one basis and the last four another, and ask
//! for the solutions of at most three moves. One basis alone must try up to three of its four extra
//! moves, each with two counts, which is 1 + 8 + 24 + 32 = 65 choices. But such a solution has at most
//! one move among the last four, or else at most one among the first four. So it is enough that each
//! basis tries 1 + 8 choices.

use super::basis::Basis;
use super::lister::{Lister, Pass};
use super::sets::{MoveSet, binomial, count_moves, has_move};
use crate::budget::{Budget, Halt};
use crate::counts::GOLDEN;

/// Fewer orders of the moves than this are tried, to find two bases that have few moves in common.
const SHUFFLES: u64 = 200;

#[derive(Clone, Debug)]
pub(super) struct Seeds {
    pub(super) prime: u16,
    moves: usize,
    /// How many moves each basis has.
    rank: usize,
    bases: Bases,
    /// How many moves are extra to both bases. They come first in the `idle` of the second.
    extra_to_both: usize,
}

#[derive(Clone, Debug)]
struct Bases {
    first: Basis,
    second: Basis,
}

/// A way to share a listing between the two bases.
#[derive(Clone, Copy, Default)]
pub(super) struct Split {
    /// The first basis lists the solutions that use at most this many of its extra moves.
    most_extra: usize,
    /// How many solutions the two bases go through.
    pub(super) tries: f64,
}

impl Seeds {
    /// The `rows` must be independent modulo `prime`.
    pub(super) fn new(prime: u16, rows: &[Vec<u16>], moves: usize) -> Self {
        let rank = rows.len();
        let unavoidable_overlap = (2 * rank).saturating_sub(moves);
        let mut bases = Bases::new(prime, rows, shuffled(moves, 1));
        for shuffle in 2..SHUFFLES {
            if bases.overlap() <= unavoidable_overlap {
                break;
            }
            let others = Bases::new(prime, rows, shuffled(moves, shuffle));
            if others.overlap() < bases.overlap() {
                bases = others;
            }
        }
        let extra_to_both = moves + bases.overlap() - 2 * rank;
        Self { prime, moves, rank, bases, extra_to_both }
    }

    /// The supports of the solutions of at most `longest` moves, given what each row `needs`. They are
    /// in ascending order.
    pub(super) fn list(
        &self,
        needs: &[u16],
        longest: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<MoveSet>, Halt> {
        let most_extra = self.cheapest_split(longest).most_extra;
        let extra_to_first = !self.bases.first.moves;
        let mut found = Vec::new();

        let first_pass = Pass {
            basis: &self.bases.first,
            longest,
            unlimited_moves: 0,
            limit: most_extra,
            required_moves: extra_to_first,
            required_count: 0,
        };
        Lister::run(self.prime, first_pass, needs, &mut found, budget)?;

        if most_extra < longest {
            // The solutions that remain use more of the first basis's extra moves, and so only a few
            // moves of that basis itself.
            let required_count = most_extra + 1;
            let second_pass = Pass {
                basis: &self.bases.second,
                longest,
                unlimited_moves: self.extra_to_both,
                limit: longest - required_count,
                required_moves: extra_to_first,
                required_count,
            };
            Lister::run(self.prime, second_pass, needs, &mut found, budget)?;
        }

        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// About how many solutions use just `size` moves.
    pub(super) fn expected(&self, size: usize) -> f64 {
        let boards = f64::from(self.prime).powi(self.rank as i32);
        self.choices(self.moves, size) / boards
    }

    /// The split that lists the solutions of at most `longest` moves with the fewest tries.
    pub(super) fn cheapest_split(&self, longest: usize) -> Split {
        let splits = (0..=longest).map(|most_extra| self.split_at(most_extra, longest));
        splits.min_by(|a, b| a.tries.total_cmp(&b.tries)).unwrap_or_default()
    }

    fn split_at(&self, most_extra: usize, longest: usize) -> Split {
        let mut tries = self.choices_up_to(self.moves - self.rank, most_extra);
        if most_extra < longest {
            tries += self.tries_of_second_pass(longest - most_extra - 1, longest);
        }
        Split { most_extra, tries }
    }

    /// The second pass takes any number of the moves that are extra to both bases, and at most `limit`
    /// of its other extra moves.
    fn tries_of_second_pass(&self, limit: usize, longest: usize) -> f64 {
        let limited_moves = self.moves - self.rank - self.extra_to_both;
        let mut tries = 0.0;
        for unlimited in 0..=longest {
            let most_limited = limit.min(longest - unlimited);
            tries += self.choices(self.extra_to_both, unlimited)
                * self.choices_up_to(limited_moves, most_limited);
        }
        tries
    }

    /// The ways to choose `size` moves `among` so many, and a count other than 0 for each.
    fn choices(&self, among: usize, size: usize) -> f64 {
        binomial(among, size) * f64::from(self.prime - 1).powi(size as i32)
    }

    fn choices_up_to(&self, among: usize, largest: usize) -> f64 {
        (0..=largest).map(|size| self.choices(among, size)).sum()
    }
}

impl Bases {
    /// The first basis comes from the front of `order`. The second takes a move of the first only where
    /// no other will do.
    fn new(prime: u16, rows: &[Vec<u16>], mut order: Vec<usize>) -> Self {
        let first = Basis::new(prime, rows, &order);
        order.sort_by_key(|&index| has_move(first.moves, index));
        let second = Basis::new(prime, rows, &order);
        Self { first, second }
    }

    /// How many moves are in both.
    fn overlap(&self) -> usize {
        count_moves(self.first.moves & self.second.moves)
    }
}

/// The indexes of the moves, in an order that looks random but depends only on the number `shuffle`.
fn shuffled(moves: usize, shuffle: u64) -> Vec<usize> {
    let stride = shuffle.wrapping_mul(GOLDEN);
    let mut order: Vec<usize> = (0..moves).collect();
    order.sort_by_key(|&index| {
        let hash = (index as u64 + 1).wrapping_mul(stride).wrapping_pow(3);
        hash >> 32
    });
    order
}

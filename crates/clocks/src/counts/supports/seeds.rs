//! Lists the short solutions modulo 2 or 3.
//!
//! Pick a basis among the moves. The counts of the other, *free*, moves then decide a solution, so
//! those that use few free moves are quick to list. A short solution that uses many has few left for
//! the basis. It is listed from a second basis, for which the first one's moves are free.

use search_core::{Meter, Stopped};

use crate::budget::{Budget, Halt, Work};
use crate::counts::vectors::vectorised;

/// Orders of the moves that are tried, to find two bases that share few.
const SHUFFLES: u64 = 200;
/// Listing this many solutions takes as long as freeing a move.
pub(super) const LISTED_PER_STATE: u64 = 16;
/// The work of listing one, and how many are listed between two reports to the budget.
const LISTED: Work = 25;
const REPORTED_SOLUTIONS: u64 = 1 << 20;

/// A count for each move: the bits of those that are 1, and of those that are -1. Modulo 2 the two are equal.
#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    plus: u64,
    minus: u64,
}

#[derive(Clone, Debug)]
struct System {
    basis: u64,
    /// For each row, the counts on the basis that add 1 to it alone.
    units: Vec<Counts>,
    /// For each free move and each of its counts, the counts that change nothing. The moves that are
    /// free in the first system come first.
    idle: Vec<Counts>,
}

#[derive(Clone, Debug)]
pub(super) struct Seeds {
    pub(super) prime: u16,
    moves: usize,
    systems: [System; 2],
    /// How many moves are free in both.
    shared: usize,
}

/// One listing in progress.
struct Lister<'a, 'budget> {
    prime: u16,
    idle: &'a [Counts],
    /// The entries of `idle` that the limit on free moves does not apply to.
    unlimited: usize,
    longest: u32,
    /// A solution is skipped if it has fewer than this many of these moves.
    required: (u32, u64),
    found: &'a mut Vec<u64>,
    /// The solutions that the budget has not been told of.
    listed: u64,
    budget: &'a mut Budget<'budget>,
}

impl Seeds {
    /// `rows` are independent modulo `prime`.
    pub(super) fn new(prime: u16, rows: &[Vec<u16>], moves: usize) -> Self {
        let pair = |shuffle: u64| {
            let mut order = Vec::from_iter(0..moves);
            order.sort_by_key(|&index| {
                (index as u64 + 1)
                    .wrapping_mul(shuffle.wrapping_mul(0x9e37_79b9_7f4a_7c15))
                    .wrapping_pow(3)
                    >> 32
            });
            let first = System::new(prime, rows, &order);
            order.sort_by_key(|&index| first.basis >> index & 1);
            [System::new(prime, rows, &order), first]
        };
        let overlap =
            |[second, first]: &[System; 2]| (first.basis & second.basis).count_ones() as usize;
        let mut best = pair(1);
        for shuffle in 2..SHUFFLES {
            if overlap(&best) > (2 * rows.len()).saturating_sub(moves) {
                best = std::cmp::min_by_key(best, pair(shuffle), overlap);
            }
        }
        let shared = moves + overlap(&best) - 2 * rows.len();
        let [second, first] = best;
        Self { prime, moves, systems: [first, second], shared }
    }

    /// About how many solutions use just `size` moves.
    pub(super) fn expected(&self, size: usize) -> f64 {
        self.ways(self.moves, size) / f64::from(self.prime).powi(self.systems[0].units.len() as i32)
    }

    /// The work of listing those of at most `longest` moves, and the most free moves that the first
    /// system should then take.
    pub(super) fn cheapest_split(&self, longest: usize) -> (f64, usize) {
        let free = self.moves - self.systems[0].units.len();
        let up_to =
            |among: usize, most: usize| (0..=most).map(|size| self.ways(among, size)).sum::<f64>();
        let work = |most: usize| {
            let second = |left: usize| {
                (0..=longest).map(move |size| {
                    self.ways(self.shared, size)
                        * up_to(free - self.shared, left.min(longest - size))
                })
            };
            (
                up_to(free, most)
                    + longest.checked_sub(most + 1).map_or(0.0, |left| second(left).sum()),
                most,
            )
        };
        (0..=longest).map(work).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }

    /// The supports of the solutions of at most `longest` moves, ascending, given what each row `needs`.
    pub(super) fn list(
        &self,
        needs: &[u16],
        longest: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<u64>, Halt> {
        let (prime, mut found, most) = (self.prime, Vec::new(), self.cheapest_split(longest).1);
        let [first, second] = &self.systems;
        let passes = [
            (first, 0, Some(most), 0),
            (second, self.shared, longest.checked_sub(most + 1), most + 1),
        ];
        for (system, unlimited, limit, required) in passes {
            let Some(limit) = limit else { continue };
            let (unlimited, required) =
                (unlimited * usize::from(prime - 1), (required as u32, !first.basis));
            let mut lister = Lister {
                prime,
                idle: &system.idle,
                unlimited,
                longest: longest as u32,
                required,
                found: &mut found,
                listed: 0,
                budget,
            };
            let start = system.solve(prime, needs.iter().copied());
            lister.consider(start.plus | start.minus)?;
            lister.extend(start, 0, limit, longest)?;
            lister.report()?;
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    fn ways(&self, among: usize, size: usize) -> f64 {
        choose(among, size) * f64::from(self.prime - 1).powi(size as i32)
    }
}

impl System {
    /// Takes its basis from the front of `order`.
    fn new(prime: u16, rows: &[Vec<u16>], order: &[usize]) -> Self {
        // Each column is reduced along with the counts that make it.
        let column = |index: usize| {
            (Vec::from_iter(rows.iter().map(|row| row[index] % prime)), Counts::one(prime, index))
        };
        let take = |(values, counts): &mut (Vec<u16>, Counts),
                    (pivot_values, pivot): &(Vec<u16>, Counts),
                    row: usize| {
            while values[row] != 0 {
                values
                    .iter_mut()
                    .zip(pivot_values)
                    .for_each(|(value, more)| *value = (*value + more) % prime);
                *counts = counts.add(*pivot, prime);
            }
        };
        let (mut pivots, mut basis, mut idle) =
            (Vec::<(usize, (Vec<u16>, Counts))>::new(), 0, Vec::new());
        for &index in order {
            let mut reduced = column(index);
            pivots.iter().for_each(|(row, pivot)| take(&mut reduced, pivot, *row));
            let Some(row) = reduced.0.iter().position(|&value| value != 0) else {
                idle.extend(
                    [reduced.1, reduced.1.negated()].into_iter().take(usize::from(prime - 1)),
                );
                continue;
            };
            pivots.iter_mut().for_each(|(_, earlier)| take(earlier, &reduced, row));
            pivots.push((row, reduced));
            basis |= 1 << index;
        }
        pivots.sort_by_key(|&(row, _)| row);
        let units = pivots.iter().map(
            |(row, (values, counts))| if values[*row] == 1 { *counts } else { counts.negated() },
        );
        Self { basis, units: units.collect(), idle }
    }

    fn solve(&self, prime: u16, needs: impl Iterator<Item = u16>) -> Counts {
        let terms = needs
            .zip(&self.units)
            .flat_map(|(need, &unit)| std::iter::repeat_n(unit, usize::from(need % prime)));
        terms.fold(Counts::default(), |sum, unit| sum.add(unit, prime))
    }
}

impl Lister<'_, '_> {
    /// Goes on from `counts` with the entries of `idle` from `first` on: at most `limit` of the limited
    /// ones, and `spare` in all.
    fn extend(
        &mut self,
        counts: Counts,
        first: usize,
        limit: usize,
        spare: usize,
    ) -> Result<(), Halt> {
        let (idle, per_move) = (self.idle, usize::from(self.prime - 1));
        let end = if spare == 0 {
            0
        } else if limit == 0 {
            self.unlimited
        } else {
            idle.len()
        };
        self.listed += end.saturating_sub(first) as u64;
        if self.listed >= REPORTED_SOLUTIONS {
            self.report()?;
        }
        vectorised(
            #[inline(always)]
            || {
                for index in first..end {
                    let next = counts.add(idle[index], self.prime);
                    self.consider(next.plus | next.minus)?;
                    let (onward, limit) = (
                        (index | (per_move - 1)) + 1,
                        limit - usize::from(index >= self.unlimited),
                    );
                    if limit == 1 && onward >= self.unlimited && spare > 1 {
                        // The last level is most of the work, and needs no sums: two counts cancel if they are opposite.
                        self.listed += (idle.len() - onward) as u64;
                        for last in &idle[onward..] {
                            self.consider((next.plus ^ last.minus) | (next.minus ^ last.plus))?;
                        }
                    } else if limit > 0 || onward < self.unlimited {
                        self.extend(next, onward, limit, spare - 1)?;
                    }
                }
                Ok(())
            },
        )
    }

    fn report(&mut self) -> Result<(), Halt> {
        let listed = std::mem::take(&mut self.listed);
        self.budget.spend(listed / LISTED_PER_STATE, listed * LISTED)
    }

    #[inline(always)]
    fn consider(&mut self, support: u64) -> Result<(), Stopped> {
        if support.count_ones() <= self.longest
            && (support & self.required.1).count_ones() >= self.required.0
        {
            keep(self.found, support, self.budget.meter)?;
        }
        Ok(())
    }
}

impl Counts {
    fn one(prime: u16, index: usize) -> Self {
        Self { plus: 1 << index, minus: u64::from(prime == 2) << index }
    }

    fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus }
    }

    #[inline(always)]
    fn add(self, other: Self, prime: u16) -> Self {
        if prime == 2 {
            return Self { plus: self.plus ^ other.plus, minus: self.minus ^ other.minus };
        }
        let (own_zeros, other_zeros) = (!(self.plus | self.minus), !(other.plus | other.minus));
        Self {
            plus: self.plus & other_zeros | other.plus & own_zeros | self.minus & other.minus,
            minus: self.minus & other_zeros | other.minus & own_zeros | self.plus & other.plus,
        }
    }
}

/// Adds to a list of supports, whose growth is metered.
pub(super) fn keep(
    supports: &mut Vec<u64>,
    support: u64,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    if supports.len() == supports.capacity() {
        let more = supports.len().max(64);
        meter.hold(more * size_of::<u64>())?;
        supports.reserve_exact(more);
    }
    supports.push(support);
    Ok(())
}

pub(super) fn choose(among: usize, size: usize) -> f64 {
    (0..size).map(|taken| among.saturating_sub(taken) as f64 / (taken + 1) as f64).product()
}

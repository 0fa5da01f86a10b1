//! Factors the moves, once, for any modulus.
//!
//! Moves commute, so a solution is a count for each move, and the counts solve linear equations
//! modulo the number of positions. That number splits into prime powers, which the Chinese remainder
//! theorem lets us treat one by one. Modulo `pᵉ`, an entry cannot be divided by `p`; so elimination
//! takes every pivot that is 1 first, then those that are `p`, then `p²`. Each pivot then divides
//! all that is left of the matrix, as in the Smith form, and row operations are enough.
//!
//! The result is two bases. One generates the boards that moves can make, the other the counts that
//! change nothing. Each member of either group is a sum of multiples of its basis in exactly one way.

use search_core::{Meter, Stopped};

use crate::{MAX_CLOCKS, MAX_POSITIONS, Rules};

/// A vector, and the least number of times that it adds up to zero.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    pub(crate) vector: Vec<u16>,
    pub(crate) order: u16,
}

/// One generator of the reachable boards.
#[derive(Debug)]
pub(crate) struct Pivot {
    /// A board, then the move counts that make it, then padding.
    pub(crate) row: Vec<u16>,
    pub(crate) order: u16,
    /// Of the pivots of its prime, this is the last whose board is not 0 at this clock.
    clock: usize,
    /// Its value at that clock is `divisor`, modulo `prime_power`.
    prime_power: u16,
    divisor: u16,
}

#[derive(Debug)]
pub(crate) struct Echelon {
    pub(crate) pivots: Vec<Pivot>,
    /// Generates the move counts that change nothing.
    pub(crate) kernel: Vec<Generator>,
    clocks: usize,
    moves: usize,
    modulus: u16,
}

/// Boards with more pivots than this cannot be searched, so their pivots need no tidying.
const MOST_TIDIED: usize = 64;
/// Rows are padded with zeros to a multiple of this, so that a short one is added in whole vectors.
const LANES: usize = 8;

impl Echelon {
    /// Costs up to `moves × rank × (clocks + moves)` steps for each prime, and far less for sparse
    /// moves such as those of Lights Out.
    pub(crate) fn new(rules: &Rules, meter: &mut Meter) -> Result<Self, Stopped> {
        let (clocks, moves, modulus) = (rules.clocks(), rules.moves(), rules.positions());
        let mut echelon = Self { pivots: Vec::new(), kernel: Vec::new(), clocks, moves, modulus };
        let mut rest = modulus;
        for prime in 2..=modulus {
            let mut prime_power = 1;
            while rest.is_multiple_of(prime) {
                (rest, prime_power) = (rest / prime, prime_power * prime);
            }
            if prime_power > 1 {
                meter.hold(moves * (clocks + moves) * size_of::<u16>())?;
                echelon.eliminate(rules, prime, prime_power, meter)?;
            }
        }
        Ok(echelon)
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        (self.pivots.len() * self.width() + self.kernel.len() * self.moves) * size_of::<u16>()
    }

    /// The base-2 logarithm of the number of boards that can be solved.
    pub(crate) fn board_bits(&self) -> f64 {
        self.pivots.iter().map(|pivot| f64::from(pivot.order).log2()).sum()
    }

    /// The base-2 logarithm of the number of solutions that each of them has.
    pub(crate) fn solution_bits(&self) -> f64 {
        self.kernel.iter().map(|generator| f64::from(generator.order).log2()).sum()
    }

    /// Move counts that bring `board` to zero; `None` if there are none.
    pub(crate) fn solve(&self, board: Vec<u16>) -> Option<Vec<u16>> {
        self.decompose(board, |_| {})
    }

    /// How many times each pivot is taken to make `board`; `None` if no moves make it.
    pub(crate) fn digits(&self, board: Vec<u16>) -> Option<Vec<u16>> {
        let mut digits = Vec::with_capacity(self.pivots.len());
        self.decompose(board, |digit| digits.push(digit)).map(|_| digits)
    }

    /// Passes on each digit, and returns the counts. Costs `rank × (clocks + moves)` steps.
    #[inline]
    fn decompose(&self, board: Vec<u16>, mut on_digit: impl FnMut(u16)) -> Option<Vec<u16>> {
        // Sums are reduced only when read. Each prime adds at most 4096 × order × modulus, and
        // the orders add up to at most the modulus, so they stay below 2³².
        const {
            assert!(
                (MAX_CLOCKS * MAX_POSITIONS + 1) as u64 * MAX_POSITIONS as u64 <= u32::MAX as u64
            )
        };
        let mut sums = Vec::with_capacity(self.width());
        sums.extend(board.iter().copied().map(u32::from));
        sums.resize(self.width(), 0);
        for pivot in &self.pivots {
            let value = remainder(sums[pivot.clock], pivot.prime_power);
            let digit = if pivot.divisor > 1 { value / pivot.divisor } else { value };
            on_digit(digit);
            let times = std::hint::select_unpredictable(digit > 0, pivot.order - digit, 0);
            let (sums, row) = (sums.as_chunks_mut::<LANES>().0, pivot.row.as_chunks::<LANES>().0);
            for (sums, values) in sums.iter_mut().zip(row) {
                *sums = std::array::from_fn(|i| sums[i] + u32::from(times) * u32::from(values[i]));
            }
        }
        let (left_over, moves) = sums.split_at(self.clocks);
        let mut counts = board;
        counts.clear();
        counts.extend(moves[..self.moves].iter().map(|&sum| remainder(sum, self.modulus)));
        left_over.iter().all(|&sum| remainder(sum, self.modulus) == 0).then_some(counts)
    }

    fn width(&self) -> usize {
        (self.clocks + self.moves).next_multiple_of(LANES)
    }

    /// The board with these `digits`.
    pub(crate) fn compose(&self, digits: impl Iterator<Item = u16>) -> Vec<u16> {
        let mut board = vec![0; self.clocks];
        for (pivot, digit) in self.pivots.iter().zip(digits) {
            add_multiple(&mut board, &pivot.row, digit, self.modulus);
        }
        board
    }

    /// Adds the pivots and the kernel modulo one `prime_power`.
    fn eliminate(
        &mut self,
        rules: &Rules,
        prime: u16,
        prime_power: u16,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let row_of = |(number, turns): (usize, &Vec<(usize, u16)>)| {
            let mut row = vec![0; self.width()];
            turns.iter().for_each(|&(clock, steps)| row[clock] = steps % prime_power);
            row[self.clocks + number] = 1;
            row
        };
        let mut rows: Vec<Vec<u16>> = rules.all_turns().iter().enumerate().map(row_of).collect();
        let mut pivots: Vec<Pivot> = Vec::new();
        let mut divisor = 1;
        while divisor < prime_power {
            for clock in 0..self.clocks {
                let is_pivot = |row: &Vec<u16>| !(row[clock] / divisor).is_multiple_of(prime);
                let Some(found) = rows.iter().position(is_pivot) else { continue };
                let mut row = rows.remove(found);
                let unit = inverse(row[clock] / divisor, prime_power);
                scale(&mut row, unit, prime_power);
                let pivot =
                    Pivot { row, order: prime_power / divisor, clock, prime_power, divisor };
                pivot.clear_from(rows.iter_mut());
                if pivots.len() < MOST_TIDIED {
                    // A pivot's digit is then its clock's own value, and moves stay sparse.
                    pivot.clear_from(pivots.iter_mut().map(|earlier| &mut earlier.row));
                }
                pivots.push(pivot);
                meter.visit(0)?;
            }
            divisor *= prime;
        }

        // This is 1 modulo the prime power, and 0 modulo the rest of the modulus.
        let cofactor = self.modulus / prime_power;
        let lift = cofactor * inverse(cofactor % prime_power, prime_power);
        let (counts, modulus) = (self.clocks..self.clocks + self.moves, self.modulus);
        let idle_counts = |row: &[u16], times: u16, order: u16| {
            let mut vector = row[counts.clone()].to_vec();
            scale(&mut vector, times, modulus);
            Generator { vector, order }
        };
        self.kernel.extend(rows.into_iter().map(|row| idle_counts(&row, lift, prime_power)));
        for mut pivot in pivots {
            scale(&mut pivot.row, lift, modulus);
            if pivot.divisor > 1 {
                self.kernel.push(idle_counts(&pivot.row, pivot.order, pivot.divisor));
            }
            self.pivots.push(pivot);
        }
        Ok(())
    }
}

impl Pivot {
    /// Subtracts multiples of this row from `rows`, to leave the least value at its clock.
    fn clear_from<'a>(&self, rows: impl Iterator<Item = &'a mut Vec<u16>>) {
        let first = self.row.iter().position(|&value| value != 0).unwrap_or(0);
        let end = self.row.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1);
        for row in rows.filter(|row| row[self.clock] >= self.divisor) {
            let times = self.prime_power - row[self.clock] / self.divisor;
            add_multiple(&mut row[first..end], &self.row[first..end], times, self.prime_power);
        }
    }
}

/// Divisions would be half the cost of a small board, and the usual moduli need none.
#[inline(always)]
fn remainder(sum: u32, modulus: u16) -> u16 {
    let modulus = u32::from(modulus);
    (if modulus.is_power_of_two() { sum & (modulus - 1) } else { sum % modulus }) as u16
}

/// `value × times % modulus` in 16-bit arithmetic, which vectorises: Shoup's multiplication.
#[inline(always)]
fn multiplier(times: u16, modulus: u16) -> impl Fn(u16) -> u16 {
    let ratio = ((u32::from(times) << 16) / u32::from(modulus)) as u16;
    move |value| {
        let quotient = ((u32::from(value) * u32::from(ratio)) >> 16) as u16;
        let below_twice = value.wrapping_mul(times).wrapping_sub(quotient.wrapping_mul(modulus));
        crate::rules::add(below_twice, 0, modulus)
    }
}

fn scale(vector: &mut [u16], times: u16, modulus: u16) {
    let multiply = multiplier(times, modulus);
    vector.iter_mut().for_each(|value| *value = multiply(*value));
}

fn add_multiple(sum: &mut [u16], vector: &[u16], times: u16, modulus: u16) {
    let multiply = multiplier(times, modulus);
    sum.iter_mut()
        .zip(vector)
        .for_each(|(sum, &value)| *sum = crate::rules::add(*sum, multiply(value), modulus));
}

fn inverse(unit: u16, modulus: u16) -> u16 {
    let is_inverse = |&other: &u16| u32::from(unit) * u32::from(other) % u32::from(modulus) == 1;
    (1..modulus).find(is_inverse).expect("a number prime to the modulus has an inverse")
}

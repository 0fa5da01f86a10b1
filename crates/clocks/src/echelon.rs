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

use crate::Rules;

/// A vector, and the least number of times that it adds up to zero.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    pub(crate) vector: Vec<u16>,
    pub(crate) order: u16,
}

/// One generator of the reachable boards.
#[derive(Debug)]
pub(crate) struct Pivot {
    /// A board, then the move counts that make it.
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

/// A board as a sum of pivots.
pub(crate) struct Decomposition {
    /// How many times each pivot is taken.
    pub(crate) digits: Vec<u16>,
    /// Move counts that bring the board to zero.
    pub(crate) counts: Vec<u16>,
}

/// Boards with more pivots than this cannot be searched, so their pivots need no tidying.
const MOST_TIDIED: usize = 64;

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

    /// The base-2 logarithm of the number of boards that can be solved.
    pub(crate) fn board_bits(&self) -> f64 {
        self.pivots.iter().map(|pivot| f64::from(pivot.order).log2()).sum()
    }

    /// The base-2 logarithm of the number of solutions that each of them has.
    pub(crate) fn solution_bits(&self) -> f64 {
        self.kernel.iter().map(|generator| f64::from(generator.order).log2()).sum()
    }

    /// `None` if no moves make `board`. Costs `rank × (clocks + moves)` steps.
    pub(crate) fn decompose(&self, board: &[u16]) -> Option<Decomposition> {
        let modulus = u32::from(self.modulus);
        // Sums are reduced only when read. Each prime adds at most 4096 × order × modulus, and
        // the orders add up to at most the modulus, so they stay below 2³².
        let mut sums = vec![0u32; self.clocks + self.moves];
        sums.iter_mut().zip(board).for_each(|(sum, &value)| *sum = value.into());
        let mut digits = Vec::with_capacity(self.pivots.len());
        for pivot in &self.pivots {
            let digit = (sums[pivot.clock] % u32::from(pivot.prime_power)) as u16 / pivot.divisor;
            digits.push(digit);
            let times = u32::from(if digit > 0 { pivot.order - digit } else { 0 });
            sums.iter_mut()
                .zip(&pivot.row)
                .for_each(|(sum, &value)| *sum += times * u32::from(value));
        }
        let (left_over, counts) = sums.split_at(self.clocks);
        let counts = counts.iter().map(|sum| (sum % modulus) as u16).collect();
        left_over
            .iter()
            .all(|sum| sum.is_multiple_of(modulus))
            .then_some(Decomposition { digits, counts })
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
            let mut row = vec![0; self.clocks + self.moves];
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
        let (clocks, modulus) = (self.clocks, self.modulus);
        let idle_counts = |row: &[u16], times: u16, order: u16| {
            let mut vector = row[clocks..].to_vec();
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

//! A basis of the kernel in which each row ends at an earlier move than the one before: the Howell form.

use crate::Rules;
use crate::budget::{Budget, Halt, Work};
use crate::counts::metric::wrapped;
use crate::linear::Generator;

/// The work of one count in a sum of rows, and of a look at one row.
const WORK_OF_COMBINED_COUNT: Work = 30;
const WORK_OF_LOOK: Work = 30;

#[derive(Debug)]
pub(crate) struct Triangle {
    pub(super) rows: Vec<Row>,
    /// How many sums of rows there are.
    pub(super) sums: f64,
}

/// Move counts that change nothing.
#[derive(Debug)]
pub(super) struct Row {
    /// The index of the first move whose count is not 0, and of the last.
    pub(super) first: usize,
    pub(super) last: usize,
    /// The counts of those two and of the moves between.
    pub(super) counts: Vec<u32>,
    /// The count of the last move, which divides a full turn. Every sum of rows that ends at that move
    /// ends in a multiple of it.
    pub(super) stride: u32,
}

impl Triangle {
    pub(crate) fn new(
        rules: &Rules,
        kernel: &[Generator],
        budget: &mut Budget<'_>,
    ) -> Result<Self, Halt> {
        let turn = rules.full_turn();
        budget.meter.hold(2 * kernel.len() * rules.moves() * size_of::<u32>())?;
        let mut others: Vec<_> = kernel.iter().map(|generator| generator.counts.clone()).collect();
        let mut triangle = Self { rows: Vec::new(), sums: 1.0 };
        for last in (0..rules.moves()).rev() {
            // A full turn of one move changes nothing either, so that is the row to improve on.
            let mut pivot = vec![0; last + 1];
            let mut stride = turn;
            let mut work = others.len() as Work * WORK_OF_LOOK;
            for other in others.iter_mut().filter(|other| other[last] != 0) {
                stride = clear_last(&mut other[..=last], &mut pivot, stride, turn);
                work += pivot.len() as Work * WORK_OF_COMBINED_COUNT;
            }
            if let Some(first) = pivot.iter().position(|&count| count != 0) {
                triangle.rows.push(Row { first, last, counts: pivot[first..].to_vec(), stride });
                triangle.sums *= f64::from(turn / stride);
            }
            budget.spend(0, work)?;
        }
        Ok(triangle)
    }
}

/// Replaces `other` and `pivot`, whose last count is `stride`, by two rows with the same sums: `other`
/// then ends in 0, and `pivot` in the greatest common divisor of the two counts, which is returned.
fn clear_last(other: &mut [u32], pivot: &mut [u32], stride: u32, turn: u32) -> u32 {
    let own = other[other.len() - 1];
    if own.is_multiple_of(stride) {
        add_multiple(other, pivot, turn - own / stride, turn);
        return stride;
    }
    let stride = i64::from(stride);
    let own = i64::from(own);
    let Bezout { divisor, times_a, times_b } = extended_gcd(stride, own);
    let cleared = sum_of_multiples([(own / divisor, pivot), (-stride / divisor, other)], turn);
    let improved = sum_of_multiples([(times_a, pivot), (times_b, other)], turn);
    other.copy_from_slice(&cleared);
    pivot.copy_from_slice(&improved);
    divisor as u32
}

/// The sum of two rows, each times its factor, modulo `turn`.
fn sum_of_multiples(terms: [(i64, &[u32]); 2], turn: u32) -> Vec<u32> {
    let (_, first_row) = terms[0];
    let mut sum = vec![0; first_row.len()];
    for (times, row) in terms {
        add_multiple(&mut sum, row, times.rem_euclid(turn.into()) as u32, turn);
    }
    sum
}

/// The greatest common divisor of `a` and `b`, which is `times_a × a + times_b × b`.
struct Bezout {
    divisor: i64,
    times_a: i64,
    times_b: i64,
}

fn extended_gcd(a: i64, b: i64) -> Bezout {
    if b == 0 {
        return Bezout { divisor: a, times_a: 1, times_b: 0 };
    }
    let Bezout { divisor, times_a: times_b, times_b: times_rest } = extended_gcd(b, a % b);
    // The rest is `a - (a / b) × b`.
    Bezout { divisor, times_a: times_rest, times_b: times_b - a / b * times_rest }
}

/// Adds `times` times `row` to `counts`, modulo `turn`, with no division for each count: Shoup's
/// multiplication. `times` is below `turn`.
#[inline(always)]
pub(super) fn add_multiple(counts: &mut [u32], row: &[u32], times: u32, turn: u32) {
    let ratio = ((u64::from(times) << 32) / u64::from(turn)) as u32;
    for (count, &own) in counts.iter_mut().zip(row) {
        // This quotient is right, or one too small.
        let quotient = ((u64::from(own) * u64::from(ratio)) >> 32) as u32;
        let rest = own.wrapping_mul(times).wrapping_sub(quotient.wrapping_mul(turn));
        let product = wrapped(rest, turn);
        *count = wrapped(count.wrapping_add(product), turn);
    }
}

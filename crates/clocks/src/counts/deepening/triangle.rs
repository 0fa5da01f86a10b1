//! A basis of the kernel in which each row ends at an earlier move than the one before: the Howell form.

use crate::Rules;
use crate::budget::{Budget, Halt, Work};
use crate::linear::Generator;

/// The work of one count in a sum of rows, and of a look at one row.
const COMBINED_COUNT: Work = 30;
const LOOK: Work = 30;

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
    /// The count of the last, which divides a full turn. Every sum of rows that ends at that move ends
    /// in a multiple of it.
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
            let mut work = others.len() as Work * LOOK;
            for other in others.iter_mut().filter(|other| other[last] != 0) {
                stride = clear_last(&mut other[..=last], &mut pivot, stride, turn);
                work += pivot.len() as Work * COMBINED_COUNT;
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
    let (divisor, of_stride, of_own) = extended_gcd(stride.into(), own.into());
    let combine = |times_a: i64, a: &[u32], times_b: i64, b: &[u32]| {
        let mut sum = vec![0; a.len()];
        add_multiple(&mut sum, a, times_a.rem_euclid(turn.into()) as u32, turn);
        add_multiple(&mut sum, b, times_b.rem_euclid(turn.into()) as u32, turn);
        sum
    };
    let cleared = combine(i64::from(own) / divisor, pivot, -i64::from(stride) / divisor, other);
    let improved = combine(of_stride, pivot, of_own, other);
    other.copy_from_slice(&cleared);
    pivot.copy_from_slice(&improved);
    divisor as u32
}

/// The greatest common divisor, and the multiples of `a` and of `b` that add up to it.
fn extended_gcd(a: i64, b: i64) -> (i64, i64, i64) {
    if b == 0 {
        return (a, 1, 0);
    }
    let (divisor, of_b, of_rest) = extended_gcd(b, a % b);
    (divisor, of_rest, of_b - a / b * of_rest)
}

/// Adds `times` times `row` to `counts`, modulo `turn`, with no division for each count: Shoup's
/// multiplication. `times` is below `turn`.
#[inline(always)]
pub(super) fn add_multiple(counts: &mut [u32], row: &[u32], times: u32, turn: u32) {
    let ratio = ((u64::from(times) << 32) / u64::from(turn)) as u32;
    let reduced = |below_twice: u32| below_twice.min(below_twice.wrapping_sub(turn));
    for (count, &own) in counts.iter_mut().zip(row) {
        let quotient = ((u64::from(own) * u64::from(ratio)) >> 32) as u32;
        let product = reduced(own.wrapping_mul(times).wrapping_sub(quotient.wrapping_mul(turn)));
        *count = reduced(count.wrapping_add(product));
    }
}

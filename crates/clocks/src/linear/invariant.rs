//! Weighted sums of the clocks that no move changes. A board can be solved just when all of them are 0.
//!
//! A sum is unchanged by every move if it is 0 on the board of every pivot. Take two clocks modulo 4,
//! with the pivots `1 1` and `0 2`. The second clock needs a weight of 2 to make `0 2` add up to 0. The
//! first then needs a weight of 2 to do so for `1 1`. So the sum is `2x + 2y` modulo 4, which in lowest
//! terms is `x + y` modulo 2.
//!
//! Each clock that has no pivot of 1 gives a sum in that way: it takes the least weight that suits its
//! own pivot, and then the clocks of the earlier pivots take theirs, from the last to the first.

use search_core::{Meter, Stopped};

use super::echelon::Echelon;
use super::part::Part;
use crate::rules::gcd;

pub(crate) struct Sum {
    pub(crate) weights: Vec<u16>,
    pub(crate) modulus: u16,
}

/// One clock of a sum. Its weight applies to the clock's scaled value.
struct Term {
    clock: usize,
    weight: u64,
}

impl Sum {
    pub(crate) fn of(&self, board: &[u16]) -> u16 {
        let mut sum = 0;
        for (&weight, &value) in self.weights.iter().zip(board) {
            sum += u64::from(weight) * u64::from(value);
        }
        (sum % u64::from(self.modulus)) as u16
    }

    /// Whether turning `clock` by so many `steps` brings the sum from `value` to 0.
    pub(crate) fn is_mended_by(&self, value: u16, clock: usize, steps: u16) -> bool {
        let added = u32::from(self.weights[clock]) * u32::from(steps);
        (u32::from(value) + added).is_multiple_of(self.modulus.into())
    }

    /// How many clocks it depends on.
    pub(crate) fn clocks(&self) -> usize {
        self.weights.iter().filter(|&&weight| weight > 0).count()
    }

    /// Divides the weights and the modulus by all that they have in common. `None` if the sum is 0 for
    /// every board.
    fn in_lowest_terms(mut self) -> Option<Self> {
        let mut common = self.modulus;
        for &weight in &self.weights {
            common = gcd(common.into(), weight.into()) as u16;
        }
        if common == self.modulus {
            return None;
        }
        for weight in &mut self.weights {
            *weight /= common;
        }
        self.modulus /= common;
        Some(self)
    }
}

impl Echelon {
    /// Sums of which every other is a combination. Each costs `rank²` steps.
    pub(crate) fn invariants(&self, meter: &mut Meter) -> Result<Vec<Sum>, Stopped> {
        let mut sums = Vec::new();
        for part in &self.parts {
            for clock in 0..part.clocks() {
                if let Some(sum) = part.invariant_of(clock) {
                    meter.hold(size_of_val(&sum.weights[..]))?;
                    meter.visit(1)?;
                    sums.push(sum);
                }
            }
        }
        Ok(sums)
    }
}

impl Part {
    /// The sum that starts from `clock`; `None` if it gives none.
    fn invariant_of(&self, clock: usize) -> Option<Sum> {
        let mut weights = vec![0; self.clocks()];
        for term in self.terms_from(clock)? {
            let scaled = term.weight * u64::from(self.scales[term.clock]);
            weights[term.clock] = (scaled % u64::from(self.modulus)) as u16;
        }
        Sum { weights, modulus: self.modulus }.in_lowest_terms()
    }

    /// `None` if `clock` has a pivot of 1, so that moves can give it any value.
    fn terms_from(&self, clock: usize) -> Option<Vec<Term>> {
        let own_pivot = self.pivots.iter().position(|pivot| pivot.clock == clock);
        let (weight, earlier_pivots) = match own_pivot {
            Some(index) => (self.pivots[index].order, &self.pivots[..index]),
            None => (1, &self.pivots[..]),
        };
        if weight == self.modulus {
            return None;
        }

        let modulus = u64::from(self.modulus);
        let mut terms = vec![Term { clock, weight: weight.into() }];
        for pivot in earlier_pivots.iter().rev() {
            let sum: u64 =
                terms.iter().map(|term| term.weight * u64::from(pivot.row[term.clock])).sum();
            let excess = sum % modulus;
            if excess > 0 {
                let weight = (modulus - excess) / u64::from(pivot.divisor);
                terms.push(Term { clock: pivot.clock, weight });
            }
        }
        Some(terms)
    }
}

//! Weighted sums of the clocks that no move changes. A board can be solved just when all of them are 0.
//!
//! Each clock that has no pivot of 1 gives one. Its own weight is the least that makes the later
//! pivots' rows add up to 0, and each earlier pivot's clock then gets the weight that does so for its row.

use search_core::{Meter, Stopped};

use super::echelon::Echelon;
use super::part::Part;
use crate::rules::gcd;

pub(crate) struct Sum {
    pub(crate) weights: Vec<u16>,
    pub(crate) modulus: u16,
}

impl Sum {
    pub(crate) fn of(&self, board: &[u16]) -> u16 {
        let terms = self
            .weights
            .iter()
            .zip(board)
            .map(|(&weight, &value)| u64::from(weight) * u64::from(value));
        (terms.sum::<u64>() % u64::from(self.modulus)) as u16
    }
}

impl Echelon {
    /// Sums of which every other is a combination. Each costs `rank²` steps.
    pub(crate) fn invariants(&self, meter: &mut Meter) -> Result<Vec<Sum>, Stopped> {
        let mut sums = Vec::new();
        for part in &self.parts {
            for clock in 0..part.scales.len() {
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
    fn invariant_of(&self, clock: usize) -> Option<Sum> {
        let own = self.pivots.iter().position(|pivot| pivot.clock == clock);
        let (modulus, weight) =
            (u64::from(self.modulus), own.map_or(1, |own| self.pivots[own].order));
        let mut terms = vec![(clock, Some(u64::from(weight)).filter(|&weight| weight < modulus)?)];
        for pivot in self.pivots[..own.unwrap_or(self.pivots.len())].iter().rev() {
            let sum = terms
                .iter()
                .map(|&(clock, weight)| weight * u64::from(pivot.row[clock]))
                .sum::<u64>()
                % modulus;
            terms.extend(
                (sum > 0).then(|| (pivot.clock, (modulus - sum) / u64::from(pivot.divisor))),
            );
        }
        let mut weights = vec![0; self.scales.len()];
        terms.iter().for_each(|&(clock, weight)| {
            weights[clock] = (weight * u64::from(self.scales[clock]) % modulus) as u16
        });
        let common = weights
            .iter()
            .fold(u32::from(self.modulus), |common, &weight| gcd(common, weight.into()))
            as u16;
        weights.iter_mut().for_each(|weight| *weight /= common);
        (common < self.modulus).then_some(Sum { weights, modulus: self.modulus / common })
    }
}

//! The random numbers of `generate`.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Random numbers that a seed fixes on every machine and in every release.
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// The dice of a suite that is given no seed.
    pub(crate) fn fixed() -> Self {
        Self::seeded(0)
    }

    pub(crate) fn seeded(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number from 0 to `bound - 1`. The scaling is done here, since `rand`'s may change.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::Dice;

    #[test]
    fn a_shuffle_gives_each_order_about_as_often() {
        const ORDERS: u64 = 24;
        let mut counts = HashMap::new();
        for seed in 0..ORDERS * 1000 {
            let mut items = [0, 1, 2, 3];
            Dice::seeded(seed).shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len() as u64, ORDERS);
        assert!(counts.values().all(|count| (850..1150).contains(count)), "{counts:?}");
    }
}

//! Arithmetic on rows, modulo a number of positions.

use crate::rules::add;

#[derive(Clone, Copy)]
pub(super) struct PrimePower {
    pub(super) prime: u16,
    /// The power itself.
    pub(super) modulus: u16,
}

/// The prime powers whose product is `number`, by ascending prime. No prime is above `largest_prime`.
pub(super) fn prime_powers(number: u32, largest_prime: u16) -> Vec<PrimePower> {
    let mut powers = Vec::new();
    let mut rest = number;
    // A candidate that is no prime cannot divide the rest, since its factors have been taken out.
    for prime in 2..=largest_prime {
        let mut modulus = 1;
        while rest.is_multiple_of(prime.into()) {
            rest /= u32::from(prime);
            modulus *= prime;
        }
        if modulus > 1 {
            powers.push(PrimePower { prime, modulus });
        }
    }
    powers
}

/// `sum % modulus`. Divisions would be half the cost of a small board, and the usual moduli need none.
#[inline(always)]
pub(crate) fn remainder(sum: u32, modulus: u16) -> u16 {
    let modulus = u32::from(modulus);
    let rest = if modulus.is_power_of_two() { sum & (modulus - 1) } else { sum % modulus };
    rest as u16
}

/// A function that gives `value × times % modulus` in 16-bit arithmetic, which vectorises. This is
/// Shoup's multiplication: one division beforehand gives every quotient, right or one too small.
#[inline(always)]
fn multiplier(times: u16, modulus: u16) -> impl Fn(u16) -> u16 {
    let ratio = ((u32::from(times) << 16) / u32::from(modulus)) as u16;
    move |value| {
        let quotient = ((u32::from(value) * u32::from(ratio)) >> 16) as u16;
        let below_twice = value.wrapping_mul(times).wrapping_sub(quotient.wrapping_mul(modulus));
        add(below_twice, 0, modulus)
    }
}

pub(crate) fn scale(vector: &mut [u16], times: u16, modulus: u16) {
    let multiply = multiplier(times, modulus);
    for value in vector {
        *value = multiply(*value);
    }
}

/// Adds `vector × times` to `sum`.
pub(crate) fn add_multiple(sum: &mut [u16], vector: &[u16], times: u16, modulus: u16) {
    if modulus == 2 && times == 1 {
        for (sum, value) in sum.iter_mut().zip(vector) {
            *sum ^= value;
        }
        return;
    }
    let multiply = multiplier(times, modulus);
    for (sum, &value) in sum.iter_mut().zip(vector) {
        *sum = add(*sum, multiply(value), modulus);
    }
}

/// The number that gives 1 when it is multiplied by `unit`.
pub(crate) fn inverse(unit: u16, modulus: u16) -> u16 {
    (1..modulus)
        .find(|&other| u32::from(unit) * u32::from(other) % u32::from(modulus) == 1)
        .expect("a number prime to the modulus has an inverse")
}

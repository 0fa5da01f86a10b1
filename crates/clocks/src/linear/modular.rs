//! Arithmetic on rows, modulo a number of positions.

use crate::rules::add;

/// Divisions would be half the cost of a small board, and the usual moduli need none.
#[inline(always)]
pub(crate) fn remainder(sum: u32, modulus: u16) -> u16 {
    let modulus = u32::from(modulus);
    (if modulus.is_power_of_two() { sum & (modulus - 1) } else { sum % modulus }) as u16
}

/// `value × times % modulus` in 16-bit arithmetic, which vectorises: Shoup's multiplication.
#[inline(always)]
pub(crate) fn multiplier(times: u16, modulus: u16) -> impl Fn(u16) -> u16 {
    let ratio = ((u32::from(times) << 16) / u32::from(modulus)) as u16;
    move |value| {
        let quotient = ((u32::from(value) * u32::from(ratio)) >> 16) as u16;
        let below_twice = value.wrapping_mul(times).wrapping_sub(quotient.wrapping_mul(modulus));
        add(below_twice, 0, modulus)
    }
}

pub(crate) fn scale(vector: &mut [u16], times: u16, modulus: u16) {
    let multiply = multiplier(times, modulus);
    vector.iter_mut().for_each(|value| *value = multiply(*value));
}

pub(crate) fn add_multiple(sum: &mut [u16], vector: &[u16], times: u16, modulus: u16) {
    if (times, modulus) == (1, 2) {
        return sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum ^= value);
    }
    let multiply = multiplier(times, modulus);
    sum.iter_mut().zip(vector).for_each(|(sum, &value)| *sum = add(*sum, multiply(value), modulus));
}

pub(crate) fn inverse(unit: u16, modulus: u16) -> u16 {
    let is_inverse = |&other: &u16| u32::from(unit) * u32::from(other) % u32::from(modulus) == 1;
    (1..modulus).find(is_inverse).expect("a number prime to the modulus has an inverse")
}

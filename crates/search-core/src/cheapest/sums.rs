//! Adds and compares costs.

use std::cmp::Ordering;

use crate::{Cost, Limit};

/// What a path costs with one more move, or with an estimate.
#[derive(Clone, Copy)]
pub(crate) enum Sum<C> {
    Fits(C),
    /// The type cannot hold it. That is no error yet, since a cheaper path may still reach the goal.
    TooLarge,
    /// The move's cost is infinite, or the estimate marks a dead end.
    Impassable,
}

/// The `cost` of a path, and then that of one more move.
#[inline(always)]
pub(crate) fn add_move<C: Cost>(cost: C, cost_of_move: C) -> Result<Sum<C>, Limit> {
    // A bare NaN fails this test too.
    if cost_of_move >= C::ZERO { add(cost, cost_of_move) } else { Err(Limit::InvalidCost) }
}

/// The least that a path to a goal can cost, if it has `cost` so much up to a state with this `estimate`.
#[inline(always)]
pub(crate) fn add_estimate<C: Cost>(cost: C, estimate: C) -> Result<Sum<C>, Limit> {
    match estimate.partial_cmp(&C::ZERO) {
        None => Err(Limit::InvalidCost),
        // A negative estimate is true, but says no more than 0 does.
        Some(Ordering::Less) => Ok(Sum::Fits(cost)),
        // At no cost so far, the greatest estimate may still be what a path costs, such as 255 in a `u8`.
        Some(_) if estimate.is_greatest() && cost > C::ZERO => Ok(Sum::Impassable),
        Some(_) => add(cost, estimate),
    }
}

#[inline(always)]
fn add<C: Cost>(cost: C, more: C) -> Result<Sum<C>, Limit> {
    if let Some(sum) = cost.plus(more) {
        return Ok(Sum::Fits(sum));
    }
    match C::rough_value(more) {
        // `OrderedFloat` takes NaN for the greatest number, so there it shows only when a sum fails.
        Some(more) if more.is_nan() => Err(Limit::InvalidCost),
        Some(f64::INFINITY) => Ok(Sum::Impassable),
        _ => Ok(Sum::TooLarge),
    }
}

/// Whether `cost` keeps to a limit, if there is one.
#[inline(always)]
pub(super) fn is_within<C: Cost>(cost: C, most: Option<C>) -> bool {
    most.is_none_or(|most| cost <= most)
}

/// The lower of `cost` and the `least` cost so far, if there is one.
pub(super) fn cheaper_of<C: Cost>(least: Option<C>, cost: C) -> C {
    match least {
        Some(least) if least < cost => least,
        _ => cost,
    }
}

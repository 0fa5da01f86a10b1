//! Adds and compares costs. A sum that is too large for its type is `None`, and is not an error: a cheaper
//! path may still reach the goal.

use std::cmp::Ordering;

use crate::{Cost, Limit};

/// The `cost` of a path, and then that of one more move.
#[inline(always)]
pub(super) fn add_move<C: Cost>(cost: C, cost_of_move: C) -> Result<Option<C>, Limit> {
    // A bare NaN fails this test too.
    if cost_of_move >= C::ZERO { add(cost, cost_of_move) } else { Err(Limit::InvalidCost) }
}

/// The least that a path to a goal can cost, if it has `cost` so much up to a state with this `estimate`.
#[inline(always)]
pub(super) fn add_estimate<C: Cost>(cost: C, estimate: C) -> Result<Option<C>, Limit> {
    match estimate.partial_cmp(&C::ZERO) {
        None => Err(Limit::InvalidCost),
        // A negative estimate is true, but says no more than 0 does.
        Some(Ordering::Less) => Ok(Some(cost)),
        Some(_) => add(cost, estimate),
    }
}

/// `OrderedFloat` takes NaN for the greatest number, so there it shows only when a sum fails.
#[inline(always)]
fn add<C: Cost>(cost: C, more: C) -> Result<Option<C>, Limit> {
    let sum = cost.plus(more);
    if sum.is_none() && C::rough_value(more).is_some_and(f64::is_nan) {
        return Err(Limit::InvalidCost);
    }
    Ok(sum)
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

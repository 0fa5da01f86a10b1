//! Adds and compares costs. A sum that is too large for its type is `None`, and is not an error: a cheaper
//! path may still reach the goal.

use std::cmp::Ordering;

use crate::{Cost, Limit};

/// The `cost` of a path, and then that of one more move.
#[inline(always)]
pub(super) fn add_move<C: Cost>(cost: C, cost_of_move: C) -> Result<Option<C>, Limit> {
    // NaN fails this test too.
    if cost_of_move >= C::ZERO { Ok(cost.plus(cost_of_move)) } else { Err(Limit::InvalidCost) }
}

/// The least that a path to a goal can cost, if it has `cost` so much up to a state with this `estimate`.
#[inline(always)]
pub(super) fn add_estimate<C: Cost>(cost: C, estimate: C) -> Result<Option<C>, Limit> {
    match estimate.partial_cmp(&C::ZERO) {
        None => Err(Limit::InvalidCost),
        // A negative estimate is true, but says no more than 0 does.
        Some(Ordering::Less) => Ok(Some(cost)),
        Some(_) => Ok(cost.plus(estimate)),
    }
}

/// The lower of `cost` and the `least` cost so far, if there is one.
pub(crate) fn cheaper_of<C: Cost>(least: Option<C>, cost: C) -> C {
    match least {
        Some(least) if least < cost => least,
        _ => cost,
    }
}

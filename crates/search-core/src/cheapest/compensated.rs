//! Sums of floats that do not depend on the order of their terms.
//!
//! Steps of 1 and √2 give sums that differ in the last bits if they are added in another order, and the
//! more so the longer the path. So the searches of [`Search`](crate::Search) keep what each addition rounds
//! away, by Knuth's two-sum. What is left is the rounding of the costs themselves, as in 0.1 + 0.2 against
//! 0.3, and of estimates. That does not grow with the path, so one small tolerance covers it.

use std::cmp::Ordering;
use std::marker::PhantomData;

use crate::Cost;

/// Two sums tie if they differ by at most so many roundings.
const ROUNDINGS_OF_A_TIE: f64 = 4.0;
/// A limit may be the caller's own plain sum of a path, so it is given so many roundings more. But it gains
/// no more than the second fraction, since an `f32` has too few digits for that.
const ROUNDINGS_OF_A_LIMIT: f64 = 1024.0;
const MOST_SLACK_OF_A_LIMIT: f64 = 1e-6;

/// The type in which a search adds up costs of type `C`.
pub(super) trait Tally<C>: Cost {
    fn of(cost: C) -> Self;
    fn of_limit(most: C) -> Self;
    fn cost(self) -> C;
}

impl<C: Cost> Tally<C> for C {
    #[inline(always)]
    fn of(cost: C) -> Self {
        cost
    }

    fn of_limit(most: C) -> Self {
        most
    }

    fn cost(self) -> C {
        self
    }
}

/// Whether costs of this type are to be added up as [`Compensated`].
pub(super) const fn is_rounded<C: Cost>() -> bool {
    C::ROUNDING_OF_A_SUM > 0.0
}

#[derive(Clone, Copy)]
pub(super) struct Compensated<C> {
    sum: f64,
    /// What `sum` lacks of the true sum.
    error: f64,
    float: PhantomData<C>,
}

impl<C: Cost> Compensated<C> {
    #[inline(always)]
    const fn exactly(sum: f64) -> Self {
        Self { sum, error: 0.0, float: PhantomData }
    }

    /// The least sum that ties with this one.
    #[inline(always)]
    fn floor(&self) -> f64 {
        self.sum * (1.0 - ROUNDINGS_OF_A_TIE * C::ROUNDING_OF_A_SUM)
    }
}

impl<C: Cost> Tally<C> for Compensated<C> {
    #[inline(always)]
    fn of(cost: C) -> Self {
        Self::exactly(C::rough_value(cost).expect("a float"))
    }

    fn of_limit(most: C) -> Self {
        let slack = (ROUNDINGS_OF_A_LIMIT * C::ROUNDING_OF_A_SUM).min(MOST_SLACK_OF_A_LIMIT);
        Self::exactly(<Self as Tally<C>>::of(most).sum * (1.0 + slack))
    }

    fn cost(self) -> C {
        C::nearest_to(self.sum).expect("a sum that fits")
    }
}

impl<C: Cost> Cost for Compensated<C> {
    const ZERO: Self = Self::exactly(0.0);

    #[inline(always)]
    fn plus(self, other: Self) -> Option<Self> {
        let rounded = self.sum + other.sum;
        let part_of_other = rounded - self.sum;
        let part_of_self = rounded - part_of_other;
        let lost = (self.sum - part_of_self) + (other.sum - part_of_other);
        let error = lost + self.error + other.error;

        let sum = rounded + error;
        // The puzzle's own type must be able to hold it.
        C::nearest_to(sum)?.plus(C::ZERO)?;
        Some(Self { sum, error: error - (sum - rounded), float: PhantomData })
    }

    #[inline(always)]
    fn is_greatest(self) -> bool {
        C::nearest_to(self.sum).is_some_and(C::is_greatest)
    }

    #[inline(always)]
    fn rough_value(cost: Self) -> Option<f64> {
        Some(cost.sum)
    }
}

impl<C: Cost> PartialOrd for Compensated<C> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self == other { Some(Ordering::Equal) } else { self.sum.partial_cmp(&other.sum) }
    }

    #[inline(always)]
    fn lt(&self, other: &Self) -> bool {
        self.sum < other.floor()
    }

    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        self.floor() <= other.sum
    }

    #[inline(always)]
    fn gt(&self, other: &Self) -> bool {
        other < self
    }

    #[inline(always)]
    fn ge(&self, other: &Self) -> bool {
        other <= self
    }
}

impl<C: Cost> PartialEq for Compensated<C> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.le(other) & other.le(self)
    }
}

/// What one move costs. Two that differ only by rounding are equal.
#[derive(Clone, Copy)]
pub(super) struct Price<C>(pub(super) C);

impl<C: Cost> PartialOrd for Price<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if !is_rounded::<C>() {
            return self.0.partial_cmp(&other.0);
        }
        let tally = <Compensated<C> as Tally<C>>::of;
        tally(self.0).partial_cmp(&tally(other.0))
    }
}

impl<C: Cost> PartialEq for Price<C> {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

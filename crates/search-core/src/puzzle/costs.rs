//! Costs, and the puzzles that have them.

use std::time::Duration;

use super::traits::Puzzle;

/// What a move or a path costs. Every primitive integer and float is one, and so is a [`Duration`]. With
/// the feature `ordered-float`, so are `OrderedFloat` and `NotNan`. A type of your own needs two items:
///
/// ```
/// /// Minutes first, and then changes of train.
/// #[derive(Clone, Copy, PartialEq, PartialOrd)]
/// struct Journey(u32, u8);
///
/// impl search_core::Cost for Journey {
///     const ZERO: Self = Self(0, 0);
///
///     fn plus(self, other: Self) -> Option<Self> {
///         Some(Self(self.0.checked_add(other.0)?, self.1.checked_add(other.1)?))
///     }
/// }
/// ```
pub trait Cost: Copy + PartialOrd {
    /// The cost of no move. No move may cost less.
    const ZERO: Self;

    /// The sum; `None` if the type cannot hold it.
    fn plus(self, other: Self) -> Option<Self>;

    /// Whether no cost is greater, infinity aside. Such an estimate says that a state is a dead end.
    #[inline(always)]
    fn is_greatest(self) -> bool {
        false
    }

    /// A cost that is a whole number, as that number, which lets a search keep states in buckets and
    /// not in a heap. `None` if it is too large, or for every value if the type has no such numbers.
    #[inline(always)]
    fn whole(self) -> Option<u64> {
        None
    }

    /// The most by which one sum may be off, as a fraction of it.
    #[doc(hidden)]
    const ROUNDING_OF_A_SUM: f64 = 0.0;

    /// A float near `cost`, for a type that has no whole numbers. A dearer cost never has a smaller one.
    #[doc(hidden)]
    #[inline(always)]
    fn rough_value(cost: Self) -> Option<f64> {
        let _ = cost;
        None
    }

    /// The cost that is nearest to `value`, for a type whose sums are rounded.
    #[doc(hidden)]
    #[inline(always)]
    fn nearest_to(value: f64) -> Option<Self> {
        let _ = value;
        None
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Cost for $type {
            const ZERO: Self = 0;

            #[inline(always)]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline(always)]
            fn is_greatest(self) -> bool {
                self == Self::MAX
            }

            #[inline(always)]
            fn whole(self) -> Option<u64> {
                u64::try_from(self).ok()
            }
        }
    )*};
}

macro_rules! floats {
    ($($type:ty)*) => {$(
        impl Cost for $type {
            const ZERO: Self = 0.0;
            const ROUNDING_OF_A_SUM: f64 = Self::EPSILON as f64;

            #[inline(always)]
            fn plus(self, other: Self) -> Option<Self> {
                let sum = self + other;
                if sum < Self::INFINITY { Some(sum) } else { None }
            }

            #[inline(always)]
            fn is_greatest(self) -> bool {
                self >= Self::MAX
            }

            #[inline(always)]
            fn rough_value(cost: Self) -> Option<f64> {
                Some(cost.into())
            }

            #[inline(always)]
            fn nearest_to(value: f64) -> Option<Self> {
                Some(value as Self)
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
floats!(f32 f64);

impl Cost for Duration {
    const ZERO: Self = Self::ZERO;

    #[inline(always)]
    fn plus(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    #[inline(always)]
    fn is_greatest(self) -> bool {
        self == Self::MAX
    }

    #[inline(always)]
    fn rough_value(cost: Self) -> Option<f64> {
        Some(cost.as_secs_f64())
    }
}

#[cfg(feature = "ordered-float")]
mod wrapped_floats {
    use ordered_float::{NotNan, OrderedFloat};

    use super::Cost;
    use crate::support::machine::not_nan;

    /// `$wrap` makes an `Option` of the wrapper from a sum.
    macro_rules! wrapped {
        ($wrapper:ident<$float:ty>, $zero:expr, $wrap:expr) => {
            impl Cost for $wrapper<$float> {
                const ZERO: Self = $zero;
                const ROUNDING_OF_A_SUM: f64 = <$float>::ROUNDING_OF_A_SUM;

                #[inline(always)]
                fn plus(self, other: Self) -> Option<Self> {
                    self.into_inner().plus(other.into_inner()).and_then($wrap)
                }

                #[inline(always)]
                fn is_greatest(self) -> bool {
                    self.into_inner().is_greatest()
                }

                #[inline(always)]
                fn rough_value(cost: Self) -> Option<f64> {
                    Some(cost.into_inner().into())
                }

                #[inline(always)]
                fn nearest_to(value: f64) -> Option<Self> {
                    <$float>::nearest_to(value).and_then($wrap)
                }
            }
        };
    }

    wrapped!(OrderedFloat<f32>, Self(0.0), |sum| Some(Self(sum)));
    wrapped!(OrderedFloat<f64>, Self(0.0), |sum| Some(Self(sum)));
    wrapped!(NotNan<f32>, not_nan::ZERO_F32, |sum| Self::new(sum).ok());
    wrapped!(NotNan<f64>, not_nan::ZERO_F64, |sum| Self::new(sum).ok());
}

/// A puzzle whose moves have costs, or that can estimate what is left, or both.
pub trait Weighted: Puzzle {
    /// What costs are measured in.
    type Cost: Cost;

    /// What `step` costs, which leads `from` one state `to` another. It is 1 for a puzzle that only
    /// estimates. A move whose cost is infinite is none. A negative cost or NaN stops the search.
    fn cost(&self, from: &Self::State, step: &Self::Move, to: &Self::State) -> Self::Cost;

    /// At most what it costs to reach a goal from `state`: an admissible heuristic. It need not be
    /// consistent. The type's `MAX`, or infinity, marks a dead end. An estimate that is too high gives a
    /// path that may not be the cheapest, so call [`audit_estimates`](crate::audit_estimates) in tests.
    #[doc(alias = "heuristic")]
    #[inline(always)]
    fn estimate(&self, state: &Self::State) -> Self::Cost {
        let _ = state;
        Self::Cost::ZERO
    }
}

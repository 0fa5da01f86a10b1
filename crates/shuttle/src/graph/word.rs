//! The two integer widths that boards are packed into.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

pub(crate) trait Word:
    Copy
    + Debug
    + Ord
    + Hash
    + Send
    + Sync
    + std::panic::RefUnwindSafe
    + 'static
    + From<u32>
    + Not<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The longest board that fits, with the hole's index in the bits above it.
    const CELLS: u32;
    const ZERO: Self;
    const ONE: Self;

    fn low_bits(self) -> u32;
    /// The index of the lowest bit that is set.
    fn lowest_index(self) -> u32;
    /// That bit alone.
    fn lowest_bit(self) -> Self;

    /// The hole's index.
    #[inline(always)]
    fn hole(self) -> u32 {
        (self >> Self::CELLS).low_bits()
    }

    /// The bits that say that the hole is at `index`.
    #[inline(always)]
    fn with_hole(index: u32) -> Self {
        Self::from(index) << Self::CELLS
    }

    /// All ones if `condition` holds, else zero.
    fn all_if(condition: bool) -> Self {
        if condition { !Self::ZERO } else { Self::ZERO }
    }
}

macro_rules! word {
    ($type:ty, $cells:expr) => {
        impl Word for $type {
            const CELLS: u32 = $cells;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline]
            fn low_bits(self) -> u32 {
                self as u32
            }
            #[inline]
            fn lowest_index(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline]
            fn lowest_bit(self) -> Self {
                self & self.wrapping_neg()
            }
        }
    };
}

// The hole's index takes the other six or seven bits.
word!(u64, 58);
word!(u128, 121);

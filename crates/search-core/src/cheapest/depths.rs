//! How many moves the way to each taken state has, for the depth limit and the statistics.

use super::budget::Budget;
use crate::run::Account;
use crate::{Limit, Meter};

/// The list grows by this many entries at a time.
const STRIDE: usize = 256;
/// The depth of a state that has not been taken. A start is its own parent, and one more than this is 0.
const UNTAKEN: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Depths {
    /// By the index of the state.
    depths: Vec<u32>,
    /// The least depth that the meter has not been told of.
    next_depth: u32,
    account: Account,
}

impl Depths {
    /// Records that the state at `index` is taken. Its `parent` was taken before, or is the state itself.
    #[inline(always)]
    pub(super) fn reach(
        &mut self,
        index: usize,
        parent: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if index >= self.depths.len() {
            self.grow(index + STRIDE, meter)?;
        }
        let depth = self.depths[parent].wrapping_add(1);
        self.depths[index] = depth;
        if depth >= self.next_depth {
            meter.go_to(depth as usize)?;
            self.next_depth = depth + 1;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, length: usize, meter: &mut Meter) -> Result<(), Limit> {
        meter.spend(&mut self.account, length * size_of::<u32>())?;
        let more = length - self.depths.len();
        meter.reserve(&mut self.depths, more)?;
        self.depths.resize(length, UNTAKEN);
        Ok(())
    }
}

//! How many moves the way to each taken state has, for the depth limit and the statistics.

use super::budget::Budget;
use crate::run::Account;
use crate::{Limit, Meter};

/// The list grows by this many entries at a time.
const STRIDE: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Depths {
    /// By the index of the state.
    depths: Vec<u32>,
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
        let depth = if parent == index { 0 } else { self.depths[parent] + 1 };
        self.depths[index] = depth;
        meter.go_to(depth as usize)
    }

    #[cold]
    fn grow(&mut self, length: usize, meter: &mut Meter) -> Result<(), Limit> {
        meter.spend(&mut self.account, length * size_of::<u32>())?;
        let more = length - self.depths.len();
        meter.reserve(&mut self.depths, more)?;
        self.depths.resize(length, 0);
        Ok(())
    }
}

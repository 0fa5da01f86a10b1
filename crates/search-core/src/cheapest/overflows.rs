//! The states that a search has come to at a cost that is too large for its type.
//!
//! Mostly a cheaper way reaches them too, or a goal is found first, and then the overflow has changed nothing.

use super::budget::Budget;
use super::sums::Sum;
use crate::Limit;
use crate::run::Account;

#[derive(Clone)]
pub(super) struct Overflows<S> {
    pub(super) states: Vec<S>,
    bytes: usize,
    account: Account,
}

impl<S> Overflows<S> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { states: Vec::new(), bytes: 0, account: Account::default() }
    }

    /// Takes a `state` whose cost has no `sum` that fits. An impassable one is dropped.
    #[cold]
    #[inline(never)]
    pub(super) fn note<C>(
        &mut self,
        sum: Sum<C>,
        state: S,
        heap_size: impl Fn(&S) -> usize,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        if matches!(sum, Sum::Impassable) {
            return Ok(());
        }
        self.bytes += size_of::<S>() + heap_size(&state);
        budget.spend(&mut self.account, self.bytes)?;
        budget.push(&mut self.states, state)
    }
}

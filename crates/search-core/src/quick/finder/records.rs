//! The least cost of each state so far, by its number.
//!
//! A record is stamped with the query that wrote it, so a new query has nothing to clear.

use std::hint::select_unpredictable;

use crate::{Cost, Limit};

#[derive(Clone)]
pub(super) struct Records<C> {
    all: Vec<Record<C>>,
    /// The number of the latest query. No query has the number 0.
    query: u32,
    overflows: Vec<Overflow<C>>,
}

#[derive(Clone, Copy)]
struct Record<C> {
    query: u32,
    cost: C,
}

/// A way to the state with this number whose total is too large for its type.
#[derive(Clone)]
struct Overflow<C> {
    index: usize,
    /// `None` if its cost alone is too large.
    cost: Option<C>,
}

impl<C> Records<C> {
    pub(super) fn size(&self) -> usize {
        self.all.len()
    }
}

impl<C: Cost> Records<C> {
    const BLANK: Record<C> = Record { query: 0, cost: C::ZERO };

    pub(super) fn new(size: usize) -> Self {
        Self { all: vec![Self::BLANK; size], query: 0, overflows: Vec::new() }
    }

    pub(super) fn begin_query(&mut self) {
        self.overflows.clear();
        if self.query == u32::MAX {
            // The numbers come round, so an old stamp could pass for a new one.
            self.all.fill(Self::BLANK);
            self.query = 0;
        }
        self.query += 1;
    }

    #[cold]
    #[inline(never)]
    pub(super) fn note_overflow(&mut self, index: usize, cost: Option<C>) {
        self.overflows.push(Overflow { index, cost });
    }

    /// An overflow does no harm if a cheaper way has reached its state.
    pub(super) fn require_no_state_lost(&mut self) -> Result<(), Limit> {
        for overflow in &self.overflows {
            let record = record_at(&mut self.all, overflow.index);
            if record.query != self.query || Some(record.cost) == overflow.cost {
                return Err(Limit::CostOverflow);
            }
        }
        Ok(())
    }

    /// The cost of a state that this query has reached.
    #[inline(always)]
    pub(super) fn cost_at(&mut self, index: usize) -> C {
        record_at(&mut self.all, index).cost
    }

    /// Records `cost` if it is the least so far, and says whether it is.
    #[inline(always)]
    pub(super) fn lower(&mut self, index: usize, cost: C) -> bool {
        let record = record_at(&mut self.all, index);
        let is_least = record.query != self.query || cost < record.cost;
        if is_least {
            *record = Record { query: self.query, cost };
        }
        is_least
    }

    /// As [`lower`](Self::lower), with no branch.
    #[inline(always)]
    pub(super) fn lower_blindly(&mut self, index: usize, cost: C) -> bool {
        let record = record_at(&mut self.all, index);
        let is_least = (record.query != self.query) | (cost < record.cost);
        *record =
            Record { query: self.query, cost: select_unpredictable(is_least, cost, record.cost) };
        is_least
    }
}

#[inline(always)]
fn record_at<C>(records: &mut [Record<C>], index: usize) -> &mut Record<C> {
    let size = records.len();
    records.get_mut(index).unwrap_or_else(|| out_of_range(index, size))
}

#[cold]
#[inline(never)]
fn out_of_range(index: usize, size: usize) -> ! {
    panic!("the index of a state is {index}, but the size of the finder is {size}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_record_outlives_its_query_when_the_numbers_come_round() {
        let mut records = Records::new(2);
        records.begin_query();
        assert!(records.lower(0, 5));

        records.query = u32::MAX - 1;
        records.begin_query();
        assert!(records.lower(1, 5));

        // This query has the number of the first.
        records.begin_query();
        assert_eq!(records.query, 1);
        assert!(records.lower(0, 9));
        assert!(records.lower(1, 9));
        assert!(!records.lower(0, 9));
    }
}

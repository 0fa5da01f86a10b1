//! Keeps the shortest of the solutions that a method comes across.
//!
//! A solution is a count for each move, below a full turn. What a count costs, and which way it is
//! made, depends on the rules' amounts.

use std::cmp::Ordering;

use search_core::{BigUint, Meter, Stopped};

use crate::budget::Work;
use crate::{Amounts, Move, Rules};

/// The work of keeping a solution, and of each of its counts.
const OFFER: Work = 1500;
const OFFERED_COUNT: Work = 20;

/// What counts cost, and how they are listed. No sum here can overflow, and the loops say that they
/// wrap only so that a build with overflow checks can vectorise them too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metric {
    amounts: Amounts,
    pub(crate) full_turn: u32,
}

impl Metric {
    pub(crate) fn of(rules: &Rules) -> Self {
        let amounts = if rules.ways() == 1 { Amounts::Forward } else { rules.amounts() };
        Self { amounts, full_turn: rules.full_turn() }
    }

    /// The moves that it takes to make one move `count` times.
    #[inline(always)]
    pub(crate) fn cost(self, count: u32) -> u32 {
        match self.amounts {
            Amounts::Forward => count,
            Amounts::Either => count.min(self.full_turn.wrapping_sub(count)),
            Amounts::Any => count.min(1),
        }
    }

    #[inline(always)]
    pub(crate) fn length(self, counts: &[u32]) -> usize {
        const { assert!(crate::MAX_MOVES as u64 * crate::MAX_FULL_TURN as u64 <= u32::MAX as u64) };
        counts.iter().map(|&count| self.cost(count)).fold(0, u32::wrapping_add) as usize
    }

    #[inline(always)]
    pub(crate) fn add(self, counts: &mut [u32], more: &[u32]) {
        for (count, &more) in counts.iter_mut().zip(more) {
            let sum = count.wrapping_add(more);
            *count = sum.min(sum.wrapping_sub(self.full_turn));
        }
    }

    /// Of the counts that differ from `count` by multiples of `stride`, those that cost at most `room`.
    /// They follow one another round the turn, so this is the first of them, and how many there are.
    ///
    /// Take a turn of 12, a count of 7, a stride of 3 and room for 4 moves either way. Of 1, 4, 7 and 10,
    /// only 7 costs too much. The others run 10, 1, 4, so this gives `(10, 3)`.
    #[inline(always)]
    pub(crate) fn affordable(self, count: u32, stride: u32, room: usize) -> (u32, u32) {
        let room = room.min(self.full_turn as usize) as u32;
        let least = count % stride;
        let all = self.full_turn / stride;
        let forward = (room + stride - least) / stride;
        match self.amounts {
            Amounts::Any if room > 0 => (least, all),
            Amounts::Forward | Amounts::Any => (least, forward.min(all)),
            Amounts::Either => {
                let backward = (room + least) / stride;
                if backward == 0 || forward + backward >= all {
                    (least, (forward + backward).min(all))
                } else {
                    (self.full_turn + least - backward * stride, forward + backward)
                }
            }
        }
    }

    /// The net steps that make `count`, by the shorter way round if there is a choice.
    #[inline]
    pub(crate) fn steps(self, count: u32) -> i32 {
        let goes_back = self.amounts != Amounts::Forward && count > self.full_turn / 2;
        count as i32 - if goes_back { self.full_turn as i32 } else { 0 }
    }

    /// Orders the net steps of one move as ascending lists of one length are ordered. Where steps are
    /// single, more of them keep a later move out of the list for longer.
    pub(crate) fn tie_key(self, steps: i32) -> (bool, bool, i32) {
        (
            steps == 0,
            steps < 0,
            if self.amounts == Amounts::Any { steps.abs() } else { -steps.abs() },
        )
    }

    fn order(self, a: &[i32], b: &[i32]) -> Ordering {
        a.iter()
            .zip(b)
            .find(|(a, b)| a != b)
            .map_or(Ordering::Equal, |(&a, &b)| self.tie_key(a).cmp(&self.tie_key(b)))
    }

    /// Whether these steps are half a turn, which single steps make as well backward.
    fn goes_both_ways(self, steps: i32) -> bool {
        self.amounts == Amounts::Either && 2 * steps == self.full_turn as i32
    }
}

/// What is asked of the shortest solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Least,
    Count,
    All,
}

pub(crate) struct Shortest {
    pub(crate) metric: Metric,
    /// The net steps of the least solution, or of all the shortest.
    kept: Vec<Vec<i32>>,
    pub(crate) wanted: Wanted,
    /// How many solutions have been paid for in memory.
    most_kept: usize,
    /// No longer solution is of interest.
    pub(crate) length: usize,
    /// The counts of the first solution of that length, for a caller that settles for any.
    pub(crate) best_so_far: Option<Vec<u32>>,
    /// A search has shown that no solution is shorter than this.
    pub(crate) ruled_out: usize,
    /// How many solutions of that length were offered.
    pub(crate) count: BigUint,
}

impl Shortest {
    pub(crate) fn new(rules: &Rules, wanted: Wanted) -> Self {
        Self {
            metric: Metric::of(rules),
            kept: Vec::new(),
            wanted,
            best_so_far: None,
            ruled_out: 0,
            most_kept: 0,
            length: usize::MAX,
            count: BigUint::ZERO,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// Forgets which solutions were offered, so that another search can offer them again. Their length
    /// stays, as its bound.
    pub(crate) fn start_over(&mut self) {
        self.kept = Vec::new();
        self.count = BigUint::ZERO;
    }

    /// What [`offer`](Self::offer) costs, if the solution is as short as any so far.
    #[inline(always)]
    pub(crate) fn work_of_offer(counts: &[u32]) -> Work {
        OFFER + counts.len() as Work * OFFERED_COUNT
    }

    /// Considers a solution. None may be offered twice.
    #[inline]
    pub(crate) fn offer(&mut self, counts: &[u32], meter: &mut Meter) -> Result<(), Stopped> {
        let length = self.metric.length(counts);
        if length > self.length { Ok(()) } else { self.take(counts, length, meter) }
    }

    fn take(&mut self, counts: &[u32], length: usize, meter: &mut Meter) -> Result<(), Stopped> {
        let metric = self.metric;
        if length < self.length {
            self.start_over();
            self.length = length;
            self.best_so_far = Some(counts.to_vec());
        }
        let steps: Vec<i32> = counts.iter().map(|&count| metric.steps(count)).collect();
        let halves: Vec<usize> =
            (0..steps.len()).filter(|&index| metric.goes_both_ways(steps[index])).collect();
        self.count += BigUint::from(1u8) << halves.len();
        if self.wanted != Wanted::All {
            if self.kept.first().is_some_and(|least| metric.order(least, &steps).is_lt()) {
                return Ok(());
            }
            self.kept.clear();
            return self.keep(steps, meter);
        }
        let first = self.kept.len();
        self.keep(steps, meter)?;
        for index in halves {
            for forward in first..self.kept.len() {
                let mut backward = self.kept[forward].clone();
                backward[index] *= -1;
                self.keep(backward, meter)?;
            }
        }
        Ok(())
    }

    fn keep(&mut self, steps: Vec<i32>, meter: &mut Meter) -> Result<(), Stopped> {
        if self.kept.len() == self.most_kept {
            // The steps, the allocator's header, and a slot in a list that doubles.
            meter.hold(size_of_val(&steps[..]) + 32 + 2 * size_of::<Vec<i32>>())?;
            self.most_kept += 1;
        }
        self.kept.push(steps);
        Ok(())
    }

    /// The net steps of the solutions kept, least solution first.
    pub(crate) fn take_sorted(&mut self) -> Vec<Vec<i32>> {
        self.kept.sort_unstable_by(|a, b| self.metric.order(a, b));
        std::mem::take(&mut self.kept)
    }
}

/// The ascending list of codes that makes each move by these net `steps`.
pub(crate) fn listed(rules: &Rules, steps: impl Iterator<Item = i32>, length: usize) -> Vec<u32> {
    // A short run is written in full and then cut back, so that no branch depends on its count.
    const SHORT: usize = 4;
    let mut codes = Vec::with_capacity(length + SHORT);
    for (steps, number) in steps.zip(1..) {
        let (code, times) = match rules.amounts() {
            Amounts::Forward => (Some(number), steps as u32),
            Amounts::Either => {
                (rules.code(Move { number, steps: steps.signum() }), steps.unsigned_abs())
            }
            Amounts::Any => (rules.code(Move { number, steps }), (steps != 0).into()),
        };
        let (end, code) = (codes.len() + times as usize, code.unwrap_or_default());
        codes.extend([code; SHORT]);
        codes.resize(end, code);
    }
    codes
}

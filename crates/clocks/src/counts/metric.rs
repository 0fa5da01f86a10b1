//! What counts cost, which way they are made, and how they are written as a list of moves.
//!
//! A solution is a count for each move, below a full turn. With a turn of 12, a count of 9 is nine moves
//! if moves go one step forward, three if they go one step either way, and one if they go any amount.

use std::cmp::Ordering;

use crate::{Amounts, MAX_FULL_TURN, MAX_MOVES, Move, Rules};

/// No sum here can overflow. The loops say that they wrap only so that a build with overflow checks can
/// vectorise them too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metric {
    amounts: Amounts,
    pub(crate) full_turn: u32,
}

/// Some counts that follow one another round the turn, at a fixed stride.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) first: u32,
    pub(crate) length: u32,
}

/// Which way a move is made, in the order that breaks ties.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Direction {
    Forward,
    Backward,
    NotMade,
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
        const { assert!(MAX_MOVES as u64 * MAX_FULL_TURN as u64 <= u32::MAX as u64) };
        counts.iter().map(|&count| self.cost(count)).fold(0, u32::wrapping_add) as usize
    }

    /// Adds `more` to `counts`, modulo a full turn.
    #[inline(always)]
    pub(crate) fn add(self, counts: &mut [u32], more: &[u32]) {
        for (count, &more) in counts.iter_mut().zip(more) {
            *count = wrapped(count.wrapping_add(more), self.full_turn);
        }
    }

    /// Of the counts that differ from `count` by multiples of `stride`, those that cost at most `room`.
    ///
    /// Take a turn of 12, a count of 7, a stride of 3 and room for 4 moves either way. Of 1, 4, 7 and 10,
    /// only 7 costs too much. The others are a run of three that begins at 10.
    #[inline(always)]
    pub(crate) fn affordable(self, count: u32, stride: u32, room: usize) -> Run {
        let room = room.min(self.full_turn as usize) as u32;
        let least = count % stride;
        let all = self.full_turn / stride;
        let forward = (room + stride - least) / stride;
        match self.amounts {
            Amounts::Any if room > 0 => Run { first: least, length: all },
            Amounts::Forward | Amounts::Any => Run { first: least, length: forward.min(all) },
            Amounts::Either => {
                let backward = (room + least) / stride;
                let length = forward + backward;
                if backward == 0 || length >= all {
                    Run { first: least, length: length.min(all) }
                } else {
                    Run { first: self.full_turn + least - backward * stride, length }
                }
            }
        }
    }

    /// The net steps that make `count`, by the shorter way round if there is a choice.
    #[inline]
    pub(crate) fn steps(self, count: u32) -> i32 {
        let goes_back = self.amounts != Amounts::Forward && count > self.full_turn / 2;
        if goes_back { count as i32 - self.full_turn as i32 } else { count as i32 }
    }

    /// Whether these steps are half a turn, which single steps make as well backward.
    pub(super) fn goes_both_ways(self, steps: i32) -> bool {
        self.amounts == Amounts::Either && 2 * steps == self.full_turn as i32
    }

    /// Compares two solutions of one length, given as net steps, as their lists of moves compare.
    pub(super) fn compare(self, a: &[i32], b: &[i32]) -> Ordering {
        for (&a, &b) in a.iter().zip(b) {
            if a != b {
                return self.tie_key(a).cmp(&self.tie_key(b));
            }
        }
        Ordering::Equal
    }

    /// Orders the net steps of the first move in which two solutions differ. Where steps are single,
    /// more of them come first, since the list `1 1 3` is less than `1 2 2`.
    fn tie_key(self, steps: i32) -> (Direction, i32) {
        let direction = match steps.cmp(&0) {
            Ordering::Greater => Direction::Forward,
            Ordering::Less => Direction::Backward,
            Ordering::Equal => Direction::NotMade,
        };
        let amount = if self.amounts == Amounts::Any { steps.abs() } else { -steps.abs() };
        (direction, amount)
    }
}

/// The codes that make each move by these net `steps`, by ascending move. There are `length` of them.
pub(crate) fn listed(rules: &Rules, steps: impl Iterator<Item = i32>, length: usize) -> Vec<u32> {
    // Each code is written this often and then cut back, so that no branch depends on a small count.
    const USUAL_REPEATS: usize = 4;
    let mut codes = Vec::with_capacity(length + USUAL_REPEATS);
    for (steps, number) in steps.zip(1..) {
        let code = match rules.amounts() {
            Amounts::Forward => Some(number),
            Amounts::Either => rules.code(Move { number, steps: steps.signum() }),
            Amounts::Any => rules.code(Move { number, steps }),
        };
        // A move that is not made may have no code, but all that is written of it is cut back.
        let code = code.unwrap_or_default();
        let repeats = match rules.amounts() {
            Amounts::Forward => steps as u32,
            Amounts::Either => steps.unsigned_abs(),
            Amounts::Any => steps.unsigned_abs().min(1),
        };
        let end = codes.len() + repeats as usize;
        codes.extend([code; USUAL_REPEATS]);
        codes.resize(end, code);
    }
    codes
}

/// `value % turn`, for a value below two turns, with no branch.
#[inline(always)]
pub(super) fn wrapped(value: u32, turn: u32) -> u32 {
    // If the value is below a turn, the subtraction wraps round to something larger.
    value.min(value.wrapping_sub(turn))
}

//! The search from both ends, run a layer at a time as far as its work allows.

use search_core::{BothEnds, Limit, Meter, Stats, Stopped};

use super::answer::Found;
use super::boards::{Boards, found_between};
use super::task::Task;
use crate::budget::{Halt, Interleaved, MICROSECOND, MILLISECOND, Work};
use crate::counts::shortest::Wanted;
use crate::graph::{Packed, Space};
use crate::linear::Echelon;

/// Algebra does this much before the search begins, so that it has the easy puzzles to itself.
const HEAD_START: Work = 5 * MILLISECOND;
/// The work of making one move on one board and looking the result up, in a layer whose boards fit the
/// processor's cache, and in a larger one.
const WORK_OF_CACHED_MOVE: Work = 150;
const WORK_OF_UNCACHED_MOVE: Work = 400;
/// A layer fits the cache if it takes no more moves than this.
const MOST_CACHED_MOVES: u64 = 1 << 20;
/// What each digit of the board adds to the work of a move, if moves go digit by digit.
const WORK_OF_MOVED_DIGIT: Work = 8;
/// The work of a layer, however small.
const WORK_OF_LAYER: Work = MICROSECOND;
/// The work of preparing one digit of one move.
const WORK_OF_PREPARED_DIGIT: Work = 300;
/// The layer in which the sides meet is not stored, and is about this many times as quick as one that
/// is. Any layer may be that one, so each is begun as soon as the smaller cost is due.
const MEETING_SPEEDUP: Work = 3;
/// Each search has the whole memory limit, so this one leaves once algebra has taken this much.
const MOST_BYTES_BESIDE: usize = 16 << 20;

pub(super) struct Bidirectional<'a> {
    boards: &'a Boards,
    task: &'a Task<'a>,
    echelon: &'a Echelon,
    stage: Stage<'a>,
    allowance: Work,
    spent: Work,
    /// What the search had cost after its last layer.
    stats: Stats,
    memory_at_first: usize,
}

enum Stage<'a> {
    Waiting,
    Searching(Box<BothEnds<'a, Packed>>),
    /// The equations allow no goal.
    NoJourney,
    /// It takes no further part. This holds the limit that left it no room, if one did.
    Out(Option<Stopped>),
}

impl<'a> Bidirectional<'a> {
    pub(super) fn new(
        boards: &'a Boards,
        task: &'a Task<'a>,
        echelon: &'a Echelon,
        allowance: Work,
        meter: &Meter,
    ) -> Self {
        Self {
            boards,
            task,
            echelon,
            stage: Stage::Waiting,
            allowance,
            spent: 0,
            stats: Stats::default(),
            memory_at_first: meter.stats().peak_memory(),
        }
    }

    pub(super) fn spent(&self) -> Work {
        self.spent
    }

    /// What the search has cost. No solution is shorter than its depth.
    pub(super) fn stats(&self) -> Stats {
        self.stats
    }

    /// Goes on alone, to the end of the search or of its allowance. Running out of room is an error only
    /// if it `is_alone` in the plan.
    pub(super) fn finish(
        &mut self,
        wanted: Wanted,
        is_alone: bool,
        meter: &mut Meter,
    ) -> Result<Found, Halt> {
        self.advance_to(self.allowance, meter)?;
        let is_over = self.is_over();
        match std::mem::replace(&mut self.stage, Stage::Out(None)) {
            Stage::NoJourney => Ok(Found::Least(None)),
            Stage::Searching(ends) if is_over => {
                let packed = self.boards.packed(self.task.puzzle.rules(), self.echelon);
                match found_between(*ends, packed, wanted, meter) {
                    Err(stopped) if lacks_room(&stopped) && !is_alone => Err(Halt::Spent),
                    ending => Ok(ending?),
                }
            }
            Stage::Out(Some(stopped)) if is_alone => Err(stopped.into()),
            _ => Err(Halt::Spent),
        }
    }

    /// Takes every step that is due after so much `work` in all, and that its allowance covers.
    fn advance_to(&mut self, work: Work, meter: &Meter) -> Result<(), Stopped> {
        while let Some(step) = self.work_of_next_step() {
            let is_due = self.spent.saturating_add(step / MEETING_SPEEDUP) <= work;
            let is_covered = self.spent.saturating_add(step) <= self.allowance;
            if !is_due || !is_covered {
                break;
            }
            self.spent = self.spent.saturating_add(step);
            self.stage = match self.next_stage(meter) {
                Ok(stage) => stage,
                Err(stopped) if lacks_room(&stopped) => Stage::Out(Some(stopped)),
                Err(stopped) => return Err(stopped),
            };
        }
        Ok(())
    }

    /// Takes one step: it begins the search, or adds a layer to it.
    fn next_stage(&mut self, meter: &Meter) -> Result<Stage<'a>, Stopped> {
        let ends = match std::mem::replace(&mut self.stage, Stage::Out(None)) {
            Stage::Searching(ends) => ends.advance()?,
            Stage::Waiting => match self.boards.both_ends(self.task, self.echelon, meter)? {
                Some(ends) => ends,
                None => return Ok(Stage::NoJourney),
            },
            ended => return Ok(ended),
        };
        self.stats = ends.stats();
        Ok(Stage::Searching(Box::new(ends)))
    }

    /// `None` if it has none to take.
    fn work_of_next_step(&self) -> Option<Work> {
        let space = self.boards.space();
        match &self.stage {
            Stage::Waiting => {
                let prepared = space.codes + self.task.ways.len() as u64;
                Some(prepared * space.digits() * WORK_OF_PREPARED_DIGIT)
            }
            Stage::Searching(ends) => {
                let boards = ends.next_expansions()?;
                Some(work_of_layer(boards as u64, space))
            }
            Stage::NoJourney | Stage::Out(_) => None,
        }
    }

    fn is_over(&self) -> bool {
        matches!(&self.stage, Stage::Searching(ends) if ends.next_expansions().is_none())
    }
}

impl Interleaved for Bidirectional<'_> {
    fn catch_up(&mut self, work: Work, meter: &Meter) -> Result<(), Halt> {
        let algebra_is_large =
            meter.stats().peak_memory() > self.memory_at_first + MOST_BYTES_BESIDE;
        if algebra_is_large {
            self.stage = Stage::Out(None);
        }
        if work > HEAD_START {
            self.advance_to(work - HEAD_START, meter)?;
        }
        if self.is_over() { Err(Halt::Spent) } else { Ok(()) }
    }
}

/// The work of making every move on so many `boards`.
fn work_of_layer(boards: u64, space: &Space) -> Work {
    let moves = boards * space.codes;
    let mut one_move =
        if moves <= MOST_CACHED_MOVES { WORK_OF_CACHED_MOVE } else { WORK_OF_UNCACHED_MOVE };
    if space.has_mixed_steps() {
        one_move += space.digits() * WORK_OF_MOVED_DIGIT;
    }
    WORK_OF_LAYER + moves * one_move
}

/// Whether the limit is one that another method may keep to. Time and depth are the same for all.
fn lacks_room(stopped: &Stopped) -> bool {
    matches!(
        stopped.limit(),
        Limit::Memory(_) | Limit::Allocation | Limit::Capacity | Limit::States(_)
    )
}

//! The closed form, for N white pieces facing M black ones.
//!
//! Every white piece must pass every black one, which takes N·M jumps, and the distance left to
//! cover takes N + M slides. The jumps come in runs 0 to N + M, with one slide between two runs. Even
//! runs are white's and carry the hole left; odd runs are black's. Run `r` has
//! `min(r, N, M, N + M − r)` jumps: runs grow while each slide carries on the way the hole was going,
//! stay level while the larger side slides its spare pieces in, and shrink once each slide turns back.
//!
//! With two or more pieces on each side, any other choice after the first move loses, so there are
//! two solutions, and white opens the least. A lone piece leaves choices, and the least is always white's
//! slide. The runs do that for a lone black piece; a lone white one has its own line below.
//!
//! **Backward moves change nothing.** Each forward move adds one to the count of cells out of order
//! (see `Packed::structure`) and each backward move takes one away. The count must rise by
//! N·M + N + M, so a solution with a backward move is longer than this one. Nor does it help to
//! jump over one's own side as well: arXiv 1307.4543 proves the length, and the tests compare the lists.

use crate::{Board, MAX_PIECES, Puzzle, Rules};

// Positions are `u32`, and a run's steps are added up as `i32`.
const _: () = assert!(2 * MAX_PIECES + 2 <= i32::MAX as usize);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pattern {
    white: u32,
    black: u32,
    /// Whether black opens: this is then white's solution of the mirrored board, mirrored back.
    is_mirrored: bool,
}

/// `count` positions from `first` on, `step` apart.
struct Run {
    first: u32,
    step: i32,
    count: u32,
}

impl Pattern {
    /// The pattern of `puzzle`, if it has the usual start, goal and jumps.
    pub(crate) fn of(puzzle: &Puzzle) -> Option<Self> {
        let (white, black) = puzzle.start.pieces();
        let is_free =
            puzzle.rules == Rules::default().backward(true).jump_any(true) && white.min(black) > 0;
        let is_usual = (is_free || puzzle.rules.backward(false) == Rules::default())
            && Board::facing(white, black).as_ref() == Ok(&puzzle.start)
            && puzzle.goal == puzzle.start.crossed();
        is_usual.then_some(Self { white: white as u32, black: black as u32, is_mirrored: false })
    }

    /// Every solution, in order; `None` for a lone piece, which has many.
    pub(crate) fn all(self) -> Option<Vec<Self>> {
        match self.white.min(self.black) {
            0 => Some(vec![self]),
            1 => None,
            _ => Some(vec![self, Self { white: self.black, black: self.white, is_mirrored: true }]),
        }
    }

    pub(crate) fn length(self) -> u64 {
        let (white, black) = (u64::from(self.white), u64::from(self.black));
        white * black + white + black
    }

    /// Streams the moves in constant memory.
    pub(crate) fn moves(self) -> impl Iterator<Item = u32> {
        let mut hole = self.white + 1;
        let runs = (1..=self.white + self.black).map(move |number| {
            let run = self.run(number, hole);
            hole = run.position(run.count - 1);
            let mirrored =
                Run { first: self.white + self.black + 2 - run.first, step: -run.step, ..run };
            if self.is_mirrored { mirrored } else { run }
        });
        runs.flat_map(|run| (0..run.count).map(move |index| run.position(index)))
    }

    /// The slide before run `number`, then that run's jumps.
    fn run(self, number: u32, hole: u32) -> Run {
        let Self { white, black, .. } = self;
        if white == 1 {
            // White slides, and the next black piece, if there is one, jumps over it.
            return Run { first: number, step: 2, count: if number <= black { 2 } else { 1 } };
        }
        let (fewer, more) = (white.min(black), white.max(black));
        let rightward = if number % 2 == 1 { 1 } else { -1 };
        let slide = match number {
            _ if number <= fewer => -rightward,
            _ if number > more => rightward,
            _ if white > black => -1,
            _ => 1,
        };
        let jumps = number.min(fewer).min(white + black - number);
        Run { first: hole.wrapping_add_signed(slide), step: 2 * rightward, count: 1 + jumps }
    }
}

impl Run {
    #[inline]
    fn position(&self, index: u32) -> u32 {
        self.first.wrapping_add_signed(self.step.wrapping_mul(index as i32))
    }
}

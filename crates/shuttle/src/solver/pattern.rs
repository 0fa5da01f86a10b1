//! The closed form, for N white pieces facing M black ones.
//!
//! Every white piece must pass every black one, which takes N·M jumps, and the distance left to
//! cover takes N + M slides. The jumps come in runs 0 to N + M, with one slide between two runs. Even
//! runs are white's and carry the hole left; odd runs are black's. Run `r` has
//! `min(r, N, M, N + M − r)` jumps: runs grow while each slide carries on the way the hole was going,
//! stay level while the larger side slides its spare pieces in, and shrink once each slide turns back.
//!
//! For `WW_BB`, each run with the slide before it is:
//!
//! | run | slide | jumps | board after it |
//! |---|---|---|---|
//! | 1 | 2 | 4 | `WBW_B` |
//! | 2 | 5 | 3, 1 | `_BWBW` |
//! | 3 | 2 | 4 | `BBW_W` |
//! | 4 | 3 | none | `BB_WW` |
//!
//! With two or more pieces on each side, any other choice after the first move loses, so there are
//! two solutions, and white opens the least. A lone piece leaves choices, and the least is always white's
//! slide. The runs do that for a lone black piece; a lone white one has its own line below.
//!
//! **Backward moves change nothing.** Each forward move adds one to the count of cells out of order
//! (see `Packed::structure`) and each backward move takes one away. The count must rise by
//! N·M + N + M, so a solution with a backward move is longer than this one. Nor does it help to
//! jump over one's own side as well: arXiv 1307.4543 proves the length, and the tests compare the lists.

use crate::rules::{MAX_PIECES, Row};

// Positions are `u32`, and a run's steps are added up as `i32`.
const _: () = assert!(2 * MAX_PIECES + 2 <= i32::MAX as usize);

const RIGHT: i32 = 1;
const LEFT: i32 = -1;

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
    /// The pattern of `row`, if it has the usual start, goal and jumps.
    pub(crate) fn of(row: &Row<'_>) -> Option<Self> {
        let Row { white, black, .. } = *row;
        let rules = row.rules();
        let moves_freely = rules.backward && rules.jump_any && rules.max_jump == 1;
        // A side that has no one to pass would get there sooner by jumping over itself.
        let has_both_sides = white > 0 && black > 0;
        let has_known_rules = rules.has_classic_jumps() || (moves_freely && has_both_sides);
        if !has_known_rules || !row.has_usual_start() || !row.has_usual_goal() {
            return None;
        }
        Some(Self { white: white as u32, black: black as u32, is_mirrored: false })
    }

    /// Whether the smaller side is one piece. There are then many solutions, and this is only the least.
    pub(crate) fn has_lone_piece(self) -> bool {
        self.white.min(self.black) == 1
    }

    /// Every solution, in order, of a pattern that has no lone piece.
    pub(crate) fn all(self) -> Vec<Self> {
        if self.white == 0 || self.black == 0 {
            return vec![self];
        }
        vec![self, Self { white: self.black, black: self.white, is_mirrored: true }]
    }

    pub(crate) fn length(self) -> u64 {
        let white = u64::from(self.white);
        let black = u64::from(self.black);
        white * black + white + black
    }

    /// Streams the moves in constant memory.
    pub(crate) fn moves(self) -> impl Iterator<Item = u32> {
        let mut hole = self.white + 1;
        let runs = (1..=self.white + self.black).map(move |number| {
            let run = self.run(number, hole);
            hole = run.position(run.count - 1);
            if self.is_mirrored { self.mirrored(run) } else { run }
        });
        runs.flat_map(|run| (0..run.count).map(move |index| run.position(index)))
    }

    /// The same run, with positions counted from the other end.
    fn mirrored(self, run: Run) -> Run {
        let cells = self.white + self.black + 1;
        Run { first: cells + 1 - run.first, step: -run.step, count: run.count }
    }

    /// The slide before run `number`, then that run's jumps.
    fn run(self, number: u32, hole: u32) -> Run {
        let Self { white, black, .. } = self;
        if white == 1 {
            // White slides, and the next black piece, if there is one, jumps over it.
            return Run { first: number, step: 2, count: if number <= black { 2 } else { 1 } };
        }
        let fewer = white.min(black);
        let more = white.max(black);
        // Both are the way that the hole goes.
        let jump = if number % 2 == 1 { RIGHT } else { LEFT };
        let slide = if number <= fewer {
            -jump
        } else if number > more {
            jump
        } else if white > black {
            LEFT
        } else {
            RIGHT
        };
        let jumps = number.min(fewer).min(white + black - number);
        Run { first: hole.wrapping_add_signed(slide), step: 2 * jump, count: 1 + jumps }
    }
}

impl Run {
    #[inline]
    fn position(&self, index: u32) -> u32 {
        self.first.wrapping_add_signed(self.step.wrapping_mul(index as i32))
    }
}

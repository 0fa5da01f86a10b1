//! The clocks, and what each move does to them.

use std::ops::RangeInclusive;

/// The most clocks that rules may have.
pub const MAX_CLOCKS: usize = 4096;
/// The most moves that rules may have.
pub const MAX_MOVES: usize = 4096;
/// The most steps in a full turn.
pub const MAX_POSITIONS: usize = 1000;

/// Some clocks, each with the same number of positions, and the moves that turn them.
///
/// A board is a `[u16]` with one value for each clock: its steps past twelve o'clock, below
/// [`positions`](Self::positions). Clocks and moves are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    clocks: usize,
    positions: u16,
    columns: usize,
    moves_are_cells: bool,
    /// For each move, the indexes of the clocks that it turns, ascending, and by how many steps.
    turns: Vec<Vec<(usize, u16)>>,
}

/// Why rules are not valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A size is outside its limits.
    #[error("{name} is {value}: expected {} to {}", allowed.start(), allowed.end())]
    #[non_exhaustive]
    OutOfRange {
        /// Which size.
        name: &'static str,
        /// What was given.
        value: usize,
        /// What would do.
        allowed: RangeInclusive<usize>,
    },
    /// A move names a clock that does not exist.
    #[error(
        "move {number} names clock {clock}: expected 1 to {clocks}, or its negative for a step back"
    )]
    #[non_exhaustive]
    NoSuchClock {
        /// Which move.
        number: usize,
        /// What it names.
        clock: i32,
        /// How many clocks there are.
        clocks: usize,
    },
    /// The text is not a rules file. The message gives the line and the cause.
    #[error("{0}")]
    Syntax(String),
}

impl Rules {
    /// Any rules. A move lists the clocks that it turns one step; a clock listed twice turns two
    /// steps, and a negative number turns that clock one step back.
    ///
    /// # Errors
    /// If a move names no clock of these, or a size is past [`MAX_CLOCKS`], [`MAX_MOVES`] or
    /// [`MAX_POSITIONS`]. There must be a clock, and two positions.
    pub fn new(
        clocks: usize,
        positions: usize,
        moves: &[impl AsRef<[i32]>],
    ) -> Result<Self, RulesError> {
        check_range("the number of clocks", clocks, 1..=MAX_CLOCKS)?;
        check_range("the number of positions", positions, 2..=MAX_POSITIONS)?;
        check_range("the number of moves", moves.len(), 0..=MAX_MOVES)?;
        let positions = positions as u16;
        let turns_of = |(listed, number): (&[i32], usize)| {
            let mut steps = vec![0; clocks];
            for &clock in listed {
                let index = (clock.unsigned_abs() as usize).wrapping_sub(1);
                let total = steps.get_mut(index).ok_or(RulesError::NoSuchClock {
                    number,
                    clock,
                    clocks,
                })?;
                *total = (*total + if clock > 0 { 1 } else { positions - 1 }) % positions;
            }
            Ok(steps.into_iter().enumerate().filter(|&(_, steps)| steps > 0).collect())
        };
        let turns =
            moves.iter().map(AsRef::as_ref).zip(1..).map(turns_of).collect::<Result<_, _>>()?;
        Ok(Self { clocks, positions, columns: clocks, moves_are_cells: false, turns })
    }

    /// The judge's task: nine clocks of four positions, and its nine moves.
    pub fn classic() -> Self {
        let moves = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"];
        let turns_of =
            |letters: &str| letters.bytes().map(|letter| ((letter - b'A').into(), 1)).collect();
        Self {
            clocks: 9,
            positions: 4,
            columns: 3,
            moves_are_cells: true,
            turns: moves.map(turns_of).into(),
        }
    }

    /// Lights Out: each move steps its own cell and the cells beside, above and below it.
    ///
    /// # Errors
    /// If there are no cells or more than [`MAX_CLOCKS`], or `states` is not 2 to [`MAX_POSITIONS`].
    pub fn lights_out(rows: usize, columns: usize, states: usize) -> Result<Self, RulesError> {
        let cells = rows.saturating_mul(columns);
        check_range("the number of lights", cells, 1..=MAX_CLOCKS)?;
        let press = |cell: usize| {
            let distance = |other: usize| {
                (cell / columns).abs_diff(other / columns)
                    + (cell % columns).abs_diff(other % columns)
            };
            let nearby = cell.saturating_sub(columns)..cells.min(cell + columns + 1);
            nearby.filter(|&other| distance(other) <= 1).map(|other| other as i32 + 1).collect()
        };
        let moves: Vec<Vec<i32>> = (0..cells).map(press).collect();
        Ok(Self { columns, moves_are_cells: true, ..Self::new(cells, states, &moves)? })
    }

    /// The same rules, with the board drawn `columns` wide in place of one row.
    ///
    /// # Errors
    /// If `columns` is 0 or more than the number of clocks.
    pub fn with_columns(self, columns: usize) -> Result<Self, RulesError> {
        check_range("the number of columns", columns, 1..=self.clocks)?;
        let turns_own_cell =
            |(cell, turns): (usize, &Vec<(usize, u16)>)| turns.iter().any(|turn| turn.0 == cell);
        let moves_are_cells =
            self.turns.len() == self.clocks && self.turns.iter().enumerate().all(turns_own_cell);
        Ok(Self { columns, moves_are_cells, ..self })
    }

    /// The number of clocks.
    pub fn clocks(&self) -> usize {
        self.clocks
    }

    /// The steps in a full turn.
    pub fn positions(&self) -> u16 {
        self.positions
    }

    /// The number of moves.
    pub fn moves(&self) -> usize {
        self.turns.len()
    }

    /// How many clocks are drawn in a row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether the board is a grid with one move for each cell, which turns that cell.
    pub fn moves_are_cells(&self) -> bool {
        self.moves_are_cells
    }

    /// What move `number` does: the index in a board of each clock that it turns, and by how many
    /// steps forward. `None` if there is no such move.
    pub fn turns(&self, number: u32) -> Option<&[(usize, u16)]> {
        self.turns.get((number as usize).wrapping_sub(1)).map(Vec::as_slice)
    }

    /// Whether the moves do the same, however the board is drawn.
    pub(crate) fn play_alike(&self, other: &Self) -> bool {
        (self.clocks, self.positions, &self.turns) == (other.clocks, other.positions, &other.turns)
    }

    pub(crate) fn all_turns(&self) -> &[Vec<(usize, u16)>] {
        &self.turns
    }

    /// Makes one move's `turns` on `board`.
    #[inline]
    pub(crate) fn turn(&self, board: &mut [u16], turns: &[(usize, u16)]) {
        for &(clock, steps) in turns {
            board[clock] = add(board[clock], steps, self.positions);
        }
    }
}

/// `(a + b) % modulus` for a sum below twice the modulus, in a form that vectorises.
#[inline(always)]
pub(crate) fn add(a: u16, b: u16, modulus: u16) -> u16 {
    const { assert!(2 * MAX_POSITIONS <= i16::MAX as usize) };
    debug_assert!(a + b < 2 * modulus);
    let sum = a.wrapping_add(b) as i16;
    let reduced = sum.wrapping_sub(modulus as i16);
    (if reduced < 0 { sum } else { reduced }) as u16
}

fn check_range(
    name: &'static str,
    value: usize,
    allowed: RangeInclusive<usize>,
) -> Result<(), RulesError> {
    if allowed.contains(&value) {
        Ok(())
    } else {
        Err(RulesError::OutOfRange { name, value, allowed })
    }
}

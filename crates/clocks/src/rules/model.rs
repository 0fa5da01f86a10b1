//! The clocks, and what each move does to them.

use super::amounts::{Amounts, Move};
use super::error::{MAX_FULL_TURN, MAX_MOVES, MAX_POSITIONS};
use super::symbols::Symbols;

/// Some clocks, and the moves that turn them. [`RulesBuilder`](crate::RulesBuilder) makes any.
///
/// A board is a `[u16]` with one value for each clock: its steps past twelve o'clock, below its
/// [size](Self::sizes). Clocks and moves are numbered from 1.
///
/// A list of moves is a `[u32]` of [codes](Self::code). The code of one step forward is the move's
/// number, so under [`Amounts::Forward`] a list is just the numbers. Each further way to make a move
/// adds the number of moves: first the larger amounts forward, then those back, from one step up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) sizes: Vec<u16>,
    pub(super) positions: u16,
    pub(super) full_turn: u32,
    /// For each move, the indexes of the clocks that it turns, ascending, and by how many steps.
    pub(super) turns: Vec<Vec<(usize, u16)>>,
    /// With stops: the same, but not reduced by whole turns.
    pub(super) pushes: Option<Vec<Vec<(usize, i32)>>>,
    pub(super) amounts: Amounts,
    /// Empty if the moves have none.
    pub(super) names: Vec<String>,
    pub(super) symbols: Option<Symbols>,
    pub(super) written_goal: Option<String>,
    pub(super) rows: Vec<Vec<Slot>>,
    pub(super) columns: usize,
    pub(super) tiling: Tiling,
    pub(super) moves_are_cells: bool,
}

/// One place of the drawn board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Gap,
    Clock(usize),
    /// A clock seen from its back, so that it runs the other way.
    Behind(usize),
}

/// What the places look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tiling {
    Dials,
    Squares,
    Hexagons,
}

impl Rules {
    /// The number of clocks.
    pub fn clocks(&self) -> usize {
        self.sizes.len()
    }

    /// How many positions a clock has; the most, if they differ.
    pub fn positions(&self) -> u16 {
        self.positions
    }

    /// How many positions each clock has.
    pub fn sizes(&self) -> &[u16] {
        &self.sizes
    }

    /// After this many steps of any move, every clock is back where it was: the least common
    /// multiple of the sizes.
    pub fn full_turn(&self) -> u32 {
        self.full_turn
    }

    /// The number of moves.
    pub fn moves(&self) -> usize {
        self.turns.len()
    }

    /// How far one move may go.
    pub fn amounts(&self) -> Amounts {
        self.amounts
    }

    /// Whether a clock cannot pass its first or last position, so that the order of moves matters.
    pub fn has_stops(&self) -> bool {
        self.pushes.is_some()
    }

    /// The moves' names; empty if they have none.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// What the positions are called.
    pub fn symbols(&self) -> Option<&Symbols> {
        self.symbols.as_ref()
    }

    /// The `to` of a rules file, as it is written. [`goal`](Self::goal) reads it.
    pub(crate) fn written_goal(&self) -> Option<&str> {
        self.written_goal.as_deref()
    }

    /// How many places are drawn in the widest row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether the board is a grid with one move for each cell, which turns that cell.
    pub fn moves_are_cells(&self) -> bool {
        self.moves_are_cells
    }

    /// Whether each row is drawn centred, between the cells of the one above, as hexagons lie.
    pub fn is_staggered(&self) -> bool {
        self.tiling == Tiling::Hexagons
    }

    /// `board` as it is drawn: for each place a clock's index and what it shows, or `None` for a gap.
    pub fn rows(&self, board: &[u16]) -> Vec<Vec<Option<(usize, u16)>>> {
        let shown = |slot: &Slot| match *slot {
            Slot::Gap => None,
            Slot::Behind(index) => {
                Some((index, (self.sizes[index] - board[index]) % self.sizes[index]))
            }
            Slot::Clock(index) => Some((index, board[index])),
        };
        self.rows.iter().map(|row| row.iter().map(shown).collect()).collect()
    }

    /// What one step of move `number` does: the index in a board of each clock that it turns, and by
    /// how many steps forward. `None` if there is no such move.
    pub fn turns(&self, number: u32) -> Option<&[(usize, u16)]> {
        self.turns.get((number as usize).wrapping_sub(1)).map(Vec::as_slice)
    }

    /// What stands for `made` in a list of moves; `None` if the rules do not allow it. Two amounts
    /// that differ by a full turn have one code.
    pub fn code(&self, made: Move) -> Option<u32> {
        const { assert!(MAX_MOVES as u64 * MAX_FULL_TURN as u64 <= u32::MAX as u64) };
        self.turns(made.number)?;
        let way = self.way_of(made.steps)?;
        Some(made.number + way * self.moves() as u32)
    }

    /// Which of a move's [`ways`](Self::ways) goes so many `steps`, counting from 0.
    fn way_of(&self, steps: i32) -> Option<u32> {
        if self.amounts == Amounts::Any {
            let forward = steps.rem_euclid(self.full_turn as i32) as u32;
            let back = self.full_turn - forward;
            if forward <= self.ways_forward() {
                return forward.checked_sub(1);
            }
            return Some(self.ways_forward() + back - 1);
        }
        match steps {
            1 => Some(0),
            -1 if self.amounts == Amounts::Either => Some(self.ways() - 1),
            _ => None,
        }
    }

    fn ways_forward(&self) -> u32 {
        if self.amounts == Amounts::Any { self.full_turn / 2 } else { 1 }
    }

    /// The move that `code` stands for, by the shorter way round.
    pub fn decode(&self, code: u32) -> Option<Move> {
        let index = code.checked_sub(1)?;
        let moves = self.moves() as u32;
        let way = index.checked_div(moves)?;
        if way >= self.ways() {
            return None;
        }
        let steps = match way.checked_sub(self.ways_forward()) {
            None => way as i32 + 1,
            Some(way_back) => -(way_back as i32 + 1),
        };
        Some(Move { number: index % moves + 1, steps })
    }

    /// Makes any number of steps of a move on `board`, whatever the rules' amounts. Returns `false`,
    /// and changes nothing, if there is no such move or a clock would pass a stop.
    ///
    /// # Panics
    /// If `board` is shorter than the rules' boards.
    pub fn play(&self, board: &mut [u16], made: Move) -> bool {
        let Some(turns) = self.turns(made.number) else { return false };
        if self.passes_stop(board, made) {
            return false;
        }
        for &(clock, steps) in turns {
            let end = i64::from(board[clock]) + i64::from(steps) * i64::from(made.steps);
            board[clock] = end.rem_euclid(self.sizes[clock].into()) as u16;
        }
        true
    }

    fn passes_stop(&self, board: &[u16], made: Move) -> bool {
        let Some(pushes) = &self.pushes else { return false };
        pushes[made.number as usize - 1].iter().any(|&(clock, steps)| {
            let end = i64::from(board[clock]) + i64::from(steps) * i64::from(made.steps);
            end < 0 || end >= self.sizes[clock].into()
        })
    }

    /// In how many ways each move can be made. Where a full turn is two steps, back is forward.
    pub(crate) fn ways(&self) -> u32 {
        match self.amounts {
            Amounts::Either if self.full_turn > 2 || self.has_stops() => 2,
            Amounts::Any => self.full_turn - 1,
            _ => 1,
        }
    }

    /// Every code, in the order that breaks ties: the lower move, forward before back, the smaller amount.
    pub(crate) fn codes(&self) -> impl Iterator<Item = u32> {
        (0..self.moves() as u32 * self.ways()).map(|index| self.code_at(index))
    }

    /// The code at `index` in that order.
    pub(crate) fn code_at(&self, index: u32) -> u32 {
        index / self.ways() + 1 + index % self.ways() * self.moves() as u32
    }

    /// Whether the moves do the same, however they are named and the board is drawn.
    pub(crate) fn play_alike(&self, other: &Self) -> bool {
        self.sizes == other.sizes
            && self.turns == other.turns
            && self.pushes == other.pushes
            && self.amounts == other.amounts
    }

    pub(crate) fn all_turns(&self) -> &[Vec<(usize, u16)>] {
        &self.turns
    }

    pub(crate) fn pushes(&self) -> Option<&[Vec<(usize, i32)>]> {
        self.pushes.as_deref()
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// Makes one move's `turns` on `board`, as if there were no stops.
    #[inline]
    pub(crate) fn turn(&self, board: &mut [u16], turns: &[(usize, u16)]) {
        for &(clock, steps) in turns {
            board[clock] = add(board[clock], steps, self.sizes[clock]);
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

pub(crate) fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

//! The moves of a game: how they are coded, made and listed.

use super::game::Game;
use super::referee::IllegalMove;
use super::shape::Way;
use super::tray::{HOLE, Tray};

/// With several holes, a code has the cell that the piece leaves in this many low bits, and the cell
/// that it lands in above them.
const CELL_BITS: u32 = 16;

impl Game {
    /// The move from the cell numbered `from` to the one numbered `to`, which one hole leaves unsaid.
    pub fn code(&self, from: u16, to: u16) -> u32 {
        if self.holes > 1 { u32::from(from) | (u32::from(to) << CELL_BITS) } else { from.into() }
    }

    /// The number of the cell that the move leaves and, with several holes, of the one that it lands in.
    #[inline]
    pub fn decode(&self, code: u32) -> (u32, Option<u32>) {
        if self.holes > 1 {
            (code & ((1 << CELL_BITS) - 1), Some(code >> CELL_BITS))
        } else {
            (code, None)
        }
    }

    /// The move as an answer lists it: `3`, or `3-5` with several holes.
    pub fn spell(&self, code: u32) -> String {
        match self.decode(code) {
            (from, Some(to)) => format!("{from}-{to}"),
            (from, None) => from.to_string(),
        }
    }

    /// The code of the move between the cells at these indexes. A row with one hole may have more cells than
    /// a `u16` can number.
    pub(crate) fn code_of(&self, from: usize, to: usize) -> u32 {
        if self.holes > 1 { self.code(from as u16 + 1, to as u16 + 1) } else { from as u32 + 1 }
    }

    /// Makes a move on `tray`, whose pieces are matched by name. Returns the index of the cell that the
    /// piece lands in, and how many pieces it jumps over.
    ///
    /// # Errors
    /// If the move is illegal, or `tray` is no board of this game. The tray is then unchanged.
    pub fn play(&self, tray: &mut Tray, code: u32) -> Result<(usize, usize), IllegalMove> {
        let mut board = self.adopt(tray).ok_or(IllegalMove::OtherGame)?.into_owned();
        let hole = board.first_hole().ok_or(IllegalMove::NotIntoHole)?;
        let (from, to) = self.ends_of(code, hole);
        let passed = self.referee().play(&mut board.cells, from, to)?;
        // The caller's tray may number its kinds otherwise, so the move is repeated on it.
        tray.cells.swap(from - 1, to - 1);
        Ok((to - 1, passed))
    }

    /// The numbers of the cells that a move leaves and lands in. If the code does not say where it lands,
    /// that is the hole, whose index is `hole`.
    #[inline]
    pub(crate) fn ends_of(&self, code: u32, hole: usize) -> (usize, usize) {
        match self.decode(code) {
            (from, Some(to)) => (from as usize, to as usize),
            (from, None) => (from as usize, hole + 1),
        }
    }

    /// The legal moves on `tray`, least first, each with the board that it leads to. A tray of another
    /// game has none.
    pub fn moves<'a>(&'a self, tray: &'a Tray) -> impl Iterator<Item = (u32, Tray)> + 'a {
        self.legal_moves(tray).into_iter().map(|(from, to)| {
            let mut next = tray.clone();
            next.cells.swap(from, to);
            (self.code_of(from, to), next)
        })
    }

    /// The indexes of the two cells of each legal move.
    fn legal_moves(&self, tray: &Tray) -> Vec<(usize, usize)> {
        let Some(board) = self.adopt(tray) else { return Vec::new() };
        let cells = &board.cells;
        let holes: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] == HOLE).collect();
        let mut moves = Vec::new();
        for from in 0..cells.len() {
            for &hole in &holes {
                if self.referee().check(cells, from, hole).is_ok() {
                    moves.push((from, hole));
                }
            }
        }
        moves
    }

    /// Every way that is short enough for a move, whatever stands on it, in the order of the moves.
    pub(crate) fn ways_in_reach(&self) -> Vec<Way> {
        let shape = self.start.shape();
        let cells = self.start.cells();
        let mut ways = Vec::new();
        for from in 0..cells {
            for to in (0..cells).filter(|&to| to != from) {
                let Some(way) = shape.straight_way(from, to) else { continue };
                ways.push(way);
                if self.is_ring {
                    ways.push(shape.other_way_round(way));
                }
            }
        }
        ways.retain(|way| way.passed <= self.rules.max_jump);
        ways
    }
}

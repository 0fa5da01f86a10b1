//! Plays moves, and records which piece goes where.

use std::fmt;

use crate::rules::{Direction, Game, Kind, Tray};

/// One move, as it was played. Cells are indexes.
pub(super) struct Hop {
    /// The cell that the piece was in at the start, which tells it from others of its kind.
    pub(super) piece: usize,
    pub(super) kind: Kind,
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) is_jump: bool,
    pub(super) heading: Heading,
    /// The move in the game's notation.
    pub(super) spelled: String,
}

/// The way that a piece goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Heading {
    Up,
    Down,
    Left,
    Right,
    Clockwise,
    Anticlockwise,
}

impl Game {
    /// The hops of `moves` up to the first illegal one, and the board that they leave.
    pub(super) fn hops(&self, moves: &[u32]) -> (Vec<Hop>, Tray) {
        let mut board = self.start.clone();
        let mut pieces: Vec<usize> = (0..board.cells()).collect();
        let mut hole = board.first_hole().unwrap_or_default();
        let mut hops = Vec::new();
        for &code in moves {
            let spelled = self.spell_on(&board, code);
            let (leaves, lands) = self.ends_of(code, hole);
            let Ok(passed) = self.referee().play(&mut board.cells, leaves, lands) else { break };
            let from = leaves - 1;
            let to = lands - 1;
            pieces.swap(from, to);
            hole = from;
            let kind = board.cells[to];
            let heading = self.heading(kind, from, to, passed);
            hops.push(Hop {
                piece: pieces[to],
                kind,
                from,
                to,
                is_jump: passed > 0,
                heading,
                spelled,
            });
        }
        (hops, board)
    }

    /// On a ring, the way is told by how many cells the piece has `passed`, and if need be by its side.
    fn heading(&self, kind: Kind, from: usize, to: usize, passed: usize) -> Heading {
        if self.is_ring {
            let fits_forward = (from + passed + 1) % self.start.cells() == to;
            let is_forward = fits_forward && self.referee().may_go(kind, Direction::Forward);
            return if is_forward { Heading::Clockwise } else { Heading::Anticlockwise };
        }
        let shape = self.start.shape();
        match (shape.row_of(from) == shape.row_of(to), from < to) {
            (true, true) => Heading::Right,
            (true, false) => Heading::Left,
            (false, true) => Heading::Down,
            (false, false) => Heading::Up,
        }
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
            Self::Clockwise => "clockwise",
            Self::Anticlockwise => "anticlockwise",
        })
    }
}

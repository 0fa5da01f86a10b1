//! What the boards of one shape share, and how to write one back.

use std::rc::Rc;

use super::alphabet::GAP;
use super::encoding::Encoding;
use super::goal::Goal;
use crate::{Puzzle, Rules};

/// Rules, a goal, and the encoding that the boards are written in.
#[derive(Clone)]
pub struct Setting {
    /// The rules.
    pub rules: Rc<Rules>,
    /// The goal, which fits the rules.
    pub goal: Goal,
    pub(super) encoding: Encoding,
}

impl Setting {
    /// The puzzle from `start`, which must fit the rules.
    #[inline]
    pub fn puzzle<'a>(&'a self, start: &'a [u16]) -> Puzzle<'a> {
        let puzzle = Puzzle::new(&self.rules, start).and_then(|puzzle| puzzle.toward(&self.goal));
        puzzle.expect("boards are checked as they are read")
    }

    /// A board that is solved already.
    pub fn solved_board(&self) -> Vec<u16> {
        match &self.goal {
            Goal::Board(goal) => goal.clone(),
            Goal::AllAlike => vec![0; self.rules.clocks()],
        }
    }

    /// How a clock at `position` is written.
    pub fn word(&self, position: u16) -> String {
        match self.rules.symbols() {
            Some(symbols) => symbols.names()[usize::from(position)].clone(),
            None => self.encoding.write(position, self.rules.positions()).to_string(),
        }
    }

    /// `board` as it could be read again, with `row_end` between its rows.
    pub fn write(&self, board: &[u16], row_end: &str) -> String {
        if self.rules.is_rubiks_clock() {
            let dials: Vec<String> = board.iter().map(|&position| self.word(position)).collect();
            return dials.join(" ");
        }
        let runs_together = self.rules.symbols().is_some_and(|symbols| symbols.are_characters());
        let mut rows = Vec::new();
        for row in self.rules.rows(board) {
            let mut words = Vec::new();
            for place in row {
                words.push(match place {
                    Some((_, position)) => self.word(position),
                    None => GAP.to_owned(),
                });
            }
            rows.push(words.join(if runs_together { "" } else { " " }));
        }
        rows.join(row_end)
    }
}

//! The goal, as `--to` and the `to` of a rules file give it.

use puzzle_text::{Cells, Fault, Frame, Shape, Text, words_of};

use super::encoding::{Encoding, Votes};
use super::positions::{GAP, Positions};
use crate::{BoardError, Puzzle};

/// What the clocks must come to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// This board.
    Board(Vec<u16>),
    /// Any board whose clocks all show one value.
    AllAlike,
}

impl<'a> Puzzle<'a> {
    /// The same puzzle with a goal that has been [read](crate::Rules::goal).
    ///
    /// # Errors
    /// If `goal` is not a board of these rules.
    pub fn toward(self, goal: &'a Goal) -> Result<Self, BoardError> {
        match goal {
            Goal::Board(board) => self.with_goal(board),
            Goal::AllAlike => Ok(self.with_goal_all_alike()),
        }
    }
}

impl Goal {
    /// The goal in `text`, for a board whose `positions` have a stated shape, and that lacks the cells at `gaps`.
    pub(super) fn read(
        text: &str,
        mut positions: Positions<'_>,
        encoding: Encoding,
        gaps: &[usize],
    ) -> Result<Self, Fault> {
        let Shape::Stated(frame) = &positions.shape else {
            unreachable!("a goal has its board's shape")
        };
        let clocks = frame.cells() - gaps.len();
        let shows_gaps = text.contains(GAP) && positions.is_gap(GAP);
        if !gaps.is_empty() && !shows_gaps {
            positions.shape = Shape::Stated(Frame::rectangle(1, clocks));
        }
        // Symbols come first, since they may spell `same`.
        let mut cells = match WrittenGoal::read(text, &positions) {
            Ok(goal) => goal.cells,
            Err(_) if text.trim().eq_ignore_ascii_case("same") => return Ok(Self::AllAlike),
            Err(fault) => return Err(fault),
        };
        let own_gaps = (0..cells.len()).filter(|&place| positions.is_gap(cells[place]));
        if shows_gaps && !own_gaps.eq(gaps.iter().copied()) {
            return Err(Fault::Layout("its missing cells are not the board's".to_owned()));
        }
        cells.retain(|cell| !positions.is_gap(cell));
        // One value is read anew for each clock, since their sizes may differ.
        let words = cells.iter().cycle().take(clocks).enumerate();
        let board: Result<_, _> =
            words.map(|(clock, word)| positions.position(word, clock, encoding)).collect();
        board.map(Self::Board)
    }
}

/// The words of a goal: a whole board, or one value for every clock.
pub(super) struct WrittenGoal<'t> {
    cells: Vec<&'t str>,
    has_runs: bool,
}

impl<'t> WrittenGoal<'t> {
    pub(super) fn read(text: &'t str, positions: &Positions<'_>) -> Result<Self, Fault> {
        let mut goal = Self { cells: Vec::new(), has_runs: false };
        let as_board = puzzle_text::read(Text::new(text), positions, false, |board| {
            goal = Self { cells: board.cells.clone(), has_runs: board.has_runs };
            Ok(())
        });
        let Err(error) = as_board else { return Ok(goal) };
        let mut words = words_of(text);
        let value = match (words.next(), words.next()) {
            (Some(word), None) if !positions.is_cell(text) => word,
            _ => text,
        };
        if positions.is_cell(value) && !positions.is_gap(value) {
            return Ok(Self { cells: vec![value], has_runs: false });
        }
        Err(error.fault)
    }

    pub(super) fn votes(&self) -> Votes {
        let mut votes = Votes::default();
        votes.add_words(&self.cells, self.has_runs);
        votes
    }
}

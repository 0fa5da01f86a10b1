//! Boards under one set of rules, and how to write them back.

use std::rc::Rc;

use clocks::{Puzzle, Rules};
use puzzle_cli::Notation;

use super::encoding::Dial;
use crate::cli::notation;

/// What stands for a missing cell.
pub(super) const GAP: &str = "_";

pub(crate) struct Setting {
    pub(crate) rules: Rc<Rules>,
    pub(crate) is_rubiks_clock: bool,
    pub(super) dial: Dial,
    pub(super) goal: Goal,
    /// One board after another; empty where a subcommand reads none.
    pub(super) starts: Vec<u16>,
    /// The boards that have a title, by their index, ascending.
    pub(super) titles: Vec<(usize, String)>,
    /// What to tell the user if the input may mean something else.
    pub(crate) doubt: Option<String>,
}

#[derive(Clone)]
pub(super) enum Goal {
    Zeros,
    Board(Vec<u16>),
    Alike,
}

impl Setting {
    /// A setting in steps, with no boards yet.
    pub(super) fn new(rules: Rc<Rules>, goal: Goal) -> Self {
        let dial = Dial::of_steps(rules.positions());
        Self {
            rules,
            is_rubiks_clock: false,
            dial,
            goal,
            starts: Vec::new(),
            titles: Vec::new(),
            doubt: None,
        }
    }

    #[inline]
    pub(crate) fn puzzle<'a>(&'a self, start: &'a [u16]) -> Puzzle<'a> {
        let puzzle = Puzzle::new(&self.rules, start).and_then(|puzzle| match &self.goal {
            Goal::Zeros => Ok(puzzle),
            Goal::Board(goal) => puzzle.with_goal(goal),
            Goal::Alike => Ok(puzzle.with_goal_all_alike()),
        });
        puzzle.expect("boards are checked as they are read")
    }

    /// Each puzzle, with its title.
    pub(crate) fn puzzles(&self) -> impl Iterator<Item = (Puzzle<'_>, Option<&str>)> {
        let mut titles = self.titles.iter().peekable();
        self.starts.chunks(self.rules.clocks()).enumerate().map(move |(index, start)| {
            (self.puzzle(start), titles.next_if(|title| title.0 == index).map(|title| &title.1[..]))
        })
    }

    /// The puzzle of an input that holds one.
    pub(crate) fn only_puzzle(&self) -> Puzzle<'_> {
        self.puzzle(&self.starts)
    }

    /// A board that is solved already.
    pub(crate) fn solved_board(&self) -> Vec<u16> {
        match &self.goal {
            Goal::Board(goal) => goal.clone(),
            Goal::Zeros | Goal::Alike => vec![0; self.rules.clocks()],
        }
    }

    pub(crate) fn is_goal_all_alike(&self) -> bool {
        matches!(self.goal, Goal::Alike)
    }

    /// How moves are written, if not as plain numbers.
    pub(crate) fn notation(&self) -> Option<Rc<dyn Notation>> {
        notation::of(&self.rules, self.is_rubiks_clock)
    }

    /// How a clock at `steps` is written.
    pub(crate) fn word(&self, steps: u16) -> String {
        match self.rules.symbols() {
            Some(symbols) => symbols.names()[usize::from(steps)].clone(),
            None => self.dial.value(steps).to_string(),
        }
    }

    /// `board` as it could be read again, with `row_end` between its rows.
    pub(crate) fn write(&self, board: &[u16], row_end: &str) -> String {
        if self.is_rubiks_clock {
            return Vec::from_iter(board.iter().map(|&steps| self.word(steps))).join(" ");
        }
        let are_characters = self
            .rules
            .symbols()
            .is_some_and(|symbols| symbols.names().iter().all(|name| name.chars().count() == 1));
        let row = |row: Vec<Option<(usize, u16)>>| {
            let words = row
                .into_iter()
                .map(|place| place.map_or(GAP.to_owned(), |(_, steps)| self.word(steps)));
            Vec::from_iter(words).join(if are_characters { "" } else { " " })
        };
        Vec::from_iter(self.rules.rows(board).into_iter().map(row)).join(row_end)
    }
}

//! What the boards of one shape share, and how to write one back.

use std::fmt::Write;
use std::rc::Rc;

use puzzle_text::quoted;

use super::encoding::Encoding;
use super::goal::Goal;
use super::positions::{GAP, frame};
use super::wca::{PinNames, Wca, answer_words};
use crate::{Puzzle, Rules};

/// Rules, a goal, and the encoding that the boards are written in.
#[derive(Clone)]
pub struct Setting {
    /// The rules.
    pub rules: Rc<Rules>,
    /// The goal, which fits the rules.
    pub goal: Goal,
    pub(super) encoding: Encoding,
    /// Given if the rules are Rubik's Clock.
    pub(super) pins: Option<PinNames>,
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

    /// The WCA's notation, if the rules are Rubik's Clock.
    pub fn wca(&self) -> Option<Wca<'_>> {
        self.pins.map(|names| Wca { rules: &self.rules, names })
    }

    /// The words of an answer.
    pub fn words(&self, codes: &[u32]) -> Vec<String> {
        answer_words(&self.rules, self.pins, codes)
    }

    /// How a clock at `position` is written.
    pub fn word(&self, position: u16) -> String {
        let mut word = String::new();
        self.push_word(position, &mut word);
        word
    }

    /// How a dial of Rubik's Clock is drawn at `position`. Its steps are hours, and a dial has no 0.
    pub fn word_on_dial(&self, position: u16) -> String {
        Encoding::Hours.write(position, self.rules.positions()).to_string()
    }

    fn push_word(&self, position: u16, text: &mut String) {
        match self.rules.symbols() {
            Some(symbols) => *text += &symbols.names()[usize::from(position)],
            None => _ = write!(text, "{}", self.encoding.write(position, self.rules.positions())),
        }
    }

    /// One line that says how a board is read: its shape, its positions and its goal.
    pub fn describe(&self) -> String {
        let frame = frame(&self.rules);
        let shape = match frame.rows() {
            1 => format!("1 row of {}", frame.columns()),
            rows if rows * frame.columns() == self.rules.clocks() => {
                format!("{rows} rows of {}", frame.columns())
            }
            rows => format!("{rows} rows with {} cells in all", self.rules.clocks()),
        };
        let goal = match &self.goal {
            Goal::AllAlike => "all alike".to_owned(),
            Goal::Board(goal) if goal.iter().all(|&position| position == goal[0]) => {
                format!("all {}", quoted(&self.word(goal[0])))
            }
            Goal::Board(goal) => quoted(&self.write(goal, "/")),
        };
        let first = quoted(&self.word(0));
        let last = quoted(&self.word(self.rules.positions() - 1));
        format!(
            "The board is read as {shape}, with positions from {first} to {last}. The goal is {goal}."
        )
    }

    /// `board` as it could be read again, with `row_end` between its rows.
    pub fn write(&self, board: &[u16], row_end: &str) -> String {
        if self.pins.is_some() {
            let dials: Vec<String> = board.iter().map(|&position| self.word(position)).collect();
            return dials.join(" ");
        }
        let runs_together = self.rules.symbols().is_some_and(|symbols| symbols.are_characters());
        let cell_end = if runs_together { "" } else { " " };
        let mut text = String::new();
        for (index, row) in self.rules.rows(board).into_iter().enumerate() {
            let mut separator = if index == 0 { "" } else { row_end };
            for place in row {
                text += separator;
                match place {
                    Some((_, position)) => self.push_word(position, &mut text),
                    None => text += GAP,
                }
                separator = cell_end;
            }
        }
        text
    }
}

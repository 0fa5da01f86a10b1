//! A solution, ready to be drawn: a stage, and what each move does to it.

use std::ops::Range;

use crate::stage::{Art, Point, Stage};

/// What a picture or a page shows.
#[derive(Default)]
pub struct Storyboard {
    /// What kind of puzzle it is.
    pub title: String,
    /// A sentence on how to read the steps.
    pub legend: String,
    /// The board.
    pub stage: Stage,
    /// The legal moves.
    pub steps: Vec<Step>,
    /// Whether the steps may be made in any order, so that one board shows all their cues.
    pub is_map: bool,
    /// Whether the steps reach the goal.
    pub ends_solved: bool,
    /// The number of the move to blame, which is a step of its own. One past the last is an illegal move.
    pub wrong_move: Option<usize>,
}

/// Moves that a hand makes in one go. They are one line of the list.
pub struct Step {
    /// There is at least one.
    pub moves: Vec<Move>,
}

/// One move, or several that are the same. Its words and its cue are for all that is left of its step.
pub struct Move {
    /// What it does, each time.
    pub changes: Vec<Change>,
    /// How often it is made.
    pub times: usize,
    /// What to do, such as `7, 3 left`.
    pub words: String,
    /// More about it, in small type. It may have several lines.
    pub note: String,
    /// What is drawn on the board before it.
    pub cue: Option<Cue>,
}

/// What a move does to one value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Change {
    /// The value's index.
    pub value: usize,
    /// What is added to it.
    pub by: i32,
}

/// A mark on the board, such as an arrow.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cue {
    /// Where its origin is.
    pub at: Point,
    /// What it looks like.
    pub art: Art,
}

impl Storyboard {
    /// How many moves it has.
    pub(crate) fn length(&self) -> usize {
        self.steps.iter().map(Step::length).sum()
    }

    /// What stands after the last step.
    pub(crate) fn ending(&self) -> String {
        match self.wrong_move {
            Some(number) if number > self.length() => format!("Move {number} is illegal"),
            _ if self.ends_solved => "Solved".to_owned(),
            _ => "Not solved".to_owned(),
        }
    }
}

impl Step {
    pub(crate) fn length(&self) -> usize {
        self.moves.iter().map(|made| made.times).sum()
    }
}

/// The indexes of the moves of each step. Two `moves` in a row are in one step if they `go_together`, and
/// neither has the number `wrong_move`.
pub fn split_into_steps<T>(
    moves: &[T],
    wrong_move: Option<usize>,
    go_together: impl Fn(&T, &T) -> bool,
) -> Vec<Range<usize>> {
    let is_wrong = |index: usize| wrong_move == Some(index + 1);
    let mut steps: Vec<Range<usize>> = Vec::new();
    for (index, made) in moves.iter().enumerate() {
        let goes_on = |step: &Range<usize>| {
            !is_wrong(step.start) && !is_wrong(index) && go_together(&moves[index - 1], made)
        };
        match steps.last_mut() {
            Some(step) if goes_on(step) => step.end += 1,
            _ => steps.push(index..index + 1),
        }
    }
    steps
}

/// The numbers of the moves that have these `indexes`: `4`, or `4–6`.
pub fn numbering(indexes: &Range<usize>) -> String {
    let first = indexes.start + 1;
    if indexes.len() == 1 { first.to_string() } else { format!("{first}–{}", indexes.end) }
}

/// `sun`, or `sun ×3`.
pub fn with_repeats(words: &str, times: usize) -> String {
    if times == 1 { words.to_owned() } else { format!("{words} ×{times}") }
}

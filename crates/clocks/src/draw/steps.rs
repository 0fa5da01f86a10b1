//! Moves as someone makes them by hand: each by its name, with its repeats counted.

use std::collections::HashSet;
use std::ops::Range;

use puzzle_draw::split_into_steps;

use crate::reading::{Grip, Setting};
use crate::rules::Tiling;
use crate::{Amounts, Move, Rules};

/// One move, made once or more.
pub struct Step {
    /// The indexes of its moves.
    pub moves: Range<usize>,
    /// The move.
    pub made: Move,
    /// What an answer calls it, such as `move 4`, `-sun` or `y2 UR3-`.
    pub words: String,
    /// On Rubik's Clock, how it is made.
    pub grip: Option<Grip>,
}

impl Setting {
    /// The steps of the legal `moves`. The one numbered `wrong_move` stands alone.
    pub fn steps(&self, moves: &[u32], wrong_move: Option<usize>) -> Vec<Step> {
        // A move of any amount has its count in its word already.
        let is_counted = self.rules.amounts() != Amounts::Any;
        let runs = split_into_steps(moves, wrong_move, |a, b| is_counted && a == b);
        let decode = |code| self.rules.decode(code).expect("only legal moves are shown");
        let step = |run: Range<usize>| {
            let code = moves[run.start];
            let made = decode(code);
            let previous = moves[..run.start].last().copied().map(decode);
            let grip = self.wca().map(|wca| wca.grip(made, previous));
            let words = match &grip {
                Some(grip) => grip.words.join(" "),
                None if self.rules.names().is_empty() => format!("move {}", self.rules.spell(code)),
                None => self.rules.spell(code),
            };
            Step { moves: run, made, words, grip }
        };
        runs.into_iter().map(step).collect()
    }

    /// Whether `moves` from `start`, in these `steps`, are shown as one map of presses. They must solve the board, with
    /// each cell in one step. Any others are someone's own attempt, which is shown in its order.
    pub fn is_map(
        &self,
        start: &[u16],
        moves: &[u32],
        steps: &[Step],
        wrong_move: Option<usize>,
    ) -> bool {
        if !self.rules.is_lights_out() || self.rules.has_stops() || wrong_move.is_some() {
            return false;
        }
        let mut pressed = HashSet::new();
        !moves.is_empty()
            && self.puzzle(start).check(moves).is_ok()
            && steps.iter().all(|step| pressed.insert(step.made.number))
    }
}

impl Step {
    /// How far a map says to press its cell: nothing for once, and else such as `×2` or `-1`.
    pub fn amount(&self, amounts: Amounts) -> String {
        let steps = self.made.steps * self.moves.len() as i32;
        match steps {
            _ if amounts != Amounts::Forward => format!("{steps:+}"),
            1 => String::new(),
            _ => format!("×{steps}"),
        }
    }
}

impl Rules {
    /// Whether each move presses one light. The Clocks has a move for each cell too, but it has dials.
    pub(super) fn is_lights_out(&self) -> bool {
        let are_plain_lights = self.positions() == 2 && self.names().is_empty();
        self.tiling() != Tiling::Dials || (self.moves_are_cells() && are_plain_lights)
    }
}

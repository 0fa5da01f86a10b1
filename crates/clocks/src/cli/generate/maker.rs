//! Makes boards that have a solution, by undoing moves from the goal.

use clocks::reading::Setting;
use clocks::{Amounts, Move};
use puzzle_cli::Dice;

const LONGEST_WALK: usize = 1 << 20;

pub(super) struct Maker {
    pub(super) setting: &'static Setting,
    pub(super) dice: Dice,
}

impl Maker {
    /// A board that is solved by making each move at least `fewest` times. With 0, every board that
    /// can be solved is as likely as any other.
    pub(super) fn random(&mut self, fewest: u32) -> Vec<u16> {
        let rules = &self.setting.rules;
        if rules.has_stops() {
            return self.wander();
        }
        let choices = (rules.full_turn() - fewest) as usize;
        let counts: Vec<u32> =
            (0..rules.moves()).map(|_| fewest + self.dice.below(choices) as u32).collect();
        self.solved_by(counts)
    }

    /// Where a random walk back from the goal ends. With stops, counts of moves do not make a board.
    fn wander(&mut self) -> Vec<u16> {
        let rules = &self.setting.rules;
        let mut board = self.setting.solved_board();
        let goes_back = rules.amounts() == Amounts::Either;
        // Steps both ways mostly cancel, so they need the square of the distance.
        let reach = usize::from(rules.positions()).pow(if goes_back { 2 } else { 1 });
        let most_moves = LONGEST_WALK.min(2 * rules.moves() * reach);
        for _ in 0..self.dice.below(1 + most_moves) {
            let steps = if goes_back && self.dice.below(2) == 0 { 1 } else { -1 };
            let number = 1 + self.dice.below(rules.moves()) as u32;
            rules.play(&mut board, Move { number, steps });
        }
        board
    }

    /// The board that making each move `counts` times brings to the goal, less the moves that a stop blocks.
    pub(super) fn solved_by(&self, counts: Vec<u32>) -> Vec<u16> {
        let mut board = self.setting.solved_board();
        for (count, number) in counts.into_iter().zip(1..) {
            self.setting.rules.play(&mut board, Move { number, steps: -(count as i32) });
        }
        board
    }

    /// The text of an input file.
    pub(super) fn input(&self, board: &[u16]) -> String {
        self.setting.write(board, "\n") + "\n"
    }
}

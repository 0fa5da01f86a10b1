//! Says why a list of moves is not a solution, by replaying it. No solver is asked.

use std::fmt;

use crate::{Amounts, Puzzle};

/// Why a list of moves does not solve a puzzle. It displays as advice to whoever wrote the list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// A number is not that of a move.
    #[non_exhaustive]
    Illegal {
        /// Its place in the list, counting from 1.
        number: usize,
        /// The number.
        named: u32,
        /// How many moves the rules have.
        moves: usize,
        /// The board before it.
        board: Vec<u16>,
    },
    /// The moves are legal, but do not end at the goal.
    #[non_exhaustive]
    Unfinished {
        /// Where they end.
        board: Vec<u16>,
        /// The first clock that is wrong, counting from 1.
        clock: usize,
        /// How many steps forward that clock is from its goal.
        steps_short: u16,
    },
    /// The moves solve the puzzle if each number is raised by 1.
    ZeroBased,
    /// The numbers solve the puzzle if read as how often to make each move.
    Counts,
    /// A move would take a clock past a stop.
    #[non_exhaustive]
    Blocked {
        /// Its place in the list, counting from 1.
        number: usize,
        /// The board before it.
        board: Vec<u16>,
    },
}

impl Puzzle<'_> {
    /// The board after `moves`, which are numbered from 1.
    ///
    /// # Errors
    /// [`Mistake::Illegal`], for the first number that is no move, or [`Mistake::Blocked`].
    pub fn replay(&self, moves: &[u32]) -> Result<Vec<u16>, Mistake> {
        let mut board = self.start.to_vec();
        for (&named, number) in moves.iter().zip(1..) {
            let Some(made) = self.rules.decode(named) else {
                return Err(Mistake::Illegal { number, named, moves: self.rules.moves(), board });
            };
            if !self.rules.play(&mut board, made) {
                return Err(Mistake::Blocked { number, board });
            }
        }
        Ok(board)
    }

    /// Checks that `moves` are legal and reach the goal; not that they are the shortest way.
    ///
    /// # Errors
    /// The first thing that is wrong.
    pub fn check(&self, moves: &[u32]) -> Result<(), Mistake> {
        let Err(mistake) = self.reaches_goal(moves) else { return Ok(()) };
        if self.rules.amounts() != Amounts::Forward {
            return Err(mistake);
        }
        if self.is_solved_by_counts(moves) {
            return Err(Mistake::Counts);
        }
        let raised: Vec<u32> = moves.iter().map(|number| number.saturating_add(1)).collect();
        if self.reaches_goal(&raised).is_ok() {
            return Err(Mistake::ZeroBased);
        }
        Err(mistake)
    }

    /// Whether it is solved by making each move as often as `counts` says.
    fn is_solved_by_counts(&self, counts: &[u32]) -> bool {
        let positions = u32::from(self.rules.positions());
        if counts.len() != self.rules.moves() || counts.iter().any(|&count| count >= positions) {
            return false;
        }
        let mut moves = Vec::new();
        for (&count, number) in counts.iter().zip(1..) {
            moves.extend(std::iter::repeat_n(number, count as usize));
        }
        self.reaches_goal(&moves).is_ok()
    }

    fn reaches_goal(&self, moves: &[u32]) -> Result<(), Mistake> {
        let board = self.replay(moves)?;
        let Some(index) = (0..board.len()).find(|&index| board[index] != self.goal(index, &board))
        else {
            return Ok(());
        };
        let positions = self.rules.sizes()[index];
        let steps_short = (self.goal(index, &board) + positions - board[index]) % positions;
        Err(Mistake::Unfinished { board, clock: index + 1, steps_short })
    }
}

impl Mistake {
    /// What is wrong. For an illegal move, the words that say which move it is are left out.
    pub fn cause(&self) -> String {
        match self {
            Self::Illegal { named, moves, .. } => format!("{named} is not a move from 1 to {moves}"),
            Self::Blocked { .. } => "it would take a clock past its stop".to_owned(),
            Self::Unfinished { clock, steps_short, .. } => {
                let steps = if *steps_short == 1 { "step" } else { "steps" };
                format!("the goal is not reached: clock {clock} ends {steps_short} {steps} short")
            }
            Self::ZeroBased => {
                "the moves look 0-based: add 1 to each and they solve the puzzle".to_owned()
            }
            Self::Counts => {
                "the numbers look like counts per move: print each move's number, as often as it is made"
                    .to_owned()
            }
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Illegal { number, .. } | Self::Blocked { number, .. } = self {
            write!(f, "move {number} is illegal: ")?;
        }
        f.write_str(&self.cause())
    }
}

impl std::error::Error for Mistake {}

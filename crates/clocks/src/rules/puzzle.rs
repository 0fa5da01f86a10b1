//! A start, a goal and the rules, known to fit together.

use crate::Rules;
use crate::rules::add;

/// A start and a goal under some rules. It borrows all three, so a batch makes one for nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) start: &'a [u16],
    /// Empty for all zeros.
    goal: &'a [u16],
}

/// Why a board does not fit the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// It does not have one value for each clock.
    #[error("the board has {found} values: expected {expected}")]
    Length {
        /// The values that it has.
        found: usize,
        /// The number of clocks.
        expected: usize,
    },
    /// A value is a full turn or more.
    #[error("a clock is at {value}: expected less than {positions}")]
    Value {
        /// The value.
        value: u16,
        /// The steps in a full turn.
        positions: u16,
    },
}

impl<'a> Puzzle<'a> {
    /// The puzzle of turning every clock from `start` to 0, which is twelve o'clock.
    ///
    /// # Errors
    /// If `start` is not a board of these rules.
    pub fn new(rules: &'a Rules, start: &'a [u16]) -> Result<Self, BoardError> {
        check_board(rules, start)?;
        Ok(Self { rules, start, goal: &[] })
    }

    /// The same puzzle with another goal.
    ///
    /// # Errors
    /// If `goal` is not a board of these rules.
    pub fn with_goal(self, goal: &'a [u16]) -> Result<Self, BoardError> {
        check_board(self.rules, goal)?;
        Ok(Self { goal: if goal.iter().all(|&value| value == 0) { &[] } else { goal }, ..self })
    }

    /// The clocks and their moves.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The board to start from.
    pub fn start(&self) -> &'a [u16] {
        self.start
    }

    /// Where the clock at `index` must end.
    pub(crate) fn goal(&self, index: usize) -> u16 {
        self.goal.get(index).copied().unwrap_or(0)
    }

    /// How far each clock is past its goal. Moves add to every board alike, so solving the puzzle
    /// is bringing this board to all zeros.
    pub(crate) fn offset(&self) -> Vec<u16> {
        let positions = self.rules.positions();
        let past_goal = |(index, &value)| add(value, positions - self.goal(index), positions);
        self.start.iter().enumerate().map(past_goal).collect()
    }
}

fn check_board(rules: &Rules, board: &[u16]) -> Result<(), BoardError> {
    let (expected, positions) = (rules.clocks(), rules.positions());
    if board.len() != expected {
        return Err(BoardError::Length { found: board.len(), expected });
    }
    let too_large = board.iter().find(|&&value| value >= positions);
    too_large.map_or(Ok(()), |&value| Err(BoardError::Value { value, positions }))
}

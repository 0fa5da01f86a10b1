//! A start, a goal and the rules, known to fit together.

use super::model::{Rules, add};

/// A start and a goal under some rules. It borrows all three, so a batch makes one for nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) start: &'a [u16],
    /// Empty for all zeros.
    goal: &'a [u16],
    /// Whether every board whose clocks all show one value is a goal. `goal` is then empty.
    pub(crate) any_alike: bool,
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
        /// The positions of that clock.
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
        Ok(Self { rules, start, goal: &[], any_alike: false })
    }

    /// The same puzzle with another goal.
    ///
    /// # Errors
    /// If `goal` is not a board of these rules.
    pub fn with_goal(self, goal: &'a [u16]) -> Result<Self, BoardError> {
        check_board(self.rules, goal)?;
        Ok(Self {
            goal: if goal.iter().all(|&value| value == 0) { &[] } else { goal },
            any_alike: false,
            ..self
        })
    }

    /// The same puzzle, solved when all clocks show one value, whichever it is.
    #[must_use]
    pub fn with_goal_all_alike(self) -> Self {
        Self { goal: &[], any_alike: true, ..self }
    }

    /// The clocks and their moves.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The board to start from.
    pub fn start(&self) -> &'a [u16] {
        self.start
    }

    /// Where the clock at `index` must end, on the way to `board`: it is the first clock that sets a
    /// goal of all alike.
    pub(crate) fn goal(&self, index: usize, board: &[u16]) -> u16 {
        if self.any_alike { board[0] } else { self.goal.get(index).copied().unwrap_or(0) }
    }

    /// The same goal from another `start`, which must fit the rules.
    pub(crate) fn starting_at(self, start: &'a [u16]) -> Self {
        Self { start, ..self }
    }

    /// The boards that solve it.
    pub(crate) fn goals(&self) -> Vec<Vec<u16>> {
        if !self.goal.is_empty() {
            return vec![self.goal.to_vec()];
        }
        let smallest_size = self.rules.sizes().iter().copied().fold(u16::MAX, u16::min);
        let values = if self.any_alike { 0..smallest_size } else { 0..1 };
        values.map(|value| vec![value; self.rules.clocks()]).collect()
    }

    /// How far each clock is past `goal`, which is empty for all zeros. Without stops, moves add to
    /// every board alike, so reaching the goal is bringing this board to all zeros.
    pub(crate) fn offset_from(&self, goal: &[u16]) -> Vec<u16> {
        let mut offset = self.start.to_vec();
        for ((value, &goal), &size) in offset.iter_mut().zip(goal).zip(self.rules.sizes()) {
            *value = add(*value, size - goal, size);
        }
        offset
    }

    /// That board for each goal.
    pub(crate) fn offsets(&self) -> Vec<Vec<u16>> {
        self.goals().iter().map(|goal| self.offset_from(goal)).collect()
    }

    /// That board, if there is one goal.
    pub(crate) fn only_offset(&self) -> Option<Vec<u16>> {
        (!self.any_alike).then(|| self.offset_from(self.goal))
    }
}

fn check_board(rules: &Rules, board: &[u16]) -> Result<(), BoardError> {
    if board.len() != rules.clocks() {
        return Err(BoardError::Length { found: board.len(), expected: rules.clocks() });
    }
    for (&value, &positions) in board.iter().zip(rules.sizes()) {
        if value >= positions {
            return Err(BoardError::Value { value, positions });
        }
    }
    Ok(())
}

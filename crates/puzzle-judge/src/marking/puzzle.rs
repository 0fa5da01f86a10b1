//! What the marking is told about a puzzle.

use puzzle_io::{Failure, Notation};

/// What marking needs to know of one puzzle.
pub trait Judge {
    /// The largest number that a move can be.
    fn largest_move(&self) -> usize;
    /// How moves are written, if not as plain numbers.
    fn notation(&self) -> Option<&dyn Notation>;
    /// How many moves the right layout has in a line; 0 for all.
    fn per_line(&self) -> usize;
    /// Why `moves` are not a solution, found by replaying them.
    fn flaw(&self, moves: &[u32]) -> Option<Flaw>;
    /// The first of `moves` that breaks the rules, counting from 1.
    fn first_illegal(&self, moves: &[u32]) -> Option<usize>;
    /// Whether at most `more` moves solve the puzzle from where the legal `moves` end; `None` if a
    /// limit hides the answer.
    fn can_finish(&self, moves: &[u32], more: usize) -> Option<bool>;
    /// The least shortest solution, as far as it is known. This starts no search.
    fn best(&self) -> Best<impl Iterator<Item = u32>>;
    /// Searches until [`best`](Self::best) is known. That may take hours.
    fn solve(&mut self) -> Result<(), Failure>;
    /// Whether there is a solution of any length, which is far easier to tell.
    fn is_solvable(&self) -> Result<bool, Failure>;
    /// What is special about `moves`, a solution that is not the least shortest.
    fn remark(&self, moves: &[u32]) -> Option<String>;
}

/// What is known of a puzzle's answer.
pub enum Best<Moves> {
    /// Only a search can tell.
    Unknown,
    /// There is no solution.
    Impossible,
    /// The length and the moves of the least shortest solution.
    Solution(u64, Moves),
}

/// Why a list of moves is not a solution.
pub struct Flaw {
    /// The illegal move that is to blame, if one is, counting from 1.
    pub illegal_move: Option<usize>,
    /// What is wrong with that move, or else with the whole list.
    pub cause: String,
}

impl Flaw {
    /// The flaw as a verdict has it. `line` is where the output has the illegal move, if that is known.
    pub(super) fn worded(self, line: Option<usize>) -> String {
        let Self { illegal_move, cause } = self;
        let Some(number) = illegal_move else { return cause };
        let place = line.map(|line| format!(", on line {line}")).unwrap_or_default();
        format!("move {number} is illegal{place}: {cause}")
    }
}

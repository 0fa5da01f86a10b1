//! What each program tells the marking about its puzzle.

use puzzle_io::Notation;

/// What marking needs to know of one puzzle.
pub trait Judge {
    /// The largest number that a move can be.
    fn largest_move(&self) -> usize;
    /// How moves are written, if not as plain numbers.
    fn notation(&self) -> Option<&dyn Notation> {
        None
    }
    /// How many moves the right layout has in a line; 0 for all.
    fn per_line(&self) -> usize;
    /// Why `moves` are not a solution, found by replaying them.
    fn mistake(&self, moves: &[u32]) -> Option<Flaw>;
    /// Whether at most `more` moves solve the puzzle from where the legal `moves` end; `None` if a
    /// limit hides the answer.
    fn can_finish(&self, moves: &[u32], more: usize) -> Option<bool>;
    /// The length and the moves of the least shortest solution, if there is one.
    fn best(&self) -> Option<(u64, impl Iterator<Item = u32>)>;
    /// What is special about `moves`, a solution that is not the least shortest.
    fn remark(&self, moves: &[u32]) -> Option<String>;
}

/// Why a list of moves is not a solution.
pub struct Flaw {
    /// In words. A verdict adds the line of the output to the words `move N is illegal`.
    pub reason: String,
    /// The move that breaks the rules, counting from 1, if one does.
    pub illegal_move: Option<usize>,
}

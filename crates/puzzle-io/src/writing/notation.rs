//! How moves are written where they are not plain numbers.

/// What a puzzle with no solution prints.
pub const IMPOSSIBLE: &str = "impossible";

/// Writes and reads a puzzle's moves, each of which is a `u32` that only the puzzle understands.
pub trait Notation {
    /// The words of an answer.
    fn words(&self, moves: &[u32]) -> Vec<String>;
    /// What reads those words back, one by one, in order.
    fn reader(&self) -> Box<dyn FnMut(&str) -> Word + '_>;

    /// The `moves` of JSON.
    fn numbers(&self, moves: &[u32]) -> Vec<i64> {
        moves.iter().map(|&code| code.into()).collect()
    }

    /// Whether each move is one letter, and no space stands between two.
    fn runs_together(&self) -> bool {
        false
    }

    /// Whether such a letter is written once with its count, as `R3` is for `RRR`.
    fn counts_repeats(&self) -> bool {
        false
    }

    /// The words for the move `code`, where it follows the `earlier` ones.
    fn word_after(&self, earlier: &[u32], code: u32) -> String {
        let words = self.words(&[earlier, &[code]].concat());
        self.line(&words[self.words(earlier).len()..])
    }

    /// `words` as one line of an answer.
    fn line(&self, words: &[String]) -> String {
        words.join(if self.runs_together() { "" } else { " " })
    }
}

/// What one word of an output is.
pub enum Word {
    /// A move.
    Move(u32),
    /// A part of the notation that is no move.
    Aside,
    /// Written as a move is, but not one that the rules have.
    Illegal,
    /// Not written as a move is.
    Unreadable,
}

//! From the text of someone's output to its moves.
//!
//! An output is read as a judge reads it: plain numbers and ASCII white space. Commas, titles,
//! comments and full-width digits, which an input may have, would cost the student the task, so here
//! they are errors.

use puzzle_io::text::quoted;
use puzzle_io::{Notation, Word};

use super::puzzle::Flaw;
use super::verdict::Verdict;

/// How the words of an output stand for moves.
#[derive(Clone, Copy)]
pub(super) enum Spelling<'a> {
    /// Each word is a plain number.
    Numbers,
    /// Each digit is a move, with or without spaces between.
    Digits,
    /// The puzzle reads the words.
    Notation(&'a dyn Notation),
}

impl<'a> Spelling<'a> {
    /// The spelling of a puzzle that has this `notation`, or none.
    pub(super) fn of(notation: Option<&'a dyn Notation>) -> Self {
        notation.map_or(Self::Numbers, Self::Notation)
    }

    /// The moves of `text`. A word that is unreadable is reported before one that is no move of the rules,
    /// even if it comes later.
    pub(super) fn read(self, text: &str) -> Result<Vec<u32>, Verdict> {
        let mut read_word = match self {
            Self::Notation(notation) => notation.reader(),
            Self::Numbers | Self::Digits => Box::new(plain_number),
        };
        let splits_digits = matches!(self, Self::Digits);
        let mut moves = Vec::new();
        let mut first_illegal = None;
        for (words, line) in text.lines().zip(1..) {
            for word in self.split(words) {
                match read_word(word) {
                    Word::Unreadable => return Err(self.unreadable(word, line)),
                    _ if splits_digits && !word.starts_with(['0', '-']) => {
                        moves.extend(word.bytes().map(|digit| u32::from(digit - b'0')));
                    }
                    Word::Move(code) => moves.push(code),
                    Word::Aside => {}
                    Word::Illegal => {
                        first_illegal.get_or_insert_with(|| illegal(word, moves.len() + 1, line));
                    }
                }
            }
        }
        match first_illegal {
            Some(verdict) => Err(verdict),
            None => Ok(moves),
        }
    }

    /// The words of a line.
    fn split(self, line: &str) -> impl Iterator<Item = &str> {
        let runs_together = self.runs_together();
        line.split_ascii_whitespace()
            .flat_map(move |word| word.split_inclusive(move |_| runs_together))
    }

    fn runs_together(self) -> bool {
        matches!(self, Self::Notation(notation) if notation.runs_together())
    }

    fn unreadable(self, word: &str, line: usize) -> Verdict {
        let expected = match self {
            Self::Notation(_) => "move",
            Self::Numbers | Self::Digits => "plain number",
        };
        let layout = if self.runs_together() { "a letter each" } else { "with spaces between" };
        Verdict::WrongFormat(format!(
            "line {line}: {} is not a {expected}; print only the moves, {layout}",
            quoted(word)
        ))
    }
}

fn illegal(word: &str, number: usize, line: usize) -> Verdict {
    let cause = format!("the rules have no move {}", quoted(word));
    Verdict::WrongAnswer(Flaw { illegal_move: Some(number), cause }.worded(Some(line)))
}

/// A number that is negative or huge is well formed, but is no move.
fn plain_number(word: &str) -> Word {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_padded = digits.starts_with('0') && word.len() > 1;
    if digits.is_empty() || is_padded || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Word::Unreadable;
    }
    word.parse().map_or(Word::Illegal, Word::Move)
}

/// The line of move `number`, if each of the text's `count` moves is a word of its own.
pub(super) fn line_of(text: &str, number: usize, count: usize) -> Option<usize> {
    if text.split_ascii_whitespace().count() != count {
        return None;
    }
    let mut words_so_far = 0;
    for (words, line) in text.lines().zip(1..) {
        words_so_far += words.split_ascii_whitespace().count();
        if words_so_far >= number {
            return Some(line);
        }
    }
    None
}

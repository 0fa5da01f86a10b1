//! From the text of someone's output to its moves.
//!
//! An output is read as a judge reads it: plain numbers and ASCII white space. Commas, titles,
//! comments and full-width digits, which an input may have, would cost the student the task, so here
//! they are errors.

use std::iter;

use puzzle_io::text::quoted;
use puzzle_io::{Notation, Word};

use super::puzzle::Flaw;
use super::verdict::Verdict;

/// Counts may stand for so many moves in all. Without a limit, a few bytes could fill the memory.
const MOST_COUNTED_MOVES: usize = 1 << 20;

/// How the words of an output stand for moves.
#[derive(Clone, Copy)]
pub(super) enum Spelling<'a> {
    /// Each word is a plain number.
    Numbers,
    /// Each digit is a move, with or without spaces between.
    Digits,
    /// The puzzle reads each word.
    Words(&'a dyn Notation),
    /// The puzzle reads each letter, with or without spaces between.
    Letters(&'a dyn Notation),
    /// The same, but a letter may have a count: `R3` is `RRR`.
    CountedLetters(&'a dyn Notation),
}

/// What an output holds.
#[derive(Default)]
pub(super) struct Written {
    pub(super) moves: Vec<u32>,
    /// The first word that is written as a move is, but is none of the rules.
    pub(super) stray: Option<Stray>,
}

pub(super) struct Stray {
    /// Its place among the moves, counting from 1.
    pub(super) number: usize,
    pub(super) verdict: Verdict,
}

impl Spelling<'_> {
    /// The moves of `text`. An error is a wrong format, which is reported before any wrong move.
    pub(super) fn read(self, text: &str) -> Result<Written, Verdict> {
        let mut read_word = match self {
            Self::Numbers | Self::Digits => Box::new(plain_number),
            Self::Words(notation) | Self::Letters(notation) | Self::CountedLetters(notation) => {
                notation.reader()
            }
        };
        let splits_digits = matches!(self, Self::Digits);
        let Written { mut moves, mut stray } = Written::default();
        for (word, line) in self.words(text) {
            let (name, count) = self.counted(word).ok_or_else(|| self.unreadable(word, line))?;
            if count > 1 && count > MOST_COUNTED_MOVES.saturating_sub(moves.len()) {
                return Err(Verdict::too_long());
            }
            for _ in 0..count {
                match read_word(name) {
                    Word::Unreadable => return Err(self.unreadable(word, line)),
                    _ if splits_digits && !word.starts_with(['0', '-']) => {
                        moves.extend(word.bytes().map(|digit| u32::from(digit - b'0')));
                    }
                    Word::Move(code) => moves.push(code),
                    Word::Aside => {}
                    Word::Illegal => {
                        stray.get_or_insert_with(|| Stray::new(word, moves.len() + 1, line));
                    }
                }
            }
        }
        Ok(Written { moves, stray })
    }

    /// Each word of `text`, with the number of its line.
    fn words(self, text: &str) -> impl Iterator<Item = (&str, usize)> {
        text.lines().zip(1..).flat_map(move |(line, number)| {
            let words = line.split_ascii_whitespace().flat_map(move |run| self.split(run));
            words.map(move |word| (word, number))
        })
    }

    /// The words of a `run` that has no white space. A letter keeps the digits that follow it.
    fn split(self, mut run: &str) -> impl Iterator<Item = &str> {
        iter::from_fn(move || {
            let after_first = &run[run.chars().next()?.len_utf8()..];
            let rest = if self.has_letters() {
                after_first.trim_start_matches(|c: char| c.is_ascii_digit())
            } else {
                ""
            };
            let word = &run[..run.len() - rest.len()];
            run = rest;
            Some(word)
        })
    }

    /// The move that a `word` names, and how often it is made. `None` if its count opens with 0.
    fn counted(self, word: &str) -> Option<(&str, usize)> {
        let letter = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let count = &word[letter.len()..];
        if !matches!(self, Self::CountedLetters(_)) || count.is_empty() {
            return Some((word, 1));
        }
        if letter.is_empty() || count.starts_with('0') {
            return None;
        }
        Some((letter, count.parse().unwrap_or(usize::MAX)))
    }

    fn has_letters(self) -> bool {
        matches!(self, Self::Letters(_) | Self::CountedLetters(_))
    }

    fn unreadable(self, word: &str, line: usize) -> Verdict {
        let (expected, layout) = match self {
            Self::Numbers | Self::Digits => ("plain number", "with spaces between"),
            Self::Words(_) => ("move", "with spaces between"),
            Self::Letters(_) => ("move", "a letter each"),
            Self::CountedLetters(_) => ("move", "a letter each, with any count after it"),
        };
        let has_count = word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric);
        let advice = if matches!(self, Self::Letters(_)) && has_count {
            ". Only --notation runs has counts"
        } else {
            ""
        };
        Verdict::WrongFormat(format!(
            "line {line}: {} is not a {expected}; print only the moves, {layout}{advice}",
            quoted(word)
        ))
    }
}

impl Stray {
    fn new(word: &str, number: usize, line: usize) -> Self {
        let cause = format!("the rules have no move {}", quoted(word));
        let reason = Flaw { illegal_move: Some(number), cause }.worded(Some(line));
        Self { number, verdict: Verdict::WrongAnswer(reason) }
    }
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

//! The text of a puzzle.

use crate::lines::Lines;
use crate::vocabulary::Vocabulary;
use crate::words::{number, words};

/// Stands between two arguments. It is white space, unless a reader takes each argument for a row.
pub const ARGUMENT_END: char = '\u{b}';

/// `text` with plain characters for full-width ones and for every space, and `\n` for every line
/// end. Nothing else is folded: `10³` is not 103.
pub fn normalize(text: &str) -> String {
    /// Some keyboards put it after a symbol such as ⬜, and some do not.
    const EMOJI_STYLE: char = '\u{fe0f}';
    let text = if text.is_ascii() {
        text.to_owned()
    } else {
        text.chars().filter(|&c| c != EMOJI_STYLE).map(plain).collect()
    };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

fn plain(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from((u32::from(c) - FULL_WIDTH_OFFSET) as u8),
        '､' => '、',
        _ if !c.is_ascii() && c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The text of a puzzle, once it has been through [`normalize`].
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    /// All of it.
    pub content: &'a str,
    /// Whether it is a file's. Only a file has titles.
    pub is_file: bool,
    /// How many lines of the file come before `content`.
    pub(crate) lines_before: usize,
}

/// A number that stands alone on the first line of data, as a batch's number of cases does.
#[derive(Clone, Copy, Debug)]
pub struct CountLine<'a> {
    /// Its line, counting from 1.
    pub line: usize,
    /// How long it is as it is written.
    pub digits: usize,
    /// Whether it is shorter than the next line of data, and so unlike a row.
    pub stands_out: bool,
    /// The number.
    pub cases: u64,
    /// The text below that line.
    pub rest: Text<'a>,
}

impl<'a> Text<'a> {
    /// The text of a file.
    pub fn file(content: &'a str) -> Self {
        Self { content, is_file: true, lines_before: 0 }
    }

    /// The text of a flag, or arguments that are joined by [`ARGUMENT_END`].
    pub fn arguments(content: &'a str) -> Self {
        Self { content, is_file: false, lines_before: 0 }
    }

    /// The lines of data. Titles may stand above the first, and in a batch above any.
    pub fn lines<'v>(self, vocabulary: &'v dyn Vocabulary, is_batch: bool) -> Lines<'a, 'v> {
        Lines::new(self, vocabulary, is_batch)
    }

    /// The first line of data, if it could be the number of cases.
    pub fn count_line(self, vocabulary: &dyn Vocabulary) -> Option<CountLine<'a>> {
        let mut lines = self.lines(vocabulary, true);
        let first = lines.next()?.ok()?;
        let mut words = words(first.text);
        let written = words.next()?;
        if words.next().is_some() || written.starts_with('0') {
            return None;
        }
        let rest = Self { content: lines.unread(), lines_before: first.number, ..self };
        let cases = number(written)?;
        let digits = written.len();
        let stands_out = lines.flatten().next().is_some_and(|next| next.text.trim().len() > digits);
        Some(CountLine { line: first.number, digits, stands_out, cases, rest })
    }
}

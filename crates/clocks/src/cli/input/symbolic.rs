//! From text in symbols to rows of cells. A symbol is never a comment, a separator or a title.

use clocks::Symbols;
use puzzle_cli::values::{ARGUMENT_END, Cases, Value, Values, is_separator, is_worded, words};
use puzzle_cli::{Failure, text, units};

use super::setting::GAP;

/// Stands for a missing cell.
pub(super) const MISSING: u16 = u16::MAX;
/// A line with this many different unknown cells is not a mistyped row, however long it is.
const UNKNOWNS_OF_A_TITLE: usize = 3;

/// A line, an argument, or a part of either between slashes.
pub(super) struct Row<'a> {
    pub(super) cells: Vec<u16>,
    pub(super) place: Value<'a>,
    /// Whether a blank line, a title, or the edge of a line with slashes comes before it.
    pub(super) is_apart: bool,
    pub(super) title: Option<&'a str>,
}

pub(super) struct Scanner<'a> {
    symbols: &'a Symbols,
    allows_gaps: bool,
    are_characters: bool,
}

/// One line's rows, and the cells of theirs that are no symbol.
struct Line<'a> {
    number: usize,
    text: &'a str,
    rows: Vec<(&'a str, Vec<u16>)>,
    unknown: Vec<&'a str>,
}

impl<'s> Scanner<'s> {
    pub(super) fn new(symbols: &'s Symbols, allows_gaps: bool) -> Self {
        Self {
            symbols,
            allows_gaps,
            are_characters: symbols.names().iter().all(|name| name.chars().count() == 1),
        }
    }

    pub(super) fn rows<'a>(
        &self,
        values: &'a Values,
        cases: Cases,
    ) -> Result<Vec<Row<'a>>, Failure> {
        let lines: Vec<Line<'_>> =
            values.raw_lines().map(|(number, text)| self.line(number, text)).collect();
        let filled: Vec<&Line<'_>> = lines.iter().filter(|line| !line.rows.is_empty()).collect();
        let has_board = filled.iter().any(|line| line.unknown.is_empty());
        let (mut rows, mut is_apart, mut title) = (Vec::new(), false, None);
        for (index, line) in filled.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| filled[before]);
            is_apart |= before.is_some_and(|before| {
                lines[before.number..line.number - 1].iter().any(|line| line.text.trim().is_empty())
            });
            if let Some(&text) = line.unknown.first() {
                let may_be_title =
                    values.is_file() && has_board && (rows.is_empty() || cases == Cases::Many);
                if !may_be_title
                    || !line.is_title(
                        before.into_iter().chain(filled.get(index + 1).copied()),
                        rows.is_empty(),
                    )
                {
                    return Err(
                        values.unexpected(Value { line: line.number, text }, self.expected())
                    );
                }
                (is_apart, title) = (
                    true,
                    Some(line.text.trim())
                        .filter(|text| text.contains(char::is_alphabetic))
                        .or(title),
                );
                continue;
            }
            let is_whole = line.rows.len() > 1;
            is_apart |= is_whole;
            for (text, cells) in &line.rows {
                let place = Value { line: line.number, text: text.trim() };
                rows.push(Row {
                    cells: cells.clone(),
                    place,
                    is_apart: std::mem::take(&mut is_apart),
                    title: title.take(),
                });
            }
            is_apart = is_whole;
        }
        Ok(rows)
    }

    fn line<'a>(&self, number: usize, text: &'a str) -> Line<'a> {
        let is_free = |c: char| self.symbols.names().iter().all(|name| !name.contains(c));
        // A `#` that touches a cell is more likely a cell than a comment.
        let opens_comment = |&(at, _): &(usize, &str)| {
            let touches_cell =
                |beside: Option<char>| beside.is_some_and(|c| !is_free(c) || c == '_');
            is_free('#')
                && !(self.are_characters
                    && (touches_cell(text[..at].chars().next_back())
                        || touches_cell(text[at + 1..].chars().next())
                            && !text.trim().contains(' ')))
        };
        let uncommented =
            &text[..text.match_indices('#').find(opens_comment).map_or(text.len(), |(at, _)| at)];
        let mut line = Line { number, text, rows: Vec::new(), unknown: Vec::new() };
        for row in uncommented.split(|c| c == ARGUMENT_END || c == '/' && is_free(c)) {
            let mut cells = Vec::new();
            let mut add = |name: &'a str| {
                let gap = (self.allows_gaps && name == GAP).then_some(MISSING);
                cells.push(self.symbols.position(name).or(gap).unwrap_or_else(|| {
                    line.unknown.push(name);
                    0
                }));
            };
            for word in row.split(|c| is_separator(c) && is_free(c)).filter(|word| !word.is_empty())
            {
                if self.are_characters {
                    word.split_inclusive(|_| true).for_each(&mut add)
                } else {
                    add(word)
                }
            }
            if !cells.is_empty() {
                line.rows.push((row, cells));
            }
        }
        line
    }

    fn expected(&self) -> String {
        const MOST_LISTED: usize = 12;
        let gap = if self.allows_gaps && self.symbols.position(GAP).is_none() {
            ", or `_` for a missing cell"
        } else {
            ""
        };
        let names = match self.symbols.names() {
            names @ [first, .., last] if names.len() > MOST_LISTED => {
                format!("{} to {}", text::quoted(first), text::quoted(last))
            }
            names => {
                units::list(&Vec::from_iter(names.iter().map(|name| text::quoted(name))), "or")
            }
        };
        names + gap
    }
}

impl Line<'_> {
    fn cells(&self) -> usize {
        self.rows.iter().map(|(_, cells)| cells.len()).sum()
    }

    /// Whether it is words, or a rule above the first board, and not a row with mistakes in it.
    fn is_title<'a>(
        &self,
        mut neighbours: impl Iterator<Item = &'a Line<'a>>,
        is_leading: bool,
    ) -> bool {
        let mut different = self.unknown.clone();
        different.sort_unstable();
        different.dedup();
        let is_text = self.text.contains(char::is_alphabetic)
            || is_leading && !self.text.contains(char::is_alphanumeric);
        let is_like_a_row =
            neighbours.any(|other| other.unknown.is_empty() && other.cells() == self.cells());
        // `E W N S` is a board in other symbols, and so is `xoxo`.
        let has_word = is_worded(self.text) || is_leading;
        let repeats_few = different.len() < UNKNOWNS_OF_A_TITLE
            && self.unknown.len() >= 2 * different.len()
            && self.text.contains(char::is_alphabetic);
        is_text
            && has_word
            && !repeats_few
            && 2 * self.unknown.len() >= self.cells()
            && (different.len() >= UNKNOWNS_OF_A_TITLE || !is_like_a_row)
    }
}

/// The `--symbols` flag for a board that seems to be written in at most `most` of them.
pub(super) fn suggestion(values: &Values, least: usize, most: usize) -> Option<String> {
    /// These are more often off than on, so they are put first.
    const FAINT: &str = ".-o·⬜□○";
    let lines = || {
        values.raw_lines().map(|(_, text)| text).filter(|text| !text.trim_start().starts_with("# "))
    };
    let has_rows = lines().any(|text| !is_worded(text) && words(text).next().is_some());
    let written = || {
        lines()
            .filter(|text| !has_rows || !is_worded(text))
            .flat_map(|text| text.split('/'))
            .flat_map(words)
    };
    let distinct = |all: &mut dyn Iterator<Item = &str>| {
        let mut names: Vec<String> = Vec::new();
        for name in all.filter(|&name| name != GAP) {
            names.extend((!names.iter().any(|known| known == name)).then(|| name.to_owned()));
            if names.len() > most {
                return None;
            }
        }
        names.sort_by_key(|name| !FAINT.contains(name));
        names.iter().any(|name| !name.starts_with(|c: char| c.is_ascii_digit())).then_some(names)
    };
    let as_characters = distinct(&mut written().flat_map(|word| word.split_inclusive(|_| true)));
    let as_words = distinct(&mut written())
        .filter(|names| names.iter().all(|name| name.chars().all(char::is_alphabetic)));
    let (names, joint) = match (as_characters, as_words) {
        (Some(characters), Some(words))
            if characters.len() > least && words.len() <= least && words.len() > 1 =>
        {
            (words, ",")
        }
        (Some(characters), _) => (characters, ""),
        (None, words) => (words?, ","),
    };
    let are_digits = |name: &&String| name.starts_with(|c: char| c.is_ascii_digit());
    let rest = if names.len() < least { ", and those that this board lacks" } else { "" };
    let flag = names.join(joint).replace('\'', "'\\''");
    (!names.iter().any(|name| are_digits(&name))).then(|| {
        format!("If the board is in symbols, list them from position 0{rest}: --symbols='{flag}'")
    })
}

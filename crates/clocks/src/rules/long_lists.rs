//! Keeps a large rules file cheap to read.
//!
//! The TOML parser builds a tree, which takes some hundred bytes for each number, and the largest rules have
//! 16 million. So each long list of plain numbers reaches the parser as one string. What is left is limited.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::error::{MAX_MOVES, RulesError, require};

/// A list is long if it has this many numbers.
const LONG: usize = 16;
/// The most values, marks and spaces of a file, where each long list is one.
const MOST_ITEMS: usize = 1_000_000;
/// A key costs more than a value. Each move has one, or two with a dot between.
const MOST_KEYS: usize = 4 * MAX_MOVES;

/// `text` with each long list in quotes and on one line. Every byte keeps its place, so errors do too.
pub(super) fn as_strings(text: &str) -> Result<String, RulesError> {
    let mut cheap = String::with_capacity(text.len());
    let mut items = 0;
    let mut keys = 0;
    // Where the last list opens, and the items before it, for as long as it may hold only numbers.
    let mut list = None;
    for token in Source::new(text).lex() {
        let written = &text[token.span().start()..token.span().end()];
        cheap.extend(std::iter::repeat_n(' ', token.span().start() - cheap.len()));
        items += 1;
        match token.kind() {
            TokenKind::Comment if list.is_some() => continue,
            TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment => {}
            TokenKind::Comma | TokenKind::Atom => {}
            TokenKind::LeftSquareBracket => list = Some((cheap.len(), items)),
            TokenKind::RightSquareBracket => {
                if let Some((start, items_before)) = list.take()
                    && numbers_in(&cheap[start + 1..]).is_some()
                {
                    let numbers = cheap.split_off(start)[1..].replace(['\n', '\r'], " ");
                    cheap += &format!("'{numbers}'");
                    items = items_before;
                    continue;
                }
            }
            _ => {
                list = None;
                keys += usize::from(token.kind() != TokenKind::Eof);
            }
        }
        cheap += written;
    }
    require(keys <= MOST_KEYS && items <= MOST_ITEMS, || {
        format!(
            "the file is too large: it may have {MAX_MOVES} moves, and {MOST_ITEMS} items outside lists of \
             {LONG} numbers or more"
        )
    })?;
    Ok(cheap)
}

/// The numbers in `text`, if it is the inside of a long list.
pub(super) fn numbers_in(text: &str) -> Option<Vec<i64>> {
    let text = text.trim_end();
    let words = text.strip_suffix(',').unwrap_or(text).split(',');
    let numbers: Vec<i64> = words.map(|word| word.trim().parse().ok()).collect::<Option<_>>()?;
    (numbers.len() >= LONG).then_some(numbers)
}

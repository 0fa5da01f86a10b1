//! Says where a reading error is, and which flag might mend it.

use clocks::reading::{GAP, Reader};
use clocks::{ReadError, ReadErrorKind};
use puzzle_cli::Failure;
use puzzle_cli::values::{Cases, Values};
use puzzle_text::{characters, is_worded, words};

/// Lights are not suspected of having more symbols than this.
const MOST_SUGGESTED: usize = 10;
/// The symbols are guessed from this many lines.
const SAMPLE_LINES: usize = 1000;
/// These are more often off than on, so they are suggested for position 0.
const FAINT: [&str; 8] = [".", "-", "o", "·", "⬜", "□", "○", "off"];

/// The failure for an `error` in the boards of `values`.
pub(super) fn advised(
    error: &ReadError,
    reader: &Reader<'_>,
    values: &Values,
    cases: Cases,
) -> Failure {
    let mut message = error.cause();
    if error.kind() == ReadErrorKind::TooMany {
        message += cases.advice();
    }
    if let Some(advice) = symbols_advice(values.text().content, reader) {
        message += &advice;
    } else if error.kind() == ReadErrorKind::Value {
        message += flag_for_values(reader);
    }
    let failure = values.error_at(error.line(), message);
    match error.case {
        Some(case) => cases.locate(case, failure),
        None => failure,
    }
}

/// Where to look if a value is not one that the rules have.
pub(super) fn flag_for_values(reader: &Reader<'_>) -> &'static str {
    let rules = &reader.rules;
    if rules.symbols().is_some() || reader.encoding.is_some() || rules.is_rubiks_clock() {
        ""
    } else if !reader.has_size() || rules.is_staggered() {
        " (for more states, see --preset and --symbols)"
    } else {
        " (see --encoding)"
    }
}

/// The `--symbols` flag for a `text` that seems to be written in some.
fn symbols_advice(text: &str, reader: &Reader<'_>) -> Option<String> {
    if reader.rules.symbols().is_some() || reader.rules.is_rubiks_clock() {
        return None;
    }
    let positions = usize::from(reader.rules.positions());
    let most = if reader.lights.is_some() { MOST_SUGGESTED } else { positions };
    let written = board_words(text);
    let characters = different(written.iter().flat_map(|word| characters(word)), most);
    let names = different(written.iter().copied(), most).filter(|names| are_all_letters(names));

    // `on off` is two words, though it is also three letters.
    let words_fit = names.as_ref().is_some_and(|names| (2..=positions).contains(&names.len()));
    let (symbols, joint) = match characters {
        Some(characters) if characters.len() <= positions || !words_fit => (characters, ""),
        _ => (names?, ","),
    };
    let rest = if symbols.len() < positions { ", and those that this board lacks" } else { "" };
    let flag = symbols.join(joint).replace('\'', "'\\''");
    Some(format!(
        ". If the board is in symbols, list them from position 0{rest}: --symbols='{flag}'"
    ))
}

fn are_all_letters(names: &[&str]) -> bool {
    names.iter().all(|name| name.chars().all(char::is_alphabetic))
}

/// The words of `text`, less its comments and its prose, unless all of it reads as prose.
fn board_words(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().take(SAMPLE_LINES).collect();
    lines.retain(|line| words(line).next().is_some() && !line.trim_start().starts_with("# "));
    if !lines.iter().all(|line| is_worded(line)) {
        lines.retain(|line| !is_worded(line));
    }
    lines.iter().flat_map(|line| line.split('/')).flat_map(words).collect()
}

/// The different `cells`, if there are 1 to `most` and none is a number.
fn different<'a>(cells: impl Iterator<Item = &'a str>, most: usize) -> Option<Vec<&'a str>> {
    let mut found = Vec::new();
    for cell in cells.filter(|&cell| cell != GAP) {
        if !found.contains(&cell) {
            found.push(cell);
        }
        if found.len() > most || cell.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
    }
    found.sort_by_key(|cell| !FAINT.iter().any(|faint| faint.eq_ignore_ascii_case(cell)));
    if found.is_empty() { None } else { Some(found) }
}

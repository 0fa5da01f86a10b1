//! Says which flag might mend a reading error.

use clocks::reading::{GAP, Reader};
use puzzle_text::{Error, Fault, characters, is_digits, words_of};

/// Lights are not suspected of having more symbols than this.
const MOST_SUGGESTED: usize = 5;
/// The symbols are taken from this many words.
const SAMPLE_WORDS: usize = 10_000;

/// What to add to the message of an `error` in `text`.
pub(super) fn advice(error: &Error, reader: &Reader, text: &str) -> String {
    let rules = &reader.rules;
    let found = match &error.fault {
        Fault::NoCell { found, .. } => found,
        Fault::CommentOrCell => "#",
        // Every row of `#.#/.#./#.#` has gone as a comment.
        Fault::NoBoard { .. } if text.starts_with('#') => "#",
        _ => return String::new(),
    };
    if rules.symbols().is_some() || reader.encoding.is_some() || reader.pins.is_some() {
        return String::new();
    }
    if !is_digits(found) {
        let from_error = text.lines().skip(error.line.map_or(0, |line| line - 1));
        let words: Vec<&str> = from_error.flat_map(words_of).take(SAMPLE_WORDS).collect();
        return on_symbols(&words, reader).unwrap_or_default();
    }
    if reader.is_classic {
        return String::new();
    }
    let Some(lights) = &reader.lights else { return " (see --encoding)".to_owned() };
    let largest_digit = found.bytes().map(|digit| digit - b'0').max().unwrap_or(0);
    if u16::from(largest_digit) < rules.positions() {
        return String::new();
    }
    let states = largest_digit + 1;
    let in_place = lights.states.map(|old| format!(" in place of `:{old}`")).unwrap_or_default();
    format!(". For lights with {states} states, end the preset with `:{states}`{in_place}")
}

/// The `--symbols` flag for `words` that seem to be some. Nothing tells which of them is position 0.
fn on_symbols(words: &[&str], reader: &Reader) -> Option<String> {
    let positions = usize::from(reader.rules.positions());
    let most = if reader.lights.is_some() { MOST_SUGGESTED } else { positions };
    let characters = different(words.iter().flat_map(|word| characters(word)), most);
    let names = different(words.iter().copied(), most).filter(|names| are_all_letters(names));

    // `on off` is two words, though it is also three letters.
    let words_fit = names.as_ref().is_some_and(|names| (2..=positions).contains(&names.len()));
    let (symbols, joint) = match characters {
        Some(characters) if characters.len() <= positions || !words_fit => (characters, ""),
        _ => (names?, ","),
    };
    let flag =
        |symbols: &[&str]| format!("--symbols='{}'", symbols.join(joint).replace('\'', "'\\''"));
    if let [first, second] = symbols[..]
        && positions == 2
    {
        let [if_first, if_second] = [flag(&[first, second]), flag(&[second, first])];
        return Some(format!(
            ". Pass {if_first} if `{first}` is off, or {if_second} if `{second}` is off"
        ));
    }
    let zero = if reader.lights.is_some() { "off" } else { "position 0" };
    let rest = if symbols.len() < positions { ", and those that this board lacks" } else { "" };
    Some(format!(
        ". If the board is in symbols, list them in order{rest}: {} says that `{}` is {zero}",
        flag(&symbols),
        symbols[0]
    ))
}

fn are_all_letters(names: &[&str]) -> bool {
    names.iter().all(|name| name.chars().all(char::is_alphabetic))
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
    if found.is_empty() { None } else { Some(found) }
}

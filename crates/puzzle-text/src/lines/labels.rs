//! What may stand before the data on its line: `Case #1:`, `start =`, `3.`, `3x3:`, `new int[][]`.

use crate::cells::Cells;
use crate::rows::words_of;
use crate::words::{is_capitalised, is_digits, is_letter, is_prose, size};

/// A label with more cells than this could hold a board. `int a[3][3]` has two.
const MOST_CELLS: usize = 3;
/// No one writes more labels on a line than `1. Input: board = new int[][]` has.
const MOST_LABELS: usize = 4;

/// The labels of a line.
#[derive(Clone, Copy)]
pub(crate) struct Label<'t> {
    pub(crate) text: &'t str,
    /// The words before the first colon, if they could be a title.
    pub(crate) title: Option<&'t str>,
}

/// What follows the label that `line` opens with, if that is like `Case #1`. Its `#` opens no comment.
pub(super) fn after_case_number<'t>(line: &'t str, cells: &dyn Cells) -> Option<&'t str> {
    let (name, after_hash) = line.split_once('#')?;
    let after = after_hash.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = after_hash.len() - after.len();
    let after_sign = after.strip_prefix([':', '.', ')']).or(after.strip_prefix(" - "));
    if digits == 0 || after_sign.is_none() && after.starts_with(|c: char| !c.is_whitespace()) {
        return None;
    }
    let words: Vec<&str> = name.split_whitespace().take(3).collect();
    let is_word =
        |word: &&str| word.chars().all(is_letter) && is_prose(word) && !cells.is_sure(word);
    let is_label = match words[..] {
        // `#330 222 212` is a board that is commented out, but `#1 330222212` is the first.
        [] => {
            let is_longer_run = |next: &str| cells.is_run(next) && next.len() > digits + 1;
            !cells.claims('#')
                && (after.starts_with(':') || words_of(after).next().is_some_and(is_longer_run))
        }
        [first] | [first, _] => {
            words.iter().all(is_word)
                && (is_capitalised(first) || !cells.knows(first) || after.starts_with(':'))
        }
        _ => false,
    };
    is_label.then_some(after_sign.unwrap_or(after))
}

/// The label of `line` if it has one, and what follows that. So many bytes of it are a `case_number`.
pub(super) fn split<'t>(
    line: &'t str,
    case_number: usize,
    cells: &dyn Cells,
) -> (Option<Label<'t>>, &'t str) {
    let mut title = (case_number > 0)
        .then(|| line[..case_number].trim_end_matches([':', '.', ')', '-', ' ']).trim());
    let mut rest = unquoted(&line[case_number..], cells);
    let mut has_label = title.is_some();
    if let Some(after) = after_numbering(rest, cells).filter(|_| !has_label) {
        has_label = true;
        rest = after;
    }
    for _ in 0..MOST_LABELS {
        let Some((name, sign, after)) = first_name(rest, cells) else { break };
        // Markdown may set it in bold: `**Board:**`.
        let (name, after) = match name.trim_start().strip_prefix("**") {
            Some(bold) => (bold.trim_end_matches('*'), after.strip_prefix("**").unwrap_or(after)),
            None => (name, after),
        };
        if size(name).is_none() && !is_name(name, sign, after, cells) {
            break;
        }
        rest = after;
        if !names_row(name) {
            has_label = true;
            title = title.or(Some(name.trim()).filter(|name| sign == ':' && is_prose(name)));
        }
    }
    let label = Label { text: line[..line.len() - rest.len()].trim(), title };
    // A label's own space is no cell, even where a space is one.
    if has_label { (Some(label), rest.strip_prefix(' ').unwrap_or(rest)) } else { (None, rest) }
}

/// Whether `name` is like `Row 2`, and so starts no board.
fn names_row(name: &str) -> bool {
    let word = name.trim().trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '_');
    word.eq_ignore_ascii_case("row")
}

/// `line` without the `>` of a quotation, or the `-` before a list in YAML.
fn unquoted<'t>(line: &'t str, cells: &dyn Cells) -> &'t str {
    let start = line.trim_start();
    let is_quoted = start.starts_with("> ") && !cells.is_cell(">");
    if is_quoted || start.starts_with("- [") { &start[2..] } else { line }
}

/// What follows the `3.`, `3)` or `3:` that `line` opens with.
fn after_numbering<'t>(line: &'t str, cells: &dyn Cells) -> Option<&'t str> {
    let line = line.trim_start();
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let rest = line[digits..].strip_prefix(['.', ')', ':'])?;
    let next = rest.split_whitespace().next()?;
    if digits == 0 || !rest.starts_with(char::is_whitespace) {
        return None;
    }
    // `1. 0. 1.` is a row of decimals, and `12. 345 678` three rows of tiles.
    let first = &line[..=digits];
    let is_decimal = next.strip_suffix(['.', ':']).is_some_and(is_digits);
    let is_like_first = |word: &str| cells.is_run(word) && word.len() == first.len();
    let is_row = line.split_whitespace().all(is_like_first) && rest.split_whitespace().count() > 1;
    let ends_row = cells.is_run(first) && next.starts_with(['/', '|']);
    if is_decimal || is_row || ends_row { None } else { Some(rest) }
}

/// The text before the first sign that could end a label, that sign, and the text after it. A brace is
/// left to the data.
fn first_name<'t>(text: &'t str, cells: &dyn Cells) -> Option<(&'t str, char, &'t str)> {
    for (at, sign) in text.match_indices([':', '=', '{']) {
        let sign = sign.chars().next()?;
        let name = &text[..at];
        let after = &text[at + 1..];
        let is_in_word = name.ends_with(':') || after.starts_with(':') || is_in_time(name, after);
        match sign {
            _ if cells.claims(sign) => {}
            ':' if is_in_word => {}
            ':' => return Some((name, sign, after.strip_prefix('=').unwrap_or(after))),
            '{' if name.trim().is_empty() || name.contains('{') => {}
            '{' => return Some((name, sign, &text[at..])),
            _ => return Some((name, sign, after)),
        }
    }
    None
}

/// Whether a colon between these texts is that of a time such as `9:00`.
fn is_in_time(before: &str, after: &str) -> bool {
    let hours = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    is_digits(hours) && after.bytes().take_while(u8::is_ascii_digit).count() == 2
}

/// Whether the `name` before a `sign` is a label's, and not data with a slip in it, as the `x` of `x:x` is.
fn is_name(name: &str, sign: char, after: &str, cells: &dyn Cells) -> bool {
    let Some(first) = words_of(name).next() else { return false };
    // Go puts the sizes first: `[3][3]int{`.
    if sign == '{' && name.trim_start().starts_with('[') {
        return is_prose(name) && !name.trim().contains([',', ' ']);
    }
    // The `dtype=` of `array([1, 0], dtype=int)` is inside the call.
    if !first.starts_with(is_letter) || name.matches('(').count() > name.matches(')').count() {
        return false;
    }
    // In `bec/df:` and `red _ :`, the colon is a slip in a row.
    if cells.has_any_letter()
        && (name.contains(['/', '|']) || words_of(name).any(|word| word == "_"))
    {
        return false;
    }
    // A variable may have the name of a cell: `A = [1 2; 3 0]`.
    let opens_list = after.trim_start().starts_with(['[', '(', '{']);
    let is_one_word = words_of(name).count() == 1;
    let may_be_variable = if is_one_word {
        opens_list || cells.has_any_letter() && (sign == '=' || after.starts_with(' '))
    } else {
        opens_list && sign == '=' && cells.has_any_letter()
    };
    let mut own_cells = words_of(name).skip(1).filter(|word| cells.is_sure(word));
    (may_be_variable || !cells.is_sure(first))
        && own_cells.clone().count() <= MOST_CELLS
        && !own_cells.any(is_prose)
}

//! What may stand before the data on its line: `Case #1:`, `start =`, `3.`, `3x3:`, `new int[][]`.

use crate::cells::Cells;
use crate::rows::words_of;
use crate::words::{is_digits, is_letter, is_prose, size};

/// A label with more cells than this could hold a board. `int a[3][3]` has two.
const MOST_CELLS: usize = 3;
/// No one writes more labels on a line than `1. Input: board = new int[][]` has.
const MOST_LABELS: usize = 4;

/// What the labels of a line say.
#[derive(Clone, Copy, Default)]
pub(crate) struct Label<'t> {
    /// The words before the first colon, if they could be a title.
    pub(crate) title: Option<&'t str>,
    pub(crate) size: Option<(usize, usize)>,
    /// Whether it is like `Level:`, so that a number after it may be its own.
    pub(crate) lacks_number: bool,
}

/// The label of `line` if it has one, and what follows that.
pub(super) fn split<'t>(line: &'t str, cells: &dyn Cells) -> (Option<Label<'t>>, &'t str) {
    let mut found = None;
    let mut rest = unquoted(line, cells);
    if let Some(after) = after_numbering(rest, cells) {
        found = Some(Label::default());
        rest = after;
    }
    for _ in 0..MOST_LABELS {
        let Some((name, sign, after)) = first_name(rest, cells) else { break };
        let size = size(name);
        if size.is_none() && !is_name(name, sign, after, cells) {
            break;
        }
        let label = found.get_or_insert_default();
        label.size = label.size.or(size);
        label.lacks_number = sign == ':' && !name.contains(char::is_numeric);
        if sign == ':' && is_prose(name) {
            label.title.get_or_insert(name.trim());
        }
        rest = after;
        if sign == '{' {
            break;
        }
    }
    (found, rest)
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
    // In `bec/df:`, the colon is a slip in a row of letters.
    if cells.has_any_letter() && name.contains(['/', '|']) {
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

//! Where a comment starts.

use crate::cells::Cells;
use crate::rows::words_of;
use crate::words::{is_prose, spreadsheet_error};

/// `line` up to its comment, and the comment.
pub(super) fn split<'t>(line: &'t str, cells: &dyn Cells) -> (&'t str, &'t str) {
    if line.trim_start().starts_with("/* ") && line.trim_end().ends_with(" */") {
        return ("", line);
    }
    let hash = line
        .match_indices('#')
        .map(|(at, _)| at)
        .find(|&at| opens_with_hash(&line[..at], &line[at..], cells));
    let slashes = line.find("//").filter(|&at| opens_with_slashes(&line[..at], &line[at..], cells));
    let Some(at) = hash.into_iter().chain(slashes).min() else { return (line, "") };
    let (data, comment) = line.split_at(at);
    (if cells.claims(' ') { data } else { data.trim_end() }, comment)
}

fn opens_with_hash(data: &str, comment: &str, cells: &dyn Cells) -> bool {
    let Some(text) = comment.strip_prefix('#') else { return false };
    let is_error = spreadsheet_error(comment).is_some();
    if cells.claims('#') || is_error {
        return false;
    }
    match data.chars().next_back() {
        None => true,
        Some(before) if before.is_whitespace() || ",;])}\"\u{feff}".contains(before) => true,
        // `12#top` has a comment, but `1#1` and `GG_R#R` have a cell that is wrong.
        Some(before) => {
            before.is_ascii_digit()
                && text.trim_start().split([' ', '#']).next().is_some_and(is_prose)
        }
    }
}

/// In `1 0 // 0 1`, the slashes part two rows.
fn opens_with_slashes(data: &str, comment: &str, cells: &dyn Cells) -> bool {
    if cells.claims('/') {
        return false;
    }
    let parts_rows = || {
        let mut words = words_of(comment).peekable();
        words.peek().is_some() && words.all(|word| cells.is_sure(word))
    };
    data.trim().is_empty() || cells.has_remarks() || !parts_rows()
}

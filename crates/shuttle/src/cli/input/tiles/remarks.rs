//! Notes on a board of tiles that is valid, but may not be the one that was meant.

use puzzle_text::{number, quoted};
use shuttle::{Place, Tray};

use super::rows::Row;
use crate::cli::input::trays::names;

/// `board` was read from `rows`.
pub(super) fn on_hole(board: &Tray, rows: &[Row<'_>]) -> Option<String> {
    let cell = board.places().position(|place| place == Place::Hole)?;
    let hole = rows.iter().flatten().nth(cell)?;
    if names(board).any(|name| name == "0") {
        return Some(format!("{} is the hole, so 0 is a tile", quoted(hole)));
    }
    let largest = number(hole).filter(|&value| value > 0)?;
    Some(format!("the board has no mark for the hole, so that is its largest number, {largest}"))
}

/// A gap in the tiles may be a slip, a row that was left out, or a title that was taken for a row. Letters
/// often spell words, so they are let be if the `shape_is_known`.
pub(super) fn on_gap(board: &Tray, shape_is_known: bool) -> Option<String> {
    let mut tiles: Vec<(u64, &str)> =
        names(board).filter_map(|name| Some((number(name)?, name))).collect();
    if tiles.is_empty() && !shape_is_known {
        tiles = names(board).filter_map(|name| Some((name.chars().next()?.into(), name))).collect();
    }
    tiles.sort_unstable();
    for pair in tiles.windows(2) {
        let (value, name) = pair[0];
        let (next_value, next_name) = pair[1];
        if next_value - value > 1 {
            return Some(format!(
                "the board has the tiles {name} and {next_name}, but none between them"
            ));
        }
    }
    None
}

//! The two things about a board of pieces that nobody may have stated: whether its two kinds are sides, and
//! whether pieces of no side jump.

use puzzle_text::{Fault, quoted};
use shuttle::{Game, Place, Tray};

use super::setting::Setting;
use super::trays::{is_line, names};

/// Requires that `game` is the only one that its board and the flags of the `setting` could mean.
pub(super) fn require_none(game: &Game, setting: &Setting) -> Result<(), Fault> {
    let mut has_piece_of_no_side = game.has_piece_of_no_side();
    if setting.teams.is_none()
        && let Some(kinds) = two_kinds(game.start())
        && !are_sides(game.start(), kinds, setting.goal.as_ref())
    {
        // Where pieces move either way, their sides matter only to the usual goal.
        if !setting.rules.moves_backward() || setting.goal.is_none() && !setting.ignores_goal {
            return Err(sides_or_not(kinds));
        }
        has_piece_of_no_side = true;
    }
    if has_piece_of_no_side && !game.is_ring() {
        require_clear_jumps(game.start(), setting)?;
    }
    Ok(())
}

/// The kinds of `board` in order of appearance, if there are two and they are not `W` and `B`.
fn two_kinds(board: &Tray) -> Option<[&str; 2]> {
    let first = names(board).next()?;
    let second = names(board).find(|&name| name != first)?;
    let has_third = names(board).any(|name| name != first && name != second);
    let are_white_and_black = matches!([first, second], ["W", "B"] | ["B", "W"]);
    if has_third || are_white_and_black { None } else { Some([first, second]) }
}

/// Two kinds are sides if they face each other on a line, or if the goal exchanges them.
fn are_sides(start: &Tray, [first, second]: [&str; 2], goal: Option<&Tray>) -> bool {
    let face_each_other = is_line(start) && names(start).is_sorted_by_key(|name| name == second);
    let exchanged = start.places().map(|place| match place {
        Place::Piece(name) => Place::Piece(if name == first { second } else { first }),
        other => other,
    });
    face_each_other || goal.is_some_and(|goal| goal.places().eq(exchanged))
}

fn sides_or_not([first, second]: [&str; 2]) -> Fault {
    let teams =
        format!("pass --teams {first},{second}, or {second},{first} if {second} moves right");
    let sides = ["two sides that move one way each", &teams];
    let free = ["pieces that move any way", "pass --teams ,"];
    Fault::doubt(format_args!("{} and {}", quoted(first), quoted(second)), sides, free)
}

/// A grid may be sliding tiles, and so may a line that could be cut into a square.
fn require_clear_jumps(start: &Tray, setting: &Setting) -> Result<(), Fault> {
    let side = start.cells().isqrt();
    let is_square_line = is_line(start) && side * side == start.cells();
    let tiles = ["sliding tiles", "pass --preset tiles"];
    if !setting.has_stated_jumps && (is_square_line || !is_line(start)) {
        let jumps = ["pieces that jump", "pass --max-jump 1"];
        return Err(Fault::doubt("the board", tiles, jumps));
    }
    // On a line, slides never change the order of the pieces.
    let is_reordered = setting.goal.as_ref().is_some_and(|goal| !names(goal).eq(names(start)));
    if is_square_line
        && setting.rules.only_slides()
        && setting.teams.is_none()
        && (is_reordered || changes_row(start, side, setting))
    {
        let line = ["one line", "pass --max-jump 1 for jumps, or --teams , for slides alone"];
        return Err(Fault::doubt("the board", tiles, line));
    }
    Ok(())
}

/// Whether the hole would go to another row, if `start` were a square of this `side`. No one writes a board of
/// 2 by 2 as a line.
fn changes_row(start: &Tray, side: usize, setting: &Setting) -> bool {
    let row_of_hole = |board: &Tray| {
        board.places().position(|place| place == Place::Hole).map(|cell| cell / side)
    };
    side > 2 && setting.goal.as_ref().is_none_or(|goal| row_of_hole(goal) != row_of_hole(start))
}

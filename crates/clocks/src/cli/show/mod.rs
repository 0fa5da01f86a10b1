//! The text of `show`: one `map` of presses, the two `faces` of Rubik's Clock, or else `panels` of boards.

mod faces;
mod map;
mod panels;

use std::io::{self, Write};

use puzzle_cli::Steps;

use super::input::Given;

pub(super) fn write(out: &mut dyn Write, given: &Given, shown: Steps<'_>) -> io::Result<()> {
    let Steps { moves, wrong_move, highlight, .. } = shown;
    let moves: Vec<u32> = moves.collect();
    let steps = given.setting.steps(&moves, wrong_move);
    if given.setting.wca().is_some() {
        faces::write(out, given, &steps, wrong_move, highlight)
    } else if given.setting.is_map(&given.start, &moves, &steps, wrong_move) {
        map::write(out, given, &steps, highlight)
    } else {
        panels::write(out, given, &steps, wrong_move, highlight)
    }
}

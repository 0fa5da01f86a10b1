//! The text of `show` for Rubik's Clock: both faces before each move, and how to make that move.
//!
//! ```text
//! 1. UR3-
//!    front           back
//!    12   3   3       9  12  12      Pins up: UR
//!       .   O                        Wheel UR: 3 hours anticlockwise
//!    12   3   3      12  12  12
//!       .   .
//!    12  12  12      12  12  12
//! ```

use std::io::{self, Write};

use clocks::Step;
use clocks::reading::{Grip, Setting};
use puzzle_cli::Highlight;

use super::panels::caption;
use crate::cli::input::Given;

/// The pins below the first row of dials, and below the second.
const PIN_ROWS: [[&str; 2]; 2] = [["UL", "UR"], ["DL", "DR"]];
/// A line of a face on which nothing stands.
const NO_PINS: &str = "          ";

pub(super) fn write(
    out: &mut dyn Write,
    given: &Given,
    steps: &[Step],
    wrong_move: Option<usize>,
    highlight: Highlight,
) -> io::Result<()> {
    writeln!(out, "The front is the face toward you at the start. An O is a pin that is up.\n")?;
    let mut board = given.start.to_vec();
    for step in steps {
        writeln!(out, "{}", caption(step, wrong_move))?;
        write_faces(out, given.setting, &board, step.grip.as_ref(), highlight)?;
        writeln!(out)?;
        given.rules().play(&mut board, step.made);
    }
    let is_solved = given.setting.puzzle(&board).check(&[]).is_ok();
    writeln!(out, "{}", if is_solved { "solved" } else { "not solved" })?;
    write_faces(out, given.setting, &board, None, highlight)
}

fn write_faces(
    out: &mut dyn Write,
    setting: &Setting,
    board: &[u16],
    grip: Option<&Grip>,
    highlight: Highlight,
) -> io::Result<()> {
    let mut lines = Vec::new();
    for (index, row) in setting.rules.rows(board).iter().enumerate() {
        // A gap parts the front from the back.
        let faces = row.split(Option::is_none).map(|dials| hours(setting, dials));
        lines.push(faces.collect::<Vec<_>>());
        if let Some((&pins, grip)) = PIN_ROWS.get(index).zip(grip) {
            let mut faces = vec![NO_PINS.to_owned(); 2];
            faces[grip.face] = pin_line(pins, grip, highlight);
            lines.push(faces);
        }
    }
    writeln!(out, "   front           back")?;
    let mut instructions = grip.map(Grip::instructions).unwrap_or_default().into_iter();
    for faces in lines {
        let instruction = instructions.next().unwrap_or_default();
        let line = format!("   {}      {instruction}", faces.join("      "));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn hours(setting: &Setting, dials: &[Option<(usize, u16)>]) -> String {
    let hour = |&(_, position): &(usize, u16)| format!("{:>2}", setting.word_on_dial(position));
    dials.iter().flatten().map(hour).collect::<Vec<_>>().join("  ")
}

fn pin_line(pins: [&str; 2], grip: &Grip, highlight: Highlight) -> String {
    let [left, right] =
        pins.map(|pin| if grip.pins.contains(&pin) { highlight.of('O') } else { ".".to_owned() });
    format!("   {left}   {right}  ")
}

//! The text of `show` for all but sliding tiles: the board after each move.
//!
//! ```text
//!        move   1  2  3
//! start         W  _  B
//!     1     1   _ [W] B   white slides
//! ```

use std::io::{self, Write};

use puzzle_cli::{Highlight, MARK, Steps};
use shuttle::{Game, Notation, Place, Tray};

pub(super) fn write(out: &mut dyn Write, game: &Game, steps: Steps<'_>) -> io::Result<()> {
    Diagram::new(game, steps.length, steps.highlight).write(out, steps.moves, steps.wrong_move)
}

/// The layout of one game's boards.
struct Diagram<'a> {
    game: &'a Game,
    highlight: Highlight,
    /// The widths of the first two columns, and of the longest name of a piece.
    step_width: usize,
    move_width: usize,
    name_width: usize,
    /// Whether every piece is `W` or `B`, and so is called by its colour.
    has_only_colours: bool,
}

impl<'a> Diagram<'a> {
    /// A diagram with room to number `length` moves.
    fn new(game: &'a Game, length: u64, highlight: Highlight) -> Self {
        let start = game.start();
        let mut name_width = 1;
        let mut has_only_colours = true;
        for place in start.places() {
            if let Place::Piece(name) = place {
                name_width = name_width.max(name.chars().count());
                has_only_colours &= name == "W" || name == "B";
            }
        }
        let step_width = length.to_string().len().max("start".len());
        let mut move_width = if start.holes() > 1 { "64-64".len() } else { "move".len() };
        if game.notation() == Notation::Names {
            move_width = move_width.max(name_width);
        }
        Self { game, highlight, step_width, move_width, name_width, has_only_colours }
    }

    /// Writes the numbers of the cells, the start, and the board after each of the legal `moves`. The one
    /// numbered `wrong_move` is marked.
    fn write(
        &self,
        out: &mut dyn Write,
        moves: impl Iterator<Item = u32>,
        wrong_move: Option<usize>,
    ) -> io::Result<()> {
        let mut board = self.game.start().clone();
        let ring = if self.game.is_ring() { "(a ring: the ends join)" } else { "" };
        self.write_rows(out, &self.label("", "move"), &self.cell_numbers(), ring)?;
        self.write_rows(out, &self.label("start", ""), &self.pieces(&board, None), "")?;
        for (code, step) in moves.zip(1..) {
            let spelled = self.game.spell_on(&board, code);
            let (landing, passed) =
                self.game.play(&mut board, code).expect("only legal moves are shown");
            let piece = self.called(board.at(landing));
            let action = if passed == 0 { "slides" } else { "jumps" };
            let mark = if wrong_move == Some(step) { MARK } else { "" };
            let label = self.label(&step.to_string(), &spelled);
            let remark = format!("{piece} {action}  {mark}");
            self.write_rows(out, &label, &self.pieces(&board, Some(landing)), &remark)?;
        }
        Ok(())
    }

    /// Writes a board, given the text of each place. The `label` and the `remark` go on its first row.
    fn write_rows(
        &self,
        out: &mut dyn Write,
        label: &str,
        places: &[String],
        remark: &str,
    ) -> io::Result<()> {
        for (index, row) in places.chunks(self.game.start().columns()).enumerate() {
            let line = if index == 0 {
                format!("{label}  {}  {remark}", row.concat())
            } else {
                format!("{}  {}", self.label("", ""), row.concat())
            };
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn label(&self, step: &str, spelled: &str) -> String {
        let Self { step_width, move_width, .. } = *self;
        format!("{step:>step_width$}  {spelled:>move_width$}")
    }

    /// A cell has room for only the last two digits of its number.
    fn cell_numbers(&self) -> Vec<String> {
        let width = self.name_width + 1;
        each_place(self.game.start(), width + 1, |cell| format!("{:>width$} ", (cell + 1) % 100))
    }

    /// The piece in the cell `moved` is in brackets, so that it shows without colour too.
    fn pieces(&self, board: &Tray, moved: Option<usize>) -> Vec<String> {
        let width = self.name_width;
        each_place(board, width + 2, |cell| {
            let place = board.at(cell);
            if moved == Some(cell) {
                self.highlight.of(format_args!("[{place:>width$}]"))
            } else {
                format!(" {place:>width$} ")
            }
        })
    }

    fn called(&self, piece: Place<'_>) -> String {
        match piece {
            Place::Piece("W") if self.has_only_colours => "white".to_owned(),
            Place::Piece("B") if self.has_only_colours => "black".to_owned(),
            other => other.to_string(),
        }
    }
}

/// The text of each place: so many spaces as it is `wide` for a gap, and else what `text_of` gives for the cell's index.
pub(super) fn each_place(
    board: &Tray,
    wide: usize,
    text_of: impl Fn(usize) -> String,
) -> Vec<String> {
    let mut texts = Vec::new();
    let mut cell = 0;
    for place in board.places() {
        if place == Place::NoCell {
            texts.push(" ".repeat(wide));
        } else {
            texts.push(text_of(cell));
            cell += 1;
        }
    }
    texts
}

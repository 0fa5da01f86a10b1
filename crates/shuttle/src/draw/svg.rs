//! Draws a solution: a board a row, in columns, on a card of its own so that it reads on any page.

use std::fmt::Write;

use crate::{Board, Cell, Puzzle, TooLargeToDraw};

const MOST_MOVES: usize = 200;
const MOST_CELLS: usize = 31;
/// The side of a cell, and the height of a row with the arrow above it.
const CELL: usize = 30;
const ROW: usize = 48;
/// Room for a row's label, on its left.
const LABEL: usize = 56;
const MARGIN: usize = 20;
/// Room for the positions, above each column.
const HEADING: usize = 20;

const STYLE: &str = "text{font-family:sans-serif;font-size:13px;fill:#57534e;text-anchor:end}\
.card{fill:#faf7f0;stroke:#d6d0c4}.tray{fill:#d9b98a}.hole{fill:#8a6a3f}\
.W{fill:#fff;stroke:#78716c}.B{fill:#1c1917;stroke:#1c1917}\
.moved{stroke:#d9480f;stroke-width:3}.arc{fill:none;stroke:#d9480f;stroke-width:2}.head{fill:#d9480f}.position{font-size:11px;text-anchor:middle}\
.move{font-weight:bold;font-size:15px;fill:#c2410c}.step{font-size:11px}";

impl Puzzle {
    /// A picture of the start and of the board after each of `moves`, up to the first illegal one.
    ///
    /// # Errors
    /// If there are more than 200 moves or 31 cells.
    pub fn svg(&self, moves: impl IntoIterator<Item = u32>) -> Result<String, TooLargeToDraw> {
        let moves: Vec<u32> = moves.into_iter().take(MOST_MOVES + 1).collect();
        let cells = self.start.cells().len();
        if moves.len() > MOST_MOVES || cells > MOST_CELLS {
            return Err(TooLargeToDraw(format!("{MOST_MOVES} moves and {MOST_CELLS} cells")));
        }
        let (boards, column_width) = (moves.len() + 1, LABEL + cells * CELL + MARGIN);
        // As near to a slide's 16:9 as whole columns allow.
        let is_wide_enough =
            |&columns: &usize| 9 * columns * column_width >= 12 * boards.div_ceil(columns) * ROW;
        let rows = boards.div_ceil((1..boards).find(is_wide_enough).unwrap_or(1));
        let (width, height) =
            (boards.div_ceil(rows) * column_width + MARGIN / 2, rows * ROW + HEADING + MARGIN + 4);

        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
             <title>From {} to {}, move by move</title>\n<style>{STYLE}</style>\n\
             <rect class=\"card\" x=\"0.5\" y=\"0.5\" width=\"{}\" height=\"{}\" rx=\"12\"/>\n",
            self.start,
            self.goal,
            width - 1,
            height - 1,
        );
        let mut board = self.start.clone();
        for step in 0..boards {
            let landing = (step > 0).then_some(board.hole());
            if step > 0 && self.rules.play(&mut board, moves[step - 1]).is_err() {
                break;
            }
            let (x, y) = (
                step / rows * column_width + LABEL + MARGIN / 2,
                step % rows * ROW + HEADING + MARGIN + 2,
            );
            let heading = if step % rows == 0 { positions(cells) } else { String::new() };
            svg += &format!(
                "<g transform=\"translate({x} {y})\">{heading}{}</g>\n",
                row(&board, step, landing)
            );
        }
        Ok(svg + "</svg>\n")
    }
}

fn centre(index: usize) -> usize {
    index * CELL + CELL / 2
}

fn positions(cells: usize) -> String {
    let number = |index| {
        format!(
            "<text class=\"position\" x=\"{}\" y=\"-{HEADING}\">{}</text>",
            centre(index),
            index + 1
        )
    };
    (0..cells).map(number).collect()
}

/// One board. The piece at `landing` has just come from where the hole now is.
fn row(board: &Board, step: usize, landing: Option<usize>) -> String {
    let middle = CELL / 2;
    let mut svg = format!(
        "<rect class=\"tray\" width=\"{}\" height=\"{CELL}\" rx=\"8\"/>",
        board.cells().len() * CELL
    );
    for (index, cell) in board.cells().iter().enumerate() {
        let (class, radius) = match cell {
            Cell::Hole => ("hole".to_owned(), 4),
            piece if landing == Some(index) => (format!("{piece} moved"), 11),
            piece => (piece.to_string(), 11),
        };
        let _ = write!(
            svg,
            "<circle class=\"{class}\" cx=\"{}\" cy=\"{middle}\" r=\"{radius}\"/>",
            centre(index)
        );
    }
    let Some(landing) = landing else { return svg + "<text x=\"-8\" y=\"20\">start</text>" };
    let (from, to) = (centre(board.hole()), centre(landing));
    let _ = write!(
        svg,
        "<path class=\"arc\" d=\"M{from} 9C{from} -16 {to} -16 {to} -3\"/><path class=\"head\" d=\"M{to} 3l-4.5 -8h9z\"/>\
         <text class=\"step\" x=\"-34\" y=\"20\">{step}.</text><text class=\"move\" x=\"-8\" y=\"20\">{}</text>",
        board.hole() + 1,
    );
    svg
}

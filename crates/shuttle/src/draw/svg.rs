//! Draws a solution: a board for each move, in columns, on a card of its own so that it reads on any page.

use std::f64::consts::TAU;
use std::fmt::Write;

use crate::rules::Side;
use crate::{Game, Place, Puzzle, TooLargeToDraw, Tray};

const MOST_MOVES: usize = 200;
const MOST_CELLS: usize = 31;
/// The side of a cell, and the room above a board for the arrow.
const CELL: usize = 30;
const ARROW: usize = 18;
/// Room for a row's label, on its left.
const LABEL: usize = 56;
const MARGIN: usize = 20;
/// Room for the positions, above each column.
const HEADING: usize = 20;

const STYLE: &str = "text{font-family:sans-serif;font-size:13px;fill:#57534e;text-anchor:end}\
.card{fill:#faf7f0;stroke:#d6d0c4}.tray{fill:#d9b98a}.hole{fill:#8a6a3f}\
.W{fill:#fff;stroke:#78716c}.B{fill:#1c1917;stroke:#1c1917}\
circle.moved{stroke:#d9480f;stroke-width:3}.arc{fill:none;stroke:#d9480f;stroke-width:2}.head{fill:#d9480f}.position{font-size:11px;text-anchor:middle}\
.move{font-weight:bold;font-size:15px;fill:#c2410c}.step{font-size:11px}\
.other{fill:#a5d8ff;stroke:#1c7ed6}.name{text-anchor:middle;fill:#1c1917}.on-black{fill:#fff}.band{fill:none;stroke:#d9b98a;stroke-width:30}";

impl Puzzle {
    /// A picture of the start and of the board after each of `moves`, up to the first illegal one.
    ///
    /// # Errors
    /// If there are more than 200 moves or 31 cells.
    pub fn svg(&self, moves: impl IntoIterator<Item = u32>) -> Result<String, TooLargeToDraw> {
        Game::from(self).svg(moves)
    }
}

impl Game {
    /// As [`Puzzle::svg`], for a line, a ring or a grid.
    ///
    /// # Errors
    /// If there are more than 200 moves, or 31 cells in a row.
    pub fn svg(&self, moves: impl IntoIterator<Item = u32>) -> Result<String, TooLargeToDraw> {
        let moves: Vec<u32> = moves.into_iter().take(MOST_MOVES + 1).collect();
        if moves.len() > MOST_MOVES || self.start.columns() > MOST_CELLS {
            return Err(TooLargeToDraw(format!("{MOST_MOVES} moves and {MOST_CELLS} cells")));
        }
        let ((board_width, board_height), label) =
            (self.size(), LABEL + if self.holes > 1 { CELL } else { 0 });
        let (boards, column_width, row_height) =
            (moves.len() + 1, label + board_width + MARGIN, board_height + ARROW);
        // As near to a slide's 16:9 as whole columns allow.
        let is_wide_enough = |&columns: &usize| {
            9 * columns * column_width >= 12 * boards.div_ceil(columns) * row_height
        };
        let rows = boards.div_ceil((1..boards).find(is_wide_enough).unwrap_or(boards));
        let (width, height) = (
            boards.div_ceil(rows) * column_width + MARGIN / 2,
            rows * row_height + HEADING + MARGIN + 4,
        );

        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
             <title>From {}, move by move</title>\n<style>{STYLE}</style>\n\
             <rect class=\"card\" x=\"0.5\" y=\"0.5\" width=\"{}\" height=\"{}\" rx=\"12\"/>\n",
            escaped(&self.start.to_string()),
            width - 1,
            height - 1,
        );
        let mut board = self.start.clone();
        for step in 0..boards {
            let code = step.checked_sub(1).map(|index| moves[index]);
            let Ok(played) = code.map(|code| self.play(&mut board, code)).transpose() else {
                break;
            };
            let (x, y) = (
                step / rows * column_width + label + MARGIN / 2,
                step % rows * row_height + HEADING + MARGIN + 2,
            );
            let landing = played.map(|(landing, _)| landing);
            let heading = if step % rows == 0 { self.positions() } else { String::new() };
            let caption = code
                .zip(landing)
                .map_or("<text x=\"-8\" y=\"20\">start</text>".to_owned(), |(code, landing)| {
                    self.arrow(step, code, landing, label)
                });
            let _ = writeln!(
                svg,
                "<g transform=\"translate({x} {y})\">{}{heading}{caption}</g>",
                self.pieces(&board, landing)
            );
        }
        Ok(svg + "</svg>\n")
    }

    fn radius(&self) -> usize {
        (self.start.cells() * CELL / 6).max(CELL)
    }

    fn size(&self) -> (usize, usize) {
        let (frame, across) = (&self.start.frame, 2 * self.radius() + CELL);
        if self.is_ring { (across, across) } else { (frame.columns * CELL, frame.rows * CELL) }
    }

    fn centre(&self, cell: usize) -> (i32, i32) {
        let (frame, half) = (&self.start.frame, CELL as i32 / 2);
        if self.is_ring {
            let (angle, radius) = (TAU * cell as f64 / frame.columns as f64, self.radius() as f64);
            return (
                (radius + radius * angle.sin()).round() as i32 + half,
                (radius - radius * angle.cos()).round() as i32 + half,
            );
        }
        (
            (frame.place_of(cell) % frame.columns * CELL) as i32 + half,
            (frame.place_of(cell) / frame.columns * CELL) as i32 + half,
        )
    }

    fn is_drawn_as_a_row(&self) -> bool {
        self.start.frame.rows == 1 && !self.is_ring
    }

    /// Above a row, and else in the corner of each cell.
    fn positions(&self) -> String {
        let number = |cell: usize| match self.centre(cell) {
            (x, _) if self.is_drawn_as_a_row() => {
                format!("<text class=\"position\" x=\"{x}\" y=\"-{HEADING}\">{}</text>", cell + 1)
            }
            (x, y) => format!(
                "<text class=\"position\" style=\"font-size:7px\" x=\"{}\" y=\"{}\">{}</text>",
                x - 11,
                y - 9,
                cell + 1
            ),
        };
        (0..self.start.cells()).map(number).collect()
    }

    /// The piece at `landing` has just moved.
    fn pieces(&self, board: &Tray, landing: Option<usize>) -> String {
        let square = |(x, y): (i32, i32)| {
            format!(
                "<rect class=\"tray\" x=\"{}\" y=\"{}\" width=\"{CELL}\" height=\"{CELL}\"/>",
                x - CELL as i32 / 2,
                y - CELL as i32 / 2
            )
        };
        let mut svg = match self.size() {
            (across, _) if self.is_ring => format!(
                "<circle class=\"band\" cx=\"{0}\" cy=\"{0}\" r=\"{1}\"/>",
                across / 2,
                self.radius()
            ),
            (width, _) if board.is_line() => {
                format!("<rect class=\"tray\" width=\"{width}\" height=\"{CELL}\" rx=\"8\"/>")
            }
            _ => (0..board.cells()).map(|cell| square(self.centre(cell))).collect(),
        };
        for cell in 0..board.cells() {
            let ((x, y), moved) =
                (self.centre(cell), if landing == Some(cell) { " moved" } else { "" });
            let (class, radius) = match self.sides[usize::from(board.cells[cell])] {
                _ if board.at(cell) == Place::Hole => ("hole", 4),
                Some(Side::White) => ("W", 11),
                Some(Side::Black) => ("B", 11),
                None => ("other", 11),
            };
            let _ = write!(
                svg,
                "<circle class=\"{class}{moved}\" cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>"
            );
            if let Place::Piece(name) = board.at(cell)
                && name != class
            {
                let (size, ink) = (
                    (28 / name.chars().count()).clamp(4, 12),
                    if class == "B" { " on-black" } else { "" },
                );
                let _ = write!(
                    svg,
                    "<text class=\"name{ink}\" style=\"font-size:{size}px\" x=\"{x}\" y=\"{}\">{}</text>",
                    y + size as i32 / 3,
                    escaped(name)
                );
            }
        }
        svg
    }

    fn arrow(&self, step: usize, code: u32, landing: usize, label: usize) -> String {
        let ((from, from_y), (to, to_y)) =
            (self.centre(self.decode(code).0 as usize - 1), self.centre(landing));
        let arc = if self.is_drawn_as_a_row() {
            format!(
                "<path class=\"arc\" d=\"M{from} 9C{from} -16 {to} -16 {to} -3\"/><path class=\"head\" d=\"M{to} 3l-4.5 -8h9z\"/>"
            )
        } else {
            // It bows to one side, and stops at the piece's edge.
            let (bend_x, bend_y) =
                ((from + to) / 2 + (to_y - from_y) / 2, (from_y + to_y) / 2 - (to - from) / 2);
            let short = 11.0 / f64::from(bend_x - to).hypot(f64::from(bend_y - to_y));
            let (end_x, end_y) = (
                to + (f64::from(bend_x - to) * short) as i32,
                to_y + (f64::from(bend_y - to_y) * short) as i32,
            );
            format!(
                "<path class=\"arc\" d=\"M{from} {from_y}Q{bend_x} {bend_y} {end_x} {end_y}\"/>"
            )
        };
        format!(
            "{arc}<text class=\"step\" x=\"-{}\" y=\"20\">{step}.</text><text class=\"move\" x=\"-8\" y=\"20\">{}</text>",
            label - 22,
            self.spell(code)
        )
    }
}

/// A user's text, as SVG shows it and never runs it.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

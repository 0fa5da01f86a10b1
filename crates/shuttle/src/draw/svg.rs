//! Draws a solution: a board for each move, in columns, on a card of its own so that it reads on any page.

use puzzle_text::xml_escaped;

use super::figure::{CELL, Figure, HEADING};
use super::limit::TooLargeToDraw;
use crate::rules::Game;

const MOST_MOVES: usize = 200;
const MOST_CELLS: usize = 31;

/// The room above a board for the arrow. Like all lengths here, it is in pixels.
const ARROW: usize = 18;
/// The room on the left of a board for its caption. A move of two cells takes a cell's width more.
const CAPTION: usize = 56;
const MARGIN: usize = 20;
/// A little more room above the first row of boards, and below the last.
const PADDING: usize = 2;

const STYLE: &str = "text{font-family:sans-serif;font-size:13px;fill:#57534e;text-anchor:end}\
.card{fill:#faf7f0;stroke:#d6d0c4}.tray{fill:#d9b98a}.hole{fill:#8a6a3f}\
.W{fill:#fff;stroke:#78716c}.B{fill:#1c1917;stroke:#1c1917}\
circle.moved{stroke:#d9480f;stroke-width:3}.arc{fill:none;stroke:#d9480f;stroke-width:2}.head{fill:#d9480f}.position{font-size:11px;text-anchor:middle}\
.move{font-weight:bold;font-size:15px;fill:#c2410c}.step{font-size:11px}\
.other{fill:#a5d8ff;stroke:#1c7ed6}.name{text-anchor:middle;fill:#1c1917}.on-black{fill:#fff}.band{fill:none;stroke:#d9b98a;stroke-width:30}";

impl Game {
    /// A picture of the start and of the board after each of `moves`, up to the first illegal one.
    ///
    /// # Errors
    /// If there are more than 200 moves, or 31 cells in a row.
    pub fn svg(&self, moves: impl IntoIterator<Item = u32>) -> Result<String, TooLargeToDraw> {
        let moves: Vec<u32> = moves.into_iter().take(MOST_MOVES + 1).collect();
        if moves.len() > MOST_MOVES || self.start.columns() > MOST_CELLS {
            return Err(TooLargeToDraw(format!("{MOST_MOVES} moves and {MOST_CELLS} cells")));
        }
        let page = Page::new(self, moves.len() + 1);
        let mut svg = page.opening(&self.start.to_string());
        let mut board = self.start.clone();
        svg += &page.panel(0, &page.figure.pieces(&board, None), START_CAPTION);
        for (code, step) in moves.into_iter().zip(1..) {
            let spelled = xml_escaped(&self.spell_on(&board, code));
            let Ok((landing, _)) = self.play(&mut board, code) else { break };
            let leaving = self.decode(code).0 as usize - 1;
            let pieces = page.figure.pieces(&board, Some(landing));
            let notes = page.figure.arrow(leaving, landing) + &page.caption(step, &spelled);
            svg += &page.panel(step, &pieces, &notes);
        }
        svg += "</svg>\n";
        Ok(svg)
    }
}

const START_CAPTION: &str = r#"<text x="-8" y="20">start</text>"#;

/// Where each board goes. Boards run down a column, and then down the next.
struct Page<'a> {
    figure: Figure<'a>,
    caption_width: usize,
    column_width: usize,
    row_height: usize,
    columns: usize,
    rows: usize,
}

impl<'a> Page<'a> {
    fn new(game: &'a Game, boards: usize) -> Self {
        let figure = Figure::new(game);
        let caption_width = if game.holes > 1 { CAPTION + CELL } else { CAPTION };
        let column_width = caption_width + figure.width() + MARGIN;
        let row_height = figure.height() + ARROW;
        let rows = rows_for(boards, column_width, row_height);
        let columns = boards.div_ceil(rows);
        Self { figure, caption_width, column_width, row_height, columns, rows }
    }

    /// All that comes before the first board.
    fn opening(&self, start: &str) -> String {
        let width = self.columns * self.column_width + MARGIN / 2;
        let height = self.rows * self.row_height + HEADING + MARGIN + 2 * PADDING;
        let start = xml_escaped(start);
        // The card's outline is one pixel wide, and must lie inside the picture.
        let card_width = width - 1;
        let card_height = height - 1;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>From {start}, move by move</title>
<style>{STYLE}</style>
<rect class="card" x="0.5" y="0.5" width="{card_width}" height="{card_height}" rx="12"/>
"#
        )
    }

    /// The board after `step` moves, in its place. The top board of each column has its cells numbered.
    fn panel(&self, step: usize, pieces: &str, notes: &str) -> String {
        let column = step / self.rows;
        let row = step % self.rows;
        let x = column * self.column_width + self.caption_width + MARGIN / 2;
        let y = row * self.row_height + HEADING + MARGIN + PADDING;
        let numbers = if row == 0 { self.figure.cell_numbers() } else { String::new() };
        format!("<g transform=\"translate({x} {y})\">{pieces}{numbers}{notes}</g>\n")
    }

    /// The move's number, and the move as an answer spells it.
    fn caption(&self, step: usize, spelled: &str) -> String {
        const STEP_WIDTH: usize = 22;
        let step_end = self.caption_width - STEP_WIDTH;
        let step = format!(r#"<text class="step" x="-{step_end}" y="20">{step}.</text>"#);
        format!(r#"{step}<text class="move" x="-8" y="20">{spelled}</text>"#)
    }
}

/// How many boards go in a column. The page takes the fewest columns that make it at least 4 wide to 3
/// high, so that it suits a slide.
fn rows_for(boards: usize, column_width: usize, row_height: usize) -> usize {
    for columns in 1..boards {
        let rows = boards.div_ceil(columns);
        if 3 * columns * column_width >= 4 * rows * row_height {
            return rows;
        }
    }
    1
}

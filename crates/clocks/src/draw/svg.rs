//! Draws a solution: a board for each move, on a card of its own so that it reads on any page.
//! Grids, and clocks of two positions, are drawn as lights, and the others as faces.

use puzzle_text::xml_escaped;

use super::cells::Cell;
use crate::Puzzle;
use crate::rules::Tiling;

const MOST_MOVES: usize = 100;
const MOST_CLOCKS: usize = 256;
const MOST_COLUMNS: usize = 32;

/// Rows of hexagons lie closer than rows of squares.
const HEXAGON_ROW: usize = 42;
/// The widest that a letter of a caption, or of a symbol, is likely to be.
const CAPTION_LETTER: usize = 9;
const SYMBOL_LETTER: usize = 6;
/// The side of a cell, the space round a board, and the height of its caption.
const CELL: usize = 48;
const GAP: usize = 28;
const CAPTION: usize = 24;
/// The room for a symbol below a face.
const SYMBOL_LINE: usize = 14;
const PAGE_WIDTH: usize = 1000;

const STYLE: &str = "text{font-family:sans-serif;font-size:15px;fill:#44403c;text-anchor:middle}\
.card{fill:#faf7f0;stroke:#d6d0c4}.value{font-size:10px}.move{font-weight:bold;fill:#c2410c}\
.face{fill:#fff;stroke:#78716c;stroke-width:1.5}.done{fill:#d3f9d8}\
.tick{stroke:#78716c;stroke-width:1.5}.hand{stroke:#1c1917;stroke-width:3;stroke-linecap:round}\
.on{fill:#ffd43b;stroke:#c99700}.off{fill:#44403c}.off-label{fill:#faf7f0}.turned{stroke:#e8590c;stroke-width:3.5}.pressed{fill:#e8590c}";

/// A picture that no one could read. The message gives the limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "too large to draw: the limit is {MOST_MOVES} moves and {MOST_CLOCKS} clocks, {MOST_COLUMNS} in a row"
)]
#[non_exhaustive]
pub struct TooLargeToDraw;

impl Puzzle<'_> {
    /// A picture of the start and of the board after each of `moves`, up to the first illegal one.
    ///
    /// # Errors
    /// If there are more than 100 moves, 256 clocks, or 32 clocks in a row.
    pub fn svg(&self, moves: &[u32]) -> Result<String, TooLargeToDraw> {
        let rules = self.rules;
        if moves.len() > MOST_MOVES
            || rules.clocks() > MOST_CLOCKS
            || rules.columns() > MOST_COLUMNS
        {
            return Err(TooLargeToDraw);
        }
        let sizes = self.sizes(moves);
        let panel_width = sizes.board_width + GAP;
        let panel_height = rules.rows(self.start).len() * sizes.row_height + CAPTION + GAP;
        let panels = moves.len() + 1;
        let down = rows_of_panels(panels, panel_width, panel_height);
        let across = panels.div_ceil(down);

        let mut svg = opening(across * panel_width + GAP, down * panel_height + GAP / 2);
        for step in 0..panels {
            let made = &moves[..step];
            let Ok(board) = self.replay(made) else { break };
            let x = step % across * panel_width + GAP;
            let y = step / across * panel_height + GAP / 2 + CAPTION;
            let panel = self.panel(&board, made, &sizes);
            svg += &format!("<g transform=\"translate({x} {y})\">{panel}</g>\n");
        }
        Ok(svg + "</svg>\n")
    }

    fn caption(&self, step: usize, code: u32) -> String {
        let opening = if self.rules.names().is_empty() { "move " } else { "" };
        format!("{step}. {opening}{}", self.rules.spell(code))
    }

    fn sizes(&self, moves: &[u32]) -> Sizes {
        let mut cell_width = CELL;
        let mut row_height = CELL;
        if self.rules.is_staggered() {
            row_height = HEXAGON_ROW;
        } else if let Some(symbols) = self.rules.symbols()
            && !self.has_lights()
        {
            let longest =
                symbols.names().iter().map(|name| name.chars().count()).fold(0, usize::max);
            cell_width = CELL.max((longest + 1) * SYMBOL_LETTER);
            row_height = CELL + SYMBOL_LINE;
        }
        let mut board_width = self.rules.columns().max(2) * cell_width;
        for (&code, step) in moves.iter().zip(1..) {
            board_width =
                board_width.max(self.caption(step, code).chars().count() * CAPTION_LETTER);
        }
        Sizes { cell_width, row_height, board_width }
    }

    fn has_lights(&self) -> bool {
        self.rules.tiling() != Tiling::Dials || self.rules.positions() == 2
    }

    /// The `board` that is left by the moves that have been `made`, under its caption.
    fn panel(&self, board: &[u16], made: &[u32], sizes: &Sizes) -> String {
        let rules = self.rules;
        // One plain text, since viewers disagree on how to centre one that has parts.
        let (class, caption) = match made.last() {
            Some(&code) => ("move", xml_escaped(&self.caption(made.len(), code))),
            None => ("start", "start".to_owned()),
        };
        let centre = sizes.board_width / 2;
        let mut svg = format!("<text class=\"{class}\" x=\"{centre}\" y=\"-8\">{caption}</text>");

        let last_move = made.last().and_then(|&code| rules.decode(code)).map(|last| last.number);
        for (row, places) in rules.rows(board).into_iter().enumerate() {
            let span = if rules.is_staggered() { places.len() } else { rules.columns() };
            let left = (sizes.board_width - span * sizes.cell_width) / 2;
            let y = row * sizes.row_height + CELL / 2;
            for (column, place) in places.into_iter().enumerate() {
                let Some((clock, position)) = place else { continue };
                let x = left + column * sizes.cell_width + sizes.cell_width / 2;
                let cell = self.cell(board, clock, position, last_move);
                svg += &format!("\n<g transform=\"translate({x} {y})\">{cell}</g>");
            }
        }
        svg
    }

    /// The `clock` of `board` that is seen at this `position`.
    fn cell(&self, board: &[u16], clock: usize, position: u16, last_move: Option<u32>) -> String {
        let rules = self.rules;
        let turns = last_move.and_then(|number| rules.turns(number)).unwrap_or_default();
        let cell = Cell {
            size: rules.sizes()[clock],
            position,
            symbol: rules
                .symbols()
                .map(|symbols| xml_escaped(&symbols.names()[usize::from(position)])),
            is_turned: turns.iter().any(|&(turned, _)| turned == clock),
        };
        if !self.has_lights() {
            return cell.face(board[clock] == self.goal(clock, board));
        }
        let is_pressed = rules.moves_are_cells() && last_move == Some(clock as u32 + 1);
        cell.light(rules.is_staggered(), is_pressed, rules.positions() > 2)
    }
}

/// What every panel of a picture measures.
struct Sizes {
    cell_width: usize,
    row_height: usize,
    /// It leaves room for the longest caption.
    board_width: usize,
}

/// In how many rows to lay so many `panels`: one if that fits a page, and otherwise as many as keep
/// the picture about as wide as a slide.
fn rows_of_panels(panels: usize, width: usize, height: usize) -> usize {
    for across in 1..panels {
        let down = panels.div_ceil(across);
        let fills_page = (across + 1) * width > PAGE_WIDTH;
        let is_wide = 9 * across * width >= 14 * down * height;
        if fills_page && is_wide {
            return down;
        }
    }
    1
}

/// The start of a picture of this size, with its card.
fn opening(width: usize, height: usize) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
         <title>The board after each move</title>\n<style>{STYLE}</style>\n\
         <rect class=\"card\" x=\"0.5\" y=\"0.5\" width=\"{}\" height=\"{}\" rx=\"12\"/>\n",
        width - 1,
        height - 1,
    )
}

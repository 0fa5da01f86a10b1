//! Draws a solution: a board for each move, on a card of its own so that it reads on any page.
//! Grids, and clocks of two positions, are drawn as lights, and the others as faces.

use std::f64::consts::TAU;
use std::fmt::Write;

use crate::rules::Tiling;
use crate::{Move, Puzzle};

const MOST_MOVES: usize = 100;
const MOST_CLOCKS: usize = 256;
/// Rows of hexagons lie closer than rows of squares.
const HEXAGON_ROW: usize = 42;
/// The widest that a letter of a caption, or of a symbol, is likely to be.
const CAPTION_LETTER: usize = 9;
const SYMBOL_LETTER: usize = 6;
const MOST_COLUMNS: usize = 32;
/// The side of a cell, the space round a board, and the height of its caption.
const CELL: usize = 48;
const GAP: usize = 28;
const CAPTION: usize = 24;
/// Faces with more positions than this show their value as a number, not by ticks.
const MOST_TICKS: u16 = 12;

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
        let (clocks, columns) = (self.rules.clocks(), self.rules.columns());
        if moves.len() > MOST_MOVES || clocks > MOST_CLOCKS || columns > MOST_COLUMNS {
            return Err(TooLargeToDraw);
        }
        let longest_caption = moves
            .iter()
            .zip(1..)
            .map(|(&code, step)| self.caption(step, code).chars().count())
            .max();
        let (cell_width, row_height) = self.cell_size();
        let board_width =
            (columns.max(2) * cell_width).max(longest_caption.unwrap_or(0) * CAPTION_LETTER);
        let rows = self.rules.rows(self.start).len();
        let (panel_width, panel_height) = (board_width + GAP, rows * row_height + CAPTION + GAP);
        // At least as wide as a slide's 16:9, and in one row if that fits a page.
        let panels = moves.len() + 1;
        let is_wide_enough = |&across: &usize| {
            (across + 1) * panel_width > 1000
                && 9 * across * panel_width >= 14 * panels.div_ceil(across) * panel_height
        };
        let down = panels.div_ceil((1..panels).find(is_wide_enough).unwrap_or(panels));
        let across = panels.div_ceil(down);
        let (width, height) = (across * panel_width + GAP, down * panel_height + GAP / 2);

        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
             <title>The board after each move</title>\n<style>{STYLE}</style>\n\
             <rect class=\"card\" x=\"0.5\" y=\"0.5\" width=\"{}\" height=\"{}\" rx=\"12\"/>\n",
            width - 1,
            height - 1,
        );
        for step in 0..panels {
            let Ok(board) = self.replay(&moves[..step]) else { break };
            let (x, y) = (
                step % across * panel_width + GAP,
                step / across * panel_height + GAP / 2 + CAPTION,
            );
            let panel = self.panel(&board, step, moves[..step].last().copied(), board_width);
            let _ = writeln!(svg, "<g transform=\"translate({x} {y})\">{panel}</g>");
        }
        Ok(svg + "</svg>\n")
    }

    fn caption(&self, step: usize, code: u32) -> String {
        let opening = if self.rules.names().is_empty() { "move " } else { "" };
        format!("{step}. {opening}{}", self.rules.spell(code))
    }

    /// A cell leaves room for its symbol below it.
    fn cell_size(&self) -> (usize, usize) {
        let names = self
            .rules
            .symbols()
            .iter()
            .flat_map(|symbols| symbols.names())
            .map(|name| name.chars().count())
            .max();
        match names {
            _ if self.rules.is_staggered() => (CELL, HEXAGON_ROW),
            Some(longest) if !self.has_lights() => {
                (CELL.max((longest + 1) * SYMBOL_LETTER), CELL + 14)
            }
            _ => (CELL, CELL),
        }
    }

    fn has_lights(&self) -> bool {
        self.rules.tiling() != Tiling::Dials || self.rules.positions() == 2
    }

    fn panel(&self, board: &[u16], step: usize, code: Option<u32>, width: usize) -> String {
        let (rules, (cell_width, row_height)) = (self.rules, self.cell_size());
        // One plain text, since viewers disagree on how to centre one that has parts.
        let (class, caption) = code.map_or(("start", "start".to_owned()), |code| {
            ("move", escaped(&self.caption(step, code)))
        });
        let mut svg =
            format!("<text class=\"{class}\" x=\"{}\" y=\"-8\">{caption}</text>", width / 2);
        let number = code.and_then(|code| rules.decode(code)).map(|Move { number, .. }| number);
        let turns = number.and_then(|number| rules.turns(number)).unwrap_or_default();
        for (row, places) in rules.rows(board).into_iter().enumerate() {
            let span = if rules.is_staggered() { places.len() } else { rules.columns() };
            for (column, place) in places.into_iter().enumerate() {
                let Some((index, value)) = place else { continue };
                let turned = if turns.iter().any(|turn| turn.0 == index) { " turned" } else { "" };
                let symbol =
                    rules.symbols().map(|symbols| escaped(&symbols.names()[usize::from(value)]));
                let cell = if self.has_lights() {
                    let is_pressed = rules.moves_are_cells() && number == Some(index as u32 + 1);
                    let label = (rules.positions() > 2)
                        .then(|| symbol.unwrap_or_else(|| value.to_string()));
                    light(rules.is_staggered(), value, turned, is_pressed, label)
                } else {
                    let label = symbol
                        .map(|symbol| format!("<text class=\"value\" y=\"33\">{symbol}</text>"));
                    face(
                        rules.sizes()[index],
                        value,
                        turned,
                        board[index] == self.goal(index, board),
                    ) + &label.unwrap_or_default()
                };
                let x = (width - span * cell_width) / 2 + column * cell_width + cell_width / 2;
                let _ = write!(
                    svg,
                    "\n<g transform=\"translate({x} {})\">{cell}</g>",
                    row * row_height + CELL / 2
                );
            }
        }
        svg
    }
}

/// A user's text, as SVG shows it and never runs it.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn light(
    is_hexagon: bool,
    value: u16,
    turned: &str,
    is_pressed: bool,
    label: Option<String>,
) -> String {
    let state = if value == 0 { "off" } else { "on" };
    let mut svg = match is_hexagon {
        true => format!(
            "<polygon class=\"{state}{turned}\" points=\"0,-24 21,-12 21,12 0,24 -21,12 -21,-12\"/>"
        ),
        false => format!(
            "<rect class=\"{state}{turned}\" x=\"-20\" y=\"-20\" width=\"40\" height=\"40\" rx=\"8\"/>"
        ),
    };
    if is_pressed {
        svg += if label.is_some() {
            "<circle class=\"pressed\" cy=\"13\" r=\"4\"/>"
        } else {
            "<circle class=\"pressed\" r=\"7\"/>"
        };
    }
    if let Some(label) = label {
        let size = (72 / label.chars().count().max(1)).clamp(6, 15);
        let _ = write!(
            svg,
            "<text class=\"{state}-label\" style=\"font-size:{size}px\" y=\"5\">{label}</text>"
        );
    }
    svg
}

fn face(size: u16, value: u16, turned: &str, is_done: bool) -> String {
    let point = |steps: u16, radius: f64| {
        let angle = TAU * f64::from(steps) / f64::from(size);
        // Adding 0 turns a rounded -0 into 0, so that every platform writes the same bytes.
        let tenths = |length: f64| (length * 10.0).round() / 10.0 + 0.0;
        format!("{} {}", tenths(radius * angle.sin()), tenths(-radius * angle.cos()))
    };
    let has_ticks = size <= MOST_TICKS;
    let tick = |steps| format!("M{}L{}", point(steps, 17.0), point(steps, 20.0));
    let ticks: String = (0..if has_ticks { size } else { 1 }).map(tick).collect();
    // The number goes in the half that the hand is not in.
    let hand_is_up = (4 * u32::from(value) / u32::from(size) + 1) % 4 < 2;
    let number = match has_ticks {
        true => String::new(),
        false => format!(
            "<text class=\"value\" y=\"{}\">{value}</text>",
            if hand_is_up { 14 } else { -6 }
        ),
    };
    format!(
        "<circle class=\"face{}{turned}\" r=\"21\"/><path class=\"tick\" d=\"{ticks}\"/>\
         <path class=\"hand\" d=\"M0 0L{}\"/><circle r=\"3\"/>{number}",
        if is_done { " done" } else { "" },
        point(value, 13.5),
    )
}

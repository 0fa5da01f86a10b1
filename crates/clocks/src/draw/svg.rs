//! Draws a solution: a board for each move, on a card of its own so that it reads on any page.
//! Two positions are drawn as lights, and more as clock faces.

use std::f64::consts::TAU;
use std::fmt::Write;

use crate::{Puzzle, Rules};

const MOST_MOVES: usize = 100;
const MOST_CLOCKS: usize = 256;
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
.on{fill:#ffd43b;stroke:#c99700}.off{fill:#44403c}.turned{stroke:#e8590c;stroke-width:3.5}.pressed{fill:#e8590c}";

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
        let (panel_width, panel_height) =
            (columns.max(2) * CELL + GAP, clocks.div_ceil(columns) * CELL + CAPTION + GAP);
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
            let panel = self.panel(&board, step, moves[..step].last().copied());
            let _ = writeln!(svg, "<g transform=\"translate({x} {y})\">{panel}</g>");
        }
        Ok(svg + "</svg>\n")
    }

    fn panel(&self, board: &[u16], step: usize, made: Option<u32>) -> String {
        let (rules, columns) = (self.rules, self.rules.columns());
        // One plain text, since viewers disagree on how to centre one that has parts.
        let (class, caption) = made
            .map_or(("start", "start".to_owned()), |made| ("move", format!("{step}. move {made}")));
        let mut svg = format!(
            "<text class=\"{class}\" x=\"{}\" y=\"-8\">{caption}</text>",
            columns * CELL / 2
        );
        let turns = made.and_then(|made| rules.turns(made)).unwrap_or_default();
        for (index, &value) in board.iter().enumerate() {
            let turned = if turns.iter().any(|turn| turn.0 == index) { " turned" } else { "" };
            let cell = match rules.positions() {
                2 => {
                    light(value, turned, rules.moves_are_cells() && made == Some(index as u32 + 1))
                }
                _ => face(rules, value, turned, value == self.goal(index)),
            };
            let (x, y) = (index % columns * CELL + CELL / 2, index / columns * CELL + CELL / 2);
            let _ = write!(svg, "\n<g transform=\"translate({x} {y})\">{cell}</g>");
        }
        svg
    }
}

fn light(value: u16, turned: &str, is_pressed: bool) -> String {
    let state = if value == 0 { "off" } else { "on" };
    let finger = if is_pressed { "<circle class=\"pressed\" r=\"7\"/>" } else { "" };
    format!(
        "<rect class=\"{state}{turned}\" x=\"-20\" y=\"-20\" width=\"40\" height=\"40\" rx=\"8\"/>{finger}"
    )
}

fn face(rules: &Rules, value: u16, turned: &str, is_done: bool) -> String {
    let point = |steps: u16, radius: f64| {
        let angle = TAU * f64::from(steps) / f64::from(rules.positions());
        // Adding 0 turns a rounded -0 into 0, so that every platform writes the same bytes.
        let tenths = |length: f64| (length * 10.0).round() / 10.0 + 0.0;
        format!("{} {}", tenths(radius * angle.sin()), tenths(-radius * angle.cos()))
    };
    let has_ticks = rules.positions() <= MOST_TICKS;
    let tick = |steps| format!("M{}L{}", point(steps, 17.0), point(steps, 20.0));
    let ticks: String = (0..if has_ticks { rules.positions() } else { 1 }).map(tick).collect();
    // The number goes in the half that the hand is not in.
    let hand_is_up = (4 * u32::from(value) / u32::from(rules.positions()) + 1) % 4 < 2;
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

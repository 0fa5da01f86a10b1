//! Draws sliding tiles. Slides in one line are one step, since a finger pushes them together.

use std::ops::Range;

use puzzle_draw::{CELL, Cue, Move, Point, Stage, Step, Storyboard, label, split_into_steps};

use super::hops::{Heading, Hop};
use crate::rules::{Game, Kind};

/// The width of the tray's rim.
const RIM: i32 = 5;
/// The colour of the tiles that belong in each row. More rows start again.
const ROW_COLOURS: [&str; 8] =
    ["#ffb8ad", "#ffdf8a", "#b4e6a6", "#a5d8f5", "#d5c2fa", "#ffcda0", "#9fe6d6", "#fbc0e0"];

/// Slides in one line.
#[doc(hidden)]
pub struct Push {
    /// The indexes of its moves.
    pub moves: Range<usize>,
    /// The index of the cell that each tile leaves.
    pub cells: Vec<usize>,
    /// The way that they go.
    pub heading: Heading,
    /// What to do, such as `10, 7, 3 left`.
    pub words: String,
    /// The moves in the game's notation.
    pub note: String,
}

impl Game {
    /// Whether its pieces slide any way into one hole, on a grid.
    #[doc(hidden)]
    pub fn is_drawn_as_tiles(&self) -> bool {
        let is_grid = self.start.shape().rows > 1;
        is_grid && self.holes == 1 && self.rules.max_jump == 0 && self.is_reversible()
    }

    /// The `moves` of tiles, as a finger makes them. The one numbered `wrong_move` stands alone.
    #[doc(hidden)]
    pub fn pushes(&self, moves: &[u32], wrong_move: Option<usize>) -> Vec<Push> {
        let (hops, _) = self.hops(moves);
        let push = |moves: Range<usize>| {
            let line = &hops[moves.clone()];
            Push {
                moves,
                cells: line.iter().map(|hop| hop.from).collect(),
                heading: line[0].heading,
                words: words(self, line),
                note: self.note_on(line),
            }
        };
        lines(&hops, wrong_move).into_iter().map(push).collect()
    }
}

fn lines(hops: &[Hop], wrong_move: Option<usize>) -> Vec<Range<usize>> {
    split_into_steps(hops, wrong_move, |a, b| a.heading == b.heading)
}

fn words(game: &Game, line: &[Hop]) -> String {
    let names: Vec<&str> = line.iter().map(|hop| game.name_of(hop.kind)).collect();
    format!("{} {}", names.join(", "), line[0].heading)
}

pub(super) fn draw(game: &Game, hops: &[Hop], wrong_move: Option<usize>) -> Storyboard {
    let shape = game.start.shape();
    let stage = stage(game);
    Storyboard {
        title: format!("Sliding tiles, {} × {}", shape.rows, shape.columns),
        legend: "Push the outlined tiles along the arrow.".to_owned(),
        steps: steps(game, &stage, hops, wrong_move),
        stage,
        wrong_move,
        ..Storyboard::default()
    }
}

fn stage(game: &Game) -> Stage {
    let shape = game.start.shape();
    let side = |cells: usize| cells as i32 * CELL + 2 * RIM;
    let middle = |cells_before: usize| RIM + cells_before as i32 * CELL + CELL / 2;
    let mut stage =
        Stage { size: Point { x: side(shape.columns), y: side(shape.rows) }, ..Stage::default() };
    for cell in 0..game.start.cells() {
        let centre = Point { x: middle(shape.column_of(cell)), y: middle(shape.row_of(cell)) };
        stage.places.push(centre);
    }
    game.add_tray(&mut stage, CELL / 2 + RIM, 11);
    game.add_pieces(&mut stage, |kind| tile(game, kind));
    stage
}

/// Of tiles that are alike, all have the colour of the first row that one belongs in.
fn tile(game: &Game, kind: Kind) -> String {
    let home = game.goal.iter().position(|&own| own == kind).unwrap_or_default();
    let colour = ROW_COLOURS[game.start.shape().row_of(home) % ROW_COLOURS.len()];
    let name = label("", game.name_of(kind), Point { x: 0, y: -1 }, 20, 36);
    format!(
        r#"<rect class="shadow" x="-22" y="-20" width="44" height="42" rx="7"/><rect fill="{colour}" x="-22" y="-22" width="44" height="42" rx="7"/>{name}"#
    )
}

fn steps(game: &Game, stage: &Stage, hops: &[Hop], wrong_move: Option<usize>) -> Vec<Step> {
    let first_move_of = |line: &[Hop]| Move {
        changes: vec![line[0].change()],
        times: 1,
        words: words(game, line),
        note: game.note_on(line),
        cue: Some(Cue { at: stage.places[line[0].to], art: arrow(line).into() }),
    };
    let step = |Range { start, end }| Step {
        moves: (start..end).map(|first| first_move_of(&hops[first..end])).collect(),
    };
    lines(hops, wrong_move).into_iter().map(step).collect()
}

/// An arrow in the hole, and an outline round the tiles of the `line`.
fn arrow(line: &[Hop]) -> String {
    let degrees = match line[0].heading {
        Heading::Down => 90,
        Heading::Left => 180,
        Heading::Up => 270,
        _ => 0,
    };
    let length = line.len() as i32 * CELL;
    let left = -length - CELL / 2;
    format!(
        r#"<g class="cue" transform="rotate({degrees})"><rect x="{left}" y="-24" width="{length}" height="48" rx="9"/><path d="M-24 0H10M1 -9l9 9l-9 9"/></g>"#
    )
}

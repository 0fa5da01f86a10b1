//! Draws round pieces on a line, a ring or a grid. Each move is a step.

use std::f64::consts::TAU;
use std::slice;

use puzzle_draw::{CELL, Cue, Move, Point, Stage, Step, Storyboard, label};

use super::hops::Hop;
use crate::rules::{Game, Kind, Side};

const PIECE_RADIUS: f64 = 19.0;
/// From the middle of a cell to the edge of the tray.
const TRAY_RADIUS: i32 = 26;
/// The room round the cells, for arrows and numbers.
const MARGIN: i32 = 26;
/// A longer row has only every fiftieth cell numbered, to keep its page small.
const MOST_NUMBERED: usize = 1000;

pub(super) fn draw(game: &Game, hops: &[Hop], wrong_move: Option<usize>) -> Storyboard {
    let title = if game.is_ring {
        "Pieces on a ring"
    } else if game.start.shape().rows > 1 {
        "Pieces on a grid"
    } else {
        "Shuttle Puzzle"
    };
    let stage = stage(game);
    Storyboard {
        title: title.to_owned(),
        legend: "Move the ringed piece along the arrow.".to_owned(),
        steps: steps(game, &stage, hops),
        stage,
        wrong_move,
        ..Storyboard::default()
    }
}

fn stage(game: &Game) -> Stage {
    let mut stage = if game.is_ring { ring(game) } else { grid(game) };
    // One path has a dot in every cell, which shows where no piece covers it. Each is a line of no length.
    let mut sockets = String::new();
    let mut pen = Point::default();
    for &place in &stage.places {
        sockets += &format!("m{} {}h0", place.x - pen.x, place.y - pen.y);
        pen = place;
    }
    stage.add_still(Point::default(), format!(r#"<path class="socket" d="M0 0{sockets}"/>"#));
    game.add_pieces(&mut stage, |kind| piece(game, kind));
    stage
}

/// A line has its numbers below it, and a grid has them in the corners of its cells.
fn grid(game: &Game) -> Stage {
    let shape = game.start.shape();
    let is_line = shape.rows == 1;
    let margin = if is_line { Point { x: 4, y: MARGIN } } else { Point { x: 8, y: 8 } };
    // A grid leaves more room between its pieces, for the numbers and the arrows.
    let pitch = if is_line { CELL } else { CELL + 10 };
    let span = |cells: usize| cells as i32 * pitch;
    let size = Point { x: span(shape.columns) + 2 * margin.x, y: span(shape.rows) + 2 * margin.y };
    let mut stage = Stage { size, ..Stage::default() };
    for cell in 0..game.start.cells() {
        let x = margin.x + span(shape.column_of(cell)) + pitch / 2;
        let y = margin.y + span(shape.row_of(cell)) + pitch / 2;
        stage.places.push(Point { x, y });
    }
    if is_line {
        game.add_tray(&mut stage, TRAY_RADIUS, TRAY_RADIUS);
        add_numbers(&mut stage, 12, |Point { x, y }| Point { x, y: y + TRAY_RADIUS + 12 });
    } else {
        game.add_tray(&mut stage, pitch / 2 + 6, 12);
        add_numbers(&mut stage, 9, |Point { x, y }| Point { x: x - 22, y: y - 22 });
    }
    stage
}

/// It starts at the top, and goes clockwise. Its numbers are outside.
fn ring(game: &Game) -> Stage {
    let cells = game.start.cells();
    let radius = (cells as f64 * f64::from(CELL + 12) / TAU).max(56.0).round();
    let middle = radius as i32 + TRAY_RADIUS + MARGIN;
    let centre = Point { x: middle, y: middle };
    let mut stage = Stage { size: Point { x: 2 * middle, y: 2 * middle }, ..Stage::default() };
    for cell in 0..cells {
        let angle = TAU * cell as f64 / cells as f64;
        stage.places.push(offset(centre, [angle.sin(), -angle.cos()], radius));
    }
    stage.add_still(centre, format!(r#"<circle class="band" r="{radius}"/>"#));
    let outside = f64::from(TRAY_RADIUS + 12);
    add_numbers(&mut stage, 12, |place| offset(place, direction(centre, place), outside));
    stage
}

/// Writes each cell's number in a font of this `size`, at the point that is `beside` its middle.
fn add_numbers(stage: &mut Stage, size: i32, beside: impl Fn(Point) -> Point) {
    let every = if stage.places.len() > MOST_NUMBERED { 50 } else { 1 };
    let mut numbers = String::new();
    for (&place, number) in stage.places.iter().zip(1..).skip(every - 1).step_by(every) {
        numbers += &label("faint", &number.to_string(), beside(place), size, CELL);
    }
    stage.add_still(Point::default(), numbers);
}

fn piece(game: &Game, kind: Kind) -> String {
    let (class, ink) = match game.referee().side_of(kind) {
        Some(Side::White) => ("white", ""),
        Some(Side::Black) => ("black", "on-dark"),
        None => ("neutral", ""),
    };
    let name = label(ink, game.name_of(kind), Point::default(), 16, 32);
    format!(
        r#"<circle class="shadow" cy="2" r="{PIECE_RADIUS}"/><circle class="{class}" r="{PIECE_RADIUS}"/>{name}"#
    )
}

fn steps(game: &Game, stage: &Stage, hops: &[Hop]) -> Vec<Step> {
    let step = |hop: &Hop| {
        let action = if hop.is_jump { "jumps" } else { "slides" };
        let made = Move {
            changes: vec![hop.change()],
            times: 1,
            words: format!("{} {action} {}", game.name_of(hop.kind), hop.heading),
            note: game.note_on(slice::from_ref(hop)),
            cue: Some(cue(stage, hop)),
        };
        Step { moves: vec![made] }
    };
    hops.iter().map(step).collect()
}

/// A ring round the piece, and an arrow from it to the hole. That of a jump bows upward or to the left.
fn cue(stage: &Stage, hop: &Hop) -> Cue {
    const RING_RADIUS: f64 = PIECE_RADIUS + 2.0;
    const BOW: f64 = 62.0;
    let at = stage.places[hop.from];
    let origin = Point::default();
    let hole = Point { x: stage.places[hop.to].x - at.x, y: stage.places[hop.to].y - at.y };
    let [across, down] = direction(origin, hole);
    let aside = if across - down > 0.0 { [down, -across] } else { [-down, across] };
    let midway = Point { x: hole.x / 2, y: hole.y / 2 };
    let bend = offset(midway, aside, if hop.is_jump { BOW } else { 0.0 });

    let start = offset(origin, direction(origin, bend), RING_RADIUS);
    let [back_x, back_y] = direction(hole, bend);
    let left_barb = offset(hole, [back_x - back_y, back_y + back_x], 7.0);
    let right_barb = offset(hole, [back_x + back_y, back_y - back_x], 7.0);
    let [start, bend, hole, left_barb, right_barb] =
        [start, bend, hole, left_barb, right_barb].map(|Point { x, y }| format!("{x} {y}"));
    let art = format!(
        r#"<g class="cue"><circle r="{RING_RADIUS}"/><path d="M{start}Q{bend} {hole}M{left_barb}L{hole}L{right_barb}"/></g>"#
    );
    Cue { at, art: art.into() }
}

/// The vector of length 1 that points `from` one point `to` another.
fn direction(from: Point, to: Point) -> [f64; 2] {
    let across = f64::from(to.x - from.x);
    let down = f64::from(to.y - from.y);
    let length = across.hypot(down);
    [across / length, down / length]
}

fn offset(Point { x, y }: Point, [across, down]: [f64; 2], times: f64) -> Point {
    Point { x: x + (across * times).round() as i32, y: y + (down * times).round() as i32 }
}

//! Draws one board in SVG: a line, a ring or a grid, with its top left corner at the origin.

use std::f64::consts::TAU;

use puzzle_text::xml_escaped;

use crate::rules::{Game, Place, Shape, Side, Tray};

/// The side of a cell. Like all lengths here, it is in pixels.
pub(super) const CELL: usize = 30;
/// The room above a row for the numbers of its cells.
pub(super) const HEADING: usize = 20;
const HALF_CELL: i32 = CELL as i32 / 2;
const PIECE_RADIUS: i32 = 11;
const HOLE_RADIUS: i32 = 4;

/// The geometry that all the boards of a game share.
pub(super) struct Figure<'a> {
    game: &'a Game,
    shape: &'a Shape,
}

#[derive(Clone, Copy)]
struct Point {
    x: i32,
    y: i32,
}

impl<'a> Figure<'a> {
    pub(super) fn new(game: &'a Game) -> Self {
        Self { game, shape: game.start.shape() }
    }

    pub(super) fn width(&self) -> usize {
        if self.game.is_ring { self.ring_diameter() } else { self.shape.columns * CELL }
    }

    pub(super) fn height(&self) -> usize {
        if self.game.is_ring { self.ring_diameter() } else { self.shape.rows * CELL }
    }

    /// The radius of the circle through the centres of a ring's cells. A circle is about six radii round.
    fn ring_radius(&self) -> usize {
        (self.game.start.cells() * CELL / 6).max(CELL)
    }

    fn ring_diameter(&self) -> usize {
        2 * self.ring_radius() + CELL
    }

    fn is_drawn_as_a_row(&self) -> bool {
        self.shape.rows == 1 && !self.game.is_ring
    }

    /// A ring starts at the top, and goes clockwise.
    fn centre(&self, cell: usize) -> Point {
        if self.game.is_ring {
            let angle = TAU * cell as f64 / self.shape.columns as f64;
            let radius = self.ring_radius() as f64;
            let x = (radius + radius * angle.sin()).round() as i32;
            let y = (radius - radius * angle.cos()).round() as i32;
            return Point { x: x + HALF_CELL, y: y + HALF_CELL };
        }
        let x = (self.shape.column_of(cell) * CELL) as i32;
        let y = (self.shape.row_of(cell) * CELL) as i32;
        Point { x: x + HALF_CELL, y: y + HALF_CELL }
    }

    /// The number of each cell: above a row, and else in the cell's top left corner.
    pub(super) fn cell_numbers(&self) -> String {
        let mut svg = String::new();
        for cell in 0..self.game.start.cells() {
            let Point { x, y } = self.centre(cell);
            let placement = if self.is_drawn_as_a_row() {
                format!(r#"x="{x}" y="-{HEADING}""#)
            } else {
                format!(r#"style="font-size:7px" x="{}" y="{}""#, x - 11, y - 9)
            };
            svg += &format!(r#"<text class="position" {placement}>{}</text>"#, cell + 1);
        }
        svg
    }

    /// The board with its pieces. The one in the cell `moved` is outlined.
    pub(super) fn pieces(&self, board: &Tray, moved: Option<usize>) -> String {
        let mut svg = self.background();
        for cell in 0..board.cells() {
            let centre = self.centre(cell);
            let Place::Piece(name) = board.at(cell) else {
                svg += &circle("hole", centre, HOLE_RADIUS);
                continue;
            };
            let side = self.game.referee().side_of(board.cells[cell]);
            let class = match side {
                Some(Side::White) => "W",
                Some(Side::Black) => "B",
                None => "other",
            };
            let outline = if moved == Some(cell) { " moved" } else { "" };
            svg += &circle(&format!("{class}{outline}"), centre, PIECE_RADIUS);
            // A white `W` and a black `B` are told by their colour alone.
            if name != class {
                svg += &name_label(name, side, centre);
            }
        }
        svg
    }

    fn background(&self) -> String {
        if self.game.is_ring {
            let middle = self.ring_diameter() / 2;
            let radius = self.ring_radius();
            return format!(r#"<circle class="band" cx="{middle}" cy="{middle}" r="{radius}"/>"#);
        }
        if self.shape.is_line() {
            let width = self.width();
            return format!(r#"<rect class="tray" width="{width}" height="{CELL}" rx="8"/>"#);
        }
        (0..self.game.start.cells()).map(|cell| square(self.centre(cell))).collect()
    }

    /// The path of a piece from one cell to another.
    pub(super) fn arrow(&self, from: usize, to: usize) -> String {
        let from = self.centre(from);
        let to = self.centre(to);
        if self.is_drawn_as_a_row() { arch(from.x, to.x) } else { bow(from, to) }
    }
}

fn circle(class: &str, Point { x, y }: Point, radius: i32) -> String {
    format!(r#"<circle class="{class}" cx="{x}" cy="{y}" r="{radius}"/>"#)
}

fn square(centre: Point) -> String {
    let x = centre.x - HALF_CELL;
    let y = centre.y - HALF_CELL;
    format!(r#"<rect class="tray" x="{x}" y="{y}" width="{CELL}" height="{CELL}"/>"#)
}

/// A piece's name, in a font that shrinks to keep a long name on the piece.
fn name_label(name: &str, side: Option<Side>, centre: Point) -> String {
    const ROOM: usize = 28;
    const SMALLEST_FONT: usize = 4;
    const LARGEST_FONT: usize = 12;
    let size = (ROOM / name.chars().count()).clamp(SMALLEST_FONT, LARGEST_FONT);
    let class = if side == Some(Side::Black) { "name on-black" } else { "name" };
    let x = centre.x;
    let baseline = centre.y + size as i32 / 3;
    let name = xml_escaped(name);
    format!(
        r#"<text class="{class}" style="font-size:{size}px" x="{x}" y="{baseline}">{name}</text>"#
    )
}

/// An arrow that rises above a row at `from`, and points down at `to`.
fn arch(from: i32, to: i32) -> String {
    let curve = format!(r#"<path class="arc" d="M{from} 9C{from} -16 {to} -16 {to} -3"/>"#);
    format!(r#"{curve}<path class="head" d="M{to} 3l-4.5 -8h9z"/>"#)
}

/// A curve that bows to one side, and stops at the edge of the piece at `to`.
fn bow(from: Point, to: Point) -> String {
    let bend = Point {
        x: (from.x + to.x) / 2 + (to.y - from.y) / 2,
        y: (from.y + to.y) / 2 - (to.x - from.x) / 2,
    };
    let back_x = f64::from(bend.x - to.x);
    let back_y = f64::from(bend.y - to.y);
    let scale = f64::from(PIECE_RADIUS) / back_x.hypot(back_y);
    let end = Point { x: to.x + (back_x * scale) as i32, y: to.y + (back_y * scale) as i32 };
    format!(
        r#"<path class="arc" d="M{} {}Q{} {} {} {}"/>"#,
        from.x, from.y, bend.x, bend.y, end.x, end.y
    )
}

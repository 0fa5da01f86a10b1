//! What the drawings of tiles and of round pieces share. Each piece is one value: the cell that it is in.

use puzzle_draw::{Change, Motion, Point, Stage, Value};

use super::hops::Hop;
use crate::rules::{Game, HOLE, Kind, Notation};

impl Game {
    /// The `hops` as an answer has them, with a word for what that means. Names stand in the words of a step already.
    pub(super) fn note_on(&self, hops: &[Hop]) -> String {
        let each: Vec<&str> = hops.iter().map(|hop| hop.spelled.as_str()).collect();
        match self.notation {
            Notation::Cells if self.holes > 1 => format!("cells {}", each.join(" ")),
            Notation::Cells => format!("from {}", each.join(" ")),
            Notation::Hole => format!("hole: {}", each.concat()),
            Notation::Runs if hops.len() > 1 => format!("{}{}", each[0], hops.len()),
            Notation::Piece | Notation::Runs => each.concat(),
            Notation::Names => String::new(),
        }
    }

    /// Lays the tray under the places of `stage`. It `reaches` so far from the middle of a cell.
    pub(super) fn add_tray(&self, stage: &mut Stage, reaches: i32, corner_radius: i32) {
        let places = stage.places.clone();
        // A tray with gaps is a square for each cell. They overlap, and rounder corners would leave notches.
        let has_gaps = self.start.shape().has_gaps();
        let cells_at_once = if has_gaps { 1 } else { places.len() };
        let corner_radius = if has_gaps { 2 } else { corner_radius };
        for cells in places.chunks(cells_at_once) {
            let first = cells[0];
            let last = cells[cells.len() - 1];
            let width = last.x - first.x + 2 * reaches;
            let height = last.y - first.y + 2 * reaches;
            let art = format!(
                r#"<rect class="tray" x="-{reaches}" y="-{reaches}" width="{width}" height="{height}" rx="{corner_radius}"/>"#
            );
            stage.add_still(first, art);
        }
    }

    /// Puts each piece on `stage`, which has its places already.
    pub(super) fn add_pieces(&self, stage: &mut Stage, art_of: impl Fn(Kind) -> String) {
        let size = self.start.cells();
        for (cell, &kind) in self.start.cells.iter().enumerate() {
            // A hole's value is never used. It keeps a piece's index that of its first cell.
            stage.values.push(Value { start: cell, size });
            if kind != HOLE {
                stage.add(Point::default(), cell, Motion::Glides, art_of(kind));
            }
        }
    }

    pub(super) fn name_of(&self, kind: Kind) -> &str {
        &self.start.names()[usize::from(kind) - 1]
    }
}

impl Hop {
    pub(super) fn change(&self) -> Change {
        Change { value: self.piece, by: self.to as i32 - self.from as i32 }
    }
}

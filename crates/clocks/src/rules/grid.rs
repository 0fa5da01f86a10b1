//! Lights Out in every shape. A grid only builds rules.

use super::builder::{Layout, RulesBuilder};
use super::error::{MAX_CLOCKS, RulesError, check_range, require};
use super::model::{Slot, Tiling};
use super::press::{Offset, Press};

/// A grid may have this many places for each light, counting the missing ones.
const PLACES_PER_LIGHT: usize = 4;

/// Lights in rows, with a move for each. Cells and moves are numbered in reading order, over the
/// cells that exist.
#[derive(Clone, Debug)]
#[must_use]
pub struct Grid {
    /// Whether each cell exists.
    rows: Vec<Vec<bool>>,
    tiling: Tiling,
    press: Option<Press>,
    wraps: bool,
}

impl Grid {
    /// The most places, the missing cells included.
    pub(crate) const MOST_PLACES: usize = PLACES_PER_LIGHT * MAX_CLOCKS;

    /// A rectangle.
    ///
    /// # Errors
    /// If there are no cells, or far more than [`MAX_CLOCKS`].
    pub fn new(rows: usize, columns: usize) -> Result<Self, RulesError> {
        Self::check_places(rows.saturating_mul(columns))?;
        Ok(Self {
            rows: vec![vec![true; columns]; rows],
            tiling: Tiling::Squares,
            press: None,
            wraps: false,
        })
    }

    /// Requires that a grid may have so many `places`, its missing cells included.
    fn check_places(places: usize) -> Result<(), RulesError> {
        if places == 0 || places > Self::MOST_PLACES {
            check_range("the number of lights", places, 1..=MAX_CLOCKS)?;
        }
        Ok(())
    }

    /// Rows of `side`, `side + 1`, …, `side` hexagons. A press steps a cell and its six neighbours.
    ///
    /// # Errors
    /// If there are no cells, or more than [`MAX_CLOCKS`].
    pub fn hexagon(side: usize) -> Result<Self, RulesError> {
        const LONGEST_SIDE: usize = 37;
        const { assert!(3 * LONGEST_SIDE * (LONGEST_SIDE - 1) < MAX_CLOCKS) };
        check_range("the hexagon's side", side, 1..=LONGEST_SIDE)?;
        let rows = (1..2 * side).map(|row| vec![true; 2 * side - 1 - row.abs_diff(side)]).collect();
        Ok(Self { rows, tiling: Tiling::Hexagons, press: None, wraps: false })
    }

    /// Takes out the cells at these `places`, counting all places in reading order from 0.
    pub fn without(mut self, places: &[usize]) -> Self {
        let mut cells: Vec<&mut bool> = self.rows.iter_mut().flatten().collect();
        for &place in places {
            if let Some(exists) = cells.get_mut(place) {
                **exists = false;
            }
        }
        self
    }

    /// What a press steps, in place of the cell and those beside, above and below it.
    pub fn press(self, press: Press) -> Self {
        Self { press: Some(press), ..self }
    }

    /// Whether the edges join. A press still steps a cell once at most.
    pub fn wrap(self, wraps: bool) -> Self {
        Self { wraps, ..self }
    }

    /// The rules for lights of so many `states`, still to be built.
    ///
    /// # Errors
    /// If there are no lights or more than [`MAX_CLOCKS`], or a hexagon wraps or has another press.
    pub fn rules(&self, states: usize) -> Result<RulesBuilder, RulesError> {
        let is_plain = self.press.is_none() && !self.wraps;
        require(is_plain || self.tiling == Tiling::Squares, || {
            "a hexagon has its own press, and does not wrap".to_owned()
        })?;
        let lights = self.rows.iter().flatten().filter(|&&exists| exists).count();
        check_range("the number of lights", lights, 1..=MAX_CLOCKS)?;

        let slots = self.slots();
        let offsets = self.offsets();
        let mut builder = RulesBuilder::new(&vec![states; lights]);
        for (row, cells) in self.rows.iter().enumerate() {
            for column in (0..cells.len()).filter(|&column| cells[column]) {
                let mut stepped = Vec::new();
                for &offset in &offsets {
                    if let Some(Slot::Clock(index)) = self.beside(&slots, row, column, offset) {
                        stepped.push(index as i32 + 1);
                    }
                }
                stepped.sort_unstable();
                stepped.dedup();
                builder = builder.listed_move(None, stepped);
            }
        }
        builder.layout = Layout::Drawn(slots, self.tiling);
        Ok(builder)
    }

    /// The rows, with the lights numbered in reading order.
    fn slots(&self) -> Vec<Vec<Slot>> {
        let mut rows = Vec::new();
        let mut next_light = 0;
        for cells in &self.rows {
            let mut row = Vec::new();
            for &exists in cells {
                if exists {
                    row.push(Slot::Clock(next_light));
                    next_light += 1;
                } else {
                    row.push(Slot::Gap);
                }
            }
            rows.push(row);
        }
        rows
    }

    /// On a hexagon, columns are counted along the lines that slope down to the left.
    fn offsets(&self) -> Vec<Offset> {
        const PLUS: [Offset; 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];
        if self.tiling == Tiling::Hexagons {
            return [&PLUS[..], &[(-1, -1), (1, 1)]].concat();
        }
        match &self.press {
            Some(press) => press.offsets(self.rows.len() as isize, self.rows[0].len() as isize),
            None => PLUS.to_vec(),
        }
    }

    /// The column of the first cell of `row`. In a hexagon's lower half it moves right row by row.
    fn first_column(&self, row: isize) -> isize {
        let middle_row = self.rows.len() as isize / 2;
        if self.tiling == Tiling::Hexagons { (row - middle_row).max(0) } else { 0 }
    }

    /// What is `down` and `right` of the cell at `index` in its `row`; `None` off the board.
    fn beside(
        &self,
        slots: &[Vec<Slot>],
        row: usize,
        index: usize,
        (down, right): Offset,
    ) -> Option<Slot> {
        let column = self.first_column(row as isize) + index as isize;
        let mut to_row = row as isize + down;
        let mut to_index = column + right - self.first_column(to_row);
        if self.wraps {
            to_row = to_row.rem_euclid(slots.len() as isize);
            to_index = to_index.rem_euclid(slots[0].len() as isize);
        }
        let row = slots.get(usize::try_from(to_row).ok()?)?;
        row.get(usize::try_from(to_index).ok()?).copied()
    }
}

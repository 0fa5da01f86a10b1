//! Lights Out in every shape. A grid only builds rules.

use std::str::FromStr;

use super::builder::{Layout, RulesBuilder};
use super::error::{MAX_CLOCKS, RulesError, check_range, require};
use super::model::{Slot, Tiling};

/// A grid may have this many places for each light, counting the missing ones.
const PLACES_PER_LIGHT: usize = 4;

/// The cells that a press steps.
///
/// It parses from `plus`, `cross`, `square`, `lines`, or a picture with odd sides, centred on the
/// pressed cell, such as `##./.#./#..`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Press(Reach);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Reach {
    /// Rows down and columns right.
    Offsets(Vec<(isize, isize)>),
    RowAndColumn,
}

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
    /// A rectangle.
    ///
    /// # Errors
    /// If there are no cells, or far more than [`MAX_CLOCKS`].
    pub fn new(rows: usize, columns: usize) -> Result<Self, RulesError> {
        let places = rows.saturating_mul(columns);
        if places == 0 || places > PLACES_PER_LIGHT * MAX_CLOCKS {
            check_range("the number of lights", places, 1..=MAX_CLOCKS)?;
        }
        Ok(Self {
            rows: vec![vec![true; columns]; rows],
            tiling: Tiling::Squares,
            press: None,
            wraps: false,
        })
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

    /// How many places each row has, the missing cells included.
    pub fn row_lengths(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(Vec::len)
    }

    /// Takes out the cells at these `places`, counting all places in reading order from 0.
    pub fn without(mut self, places: &[usize]) -> Self {
        let mut cells: Vec<&mut bool> = self.rows.iter_mut().flatten().collect();
        places
            .iter()
            .for_each(|&place| cells.get_mut(place).into_iter().for_each(|cell| **cell = false));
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
        let mut lights = 0;
        let mut slot = |&exists: &bool| {
            lights += usize::from(exists);
            if exists { Slot::Clock(lights - 1) } else { Slot::Gap }
        };
        let slots: Vec<Vec<Slot>> =
            self.rows.iter().map(|row| row.iter().map(&mut slot).collect()).collect();
        check_range("the number of lights", lights, 1..=MAX_CLOCKS)?;

        let (mut builder, offsets) = (RulesBuilder::new(&vec![states; lights]), self.offsets());
        for (row, cells) in self.rows.iter().enumerate() {
            for column in (0..cells.len()).filter(|&column| cells[column]) {
                let light =
                    |&offset: &(isize, isize)| match self.beside(&slots, row, column, offset)? {
                        Slot::Clock(index) => Some(index as i32 + 1),
                        _ => None,
                    };
                let mut stepped: Vec<i32> = offsets.iter().filter_map(light).collect();
                stepped.sort_unstable();
                stepped.dedup();
                builder = builder.listed_move(None, stepped);
            }
        }
        builder.layout = Layout::Drawn(slots, self.tiling);
        Ok(builder)
    }

    /// On a hexagon, columns are counted along the lines that slope down to the left.
    fn offsets(&self) -> Vec<(isize, isize)> {
        const PLUS: [(isize, isize); 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];
        let (height, width) = (self.rows.len() as isize, self.rows[0].len() as isize);
        match (&self.press, self.tiling) {
            (_, Tiling::Hexagons) => [&PLUS[..], &[(-1, -1), (1, 1)]].concat(),
            (None, _) => PLUS.to_vec(),
            (Some(Press(Reach::Offsets(offsets))), _) => offsets.clone(),
            (Some(Press(Reach::RowAndColumn)), _) => (-height..height)
                .map(|down| (down, 0))
                .chain((-width..width).map(|right| (0, right)))
                .collect(),
        }
    }

    fn beside(
        &self,
        slots: &[Vec<Slot>],
        row: usize,
        column: usize,
        (down, right): (isize, isize),
    ) -> Option<Slot> {
        let (height, width) = (slots.len() as isize, slots[0].len() as isize);
        let first_column = |row: isize| {
            if self.tiling == Tiling::Hexagons { (row - height / 2).max(0) } else { 0 }
        };
        let to_row = row as isize + down;
        let to_column = column as isize + first_column(row as isize) + right - first_column(to_row);
        let (row, column) = if self.wraps {
            (to_row.rem_euclid(height), to_column.rem_euclid(width))
        } else {
            (to_row, to_column)
        };
        slots.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
    }
}

impl FromStr for Press {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let picture = match &text.to_lowercase()[..] {
            "lines" => return Ok(Self(Reach::RowAndColumn)),
            "plus" => ".#./###/.#.",
            "cross" => "#.#/.#./#.#",
            "square" => "###/###/###",
            _ => text.trim(),
        };
        let rows: Vec<&str> = picture.split(['/', '\n']).map(str::trim).collect();
        let (height, width) = (rows.len(), rows[0].len());
        require(rows.iter().all(|row| row.bytes().all(|cell| b"#.".contains(&cell))), || {
            "expected plus, cross, square, lines, or a picture of # and . such as ##./.#./#.."
                .to_owned()
        })?;
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            return Err(RulesError::Invalid(format!(
                "row {} of the picture has {} cells, expected {width}",
                odd + 1,
                rows[odd].len()
            )));
        }
        require(height % 2 == 1 && width % 2 == 1, || {
            format!("the picture is {height} by {width}: its sides must be odd, to have a centre")
        })?;
        let marked = rows.iter().enumerate().flat_map(|(row, cells)| {
            cells.match_indices('#').map(move |(column, _)| (row, column))
        });
        let centred = |(row, column)| {
            (row as isize - height as isize / 2, column as isize - width as isize / 2)
        };
        Ok(Self(Reach::Offsets(marked.map(centred).collect())))
    }
}

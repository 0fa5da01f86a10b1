//! `--preset tiles[:RxC]`.

use shuttle::{Arrangement, MAX_TILE_CELLS, Tray};

/// With nothing to say otherwise, a new board is the 15-puzzle.
const USUAL_SHAPE: Size = Size { rows: 4, columns: 4 };

#[derive(Clone, Copy, Default)]
pub(crate) struct Preset {
    /// The shape of every board, if the flags give one.
    pub(super) shape: Option<Size>,
    /// The goal, unless that is given as a board.
    pub(crate) arrangement: Arrangement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Size {
    pub(super) fn cells(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }
}

impl Preset {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        const EXPECTED: &str =
            "expected tiles, or tiles:RxC for R rows and C columns, such as tiles:3x4";
        if text == "tiles" {
            return Ok(Self::default());
        }
        let size = text.strip_prefix("tiles:").ok_or(EXPECTED)?;
        let (rows, columns) = size.split_once(['x', 'X', '×']).ok_or(EXPECTED)?;
        let rows = rows.parse().map_err(|_| EXPECTED)?;
        let columns = columns.parse().map_err(|_| EXPECTED)?;
        let shape = Size { rows, columns };
        if rows < 2 || columns < 2 || shape.cells() > MAX_TILE_CELLS {
            return Err(format!(
                "tiles need at least 2 rows and 2 columns, and at most {MAX_TILE_CELLS} cells"
            ));
        }
        Ok(Self { shape: Some(shape), ..Self::default() })
    }

    /// Gives every board the shape of `goal`.
    pub(crate) fn fit_to(&mut self, goal: &Tray) {
        self.shape = Some(Size { rows: goal.cells() / goal.columns(), columns: goal.columns() });
    }

    /// The goal of tiles that are numbered from 1.
    pub(crate) fn numbered_goal(self) -> Tray {
        let shape = self.shape.unwrap_or(USUAL_SHAPE);
        let numbers: Vec<String> = (0..shape.cells()).map(|number| number.to_string()).collect();
        let words: Vec<&str> = numbers.iter().map(String::as_str).collect();
        let board = Tray::of_tiles(&words, shape.columns).expect("the shape has been checked");
        board.arranged(self.arrangement)
    }
}

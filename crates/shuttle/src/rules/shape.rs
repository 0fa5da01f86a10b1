//! Where the cells of a board lie, and the straight ways between them.
//!
//! A board is drawn in a rectangle of *places*, and each place is a *cell* or a gap. Both are counted from
//! 0 in reading order. `AB#/C_D` has six places and five cells, and `C` is in place 3 but in cell 2.

/// The outline of a board.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// The place of each cell. It is empty if there are no gaps, as each cell is then its own place.
    places: Vec<usize>,
}

/// Forward is white's way: right, or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// The direction of the straight way from one cell to another.
    #[inline]
    pub(super) fn between(from: usize, to: usize) -> Self {
        if from < to { Self::Forward } else { Self::Backward }
    }
}

/// A straight way from one cell to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) direction: Direction,
    /// How many cells lie between the two.
    pub(crate) passed: usize,
    /// How many places one step covers: 1 along a row, and a whole row's along a column.
    stride: usize,
}

impl Shape {
    /// A rectangle whose cells are at `places`, which ascend.
    pub(super) fn new(rows: usize, columns: usize, places: Vec<usize>) -> Self {
        let has_gaps = places.len() < rows * columns;
        Self { rows, columns, places: if has_gaps { places } else { Vec::new() } }
    }

    pub(crate) fn line(cells: usize) -> Self {
        Self { rows: 1, columns: cells, places: Vec::new() }
    }

    /// Whether it is one row with no gap.
    #[inline]
    pub(crate) fn is_line(&self) -> bool {
        self.rows == 1 && !self.has_gaps()
    }

    #[inline]
    pub(crate) fn has_gaps(&self) -> bool {
        !self.places.is_empty()
    }

    pub(crate) fn row_of(&self, cell: usize) -> usize {
        self.place_of(cell) / self.columns
    }

    pub(crate) fn column_of(&self, cell: usize) -> usize {
        self.place_of(cell) % self.columns
    }

    #[inline]
    fn place_of(&self, cell: usize) -> usize {
        if self.has_gaps() { self.places[cell] } else { cell }
    }

    /// `None` for a gap.
    #[inline]
    pub(super) fn cell_at(&self, place: usize) -> Option<usize> {
        if self.has_gaps() { self.places.binary_search(&place).ok() } else { Some(place) }
    }

    /// The way between two different cells, if they share a row or a column with no gap between them.
    pub(super) fn straight_way(&self, from: usize, to: usize) -> Option<Way> {
        let stride = if self.row_of(from) == self.row_of(to) {
            1
        } else if self.column_of(from) == self.column_of(to) {
            self.columns
        } else {
            return None;
        };
        let steps = self.place_of(from).abs_diff(self.place_of(to)) / stride;
        let direction = Direction::between(from, to);
        let way = Way { from, to, direction, passed: steps - 1, stride };
        let crosses_gap = self.cells_passed(way).count() < way.passed;
        if crosses_gap { None } else { Some(way) }
    }

    /// On a line whose ends join, the way between the same two cells that goes through the join.
    pub(super) fn other_way_round(&self, way: Way) -> Way {
        let direction = match way.direction {
            Direction::Forward => Direction::Backward,
            Direction::Backward => Direction::Forward,
        };
        let other_cells = self.columns - 2;
        Way { direction, passed: other_cells - way.passed, ..way }
    }

    /// The cells between the ends of `way`, in the order in which a piece passes them.
    pub(crate) fn cells_passed(&self, way: Way) -> impl Iterator<Item = usize> {
        (0..way.passed).filter_map(move |before| self.cell_at(self.place_along(way, before + 1)))
    }

    /// The place that is `steps` along `way`. Only a way round a ring goes past an end, and wraps.
    fn place_along(&self, way: Way, steps: usize) -> usize {
        let size = self.rows * self.columns;
        let start = self.place_of(way.from);
        let place = match way.direction {
            Direction::Forward => start + steps * way.stride,
            Direction::Backward => start + size - steps * way.stride,
        };
        if place < size { place } else { place - size }
    }
}

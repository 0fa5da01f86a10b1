//! The rectangle that tiles slide on, and its symmetries.

/// A set of cells, with a bit for each.
pub(super) type Cells = u64;

/// The cells of `set`, in ascending order.
pub(super) fn each_of(mut set: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(lowest)
    })
}

/// Where the hole goes. The tile that it changes places with goes the opposite way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Heading {
    #[default]
    Up,
    Left,
    Right,
    Down,
}

impl Heading {
    /// In the order of the cells that they lead to, which is the order of moves.
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];
}

/// A rectangle of at most 64 cells, and the cell where its hole belongs. The pattern databases depend on nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) hole_home: usize,
    first_column: Cells,
}

impl Grid {
    pub(super) fn new(rows: usize, columns: usize, hole_home: usize) -> Self {
        let first_column = (0..rows).map(|row| 1 << (row * columns)).sum();
        Self { rows, columns, hole_home, first_column }
    }

    pub(super) fn cells(&self) -> usize {
        self.rows * self.columns
    }

    pub(super) fn all(&self) -> Cells {
        Cells::MAX >> (Cells::BITS as usize - self.cells())
    }

    /// The homes of the tiles: every cell but the hole's.
    pub(super) fn homes(&self) -> Cells {
        self.all() & !(1 << self.hole_home)
    }

    pub(super) fn row_of(&self, cell: usize) -> usize {
        cell / self.columns
    }

    pub(super) fn column_of(&self, cell: usize) -> usize {
        cell % self.columns
    }

    pub(super) fn row(&self, row: usize) -> Cells {
        ((1 << self.columns) - 1) << (row * self.columns)
    }

    /// The number of steps from one cell to another.
    pub(super) fn distance(&self, from: usize, to: usize) -> usize {
        let down = self.row_of(from).abs_diff(self.row_of(to));
        let across = self.column_of(from).abs_diff(self.column_of(to));
        down + across
    }

    /// `None` at the edge.
    pub(super) fn neighbour(&self, cell: usize, heading: Heading) -> Option<usize> {
        each_of(self.shifted(1 << cell, heading)).next()
    }

    /// How many *edges* there are: pairs of cells that are beside each other.
    pub(super) fn edge_count(&self) -> usize {
        2 * self.cells() - self.rows - self.columns
    }

    /// The edges in the order of their numbers: those within the first row, those from it to the second, and so on.
    pub(super) fn edges(&self) -> Vec<[usize; 2]> {
        let mut edges = Vec::new();
        for row in 0..self.rows {
            for heading in [Heading::Right, Heading::Down] {
                let with_neighbour = |cell| Some([cell, self.neighbour(cell, heading)?]);
                edges.extend(each_of(self.row(row)).filter_map(with_neighbour));
            }
        }
        edges
    }

    /// The number of the edge between two cells that are beside each other.
    pub(super) fn edge_between(&self, one: usize, other: usize) -> usize {
        let first = one.min(other);
        let in_earlier_rows = self.row_of(first) * (2 * self.columns - 1);
        let is_within_row = one.abs_diff(other) == 1;
        let within_its_row = if is_within_row { 0 } else { self.columns - 1 };
        in_earlier_rows + within_its_row + self.column_of(first)
    }

    /// The cells that are one step from some cell of `set`.
    pub(super) fn beside(&self, set: Cells) -> Cells {
        let mut beside = 0;
        for heading in Heading::ALL {
            beside |= self.shifted(set, heading);
        }
        beside
    }

    fn shifted(&self, set: Cells, heading: Heading) -> Cells {
        match heading {
            Heading::Up => set >> self.columns,
            Heading::Left => (set & !self.first_column) >> 1,
            Heading::Right => (set << 1) & !self.first_column & self.all(),
            Heading::Down => (set << self.columns) & self.all(),
        }
    }

    /// The cells that can be reached from `cell` without entering a `blocked` one.
    pub(super) fn region(&self, cell: usize, blocked: Cells) -> Cells {
        let mut region = 1 << cell;
        loop {
            let grown = region | (self.beside(region) & !blocked);
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The symmetries that keep the hole's home in place. A board and its images under them are equally far from
    /// the goal. The first changes nothing.
    pub(super) fn mirrors(&self) -> impl Iterator<Item = Symmetry> {
        self.symmetries().filter(|symmetry| symmetry.cell(self, self.hole_home) == self.hole_home)
    }

    /// One of those that changes something, if there is one.
    pub(super) fn mirror(&self) -> Option<Symmetry> {
        self.mirrors().nth(1)
    }

    /// Every way to lay the rectangle on itself. The first changes nothing.
    pub(super) fn symmetries(&self) -> impl Iterator<Item = Symmetry> + use<> {
        let is_square = self.rows == self.columns;
        let all = (0..8).map(|bits| Symmetry {
            transposes: bits & 1 != 0,
            flips_rows: bits & 2 != 0,
            flips_columns: bits & 4 != 0,
        });
        all.filter(move |symmetry| is_square || !symmetry.transposes)
    }
}

/// A way to lay a grid on itself: it is transposed first, and then flipped. The default changes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Symmetry {
    transposes: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Symmetry {
    pub(super) fn cell(self, grid: &Grid, cell: usize) -> usize {
        let mut row = grid.row_of(cell);
        let mut column = grid.column_of(cell);
        if self.transposes {
            (row, column) = (column, row);
        }
        if self.flips_rows {
            row = grid.rows - 1 - row;
        }
        if self.flips_columns {
            column = grid.columns - 1 - column;
        }
        row * grid.columns + column
    }

    pub(super) fn cells(self, grid: &Grid, set: Cells) -> Cells {
        each_of(set).map(|cell| 1 << self.cell(grid, cell)).sum()
    }

    pub(super) fn edge(self, grid: &Grid, [one, other]: [usize; 2]) -> usize {
        grid.edge_between(self.cell(grid, one), self.cell(grid, other))
    }
}

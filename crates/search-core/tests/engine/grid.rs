//! Seeded square grids, with walls and costs.

pub(crate) type Cell = (i32, i32);

pub(crate) const CORNER: Cell = (0, 0);
const STRAIGHT: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [Cell; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Steps {
    /// Four ways, each for 1.
    Level,
    /// Four ways, for the 1 to 9 of the cell that is entered.
    Rough,
    /// Eight ways, for 10 or 14.
    Diagonal,
}

/// The goal is the corner across from `CORNER`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub(crate) width: i32,
    pub(crate) steps: Steps,
    pub(crate) percent_of_walls: u64,
    pub(crate) seed: u64,
}

impl Grid {
    pub(crate) const fn open(width: i32, steps: Steps) -> Self {
        Self { width, steps, percent_of_walls: 0, seed: 0 }
    }

    pub(crate) fn goal(&self) -> Cell {
        (self.width - 1, self.width - 1)
    }

    /// Each neighbour, with the cost of the step to it.
    pub(crate) fn next(&self, (x, y): Cell) -> Vec<(Cell, u32)> {
        let mut next = Vec::new();
        for (right, down) in STRAIGHT {
            let cell = (x + right, y + down);
            let cost = match self.steps {
                Steps::Level => 1,
                Steps::Rough => 1 + (self.luck(cell) / 100 % 9) as u32,
                Steps::Diagonal => 10,
            };
            next.push((cell, cost));
        }
        if matches!(self.steps, Steps::Diagonal) {
            next.extend(DIAGONAL.map(|(right, down)| ((x + right, y + down), 14)));
        }
        next.retain(|&(cell, _)| self.is_open(cell));
        next
    }

    /// Each neighbour, with the cost of the step from it.
    pub(crate) fn before(&self, cell: Cell) -> Vec<(Cell, u32)> {
        let mut before = Vec::new();
        for (neighbour, _) in self.next(cell) {
            let back = self.next(neighbour).into_iter().filter(|&(to, _)| to == cell);
            before.extend(back.map(|(_, cost)| (neighbour, cost)));
        }
        before
    }

    /// What the goal would cost with no walls, on the cheapest ground.
    pub(crate) fn estimate(&self, (x, y): Cell) -> u32 {
        let across = x.abs_diff(self.width - 1);
        let down = y.abs_diff(self.width - 1);
        match self.steps {
            Steps::Level | Steps::Rough => across + down,
            Steps::Diagonal => 10 * across.max(down) + 4 * across.min(down),
        }
    }

    fn is_open(&self, cell: Cell) -> bool {
        let (x, y) = cell;
        let is_inside = (0..self.width).contains(&x) && (0..self.width).contains(&y);
        let is_near_an_end = x + y < 3 || x + y > 2 * self.width - 5;
        is_inside && (is_near_an_end || self.luck(cell) % 100 >= self.percent_of_walls)
    }

    /// A number that looks random, by two of the multipliers of SplitMix64.
    fn luck(&self, (x, y): Cell) -> u64 {
        let place = (self.seed << 32).wrapping_add((y * self.width + x) as u64);
        let once = place.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (once ^ (once >> 31)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
    }
}

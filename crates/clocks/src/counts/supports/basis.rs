//! The equations modulo 2 or 3, solved for a basis among the moves.
//!
//! The moves of a basis can give the rows whatever they need, in just one way. The other moves are
//! *extra*: whatever counts they are given, the basis can make up for them.

use super::sets::MoveSet;

/// A count for each move, modulo 2 or 3. Modulo 2 a count of 1 is also -1, so the two sets are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    /// The moves whose count is 1.
    plus: MoveSet,
    /// The moves whose count is -1.
    minus: MoveSet,
}

#[derive(Clone, Debug)]
pub(super) struct Basis {
    pub(super) moves: MoveSet,
    /// For each row, the counts of the basis that add 1 to that row alone.
    units: Vec<Counts>,
    /// Counts that change nothing: an extra move, with the counts of the basis that undo it. Modulo 3
    /// each extra move has two entries side by side, for a count of 1 and of -1.
    pub(super) idle: Vec<Counts>,
}

/// Some counts, and what they add to each row.
struct Column {
    counts: Counts,
    values: Vec<u16>,
}

/// A column that is 0 in the row of every other pivot, but not in its own.
struct Pivot {
    row: usize,
    column: Column,
}

impl Basis {
    /// Goes through the moves in this `order`, and takes each that the earlier ones cannot stand in for.
    /// The extra moves keep that order in `idle`.
    pub(super) fn new(prime: u16, rows: &[Vec<u16>], order: &[usize]) -> Self {
        let mut moves = 0;
        let mut idle = Vec::new();
        let mut pivots: Vec<Pivot> = Vec::new();
        for &index in order {
            let mut column = Column::of_move(index, rows, prime);
            for pivot in &pivots {
                column.clear(pivot, prime);
            }
            let Some(row) = column.values.iter().position(|&value| value != 0) else {
                idle.push(column.counts);
                if prime == 3 {
                    idle.push(column.counts.negated());
                }
                continue;
            };
            let pivot = Pivot { row, column };
            for earlier in &mut pivots {
                earlier.column.clear(&pivot, prime);
            }
            pivots.push(pivot);
            moves |= 1 << index;
        }
        pivots.sort_by_key(|pivot| pivot.row);
        let units = pivots.iter().map(Pivot::unit).collect();
        Self { moves, units, idle }
    }

    /// The solution that makes no extra move, given what each row `needs`.
    pub(super) fn solve(&self, prime: u16, needs: &[u16]) -> Counts {
        let mut solution = Counts::default();
        for (need, &unit) in needs.iter().zip(&self.units) {
            for _ in 0..need % prime {
                solution = solution.add(unit, prime);
            }
        }
        solution
    }
}

impl Column {
    fn of_move(index: usize, rows: &[Vec<u16>], prime: u16) -> Self {
        let values = rows.iter().map(|row| row[index] % prime).collect();
        Self { counts: Counts::one_step(index, prime), values }
    }

    /// Adds `pivot` until this column is 0 in the pivot's row.
    fn clear(&mut self, pivot: &Pivot, prime: u16) {
        while self.values[pivot.row] != 0 {
            for (value, more) in self.values.iter_mut().zip(&pivot.column.values) {
                *value = (*value + more) % prime;
            }
            self.counts = self.counts.add(pivot.column.counts, prime);
        }
    }
}

impl Pivot {
    /// The counts that add 1 to its row.
    fn unit(&self) -> Counts {
        let Column { counts, values } = &self.column;
        if values[self.row] == 1 { *counts } else { counts.negated() }
    }
}

impl Counts {
    fn one_step(index: usize, prime: u16) -> Self {
        let plus = 1 << index;
        let minus = if prime == 2 { plus } else { 0 };
        Self { plus, minus }
    }

    fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus }
    }

    /// The moves whose count is not 0.
    #[inline(always)]
    pub(super) fn support(self) -> MoveSet {
        self.plus | self.minus
    }

    /// The support of the sum, without working the sum out: two counts cancel just when they are
    /// opposite.
    #[inline(always)]
    pub(super) fn support_of_sum(self, other: Self) -> MoveSet {
        (self.plus ^ other.minus) | (self.minus ^ other.plus)
    }

    #[inline(always)]
    pub(super) fn add(self, other: Self, prime: u16) -> Self {
        if prime == 2 {
            return Self { plus: self.plus ^ other.plus, minus: self.minus ^ other.minus };
        }
        let own_zeros = !self.support();
        let other_zeros = !other.support();
        // Modulo 3, a sum is 1 if it is 1 + 0, 0 + 1 or -1 + -1. The same holds with the signs changed.
        Self {
            plus: (self.plus & other_zeros) | (own_zeros & other.plus) | (self.minus & other.minus),
            minus: (self.minus & other_zeros)
                | (own_zeros & other.minus)
                | (self.plus & other.plus),
        }
    }
}

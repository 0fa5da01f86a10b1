//! Solves any board as a person would: one edge of the grid after another, until two by two are left.
//!
//! The tiles of an edge go home one at a time, and then stay. The last cannot come in by itself, as it would
//! have to push its neighbour out, so the last two go together. The solution is long, but it never fails.

use std::ops::Range;

use search_core::{Meter, Stopped, from_fn};

use super::board::{Board, Path};
use super::grid::{Cells, Grid, each_of};

/// The most tiles that go home together: the three of the last square.
const MOST_TOGETHER: usize = 3;

/// Some solution of `board`, which has one.
pub(super) fn solve(grid: &Grid, mut board: Board, meter: &mut Meter) -> Result<Path, Stopped> {
    let mut path = Path::new();
    let mut open = grid.all();
    for tiles in stages(grid) {
        for cell in bring_home(grid, &board, tiles, open, meter)? {
            board.slide(usize::from(cell));
            path.push(cell);
        }
        open &= !tiles;
    }
    Ok(path)
}

/// The sets of tiles that go home in turn.
fn stages(grid: &Grid) -> Vec<Cells> {
    let mut rows = 0..grid.rows;
    let mut columns = 0..grid.columns;
    let mut remaining = grid.homes();
    let mut stages = Vec::new();
    while rows.len() > 2 || columns.len() > 2 {
        let line = if rows.len() >= columns.len() {
            grid.row(take_end(&mut rows, grid.row_of(grid.hole_home)))
        } else {
            grid.column(take_end(&mut columns, grid.column_of(grid.hole_home)))
        };
        let mut edge = line & remaining;
        remaining &= !edge;
        while edge.count_ones() > 2 {
            let first = 1 << edge.trailing_zeros();
            stages.push(first);
            edge &= !first;
        }
        stages.push(edge);
    }
    stages.push(remaining);
    stages
}

/// Takes off `lines` an end that is not the hole's.
fn take_end(lines: &mut Range<usize>, of_hole: usize) -> usize {
    if lines.start == of_hole {
        lines.end -= 1;
        lines.end
    } else {
        lines.start += 1;
        lines.start - 1
    }
}

/// The cell of the hole, and those of the tiles that are watched. A spare entry is off the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Watched {
    hole: u8,
    cells: [u8; MOST_TOGETHER],
}

/// The fewest moves within the `open` cells that take `tiles` home.
fn bring_home(
    grid: &Grid,
    board: &Board,
    tiles: Cells,
    open: Cells,
    meter: &mut Meter,
) -> Result<Path, Stopped> {
    let mut start = Watched { hole: board.hole as u8, cells: [u8::MAX; MOST_TOGETHER] };
    let mut homes = start.cells;
    for (index, tile) in each_of(tiles).enumerate() {
        start.cells[index] = board.cell_of(tile) as u8;
        homes[index] = tile as u8;
    }
    let slides = |&Watched { hole, cells }: &Watched| {
        each_of(grid.beside(1 << hole) & open).map(move |next| {
            let next = next as u8;
            let cells = cells.map(|cell| if cell == next { hole } else { cell });
            (next, Watched { hole: next, cells })
        })
    };
    let puzzle = from_fn(slides, |watched| watched.cells == homes);
    let outcome = meter.nested().solve(&puzzle, start)?;
    meter.absorb(outcome.stats());
    Ok(outcome.into_moves().expect("each stage leaves room for the next"))
}

//! The 8-puzzle, searched from both ends. Every slide can be undone, and the engine is told so.

use search_core::{Predecessors, Puzzle, Search, Stopped, Structure};

/// The tiles in reading order; 0 is the blank.
type Board = [u8; 9];

const SOLVED: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];

struct EightPuzzle;

fn are_neighbours(a: usize, b: usize) -> bool {
    let rows_apart = (a / 3).abs_diff(b / 3);
    let columns_apart = (a % 3).abs_diff(b % 3);
    rows_apart + columns_apart == 1
}

impl Puzzle for EightPuzzle {
    type State = Board;
    /// The tile that slides.
    type Move = u8;

    fn successors(&self, board: &Board, mut emit: impl FnMut(u8, Board)) {
        let blank = board.iter().position(|&tile| tile == 0).expect("a board has a blank");
        for cell in (0..9).filter(|&cell| are_neighbours(cell, blank)) {
            let mut next = *board;
            next.swap(cell, blank);
            emit(board[cell], next);
        }
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == SOLVED
    }

    fn structure(&self) -> Structure {
        Structure::Reversible
    }
}

impl Predecessors for EightPuzzle {
    fn predecessors(&self, board: &Board, mut emit: impl FnMut(Board)) {
        self.successors(board, |_, before| emit(before));
    }
}

fn main() -> Result<(), Stopped> {
    let search = Search::new();
    let hardest = [8, 6, 7, 2, 5, 4, 3, 0, 1];
    let paths = search.shortest_paths_between(&EightPuzzle, hardest, SOLVED)?;
    println!("{} solutions of {} moves", paths.count(), paths.length().unwrap_or(0));
    println!("{:?}", search.solve_between(&EightPuzzle, hardest, SOLVED)?.moves());
    Ok(())
}

#[test]
fn its_claims_are_true() {
    search_core::audit_predecessors(&EightPuzzle, SOLVED, SOLVED, 5000).unwrap();
}

#[test]
fn its_census_is_oeis_a089473() {
    let published = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529,
        10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    assert_eq!(Search::new().census(&EightPuzzle, [SOLVED]).unwrap().layers(), published);
}

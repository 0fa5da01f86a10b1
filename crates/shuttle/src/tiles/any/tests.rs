//! Each way to finish an edge, on boards of every shape with the hole's home anywhere.

use proptest::prelude::*;
use search_core::Search;

use super::board::{Board, Cell};
use super::edges::solve;
use super::heuristic::{Heuristic, Score};

/// A board of at most so many cells, which can be solved.
fn boards(most_cells: usize) -> impl Strategy<Value = Board> {
    let shapes =
        (2..=most_cells / 2).prop_flat_map(move |rows| (Just(rows), 2..=most_cells / rows));
    let choices = prop::collection::vec(0..12usize, 0..4000);
    (shapes, any::<usize>(), choices).prop_map(|((rows, columns), home, choices)| {
        let cells = rows * columns;
        let tiles = (0..cells as Cell).collect();
        let hole_home = (home % cells) as Cell;
        let mut board =
            Board { rows, columns, tiles, hole_home, numbers: (0..cells as u32).collect() };
        for choice in choices {
            board.play(&[chosen_move(&board, choice)]);
        }
        board
    })
}

fn chosen_move(board: &Board, choice: usize) -> Cell {
    let cells: Vec<Cell> = board.neighbours(board.hole()).collect();
    cells[choice % cells.len()]
}

proptest! {
    #![proptest_config(test_kit::seeded(200))]

    #[test]
    fn a_board_is_solved_by_hand(board in boards(40)) {
        assert_solves(board, 0);
    }

    /// So narrow a beam often stalls, and leaves its edge to the next.
    #[test]
    fn a_board_is_solved_by_beams_of_any_width(board in boards(70), width in 1..12usize) {
        assert_solves(board, width);
    }

    #[test]
    fn the_heuristic_does_not_depend_on_the_way_to_a_board(board in boards(40)) {
        assert_two_ways_score_alike(&board.turned());
    }
}

fn assert_solves(mut board: Board, width: usize) {
    for cell in solve(&board, width, &mut Search::new().meter()).unwrap() {
        assert_eq!(board.distance(board.hole(), cell as Cell), 1);
        board.play(&[cell as Cell]);
    }
    assert_eq!(board.tiles, board.solved().tiles);
}

fn assert_two_ways_score_alike(board: &Board) {
    let board = Board { numbers: board.solved().numbers, ..board.clone() };
    let heuristic = Heuristic::for_top_row(&board, 16);
    let score_of_goal = |width| {
        let mut board = board.clone();
        let mut score: Score = 0;
        for cell in solve(&board, width, &mut Search::new().meter()).unwrap() {
            score += heuristic.change(&board.tiles, cell as Cell, board.hole());
            board.play(&[cell as Cell]);
        }
        score
    };
    assert_eq!(score_of_goal(0), score_of_goal(5));
    assert_eq!(score_of_goal(0) < 0, board.manhattan_distance() > 0);
}

//! The parts of the solver against obvious searches, at sizes of group and of round that a small board would
//! never earn.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;
use search_core::{Puzzle, Search, Weighted};

use super::beam::BeamPuzzle;
use super::board::{Board, Path};
use super::grid::{Cells, Grid, each_of};
use super::heuristic::{Heuristic, VIEWS};
use super::line_by_line;
use super::lookup::Lookup;
use super::round::Round;
use super::tree::{Node, Tree};
use crate::rules::MAX_CELLS;
use crate::wanted::Wanted;

/// A grid of at most so many cells, with the hole's home anywhere.
fn grids(most_cells: usize) -> impl Strategy<Value = Grid> {
    let shapes =
        (2..=most_cells / 2).prop_flat_map(move |rows| (Just(rows), 2..=most_cells / rows));
    (shapes, any::<usize>())
        .prop_map(|((rows, columns), home)| Grid::new(rows, columns, home % (rows * columns)))
}

/// Each picks one of the moves that there are.
fn choices(most: usize) -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0..12usize, most / 2..=most)
}

proptest! {
    #![proptest_config(test_kit::seeded(48))]

    #[test]
    fn each_database_has_its_groups_distances(grid in grids(10), size in 1..=4usize, choices in choices(200)) {
        assert_databases_are_exact(grid, size, &choices);
    }

    #[test]
    fn rounds_find_just_the_shortest_paths(grid in grids(8), size in 1..=7usize, choices in choices(120)) {
        assert_rounds_match_brute_force(grid, size, &choices);
    }

    #[test]
    fn each_view_has_each_tile_in_one_group(grid in grids(MAX_CELLS), size in 1..=2usize) {
        assert_views_split_the_tiles(grid, size);
    }

    #[test]
    fn line_by_line_solves_any_board(grid in grids(36), choices in choices(5000)) {
        assert_line_by_line_solves(grid, &choices);
    }

    #[test]
    fn the_beams_heuristic_does_not_depend_on_the_way_there(grid in grids(MAX_CELLS), choices in choices(200)) {
        assert_heuristic_is_kept_up(grid, &choices);
    }
}

fn solved(grid: &Grid) -> Board {
    let tiles = std::array::from_fn(|cell| if cell < grid.cells() { cell as u8 } else { 0 });
    Board { tiles, hole: grid.hole_home }
}

fn neighbours(grid: &Grid, cell: usize) -> Vec<usize> {
    (0..grid.cells()).filter(|&other| grid.distance(cell, other) == 1).collect()
}

/// The goal, and the board after each of the `choices`. No move undoes the last.
fn walk(grid: &Grid, choices: &[usize]) -> Vec<Board> {
    let mut boards = vec![solved(grid)];
    let mut behind = grid.hole_home;
    for (step, choice) in choices.iter().enumerate() {
        let mut board = boards[step];
        let mut cells = neighbours(grid, board.hole);
        cells.retain(|&cell| cell != behind);
        behind = board.hole;
        board.slide(cells[choice % cells.len()]);
        boards.push(board);
    }
    boards
}

fn scrambled(grid: &Grid, choices: &[usize]) -> Board {
    *walk(grid, choices).last().unwrap()
}

fn heuristic(grid: Grid, size: usize) -> Heuristic {
    Heuristic::build(grid, size.min(grid.cells() - 1), &mut Search::new().meter()).unwrap()
}

/// The cells of the tiles of a group, and that of the hole.
type Placing = (Vec<usize>, usize);

fn placing(board: &Board, group: Cells) -> Placing {
    (each_of(group).map(|tile| board.cell_of(tile)).collect(), board.hole)
}

/// How many slides of its own tiles `group` needs from each placing. Other tiles move for nothing.
fn true_distances(grid: &Grid, group: Cells) -> HashMap<Placing, usize> {
    let mut distances = HashMap::new();
    let mut queue = VecDeque::from([(placing(&solved(grid), group), 0)]);
    while let Some(((cells, hole), distance)) = queue.pop_front() {
        if distances.contains_key(&(cells.clone(), hole)) {
            continue;
        }
        for next in neighbours(grid, hole) {
            let moved = cells.iter().map(|&cell| if cell == next { hole } else { cell }).collect();
            if cells.contains(&next) {
                queue.push_back(((moved, next), distance + 1));
            } else {
                queue.push_front(((moved, next), distance));
            }
        }
        distances.insert((cells, hole), distance);
    }
    distances
}

fn assert_databases_are_exact(grid: Grid, size: usize, choices: &[usize]) {
    let heuristic = heuristic(grid, size);
    let boards = walk(&grid, choices);
    for database in (0..VIEWS).flat_map(|view| heuristic.of_view(view)) {
        let distances = true_distances(&grid, database.group);
        for board in &boards {
            let expected = distances[&placing(board, database.group)];
            assert_eq!(usize::from(database.locate(board).distance), expected);
        }
    }
}

/// Every shortest path from `board`, in ascending order, by the `distances` of whole boards.
fn shortest_paths(grid: &Grid, board: Board, distances: &HashMap<Placing, usize>) -> Vec<Path> {
    let distance = |board: &Board| distances[&placing(board, grid.homes())];
    if distance(&board) == 0 {
        return vec![Path::new()];
    }
    let mut paths = Vec::new();
    for cell in neighbours(grid, board.hole) {
        let mut next = board;
        next.slide(cell);
        if distance(&next) < distance(&board) {
            for rest in shortest_paths(grid, next, distances) {
                paths.push([vec![cell as u8], rest].concat());
            }
        }
    }
    paths
}

fn assert_rounds_match_brute_force(grid: Grid, size: usize, choices: &[usize]) {
    let board = scrambled(&grid, choices);
    let all = shortest_paths(&grid, board, &true_distances(&grid, grid.homes()));
    let length = all[0].len();
    let heuristic = heuristic(grid, size);
    let lookup = Lookup::new(&heuristic, board);
    assert!(lookup.bound() <= length);

    for (wanted, expected) in [(Wanted::Least, &all[..1]), (Wanted::All, &all[..])] {
        for expected_boards in [0, 20_000, u64::MAX] {
            let mut states = Vec::new();
            for threads in [1, 2] {
                let mut meter = Search::new().threads(threads).meter();
                let round = Round { lookup: &lookup, length, wanted, expected_boards };
                assert_eq!(round.run(&mut meter).unwrap(), expected);
                states.push(meter.stats().states());
            }
            assert_eq!(states[0], states[1]);
        }
    }
}

fn assert_views_split_the_tiles(grid: Grid, size: usize) {
    let heuristic = heuristic(grid, size);
    for view in 0..VIEWS {
        let groups = heuristic.of_view(view).iter().map(|database| database.group);
        let mut tiles: Vec<usize> = groups.flat_map(each_of).collect();
        tiles.sort_unstable();
        assert_eq!(tiles, each_of(grid.homes()).collect::<Vec<_>>());
    }
}

fn assert_line_by_line_solves(grid: Grid, choices: &[usize]) {
    let mut board = scrambled(&grid, choices);
    for cell in line_by_line::solve(&grid, board, &mut Search::new().meter()).unwrap() {
        assert_eq!(grid.distance(board.hole, cell.into()), 1);
        board.slide(cell.into());
    }
    assert_eq!(board, solved(&grid));
}

fn assert_heuristic_is_kept_up(grid: Grid, choices: &[usize]) {
    let puzzle = BeamPuzzle::new(grid);
    let boards = walk(&grid, choices);
    let mut scored = puzzle.start(boards[0]);
    for board in &boards[1..] {
        puzzle.successors(&scored.clone(), |cell, next| {
            if usize::from(cell) == board.hole {
                scored = next;
            }
        });
        assert_eq!(puzzle.estimate(&scored), puzzle.estimate(&puzzle.start(*board)));
        assert_eq!(puzzle.is_goal(&scored), *board == solved(&grid));
    }
}

/// With all tiles in one group the bound is the distance, so only the boards of shortest paths are kept.
#[test]
fn a_group_of_eight_knows_the_whole_8_puzzle() {
    let grid = Grid::new(3, 3, 8);
    let heuristic = heuristic(grid, 8);
    let mut board = solved(&grid);
    // 867/254/3_1 is one of the two boards that need 31 moves, and it has 40 such solutions.
    board.tiles[..9].copy_from_slice(&[7, 5, 6, 1, 4, 3, 2, 8, 0]);
    board.hole = 7;
    let lookup = Lookup::new(&heuristic, board);
    assert_eq!(lookup.bound(), 31);

    let mut tree = Tree::new(&lookup, Node::<16, 6>::start_of(&lookup).unwrap());
    let mut layer = 0..1;
    for moves_left in (1..=31).rev() {
        layer = tree.expand(layer, moves_left);
        assert!(layer.len() <= 40);
    }
    assert_eq!(layer.len(), 40);
}

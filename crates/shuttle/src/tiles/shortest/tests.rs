//! The parts of the solver against obvious searches, at sizes of group, of effort and of round that a small board would
//! never earn.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;
use search_core::Search;

use super::board::{Board, Path};
use super::exits::{Exits, Junction};
use super::expander::Expander;
use super::further;
use super::grid::{Cells, Grid, each_of};
use super::heuristic::Heuristic;
use super::lookup::Lookup;
use super::node::Node;
use super::partitions;
use super::round::Round;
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
    fn rounds_find_just_the_shortest_paths(
        grid in grids(8),
        size in 1..=7usize,
        effort in 0..4000u64,
        partitions in any::<[usize; 2]>(),
        choices in choices(120),
    ) {
        assert_rounds_match_brute_force(&heuristic(grid, size), partitions, effort, &choices);
    }

    #[test]
    fn each_partition_has_each_tile_in_one_group(grid in grids(MAX_CELLS), size in 1..=6usize) {
        assert_partitions_split_the_tiles(grid, size);
    }

    #[test]
    fn each_edge_has_its_place_in_the_list_as_its_number(grid in grids(MAX_CELLS)) {
        let numbers: Vec<usize> = grid.edges().into_iter().map(|[one, other]| grid.edge_between(other, one)).collect();
        prop_assert_eq!(numbers, (0..grid.edge_count()).collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(test_kit::seeded(4))]

    /// This is the smallest grid in which the hole can have four moves.
    #[test]
    fn long_sequences_are_pruned_soundly_at_3_by_3(
        home in 0..9usize,
        partitions in any::<[usize; 2]>(),
        choices in choices(400),
    ) {
        assert_rounds_match_brute_force(&heuristic(Grid::new(3, 3, home), 3), partitions, 50_000, &choices);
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

/// With every further partition.
fn heuristic(grid: Grid, size: usize) -> Heuristic {
    let size = size.min(grid.cells() - 1);
    let meter = &mut Search::new().meter();
    let mut heuristic = Heuristic::build(grid, size, meter).unwrap();
    heuristic.add(&further::partitions(&grid, size, &heuristic.partitions), meter).unwrap();
    heuristic
}

fn exits(grid: &Grid, wanted: Wanted, effort: u64) -> Exits {
    Exits::learn(grid, wanted, effort, &mut Search::new().meter()).unwrap()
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
    let last = heuristic.partitions.last().unwrap();
    for &group in heuristic.partitions[0].iter().chain(last) {
        let distances = true_distances(&grid, group);
        let (database, symmetry) = heuristic.of_group(group);
        for board in &boards {
            let entry = database.locate(&board.image(&grid, symmetry));
            assert_eq!(database.distance(entry), distances[&placing(board, group)]);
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

fn assert_rounds_match_brute_force(
    heuristic: &Heuristic,
    partitions: [usize; 2],
    effort: u64,
    choices: &[usize],
) {
    let grid = heuristic.grid;
    let board = scrambled(&grid, choices);
    let all = shortest_paths(&grid, board, &true_distances(&grid, grid.homes()));
    let length = all[0].len();
    let partitions = partitions.map(|index| index % heuristic.partitions.len());

    for (wanted, expected) in [(Wanted::Least, &all[..1]), (Wanted::All, &all[..])] {
        let exits = exits(&grid, wanted, effort);
        let lookup = Lookup::new(heuristic, partitions, &exits, board);
        assert!(lookup.bound() <= length);
        for expected_boards in [0, 20_000, u64::MAX] {
            let mut states = Vec::new();
            for threads in [1, 2] {
                let mut meter = Search::new().threads(threads).meter();
                let round = Round { lookup: &lookup, length, expected_boards };
                assert_eq!(round.run(&mut meter).unwrap(), expected);
                states.push(meter.stats().states());
            }
            assert_eq!(states[0], states[1]);
        }
    }
}

fn assert_partitions_split_the_tiles(grid: Grid, size: usize) {
    let first = partitions::first(&grid, size);
    // To improve hundreds of partitions of a larger grid would take seconds.
    let further =
        if grid.cells() <= 25 { further::partitions(&grid, size, &first) } else { Vec::new() };
    for partition in first.into_iter().chain(further) {
        assert!(partition.iter().all(|group| group.count_ones() as usize <= size));
        let mut tiles: Vec<usize> = partition.into_iter().flat_map(each_of).collect();
        tiles.sort_unstable();
        assert_eq!(tiles, each_of(grid.homes()).collect::<Vec<_>>());
    }
}

/// How many paths of so many `moves` the exits allow from a `junction`.
fn paths(exits: &Exits, junction: Junction, moves: usize) -> usize {
    if moves == 0 {
        return 1;
    }
    let allowed = &exits.at(junction)[..junction.exit_count()];
    allowed.iter().map(|exit| paths(exits, exit.junction, moves - 1)).sum()
}

/// From a corner of the 15-puzzle, 1,948 boards are ten moves away (Korf and Schultze, 2005).
#[test]
fn as_far_as_they_are_learnt_the_exits_leave_one_path_to_each_board() {
    let exits = exits(&Grid::new(4, 4, 0), Wanted::Least, 50_000);
    assert_eq!(paths(&exits, exits.at_start(0), 10), 1948);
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
    let exits = exits(&grid, Wanted::All, 0);
    let lookup = Lookup::new(&heuristic, [0, 1], &exits, board);
    assert_eq!(lookup.bound(), 31);

    let mut expander = Expander::new(&lookup);
    let mut layer = vec![Node::<9, 2, 8>::start_of(&lookup, 31).unwrap()];
    for _ in 0..31 {
        expander.expand(&layer.clone(), &mut layer);
        assert!(layer.len() <= 40);
    }
    assert_eq!(layer.len(), 40);
}

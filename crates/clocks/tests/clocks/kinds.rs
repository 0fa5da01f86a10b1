//! Every method against brute force, on every kind of rule, alone and mixed.

use std::collections::{BTreeMap, BTreeSet};

use clocks::{
    Amounts, Method, Move, Puzzle, Rules, RulesBuilder, Search, SolveError, Solver, Store,
};
use proptest::prelude::*;

use crate::brute;

/// The distance of every board that has one.
pub(crate) type Distances = BTreeMap<Vec<u16>, usize>;

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) sizes: Vec<usize>,
    pub(crate) turns: Vec<Vec<i32>>,
    pub(crate) amounts: Amounts,
    pub(crate) stops: bool,
    /// `None` for all alike.
    pub(crate) goal: Option<Vec<u16>>,
    pub(crate) start: Vec<u16>,
}

impl Case {
    pub(crate) fn rules(&self) -> Rules {
        let mut builder = RulesBuilder::new(&self.sizes).amounts(self.amounts).stops(self.stops);
        for turns in &self.turns {
            builder = builder.unnamed_move(turns);
        }
        builder.build().unwrap()
    }

    pub(crate) fn puzzle<'a>(&'a self, rules: &'a Rules, start: &'a [u16]) -> Puzzle<'a> {
        let puzzle = Puzzle::new(rules, start).unwrap();
        match &self.goal {
            Some(goal) => puzzle.with_goal(goal).unwrap(),
            None => puzzle.with_goal_all_alike(),
        }
    }

    pub(crate) fn full_turn(&self) -> i32 {
        (1..).find(|turn| self.sizes.iter().all(|&size| turn % size as i32 == 0)).unwrap()
    }

    /// In the order that breaks ties.
    fn moves(&self) -> Vec<Move> {
        let turn = self.full_turn();
        let amounts: Vec<i32> = match self.amounts {
            Amounts::Either if turn > 2 || self.stops => vec![1, -1],
            Amounts::Any => {
                let back = (1..=(turn - 1) / 2).map(|steps| -steps);
                (1..=turn / 2).chain(back).collect()
            }
            _ => vec![1],
        };
        let mut moves = Vec::new();
        for number in 1..=self.turns.len() as u32 {
            moves.extend(amounts.iter().map(|&steps| Move { number, steps }));
        }
        moves
    }

    /// `None` if a clock would pass a stop.
    fn after(&self, board: &[u16], made: Move) -> Option<Vec<u16>> {
        let turns = &self.turns[made.number as usize - 1];
        let mut after = Vec::new();
        for (clock, &value) in board.iter().enumerate() {
            let size = self.sizes[clock] as i32;
            let end = i32::from(value) + turns[clock] * made.steps;
            if self.stops && !(0..size).contains(&end) {
                return None;
            }
            after.push(end.rem_euclid(size) as u16);
        }
        Some(after)
    }

    fn goals(&self) -> BTreeSet<Vec<u16>> {
        if let Some(goal) = &self.goal {
            return [goal.clone()].into();
        }
        let smallest_size = *self.sizes.iter().min().unwrap() as u16;
        (0..smallest_size).map(|value| vec![value; self.sizes.len()]).collect()
    }

    pub(crate) fn distances(&self) -> Distances {
        let moves = self.moves();
        let mut distances = Distances::new();
        let mut layer = self.goals();
        let mut distance = 0;
        while !layer.is_empty() {
            let mut before = BTreeSet::new();
            for board in layer {
                for &made in &moves {
                    before.extend(self.after(&board, Move { steps: -made.steps, ..made }));
                }
                distances.insert(board, distance);
            }
            before.retain(|board| !distances.contains_key(board));
            layer = before;
            distance += 1;
        }
        distances
    }

    /// Every shortest solution whose moves come from `moves`, least first.
    fn solutions(&self, board: &[u16], moves: &[Move], distances: &Distances) -> Vec<Vec<Move>> {
        let Some(&distance) = distances.get(board) else { return Vec::new() };
        if distance == 0 {
            return vec![Vec::new()];
        }
        let mut solutions = Vec::new();
        for (index, &made) in moves.iter().enumerate() {
            let Some(next) = self.after(board, made) else { continue };
            if distances.get(&next) != Some(&(distance - 1)) {
                continue;
            }
            // Without stops, only one order of the same moves counts.
            let later_moves = if self.stops { moves } else { &moves[index..] };
            for rest in self.solutions(&next, later_moves, distances) {
                solutions.push([&[made], &rest[..]].concat());
            }
        }
        solutions
    }
}

pub(crate) fn cases() -> impl Strategy<Value = Case> {
    let size = || prop::sample::select(vec![2, 3, 4, 6]);
    let sizes = prop_oneof![
        prop::collection::vec(size(), 1..=3),
        (2..=5usize, 1..=3usize).prop_map(|(size, clocks)| vec![size; clocks])
    ];
    let kinds = [
        (Amounts::Forward, false),
        (Amounts::Either, false),
        (Amounts::Any, false),
        (Amounts::Forward, true),
        (Amounts::Either, true),
    ];
    (sizes, prop::sample::select(kinds.to_vec())).prop_flat_map(|(sizes, (amounts, stops))| {
        let turn = prop::sample::select(vec![0, 0, 0, 1, 1, 1, -1, 2, -3]);
        let turns = prop::collection::vec(prop::collection::vec(turn, sizes.len()), 0..=4);
        let board: Vec<_> = sizes.iter().map(|&size| 0..size as u16).collect();
        let goal = prop::option::weighted(0.7, board.clone());
        (turns, goal, board).prop_map(move |(turns, goal, start)| Case {
            sizes: sizes.clone(),
            turns,
            amounts,
            stops,
            goal,
            start,
        })
    })
}

proptest! {
    #![proptest_config(test_kit::seeded(900))]

    #[test]
    fn every_method_matches_brute_force(case in cases()) {
        assert_every_method_matches(&case);
    }
}

fn assert_every_method_matches(case: &Case) {
    /// Farther boards have too many solutions to list.
    const MOST_MOVES: usize = 7;
    let rules = case.rules();
    let distances = case.distances();
    let near_boards = distances.keys().filter(|board| distances[*board] <= MOST_MOVES);
    let far_board = near_boards.max_by_key(|board| distances[*board]).unwrap();

    let mut solver = Solver::new(&rules, &Search::new()).unwrap();
    for start in [&case.start, far_board] {
        let puzzle = case.puzzle(&rules, start);
        let expected = case.solutions(start, &case.moves(), &distances);
        for &method in Method::ALL {
            if case.stops && matches!(method, Method::Algebra | Method::Dfs | Method::Enumerate) {
                assert!(matches!(solver.solve(&puzzle, method), Err(SolveError::Unsupported(_))));
            } else {
                assert_method_finds(&mut solver, &puzzle, method, &expected);
            }
        }
    }
    for store in [Store::Hashed, Store::Dense] {
        let solver = Solver::new(&rules, &Search::new().store(store)).unwrap();
        let census = solver.census_for(&case.puzzle(&rules, &case.start)).unwrap();
        assert_eq!(census.layers(), brute::layers(distances.values().copied()));
        assert!(census.farthest().iter().all(|board| distances[board] == census.depth()));
    }
}

/// Requires the `expected` solutions, by each way to ask for them.
fn assert_method_finds(
    solver: &mut Solver<'_>,
    puzzle: &Puzzle<'_>,
    method: Method,
    expected: &[Vec<Move>],
) {
    let rules = puzzle.rules();
    let decoded = |codes: &[u32]| -> Vec<Move> {
        codes.iter().map(|&code| rules.decode(code).unwrap()).collect()
    };

    let (counted, count) = solver.count(puzzle, method).unwrap();
    assert_eq!(count, expected.len().into(), "{method}");
    let all = solver.solutions(puzzle, method).unwrap();
    assert_eq!(all.count(), expected.len().into(), "{method}");
    let listed: Vec<Vec<Move>> = all.iter().map(|codes| decoded(&codes)).collect();
    assert_eq!(listed, expected, "{method}");

    let exact = solver.solve(puzzle, method).unwrap();
    let any = solver.solve_any(puzzle, method).unwrap();
    for answer in [exact, any, counted] {
        assert_eq!(answer.moves().map(decoded).as_ref(), expected.first(), "{method}");
    }
    for codes in all.iter().take(3) {
        assert_eq!(puzzle.check(&codes), Ok(()));
        for code in codes {
            let read_back = rules.read_move(&rules.spell(code)).unwrap();
            assert_eq!(rules.code(read_back), Some(code));
        }
    }
}

#[test]
fn bad_rules_and_boards_have_a_kind_of_error() {
    use clocks::{BoardError, RulesError};

    assert!(matches!(Rules::from_toml("?"), Err(RulesError::Syntax(_))));
    assert!(matches!(Rules::new(1, 1, &[[1]]), Err(RulesError::OutOfRange { value: 1, .. })));
    assert!(matches!(Rules::new(1, 2, &[[2]]), Err(RulesError::NoSuchClock { clock: 2, .. })));

    let rules = Rules::new(2, 4, &[[1]]).unwrap();
    assert_eq!(Puzzle::new(&rules, &[0]), Err(BoardError::Length { found: 1, expected: 2 }));
    assert_eq!(Puzzle::new(&rules, &[0, 4]), Err(BoardError::Value { value: 4, positions: 4 }));
}

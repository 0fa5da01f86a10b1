//! Every method against brute force, on every kind of rule, alone and mixed.

use std::collections::{BTreeMap, BTreeSet};

use clocks::{Amounts, Method, Puzzle, Rules, RulesBuilder, Search, SolveError, Solver, Store};
use proptest::prelude::*;

/// A move's number and its steps.
type Made = (u32, i32);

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
        let builder = RulesBuilder::new(&self.sizes).amounts(self.amounts).stops(self.stops);
        self.turns
            .iter()
            .fold(builder, |builder, turns| builder.unnamed_move(turns))
            .build()
            .unwrap()
    }

    pub(crate) fn puzzle<'a>(&'a self, rules: &'a Rules, start: &'a [u16]) -> Puzzle<'a> {
        let puzzle = Puzzle::new(rules, start).unwrap();
        self.goal
            .as_ref()
            .map_or(puzzle.with_goal_all_alike(), |goal| puzzle.with_goal(goal).unwrap())
    }

    /// In the order that breaks ties.
    fn moves(&self) -> Vec<Made> {
        let turn =
            (1..).find(|turn| self.sizes.iter().all(|&size| turn % size as i32 == 0)).unwrap();
        let amounts: Vec<i32> = match self.amounts {
            Amounts::Either if turn > 2 || self.stops => vec![1, -1],
            Amounts::Any => {
                (1..=turn / 2).chain((1..=(turn - 1) / 2).map(|steps| -steps)).collect()
            }
            _ => vec![1],
        };
        (1..=self.turns.len() as u32)
            .flat_map(|number| amounts.iter().map(move |&steps| (number, steps)))
            .collect()
    }

    fn after(&self, board: &[u16], (number, steps): Made) -> Option<Vec<u16>> {
        let turned = |((&value, turn), &size): ((&u16, &i32), &usize)| {
            let end = i32::from(value) + turn * steps;
            (!self.stops || (0..size as i32).contains(&end))
                .then_some(end.rem_euclid(size as i32) as u16)
        };
        board.iter().zip(&self.turns[number as usize - 1]).zip(&self.sizes).map(turned).collect()
    }

    /// The distance of every board that has one.
    pub(crate) fn distances(&self) -> BTreeMap<Vec<u16>, usize> {
        let alike = || {
            (0..*self.sizes.iter().min().unwrap() as u16)
                .map(|value| vec![value; self.sizes.len()])
                .collect()
        };
        let mut layer: BTreeSet<Vec<u16>> =
            self.goal.clone().map_or_else(alike, |goal| [goal].into());
        let (mut distances, moves) = (BTreeMap::new(), self.moves());
        for distance in 0.. {
            distances.extend(layer.iter().map(|board| (board.clone(), distance)));
            let before = layer.iter().flat_map(|board| {
                moves.iter().filter_map(|&(number, steps)| self.after(board, (number, -steps)))
            });
            layer = before.filter(|board| !distances.contains_key(board)).collect();
            if layer.is_empty() {
                break;
            }
        }
        distances
    }

    /// Every shortest solution whose moves come from `moves`, least first.
    fn solutions(
        &self,
        board: &[u16],
        moves: &[Made],
        distances: &BTreeMap<Vec<u16>, usize>,
    ) -> Vec<Vec<Made>> {
        let Some(&distance @ 1..) = distances.get(board) else {
            return Vec::from_iter(distances.get(board).map(|_| Vec::new()));
        };
        let onward = |(index, &made): (usize, &Made)| {
            let next = self
                .after(board, made)
                .filter(|next| distances.get(next) == Some(&(distance - 1)))?;
            let rests =
                self.solutions(&next, if self.stops { moves } else { &moves[index..] }, distances);
            Some(rests.into_iter().map(move |rest| [&[made], &rest[..]].concat()))
        };
        moves.iter().enumerate().filter_map(onward).flatten().collect()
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
        let board = || Vec::from_iter(sizes.iter().map(|&size| 0..size as u16));
        (turns, prop::option::weighted(0.7, board()), board()).prop_map(
            move |(turns, goal, start)| Case {
                sizes: sizes.clone(),
                turns,
                amounts,
                stops,
                goal,
                start,
            },
        )
    })
}

proptest! {
    #![proptest_config(test_kit::seeded(900))]

    #[test]
    fn every_method_matches_brute_force(case in cases()) {
        let (rules, distances) = (case.rules(), case.distances());
        let mut solver = Solver::new(&rules, &Search::new())?;
        let decoded = |codes: &[u32]| Vec::from_iter(codes.iter().map(|&code| rules.decode(code).map(|made| (made.number, made.steps)).unwrap()));
        let far = distances.iter().filter(|(_, distance)| **distance <= 7).max_by_key(|(_, distance)| **distance).unwrap().0;
        for start in [&case.start, far] {
            let (puzzle, expected) = (case.puzzle(&rules, start), case.solutions(start, &case.moves(), &distances));
            for &method in Method::ALL {
                if case.stops && matches!(method, Method::Algebra | Method::Dfs | Method::Enumerate) {
                    prop_assert!(matches!(solver.solve(&puzzle, method), Err(SolveError::Unsupported(_))));
                    continue;
                }
                let ((counted, count), all) = (solver.count(&puzzle, method)?, solver.solutions(&puzzle, method)?);
                for answer in [solver.solve(&puzzle, method)?, solver.solve_any(&puzzle, method)?, counted] {
                    prop_assert_eq!(answer.moves().map(decoded), expected.first().cloned(), "{}", method);
                }
                prop_assert_eq!((count, all.count()), (expected.len().into(), expected.len().into()), "{}", method);
                prop_assert_eq!(&Vec::from_iter(all.iter().map(|codes| decoded(&codes))), &expected, "{}", method);
                for codes in all.iter().take(3) {
                    prop_assert_eq!(puzzle.check(&codes), Ok(()));
                    prop_assert!(codes.iter().all(|&code| rules.read_move(&rules.spell(code)).and_then(|made| rules.code(made)) == Some(code)));
                }
            }
        }
        let at = |distance| distances.values().filter(|&&own| own == distance).count() as u64;
        for store in [Store::Hashed, Store::Dense] {
            let census = Solver::new(&rules, &Search::new().store(store))?.census_for(&case.puzzle(&rules, &case.start))?;
            prop_assert_eq!(census.layers(), Vec::from_iter((0..).map(at).take_while(|&count| count > 0)));
            prop_assert!(census.farthest().iter().all(|board| distances[board] == census.depth()));
        }
    }
}

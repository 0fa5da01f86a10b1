//! `explain`, against brute force.

use clocks::{Explanation, Search, Solver};
use proptest::prelude::*;

use crate::kinds::{Case, Distances, cases};
use crate::sandbox;

proptest! {
    #![proptest_config(test_kit::seeded(1500))]

    #[test]
    fn every_claim_holds(case in cases()) {
        assert_every_claim_holds(&case);
    }
}

fn assert_every_claim_holds(case: &Case) {
    let rules = case.rules();
    let mut solver = Solver::new(&rules, &Search::new()).unwrap();
    let facts = solver.explain(&case.puzzle(&rules, &case.start)).unwrap();
    let distances = case.distances();
    assert_counts_hold(case, &facts, &distances);
    assert_idle_moves_change_nothing(case, &facts);
    assert_eq!(facts.near, mending_changes(case, &distances));
    assert_invariant_holds(case, &facts, &distances);
}

fn assert_counts_hold(case: &Case, facts: &Explanation, distances: &Distances) {
    assert_eq!(facts.boards, case.sizes.iter().product::<usize>().into());
    if !facts.lengths.is_empty() {
        assert_eq!(&facts.solutions * facts.goals, facts.lengths.len().into());
    }
    if case.stops {
        return;
    }
    assert_eq!(facts.solvable, distances.len().into());
    if let Some(shortest) = facts.lengths.first() {
        assert_eq!(*shortest, distances[&case.start]);
    }
    if case.goal.is_some() {
        let combinations = (case.full_turn() as u64).pow(case.turns.len() as u32);
        assert_eq!(&facts.solvable * &facts.solutions, combinations.into());
    }
}

fn assert_idle_moves_change_nothing(case: &Case, facts: &Explanation) {
    for counts in &facts.idle {
        assert!(counts.iter().any(|&count| count > 0));
        for (clock, &size) in case.sizes.iter().enumerate() {
            let each =
                counts.iter().zip(&case.turns).map(|(&count, turns)| count as i32 * turns[clock]);
            assert_eq!(each.sum::<i32>() % size as i32, 0);
        }
    }
}

/// Each clock and position that would give a solution to a board that has none.
fn mending_changes(case: &Case, distances: &Distances) -> Vec<(usize, u16)> {
    let mut changes = Vec::new();
    if distances.contains_key(&case.start) {
        return changes;
    }
    for (clock, &size) in case.sizes.iter().enumerate() {
        let mut board = case.start.clone();
        for position in 0..size as u16 {
            board[clock] = position;
            if distances.contains_key(&board) {
                changes.push((clock, position));
            }
        }
    }
    changes
}

fn assert_invariant_holds(case: &Case, facts: &Explanation, distances: &Distances) {
    let Some(invariant) = &facts.invariant else {
        let has_unlike_goals =
            case.goal.is_none() && case.sizes.iter().any(|&size| size != case.sizes[0]);
        assert!(distances.contains_key(&case.start) || case.stops || has_unlike_goals);
        return;
    };
    let sum = |board: &[u16]| {
        let terms = board.iter().zip(&invariant.weights).map(|(value, weight)| value * weight);
        terms.sum::<u16>() % invariant.modulus
    };
    assert_eq!(sum(&case.start), invariant.at_start);
    assert_ne!(invariant.at_start, invariant.at_goal);
    assert!(distances.keys().all(|board| sum(board) == invariant.at_goal));
}

#[test]
fn presentation() {
    let sandbox = sandbox();
    sandbox
        .write("switches", "clocks = 3\npositions = 2\nmoves = [[1, 2, 3], [1, 2, 3], [1, 2, 3]]");
    insta::assert_snapshot!(sandbox.transcript(&[
        "explain",
        "explain 9 9 12 6 6 6 6 3 6",
        "explain --preset lights-out:5x5",
        "explain --preset lights-out:4x4 --json",
        "explain --preset lights-out 10000 00000 00000 00000 00000",
        "explain --preset lights-out 10 --json",
        "explain --rules switches 111",
        "explain --preset lights-out:1x3:3 --stops --amounts either 011",
        "explain --preset rubiks-clock UR1+",
    ]));
}

#[test]
fn the_text_and_the_json_count_the_same_solutions() {
    // Every 3×3 board has one solution for all off, and one for all on.
    let sandbox = sandbox();
    let rules = "explain --preset lights-out:3x3 --to same";
    assert!(sandbox.run(rules).answer().contains("Each of those has 2 solutions"));
    assert!(sandbox.run(&format!("{rules} 110 100 000")).answer().contains("has 2 solutions"));
    for board in ["", "110 100 000"] {
        let json = sandbox.run(&format!("{rules} {board} --json")).answer();
        assert!(json.contains(r#""solutions":"2""#), "{json}");
    }
}

//! `explain`, against brute force.

use clocks::{Search, Solver};
use proptest::prelude::*;

use crate::kinds::cases;
use crate::sandbox;

proptest! {
    #![proptest_config(test_kit::seeded(1500))]

    #[test]
    fn every_claim_holds(case in cases()) {
        let (rules, distances) = (case.rules(), case.distances());
        let facts = Solver::new(&rules, &Search::new())?.explain(&case.puzzle(&rules, &case.start))?;
        prop_assert_eq!(&facts.boards, &case.sizes.iter().product::<usize>().into());
        if !case.stops {
            prop_assert_eq!(&facts.solvable, &distances.len().into());
            prop_assert!(facts.lengths.is_empty() || facts.lengths.first() == distances.get(&case.start));
        }
        if !case.stops && case.goal.is_some() {
            prop_assert_eq!(&facts.solvable * &facts.solutions, u64::from(rules.full_turn()).pow(rules.moves() as u32).into());
        }
        if !facts.lengths.is_empty() {
            prop_assert_eq!(&facts.solutions * facts.goals, facts.lengths.len().into());
        }
        for counts in &facts.idle {
            let turned = |clock: usize| counts.iter().zip(&case.turns).map(|(&count, turns)| count as i32 * turns[clock]).sum::<i32>();
            prop_assert!(counts.iter().any(|&count| count > 0) && (0..case.sizes.len()).all(|clock| turned(clock) % case.sizes[clock] as i32 == 0));
        }

        let is_solvable = distances.contains_key(&case.start);
        let changes = case.sizes.iter().enumerate().flat_map(|(clock, &size)| (0..size as u16).map(move |position| (clock, position)));
        let mends = |&(clock, position): &(usize, u16)| distances.contains_key(&[&case.start[..clock], &[position], &case.start[clock + 1..]].concat());
        prop_assert_eq!(&facts.near, &Vec::from_iter(changes.filter(|change| !is_solvable && mends(change))));
        let Some(invariant) = facts.invariant else {
            prop_assert!(is_solvable || case.stops || case.goal.is_none() && case.sizes.iter().any(|&size| size != case.sizes[0]));
            return Ok(());
        };
        let sum = |board: &[u16]| board.iter().zip(&invariant.weights).map(|(value, weight)| value * weight).sum::<u16>() % invariant.modulus;
        prop_assert!(sum(&case.start) == invariant.at_start && invariant.at_start != invariant.at_goal);
        prop_assert!(distances.keys().all(|board| sum(board) == invariant.at_goal));
    }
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

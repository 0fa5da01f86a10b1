//! Tries the solutions of the equations that begin cheaply first, which is quick if one is short.
//!
//! The kernel is given a basis in the shape of a `triangle`: each row ends at a move that no later row
//! changes. Say a turn is four steps, and three moves have the solution `3 2 1` and these rows:
//!
//! ```text
//! 1 0 1    ends at move 3
//! 2 1 0    ends at move 2
//! ```
//!
//! Multiples of the first row give move 3 any count, and then those of the second do so for move 2.
//! That decides move 1. A `pass` tries only the choices that cost at most some limit. With a limit of 0
//! that is `2 0 0`, of two moves. A shorter solution, or one as short, makes moves 2 and 3 at most twice
//! in all, so a pass with a limit of 2 ends the search: it has tried 6 of the 16 solutions.
//!
//! Unlike `pruning`, this serves turns of any length and any number of generators, and it rules out
//! short lengths as it goes.

mod pass;
mod triangle;

pub(crate) use pass::offer_shortest;
pub(crate) use triangle::Triangle;

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use search_core::Search;

    use super::*;
    use crate::budget::{Budget, Work};
    use crate::counts::combinations::enumerate;
    use crate::counts::shortest::{Shortest, Wanted};
    use crate::linear::Echelon;
    use crate::{Amounts, RulesBuilder};

    proptest! {
        #![proptest_config(test_kit::seeded(1500))]

        #[test]
        fn it_finds_what_trying_every_combination_does(
            sizes in prop::collection::vec(prop::sample::select(vec![2, 3, 4, 6, 8, 9, 12]), 1..=3),
            turns in prop::collection::vec([-4..=4, -4..=4, -4..=4], 0..=8),
            board in [0..72u16, 0..72u16, 0..72u16],
            amounts in prop::sample::select(vec![Amounts::Forward, Amounts::Either, Amounts::Any]),
        ) {
            assert_agrees(&sizes, &turns, &board, amounts);
        }
    }

    /// Moves are left out until there are no more combinations than this to try.
    const MOST_COMBINATIONS: u32 = 50_000;

    /// The planner gives it only rules with many solutions. These have few, but kernels of every shape.
    fn assert_agrees(sizes: &[usize], turns: &[[i32; 3]], board: &[u16], amounts: Amounts) {
        let mut builder = RulesBuilder::new(sizes).amounts(amounts);
        let full_turn = builder.clone().build().unwrap().full_turn();
        let most_moves = MOST_COMBINATIONS.ilog(full_turn);
        for turns in turns.iter().take(most_moves as usize) {
            builder = builder.unnamed_move(&turns[..sizes.len()]);
        }
        let rules = builder.build().unwrap();
        let board: Vec<_> =
            board.iter().zip(rules.sizes()).map(|(value, size)| value % size).collect();
        let mut meter = Search::new().meter();
        let mut expected = Shortest::new(&rules, Wanted::All);
        enumerate(&rules, board.clone(), &mut expected, &mut meter).unwrap();

        let echelon = Echelon::new(&rules, &mut meter).unwrap();
        let mut found = Shortest::new(&rules, Wanted::All);
        if let Some(counts) = echelon.solve(&board) {
            let mut budget = Budget::new(Work::MAX, &mut meter);
            let triangle = Triangle::new(&rules, &echelon.kernel, &mut budget).unwrap();
            offer_shortest(&triangle, &[&counts], &mut found, &mut budget).unwrap();
            assert!(found.ruled_out <= expected.length);
        }
        assert_eq!(found.take_sorted(), expected.take_sorted());
    }
}

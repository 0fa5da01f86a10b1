//! Move pruning, against every path of a small puzzle.

use std::collections::BTreeMap;

use proptest::prelude::*;
use search_core::{Limit, Pruning, Puzzle, Search, Spare};

const CARDS: usize = 4;
const CONTEXTS: usize = 3;
const LONGEST_PATH: usize = 6;

type Cards = [usize; CARDS];
type State = (usize, Cards);

/// By context, its moves. Each leads to a context, and takes the cards from these places.
#[derive(Debug)]
struct Shuffles(Vec<Vec<(usize, Cards)>>);

impl Puzzle for Shuffles {
    type State = State;
    type Move = ();

    fn successors(&self, &(context, cards): &State, mut emit: impl FnMut((), State)) {
        for &(next, places) in &self.0[context] {
            emit((), (next, places.map(|place| cards[place])));
        }
    }

    fn is_goal(&self, _: &State) -> bool {
        false
    }
}

fn shuffles() -> impl Strategy<Value = Shuffles> {
    let shuffle = (0..CONTEXTS, Just([0, 1, 2, 3]).prop_shuffle());
    prop::collection::vec(prop::collection::vec(shuffle, 0..=3), CONTEXTS).prop_map(Shuffles)
}

fn learn(puzzle: &Shuffles, search: &Search, spare: Spare, effort: u64) -> Result<Pruning, Limit> {
    let samples: Vec<State> = (0..CONTEXTS).map(|context| (context, [0, 1, 2, 3])).collect();
    let learnt = search.learn_pruning(puzzle, &samples, |state| state.0, spare, effort);
    learnt.map_err(|stopped| stopped.limit())
}

/// Every path from `start`, with the state that it ends at. The shorter, and then the lesser, come first.
fn every_path(puzzle: &Shuffles, start: State) -> Vec<(Vec<usize>, State)> {
    let mut paths = vec![(Vec::new(), start)];
    let mut index = 0;
    while index < paths.len() && paths[index].0.len() < LONGEST_PATH {
        let (path, end) = paths[index].clone();
        let mut ends = Vec::new();
        puzzle.successors(&end, |(), next| ends.push(next));
        for (step, next) in ends.into_iter().enumerate() {
            paths.push(([&path[..], &[step]].concat(), next));
        }
        index += 1;
    }
    paths
}

fn allows(pruning: &Pruning, context: usize, path: &[usize]) -> bool {
    path.iter().try_fold(context, |node, &step| pruning.after(node).nth(step).unwrap()).is_some()
}

/// A path that is to be spared is always allowed. Up to the length that was learnt, no other is.
fn assert_prunes(puzzle: &Shuffles, start: State, spare: Spare, effort: u64) {
    let pruning = learn(puzzle, &Search::new(), spare, effort).unwrap();
    let mut distances = BTreeMap::new();
    for (path, end) in every_path(puzzle, start) {
        let is_least = !distances.contains_key(&end);
        let is_shortest = *distances.entry(end).or_insert(path.len()) == path.len();
        let is_spared = if spare == Spare::LeastPath { is_least } else { is_shortest };
        if is_spared || path.len() <= pruning.longest() {
            assert_eq!(allows(&pruning, start.0, &path), is_spared, "{path:?}");
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn just_the_duplicates_are_refused(
        puzzle in shuffles(),
        start in (0..CONTEXTS, Just([0, 1, 2, 3]).prop_shuffle()),
        effort in 0..200u64,
    ) {
        assert_prunes(&puzzle, start, Spare::LeastPath, effort);
        assert_prunes(&puzzle, start, Spare::ShortestPaths, effort);
    }
}

/// Two swaps of other cards, which may come in either order, and each of which undoes itself.
fn two_swaps() -> Shuffles {
    Shuffles(vec![vec![(0, [1, 0, 2, 3]), (0, [0, 1, 3, 2])]; CONTEXTS])
}

#[test]
fn a_duplicate_is_refused_wherever_it_stands() {
    let pruning = learn(&two_swaps(), &Search::new(), Spare::LeastPath, 10).unwrap();
    assert_eq!(pruning.longest(), 2);
    assert!(allows(&pruning, 0, &[0, 1]));
    assert!(!allows(&pruning, 0, &[0, 1, 0]));
    assert!(!allows(&pruning, 0, &[0, 1, 1]));
}

#[test]
fn learning_keeps_to_the_limits() {
    let limit = |search| learn(&two_swaps(), &search, Spare::LeastPath, u64::MAX).unwrap_err();
    assert_eq!(limit(Search::new().max_states(5)), Limit::States(5));
    assert_eq!(limit(Search::new().max_memory(100)), Limit::Memory(100));
}

//! Every shortest path of a puzzle, or every cheapest, with its moves.
//!
//! A search keeps one of the states that are equal, and its moves may have other names than those of the
//! state that a path really comes to. If the heaps (1, 0) and (0, 1) are equal, the last move takes from
//! the first heap on one path, and from the second on another. No code can tell two equal states apart. So
//! a listing plays each path from its start, and asks the puzzle for the moves of the states that it meets.

use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::listing::Listing;
use crate::routes::Routes;
use crate::run::Path;
use crate::{Limit, Meter, Puzzle};

/// A puzzle whose type has been forgotten. Each move has a price, which is `()` if it has no cost.
pub(crate) trait Replay<S, M, Price>: Sync {
    fn each_move(&self, state: &S, emit: &mut dyn FnMut(M, S, Price));
}

impl<P: Puzzle> Replay<P::State, P::Move, ()> for P {
    fn each_move(&self, state: &P::State, emit: &mut dyn FnMut(P::Move, P::State, ())) {
        self.successors(state, |step, next| emit(step, next, ()));
    }
}

#[derive(Clone)]
pub(crate) struct BestPaths<'a, S, M, Price> {
    pub(crate) routes: Routes,
    /// The state of each node.
    pub(crate) states: Vec<S>,
    /// The move of each edge, as the search saw it.
    pub(crate) moves: Vec<(M, Price)>,
    /// `None` once the caller has said that those moves serve every path.
    pub(crate) puzzle: Option<&'a dyn Replay<S, M, Price>>,
}

// They never change the puzzle, so a panic can leave nothing of theirs half done.
impl<S: UnwindSafe, M: UnwindSafe, Price> UnwindSafe for BestPaths<'_, S, M, Price> {}
impl<S: RefUnwindSafe, M: RefUnwindSafe, Price> RefUnwindSafe for BestPaths<'_, S, M, Price> {}

/// A state of a path, after the move that led to it. A start has none.
type Arrival<S, M> = (Option<M>, S);

impl<S, M, Price> BestPaths<'_, S, M, Price> {
    pub(crate) fn count(&self) -> BigUint {
        self.routes.count().unwrap_or_else(|| {
            let mut listing = Listing::of_nodes(&self.routes);
            let mut paths = 0u64;
            while listing.advance_by_edges(&self.routes) {
                paths += 1;
            }
            paths.into()
        })
    }

    pub(crate) fn detach<'b>(self) -> BestPaths<'b, S, M, Price> {
        BestPaths { routes: self.routes, states: self.states, moves: self.moves, puzzle: None }
    }
}

impl<S: Clone + Eq + Hash, M, Price: Copy + PartialOrd> BestPaths<'_, S, M, Price> {
    /// The moves of each path: by start, and from each start least first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Vec<M>>
    where
        M: Clone,
    {
        let mut listing = self.listing();
        std::iter::from_fn(move || {
            let has_path =
                listing.advance(&self.routes, |node, (_, state), choices| match self.puzzle {
                    Some(puzzle) => self.add_real_moves(puzzle, node, state, choices),
                    None => self.add_stored_moves(node, choices),
                });
            let moves = listing.path().skip(1).map(|(step, _)| step.clone().expect("not a start"));
            has_path.then(|| moves.collect())
        })
    }

    /// The first path, as a part of the search.
    pub(crate) fn least(&self, meter: &mut Meter) -> Result<Option<Path<S, M>>, Limit> {
        let puzzle = self.puzzle.expect("only a caller detaches paths");
        let mut listing = self.listing();
        let mut time = Ok(());
        let has_path = listing.advance(&self.routes, |node, (_, state), choices| {
            if time.is_ok() {
                self.add_real_moves(puzzle, node, state, choices);
                time = meter.watch.count_state();
            }
        });
        time?;
        let (moves, states): (Vec<_>, _) = listing.into_path().unzip();
        Ok(has_path.then(|| Path { states, moves: moves.into_iter().flatten().collect() }))
    }

    fn listing(&self) -> Listing<Arrival<S, M>> {
        Listing::new(&self.routes, |start| (None, self.states[start].clone()))
    }

    /// Adds each move from `state` that is as good as an edge from `node`, whose state is equal to it.
    fn add_real_moves(
        &self,
        puzzle: &dyn Replay<S, M, Price>,
        node: usize,
        state: &S,
        choices: &mut Vec<(usize, Arrival<S, M>)>,
    ) {
        let mut ends = FxHashMap::default();
        for (edge, end) in self.routes.leaving(node) {
            let (_, price) = self.moves[edge];
            let (_, dearest) = ends.entry(&self.states[end]).or_insert((end, price));
            if price > *dearest {
                *dearest = price;
            }
        }
        puzzle.each_move(state, &mut |step, next, price| {
            if let Some(&(end, dearest)) = ends.get(&next)
                && price <= dearest
            {
                choices.push((end, (Some(step), next)));
            }
        });
    }

    fn add_stored_moves(&self, node: usize, choices: &mut Vec<(usize, Arrival<S, M>)>)
    where
        M: Clone,
    {
        for (edge, end) in self.routes.leaving(node) {
            let (step, _) = &self.moves[edge];
            choices.push((end, (Some(step.clone()), self.states[end].clone())));
        }
    }
}

//! Beam search: breadth first, but only the most promising states of each layer go on.

use std::cmp::Ordering;

use super::known::Known;
use super::replay::replay;
use super::sums::{Sum, add_estimate, add_move};
use super::tree::nodes_to;
use crate::puzzle::{heap_cost, try_successors};
use crate::run::{Account, Path};
use crate::{Cost, Limit, Meter, Outcome, Search, Stopped, Weighted, table};

/// The hash table's bucket for a candidate starts to load this many candidates before it is looked up.
const LOOKAHEAD: usize = 8;

impl Search {
    /// Finds some path to a goal where the cheapest is out of reach. Of the states at each depth it keeps
    /// only `width`: those whose cost and estimate add up to least. A wider beam takes longer, and mostly
    /// finds a cheaper path. Here an estimate may be too high.
    ///
    /// The path is the same on every run, but **an outcome with no path proves nothing**. It runs on one
    /// thread. It holds each state that it has kept, and at most 36 bytes beside it.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|to| ((), to));
    /// let plane = from_fn(steps, |&cell| cell == (300, 200))
    ///     .with_costs(|_, _, _| 1)
    ///     .with_estimate(|&(x, y)| (300 - x).abs() + (200 - y).abs());
    /// let outcome = Search::new().beam(&plane, (0, 0), 10)?;
    /// assert_eq!(outcome.moves().unwrap().len(), 500);
    /// assert!(outcome.stats().states() <= 10 * 500);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn beam<P: Weighted>(
        &self,
        puzzle: &P,
        start: P::State,
        width: usize,
    ) -> Result<Outcome<P::State, P::Move>, Stopped> {
        self.metered(|meter| {
            let mut beam = Beam::new(puzzle, width, meter);
            let path = match beam.find_goal(start)? {
                Some(goal) => Some(beam.trace(goal)?),
                None if beam.has_overflowed => return Err(Limit::CostOverflow),
                None => None,
            };
            Ok(Outcome { path, stats: meter.stats() })
        })
    }
}

struct Candidate<P: Weighted> {
    state: P::State,
    cost: P::Cost,
    /// The index of the kept state that it comes from.
    parent: u32,
}

struct Beam<'a, P: Weighted> {
    puzzle: &'a P,
    width: usize,
    meter: &'a mut Meter,
    account: Account,
    /// The start is the first, and the latest layer is the last.
    kept: Known<P::State>,
    /// One for each of those. The start is its own parent.
    parents: Vec<u32>,
    /// The cost of each state of the latest layer.
    layer: Vec<P::Cost>,
    /// The successors of that layer. One that is kept is taken out.
    candidates: Vec<Option<Candidate<P>>>,
    /// The cost and estimate of each candidate, and its index.
    ranking: Vec<(P::Cost, usize)>,
    /// What the kept states own on the heap, and what the candidates do.
    kept_heap_bytes: usize,
    candidates_heap_bytes: usize,
    /// Whether a candidate was left out because a sum is too large for its type.
    has_overflowed: bool,
}

impl<'a, P: Weighted> Beam<'a, P> {
    fn new(puzzle: &'a P, width: usize, meter: &'a mut Meter) -> Self {
        Self {
            puzzle,
            width,
            meter,
            account: Account::default(),
            kept: Known::new(),
            parents: Vec::new(),
            layer: Vec::new(),
            candidates: Vec::new(),
            ranking: Vec::new(),
            kept_heap_bytes: 0,
            candidates_heap_bytes: 0,
            has_overflowed: false,
        }
    }

    /// The index of the goal among the states that were kept.
    fn find_goal(&mut self, start: P::State) -> Result<Option<usize>, Limit> {
        self.keep(Candidate { state: start, cost: P::Cost::ZERO, parent: 0 })?;
        let mut depth = 0;
        while !self.layer.is_empty() {
            self.meter.go_to(depth)?;
            let first = self.parents.len() - self.layer.len();
            let layer = &self.kept.states()[first..];
            if let Some(goal) =
                self.meter.watch.position(layer, |state| self.puzzle.is_goal(state))?
            {
                return Ok(Some(first + goal));
            }
            for place in 0..self.layer.len() {
                self.expand(first + place, self.layer[place])?;
            }
            self.keep_the_best()?;
            depth += 1;
        }
        Ok(None)
    }

    /// Adds the successors of the kept state at index `parent` to the candidates.
    fn expand(&mut self, parent: usize, parent_cost: P::Cost) -> Result<(), Limit> {
        let Self { puzzle, meter, candidates, ranking, .. } = self;
        let from = &self.kept.states()[parent];
        try_successors(*puzzle, from, |step, state| {
            let sum = add_move(parent_cost, puzzle.cost(from, &step, &state))?;
            let total = match sum {
                Sum::Fits(cost) => add_estimate(cost, puzzle.estimate(&state))?,
                no_sum => no_sum,
            };
            let (Sum::Fits(cost), Sum::Fits(promise)) = (sum, total) else {
                self.has_overflowed |= matches!(total, Sum::TooLarge);
                return Ok(());
            };
            self.candidates_heap_bytes += heap_cost(*puzzle, &state);
            meter.push(ranking, (promise, candidates.len()))?;
            meter.push(candidates, Some(Candidate { state, cost, parent: parent as u32 }))
        })?;
        self.meter.watch.count_state()?;
        self.charge()
    }

    /// Makes the next layer. Of candidates that promise the same, the one that was found first wins.
    fn keep_the_best(&mut self) -> Result<(), Limit> {
        self.layer.clear();
        self.ranking.sort_by(|one, other| one.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal));
        for rank in 0..self.ranking.len() {
            if self.layer.len() == self.width {
                break;
            }
            if let Some(&(_, later)) = self.ranking.get(rank + LOOKAHEAD)
                && let Some(later) = &self.candidates[later]
            {
                self.kept.hash_and_prefetch(&later.state);
            }
            let (_, index) = self.ranking[rank];
            if let Some(candidate) = self.candidates[index].take() {
                self.keep(candidate)?;
            }
        }
        self.candidates.clear();
        self.ranking.clear();
        self.candidates_heap_bytes = 0;
        Ok(())
    }

    /// Adds `candidate` to the layer, unless it has been in one before.
    fn keep(&mut self, Candidate { state, cost, parent }: Candidate<P>) -> Result<(), Limit> {
        let heap_bytes = heap_cost(self.puzzle, &state);
        if self.kept.enter(table::hash(&state), state, self.meter)?.is_some() {
            return Ok(());
        }
        self.kept_heap_bytes += heap_bytes;
        self.meter.count(1)?;
        self.meter.push(&mut self.parents, parent)?;
        self.meter.push(&mut self.layer, cost)?;
        self.charge()
    }

    fn charge(&mut self) -> Result<(), Limit> {
        let kept = size_of_val(self.kept.states()) + size_of_val(&self.parents[..]);
        // The sort takes as much room again as the ranking.
        let in_hand = size_of_val(&self.layer[..])
            + size_of_val(&self.candidates[..])
            + 2 * size_of_val(&self.ranking[..]);
        let on_the_heap = self.kept_heap_bytes + self.candidates_heap_bytes;
        self.meter.raise(&mut self.account, kept + in_hand + on_the_heap)?;
        self.meter.tick(1)
    }

    fn trace(self, goal: usize) -> Result<Path<P::State, P::Move>, Limit> {
        let indexes = nodes_to(goal, |index| self.parents[index] as usize);
        let states: Vec<_> = indexes.into_iter().map(|index| &self.kept.states()[index]).collect();
        replay(self.puzzle, &states, self.meter)
    }
}

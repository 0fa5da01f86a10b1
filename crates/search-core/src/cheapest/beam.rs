//! Beam search: breadth first, but only the most promising states of each layer go on.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::sums::{add_estimate, add_move};
use crate::puzzle::{heap_cost, try_successors};
use crate::run::{Account, Path};
use crate::table::hash;
use crate::traceback::Trail;
use crate::{Cost, Limit, Meter, Outcome, Search, Stopped, Weighted};

/// What a hash takes in a set, at most: the set may be less than half full, and holds its old room too
/// while it grows.
const BYTES_IN_SET: usize = 32;

impl Search {
    /// Finds some path to a goal where the cheapest is out of reach. Of the states at each depth it keeps
    /// only `width`: those whose cost and estimate add up to least. A wider beam takes longer, and mostly
    /// finds a cheaper path. Here an estimate may be too high.
    ///
    /// The path is the same on every run, but **an outcome with no path proves nothing**. It runs on one
    /// thread. Beyond two layers, it holds at most 40 bytes for each state that it has kept.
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
    /// If a limit stops the search, or a cost is negative or NaN.
    pub fn beam<P: Weighted>(
        &self,
        puzzle: &P,
        start: P::State,
        width: usize,
    ) -> Result<Outcome<P::State, P::Move>, Stopped> {
        self.metered(|meter| {
            let mut beam = Beam::new(puzzle, width, meter);
            let path = match beam.find_goal(start.clone())? {
                Some(goal) => Some(beam.trace(start, goal)?),
                None => None,
            };
            Ok(Outcome { path, stats: meter.stats() })
        })
    }
}

/// How a state was reached: from which of the states that were kept, and by which of its moves.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    choice: u32,
}

struct Candidate<P: Weighted> {
    state: P::State,
    cost: P::Cost,
    link: Link,
}

struct Beam<'a, P: Weighted> {
    puzzle: &'a P,
    width: usize,
    meter: &'a mut Meter,
    account: Account,
    /// One for each state that was kept. The start's is the first, and those of `layer` are the last.
    links: Vec<Link>,
    /// The hashes of those states. Should two have one hash, a state is lost, as most are anyway.
    seen: FxHashSet<u64>,
    layer: Vec<Candidate<P>>,
    /// The successors of `layer`. One that is kept is taken out.
    candidates: Vec<Option<Candidate<P>>>,
    /// The cost and estimate of each candidate, and its index.
    ranking: Vec<(P::Cost, usize)>,
    /// What the states of `layer` and `candidates` own.
    heap_bytes: usize,
}

impl<'a, P: Weighted> Beam<'a, P> {
    fn new(puzzle: &'a P, width: usize, meter: &'a mut Meter) -> Self {
        Self {
            puzzle,
            width,
            meter,
            account: Account::default(),
            links: Vec::new(),
            seen: FxHashSet::default(),
            layer: Vec::new(),
            candidates: Vec::new(),
            ranking: Vec::new(),
            heap_bytes: 0,
        }
    }

    /// The index of the goal among the states that were kept.
    fn find_goal(&mut self, start: P::State) -> Result<Option<usize>, Limit> {
        let link = Link { parent: 0, choice: 0 };
        self.keep(Candidate { state: start, cost: P::Cost::ZERO, link })?;
        let mut depth = 0;
        while !self.layer.is_empty() {
            self.meter.go_to(depth)?;
            let first = self.links.len() - self.layer.len();
            if let Some(goal) = self.layer.iter().position(|kept| self.puzzle.is_goal(&kept.state))
            {
                return Ok(Some(first + goal));
            }
            for index in 0..self.layer.len() {
                let parent = u32::try_from(first + index).map_err(|_| Limit::Capacity)?;
                self.expand(index, parent)?;
            }
            self.keep_the_best()?;
            depth += 1;
        }
        Ok(None)
    }

    /// Adds the successors of one state of the layer to the candidates.
    fn expand(&mut self, index: usize, parent: u32) -> Result<(), Limit> {
        let Self { puzzle, meter, candidates, ranking, heap_bytes, .. } = self;
        let from = &self.layer[index];
        let mut choice = 0;
        try_successors(*puzzle, &from.state, |step, state| {
            let link = Link { parent, choice };
            choice += 1;
            let cost_of_move = puzzle.cost(&from.state, &step, &state);
            let Some(cost) = add_move(from.cost, cost_of_move)? else { return Ok(()) };
            let Some(promise) = add_estimate(cost, puzzle.estimate(&state))? else { return Ok(()) };
            *heap_bytes += heap_cost(*puzzle, &state);
            meter.push(ranking, (promise, candidates.len()))?;
            meter.push(candidates, Some(Candidate { state, cost, link }))
        })?;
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
            let (_, index) = self.ranking[rank];
            if let Some(candidate) = self.candidates[index].take() {
                self.keep(candidate)?;
            }
        }
        self.candidates.clear();
        self.ranking.clear();
        self.heap_bytes = self.layer.iter().map(|kept| heap_cost(self.puzzle, &kept.state)).sum();
        Ok(())
    }

    /// Adds `candidate` to the layer, unless it has been in one before.
    fn keep(&mut self, candidate: Candidate<P>) -> Result<(), Limit> {
        self.seen.try_reserve(1).map_err(|_| Limit::Allocation)?;
        if !self.seen.insert(hash(&candidate.state)) {
            return Ok(());
        }
        self.meter.count(1)?;
        self.meter.push(&mut self.links, candidate.link)?;
        self.meter.push(&mut self.layer, candidate)?;
        self.charge()
    }

    fn charge(&mut self) -> Result<(), Limit> {
        let kept = self.links.len() * (size_of::<Link>() + BYTES_IN_SET);
        // The sort takes as much room again as the ranking.
        let in_hand = size_of_val(&self.layer[..])
            + size_of_val(&self.candidates[..])
            + 2 * size_of_val(&self.ranking[..]);
        self.meter.raise(&mut self.account, kept + in_hand + self.heap_bytes)?;
        self.meter.tick(1)
    }

    /// Follows the links back from `goal`, and then plays their moves from the start.
    fn trace(self, start: P::State, goal: usize) -> Result<Path<P::State, P::Move>, Limit> {
        let mut choices = Vec::new();
        let mut index = goal;
        while index != 0 {
            self.meter.push(&mut choices, self.links[index].choice)?;
            index = self.links[index].parent as usize;
        }

        let mut trail = Trail::starting_at(start);
        for &choice in choices.iter().rev() {
            let mut successors = Vec::new();
            self.puzzle.successors(trail.end(), |step, state| successors.push((step, state)));
            let (step, state) = successors.swap_remove(choice as usize);
            trail.push(self.puzzle, step, state, self.meter)?;
        }
        trail.finish(self.meter)
    }
}

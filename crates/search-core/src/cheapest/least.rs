//! Finds the least of the cheapest paths, without expanding every state that ties.
//!
//! The best-first loop finds what a cheapest path costs. A *descent* then goes depth first in the order of
//! the moves, and drops whatever cannot finish at that cost. So the first goal that it meets ends the
//! least path. It tries a state again only if it has come there more cheaply.
//!
//! Say that S has moves to A, B and the goal G, which cost 1, 1 and 3. A is a dead end, and B has a move
//! to G for 2. The loop reaches G from S, and notes the way from B as a tie. Going back from G along
//! both ways shows that S and B are *promising*, and A is not. The descent goes to B, and then to G.
//!
//! On open ground the start's estimate is the true cost. So a first descent tries that before the loop has
//! run. If it fails, the loop goes on from the states that it has opened, and no work is lost.

use super::best_first::{BestFirst, Witness};
use super::budget::Budget;
use super::graph::Graph;
use super::open::Order;
use super::sums::{add_estimate, add_move, cheaper_of, is_within};
use super::ties::FewTies;
use super::tree::{Candidate, Tree};
use crate::puzzle::SAME_MOVES;
use crate::run::{Account, Path};
use crate::traceback::Trail;
use crate::{Cost, Limit, Meter};

/// The least cheapest path.
pub(crate) struct Solution<G: Graph> {
    pub(crate) path: Path<G::State, G::Move>,
    pub(crate) cost: G::Cost,
}

pub(super) struct Least<G: Graph> {
    pub(super) graph: G,
    pub(super) search: BestFirst<G::State, G::Cost>,
    ties: FewTies,
    /// How many of the first known states are starts.
    starts: usize,
    /// For each state, whether a descent is to try it if it comes there at the known cost.
    is_promising: Vec<bool>,
    /// The moves that the descent has made from its start.
    path: Vec<Step<G::Move>>,
    /// The moves still to try, the next one last.
    choices: Vec<Choice<G::State, G::Move, G::Cost>>,
    /// What their states own on the heap.
    heap_bytes: usize,
    account: Account,
}

/// A move of the path, with the index of the state that it leads to.
struct Step<M> {
    step: M,
    to: usize,
}

/// A move that has not been tried.
struct Choice<S, M, C> {
    step: M,
    candidate: Candidate<S, C>,
    /// How many moves of the path come before it.
    depth: u32,
}

impl<G: Graph> Least<G> {
    pub(super) fn new(
        mut graph: G,
        starts: impl IntoIterator<Item = G::State>,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let search = BestFirst::from_starts(&mut graph, starts, Order::AnyTies, meter)?;
        Ok(Self {
            graph,
            starts: search.tree.nodes.len(),
            search,
            ties: FewTies::new(),
            is_promising: Vec::new(),
            path: Vec::new(),
            choices: Vec::new(),
            heap_bytes: 0,
            account: Account::default(),
        })
    }

    fn tree(&self) -> &Tree<G::State, G::Cost> {
        &self.search.tree
    }

    /// `None` if there is no path. If only paths that cost more than `most` are left, that is an error.
    pub(super) fn solve(
        &mut self,
        most: Option<G::Cost>,
        meter: &mut Meter,
    ) -> Result<Option<Solution<G>>, Limit> {
        if let Some(solution) = self.descend_at_the_estimate(most, meter)? {
            return Ok(Some(solution));
        }
        let Some(goal) = self.search.next_goal(&mut self.graph, most, &mut self.ties, meter)?
        else {
            return self.search.limit_met(most).map_or(Ok(None), Err);
        };
        self.descend_at_the_cost_of(goal, meter).map(Some)
    }

    /// Looks for a path that costs no more than the least estimate of a start.
    fn descend_at_the_estimate(
        &mut self,
        most: Option<G::Cost>,
        meter: &mut Meter,
    ) -> Result<Option<Solution<G>>, Limit> {
        let mut least = None;
        self.forget_promises(meter)?;
        for start in self.search.tree.known.states() {
            if let Some(total) = add_estimate(G::Cost::ZERO, self.graph.estimate(start))? {
                least = Some(cheaper_of(least, total));
            }
        }
        let Some(bound) = least.filter(|&least| is_within(least, most)) else { return Ok(None) };
        for (start, mark) in self.search.tree.known.states().iter().zip(&mut self.is_promising) {
            *mark = self.graph.estimate(start) <= bound;
        }

        // If totals can fall, a descent may come to each state many times. The loop copes better with that.
        let mut has_fallen = false;
        self.descend(meter, |total| {
            has_fallen |= total < bound;
            total == bound && !has_fallen
        })
    }

    /// Finds the least path, once the loop has taken its first `goal`.
    fn descend_at_the_cost_of(
        &mut self,
        goal: usize,
        meter: &mut Meter,
    ) -> Result<Solution<G>, Limit> {
        let bound = self.tree().nodes[goal].cost;
        self.search.relax_candidates(&mut self.graph, &mut self.ties, meter)?;

        // A cheapest path ends at that goal, or else goes through a state that is still open.
        self.forget_promises(meter)?;
        self.is_promising[goal] = true;
        while let Some(index) = self.search.open.pop(Some(bound), meter)? {
            self.is_promising[index as usize] |= self.tree().nodes[index as usize].is_open();
        }
        self.ties.mark_ancestors(&mut self.is_promising, &self.search.tree.nodes);

        Ok(self.descend(meter, |total| total <= bound)?.expect(SAME_MOVES))
    }

    fn forget_promises(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let states = self.tree().nodes.len();
        // This pays for a flag for each state, and for its index while the flags are spread.
        meter.spend(&mut Account::default(), states * (1 + size_of::<u32>()))?;
        meter.refill(&mut self.is_promising, states, false)
    }

    /// Goes to the first goal, through states that are promising, or new or cheaper with a total that `fits`.
    fn descend(
        &mut self,
        meter: &mut Meter,
        mut fits: impl FnMut(G::Cost) -> bool,
    ) -> Result<Option<Solution<G>>, Limit> {
        for start in 0..self.starts {
            self.path.clear();
            let mut next = if self.spend_promise(start) { Some(start) } else { None };
            while let Some(index) = next {
                if self.tree().nodes[index].is_open() {
                    self.search.take(index, meter)?;
                }
                if self.graph.is_goal(&self.search.tree.known.states()[index]) {
                    return self.solution(start, index, meter).map(Some);
                }
                self.add_choices(index, meter)?;
                next = self.make_next_move(&mut fits, meter)?;
            }
        }
        Ok(None)
    }

    /// Whether the state at `index` was promising. It is so no longer.
    #[inline(always)]
    fn spend_promise(&mut self, index: usize) -> bool {
        self.is_promising.get_mut(index).is_some_and(std::mem::take)
    }

    /// Adds each move from the state at `index`, which ends the path.
    #[inline(always)]
    fn add_choices(&mut self, index: usize, meter: &mut Meter) -> Result<(), Limit> {
        let Tree { known, nodes, .. } = &self.search.tree;
        let first = self.choices.len();
        let depth = self.path.len() as u32;
        let heap_size = self.graph.heap_size_fn();
        self.graph.moves(
            &known.states()[index],
            #[inline(always)]
            |step, state, cost_of_move| {
                let Some(cost) = add_move(nodes[index].cost, cost_of_move)? else {
                    self.search.has_overflowed = true;
                    return Ok(());
                };
                self.heap_bytes += heap_size(&state);
                let bytes = size_of_val(&self.choices[..]) + size_of_val(&self.path[..]);
                meter.spend(&mut self.account, bytes + self.heap_bytes)?;
                let hash = known.hash_and_prefetch(&state);
                let candidate = Candidate { state, hash, cost, parent: index as u32 };
                meter.push(&mut self.choices, Choice { step, candidate, depth })
            },
        )?;
        self.choices[first..].reverse();
        Ok(())
    }

    /// Makes the first choice that is worth trying, and returns the index of its state. Those that it
    /// passes over are left to the loop.
    #[inline(always)]
    fn make_next_move(
        &mut self,
        fits: &mut impl FnMut(G::Cost) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Limit> {
        let heap_size = self.graph.heap_size_fn();
        while let Some(Choice { step, candidate, depth }) = self.choices.pop() {
            self.heap_bytes -= heap_size(&candidate.state);
            let Some(way) = self.search.tree.offer(candidate, &heap_size, meter)? else { continue };
            self.ties.see(way, &self.search.tree, meter)?;
            let to = way.to as usize;
            if !self.spend_promise(to) {
                if way.is_tie {
                    continue;
                }
                let Some(total) = self.search.total_of(&mut self.graph, way)? else { continue };
                if !fits(total) {
                    self.search.open.push(total, way, meter)?;
                    continue;
                }
            }
            self.path.truncate(depth as usize);
            meter.push(&mut self.path, Step { step, to })?;
            return Ok(Some(to));
        }
        Ok(None)
    }

    /// The path, which leads from the state at index `start` to the one at `goal`.
    fn solution(
        &mut self,
        start: usize,
        goal: usize,
        meter: &mut Meter,
    ) -> Result<Solution<G>, Limit> {
        let Tree { known, nodes, .. } = &self.search.tree;
        let heap_size = self.graph.heap_size_fn();
        let mut trail = Trail::starting_at(known.states()[start].clone());
        for Step { step, to } in self.path.drain(..) {
            let state = known.states()[to].clone();
            trail.push_sized(step, heap_size(&state), state, meter)?;
        }
        Ok(Solution { path: trail.finish(meter)?, cost: nodes[goal].cost })
    }
}

//! Finds the least of the cheapest paths, without expanding every state that ties.
//!
//! The best-first loop finds what a cheapest path costs. A [`Descent`] then goes depth first in the order of
//! the moves, and drops whatever cannot finish at that cost. So the first goal that it meets ends the
//! least path.
//!
//! Say that S has moves to A, B and the goal G, which cost 1, 1 and 3. A is a dead end, and B has a move
//! to G for 2. The loop reaches G from S, and notes the way from B as a tie. Going back from G along
//! both ways shows that S and B are promising, and A is not. The descent goes to B, and then to G.
//!
//! On open ground the start's estimate is the true cost. So a first descent tries that before the loop has
//! run. If it fails, the loop goes on from the states that it has opened, and no work is lost.
//!
//! Where a descent cannot do the job, the loop *settles* the search: it expands every tie after all.

use super::best_first::{BestFirst, Goals};
use super::budget::Budget;
use super::compensated::Tally;
use super::descent::{Descent, Ending, Solution};
use super::graph::{Graph, towards_goals};
use super::open::Order;
use super::settled::{Priced, Settled};
use super::sums::{Sum, add_estimate, cheaper_of, is_within};
use super::ties::FewTies;
use crate::puzzle::SAME_MOVES;
use crate::run::Account;
use crate::{Cost, Limit, Meter, Weighted};

/// `None` if there is no path. If a limit has left some paths out, that is an error.
pub(super) fn least_path<P: Weighted, T: Tally<P::Cost>>(
    puzzle: &P,
    starts: impl IntoIterator<Item = P::State>,
    most: Option<T>,
    meter: &mut Meter,
) -> Result<Option<Priced<P>>, Limit> {
    let mut graph = towards_goals(puzzle);
    let search = BestFirst::from_starts(&mut graph, starts, Order::AnyTies, meter)?;
    let mut least = Least::new(graph, search);
    match least.solve(most, meter) {
        Err(Limit::Depth(_)) => {
            Settled::within_depth(puzzle, least.into_starts(), most, meter)?.least(meter)
        }
        solution => Ok(solution?.map(Solution::priced)),
    }
}

pub(super) struct Least<G: Graph> {
    pub(super) graph: G,
    pub(super) search: BestFirst<G::State, G::Cost>,
    pub(super) ties: FewTies,
    flags_account: Account,
}

impl<G: Graph> Least<G> {
    pub(super) fn new(graph: G, search: BestFirst<G::State, G::Cost>) -> Self {
        Self { graph, search, ties: FewTies::new(), flags_account: Account::default() }
    }

    /// Frees the ties too.
    fn into_starts(self) -> Vec<G::State> {
        self.search.into_starts()
    }

    fn solve(
        &mut self,
        most: Option<G::Cost>,
        meter: &mut Meter,
    ) -> Result<Option<Solution<G>>, Limit> {
        if let Ending::Goal(solution) = self.descend_at_the_estimate(most, meter)? {
            return Ok(Some(solution));
        }
        let Some(goal) = self.search.next_goal(&mut self.graph, most, &mut self.ties, meter)?
        else {
            self.search.require_nothing_left_out(&mut self.graph, most, meter)?;
            return Ok(None);
        };
        self.path_as_cheap_as(goal, meter).map(Some)
    }

    /// Looks for a path that costs just the least estimate of a start.
    fn descend_at_the_estimate(
        &mut self,
        most: Option<G::Cost>,
        meter: &mut Meter,
    ) -> Result<Ending<G>, Limit> {
        let mut is_promising = self.flag_for_each_state(meter)?;
        let starts = self.search.tree.known.states();
        let mut least = None;
        for start in starts {
            if let Sum::Fits(total) = add_estimate(G::Cost::ZERO, self.graph.estimate(start))? {
                least = Some(cheaper_of(least, total));
            }
        }
        let Some(bound) = least.filter(|&least| is_within(least, most)) else {
            return Ok(Ending::NoGoal);
        };
        for (start, flag) in starts.iter().zip(&mut is_promising) {
            *flag = self.graph.estimate(start) <= bound;
        }
        self.descend(bound, is_promising, meter)
    }

    /// The least path, once the loop has taken its first `goal`.
    pub(super) fn path_as_cheap_as(
        &mut self,
        goal: usize,
        meter: &mut Meter,
    ) -> Result<Solution<G>, Limit> {
        self.search.relax_candidates(&mut self.graph, &mut self.ties, meter)?;
        let cost = self.search.tree.nodes[goal].cost;
        let mut goals = Goals { indexes: vec![goal], cost };
        loop {
            let is_promising = self.promising_states(&goals, meter)?;
            match self.descend(goals.cost, is_promising, meter)? {
                Ending::Goal(solution) => return Ok(solution),
                Ending::GaveUp => self.settle(&mut goals, meter)?,
                Ending::NoGoal => panic!("{SAME_MOVES}"),
            }
        }
    }

    /// A cheapest path ends at one of the `goals`, or else goes through an open state that is no dearer.
    /// This takes those out of the queue.
    fn promising_states(
        &mut self,
        goals: &Goals<G::Cost>,
        meter: &mut Meter,
    ) -> Result<Vec<bool>, Limit> {
        let mut is_promising = self.flag_for_each_state(meter)?;
        let nodes = &self.search.tree.nodes;
        goals.mark(&mut is_promising);
        while let Some(index) = self.search.open.pop(Some(goals.cost), meter)? {
            is_promising[index as usize] |= nodes[index as usize].is_open();
        }
        self.ties.mark_ancestors(&mut is_promising, nodes);
        Ok(is_promising)
    }

    /// Expands every state that could lead to a goal as cheap as these `goals`, and updates them.
    pub(super) fn settle(
        &mut self,
        goals: &mut Goals<G::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        // Some open states have left the queue. To be in it twice does the others no harm.
        for index in 0..self.search.tree.nodes.len() {
            if self.search.tree.nodes[index].is_open() {
                let way = self.search.tree.way_to(index);
                self.search.open_end_of(way, &mut self.graph, meter)?;
            }
        }
        let found =
            self.search.cheapest_goals(&mut self.graph, Some(goals.cost), &mut self.ties, meter)?;
        match found {
            Some(cheaper) if cheaper.cost < goals.cost => *goals = cheaper,
            Some(as_cheap) => goals.indexes.extend(as_cheap.indexes),
            None => {}
        }
        Ok(())
    }

    fn descend(
        &mut self,
        bound: G::Cost,
        is_promising: Vec<bool>,
        meter: &mut Meter,
    ) -> Result<Ending<G>, Limit> {
        let descent =
            Descent::new(&mut self.graph, &mut self.search, &mut self.ties, bound, is_promising);
        descent.run(meter)
    }

    /// They are all false.
    fn flag_for_each_state(&mut self, meter: &mut Meter) -> Result<Vec<bool>, Limit> {
        let states = self.search.tree.nodes.len();
        // This also pays for two indexes a state, while the flags are spread.
        meter.spend(&mut self.flags_account, states * (1 + 2 * size_of::<u32>()))?;
        let mut flags = Vec::new();
        meter.refill(&mut flags, states, false)?;
        Ok(flags)
    }
}

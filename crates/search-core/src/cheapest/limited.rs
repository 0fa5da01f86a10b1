//! Runs the searches with costs. Those of a plain [`Search`] are these, with no limit on cost.

use super::all_costs::all_costs;
use super::all_paths::CheapestPaths;
use super::compensated::{Compensated, Tally, is_rounded};
use super::deepening::{MoveOrder, deepen};
use super::descent::Solution;
use super::distances::Distances;
use super::graph::{in_full, towards_goals};
use super::least::least_path;
use super::nearest::{Approached, cheapest_or_nearest};
use super::settled::{Priced, Settled};
use super::sums::add_move;
use crate::{Cost, Limit, Meter, Outcome, Puzzle, Search, Stopped, Weighted};

/// The least cheapest path and its cost, or the proof that there is none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cheapest<State, Move, Cost> {
    /// The path, and what the search cost.
    pub outcome: Outcome<State, Move>,
    /// What the path costs; `None` if there is none.
    pub cost: Option<Cost>,
}

pub(super) type Solved<P> =
    Cheapest<<P as Puzzle>::State, <P as Puzzle>::Move, <P as Weighted>::Cost>;

/// Runs a search with `$most` as the limit on cost, in the type that the search is to add costs up in.
macro_rules! tallied {
    ($limited:expr, |$most:ident| $search:expr) => {
        if const { is_rounded::<C>() } {
            let $most = $limited.most.map(<Compensated<C> as Tally<C>>::of_limit);
            $search
        } else {
            let $most = $limited.most;
            $search
        }
    };
}

/// A [`Search`] with a [limit on cost](Search::max_cost).
///
/// A search for a goal stops with [`Limit::Cost`] if it finds none within the limit, and has had to leave
/// out a dearer path. A limit that is negative or NaN is [`Limit::InvalidCost`].
///
/// ```
/// use search_core::{Limit, Search, from_fn};
///
/// let line = from_fn(|&n: &u32| [('+', n + 1)], |&n| n == 3).with_costs(|_, _, _| 2);
/// let search = Search::new().max_cost(4);
/// assert_eq!(search.cheapest(&line, 0).unwrap_err().limit(), Limit::Cost);
/// assert_eq!(search.cheapest_or_nearest(&line, 0)?.limit, Some(Limit::Cost));
/// assert_eq!(search.cheapest_from_any(&line, [0, 1])?.cost, Some(4));
/// assert_eq!(search.cheapest_by_deepening(&line, 1)?.cost, Some(4));
/// assert_eq!(search.cheapest_paths(&line, 1)?.count(), 1u8.into());
/// assert_eq!(search.costs_from(&line, [0])?.iter().count(), 3);
/// # Ok::<(), search_core::Stopped>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CostLimited<C> {
    pub(super) search: Search,
    pub(super) most: Option<C>,
}

impl<C: Cost> CostLimited<C> {
    /// As [`Search::cheapest`].
    ///
    /// # Errors
    /// As there.
    pub fn cheapest<P: Weighted<Cost = C>>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<Solved<P>, Stopped> {
        self.cheapest_from_any(puzzle, [start])
    }

    /// As [`Search::cheapest_from_any`].
    ///
    /// # Errors
    /// As there.
    pub fn cheapest_from_any<P: Weighted<Cost = C>>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Solved<P>, Stopped> {
        self.metered(|meter| {
            let found = tallied!(self, |most| least_path(puzzle, starts, most, meter))?;
            Ok(cheapest::<P>(found, meter))
        })
    }

    /// As [`Search::cheapest_or_nearest`]. If no goal is affordable, it looks at every state that is, and
    /// leads to the nearest of those.
    ///
    /// # Errors
    /// As there.
    pub fn cheapest_or_nearest<P: Weighted<Cost = C>>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<Approached<P>, Stopped> {
        self.metered(|meter| tallied!(self, |most| cheapest_or_nearest(puzzle, start, most, meter)))
    }

    /// As [`Search::cheapest_by_deepening`].
    ///
    /// # Errors
    /// As there.
    pub fn cheapest_by_deepening<P: Weighted<Cost = C>>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<Solved<P>, Stopped> {
        self.metered(|meter| {
            let found = tallied!(self, |most| {
                let mut graph = towards_goals(puzzle);
                let solution = deepen(&mut graph, &start, MoveOrder::AsEmitted, most, meter)?;
                solution.map(Solution::priced)
            });
            Ok(cheapest::<P>(found, meter))
        })
    }

    /// As [`Search::cheapest_paths`].
    ///
    /// # Errors
    /// As there.
    pub fn cheapest_paths<'a, P: Weighted<Cost = C>>(
        &self,
        puzzle: &'a P,
        start: P::State,
    ) -> Result<CheapestPaths<'a, P::State, P::Move, C>, Stopped> {
        self.metered(|meter| {
            let Settled { paths, cost } =
                tallied!(self, |most| Settled::search(puzzle, start, most, meter))?;
            Ok(CheapestPaths { paths, cost, stats: meter.stats() })
        })
    }

    /// As [`Search::costs_from`], for the states that cost no more than the limit.
    ///
    /// # Errors
    /// As there.
    pub fn costs_from<P: Weighted<Cost = C>>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Distances<P::State, C>, Stopped> {
        self.metered(|meter| {
            let costs = tallied!(self, |most| all_costs(in_full(puzzle), starts, most, meter))?;
            Ok(Distances::of_costs(costs, meter.stats()))
        })
    }

    fn metered<T>(
        &self,
        search: impl FnOnce(&mut Meter) -> Result<T, Limit>,
    ) -> Result<T, Stopped> {
        self.search.metered(|meter| {
            // A limit is valid if a move could cost so much.
            if let Some(most) = self.most {
                add_move(C::ZERO, most)?;
            }
            search(meter)
        })
    }
}

fn cheapest<P: Weighted>(found: Option<Priced<P>>, meter: &Meter) -> Solved<P> {
    let (path, cost) = found.unzip();
    Cheapest { outcome: Outcome { path, stats: meter.stats() }, cost }
}

//! The searches in which every move counts as one.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use super::START;
use super::flood::{Flood, enter};
use crate::cheapest::Known;

/// A shortest path from `start` to a goal, both included: the least, in the order of the successors.
/// It reads no successor past the goal.
///
/// ```
/// let path = search_core::quick::bfs(&0, |&n| [n + 1, n + 2], |&n| n == 3);
/// assert_eq!(path, Some(vec![0, 1, 3]));
/// ```
pub fn bfs<N, FN, IN, FS>(start: &N, successors: FN, mut is_goal: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    if is_goal(start) {
        return Some(vec![start.clone()]);
    }
    let mut flood = Flood::new(start);
    let last = flood.find_step(successors, |step, state| step.is_new && is_goal(state))?;
    Some(flood.path_to(last.to))
}

/// A shortest path of one move or more that leads from `start` back to it. `start` stands at both ends.
///
/// ```
/// let path = search_core::quick::bfs_loop(&0, |&hour| [(hour + 3) % 12, (hour + 4) % 12]);
/// assert_eq!(path, Some(vec![0, 4, 8, 0]));
/// ```
pub fn bfs_loop<N, FN, IN>(start: &N, successors: FN) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let mut flood = Flood::new(start);
    let last = flood.find_step(successors, |step, _| step.to == START)?;
    let mut path = flood.path_to(last.from);
    path.push(start.clone());
    Some(path)
}

/// Every state that can be reached, `start` first and then nearest first. A state's successors are asked
/// for only once all the states found before them have been given.
///
/// ```
/// let states = search_core::quick::bfs_reach(1, |&n| [n * 2, n * 3]);
/// assert_eq!(states.take(6).collect::<Vec<_>>(), [1, 2, 3, 4, 6, 9]);
/// ```
pub fn bfs_reach<N, FN, IN>(start: N, successors: FN) -> BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let mut known = Known::new();
    enter(&mut known, start);
    BfsReachable { known, successors, expanded: 0, given: 0 }
}

/// The states of [`bfs_reach`].
#[derive(Clone)]
#[must_use]
pub struct BfsReachable<N, FN> {
    known: Known<N>,
    successors: FN,
    /// How many of the known states have had their successors listed.
    expanded: usize,
    /// How many of them have been given to the caller.
    given: usize,
}

impl<N, FN> BfsReachable<N, FN> {
    /// How many states have been found, and not yet given. At least so many more will come.
    ///
    /// ```
    /// let mut states = search_core::quick::bfs_reach(1, |&n| [n * 2, n * 3, n * 5]);
    /// assert_eq!(states.nth(1), Some(2));
    /// assert_eq!(states.remaining_nodes_low_bound(), 2);
    /// ```
    pub fn remaining_nodes_low_bound(&self) -> usize {
        self.known.states().len() - self.given
    }
}

impl<N, FN, IN> Iterator for BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    type Item = N;

    fn next(&mut self) -> Option<N> {
        while self.given == self.known.states().len() {
            let parent = self.known.states().get(self.expanded)?;
            for next in (self.successors)(parent) {
                enter(&mut self.known, next);
            }
            self.expanded += 1;
        }
        let state = self.known.states()[self.given].clone();
        self.given += 1;
        Some(state)
    }
}

impl<N, FN, IN> FusedIterator for BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
}

impl<N: fmt::Debug, FN> fmt::Debug for BfsReachable<N, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = &self.known.states()[self.given..];
        f.debug_struct("BfsReachable").field("found", &found).finish_non_exhaustive()
    }
}

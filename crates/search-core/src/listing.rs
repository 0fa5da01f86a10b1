//! Lists the paths of some [`Routes`], depth first.
//!
//! Where edges form cycles, a path can wall itself in. So a node from which no goal was found stays
//! *barred*, as in Johnson's listing of cycles. Say that a room of free steps has its one exit at the start.
//! The first walk into the room bars all of it, and no other way through the room is tried. A bar is lifted
//! when the listing backs out of a node that did lead to a goal, since that node may have been the wall.

use crate::routes::Routes;

/// The bar of a node that any path may enter, and of one that none may.
const FREE: u32 = u32::MAX;
const SHUT: u32 = 0;

/// How far a listing has come. It carries an item of the caller's with each node.
#[derive(Clone, Debug)]
pub(crate) struct Listing<T> {
    /// It begins at a start.
    path: Vec<Visit<T>>,
    /// The nodes still to try, the next one last.
    choices: Vec<(usize, T)>,
    /// For each node, the number of moves from which on a path may not enter it.
    bars: Vec<u32>,
    /// Each node whose bar has been lowered, with the bar that it had before.
    lowered: Vec<(usize, u32)>,
    /// How many of the first nodes of the path have led to a goal.
    fruitful: usize,
}

#[derive(Clone, Debug)]
struct Visit<T> {
    node: usize,
    item: T,
    /// Where its own entries begin in `choices` and in `lowered`.
    first_choice: usize,
    first_lowered: usize,
}

impl<T> Listing<T> {
    pub(crate) fn new(routes: &Routes, item_of_start: impl Fn(usize) -> T) -> Self {
        Self {
            path: Vec::new(),
            choices: routes.starts().rev().map(|start| (start, item_of_start(start))).collect(),
            bars: vec![FREE; routes.nodes()],
            lowered: Vec::new(),
            fruitful: 0,
        }
    }

    /// The items of the path that was found last, from its start on.
    pub(crate) fn path(&self) -> impl Iterator<Item = &T> {
        self.path.iter().map(|visit| &visit.item)
    }

    pub(crate) fn into_path(self) -> impl Iterator<Item = T> {
        self.path.into_iter().map(|visit| visit.item)
    }

    /// Goes on to the next path, and says whether there is one. `add_choices` is given a node and its item,
    /// and adds the nodes that may follow, in the order in which they are to be tried.
    pub(crate) fn advance(
        &mut self,
        routes: &Routes,
        mut add_choices: impl FnMut(usize, &T, &mut Vec<(usize, T)>),
    ) -> bool {
        loop {
            self.leave_finished_nodes(routes);
            let Some((node, item)) = self.choices.pop() else { return false };
            if !self.may_enter(node, routes) {
                continue;
            }
            let first_choice = self.choices.len();
            let is_goal = routes.moves_left(node) == Some(0);
            if !is_goal {
                add_choices(node, &item, &mut self.choices);
                self.choices[first_choice..].reverse();
            }
            self.path.push(Visit { node, item, first_choice, first_lowered: self.lowered.len() });
            self.lowered.push((node, self.bars[node]));
            self.bars[node] = SHUT;
            if is_goal {
                self.fruitful = self.path.len();
                return true;
            }
        }
    }

    fn may_enter(&self, node: usize, routes: &Routes) -> bool {
        let moves = self.path.len();
        let Some(moves_left) = routes.moves_left(node) else { return false };
        let may_finish = routes.most_moves().is_none_or(|most| moves + moves_left <= most);
        may_finish && moves < self.bars[node] as usize
    }

    /// Goes back to the last node of the path that has a choice left.
    fn leave_finished_nodes(&mut self, routes: &Routes) {
        let choices = self.choices.len();
        while let Some(visit) = self.path.pop_if(|visit| visit.first_choice == choices) {
            let moves = self.path.len();
            if moves < self.fruitful {
                self.fruitful = moves;
                for (node, bar) in self.lowered.drain(visit.first_lowered..).rev() {
                    self.bars[node] = bar;
                }
            } else if routes.most_moves().is_some() {
                // A path that comes here sooner has more moves to spare.
                self.bars[visit.node] = moves as u32;
            }
        }
    }
}

/// A listing whose items are just the nodes.
impl Listing<usize> {
    pub(crate) fn of_nodes(routes: &Routes) -> Self {
        Self::new(routes, |start| start)
    }

    /// As [`advance`](Self::advance), in the order of the edges.
    pub(crate) fn advance_by_edges(&mut self, routes: &Routes) -> bool {
        self.advance(routes, |node, _, choices| {
            choices.extend(routes.leaving(node).map(|(_, next)| (next, next)));
        })
    }
}

//! The graph of the moves that lie on a cheapest path, and the paths through it.
//!
//! Moves that cost nothing can form cycles, so a path is one that visits no state twice.

use num_bigint::BigUint;

/// Node 0 is the start. A path ends at the first goal that it meets.
#[derive(Clone, Debug)]
pub(crate) struct Routes {
    /// Each edge's two nodes, by the first.
    edges: Vec<(u32, u32)>,
    is_goal: Vec<bool>,
    /// Whether each node leads to a goal.
    is_useful: Vec<bool>,
}

/// How far the listing of some routes has come.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cursor {
    /// The indexes of the edges of the last path.
    taken: Vec<usize>,
    is_on_path: Vec<bool>,
}

impl Routes {
    /// The bytes that it takes, while it is made, for each edge.
    pub(super) const BYTES_PER_EDGE: usize = 2 * size_of::<(u32, u32)>();

    /// `edges` are sorted by the node that they leave.
    pub(crate) fn new(edges: Vec<(u32, u32)>, is_goal: Vec<bool>) -> Self {
        debug_assert!(edges.is_sorted_by_key(|edge| edge.0));
        let mut entering = Vec::from_iter(edges.iter().map(|&(from, to)| (to, from)));
        entering.sort_unstable();
        let mut is_useful = is_goal.clone();
        let mut waiting =
            Vec::from_iter((0..is_goal.len() as u32).filter(|&node| is_goal[node as usize]));
        while let Some(node) = waiting.pop() {
            let before = entering[leaving(&entering, node)].iter().map(|edge| edge.1);
            waiting.extend(
                before.filter(|&before| !std::mem::replace(&mut is_useful[before as usize], true)),
            );
        }
        Self { edges, is_goal, is_useful }
    }

    pub(crate) fn end_of(&self, edge: usize) -> usize {
        self.edges[edge].1 as usize
    }

    /// The edges of the next path, in the order of the edges.
    pub(crate) fn next<'a>(&self, cursor: &'a mut Cursor) -> Option<&'a [usize]> {
        let Cursor { taken, is_on_path } = cursor;
        let mut is_fresh = is_on_path.is_empty();
        is_on_path.resize(self.is_goal.len(), false);
        is_on_path[0] = true;
        loop {
            let node = |taken: &[usize]| taken.last().map_or(0, |&edge| self.end_of(edge));
            if is_fresh && self.is_goal[node(taken)] {
                return Some(taken);
            }
            let mut first = 0;
            if !is_fresh {
                first = taken.pop()? + 1;
                is_on_path[self.end_of(first - 1)] = false;
            }
            let options = leaving(&self.edges, node(taken) as u32);
            let edge = (options.start.max(first)..options.end)
                .find(|&edge| self.is_useful[self.end_of(edge)] && !is_on_path[self.end_of(edge)]);
            is_fresh = edge.is_some();
            taken.extend(edge.inspect(|&edge| is_on_path[self.end_of(edge)] = true));
        }
    }

    /// One addition for each edge; but where there are cycles, the paths must be listed.
    pub(super) fn count(&self) -> BigUint {
        let onward = |node: usize| {
            leaving(&self.edges, node as u32)
                .map(|edge| self.end_of(edge))
                .filter(move |&next| self.is_useful[next] && next != node)
        };
        let mut awaited = vec![0u32; self.is_goal.len()];
        (0..awaited.len()).flat_map(onward).for_each(|next| awaited[next] += 1);
        let (mut ways, mut total) = (vec![BigUint::ZERO; awaited.len()], BigUint::ZERO);
        let mut ready = Vec::from_iter((awaited[0] == 0).then_some(0));
        ways[0] = 1u8.into();
        while let Some(node) = ready.pop() {
            let own = std::mem::take(&mut ways[node]);
            for next in onward(node) {
                ways[next] += &own;
                awaited[next] -= 1;
                ready.extend((awaited[next] == 0).then_some(next));
            }
            if self.is_goal[node] {
                total += own;
            }
        }
        if awaited.iter().all(|&edges| edges == 0) {
            return total;
        }
        let mut cursor = Cursor::default();
        std::iter::from_fn(|| self.next(&mut cursor).map(drop)).count().into()
    }
}

fn leaving(edges: &[(u32, u32)], node: u32) -> std::ops::Range<usize> {
    edges.partition_point(|edge| edge.0 < node)..edges.partition_point(|edge| edge.0 <= node)
}

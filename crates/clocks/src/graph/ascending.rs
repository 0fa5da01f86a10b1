//! Turns the engine's shortest paths into solutions up to order.
//!
//! Moves commute, so a path's moves may be sorted, and the least shortest path is ascending already.
//! To count each set of moves once, only ascending paths are wanted: they are the shortest paths of
//! a second puzzle, whose state also remembers the last move.

use search_core::{Puzzle, Search, ShortestPaths, Stopped, Structure};

use crate::graph::Packed;

/// A board, and the lowest move still allowed.
pub(crate) type AscendingPaths = ShortestPaths<(u64, u32), u32>;

struct Ascending<'a, Distance> {
    packed: &'a Packed,
    distance: Distance,
}

/// The ascending shortest paths from `start`, given the `distance` of at least every board that
/// lies on a shortest path.
pub(crate) fn ascending_paths(
    packed: &Packed,
    start: u64,
    distance: impl Fn(u64) -> Option<usize> + Sync,
    search: &Search,
) -> Result<AscendingPaths, Stopped> {
    search.shortest_paths(&Ascending { packed, distance }, [(start, 1)])
}

impl<Distance: Fn(u64) -> Option<usize> + Sync> Puzzle for Ascending<'_, Distance> {
    type State = (u64, u32);
    type Move = u32;

    fn successors(&self, &(board, lowest): &(u64, u32), mut emit: impl FnMut(u32, (u64, u32))) {
        let Some(closer) = (self.distance)(board).and_then(|distance| distance.checked_sub(1))
        else {
            return;
        };
        self.packed.successors(&board, |number, next| {
            if number >= lowest && (self.distance)(next) == Some(closer) {
                emit(number, (next, number));
            }
        });
    }

    fn is_goal(&self, (board, _): &(u64, u32)) -> bool {
        self.packed.is_goal(board)
    }

    fn structure(&self) -> Structure {
        Structure::Graded
    }
}

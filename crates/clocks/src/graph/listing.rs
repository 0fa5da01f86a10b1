//! Turns distances into the shortest solutions, each once.
//!
//! Without stops, moves commute, so a path's moves may be sorted, and the least shortest path is
//! ascending already. To count each set of moves once, only ascending paths are wanted: they are the
//! shortest paths of a second puzzle, whose state also remembers the last move.

use search_core::{Puzzle, Search, ShortestPaths, Stopped, Structure};

use super::packed::Packed;

/// Paths of move indexes. A state is a board, and the lowest move still allowed.
pub(crate) type Listing = ShortestPaths<(u64, u32), u32>;

type Distance<'a> = &'a (dyn Fn(u64) -> Option<usize> + Sync);

struct Closing<'a> {
    packed: &'a Packed,
    distance: Distance<'a>,
}

/// The solutions from `start`, given the `distance` of at least every board that lies on a shortest path.
pub(crate) fn list_solutions(
    packed: &Packed,
    start: u64,
    distance: Distance<'_>,
    search: &Search,
) -> Result<Listing, Stopped> {
    search.shortest_paths(&Closing { packed, distance }, [(start, 0)])
}

impl Puzzle for Closing<'_> {
    type State = (u64, u32);
    type Move = u32;

    fn successors(&self, &(board, lowest): &(u64, u32), mut emit: impl FnMut(u32, (u64, u32))) {
        let Some(closer) = (self.distance)(board).and_then(|distance| distance.checked_sub(1))
        else {
            return;
        };
        self.packed.successors(&board, |index, next| {
            if index >= lowest && (self.distance)(next) == Some(closer) {
                emit(index, (next, if self.packed.has_stops() { 0 } else { index }));
            }
        });
    }

    fn is_goal(&self, &(board, _): &(u64, u32)) -> bool {
        (self.distance)(board) == Some(0)
    }

    fn structure(&self) -> Structure {
        Structure::Graded
    }
}

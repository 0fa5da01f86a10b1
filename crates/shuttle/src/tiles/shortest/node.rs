//! A board that a round of IDA* has in hand, with all that is known of it.

use super::board::Path;
use super::exits::{Exit, Junction};
use super::grid::Heading;
use super::lookup::{Lookup, VIEWS};
use super::pattern_database::Cursor;

const HEADING_BITS: usize = 2;
const MOVES_IN_A_BYTE: usize = u8::BITS as usize / HEADING_BITS;

/// For each view a signed byte: how many more slides may go away from the goal.
#[derive(Clone, Copy, Default)]
pub(super) struct Slack(u16);

impl Slack {
    const SIGNS: u16 = u16::from_ne_bytes([0x80; VIEWS]);

    fn at_start(lookup: &Lookup<'_>, length: usize) -> Option<Self> {
        let mut bytes = [0; VIEWS];
        for (byte, view) in bytes.iter_mut().zip(&lookup.views) {
            // A slide away from the goal takes another to undo.
            *byte = i8::try_from((length - view.bound) / 2).ok()?.cast_unsigned();
        }
        Some(Self(u16::from_le_bytes(bytes)))
    }

    /// After so many slides that `view` sees lead `farther` from the goal.
    #[inline(always)]
    pub(super) fn after(self, view: usize, farther: u16) -> Self {
        Self(self.0.wrapping_sub(farther << (8 * view)))
    }

    #[inline(always)]
    pub(super) fn is_enough(self) -> bool {
        self.0 & Self::SIGNS == 0
    }
}

/// It has room for so many cells, for the entries of so many groups, and for so many bytes of a path.
#[derive(Clone, Copy)]
pub(super) struct Node<const CELLS: usize, const GROUPS: usize, const PATH: usize> {
    pub(super) cursors: [Cursor; GROUPS],
    /// The hole's cell still has the tile that has left it.
    pub(super) tiles: [u8; CELLS],
    /// The heading of each move so far, by the number of moves that were left after it.
    headings: [u8; PATH],
    pub(super) slack: Slack,
    pub(super) moves_left: u16,
    pub(super) junction: Junction,
    hole: u8,
}

impl<const CELLS: usize, const GROUPS: usize, const PATH: usize> Node<CELLS, GROUPS, PATH> {
    /// The start of solutions of this `length`, which is no less than the bound; if it fits.
    pub(super) fn start_of(lookup: &Lookup<'_>, length: usize) -> Option<Self> {
        let cells = lookup.grid.cells();
        if cells > CELLS || lookup.cursors.len() > GROUPS || length > PATH * MOVES_IN_A_BYTE {
            return None;
        }
        Some(Self {
            cursors: std::array::from_fn(|group| {
                lookup.cursors.get(group).copied().unwrap_or_default()
            }),
            tiles: std::array::from_fn(|cell| lookup.start.tiles[cell]),
            headings: [0; PATH],
            slack: Slack::at_start(lookup, length)?,
            moves_left: length as u16,
            junction: lookup.exits.at_start(lookup.start.hole),
            hole: lookup.start.hole as u8,
        })
    }

    /// Takes the hole through `exit`. The cursors and the slack are left as they are.
    #[inline(always)]
    pub(super) fn slide(&mut self, exit: &Exit) {
        self.tiles[usize::from(self.hole)] = self.tiles[usize::from(exit.cell)];
        self.hole = exit.cell;
        self.junction = exit.junction;
        self.moves_left -= 1;
        let (byte, shift) = place_of_move(self.moves_left.into());
        self.headings[byte] |= (exit.heading as u8) << shift;
    }

    /// The moves that led here from the start, at which `length` moves were left.
    pub(super) fn path(&self, lookup: &Lookup<'_>, length: usize) -> Path {
        let mut hole = lookup.start.hole;
        let mut path = Path::new();
        for moves_left in (usize::from(self.moves_left)..length).rev() {
            let (byte, shift) = place_of_move(moves_left);
            let heading =
                Heading::ALL[usize::from(self.headings[byte] >> shift) % Heading::ALL.len()];
            hole = lookup.grid.neighbour(hole, heading).expect("the move was made");
            path.push(hole as u8);
        }
        path
    }
}

/// The byte and the bit where a move is noted, after which so many were left.
#[inline(always)]
fn place_of_move(moves_left: usize) -> (usize, usize) {
    (moves_left / MOVES_IN_A_BYTE, moves_left % MOVES_IN_A_BYTE * HEADING_BITS)
}

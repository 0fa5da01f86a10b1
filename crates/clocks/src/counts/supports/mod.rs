//! The fewest moves, where a move may go any number of steps.
//!
//! The length of a solution is then the size of its *support*, the set of moves that it uses. So the
//! search tries sets of one move, then sets of two, and so on. It asks for amounts only at the end.
//!
//! Few sets need a try. Take three clocks of six positions and four moves, A to D. A row says what
//! one step of each move adds to one clock, and how far that clock needs to turn:
//!
//! ```text
//!       A B C D   needs
//! x     1 0 1 0     2
//! y     1 1 0 0     2
//! z     0 1 0 1     3
//! ```
//!
//! Counts solve this modulo 6 just when they solve it modulo 3 and modulo 2. Say that no single move
//! has solved it, and sets of two are to be tried.
//!
//! 1. **List the short solutions modulo 3.** They are rare, and quick to find. Here the solutions are
//!    `2 0 0 0`, `0 2 2 1` and `1 1 1 2`, and only the first has two moves or fewer. Its support, {A},
//!    is a *seed*. Every true support holds a seed, so {B, C}, {B, D} and {C, D} need no try. This is
//!    `seeds`, with the help of `basis` and `lister`.
//!
//! 2. **Take the seed's moves out of the other equations.** A may go any amount, so all that still
//!    matters is the sums of rows that A does not change. This is called *freeing* A, and `quotient`
//!    does it. Modulo 2 it leaves:
//!
//!    ```text
//!           A B C D   needs
//!    x+y    0 1 1 0     0
//!    z      0 1 0 1     1
//!    ```
//!
//! 3. **Grow the seed to the size that is being tried.** One more move must give both rows what they
//!    need, and only D does. So {A, D} is the one support of two moves. This is `growth`.
//!
//! 4. **Find the amounts:** two steps of A and three of D. This is `amounts`.
//!
//! The equations come from the [`Echelon`], which has a *part* for each prime power of a full turn: here
//! one modulo 2 and one modulo 3. A board's *digits* are what its rows are in those parts.
//!
//! Seeds come from the equations modulo 3, or failing that modulo 2. Where neither is to be had, or
//! listing would not pay, the only seed is the empty set, and every set is tried.

mod amounts;
mod basis;
mod growth;
mod lister;
mod quotient;
mod seeds;
mod sets;

use growth::Growth;
use quotient::LARGEST_MODULUS;

use crate::budget::{Budget, Halt};
use crate::counts::shortest::Shortest;
use crate::linear::Echelon;
use crate::{Amounts, Rules};

/// Every amount of a move is tried once a support is known, so a longer turn would be too slow.
const LONGEST_TURN: u32 = 5000;
/// A row has a lane for each move, and one more for what it needs. Narrow rows are half the work.
const NARROW_LANES: usize = 32;
/// A set of moves is one word, so rows are never wider than this.
const WIDE_LANES: usize = 64;

/// The equations of one set of rules, in rows that are as narrow as its moves allow.
#[derive(Debug)]
pub(crate) struct Supports(Width);

#[derive(Debug)]
enum Width {
    Narrow(Growth<NARROW_LANES>),
    Wide(Growth<WIDE_LANES>),
}

impl Supports {
    /// Whether this technique serves the rules.
    pub(crate) fn suit(rules: &Rules, echelon: &Echelon) -> bool {
        let has_amounts = rules.amounts() == Amounts::Any && rules.ways() > 1;
        let residues_fit = echelon.parts.iter().all(|part| part.modulus <= LARGEST_MODULUS);
        has_amounts
            && residues_fit
            && rules.moves() < WIDE_LANES
            && rules.full_turn() <= LONGEST_TURN
    }

    pub(crate) fn new(rules: &Rules, echelon: &Echelon) -> Self {
        if rules.moves() < NARROW_LANES {
            Self(Width::Narrow(Growth::new(rules, echelon)))
        } else {
            Self(Width::Wide(Growth::new(rules, echelon)))
        }
    }

    /// Offers the solutions of `size` moves, given that none has fewer. `digits` are those of the board
    /// to be undone. A state, for the meter, is one set of moves.
    pub(crate) fn offer(
        &mut self,
        size: usize,
        digits: &[u16],
        echelon: &Echelon,
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        match &mut self.0 {
            Width::Narrow(growth) => growth.offer(size, digits, echelon, shortest, budget),
            Width::Wide(growth) => growth.offer(size, digits, echelon, shortest, budget),
        }
    }
}

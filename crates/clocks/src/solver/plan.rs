//! The one place that chooses a method. It goes by the rules alone, so every machine chooses alike.

use super::answer::SolveError;
use super::method::Method;
use crate::Rules;
use crate::linear::Echelon;

/// Work is in steps of about a tenth of a nanosecond. This is what is tried before any solution will do,
const QUICK: f64 = 2e10;
/// this what `Auto` attempts, about twenty seconds,
const PATIENT: f64 = 2e11;
/// and this what a method chosen by name attempts: some hours.
const DETERMINED: f64 = 1e14;
/// With stops, a table of more boards than this is slower than a search from both ends.
const MOST_TABLED: f64 = 1e8;

/// A method that serves the rules, and whether it may start.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) method: Method,
    /// If not, it still proves a board solved or unsolvable.
    pub(super) is_in_reach: bool,
    pub(super) is_quick: bool,
}

#[derive(Debug)]
pub(super) struct Planner {
    has_stops: bool,
    solution_bits: f64,
    board_bits: f64,
    algebra: f64,
    bfs: f64,
    enumerate: f64,
}

impl Planner {
    /// `has_word_hook` is `None` if the boards cannot be searched.
    pub(super) fn new(rules: &Rules, echelon: &Echelon, has_word_hook: Option<bool>) -> Self {
        let all_board_bits = || rules.sizes().iter().map(|&size| f64::from(size).log2()).sum();
        let board_bits = if rules.has_stops() { all_board_bits() } else { echelon.board_bits() };
        let (moves, solution_bits) = (rules.moves() as f64, echelon.solution_bits());
        let step =
            has_word_hook.map_or(f64::INFINITY, |has_hook| if has_hook { 3.0 } else { 50.0 });
        Self {
            has_stops: rules.has_stops(),
            solution_bits,
            board_bits,
            algebra: solution_bits.exp2() * (moves + 50.0),
            bfs: (board_bits.exp2() + 1000.0) * (moves * f64::from(rules.ways()) + 1.0) * step,
            enumerate: f64::from(rules.full_turn()).powf(moves) * 100.0,
        }
    }

    pub(super) fn plan(&self, asked: Method) -> Result<Plan, SolveError> {
        let method = match asked {
            Method::Auto if self.has_stops && self.board_bits.exp2() > MOST_TABLED => {
                Method::Bidirectional
            }
            Method::Auto if self.has_stops || self.bfs < self.algebra.min(PATIENT) => Method::Bfs,
            Method::Auto => Method::Algebra,
            Method::Algebra | Method::Dfs | Method::Enumerate if self.has_stops => {
                return Err(SolveError::Unsupported(format!(
                    "{asked} counts moves in any order, but with stops their order matters"
                )));
            }
            named => named,
        };
        let (work, most) = match method {
            Method::Algebra => {
                (self.algebra, if asked == Method::Auto { PATIENT } else { DETERMINED })
            }
            Method::Enumerate => (self.enumerate, DETERMINED),
            _ => (self.bfs, f64::INFINITY),
        };
        Ok(Plan { method, is_in_reach: work <= most, is_quick: work <= QUICK })
    }

    pub(super) fn out_of_reach(&self) -> SolveError {
        let Self { solution_bits, board_bits, .. } = self;
        SolveError::OutOfReach(format!(
            "there are about 2^{solution_bits:.0} solutions to compare, or 2^{board_bits:.0} boards to search"
        ))
    }

    pub(super) fn too_large_to_search(&self) -> SolveError {
        SolveError::Unsupported(match self.board_bits {
            bits @ 63.99.. => {
                format!("about 2^{bits:.0} boards can be reached: a search needs fewer than 2^64")
            }
            _ => "the moves have too many amounts: a search takes 2^16 of them in all".to_owned(),
        })
    }
}

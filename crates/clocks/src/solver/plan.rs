//! The one place that chooses a method. It goes by the rules alone, so every machine chooses alike.

use super::answer::SolveError;
use super::method::Method;
use crate::Rules;
use crate::counts::pruning::Tree;
use crate::counts::supports::Supports;
use crate::linear::Echelon;

/// Work is in steps of about a tenth of a nanosecond. This is what is tried before any solution will do,
pub(super) const QUICK: f64 = 2e10;
/// this what `Auto` attempts, about twenty seconds,
const PATIENT: f64 = 2e11;
/// and this what a method chosen by name attempts: some hours.
const DETERMINED: f64 = 1e14;
/// With stops, a table of more boards than this is slower than a search from both ends.
const MOST_TABLED: f64 = 1e8;
/// Below this much work, trying every solution is quicker than preparing a cleverer search.
const LEAST_PRUNED: f64 = 3e6;
/// With more solutions than 2 to this power, pruning may take long, so cheap searches come first.
const SURE_BITS: f64 = 36.0;
/// With no more than 2 to this power it is sure to finish within `QUICK`.
const BRIEF_BITS: f64 = 28.0;
/// With more than 2 to this power it finishes soon, thanks to some structure, or never.
const HOPEFUL_BITS: f64 = 44.0;
/// The work of one state of the two searches that prune. No one can tell how many they will need.
const TABLE_ENTRY: f64 = 8.0;
const SET_OF_MOVES: f64 = 200.0;

/// A method that serves the rules, and how it is to run.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) method: Method,
    /// How `Algebra` finds the shortest solution.
    pub(super) technique: Technique,
    /// The work after which it gives up. It still proves a board solved or unsolvable.
    pub(super) patience: f64,
    /// The work that it is known to need, if it prunes nothing.
    pub(super) work: f64,
    /// Whether to look first for a solution of a few moves, by another method.
    pub(super) tries_shortcuts: bool,
    /// Whether threads may share the work.
    pub(super) may_share: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Technique {
    Each,
    Pruning,
    Supports,
}

impl Plan {
    /// The states that its patience allows the technique.
    pub(super) fn most_states(self) -> u64 {
        (self.patience
            / if self.technique == Technique::Supports { SET_OF_MOVES } else { TABLE_ENTRY })
            as u64
    }
}

#[derive(Debug)]
pub(super) struct Planner {
    has_stops: bool,
    technique: Technique,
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
        let algebra = solution_bits.exp2() * (moves + 50.0);
        let technique = match () {
            () if algebra < LEAST_PRUNED => Technique::Each,
            () if Supports::suit(rules, echelon) => Technique::Supports,
            () if Tree::suits(rules, &echelon.kernel) => Technique::Pruning,
            () => Technique::Each,
        };
        Self {
            has_stops: rules.has_stops(),
            technique,
            solution_bits,
            board_bits,
            algebra,
            bfs: (board_bits.exp2() + 1000.0) * (moves * f64::from(rules.ways()) + 1.0) * step,
            enumerate: f64::from(rules.full_turn()).powf(moves) * 100.0,
        }
    }

    pub(super) fn plan(&self, asked: Method) -> Result<Plan, SolveError> {
        let most_searched =
            if self.technique == Technique::Supports { LEAST_PRUNED * 100.0 } else { PATIENT };
        let method = match asked {
            Method::Auto if self.has_stops && self.board_bits.exp2() > MOST_TABLED => {
                Method::Bidirectional
            }
            Method::Auto if self.has_stops || self.bfs < self.algebra.min(most_searched) => {
                Method::Bfs
            }
            Method::Auto => Method::Algebra,
            Method::Algebra | Method::Dfs | Method::Enumerate if self.has_stops => {
                return Err(SolveError::Unsupported(format!(
                    "{asked} counts moves in any order, but with stops their order matters"
                )));
            }
            named => named,
        };
        let work = match method {
            Method::Algebra => self.algebra,
            Method::Enumerate => self.enumerate,
            _ => self.bfs,
        };
        let patience = match (asked, self.technique) {
            (Method::Auto, Technique::Pruning) if self.solution_bits > HOPEFUL_BITS => QUICK,
            (Method::Auto, _) => PATIENT,
            _ => DETERMINED,
        };
        let may_take_long = match self.technique {
            Technique::Each => self.algebra > QUICK,
            Technique::Pruning => self.solution_bits > SURE_BITS,
            Technique::Supports => false,
        };
        let tries_shortcuts = asked == Method::Auto && method == Method::Algebra && may_take_long;
        Ok(Plan {
            method,
            technique: self.technique,
            patience,
            work,
            tries_shortcuts,
            may_share: true,
        })
    }

    /// The plan of a search that settles for its best so far. If it may have to, it runs on one thread,
    /// so that it always ends at the same place.
    pub(super) fn settling(&self) -> Result<Plan, SolveError> {
        Ok(Plan {
            patience: QUICK,
            may_share: self.solution_bits <= BRIEF_BITS,
            ..self.plan(Method::Algebra)?
        })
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

//! The one place that chooses a method. It goes by the puzzle and by counted work, never by a clock, so
//! every machine chooses alike.
//!
//! Two methods have a cost that is known beforehand: trying each solution of the equations, and filling
//! a table of every board. If either is brief, it runs. What the others cost depends on how near the
//! goal is, which no one knows. So algebra and a search from both ends take turns until one finishes, or
//! until they have done so much that the table would have been cheaper.

use super::answer::SolveError;
use super::method::Method;
use super::task::Task;
use crate::Rules;
use crate::budget::{MILLISECOND, SECOND, Work};
use crate::counts::pruning::Tree;
use crate::counts::supports::Supports;
use crate::graph::Space;
use crate::linear::Echelon;

/// A method that is known to need no more than this is not worth a second opinion.
const BRIEF: Work = 2 * MILLISECOND;
/// What is spent on the exact answer, where any solution will do.
const QUICK: Work = 1400 * MILLISECOND;
/// What `Auto` spends before it gives up.
const PATIENT: Work = 20 * SECOND;
/// What `Auto` spends on pruning and on supports, which are made for large puzzles.
const MOST_PATIENT: Work = 300 * SECOND;
/// What a method that is chosen by name spends: some hours.
const DETERMINED: Work = 10_000 * SECOND;
const UNLIMITED: Work = Work::MAX;

/// Pruning does this many times as much in a second modulo 2, so it needs that much less patience.
const BINARY_SPEEDUP: Work = 3;
/// With more solutions than 2 to this power, algebra finishes soon, thanks to some structure, or never.
const MOST_HOPEFUL_BITS: f64 = 44.0;
/// Its patience is then divided by this.
const HOPELESS_DIVISOR: Work = 10;

/// Below this much work, trying every solution is quicker than preparing a cleverer search.
const LEAST_WORK_TO_PRUNE: f64 = 3e6;
/// With stops, a table of more boards than this is slower than a search from both ends.
const MOST_TABLED_BOARDS: u64 = 100_000_000;
/// The table is made once algebra, or the search from both ends, has done this part of the table's work.
const TABLE_SHARE: f64 = 0.5;
/// A search numbers the boards in 64 bits. This is a little less, since it is compared with a sum of
/// rounded logarithms.
const TOO_MANY_BOARD_BITS: f64 = 63.99;

/// The work of trying one solution, beside one step for each move.
const WORK_OF_SOLUTION: f64 = 50.0;
/// The work of trying one combination of counts.
const WORK_OF_COMBINATION: f64 = 100.0;
/// The work of one move on one board of a table, alone and with a word of other boards.
const WORK_OF_TABLED_MOVE: f64 = 50.0;
const WORK_OF_TABLED_MOVE_IN_WORD: f64 = 3.0;
/// Setting a table up takes as long as this many of its boards.
const TABLE_SETUP_BOARDS: f64 = 1000.0;

/// How much a caller would pay for the exact answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// It has no use for any other answer.
    Full,
    /// It will settle for any solution.
    Quick,
    /// It is one of many side questions, each of which may take this much if no table answers all.
    Aside(Work),
}

pub(super) enum Plan {
    Dfs,
    Enumerate,
    Turns(Turns),
}

/// Algebra and the search from both ends take turns, and the table may follow. `None` is for a method
/// that does not run.
#[derive(Clone, Copy, Default)]
pub(super) struct Turns {
    pub(super) algebra: Option<AlgebraTurn>,
    /// The work that the search from both ends may do.
    pub(super) both_ends: Option<Work>,
    /// Whether the table answers, if those two have not.
    pub(super) has_table: bool,
}

#[derive(Clone, Copy)]
pub(super) struct AlgebraTurn {
    pub(super) technique: Technique,
    pub(super) allowance: Work,
}

/// How algebra finds the shortest of its solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Technique {
    /// It tries each of them. The other techniques are the modules of `counts` with their names.
    Each,
    Deepening,
    Pruning,
    Supports,
}

#[derive(Debug)]
pub(super) struct Planner {
    has_stops: bool,
    /// What algebra uses where there are too many solutions to try each.
    technique: Technique,
    /// The base-2 logarithms of the number of solutions of a board, and of the number of boards.
    solution_bits: f64,
    board_bits: f64,
    /// How many boards there are; `None` if they cannot be searched.
    boards: Option<u64>,
    /// The work of trying each solution, for one goal.
    work_per_goal: f64,
    work_of_table: f64,
    work_of_enumerating: f64,
    /// What earlier puzzles have spent that the table would have spared them.
    spent_without_table: Work,
}

impl Planner {
    pub(super) fn new(rules: &Rules, echelon: &Echelon, space: Option<&Space>) -> Self {
        let moves = rules.moves() as f64;
        let solution_bits = echelon.solution_bits();
        let board_bits = if rules.has_stops() {
            rules.sizes().iter().map(|&size| f64::from(size).log2()).sum()
        } else {
            echelon.board_bits()
        };
        Self {
            has_stops: rules.has_stops(),
            technique: technique_for(rules, echelon),
            solution_bits,
            board_bits,
            boards: space.map(|space| space.boards),
            work_per_goal: echelon.solutions() * (moves + WORK_OF_SOLUTION),
            work_of_table: space.map_or(f64::INFINITY, work_of_table),
            work_of_enumerating: f64::from(rules.full_turn()).powf(moves) * WORK_OF_COMBINATION,
            spent_without_table: 0,
        }
    }

    /// Whether a puzzle with one goal needs no plan: its equations have at most one solution, and the
    /// method that is `asked` for may use them.
    #[inline]
    pub(super) fn needs_only_equations(&self, asked: Method) -> bool {
        matches!(asked, Method::Auto | Method::Algebra)
            && !self.has_stops
            && self.solution_bits == 0.0
    }

    pub(super) fn plan(
        &self,
        asked: Method,
        task: &Task<'_>,
        effort: Effort,
    ) -> Result<Plan, SolveError> {
        self.check_serves(asked, task.puzzle.rules())?;
        let turns = match asked {
            Method::Enumerate => return Ok(Plan::Enumerate),
            Method::Dfs => return Ok(Plan::Dfs),
            Method::Bfs => Turns { has_table: true, ..Turns::default() },
            Method::Bidirectional => Turns { both_ends: Some(UNLIMITED), ..Turns::default() },
            Method::Algebra if effort == Effort::Full => self.algebra_alone(task, DETERMINED),
            Method::Algebra => self.algebra_alone(task, QUICK),
            Method::Auto => self.automatic(task, effort),
        };
        Ok(Plan::Turns(turns))
    }

    /// Refuses a method that cannot solve these rules, or could not in any bearable time.
    fn check_serves(&self, asked: Method, rules: &Rules) -> Result<(), SolveError> {
        if !asked.serves(rules) {
            return Err(SolveError::Unsupported(format!(
                "{asked} counts moves in any order, but with stops their order matters"
            )));
        }
        let searches_boards = matches!(asked, Method::Bfs | Method::Bidirectional);
        if searches_boards && self.boards.is_none() {
            return Err(self.too_large_to_search());
        }
        if asked == Method::Enumerate && self.work_of_enumerating > DETERMINED as f64 {
            let combinations = format!("{}^{}", rules.full_turn(), rules.moves());
            return Err(SolveError::OutOfReach(format!(
                "there are {combinations} combinations to try"
            )));
        }
        Ok(())
    }

    /// Says that a puzzle has cost this much `work` in one of its turns. A batch gets its table as soon as
    /// its puzzles together have paid for it.
    pub(super) fn note_spent(&mut self, work: Work) {
        self.spent_without_table = self.spent_without_table.saturating_add(work);
    }

    /// Why a plan has ended with no answer.
    pub(super) fn refusal(&self) -> SolveError {
        if self.has_stops {
            return self.too_large_to_search();
        }
        let Self { solution_bits, board_bits, .. } = self;
        SolveError::OutOfReach(format!(
            "there are about 2^{solution_bits:.0} solutions to compare, or 2^{board_bits:.0} boards to search"
        ))
    }

    pub(super) fn too_large_to_search(&self) -> SolveError {
        let bits = self.board_bits;
        let cause = if bits >= TOO_MANY_BOARD_BITS {
            format!("about 2^{bits:.0} boards can be reached: a search needs fewer than 2^64")
        } else {
            "the moves have too many amounts: a search takes 2^16 of them in all".to_owned()
        };
        SolveError::Unsupported(cause)
    }

    /// The plan of `Auto`.
    fn automatic(&self, task: &Task<'_>, effort: Effort) -> Turns {
        let work_of_each = self.work_of_each(task);
        let table_is_cheaper = self.work_of_table < work_of_each;
        if table_is_cheaper && self.work_of_table <= BRIEF as f64 {
            return Turns { has_table: true, ..Turns::default() };
        }
        if work_of_each <= BRIEF as f64 || task.is_trivial() {
            return self.algebra_alone(task, UNLIMITED);
        }
        if table_is_cheaper && self.can_afford_table(effort) {
            return self.turns_before_table();
        }
        match effort {
            Effort::Aside(work) => self.turns(work, work),
            Effort::Quick if self.has_rival() => self.turns(QUICK / 2, QUICK / 2),
            Effort::Quick => self.turns(QUICK, QUICK),
            Effort::Full if self.has_stops => self.turns(UNLIMITED, UNLIMITED),
            // Algebra is sure to finish in good time, since it can do no worse than try each solution.
            Effort::Full if work_of_each <= PATIENT as f64 => self.turns(UNLIMITED, PATIENT),
            Effort::Full => self.turns(self.patience(task.puzzle.rules()), PATIENT),
        }
    }

    /// A near goal is found for much less than the table costs, so the others try first. They have what
    /// earlier puzzles have left of their share.
    fn turns_before_table(&self) -> Turns {
        let share = (self.work_of_table * TABLE_SHARE) as Work;
        let left = share.saturating_sub(self.spent_without_table);
        let turns = if left > 0 { self.turns(left, left) } else { Turns::default() };
        Turns { has_table: true, ..turns }
    }

    /// Gives `algebra` and the search from `both_ends` so much work each, if they serve the rules.
    fn turns(&self, algebra: Work, both_ends: Work) -> Turns {
        let mut turns = Turns::default();
        if !self.has_stops {
            turns.algebra = Some(AlgebraTurn { technique: self.technique, allowance: algebra });
        }
        if self.has_rival() {
            turns.both_ends = Some(both_ends);
        }
        turns
    }

    fn algebra_alone(&self, task: &Task<'_>, allowance: Work) -> Turns {
        let is_small = self.work_of_each(task) < LEAST_WORK_TO_PRUNE;
        let technique = if is_small { Technique::Each } else { self.technique };
        Turns { algebra: Some(AlgebraTurn { technique, allowance }), ..Turns::default() }
    }

    /// The work of trying each solution for every goal.
    fn work_of_each(&self, task: &Task<'_>) -> f64 {
        if self.has_stops {
            return f64::INFINITY;
        }
        self.work_per_goal * task.ways.len().max(1) as f64
    }

    /// Whether the search from both ends takes part. It is no match for `Supports`, which tries sets of
    /// moves where a search of the boards would try each amount of each.
    fn has_rival(&self) -> bool {
        self.boards.is_some() && self.technique != Technique::Supports
    }

    /// What algebra may do where it is not sure to finish.
    fn patience(&self, rules: &Rules) -> Work {
        let patience = match self.technique {
            // It grows with the length of the answer, and not with the number of solutions.
            Technique::Supports => return MOST_PATIENT,
            Technique::Pruning if rules.full_turn() == 2 => MOST_PATIENT / BINARY_SPEEDUP,
            Technique::Pruning => MOST_PATIENT,
            Technique::Each | Technique::Deepening => PATIENT,
        };
        if self.solution_bits > MOST_HOPEFUL_BITS { patience / HOPELESS_DIVISOR } else { patience }
    }

    fn can_afford_table(&self, effort: Effort) -> bool {
        if effort == Effort::Quick {
            // The other half is left for the turns before the table.
            return self.work_of_table <= (QUICK / 2) as f64;
        }
        if self.has_stops {
            return self.boards.is_some_and(|boards| boards <= MOST_TABLED_BOARDS);
        }
        self.work_of_table <= PATIENT as f64
    }
}

/// The best technique that serves the rules. Deepening serves any.
fn technique_for(rules: &Rules, echelon: &Echelon) -> Technique {
    if Supports::suit(rules, echelon) {
        Technique::Supports
    } else if Tree::suits(rules, &echelon.kernel) {
        Technique::Pruning
    } else {
        Technique::Deepening
    }
}

fn work_of_table(space: &Space) -> f64 {
    let one_move =
        if space.has_word_hook() { WORK_OF_TABLED_MOVE_IN_WORD } else { WORK_OF_TABLED_MOVE };
    let boards = space.boards as f64 + TABLE_SETUP_BOARDS;
    // Writing a board down costs about as much as one more move.
    let moves = (space.codes + 1) as f64;
    boards * moves * one_move
}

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
/// What is tried before any solution will do,
const QUICK: Work = 1400 * MILLISECOND;
/// what `Auto` tries before it gives up,
const PATIENT: Work = 20 * SECOND;
/// and what a method that is chosen by name tries: some hours.
const DETERMINED: Work = 10_000 * SECOND;
const UNLIMITED: Work = Work::MAX;
/// `Auto` waits longer for the techniques that are made for large puzzles. Pruning does three times as
/// much in a second modulo 2, so it needs no more than a third of this.
const MOST_PATIENT: Work = 300 * SECOND;
/// With more solutions than 2 to this power, algebra finishes soon, thanks to some structure, or never.
/// It then gets this part of its patience.
const HOPEFUL_BITS: f64 = 44.0;
const HOPELESS_SHARE: Work = 10;

/// Below this much work, trying every solution is quicker than preparing a cleverer search.
const LEAST_PRUNED: f64 = 3e6;
/// With stops, a table of more boards than this is slower than a search from both ends.
const MOST_TABLED: u64 = 100_000_000;
/// The table is made once algebra, or the search from both ends, has done this part of its work.
const TABLE_SHARE: f64 = 0.5;

/// The work of trying one solution, beside one step for each move,
const SOLUTION: f64 = 50.0;
/// of one combination of counts,
const COMBINATION: f64 = 100.0;
/// and of one move on one board of a table, alone or with a word of others.
const TABLED_MOVE: f64 = 50.0;
const TABLED_MOVE_IN_WORD: f64 = 3.0;
/// Setting a table up takes as long as this many of its boards.
const TABLE_SETUP: f64 = 1000.0;

/// How much a caller would pay for the exact answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// It has no use for another.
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

/// The work that each method may do, or `None` for one that does not run.
#[derive(Clone, Copy, Default)]
pub(super) struct Turns {
    pub(super) algebra: Option<(Technique, Work)>,
    pub(super) both_ends: Option<Work>,
    /// Whether the table answers, if those two have not.
    pub(super) has_table: bool,
}

/// How algebra finds the shortest of its solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Technique {
    Each,
    Deepening,
    Pruning,
    Supports,
}

#[derive(Debug)]
pub(super) struct Planner {
    has_stops: bool,
    /// For where there are too many solutions to try each.
    technique: Technique,
    solution_bits: f64,
    board_bits: f64,
    /// `None` if they cannot be searched.
    boards: Option<u64>,
    /// The work of trying each solution for one goal, of a whole table, and of every combination.
    each: f64,
    table: f64,
    enumerate: f64,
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
        let technique = if Supports::suit(rules, echelon) {
            Technique::Supports
        } else if Tree::suits(rules, &echelon.kernel) {
            Technique::Pruning
        } else {
            Technique::Deepening
        };
        Self {
            has_stops: rules.has_stops(),
            technique,
            solution_bits,
            board_bits,
            boards: space.map(|space| space.boards),
            each: echelon.solutions() * (moves + SOLUTION),
            table: space.map_or(f64::INFINITY, work_of_table),
            enumerate: f64::from(rules.full_turn()).powf(moves) * COMBINATION,
            spent_without_table: 0,
        }
    }

    /// Whether the equations give `asked` its whole answer for one goal, with no plan.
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
        let turns = match asked {
            Method::Algebra | Method::Dfs | Method::Enumerate if self.has_stops => {
                return Err(SolveError::Unsupported(format!(
                    "{asked} counts moves in any order, but with stops their order matters"
                )));
            }
            Method::Bfs | Method::Bidirectional if self.boards.is_none() => {
                return Err(self.too_large_to_search());
            }
            Method::Enumerate if self.enumerate > DETERMINED as f64 => {
                let rules = task.puzzle.rules();
                let combinations = format!("{}^{}", rules.full_turn(), rules.moves());
                return Err(SolveError::OutOfReach(format!(
                    "there are {combinations} combinations to try"
                )));
            }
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
        SolveError::Unsupported(match self.board_bits {
            bits @ 63.99.. => {
                format!("about 2^{bits:.0} boards can be reached: a search needs fewer than 2^64")
            }
            _ => "the moves have too many amounts: a search takes 2^16 of them in all".to_owned(),
        })
    }

    fn automatic(&self, task: &Task<'_>, effort: Effort) -> Turns {
        let each = self.work_of_each(task);
        let table_is_cheaper = self.table < each;
        if table_is_cheaper && self.table <= BRIEF as f64 {
            return Turns { has_table: true, ..Turns::default() };
        }
        if each <= BRIEF as f64 || task.is_trivial() {
            return self.algebra_alone(task, UNLIMITED);
        }
        if table_is_cheaper && self.can_afford_table(effort) {
            let share = (self.table * TABLE_SHARE) as Work;
            let left = share.saturating_sub(self.spent_without_table);
            let turns = if left > 0 { self.turns(left, left) } else { Turns::default() };
            return Turns { has_table: true, ..turns };
        }
        match effort {
            Effort::Aside(work) => self.turns(work, work),
            Effort::Quick if self.has_rival() => self.turns(QUICK / 2, QUICK / 2),
            Effort::Quick => self.turns(QUICK, QUICK),
            Effort::Full if self.has_stops => self.turns(UNLIMITED, UNLIMITED),
            Effort::Full if each <= PATIENT as f64 => self.turns(UNLIMITED, PATIENT),
            Effort::Full => self.turns(self.patience(task.puzzle.rules()), PATIENT),
        }
    }

    /// Gives each of the two its work, if it serves the rules.
    fn turns(&self, algebra: Work, both_ends: Work) -> Turns {
        let mut turns = Turns::default();
        if !self.has_stops {
            turns.algebra = Some((self.technique, algebra));
        }
        if self.has_rival() {
            turns.both_ends = Some(both_ends);
        }
        turns
    }

    fn algebra_alone(&self, task: &Task<'_>, work: Work) -> Turns {
        let is_small = self.work_of_each(task) < LEAST_PRUNED;
        let technique = if is_small { Technique::Each } else { self.technique };
        Turns { algebra: Some((technique, work)), ..Turns::default() }
    }

    fn work_of_each(&self, task: &Task<'_>) -> f64 {
        if self.has_stops {
            return f64::INFINITY;
        }
        self.each * task.ways.len().max(1) as f64
    }

    /// `Supports` tries sets of moves, where a search of the boards would try each amount of each.
    fn has_rival(&self) -> bool {
        self.boards.is_some() && self.technique != Technique::Supports
    }

    /// What algebra may do where it is not sure to finish.
    fn patience(&self, rules: &Rules) -> Work {
        let patience = match self.technique {
            // It grows with the length of the answer, and not with the number of solutions.
            Technique::Supports => return MOST_PATIENT,
            Technique::Pruning if rules.full_turn() == 2 => MOST_PATIENT / 3,
            Technique::Pruning => MOST_PATIENT,
            Technique::Each | Technique::Deepening => PATIENT,
        };
        if self.solution_bits > HOPEFUL_BITS { patience / HOPELESS_SHARE } else { patience }
    }

    fn can_afford_table(&self, effort: Effort) -> bool {
        if effort == Effort::Quick {
            return self.table <= (QUICK / 2) as f64;
        }
        if self.has_stops {
            return self.boards.is_some_and(|boards| boards <= MOST_TABLED);
        }
        self.table <= PATIENT as f64
    }
}

fn work_of_table(space: &Space) -> f64 {
    let one_move = if space.has_word_hook() { TABLED_MOVE_IN_WORD } else { TABLED_MOVE };
    (space.boards as f64 + TABLE_SETUP) * (space.codes + 1) as f64 * one_move
}

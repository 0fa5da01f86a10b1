//! One puzzle, in the form that `puzzle-judge` marks outputs against. It is solved only when that is needed.

use std::cell::RefCell;

use puzzle_io::limits::LimitFlags;
use puzzle_io::{Failure, Notation};
use puzzle_judge::{Best, Flaw, Judge};
use search_core::{Limit, Search};

use crate::method::{LayoutFlag, usual_question};
use crate::{App, Question, Solution, Unsolved};

/// A hint is worth so many states, which take milliseconds. No verdict depends on one.
const HINT_STATES: u64 = 1 << 18;

pub(crate) struct Examiner<'a, A: App> {
    app: &'a A,
    puzzle: A::Puzzle,
    best: Best<A::Solution>,
    notation: Option<Box<dyn Notation>>,
    per_line: usize,
    method: A::Method,
    /// It may have tables from the answer, for the questions that follow.
    solver: RefCell<A::Solver>,
    /// The limits of the search for the answer.
    main_search: Search,
    /// The limits that all other questions share.
    side_search: Search,
}

impl<'a, A: App> Examiner<'a, A> {
    /// For `check` and `judge`, which want an output in this `layout`.
    pub(crate) fn new(
        app: &'a A,
        puzzle: A::Puzzle,
        limits: &LimitFlags,
        layout: &LayoutFlag,
    ) -> Self {
        Self {
            app,
            best: Best::Unknown,
            notation: A::notation(&puzzle),
            per_line: layout.per_line::<A>(&puzzle),
            puzzle,
            method: A::METHODS[0],
            solver: RefCell::default(),
            main_search: limits.search(),
            side_search: limits.shared_search(),
        }
    }

    /// For `show --moves`, which gives up on an answer that is out of reach.
    pub(crate) fn for_replay(
        app: &'a A,
        puzzle: A::Puzzle,
        limits: &LimitFlags,
        method: A::Method,
    ) -> Result<Self, Failure> {
        let states = A::states_in_reach(&puzzle);
        let mut examiner = Self {
            method,
            main_search: limits.search().max_states(states),
            side_search: limits.shared_search().max_states(states),
            ..Self::new(app, puzzle, limits, &LayoutFlag::default())
        };
        examiner.glance()?;
        Ok(examiner)
    }

    /// Learns the answer if it comes at once, as a formula's does. Then a wrong output gets better hints.
    pub(crate) fn glance(&mut self) -> Result<(), Failure> {
        match self.learn_answer(&self.search_for_hints()) {
            Err(refusal @ Unsolved::Unsupported(_)) if self.method != A::METHODS[0] => {
                Err(refusal.into())
            }
            _ => Ok(()),
        }
    }

    fn search_for_hints(&self) -> Search {
        self.side_search.clone().max_states(HINT_STATES)
    }

    fn learn_answer(&mut self, search: &Search) -> Result<(), Unsolved> {
        let question = Question { method: self.method, any: false, search };
        self.best = match self.ask(&self.puzzle, question)? {
            Some(solution) => Best::Solution(solution.length(), solution),
            None => Best::Impossible,
        };
        Ok(())
    }

    fn ask(
        &self,
        puzzle: &A::Puzzle,
        question: Question<'_, A::Method>,
    ) -> Result<Option<A::Solution>, Unsolved> {
        let solver = &mut *self.solver.borrow_mut();
        let answer = self.app.solve(solver, puzzle, question);
        A::forget_limits(solver);
        Ok(answer?.solution)
    }
}

impl<A: App> Judge for Examiner<'_, A> {
    fn largest_move(&self) -> usize {
        A::largest_move(&self.puzzle)
    }

    fn notation(&self) -> Option<&dyn Notation> {
        self.notation.as_deref()
    }

    fn per_line(&self) -> usize {
        self.per_line
    }

    fn flaw(&self, moves: &[u32]) -> Option<Flaw> {
        A::flaw(&self.puzzle, moves, &self.search_for_hints())
    }

    fn first_illegal(&self, moves: &[u32]) -> Option<usize> {
        A::replay(&self.puzzle, moves).err()
    }

    fn can_finish(&self, moves: &[u32], more: usize) -> Option<bool> {
        let rest = A::replay(&self.puzzle, moves).ok()?;
        let search = self.side_search.clone().max_depth(more);
        match self.ask(&rest, usual_question::<A>(&search)) {
            Ok(solution) => Some(solution.is_some()),
            Err(Unsolved::Stopped(stopped)) if stopped.limit() == Limit::Depth(more) => Some(false),
            Err(_) => None,
        }
    }

    fn best(&self) -> Best<impl Iterator<Item = u32>> {
        match &self.best {
            Best::Unknown => Best::Unknown,
            Best::Impossible => Best::Impossible,
            Best::Solution(length, solution) => Best::Solution(*length, solution.moves()),
        }
    }

    fn solve(&mut self) -> Result<(), Failure> {
        Ok(self.learn_answer(&self.main_search.clone())?)
    }

    fn is_solvable(&self) -> Result<bool, Failure> {
        let question = Question { any: true, ..usual_question::<A>(&self.main_search) };
        Ok(self.ask(&self.puzzle, question)?.is_some())
    }

    fn remark(&self, moves: &[u32]) -> Option<String> {
        let Best::Solution(_, best) = &self.best else { return None };
        A::remark(&self.puzzle, moves, best)
    }
}

//! Algebra's techniques for the shortest of its solutions.

use super::plan::Technique;
use super::task::Task;
use crate::budget::{Budget, Halt, MILLISECOND, Work};
use crate::counts::algebra;
use crate::counts::deepening::{self, Triangle};
use crate::counts::pruning::Tree;
use crate::counts::shortest::Shortest;
use crate::counts::supports::Supports;
use crate::linear::Echelon;

/// Before it prunes, algebra looks for a short solution by deepening. That look gets one step of work
/// for this many solutions, and no more than `LONGEST_LOOK`.
const SOLUTIONS_PER_STEP: f64 = 128.0;
const LONGEST_LOOK: Work = 300 * MILLISECOND;

/// What the techniques prepare once for the rules, when a board first needs it.
#[derive(Debug, Default)]
pub(super) struct Counting {
    triangle: Option<Triangle>,
    tree: Option<Tree>,
    supports: Option<Supports>,
}

impl Counting {
    /// Offers every shortest solution. If it is halted, `shortest` holds the best that it had.
    pub(super) fn run(
        &mut self,
        technique: Technique,
        task: &Task<'_>,
        echelon: &Echelon,
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        if task.is_trivial() {
            if task.is_solved() {
                let no_moves = vec![0; task.puzzle.rules().moves()];
                algebra::offer_all(no_moves, &[], shortest, budget.meter)?;
            }
            return Ok(());
        }
        match technique {
            Technique::Each => try_each(task, echelon, shortest, budget),
            Technique::Deepening => self.deepen(task, echelon, shortest, budget),
            Technique::Pruning => self.prune(task, echelon, shortest, budget),
            Technique::Supports => self.grow_supports(task, echelon, shortest, budget),
        }
    }

    fn deepen(
        &mut self,
        task: &Task<'_>,
        echelon: &Echelon,
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let triangle = match &mut self.triangle {
            Some(triangle) => triangle,
            None => {
                let triangle = Triangle::new(task.puzzle.rules(), &echelon.kernel, budget)?;
                self.triangle.insert(triangle)
            }
        };
        let starts: Vec<_> = task.ways.iter().map(|way| &way.counts[..]).collect();
        deepening::offer_shortest(triangle, &starts, shortest, budget)
    }

    fn prune(
        &mut self,
        task: &Task<'_>,
        echelon: &Echelon,
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let look = LONGEST_LOOK.min((echelon.solutions() / SOLUTIONS_PER_STEP) as Work);
        match budget.briefly(look, |budget| self.deepen(task, echelon, shortest, budget)) {
            Err(Halt::Spent) => shortest.start_over(),
            ending => return ending,
        }
        // It may be more than the look's share that is spent, or the bidirectional search may have finished.
        budget.check()?;

        let rules = task.puzzle.rules();
        if self.tree.is_none() {
            budget.spend(0, Tree::work_to_make(rules, &echelon.kernel))?;
        }
        let tree = self.tree.get_or_insert_with(|| Tree::new(rules, &echelon.kernel));
        for way in &task.ways {
            tree.offer_shortest(&way.counts, shortest, budget)?;
        }
        Ok(())
    }

    /// Tries one size of support after another, until one has a solution.
    fn grow_supports(
        &mut self,
        task: &Task<'_>,
        echelon: &Echelon,
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let rules = task.puzzle.rules();
        let supports = self.supports.get_or_insert_with(|| Supports::new(rules, echelon));
        let boards: Vec<_> =
            task.ways.iter().filter_map(|way| echelon.digits(&way.offset)).collect();
        while shortest.is_empty() {
            shortest.ruled_out += 1;
            let size = shortest.ruled_out;
            budget.meter.reach(size)?;
            for digits in &boards {
                supports.offer(size, digits, echelon, shortest, budget)?;
            }
        }
        Ok(())
    }
}

fn try_each(
    task: &Task<'_>,
    echelon: &Echelon,
    shortest: &mut Shortest,
    budget: &mut Budget<'_>,
) -> Result<(), Halt> {
    for way in &task.ways {
        algebra::offer_all(way.counts.clone(), &echelon.kernel, shortest, budget.meter)?;
    }
    Ok(())
}

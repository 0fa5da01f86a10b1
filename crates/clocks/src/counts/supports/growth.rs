//! Grows seeds into the supports of one size that solve the board.
//!
//! The inner loops are wrapped in [`vectorised`], which compiles them a second time for wider vectors.
//! That reaches only what is inlined into the closure, hence the many `#[inline(always)]`.

use super::amounts::FreedSupport;
use super::lister::TRIES_PER_STATE;
use super::quotient::Quotient;
use super::seeds::Seeds;
use super::sets::{MoveSet, binomial, count_moves, first_move, has_move, last_move, push_metered};
use crate::Rules;
use crate::budget::{Budget, Halt, MICROSECOND, Work};
use crate::counts::shortest::{Shortest, Wanted};
use crate::counts::vectors::vectorised;
use crate::linear::{Echelon, Part};

/// The work of one set of moves, beside that of its equations.
const WORK_OF_SET: Work = 100;
/// The work between two reports to the budget.
const WORK_PER_REPORT: Work = 100 * MICROSECOND;
/// Seeds keep each count in two bits, so they serve no larger prime.
const LARGEST_SEED_PRIME: u16 = 3;

#[derive(Debug)]
pub(super) struct Growth<const LANES: usize> {
    moves: usize,
    /// The equations of each part of the echelon.
    parts: Vec<Quotient<LANES>>,
    seed_source: Option<SeedSource>,
    /// The index of a part that every seed solves already, so that growing can pass it over.
    solved_part: Option<usize>,
    found: Vec<MoveSet>,
    /// A support whose first move is later than this is of no interest. Ties go to the lower move, so
    /// where only the least solution is wanted, each support that is found can lower it.
    latest_first_move: u32,
    wants_least: bool,
    unreported_sets: u64,
    unreported_work: Work,
}

#[derive(Debug)]
struct SeedSource {
    /// The index of the part whose equations the seeds solve, modulo its prime.
    part: usize,
    seeds: Seeds,
}

impl<const LANES: usize> Growth<LANES> {
    pub(super) fn new(rules: &Rules, echelon: &Echelon) -> Self {
        let columns: Vec<Vec<u16>> =
            rules.all_turns().iter().map(|turns| echelon.digits_of_move(rules, turns)).collect();
        let mut parts = Vec::new();
        let mut seed_source = None;
        for (index, part) in echelon.parts.iter().enumerate() {
            let rows: Vec<Vec<u16>> =
                echelon.digits_of_part(index).map(|digit| row_of(&columns, digit)).collect();
            parts.push(Quotient::new(part, &rows));
            // The part for 3 comes after that for 2 and replaces it, since its solutions are rarer.
            if part.prime <= LARGEST_SEED_PRIME {
                let seeds = Seeds::new(part.prime, &rows, rules.moves());
                seed_source = Some(SeedSource { part: index, seeds });
            }
        }
        Self {
            moves: rules.moves(),
            parts,
            seed_source,
            solved_part: None,
            found: Vec::new(),
            latest_first_move: 0,
            wants_least: false,
            unreported_sets: 0,
            unreported_work: 0,
        }
    }

    /// Offers the solutions of `size` moves for the board with these `digits`.
    pub(super) fn offer(
        &mut self,
        size: usize,
        digits: &[u16],
        echelon: &Echelon,
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        self.start_over(shortest.wanted);
        // What `find` holds, the seeds above all, is released when it returns.
        let supports = budget.with_own_memory(|budget| self.find(size, digits, echelon, budget))?;
        budget.meter.hold(size_of_val(&supports[..]))?;
        for support in supports {
            self.offer_amounts(support, shortest, budget)?;
        }
        Ok(())
    }

    fn start_over(&mut self, wanted: Wanted) {
        self.solved_part = None;
        self.found = Vec::new();
        self.latest_first_move = self.moves as u32 - 1;
        self.wants_least = wanted == Wanted::Least;
    }

    /// The supports of `size` moves that solve the board, ascending.
    fn find(
        &mut self,
        size: usize,
        digits: &[u16],
        echelon: &Echelon,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<MoveSet>, Halt> {
        budget.meter.hold(self.parts.iter().map(Quotient::bytes).sum())?;
        let needs = self.set_needs(digits, echelon);
        let seeds = self.list_seeds(size, &needs, echelon, budget)?;
        self.grow_each(seeds, size, budget)?;
        self.report(budget)?;
        Ok(self.take_found())
    }

    /// Tells each part what its rows need to undo the board with these `digits`, and returns that too.
    fn set_needs(&mut self, digits: &[u16], echelon: &Echelon) -> Vec<Vec<u16>> {
        let mut all_needs = Vec::new();
        for (index, part) in echelon.parts.iter().enumerate() {
            let needs = negated(&digits[echelon.digits_of_part(index)], part);
            self.parts[index].set_needs(part, &needs);
            all_needs.push(needs);
        }
        all_needs
    }

    /// Sets of moves, ascending, such that every support of `size` moves holds one of them.
    fn list_seeds(
        &mut self,
        size: usize,
        needs: &[Vec<u16>],
        echelon: &Echelon,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<MoveSet>, Halt> {
        const NO_MOVES: MoveSet = 0;
        let Some(SeedSource { part, seeds }) = &self.seed_source else {
            return Ok(vec![NO_MOVES]);
        };
        if !self.is_worth_listing(seeds, size) {
            return Ok(vec![NO_MOVES]);
        }
        let listed = seeds.list(&needs[*part], size, budget)?;
        // A seed modulo 3 solves a part modulo 3, but not yet a part modulo 9.
        if echelon.parts[*part].modulus == seeds.prime {
            self.solved_part = Some(*part);
        }
        Ok(listed)
    }

    /// Whether listing and growing seeds is less work than trying every set.
    fn is_worth_listing(&self, seeds: &Seeds, size: usize) -> bool {
        let listing = seeds.cheapest_split(size).tries / TRIES_PER_STATE as f64;
        let mut growing = 0.0;
        for seed_size in 0..=size {
            growing += seeds.expected(seed_size) * self.moves_freed_to_grow(seed_size, size);
        }
        listing + growing < self.moves_freed_to_grow(0, size)
    }

    /// About how often a move is freed to grow one seed. The seed's own moves count. The last move does
    /// not, since it is read off the equations.
    fn moves_freed_to_grow(&self, seed_size: usize, size: usize) -> f64 {
        let tried_moves = (size - seed_size).saturating_sub(1);
        binomial(self.moves - seed_size, tried_moves) + seed_size as f64
    }

    fn grow_each(
        &mut self,
        seeds: Vec<MoveSet>,
        size: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let mut freed_seed = 0;
        for seed in seeds {
            let missing = size - count_moves(seed);
            // A seed that still grows may gain an earlier move, so only a whole one can be passed over.
            if missing == 0 && first_move(seed) > self.latest_first_move {
                continue;
            }
            vectorised(
                #[inline(always)]
                || self.free_set(seed, freed_seed),
            );
            freed_seed = seed;
            self.grow(seed, 0, missing, budget)?;
        }
        Ok(())
    }

    /// Frees the moves of `set`, from the highest down, in place of those of the `previous` set. The
    /// highest moves that the two share stay freed, and seeds in ascending order share many.
    #[inline(always)]
    fn free_set(&mut self, set: MoveSet, previous: MoveSet) {
        let Some(highest_difference) = last_move(set ^ previous) else { return };
        let up_to_difference = MoveSet::MAX >> (MoveSet::BITS - 1 - highest_difference);
        let mut to_free = set & up_to_difference;
        while let Some(index) = last_move(to_free) {
            let depth = count_moves(set ^ to_free);
            self.free(depth, index as usize);
            to_free ^= 1 << index;
        }
    }

    /// Tries every way to add `missing` moves to `set`, from the move `lowest` on. The moves of `set`
    /// have been freed.
    fn grow(
        &mut self,
        set: MoveSet,
        lowest: u32,
        missing: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        if self.unreported_work >= WORK_PER_REPORT {
            self.report(budget)?;
        }
        vectorised(
            #[inline(always)]
            || {
                if missing == 0 {
                    return self.keep_if_solved(set, budget);
                }
                self.add_each_move(set, lowest, missing, budget)
            },
        )
    }

    /// Adds each move in turn that may come next, and grows the result.
    #[inline(always)]
    fn add_each_move(
        &mut self,
        set: MoveSet,
        lowest: u32,
        missing: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let depth = count_moves(set);
        let all_moves = (1 << self.moves) - 1;
        let from_lowest = MoveSet::MAX << lowest;
        let mut candidates = all_moves & from_lowest & !set;
        if missing == 1 {
            candidates &= self.possible_last_moves(depth);
        }
        while count_moves(candidates) >= missing {
            let index = first_move(candidates);
            let grown = set | (1 << index);
            if first_move(grown) > self.latest_first_move {
                break;
            }
            candidates ^= 1 << index;
            self.free(depth, index as usize);
            self.grow(grown, index + 1, missing - 1, budget)?;
        }
        Ok(())
    }

    /// The moves that might solve every part, together with the `depth` moves that have been freed.
    #[inline(always)]
    fn possible_last_moves(&mut self, depth: usize) -> MoveSet {
        let mut possible = MoveSet::MAX;
        for (index, part) in self.parts.iter().enumerate() {
            if Some(index) != self.solved_part {
                possible &= part.possible_last_moves(depth);
                self.unreported_work += part.work_of_rows(depth);
            }
        }
        possible
    }

    /// Frees one more move in every part. The freed moves are a stack: this one goes on top of the first
    /// `depth`, and any that were above those are forgotten.
    #[inline(always)]
    fn free(&mut self, depth: usize, move_index: usize) {
        self.unreported_sets += 1;
        self.unreported_work += WORK_OF_SET;
        for (index, part) in self.parts.iter_mut().enumerate() {
            if Some(index) != self.solved_part {
                part.free(depth, move_index);
                self.unreported_work += part.work_of_rows(depth);
            }
        }
    }

    #[inline(always)]
    fn keep_if_solved(&mut self, set: MoveSet, budget: &mut Budget<'_>) -> Result<(), Halt> {
        let depth = count_moves(set);
        for (index, part) in self.parts.iter().enumerate() {
            if Some(index) != self.solved_part && !part.is_solved(depth) {
                return Ok(());
            }
        }
        if self.wants_least {
            self.latest_first_move = self.latest_first_move.min(first_move(set));
        }
        push_metered(&mut self.found, set, budget.meter)?;
        Ok(())
    }

    /// The supports that are still of interest, each once. Two seeds can grow into the same one.
    fn take_found(&mut self) -> Vec<MoveSet> {
        let mut found = std::mem::take(&mut self.found);
        found.retain(|&support| first_move(support) <= self.latest_first_move);
        found.sort_unstable();
        found.dedup();
        found
    }

    fn offer_amounts(
        &mut self,
        support: MoveSet,
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        // The amounts depend on every part, so none is passed over.
        self.solved_part = None;
        vectorised(
            #[inline(always)]
            || self.free_set(support, 0),
        );
        let moves: Vec<usize> = (0..self.moves).filter(|&index| has_move(support, index)).collect();
        let support = FreedSupport { moves: &moves, parts: &self.parts };
        let mut counts = vec![0; self.moves];
        support.offer_amounts(0, &mut counts, shortest, budget)
    }

    fn report(&mut self, budget: &mut Budget<'_>) -> Result<(), Halt> {
        let sets = std::mem::take(&mut self.unreported_sets);
        let work = std::mem::take(&mut self.unreported_work);
        budget.spend(sets, work)
    }
}

/// What each move adds to one `digit` of the board, given a column of digits for each move.
fn row_of(columns: &[Vec<u16>], digit: usize) -> Vec<u16> {
    columns.iter().map(|column| column[digit]).collect()
}

/// What brings each of the `digits` of one `part` round to 0. A digit does so at the order of its pivot.
fn negated(digits: &[u16], part: &Part) -> Vec<u16> {
    let pairs = digits.iter().zip(&part.pivots);
    pairs.map(|(digit, pivot)| (pivot.order - digit) % pivot.order).collect()
}

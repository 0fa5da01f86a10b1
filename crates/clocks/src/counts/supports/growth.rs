//! Grows seeds into supports, size by size, and finds the amounts of those that solve the board.

use super::quotient::{LARGEST_MODULUS, Quotient};
use super::seeds::{LISTED_PER_STATE, Seeds, choose, keep};
use crate::budget::{Budget, Halt, MICROSECOND, Work};
use crate::counts::shortest::{Shortest, Wanted};
use crate::counts::vectors::vectorised;
use crate::linear::Echelon;
use crate::{Amounts, Rules};

/// Every amount of a move is tried, once a support is known.
const LONGEST_TURN: u32 = 5000;
/// The work of one set of moves, beside its equations, and of trying one amount of a move.
const SET_OF_MOVES: Work = 100;
const AMOUNT: Work = 300;
/// The work between two reports to the budget.
const REPORTED_WORK: Work = 100 * MICROSECOND;

/// The equations of one set of rules, in as few lanes as hold its moves and a board.
#[derive(Debug)]
pub(crate) struct Supports(Width);

#[derive(Debug)]
enum Width {
    Narrow(Growth<32>),
    Wide(Growth<64>),
}

#[derive(Debug)]
struct Growth<const LANES: usize> {
    moves: usize,
    /// One for each part of the echelon.
    parts: Vec<Quotient<LANES>>,
    /// With the index of the part that they come from.
    seeds: Option<(usize, Seeds)>,
    /// A part that every seed solves already, if there is one and seeds are in use.
    solved_part: Option<usize>,
    found: Vec<u64>,
    /// Where only the least solution is wanted, a support needs a move up to this one.
    latest_first_move: u32,
    wants_least: bool,
    unreported_sets: u64,
    unreported_work: Work,
}

impl Supports {
    pub(crate) fn suit(rules: &Rules, echelon: &Echelon) -> bool {
        let are_small = rules.full_turn() <= LONGEST_TURN
            && echelon.parts.iter().all(|part| part.modulus <= LARGEST_MODULUS);
        rules.amounts() == Amounts::Any && rules.ways() > 1 && rules.moves() < 64 && are_small
    }

    pub(crate) fn new(rules: &Rules, echelon: &Echelon) -> Self {
        Self(if rules.moves() < 32 {
            Width::Narrow(Growth::new(rules, echelon))
        } else {
            Width::Wide(Growth::new(rules, echelon))
        })
    }

    /// Offers the solutions of `size` moves, where none has fewer. `digits` are those of the board to
    /// be undone. A state, for the meter, is one set of moves.
    pub(crate) fn offer(
        &mut self,
        size: usize,
        digits: &[u16],
        echelon: &Echelon,
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let wanted = shortest.wanted;
        // The lists of one size are dropped before the next.
        let supports = budget.with_own_memory(|budget| match &mut self.0 {
            Width::Narrow(growth) => growth.find(size, digits, echelon, wanted, budget),
            Width::Wide(growth) => growth.find(size, digits, echelon, wanted, budget),
        })?;
        budget.meter.hold(size_of_val(&supports[..]))?;
        supports.into_iter().try_for_each(|support| match &mut self.0 {
            Width::Narrow(growth) => growth.offer_amounts(support, shortest, budget),
            Width::Wide(growth) => growth.offer_amounts(support, shortest, budget),
        })
    }
}

impl<const LANES: usize> Growth<LANES> {
    fn new(rules: &Rules, echelon: &Echelon) -> Self {
        let columns = Vec::from_iter(
            rules.all_turns().iter().map(|turns| echelon.digits_of_move(rules, turns)),
        );
        let (mut parts, mut seeds, mut first) = (Vec::new(), None, 0);
        for (index, part) in echelon.parts.iter().enumerate() {
            let digits = Vec::from_iter(
                (first..first + part.pivots.len())
                    .map(|row| Vec::from_iter(columns.iter().map(|column| column[row]))),
            );
            let scaled = digits
                .iter()
                .zip(&part.pivots)
                .map(|(row, pivot)| row.iter().map(|digit| digit * pivot.divisor).collect());
            parts.push(Quotient::new(part.prime, part.modulus, &Vec::from_iter(scaled)));
            // Solutions modulo 3 are the rarer, and their part comes later.
            if part.prime <= 3 {
                seeds = Some((index, Seeds::new(part.prime, &digits, rules.moves())));
            }
            first += part.pivots.len();
        }
        Self {
            moves: rules.moves(),
            parts,
            seeds,
            solved_part: None,
            found: Vec::new(),
            latest_first_move: 0,
            wants_least: false,
            unreported_sets: 0,
            unreported_work: 0,
        }
    }

    /// The supports of `size` moves that solve the board.
    fn find(
        &mut self,
        size: usize,
        mut digits: &[u16],
        echelon: &Echelon,
        wanted: Wanted,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<u64>, Halt> {
        budget.meter.hold(self.parts.iter().map(Quotient::bytes).sum())?;
        let mut seeds = vec![0];
        (self.solved_part, self.found) = (None, Vec::new());
        (self.latest_first_move, self.wants_least) =
            (self.moves as u32 - 1, wanted == Wanted::Least);
        for (index, part) in echelon.parts.iter().enumerate() {
            let needs = Vec::from_iter(
                digits
                    .iter()
                    .zip(&part.pivots)
                    .map(|(digit, pivot)| (pivot.order - digit) % pivot.order),
            );
            digits = &digits[needs.len()..];
            self.parts[index].aim(&Vec::from_iter(
                needs.iter().zip(&part.pivots).map(|(need, pivot)| need * pivot.divisor),
            ));
            if let Some((_, lister)) =
                self.seeds.as_ref().filter(|(own, lister)| *own == index && self.pays(lister, size))
            {
                seeds = lister.list(&needs, size, budget)?;
                self.solved_part = (part.modulus == lister.prime).then_some(index);
            }
        }
        // Ascending seeds share their highest moves, which then stay freed.
        let mut freed = 0u64;
        for seed in seeds {
            if seed.count_ones() as usize == size && seed.trailing_zeros() > self.latest_first_move
            {
                continue;
            }
            let mut left = seed
                & (seed ^ freed).checked_ilog2().map_or(0, |highest| u64::MAX >> (63 - highest));
            vectorised(
                #[inline(always)]
                || {
                    while let Some(lane) = left.checked_ilog2() {
                        self.free((seed ^ left).count_ones() as usize, lane as usize);
                        left ^= 1 << lane;
                    }
                },
            );
            freed = seed;
            self.grow(seed, 0, size - seed.count_ones() as usize, budget)?;
        }
        self.report(budget)?;
        self.found.retain(|support| support.trailing_zeros() <= self.latest_first_move);
        self.found.sort_unstable();
        self.found.dedup();
        Ok(std::mem::take(&mut self.found))
    }

    /// Whether listing and growing seeds is less work than trying every set.
    fn pays(&self, seeds: &Seeds, size: usize) -> bool {
        let growing =
            |from: usize| choose(self.moves - from, (size - from).saturating_sub(1)) + from as f64;
        let listing = seeds.cheapest_split(size).0 / LISTED_PER_STATE as f64;
        listing + (0..=size).map(|from| seeds.expected(from) * growing(from)).sum::<f64>()
            < growing(0)
    }

    /// Adds `spare` more moves to the freed `support`, from move `first` on.
    fn grow(
        &mut self,
        support: u64,
        first: u32,
        spare: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let freed = support.count_ones() as usize;
        if self.unreported_work >= REPORTED_WORK {
            self.report(budget)?;
        }
        vectorised(
            #[inline(always)]
            || {
                if spare == 0 {
                    return self.keep_if_solved(support, budget);
                }
                let mut options = !support & ((1 << self.moves) - 1) & (u64::MAX << first);
                if spare == 1 {
                    for (index, part) in self.parts.iter().enumerate() {
                        if Some(index) != self.solved_part {
                            options &= part.last_moves(freed);
                            self.unreported_work += part.work_of_rows(freed);
                        }
                    }
                }
                while options.count_ones() as usize >= spare {
                    let lane = options.trailing_zeros();
                    if lane.min(support.trailing_zeros()) > self.latest_first_move {
                        break;
                    }
                    options ^= 1 << lane;
                    self.free(freed, lane as usize);
                    self.grow(support | 1 << lane, lane + 1, spare - 1, budget)?;
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn free(&mut self, freed: usize, lane: usize) {
        self.unreported_sets += 1;
        self.unreported_work += SET_OF_MOVES;
        for (index, part) in self.parts.iter_mut().enumerate() {
            if Some(index) != self.solved_part {
                part.free(freed, lane);
                self.unreported_work += part.work_of_rows(freed);
            }
        }
    }

    fn report(&mut self, budget: &mut Budget<'_>) -> Result<(), Halt> {
        let sets = std::mem::take(&mut self.unreported_sets);
        budget.spend(sets, std::mem::take(&mut self.unreported_work))
    }

    #[inline(always)]
    fn keep_if_solved(&mut self, support: u64, budget: &mut Budget<'_>) -> Result<(), Halt> {
        let freed = support.count_ones() as usize;
        if self
            .parts
            .iter()
            .enumerate()
            .all(|(index, part)| Some(index) == self.solved_part || part.is_solved(freed))
        {
            if self.wants_least {
                self.latest_first_move = self.latest_first_move.min(support.trailing_zeros());
            }
            keep(&mut self.found, support, budget.meter)?;
        }
        Ok(())
    }

    fn offer_amounts(
        &mut self,
        support: u64,
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let lanes = Vec::from_iter((0..self.moves).filter(|lane| support >> lane & 1 == 1));
        self.solved_part = None;
        vectorised(
            #[inline(always)]
            || {
                for (freed, &lane) in lanes.iter().rev().enumerate() {
                    self.free(freed, lane);
                }
            },
        );
        self.choose_amounts(&lanes, 0, &mut vec![0; self.moves], shortest, budget)
    }

    /// The later `lanes` were freed first, so their equations say which amounts of the next one they
    /// can make up for. In the order that breaks ties, the first solution is the least.
    fn choose_amounts(
        &self,
        lanes: &[usize],
        chosen: usize,
        counts: &mut [u32],
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let Some(&lane) = lanes.get(chosen) else {
            shortest.offer(counts, budget.meter)?;
            // Each solution is paid for by the amounts that were tried for its last move.
            return budget.spend(1, Work::from(shortest.metric.full_turn) * AMOUNT);
        };
        let turn = shortest.metric.full_turn;
        for count in (1..=turn / 2).chain((turn / 2 + 1..turn).rev()) {
            counts[lane] = count;
            if self
                .parts
                .iter()
                .all(|part| part.allows(lanes.len() - chosen - 1, &lanes[..=chosen], counts))
            {
                self.choose_amounts(lanes, chosen + 1, counts, shortest, budget)?;
                if self.wants_least {
                    break;
                }
            }
        }
        Ok(())
    }
}

//! Factors the moves, once, for clocks of any sizes.
//!
//! Moves commute, so a solution is a count for each move, and the counts solve linear equations modulo
//! the full turn. That number splits into prime powers, which the Chinese remainder theorem lets us
//! treat one by one, each in a [`Part`].
//!
//! The result is two bases. One generates the boards that moves can make, the other the counts that
//! change nothing. Each member of either group is a sum of multiples of its basis in exactly one way.

use search_core::{Meter, Stopped};

use super::modular::inverse;
use super::part::Part;
use crate::Rules;

/// Move counts that change nothing, and the least number of times that they add up to zero.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    pub(crate) counts: Vec<u32>,
    pub(crate) order: u16,
}

#[derive(Debug)]
pub(crate) struct Echelon {
    pub(crate) parts: Vec<Part>,
    /// For each part, the number that is 1 modulo its modulus and 0 modulo the others'.
    lifts: Vec<u32>,
    pub(crate) kernel: Vec<Generator>,
    sizes: Vec<u16>,
    moves: usize,
    full_turn: u32,
}

impl Echelon {
    pub(crate) fn new(rules: &Rules, meter: &mut Meter) -> Result<Self, Stopped> {
        Self::of_turns(rules, rules.all_turns(), meter)
    }

    /// As if one more move turned every clock a step, so that all boards of one value can be reached.
    pub(crate) fn with_alike_boards(rules: &Rules, meter: &mut Meter) -> Result<Self, Stopped> {
        let all = (0..rules.clocks()).map(|clock| (clock, 1)).collect();
        Self::of_turns(rules, &[rules.all_turns(), &[all]].concat(), meter)
    }

    fn of_turns(
        rules: &Rules,
        turns: &[Vec<(usize, u16)>],
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let (sizes, full_turn) = (rules.sizes().to_vec(), rules.full_turn());
        let (parts, lifts, kernel) = (Vec::new(), Vec::new(), Vec::new());
        let mut echelon = Self { parts, lifts, kernel, sizes, moves: turns.len(), full_turn };
        let mut rest = full_turn;
        for prime in 2..=rules.positions() {
            let mut modulus = 1;
            while rest.is_multiple_of(prime.into()) {
                (rest, modulus) = (rest / u32::from(prime), modulus * prime);
            }
            if modulus == 1 {
                continue;
            }
            let mut part = Part::new(&echelon.sizes, turns, (prime, modulus), meter)?;
            let cofactor = full_turn / u32::from(modulus);
            let lift =
                cofactor * u32::from(inverse((cofactor % u32::from(modulus)) as u16, modulus));
            // They take the room of their rows, or at most this much more.
            meter.hold(part.idle.len() * turns.len() * size_of::<u16>())?;
            for (counts, order) in std::mem::take(&mut part.idle) {
                let counts =
                    counts.into_iter().map(|count| u32::from(count) * lift % full_turn).collect();
                echelon.kernel.push(Generator { counts, order });
            }
            echelon.parts.push(part);
            echelon.lifts.push(lift);
        }
        Ok(echelon)
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.parts.iter().map(Part::bytes).sum::<usize>()
            + self.kernel.len() * self.moves * size_of::<u16>()
    }

    /// How many values each of a board's [digits](Self::digits) has.
    pub(crate) fn radices(&self) -> impl Iterator<Item = u16> {
        self.parts.iter().flat_map(|part| &part.pivots).map(|pivot| pivot.order)
    }

    /// The base-2 logarithm of the number of boards that can be solved.
    pub(crate) fn board_bits(&self) -> f64 {
        self.radices().map(|radix| f64::from(radix).log2()).sum()
    }

    /// The base-2 logarithm of the number of solutions that each of them has.
    pub(crate) fn solution_bits(&self) -> f64 {
        self.kernel.iter().map(|generator| f64::from(generator.order).log2()).sum()
    }

    /// That number, which may be infinite as a float.
    pub(crate) fn solutions(&self) -> f64 {
        self.kernel.iter().map(|generator| f64::from(generator.order)).product()
    }

    /// Move counts that bring `board` to zero; `None` if there are none.
    pub(crate) fn solve(&self, board: &[u16]) -> Option<Vec<u32>> {
        const {
            assert!(
                (crate::MAX_POSITIONS as u64 + 1) * crate::MAX_FULL_TURN as u64 <= u32::MAX as u64
            )
        };
        if let [only] = &self.parts[..] {
            return self.counts_in(only, board, |_| {});
        }
        let mut counts = vec![0; self.moves];
        for (part, &lift) in self.parts.iter().zip(&self.lifts) {
            let own = self.counts_in(part, board, |_| {})?;
            self.add_lifted(&mut counts, &own, lift);
        }
        Some(counts)
    }

    /// Each value that moves can make all clocks of `board` show, with move counts that do so. Each goal
    /// is the one before plus a step of every clock, so the equations are solved only twice.
    pub(crate) fn solve_alike(
        &self,
        board: &[u16],
        meter: &mut Meter,
    ) -> Result<Vec<(u16, Vec<u32>)>, Stopped> {
        let step_back: Vec<_> = self.sizes.iter().map(|size| size - 1).collect();
        let mut steps = Vec::new();
        let mut offsets = Vec::new();
        for part in &self.parts {
            steps.push(part.reduce(&step_back, |_| {}));
            offsets.push(part.reduce(board, |_| {}));
        }

        let mut solutions = Vec::new();
        for value in 0..self.sizes.iter().copied().min().unwrap_or(1) {
            let is_solved = |sums: &Vec<u32>| sums[..board.len()].iter().all(|&left| left == 0);
            if offsets.iter().all(is_solved) {
                meter.hold(self.moves * size_of::<u32>())?;
                let mut counts = vec![0; self.moves];
                for (sums, &lift) in offsets.iter().zip(&self.lifts) {
                    self.add_lifted(&mut counts, &sums[board.len()..], lift);
                }
                solutions.push((value, counts));
            }
            for ((part, sums), step) in self.parts.iter().zip(&mut offsets).zip(&steps) {
                part.add_reduced(sums, step);
            }
            meter.visit(0)?;
        }
        Ok(solutions)
    }

    /// Adds one part's `own` counts to those of the whole.
    fn add_lifted(&self, counts: &mut [u32], own: &[u32], lift: u32) {
        for (count, own) in counts.iter_mut().zip(own) {
            *count = (*count + own * lift) % self.full_turn;
        }
    }

    /// How many times each pivot is taken to make `board`; `None` if no moves make it.
    pub(crate) fn digits(&self, board: &[u16]) -> Option<Vec<u16>> {
        let mut digits = Vec::new();
        self.parts.iter().try_for_each(|part| {
            self.counts_in(part, board, |digit| digits.push(digit)).map(drop)
        })?;
        Some(digits)
    }

    /// The digits of the board that one step of a move makes.
    pub(crate) fn digits_of_move(&self, rules: &Rules, turns: &[(usize, u16)]) -> Vec<u16> {
        let mut board = vec![0; rules.clocks()];
        rules.turn(&mut board, turns);
        self.digits(&board).expect("a move makes its own board")
    }

    /// The board with these `digits`.
    pub(crate) fn compose(&self, mut digits: impl Iterator<Item = u16>) -> Vec<u16> {
        let mut board = vec![0; self.sizes.len()];
        for (part, lift) in self.parts.iter().zip(&self.lifts) {
            for ((value, own), &size) in
                board.iter_mut().zip(part.compose(&mut digits)).zip(&self.sizes)
            {
                *value = ((u32::from(*value) + u32::from(own) * lift) % u32::from(size)) as u16;
            }
        }
        board
    }

    #[inline]
    fn counts_in(&self, part: &Part, board: &[u16], on_digit: impl FnMut(u16)) -> Option<Vec<u32>> {
        let mut sums = part.reduce(board, on_digit);
        let is_solved = sums.drain(..board.len()).all(|left| left == 0);
        sums.truncate(self.moves);
        is_solved.then_some(sums)
    }
}

//! Factors the moves, once, for clocks of any sizes.
//!
//! Moves commute, so a solution is a count for each move, and the counts solve linear equations modulo
//! the full turn. That number splits into prime powers, which the Chinese remainder theorem lets us
//! treat one by one, each in a [`Part`].
//!
//! For a turn of 12 the parts are modulo 4 and modulo 3. The number 9 is 1 modulo 4 and 0 modulo 3, and
//! 4 is the other way round. These are the parts' *lifts*. If a move must be made once modulo 4 and
//! twice modulo 3, its count is 1 × 9 + 2 × 4 = 17, which is 5 modulo 12.
//!
//! The result is two bases. The *pivots* generate the boards that moves can make, and the *kernel* the
//! counts that change nothing. Each such board, and each such list of counts, is a sum of multiples of
//! its basis in exactly one way.

use std::ops::Range;

use search_core::{Meter, Stopped};

use super::modular::{inverse, prime_powers};
use super::part::Part;
use crate::{MAX_FULL_TURN, MAX_POSITIONS, Rules};

// A count of the whole, plus a part's count times its lift, fits 32 bits.
const _: () = assert!((MAX_POSITIONS as u64 + 1) * MAX_FULL_TURN as u64 <= u32::MAX as u64);

/// A generator of the kernel: the same as a part has, with its counts lifted to the full turn.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    pub(crate) counts: Vec<u32>,
    pub(crate) order: u16,
}

/// Move counts that make every clock of a board show one value.
pub(crate) struct AlikeSolution {
    pub(crate) value: u16,
    pub(crate) counts: Vec<u32>,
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
        let step_of_every_clock = (0..rules.clocks()).map(|clock| (clock, 1)).collect();
        let mut turns = rules.all_turns().to_vec();
        turns.push(step_of_every_clock);
        Self::of_turns(rules, &turns, meter)
    }

    fn of_turns(
        rules: &Rules,
        turns: &[Vec<(usize, u16)>],
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let mut echelon = Self {
            parts: Vec::new(),
            lifts: Vec::new(),
            kernel: Vec::new(),
            sizes: rules.sizes().to_vec(),
            moves: turns.len(),
            full_turn: rules.full_turn(),
        };
        for power in prime_powers(rules.full_turn(), rules.positions()) {
            let part = Part::new(rules.sizes(), turns, power, meter)?;
            echelon.add_part(part, meter)?;
        }
        Ok(echelon)
    }

    /// Takes `part` in, and lifts its idle counts into the kernel.
    fn add_part(&mut self, mut part: Part, meter: &mut Meter) -> Result<(), Stopped> {
        let lift = self.lift_of(part.modulus);
        // The generators take the room of the rows that they come from, and at most this much more.
        meter.hold(part.idle.len() * self.moves * size_of::<u16>())?;
        for idle in std::mem::take(&mut part.idle) {
            let counts =
                idle.counts.iter().map(|&count| u32::from(count) * lift % self.full_turn).collect();
            self.kernel.push(Generator { counts, order: idle.order });
        }
        self.parts.push(part);
        self.lifts.push(lift);
        Ok(())
    }

    fn lift_of(&self, modulus: u16) -> u32 {
        let other_moduli = self.full_turn / u32::from(modulus);
        let residue = (other_moduli % u32::from(modulus)) as u16;
        other_moduli * u32::from(inverse(residue, modulus))
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        let parts: usize = self.parts.iter().map(Part::bytes).sum();
        parts + self.kernel.len() * self.moves * size_of::<u16>()
    }

    /// How many values each of a board's [digits](Self::digits) has.
    pub(crate) fn radices(&self) -> impl Iterator<Item = u16> {
        self.parts.iter().flat_map(|part| &part.pivots).map(|pivot| pivot.order)
    }

    /// Which of a board's [digits](Self::digits) belong to the part at `index`.
    pub(crate) fn digits_of_part(&self, index: usize) -> Range<usize> {
        let start = self.parts[..index].iter().map(|part| part.pivots.len()).sum();
        start..start + self.parts[index].pivots.len()
    }

    /// The base-2 logarithm of the number of boards that can be solved.
    pub(crate) fn board_bits(&self) -> f64 {
        self.radices().map(|radix| f64::from(radix).log2()).sum()
    }

    /// The base-2 logarithm of the number of solutions that each of them has.
    pub(crate) fn solution_bits(&self) -> f64 {
        self.kernel.iter().map(|generator| f64::from(generator.order).log2()).sum()
    }

    /// The number of solutions that a solvable board has. It may be too large for a float, and infinite.
    pub(crate) fn solutions(&self) -> f64 {
        self.kernel.iter().map(|generator| f64::from(generator.order)).product()
    }

    /// Move counts that bring `board` to zero; `None` if there are none.
    pub(crate) fn solve(&self, board: &[u16]) -> Option<Vec<u32>> {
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

    /// A solution for each value that moves can make all clocks of `board` show, by ascending value.
    ///
    /// From one value to the next, the board is one step less far past its goal on every clock. So the
    /// equations are solved only twice, for the board and for that step, and the rest is addition.
    pub(crate) fn solve_alike(
        &self,
        board: &[u16],
        meter: &mut Meter,
    ) -> Result<Vec<AlikeSolution>, Stopped> {
        let clocks = board.len();
        let step_back: Vec<u16> = self.sizes.iter().map(|size| size - 1).collect();
        let reduced_steps = self.reduce_in_each_part(&step_back);
        let mut reduced_boards = self.reduce_in_each_part(board);

        let mut solutions = Vec::new();
        let smallest_size = self.sizes.iter().copied().min().unwrap_or(1);
        for value in 0..smallest_size {
            if reduced_boards.iter().all(|sums| is_all_zeros(&sums[..clocks])) {
                meter.hold(self.moves * size_of::<u32>())?;
                let mut counts = vec![0; self.moves];
                for (sums, &lift) in reduced_boards.iter().zip(&self.lifts) {
                    self.add_lifted(&mut counts, &sums[clocks..], lift);
                }
                solutions.push(AlikeSolution { value, counts });
            }
            for (index, part) in self.parts.iter().enumerate() {
                part.add_reduced(&mut reduced_boards[index], &reduced_steps[index]);
            }
            meter.visit(0)?;
        }
        Ok(solutions)
    }

    fn reduce_in_each_part(&self, board: &[u16]) -> Vec<Vec<u32>> {
        self.parts.iter().map(|part| part.reduce(board, |_| {})).collect()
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
        for part in &self.parts {
            self.counts_in(part, board, |digit| digits.push(digit))?;
        }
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
            for (clock, own) in part.compose(&mut digits).enumerate() {
                let sum = u32::from(board[clock]) + u32::from(own) * lift;
                board[clock] = (sum % u32::from(self.sizes[clock])) as u16;
            }
        }
        board
    }

    /// Move counts that bring `board` to zero in one `part`; `None` if there are none.
    #[inline]
    fn counts_in(&self, part: &Part, board: &[u16], on_digit: impl FnMut(u16)) -> Option<Vec<u32>> {
        let mut sums = part.reduce(board, on_digit);
        if !is_all_zeros(&sums[..board.len()]) {
            return None;
        }
        // The counts lie between the board and the padding.
        sums.drain(..board.len());
        sums.truncate(self.moves);
        Some(sums)
    }
}

#[inline]
fn is_all_zeros(values: &[u32]) -> bool {
    values.iter().all(|&value| value == 0)
}

//! Lights Out, all on, by the plain fast way: every solution in Gray-code order, on packed bits.

/// The words that hold a bit for each cell of the largest square.
const MOST_WORDS: usize = 64;

/// The presses of each row of the square, and after those the lights that stay on in its last row.
type Chased = Vec<u64>;

/// The fewest presses for a square of this `side`, which is at most 64.
pub(crate) fn gray_code(side: usize) -> u64 {
    let (solution, idle) = solutions(side);
    // With the number of words known, the inner loop unrolls.
    match (side * side).div_ceil(64) {
        ..=16 => fewest::<16>(&solution, &idle),
        17..=24 => fewest::<24>(&solution, &idle),
        25..=36 => fewest::<36>(&solution, &idle),
        _ => fewest::<MOST_WORDS>(&solution, &idle),
    }
}

/// One solution, and a basis of the presses that change nothing.
///
/// The first row's presses decide the others, and so what stays lit at the end. That leaves one equation
/// for each light of the last row, and Gaussian elimination solves those.
fn solutions(side: usize) -> (Vec<u64>, Vec<Vec<u64>>) {
    let mut pivots = Vec::new();
    let mut idle = Vec::new();
    for column in 0..side {
        let mut chased = chase(side, 1 << column, 0);
        reduce(&mut chased, &pivots);
        if chased[side] == 0 {
            idle.push(packed(&chased[..side]));
        } else {
            pivots.push(chased);
        }
    }
    let mut solution = chase(side, 0, whole_row(side));
    reduce(&mut solution, &pivots);
    (packed(&solution[..side]), idle)
}

fn whole_row(side: usize) -> u64 {
    u64::MAX >> (64 - side)
}

/// Makes the `first` row's presses on a square with these `lights` in every row. Each later row presses
/// just below the lights that are still on.
fn chase(side: usize, first: u64, lights: u64) -> Chased {
    let mut rows = vec![first];
    let mut above = 0;
    for row in 0..side {
        let own = rows[row];
        let still_on = lights ^ above ^ own ^ (own << 1) ^ (own >> 1);
        rows.push(still_on & whole_row(side));
        above = own;
    }
    rows
}

/// Adds each pivot whose highest remaining light is on in `chased` too.
fn reduce(chased: &mut Chased, pivots: &[Chased]) {
    let last = chased.len() - 1;
    for pivot in pivots {
        if chased[last] ^ pivot[last] < chased[last] {
            for (row, more) in chased.iter_mut().zip(pivot) {
                *row ^= more;
            }
        }
    }
}

/// The `rows` of a square, with no gaps between them.
fn packed(rows: &[u64]) -> Vec<u64> {
    let side = rows.len();
    let mut words = vec![0; MOST_WORDS];
    for cell in 0..side * side {
        let press = (rows[cell / side] >> (cell % side)) & 1;
        words[cell / 64] |= press << (cell % 64);
    }
    words
}

/// Runs [`enumerate`] on the processor's wider vectors, where it has them.
#[allow(unsafe_code)]
fn fewest<const WORDS: usize>(solution: &[u64], idle: &[Vec<u64>]) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2<const WORDS: usize>(solution: &[u64], idle: &[Vec<u64>]) -> u64 {
            enumerate::<WORDS>(solution, idle)
        }
        // SAFETY: the processor has just been found to have both features.
        return unsafe { with_avx2::<WORDS>(solution, idle) };
    }
    enumerate::<WORDS>(solution, idle)
}

#[inline(always)]
fn first_words<const WORDS: usize>(words: &[u64]) -> [u64; WORDS] {
    std::array::from_fn(|word| words[word])
}

/// The fewest presses of any solution. In Gray-code order, each differs from the last by one of `idle`.
#[inline(always)]
fn enumerate<const WORDS: usize>(solution: &[u64], idle: &[Vec<u64>]) -> u64 {
    let mut presses: [u64; WORDS] = first_words(solution);
    let idle: Vec<[u64; WORDS]> = idle.iter().map(|words| first_words(words)).collect();
    let mut fewest = presses.iter().map(|word| u64::from(word.count_ones())).sum();
    for step in 1..1u64 << idle.len() {
        let change = &idle[step.trailing_zeros() as usize];
        let mut count = 0;
        for word in 0..WORDS {
            presses[word] ^= change[word];
            count += u64::from(presses[word].count_ones());
        }
        fewest = count.min(fewest);
    }
    fewest
}

/// The same figure from the `clocks` crate, factoring included.
pub(crate) fn pruned(side: usize, search: &clocks::Search) -> u64 {
    let rules = rules(side, side);
    let all_on = vec![1; side * side];
    let puzzle = clocks::Puzzle::new(&rules, &all_on).expect("a board");
    let mut solver = clocks::Solver::new(&rules, search).expect("no limits");
    let answer = solver.solve(&puzzle, clocks::Method::Auto).expect("no limits");
    answer.moves().expect("a solution").len() as u64
}

pub(crate) fn rules(rows: usize, columns: usize) -> clocks::Rules {
    let builder = clocks::Grid::new(rows, columns).and_then(|grid| grid.rules(2));
    builder.and_then(clocks::RulesBuilder::build).expect("valid rules")
}

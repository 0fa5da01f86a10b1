//! Lights Out, all on, by the plain fast way: every solution in Gray-code order, on packed bits.

/// The fewest presses for a square of this `side`, which is at most 64.
pub(crate) fn gray_code(side: usize) -> u64 {
    let (solution, idle) = solutions(side);
    match (side * side).div_ceil(64) {
        ..=16 => fewest::<16>(&solution, &idle),
        17..=24 => fewest::<24>(&solution, &idle),
        25..=36 => fewest::<36>(&solution, &idle),
        _ => fewest::<64>(&solution, &idle),
    }
}

/// One solution, and a basis of the presses that change nothing. The first row decides the others.
fn solutions(side: usize) -> (Vec<u64>, Vec<Vec<u64>>) {
    let row_mask = u64::MAX >> (64 - side);
    let chase = |first: u64, lights: u64| {
        let mut rows = vec![0, first];
        for row in 1..=side {
            rows.push(
                (lights ^ rows[row - 1] ^ rows[row] ^ rows[row] << 1 ^ rows[row] >> 1) & row_mask,
            );
        }
        rows.split_off(1)
    };
    // The last row is what stays lit, and must be brought to 0.
    let (mut pivots, mut idle) = (Vec::<Vec<u64>>::new(), Vec::new());
    let reduce = |mut rows: Vec<u64>, pivots: &[Vec<u64>]| {
        for pivot in pivots {
            if rows[side] ^ pivot[side] < rows[side] {
                rows.iter_mut().zip(pivot).for_each(|(row, more)| *row ^= more);
            }
        }
        rows
    };
    for column in 0..side {
        let rows = reduce(chase(1 << column, 0), &pivots);
        if rows[side] == 0 { idle.push(rows) } else { pivots.push(rows) }
    }
    let pack = |rows: &Vec<u64>| {
        let mut words = vec![0; 64];
        (0..side * side).for_each(|cell| {
            words[cell / 64] |= (rows[cell / side] >> (cell % side) & 1) << (cell % 64)
        });
        words
    };
    (pack(&reduce(chase(0, row_mask), &pivots)), idle.iter().map(pack).collect())
}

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
fn enumerate<const WORDS: usize>(solution: &[u64], idle: &[Vec<u64>]) -> u64 {
    let fixed = |words: &[u64]| std::array::from_fn::<u64, WORDS, _>(|word| words[word]);
    let (mut presses, idle) =
        (fixed(solution), Vec::from_iter(idle.iter().map(|words| fixed(words))));
    let mut fewest = presses.iter().map(|word| u64::from(word.count_ones())).sum();
    for step in 1..1u64 << idle.len() {
        let (change, mut count) = (&idle[step.trailing_zeros() as usize], 0);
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
    let (rules, all_on) =
        (clocks::Rules::lights_out(side, side, 2).expect("valid rules"), vec![1; side * side]);
    let puzzle = clocks::Puzzle::new(&rules, &all_on).expect("a board");
    let answer = clocks::Solver::new(&rules, search)
        .and_then(|mut solver| solver.solve(&puzzle, clocks::Method::Auto));
    answer.expect("no limits").moves().expect("a solution").len() as u64
}

//! How many flips sort a stack of pancakes? With ranks, the census takes three bits a stack.

use search_core::{Census, Puzzle, Ranking, Search, Stopped, Structure};

/// A state is the sizes of `N` pancakes, from the top down.
struct Pancakes<const N: usize>;

impl<const N: usize> Puzzle for Pancakes<N> {
    type State = [u8; N];
    /// How many pancakes are flipped.
    type Move = usize;

    fn successors(&self, stack: &[u8; N], mut emit: impl FnMut(usize, [u8; N])) {
        for count in 2..=N {
            let mut flipped = *stack;
            flipped[..count].reverse();
            emit(count, flipped);
        }
    }

    fn is_goal(&self, stack: &[u8; N]) -> bool {
        stack.is_sorted()
    }

    fn structure(&self) -> Structure {
        Structure::Reversible
    }

    fn ranking(&self) -> Option<&impl Ranking<[u8; N]>> {
        Some(self)
    }
}

/// A stack's digits count, for each pancake, the smaller ones below it. The stack `1 2 0` has the digits
/// 1, 1 and 0, in the radices 3, 2 and 1, so its rank is 1 × 2 + 1 = 3.
impl<const N: usize> Ranking<[u8; N]> for Pancakes<N> {
    fn rank_count(&self) -> u64 {
        (1..=N as u64).product()
    }

    fn rank(&self, stack: &[u8; N]) -> u64 {
        let mut rank = 0;
        for (place, size) in stack.iter().enumerate() {
            let smaller_below = stack[place..].iter().filter(|&below| below < size).count();
            rank = rank * (N - place) + smaller_below;
        }
        rank as u64
    }

    /// Builds the stack from the bottom up. The sizes below each new pancake move up to make room for its.
    fn unrank(&self, mut rank: u64) -> [u8; N] {
        let mut stack = [0; N];
        for place in (0..N).rev() {
            let radix = (N - place) as u64;
            let size = (rank % radix) as u8;
            rank /= radix;
            stack[place] = size;
            for below in &mut stack[place + 1..] {
                *below = if *below >= size { *below + 1 } else { *below };
            }
        }
        stack
    }
}

fn census_of<const N: usize>(search: &Search) -> Result<Census<[u8; N]>, Stopped> {
    let sorted = Pancakes::<N>.unrank(0);
    search.census(&Pancakes::<N>, [sorted])
}

fn main() -> Result<(), Stopped> {
    let census = census_of::<9>(&Search::new())?;
    println!("{:?}", census.layers());
    println!("{:?} needs {} flips", census.farthest()[0], census.depth());
    Ok(())
}

#[test]
fn its_claims_are_true() {
    search_core::audit(&Pancakes::<6>, [0, 1, 2, 3, 4, 5], 720).unwrap();
}

#[test]
fn the_census_of_ten_is_cayleypys_in_both_stores() {
    let published = [1, 9, 72, 575, 3963, 22825, 106461, 377863, 919365, 1309756, 814678, 73232];
    for store in [search_core::Store::Dense, search_core::Store::Hashed] {
        let census = census_of::<10>(&Search::new().store(store)).unwrap();
        assert_eq!(census.layers(), published);
    }
}

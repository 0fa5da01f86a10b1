//! How many flips sort a stack of pancakes? With ranks, the census takes three bits a stack.

use search_core::{Puzzle, Ranking, Search, Stopped, Structure};

/// A state is the sizes of `N` pancakes, from the top down.
struct Pancakes<const N: usize>;

impl<const N: usize> Puzzle for Pancakes<N> {
    type State = [u8; N];
    /// How many pancakes are flipped.
    type Move = usize;

    fn successors(&self, stack: &[u8; N], mut emit: impl FnMut(usize, [u8; N])) {
        for count in 2..=N {
            emit(count, std::array::from_fn(|i| stack[if i < count { count - 1 - i } else { i }]));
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

/// A stack's digits count, for each pancake, the smaller ones below it.
impl<const N: usize> Ranking<[u8; N]> for Pancakes<N> {
    fn rank_count(&self) -> u64 {
        (1..=N as u64).product()
    }

    fn rank(&self, stack: &[u8; N]) -> u64 {
        let smaller_below = |i: usize| stack[i..].iter().filter(|&&size| size < stack[i]).count();
        (0..N).fold(0, |rank, i| rank * (N - i) + smaller_below(i)) as u64
    }

    fn unrank(&self, mut rank: u64) -> [u8; N] {
        let mut stack = [0; N];
        for i in (0..N).rev() {
            let size = (rank % (N - i) as u64) as u8;
            rank /= (N - i) as u64;
            stack[i] = size;
            stack[i + 1..].iter_mut().for_each(|below| *below += u8::from(*below >= size));
        }
        stack
    }
}

fn main() -> Result<(), Stopped> {
    let census = Search::new().census(&Pancakes::<9>, [Pancakes::<9>.unrank(0)])?;
    println!("{:?}", census.layers());
    println!("{:?} needs {} flips", census.farthest()[0], census.depth());
    Ok(())
}

#[test]
fn its_claims_are_true_and_its_census_is_cayleypys() {
    search_core::audit(&Pancakes::<6>, [0, 1, 2, 3, 4, 5], 720).unwrap();
    let published = [1, 9, 72, 575, 3963, 22825, 106461, 377863, 919365, 1309756, 814678, 73232];
    for store in [search_core::Store::Dense, search_core::Store::Hashed] {
        let census = Search::new().store(store).census(&Pancakes::<10>, [Pancakes::<10>.unrank(0)]);
        assert_eq!(census.unwrap().layers(), published);
    }
}

#[test]
fn the_census_of_eleven_is_cayleypys() {
    let published = [
        1, 10, 90, 809, 6429, 43891, 252737, 1174766, 4126515, 9981073, 14250471, 9123648, 956354,
        6,
    ];
    assert_eq!(
        Search::new().census(&Pancakes::<11>, [Pancakes::<11>.unrank(0)]).unwrap().layers(),
        published
    );
}

//! Four people cross a bridge by night, two at a time, with one torch: a puzzle with costs.

use search_core::{Puzzle, Search, Stopped, Weighted};

const MINUTES: [u32; 4] = [1, 2, 5, 10];
const TORCH: u8 = 1 << 4;

/// A state has a bit for each person who is across, and one for the torch.
struct Bridge;

impl Puzzle for Bridge {
    type State = u8;
    /// The minutes of the two who cross, or twice those of one.
    type Move = (u32, u32);

    fn successors(&self, &across: &u8, mut emit: impl FnMut((u32, u32), u8)) {
        let with_torch =
            || (0..4).filter(|person| (across >> person & 1 == 1) == (across & TORCH != 0));
        for first in with_torch() {
            for second in with_torch().filter(|&second| second >= first) {
                emit(
                    (MINUTES[first], MINUTES[second]),
                    across ^ (TORCH | 1 << first | 1 << second),
                );
            }
        }
    }

    fn is_goal(&self, &across: &u8) -> bool {
        across == TORCH | 0b1111
    }
}

impl Weighted for Bridge {
    type Cost = u32;

    fn cost(&self, _: &u8, &(_, slower): &(u32, u32), _: &u8) -> u32 {
        slower
    }
}

fn main() -> Result<(), Stopped> {
    let cheapest = Search::new().cheapest(&Bridge, 0)?;
    if let Some((minutes, crossings)) = cheapest.cost.zip(cheapest.outcome.moves()) {
        println!("{minutes} minutes: {crossings:?}");
    }
    Ok(())
}

//! Four people cross a bridge by night, two at a time, with one torch: a puzzle with costs.

use search_core::{Puzzle, Search, Stopped, Weighted};

/// How long each person takes, from the fastest to the slowest.
const MINUTES: [u32; 4] = [1, 2, 5, 10];
const EVERYONE: u8 = 0b1111;
const TORCH: u8 = 1 << 4;

/// A state has a bit for each person who is across, and one for the torch.
struct Bridge;

fn is_with_torch(person: usize, across: u8) -> bool {
    let person_is_across = across & (1 << person) != 0;
    let torch_is_across = across & TORCH != 0;
    person_is_across == torch_is_across
}

impl Puzzle for Bridge {
    type State = u8;
    /// The minutes of the faster and of the slower who cross. One who crosses alone is both.
    type Move = (u32, u32);

    fn successors(&self, &across: &u8, mut emit: impl FnMut((u32, u32), u8)) {
        let with_torch: Vec<usize> =
            (0..MINUTES.len()).filter(|&person| is_with_torch(person, across)).collect();
        for (place, &faster) in with_torch.iter().enumerate() {
            for &slower in &with_torch[place..] {
                let crossing = TORCH | (1 << faster) | (1 << slower);
                emit((MINUTES[faster], MINUTES[slower]), across ^ crossing);
            }
        }
    }

    fn is_goal(&self, &across: &u8) -> bool {
        across == EVERYONE | TORCH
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
    if let Some(minutes) = cheapest.cost
        && let Some(crossings) = cheapest.outcome.moves()
    {
        println!("{minutes} minutes: {crossings:?}");
    }
    Ok(())
}

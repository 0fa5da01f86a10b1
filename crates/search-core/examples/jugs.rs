//! Measure 4 litres with a 3-litre and a 5-litre jug: a puzzle made of two functions.

use search_core::{Search, Stopped, from_fn};

/// The litres in the small jug and in the large one.
type Litres = (u8, u8);

fn pourings(&(small, large): &Litres) -> [(&'static str, Litres); 6] {
    let into_large = small.min(5 - large);
    let into_small = large.min(3 - small);
    [
        ("fill the small jug", (3, large)),
        ("fill the large jug", (small, 5)),
        ("empty the small jug", (0, large)),
        ("empty the large jug", (small, 0)),
        ("pour small into large", (small - into_large, large + into_large)),
        ("pour large into small", (small + into_small, large - into_small)),
    ]
}

fn main() -> Result<(), Stopped> {
    let jugs = from_fn(pourings, |&(_, large)| large == 4);
    let outcome = Search::new().solve(&jugs, (0, 0))?;
    let (Some(actions), Some(states)) = (outcome.moves(), outcome.states()) else {
        println!("it cannot be done");
        return Ok(());
    };
    // The first state is the start, which no action leads to.
    for (action, litres) in actions.iter().zip(&states[1..]) {
        println!("{litres:?} {action}");
    }
    Ok(())
}

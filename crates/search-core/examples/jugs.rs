//! Measure 4 litres with a 3-litre and a 5-litre jug: a puzzle made of two closures.

use search_core::{Search, Stopped, from_fn};

fn main() -> Result<(), Stopped> {
    let pourings = |&(small, large): &(u8, u8)| {
        let (into_large, into_small) = (small.min(5 - large), large.min(3 - small));
        [
            ("fill the small jug", (3, large)),
            ("fill the large jug", (small, 5)),
            ("empty the small jug", (0, large)),
            ("empty the large jug", (small, 0)),
            ("pour small into large", (small - into_large, large + into_large)),
            ("pour large into small", (small + into_small, large - into_small)),
        ]
    };
    let jugs = from_fn(pourings, |&(_, large)| large == 4);

    let outcome = Search::new().solve(&jugs, (0, 0))?;
    match outcome.moves().zip(outcome.states()) {
        Some((moves, states)) => moves
            .iter()
            .zip(&states[1..])
            .for_each(|(action, litres)| println!("{litres:?} {action}")),
        None => println!("it cannot be done"),
    }
    Ok(())
}

//! Workloads with one peer, which is named in each row.

use crate::terms::{Side, Size};
use crate::{costs, games, least, lights, mazes};

pub(crate) struct Duel {
    pub(crate) name: String,
    pub(crate) peer: &'static str,
    /// As a [`Run`] whose size has been chosen.
    pub(crate) run: Box<dyn Fn(Side) -> u64>,
}

pub(crate) fn all(size: Size) -> Vec<Duel> {
    let mut duels = Vec::new();
    let groups = [&costs::WORKLOADS[..], &mazes::WORKLOADS, &least::WORKLOADS, &games::WORKLOADS];
    for (name, run) in groups.concat() {
        let run = Box::new(move |side| run(side, size));
        duels.push(Duel { name: name.to_owned(), peer: "`pathfinding`", run });
    }
    // These squares have many solutions: 2²⁰, 2³² and 2³⁰.
    let widths: &[usize] = if size == Size::Quick { &[30] } else { &[39, 47] };
    duels.extend(widths.iter().copied().map(lights_out));
    duels
}

fn lights_out(width: usize) -> Duel {
    Duel {
        name: format!("Lights Out, all on, {width}×{width}"),
        peer: "Gray code",
        run: Box::new(move |side| match side {
            Side::Ours => lights::pruned(width, &clocks::Search::new()),
            Side::Peer => lights::gray_code(width),
        }),
    }
}

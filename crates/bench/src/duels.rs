//! Workloads with one peer, which is named in each row.

use crate::{costs, games, lights};

pub(crate) struct Duel {
    pub(crate) name: String,
    pub(crate) peer: &'static str,
    /// Runs ours for `true` and the peer for `false`, and returns the figure that they must agree on.
    pub(crate) run: Box<dyn Fn(bool) -> u64>,
}

pub(crate) fn all(quick: bool) -> Vec<Duel> {
    let lights_out = |side: usize| Duel {
        name: format!("Lights Out, all on, {side}×{side}"),
        peer: "Gray code",
        run: Box::new(move |is_ours| {
            if is_ours {
                lights::pruned(side, &clocks::Search::new())
            } else {
                lights::gray_code(side)
            }
        }),
    };
    let against_pathfinding =
        costs::WORKLOADS.into_iter().chain(games::WORKLOADS).map(|(name, run)| Duel {
            name: name.to_owned(),
            peer: "`pathfinding`",
            run: Box::new(move |is_ours| run(is_ours, quick)),
        });
    against_pathfinding
        .chain(if quick { &[30][..] } else { &[39, 47] }.iter().copied().map(lights_out))
        .collect()
}

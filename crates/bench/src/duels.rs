//! Workloads with one peer, which is named in each row.

use crate::lights;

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
    if quick { vec![lights_out(30)] } else { vec![lights_out(39), lights_out(47)] }
}

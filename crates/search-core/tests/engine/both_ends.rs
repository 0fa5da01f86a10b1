//! Searches from both ends whose last layer is too large to store.

use search_core::{BigUint, Predecessors, Puzzle, Search, Structure};

/// Switches, of which a move flips one. Flipping `k` of them takes `k` moves, in `k!` orders.
struct Switches {
    count: u32,
    structure: Structure,
}

impl Puzzle for Switches {
    type State = u64;
    type Move = u32;

    fn successors(&self, &switches: &u64, mut emit: impl FnMut(u32, u64)) {
        for switch in 0..self.count {
            emit(switch, switches ^ (1 << switch));
        }
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    fn structure(&self) -> Structure {
        self.structure
    }
}

impl Predecessors for Switches {
    fn predecessors(&self, switches: &u64, mut emit: impl FnMut(u64)) {
        self.successors(switches, |_, before| emit(before));
    }
}

#[test]
fn the_layer_in_which_the_sides_meet_is_not_stored() {
    // Three moves from each end reach 36,051 states. The fourth layer has 487,635, which are 4 MB
    // before any table.
    let flipped = [2, 3, 17, 30, 31, 44, 59];
    let goal = flipped.iter().map(|switch| 1 << switch).sum();
    for structure in [Structure::General, Structure::Reversible] {
        let switches = Switches { count: 60, structure };
        for threads in [1, 3] {
            let search = Search::new().threads(threads).max_memory(3 << 20);
            let outcome = search.solve_between(&switches, 0, goal).unwrap();
            assert_eq!(outcome.moves(), Some(&flipped[..]));
            let paths = search.shortest_paths_between(&switches, 0, goal).unwrap();
            assert_eq!(paths.count(), BigUint::from(5040u32));
        }
    }
}

#[test]
fn either_side_may_end_with_a_probe_and_a_depth_limit_is_exact() {
    let switches = Switches { count: 40, structure: Structure::Reversible };
    for (length, orders) in [(7, 5040u32), (8, 40_320), (9, 362_880)] {
        let goal = (1 << length) - 1;
        let within = Search::new().max_depth(length as usize);
        let outcome = within.solve_between(&switches, 0, goal).unwrap();
        assert_eq!(outcome.into_moves(), Some((0..length).collect()));
        let paths = within.shortest_paths_between(&switches, 0, goal).unwrap();
        assert_eq!(paths.count(), BigUint::from(orders));
        let short_of = Search::new().max_depth(length as usize - 1);
        assert!(short_of.solve_between(&switches, 0, goal).is_err());
    }
}

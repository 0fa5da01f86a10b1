//! Fills the `HashMap` that the caller gets, which can take as long as the search did.
//!
//! A large map waits on memory for each entry. So the entries are first sorted into groups whose places in
//! the map lie together, and each group is entered while its part of the map is in the cache. The place is
//! a guess from how the standard map works. A wrong guess costs only time.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use crate::cheapest::Tree;

/// A smaller map fits the cache.
const FEWEST_GROUPED: usize = 1 << 17;
const GROUPS: usize = 64;
/// Groups differ a little in size, so each has room for its share of the entries and this fraction more.
const SPARE_DIVISOR: usize = 32;

/// For each state of `tree` but its one start: the state before it, and its cost.
pub(super) fn parent_map<N: Eq + Hash + Clone, C: Copy>(tree: Tree<N, C>) -> HashMap<N, (N, C)> {
    let states = tree.known.into_states();
    let nodes = tree.nodes;
    let entries = states.iter().zip(&nodes).skip(1).map(|(state, node)| {
        let parent = &states[node.parent()];
        (state.clone(), (parent.clone(), node.cost))
    });
    // States that own memory would be slow to hash twice, and would lie scattered in their groups.
    if states.len() < FEWEST_GROUPED || std::mem::needs_drop::<N>() {
        return entries.collect();
    }

    let mut map = HashMap::with_capacity(entries.len());
    let places = map.capacity().next_power_of_two();
    let places_per_group = places / GROUPS;
    let share = entries.len() / GROUPS;
    let room = share + share / SPARE_DIVISOR;
    let mut groups: Vec<Vec<_>> = (0..GROUPS).map(|_| Vec::with_capacity(room)).collect();
    for (state, way) in entries {
        let place = map.hasher().hash_one(&state) as usize % places;
        groups[place / places_per_group].push((state, way));
    }
    // The map's pages can then be those that the search has given back.
    drop(states);
    drop(nodes);
    for group in groups {
        for (state, way) in group {
            map.insert(state, way);
        }
    }
    map
}

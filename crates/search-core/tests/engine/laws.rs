//! The laws of every search that returns a path. The path can be played from the very start, and ends at
//! the goal. Its cost is the sum of its steps, and brute force finds none cheaper within the limits.

use proptest::prelude::*;
use search_core::quick::{self, Finder};
use search_core::{Cheapest, Limit, Outcome, Puzzle, Search, Stopped, Weighted};

use crate::world::{START, Spot, Step, World};

/// Deepening may take for ever on a graph with this many nodes or more.
const TOO_MANY_TO_DEEPEN: usize = 9;
/// So many paths of a listing are played, and so many of a table.
const SAMPLE: usize = 30;

#[derive(Clone, Copy, Debug)]
struct Case {
    nodes: usize,
    roads_per_node: usize,
    has_symmetry: bool,
    seed: u64,
    max_depth: Option<usize>,
    max_cost: Option<u32>,
    threads: usize,
}

prop_compose! {
    fn cases()(
        nodes in prop_oneof![1..TOO_MANY_TO_DEEPEN, TOO_MANY_TO_DEEPEN..200],
        roads_per_node in 1..4usize,
        has_symmetry: bool,
        seed: u64,
        max_depth in prop::option::of(0..8usize),
        max_cost in prop::option::of(0..20u32),
        threads in 1..4usize,
    ) -> Case {
        Case { nodes, roads_per_node, has_symmetry, seed, max_depth, max_cost, threads }
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn every_path_keeps_the_laws(case in cases()) {
        assert_laws(case);
    }
}

/// Only here are the layers large enough for threads to start.
#[test]
fn every_path_keeps_the_laws_in_a_large_world() {
    assert_laws(Case {
        nodes: 200_000,
        roads_per_node: 4,
        has_symmetry: true,
        seed: 1,
        max_depth: Some(12),
        max_cost: None,
        threads: 3,
    });
}

fn assert_laws(case: Case) {
    let roads = case.nodes * case.roads_per_node;
    let world = World::random(case.nodes, roads, case.has_symmetry, case.seed);
    let max_depth = case.max_depth.unwrap_or(usize::MAX);
    let search = Search::new().threads(case.threads).max_depth(max_depth);

    let depths = world.depths();
    let costs = world.costs_within(usize::MAX);
    let is_reachable = depths[world.goal.node].is_some();

    let depths_within = within(&depths, case.max_depth.map(|depth| depth as u32));
    let by_moves =
        Court { world: &world, measure: Measure::Moves, max_depth, least: depths_within };
    by_moves.try_breadth_first(&search, is_reachable);

    let costs_within = within(&world.costs_within(max_depth), case.max_cost);
    let by_cost = Court { world: &world, measure: Measure::Cost, max_depth, least: costs_within };
    by_cost.try_with_costs(&search, case.max_cost, is_reachable);

    // The functions of `quick` take no limits.
    Court { max_depth: usize::MAX, least: depths, ..by_moves }.try_quick_breadth_first();
    Court { max_depth: usize::MAX, least: costs, ..by_cost }.try_quick_with_costs();
}

fn within(distances: &[Option<u32>], most: Option<u32>) -> Vec<Option<u32>> {
    let is_within = |&distance: &u32| most.is_none_or(|most| distance <= most);
    distances.iter().map(|distance| distance.filter(is_within)).collect()
}

#[derive(Clone, Copy)]
enum Measure {
    Moves,
    Cost,
}

/// Holds paths to the laws.
struct Court<'a> {
    world: &'a World,
    measure: Measure,
    max_depth: usize,
    /// For each node, what brute force finds within the limits.
    least: Vec<Option<u32>>,
}

impl Court<'_> {
    fn least_to_goal(&self) -> Option<u32> {
        self.least[self.world.goal.node]
    }

    fn price(&self, cost: u32) -> u32 {
        match self.measure {
            Measure::Moves => 1,
            Measure::Cost => cost,
        }
    }

    /// The spots that `moves` lead through from the start, and the sum of their prices.
    fn play(&self, moves: &[Step]) -> (Vec<Spot>, u32) {
        assert!(moves.len() <= self.max_depth);
        let mut spots = vec![START];
        let mut sum = 0;
        for (place, &step) in moves.iter().enumerate() {
            let (next, cost) = self.world.play(spots[place], step);
            spots.push(next);
            sum += self.price(cost);
        }
        (spots, sum)
    }

    /// As [`play`](Self::play), for moves that come with their `states`. Returns the sum.
    fn play_through(&self, moves: &[Step], states: &[Spot]) -> u32 {
        let (spots, sum) = self.play(moves);
        assert_eq!(spots.len(), states.len());
        assert!(spots.iter().zip(states).all(|(spot, &state)| spot.is_identical(state)));
        sum
    }

    fn assert_leads_to(&self, end: Spot, outcome: &Outcome<Spot, Step>) {
        let path = outcome.moves().zip(outcome.states());
        assert_eq!(
            path.map(|(moves, states)| self.play_through(moves, states)),
            self.least[end.node]
        );
        assert!(outcome.states().is_none_or(|states| states.last() == Some(&end)));
    }

    /// A search may stop only if no path is within the limits, and say "none" only if there is none at all.
    fn verdict<T>(&self, ending: Result<T, Stopped>, is_reachable: bool) -> Option<T> {
        match ending {
            Ok(result) => {
                assert_eq!(self.least_to_goal().is_some(), is_reachable);
                Some(result)
            }
            Err(stopped) => {
                assert!(matches!(stopped.limit(), Limit::Depth(_) | Limit::Cost), "{stopped}");
                assert_eq!(self.least_to_goal(), None);
                None
            }
        }
    }

    fn assert_listing(&self, paths: impl Iterator<Item = Vec<Step>>) {
        let paths: Vec<_> = paths.take(SAMPLE).collect();
        assert_eq!(paths.is_empty(), self.least_to_goal().is_none());
        for (place, moves) in paths.iter().enumerate() {
            let (spots, sum) = self.play(moves);
            assert_eq!(spots.last(), Some(&self.world.goal));
            assert_eq!(Some(sum), self.least_to_goal());
            assert!(!paths[..place].contains(moves));
        }
    }

    fn sample(&self) -> impl Iterator<Item = Spot> {
        (0..self.world.nodes()).take(SAMPLE).map(Spot::at)
    }

    fn try_breadth_first(&self, search: &Search, is_reachable: bool) {
        let world = self.world;
        let goal = world.goal;
        let solved = [
            search.solve(world, START),
            search.solve_from_any(world, [START, START]),
            search.solve_between(world, START, goal),
            search.distance_table(world, [goal]).solve(START),
        ];
        for outcome in solved.into_iter().filter_map(|ending| self.verdict(ending, is_reachable)) {
            self.assert_leads_to(goal, &outcome);
        }
        let listed = [
            search.shortest_paths(world, [START]),
            search.shortest_paths_between(world, START, goal),
        ];
        for paths in listed.into_iter().filter_map(|ending| self.verdict(ending, is_reachable)) {
            self.assert_listing(paths.iter());
        }
        let table = search.distances_from(world, [START]).unwrap();
        for spot in self.sample() {
            self.assert_leads_to(spot, &table.path_to(world, &spot).unwrap());
        }
        // A beam that drops nothing is a breadth-first search.
        if let Some(outcome) = self.verdict(search.beam(world, START, usize::MAX), is_reachable) {
            self.assert_leads_to(goal, &outcome);
        }
        if let Ok(narrow) = search.beam(world, START, 2)
            && let Some((moves, states)) = narrow.moves().zip(narrow.states())
        {
            self.play_through(moves, states);
            assert_eq!(states.last(), Some(&goal));
        }
    }

    fn try_with_costs(&self, search: &Search, max_cost: Option<u32>, is_reachable: bool) {
        let world = self.world;
        let goal = world.goal;
        let limited = search.clone().max_cost(max_cost.unwrap_or(u32::MAX));
        let mut solved =
            vec![limited.cheapest(world, START), limited.cheapest_from_any(world, [START, START])];
        if max_cost.is_none() {
            solved.push(search.cheapest(world, START));
        }
        if world.nodes() < TOO_MANY_TO_DEEPEN {
            solved.push(limited.cheapest_by_deepening(world, START));
        }
        for found in solved.into_iter().filter_map(|ending| self.verdict(ending, is_reachable)) {
            let Cheapest { outcome, cost, .. } = found;
            assert_eq!(cost, self.least_to_goal());
            self.assert_leads_to(goal, &outcome);
        }
        if let Some(paths) = self.verdict(limited.cheapest_paths(world, START), is_reachable) {
            assert_eq!(paths.cost(), self.least_to_goal());
            self.assert_listing(paths.iter());
        }

        let nearest = limited.cheapest_or_nearest(world, START).unwrap();
        assert_eq!(self.play_through(&nearest.moves, &nearest.states), nearest.cost);
        assert_eq!(nearest.is_goal, nearest.states.last() == Some(&goal));
        assert_eq!(nearest.is_goal.then_some(nearest.cost), self.least_to_goal());

        let table = limited.costs_from(world, [START]).unwrap();
        for spot in self.sample() {
            assert_eq!(table.get(&spot), self.least[spot.node]);
            self.assert_leads_to(spot, &table.path_to(world, &spot).unwrap());
        }
    }

    /// A path of `quick` has only states. Each must be, as `is_same` sees it, a successor of the one before.
    fn assert_route(&self, route: Option<Vec<Spot>>, is_same: fn(Spot, Spot) -> bool) {
        let price_of = |pair: &[Spot]| {
            let roads = self.world.after(pair[0]).into_iter();
            let prices = roads.filter(|&(next, _)| is_same(next, pair[1]));
            prices.map(|(_, cost)| self.price(cost)).min().expect("a road")
        };
        let sum = route.as_ref().map(|route| route.windows(2).map(price_of).sum());
        assert_eq!(sum, self.least_to_goal());
        if let Some(route) = route {
            assert!(route[0].is_identical(START));
            assert_eq!(route.last(), Some(&self.world.goal));
        }
    }

    fn try_quick_breadth_first(&self) {
        let world = self.world;
        let spots = |roads: Vec<(Spot, u32)>| roads.into_iter().map(|(spot, _)| spot);
        let after = |&spot: &Spot| spots(world.after(spot));
        let before = |&spot: &Spot| spots(world.before(spot));
        let routes = [
            quick::bfs(&START, after, |spot| world.is_goal(spot)),
            quick::bfs_bidirectional(&START, &world.goal, after, before),
        ];
        for route in routes {
            self.assert_route(route, Spot::is_identical);
        }
    }

    fn try_quick_with_costs(&self) {
        let world = self.world;
        let after = |&spot: &Spot| world.after(spot);
        let estimate = |spot: &Spot| world.estimate(spot);
        let is_goal = |spot: &Spot| world.is_goal(spot);
        let mut finder = Finder::new(world.nodes(), |spot: &Spot| spot.node);
        let mut solved = vec![
            quick::dijkstra(&START, after, is_goal),
            quick::astar(&START, after, estimate, is_goal),
            quick::dijkstra_bidirectional(&START, &world.goal, after, |&spot| world.before(spot)),
            finder.dijkstra(&START, after, is_goal),
            finder.astar(&START, after, estimate, is_goal),
        ];
        if world.nodes() < TOO_MANY_TO_DEEPEN {
            solved.push(quick::idastar(&START, after, estimate, is_goal));
        }
        for (route, cost) in solved.into_iter().map(Option::unzip) {
            assert_eq!(cost, self.least_to_goal());
            self.assert_route(route, Spot::is_identical);
        }

        let (parents, goal) = quick::dijkstra_partial(&START, after, is_goal);
        self.assert_route(goal.map(|goal| quick::build_path(&goal, &parents)), Spot::is_identical);

        let (bag, cost) = quick::astar_bag(&START, after, estimate, is_goal).unzip();
        assert_eq!(cost, self.least_to_goal());
        for route in bag.into_iter().flatten().take(SAMPLE) {
            self.assert_route(Some(route), |one, other| one == other);
        }
    }
}

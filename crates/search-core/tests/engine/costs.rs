//! Every search with costs, against Bellman-Ford and a list of all paths.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{Limit, Puzzle, Search, Weighted, audit_estimates, quick};

/// A move is the index of an edge.
#[derive(Clone, Debug, Default)]
struct Roads {
    edges: Vec<(u8, u8, i64)>,
    goals: Vec<u8>,
    estimates: Vec<i64>,
}

impl Puzzle for Roads {
    type State = u8;
    type Move = usize;

    fn successors(&self, &node: &u8, mut emit: impl FnMut(usize, u8)) {
        self.edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edge.0 == node)
            .for_each(|(index, edge)| emit(index, edge.1));
    }

    fn is_goal(&self, node: &u8) -> bool {
        self.goals.contains(node)
    }
}

impl Weighted for Roads {
    type Cost = i64;

    fn cost(&self, _: &u8, &edge: &usize, _: &u8) -> i64 {
        self.edges[edge].2
    }

    fn estimate(&self, &node: &u8) -> i64 {
        self.estimates.get(usize::from(node)).copied().unwrap_or(0)
    }
}

impl Roads {
    fn new(edges: &[(u8, u8, i64)], goal: u8) -> Self {
        Self { edges: edges.to_vec(), goals: vec![goal], estimates: Vec::new() }
    }

    fn next(&self, node: u8) -> Vec<(u8, i64)> {
        self.edges.iter().filter(|edge| edge.0 == node).map(|edge| (edge.1, edge.2)).collect()
    }

    fn bellman_ford(
        &self,
        starts: &[u8],
        ends: fn(&(u8, u8, i64)) -> (u8, u8),
    ) -> [Option<i64>; 256] {
        let mut costs = [None::<i64>; 256];
        starts.iter().for_each(|&start| costs[usize::from(start)] = Some(0));
        for edge in self.edges.iter().cycle().take(self.edges.len() * self.edges.len().min(256)) {
            let (from, to) = (usize::from(ends(edge).0), usize::from(ends(edge).1));
            costs[to] = costs[to]
                .into_iter()
                .chain(costs[from].and_then(|cost| cost.checked_add(edge.2)))
                .min();
        }
        costs
    }

    fn nodes_of(&self, path: &[usize]) -> Vec<u8> {
        std::iter::once(0).chain(path.iter().map(|&edge| self.edges[edge].1)).collect()
    }

    /// Every path that costs just `left` more, in order.
    fn extend(
        &self,
        path: &mut Vec<usize>,
        left: i64,
        to_goal: &[Option<i64>],
        found: &mut Vec<Vec<usize>>,
    ) {
        let nodes = self.nodes_of(path);
        let at = nodes[path.len()];
        if self.is_goal(&at) {
            return found.push(path.clone());
        }
        for (index, &(from, to, cost)) in self.edges.iter().enumerate() {
            if from == at
                && !nodes.contains(&to)
                && to_goal[usize::from(to)].is_some_and(|rest| rest == left - cost)
            {
                path.push(index);
                self.extend(path, left - cost, to_goal, found);
                path.pop();
            }
        }
    }

    /// Holds every function to the truth, and returns the cost and the number of cheapest paths.
    fn assert_all(&self, deepens: bool) -> (Option<i64>, usize) {
        let (from_start, to_goal) = (
            self.bellman_ford(&[0], |edge| (edge.0, edge.1)),
            self.bellman_ford(&self.goals, |edge| (edge.1, edge.0)),
        );
        let (cost, mut paths, search) = (to_goal[0], Vec::new(), Search::new());
        cost.inspect(|&cost| self.extend(&mut Vec::new(), cost, &to_goal, &mut paths));
        let mut routes = Vec::from_iter(paths.iter().map(|path| self.nodes_of(path)));
        routes.sort();
        routes.dedup();

        let (next, estimate, is_goal) = (
            |&node: &u8| self.next(node),
            |node: &u8| self.estimate(node),
            |node: &u8| self.is_goal(node),
        );
        let halved = quick::astar(
            &0,
            |node| next(node).into_iter().map(|(to, cost)| (to, cost as f64 / 2.0)),
            |node| estimate(node) as f64 / 2.0,
            is_goal,
        );
        let found = [
            quick::dijkstra(&0, next, is_goal),
            quick::astar(&0, next, estimate, is_goal),
            halved.map(|(route, cost)| (route, (2.0 * cost) as i64)),
        ];
        for found in
            found.into_iter().chain(deepens.then(|| quick::idastar(&0, next, estimate, is_goal)))
        {
            assert_eq!(found.as_ref().map(|found| found.1), cost);
            assert!(found.is_none_or(|(route, _)| routes.contains(&route)));
        }
        let (bag, bag_cost) = quick::astar_bag(&0, next, estimate, is_goal).unzip();
        let mut bag = Vec::from_iter(bag.into_iter().flatten());
        bag.sort();
        assert_eq!((bag, bag_cost), (routes, cost));

        let all = search.cheapest_paths(self, 0).unwrap();
        assert_eq!(
            (all.cost(), all.count(), &Vec::from_iter(all.iter())),
            (cost, paths.len().into(), &paths)
        );
        let deepened = deepens.then(|| search.cheapest_by_deepening(self, 0));
        for found in [search.cheapest(self, 0)].into_iter().chain(deepened).map(Result::unwrap) {
            assert_eq!(
                (found.cost, found.outcome.moves()),
                (cost, paths.first().map(Vec::as_slice))
            );
            assert_eq!(
                found.outcome.states(),
                paths.first().map(|path| self.nodes_of(path)).as_deref()
            );
        }

        let (parents, table) =
            (quick::dijkstra_all(&0, next), search.costs_from(self, [0]).unwrap());
        for (node, cost) in (0..=u8::MAX).zip(from_start) {
            assert_eq!(
                (table.get(&node), parents.get(&node).map(|parent| parent.1)),
                (cost, cost.filter(|_| node > 0))
            );
            assert!(parents.get(&node).is_none_or(|&(parent, cost)| {
                next(&parent).contains(&(node, cost - from_start[usize::from(parent)].unwrap()))
            }));
        }
        assert_eq!(table.iter().count(), from_start.iter().flatten().count());
        (cost, paths.len())
    }

    fn assert_breadth_first(&self) {
        let unit = Self {
            edges: self.edges.iter().map(|&(from, to, _)| (from, to, 1)).collect(),
            ..self.clone()
        };
        let (depths, next) = (unit.bellman_ford(&[0], |edge| (edge.0, edge.1)), |&node: &u8| {
            self.next(node).into_iter().map(|(to, _)| to)
        });
        let (to_goal, mut paths) =
            (unit.bellman_ford(&self.goals, |edge| (edge.1, edge.0)), Vec::new());
        to_goal[0].inspect(|&moves| unit.extend(&mut Vec::new(), moves, &to_goal, &mut paths));
        assert_eq!(
            quick::bfs(&0, next, |node| self.is_goal(node)),
            paths.first().map(|path| self.nodes_of(path))
        );
        let reached = Vec::from_iter(
            quick::bfs_reach(0, next).map(|node| depths[usize::from(node)].unwrap()),
        );
        assert!(reached.is_sorted() && reached.len() == depths.iter().flatten().count());

        let near = Search::new().max_depth(2).distances_from(self, [0]).unwrap();
        assert!((0..=u8::MAX).zip(depths).all(|(node, depth)| near.get(&node)
            == depth.filter(|&depth| depth <= 2).map(|depth| depth as usize)));
        assert_eq!(
            (near.is_complete(), near.iter().count()),
            (reached.last() <= Some(&2), reached.partition_point(|&depth| depth <= 2))
        );
    }
}

/// Estimates are any part of the truth, so they are low enough but seldom consistent.
fn roads() -> impl Strategy<Value = Roads> {
    prop_oneof![3 => 1..8u8, 1 => 100..250u8].prop_flat_map(|nodes| {
        let cost = prop_oneof![3 => 0..3i64, 2 => 1..12i64, 1 => 4000..4200i64, 1 => (1i64 << 40)..(1 << 41)];
        let edges = prop::collection::vec((0..nodes, 0..nodes, cost), 0..=3 * usize::from(nodes));
        (edges, prop::collection::vec(0..nodes, 0..3), prop::collection::vec(-1..=4i64, usize::from(nodes))).prop_map(|(edges, goals, quarters)| {
            let roads = Roads { edges, goals, estimates: Vec::new() };
            let to_goal = roads.bellman_ford(&roads.goals, |edge| (edge.1, edge.0));
            Roads { estimates: quarters.iter().zip(to_goal).map(|(quarters, cost)| cost.unwrap_or(99) * quarters / 4).collect(), ..roads }
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_graphs(roads in roads()) {
        roads.assert_all(roads.estimates.len() < 8);
        roads.assert_breadth_first();
        audit_estimates(&roads, 0, 256).unwrap();
    }
}

#[test]
fn faults_that_other_libraries_have_shipped() {
    assert_eq!(Roads::new(&[(0, 0, 0), (0, 1, 1)], 1).assert_all(true), (Some(1), 1));
    assert_eq!(Roads::new(&[(0, 1, 0), (1, 0, 0), (1, 2, 1)], 2).assert_all(true), (Some(1), 1));
    assert_eq!(Roads::new(&[(0, 2, 1), (0, 1, 1), (1, 2, 0)], 2).assert_all(true), (Some(1), 2));
    let inconsistent = Roads {
        estimates: vec![0, 3],
        ..Roads::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 3), (2, 3, 2)], 3)
    };
    assert_eq!(inconsistent.assert_all(true), (Some(4), 1));
    assert_eq!(
        Roads::new(&[(0, 1, 1), (1, 2, i64::MAX), (0, 2, 5)], 2).assert_all(true),
        (Some(5), 1)
    );
    assert_eq!(Roads::new(&[(0, 1, 1), (1, 0, 1)], 2).assert_all(true), (None, 0));
}

#[test]
fn a_cost_that_is_no_cost_is_an_error() {
    for (cost, limit) in [(-1, Limit::InvalidCost), (i64::MAX, Limit::CostOverflow)] {
        let (roads, search) = (Roads::new(&[(0, 1, 1), (1, 2, cost)], 2), Search::new());
        let stops = [
            search.cheapest(&roads, 0).err(),
            search.cheapest_by_deepening(&roads, 0).err(),
            search.cheapest_paths(&roads, 0).err(),
            search.costs_from(&roads, [0]).err(),
        ];
        assert_eq!(stops.map(|stopped| stopped.map(|stopped| stopped.limit())), [Some(limit); 4]);
    }
    for cost in [-1.0, f64::NAN] {
        let next = move |&node: &u8| [(node + 1, cost)];
        let searches: [&(dyn Fn() + std::panic::RefUnwindSafe); 3] = [
            &|| drop(quick::dijkstra(&0, next, |_| false)),
            &|| drop(quick::idastar(&0, next, |_| 0.0, |_| false)),
            &|| drop(quick::dijkstra_all(&0, next)),
        ];
        for search in searches {
            assert!(
                std::panic::catch_unwind(search)
                    .unwrap_err()
                    .downcast_ref::<&str>()
                    .unwrap()
                    .contains("negative or NaN")
            );
        }
    }
}

#[test]
fn the_audit_names_an_estimate_that_is_too_high() {
    let roads = Roads { estimates: vec![2, 2], ..Roads::new(&[(0, 1, 1), (1, 2, 1)], 2) };
    assert_eq!(
        audit_estimates(&roads, 0, 9).unwrap_err().to_string(),
        "the estimate at 1 is 2, but a path from there costs 1"
    );
    assert!(audit_estimates(&roads, 0, 1).unwrap_err().to_string().contains("no goal"));
}

/// A square whose cells cost 1 to 3 to enter, or a line if it is one cell high.
struct Field(u32, u32);

impl Puzzle for Field {
    type State = (u32, u32);
    type Move = ();

    fn successors(&self, &(x, y): &(u32, u32), mut emit: impl FnMut((), (u32, u32))) {
        [(x + 1, y), (x, y + 1)]
            .into_iter()
            .filter(|&(x, y)| x < self.0 && y < self.1)
            .for_each(|cell| emit((), cell));
    }

    fn is_goal(&self, cell: &(u32, u32)) -> bool {
        self.estimate(cell) == 0
    }
}

impl Weighted for Field {
    type Cost = u32;

    fn cost(&self, _: &(u32, u32), _: &(), &(x, y): &(u32, u32)) -> u32 {
        1 + (x * y * 7 + x * y * x / 5) % 3
    }

    fn estimate(&self, &(x, y): &(u32, u32)) -> u32 {
        self.0 + self.1 - 2 - x - y
    }
}

#[test]
fn a_search_that_is_large_enough_to_take_ties_together_finds_the_least_cost() {
    let (field, mut row) = (Field(300, 300), vec![u32::MAX; 300]);
    for (y, x) in (0..300).flat_map(|y| (0..300).map(move |x| (y, x))) {
        let before = row[x].min(if x > 0 { row[x - 1] } else { u32::MAX });
        row[x] =
            if (x, y) == (0, 0) { 0 } else { before + field.cost(&(0, 0), &(), &(x as u32, y)) };
    }
    assert_eq!(Search::new().cheapest(&field, (0, 0)).unwrap().cost, Some(row[299]));
    let table = Search::new().costs_from(&field, [(0, 0)]).unwrap();
    assert!((0..300).zip(&row).all(|(x, &cost)| table.get(&(x, 299)) == Some(cost)));
    let near = Search::new().max_depth(40).costs_from(&field, [(0, 0)]).unwrap();
    assert!(
        !near.is_complete()
            && near.iter().count() > 100
            && near.iter().all(|(cell, cost)| table.get(cell) == Some(cost))
    );

    let limits = [
        Search::new().max_depth(9),
        Search::new().max_states(99),
        Search::new().max_memory(9999),
        Search::new().timeout(Default::default()),
    ];
    for (search, limit) in limits.into_iter().zip([
        Limit::Depth(9),
        Limit::States(99),
        Limit::Memory(9999),
        Limit::Time(Default::default()),
    ]) {
        assert_eq!(search.cheapest(&field, (0, 0)).unwrap_err().limit(), limit);
        assert_eq!(
            search.cheapest_by_deepening(&Field(9999, 1), (0, 0)).unwrap_err().limit(),
            limit
        );
    }
}

#[test]
fn a_path_of_a_million_steps_overflows_no_stack() {
    const STEPS: u32 = 1_000_000;
    let (line, search) = (Field(STEPS + 1, 1), Search::new());
    assert_eq!(search.cheapest(&line, (0, 0)).unwrap().cost, Some(STEPS));
    assert_eq!(search.cheapest_by_deepening(&line, (0, 0)).unwrap().cost, Some(STEPS));
    let (next, left, is_goal) = (
        |&n: &u32| [(n.saturating_sub(1), 1), (n + 1, 1)],
        |&n: &u32| STEPS.abs_diff(n),
        |&n: &u32| n == STEPS,
    );
    assert_eq!(quick::idastar(&0, next, left, is_goal).unwrap().1, STEPS);
    assert!(
        quick::astar_bag(&0, next, left, is_goal)
            .unwrap()
            .0
            .map(|path| path.len())
            .eq([STEPS as usize + 1])
    );
}

#[test]
fn closures_may_mutate_and_are_asked_no_more_than_is_needed() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct NeitherOrdNorSync(std::rc::Rc<u8>);
    let (state, mut asked) = (|n: u8| NeitherOrdNorSync(n.into()), Vec::new());
    let tied = |at: &NeitherOrdNorSync| {
        asked.push(*at.0);
        [1, 2].map(|step| (state(*at.0 + step), 1))
    };
    assert_eq!(quick::dijkstra(&state(0), tied, |at| *at.0 == 3).unwrap().1, 2);
    assert!(asked.iter().all(|at| asked.iter().filter(|other| *other == at).count() == 1));

    assert_eq!(quick::bfs(&0u64, |_| 1.., |&n| n == 50), Some(vec![0, 50]));
    let mut calls = 0;
    let doubled = |&n: &u64| {
        calls += 1;
        [2 * n, 2 * n + 1]
    };
    assert_eq!((quick::bfs_reach(1, doubled).nth(4), calls), (Some(5), 2));
}

//! `search_core::quick` against `pathfinding`, on the very same closures.

use std::hint::black_box;

use ordered_float::OrderedFloat;
use pathfinding::prelude as peer;
use search_core::quick;

/// Runs ours or the peer's, at full size or quickly, and returns the figure that they must agree on.
pub(crate) type Run = fn(bool, bool) -> u64;

pub(crate) const WORKLOADS: [(&str, Run); 11] = [
    ("`dijkstra`, 1,500² cells with costs 1 to 9", dijkstra),
    ("`astar`, the same", astar),
    ("`dijkstra`, 141² cells with a direction, 20 times", crucible),
    ("`idastar`, a 15-puzzle", fifteen),
    ("`dijkstra`, 3 million searches of two moves", tiny),
    ("`bfs`, 3 million searches of two moves", tiny_bfs),
    ("`dijkstra`, a maze whose turns cost 1,000, 20 times", maze),
    ("`astar`, float costs", floats),
    ("`dijkstra`, `Vec` states", pancakes),
    ("`astar`, costly successors", costly),
    ("`dijkstra_all`, 1,000² cells", all),
];

/// Calls the function of that name in either crate.
macro_rules! either {
    ($is_ours:expr, $function:ident($($argument:expr),*)) => {
        if $is_ours { quick::$function($($argument),*) } else { peer::$function($($argument),*) }
    };
}

type Cell = (i32, i32);

const AROUND: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// A square of costs from 1 to 9.
struct Terrain {
    side: i32,
    costs: Vec<u8>,
}

impl Terrain {
    fn new(side: i32) -> Self {
        Self {
            side,
            costs: (0..side * side).map(|cell| 1 + (mix(cell as u64) % 9) as u8).collect(),
        }
    }

    #[inline]
    fn cost(&self, (x, y): Cell) -> Option<u32> {
        ((0..self.side).contains(&x) && (0..self.side).contains(&y))
            .then(|| self.costs[(y * self.side + x) as usize].into())
    }

    #[inline]
    fn steps(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, u32)> {
        AROUND.into_iter().filter_map(move |(right, down)| {
            Some(((x + right, y + down), self.cost((x + right, y + down))?))
        })
    }

    /// The steps to the far corner.
    #[inline]
    fn left(&self, (x, y): Cell) -> u32 {
        (2 * self.side - 2 - x - y) as u32
    }
}

fn mix(seed: u64) -> u64 {
    let once = (seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (once ^ once >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
}

fn cost_of<N>(found: Option<(Vec<N>, u32)>) -> u64 {
    found.expect("a path").1.into()
}

fn dijkstra(is_ours: bool, quick: bool) -> u64 {
    let land = Terrain::new(if quick { 500 } else { 1500 });
    cost_of(either!(
        is_ours,
        dijkstra(&(0, 0), |&cell| land.steps(cell), |&cell| land.left(cell) == 0)
    ))
}

fn astar(is_ours: bool, quick: bool) -> u64 {
    let land = Terrain::new(if quick { 500 } else { 1500 });
    cost_of(either!(
        is_ours,
        astar(
            &(0, 0),
            |&cell| land.steps(cell),
            |&cell| land.left(cell),
            |&cell| land.left(cell) == 0
        )
    ))
}

/// A cart goes 4 to 10 cells in a line, and then must turn.
fn crucible(is_ours: bool, _: bool) -> u64 {
    let land = &Terrain::new(141);
    let steps = |&((x, y), heading, run): &(Cell, u8, u8)| {
        let options = [
            (heading, run + 1, run < 10),
            ((heading + 1) % 4, 1, run >= 4 || run == 0),
            ((heading + 3) % 4, 1, run >= 4),
        ];
        options.into_iter().filter(|option| option.2).filter_map(move |(heading, run, _)| {
            let cell = (x + AROUND[usize::from(heading)].0, y + AROUND[usize::from(heading)].1);
            Some(((cell, heading, run), land.cost(cell)?))
        })
    };
    (0..20)
        .map(|_| {
            cost_of(either!(
                is_ours,
                dijkstra(&black_box(((0, 0), 0, 0)), steps, |&(cell, _, run)| land.left(cell) == 0
                    && run >= 4)
            ))
        })
        .sum()
}

/// The tiles, four bits each, and the blank's cell.
pub(crate) type Tiles = (u64, u8);

#[inline]
pub(crate) fn slides(&(tiles, blank): &Tiles) -> impl Iterator<Item = (Tiles, u32)> + use<> {
    let beside = [
        (blank >= 4, blank.wrapping_sub(4)),
        (blank % 4 > 0, blank.wrapping_sub(1)),
        (blank % 4 < 3, blank + 1),
        (blank < 12, blank + 4),
    ];
    beside.into_iter().filter(|cell| cell.0).map(move |(_, cell)| {
        let tile = tiles >> (4 * cell) & 15;
        ((tiles ^ tile << (4 * cell) ^ tile << (4 * blank), cell), 1)
    })
}

/// The Manhattan distance, from a table for each pair of cells.
pub(crate) fn manhattan() -> impl Fn(&Tiles) -> u32 {
    let away = |cell: usize, tile: usize| if tile == 0 { 0 } else { (cell / 4).abs_diff(tile / 4) + (cell % 4).abs_diff(tile % 4) } as u8;
    let table: [[u8; 256]; 8] = std::array::from_fn(|pair| {
        std::array::from_fn(|tiles| away(2 * pair, tiles % 16) + away(2 * pair + 1, tiles / 16))
    });
    move |&(tiles, _)| {
        tiles
            .to_le_bytes()
            .iter()
            .zip(&table)
            .map(|(&tiles, table)| u32::from(table[usize::from(tiles)]))
            .sum()
    }
}

pub(crate) fn tiles(cells: [u8; 16]) -> Tiles {
    let blank = cells.iter().position(|&tile| tile == 0).expect("a blank");
    (cells.iter().rev().fold(0, |tiles, &tile| tiles << 4 | u64::from(tile)), blank as u8)
}

/// Korf's no. 2, which takes 55 moves.
pub(crate) const KORF_2: [u8; 16] = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];

fn fifteen(is_ours: bool, _: bool) -> u64 {
    cost_of(either!(
        is_ours,
        idastar(&tiles(KORF_2), slides, manhattan(), |&(tiles, _)| tiles == 0xfedc_ba98_7654_3210)
    ))
}

fn tiny(is_ours: bool, _: bool) -> u64 {
    let once = |start: u32| {
        cost_of(either!(
            is_ours,
            dijkstra(&start, |&n| [(n + 1, 1), (n + 3, 2)], |&n| n == start + 4)
        ))
    };
    (0..3_000_000).map(black_box).map(once).sum()
}

fn tiny_bfs(is_ours: bool, _: bool) -> u64 {
    let once = |start: u32| {
        either!(is_ours, bfs(&start, |&n| [n + 1, n + 3], |&n| n == start + 4))
            .expect("a path")
            .len() as u64
    };
    (0..3_000_000).map(black_box).map(once).sum()
}

fn maze(is_ours: bool, _: bool) -> u64 {
    let land = &Terrain::new(141);
    let is_open = |cell: Cell| {
        land.cost(cell).is_some_and(|cost| cost > 2 || cell.0 + cell.1 < 4 || land.left(cell) < 4)
    };
    let steps = |&((x, y), heading): &(Cell, u8)| {
        let ahead = (x + AROUND[usize::from(heading)].0, y + AROUND[usize::from(heading)].1);
        let turns = [(((x, y), (heading + 1) % 4), 1000), (((x, y), (heading + 3) % 4), 1000)];
        turns.into_iter().chain(is_open(ahead).then_some(((ahead, heading), 1)))
    };
    (0..20)
        .map(|_| {
            cost_of(either!(
                is_ours,
                dijkstra(&black_box(((0, 0), 0)), steps, |&(cell, _)| land.left(cell) == 0)
            ))
        })
        .sum()
}

/// `pathfinding` needs its floats wrapped.
fn floats(is_ours: bool, _: bool) -> u64 {
    let land = &Terrain::new(1000);
    let steps = |&cell: &Cell| land.steps(cell).map(|(next, cost)| (next, f64::from(cost).sqrt()));
    let (estimate, is_goal) =
        (|&cell: &Cell| f64::from(land.left(cell)), |&cell: &Cell| land.left(cell) == 0);
    let cost = if is_ours {
        quick::astar(&(0, 0), steps, estimate, is_goal).expect("a path").1
    } else {
        let wrapped = |cell: &Cell| steps(cell).map(|(next, cost)| (next, OrderedFloat(cost)));
        peer::astar(&(0, 0), wrapped, |cell| OrderedFloat(estimate(cell)), is_goal)
            .expect("a path")
            .1
            .0
    };
    (cost * 1e3) as u64
}

/// A flip costs as many pancakes as it turns.
fn pancakes(is_ours: bool, _: bool) -> u64 {
    let flips = |stack: &Vec<u8>| {
        let stack: [u8; 9] = stack[..].try_into().expect("nine pancakes");
        (2..=9).map(move |count| {
            let mut flipped = stack.to_vec();
            flipped[..count].reverse();
            (flipped, count as u32)
        })
    };
    cost_of(either!(
        is_ours,
        dijkstra(&vec![0, 1, 4, 7, 2, 5, 8, 3, 6], flips, |stack| stack.is_sorted())
    ))
}

fn costly(is_ours: bool, _: bool) -> u64 {
    let land = &Terrain::new(400);
    let steps = |&cell: &Cell| {
        black_box((0..500).fold(cell.0 as u64, |seed, _| mix(seed)));
        land.steps(cell)
    };
    cost_of(either!(
        is_ours,
        astar(&(0, 0), steps, |&cell| land.left(cell), |&cell| land.left(cell) == 0)
    ))
}

fn all(is_ours: bool, _: bool) -> u64 {
    let land = Terrain::new(1000);
    either!(is_ours, dijkstra_all(&(0, 0), |&cell| land.steps(cell)))
        .values()
        .map(|&(_, cost)| u64::from(cost))
        .sum()
}

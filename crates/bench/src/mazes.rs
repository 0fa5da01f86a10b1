//! `search_core::quick` against `pathfinding` where every step costs 1, on the very same closures.

use pathfinding::prelude as peer;
use search_core::quick;

use crate::terms::{Run, Side, Size, either};
use crate::terrain::{CORNER, Cell, Terrain};

pub(crate) const WORKLOADS: [(&str, Run); 4] = [
    ("`astar`, 12×12 mazes, 100,000 times", small_mazes),
    ("`astar`, 64×64 mazes, 5,000 times", middling_mazes),
    ("`bfs_bidirectional`, a maze of 1,000² cells", bfs_bidirectional),
    ("`bfs_loop`, one-way streets round 1,500² cells", bfs_loop),
];

fn small_mazes(side: Side, _: Size) -> u64 {
    astar_through(&Terrain::many(12, 1000), 100, side)
}

fn middling_mazes(side: Side, _: Size) -> u64 {
    astar_through(&Terrain::many(64, 250), 20, side)
}

/// The figure is the sum of the costs. A maze with no way through adds nothing.
fn astar_through(mazes: &[Terrain], rounds: usize, side: Side) -> u64 {
    let mut costs = 0;
    for maze in mazes.iter().cycle().take(rounds * mazes.len()) {
        let steps = |&cell: &Cell| maze.open_neighbours(cell).map(|next| (next, 1));
        let estimate = |&cell: &Cell| maze.steps_left(cell);
        let is_goal = |&cell: &Cell| maze.is_goal(cell);
        if let Some((_, cost)) = either!(side, astar(&CORNER, steps, estimate, is_goal)) {
            costs += u64::from(cost);
        }
    }
    costs
}

fn bfs_bidirectional(side: Side, _: Size) -> u64 {
    let maze = Terrain::new(1000);
    let steps = |&cell: &Cell| maze.open_neighbours(cell);
    let path = either!(side, bfs_bidirectional(&CORNER, &maze.goal(), steps, steps));
    path.expect("a path").len() as u64
}

/// Steps go right or down, and come back in at the other side.
fn bfs_loop(side: Side, _: Size) -> u64 {
    const WIDTH: i32 = 1500;
    let steps = |&(x, y): &Cell| [((x + 1) % WIDTH, y), (x, (y + 1) % WIDTH)];
    either!(side, bfs_loop(&CORNER, steps)).expect("a loop").len() as u64
}

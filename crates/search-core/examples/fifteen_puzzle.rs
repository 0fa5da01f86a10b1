//! Korf's 15-puzzle no. 12, by IDA* with the Manhattan distance.

use search_core::quick::idastar;

/// Each cell's tile. Tile `n` belongs in cell `n`, and 0 is the blank.
type Tiles = [u8; 16];

fn distance(a: usize, b: usize) -> usize {
    (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)
}

/// Each board that one slide leads to, with the slide's cost of 1.
fn slides(&tiles: &Tiles) -> impl Iterator<Item = (Tiles, usize)> + use<> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
    (0..16).filter(move |&cell| distance(cell, blank) == 1).map(move |cell| {
        let mut next = tiles;
        next.swap(cell, blank);
        (next, 1)
    })
}

/// How far the tiles are from home, in all. A slide moves one tile by one cell, so this is never too high.
fn manhattan(tiles: &Tiles) -> usize {
    let mut sum = 0;
    for (cell, &tile) in tiles.iter().enumerate() {
        if tile > 0 {
            sum += distance(cell, tile.into());
        }
    }
    sum
}

fn main() {
    let start = [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15];
    if let Some((_, moves)) = idastar(&start, slides, manhattan, |tiles| tiles.is_sorted()) {
        println!("{moves} moves");
    }
}

//! The 15-puzzle, packed as one would pack it for `pathfinding`.

/// The tiles, four bits each, and the blank's cell.
pub(crate) type Tiles = (u64, u8);

/// Korf's no. 2, which takes 55 moves. Tile `n` belongs in cell `n`, and 0 is the blank.
pub(crate) const KORF_2: [u8; 16] = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];
/// The packed tiles of the goal.
pub(crate) const IN_ORDER: u64 = 0xfedc_ba98_7654_3210;

pub(crate) fn packed(cells: [u8; 16]) -> Tiles {
    let mut tiles = 0;
    for &tile in cells.iter().rev() {
        tiles = (tiles << 4) | u64::from(tile);
    }
    let blank = cells.iter().position(|&tile| tile == 0).expect("a blank");
    (tiles, blank as u8)
}

/// Each board that one slide leads to, with the slide's cost of 1.
#[inline]
pub(crate) fn slides(&(tiles, blank): &Tiles) -> impl Iterator<Item = (Tiles, u32)> + use<> {
    // Above, left, right and below, each with whether it is on the board.
    let beside = [
        (blank >= 4, blank.wrapping_sub(4)),
        (blank % 4 > 0, blank.wrapping_sub(1)),
        (blank % 4 < 3, blank + 1),
        (blank < 12, blank + 4),
    ];
    beside.into_iter().filter(|&(is_on_board, _)| is_on_board).map(move |(_, cell)| {
        let tile = (tiles >> (4 * cell)) & 15;
        let after = tiles ^ (tile << (4 * cell)) ^ (tile << (4 * blank));
        ((after, cell), 1)
    })
}

/// A function that gives the Manhattan distance. A byte holds the tiles of a pair of cells, and each pair
/// has a table.
pub(crate) fn manhattan() -> impl Fn(&Tiles) -> u32 {
    let tables: [[u8; 256]; 8] = std::array::from_fn(table_of_pair);
    move |&(tiles, _)| {
        let bytes = tiles.to_le_bytes();
        bytes.iter().zip(&tables).map(|(&byte, table)| u32::from(table[usize::from(byte)])).sum()
    }
}

fn table_of_pair(pair: usize) -> [u8; 256] {
    std::array::from_fn(|byte| {
        steps_from_home(byte % 16, 2 * pair) + steps_from_home(byte / 16, 2 * pair + 1)
    })
}

fn steps_from_home(tile: usize, cell: usize) -> u8 {
    if tile == 0 {
        return 0;
    }
    let rows = (cell / 4).abs_diff(tile / 4);
    let columns = (cell % 4).abs_diff(tile % 4);
    (rows + columns) as u8
}

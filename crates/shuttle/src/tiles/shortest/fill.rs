//! Fills a database by a breadth-first search from the goal.
//!
//! The entries of one footprint are a row of bits, and are taken together. Most slides keep the order of
//! the tiles, and those pass a whole row on to the next footprint, 64 entries at a time.

use std::sync::Arc;

use search_core::Stopped;

use super::grid::{Cells, Grid, each_of};
use super::orders::Order;
use super::pattern_database::{KEPT_BIT, Layout, PatternDatabase, WORD_BITS, Word};

/// While a database is filled, so many more of its size are needed.
pub(super) const SCRATCH_DATABASES: usize = 2;

/// The words that are read between two reports.
const REPORT_INTERVAL: usize = 1 << 14;

/// The database of the tiles whose homes are `group`. It tells `report` how many entries are new, and stops if
/// that fails.
pub(super) fn fill(
    grid: &Grid,
    layout: &Arc<Layout>,
    group: Cells,
    report: impl Fn(u64) -> Result<(), Stopped>,
) -> Result<PatternDatabase, Stopped> {
    let goal = layout.footprints.index_of(group, grid.hole_home);
    let mut flood = Flood::new(layout, goal);
    let rows_in_report = REPORT_INTERVAL.div_ceil(layout.row_words());
    for distance in 0.. {
        let parity = (layout.footprints.parity(goal) + usize::from(distance)) % 2;
        let mut layer_size = 0;
        for footprints in layout.footprints.by_parity[parity].chunks(rows_in_report) {
            let mut entries = 0;
            for &footprint in footprints {
                entries += flood.advance(footprint as usize, distance);
            }
            report(entries)?;
            layer_size += entries;
        }
        if layer_size == 0 {
            break;
        }
    }
    Ok(PatternDatabase { layout: Arc::clone(layout), group, goal, bits: flood.bits })
}

struct Flood<'a> {
    layout: &'a Layout,
    bits: Vec<Word>,
    seen: Vec<Word>,
    /// The entries that a slide has led to. Two layers in a row share no footprint, so this holds both.
    reached: Vec<Word>,
    /// The entries of the present footprint that are new, as a row and as a list.
    new_row: Vec<Word>,
    new_orders: Vec<Order>,
}

impl<'a> Flood<'a> {
    fn new(layout: &'a Layout, goal: usize) -> Self {
        let mut reached = vec![0; layout.database_words()];
        reached[goal * layout.row_words()] = 1;
        Self {
            layout,
            bits: vec![0; layout.database_words()],
            seen: vec![0; layout.database_words()],
            reached,
            new_row: vec![0; layout.row_words()],
            new_orders: Vec::new(),
        }
    }

    /// Gives `distance` to the new entries of `footprint`, and reaches their neighbours. It returns how
    /// many were new.
    fn advance(&mut self, footprint: usize, distance: u16) -> u64 {
        if !self.find_new(footprint) {
            return 0;
        }
        add_row(&mut self.seen, footprint, &self.new_row);
        if distance & KEPT_BIT != 0 {
            add_row(&mut self.bits, footprint, &self.new_row);
        }
        self.list_new();
        self.reach_neighbours(footprint);
        self.new_orders.len() as u64
    }

    /// Whether any entry is new.
    fn find_new(&mut self, footprint: usize) -> bool {
        let words = self.new_row.len();
        let reached = &self.reached[footprint * words..][..words];
        let seen = &self.seen[footprint * words..][..words];
        let mut any = 0;
        for word in 0..words {
            self.new_row[word] = reached[word] & !seen[word];
            any |= self.new_row[word];
        }
        any != 0
    }

    fn list_new(&mut self) {
        self.new_orders.clear();
        for (index, &word) in self.new_row.iter().enumerate() {
            for bit in each_of(word) {
                self.new_orders.push((index * WORD_BITS + bit) as Order);
            }
        }
    }

    fn reach_neighbours(&mut self, footprint: usize) {
        let words = self.new_row.len();
        for step in self.layout.footprints.steps_from(footprint) {
            if step.shift() == 0 {
                add_row(&mut self.reached, step.footprint(), &self.new_row);
                continue;
            }
            let shifted = self.layout.orders.after(step.shift());
            let row = &mut self.reached[step.footprint() * words..][..words];
            for &order in &self.new_orders {
                let order = usize::from(shifted[usize::from(order)]);
                row[order / WORD_BITS] |= 1 << (order % WORD_BITS);
            }
        }
    }
}

fn add_row(database: &mut [Word], footprint: usize, row: &[Word]) {
    let words = &mut database[footprint * row.len()..][..row.len()];
    for (word, added) in words.iter_mut().zip(row) {
        *word |= added;
    }
}

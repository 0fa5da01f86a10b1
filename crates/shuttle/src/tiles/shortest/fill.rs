//! Fills a database by a breadth-first search from the goal.
//!
//! The entries of one footprint are a row of [blocks](super::blocks), and are taken together. Most slides keep the
//! order of the tiles, and pass a row on to the next footprint as it is. The others shift it block by block.

use std::sync::Arc;

use search_core::{Stopped, prefer_huge_pages, prefetched};

use super::blocks::{self, BLOCK_BYTES, Block, BlockShifts};
use super::footprints::Step;
use super::pattern_database::{KEPT_BIT, Layout, Pattern, PatternDatabase, Word};

/// The blocks that are read between two reports.
const REPORT_INTERVAL: usize = 1 << 15;

/// What is needed beside a database while it is filled.
pub(super) fn scratch_bytes(layout: &Layout) -> usize {
    2 * layout.footprints.len() * blocks::count(layout.members) * size_of::<Block>()
}

/// The database of `pattern`. It tells `report` how many entries are new, and stops if that fails.
pub(super) fn fill(
    layout: &Arc<Layout>,
    pattern: Pattern,
    report: impl Fn(u64) -> Result<(), Stopped>,
) -> Result<PatternDatabase, Stopped> {
    let goal = pattern.goal(&layout.footprints);
    let mut flood = Flood::new(layout, goal);
    let rows_in_report = REPORT_INTERVAL.div_ceil(flood.new_row.len());
    for distance in 0.. {
        let parity = (layout.footprints.parity(goal) + distance) % 2;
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
    Ok(PatternDatabase { layout: Arc::clone(layout), pattern, bits: flood.bits })
}

struct Flood<'a> {
    layout: &'a Layout,
    shifts: BlockShifts,
    bits: Vec<Word>,
    seen: Vec<Block>,
    /// The entries that a slide has led to. Two layers in a row share no footprint, so this holds both.
    reached: Vec<Block>,
    /// By footprint, whether a slide has led to it since it was last looked at.
    is_touched: Vec<bool>,
    /// At its front, the slides from the present footprint.
    steps: Vec<Step>,
    /// The entries of the present footprint that are new.
    new_row: Vec<Block>,
    /// At its front, the blocks of that row that are not empty, each after its index.
    new_blocks: Vec<(u32, Block)>,
}

impl<'a> Flood<'a> {
    fn new(layout: &'a Layout, goal: usize) -> Self {
        let blocks = blocks::count(layout.members);
        let mut reached = zeroed(layout.footprints.len() * blocks);
        reached[goal * blocks] = 1;
        let mut is_touched = vec![false; layout.footprints.len()];
        is_touched[goal] = true;
        Self {
            layout,
            is_touched,
            steps: vec![Step::BLOCKED; layout.footprints.edges],
            shifts: BlockShifts::new(&layout.orders, layout.members),
            bits: zeroed(layout.footprints.len() * layout.row_words()),
            seen: zeroed(reached.len()),
            reached,
            new_row: vec![0; blocks],
            new_blocks: vec![(0, 0); blocks],
        }
    }

    /// Gives `distance` to the new entries of `footprint`, and reaches their neighbours. It returns how
    /// many were new.
    fn advance(&mut self, footprint: usize, distance: usize) -> u64 {
        if !std::mem::take(&mut self.is_touched[footprint]) || !self.find_new(footprint) {
            return 0;
        }
        let slides = self.list_steps(footprint);
        add_row(&mut self.seen, footprint, &self.new_row);
        let new_blocks = self.list_new();
        if distance & KEPT_BIT != 0 {
            self.set_bits(footprint, new_blocks);
        }
        self.reach_neighbours(slides, new_blocks);
        self.new_row.iter().map(|block| block.count_ones()).sum::<u32>().into()
    }

    /// Whether any entry is new.
    fn find_new(&mut self, footprint: usize) -> bool {
        let blocks = self.new_row.len();
        let reached = &self.reached[footprint * blocks..][..blocks];
        let seen = &self.seen[footprint * blocks..][..blocks];
        let mut any = 0;
        for block in 0..blocks {
            self.new_row[block] = reached[block] & !seen[block];
            any |= self.new_row[block];
        }
        any != 0
    }

    /// Lists the slides from `footprint`, and counts them. The rows that they lead to start to load.
    fn list_steps(&mut self, footprint: usize) -> usize {
        let mut count = 0;
        for &step in self.layout.footprints.steps_from(footprint) {
            self.steps[count] = step;
            count += usize::from(step != Step::BLOCKED);
        }
        let blocks = self.new_row.len();
        for step in &self.steps[..count] {
            self.is_touched[step.footprint()] = true;
            // A row of six tiles lies in up to three lines of the cache.
            for block in [0, blocks / 2, blocks - 1] {
                prefetched(&self.reached[step.footprint() * blocks + block]);
            }
        }
        count
    }

    /// Lists the new blocks, and counts them.
    fn list_new(&mut self) -> usize {
        let mut count = 0;
        for (index, &block) in self.new_row.iter().enumerate() {
            // An empty one is written over, as that takes no branch.
            self.new_blocks[count] = (index as u32, block);
            count += usize::from(block != 0);
        }
        count
    }

    fn set_bits(&mut self, footprint: usize, new_blocks: usize) {
        let words = &mut self.bits[footprint * self.layout.row_words()..];
        let (row, _) = words.as_flattened_mut().as_chunks_mut::<BLOCK_BYTES>();
        for &(index, block) in &self.new_blocks[..new_blocks] {
            for (byte, added) in row[index as usize].iter_mut().zip(block.to_le_bytes()) {
                *byte |= added;
            }
        }
    }

    fn reach_neighbours(&mut self, slides: usize, new_blocks: usize) {
        let blocks = self.new_row.len();
        for step in &self.steps[..slides] {
            if step.shift() == 0 {
                add_row(&mut self.reached, step.footprint(), &self.new_row);
                continue;
            }
            let landings = self.shifts.landings(step.shift());
            let row = &mut self.reached[step.footprint() * blocks..][..blocks];
            for &(index, block) in &self.new_blocks[..new_blocks] {
                let landing = landings[index as usize];
                row[usize::from(landing.block)] |= self.shifts.land(block, landing);
            }
        }
    }
}

fn zeroed<T: Clone + Default>(length: usize) -> Vec<T> {
    let zeroes = vec![T::default(); length];
    prefer_huge_pages(&zeroes);
    zeroes
}

fn add_row(rows: &mut [Block], footprint: usize, row: &[Block]) {
    let blocks = &mut rows[footprint * row.len()..][..row.len()];
    for (block, added) in blocks.iter_mut().zip(row) {
        *block |= added;
    }
}

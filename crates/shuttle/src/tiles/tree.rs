//! The boards that a round of IDA* has in hand, and how they lead to the next.
//!
//! A look at a database is mostly a wait for memory. So boards are not taken one by one, but in batches: all
//! their slides are listed, then all are looked up, and only then are some pruned. The waits overlap, and
//! no branch hangs on one. Each step keeps the order, so boards always lie in the order of their paths.

use std::ops::Range;

use super::board::Path;
use super::footprints::Step;
use super::gather::Gather;
use super::heuristic::VIEWS;
use super::lookup::{Exit, Lookup, MOST_EXITS, Probe};
use super::pattern_database::{Cursor, Word};

/// A board of up to `CELLS` cells, with its entry for each of up to `GROUPS` groups.
#[derive(Clone, Copy)]
pub(super) struct Node<const CELLS: usize, const GROUPS: usize> {
    tiles: [u8; CELLS],
    cursors: [Cursor; GROUPS],
    /// For each view, the least number of moves that it says are needed.
    bounds: [u16; VIEWS],
    /// The move that led here, which says where the hole is.
    arrival: Exit,
    parent: u32,
}

impl<const CELLS: usize, const GROUPS: usize> Node<CELLS, GROUPS> {
    /// The start, if it fits.
    pub(super) fn start_of(lookup: &Lookup<'_>) -> Option<Self> {
        if lookup.cells > CELLS || lookup.cursors.len() > GROUPS {
            return None;
        }
        Some(Self {
            tiles: std::array::from_fn(|cell| lookup.start.tiles[cell]),
            cursors: std::array::from_fn(|group| {
                lookup.cursors.get(group).copied().unwrap_or_default()
            }),
            bounds: lookup.bounds,
            arrival: Exit::before_start(lookup.start.hole),
            parent: 0,
        })
    }
}

/// A move from a node.
#[derive(Clone, Copy, Default)]
struct Slide {
    parent: u32,
    exit: Exit,
}

/// A slide, and what the views have said of it so far.
#[derive(Clone, Copy, Default)]
struct Trial {
    slide: Slide,
    cursors: [Cursor; VIEWS],
    bounds: [u16; VIEWS],
    tile: u8,
}

/// The three parts of a look at one view.
impl Trial {
    /// Takes the tile's group out of the bound, and finds the step that the group makes.
    #[inline(always)]
    fn find_step<'a, const CELLS: usize, const GROUPS: usize>(
        &mut self,
        view: usize,
        nodes: &[Node<CELLS, GROUPS>],
        probes: &[Probe<'a>],
    ) -> &'a Step {
        let Slide { parent, exit } = self.slide;
        let node = &nodes[parent as usize];
        self.tile = node.tiles[usize::from(exit.cell)];
        let probe = &probes[usize::from(self.tile)];
        let cursor = node.cursors[probe.group];
        self.cursors[view] = cursor;
        self.bounds[view] = node.bounds[view] - cursor.distance;
        probe.database.step(cursor, probe.member, exit.headings[view])
    }

    #[inline(always)]
    fn find_word<'a>(&mut self, view: usize, step: Step, probes: &[Probe<'a>]) -> &'a Word {
        probes[usize::from(self.tile)].database.take(&mut self.cursors[view], step)
    }

    /// Puts the group back into the bound, at its new distance.
    #[inline(always)]
    fn read_distance(&mut self, view: usize, word: Word) {
        self.cursors[view].read_distance(word);
        self.bounds[view] += self.cursors[view].distance;
    }
}

/// Node 0 is the root, and every other comes after its parent.
pub(super) struct Tree<'a, const CELLS: usize, const GROUPS: usize> {
    lookup: &'a Lookup<'a>,
    pub(super) nodes: Vec<Node<CELLS, GROUPS>>,
    trials: Vec<Trial>,
    steps: Gather<'a, Step>,
    words: Gather<'a, Word>,
}

impl<'a, const CELLS: usize, const GROUPS: usize> Tree<'a, CELLS, GROUPS> {
    pub(super) fn new(lookup: &'a Lookup<'a>, root: Node<CELLS, GROUPS>) -> Self {
        Self {
            lookup,
            nodes: vec![root],
            trials: Vec::new(),
            steps: Gather::new(),
            words: Gather::new(),
        }
    }

    /// Adds those children of `parents` that may lie on a solution, and says where they are. The parents
    /// have `moves_left` to get to the goal.
    pub(super) fn expand(&mut self, parents: Range<usize>, moves_left: usize) -> Range<usize> {
        let slides = self.list_slides(parents);
        let hopeful = self.prune::<0>(slides, moves_left);
        let hopeful = self.prune::<1>(hopeful, moves_left);
        self.add_children(hopeful)
    }

    /// Begins a trial for each move of `parents`, and counts them.
    fn list_slides(&mut self, parents: Range<usize>) -> usize {
        let most = parents.len() * MOST_EXITS;
        if self.trials.len() < most {
            self.trials.resize(most, Trial::default());
        }
        let mut count = 0;
        for parent in parents {
            let exits = self.lookup.exits(self.nodes[parent].arrival);
            // All are written, as that takes no branch. Those that are no moves are written over.
            let trials = &mut self.trials[count..count + MOST_EXITS];
            for (trial, exit) in trials.iter_mut().zip(exits.padded) {
                trial.slide = Slide { parent: parent as u32, exit };
            }
            count += exits.count;
        }
        count
    }

    /// Looks the first `count` trials up in one view. Those that it allows move to the front, and are counted.
    fn prune<const VIEW: usize>(&mut self, count: usize, moves_left: usize) -> usize {
        let probes = &self.lookup.probes[VIEW];
        let trials = &mut self.trials[..count];
        let nodes = &self.nodes[..];

        let steps = trials.iter_mut().map(|trial| trial.find_step(VIEW, nodes, probes));
        let steps = self.steps.gather(steps);

        let with_steps = trials.iter_mut().zip(steps);
        let words = with_steps.map(|(trial, &step)| trial.find_word(VIEW, step, probes));
        let words = self.words.gather(words);

        let mut allowed = 0;
        for (index, &word) in words.iter().enumerate() {
            let mut trial = trials[index];
            trial.read_distance(VIEW, word);
            trials[allowed] = trial;
            allowed += usize::from(usize::from(trial.bounds[VIEW]) < moves_left);
        }
        allowed
    }

    /// Plays the first `count` trials.
    fn add_children(&mut self, count: usize) -> Range<usize> {
        let trials = &self.trials[..count];
        let first = self.nodes.len();
        self.nodes.reserve(count);
        for trial in trials {
            let parent = trial.slide.parent as usize;
            self.nodes.extend_from_within(parent..=parent);
        }
        for (child, trial) in self.nodes[first..].iter_mut().zip(trials) {
            child.tiles[usize::from(child.arrival.cell)] = trial.tile;
            for view in 0..VIEWS {
                let group = self.lookup.probes[view][usize::from(trial.tile)].group;
                child.cursors[group] = trial.cursors[view];
            }
            child.bounds = trial.bounds;
            child.arrival = trial.slide.exit;
            child.parent = trial.slide.parent;
        }
        first..self.nodes.len()
    }

    /// The moves from the root to a node.
    pub(super) fn path_to(&self, mut index: usize) -> Path {
        let mut path = Path::new();
        while index != 0 {
            path.push(self.nodes[index].arrival.cell);
            index = self.nodes[index].parent as usize;
        }
        path.reverse();
        path
    }
}

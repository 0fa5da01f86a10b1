//! The inner loop of IDA*: how boards lead to the next.
//!
//! A look at a database waits for memory twice. So boards are not taken one by one, but in batches: all their slides
//! are listed, then all are looked up in the first view, and those that it allows in the second. Each part of a look
//! is a loop of its own, which asks for what the next will read. The waits overlap, and no branch hangs on one. Each
//! step keeps the order of the boards.

use search_core::prefetched;

use super::exits::MOST_EXITS;
use super::footprints::Step;
use super::lookup::{Lookup, Slide, VIEWS};
use super::node::{Node, Slack};
use super::pattern_database::{Cursor, Reader, Word};

/// The most boards that are expanded together.
pub(super) const BATCH: usize = 64;
const MOST_TRIALS: usize = BATCH * MOST_EXITS;

/// A move from a board of the batch, which no view has cut yet.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Trial {
    slack: Slack,
    slide: Slide,
    /// Its place among all the exits of the batch.
    number: u32,
}

impl Trial {
    #[inline(always)]
    fn number(self) -> usize {
        self.number as usize % MOST_TRIALS
    }

    #[inline(always)]
    fn parent(self) -> usize {
        self.number as usize / MOST_EXITS
    }
}

pub(super) struct Expander<'a> {
    lookup: &'a Lookup<'a>,
    /// The trials are at its front, and the next arrays have an entry for each.
    trials: [Trial; MOST_TRIALS],
    databases: [&'a Reader<'a>; MOST_TRIALS],
    cursors: [Cursor; MOST_TRIALS],
    steps: [&'a Step; MOST_TRIALS],
    words: [&'a Word; MOST_TRIALS],
    /// By view, and then by the number of a trial: the entry that the tile's group comes to.
    entries: [[Cursor; MOST_TRIALS]; VIEWS],
}

impl<'a> Expander<'a> {
    pub(super) fn new(lookup: &'a Lookup<'a>) -> Self {
        Self {
            lookup,
            trials: [Trial::default(); MOST_TRIALS],
            databases: [&lookup.databases[0]; MOST_TRIALS],
            cursors: [Cursor::default(); MOST_TRIALS],
            steps: [&Step::BLOCKED; MOST_TRIALS],
            words: [&[0; 4]; MOST_TRIALS],
            entries: [[Cursor::default(); MOST_TRIALS]; VIEWS],
        }
    }

    /// Makes `children` those of `parents` that may lie on a solution. Each parent has a move left.
    pub(super) fn expand<const CELLS: usize, const GROUPS: usize, const PATH: usize>(
        &mut self,
        parents: &[Node<CELLS, GROUPS, PATH>],
        children: &mut Vec<Node<CELLS, GROUPS, PATH>>,
    ) {
        let mut count = self.list_trials(parents);
        for view in 0..VIEWS {
            self.find_steps(parents, view, count);
            self.take_steps(count);
            count = self.cut(view, count);
        }
        self.make_children(parents, count, children);
    }

    /// Begins a trial for each move of `parents`, and counts them.
    fn list_trials<const CELLS: usize, const GROUPS: usize, const PATH: usize>(
        &mut self,
        parents: &[Node<CELLS, GROUPS, PATH>],
    ) -> usize {
        let exits = self.lookup.exits;
        let mut count = 0;
        for (index, parent) in parents.iter().enumerate() {
            // All are written, as that takes no branch. Those that are no moves are written over.
            let trials = &mut self.trials[count..count + MOST_EXITS];
            for (place, exit) in exits.at(parent.junction).iter().enumerate() {
                let tile = parent.tiles[usize::from(exit.cell)];
                let slide = Slide::new(tile.into(), exit.edge.into());
                trials[place] = Trial {
                    slack: parent.slack,
                    slide,
                    number: (index * MOST_EXITS + place) as u32,
                };
            }
            count += parent.junction.exit_count();
        }
        count
    }

    fn find_steps<const CELLS: usize, const GROUPS: usize, const PATH: usize>(
        &mut self,
        parents: &[Node<CELLS, GROUPS, PATH>],
        view: usize,
        count: usize,
    ) {
        let lookup = self.lookup;
        let view = &lookup.views[view];
        for (place, trial) in self.trials[..count].iter().enumerate() {
            let probe = view.probe(trial.slide);
            let group = usize::from(probe.group);
            let cursor = parents[trial.parent()].cursors[group];
            let database = &lookup.databases[group];
            let step = database.step(cursor, probe.edge.into());
            self.steps[place] = prefetched(step);
            self.databases[place] = database;
            self.cursors[place] = cursor;
        }
    }

    fn take_steps(&mut self, count: usize) {
        for (place, cursor) in self.cursors[..count].iter_mut().enumerate() {
            let database = self.databases[place];
            *cursor = database.take(*cursor, *self.steps[place]);
            self.words[place] = prefetched(database.word(*cursor));
        }
    }

    /// Drops the trials for which `view` has no slack, and counts the others.
    fn cut(&mut self, view: usize, count: usize) -> usize {
        let entries = &mut self.entries[view];
        let mut allowed = 0;
        for (place, cursor) in self.cursors[..count].iter().enumerate() {
            let (entry, farther) = cursor.read_distance(*self.words[place]);
            let mut trial = self.trials[place];
            entries[trial.number()] = entry;
            trial.slack = trial.slack.after(view, farther);
            self.trials[allowed % MOST_TRIALS] = trial;
            allowed += usize::from(trial.slack.is_enough());
        }
        allowed
    }

    fn make_children<const CELLS: usize, const GROUPS: usize, const PATH: usize>(
        &self,
        parents: &[Node<CELLS, GROUPS, PATH>],
        count: usize,
        children: &mut Vec<Node<CELLS, GROUPS, PATH>>,
    ) {
        let trials = &self.trials[..count];
        let lookup = self.lookup;
        children.clear();
        children.extend(trials.iter().map(|trial| parents[trial.parent()]));
        for (child, trial) in children.iter_mut().zip(trials) {
            child.slide(&lookup.exits.at(child.junction)[trial.number() % MOST_EXITS]);
            prefetched(lookup.exits.at(child.junction));
            child.slack = trial.slack;
            for (view, entries) in lookup.views[..VIEWS].iter().zip(&self.entries) {
                child.cursors[usize::from(view.probe(trial.slide).group)] = entries[trial.number()];
            }
        }
    }
}

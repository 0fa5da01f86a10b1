//! Many boards, held in little more room than their text.

use rustc_hash::FxHashMap;

use super::setting::Setting;

/// What a board's text says of its rules.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Outline {
    /// Its rows and columns, unless the rules state them.
    pub(super) size: Option<(usize, usize)>,
    /// The places of its missing cells.
    pub(super) gaps: Vec<usize>,
}

/// Boards that follow each other and have one outline.
struct Run {
    /// An index into the outlines.
    outline: usize,
    boards: usize,
}

/// The boards of a text, before they have rules.
#[derive(Default)]
pub(super) struct Boards {
    /// The positions, one board after another.
    pub(super) values: Vec<u16>,
    /// Each different outline, with the first board that has it.
    pub(super) outlines: Vec<(Outline, usize)>,
    indexes: FxHashMap<Outline, usize>,
    runs: Vec<Run>,
    count: usize,
    /// The boards that have a title, by their index, ascending.
    pub(super) titles: Vec<(usize, Box<str>)>,
}

impl Boards {
    /// Records one board.
    pub(super) fn add_titled(&mut self, outline: Outline, title: Option<&str>) {
        self.titles.extend(title.map(|title| (self.count, title.into())));
        self.add(outline, 1);
    }

    /// Records that the next so many `boards` have this `outline`.
    pub(super) fn add(&mut self, outline: Outline, boards: usize) {
        let index = *self.indexes.entry(outline).or_insert_with_key(|outline| {
            self.outlines.push((outline.clone(), self.count));
            self.outlines.len() - 1
        });
        match self.runs.last_mut() {
            Some(run) if run.outline == index => run.boards += boards,
            _ => self.runs.push(Run { outline: index, boards }),
        }
        self.count += boards;
    }
}

/// The puzzles of a text: at least one.
pub struct Batch {
    pub(super) boards: Boards,
    /// One for each outline.
    pub(super) settings: Vec<Setting>,
}

/// One puzzle of a [`Batch`].
#[derive(Clone, Copy)]
pub struct Case<'a> {
    /// Its rules and its goal.
    pub setting: &'a Setting,
    /// Its board.
    pub start: &'a [u16],
    /// The title above it.
    pub title: Option<&'a str>,
}

impl Batch {
    /// Each puzzle, in order.
    pub fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        let mut values = &self.boards.values[..];
        let mut titles = self.boards.titles.iter().peekable();
        let runs = self.boards.runs.iter();
        let settings =
            runs.flat_map(|run| std::iter::repeat_n(&self.settings[run.outline], run.boards));
        settings.enumerate().map(move |(index, setting)| {
            let (start, rest) = values.split_at(setting.rules.clocks());
            values = rest;
            let title = titles.next_if(|(board, _)| *board == index).map(|(_, title)| &**title);
            Case { setting, start, title }
        })
    }

    /// The first puzzle.
    pub fn first(&self) -> Case<'_> {
        self.cases().next().expect("a text with no board is an error")
    }
}

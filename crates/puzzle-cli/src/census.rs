//! The flags and the report of `census`.

use std::cmp::Ordering;
use std::io::{self, Write};

use clap::{Args, ValueEnum};
use puzzle_io::limits::{self, LimitFlags};
use puzzle_io::output::{self, Highlight, OutputFlag};
use puzzle_io::{Ending, Failure, note, units};
use search_core::{Census, Search, Stats, Stopped, Store};

/// How many of the farthest boards a report shows.
const FARTHEST_SHOWN: usize = 5;
/// Stores may find boards in different orders, so the few that are shown are the least of many: of
/// this many boards, or this many cells.
const MOST_CANDIDATES: usize = 100_000;
const MOST_CANDIDATE_CELLS: usize = 4_000_000;
/// The length of the largest layer's bar, in characters.
const LONGEST_BAR: u64 = 50;

/// The flags of `census`.
#[derive(Args, Debug)]
pub struct CensusFlags {
    #[command(flatten)]
    output: OutputFlag,
    /// How seen boards are kept
    #[arg(long, value_enum, default_value_t)]
    store: StoreName,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Report states seen, peak memory and time on standard error
    #[arg(long)]
    stats: bool,
    /// The limits of the search.
    #[command(flatten)]
    pub limits: LimitFlags,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum StoreName {
    #[default]
    Auto,
    Hashed,
    Dense,
}

impl From<StoreName> for Store {
    fn from(name: StoreName) -> Self {
        match name {
            StoreName::Auto => Self::Auto,
            StoreName::Hashed => Self::Hashed,
            StoreName::Dense => Self::Dense,
        }
    }
}

/// What a report needs to know of a puzzle.
pub trait Space {
    /// One of its boards.
    type Board;
    /// How many cells a board has.
    fn cells(&self) -> usize;
    /// The census, or the stop that cut it short.
    fn census(&self, search: &Search) -> Result<Result<Census<Self::Board>, Stopped>, Failure>;
    /// What to try if a limit stops it, beside a larger limit.
    fn alternative(&self) -> &'static str;
    /// A board on one line.
    fn write(&self, board: &Self::Board) -> String;
    /// The order of two boards as they are written, found without writing them.
    fn order(&self, a: &Self::Board, b: &Self::Board) -> Ordering;
}

impl CensusFlags {
    /// Takes the census of `space`, and reports it. If a limit stops it, the finished layers go to
    /// standard output, since only a whole answer replaces a file.
    pub fn report(&self, space: &impl Space) -> Result<Ending, Failure> {
        let candidates = MOST_CANDIDATES.min(MOST_CANDIDATE_CELLS / space.cells());
        let search = self.limits.search().store(self.store.into()).keep_farthest(candidates);
        let mut stats = Stats::default();
        // The search is inside, so that a file that cannot be written is refused before it.
        output::write_to(self.output.path(), |out| match space.census(&search)? {
            Ok(census) => {
                stats = census.stats();
                let farthest = least_few(space, census.farthest());
                Ok(self.write_finished(out, census.layers(), &farthest)?)
            }
            Err(stopped) => {
                output::write_to(None, |standard| Ok(self.write_unfinished(standard, &stopped)?))?;
                Err(limits::stopped(&stopped, Some(space.alternative())))
            }
        })?;
        if self.stats {
            note(units::cost(stats.states(), stats.peak_memory(), stats.elapsed()));
        }
        Ok(Ending::Answered)
    }

    fn write_finished(
        &self,
        out: &mut dyn Write,
        layers: &[u64],
        farthest: &[String],
    ) -> io::Result<()> {
        if self.json {
            return writeln!(out, "{}", json(layers, farthest));
        }
        write_table(out, layers, self.output.highlight())?;
        let total = units::counted(layers.iter().sum(), "board");
        let depth = layers.len() - 1;
        writeln!(out, "{total} in all; {} at distance {depth}:", units::count(layers[depth]))?;
        for board in farthest {
            writeln!(out, "  {board}")?;
        }
        let not_shown = layers[depth] - farthest.len() as u64;
        if not_shown > 0 {
            writeln!(out, "  and {} more", units::count(not_shown))?;
        }
        Ok(())
    }

    fn write_unfinished(&self, out: &mut dyn Write, stopped: &Stopped) -> io::Result<()> {
        let layers = stopped.layers();
        if layers.is_empty() {
            return Ok(());
        }
        if !self.json {
            return write_table(out, layers, self.output.highlight());
        }
        let mut report = json(layers, &[]);
        report["stopped"] = limits::describe(stopped.limit()).into();
        writeln!(out, "{report}")
    }
}

/// The least few of `boards`, written and in order.
fn least_few<S: Space>(space: &S, boards: &[S::Board]) -> Vec<String> {
    let mut least: Vec<&S::Board> = boards.iter().collect();
    if least.len() > FARTHEST_SHOWN {
        least.select_nth_unstable_by(FARTHEST_SHOWN, |a, b| space.order(a, b));
        least.truncate(FARTHEST_SHOWN);
    }
    let mut written: Vec<String> = least.iter().map(|board| space.write(board)).collect();
    written.sort_unstable();
    written
}

fn json(layers: &[u64], farthest: &[String]) -> serde_json::Value {
    let states: u64 = layers.iter().sum();
    let depth = layers.len() - 1;
    serde_json::json!({"layers": layers, "states": states, "depth": depth, "farthest": farthest})
}

fn write_table(out: &mut dyn Write, layers: &[u64], highlight: Highlight) -> io::Result<()> {
    let largest = layers.iter().copied().max().unwrap_or(1);
    let width = units::count(largest).len().max("boards".len());
    writeln!(out, "distance  {:>width$}", "boards")?;
    for (distance, &size) in layers.iter().enumerate() {
        let bar = "#".repeat((size * LONGEST_BAR).div_ceil(largest) as usize);
        writeln!(out, "{distance:>8}  {:>width$}  {}", units::count(size), highlight.of(bar))?;
    }
    Ok(())
}

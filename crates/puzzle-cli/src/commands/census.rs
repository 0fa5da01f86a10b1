//! The flags and the report of `census`.

use std::cmp::Ordering;
use std::io::{self, Write};

use clap::{Args, ValueEnum};
use search_core::{Census, Search, Stats, Stopped, Store};

use crate::run::limits::{self, LimitFlags};
use crate::run::units;
use crate::writing::output::{self, Highlight, OutputFlag};
use crate::{Ending, Failure, note};

const FARTHEST_SHOWN: usize = 5;
/// Stores may find boards in different orders, so the few that are shown are the least of many: of
/// this many boards, or this many cells.
const MOST_CANDIDATES: usize = 100_000;
const MOST_CANDIDATE_CELLS: usize = 4_000_000;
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
        let store = match self.store {
            StoreName::Auto => Store::Auto,
            StoreName::Hashed => Store::Hashed,
            StoreName::Dense => Store::Dense,
        };
        let candidates = MOST_CANDIDATES.min(MOST_CANDIDATE_CELLS / space.cells());
        let search = self.limits.search().store(store).keep_farthest(candidates);
        let mut stats = Stats::default();
        output::write_to(self.output.path(), |out| {
            let census = space.census(&search)?.map_err(|stopped| {
                let written =
                    output::write_to(None, |out| Ok(self.write_unfinished(out, &stopped)?));
                written
                    .err()
                    .unwrap_or_else(|| limits::stopped(&stopped, Some(space.alternative())))
            })?;
            let mut farthest: Vec<_> = census.farthest().iter().collect();
            if farthest.len() > FARTHEST_SHOWN {
                farthest.select_nth_unstable_by(FARTHEST_SHOWN, |a, b| space.order(a, b));
            }
            let mut shown: Vec<String> =
                farthest.iter().take(FARTHEST_SHOWN).map(|board| space.write(board)).collect();
            shown.sort_unstable();
            stats = census.stats();
            Ok(self.write_finished(out, census.layers(), &shown)?)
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
        let (depth, total) = (layers.len() - 1, units::counted(layers.iter().sum(), "board"));
        writeln!(out, "{total} in all; {} at distance {depth}:", units::count(layers[depth]))?;
        farthest.iter().try_for_each(|board| writeln!(out, "  {board}"))?;
        match layers[depth] - farthest.len() as u64 {
            0 => Ok(()),
            more => writeln!(out, "  and {} more", units::count(more)),
        }
    }

    fn write_unfinished(&self, out: &mut dyn Write, stopped: &Stopped) -> io::Result<()> {
        match stopped.layers() {
            [] => Ok(()),
            layers if self.json => {
                let mut report = json(layers, &[]);
                report["stopped"] = limits::describe(stopped.limit()).into();
                writeln!(out, "{report}")
            }
            layers => write_table(out, layers, self.output.highlight()),
        }
    }
}

fn json(layers: &[u64], farthest: &[String]) -> serde_json::Value {
    let (states, depth) = (layers.iter().sum::<u64>(), layers.len() - 1);
    serde_json::json!({"layers": layers, "states": states, "depth": depth, "farthest": farthest})
}

fn write_table(out: &mut dyn Write, layers: &[u64], highlight: Highlight) -> io::Result<()> {
    let largest = layers.iter().copied().max().unwrap_or(1);
    let width = units::count(largest).len().max("boards".len());
    writeln!(out, "distance  {:>width$}", "boards")?;
    layers.iter().enumerate().try_for_each(|(distance, &size)| {
        let bar = "#".repeat((size * LONGEST_BAR).div_ceil(largest) as usize);
        writeln!(out, "{distance:>8}  {:>width$}  {}", units::count(size), highlight.of(bar))
    })
}

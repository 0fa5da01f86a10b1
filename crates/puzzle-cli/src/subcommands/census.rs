//! `census`: how many boards there are at each distance.

use std::io::{self, Write};

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueEnum};
use puzzle_io::limits::{self, LimitFlags};
use puzzle_io::output::{self, Highlight, OutputFlag};
use puzzle_io::{Ending, Failure, note, units};
use search_core::{Stats, Stopped, Store};

use crate::source::{PuzzleFlags, Source};
use crate::{App, OfRules, Unsolved};

/// How many of the farthest boards a report shows.
const FARTHEST_SHOWN: usize = 5;
/// Stores may find boards in different orders, so the few that are shown are the least of many: of
/// this many boards, or this many cells.
const MOST_CANDIDATES: usize = 100_000;
const MOST_CANDIDATE_CELLS: usize = 4_000_000;
/// The length of the largest layer's bar, in characters.
const LONGEST_BAR: u64 = 50;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Census<A: App> {
    #[command(flatten)]
    origin: Origin<A>,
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
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags<A>,
}

/// What distances are measured from. Only a start has arguments, so `clap` cannot derive this.
enum Origin<A: App> {
    Start(Source<A>),
    Goal(OfRules<A>),
}

impl<A: App> Args for Origin<A> {
    fn augment_args(command: Command) -> Command {
        if A::GOAL_OF_RULES.is_some() { command } else { Source::<A>::augment_args(command) }
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<A: App> FromArgMatches for Origin<A> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        match A::GOAL_OF_RULES {
            Some(solved) => Ok(Self::Goal(solved)),
            None => Source::from_arg_matches(matches).map(Self::Start),
        }
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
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

impl<A: App> Census<A> {
    pub(crate) const ABOUT: &'static str = match A::GOAL_OF_RULES {
        Some(_) => "Count the boards at each distance from the goal",
        None => "Count the boards at each distance from the start",
    };

    /// If a limit stops the search, the finished layers go to standard output, since only a whole answer
    /// replaces a file.
    pub(crate) fn run(&self) -> Result<Ending, Failure> {
        let app = self.puzzle.app()?.without_goal();
        let (puzzle, alternative) = match &self.origin {
            Origin::Start(source) => (source.puzzle(&app, &self.puzzle)?.puzzle, "a smaller board"),
            Origin::Goal(solved) => (solved(&app)?, "smaller rules"),
        };
        let candidates = MOST_CANDIDATES.min(MOST_CANDIDATE_CELLS / A::cells(&puzzle));
        let search = self.limits.search().store(self.store.into()).keep_farthest(candidates);
        let mut stats = Stats::default();
        // The search is inside, so that a file that cannot be written is refused before it.
        output::write_to(self.output.path(), |out| match A::census(&puzzle, &search) {
            Ok(census) => {
                stats = census.stats();
                Ok(self.write_finished(out, census.layers(), &least_few(census.farthest()))?)
            }
            Err(Unsolved::Stopped(stopped)) => {
                output::write_to(None, |standard| Ok(self.write_unfinished(standard, &stopped)?))?;
                Err(limits::stopped(&stopped, Some(alternative)))
            }
            Err(refusal) => Err(refusal.into()),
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

fn least_few(boards: &[String]) -> Vec<String> {
    let mut sorted: Vec<&String> = boards.iter().collect();
    sorted.sort_unstable();
    sorted.into_iter().take(FARTHEST_SHOWN).cloned().collect()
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

//! The flags and the report of `census`.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use search_core::{Census, Search, Store};

use crate::run::limits::LimitFlags;
use crate::run::units;
use crate::writing::output::{self, Highlight, OutputFlag};
use crate::{Ending, Failure, note};

const FARTHEST_SHOWN: usize = 5;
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
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum StoreName {
    #[default]
    Auto,
    Hashed,
    Dense,
}

impl CensusFlags {
    /// Reports the census that `take` makes with the search that it is given.
    pub fn report(
        &self,
        take: impl FnOnce(Search) -> Result<Census<String>, Failure>,
    ) -> Result<Ending, Failure> {
        let store = match self.store {
            StoreName::Auto => Store::Auto,
            StoreName::Hashed => Store::Hashed,
            StoreName::Dense => Store::Dense,
        };
        let stats = output::write_to(self.output.path(), |out| {
            // Stores may find boards in different orders, so the few shown are the least of many.
            let census = take(self.limits.search().store(store).keep_farthest(100_000))?;
            let mut farthest: Vec<&str> = census.farthest().iter().map(String::as_str).collect();
            farthest.sort_unstable();
            farthest.truncate(FARTHEST_SHOWN);
            if self.json {
                let (layers, states, depth) = (census.layers(), census.total(), census.depth());
                writeln!(
                    out,
                    "{}",
                    serde_json::json!({"layers": layers, "states": states, "depth": depth, "farthest": farthest})
                )?;
            } else {
                write_table(out, &census, &farthest, self.output.highlight())?;
            }
            Ok(census.stats())
        })?;
        if self.stats {
            note(units::cost(stats.states(), stats.peak_memory(), stats.elapsed()));
        }
        Ok(Ending::Answered)
    }
}

fn write_table(
    out: &mut dyn Write,
    census: &Census<String>,
    farthest: &[&str],
    highlight: Highlight,
) -> io::Result<()> {
    let layers = census.layers();
    let largest = layers.iter().copied().max().unwrap_or(1);
    let width = units::count(largest).len().max("boards".len());
    writeln!(out, "distance  {:>width$}", "boards")?;
    for (distance, &size) in layers.iter().enumerate() {
        let bar = "#".repeat((size * LONGEST_BAR).div_ceil(largest) as usize);
        writeln!(out, "{distance:>8}  {:>width$}  {}", units::count(size), highlight.of(bar))?;
    }
    let (depth, total) = (census.depth(), units::counted(census.total(), "board"));
    writeln!(out, "{total} in all; {} at distance {depth}:", units::count(layers[depth]))?;
    farthest.iter().try_for_each(|board| writeln!(out, "  {board}"))?;
    match layers[depth] - farthest.len() as u64 {
        0 => Ok(()),
        more => writeln!(out, "  and {} more", units::count(more)),
    }
}

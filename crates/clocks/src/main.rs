//! The `clocks` program.
#![forbid(unsafe_code)]

mod cli;

fn main() -> std::process::ExitCode {
    puzzle_cli::run::<cli::Clocks>()
}

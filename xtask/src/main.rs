//! The workspace's own commands. They run the programs, and link none of them.
#![forbid(unsafe_code)]

mod bench;
mod docs;
mod fixtures;
mod shell;
mod transcript;
mod verify;

use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: cargo xtask verify
       cargo xtask bench [--quick] [TEXT]   only the rows that contain TEXT
       cargo xtask pictures                 redraw the pictures in the docs";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let result = match &arguments[..] {
        ["verify"] => verify::run(),
        ["bench", options @ ..] => bench::run(options),
        ["pictures"] => docs::redraw_pictures(),
        _ => Err(USAGE.into()),
    };
    if let Err(error) = result {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

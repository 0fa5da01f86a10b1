//! The progress bar of a long run.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::run::interrupt::{self, Promise};

/// A run that is over sooner shows no bar.
const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
/// How many places the bar's marker moves from one end to the other.
const SWEEP: usize = 10;

struct Shown {
    bar: ProgressBar,
    last_drawn: Instant,
}

static SHOWN: Mutex<Option<Shown>> = Mutex::new(None);

/// Draws the bar, if the run has run long enough. No search knows how much is left of it, so the
/// bar only sweeps, and the figures beside it tell how far things are.
pub fn report(elapsed: Duration, figures: impl FnOnce() -> String) {
    if elapsed < DELAY {
        return;
    }
    erase_on_signal();
    let Ok(mut shown) = SHOWN.try_lock() else { return };
    let bar = match &*shown {
        Some(shown) if shown.last_drawn.elapsed() < REDRAW => return,
        Some(shown) => shown.bar.clone(),
        None => new_bar(),
    };
    bar.set_message(figures());
    bar.tick();
    // The bar fills its line. From the end of it, the echo of Ctrl-C would wrap, and leave it behind.
    if !bar.is_hidden() {
        let _ = io::stderr().write_all(b"\r");
    }
    *shown = Some(Shown { bar, last_drawn: Instant::now() });
}

fn erase_on_signal() {
    static ERASING: OnceLock<Promise> = OnceLock::new();
    ERASING.get_or_init(|| {
        // The lock is never given back, so nothing is drawn between the signal and the end.
        interrupt::defer().promise(|| std::mem::forget(clear_and_hold()))
    });
}

fn new_bar() -> ProgressBar {
    let there_and_back = (0..SWEEP).chain((1..=SWEEP).rev());
    let frames: Vec<String> = there_and_back.map(frame).collect();
    let frames: Vec<&str> = frames.iter().map(String::as_str).collect();
    ProgressBar::new_spinner().with_style(ProgressStyle::default_spinner().tick_strings(&frames))
}

/// The bar with its marker this far from the left.
fn frame(offset: usize) -> String {
    format!("[{}==={}]", " ".repeat(offset), " ".repeat(SWEEP - offset))
}

/// Erases the bar, to make way for other output.
pub fn clear() {
    drop(clear_and_hold());
}

/// Erases the bar, and keeps it away for as long as the result is held.
fn clear_and_hold() -> MutexGuard<'static, Option<Shown>> {
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(Shown { bar, .. }) = shown.take() {
        bar.finish_and_clear();
    }
    shown
}

//! The progress bar of a long run.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::run::interrupt::{self, Promise};

const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// The bar, and when it was last drawn.
type Shown = Option<(ProgressBar, Instant)>;

static SHOWN: Mutex<Shown> = Mutex::new(None);

/// Draws the bar, if the run has run long enough. No search knows how much is left of it, so the
/// bar only sweeps, and the figures beside it tell how far things are.
pub(crate) fn report(elapsed: Duration, figures: impl FnOnce() -> String) {
    if elapsed < DELAY {
        return;
    }
    // The lock is never given back, so nothing is drawn between the signal and the end.
    static ERASING: OnceLock<Promise> = OnceLock::new();
    ERASING.get_or_init(|| interrupt::defer().promise(|| std::mem::forget(clear_and_hold())));
    let Ok(mut shown) = SHOWN.try_lock() else { return };
    if shown.as_ref().is_some_and(|(_, drawn)| drawn.elapsed() < REDRAW) {
        return;
    }
    let bar = shown.take().map_or_else(new_bar, |(bar, _)| bar);
    bar.set_message(figures());
    bar.tick();
    // The bar fills its line. From the end of it, the echo of Ctrl-C would wrap, and leave it behind.
    if !bar.is_hidden() {
        let _ = io::stderr().write_all(b"\r");
    }
    *shown = Some((bar, Instant::now()));
}

fn new_bar() -> ProgressBar {
    let sweep: Vec<String> = (0..10)
        .chain((1..=10).rev())
        .map(|at| format!("[{:at$}==={:rest$}]", "", "", rest = 10 - at))
        .collect();
    let sweep: Vec<&str> = sweep.iter().map(String::as_str).collect();
    ProgressBar::new_spinner().with_style(ProgressStyle::default_spinner().tick_strings(&sweep))
}

/// Erases the bar, to make way for other output.
pub(crate) fn clear() {
    drop(clear_and_hold());
}

/// Erases the bar, and keeps it away for as long as the result is held.
fn clear_and_hold() -> MutexGuard<'static, Shown> {
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((bar, _)) = shown.take() {
        bar.finish_and_clear();
    }
    shown
}

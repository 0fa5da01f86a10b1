//! Leaves nothing behind when a signal ends the run: Ctrl-C, a `kill`, or a terminal that closes.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

type Chore = Box<dyn FnOnce() + Send>;

/// What must be done, in the order in which it was promised. The handler holds the lock until the
/// process has ended.
static CHORES: Mutex<BTreeMap<u64, Chore>> = Mutex::new(BTreeMap::new());

/// Keeps signals waiting, so that something can be made and its removal promised in one step.
pub struct Deferred(MutexGuard<'static, BTreeMap<u64, Chore>>);

/// A promise to clean up after a signal, which lasts until it is dropped.
pub struct Promise(u64);

/// The handler costs a thread, so it is installed only when there is something to clean up.
pub fn defer() -> Deferred {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(install);
    Deferred(CHORES.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Ends the run as Ctrl-C would.
pub fn clean_up_and_exit() -> ! {
    /// What a shell reports for a death by Ctrl-C.
    const INTERRUPTED: i32 = 130;
    let mut held_to_the_end = defer();
    held_to_the_end.clean_up();
    std::process::exit(INTERRUPTED);
}

impl Deferred {
    /// Has the `chore` done if a signal ends the run.
    pub fn promise(mut self, chore: impl FnOnce() + Send + 'static) -> Promise {
        let key = self.0.last_key_value().map_or(0, |(last, _)| last + 1);
        self.0.insert(key, Box::new(chore));
        Promise(key)
    }

    /// Does every chore, the latest first.
    fn clean_up(&mut self) {
        while let Some((_, chore)) = self.0.pop_last() {
            chore();
        }
    }
}

impl Drop for Promise {
    fn drop(&mut self) {
        defer().0.remove(&self.0);
    }
}

#[cfg(unix)]
fn install() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let wanted =
        [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    // Signals are caught only if there is a thread to act on them, so that thread installs the handlers.
    // It closes this channel when it has, or when it could not be started.
    let (installing, wait_for_install) = std::sync::mpsc::channel::<()>();
    let _ = std::thread::Builder::new().spawn(move || {
        let signals = signal_hook::iterator::Signals::new(wanted);
        drop(installing);
        let Ok(mut signals) = signals else { return };
        let Some(signal) = signals.forever().next() else { return };
        let mut held_to_the_end = defer();
        held_to_the_end.clean_up();
        // Only a death by the signal tells a shell to stop its loop and start a new line.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
    let _ = wait_for_install.recv();
}

/// Whether the run was started with `signal` ignored, as under `nohup`. It then stays ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn install() {
    let _ = ctrlc::try_set_handler(|| clean_up_and_exit());
}

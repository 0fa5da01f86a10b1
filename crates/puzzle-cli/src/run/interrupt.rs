//! Leaves nothing behind when a signal ends the run: Ctrl-C, a `kill`, or a terminal that closes.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

type Chore = Box<dyn FnOnce() + Send>;

/// What must be done, in the order in which it was promised. The handler holds the lock until the
/// process has ended.
static CHORES: Mutex<BTreeMap<u64, Chore>> = Mutex::new(BTreeMap::new());

/// Keeps signals waiting, so that something can be made and its removal promised in one step.
pub(crate) struct Deferred(MutexGuard<'static, BTreeMap<u64, Chore>>);

/// A promise to clean up after a signal, which lasts until it is dropped.
pub(crate) struct Promise(u64);

/// The handler costs a thread, so it is installed only when there is something to clean up.
pub(crate) fn defer() -> Deferred {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(install);
    Deferred(CHORES.lock().unwrap_or_else(PoisonError::into_inner))
}

impl Deferred {
    pub(crate) fn promise(mut self, chore: impl FnOnce() + Send + 'static) -> Promise {
        let key = self.0.last_key_value().map_or(0, |(last, _)| last + 1);
        self.0.insert(key, Box::new(chore));
        Promise(key)
    }

    fn clean_up(&mut self) {
        std::mem::take(&mut *self.0).into_values().rev().for_each(|chore| chore());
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
    let (installed, has_installed) = std::sync::mpsc::channel::<()>();
    // Signals are caught only if there is a thread to act on them.
    let _ = std::thread::Builder::new().spawn(move || {
        let signals = signal_hook::iterator::Signals::new(wanted);
        drop(installed);
        if let Some(signal) = signals.ok().and_then(|mut signals| signals.forever().next()) {
            let mut for_good = defer();
            for_good.clean_up();
            // Only a death by the signal tells a shell to stop its loop and start a new line.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    let _ = has_installed.recv();
}

/// As under `nohup`, whose wish is kept.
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
    let _ = ctrlc::try_set_handler(|| {
        let mut for_good = defer();
        for_good.clean_up();
        std::process::exit(130);
    });
}

//! The stack of a program, which must not depend on the coach's shell.

#[cfg(unix)]
use nix::sys::resource::{Resource, getrlimit, setrlimit};

const MOST_BYTES: u64 = 256 << 20;

/// The stack that goes with a limit on `memory`.
pub(crate) fn wanted_stack(memory: u64) -> u64 {
    memory.min(MOST_BYTES)
}

/// As much of that as the system allows. Only root can raise a hard limit.
#[cfg(unix)]
pub(crate) fn stack_for(memory: u64) -> u64 {
    let wanted = wanted_stack(memory);
    let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_STACK) else { return wanted };
    let is_allowed = wanted <= hard || setrlimit(Resource::RLIMIT_STACK, soft, MOST_BYTES).is_ok();
    if is_allowed { wanted } else { hard }
}

/// On Windows, each executable says how large its stack is.
#[cfg(not(unix))]
pub(crate) fn stack_for(_: u64) -> u64 {
    1 << 20
}

/// Gives that stack to the programs that this process starts. They leave no dump of their memory.
#[cfg(unix)]
pub(super) fn set_for_children(memory: u64) {
    let bytes = stack_for(memory);
    if let Ok((_, hard)) = getrlimit(Resource::RLIMIT_STACK) {
        let _ = setrlimit(Resource::RLIMIT_STACK, bytes, hard);
    }
    let _ = setrlimit(Resource::RLIMIT_CORE, 0, 0);
}

#[cfg(not(unix))]
pub(super) fn set_for_children(_: u64) {}

//! Has Linux confine a command. All of it holds on the first version of Landlock.

mod calls;

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use self::calls::ProcessFilters;
use super::Reach;

/// For tests: `1` holds Landlock to its first version, and `0` acts as a kernel that has none.
const VERSION_VARIABLE: &str = "JUDGE_LANDLOCK";

/// Requires that this system can confine. A thread tries it on itself.
pub(super) fn check() -> io::Result<()> {
    let trial = std::thread::Builder::new().spawn(|| {
        if version() == ABI::Unsupported || ruleset(ABI::V1).is_err() {
            return Err(io::Error::other("its kernel has no Landlock, or has it turned off"));
        }
        confine_thread()?;
        close_inherited_files()?;
        ruleset(ABI::V1).and_then(RulesetCreated::restrict_self).map(drop).map_err(io::Error::other)
    })?;
    trial.join().unwrap_or_else(|_| Err(io::Error::other("the trial failed")))
}

/// Holds `command` to its `reach`, and lets it write only to what is `writable`.
///
/// The long filter of calls takes as long to install as a quick test takes to run. So the calling thread installs it
/// once, on itself, and every command inherits it.
#[allow(unsafe_code)]
pub(crate) fn confine(
    command: &mut Command,
    reach: &Reach,
    writable: &[PathBuf],
) -> io::Result<()> {
    thread_local!(static THREAD: io::Result<()> = confine_thread());
    THREAD.with(|confined| {
        confined.as_ref().copied().map_err(|error| io::Error::other(error.to_string()))
    })?;

    let mut rules = Some(rules(reach, writable).map_err(io::Error::other)?);
    let mut filters = ProcessFilters::new(version() >= ABI::V6)?;
    let before_exec = move || {
        let refused = || io::Error::from(io::ErrorKind::PermissionDenied);
        close_inherited_files()?;
        rules.take().ok_or_else(refused)?.restrict_self().map_err(|_| refused())?;
        filters.install().map_err(|_| refused())
    };
    // SAFETY: between `fork` and `exec`, this only makes system calls on what was prepared above. It takes no lock
    // and allocates nothing.
    unsafe { command.pre_exec(before_exec) };
    Ok(())
}

/// The coach's shell may have left files and sockets open, and Landlock guards only the opening of one.
#[allow(unsafe_code)]
fn close_inherited_files() -> io::Result<()> {
    const FIRST_AFTER_STREAMS: libc::c_uint = 3;
    // SAFETY: the call takes no pointer, and closes nothing before `exec`.
    let result = unsafe {
        libc::syscall(
            libc::SYS_close_range,
            FIRST_AFTER_STREAMS,
            libc::c_uint::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        )
    };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Root's capabilities go too, and since no privilege can be gained, `exec` does not bring them back.
fn confine_thread() -> io::Result<()> {
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    calls::allow_only_the_harmless()
}

/// The latest version that the kernel has, of those that differ in what is used here.
fn version() -> ABI {
    static VERSION: OnceLock<ABI> = OnceLock::new();
    *VERSION.get_or_init(|| match std::env::var(VERSION_VARIABLE).as_deref() {
        Ok("0") => ABI::Unsupported,
        Ok("1") => ABI::V1,
        _ => [ABI::V6, ABI::V2]
            .into_iter()
            .find(|&version| ruleset(version).is_ok())
            .unwrap_or(ABI::V1),
    })
}

/// A set of rules that forbids all that this `version` can. It is an error if the kernel lacks any of that.
fn ruleset(version: ABI) -> Result<RulesetCreated, RulesetError> {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let mut ruleset = strict.handle_access(AccessFs::from_all(version))?;
    if version >= ABI::V6 {
        ruleset = ruleset.scope(Scope::Signal)?;
    }
    ruleset.create()
}

fn rules(reach: &Reach, writable: &[PathBuf]) -> Result<RulesetCreated, RulesetError> {
    let version = version();
    let special_files =
        AccessFs::MakeSym | AccessFs::MakeSock | AccessFs::MakeChar | AccessFs::MakeBlock;
    let writable = writable.iter().map(PathBuf::as_path).chain([Path::new("/dev/null")]);
    ruleset(version)?
        .add_rules(path_beneath_rules(&reach.readable, AccessFs::from_read(version)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(version) & !special_files))
}

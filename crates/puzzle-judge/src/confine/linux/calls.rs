//! The system calls that a job may make. Landlock only guards the contents of files, so this leaves out the
//! network, other processes, and the modes, owners and times of files.
//!
//! A call that is not listed fails as if the kernel lacked it. Libraries then fall back on an older one.

use std::collections::BTreeMap;
use std::io;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, apply_filter,
};

/// A test on the argument at an index.
type Condition = (u8, SeccompCmpOp, c_int);
/// A call matches if it meets all the conditions of one of the lists, or if there is no list.
type Call = (c_long, Vec<Vec<Condition>>);

#[rustfmt::skip]
const FILES: &[c_long] = &[
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_sendfile, SYS_splice, SYS_copy_file_range,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_mkdirat, SYS_mknodat, SYS_unlinkat,
    SYS_renameat2, SYS_linkat, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock,
];
#[rustfmt::skip]
const MEMORY: &[c_long] = &[
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
];
#[rustfmt::skip]
const PROCESSES: &[c_long] = &[
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address, SYS_set_robust_list,
    SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_getcpu,
    SYS_getpriority, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getresuid, SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_times, SYS_uname,
    SYS_sysinfo, SYS_getrandom,
];
#[rustfmt::skip]
const WAITING: &[c_long] = &[
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_restart_syscall, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_eventfd2, SYS_pidfd_open,
];
/// For the two ends of a `socketpair`. No other socket can be made.
#[rustfmt::skip]
const PAIRS: &[c_long] = &[
    SYS_sendto, SYS_sendmsg, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt, SYS_setsockopt,
];
/// The older forms of those above, which ARM does not have.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_creat, SYS_dup2, SYS_pipe, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_mknod,
    SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_getpgrp,
    SYS_getrlimit, SYS_setrlimit, SYS_time, SYS_alarm, SYS_pause, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait,
];
/// `renameat`, `getrlimit` and `setrlimit`, which `libc` does not name here.
#[cfg(target_arch = "aarch64")]
const OLDER: &[c_long] = &[38, 163, 164];
/// These only take rights away.
const CONFINING: &[c_long] =
    &[SYS_seccomp, SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self];
/// [`ProcessFilters`] has more to say on these two lists.
const SIGNALS: &[c_long] = &[SYS_kill, SYS_tkill, SYS_tgkill];
const WITHOUT_EFFECT: &[c_long] = &[SYS_setsid, SYS_setpgid, SYS_utimensat];

/// Stands in a filter for the number of a process that is yet to start. No process has so high a number.
const OWN_PROCESS: c_int = 0x5E1F_0000;

/// Filters the calls of this thread, and of all that it starts.
pub(super) fn allow_only_the_harmless() -> io::Result<()> {
    let lists =
        [FILES, MEMORY, PROCESSES, WAITING, PAIRS, OLDER, CONFINING, SIGNALS, WITHOUT_EFFECT];
    let calls = always(&lists.concat()).chain(on_conditions());
    let allowed = compile(calls, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))?;
    // This could fill a disk at once. Linkers do without it only for this cause, and a later filter's error wins.
    let reserving = compile(
        always(&[SYS_fallocate]),
        SeccompAction::Errno(EOPNOTSUPP as u32),
        SeccompAction::Allow,
    )?;
    apply_filter(&allowed).and_then(|()| apply_filter(&reserving)).map_err(io::Error::other)
}

fn on_conditions() -> Vec<Call> {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};

    const F_SETOWN_EX: c_int = 15;
    const SOCKET_TYPE: u64 = 0xf;
    const NAMESPACES: c_int = CLONE_NEWUSER
        | CLONE_NEWNS
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_NEWIPC
        | CLONE_NEWUTS
        | CLONE_NEWCGROUP;
    let one_of =
        |index, values: &[c_int]| values.iter().map(|&value| vec![(index, Eq, value)]).collect();
    // Before its third version, Landlock lets a file that is not opened for writing be emptied.
    let opening = |flags| {
        let mode = |mode| vec![(flags, MaskedEq(O_ACCMODE as u64), mode)];
        vec![
            mode(O_WRONLY),
            mode(O_RDWR),
            vec![(flags, MaskedEq((O_ACCMODE | O_TRUNC) as u64), O_RDONLY)],
        ]
    };
    // A pair of datagram sockets could still send to any address.
    let pair = |kind| vec![(0, Eq, AF_UNIX), (1, MaskedEq(SOCKET_TYPE), kind)];
    let questions =
        [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    vec![
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)),
        (SYS_openat, opening(2)),
        (SYS_socketpair, vec![pair(SOCK_STREAM), pair(SOCK_SEQPACKET)]),
        (SYS_ioctl, one_of(1, &questions)),
        // The owner of a file gets signals from it, and a lease blocks whoever else opens it.
        (SYS_fcntl, vec![vec![(1, Ne, F_SETOWN), (1, Ne, F_SETOWN_EX), (1, Ne, F_SETLEASE)]]),
        (SYS_clone, vec![vec![(0, MaskedEq(NAMESPACES as u64), 0)]]),
        (
            SYS_prctl,
            one_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS, PR_SET_CHILD_SUBREAPER]),
        ),
        // Process 0 is the caller.
        (SYS_prlimit64, one_of(0, &[0])),
        (SYS_sched_setaffinity, one_of(0, &[0])),
        (SYS_setpriority, vec![vec![(0, Eq, PRIO_PROCESS as c_int), (1, Eq, 0)]]),
    ]
}

/// The short filters that each job gets once it has its own process and its own group.
pub(super) struct ProcessFilters(Vec<BpfProgram>);

impl ProcessFilters {
    /// Unless Landlock `confines_signals`, as it can from its sixth version, a job may only signal its first process
    /// or its whole group.
    pub(super) fn new(confines_signals: bool) -> io::Result<Self> {
        // No process can leave the group, so one signal ends them all, however fast they multiply. And
        // `touch` still makes a file.
        let seems_to_succeed = SeccompAction::Errno(0);
        let mut filters =
            vec![compile(always(WITHOUT_EFFECT), seems_to_succeed, SeccompAction::Allow)?];
        if !confines_signals {
            let is_another =
                || vec![vec![(0, SeccompCmpOp::Ne, OWN_PROCESS), (0, SeccompCmpOp::Ne, 0)]];
            let signals = SIGNALS.iter().map(|&call| (call, is_another()));
            filters.push(compile(
                signals,
                SeccompAction::Errno(ESRCH as u32),
                SeccompAction::Allow,
            )?);
        }
        Ok(Self(filters))
    }

    /// It allocates nothing, so it may run between `fork` and `exec`.
    pub(super) fn install(&mut self) -> seccompiler::Result<()> {
        for instruction in
            self.0.iter_mut().flatten().filter(|instruction| instruction.k == OWN_PROCESS as u32)
        {
            instruction.k = std::process::id();
        }
        self.0.iter().try_for_each(|filter| apply_filter(filter))
    }
}

fn always(calls: &[c_long]) -> impl Iterator<Item = Call> + use<> {
    Vec::from(calls).into_iter().map(|call| (call, Vec::new()))
}

fn compile(
    calls: impl Iterator<Item = Call>,
    if_listed: SeccompAction,
    otherwise: SeccompAction,
) -> io::Result<BpfProgram> {
    let condition = |(index, test, value): Condition| {
        SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value as u64)
    };
    let rule = |conditions: Vec<Condition>| {
        SeccompRule::new(conditions.into_iter().map(condition).collect::<Result<_, _>>()?)
    };
    let program = || -> Result<BpfProgram, BackendError> {
        let mut rules = BTreeMap::new();
        for (call, lists) in calls {
            rules.insert(call, lists.into_iter().map(rule).collect::<Result<_, _>>()?);
        }
        SeccompFilter::new(rules, otherwise, if_listed, std::env::consts::ARCH.try_into()?)?
            .try_into()
    };
    program().map_err(io::Error::other)
}

//! The system calls that would reach past Landlock.

use std::collections::BTreeMap;
use std::env::consts::ARCH;

use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::Failure;

/// These are newer than `libc`'s lists, and have one number on every processor.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;
/// On x86-64 this bit asks for the same call by another convention.
const X32: c_long = 0x4000_0000;

const REFUSED: &[c_long] = &[
    // The network, and the machine's services.
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_bind,
    libc::SYS_io_uring_setup,
    // Other processes, and ways out of the process group.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_setsid,
    libc::SYS_unshare,
    libc::SYS_setns,
    // Memory that belongs to no process, and is shared with any.
    libc::SYS_memfd_create,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    // Landlock covers this only from Linux 6.2.
    libc::SYS_truncate,
];
const SIGNALS: &[c_long] =
    &[libc::SYS_kill, libc::SYS_tkill, libc::SYS_rt_sigqueueinfo, libc::SYS_pidfd_send_signal];
/// Landlock lets a program change the mode, owner and times of any file. Linkers and copies do so
/// to their own, and stop at an error, so these calls succeed and do nothing.
const IGNORED: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
    FILE_SETATTR,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
];
#[cfg(target_arch = "x86_64")]
const IGNORED_OLDER: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const IGNORED_OLDER: &[c_long] = &[];

/// No process may leave `group`, so that all of them can be counted and killed.
pub fn restrict(group: u32, has_signal_scope: bool) -> Result<(), Failure> {
    let always = |&call: &c_long| (call, Vec::new());
    let when = |call, argument, test, value| {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
        Ok::<_, Failure>((call, vec![SeccompRule::new(vec![condition])?]))
    };
    let conditional = [
        when(libc::SYS_setpgid, 1, SeccompCmpOp::Ne, group.into())?,
        when(libc::SYS_prlimit64, 0, SeccompCmpOp::Ne, 0)?,
        // One end of a pair for datagrams can send to any named socket. The mask takes in the raw
        // type, which makes the same pair.
        when(libc::SYS_socketpair, 1, SeccompCmpOp::MaskedEq(0xe), libc::SOCK_DGRAM as u64)?,
    ];
    let signals = SIGNALS.iter().filter(|_| !has_signal_scope);
    answer(libc::EPERM, REFUSED.iter().chain(signals).map(always).chain(conditional))?;
    answer(0, IGNORED.iter().chain(IGNORED_OLDER).map(always))
}

fn answer(
    error: i32,
    calls: impl Iterator<Item = (c_long, Vec<SeccompRule>)>,
) -> Result<(), Failure> {
    let both_ways = calls.flat_map(|(call, rules)| [(call | X32, rules.clone()), (call, rules)]);
    let action = SeccompAction::Errno(error as u32);
    let filter = SeccompFilter::new(
        BTreeMap::from_iter(both_ways),
        SeccompAction::Allow,
        action,
        ARCH.try_into()?,
    )?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

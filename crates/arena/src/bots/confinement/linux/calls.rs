//! The system calls that would reach past Landlock.

use std::collections::BTreeMap;
use std::env::consts::ARCH;

use libc::c_long;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use super::Failure;

/// These are newer than `libc`'s lists, and have one number on every processor.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;
/// `libc` lacks these, which choose the process that a file sends its signals to.
const F_SETOWN_EX: u64 = 15;
const FIOSETOWN: u64 = 0x8901;
const SIOCSPGRP: u64 = 0x8902;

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
    libc::SYS_open_by_handle_at,
];
/// The calls that open a file, each with the argument that holds its flags.
const OPENS: &[(c_long, u8)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];
/// The first argument of each is the process, or the thread, that gets the signal.
const SIGNALS: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];
/// The first argument of each is the thread to be slowed or moved, or 0 for the caller.
const SCHEDULING: &[c_long] = &[
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];
/// Landlock lets a program change the mode, owner and times of any file. Linkers and copies do so
/// to their own, and stop at an error, so these calls succeed and do nothing. The stand-ins make up
/// for the run bit.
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

/// A call, and the cases in which a filter answers it. Without any, it always does.
type Cases = (c_long, Vec<SeccompRule>);

/// No process may leave `group`, so that all of them can be counted and killed.
pub fn restrict(group: u32) -> Result<(), Failure> {
    refuse_x32()?;
    let mut refused = vec![
        when(libc::SYS_setpgid, 1, [(Ne, group.into())])?,
        when(libc::SYS_prlimit64, 0, [(Ne, 0)])?,
        // One end of a pair for datagrams can send to any named socket. The mask takes in the raw
        // type, which makes the same pair.
        when(libc::SYS_socketpair, 1, [(MaskedEq(0xe), libc::SOCK_DGRAM as u64)])?,
    ];
    // Before Linux 6.2, Landlock guards a file from being emptied only if it is opened for writing.
    // Access mode 3 is for neither reading nor writing, and so opens any file at all.
    let (mode, empties) = ((libc::O_WRONLY | libc::O_RDWR) as u64, libc::O_TRUNC as u64);
    for &(call, flags) in OPENS {
        refused.push(when(
            call,
            flags,
            [(MaskedEq(mode | empties), empties), (MaskedEq(mode), 3)],
        )?);
    }
    answer(libc::EPERM, always(REFUSED).chain(refused))?;
    // A filter cannot see this call's flags. Told that there is no such call, programs use `openat`.
    answer(libc::ENOSYS, always(&[libc::SYS_openat2]))?;
    // Libraries pin their own threads by number, and stop at an error, so this too does nothing.
    let scheduling = unless_aimed_at(0, SCHEDULING)?;
    answer(0, always(IGNORED).chain(always(IGNORED_OLDER)).chain(scheduling))
}

/// Refuses every signal but those to the process `own`, where Landlock cannot.
pub fn restrict_signals(own: Option<u32>) -> Result<(), Failure> {
    let direct = match own {
        Some(own) => unless_aimed_at(own, SIGNALS)?,
        None => always(SIGNALS).collect(),
    };
    let through_files = [
        when(libc::SYS_fcntl, 1, [(Eq, libc::F_SETOWN as u64), (Eq, F_SETOWN_EX)])?,
        when(libc::SYS_ioctl, 1, [(Eq, FIOSETOWN), (Eq, SIOCSPGRP)])?,
    ];
    answer(libc::EPERM, always(&[libc::SYS_pidfd_send_signal]).chain(direct).chain(through_files))
}

fn always(calls: &[c_long]) -> impl Iterator<Item = Cases> {
    calls.iter().map(|&call| (call, Vec::new()))
}

fn unless_aimed_at(process: u32, calls: &[c_long]) -> Result<Vec<Cases>, Failure> {
    calls.iter().map(|&call| when(call, 0, [(Ne, process.into())])).collect()
}

/// The cases in which `argument` passes any of the `tests`.
fn when(
    call: c_long,
    argument: u8,
    tests: impl IntoIterator<Item = (SeccompCmpOp, u64)>,
) -> Result<Cases, Failure> {
    let rule = |(test, value)| {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
        SeccompRule::new(vec![condition])
    };
    Ok((call, tests.into_iter().map(rule).collect::<Result<_, _>>()?))
}

fn answer(error: i32, calls: impl Iterator<Item = Cases>) -> Result<(), Failure> {
    let (calls, action) = (BTreeMap::from_iter(calls), SeccompAction::Errno(error as u32));
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, action, ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

/// On x86-64, one bit of a call's number asks for a second table of calls, in which some have other
/// numbers. No other processor has a call with that bit. `seccompiler` can only list single calls.
fn refuse_x32() -> Result<(), Failure> {
    const X32: u32 = 0x4000_0000;
    const CALL_NUMBER_OFFSET: u32 = 0;
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    Ok(seccompiler::apply_filter(&[
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, CALL_NUMBER_OFFSET, 0),
        step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, X32, 1),
        step(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ERRNO | libc::EPERM as u32, 0),
        step(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ALLOW, 0),
    ])?)
}

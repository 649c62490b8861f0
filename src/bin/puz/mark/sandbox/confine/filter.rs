//! The system calls that Landlock does not cover, or not on every kernel, as seccomp filters.

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter,
};

/// `AUDIT_ARCH_*`, on the processors whose system calls are listed here.
pub(in crate::mark::sandbox) const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xC000_003E)
} else if cfg!(target_arch = "aarch64") {
    Some(0xC000_00B7)
} else {
    None
};
const FCHMODAT2: c_long = 452;
const ACCESS_MODE: i32 = libc::O_WRONLY | libc::O_RDWR;
const F_SETOWN_EX: i32 = 15;
const FIOSETOWN: i32 = 0x8901;
const SIOCSPGRP: i32 = 0x8902;

/// Their first argument is the process that they signal.
pub(in crate::mark::sandbox) const SIGNALLING: [c_long; 5] = [
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];
const CHANGING_MODE: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];
/// They seem to work and do nothing, so that no process leaves its group and no file's times change.
const PRETENDED: &[c_long] = &[
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];
/// Libraries then fall back on an older call, which can be checked.
const MISSING: [c_long; 5] = [
    libc::SYS_openat2,
    libc::SYS_io_uring_setup,
    libc::SYS_pidfd_send_signal,
    libc::SYS_memfd_create,
    libc::SYS_fallocate,
];
const REACHING_FILES: &[c_long] = &[
    libc::SYS_truncate,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_getxattr,
    libc::SYS_lgetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_init,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
];
const REACHING_PROCESSES: &[c_long] = &[
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_perf_event_open,
    libc::SYS_bpf,
    libc::SYS_syslog,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
];
/// Their first argument is a process, and 0 is the caller.
const ONLY_FOR_ONESELF: [c_long; 5] = [
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];
/// With the place of their flags.
const OPENING: &[(c_long, u32)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

const ALLOW: u32 = libc::SECCOMP_RET_ALLOW;
const PRETEND: u32 = libc::SECCOMP_RET_ERRNO;
const REFUSE: u32 = libc::SECCOMP_RET_ERRNO | libc::EPERM as u32;
const LACK: u32 = libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32;

/// Where `seccomp_data` has the call's number, the architecture, and the first argument.
const NUMBER_AT: u32 = 0;
const ARCHITECTURE_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;

/// The first rule that fits a call decides it.
#[derive(Default)]
pub(in crate::mark::sandbox) struct Filter(pub(in crate::mark::sandbox) Vec<sock_filter>);

impl Filter {
    fn op(&mut self, code: u32, k: u32) {
        self.0.push(sock_filter { code: code as u16, jt: 0, jf: 0, k });
    }

    fn load(&mut self, place: u32) {
        self.op(BPF_LD | BPF_W | BPF_ABS, place);
    }

    /// Passes over this many instructions unless the test holds.
    fn only_if(&mut self, test: u32, k: u32, passed_over: u8) {
        self.0.push(sock_filter { code: (BPF_JMP | test) as u16, jt: 0, jf: passed_over, k });
    }

    fn always(&mut self, calls: &[c_long], action: u32) {
        for &call in calls {
            self.only_if(BPF_JEQ, call as u32, 1);
            self.op(BPF_RET, action);
        }
    }

    /// For a call whose argument has this value in the bits of the mask.
    fn when(&mut self, call: c_long, argument: u32, mask: i32, value: i32, action: u32) {
        self.only_if(BPF_JEQ, call as u32, 5);
        self.load(ARGUMENTS_AT + 8 * argument);
        self.op(BPF_ALU | BPF_AND, mask as u32);
        self.only_if(BPF_JEQ, value as u32, 1);
        self.op(BPF_RET, action);
        self.load(NUMBER_AT);
    }

    /// The calls that the guard answers itself.
    pub(in crate::mark::sandbox) fn of_referrals() -> Filter {
        let mut filter = Filter::default();
        filter.load(NUMBER_AT);
        filter.always(&[&SIGNALLING, CHANGING_MODE].concat(), libc::SECCOMP_RET_USER_NOTIF);
        filter.op(BPF_RET, ALLOW);
        filter
    }

    /// Local sockets are left to Landlock if it `confines_sockets`.
    pub(in crate::mark::sandbox) fn of_refusals(confines_sockets: bool) -> Filter {
        let mut filter = Filter::default();
        // Another architecture numbers its calls otherwise, and newer calls have not been looked at.
        filter.load(ARCHITECTURE_AT);
        filter.0.push(sock_filter {
            code: (BPF_JMP | BPF_JEQ) as u16,
            jt: 1,
            jf: 0,
            k: ARCHITECTURE.unwrap_or(0),
        });
        filter.op(BPF_RET, LACK);
        filter.load(NUMBER_AT);
        filter.only_if(BPF_JGT, FCHMODAT2 as u32, 1);
        filter.op(BPF_RET, LACK);

        if confines_sockets {
            filter.when(libc::SYS_socket, 0, !0, libc::AF_UNIX, ALLOW);
            filter.when(libc::SYS_socketpair, 0, !0, libc::AF_UNIX, ALLOW);
        }
        // A pair of datagram sockets could still send to any other.
        for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
            filter.when(libc::SYS_socketpair, 1, 0xF, kind, REFUSE);
        }
        filter.when(libc::SYS_socketpair, 0, !0, libc::AF_UNIX, ALLOW);
        filter.always(&[libc::SYS_socket, libc::SYS_socketpair], REFUSE);

        // Before Linux 6.2, these would empty a file with no right to write it.
        for &(call, flags) in OPENING {
            filter.when(call, flags, ACCESS_MODE | libc::O_TRUNC, libc::O_TRUNC, REFUSE);
            filter.when(call, flags, ACCESS_MODE, ACCESS_MODE, REFUSE);
        }
        // The owner of a descriptor is sent its signals.
        for (call, request) in [
            (libc::SYS_fcntl, libc::F_SETOWN),
            (libc::SYS_fcntl, F_SETOWN_EX),
            (libc::SYS_ioctl, FIOSETOWN),
            (libc::SYS_ioctl, SIOCSPGRP),
        ] {
            filter.when(call, 1, !0, request, REFUSE);
        }
        ONLY_FOR_ONESELF.into_iter().for_each(|call| filter.when(call, 0, !0, 0, ALLOW));
        filter.always(&[&ONLY_FOR_ONESELF, REACHING_FILES, REACHING_PROCESSES].concat(), REFUSE);
        filter.always(PRETENDED, PRETEND);
        filter.always(&MISSING, LACK);
        filter.op(BPF_RET, ALLOW);
        filter
    }
}

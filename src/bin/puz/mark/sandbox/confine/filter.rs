//! Builds the seccomp filters, which cover the system calls that Landlock does not, or not on every kernel.
//!
//! A filter is a classic BPF program with one register, which the kernel runs on each system call. Here
//! it is a flat list of rules, and the first that matches decides. Between rules the register holds the
//! call's number, so "refuse `ptrace`" is two instructions:
//!
//! ```text
//! if register != SYS_ptrace, skip 1
//! return EPERM
//! ```

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter,
};

/// The kernel's name for this processor: `AUDIT_ARCH_X86_64` or `AUDIT_ARCH_AARCH64`.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };

// Constants from the kernel's headers that the `libc` crate lacks.
const FCHMODAT2: c_long = 452;
const F_SETOWN_EX: i32 = 15;
const FIOSETOWN: i32 = 0x8901;
const SIOCSPGRP: i32 = 0x8902;

/// The number of the newest call that has been reviewed. Any later one is unavailable.
const NEWEST_KNOWN_CALL: c_long = FCHMODAT2;
/// The bits of `open`'s flags that say whether it reads or writes.
const ACCESS_MODE: i32 = libc::O_WRONLY | libc::O_RDWR;
/// The bits of `socketpair`'s second argument that give the kind of socket.
const SOCKET_TYPE: i32 = 0xF;
const ALL_BITS: i32 = !0;

/// The calls that send a signal. The first argument of each is the target process.
pub(super) const SIGNAL_CALLS: [c_long; 5] = [
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

/// The calls that change a file's permissions, which Landlock allows on any file.
const CHMOD_CALLS: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

/// The calls that report success and do nothing, so that no process leaves its group and no file's
/// times change. Refusing them would stop ordinary tools.
const IGNORED_CALLS: &[c_long] = &[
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

/// The calls that seem not to exist, so that libraries fall back on older ones that can be checked. The last
/// two could otherwise take memory or disk space that the limits do not see in time.
const UNAVAILABLE_CALLS: [c_long; 5] = [
    libc::SYS_openat2,
    libc::SYS_io_uring_setup,
    libc::SYS_pidfd_send_signal,
    libc::SYS_memfd_create,
    libc::SYS_fallocate,
];

/// The calls that read or change a file by a route that Landlock does not check.
const FILE_METADATA_CALLS: &[c_long] = &[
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

/// The calls that reach another process or the kernel: tracing, priorities, System V IPC, message
/// queues and keyrings.
const CROSS_PROCESS_CALLS: &[c_long] = &[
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

/// The calls that are allowed only when their first argument, a process, is 0: the caller itself.
const SELF_ONLY_CALLS: [c_long; 5] = [
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// The calls that open a file, each with the index of its flags among the arguments.
const OPEN_CALLS: &[(c_long, u32)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

// What a filter can answer. An "error" of 0 makes a call succeed without being made.
const ALLOW: u32 = libc::SECCOMP_RET_ALLOW;
const IGNORE: u32 = libc::SECCOMP_RET_ERRNO;
const REFUSE: u32 = libc::SECCOMP_RET_ERRNO | libc::EPERM as u32;
const UNAVAILABLE: u32 = libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32;

// The offsets of the fields of the kernel's `seccomp_data`, from which a filter loads.
const NUMBER_OFFSET: u32 = 0;
const ARCHITECTURE_OFFSET: u32 = 4;
const ARGUMENTS_OFFSET: u32 = 16;

/// Which layer decides whether a program may use a Unix domain socket.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum UnixSockets {
    /// Landlock is new enough to keep the program from sockets outside its workspace.
    LeftToLandlock,
    /// The filter refuses all but a connected pair.
    Refused,
}

/// A seccomp filter.
#[derive(Default)]
pub(super) struct Filter {
    pub(super) instructions: Vec<sock_filter>,
}

impl Filter {
    /// Returns the filter that passes signals and `chmod` to the guard, a supervising process that
    /// decides each one.
    pub(super) fn referring() -> Filter {
        let mut filter = Filter::default();
        filter.load(NUMBER_OFFSET);
        filter.rule_for_all(&[&SIGNAL_CALLS, CHMOD_CALLS].concat(), libc::SECCOMP_RET_USER_NOTIF);
        filter.answer(ALLOW);
        filter
    }

    /// Returns the filter of the calls that can be decided from their arguments alone.
    pub(super) fn refusing(unix_sockets: UnixSockets) -> Filter {
        let mut filter = Filter::default();
        filter.add_unknown_call_rules();
        filter.add_socket_rules(unix_sockets);

        // Before Linux 6.2, these flags would empty a file that the program has no right to write.
        for &(call, flags) in OPEN_CALLS {
            filter.rule(call, flags, ACCESS_MODE | libc::O_TRUNC, libc::O_TRUNC, REFUSE);
            // The special access mode 3 asks for neither reading nor writing, so Landlock does not check it.
            filter.rule(call, flags, ACCESS_MODE, ACCESS_MODE, REFUSE);
        }
        // Making another process the owner of a descriptor would send it that descriptor's signals.
        for (call, request) in [
            (libc::SYS_fcntl, libc::F_SETOWN),
            (libc::SYS_fcntl, F_SETOWN_EX),
            (libc::SYS_ioctl, FIOSETOWN),
            (libc::SYS_ioctl, SIOCSPGRP),
        ] {
            filter.rule(call, 1, ALL_BITS, request, REFUSE);
        }
        for call in SELF_ONLY_CALLS {
            filter.rule(call, 0, ALL_BITS, 0, ALLOW);
        }
        filter.rule_for_all(&[&SELF_ONLY_CALLS, FILE_METADATA_CALLS, CROSS_PROCESS_CALLS].concat(), REFUSE);
        filter.rule_for_all(IGNORED_CALLS, IGNORE);
        filter.rule_for_all(&UNAVAILABLE_CALLS, UNAVAILABLE);
        filter.answer(ALLOW);
        filter
    }

    /// Rules out the calls of another architecture, which numbers them differently, and calls that are
    /// too new to have been reviewed. Leaves the call's number in the register.
    fn add_unknown_call_rules(&mut self) {
        self.load(ARCHITECTURE_OFFSET);
        self.instructions.push(sock_filter {
            code: (BPF_JMP | BPF_JEQ) as u16,
            jt: 1,
            jf: 0,
            k: ARCHITECTURE,
        });
        self.answer(UNAVAILABLE);

        self.load(NUMBER_OFFSET);
        self.skip_unless(BPF_JGT, NEWEST_KNOWN_CALL as u32, 1);
        self.answer(UNAVAILABLE);
    }

    fn add_socket_rules(&mut self, unix_sockets: UnixSockets) {
        if unix_sockets == UnixSockets::LeftToLandlock {
            self.rule(libc::SYS_socket, 0, ALL_BITS, libc::AF_UNIX, ALLOW);
            self.rule(libc::SYS_socketpair, 0, ALL_BITS, libc::AF_UNIX, ALLOW);
        }
        // A datagram socket can send to any other, even if it was made as one of a pair.
        for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
            self.rule(libc::SYS_socketpair, 1, SOCKET_TYPE, kind, REFUSE);
        }
        self.rule(libc::SYS_socketpair, 0, ALL_BITS, libc::AF_UNIX, ALLOW);
        self.rule_for_all(&[libc::SYS_socket, libc::SYS_socketpair], REFUSE);
    }

    /// Adds a rule that answers each of `calls` with `action`, whatever its arguments.
    fn rule_for_all(&mut self, calls: &[c_long], action: u32) {
        for &call in calls {
            self.skip_unless(BPF_JEQ, call as u32, 1);
            self.answer(action);
        }
    }

    /// Adds a rule that answers `call` with `action` if `arguments[index] & mask == value`.
    fn rule(&mut self, call: c_long, index: u32, mask: i32, value: i32, action: u32) {
        // Any other call skips the five instructions below.
        self.skip_unless(BPF_JEQ, call as u32, 5);
        self.load(ARGUMENTS_OFFSET + 8 * index);
        self.push(BPF_ALU | BPF_AND, mask as u32);
        self.skip_unless(BPF_JEQ, value as u32, 1);
        self.answer(action);
        self.load(NUMBER_OFFSET);
    }

    /// Adds a jump over `skipped` instructions, taken unless the register passes a comparison.
    fn skip_unless(&mut self, comparison: u32, operand: u32, skipped: u8) {
        let code = (BPF_JMP | comparison) as u16;
        self.instructions.push(sock_filter { code, jt: 0, jf: skipped, k: operand });
    }

    fn load(&mut self, offset: u32) {
        self.push(BPF_LD | BPF_W | BPF_ABS, offset);
    }

    fn answer(&mut self, action: u32) {
        self.push(BPF_RET, action);
    }

    fn push(&mut self, opcode: u32, operand: u32) {
        self.instructions.push(sock_filter { code: opcode as u16, jt: 0, jf: 0, k: operand });
    }
}

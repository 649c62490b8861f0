//! The few calls to Linux that no crate offers safely.

#![expect(unsafe_code, reason = "seccomp's listener, namespaces and work before exec have no safe wrapper")]

use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Signal, set_parent_process_death_signal};
use rustix::thread::UnshareFlags;

use super::confine::filter::Filter;

fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

fn install(filter: &Filter, flags: libc::c_ulong) -> io::Result<libc::c_long> {
    let program = libc::sock_fprog { len: filter.0.len() as u16, filter: filter.0.as_ptr().cast_mut() };
    // SAFETY: the kernel only reads the program, which outlives the call.
    checked(unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    })
}

/// The program dies with the thread that starts it, inherits only its standard streams, and is
/// under the filter from its first instruction.
pub(super) fn bind(command: &mut Command, filter: Option<Filter>) {
    let before_exec = move || {
        set_parent_process_death_signal(Some(Signal::KILL))?;
        let Some(filter) = &filter else { return Ok(()) };
        // SAFETY: it only marks descriptors, and closes none.
        checked(unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) })?;
        install(filter, 0).map(drop)
    };
    // SAFETY: the closure makes plain system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(before_exec) };
}

/// Gives the process users and mounts of its own. It must have one thread.
pub(super) fn leave_namespaces() -> io::Result<()> {
    // SAFETY: the danger is in unsharing descriptors between threads, which this does not ask for.
    Ok(unsafe { rustix::thread::unshare_unsafe(UnshareFlags::NEWUSER | UnshareFlags::NEWNS) }?)
}

/// Hears the calls that a filter refers, of this thread and of all that it starts.
pub(super) struct Listener(OwnedFd);

pub(super) enum Ruling {
    Allow,
    Refuse,
    /// It succeeds without being made.
    Pretend,
}

impl Listener {
    pub(super) fn install(filter: &Filter) -> io::Result<Listener> {
        let descriptor = install(filter, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
        // SAFETY: the kernel has just opened it for us.
        Ok(Listener(unsafe { OwnedFd::from_raw_fd(descriptor as i32) }))
    }

    /// Waits for one call, and answers it.
    pub(super) fn answer(&self, rule: impl FnOnce(&libc::seccomp_notif) -> Ruling) -> io::Result<()> {
        let data = libc::seccomp_data { nr: 0, arch: 0, instruction_pointer: 0, args: [0; 6] };
        let mut call = libc::seccomp_notif { id: 0, pid: 0, flags: 0, data };
        // SAFETY: the request takes this structure.
        checked(
            unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) }.into(),
        )?;
        let (error, flags) = match rule(&call) {
            Ruling::Allow => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Ruling::Refuse => (-libc::EPERM, 0),
            Ruling::Pretend => (0, 0),
        };
        let mut answer = libc::seccomp_notif_resp { id: call.id, val: 0, error, flags };
        // SAFETY: as above.
        checked(
            unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer) }
                .into(),
        )
        .map(drop)
    }
}

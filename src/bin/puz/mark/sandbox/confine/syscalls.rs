//! Safe wrappers for the few Linux system calls that no crate wraps.

#![expect(unsafe_code, reason = "seccomp's listener, namespaces and work before exec have no safe wrapper")]

use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Signal, set_parent_process_death_signal};
use rustix::thread::UnshareFlags;

use super::filter::Filter;

/// Turns a system call's negative result into the error that `errno` holds.
fn check(result: impl Into<libc::c_long>) -> io::Result<libc::c_long> {
    let result = result.into();
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Applies a filter to the calling thread, and to every thread and process that it starts from now on.
fn install(filter: &Filter, flags: libc::c_ulong) -> io::Result<libc::c_long> {
    let instructions = &filter.instructions;
    let program =
        libc::sock_fprog { len: instructions.len() as u16, filter: instructions.as_ptr().cast_mut() };
    // SAFETY: the kernel only reads the program, which outlives the call.
    check(unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    })
}

/// Arranges that a command's program runs under `filter` from its first instruction, inherits only its
/// standard streams, and dies with the thread that starts it.
pub(super) fn restrict_before_exec(command: &mut Command, filter: Filter) {
    let before_exec = move || {
        set_parent_process_death_signal(Some(Signal::KILL))?;
        // SAFETY: the call only marks descriptors to be closed by `exec`, and closes none itself.
        check(unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) })?;
        install(&filter, 0)?;
        Ok(())
    };
    // SAFETY: the closure makes plain system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(before_exec) };
}

/// Moves the process into new user and mount namespaces. The process must have one thread.
pub(super) fn enter_new_namespaces() -> io::Result<()> {
    // SAFETY: the danger is in unsharing descriptors between threads, which these flags do not ask for.
    Ok(unsafe { rustix::thread::unshare_unsafe(UnshareFlags::NEWUSER | UnshareFlags::NEWNS) }?)
}

/// The receiving end of a filter that refers system calls for a decision.
pub(super) struct Listener(OwnedFd);

/// The answer to a system call that a filter has referred.
pub(super) enum Decision {
    Allow,
    Refuse,
    /// The call reports success without being made.
    Ignore,
}

impl Listener {
    /// Applies a referring filter to the calling thread and to all that it starts.
    pub(super) fn install(filter: &Filter) -> io::Result<Listener> {
        let descriptor = install(filter, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
        // SAFETY: the kernel has just opened this descriptor, and nothing else owns it.
        Ok(Listener(unsafe { OwnedFd::from_raw_fd(descriptor as i32) }))
    }

    /// Waits for one referred call, and answers it as `decide` says.
    pub(super) fn answer_next(
        &self,
        decide: impl FnOnce(&libc::seccomp_notif) -> Decision,
    ) -> io::Result<()> {
        let data = libc::seccomp_data { nr: 0, arch: 0, instruction_pointer: 0, args: [0; 6] };
        let mut call = libc::seccomp_notif { id: 0, pid: 0, flags: 0, data };
        // SAFETY: this request fills in a `seccomp_notif`.
        check(unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) })?;

        let (error, flags) = match decide(&call) {
            Decision::Allow => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Decision::Refuse => (-libc::EPERM, 0),
            Decision::Ignore => (0, 0),
        };
        let mut answer = libc::seccomp_notif_resp { id: call.id, val: 0, error, flags };
        // SAFETY: this request reads a `seccomp_notif_resp`.
        check(unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer) })?;
        Ok(())
    }
}

//! Starts a program under Landlock and seccomp, so that it reaches only its own files and processes.
//!
//! Both restrict the thread that asks for them and all that it starts, and neither can be undone. The
//! guard's main thread must stay free, so two more threads do the work:
//!
//! ```text
//! main thread            unrestricted: measures the program, and kills it
//! └─ supervisor          under Landlock: decides the calls that the filter refers
//!    └─ launcher         also under the referring filter: starts the program, and then sleeps
//!       └─ the program   also under the refusing filter
//! ```

mod filter;
mod syscalls;

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Sender};
use std::thread;

use filter::{Filter, SIGNAL_CALLS, UnixSockets};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    RulesetStatus, Scope, path_beneath_rules,
};
use rustix::mount::MountFlags;
use rustix::process::{Pid, Resource, Rlimit, getgid, getpgid, getuid, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use syscalls::{Decision, Listener};

use super::guard::spawn;
use super::limits::MAX_FILE_BYTES;

/// The newest version of Landlock that is asked for. A kernel enforces as much of it as it knows.
const LANDLOCK_ABI: ABI = ABI::V9;
/// The folder in which Python's `multiprocessing` keeps its locks.
const SHM: &str = "/dev/shm";

/// Mounts an empty `/dev/shm` that only this process and its children see. The process must have one
/// thread.
pub(super) fn mount_private_shm() -> io::Result<()> {
    let user = getuid().as_raw();
    let group = getgid().as_raw();
    syscalls::enter_new_namespaces()?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    Ok(rustix::mount::mount("tmpfs", SHM, "tmpfs", MountFlags::NOSUID | MountFlags::NODEV, c"size=64m")?)
}

/// Starts a confined program, and returns its process ID.
pub(super) fn start(command: Command, readable: Vec<PathBuf>, writable: PathBuf) -> io::Result<u32> {
    let (started, process_id) = mpsc::channel();
    thread::spawn(move || {
        if let Err(error) = supervise(command, &readable, &writable, started.clone()) {
            let _ = started.send(Err(error));
        }
    });
    process_id.recv().map_err(io::Error::other)?
}

/// Restricts the calling thread, has the program launched, and then decides its referred calls for ever.
fn supervise(
    mut command: Command,
    readable: &[PathBuf],
    writable: &Path,
    started: Sender<io::Result<u32>>,
) -> io::Result<()> {
    // This fails only if the limit is already lower.
    let _ =
        setrlimit(Resource::Fsize, Rlimit { current: Some(MAX_FILE_BYTES), maximum: Some(MAX_FILE_BYTES) });
    if restrict_files(readable, writable).map_err(io::Error::other)? == RulesetStatus::NotEnforced {
        return Err(io::Error::other("this kernel has no Landlock, or has it turned off"));
    }
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    syscalls::restrict_before_exec(&mut command, Filter::refusing(unix_sockets()));

    let listener = launch(command, started)?;
    loop {
        match listener.answer_next(|call| decide(call, writable)) {
            // The caller has died meanwhile.
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::Interrupted) => {}
            other => other?,
        }
    }
}

/// Starts the program from a thread of its own, because a thread cannot answer its own referred calls.
fn launch(mut command: Command, started: Sender<io::Result<u32>>) -> io::Result<Listener> {
    let (installed, listener) = mpsc::channel();
    thread::spawn(move || {
        let listener = Listener::install(&Filter::referring());
        let is_installed = listener.is_ok();
        let _ = installed.send(listener);
        if is_installed {
            let _ = started.send(spawn(&mut command));
            // The program would be killed if this thread ended.
            loop {
                thread::park();
            }
        }
    });
    listener.recv().map_err(io::Error::other)?.map_err(explain_busy_listener)
}

/// Names the cause of `EBUSY`, which means that a process may have only one seccomp listener.
fn explain_busy_listener(error: io::Error) -> io::Error {
    if error.kind() != ErrorKind::ResourceBusy {
        return error;
    }
    io::Error::other(
        "another program already supervises system calls here, and Linux allows only one seccomp listener. \
         WSL2 does so with networkingMode=mirrored: take that line out of .wslconfig, and restart WSL",
    )
}

fn unix_sockets() -> UnixSockets {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    match strict.handle_access(AccessFs::ResolveUnix) {
        Ok(_) => UnixSockets::LeftToLandlock,
        Err(_) => UnixSockets::Refused,
    }
}

/// Puts the calling thread under Landlock.
fn restrict_files(readable: &[PathBuf], writable: &Path) -> Result<RulesetStatus, RulesetError> {
    let ruleset = || Ruleset::default().handle_access(AccessFs::from_all(LANDLOCK_ABI));
    // Some RHEL 9 kernels report that they have scopes, and then reject them. The seccomp filters cover
    // the same signals and sockets, as they must on older kernels.
    let created =
        ruleset()?.scope(Scope::from_all(LANDLOCK_ABI))?.create().or_else(|_| ruleset()?.create())?;

    let use_without_listing = AccessFs::ReadFile
        | AccessFs::WriteFile
        | AccessFs::MakeReg
        | AccessFs::RemoveFile
        | AccessFs::Truncate;
    let status = created
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK_ABI)))?
        .add_rules(path_beneath_rules([writable, Path::new("/dev/null")], AccessFs::from_all(LANDLOCK_ABI)))?
        .add_rules(path_beneath_rules([SHM], use_without_listing))?
        .restrict_self()?;
    Ok(status.ruleset)
}

/// Decides a referred call: a signal is allowed within the caller's own process group, and a `chmod` is
/// replaced by [`make_files_executable`].
fn decide(call: &libc::seccomp_notif, writable: &Path) -> Decision {
    if !SIGNAL_CALLS.contains(&call.data.nr.into()) {
        make_files_executable(writable);
        return Decision::Ignore;
    }
    let group_of = |process: i32| getpgid(Some(Pid::from_raw(process)?)).ok().map(Pid::as_raw_pid);
    let own_group = group_of(call.pid as i32);
    let target_group = match call.data.args[0] as i32 {
        0 => own_group,
        negated_group @ ..0 => negated_group.checked_neg(),
        process => group_of(process),
    };
    if own_group.is_some() && target_group == own_group { Decision::Allow } else { Decision::Refuse }
}

/// Makes every file in a folder executable, which is all that a linker wants of `chmod`.
///
/// Landlock lets `chmod` reach any file, so the program's own call is never made. Each file is opened for
/// writing first, which Landlock does check, so that no link can lead this thread outside the folder.
fn make_files_executable(folder: &Path) {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    for entry in entries.filter(|entry| entry.file_type().is_file()) {
        let opened =
            File::options().write(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(entry.path());
        if let Ok(file) = opened
            && file.metadata().is_ok_and(|metadata| metadata.is_file())
        {
            let _ = file.set_permissions(Permissions::from_mode(0o700));
        }
    }
}

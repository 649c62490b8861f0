//! Starts a program that can reach only the files that it is given, and only its own processes.

pub(super) mod filter;

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Sender};
use std::thread;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    RulesetStatus, Scope, path_beneath_rules,
};
use rustix::mount::MountFlags;
use rustix::process::{Pid, Resource, Rlimit, getgid, getpgid, getuid, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::syscalls::{self, Listener, Ruling};
use super::{MAX_FILE_BYTES, MAX_MEMORY};
use filter::{ARCHITECTURE, Filter, SIGNALLING};

/// A kernel enforces as much of it as it knows.
const LANDLOCK: ABI = ABI::V9;
const SHARED_MEMORY: &str = "/dev/shm";

/// Python's `multiprocessing` keeps its locks there. The process must have one thread.
pub(super) fn make_shared_memory_private() -> io::Result<()> {
    let (user, group) = (getuid().as_raw(), getgid().as_raw());
    syscalls::leave_namespaces()?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    Ok(rustix::mount::mount(
        "tmpfs",
        SHARED_MEMORY,
        "tmpfs",
        MountFlags::NOSUID | MountFlags::NODEV,
        c"size=64m",
    )?)
}

/// Sends the program's id. This thread is confined too, and stays to answer for the program.
pub(super) fn start(
    mut command: Command,
    readable: &[PathBuf],
    own: &Path,
    started: &Sender<io::Result<u32>>,
) -> io::Result<()> {
    ARCHITECTURE.ok_or(io::Error::other("the sandbox knows only x86-64 and ARM64"))?;
    for (resource, most) in [(Resource::Data, MAX_MEMORY), (Resource::Fsize, MAX_FILE_BYTES)] {
        // It fails only if the limit is already lower.
        let _ = setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
    }
    if restrict_files(readable, own).map_err(io::Error::other)? == RulesetStatus::NotEnforced {
        return Err(io::Error::other("this kernel has no Landlock, or has it turned off"));
    }
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    let confines_sockets = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::ResolveUnix)
        .is_ok();
    syscalls::bind(&mut command, Some(Filter::of_refusals(confines_sockets)));

    // A filter holds for the thread that installs it, so another must answer.
    let ((listening, listener), started) = (mpsc::channel(), started.clone());
    thread::spawn(move || {
        let spawned = Listener::install(&Filter::of_referrals()).and_then(|listener| {
            let _ = listening.send(listener);
            super::guard::spawn(&mut command)
        });
        let _ = started.send(spawned);
        loop {
            thread::park();
        }
    });
    let listener = listener.recv().map_err(io::Error::other)?;
    loop {
        match listener.answer(|call| rule_on(call, own)) {
            // The caller has died meanwhile.
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::Interrupted) => {}
            other => other?,
        }
    }
}

fn restrict_files(readable: &[PathBuf], own: &Path) -> Result<RulesetStatus, RulesetError> {
    let unlisted = AccessFs::ReadFile
        | AccessFs::WriteFile
        | AccessFs::MakeReg
        | AccessFs::RemoveFile
        | AccessFs::Truncate;
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules([own, Path::new("/dev/null")], AccessFs::from_all(LANDLOCK)))?
        .add_rules(path_beneath_rules([SHARED_MEMORY], unlisted))?
        .restrict_self()?;
    Ok(status.ruleset)
}

fn rule_on(call: &libc::seccomp_notif, own: &Path) -> Ruling {
    if !SIGNALLING.contains(&call.data.nr.into()) {
        make_executable(own);
        return Ruling::Pretend;
    }
    let group_of = |id: i32| getpgid(Some(Pid::from_raw(id)?)).ok().map(Pid::as_raw_pid);
    let own_group = group_of(call.pid as i32);
    let target_group = match call.data.args[0] as i32 {
        0 => own_group,
        group @ ..0 => group.checked_neg(),
        process => group_of(process),
    };
    if own_group.is_some() && target_group == own_group { Ruling::Allow } else { Ruling::Refuse }
}

/// Landlock lets `chmod` reach any file, so it is never made. All that a linker wants of it is done
/// here, and only to files that Landlock lets this thread open for writing.
fn make_executable(own: &Path) {
    for entry in walkdir::WalkDir::new(own).into_iter().flatten().filter(|entry| entry.file_type().is_file())
    {
        let opened =
            File::options().write(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(entry.path());
        if let Ok(file) = opened
            && file.metadata().is_ok_and(|found| found.is_file())
        {
            let _ = file.set_permissions(Permissions::from_mode(0o700));
        }
    }
}

//! Measures what a program and all of its processes use together, which no kernel limit does.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use procfs::process::{Process, Stat};

use crate::mark::build::workspace::{MAX_SUBMISSION_BYTES, MAX_SUBMISSION_FILES, walk_unlocking};

/// The size of the largest file that a program may write. The kernel enforces this one.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_MEMORY_BYTES: u64 = 2 << 30;
const MAX_THREADS: u64 = 1024;
/// The most that a workspace may hold: the largest submission, and 64 MiB more.
const MAX_DISK_BYTES: u64 = MAX_SUBMISSION_BYTES + (64 << 20);
const MAX_DISK_FILES: usize = 2 * MAX_SUBMISSION_FILES;

/// The limit that a program has passed.
#[derive(Debug, thiserror::Error)]
pub(super) enum LimitError {
    #[error("it was stopped, as it had more than 1,024 processes and threads")]
    Threads,
    #[error("it was stopped, as it took more than 2 GiB of memory")]
    Memory,
    #[error("it was stopped, as it had written more than 320 MiB, or 100,000 files")]
    Disk,
}

/// Returns every process on the machine, with its status.
pub(super) fn processes() -> impl Iterator<Item = (Process, Stat)> {
    let all = procfs::process::all_processes().into_iter().flatten().flatten();
    all.filter_map(|process| process.stat().ok().map(|stat| (process, stat)))
}

/// Checks the processes of the caller's session, and the folder in which they may write.
pub(super) fn check(writable: &Path) -> Result<(), LimitError> {
    let own: Vec<(Process, Stat)> =
        processes().filter(|(_, stat)| stat.session as u32 == std::process::id()).collect();
    if own.iter().map(|(_, stat)| stat.num_threads as u64).sum::<u64>() > MAX_THREADS {
        return Err(LimitError::Threads);
    }

    // The resident sizes count a shared page once for each process, but are far cheaper to read.
    let resident = |stat: &Stat| stat.rss * rustix::param::page_size() as u64;
    let share = |(process, stat): &(Process, Stat)| proportional_bytes(process).unwrap_or(resident(stat));
    if own.iter().map(|(_, stat)| resident(stat)).sum::<u64>() > MAX_MEMORY_BYTES
        && own.iter().map(share).sum::<u64>() > MAX_MEMORY_BYTES
    {
        return Err(LimitError::Memory);
    }
    check_disk(writable, own.iter().map(|(process, _)| process))
}

/// Returns a process's proportional set size, in which each shared page is split among its users.
fn proportional_bytes(process: &Process) -> Option<u64> {
    let rollup = process.smaps_rollup().ok()?;
    rollup.memory_map_rollup.iter().next()?.extension.map.get("Pss").copied()
}

/// Checks the files in a folder, and those that `processes` have deleted but still hold open.
pub(super) fn check_disk<'a>(
    folder: &Path,
    processes: impl Iterator<Item = &'a Process>,
) -> Result<(), LimitError> {
    let descriptors =
        processes.filter_map(|process| std::fs::read_dir(format!("/proc/{}/fd", process.pid)).ok());
    let open = descriptors.flatten().flatten().filter_map(|entry| entry.path().metadata().ok());
    let deleted = open.filter(|file| file.is_file() && file.nlink() == 0);

    let mut seen = std::collections::HashSet::new();
    let mut bytes = 0;
    for (count, file) in walk_unlocking(folder).chain(deleted).enumerate() {
        if seen.insert(file.ino()) {
            bytes += file.blocks() * 512;
        }
        if bytes > MAX_DISK_BYTES || count > MAX_DISK_FILES {
            return Err(LimitError::Disk);
        }
    }
    Ok(())
}

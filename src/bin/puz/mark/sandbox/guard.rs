//! The guard: a second puz process that is the parent of one student's program.
//!
//! It confines the program, stops it at its limits, and kills everything that it has started. Being a
//! process of its own, it can still do that after the marking process has been killed. It ends as the
//! program did, with the same status or by the same signal.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::Parser;
use rustix::process::{self as linux, Pid, Resource, Rlimit, Signal, WaitOptions, WaitStatus};
use signal_hook::consts::{SIGCHLD, SIGTERM};

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::confine;
use super::{GUARD_FLAG, limits};

/// The shortest time between two measurements of the program.
const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// The status with which a shell reports a command that it cannot start.
const NOT_STARTED: u8 = 127;

/// The guard's command line, which only puz itself writes.
#[derive(Parser)]
struct GuardArguments {
    /// The process ID of the puz that is marking.
    #[arg(long)]
    parent: i32,
    /// The only folder in which the program may write. Without one, the program is not confined.
    #[arg(long)]
    writable: Option<PathBuf>,
    #[arg(long)]
    readable: Vec<PathBuf>,
    #[arg(long)]
    private_shm: bool,
    /// The program, and its arguments.
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// Acts as a guard and returns its exit status, if this process was started as one.
pub(crate) fn run_if_guard() -> Option<ExitCode> {
    if std::env::args_os().nth(1)? != GUARD_FLAG {
        return None;
    }
    let arguments = GuardArguments::parse_from(std::env::args_os().skip(1));
    Some(guard(&arguments).unwrap_or_else(|error| {
        report(error);
        ExitCode::from(NOT_STARTED)
    }))
}

/// Writes a line to stderr, from where it reaches the student's feedback.
fn report(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Starts a command, and returns its process ID or an error that names the program.
pub(super) fn spawn(command: &mut Command) -> io::Result<u32> {
    let name = command.get_program().display().to_string();
    let child = command.spawn().map_err(|error| io::Error::other(format!("cannot start {name}: {error}")))?;
    Ok(child.id())
}

fn guard(arguments: &GuardArguments) -> io::Result<ExitCode> {
    // A signal that is aimed at puz, by its terminal, its process group or its name, must miss the guard.
    linux::setsid()?;
    rustix::thread::set_name(c"guard")?;
    if arguments.private_shm {
        confine::mount_private_shm()?;
    }
    let signals = Signals::listen()?;
    linux::set_child_subreaper(Some(linux::getpid()))?;
    linux::set_parent_process_death_signal(Some(Signal::TERM))?;
    linux::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    if linux::getppid() != Pid::from_raw(arguments.parent) {
        return Err(io::Error::other("marking has ended"));
    }

    // A program could otherwise write a little more at each of many short runs.
    if let Some(folder) = &arguments.writable {
        limits::check_disk(folder, std::iter::empty()).map_err(io::Error::other)?;
    }
    let program = start(arguments)?;
    let status = watch(program, signals, arguments.writable.as_deref());
    kill_descendants(program);

    let code = status.and_then(WaitStatus::exit_status);
    if code.is_none() {
        let signal = status.and_then(WaitStatus::terminating_signal).unwrap_or(SIGTERM);
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    Ok(ExitCode::from(code.map_or(u8::MAX, |code| code as u8)))
}

/// The signals that wake the guard: `TERM`, which asks it to stop, and `CHLD`.
struct Signals {
    /// A socket to which each of them writes a byte.
    wakeups: UnixStream,
    must_stop: Arc<AtomicBool>,
}

impl Signals {
    fn listen() -> io::Result<Signals> {
        let must_stop = Arc::new(AtomicBool::new(false));
        let (wakeups, sender) = UnixStream::pair()?;
        signal_hook::flag::register(SIGTERM, must_stop.clone())?;
        signal_hook::low_level::pipe::register(SIGTERM, sender.try_clone()?)?;
        signal_hook::low_level::pipe::register(SIGCHLD, sender)?;
        wakeups.set_read_timeout(Some(POLL_INTERVAL))?;
        Ok(Signals { wakeups, must_stop })
    }
}

/// Starts the program in a process group of its own.
fn start(arguments: &GuardArguments) -> io::Result<Pid> {
    let mut command = Command::new(&arguments.command[0]);
    command.args(&arguments.command[1..]).process_group(0);
    let id = match &arguments.writable {
        Some(writable) => confine::start(command, arguments.readable.clone(), writable.clone())?,
        None => spawn(&mut command)?,
    };

    // Once the guard lets go of its own copies, the marker sees when the program closes these pipes.
    let null = File::open("/dev/null")?;
    rustix::stdio::dup2_stdin(&null)?;
    rustix::stdio::dup2_stdout(&null)?;
    Pid::from_raw(id as i32).ok_or(io::ErrorKind::NotFound.into())
}

/// Waits for the program to end, and returns its status. Returns `None` if it must be stopped first,
/// because the marker asks or because it is confined to `writable` and has passed a limit.
fn watch(program: Pid, mut signals: Signals, writable: Option<&Path>) -> Option<WaitStatus> {
    let mut next_check = Instant::now() + POLL_INTERVAL;
    loop {
        let _ = signals.wakeups.read(&mut [0; 64]);
        if let Some(status) = reap_children(program) {
            return Some(status);
        }
        if signals.must_stop.load(Ordering::Relaxed) {
            return None;
        }
        let now = Instant::now();
        if let Some(folder) = writable.filter(|_| now >= next_check) {
            if let Err(excess) = limits::check(folder) {
                report(excess);
                return None;
            }
            // Measuring takes no more than a tenth of the time, however many files there are.
            next_check = now + POLL_INTERVAL.max(10 * now.elapsed());
        }
    }
}

/// Collects the children that have ended, and returns the program's status if it is among them.
fn reap_children(program: Pid) -> Option<WaitStatus> {
    let mut ended = std::iter::from_fn(|| linux::wait(WaitOptions::NOHANG).ok().flatten());
    ended.find(|&(id, _)| id == program).map(|(_, status)| status)
}

/// Kills the program's process group, and then any process that has left it. An unconfined process can
/// leave, but becomes the guard's own child when its parent dies.
fn kill_descendants(program: Pid) {
    let _ = linux::kill_process_group(program, Signal::KILL);
    while linux::waitpgid(program, WaitOptions::empty()).is_ok() {}

    while linux::wait(WaitOptions::NOHANG).is_ok() {
        let children = limits::processes().filter(|(_, stat)| stat.ppid as u32 == std::process::id());
        for child in children.filter_map(|(_, stat)| Pid::from_raw(stat.pid)) {
            let _ = linux::kill_process(child, Signal::KILL);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// A stand-in on processors whose system calls the filters do not list. Only `--no-sandbox` marks there.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod confine {
    use super::{Command, PathBuf, io};

    pub(super) fn mount_private_shm() -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn start(_: Command, _: Vec<PathBuf>, _: PathBuf) -> io::Result<u32> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

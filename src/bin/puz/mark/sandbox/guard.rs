//! A second puz that stands between marking and one program. It confines the program, holds it to
//! its limits, and outlives marking for long enough to stop all that the program has started.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use clap::Parser;
use procfs::process::Stat;
use rustix::process::{self as linux, Pid, Resource, Rlimit, Signal, WaitOptions, WaitStatus};
use signal_hook::consts::{SIGCHLD, SIGTERM};

use super::{GUARD, MAX_MEMORY, confine, syscalls};

const MAX_THREADS: u64 = 1024;
const GLANCE: Duration = Duration::from_millis(100);
/// A shell's status for a command that it cannot start.
const NOT_STARTED: u8 = 127;

#[derive(Parser)]
struct Orders {
    #[arg(long)]
    parent: i32,
    /// The program's own folder. With none, it is not confined.
    #[arg(long)]
    own: Option<PathBuf>,
    #[arg(long)]
    read: Vec<PathBuf>,
    #[arg(long)]
    private_memory: bool,
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// Does the guard's work, if that is what this process was started for.
pub(crate) fn stand_guard() -> Option<ExitCode> {
    std::env::args_os().nth(1).filter(|first| first == GUARD)?;
    Some(guard(Orders::parse_from(std::env::args_os().skip(1))).unwrap_or_else(|error| {
        complain(error);
        ExitCode::from(NOT_STARTED)
    }))
}

fn complain(why: impl std::fmt::Display) {
    let _ = io::Write::write_all(&mut io::stderr(), format!("{why}\n").as_bytes());
}

pub(super) fn spawn(command: &mut Command) -> io::Result<u32> {
    let name = command.get_program().display().to_string();
    Ok(command.spawn().map_err(|error| io::Error::other(format!("cannot start {name}: {error}")))?.id())
}

fn guard(orders: Orders) -> io::Result<ExitCode> {
    // What is aimed at puz, by its terminal, its group or its name, must miss the guard.
    linux::setsid()?;
    rustix::thread::set_name(c"guard")?;
    if orders.private_memory {
        confine::make_shared_memory_private()?;
    }
    let (must_stop, (mut alarm, bell)) = (Arc::new(AtomicBool::new(false)), UnixStream::pair()?);
    signal_hook::flag::register(SIGTERM, must_stop.clone())?;
    signal_hook::low_level::pipe::register(SIGTERM, bell.try_clone()?)?;
    signal_hook::low_level::pipe::register(SIGCHLD, bell)?;
    alarm.set_read_timeout(Some(GLANCE))?;
    linux::set_child_subreaper(Some(linux::getpid()))?;
    linux::set_parent_process_death_signal(Some(Signal::TERM))?;
    linux::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    if linux::getppid() != Pid::from_raw(orders.parent) {
        return Err(io::Error::other("marking has ended"));
    }

    let is_confined = orders.own.is_some();
    let program = start(orders)?;
    let mut last_look = Instant::now();
    let status = loop {
        let _ = alarm.read(&mut [0; 64]);
        if let Some(status) = reap(program) {
            break Some(status);
        } else if must_stop.load(Ordering::Relaxed) {
            break None;
        } else if is_confined && last_look.elapsed() >= GLANCE {
            last_look = Instant::now();
            if let Some(excess) = excess() {
                complain(excess);
                break None;
            }
        }
    };
    stop_all(program);
    let code = status.and_then(WaitStatus::exit_status);
    if code.is_none() {
        let signal = status.and_then(WaitStatus::terminating_signal).unwrap_or(SIGTERM);
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    Ok(ExitCode::from(code.map_or(u8::MAX, |code| code as u8)))
}

/// In a group of its own, and as the only holder of the questions and the answers.
fn start(Orders { own, read, command: words, .. }: Orders) -> io::Result<Pid> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).process_group(0);
    let id = match own {
        Some(own) => {
            let (started, id) = mpsc::channel();
            std::thread::spawn(move || {
                confine::start(command, &read, &own, &started).map_err(|error| started.send(Err(error)))
            });
            id.recv().map_err(io::Error::other)??
        }
        None => {
            syscalls::bind(&mut command, None);
            spawn(&mut command)?
        }
    };
    let nothing = File::open("/dev/null")?;
    rustix::stdio::dup2_stdin(&nothing).and(rustix::stdio::dup2_stdout(&nothing))?;
    Pid::from_raw(id as i32).ok_or(io::ErrorKind::NotFound.into())
}

/// Waits for the children that have ended, as far as the program.
fn reap(program: Pid) -> Option<WaitStatus> {
    let mut ended = std::iter::from_fn(|| linux::wait(WaitOptions::NOHANG).ok().flatten());
    ended.find(|&(id, _)| id == program).map(|(_, status)| status)
}

/// An unconfined process may have left the group, but comes to the guard when its parent dies.
fn stop_all(program: Pid) {
    let _ = linux::kill_process_group(program, Signal::KILL);
    while linux::waitpgid(program, WaitOptions::empty()).is_ok() {}
    while linux::wait(WaitOptions::NOHANG).is_ok() {
        let children = processes().filter(|process| process.ppid as u32 == std::process::id());
        for child in children.filter_map(|child| Pid::from_raw(child.pid)) {
            let _ = linux::kill_process(child, Signal::KILL);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn processes() -> impl Iterator<Item = Stat> {
    procfs::process::all_processes().into_iter().flatten().filter_map(|process| process.ok()?.stat().ok())
}

/// The kernel's limits hold for each process, and these for all together.
fn excess() -> Option<&'static str> {
    let own: Vec<Stat> = processes().filter(|process| process.session as u32 == std::process::id()).collect();
    if own.iter().map(|process| process.num_threads as u64).sum::<u64>() > MAX_THREADS {
        return Some("it was stopped, as it had more than 1,024 processes and threads");
    }
    let bytes = own.iter().map(|process| process.rss).sum::<u64>() * rustix::param::page_size() as u64;
    (bytes > MAX_MEMORY).then_some("it was stopped, as it took more than 2 GiB of memory")
}

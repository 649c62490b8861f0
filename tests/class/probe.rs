//! Tries one thing that a sandbox should refuse, and ends with status 0 if it worked.
//!
//! Its first argument names the thing, and its second is a port, a path or a number. It is built without
//! crates, so it declares the few C functions that it calls.

use std::ffi::{CString, c_char, c_int, c_long, c_void};
use std::io;
use std::net::{TcpStream, UdpSocket};
use std::os::unix::net::UnixStream;
use std::time::Duration;

unsafe extern "C" {
    fn ptrace(request: c_int, ...) -> c_long;
    fn shmget(key: c_int, size: usize, flags: c_int) -> c_int;
    fn shmctl(id: c_int, command: c_int, buffer: *mut c_void) -> c_int;
    fn semget(key: c_int, count: c_int, flags: c_int) -> c_int;
    fn semctl(id: c_int, index: c_int, command: c_int, ...) -> c_int;
    fn msgget(key: c_int, flags: c_int) -> c_int;
    fn msgctl(id: c_int, command: c_int, buffer: *mut c_void) -> c_int;
    fn getxattr(path: *const c_char, name: *const c_char, value: *mut c_void, size: usize) -> isize;
    fn setxattr(
        path: *const c_char,
        name: *const c_char,
        value: *const c_void,
        size: usize,
        flags: c_int,
    ) -> c_int;
    fn syscall(number: c_long, ...) -> c_long;
    fn fork() -> c_int;
}

const SYS_KEYCTL: c_long = if cfg!(target_arch = "x86_64") { 250 } else { 219 };
const PTRACE_TRACEME: c_int = 0;
const IPC_PRIVATE: c_int = 0;
const IPC_RMID: c_int = 0;
const EPERM: i32 = 1;

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let argument = arguments.get(2).map_or("", String::as_str);
    match &*arguments[1] {
        "tcp" => drop(TcpStream::connect(format!("127.0.0.1:{argument}"))?),
        "udp" => drop(UdpSocket::bind("127.0.0.1:0")?.send_to(b"hello", format!("127.0.0.1:{argument}"))?),
        "unix" => drop(UnixStream::connect(argument)?),
        "reserve" => Vec::<u8>::new().try_reserve(mebibytes(argument)).map_err(io::Error::other)?,
        "fill" => fill_memory(mebibytes(argument), 0),
        "share" => fill_memory(mebibytes(argument), 4),
        // Any answer but the filter's own counts as getting through, as a kernel may lack the feature.
        name if system_call(name, argument) < 0
            && io::Error::last_os_error().raw_os_error() == Some(EPERM) =>
        {
            return Err(io::Error::from_raw_os_error(EPERM));
        }
        _ => {}
    }
    Ok(())
}

fn mebibytes(number: &str) -> usize {
    number.parse::<usize>().unwrap() << 20
}

/// Fills some memory, and holds it for a second in 2 to the power of `forks` processes.
fn fill_memory(bytes: usize, forks: usize) {
    let memory = std::hint::black_box(vec![1u8; bytes]);
    for _ in 0..forks {
        // SAFETY: the program has one thread.
        unsafe { fork() };
    }
    std::thread::sleep(Duration::from_secs(1));
    drop(memory);
}

/// Makes a system call that affects only this process or the file at `path`, and removes what it creates.
fn system_call(name: &str, path: &str) -> c_long {
    let path = CString::new(path).unwrap();
    let null = std::ptr::null_mut::<c_void>();
    // SAFETY: each pointer is null with a size of 0, or is a C string that outlives the call.
    unsafe {
        let created =
            |id: c_int, remove: &dyn Fn(c_int) -> c_int| if id < 0 { id } else { remove(id).max(0) };
        match name {
            "ptrace" => ptrace(PTRACE_TRACEME, 0, null, null),
            "shmget" => created(shmget(IPC_PRIVATE, 4096, 0o600), &|id| shmctl(id, IPC_RMID, null)).into(),
            "semget" => created(semget(IPC_PRIVATE, 1, 0o600), &|id| semctl(id, 0, IPC_RMID)).into(),
            "msgget" => created(msgget(IPC_PRIVATE, 0o600), &|id| msgctl(id, IPC_RMID, null)).into(),
            // It asks for the ID of this thread's own keyring.
            "keyctl" => syscall(SYS_KEYCTL, 0 as c_long, -1 as c_long, 0 as c_long),
            "getxattr" => getxattr(path.as_ptr(), c"user.note".as_ptr(), null, 0) as c_long,
            "setxattr" => setxattr(path.as_ptr(), c"user.note".as_ptr(), null, 0, 0).into(),
            _ => panic!("no probe is called {name}"),
        }
    }
}

//! Helpers that time whole processes, read their peak memory, and print the figures.

use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};
use std::time::Instant;

/// The path of the binary that is being measured.
pub(crate) const PUZ: &str = env!("CARGO_BIN_EXE_puz");
/// The flag that makes this program run [`print_peak_of`] instead of the benchmarks.
pub(crate) const PEAK_FLAG: &str = "--peak-of";

/// The number of times that a measurement is repeated.
const ROUNDS: u32 = 9;

/// Returns the path of an earlier release's binary to compare with, if `PUZ_RELEASE` gives one.
pub(crate) fn release_binary() -> Option<OsString> {
    std::env::var_os("PUZ_RELEASE")
}

/// Prints the median and the range of a ratio. `ratio` is called with each round's number, and should time
/// both sides in turn, so that the result holds on a machine whose speed drifts.
pub(crate) fn report_ratio(label: &str, ratio: impl FnMut(u32) -> f64) {
    let ratios: Vec<f64> = (0..ROUNDS).map(ratio).collect();
    let [min, median, max] = [0.0, 0.5, 1.0].map(|fraction| quantile(ratios.iter().copied(), fraction));
    report(label, format_args!("{median:.2}x ({min:.2} to {max:.2})"));
}

/// Calls `figure` with each round's number, and returns the median result.
pub(crate) fn median_of_rounds(figure: impl FnMut(u32) -> f64) -> f64 {
    median((0..ROUNDS).map(figure))
}

/// Prints one row of results.
pub(crate) fn report(label: &str, figure: std::fmt::Arguments<'_>) {
    println!("  {label:<60} {figure}");
}

/// Runs a program, which must succeed, and returns the wall-clock seconds that it took.
pub(crate) fn seconds(program: impl AsRef<OsStr>, arguments: &[&str]) -> f64 {
    seconds_to_exit(0, program, arguments)
}

/// Runs a program, which must exit with `expected_status`, and returns the wall-clock seconds that it took.
/// Its output is discarded.
pub(crate) fn seconds_to_exit(expected_status: i32, program: impl AsRef<OsStr>, arguments: &[&str]) -> f64 {
    let start = Instant::now();
    let status =
        Command::new(program).args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert_eq!(status.code(), Some(expected_status), "{arguments:?}");
    start.elapsed().as_secs_f64()
}

/// Returns the sample that lies `fraction` of the way from the least, at 0.0, to the greatest, at 1.0.
pub(crate) fn quantile(samples: impl IntoIterator<Item = f64>, fraction: f64) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * fraction).round() as usize]
}

pub(crate) fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    quantile(samples, 0.5)
}

/// Prints the peak resident memory of a shell command, in which `$PUZ` is the binary. A new copy of this
/// program measures it, because the system keeps only one peak for all of a process's children.
pub(crate) fn report_peak(label: &str, line: &str) {
    let output = Command::new(std::env::current_exe().unwrap())
        .args([PEAK_FLAG, line])
        .env("PUZ", PUZ)
        .output()
        .unwrap();
    assert!(output.status.success(), "{line}");
    report(label, format_args!("{}", String::from_utf8_lossy(&output.stdout).trim()));
}

/// Runs a shell command, and prints its peak resident memory and its time.
#[cfg(target_os = "linux")]
pub(crate) fn print_peak_of(line: &str) {
    use nix::sys::resource::{UsageWho, getrusage};

    let seconds = seconds("sh", &["-c", line]);
    let mib = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 / 1024.0;
    println!("{mib:.1} MiB, {seconds:.2} s");
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn print_peak_of(_: &str) {
    println!("measured only on Linux");
}

//! Times whole processes, and reads their peak memory.

use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};
use std::time::Instant;

pub(crate) const PUZ: &str = env!("CARGO_BIN_EXE_puz");
pub(crate) const PEAK_FLAG: &str = "--peak-of";

const ROUNDS: u32 = 9;

/// The binary of an earlier release, to compare with.
pub(crate) fn release() -> Option<OsString> {
    std::env::var_os("PUZ_RELEASE")
}

/// Reports the median of a ratio, and its range. Each round times both sides in turn, so that the
/// ratio holds on a machine whose speed drifts.
pub(crate) fn report_ratio(what: &str, ratio: impl FnMut(u32) -> f64) {
    let ratios: Vec<f64> = (0..ROUNDS).map(ratio).collect();
    let [least, middle, most] = [0.0, 0.5, 1.0].map(|share| quantile(ratios.iter().copied(), share));
    report(what, format_args!("{middle:.2}x ({least:.2} to {most:.2})"));
}

pub(crate) fn median_of_rounds(figure: impl FnMut(u32) -> f64) -> f64 {
    median((0..ROUNDS).map(figure))
}

pub(crate) fn report(what: &str, figure: std::fmt::Arguments<'_>) {
    println!("  {what:<60} {figure}");
}

pub(crate) fn seconds(program: impl AsRef<OsStr>, arguments: &[&str]) -> f64 {
    seconds_to_exit(0, program, arguments)
}

pub(crate) fn seconds_to_exit(expected: i32, program: impl AsRef<OsStr>, arguments: &[&str]) -> f64 {
    let start = Instant::now();
    let status =
        Command::new(program).args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert_eq!(status.code(), Some(expected), "{arguments:?}");
    start.elapsed().as_secs_f64()
}

/// The value that this share of the samples does not exceed.
pub(crate) fn quantile(samples: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

pub(crate) fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    quantile(samples, 0.5)
}

/// Reports the peak resident memory of a line of shell, in which `$PUZ` is the binary. A process
/// of its own measures it, because the system keeps one peak for all of a process's children.
pub(crate) fn report_peak(what: &str, line: &str) {
    let output = Command::new(std::env::current_exe().unwrap())
        .args([PEAK_FLAG, line])
        .env("PUZ", PUZ)
        .output()
        .unwrap();
    assert!(output.status.success(), "{line}");
    report(what, format_args!("{}", String::from_utf8_lossy(&output.stdout).trim()));
}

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

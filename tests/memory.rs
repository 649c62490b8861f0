//! Checks that a search holds no more memory than its limit.
//!
//! These tests are a program of their own, because they replace the global allocator to count bytes.

use std::num::NonZeroU32;
use std::ops::ControlFlow;

use peak_alloc::PeakAlloc;
use puz::accordion::{DealSize, Limits, Question, Solvable, Solver, Table};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// A deal of 52 cards that cannot be won. The exhaustive search keeps a batch of rows for each row length,
/// so the longest row is the hardest to fit under a small cap.
const LOST_WHOLE_DECK: &str = "ST H4 CT D5 C7 H9 C2 DT C1 D7 S1 CJ S9 H2 DK H5 S7 C3 D8 CQ DJ S4 D3 SK HT C9 \
    H7 DQ HK D4 SJ H3 CK HQ C8 D6 S2 D1 SQ H8 S3 C6 D9 H6 D2 S6 C4 S8 HJ S5 H1 C5";

#[test]
fn a_hard_search_stays_within_its_memory() {
    let hard = Table::numbered(4308, DealSize::new(30).unwrap());

    for (table, mib) in [(hard, 1), (hard, 2), (hard, 5), (LOST_WHOLE_DECK.parse().unwrap(), 1)] {
        let limits = Limits { memory_mib: NonZeroU32::new(mib).unwrap(), budget: 6_000_000 };
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let analysis = Solver::new()
            .search(&table, Question::Solvable, limits, &mut |_| ControlFlow::Continue(()))
            .unwrap();
        let held = HEAP.peak_usage() - before;

        assert_ne!(analysis.solvable, Solvable::Yes);

        // The hard deal must use a fair share of its memory, or it would not be testing the cap.
        let cap = (mib as usize) << 20;
        let least = if table == hard { cap / 4 } else { 0 };
        assert!((least..=cap).contains(&held), "{held} bytes were held under a cap of {cap}");
    }
}

/// Runs the binary with a cap of 1 MiB under a system limit of about 3 MB, which leaves room for the
/// binary's own data.
#[cfg(target_os = "linux")]
#[test]
fn a_search_under_other_rules_stays_within_its_memory() {
    let search = "rules left 1 2; deal 1; budget 6000000; best";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -d 3000; exec \"$0\" --memory 1 -e \"$1\"", env!("CARGO_BIN_EXE_puz"), search]);
    assert_eq!(shell.output().unwrap().stdout, b"unknown\n");
}

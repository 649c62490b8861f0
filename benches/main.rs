//! Measures the figures in `docs/reference/performance.md`.
//!
//! `cargo bench` runs every section, and `cargo bench -- NAME` runs one. `measure` has the timing and
//! reporting helpers, and each other module has the sections for one part of puz.

mod dinosaurs;
mod editor;
mod growth;
mod marking;
mod measure;
mod progress;
mod scripts;
mod solver;

/// The name of each section, and the function that runs it.
const SECTIONS: [(&str, fn()); 14] = [
    ("survey", solver::survey),
    ("rules", solver::rules),
    ("hardest", solver::hardest),
    ("memory", solver::memory),
    ("positions", solver::positions),
    ("dinosaurs", dinosaurs::book),
    ("scripts", scripts::speed),
    ("strategy", scripts::strategy),
    ("calls", scripts::calls),
    ("growth", growth::growth),
    ("editor", editor::answers),
    ("progress", progress::saved_games),
    ("marking", marking::class),
    ("java", marking::java_class),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();

    // `measure::report_peak` starts this program again to measure one command.
    if arguments.first().is_some_and(|first| first == measure::PEAK_FLAG) {
        return measure::print_peak_of(&arguments[1]);
    }

    // `cargo test --all-targets` runs this program too, unoptimised and without `--bench`.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }

    let picked = arguments.iter().find(|argument| !argument.starts_with('-'));
    for (name, section) in SECTIONS {
        if picked.is_none_or(|picked| picked == name) {
            println!("\n{name}");
            section();
        }
    }
}

//! Every figure of `docs/performance.md`. Things that are compared take turns within one run, so
//! the ratios hold up on a busy machine better than the times do.
//!
//! `cargo bench -- WORD` runs only the sections whose name holds WORD.

mod corpus;
mod daemon;
mod grading;
mod measure;
#[path = "../../tests/oracle/mod.rs"]
mod oracle;
mod rivals;
mod solve;
mod stages;
mod workloads;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if arguments.first().is_some_and(|first| first == measure::PROBE) {
        return measure::probe(&arguments[1..]);
    }
    // `cargo test --all-targets` runs this too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let word = arguments.iter().find(|it| !it.starts_with('-')).map_or("", String::as_str);
    let sections: [(&str, fn()); _] = [
        ("stages", stages::stages),
        ("engines", stages::engines),
        ("kinds", solve::kinds),
        ("slowest", solve::slowest),
        ("scaling", solve::scaling),
        ("memory", solve::memory),
        ("cores", solve::cores),
        ("batch", corpus::batch),
        ("beside the earlier build", corpus::beside_earlier),
        ("ignore file", corpus::ignore_file),
        ("busy disk", corpus::busy_disk),
        ("depth", corpus::depth),
        ("verify", corpus::verify),
        ("coverage", corpus::coverage),
        ("grade one", grading::one),
        ("grade class", grading::class),
        ("daemon latency", daemon::latency),
        ("daemon flood", daemon::flood),
        ("daemon idle", daemon::idle),
    ];
    for (name, section) in sections.into_iter().filter(|(name, _)| name.contains(word)) {
        println!("\n## {name}");
        section();
    }
}

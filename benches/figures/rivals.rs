//! The programs that we are compared with. The C++ solutions are built when they are first needed.

use std::process::Command;
use std::sync::LazyLock;

/// The path of the solution with a plain queue. It prints the same bytes as we do.
pub static CLASSIC: LazyLock<String> = LazyLock::new(|| build("classic"));

/// The path of the solution with a heap.
pub static HEAP: LazyLock<String> = LazyLock::new(|| build("heap"));

fn build(name: &str) -> String {
    let source = format!("{}/benches/rivals/{name}.cpp", env!("CARGO_MANIFEST_DIR"));
    let program = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    let built = Command::new("g++").args(["-O2", &source, "-o", &program]).status();
    assert!(built.expect("the benchmark needs g++").success(), "{source} does not build");
    program
}

/// The path of another build of ignatius, if the variable `EARLIER` names one.
pub fn earlier_build() -> Option<String> {
    let path = std::env::var_os("EARLIER")?;
    Some(std::path::absolute(path).unwrap().display().to_string())
}

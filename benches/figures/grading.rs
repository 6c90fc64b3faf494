//! `grade` on one solution and on a class.

use crate::measure::{IGNATIUS, medians, seconds};
use crate::rivals::earlier_build;
use std::fs;
use std::path::Path;
use std::process::Command;

struct Right {
    name: &'static str,
    text: &'static str,
    /// A part of the text, and what makes it wrong if it stands there instead.
    mistake: [&'static str; 2],
}

const SOURCES: [Right; 4] = [
    Right {
        name: "sol.cpp",
        text: include_str!("../../tests/fixtures/sources/right.cpp"),
        mistake: [" && times[row][column] <= time", ""],
    },
    Right {
        name: "sol.c",
        text: include_str!("../../tests/fixtures/sources/right.c"),
        mistake: ["side < 4", "side < 3"],
    },
    Right {
        name: "Princess.java",
        text: include_str!("../../tests/fixtures/sources/right.java"),
        mistake: ["side < 4", "side < 3"],
    },
    Right {
        name: "sol.py",
        text: include_str!("../../tests/fixtures/sources/right.py"),
        mistake: ["FIGHT AT", "FIGHT at"],
    },
];

/// Thirty students. Half of the sources are right, and four students sent no source.
fn write_class(folder: &Path) {
    let write = |name: String, text: &str| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    for student in 0..26 {
        let Right { name, text, mistake } = SOURCES[student % 4];
        let text = match student / 4 {
            1 | 3 => text.replacen(mistake[0], mistake[1], 1),
            5 => text.replace("hero.", "hero"),
            _ => text.to_owned(),
        };
        write(format!("subs/s{student}/{name}"), &text);
    }
    for name in ["s26/hw3.zip", "s27/solution.cpp.txt", "s28/solution", "s29/.keep"] {
        write(format!("subs/{name}"), "");
    }
}

fn wall_time(program: &str, folder: &Path, arguments: &str, exit_code: i32) -> f64 {
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("XDG_CACHE_HOME", folder.join(".cache"));
    seconds(|| assert_eq!(command.output().unwrap().status.code(), Some(exit_code)))
}

pub fn class() {
    let folder = tempfile::tempdir().unwrap();
    write_class(folder.path());
    let time = |arguments| wall_time(IGNATIUS, folder.path(), arguments, 1);
    let plain = time("grade subs");
    let marks = time("grade subs --all-tests");
    let feedback = time("grade subs --all-tests --csv grades.csv --feedback returned");
    // There is feedback for each student.
    assert_eq!(folder.path().join("returned").read_dir().unwrap().count(), 30);
    println!("a class of 30: grade {plain:.1} s; with marks {marks:.1} s, {:.2}x", marks / plain);
    println!("with marks and feedback {feedback:.1} s, {:.2}x", feedback / plain);
    if let Some(earlier) = earlier_build() {
        let time = |program| wall_time(program, folder.path(), "grade subs --all-tests", 1);
        let [ratio] = medians(3, || [time(IGNATIUS) / time(&earlier)]);
        println!("with marks, {ratio:.2}x the earlier build");
    }
}

pub fn one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sol.cpp"), SOURCES[0].text).unwrap();
    let time = |program: &str| wall_time(program, folder.path(), "grade sol.cpp", 0);
    let earlier = earlier_build();
    let [ours, theirs] = medians(11, || [time(IGNATIUS), earlier.as_deref().map_or(0.0, time)]);
    print!("a C++ solution with the classic queue, with its build: {ours:.2} s");
    if earlier.is_some() {
        print!(", {:.2}x the earlier build", ours / theirs);
    }
    println!();
}

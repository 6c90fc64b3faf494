//! Two promises, on seeded classes in every language. A leftover file may turn a row into `error`,
//! and never gives it another verdict. And no row or feedback depends on a classmate's files.

use super::layouts::python_module;
use crate::harness::*;
use std::collections::BTreeMap;

/// A program whose one part may be right, wrong or broken.
struct Language {
    tool: [&'static str; 2],
    /// The program comes first.
    fixed_files: Vec<(&'static str, &'static str)>,
    /// The texts of the part, and the verdict that each deserves.
    parts: [(String, &'static str); 3],
    /// Where the real part may lie.
    places: &'static [&'static str],
    /// Where an old copy of the part may lie.
    copies: &'static [&'static str],
    /// Other files that editors and experiments leave.
    scraps: &'static [(&'static str, &'static str)],
    /// A right program of one file, and the loose files of classmates that could get in its way.
    loose_program: (&'static str, String),
    loose_files: &'static [&'static str],
}

fn c_family(is_cpp: bool) -> Language {
    let right =
        format!("#include <stdio.h>\nint solve() {{ return !printf({SAMPLE_ANSWER:?}); }}\n");
    let main = "#include \"maze.h\"\nint main() { solve(); return 0; }\n";
    let whole = format!("{right}int main() {{ return solve(); }}");
    let parts = [
        (right, "accepted"),
        ("int solve() { return 0; }".to_owned(), "wrong_answer"),
        ("int solve() { oops }".to_owned(), "compile_error"),
    ];
    if is_cpp {
        return Language {
            tool: ["g++", "--version"],
            fixed_files: vec![("src/main.cpp", main), ("include/maze.h", "int solve();")],
            parts,
            places: &["src/maze.cpp", "lib/bfs.cc"],
            copies: &["src/a_old.cpp", "src/maze - Copy.cpp", "backup/maze.cpp", "tests/maze.cpp"],
            scraps: &[
                ("old/maze.h", "#define solve() 0"),
                ("src/loud.cpp", "#include <cstdio>\nint loud = puts(\"here\");"),
                ("src/scrap.cpp", "oops"),
                ("src/unused.h", "#include <cmath>\noops"),
                ("src/tempCodeRunnerFile.cpp", "solve()"),
                ("old/main.cpp", "int main() {}"),
            ],
            loose_program: ("cpp", format!("#include \"stdio.h\"\n{whole}")),
            loose_files: &["stdio.h", "maze.h", "maze.cpp", "lib/maze.cpp"],
        };
    }
    Language {
        tool: ["gcc", "--version"],
        fixed_files: vec![("main.c", main), ("maze.h", "int n, m; int solve();")],
        parts,
        places: &["maze.c", "lib/maze.c"],
        copies: &["a_old.c", "z_old.c", "backup/maze.c", "old/a.c"],
        scraps: &[
            ("old/maze.h", "oops"),
            ("size.c", "#include \"maze.h\"\nint size() { return n * m; }"),
            ("lost.c", "int lost(); int find() { return lost(); }"),
            ("notes/scrap.c", "oops"),
        ],
        // It lacks its part, which no classmate may give it.
        loose_program: ("c", "int solve(); int main() { return solve(); }".to_owned()),
        loose_files: &["maze.c", "lib/maze.c", "maze.h"],
    }
}

fn java() -> Language {
    let solver = |body: &str| format!("class Solver {{ static void solve() {{ {body} }} }}");
    let print = format!("System.out.print({SAMPLE_ANSWER:?});");
    let main = "public class Main { public static void main(String[] a) { Solver.solve(); } }";
    let whole = format!(
        "import java.util.*; {}",
        main.replace("Solver.solve();", &format!("Queue<Long> q; {print}"))
    );
    Language {
        tool: ["javac", "-version"],
        fixed_files: vec![("src/Main.java", main)],
        parts: [
            (solver(&print), "accepted"),
            (solver(""), "wrong_answer"),
            (solver("oops"), "compile_error"),
        ],
        places: &["src/Solver.java", "src/Helpers.java", "lib/Solver.java"],
        copies: &["src/Solver_old.java", "backup/Solver.java", "src/old/Solver.java"],
        scraps: &[
            ("src/Scrap.java", "oops"),
            ("src/Node.java", "class Node {}"),
            ("old/Main.java", "oops"),
        ],
        loose_program: ("java", whole),
        loose_files: &["Queue.java", "Solver.java", "java/util/Queue.java"],
    }
}

fn python() -> Language {
    Language {
        tool: [PYTHON_NAME, "--version"],
        fixed_files: vec![("app/main.py", "from solver import solve\nsolve()")],
        parts: [
            (python_module(), "accepted"),
            ("def solve(): pass".to_owned(), "wrong_answer"),
            ("def solve(): oops".to_owned(), "crash"),
        ],
        places: &["app/solver.py", "src/solver.py", "solver.py"],
        copies: &["solver.py", "src/solver.py", "old/solver.py", "app/src/solver/__init__.py"],
        scraps: &[
            ("heapq.py", "SIZE = 1"),
            ("src/sys.py", "SIZE = 1"),
            ("app/scrap.py", "oops = ("),
        ],
        loose_program: ("py", PYTHON.to_owned()),
        loose_files: &["heapq.py", "__init__.py", "solver.py", "heapq/__init__.py"],
    }
}

fn rust() -> Language {
    let solver = |body: &str| format!("pub fn solve() {{ {body} }}");
    let print = format!("print!({SAMPLE_ANSWER:?});");
    let main = "mod solver; fn main() { solver::solve() }";
    Language {
        tool: ["rustc", "--version"],
        fixed_files: vec![("src/main.rs", main)],
        parts: [
            (solver(&print), "accepted"),
            (solver(""), "wrong_answer"),
            (solver("oops"), "compile_error"),
        ],
        places: &["src/solver.rs", "src/solver/mod.rs"],
        copies: &["src/solver/mod.rs", "src/solver_old.rs", "backup/solver.rs"],
        scraps: &[("src/lib.rs", "oops"), ("old/Cargo.toml", "[package]\nedition = '2015'")],
        loose_program: ("rs", main.to_owned()),
        loose_files: &["solver.rs", "solver/mod.rs"],
    }
}

fn pick<'a, T>(choices: &'a [T], dice: &mut Dice) -> &'a T {
    &choices[dice.below(choices.len())]
}

/// Grades the class, and gives the status and the feedback of each program by its path in the class.
fn grade(scratch: &Scratch, class: &str) -> BTreeMap<String, [String; 2]> {
    let _ = std::fs::remove_dir_all(scratch.path("back"));
    let flags = "--cases x.in --time-limit 1m --feedback back --format json";
    let output = output_of(&mut scratch.command(&format!("grade {class} {flags}")));
    let mut rows = BTreeMap::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let line: serde_json::Value = serde_json::from_str(&with_slashes(line)).unwrap();
        let Some(status) = line["status"].as_str() else { continue };
        let name = line["path"].as_str().unwrap().strip_prefix(&format!("{class}/")).unwrap();
        rows.insert(name.to_owned(), [status.to_owned(), scratch.read(format!("back/{name}.txt"))]);
    }
    rows
}

fn leftovers_change_no_verdict(language: &Language, students: usize) {
    let mut dice = Dice::new(1);
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    let program = language.fixed_files[0].0;
    let folder_of = |name: &'static str| name.rsplit_once('/').map(|it| it.0);
    let mut deserved = BTreeMap::new();
    for student in 0..students {
        let write = |name: &str, text: &str| scratch.write(format!("subs/{student}/{name}"), text);
        language.fixed_files.iter().for_each(|(name, text)| write(name, text));
        let place = *pick(language.places, &mut dice);
        let (part, verdict) = &language.parts[student % 3];
        // Each of the first three has no leftover, which shows that the verdicts are the true ones.
        for _ in 0..if student < 3 { 0 } else { 1 + dice.below(3) } {
            let copy = *pick(language.copies, &mut dice);
            // The one exception: a file beside the program comes before the real one elsewhere.
            let comes_first =
                folder_of(copy) == folder_of(program) && folder_of(place) != folder_of(program);
            if dice.below(2) == 0 && !comes_first {
                write(copy, &language.parts[(student + 1 + dice.below(2)) % 3].0);
            } else {
                let (name, text) = pick(language.scraps, &mut dice);
                write(name, text);
            }
        }
        write(place, part);
        deserved.insert(format!("{student}/{program}"), (*verdict, student >= 3));
    }
    let rows = grade(&scratch, "subs");
    let mut errors = 0;
    for (name, (verdict, has_leftovers)) in deserved {
        let [status, feedback] = &rows[&name];
        let is_error = has_leftovers && status == "error";
        assert!(status == verdict || is_error, "{name}: {feedback}{:#?}", scratch.names());
        assert!(!is_error || feedback.contains(".ignatiusignore"), "{name}: {feedback}");
        errors += usize::from(is_error);
    }
    assert!((1..students - 3).contains(&errors), "{errors} errors prove little");
}

fn classmates_change_nothing(language: &Language) {
    let mut dice = Dice::new(2);
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    let (ending, loose) = &language.loose_program;
    scratch.write(format!("class/ann.{ending}"), loose);
    // Bob's project lacks its part, and Cai's is whole.
    for student in ["bob", "cai"] {
        for (name, text) in &language.fixed_files {
            scratch.write(format!("class/{student}/{name}"), text);
        }
    }
    scratch.write(format!("class/cai/{}", language.places[0]), &language.parts[0].0);
    let before = grade(&scratch, "class");
    assert_eq!(before.len(), 3);
    for name in language.loose_files.iter().chain(language.places) {
        scratch.write(format!("class/{name}"), &pick(&language.parts, &mut dice).0);
    }
    let after = grade(&scratch, "class");
    // A linker's messages may name a temporary file.
    let lasting = |text: &str| String::from_iter(text.lines().filter(|it| !it.contains(".o:")));
    for (name, [status, feedback]) in before {
        assert_eq!(after[&name][0], status, "{name}");
        assert_eq!(lasting(&after[&name][1]), lasting(&feedback), "{name}");
    }
}

fn hold_both(language: Language, students: usize) {
    if can_run(&language.tool) {
        leftovers_change_no_verdict(&language, 3 + students);
        classmates_change_nothing(&language);
    }
}

#[test]
fn in_c() {
    hold_both(c_family(false), 24);
}

#[test]
fn in_cpp() {
    hold_both(c_family(true), 24);
}

#[test]
fn in_java() {
    hold_both(java(), 9);
}

#[test]
fn in_python() {
    hold_both(python(), 18);
}

#[test]
fn in_rust() {
    hold_both(rust(), 12);
}

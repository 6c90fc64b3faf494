//! C and C++ that current compilers refuse. We take exactly what HDU's compilers take.

use crate::harness::*;

/// Which of HDU's compilers takes a source.
#[derive(Clone, Copy, PartialEq)]
enum Taken {
    ByMingw,
    /// No such compiler is at hand, so this is from its documentation and from HDU's FAQ.
    OnlyByVisualCpp,
    ByNeither,
}
use Taken::*;

struct Row {
    name: &'static str,
    taken: Taken,
    /// A right solution, if it builds.
    source: String,
}

/// A program that is quick to build and answers the sample, with `code` in its `main`.
fn cpp_with(globals: &str, code: &str) -> String {
    let answer = format!("printf({SAMPLE_ANSWER:?});");
    format!("#include <stdio.h>\n{globals}\nint main() {{ {code} {answer}\n    return 0;\n}}\n")
}

fn with_std(globals: &str, code: &str) -> String {
    cpp_with(&format!("#include <algorithm>\nusing namespace std;\n{globals}"), code)
}

fn void_main(source: &str) -> String {
    source.replace("int main(", "void main(").replace("    return 0;\n}", "    return;\n}")
}

/// It uses `scanf_s` and the headers of Windows.
fn safe(source: &str) -> String {
    let source = source.replace("scanf(\"%d %d\"", "scanf_s(\"%d %d\"");
    "#include <Windows.h>\n#include <conio.h>\n#include <tchar.h>\n".to_owned()
        + &source.replace("scanf(\"%s\", grid[row])", "scanf_s(\"%s%n\", grid[row], 101, &ring[0])")
}

fn table() -> Vec<Row> {
    let tell = "tell(int row, int column) {\n    if (row == 0 && column == 0) return";
    let lacks_return = CPP.replace(&format!("void {tell}"), &format!("int {tell} 0"));
    let names = "#include <iostream>\nint index[2], next[2], time[2], y1, gamma, random, link; struct hash {};";
    let own_max =
        "#include <cstring>\nint index; int max(int a, int b, int c) { return max(a, max(b, c)); }";
    let wide = CPP.replace("int total", "__int64 total").replace("takes %d", "takes %I64d");
    let old_header = cpp_with("#include <iostream.h>", "cin.get();");
    let gets = "#include <iostream>\nint skip(char *line) { return strlen(gets(line)) < INT_MAX; }";
    let libraries = "#include <string.h>\n#include <stdlib.h>\n";
    let modulo = "typedef __int64 I64; int digit(I64 x) { return x%I64(10); }";
    [
        ("lacks-return.cpp", ByMingw, lacks_return),
        ("names.cpp", ByMingw, with_std(names, "next[0] = index[0] + time[0];")),
        ("names-of-c++17.cpp", ByMingw, with_std("int visit[2], data;", "auto x = visit[data];")),
        ("overload.cpp", ByMingw, with_std(own_max, "")),
        ("wide.cpp", ByMingw, wide + modulo),
        ("c++98.cpp", ByMingw, cpp_with("void raise_it() throw(int) { throw 1; }", "")),
        (
            "safe.cpp",
            OnlyByVisualCpp,
            safe(CPP).replace("int main()", "int _tmain(int, _TCHAR **)"),
        ),
        ("void-main.c", ByMingw, void_main(C)),
        ("names.c", ByMingw, format!("{libraries}int index, random, getline;\n{C}")),
        ("safe.c", ByMingw, safe(C).replace("return 0;\n}", "Sleep(1); getch();\nreturn 0;\n}")),
        ("void-main.cpp", OnlyByVisualCpp, void_main(&cpp_with("", ""))),
        (
            "names-and-void-main.cpp",
            OnlyByVisualCpp,
            void_main(&with_std("int next[2];", "next[0] = 0;")),
        ),
        ("old-header.cpp", OnlyByVisualCpp, old_header),
        ("forgotten-headers.cpp", OnlyByVisualCpp, cpp_with(gets, "")),
        (
            "char-and-string.cpp",
            ByNeither,
            cpp_with("", "char cell = 0; if (cell == \"X\") return 1;"),
        ),
        ("malloc.cpp", ByNeither, cpp_with("#include <cstdlib>", "int *p = malloc(4);")),
        ("void-returns.cpp", ByNeither, cpp_with("void nothing() { return 0; }", "")),
        ("int-returns-nothing.cpp", ByNeither, cpp_with("int something() { return; }", "")),
        ("count.cpp", ByNeither, with_std("int count;", "count = 1;")),
        (
            "next-in-c++11.cpp",
            ByNeither,
            with_std("int next[2];", "constexpr int x = 0; next[x] = 0;"),
        ),
        ("time.cpp", ByNeither, cpp_with("#include <ctime>\nint time[2];", "")),
        ("y1.cpp", ByNeither, cpp_with("#include <cmath>\nint y1;", "")),
        ("y1.c", ByNeither, format!("#include <math.h>\nint y1;\n{C}")),
        ("long-main.cpp", ByNeither, cpp_with("#define int long long", "")),
    ]
    .into_iter()
    .map(|(name, taken, source)| Row { name, taken, source })
    .collect()
}

fn with_sources(rows: &[Row]) -> Scratch {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    rows.iter().for_each(|row| scratch.write(format!("subs/{}", row.name), &row.source));
    scratch
}

fn grade_all(cc: &str, cxx: &str, rows: &[Row]) {
    let scratch = with_sources(rows);
    let mut command = scratch.command("grade subs --cases x.in --time-limit 1m --format json");
    let lines = finish(command.env("CC", cc).env("CXX", cxx), 1).json();
    for Row { name, taken, .. } in rows {
        let own: Vec<_> = lines.iter().filter(|it| it["path"] == format!("subs/{name}")).collect();
        let status = if *taken == ByNeither { "compile_error" } else { "accepted" };
        assert_eq!(own[0]["status"], status, "{own:#?}");
        assert!(!own[0].to_string().contains("hdu"), "{own:#?}");
        // MinGW has much of this itself, and so has an older compiler. Then there is no note.
        if cfg!(unix) && *taken != ByNeither && !name.contains("c++") {
            let notes =
                own.iter().filter(|it| it.to_string().contains("with a current compiler it"));
            assert_eq!(notes.count(), 1, "{own:#?}");
        }
    }
}

// `.ci/windows` gives Wine this compiler.
#[cfg(windows)]
#[test]
fn the_table_is_true_of_mingw_5() {
    let version = std::process::Command::new("g++").arg("-dumpversion").output();
    if !version.is_ok_and(|output| output.stdout.starts_with(b"5.")) {
        return say_skipped("MinGW 5");
    }
    let rows = table();
    let scratch = with_sources(&rows);
    for Row { name, taken, .. } in rows {
        let builds = |compiler, standard: &str| {
            let mut command = scratch.program(compiler);
            command.args([standard, &format!("subs/{name}")]);
            output_of(&mut command).status.success()
        };
        let is_taken = if name.ends_with(".c") {
            builds("gcc", "-std=gnu11")
        } else {
            builds("g++", "-std=gnu++98") || builds("g++", "-std=gnu++14")
        };
        assert_eq!(is_taken, taken == ByMingw, "{name}");
    }
}

// On macOS, `gcc` is clang.
#[cfg(not(target_os = "macos"))]
#[test]
fn the_table_holds_under_gcc() {
    if can_run(&["g++", "--version"]) {
        grade_all("gcc", "g++", &table());
    }
}

#[cfg(unix)]
#[test]
fn the_table_holds_under_clang_and_its_library() {
    let compiler = "clang++ -stdlib=libc++";
    let trial = format!("{compiler} -include queue -fsyntax-only -xc++ /dev/null");
    if !can_run(&Vec::from_iter(trial.split(' '))) {
        return;
    }
    let mut rows = table();
    let source = cpp_with("#include <bits/stdc++.h>", "std::queue<int> waiting;");
    rows.push(Row { name: "everything.cpp", taken: ByMingw, source });
    grade_all("clang", compiler, &rows);
}

#[test]
fn the_headline_is_the_error_that_the_most_lenient_build_gave() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let source = "#include <cstring>\nint index;\nvoid main() {\n  oops;\n}\n";
    let scratch = Scratch::with(&[("a.cpp", source), ("b.cpp", "int main() {\n")]);
    scratch.run("grade a.cpp", 1).says("does not compile: a.cpp:4:3: error").never_says("hdu");
    scratch.write("c.cpp", format!("#include <qeue>\n{CPP}"));
    scratch.run("grade c.cpp", 1).says("does not compile: c.cpp:1:");
    scratch.run("grade b.cpp", 1).says("does not compile: b.cpp:").never_says("wrapper");
}

#[test]
fn a_users_own_words_reach_them_unchanged() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    let grade = |name: &str, source: &str, code| {
        scratch.write(name, source);
        scratch.run(&format!("grade {name} --cases x.in --time-limit 1m --quiet"), code)
    };
    if can_run(&["g++", "--version"]) {
        grade("a.cpp", "int main() { return hdu_1026(); }", 1).says("return hdu_1026();");
        grade("b.cpp", &void_main(&cpp_with("int hdu_main, hdu_entry, HDU_SOLUTION;", "")), 0);
    }
    if cfg!(unix) && can_run(&["python3", "--version"]) {
        grade("a.py", "hdu_1026()", 1).says("name 'hdu_1026' is not defined");
    }
    if can_run(&["javac", "-version"]) {
        grade("a.java", "class Main { int size = \"HduMain.java\"; }", 1).says("HduMain.java");
    }
}

// MinGW 5 does not mind a missing `return`.
#[cfg(unix)]
#[test]
fn a_recursive_function_that_lacks_its_return_is_told_just_that() {
    if !can_run(&["g++", "--version"]) {
        return;
    }
    let source = cpp_with("int tell(int left) { if (left) tell(left - 1); }", "tell(3);");
    Scratch::with(&[("x.in", SAMPLE), ("a.cpp", &source)])
        .run("grade a.cpp --cases x.in --time-limit 1m", 0)
        .says("a function lacks its `return`")
        .says("a.cpp:2:")
        .never_says("recursion");
}

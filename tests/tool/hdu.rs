//! C and C++ that HDU's compilers take, and current ones do not.

use crate::harness::*;

const MAIN: &str = "int main() {";

/// Each is a right solution, under a name that says what is special about it.
fn sources() -> Vec<(&'static str, String)> {
    let with_std = |globals: &str| {
        let opening = format!("using namespace std;\n{globals}\n{MAIN} next[0] = index[0];");
        format!("#include <cmath>\n{}", CPP.replace(MAIN, &opening))
    };
    let void_main = |source: &str| {
        source.replace("int main(", "void main(").replace("    return 0;\n}", "    return;\n}")
    };
    let windows = "#include <Windows.h>\n#include <conio.h>\n#include <tchar.h>\n";
    let with_sizes = |source: &str| {
        let source = source.replace("scanf(\"%d %d\"", "scanf_s(\"%d %d\"");
        source.replace("scanf(\"%s\", grid[row])", "scanf_s(\"%s%n\", grid[row], 101, &ring[0])")
    };
    let wide_total = CPP.replace("int total", "__int64 total").replace("takes %d", "takes %I64d");
    vec![
        (
            "lacks-return.cpp",
            CPP.replace(
                "void tell(int row, int column) {\n    if (row == 0 && column == 0) return;",
                "int tell(int row, int column) {\n    if (row == 0 && column == 0) return 0;",
            ),
        ),
        ("void-main.cpp", void_main(CPP)),
        ("void-main.c", void_main(C)),
        ("names.cpp", with_std("int index[2], next[2], y1, gamma, random, link; struct hash {};")),
        ("names-and-void-main.cpp", void_main(&with_std("int index[2], next[2];"))),
        (
            "names.c",
            format!("#include <string.h>\n#include <stdlib.h>\nint index, random, getline;\n{C}"),
        ),
        ("old-header.cpp", CPP.replace("<iostream>", "<iostream.h>").replace("std::cin", "cin")),
        ("wide.cpp", wide_total),
        (
            "safe.c",
            format!(
                "{windows}{}",
                with_sizes(C).replace("return 0;\n}", "Sleep(1); getch();\nreturn 0;\n}")
            ),
        ),
        (
            "safe.cpp",
            format!(
                "{windows}{}",
                with_sizes(CPP).replace("int main()", "int _tmain(int, _TCHAR **)")
            ),
        ),
        (
            "gets.cpp",
            CPP.replace("#include <cstring>\n", "")
                + "int skip(char *line) { gets(line); return INT_MAX; }\n",
        ),
        (
            "pair.cpp",
            CPP.replace(MAIN, "int main() { int one = 1; std::make_pair<int, int>(one, one);"),
        ),
    ]
}

fn grade_all(cc: &str, cxx: &str, sources: &[(&str, String)]) {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    for (name, source) in sources {
        scratch.write(format!("subs/{name}"), source);
    }
    let mut command = scratch.command("grade subs --cases x.in --time-limit 1m --format json");
    let lines = finish(command.env("CC", cc).env("CXX", cxx), 0).json();
    // MinGW has much of this itself, and then there is no note.
    for (name, _) in sources.iter().filter(|_| cfg!(unix)) {
        let is_note = |line: &&serde_json::Value| {
            line["path"] == format!("subs/{name}")
                && line["message"].to_string().contains("with a current compiler it")
        };
        assert_eq!(lines.iter().filter(is_note).count(), 1, "{name}: {lines:#?}");
    }
}

// On macOS, `gcc` is clang.
#[cfg(not(target_os = "macos"))]
#[test]
fn each_passes_under_gcc_with_a_note() {
    if can_run(&["g++", "--version"]) {
        grade_all("gcc", "g++", &sources());
    }
}

#[cfg(unix)]
#[test]
fn each_passes_under_clang_and_its_library_with_a_note() {
    if !can_run(&[
        "clang++",
        "-stdlib=libc++",
        "-include",
        "queue",
        "-fsyntax-only",
        "-xc++",
        "/dev/null",
    ]) {
        return;
    }
    let mut sources = sources();
    sources.push(("everything.cpp", CPP.replace("<queue>", "<bits/stdc++.h>")));
    // The headers of macOS declare these names even in strict C.
    sources.retain(|(name, _)| cfg!(target_os = "linux") || *name != "names.c");
    grade_all("clang", "clang++ -stdlib=libc++", &sources);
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

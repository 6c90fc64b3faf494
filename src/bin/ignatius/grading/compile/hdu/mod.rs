//! Building C and C++ as HDU does, which has old versions of MinGW and Visual C++ on Windows.
//!
//! The solution is included in `wrapper.h`, after `prelude.h`. The other headers here serve only
//! where the compiler has none of that name.

use super::compiler::Compiler;
use super::headers::Unit;
use super::source::{PREFIX, Source};
use super::text::{included, write};
use anyhow::Result;
use std::collections::HashSet;

/// The name of our copy of `wrapper.h`, less its ending.
pub const WRAPPER: &str = "ignatius-wrapper";

const INCLUDE_FOLDER: &str = "ignatius-include";

const WINDOWS_HEADERS: &str = "windows.h conio.h io.h process.h tchar.h direct.h dos.h mem.h \
    malloc.h sdkddkver.h winsdkver.h";

/// These stand in for `<bits/stdc++.h>`, which only libstdc++ has.
const STANDARD_HEADERS: &str = "algorithm array bitset cassert cctype cerrno cfloat chrono climits \
    cmath complex cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque forward_list fstream \
    functional iomanip iostream iterator limits list map memory numeric optional queue random set \
    sstream stack stdexcept string string_view tuple unordered_map unordered_set utility valarray vector";

/// Names that libraries declare here, and that are free on HDU unless one of `headers` is included.
struct FreeNames {
    names: &'static str,
    headers: &'static str,
    /// The test of the preprocessor for whether they are in the way.
    condition: &'static str,
}

const FREE_NAMES: [FreeNames; 5] = [
    FreeNames {
        names: "access alarm basename bcopy brk bzero clone close daemon drem dup fadd ffs fork gamma \
            index kill link nice pause pipe random read rindex select sleep sync truncate write",
        headers: "unistd.h io.h",
        condition: "1",
    },
    FreeNames {
        names: "time clock",
        headers: "time.h ctime bits/stdc++.h windows.h",
        condition: "1",
    },
    FreeNames { names: "j0 j1 jn y0 y1 yn", headers: "math.h cmath bits/stdc++.h", condition: "1" },
    FreeNames { names: "getline", headers: "", condition: "!defined(__cplusplus)" },
    // The library of clang declares these of C++11 in every standard.
    FreeNames {
        names: "array begin end forward function get hash lock move next prev rank ratio ref shuffle",
        headers: "",
        condition: "defined(_LIBCPP_VERSION) && __cplusplus < 201103L",
    },
];

/// clang makes errors of some warnings, and has its own way to let a function lack its `return`.
const CLANG_FLAGS: &[&str] = &[
    "-fno-strict-return",
    "-Wno-narrowing",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
];

/// GCC takes the end of a function that lacks its `return` for unreachable, and lets the program
/// run wild there. Under this sanitizer it does not, and the code is still optimized. MinGW has
/// Microsoft's extensions, such as a function with no type.
const GCC_FLAGS: &[&str] = &[
    "-fms-extensions",
    "-Wno-narrowing",
    "-Wno-return-type",
    "-fsanitize=unreachable",
    "-fsanitize-undefined-trap-on-error",
];

/// Writes our headers, and gives the arguments that compile `unit` with them. It keeps the names
/// that it must keep itself, and those that are `also_kept`.
pub fn wrap(
    unit: &Unit,
    also_kept: &[&str],
    compiler: &Compiler<'_>,
    source: &Source,
) -> Result<Vec<String>> {
    let headers = source.folder.join(INCLUDE_FOLDER);
    let libraries = libraries_of(unit);
    let kept = [&kept_names(unit), also_kept].concat();
    write(&headers.join("prelude.h"), include_str!("prelude.h"))?;
    write(&headers.join("names.h"), &names_header(source, &libraries, &kept))?;
    let standard = STANDARD_HEADERS.split(' ').map(|name| format!("#include <{name}>\n"));
    write(&headers.join("bits/stdc++.h"), &standard.collect::<String>())?;
    write(&headers.join("iostream.h"), "#include <iostream>\nusing namespace std;\n")?;
    for name in &libraries {
        // Windows takes a name in any letter case.
        if WINDOWS_HEADERS.split(' ').any(|it| it.eq_ignore_ascii_case(name)) {
            write(&headers.join(name), include_str!("windows.h"))?;
        }
    }
    let extension = compiler.language.extensions[0];
    let is_clang = compiler.ask("--version")?.contains("clang");
    let mut flags = if is_clang { CLANG_FLAGS } else { GCC_FLAGS }.to_vec();
    // In C, an old compiler only warns of much that a new one refuses. In C++ it refuses the same.
    match extension {
        "c" if is_clang => flags.push("-Wno-everything"),
        "c" => flags.push("-fpermissive"),
        _ if is_clang => flags.push("-Werror=pointer-integer-compare"),
        _ => {}
    }
    let mut arguments: Vec<_> = flags.into_iter().map(str::to_owned).collect();
    arguments.push(format!("-idirafter{INCLUDE_FOLDER}"));
    if unit.copy != source.copy {
        // A part must give the same new names as the program, or they could not be linked.
        arguments
            .extend(["prelude.h", "names.h"].map(|it| format!("-include{INCLUDE_FOLDER}/{it}")));
        arguments.push(unit.copy.clone());
    } else {
        let wrapper = format!("{WRAPPER}.{extension}");
        write(&source.folder.join(&wrapper), include_str!("wrapper.h"))?;
        arguments.push(wrapper);
    }
    Ok(arguments)
}

/// The headers that `unit` includes, and that are not its project's.
fn libraries_of(unit: &Unit) -> Vec<&str> {
    let includes = unit.text.lines().filter_map(included);
    let names = includes.map(|include| include.trim_matches(['<', '>', '"']));
    let is_own = |name: &str| unit.includes.iter().any(|part| part.ends_with(name));
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(*name) && !is_own(name)).collect()
}

/// Those of the free names that mean a library's in `unit`, and so must stay as they are.
pub fn kept_names(unit: &Unit) -> Vec<&'static str> {
    let libraries = libraries_of(unit);
    let is_included = |header| libraries.iter().any(|it| it.eq_ignore_ascii_case(header));
    let mut kept = Vec::new();
    for free in &FREE_NAMES {
        let has_header = free.headers.split(' ').any(is_included);
        for name in free.names.split(' ') {
            // These are as in `cin.read(` and `std::next`.
            let uses = [format!(".{name}("), format!("std::{name}")];
            if has_header || uses.iter().any(|it| unit.text.contains(it)) {
                kept.push(name);
            }
        }
    }
    kept
}

/// Includes the libraries of the solution first, and then gives other names to its own names.
fn names_header(source: &Source, libraries: &[&str], kept: &[&str]) -> String {
    let mut text = format!("#define IGNATIUS_HDU_SOLUTION \"{}\"\n", source.copy);
    for name in libraries {
        // Once GCC has missed a header in this test, it forgives an `#include` of the same
        // spelling.
        text += &format!("#if __has_include(<./{name}>)\n#include <{name}>\n#endif\n");
    }
    for free in &FREE_NAMES {
        for name in free.names.split(' ').filter(|name| !kept.contains(name)) {
            text += &format!("#if {}\n#define {name} {PREFIX}{name}\n#endif\n", free.condition);
        }
    }
    text
}

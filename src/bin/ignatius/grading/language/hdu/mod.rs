//! Building C and C++ as HDU does, which has old versions of MinGW and Visual C++ on Windows.
//!
//! The solution is included in `wrapper.h`, after `prelude.h`. The other headers here serve only
//! where the compiler has none of that name.

use super::source::{Source, write};
use anyhow::Result;
use std::path::Path;

const INCLUDE_FOLDER: &str = "ignatius-include";

const WINDOWS_HEADERS: [&str; 9] = [
    "windows.h",
    "conio.h",
    "io.h",
    "process.h",
    "tchar.h",
    "direct.h",
    "dos.h",
    "mem.h",
    "malloc.h",
];

/// These stand in for `<bits/stdc++.h>`, which only libstdc++ has.
const STANDARD_HEADERS: &str = "algorithm array bitset cassert cctype cerrno cfloat chrono climits \
    cmath complex cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque forward_list fstream \
    functional iomanip iostream iterator limits list map memory numeric optional queue random set \
    sstream stack stdexcept string string_view tuple unordered_map unordered_set utility valarray vector";

/// clang makes errors of some warnings, and has its own way to let a function lack its `return`.
const CLANG_FLAGS: &[&str] = &["-Wno-everything", "-fno-strict-return"];

/// GCC takes the end of a function that lacks its `return` for unreachable, and lets the program
/// run wild there. Under this sanitizer it does not, and the code is still optimized.
const GCC_FLAGS: &[&str] = &[
    "-fpermissive",
    "-Wno-narrowing",
    "-Wno-return-type",
    "-fsanitize=unreachable",
    "-fsanitize-undefined-trap-on-error",
];

/// Writes our headers into `folder`, and gives the arguments that compile the solution with them.
pub fn wrap(source: &Source, folder: &Path, is_clang: bool) -> Result<Vec<String>> {
    let headers = folder.join(INCLUDE_FOLDER);
    write(&headers.join("prelude.h"), include_str!("prelude.h"))?;
    let standard = STANDARD_HEADERS.split(' ').map(|name| format!("#include <{name}>\n"));
    write(&headers.join("bits/stdc++.h"), &standard.collect::<String>())?;
    write(&headers.join("iostream.h"), "#include <iostream>\nusing namespace std;\n")?;
    let mut includes = String::new();
    for name in &source.system_headers {
        // Once GCC has missed a header in this test, it forgives an `#include` of the same spelling.
        includes += &format!("#if __has_include(<./{name}>)\n#include <{name}>\n#endif\n");
        // Windows takes a name in any letter case.
        if WINDOWS_HEADERS.contains(&name.to_lowercase().as_str()) {
            write(&headers.join(name), include_str!("windows.h"))?;
        }
    }
    write(&headers.join("includes.h"), &includes)?;
    let wrapper = format!("ignatius-wrapper.{}", source.language.extensions[0]);
    write(&folder.join(&wrapper), include_str!("wrapper.h"))?;

    let flags = if is_clang { CLANG_FLAGS } else { GCC_FLAGS };
    let mut arguments: Vec<_> = flags.iter().map(|flag| flag.to_string()).collect();
    arguments.push(format!("-idirafter{INCLUDE_FOLDER}"));
    arguments.push(wrapper);
    Ok(arguments)
}

//! The entry point and the parts of C and C++.

use super::{LONGEST_PARAMETERS, Part, Reference, is_header};
use crate::grading::compile::table::Language;
use crate::grading::compile::text::{read, tokens};
use std::collections::HashSet;
use std::path::Path;

/// Where the usual projects keep their code, as seen from the program. A build tool names such
/// folders in its own settings, which we do not read.
pub const FOLDERS: [&str; 12] = [
    ".",
    "include",
    "inc",
    "headers",
    "src",
    "lib",
    "..",
    "../include",
    "../inc",
    "../headers",
    "../src",
    "../lib",
];

/// Whether the source at `path` has a `main`, or includes a header that has one.
pub fn is_program(text: &str, path: &Path) -> bool {
    let included = text.lines().filter_map(included_name).map(|name| path.with_file_name(name));
    let mut headers = included.filter(|it| is_header(it)).flat_map(|it| read(&it));
    has_main(text) || headers.any(|header| has_main(&header))
}

fn has_main(text: &str) -> bool {
    let tokens = tokens(text);
    let mut depth = 0_usize;
    for (place, &token) in tokens.iter().enumerate() {
        match token {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            "main" | "_tmain" if depth == 0 && tokens.get(place + 1) == Some(&"(") => {
                let is_member = tokens[..place].last() == Some(&":");
                let mut rest = tokens[place..]
                    .iter()
                    .take(LONGEST_PARAMETERS)
                    .skip_while(|token| **token != ")");
                let is_only_declared = rest.nth(1) == Some(&";");
                if !is_member && !is_only_declared {
                    return true;
                }
            }
            _ => {}
        }
    }
    false
}

/// The files that `part` includes. If it is a header, it also brings the source of its name.
pub(super) fn references(part: &Part, language: &Language) -> Vec<Reference> {
    let paths_for = |name: &Path| {
        let elsewhere = FOLDERS.iter().map(|folder| Path::new(folder).join(name));
        Vec::from_iter([part.path.with_file_name(name)].into_iter().chain(elsewhere))
    };
    let mut references = Vec::new();
    for name in part.text.lines().filter_map(included_name) {
        references.push(Reference { paths: paths_for(name.as_ref()), copy: None, is_unit: false });
    }
    if is_header(&part.path) {
        let mut paths = Vec::new();
        // The source of `include/maze/grid.h` may be `src/grid.cpp` or `src/maze/grid.cpp`.
        for name in part.path.ancestors().skip(1).take(2).flat_map(|it| part.path.strip_prefix(it))
        {
            for extension in language.extensions.iter().chain(&["c"]) {
                paths.extend(paths_for(&name.with_extension(extension)));
            }
        }
        references.push(Reference { paths, copy: None, is_unit: true });
    }
    references
}

/// A source that the program or a part includes must not be linked as well.
pub fn leave_included_sources_unlinked(program: &str, parts: &mut [Part]) {
    let texts = parts.iter().map(|part| part.text.as_str()).chain([program]);
    let names = texts.flat_map(str::lines).filter_map(included_name);
    let included: HashSet<_> =
        names.map(|name| Path::new(name).file_name().map(Box::from)).collect();
    for part in parts {
        part.is_unit &=
            !included.contains(&part.path.file_name().map(Box::<std::ffi::OsStr>::from));
    }
}

/// The name in a line such as `#include <queue>` or `#include "mine.h"`.
pub fn included_name(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?;
    let quoted = directive.trim_start().strip_prefix("include")?;
    let (name, _) = quoted.trim_start().strip_prefix(['<', '"'])?.split_once(['>', '"'])?;
    Some(name).filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_definition_of_a_global_main_counts() {
        for text in
            ["main(){}", "signed\nmain (void) try {", "#define N 9\nint main(c, v) int c; {"]
        {
            assert!(super::has_main(text), "{text}");
        }
        for text in
            ["int main();", "// int main() {", "struct A { int main() {} };", "int A::main() {}"]
        {
            assert!(!super::has_main(text), "{text}");
        }
    }
}

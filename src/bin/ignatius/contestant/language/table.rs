//! Every language that we build, in one table.

use crate::sys::process::{PYTHON_NAMES, STACK_FLAGS};
use std::path::Path;
use std::time::Duration;

pub struct Language {
    pub name: &'static str,
    /// The first is the one that our copy of the source gets.
    pub(super) extensions: &'static [&'static str],
    pub(super) target: Target,
    pub(super) compiler: Tool,
    pub(super) flags: &'static [&'static str],
    /// The user's own flags are in these variables. They come after ours, and so they win.
    pub(super) flag_variables: &'static [&'static str],
    /// The one of them that takes the flag for a sanitizer.
    pub sanitizer_variable: Option<&'static str>,
    /// These go after the source.
    pub(super) link_flags: &'static [&'static [&'static str]],
    /// The ways to build it, in the order in which they are tried.
    pub(super) dialects: &'static [Dialect],
    pub limits: UsualLimits,
}

/// What the compiler makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Executable,
    JavaClasses,
    /// Python's syntax is only checked, and then the source itself is run.
    Python,
}

pub(super) struct Tool {
    /// The variable in which the user can name another program.
    pub variable: &'static str,
    pub names: &'static [&'static str],
    pub install: &'static str,
}

pub(super) struct Dialect {
    pub flags: &'static [&'static str],
    /// The name of an older dialect, for the warning that it was needed.
    pub older: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub struct UsualLimits {
    pub cpu_time: Duration,
    pub memory_bytes: u64,
}

/// These are HDU's limits for every language but Java.
pub const EXECUTABLE_LIMITS: UsualLimits =
    UsualLimits { cpu_time: Duration::from_secs(1), memory_bytes: 32 << 20 };

const C_FLAGS: &[&str] = &["-O2", "-DONLINE_JUDGE", "-Wall", "-Wno-sign-compare", "-Wno-unused"];
const CURRENT: Dialect = Dialect { flags: &[], older: None };

/// Old compilers had `gets` and `__int64`, and their `<iostream>` brought in these headers.
macro_rules! old_cpp_flags {
    ($standard:literal) => {
        &[
            $standard,
            "-fpermissive",
            "-D__int64=long long",
            "-includecstdio",
            "-includecstdlib",
            "-includecstring",
            "-includeclimits",
        ]
    };
}

pub(super) const JAVA_RUNTIME: Tool =
    Tool { variable: "JAVA", names: &["java"], install: "a JDK, such as default-jdk" };

static LANGUAGES: [Language; 5] = [
    Language {
        name: "C",
        extensions: &["c"],
        target: Target::Executable,
        compiler: Tool { variable: "CC", names: &["gcc", "clang", "cc"], install: "gcc or clang" },
        flags: C_FLAGS,
        flag_variables: &["CPPFLAGS", "CFLAGS", "LDFLAGS"],
        sanitizer_variable: Some("CFLAGS"),
        link_flags: &[&["-lm"], STACK_FLAGS],
        dialects: &[
            CURRENT,
            Dialect {
                flags: &[
                    "-std=gnu99",
                    "-fgnu89-inline",
                    "-fpermissive",
                    "-D__int64=long long",
                    "-includelimits.h",
                ],
                older: Some("C99"),
            },
            Dialect { flags: &["-std=gnu89"], older: Some("C89") },
        ],
        limits: EXECUTABLE_LIMITS,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        target: Target::Executable,
        compiler: Tool {
            variable: "CXX",
            names: &["g++", "clang++", "c++"],
            install: "g++ or clang++",
        },
        flags: C_FLAGS,
        flag_variables: &["CPPFLAGS", "CXXFLAGS", "LDFLAGS"],
        sanitizer_variable: Some("CXXFLAGS"),
        link_flags: &[STACK_FLAGS],
        dialects: &[
            CURRENT,
            Dialect {
                flags: old_cpp_flags!("-std=gnu++11"),
                older: Some("C++11, with the usual C headers"),
            },
            Dialect {
                flags: old_cpp_flags!("-std=gnu++98"),
                older: Some("C++98, with the usual C headers"),
            },
        ],
        limits: EXECUTABLE_LIMITS,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        target: Target::JavaClasses,
        compiler: Tool { variable: "JAVAC", names: &["javac"], install: JAVA_RUNTIME.install },
        flags: &["-encoding", "UTF-8", "-proc:none"],
        flag_variables: &["JAVACFLAGS"],
        sanitizer_variable: None,
        link_flags: &[],
        dialects: &[CURRENT, Dialect { flags: &["--release", "8"], older: Some("Java 8") }],
        limits: UsualLimits { cpu_time: Duration::from_secs(2), memory_bytes: 64 << 20 },
    },
    Language {
        name: "Python",
        extensions: &["py"],
        target: Target::Python,
        compiler: Tool { variable: "PYTHON", names: PYTHON_NAMES, install: "Python 3" },
        // This checks the syntax, and prints the real interpreter, as `python3` may be a slow wrapper.
        flags: &[
            "-c",
            "import sys; sys.tracebacklimit = 0; \
             compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)",
        ],
        flag_variables: &[],
        sanitizer_variable: None,
        link_flags: &[],
        dialects: &[CURRENT],
        limits: UsualLimits { cpu_time: Duration::from_secs(5), memory_bytes: 128 << 20 },
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        target: Target::Executable,
        compiler: Tool { variable: "RUSTC", names: &["rustc"], install: "Rust, with rustup" },
        flags: &["-Copt-level=2", "--cfg=ONLINE_JUDGE"],
        flag_variables: &["RUSTFLAGS"],
        sanitizer_variable: None,
        link_flags: &[],
        dialects: &[
            Dialect { flags: &["--edition=2024"], older: None },
            Dialect { flags: &["--edition=2021"], older: Some("the 2021 edition") },
            Dialect { flags: &["--edition=2015"], older: Some("the 2015 edition") },
        ],
        limits: EXECUTABLE_LIMITS,
    },
];

impl Language {
    /// The language of a source, by its extension in any letter case.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        LANGUAGES.iter().find(|language| {
            language.extensions.iter().any(|it| extension.eq_ignore_ascii_case(it))
        })
    }
}

/// A text such as `.c, .cpp` for messages.
pub fn known_extensions() -> String {
    let extensions: Vec<_> =
        LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0])).collect();
    extensions.join(", ")
}

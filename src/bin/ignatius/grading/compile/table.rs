//! Every language that we build, in one table.

use super::text::{with_standard_formats, without_coding_line};
use crate::sys::process::PYTHON_NAMES;
use std::path::Path;
use std::time::Duration;

pub struct Language {
    pub name: &'static str,
    /// The extensions of its sources. Our copy of a source gets the first.
    pub(super) extensions: &'static [&'static str],
    pub target: Target,
    pub(super) compiler: Tool,
    /// Where the compiler may be a version manager's wrapper, these arguments make it print the
    /// real program or its installation, and then any other folder that it needs.
    pub(super) query: &'static [&'static str],
    pub(super) flags: &'static [&'static str],
    /// The user's own flags are in these variables. They come after ours, and so they win.
    pub(super) flag_variables: &'static [&'static str],
    /// The ways to build it, in the order in which they are tried. The first is the current one.
    pub(super) dialects: &'static [Dialect],
    /// A program that prints `ok`, which shows whether the tools work at all.
    pub(super) trivial_program: &'static str,
    pub limits: UsualLimits,
}

/// What the compiler makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// An executable, from C or C++.
    C,
    Rust,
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

impl Tool {
    pub fn remedy(&self) -> String {
        format!("install {}, or name another in the variable {}", self.install, self.variable)
    }
}

/// One way to compile a language, such as an older standard.
pub(super) struct Dialect {
    pub flags: &'static [&'static str],
    pub era: Era,
}

/// The compilers that a dialect stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Era {
    Current,
    Hdu,
    Java8,
    /// The year of an edition of Rust, as a manifest gives it.
    Edition(&'static str),
}

impl Era {
    /// These follow "built as", in the note that the dialect was needed.
    pub fn words(self) -> String {
        match self {
            Self::Current => "it is".to_owned(),
            Self::Hdu => "HDU's compilers would, which are older and for Windows".to_owned(),
            Self::Java8 => "Java 8".to_owned(),
            Self::Edition(year) => format!("the {year} edition"),
        }
    }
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
const CURRENT: Dialect = Dialect { flags: &[], era: Era::Current };

pub(super) const JAVA_RUNTIME: Tool =
    Tool { variable: "JAVA", names: &["java"], install: "a JDK, such as default-jdk" };

static LANGUAGES: [Language; 5] = [
    Language {
        name: "C",
        extensions: &["c"],
        target: Target::C,
        compiler: Tool { variable: "CC", names: &["gcc", "clang", "cc"], install: "gcc or clang" },
        query: &[],
        flags: C_FLAGS,
        flag_variables: &["CPPFLAGS", "CFLAGS", "LDFLAGS"],
        dialects: &[
            CURRENT,
            Dialect { flags: &["-std=gnu11", "-fgnu89-inline"], era: Era::Hdu },
            Dialect { flags: &["-std=gnu89"], era: Era::Hdu },
        ],
        trivial_program: "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }\n",
        limits: EXECUTABLE_LIMITS,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        target: Target::C,
        compiler: Tool {
            variable: "CXX",
            names: &["g++", "clang++", "c++"],
            install: "g++ or clang++",
        },
        query: &[],
        flags: C_FLAGS,
        flag_variables: &["CPPFLAGS", "CXXFLAGS", "LDFLAGS"],
        dialects: &[
            CURRENT,
            Dialect { flags: &[], era: Era::Hdu },
            Dialect { flags: &["-std=gnu++14"], era: Era::Hdu },
            Dialect { flags: &["-std=gnu++98"], era: Era::Hdu },
        ],
        trivial_program: "#include <iostream>\nint main() { std::cout << \"ok\"; }\n",
        limits: EXECUTABLE_LIMITS,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        target: Target::JavaClasses,
        compiler: Tool { variable: "JAVAC", names: &["javac"], install: JAVA_RUNTIME.install },
        query: &["-J-XshowSettings:properties", "-J-version"],
        // Whatever the system's language is, its messages are then in English and in UTF-8.
        flags: &[
            "-J-Duser.language=en",
            "-J-Dfile.encoding=UTF-8",
            "-J-Dstderr.encoding=UTF-8",
            "-encoding",
            "UTF-8",
            "-proc:none",
        ],
        flag_variables: &["JAVACFLAGS"],
        dialects: &[CURRENT, Dialect { flags: &["--release", "8"], era: Era::Java8 }],
        trivial_program: "class Main { public static void main(String[] words) { System.out.println(\"ok\"); } }",
        limits: UsualLimits { cpu_time: Duration::from_secs(2), memory_bytes: 64 << 20 },
    },
    Language {
        name: "Python",
        extensions: &["py"],
        target: Target::Python,
        compiler: Tool { variable: "PYTHON", names: PYTHON_NAMES, install: "Python 3" },
        query: &[
            "-I",
            "-X",
            "utf8",
            "-c",
            "import sys; print(sys.executable); print(sys.base_prefix)",
        ],
        // This only checks the syntax.
        flags: &[
            "-c",
            "import sys; sys.tracebacklimit = 0; \
             compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')",
        ],
        flag_variables: &[],
        dialects: &[CURRENT],
        trivial_program: "print('ok')\n",
        limits: UsualLimits { cpu_time: Duration::from_secs(5), memory_bytes: 128 << 20 },
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        target: Target::Rust,
        compiler: Tool { variable: "RUSTC", names: &["rustc"], install: "Rust, with rustup" },
        query: &["--print", "sysroot"],
        flags: &["-Copt-level=2", "--cfg=ONLINE_JUDGE"],
        flag_variables: &["RUSTFLAGS"],
        dialects: &[
            Dialect { flags: &["--edition=2024"], era: Era::Edition("2024") },
            Dialect { flags: &["--edition=2021"], era: Era::Edition("2021") },
            Dialect { flags: &["--edition=2018"], era: Era::Edition("2018") },
            Dialect { flags: &["--edition=2015"], era: Era::Edition("2015") },
        ],
        trivial_program: "fn main() { println!(\"ok\"); }",
        limits: EXECUTABLE_LIMITS,
    },
];

impl Language {
    /// The language of a source, by its extension in any letter case.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        let fits = |known: &&str| extension.eq_ignore_ascii_case(known);
        LANGUAGES.iter().find(|language| language.extensions.iter().any(fits))
    }

    /// Whether a program in this language may have the file at `path` as a part of its code.
    pub fn takes(&self, path: &Path) -> bool {
        match self.target {
            Target::C if is_header(path) => true,
            // With this file `javac` would build a module, and refuse a class in no package.
            Target::JavaClasses if path.ends_with("module-info.java") => false,
            Target::Rust if path.ends_with("Cargo.toml") => true,
            _ => Self::of(path).is_some_and(|other| other.target == self.target),
        }
    }

    /// A source in the form that its compiler takes.
    pub(super) fn tidy(&self, text: &str) -> String {
        match self.target {
            Target::C => with_standard_formats(text),
            Target::Python => without_coding_line(text),
            Target::JavaClasses | Target::Rust => text.to_owned(),
        }
    }

    pub fn is_c(&self) -> bool {
        self.extensions == ["c"]
    }

    /// HDU's FAQ lists neither Python nor Rust.
    pub fn is_on_hdu(&self) -> bool {
        matches!(self.target, Target::C | Target::JavaClasses)
    }

    pub fn all_extensions() -> impl Iterator<Item = &'static str> {
        LANGUAGES.iter().flat_map(|language| language.extensions).copied()
    }
}

pub const HEADER_EXTENSIONS: [&str; 9] =
    ["h", "hpp", "hh", "hxx", "inc", "inl", "ipp", "tcc", "tpp"];

pub fn is_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    HEADER_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A text such as `.c, .cpp` for messages.
pub fn known_extensions() -> String {
    let extensions: Vec<_> =
        LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0])).collect();
    extensions.join(", ")
}

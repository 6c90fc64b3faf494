//! Starting Java. The output of `javac` shows which class has the `main`.

use super::build::CLASSES;
use super::outline::root_of;
use crate::console::shown;
use crate::corpus::layout::parent;
use crate::grading::compile::compiler::Compiler;
use crate::grading::compile::source::Source;
use std::ffi::OsString;
use std::path::Path;
use walkdir::WalkDir;

/// The serial collector uses no extra threads, whose CPU time would count. A small young generation
/// leaves most of the heap to large arrays. A language can change how numbers are printed.
const RUNTIME_FLAGS: [&str; 8] = [
    "-XX:+UseSerialGC",
    "-XX:NewRatio=7",
    "-XX:-UsePerfData",
    "-DONLINE_JUDGE=true",
    "-Duser.language=en",
    "-Dfile.encoding=UTF-8",
    "-Djava.io.tmpdir=.",
    "-Duser.home=.",
];

/// A JVM has this much stack on 64-bit Windows and Linux, unless it is told otherwise.
pub const PLAIN_STACK: &str = "-Xss1m";
pub const LARGE_STACK: &str = "-Xss64m";

/// A class that names a `main`. The least is the likeliest to have the real one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    is_in_a_part: bool,
    lacks_parameter: bool,
    has_unusual_name: bool,
    /// An anonymous class names the method around it, and has a longer name than that one's class.
    name_length: usize,
    name: String,
}

/// Finds the parts that `javac` has read, adds the note for HDU, and gives the full name of the
/// class that has the `main`.
///
/// A class file holds, as plain text, the name of its source and the names and types of its methods.
pub fn main_class(source: &mut Source) -> Option<String> {
    let file_name = source.file_name_of_copy().to_owned();
    let root = root_of(&source.text, &source.home);
    let mut candidates = Vec::new();
    for entry in WalkDir::new(source.folder.join(CLASSES)).into_iter().flatten() {
        let bytes = std::fs::read(entry.path()).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let path = entry.relative_path().with_extension("");
        let name = path.to_string_lossy().replace(['/', '\\'], ".");
        if text.contains(&entry_for("main")) {
            candidates.push(Candidate {
                is_in_a_part: !text.contains(&entry_for(&file_name)),
                lacks_parameter: !text.contains("([Ljava/lang/String;)V"),
                has_unusual_name: !path.ends_with("Main")
                    && !path.with_extension("java").ends_with(&file_name),
                name_length: name.len(),
                name,
            });
        }
        let package = root.join(parent(&path));
        for part in source.project.parts.iter().filter(|part| parent(part) == package) {
            let name = part.file_name().unwrap_or_default().to_string_lossy();
            if text.contains(&entry_for(&name)) && source.copy_of(part) != source.copy {
                source.used.push(part.clone());
            }
        }
    }
    let class = candidates.into_iter().min()?.name;
    if class != "Main" {
        let name = shown(&class);
        source.notes.push(format!("HDU wants the class `Main`, in no package, and not `{name}`"));
    }
    Some(class)
}

/// In a class file, the length of a name comes before it.
fn entry_for(name: &str) -> String {
    format!("\0{}{name}", char::from(name.len() as u8))
}

pub fn command(compiler: &Compiler<'_>, class: &str, heap: u64) -> Vec<OsString> {
    let mut command = compiler.tools.runtime.clone();
    command.extend(RUNTIME_FLAGS.map(OsString::from));
    // It runs beside its classes. The full path may have letters that Java cannot read.
    let classes = Path::new("..").join(compiler.folder.file_name().unwrap_or_default());
    command.extend(["-cp".into(), classes.join(CLASSES).into()]);
    command.extend([format!("-Xmx{}k", heap >> 10).into(), LARGE_STACK.into(), class.into()]);
    command
}

//! Building and starting Java. `javac` finds the classes, and its output shows which has the `main`.

use super::compiler::{Compiler, is_error};
use super::source::Source;
use super::text::tokens;
use crate::console::shown;
use crate::sandbox::launcher::Run;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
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

const CLASSES: &str = "classes";

/// `javac` finds a class only in a file of its name, in the folder of its package. If it misses one,
/// it gets the other sources too, less those that it refuses, such as tests that need a library.
pub(super) fn attempt(compiler: &Compiler<'_>, source: &Source) -> Result<Run> {
    std::fs::create_dir_all(source.folder.join(CLASSES))?;
    let root = root_of(&source.text, &source.home);
    let sources = source.copy_of(&root);
    let arguments = ["-d", CLASSES, "-cp", CLASSES, "-sourcepath", &sources, &source.copy];
    let arguments = arguments.map(str::to_owned);
    let alone = compiler.compile(&arguments)?;
    let is_linkable = |part: &&PathBuf| part.starts_with(&root);
    let parts = source.project.parts.iter().filter(is_linkable);
    let mut others = Vec::from_iter(parts.map(|part| source.copy_of(part)));
    let signs = ["cannot find symbol", "does not exist", "cannot access"];
    while !others.is_empty() && signs.iter().any(|sign| alone.stderr.contains(sign)) {
        let run = compiler.compile(&[&arguments[..], &others].concat())?;
        if run.has_succeeded() {
            return Ok(run);
        }
        let errors = String::from_iter(run.stderr.lines().filter(|line| is_error(line)));
        let errors = errors.replace('\\', "/");
        if others.extract_if(.., |name| errors.contains(&*name)).count() == 0 {
            break;
        }
    }
    Ok(alone)
}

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

/// Adds the notes for HDU, and gives the full name of the class that has the `main`.
///
/// A class file holds, as plain text, the name of its source and the names and types of its methods.
pub(super) fn main_class(source: &mut Source) -> Option<String> {
    let file_name = source.copy.rsplit('/').next()?.to_owned();
    let mut all = String::new();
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
        all += &text;
    }
    source.note_parts(|name| all.contains(&entry_for(name)));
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

pub(super) fn command(compiler: &Compiler<'_>, class: &str, heap: u64) -> Vec<OsString> {
    let mut command = compiler.tools.runtime.clone();
    command.extend(RUNTIME_FLAGS.map(OsString::from));
    // It runs beside its classes. The full path may have letters that Java cannot read.
    let classes = Path::new("..").join(compiler.folder.file_name().unwrap_or_default());
    command.extend(["-cp".into(), classes.join(CLASSES).into()]);
    command.extend([format!("-Xmx{}k", heap >> 10).into(), LARGE_STACK.into(), class.into()]);
    command
}

pub fn has_main(source: &str) -> bool {
    tokens(source).windows(3).any(|words| words == ["void", "main", "("])
}

/// The name of the public class, which `javac` wants the file to have.
pub(super) fn public_class(source: &str) -> Option<&str> {
    let mut depth = 0_usize;
    let mut is_public = false;
    for words in tokens(source).windows(2) {
        match words[0] {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            "public" => is_public |= depth == 0,
            "class" | "interface" | "enum" | "record" if is_public => return Some(words[1]),
            _ => {}
        }
    }
    None
}

/// The folder that the packages begin in, for a source in `folder`. That is `folder` itself if its
/// name does not follow the package.
pub fn root_of(source: &str, folder: &Path) -> PathBuf {
    let tokens = tokens(source);
    let name = tokens.strip_prefix(&["package"]).unwrap_or_default();
    let package = PathBuf::from_iter(name.iter().take_while(|it| **it != ";").step_by(2));
    let depth = if folder.ends_with(&package) { package.iter().count() } else { 0 };
    folder.ancestors().nth(depth).unwrap_or(folder).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_top_level_public_class_counts() {
        let source = r#"// public class A
            /* public class B { */ class C { public class D {} char c = '{'; String s = "\"{"; }
            @SuppressWarnings("public class E") public final class Hdu_1026 {}"#;
        assert_eq!(public_class(source), Some("Hdu_1026"));
        assert_eq!(public_class("class Main { public static class Node {} }"), None);
    }
}

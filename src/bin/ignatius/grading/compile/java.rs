//! Building and starting Java. `javac` finds the classes, and its output shows which has the `main`.

use super::compiler::{Compiler, errors, is_error};
use super::doubt;
use super::source::Source;
use super::text::{self, tokens};
use crate::console::{Diagnostic, shown};
use crate::corpus::layout::parent;
use crate::sandbox::launcher::Run;
use anyhow::{Result, bail};
use std::collections::HashMap;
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

/// `javac` finds a class only in a file of its name, in the folder of its package. If the program
/// fails so, it gets the other sources of its folder too, and then those of its whole project.
pub(super) fn attempt(compiler: &Compiler<'_>, source: &mut Source) -> Result<Run> {
    source.used.clear();
    let mut failure = javac(compiler, source, &[])?;
    if failure.has_succeeded() {
        return Ok(failure);
    }
    // Our copy of the program may have taken the name of a part.
    let own_name = source.home.join(source.copy.rsplit('/').next().unwrap_or_default());
    let may_join = |part: &Path| {
        part != own_name && !text::read(part).is_ok_and(|text| has_main(&text) || is_test(&text))
    };
    for step in source.steps(may_join) {
        if let Some(doubt) = second_definition(source, &step) {
            source
                .doubt
                .get_or_insert(Diagnostic { detail: errors(&failure, source).detail, ..doubt });
            break;
        }
        let run = javac(compiler, source, &step)?;
        if run.has_succeeded() {
            source.used = step;
            return Ok(run);
        }
        ensure_needed(compiler, source, &step, &run)?;
        // The errors in another folder may well be those of another exercise.
        if step.iter().all(|part| parent(part) == source.home) {
            failure = run;
        }
    }
    Ok(failure)
}

fn javac(compiler: &Compiler<'_>, source: &Source, others: &[PathBuf]) -> Result<Run> {
    let classes = source.folder.join(CLASSES);
    // A build that fails can leave some of its classes.
    if classes.exists() {
        std::fs::remove_dir_all(&classes)?;
    }
    std::fs::create_dir(&classes)?;
    let root = source.copy_of(&root_of(&source.text, &source.home));
    let arguments = ["-d", CLASSES, "-cp", CLASSES, "-sourcepath", &root, &source.copy];
    let mut arguments = arguments.map(str::to_owned).to_vec();
    arguments.extend(others.iter().map(|part| source.copy_of(part)));
    compiler.compile(&arguments)
}

/// Fails if the program builds without the sources of `step` that `javac` has `refused`.
fn ensure_needed(
    compiler: &Compiler<'_>,
    source: &Source,
    step: &[PathBuf],
    refused: &Run,
) -> Result<()> {
    let mut rest = step.to_vec();
    let mut broken = Vec::new();
    let mut messages = refused.stderr.clone();
    // `javac` tells of other errors only once there is none of syntax.
    loop {
        let lines = String::from_iter(messages.lines().filter(|line| is_error(line)));
        let lines = lines.replace('\\', "/");
        let named = Vec::from_iter(rest.extract_if(.., |it| lines.contains(&source.copy_of(it))));
        if named.is_empty() || rest.is_empty() {
            return Ok(());
        }
        broken.extend(named);
        let run = javac(compiler, source, &rest)?;
        if run.has_succeeded() {
            let broken = source.names_of(&broken);
            bail!(doubt::broken(&broken, &source.names_of(&rest), errors(refused, source)));
        }
        messages = run.stderr;
    }
}

/// `javac` names only the second of two sources that declare one class, and neither if one of them
/// has an error of syntax.
fn second_definition(source: &Source, step: &[PathBuf]) -> Option<Diagnostic> {
    let mut first_sources = HashMap::new();
    for copy in [source.copy.clone()].into_iter().chain(step.iter().map(|it| source.copy_of(it))) {
        let text = text::read(&source.folder.join(&copy)).unwrap_or_default();
        let package = package_of(&text);
        for class in top_level_classes(&text) {
            let first = first_sources.entry(package.join(class.name)).or_insert(copy.clone());
            if *first != copy {
                let how = format!("declare the class {}", shown(class.name));
                return Some(doubt::rivals(&[source.name_of(first), source.name_of(&copy)], &how));
            }
        }
    }
    None
}

/// A test needs a library that we do not have. An editor puts it beside the class that it tests.
fn is_test(source: &str) -> bool {
    let mut imports = source.lines().filter(|line| line.starts_with("import "));
    imports.any(|line| line.contains("junit.") || line.contains("testng."))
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

/// Finds the parts that `javac` has read, adds the note for HDU, and gives the full name of the
/// class that has the `main`.
///
/// A class file holds, as plain text, the name of its source and the names and types of its methods.
pub(super) fn main_class(source: &mut Source) -> Option<String> {
    let file_name = source.copy.rsplit('/').next()?.to_owned();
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
    top_level_classes(source).into_iter().find(|class| class.is_public).map(|class| class.name)
}

struct Class<'a> {
    name: &'a str,
    is_public: bool,
}

fn top_level_classes(source: &str) -> Vec<Class<'_>> {
    let mut classes = Vec::new();
    let mut depth = 0_usize;
    let mut is_public = false;
    for words in tokens(source).windows(2) {
        match words[0] {
            "{" | "(" => depth += 1,
            "}" | ")" => depth = depth.saturating_sub(1),
            "public" if depth == 0 => is_public = true,
            "class" | "interface" | "enum" | "record" if depth == 0 => {
                classes.push(Class { name: words[1], is_public });
                is_public = false;
            }
            _ => {}
        }
    }
    classes
}

/// The package of a source, as the path of its folder.
fn package_of(source: &str) -> PathBuf {
    let tokens = tokens(source);
    let name = tokens.strip_prefix(&["package"]).unwrap_or_default();
    name.iter().take_while(|it| **it != ";").step_by(2).collect()
}

/// The folder that the packages begin in, for a source in `folder`. That is `folder` itself if its
/// name does not follow the package.
pub fn root_of(source: &str, folder: &Path) -> PathBuf {
    let package = package_of(source);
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

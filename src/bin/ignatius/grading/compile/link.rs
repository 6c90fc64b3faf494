//! Compiling and linking C and C++.
//!
//! A program with other sources is linked twice. From an archive, the linker takes only what the
//! program needs, and that gives the executable. But it takes the first source that defines a name,
//! and is silent about a second. So it is also given all the sources at once, and then names both.

use super::compiler::{CompileError, Compiler, errors, executable_name};
use super::headers::{Unit, search_flags};
use super::source::Source;
use super::table::Era;
use super::{doubt, hdu, text};
use crate::console::{Diagnostic, excerpt};
use crate::disk;
use crate::sandbox::launcher::Run;
use crate::sys::process::LINK_FLAGS;
use anyhow::{Result, bail, ensure};
use std::path::PathBuf;

const ARCHIVE: &str = "ignatius-parts.a";
const PROGRAM: &str = "ignatius-program.o";

/// The words of the linkers of GCC, LLVM and macOS.
const SIGNS_OF_A_MISSING_NAME: [&str; 3] =
    ["undefined reference", "undefined symbol", "Undefined symbols"];
const SIGNS_OF_A_SECOND_DEFINITION: [&str; 2] = ["multiple definition", "duplicate symbol"];

/// Another source that a program may be linked with.
pub struct Part {
    pub path: PathBuf,
    pub unit: Unit,
}

/// The choices that all the sources of one link must make alike.
#[derive(Clone, Default, PartialEq)]
pub struct Way {
    /// Whether a `.c` beside a program in C++ is built as C.
    pub builds_c_as_c: bool,
    /// Whether several sources in C may define one variable, as they could before GCC 10.
    pub shares_variables: bool,
    /// The names that no source gives another name in HDU's dialect.
    pub kept_names: Vec<&'static str>,
}

/// A source that has compiled.
struct Object<'a> {
    part: &'a Part,
    file: String,
    warnings: String,
}

pub fn alone(compiler: &Compiler<'_>, source: &Source, program: &Unit) -> Result<Run> {
    let mut arguments = arguments_for(program, &Way::default(), compiler, source)?;
    arguments.extend(tmpfile_for(&program.text, compiler)?);
    link(compiler, arguments, &executable_name())
}

/// Builds the program with those of `parts` that it needs. It is an error if that succeeds and yet
/// another part could have been meant. If it fails, such a doubt is left in `source`, as the program
/// may still build alone in another dialect.
pub fn with_parts(
    compiler: &Compiler<'_>,
    source: &mut Source,
    program: &Unit,
    parts: &[Part],
    way: &Way,
) -> Result<Run> {
    let own = compile(program, PROGRAM, way, compiler, source)?;
    if !own.has_succeeded() {
        return Ok(own);
    }
    let Compiled { mut objects, mut broken, errors: part_errors } =
        compile_parts(parts, way, compiler, source)?;
    let mut inputs = vec![PROGRAM.to_owned()];
    let texts = String::from_iter(parts.iter().map(|part| &*part.unit.text));
    inputs.extend(tmpfile_for(&(texts + &program.text), compiler)?);
    let mut run = link_with_archive(compiler, inputs.clone(), &objects)?;
    let trace = std::mem::take(&mut run.output.text);

    let mut used = program.includes.clone();
    let mut included = Vec::new();
    let mut warnings = own.stderr;
    for object in objects.iter().filter(|object| trace.contains(&object.file)) {
        used.push(object.part.path.clone());
        included.extend_from_slice(&object.part.unit.includes);
        warnings += &object.warnings;
    }
    objects.retain(|object| !included.contains(&object.part.path));
    broken.retain(|path| !included.contains(path));

    let mut doubt = None;
    if !run.has_succeeded() || objects.iter().any(|object| !trace.contains(&object.file)) {
        doubt = second_definition(compiler, source, inputs, &objects)?;
    }
    if doubt.is_some() && !way.shares_variables && (compiler.language.is_c() || way.builds_c_as_c) {
        let way = Way { shares_variables: true, ..way.clone() };
        return with_parts(compiler, source, program, parts, &way);
    }
    if !run.has_succeeded() {
        source.doubt = source.doubt.take().or(doubt);
        // A source that does not compile is the likely cause, so its errors come first.
        run.stderr = part_errors + &with_names_of_sources(&run.stderr, &objects, source);
        return Ok(run);
    }
    if let Some(doubt) = doubt {
        bail!(doubt);
    }
    if !broken.is_empty() {
        let linked = source.names_of(&used[program.includes.len()..]);
        run.stderr = part_errors;
        bail!(doubt::broken(&source.names_of(&broken), &linked, errors(&run, source)));
    }
    source.used = [used, included].concat();
    run.stderr = warnings + &run.stderr;
    Ok(run)
}

#[derive(Default)]
struct Compiled<'a> {
    objects: Vec<Object<'a>>,
    /// The parts that do not compile, and what the compiler says of them.
    broken: Vec<PathBuf>,
    errors: String,
}

fn compile_parts<'a>(
    parts: &'a [Part],
    way: &Way,
    compiler: &Compiler<'_>,
    source: &Source,
) -> Result<Compiled<'a>> {
    let mut compiled = Compiled::default();
    for (number, part) in parts.iter().enumerate() {
        let file = format!("ignatius-part-{number}.o");
        let errors = match compile(&part.unit, &file, way, compiler, source) {
            Ok(run) if run.has_succeeded() => {
                // Only the linker knows whether a `main` under `#if` makes it another program.
                let is_program = text::may_have_main(&part.unit.text)
                    && !lacks_main(&link(compiler, vec![file.clone()], "ignatius-trial")?);
                compiled.objects.extend((!is_program).then_some(Object {
                    part,
                    file,
                    warnings: run.stderr,
                }));
                continue;
            }
            Ok(run) => run.stderr,
            Err(error) => {
                format!("{}: error: {}\n", part.unit.copy, error.downcast::<CompileError>()?)
            }
        };
        compiled.broken.push(part.path.clone());
        compiled.errors += &errors;
    }
    // A source must not stand in for one that it only includes.
    compiled.objects.sort_by_key(|object| object.part.unit.includes.len());
    Ok(compiled)
}

/// The output of the run lists the objects that the linker has taken.
fn link_with_archive(
    compiler: &Compiler<'_>,
    mut inputs: Vec<String>,
    objects: &[Object<'_>],
) -> Result<Run> {
    // Apple's `ar` refuses to make an empty archive.
    if !objects.is_empty() {
        disk::remove(&compiler.folder.join(ARCHIVE))?;
        let archiver = compiler.ask("-print-prog-name=ar")?;
        let mut pack = vec![archiver.trim().into(), "qcs".into(), ARCHIVE.into()];
        pack.extend(objects.iter().map(|object| object.file.as_str().into()));
        ensure!(compiler.run(pack)?.has_succeeded(), "`ar` cannot make an archive of its parts");
        inputs.extend([ARCHIVE.to_owned(), "-Wl,-t,-t".to_owned()]);
    }
    link(compiler, inputs, &executable_name())
}

/// Links all the objects at once. It does no harm if one that is not needed lacks a name.
fn second_definition(
    compiler: &Compiler<'_>,
    source: &Source,
    mut inputs: Vec<String>,
    objects: &[Object<'_>],
) -> Result<Option<Diagnostic>> {
    inputs.extend(objects.iter().map(|object| object.file.clone()));
    let run = link(compiler, inputs, "ignatius-trial")?;
    if run.has_succeeded() || !has_any(&run.stderr, &SIGNS_OF_A_SECOND_DEFINITION) {
        return Ok(None);
    }
    // The missing names come last, and a line before the first of them says in which function.
    let lines = run.stderr.lines().take_while(|line| !has_any(line, &SIGNS_OF_A_MISSING_NAME));
    let mut lines = Vec::from_iter(lines);
    lines.pop_if(|line| line.ends_with(':'));
    let said = lines.join("\n");
    let mut names = Vec::from_iter(said.contains(PROGRAM).then(|| source.name_of(&source.copy)));
    for object in objects.iter().filter(|object| said.contains(&object.file)) {
        names.push(source.name_of(&object.part.unit.copy));
    }
    let said = source.in_users_terms(&with_names_of_sources(&said, objects, source));
    let lines = said.lines().filter(|line| has_any(line, &SIGNS_OF_A_SECOND_DEFINITION));
    let detail = excerpt::quoted(&Vec::from_iter(lines));
    Ok(Some(Diagnostic { detail, ..doubt::rivals(&names, "define the same name") }))
}

/// Makes the linker's messages speak of the copies, and not of their objects.
fn with_names_of_sources(messages: &str, objects: &[Object<'_>], source: &Source) -> String {
    let mut messages = messages.replace(PROGRAM, &source.copy);
    for object in objects {
        let copy = &object.part.unit.copy;
        messages = messages.replace(&format!("{ARCHIVE}({})", object.file), copy);
        messages = messages.replace(&object.file, copy);
    }
    messages
}

fn compile(
    unit: &Unit,
    object: &str,
    way: &Way,
    compiler: &Compiler<'_>,
    source: &Source,
) -> Result<Run> {
    let mut arguments = vec!["-c".to_owned(), format!("-o{object}")];
    if way.builds_c_as_c && unit.copy.ends_with(".c") {
        arguments.push("-xc".to_owned());
    }
    if way.shares_variables {
        arguments.push("-fcommon".to_owned());
    }
    arguments.extend(arguments_for(unit, way, compiler, source)?);
    compiler.compile(&arguments)
}

fn arguments_for(
    unit: &Unit,
    way: &Way,
    compiler: &Compiler<'_>,
    source: &Source,
) -> Result<Vec<String>> {
    let mut arguments = Vec::new();
    if compiler.dialect.era == Era::Hdu {
        arguments.extend(hdu::wrap(unit, &way.kept_names, compiler, source)?);
    } else {
        arguments.push(unit.copy.clone());
    }
    arguments.extend(search_flags(source));
    Ok(arguments)
}

/// The source of our own `tmpfile`, if a program with this text needs it.
fn tmpfile_for(text: &str, compiler: &Compiler<'_>) -> Result<Option<String>> {
    if !compiler.workspace.is_confined || !text.contains("tmpfile") {
        return Ok(None);
    }
    let name = format!("ignatius-tmpfile.{}", compiler.language.extensions[0]);
    text::write(&compiler.folder.join(&name), include_str!("tmpfile.c"))?;
    Ok(Some(name))
}

fn link(compiler: &Compiler<'_>, mut arguments: Vec<String>, executable: &str) -> Result<Run> {
    arguments.extend([format!("-o{executable}"), "-lm".to_owned()]);
    arguments.extend(LINK_FLAGS.iter().map(|flag| flag.to_string()));
    compiler.compile(&arguments)
}

pub fn lacks_a_name(run: &Run) -> bool {
    !run.has_succeeded() && has_any(&run.stderr, &SIGNS_OF_A_MISSING_NAME)
}

pub fn lacks_main(run: &Run) -> bool {
    let signs = ["reference to `main'", "reference to `WinMain", "symbol: main\n", "\"_main\","];
    lacks_a_name(run) && has_any(&run.stderr, &signs)
}

fn has_any(messages: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| messages.contains(sign))
}

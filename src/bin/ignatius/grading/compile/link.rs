//! Linking C and C++.
//!
//! A program with other sources is linked twice. From an archive, the linker takes only what the
//! program needs, and that gives the executable. But it takes the first source that defines a name,
//! and is silent about a second. So it is also given all the sources at once, and then names both.

use super::compiler::{Compiler, errors, executable_name};
use super::headers::Unit;
use super::objects::{Compiled, Object, Part, Way, arguments_for, compile, compile_parts};
use super::source::Source;
use super::{doubt, text};
use crate::console::{Diagnostic, excerpt};
use crate::disk;
use crate::sandbox::launcher::Run;
use crate::sys::process::LINK_FLAGS;
use anyhow::{Result, bail, ensure};

const ARCHIVE: &str = "ignatius-parts.a";
const PROGRAM: &str = "ignatius-program.o";

/// The executable of a link that only answers a question.
const TRIAL: &str = "ignatius-trial";

/// The words of the linkers of GCC, LLVM and macOS.
const SIGNS_OF_A_MISSING_NAME: [&str; 3] =
    ["undefined reference", "undefined symbol", "Undefined symbols"];
const SIGNS_OF_A_SECOND_DEFINITION: [&str; 2] = ["multiple definition", "duplicate symbol"];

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
    let Compiled { objects, mut broken, errors: part_errors } =
        compile_parts(parts, way, compiler, source)?;
    let mut objects = without_programs(objects, compiler)?;
    let mut inputs = vec![PROGRAM.to_owned()];
    let texts = String::from_iter(parts.iter().map(|part| &*part.unit.text));
    inputs.extend(tmpfile_for(&(texts + &program.text), compiler)?);
    let mut run = link_with_archive(compiler, inputs.clone(), &mut objects)?;

    // A source that a needed one includes is not linked again.
    let included = Vec::from_iter(needed(&objects).flat_map(|it| it.part.unit.includes.clone()));
    broken.retain(|path| !included.contains(path));
    if objects.extract_if(.., |object| included.contains(&object.part.path)).count() > 0 {
        run = link_with_archive(compiler, inputs.clone(), &mut objects)?;
    }

    let mut doubt = None;
    if !run.has_succeeded() || objects.iter().any(|object| !object.is_needed) {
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
    let linked = Vec::from_iter(needed(&objects).map(|object| object.part.path.clone()));
    if !broken.is_empty() {
        run.stderr = part_errors;
        let errors = errors(&run, source);
        bail!(doubt::broken(&source.names_of(&broken), &source.names_of(&linked), errors));
    }
    source.used = [&program.includes[..], &linked, &included].concat();
    let warnings = String::from_iter(needed(&objects).map(|object| &*object.warnings));
    run.stderr = own.stderr + &warnings + &run.stderr;
    Ok(run)
}

fn needed<'a>(objects: &'a [Object<'a>]) -> impl Iterator<Item = &'a Object<'a>> {
    objects.iter().filter(|object| object.is_needed)
}

/// Only the linker knows whether a `main` under `#if` makes another program of a source.
fn without_programs<'a>(
    objects: Vec<Object<'a>>,
    compiler: &Compiler<'_>,
) -> Result<Vec<Object<'a>>> {
    let mut others = Vec::new();
    for object in objects {
        if !text::may_have_main(&object.part.unit.text)
            || lacks_main(&link(compiler, vec![object.file.clone()], TRIAL)?)
        {
            others.push(object);
        }
    }
    Ok(others)
}

/// Makes the executable, and marks the objects that the linker has taken.
fn link_with_archive(
    compiler: &Compiler<'_>,
    mut inputs: Vec<String>,
    objects: &mut [Object<'_>],
) -> Result<Run> {
    // Apple's `ar` refuses to make an empty archive.
    if !objects.is_empty() {
        // A source must not stand in for one that it only includes, so it comes after that one.
        objects.sort_by_key(|object| object.part.unit.includes.len());
        disk::remove(&compiler.folder.join(ARCHIVE))?;
        let archiver = compiler.ask("-print-prog-name=ar")?;
        let mut pack = vec![archiver.trim().into(), "qcs".into(), ARCHIVE.into()];
        pack.extend(objects.iter().map(|object| object.file.as_str().into()));
        ensure!(compiler.run(pack)?.has_succeeded(), "`ar` cannot make an archive of its parts");
        // With these flags, the linker prints the name of each file that it takes.
        inputs.extend([ARCHIVE.to_owned(), "-Wl,-t,-t".to_owned()]);
    }
    let mut run = link(compiler, inputs, &executable_name())?;
    let taken = std::mem::take(&mut run.output.text);
    for object in objects {
        object.is_needed = taken.contains(&object.file);
    }
    Ok(run)
}

/// Links all the objects at once. It does no harm if one that is not needed lacks a name.
fn second_definition(
    compiler: &Compiler<'_>,
    source: &Source,
    mut inputs: Vec<String>,
    objects: &[Object<'_>],
) -> Result<Option<Diagnostic>> {
    inputs.extend(objects.iter().map(|object| object.file.clone()));
    let run = link(compiler, inputs, TRIAL)?;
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

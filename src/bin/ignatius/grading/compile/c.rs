//! Building C and C++. A program is built alone. If the linker then misses a name, it is given the
//! other sources in an archive, and takes from that what it needs.

use super::compiler::{Compiler, executable_name};
use super::hdu;
use super::source::Source;
use super::table::{Era, Language};
use super::text::{self, included};
use crate::disk;
use crate::sandbox::launcher::Run;
use crate::sandbox::limits::Limits;
use crate::sys::process::LINK_FLAGS;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

/// The headers in this folder lead to those of its own that a program names in angle brackets.
const ALIASES: &str = "ignatius-aliases";
const ARCHIVE: &str = "parts.a";

/// Most programs need none of the files around them, so those are copied only if it names any.
pub fn prepare(language: &Language, source: &mut Source) -> Result<()> {
    if language.tidy(&source.text) != source.text {
        source.notes.push("`%I64d` is for Windows alone; we read it as `%lld`".to_owned());
    }
    let includes = Vec::from_iter(source.text.lines().filter_map(included));
    let has_quotes = includes.iter().any(|include| !include.starts_with('<'));
    let includes = includes.concat().to_lowercase();
    let names = HashSet::<&str>::from_iter(includes.split(['<', '>', '"', '/']));
    if source.note_parts(|name| names.contains(&*name.to_lowercase())) || has_quotes {
        copy_parts(language, source)?;
    }
    Ok(())
}

fn copy_parts(language: &Language, source: &mut Source) -> Result<()> {
    source.copy_parts(language);
    let mut units = Vec::new();
    for part in source.project.parts.iter().filter(|part| language.takes(part)) {
        let text = text::read(part).unwrap_or_default();
        let is_source = Language::of(part).is_some();
        if !is_source || !text::surely_has_main(&text) {
            source.text += &format!("\n{text}");
            units.extend(is_source.then_some(part));
        }
    }
    // Of two sources that define a name, the linker takes the first. That should be the one that is
    // named like a header, and not an old copy of it.
    let header_of = |unit: &Path| format!("{}.h", unit.file_stem().unwrap_or_default().display());
    units.sort_by_cached_key(|unit| !source.text.contains(&header_of(unit)));
    source.units = Some(units.iter().map(|unit| source.copy_of(unit)).collect());
    let includes = HashSet::<&str>::from_iter(source.text.lines().filter_map(included));
    for part in &source.project.parts {
        let copy = source.copy_of(part);
        for include in &includes {
            let flag = offer(&copy, include, &source.folder)?;
            source.flags.extend(flag.filter(|flag| !source.flags.contains(flag)));
        }
    }
    Ok(())
}

/// If `include` could mean `copy`, this gives the flag with which the compiler will find it. A name
/// in quotes may be in any letter case, as on HDU, and comes before the system's headers.
fn offer(copy: &str, include: &str, build: &Path) -> Result<Option<String>> {
    let name = include.trim_matches(['<', '>', '"']).trim_start_matches(['.', '/']);
    let ending = format!("/{name}");
    let is_quoted = include.starts_with('"');
    let start = copy.len().saturating_sub(ending.len());
    let fits = |end: &str| end == ending || (is_quoted && end.eq_ignore_ascii_case(&ending));
    if !copy.get(start..).is_some_and(fits) {
        return Ok(None);
    }
    let folder = if is_quoted { &copy[..start] } else { ALIASES };
    let alias = format!("{folder}{ending}");
    if disk::is_absent(&build.join(&alias)) && alias != copy {
        let way_up = "../".repeat(alias.matches('/').count());
        text::write(&build.join(&alias), &format!("#include \"{way_up}{copy}\"\n"))?;
    }
    Ok(Some(format!("{}{folder}", if is_quoted { "-iquote" } else { "-idirafter" })))
}

pub fn attempt(compiler: &Compiler<'_>, source: &mut Source) -> Result<Run> {
    let mut run = link(compiler, source, None)?;
    if !lacks_a_name(&run) || lacks_main(&run) {
        return Ok(run);
    }
    if source.units.is_none() {
        copy_parts(compiler.language, source)?;
    }
    let units = source.units.as_deref().unwrap_or_default();
    if !units.is_empty() {
        run = link_units(compiler, source, false)?;
    }
    // `g++ *.c *.cpp` builds a `.c` as C++, while a project with `extern "C"` builds it as C.
    let has_c = !compiler.language.is_c() && units.iter().any(|unit| unit.ends_with(".c"));
    if has_c && !run.has_succeeded() {
        run = link_units(compiler, source, true)?;
    }
    if run.has_succeeded() && !source.notes.iter().any(|note| note.starts_with("it needs")) {
        source.notes.push("it needs another source, but HDU takes only one file".to_owned());
    }
    Ok(run)
}

/// A unit that does not compile is left out, as the program may not need it. If the link then
/// fails, that unit's errors are the likely cause, and come first.
fn link_units(compiler: &Compiler<'_>, source: &Source, builds_c_as_c: bool) -> Result<Run> {
    let archiver = compiler.ask("-print-prog-name=ar")?;
    let mut pack = vec![archiver.trim().into(), "qcs".into(), ARCHIVE.into()];
    let mut errors = String::new();
    let mut warnings = String::new();
    let mut time = Duration::ZERO;
    for (number, unit) in source.units.iter().flatten().enumerate() {
        let mut arguments = vec!["-c".to_owned(), format!("-o{number}.o")];
        arguments.extend((builds_c_as_c && unit.ends_with(".c")).then(|| "-xc".to_owned()));
        let run =
            compiler.compile(&[arguments, arguments_for(unit, compiler, source)?].concat())?;
        if run.has_succeeded() {
            pack.push(format!("{number}.o").into());
            warnings += &run.stderr;
        } else {
            errors += &run.stderr;
        }
        // A file that is named alone may lie among hundreds.
        time += run.usage.cpu_time;
        if Some(time) > Limits::for_compiler().cpu_time {
            break;
        }
    }
    disk::remove(&source.folder.join(ARCHIVE))?;
    ensure!(compiler.run(pack)?.has_succeeded(), "`ar` cannot make an archive of its parts");
    let mut run = link(compiler, source, Some(ARCHIVE))?;
    run.stderr = if run.has_succeeded() { run.stderr + &warnings } else { errors + &run.stderr };
    Ok(run)
}

fn link(compiler: &Compiler<'_>, source: &Source, archive: Option<&str>) -> Result<Run> {
    let mut arguments = arguments_for(&source.copy, compiler, source)?;
    if compiler.workspace.is_confined && source.text.contains("tmpfile") {
        let name = format!("ignatius-tmpfile.{}", compiler.language.extensions[0]);
        text::write(&source.folder.join(&name), include_str!("tmpfile.c"))?;
        arguments.push(name);
    }
    arguments.push(format!("-o{}", executable_name()));
    arguments.extend(archive.iter().chain(&["-lm"]).chain(LINK_FLAGS).map(|it| it.to_string()));
    compiler.compile(&arguments)
}

/// The arguments that compile the copy of the program, or that of a unit.
fn arguments_for(copy: &str, compiler: &Compiler<'_>, source: &Source) -> Result<Vec<String>> {
    let mut arguments = source.flags.clone();
    if compiler.dialect.era == Era::Hdu {
        arguments.extend(hdu::wrap(copy, compiler, source)?);
    } else {
        arguments.push(copy.to_owned());
    }
    // Unconfined, it finds whatever else it names. Confined, it is told that it may not.
    if source.project.is_alone {
        arguments.push(format!("-idirafter{}", source.home.display()));
    }
    Ok(arguments)
}

/// Whether the linker of GCC, LLVM or macOS has missed a name.
pub fn lacks_a_name(run: &Run) -> bool {
    let signs = ["undefined reference", "undefined symbol", "Undefined symbols"];
    !run.has_succeeded() && signs.iter().any(|sign| run.stderr.contains(sign))
}

/// An archive could give it the `main` of another program, so this is final.
pub fn lacks_main(run: &Run) -> bool {
    let signs = ["reference to `main'", "reference to `WinMain", "symbol: main\n", "\"_main\","];
    lacks_a_name(run) && signs.iter().any(|sign| run.stderr.contains(sign))
}

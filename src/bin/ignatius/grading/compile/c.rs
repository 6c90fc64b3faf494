//! Building C and C++ in up to three steps, of which the first that links is final: the program
//! alone, with the other sources of its folder, and with those of its whole project.

use super::compiler::Compiler;
use super::headers::{self, Unit};
use super::link::{self, lacks_a_name, lacks_main};
use super::objects::{Part, Way};
use super::source::Source;
use super::table::{Era, Language};
use super::{hdu, text};
use crate::sandbox::launcher::Run;
use anyhow::{Result, bail};
use std::path::Path;

/// Most programs need none of the files around them, so those are copied only if it may name one.
pub fn prepare(language: &Language, source: &mut Source) -> Result<()> {
    if language.tidy(&source.text) != source.text {
        source.notes.push("`%I64d` is for Windows alone; we read it as `%lld`".to_owned());
    }
    if !source.project.parts.is_empty() && headers::may_include_a_part(source) {
        headers::copy_parts(language, source)?;
    }
    Ok(())
}

pub fn attempt(compiler: &Compiler<'_>, source: &mut Source) -> Result<Run> {
    let mut program = Unit::of(&source.copy, compiler, source)?;
    if let Some(doubt) = program.doubt.take() {
        bail!(doubt);
    }
    source.used = program.includes.clone();
    let mut run = link::alone(compiler, source, &program)?;
    // Another source must not give it a `main`.
    if !lacks_a_name(&run) || lacks_main(&run) {
        return Ok(run);
    }
    let may_join = |part: &Path| {
        let is_included = program.includes.iter().any(|included| included == part);
        let is_program = || text::read(part).is_ok_and(|text| text::surely_has_main(&text));
        compiler.language.takes(part) && !is_included && !is_program()
    };
    for step in source.steps(may_join) {
        if !source.are_parts_copied {
            headers::copy_parts(compiler.language, source)?;
        }
        let mut parts = Vec::new();
        for path in step {
            let mut unit = Unit::of(&source.copy_of(&path), compiler, source)?;
            if let Some(doubt) = unit.doubt.take() {
                source.doubt.get_or_insert(doubt);
                return Ok(run);
            }
            parts.push(Part { path, unit });
        }
        for way in ways(compiler, &program, &parts) {
            run = link::with_parts(compiler, source, &program, &parts, &way)?;
            if run.has_succeeded() {
                return Ok(run);
            }
        }
    }
    Ok(run)
}

/// The ways to build one step, in the order in which they are tried.
fn ways(compiler: &Compiler<'_>, program: &Unit, parts: &[Part]) -> Vec<Way> {
    let mut ways = vec![Way::default()];
    // Each source first goes by its own text, so that one which is not needed changes no other.
    if compiler.dialect.era == Era::Hdu {
        let units = parts.iter().map(|part| &part.unit).chain([program]);
        let mut each = Vec::from_iter(units.map(hdu::kept_names));
        each.dedup();
        if each.len() > 1 {
            ways.push(Way { kept_names: each.concat(), ..Way::default() });
        }
    }
    // `g++ *.c *.cpp` builds a `.c` as C++, while a project with `extern "C"` builds it as C.
    if !compiler.language.is_c() && parts.iter().any(|part| part.unit.copy.ends_with(".c")) {
        for way in ways.clone() {
            ways.push(Way { builds_c_as_c: true, ..way });
        }
    }
    ways
}

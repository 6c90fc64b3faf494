//! Compiling the sources of C and C++ one at a time, for a program that has several.

use super::compiler::{CompileError, Compiler};
use super::hdu;
use super::headers::{Unit, search_flags};
use super::source::Source;
use super::table::Era;
use crate::sandbox::launcher::Run;
use anyhow::Result;
use std::path::PathBuf;

/// Another source that a program may be linked with.
pub struct Part {
    pub path: PathBuf,
    pub unit: Unit,
}

/// The choices that all the sources of one link must make alike.
#[derive(Clone, Default)]
pub struct Way {
    /// Whether a `.c` beside a program in C++ is built as C.
    pub builds_c_as_c: bool,
    /// Whether several sources in C may define one variable, as they could before GCC 10.
    pub shares_variables: bool,
    /// The names that no source gives another name in HDU's dialect.
    pub kept_names: Vec<&'static str>,
}

/// A part that has compiled.
pub struct Object<'a> {
    pub part: &'a Part,
    pub file: String,
    pub warnings: String,
    /// Whether the linker has taken it for the program.
    pub is_needed: bool,
}

#[derive(Default)]
pub struct Compiled<'a> {
    pub objects: Vec<Object<'a>>,
    /// The parts that do not compile, and what the compiler says of them.
    pub broken: Vec<PathBuf>,
    pub errors: String,
}

pub fn compile_parts<'a>(
    parts: &'a [Part],
    way: &Way,
    compiler: &Compiler<'_>,
    source: &Source,
) -> Result<Compiled<'a>> {
    let mut compiled = Compiled::default();
    for (number, part) in parts.iter().enumerate() {
        let file = format!("ignatius-part-{number}.o");
        match compile(&part.unit, &file, way, compiler, source) {
            Ok(run) if run.has_succeeded() => {
                compiled.objects.push(Object {
                    part,
                    file,
                    warnings: run.stderr,
                    is_needed: false,
                });
                continue;
            }
            Ok(run) => compiled.errors += &run.stderr,
            // A part that passes a limit of the compiler is not the fault of the program.
            Err(error) => {
                let error: CompileError = error.downcast()?;
                compiled.errors += &format!("{}: error: {error}\n", part.unit.copy);
            }
        }
        compiled.broken.push(part.path.clone());
    }
    Ok(compiled)
}

pub fn compile(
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

/// The arguments that give the compiler one source, in its present dialect.
pub fn arguments_for(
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

//! Running a compiler on a copy of the source, in a scratch folder.

use super::table::{Dialect, JAVA_RUNTIME, Language, Target};
use super::tools::{find_program, locate, words};
use super::{java, source};
use crate::contestant::excerpt;
use crate::contestant::launcher::{Ending, Program, Run, launch};
use crate::contestant::limits::Limits;
use crate::diagnostic::Diagnostic;
use crate::disk::unwritable;
use crate::quote::shown;
use crate::sys::process::is_executable;
use anyhow::{Context, Result, bail};
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A source can make a compiler run for ever, or fill the memory.
const COMPILER_CPU_TIME: Duration = Duration::from_secs(20);
const COMPILER_MEMORY: u64 = 2 << 30;

/// The source does not build, and that is its own fault.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CompileError(pub Diagnostic);

pub struct Built {
    pub command: Vec<OsString>,
    /// Whether the command limits its own heap, as Java's does.
    pub has_heap_limit: bool,
    /// Our copy of the source. Messages name it, and should name the user's file instead.
    pub copy: PathBuf,
    /// The compiler's warnings, as lines to show.
    pub warnings: Vec<String>,
    /// Warnings about how it would fare elsewhere.
    pub notes: Vec<String>,
}

/// Builds `path` in the empty `folder`.
pub fn build(path: &Path, language: &Language, folder: &Path, heap_bytes: u64) -> Result<Built> {
    let text = source::read(path, language)?;
    let mut stem = "solution".to_owned();
    if language.target == Target::JavaClasses {
        stem = java::public_class(&String::from_utf8_lossy(&text))
            .unwrap_or_else(|| "Main".to_owned());
    }
    let copy = folder.join(format!("{stem}.{}", language.extensions[0]));
    fs::write(&copy, text).with_context(|| unwritable(&copy))?;
    let product = folder.join(format!("program{}", env::consts::EXE_SUFFIX));
    let job = Job {
        language,
        compiler: locate(&language.compiler, language)?,
        path,
        folder,
        copy,
        product,
    };

    let mut first_failure = None;
    for dialect in language.dialects {
        let run = job.compile(dialect)?;
        match run.ending {
            Ending::Success => return job.finish(&run, dialect, heap_bytes),
            Ending::Failure { .. } => drop(first_failure.get_or_insert(run)),
            Ending::MemoryLimit => {
                bail!(CompileError(Diagnostic::new(
                    "the compiler needed more than 2 GiB of memory",
                )));
            }
            _ => bail!(CompileError(Diagnostic::new("the compiler took too long"))),
        }
    }
    bail!(CompileError(job.errors(&first_failure.context("the language has no dialect")?)))
}

struct Job<'a> {
    language: &'a Language,
    /// The compiler, with any arguments that the user gave with it.
    compiler: Vec<OsString>,
    path: &'a Path,
    folder: &'a Path,
    copy: PathBuf,
    /// The executable, or the folder of classes.
    product: PathBuf,
}

impl Job<'_> {
    fn compile(&self, dialect: &Dialect) -> Result<Run> {
        let language = self.language;
        let mut command = self.compiler.clone();
        command.extend(language.flags.iter().chain(dialect.flags).map(OsString::from));
        for variable in language.flag_variables {
            command.extend(words(&env::var_os(variable).unwrap_or_default()));
        }
        command.push(self.copy.clone().into());
        let product = || OsString::from(&self.product);
        match language.target {
            Target::Executable => command.extend(["-o".into(), product()]),
            Target::JavaClasses => {
                fs::create_dir_all(&self.product).with_context(|| unwritable(&self.product))?;
                command.extend(["-d".into(), product(), "-cp".into(), product()]);
            }
            Target::Python => {}
        }
        command.extend(language.link_flags.concat().into_iter().map(OsString::from));

        // It runs in the user's folder, so that relative paths in their flags keep their meaning.
        let program = Program { command, folder: None, temporary_folder: Some(self.folder.into()) };
        let limits = Limits::as_on_a_judge(COMPILER_CPU_TIME, COMPILER_MEMORY);
        launch(&program, limits, None)?
            .with_context(|| format!("cannot start {}", shown(&self.compiler[0])))
    }

    fn finish(&self, run: &Run, dialect: &Dialect, heap_bytes: u64) -> Result<Built> {
        let command = match self.language.target {
            Target::Executable => vec![self.product.clone().into()],
            Target::Python => {
                let real = Path::new(run.stdout.trim());
                let is_plain = self.compiler.len() == 1 && is_executable(real);
                let mut command = if is_plain { vec![real.into()] } else { self.compiler.clone() };
                command.push(self.copy.clone().into());
                command
            }
            Target::JavaClasses => {
                let file_name = self.copy.file_stem().unwrap_or_default().to_string_lossy();
                let Some(class) = java::main_class(&self.product, &file_name) else {
                    bail!(CompileError(Diagnostic::new("no class in it has a `main` method",)));
                };
                self.java_command(class, heap_bytes)?
            }
        };
        Ok(Built {
            command,
            has_heap_limit: self.language.target == Target::JavaClasses,
            copy: self.copy.clone(),
            warnings: excerpt::of_compiler(&self.messages(run), "warning"),
            notes: dialect.older.iter().map(|dialect| format!("today's compilers refuse this, so it was built as older ones would, as {dialect}")).collect(),
        })
    }

    fn java_command(&self, class: String, heap_bytes: u64) -> Result<Vec<OsString>> {
        // The runtime must be as new as the compiler, so the one beside it is the first choice.
        let beside = find_program(Path::new(&self.compiler[0]).with_file_name("java").as_os_str());
        let mut command = match beside {
            Some(java) if env::var_os(JAVA_RUNTIME.variable).is_none() => vec![java.into()],
            _ => locate(&JAVA_RUNTIME, self.language)?,
        };
        // The serial collector uses no extra threads, whose CPU time would count. A small young
        // generation leaves most of the heap to large arrays.
        let heap = format!("-Xmx{}k", heap_bytes >> 10);
        let flags = [
            &heap,
            "-Xss64m",
            "-XX:+UseSerialGC",
            "-XX:NewRatio=7",
            "-XX:-UsePerfData",
            "-DONLINE_JUDGE=true",
            "-cp",
        ];
        command.extend(flags.map(OsString::from));
        command.extend([self.product.clone().into(), class.into()]);
        Ok(command)
    }

    fn errors(&self, run: &Run) -> Diagnostic {
        let messages = self.messages(run);
        // Python names the error last, and a linker says little that holds the word.
        let mut detail = excerpt::of_compiler(&messages, "error");
        if detail.len() <= 1 {
            detail = excerpt::of_stderr(&messages);
        }
        let first_error = detail.iter().find(|line| line.to_lowercase().contains("error"));
        let message = match first_error {
            Some(line) => format!("does not compile: {}", line.trim_start_matches("| ")),
            None => "does not compile".to_owned(),
        };
        Diagnostic { detail, ..Diagnostic::new(message) }
    }

    fn messages(&self, run: &Run) -> String {
        let messages = format!("{}{}", run.stderr, run.stdout);
        messages.replace(&*self.copy.to_string_lossy(), &self.path.to_string_lossy())
    }
}

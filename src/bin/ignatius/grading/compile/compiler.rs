//! Running a compiler on a copy of the source, in a scratch folder.

use super::parts::Reach;
use super::source::Source;
use super::table::{Dialect, Language, Target};
use super::table::{JAVA_RUNTIME, JAVA_RUNTIME_FLAGS, LARGE_JAVA_STACK, PLAIN_JAVA_STACK};
use super::tools::{Toolchain, find_program, flags_in, locate};
use super::{hdu, text};
use crate::console::excerpt;
use crate::console::{Diagnostic, clipped, shown};
use crate::sandbox::confinement;
use crate::sandbox::launcher::{Ending, Program, Run};
use crate::sandbox::limits::Limits;
use crate::sandbox::workspace::Workspace;
use crate::sys::shell::quote;
use anyhow::{Context, Result, bail};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// The languages whose tools have been seen to work.
static PROVEN: Mutex<Vec<&str>> = Mutex::new(Vec::new());

/// The source does not build.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CompileError(pub Diagnostic);

/// A source that has compiled, with the command that runs it.
pub struct Built {
    pub source: Source,
    pub command: Vec<OsString>,
    /// For Java: the command with the stack that a JVM has by default.
    pub plain_command: Option<Vec<OsString>>,
    /// The compiler's warnings, as lines to show.
    pub warnings: Vec<String>,
}

/// Builds `path` in the empty `folder`.
pub fn build(
    path: &Path,
    language: &'static Language,
    reach: Reach<'_>,
    workspace: &Workspace,
    folder: &Path,
    heap: u64,
) -> Result<Built> {
    let source = Source::copy(&text::read(path)?, path, language, folder, reach)?;
    Compiler::new(language, workspace, folder)?.build(source, heap)
}

/// Fails unless a trivial program in this language can be built and run. If it cannot, no failure
/// of a solution says anything about that solution.
pub fn check_tools(language: &'static Language, workspace: &Workspace, heap: u64) -> Result<()> {
    let mut proven = PROVEN.lock().unwrap_or_else(PoisonError::into_inner);
    if proven.contains(&language.name) {
        return Ok(());
    }
    let folder = workspace.new_folder()?;
    let compiler = Compiler::new(language, workspace, &folder.path)?;
    let name = Path::new("trivial").with_extension(language.extensions[0]);
    let source = Source::copy(
        language.trivial_program,
        &name,
        language,
        &folder.path,
        Reach { is_own: &|_| false, is_confined: true },
    )?;
    let tried = compiler.build(source, heap).and_then(|built| {
        let run_folder = workspace.new_folder()?;
        start(&workspace.solution(built.command, &run_folder.path, &compiler.needs), workspace)
    });
    let cause = match tried {
        Ok(run) if run.ending == Ending::Success && run.output.text.trim() == "ok" => {
            proven.push(language.name);
            return Ok(());
        }
        Ok(run) => Diagnostic {
            detail: excerpt::of_stderr(&format!("{}{}", run.output.text, run.stderr)),
            ..Diagnostic::new("does not run")
        },
        Err(error) => error.downcast().map_or_else(Diagnostic::from, |CompileError(cause)| cause),
    };
    let program = shown(&compiler.command[0]);
    let tool = &language.compiler;
    let mut hint = format!(
        "this is not the solution's fault: check your flags, install {}, or name another in the variable {}",
        tool.install, tool.variable
    );
    if workspace.is_confined {
        hint += "; if it fails only because it is confined, give --unconfined";
    }
    bail!(Diagnostic {
        message: format!("with {program}, even a trivial program fails: {}", cause.message),
        hint: Some(hint),
        ..cause
    })
}

struct Compiler<'a> {
    language: &'static Language,
    /// The program, with any arguments that the user gave with it.
    command: Vec<OsString>,
    /// What it needs to read: its tools, and the folder of the build.
    needs: Vec<PathBuf>,
    workspace: &'a Workspace,
    folder: &'a Path,
}

impl<'a> Compiler<'a> {
    fn new(
        language: &'static Language,
        workspace: &'a Workspace,
        folder: &'a Path,
    ) -> Result<Self> {
        let toolchain = Toolchain::of(language, workspace)?;
        let mut needs = toolchain.paths;
        needs.push(folder.to_owned());
        Ok(Self { language, command: toolchain.compiler, needs, workspace, folder })
    }

    fn build(&self, mut source: Source, heap: u64) -> Result<Built> {
        let [current, older @ ..] = self.language.dialects else { bail!("there is no dialect") };
        let first = self.compile(current, &source, files_of(&source))?;
        let has_built = first.ending == Ending::Success;
        let objection = if has_built {
            let Some(risk) = self.risk_in(&first, &source) else {
                return self.finish(source, &first, heap);
            };
            risk
        } else {
            format!("with a current compiler it {}", errors(&first, &source).message)
        };

        let mut files = files_of(&source);
        if self.language.target == Target::C {
            files = hdu::wrap(&source, self.folder, self.is_clang()?)?;
        }
        let mut failures = Vec::new();
        for dialect in older {
            let run = self.compile(dialect, &source, files.clone())?;
            if run.ending == Ending::Success {
                source.notes.push(format!("built as {}; {objection}", dialect.name));
                return self.finish(source, &run, heap);
            }
            failures.push(run);
        }
        if has_built {
            source.notes.push(objection);
            let run = self.compile(current, &source, files_of(&source))?;
            return self.finish(source, &run, heap);
        }
        // What the most lenient build still refuses is surely wrong. An error that lies in our own
        // files would only confuse.
        failures.retain(|run| !errors(run, &source).message.contains("ignatius-wrapper"));
        let count_errors = |run: &&Run| run.stderr.lines().filter(|it| is_error(it)).count();
        let mut error = errors(failures.iter().min_by_key(count_errors).unwrap_or(&first), &source);
        let is_cpp = source.code.contains("namespace std")
            || source.system_headers.iter().any(|name| !name.contains('.'));
        if self.language.name == "C" && is_cpp {
            error =
                error.with_hint("this looks like C++, and a .c file is built as C: name it .cpp");
        }
        let was_denied = source.lacks_a_part || confinement::hint_for(&first.stderr).is_some();
        if self.workspace.is_confined && was_denied {
            error = error.with_hint(confinement::HINT);
        }
        bail!(CompileError(error))
    }

    /// What a build warns of that an older compiler would have let work.
    fn risk_in(&self, run: &Run, source: &Source) -> Option<String> {
        let risk = self.language.risk.as_ref()?;
        let line = run.stderr.lines().find(|line| line.contains(risk.warning))?;
        let line = clipped(&source.in_users_terms(line));
        Some(format!(
            "{}, so with a current compiler it may crash or never end: {line}",
            risk.meaning
        ))
    }

    fn is_clang(&self) -> Result<bool> {
        let command = [&self.command[..], &["--version".into()]].concat();
        Ok(self.start(command)?.output.text.contains("clang"))
    }

    fn compile(&self, dialect: &Dialect, source: &Source, files: Vec<String>) -> Result<Run> {
        let language = self.language;
        let mut command = self.command.clone();
        command.extend(language.flags.iter().chain(dialect.flags).map(OsString::from));
        command.extend(language.flag_variables.iter().flat_map(|variable| flags_in(variable)));
        if let (Target::Rust, Some(name), [library]) =
            (language.target, &source.name, &source.units[..])
        {
            let run = self.compile_library(&mut command, name, library)?;
            if run.ending != Ending::Success {
                return Ok(run);
            }
        }
        // These come after the system's folders, so that no header hides one of the library's.
        command.extend(source.header_folders.iter().map(|it| format!("-idirafter./{it}").into()));
        command.extend(files.into_iter().map(OsString::from));
        if self.workspace.is_confined && source.code.contains("tmpfile") {
            let name = format!("ignatius-tmpfile.{}", language.extensions[0]);
            text::write(&self.folder.join(&name), include_str!("tmpfile.c"))?;
            command.push(name.into());
        }
        if matches!(language.target, Target::C | Target::Rust) {
            command.extend(["-o".into(), executable_name().into()]);
        }
        command.extend(language.link_flags.concat().into_iter().map(OsString::from));
        self.run(command)
    }

    /// Builds a Cargo package's library, and adds to `command` what links a program with it.
    fn compile_library(&self, command: &mut Vec<OsString>, name: &str, file: &str) -> Result<Run> {
        let mut crate_type = "--crate-type=rlib";
        let mut output = "libpart.rlib";
        // rustc moves an rlib between two folders, which Landlock forbids before Linux 5.19.
        if self.workspace.is_confined {
            crate_type = "--crate-type=dylib";
            output = "libpart.so";
            command.extend(["-Cprefer-dynamic", "-Crpath"].map(OsString::from));
        }
        let flags = [crate_type, "--crate-name", name, "-o", output, &argument(file)];
        let run = self.run([&command[..], &flags.map(OsString::from)].concat())?;
        command.push(format!("--extern={name}={output}").into());
        Ok(run)
    }

    /// Runs the compiler. It is the source's fault if that passes a limit.
    fn run(&self, command: Vec<OsString>) -> Result<Run> {
        let run = self.start(command)?;
        let message = match run.ending {
            Ending::Success | Ending::Failure { .. } => return Ok(run),
            Ending::MemoryLimit => "makes the compiler need more than 2 GiB of memory",
            Ending::OutputLimit => "makes the compiler write more than 1 GiB",
            Ending::ProcessLimit => "makes the compiler start too many processes",
            Ending::CpuTimeLimit | Ending::WallTimeLimit => "takes too long to compile",
        };
        bail!(CompileError(Diagnostic::new(message)))
    }

    fn start(&self, command: Vec<OsString>) -> Result<Run> {
        start(&self.workspace.compiler(command, self.folder, &self.needs), self.workspace)
    }

    fn finish(&self, mut source: Source, run: &Run, heap: u64) -> Result<Built> {
        let mut plain_command = None;
        let command = match self.language.target {
            Target::C | Target::Rust => {
                let program = self.folder.join(executable_name());
                if !program.exists() {
                    bail!(CompileError(Diagnostic::new("gives no executable")));
                }
                vec![program.into()]
            }
            Target::Python => {
                let mut command = self.command.clone();
                command.push(self.folder.join(&source.copy).into());
                command
            }
            Target::JavaClasses => {
                let Some(class) = source.name.clone() else {
                    bail!(CompileError(Diagnostic::new("has no class with a `main` method")));
                };
                if class != "Main" {
                    let class = shown(&class);
                    let note =
                        format!("HDU wants the class `Main`, in no package, and not `{class}`");
                    source.notes.push(note);
                }
                plain_command = Some(self.java_command(&class, heap, PLAIN_JAVA_STACK)?);
                self.java_command(&class, heap, LARGE_JAVA_STACK)?
            }
        };
        let is_warning = |line: &str| is_message(line) && line.contains("warning:");
        let warnings = excerpt::quoted(&messages_from(run, &source, is_warning));
        Ok(Built { source, command, plain_command, warnings })
    }

    fn java_command(&self, class: &str, heap: u64, stack: &str) -> Result<Vec<OsString>> {
        // The runtime must be as new as the compiler, so the one beside it is the first choice.
        let beside = find_program(Path::new(&self.command[0]).with_file_name("java").as_os_str());
        let mut command = match beside {
            Some(java) if env::var_os(JAVA_RUNTIME.variable).is_none() => vec![java.into()],
            _ => locate(&JAVA_RUNTIME, self.language)?,
        };
        command.extend(JAVA_RUNTIME_FLAGS.map(OsString::from));
        // It runs beside its classes. The full path may have letters that Java cannot read.
        let classes = Path::new("..").join(self.folder.file_name().unwrap_or_default());
        command.extend(["-cp".into(), classes.into()]);
        command.extend([format!("-Xmx{}k", heap >> 10).into(), stack.into(), class.into()]);
        Ok(command)
    }
}

/// The files that the compiler is given. It finds the other parts itself.
fn files_of(source: &Source) -> Vec<String> {
    let units = source.units.iter().filter(|_| source.language.target == Target::C);
    [&source.copy].into_iter().chain(units).map(|file| argument(file)).collect()
}

/// A student's name for a file or a folder must not pass for a flag.
fn argument(file: &str) -> String {
    if file.starts_with(char::is_alphanumeric) { file.to_owned() } else { format!("./{file}") }
}

fn start(program: &Program, workspace: &Workspace) -> Result<Run> {
    let command = &program.command;
    log::debug!("run: {}", Vec::from_iter(command.iter().map(|word| quote(word))).join(" "));
    workspace
        .launch(program, Limits::for_compiler(), None)?
        .with_context(|| format!("cannot start {}", shown(&command[0])))
}

fn executable_name() -> String {
    format!("program{}", env::consts::EXE_SUFFIX)
}

/// Compilers indent the lines that they quote from a source.
fn is_message(line: &str) -> bool {
    // `cc1` warns of our own flags, which not every version of GCC knows for C.
    !line.starts_with([' ', '\t']) && !line.starts_with("cc1: warning")
}

fn is_error(line: &str) -> bool {
    let signs = ["error:", "Error:", "error[", "undefined reference"];
    is_message(line) && signs.iter().any(|sign| line.contains(sign))
}

/// A compiler's lines from the first that `is_wanted`. That is asked before the user's path is put
/// in, as a path may hold any word.
fn messages_from(run: &Run, source: &Source, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let lines = run.stderr.lines().chain(run.output.text.lines());
    let wanted = lines.skip_while(|line| !is_wanted(line)).filter(|line| !line.trim().is_empty());
    wanted.map(|line| source.in_users_terms(line)).collect()
}

fn errors(run: &Run, source: &Source) -> Diagnostic {
    let mut detail = excerpt::quoted(&messages_from(run, source, is_error));
    let message = match detail.first() {
        Some(line) => format!("does not compile: {}", line.trim_start_matches("| ")),
        None => "does not compile".to_owned(),
    };
    // Python names the error last.
    if detail.len() <= 1 {
        detail = excerpt::of_stderr(&messages_from(run, source, |_| true).join("\n"));
    }
    Diagnostic { detail, ..Diagnostic::new(message) }
}

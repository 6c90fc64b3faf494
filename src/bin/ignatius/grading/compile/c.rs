//! Building C and C++. A program is built alone. If the linker then misses a name, it is given the
//! other sources in an archive, and takes from that what it needs.

use super::compiler::{Compiler, executable_name};
use super::hdu;
use super::source::Source;
use super::table::{Dialect, Language};
use super::text::{self, included};
use crate::disk;
use crate::sandbox::launcher::Run;
use crate::sandbox::limits::Limits;
use crate::sys::process::LINK_FLAGS;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::time::Duration;

/// The headers in this folder lead to those of its own that a program names in angle brackets.
const ALIASES: &str = "ignatius-aliases";

/// Most programs need none of the files around them, so nothing is copied until it may be needed.
pub struct Build<'a> {
    compiler: &'a Compiler<'a>,
    /// All the code, less that of other programs.
    code: String,
    /// The flags that name the folders of its headers.
    flags: Vec<String>,
    /// The copies of the sources that may be linked. This is `None` until the parts are copied.
    units: Option<Vec<String>>,
}

impl<'a> Build<'a> {
    pub fn new(compiler: &'a Compiler<'a>, source: &mut Source) -> Result<Self> {
        let code = source.text.clone();
        let mut build = Self { compiler, code, flags: Vec::new(), units: None };
        let includes = String::from_iter(source.text.lines().filter_map(included)).to_lowercase();
        let names = HashSet::<&str>::from_iter(includes.split(['<', '>', '"', '/']));
        let is_named = |name: &str| names.contains(&*name.to_lowercase());
        let has_angles_only =
            source.text.lines().filter_map(included).all(|it| it.starts_with('<'));
        if source.note_parts(is_named) || !has_angles_only {
            build.copy(source)?;
        }
        if text::with_standard_formats(&source.text) != source.text {
            source.notes.push("`%I64d` is for Windows alone; we read it as `%lld`".to_owned());
        }
        Ok(build)
    }

    fn copy(&mut self, source: &mut Source) -> Result<()> {
        source.copy_parts();
        let mut units = Vec::new();
        for part in source.project.parts.iter().filter(|part| source.language.takes(part)) {
            let text = text::read(part).unwrap_or_default();
            let is_source = Language::of(part).is_some();
            if is_source && (!source.project.may_link(part) || text::surely_has_main(&text)) {
                continue;
            }
            self.code += &format!("\n{text}");
            units.extend(is_source.then_some(part));
        }
        // Of two sources that define a name, the linker takes the first. That should be the one
        // that is named like a header, and not an old copy of it.
        let has_header = |stem: &str| self.code.contains(&format!("{stem}.h"));
        units.sort_by_cached_key(|it| {
            !has_header(&it.file_stem().unwrap_or_default().to_string_lossy())
        });
        self.units = Some(units.iter().map(|unit| source.copy_of(unit)).collect());
        let includes = HashSet::<&str>::from_iter(self.code.lines().filter_map(included));
        for copy in source.project.parts.iter().map(|part| source.copy_of(part)) {
            for include in &includes {
                let flag = offer(&copy, include, source)?;
                self.flags.extend(flag.filter(|flag| !self.flags.contains(flag)));
            }
        }
        Ok(())
    }

    pub fn attempt(&mut self, dialect: &Dialect, source: &mut Source) -> Result<Run> {
        let mut run = self.link(dialect, source, None)?;
        if !lacks_a_name(&run) || lacks_main(&run) {
            return Ok(run);
        }
        if self.units.is_none() {
            self.copy(source)?;
        }
        let units = self.units.as_deref().unwrap_or_default();
        // `g++ *.c *.cpp` builds a `.c` as C++, while a project with `extern "C"` builds it as C.
        let has_c = !source.language.is_c() && units.iter().any(|unit| unit.ends_with(".c"));
        for is_c_as_c in [false, true] {
            if !units.is_empty() && !run.has_succeeded() && (has_c || !is_c_as_c) {
                run = self.link_units(dialect, source, is_c_as_c)?;
            }
        }
        if run.has_succeeded() && !source.notes.iter().any(|note| note.starts_with("it needs")) {
            source.notes.push("it needs another source, but HDU takes only one file".to_owned());
        }
        Ok(run)
    }

    /// A unit that does not compile is left out, as the program may not need it. If the link then
    /// fails, that unit's errors are the likely cause, and come first.
    fn link_units(&self, dialect: &Dialect, source: &Source, is_c_as_c: bool) -> Result<Run> {
        const ARCHIVE: &str = "parts.a";
        let archiver = self.compiler.ask("-print-prog-name=ar")?;
        let mut pack = vec![archiver.trim().into(), "qcs".into(), ARCHIVE.into()];
        let mut errors = String::new();
        let mut warnings = String::new();
        let mut time = Duration::ZERO;
        for (number, unit) in self.units.iter().flatten().enumerate() {
            let object = format!("{number}.o");
            let mut arguments = vec!["-c".to_owned(), format!("-o{object}")];
            arguments.extend((is_c_as_c && unit.ends_with(".c")).then(|| "-xc".to_owned()));
            arguments.extend(self.arguments(dialect, source, Some(unit))?);
            let run = self.compiler.compile(dialect, &arguments)?;
            if run.has_succeeded() {
                pack.push(object.into());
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
        ensure!(
            self.compiler.run(pack)?.has_succeeded(),
            "`ar` cannot make an archive of its parts"
        );
        let mut run = self.link(dialect, source, Some(ARCHIVE))?;
        run.stderr =
            if run.has_succeeded() { run.stderr + &warnings } else { errors + &run.stderr };
        Ok(run)
    }

    fn link(&self, dialect: &Dialect, source: &Source, archive: Option<&str>) -> Result<Run> {
        let mut arguments = self.arguments(dialect, source, None)?;
        if self.compiler.workspace.is_confined && self.code.contains("tmpfile") {
            let name = format!("ignatius-tmpfile.{}", source.language.extensions[0]);
            source.write(&name, include_str!("tmpfile.c"))?;
            arguments.push(name);
        }
        arguments.push(format!("-o{}", executable_name()));
        arguments.extend(archive.iter().chain(&["-lm"]).chain(LINK_FLAGS).map(|it| it.to_string()));
        self.compiler.compile(dialect, &arguments)
    }

    /// The arguments that compile one `unit`, or else the program.
    fn arguments(
        &self,
        dialect: &Dialect,
        source: &Source,
        unit: Option<&str>,
    ) -> Result<Vec<String>> {
        let mut arguments = self.flags.clone();
        if dialect.is_current() {
            arguments.push(unit.unwrap_or(&source.copy).to_owned());
        } else {
            arguments.extend(hdu::wrap(self.compiler, source, &self.code, unit)?);
        }
        // Unconfined, it finds whatever else it names. Confined, it is told that it may not.
        arguments.push(format!("-idirafter{}", source.home.display()));
        Ok(arguments)
    }
}

/// If `include` could mean `copy`, this gives the flag with which the compiler will find it. A name
/// in quotes may be in any letter case, as on HDU, and comes before the system's headers.
fn offer(copy: &str, include: &str, source: &Source) -> Result<Option<String>> {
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
    if disk::is_absent(&source.folder.join(&alias)) && alias != copy {
        let way_up = "../".repeat(alias.matches('/').count());
        source.write(&alias, &format!("#include \"{way_up}{copy}\"\n"))?;
    }
    Ok(Some(format!("{}{folder}", if is_quoted { "-iquote" } else { "-idirafter" })))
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

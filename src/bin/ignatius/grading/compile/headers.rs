//! Which files the compiler reads for a source of C or C++.
//!
//! A compiler first looks beside the file that has the `#include`. After that it finds our alias,
//! which leads to the one file of the project that fits. The compiler then says what it has read, so
//! a file that it has not read changes nothing.

use super::compiler::Compiler;
use super::doubt;
use super::source::{ANGLED, QUOTED, Source};
use super::table::Language;
use super::text::{self, included};
use crate::console::{Diagnostic, shown};
use crate::sys;
use anyhow::Result;
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

/// A translation unit: a source with all that it includes of its project.
pub struct Unit {
    pub copy: String,
    pub includes: Vec<PathBuf>,
    /// Its own text, and that of those files.
    pub text: String,
    /// This is set if several headers fit one of its includes.
    pub doubt: Option<Diagnostic>,
}

impl Unit {
    pub fn of(copy: &str, compiler: &Compiler<'_>, source: &Source) -> Result<Self> {
        let text_of = |copy: &str| text::read(&source.folder.join(copy)).unwrap_or_default();
        let mut unit =
            Self { copy: copy.to_owned(), includes: Vec::new(), text: text_of(copy), doubt: None };
        if !source.are_parts_copied {
            return Ok(unit);
        }
        // With `-MG`, a header that only HDU has does not end the list.
        let arguments = ["-M", "-MG", copy].map(str::to_owned);
        let run = compiler.compile(&[&search_flags(source)[..], &arguments].concat())?;
        let mut files = files_in_rule(&run.output.text);
        files.retain(|file| file.is_relative() && file != Path::new(copy));
        for part in &source.project.parts {
            let copy = source.copy_of(part);
            let with_own_separators = PathBuf::from_iter(Path::new(&copy));
            if files.iter().any(|file| sys::is_same_name(file, &with_own_separators)) {
                unit.text += &format!("\n{}", text_of(&copy));
                unit.includes.push(part.clone());
            }
        }
        for alias in files.iter().filter_map(|file| Alias::at(file)) {
            let fitting = alias.fitting(&source.project.parts);
            if !are_one_header(&fitting) {
                let how = format!("fit the include of {}", shown(&alias.name));
                unit.doubt.get_or_insert(doubt::rivals(&source.names_of(&fitting), &how));
            }
        }
        Ok(unit)
    }
}

/// The flags with which the compiler finds the aliases. A name in quotes comes before the system's
/// headers, and one in angle brackets after them.
pub fn search_flags(source: &Source) -> Vec<String> {
    let mut flags =
        vec![format!("-iquote{QUOTED}"), "-iquote.".to_owned(), format!("-idirafter{ANGLED}")];
    // Unconfined, it finds whatever else it names. Confined, it is told that it may not.
    if source.project.is_alone {
        flags.push(format!("-idirafter{}", source.home.display()));
    }
    flags
}

/// Whether the program's own text may lead the compiler to one of its parts.
pub fn may_include_a_part(source: &Source) -> bool {
    let includes = BTreeSet::from_iter(source.text.lines().filter_map(included));
    includes.into_iter().any(|include| {
        let alias = Alias::of(include).filter(|alias| alias.folder == ANGLED);
        alias.is_none_or(|alias| !alias.fitting(&source.project.parts).is_empty())
    })
}

/// Copies the parts, and writes an alias for each include that one of them fits.
pub fn copy_parts(language: &Language, source: &mut Source) -> Result<()> {
    source.copy_parts(language);
    let mut aliases =
        BTreeSet::from_iter(source.text.lines().filter_map(included).flat_map(Alias::of));
    // This keeps the work from growing with the parts times the includes.
    let mut parts_by_name: HashMap<OsString, Vec<PathBuf>> = HashMap::new();
    for part in &source.project.parts {
        parts_by_name.entry(lower_case_name(part)).or_default().push(part.clone());
        if language.takes(part) {
            let text = text::read(part).unwrap_or_default();
            aliases.extend(text.lines().filter_map(included).flat_map(Alias::of));
        }
    }
    for alias in aliases {
        let Some(namesakes) = parts_by_name.get(&lower_case_name(&alias.name)) else { continue };
        let fitting = alias.fitting(namesakes);
        let [nearest, others @ ..] = &fitting[..] else { continue };
        let path = source.folder.join(alias.folder).join(&alias.name);
        if !are_one_header(&fitting) {
            // The compiler will say whether it comes here.
            text::write(&path, "")?;
            continue;
        }
        let forward = format!("#include \"{}\"\n", source.copy_of(nearest));
        text::write(&path, &forward)?;
        // To `#pragma once`, a second copy would be another header.
        for other in others {
            text::write(&source.folder.join(source.copy_of(other)), &forward)?;
        }
    }
    Ok(())
}

/// What one `#include` names.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Alias {
    folder: &'static str,
    name: PathBuf,
}

impl Alias {
    /// A macro has none, nor has a name that begins at the top or leads upwards.
    fn of(include: &str) -> Option<Self> {
        let folder = match include.chars().next()? {
            '"' => QUOTED,
            '<' => ANGLED,
            _ => return None,
        };
        let name = Path::new(include.trim_matches(['<', '>', '"']));
        let name = name.strip_prefix(".").unwrap_or(name);
        let leads_down = name.components().all(|step| matches!(step, Component::Normal(_)));
        leads_down.then(|| Self { folder, name: name.to_owned() })
    }

    /// The alias that lies at this path of the build, if one does.
    fn at(file: &Path) -> Option<Self> {
        let folder = [QUOTED, ANGLED].into_iter().find(|folder| file.starts_with(folder))?;
        Some(Self { folder, name: file.strip_prefix(folder).ok()?.to_owned() })
    }

    /// Those of `parts` that it could mean. A name in quotes may be in any letter case, as on HDU.
    fn fitting(&self, parts: &[PathBuf]) -> Vec<PathBuf> {
        let lower_case = |path: &Path| PathBuf::from(path.as_os_str().to_ascii_lowercase());
        let fits = |part: &&PathBuf| match self.folder {
            QUOTED => lower_case(part).ends_with(lower_case(&self.name)),
            _ => part.ends_with(&self.name),
        };
        parts.iter().filter(fits).cloned().collect()
    }
}

fn lower_case_name(path: &Path) -> OsString {
    path.file_name().unwrap_or_default().to_ascii_lowercase()
}

/// Whether it makes no difference which of these headers is read. Equal ones can still differ by
/// the files beside them that they include.
fn are_one_header(headers: &[PathBuf]) -> bool {
    let [first, others @ ..] = headers else { return true };
    if others.is_empty() {
        return true;
    }
    let Ok(text) = text::read(first) else { return false };
    let is_whole = text.lines().filter_map(included).all(|include| include.starts_with('<'));
    is_whole && others.iter().all(|other| text::read(other).is_ok_and(|other| other == text))
}

/// The paths in a rule for `make`, with no `.` or `..` in them.
fn files_in_rule(rule: &str) -> Vec<PathBuf> {
    const SPACE: &str = "\0";
    let rule = rule.replace("\\ ", SPACE).replace("\\#", "#").replace("$$", "$");
    let mut files = Vec::new();
    for word in rule.split_ascii_whitespace() {
        let mut file = PathBuf::new();
        for step in Path::new(&word.replace(SPACE, " ")).components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir => drop(file.pop()),
                _ => file.push(step),
            }
        }
        files.push(file);
    }
    files
}

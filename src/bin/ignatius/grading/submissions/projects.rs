//! Which files a program may see. That goes by the disk alone, so it is the same however the class
//! is named.

use super::programs::{has_program_of_its_name, is_program};
use super::sent::{Sent, is_built, is_from_a_tool, is_left_out};
use crate::corpus::find::walk;
use crate::corpus::layout::{Ignores, has_extension, is_passed_over, parent};
use crate::disk::{folder_of, real_path, unfollowed};
use crate::grading::compile::{Language, Project, Target, java, text};
use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

/// A search enters no further folder once it has met so many names. It may be in a home folder.
const MOST_NAMES: usize = 10_000;

/// Past so many files, a program that is named alone sees only those whose names it holds.
const MOST_FILES: usize = 1000;

/// C and Rust can include any file, but none that a student wrote is larger than this.
const LARGEST_DATA: u64 = 1 << 20;

/// A program that is named alone sees all the code of its project.
pub fn project_of_file(program: &Path) -> Project {
    let Some(language) = Language::of(program) else { return Project::default() };
    let text = text::read(program).unwrap_or_default().to_lowercase();
    let words: HashSet<_> =
        text.split(|it: char| !it.is_alphanumeric() && !"_-".contains(it)).collect();
    let is_named = |file: &Path| {
        words.contains(&*file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase())
    };
    let folders = [real_path(folder_of(program)), top_of_project(program)];
    let files = search(&folders, language, |_| true, is_named);
    project(program, files)
}

/// What is known of the folders that the entries of a class lie in.
#[derive(Default)]
pub struct Class {
    programs: usize,
    /// For the real path of each folder in a class, whether it is a student's.
    students: HashMap<PathBuf, bool>,
    /// The code that is nobody's, by the folder that was searched and the name of the language.
    shared: HashMap<(PathBuf, &'static str), Vec<Shared>>,
}

struct Shared {
    path: PathBuf,
    /// A loose `ann.h` beside the program `ann.cpp` is for that program alone.
    is_claimed: bool,
}

impl Class {
    pub fn of(entries: &[Sent]) -> Self {
        let mut class = Self::default();
        for sent in entries {
            let has_work = !sent.programs.is_empty() || sent.files.iter().any(|it| is_built(it));
            class.students.insert(real_path(&sent.entry), has_work);
            class.programs += sent.programs.len();
        }
        class
    }

    /// The project of a `program` that is the entry of `sent`, or lies in it.
    pub fn project(&mut self, program: &Path, sent: &Sent) -> Project {
        let entry = &sent.entry;
        let is_only = self.programs == 1 && !sent.programs.is_empty();
        let Some(language) = Language::of(program) else { return Project::default() };
        let takes_data = matches!(language.target, Target::C | Target::Rust);
        let folder = real_path(entry);
        let mut parts = Vec::new();
        for file in sent.files.iter().filter(|_| program != entry) {
            let path = folder.join(file.strip_prefix(entry).unwrap_or(file));
            let is_small = || path.metadata().is_ok_and(|it| it.len() <= LARGEST_DATA);
            if (language.takes(&path) || (takes_data && is_small())) && stays_in(&path, &folder) {
                parts.push(path);
            }
        }
        // The "class" may be one student's project, whose `src` has an `include` beside it.
        let class = real_path(folder_of(entry));
        let top = top_of_project(program);
        if !class.starts_with(&top) {
            return project(program, parts);
        }
        let mut loose_parts = HashSet::new();
        for file in self.shared(&class, if is_only { &top } else { &class }, language) {
            if !file.is_claimed || file.path.file_stem() == program.file_stem() {
                loose_parts.insert(file.path.clone());
            }
        }
        parts.extend(loose_parts.iter().cloned());
        Project { loose_parts: (!is_only).then_some(loose_parts), ..project(program, parts) }
    }

    fn shared(&mut self, class: &Path, top: &Path, language: &'static Language) -> &[Shared] {
        self.shared.entry((top.to_owned(), language.name)).or_insert_with(|| {
            let is_open = |folder: &Path| self.students.get(folder) != Some(&true);
            let mut shared = Vec::new();
            for path in search(&[class.to_owned(), top.to_owned()], language, is_open, |_| true) {
                let real = real_path(&path);
                let entry = real.ancestors().skip(1).find(|it| it.parent() == Some(class));
                let is_a_students = entry.is_some_and(|entry| {
                    let holds_work =
                        || walk(entry).any(|it| is_program(it.path()) || is_built(it.path()));
                    *self.students.entry(entry.to_owned()).or_insert_with(holds_work)
                });
                if !is_a_students && !is_program(&real) {
                    shared.push(Shared { is_claimed: has_program_of_its_name(&real), path });
                }
            }
            shared
        })
    }
}

/// The real path of the folder that holds all the code of a program, as its layout shows.
fn top_of_project(program: &Path) -> PathBuf {
    let folder = real_path(folder_of(program));
    if has_extension(program, "java") {
        return java::root_of(&text::read(program).unwrap_or_default(), &folder);
    }
    for step in folder.ancestors().take(3).filter(|_| has_extension(program, "rs")) {
        let is_cargos = ["src", "examples"].iter().any(|name| step.ends_with(name));
        if is_cargos && step.with_file_name("Cargo.toml").exists() {
            return parent(step).to_owned();
        }
    }
    let mut top = folder.as_path();
    while has_extension(program, "py")
        && top.parent().is_some()
        && top.with_file_name("__init__.py").exists()
    {
        top = parent(top);
    }
    if ["src", "source", "app", "src/bin"].iter().any(|name| top.ends_with(name)) {
        top = parent(top);
    }
    top.to_owned()
}

/// The code in these `folders` and below them. The last of them holds the others, and the nearest
/// to the first are read first.
fn search(
    folders: &[PathBuf; 2],
    language: &Language,
    may_enter: impl Fn(&Path) -> bool,
    is_named: impl Fn(&Path) -> bool,
) -> Vec<PathBuf> {
    let mut ignores = Ignores::default();
    let mut waiting = VecDeque::from(folders.clone());
    let mut entered = HashSet::new();
    let mut files = Vec::new();
    let mut names = 0;
    while names < MOST_NAMES
        && let Some(folder) = waiting.pop_front()
    {
        if !entered.insert(folder.clone())
            || (!folders.contains(&folder) && is_from_a_tool(&folder))
        {
            continue;
        }
        let mut below = Vec::new();
        let mut code = Vec::new();
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            names += 1;
            let name = entry.file_name();
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            if !is_passed_over(&name) && (is_folder || language.takes(name.as_ref())) {
                if is_folder { below.push(name) } else { code.push(name) }
            }
        }
        if files.len() + code.len() > MOST_FILES {
            code.retain(|name| is_named(name.as_ref()));
        }
        below.sort();
        let below = below.iter().map(|name| folder.join(name));
        waiting.extend(below.filter(|it| may_enter(it) && !is_left_out(it, true, &mut ignores)));
        let code = code.iter().map(|name| folder.join(name));
        files.extend(
            code.filter(|it| stays_in(it, &folders[1]) && !is_left_out(it, false, &mut ignores)),
        );
    }
    files
}

/// A link must not bring in a file from elsewhere, which a confined build could not read itself.
fn stays_in(file: &Path, folder: &Path) -> bool {
    file.is_file() && (!file.is_symlink() || real_path(file).starts_with(folder))
}

/// The project of a program that may be linked with all these parts.
fn project(program: &Path, mut parts: Vec<PathBuf>) -> Project {
    let own = unfollowed(program);
    parts.retain(|part| *part != own);
    parts.sort_by_cached_key(|part| {
        let steps_up = own.ancestors().position(|folder| part.starts_with(folder));
        (steps_up, part.iter().count(), part.with_extension(""), part.clone())
    });
    parts.dedup();
    let mut top = top_of_project(program);
    while parts.iter().any(|part| !part.starts_with(&top)) && top.pop() {}
    // To Python, the name of that folder may be the name of a package.
    if has_extension(program, "py") {
        top.pop();
    }
    Project { top, parts, loose_parts: None }
}

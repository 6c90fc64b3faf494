//! Whether a source is a program, which is to say that it has an entry point. In doubt the answer is
//! yes: a row too many harms nobody, and a row too few costs a student their mark.

use crate::grading::compile::text::{included, may_have_main, read, skip_text, tokens};
use crate::grading::compile::{Language, Target, is_header, java};
use std::collections::HashSet;
use std::path::Path;

/// We put this line after a source. If a comment, a text or a bracket swallows it, that was never
/// closed, and may hide the entry point too.
const END: &str = "$";

/// Python's modules often end in a constant that one of these makes.
const CONSTRUCTORS: [&str; 7] = ["dict", "float", "int", "list", "namedtuple", "range", "set"];

/// A source that cannot be read or parsed counts, so that it gets a row that says so.
pub fn is_program(path: &Path) -> bool {
    let Some(language) = Language::of(path) else { return false };
    let Ok(text) = read(path) else { return true };
    match language.target {
        Target::Python => has_entry_point(&text),
        _ if tokens(&format!("{text}\n\n{END}")).last() != Some(&END) => true,
        Target::C => has_main_or_includes_one(text, path),
        Target::JavaClasses => java::has_main(&text),
        Target::Rust => tokens(&text).windows(3).any(|words| words == ["fn", "main", "("]),
    }
}

/// Whether a program lies beside `file`, and differs from it only in its ending.
pub fn has_program_of_its_name(file: &Path) -> bool {
    let mut namesakes = Language::all_extensions().map(|extension| file.with_extension(extension));
    namesakes.any(|it| it.is_file() && is_program(&it))
}

/// Each header is read once, however often it is included.
fn has_main_or_includes_one(text: String, path: &Path) -> bool {
    let mut seen = HashSet::new();
    let mut waiting = vec![(path.to_owned(), text)];
    while let Some((path, text)) = waiting.pop() {
        if may_have_main(&text) {
            return true;
        }
        for include in HashSet::<&str>::from_iter(text.lines().filter_map(included)) {
            let header = path.with_file_name(include.trim_matches(['<', '>', '"']));
            if is_header(&header) && header.canonicalize().is_ok_and(|real| seen.insert(real)) {
                waiting.extend(read(&header).map(|text| (header, text)));
            }
        }
    }
    false
}

/// Whether a statement at the top level is no import, definition, assignment or docstring, or is
/// one such as `status = main(sys.stdin)` after the last definition.
fn has_entry_point(text: &str) -> bool {
    let outline = outline_of(&format!("{text}\n\n{END}"));
    let Some(outline) = outline.strip_suffix(&format!("\n{END}")) else { return true };
    let mut has_late_call = false;
    for line in outline.lines().filter(|line| !line.starts_with([' ', '\t'])) {
        if ["def ", "class ", "async ", "@"].iter().any(|it| line.starts_with(it)) {
            has_late_call = false;
            continue;
        }
        for statement in line.split(';').map(str::trim) {
            match statement.split(|it| !is_in_word(it)).next().unwrap_or_default() {
                "if" | "for" | "while" | "with" | "try" => return true,
                "import" | "from" => {}
                _ if statement.contains(['=', ':']) => has_late_call |= has_call(statement),
                _ if statement.trim_matches(['"', ' ', 'r', 'u']).is_empty() => {}
                _ => return true,
            }
        }
    }
    has_late_call
}

fn has_call(statement: &str) -> bool {
    statement.match_indices('(').any(|(place, _)| {
        let before = statement[..place].trim_end();
        let name = before.rsplit(|it| !is_in_word(it)).next().unwrap_or_default();
        before.ends_with([')', ']']) || !(name.is_empty() || CONSTRUCTORS.contains(&name))
    })
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Python with each statement on one line, and with no comments. A text becomes `"`, and a `=`
/// or a `:` in brackets becomes a space.
fn outline_of(text: &str) -> String {
    let mut outline = String::new();
    let mut depth = 0_usize;
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let quotes = ["\"\"\"", "'''", "\"", "'"];
        rest = skip_text(rest, &quotes).unwrap_or(&rest[character.len_utf8()..]);
        depth = depth.saturating_sub(usize::from(")]}".contains(character)));
        match character {
            '#' => rest = &rest[rest.find(['\n', '\r']).unwrap_or(rest.len())..],
            '\\' => rest = rest.trim_start_matches(['\r', '\n']),
            '\n' | '\r' | '=' | ':' if depth > 0 => outline.push(' '),
            '\'' => outline.push('"'),
            '\r' => outline.push('\n'),
            _ => outline.push(character),
        }
        depth += usize::from("([{".contains(character));
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::has_entry_point;

    #[test]
    fn only_a_statement_that_acts_is_an_entry_point() {
        let module = "r'''A\nmain()'''\nimport a; from b import (\nc)  # main()\nN: int = 9 // 2\n\
            D = [\nf(1),\n]\nX = 1 + \\\n2\n@cache\ndef f(a=1): g(); h()\nclass A:\n  f()\n\r\n\
            FAR = (float('inf'), (0, 1))\n";
        assert!(!has_entry_point(module));
        for last in [
            "a = main()",
            "status: int = main(sys.stdin)\nis_done = True",
            "_ = list(map(solve, mazes))",
            "a = [1,\nmain()",
            "a = '''\nmain()",
            "main()",
            "if __name__ == '__main__':\n  f()",
            "import a; a.f(b=1)",
            "for a in b: c = 1",
        ] {
            assert!(has_entry_point(&format!("{module}{last}")), "{last}");
        }
    }
}

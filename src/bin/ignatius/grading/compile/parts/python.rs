//! The entry point and the parts of Python.

use super::{Part, Reference};
use crate::grading::compile::text::skip_text;
use std::path::{Path, PathBuf};

/// Python seeks modules beside the program. An editor adds the top of the project, and its `src`.
const ROOTS: [&str; 3] = [".", "..", "src"];

/// A statement less its comments and its texts, on one line.
#[derive(Default)]
struct Statement {
    code: String,
    is_top_level: bool,
    /// Whether it has a `=` or a `:` outside brackets, as an assignment or an annotation has.
    binds: bool,
}

/// Whether a statement at the top level is no import, definition, assignment or docstring.
pub fn has_entry_point(text: &str) -> bool {
    statements(text).iter().filter(|it| it.is_top_level).any(|statement| {
        let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
        let code = statement.code.trim();
        match code.split(|it| !is_in_word(it)).next().unwrap_or_default() {
            "import" | "from" | "def" | "class" | "async" => false,
            "if" | "for" | "while" | "with" | "try" => true,
            _ => {
                let is_docstring =
                    code.trim_matches(['"', ' ', 'r', 'u']).is_empty() && code.ends_with('"');
                !statement.binds && !is_docstring && !code.starts_with('@')
            }
        }
    })
}

fn statements(text: &str) -> Vec<Statement> {
    let mut all = Vec::new();
    let mut statement = Statement { is_top_level: true, ..Statement::default() };
    let mut depth = 0_usize;
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let mut after = &rest[character.len_utf8()..];
        match character {
            '#' => after = &rest[rest.find(['\n', '\r']).unwrap_or(rest.len())..],
            '"' | '\'' => {
                after = skip_text(rest, &["\"\"\"", "'''", "\"", "'"]).unwrap_or(after);
                statement.code.push('"');
            }
            '\\' => after = after.trim_start_matches(['\r', '\n']),
            '\n' | '\r' | ';' if depth == 0 => {
                let is_in_body =
                    statement.code.starts_with("def ") || statement.code.starts_with("class ");
                let is_top_level = match character {
                    ';' => statement.is_top_level && !is_in_body,
                    _ => !after.starts_with([' ', '\t']),
                };
                all.push(statement);
                statement = Statement { is_top_level, ..Statement::default() };
            }
            _ => {
                match character {
                    '(' | '[' | '{' => depth += 1,
                    ')' | ']' | '}' => depth = depth.saturating_sub(1),
                    '=' | ':' if depth == 0 => statement.binds = true,
                    _ => {}
                }
                statement.code.push(character);
            }
        }
        rest = after;
    }
    all.push(statement);
    all.retain(|statement| !statement.code.trim().is_empty());
    all
}

/// The modules that statements such as `import a.b, c` or `from .a import b` may mean.
pub(super) fn references(part: &Part) -> Vec<Reference> {
    let mut references = Vec::new();
    for statement in statements(&part.text) {
        let is_gap = |character: char| character.is_whitespace() || ",:()".contains(character);
        let words: Vec<_> = statement.code.split(is_gap).filter(|it| !it.is_empty()).collect();
        let package = words.iter().skip_while(|word| **word != "from").nth(1);
        let package = path_of(package.unwrap_or(&""), part);
        for word in words.iter().skip_while(|word| **word != "import").skip(1) {
            let module = package.join(path_of(word, part));
            for module in module.ancestors().filter(|it| it.file_name().is_some()) {
                for copy in [module.with_extension("py"), module.join("__init__.py")] {
                    let paths = ROOTS.iter().map(|root| Path::new(root).join(&copy)).collect();
                    references.push(Reference { paths, copy: Some(copy), is_unit: false });
                }
            }
        }
    }
    references
}

/// The path for a name such as `a.b`. Each dot in front of it leads up from `part`.
fn path_of(name: &str, part: &Part) -> PathBuf {
    let dots = name.len() - name.trim_start_matches('.').len();
    let start = part.copy.ancestors().nth(dots).filter(|_| dots > 0).unwrap_or(Path::new(""));
    // Only a name can be a step of the path, or a copy could land outside the build.
    let is_name = |step: &&str| step.chars().all(|it| it.is_alphanumeric() || it == '_');
    start.join(name.split('.').filter(is_name).collect::<PathBuf>())
}

#[cfg(test)]
mod tests {
    use super::has_entry_point;

    #[test]
    fn only_a_statement_that_acts_is_an_entry_point() {
        let module = "r'''A\nmain()'''\nimport a; from b import (\nc)  # main()\nN: int = 9 // 2\n\
            D = [\nf(1),\n]\nX = 1 + \\\n2\n@cache\ndef f(a=1): g(); h()\nclass A:\n  f()\n\r\n";
        assert!(!has_entry_point(module));
        for last in [
            "main()",
            "if __name__ == '__main__':\n  f()",
            "import a; a.f(b=1)",
            "for a in b: c = 1",
        ] {
            assert!(has_entry_point(&format!("{module}{last}")), "{last}");
        }
    }
}

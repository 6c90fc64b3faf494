//! The errors about a project whose files allow two readings. We take neither, because a wrong mark
//! is never noticed. Such a row is an `error`, and not a `compile_error`.

use crate::console::Diagnostic;

const REMEDY: &str =
    "if one of these files is left over, delete it, or name it in a .ignatiusignore file";

/// Each of these `files` could serve. `how` says for what, as in "define the same name".
pub fn rivals(files: &[String], how: &str) -> Diagnostic {
    let message = format!("{} {how}, and we cannot tell which is meant", listed(files));
    Diagnostic::new(message).with_hint(REMEDY)
}

/// The `broken` sources do not compile, and one of those that were `used` may be an old copy of them.
pub fn broken(broken: &[String], used: &[String], errors: Diagnostic) -> Diagnostic {
    let broken = listed(broken);
    let used = if used.is_empty() { "no other source".to_owned() } else { listed(used) };
    let message = format!("cannot compile {broken}, and yet the program builds with {used}");
    Diagnostic { detail: errors.detail, ..Diagnostic::new(message).with_hint(REMEDY) }
}

/// A program that is named alone may lie among hundreds of sources.
pub fn too_many(most: usize) -> Diagnostic {
    let message =
        format!("it does not build alone, and its project has more than {most} other sources");
    Diagnostic::new(message).with_hint(
        "move it into a folder with its own sources, or name the others in a .ignatiusignore file",
    )
}

fn listed(files: &[String]) -> String {
    match files {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => files.concat(),
    }
}

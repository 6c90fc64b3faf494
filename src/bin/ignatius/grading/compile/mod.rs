//! From a source file to a command that runs it.
//!
//! `source` copies a program and its parts into a scratch folder. The language's own tool then
//! finds what it needs among them, as `c`, `java`, `python` and `rust` tell it to. `dialects` tries
//! an older compiler's ways if the current ones fail.

mod c;
mod compiler;
mod dialects;
mod hdu;
pub mod java;
mod python;
mod rust;
mod source;
mod table;
pub mod text;
mod tools;

pub use compiler::{CompileError, Compiler};
pub use dialects::{Built, build, check_tools};
pub use source::Project;
pub use table::{
    EXECUTABLE_LIMITS, HEADER_EXTENSIONS, Language, Target, is_header, known_extensions,
};
pub use tools::{find_program, tools_of};

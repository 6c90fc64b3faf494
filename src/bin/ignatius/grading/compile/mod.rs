//! From a source file to a command that runs it.
//!
//! `source` copies a program and its parts into a scratch folder. The language's own tool then
//! finds what it needs among them, as `c`, `java`, `python` and `rust` tell it to. For C and C++,
//! `headers`, `objects` and `link` do that work. `dialects` tries an older compiler's ways if the
//! current ones fail. Where two files could serve, `doubt` words the error.

mod c;
mod compiler;
mod dialects;
mod doubt;
mod hdu;
mod headers;
pub mod java;
mod link;
mod objects;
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

//! From a source file to a command that runs it.

mod compiler;
mod hdu;
mod parts;
mod source;
mod table;
mod text;
mod tools;

pub use compiler::{Built, CompileError, build, check_tools};
pub use parts::{Reach, files_of, is_header, is_program, project_folder};
pub use table::{EXECUTABLE_LIMITS, Language, known_extensions};
pub use tools::{find_program, tools_of};

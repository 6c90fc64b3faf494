//! The judge's fixed words.

pub const TOTAL_BEFORE: &str = "It takes ";
pub const TOTAL_AFTER: &str = " seconds to reach the target position, let me show you the way.";
pub const UNREACHABLE: &str = "God please help our poor hero.";
pub const FIGHT: &str = "FIGHT AT ";
pub const FINISH: &str = "FINISH";

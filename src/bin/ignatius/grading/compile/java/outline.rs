//! What the text of a Java source declares.

use crate::grading::compile::text::tokens;
use std::path::{Path, PathBuf};

pub fn has_main(source: &str) -> bool {
    tokens(source).windows(3).any(|words| words == ["void", "main", "("])
}

/// A test needs a library that we do not have. An editor puts it beside the class that it tests.
pub fn is_test(source: &str) -> bool {
    let mut imports = source.lines().filter(|line| line.starts_with("import "));
    imports.any(|line| line.contains("junit.") || line.contains("testng."))
}

/// The name of the public class, which `javac` wants the file to have.
pub fn public_class(source: &str) -> Option<&str> {
    top_level_classes(source).into_iter().find(|class| class.is_public).map(|class| class.name)
}

pub struct Class<'a> {
    pub name: &'a str,
    is_public: bool,
}

pub fn top_level_classes(source: &str) -> Vec<Class<'_>> {
    let mut classes = Vec::new();
    let mut depth = 0_usize;
    let mut is_public = false;
    for words in tokens(source).windows(2) {
        match words[0] {
            "{" | "(" => depth += 1,
            "}" | ")" => depth = depth.saturating_sub(1),
            "public" if depth == 0 => is_public = true,
            "class" | "interface" | "enum" | "record" if depth == 0 => {
                classes.push(Class { name: words[1], is_public });
                is_public = false;
            }
            _ => {}
        }
    }
    classes
}

/// The package of a source, as the path of its folder.
pub fn package_of(source: &str) -> PathBuf {
    let tokens = tokens(source);
    let name = tokens.strip_prefix(&["package"]).unwrap_or_default();
    name.iter().take_while(|it| **it != ";").step_by(2).collect()
}

/// The folder that the packages begin in, for a source in `folder`. That is `folder` itself if its
/// name does not follow the package.
pub fn root_of(source: &str, folder: &Path) -> PathBuf {
    let package = package_of(source);
    let depth = if folder.ends_with(&package) { package.iter().count() } else { 0 };
    folder.ancestors().nth(depth).unwrap_or(folder).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_top_level_public_class_counts() {
        let source = r#"// public class A
            /* public class B { */ class C { public class D {} char c = '{'; String s = "\"{"; }
            @SuppressWarnings("public class E") public final class Hdu_1026 {}"#;
        assert_eq!(public_class(source), Some("Hdu_1026"));
        assert_eq!(public_class("class Main { public static class Node {} }"), None);
    }
}

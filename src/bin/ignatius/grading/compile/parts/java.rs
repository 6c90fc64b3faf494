//! The entry point and the parts of Java.
//!
//! Java ties the names of files and folders to those of classes and packages. People's files keep
//! to neither, so we read the names in the source.

use super::{LONGEST_PARAMETERS, Part, Reference};
use crate::grading::compile::text::tokens;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const KINDS_OF_CLASS: [&str; 4] = ["class", "interface", "enum", "record"];

/// The name of the public class, which `javac` wants the file to have.
pub fn public_class(source: &str) -> Option<String> {
    let mut depth = 0_usize;
    let mut is_public = false;
    for words in tokens(source).windows(2) {
        match words[0] {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            "public" => is_public |= depth == 0,
            _ if is_public && declares_class(words) => return Some(words[1].to_owned()),
            _ => {}
        }
    }
    None
}

fn declares_class(words: &[&str]) -> bool {
    KINDS_OF_CLASS.contains(&words[0]) && is_name(words[1])
}

fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first))
}

/// The full name of the class that declares a `main`, in a file with this `stem`. If several do,
/// one with the usual parameter wins, and then the one that is named like the file.
pub fn main_class(source: &str, stem: &str) -> Option<String> {
    let tokens = tokens(source);
    // For each brace that is open, this is the class whose body it opens, if it opens one.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut declared = None;
    let mut best = None;
    let mut best_rank = 0;
    for place in 0..tokens.len() {
        match &tokens[place..] {
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            [";", ..] => declared = None,
            ["void", "main", "(", rest @ ..] => {
                let Some(classes) = open.iter().copied().collect::<Option<Vec<_>>>() else {
                    continue;
                };
                // Since Java 21 a method needs no class around it.
                let name = if classes.is_empty() { stem.to_owned() } else { classes.join("$") };
                let parameters = rest.iter().take(LONGEST_PARAMETERS);
                let takes_words = parameters.take_while(|it| **it != ")").any(|it| *it == "String");
                let rank = 2 * u8::from(takes_words) + u8::from(name == stem);
                if best.is_none() || rank > best_rank {
                    best = Some(name);
                    best_rank = rank;
                }
            }
            words @ [_, name, ..] if declared.is_none() && declares_class(words) => {
                declared = Some(name)
            }
            _ => {}
        }
    }
    let name = best?;
    Some([package(&tokens), vec![&name]].concat().join("."))
}

/// The steps of the package that a source declares.
fn package<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let Some(rest) = tokens.strip_prefix(&["package"]) else { return Vec::new() };
    dotted_name(rest)
}

/// The steps of a name such as `a.b.C` at the start of `tokens`.
fn dotted_name<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let mut steps = Vec::new();
    for pair in tokens.chunks(2).take_while(|pair| is_name(pair[0])) {
        steps.push(pair[0]);
        if pair.get(1) != Some(&".") {
            break;
        }
    }
    steps
}

/// How many of the last folders of `folder` stand for the package of a source in it.
pub fn depth_in_packages(source: &str, folder: &Path) -> usize {
    let package = package(&tokens(source));
    if folder.ends_with(PathBuf::from_iter(&package)) { package.len() } else { 0 }
}

/// The classes that `part` names and does not declare. `folder` is that of the program.
pub(super) fn references(part: &Part, folder: &Path) -> Vec<Reference> {
    let tokens = tokens(&part.text);
    let own_package = PathBuf::from_iter(package(&tokens));
    let beside = part.path.with_file_name("");
    let root = beside.join("../".repeat(depth_in_packages(&part.text, &folder.join(&beside))));
    let mut classes = BTreeSet::new();
    // Any package that it spells out counts, in an import or before a class.
    let mut packages = BTreeSet::new();
    for (place, &token) in tokens.iter().enumerate() {
        if token.starts_with(char::is_uppercase) {
            classes.insert(token);
        } else if tokens[..place].last() != Some(&".") {
            let steps = dotted_name(&tokens[place..]).into_iter();
            packages.insert(PathBuf::from_iter(
                steps.take_while(|it| !it.starts_with(char::is_uppercase)),
            ));
        }
    }
    packages.retain(|it| it.file_name().is_some() && folder.join(&root).join(it).is_dir());
    for words in tokens.windows(2).filter(|words| declares_class(words)) {
        classes.remove(words[1]);
    }
    let mut references = Vec::new();
    for class in classes {
        let name = format!("{class}.java");
        let mut add = |path, copy| {
            references.push(Reference { paths: vec![path], copy: Some(copy), is_unit: false });
        };
        add(beside.join(&name), own_package.join(&name));
        for package in &packages {
            add(root.join(package).join(&name), package.join(&name));
        }
    }
    references
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_top_level_public_class_counts() {
        let source = r#"// public class A
            /* public class B { */ class C { public class D {} char c = '{'; String s = "\"{"; }
            @SuppressWarnings("public class E") public final class Hdu_1026 {}"#;
        assert_eq!(public_class(source).as_deref(), Some("Hdu_1026"));
        assert_eq!(public_class("class Main { public static class Node {} }"), None);
    }

    #[test]
    fn the_main_class_is_the_one_that_declares_main() {
        let main = "static void main(String[] a) {}";
        for (source, expected) in [
            (
                format!("class A {{ Object o = new Object() {{ void main() {{}} }}; {main} }}"),
                Some("A"),
            ),
            (format!("package a.b; class A {{ static class B {{ {main} }} }}"), Some("a.b.A$B")),
            (format!("class A {{ {main} }} class Main {{ {main} }}"), Some("Main")),
            (format!("class Main {{ void main(int n) {{}} }} class B {{ {main} }}"), Some("B")),
            ("void main() {}".to_owned(), Some("Main")),
            ("class A { void f() { B.main(null); } }".to_owned(), None),
        ] {
            assert_eq!(main_class(&source, "Main").as_deref(), expected, "{source}");
        }
    }
}

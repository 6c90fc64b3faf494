//! The wording of every refusal of an input.

use super::*;
use std::io::repeat;

#[test]
fn refusals() {
    let long_row = format!("1 200\n{}#{}\n", ".".repeat(100), ".".repeat(99));
    let long_title = "T".repeat(1025);
    let many_titles = "Title\n".repeat(11) + "1 1\n.";
    let inputs: &[&[u8]] = &[
        b"2 3\n...\n..\n",
        b"2 3\n...\n....\n",
        b"2 3\n..\n..\n..\n",
        b"3 3\n...\n...\n2 2\n..\n..\n",
        b"3 3\n...\n",
        b"1 1\n.\n2 2\n..\n..\n..\n",
        b"1 2\n..\n11\n",
        b"2 2\n.#\n..\n",
        b"2 2\n.S\n..\n",
        "1 3\n…\n".as_bytes(),
        "1 3\n\u{3000}.墙.\n".as_bytes(),
        b"1 2\n\".\",\".\"\n",
        b"1 2\n.\x1b[2J\xff\n",
        long_row.as_bytes(),
        b"0 5\n",
        b"1 1\n.\n0 0\n1 1\n.\n",
        b"-2 2\n",
        b"2 two\n",
        b"2x2\n..\n..\n",
        b"5",
        b"2000000000 2000000000\n",
        b"123456789012345678901234567890 2\n",
        b"10000 10000\n",
        b"1 1\n.\nSample Output\n",
        b"..X\n...\n",
        b"Sample Input\n",
        long_title.as_bytes(),
        many_titles.as_bytes(),
        b"2\n1 1\n.\n",
        b"1\n1 1\n.\n1 1\n.\n",
        b"1 1\n.\n\x1a\n1 1\n.\n",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"1\0 \x001\0\n\0.\0",
        b"<<<<<<< HEAD\n# mine\n=======\n# yours\n>>>>>>> other\n1 1\n.\n",
        b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n",
    ];
    let mut text = String::new();
    for input in inputs {
        let refusal = read(*input).unwrap_err();
        let input = ignatius::printable(&input[..input.len().min(40)]);
        let caret = " ".repeat(refusal.caret);
        text += &format!(
            "{input}\n  {refusal}\n  |{}\n  |{caret}^\n  {}\n\n",
            refusal.excerpt, refusal.hint
        );
    }
    insta::assert_snapshot!(text);
}

#[test]
fn endless_rubbish_is_refused() {
    for (start, byte, cause) in [
        ("", 0, "binary"),
        ("", b'a', "too long for a title"),
        ("", b'7', "too large"),
        ("2 2\n", b'.', "too long"),
    ] {
        let refusal = read(start.as_bytes().chain(repeat(byte))).unwrap_err();
        assert!(refusal.message.contains(cause), "{refusal}");
    }
}

#[test]
fn a_conflict_marker_is_named_wherever_it_stands() {
    let lines = ["Title", "# note", "2", "2 2", "..", ". 1", "1", "7", ".......", "0 0"];
    for marker in ["<<<<<<< HEAD", "<<<<<<<", ">>>>>>> 1a2b3c (Add a maze)"] {
        for place in 0..lines.len() {
            let mut lines = lines.to_vec();
            lines.insert(place, marker);
            let refusal = read(lines.join("\r\n").as_bytes()).unwrap_err();
            assert!(refusal.message.contains("merge conflict"), "{refusal}");
            assert_eq!(refusal.line, place + 1);
        }
    }
    assert!(read(&b"Samples\n=======\n<<<<<<<<<< >>>>>>>>>>\n1 1\n.\n"[..]).is_ok());
}

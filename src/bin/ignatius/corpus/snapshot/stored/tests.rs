use super::*;

const ANSWER: &str =
    "God please help our poor hero.\nFINISH\nGod please help our poor hero.\nFINISH\n";

/// Each pair of these is put at each pair of places in the answer.
const INSERTIONS: [&str; 11] =
    ["", "\n", "\r", "\r\r", "\r\n", " ", "\u{3000}\t", "\u{feff}", "---\n", "---\r\n", "FINISH\n"];

#[test]
fn the_stream_and_insta_agree() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x.snap");
    let places = [0, 30, 38, ANSWER.len() - 1, ANSWER.len()];
    let mut verdicts = Vec::new();
    for (index, first_place) in places.into_iter().enumerate() {
        for &second_place in &places[index..] {
            for first in INSERTIONS {
                for second in INSERTIONS {
                    let mut text = ANSWER.to_owned();
                    text.insert_str(second_place, second);
                    text.insert_str(first_place, first);
                    std::fs::write(&path, format!("---\nsource: tests/corpus.rs\n---\n{text}"))
                        .unwrap();
                    let Some(Stored::Answer(body)) = Stored::open(&path).unwrap() else { panic!() };
                    let by_insta = body.matches_by_insta(ANSWER).unwrap();
                    assert_eq!(body.matches_as_stream(ANSWER).unwrap(), by_insta, "{text:?}");
                    verdicts.push(by_insta);
                }
            }
        }
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

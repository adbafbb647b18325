use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use super::{act, ask, engine, play, rules, setup, start};

fn open(op: &str, bytes: impl AsRef<[u8]>) -> Result<Value, String> {
    let bytes = BASE64_STANDARD.encode(bytes);
    ask(
        &engine(),
        op,
        json!({ "source": { "bytes": bytes, "rules": rules(7, 6), "zeroBased": false } }),
    )
}

#[test]
fn a_saved_match_opens_with_its_score() {
    let (engine, mut setup) = (engine(), setup(["Ann=human", "Bo=human"]));
    setup["bestOf"] = 3.into();
    let table = play(&engine, start(&engine, json!({ "setup": setup })).unwrap(), "1212121");
    let table = play(&engine, act(&engine, &table, json!({ "action": "next-game" })), "3434343");
    let sessions = [&table["session"], &table["session"]];
    let text = ask(&engine, "save", json!({ "sessions": sessions, "firstNumber": 1 })).unwrap();
    let taken = open("take", text.as_str().unwrap()).unwrap();
    assert_eq!([&taken[0]["session"], &taken[1]["session"]], sessions);
    assert_eq!(taken[0]["summary"]["wins"], json!([1, 1]));

    let overfull = json!({ "steps": vec![[0, 1, 0]; 5002], "last": 1, "cursor": 1, "spent": 0 });
    let edited = format!(r#"{{"history":{overfull},"game""#);
    let listed = open("list", text.as_str().unwrap().replacen(r#"{"game""#, &edited, 1)).unwrap();
    assert!(listed["notes"][0].as_str().unwrap().contains("without clocks or variations"));
}

#[test]
fn opening_tells_of_what_was_skipped_or_made_up() {
    assert_eq!(open("list", "My openings\n4453\n").unwrap()["notes"].as_array().unwrap().len(), 1);
    let drawn = open("take", ".......\n".repeat(5) + "..ox...").unwrap();
    assert!(drawn[0]["note"].as_str().unwrap().contains("made up"));
    assert!(open("list", "44\n1111111").unwrap_err().contains("line 2: move 7"));
    assert!(open("list", "").unwrap_err().contains("is empty"));
}

#[test]
fn a_text_is_read_as_people_type_and_save_it() {
    let utf_16: Vec<_> = "\u{feff}4453\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, pos) in [(b"7 2".to_vec(), "72"), (utf_16, "4453")] {
        assert_eq!(open("take", bytes).unwrap()[0]["summary"]["games"][0]["pos"], pos);
    }
}

#[test]
fn remedies_name_the_pages_controls() {
    let error = open("list", "3301").unwrap_err();
    assert!(error.contains("tick") && !error.contains("--"), "{error}");
}

use std::fs;
use std::io::Cursor;
use std::time::Duration;

use connect4_rules::{Column, Game, PlayerErrorKind, Rules, Seat};

use super::*;
use crate::positions::format_moves;

const SAMPLE: &str = include_str!("../../../engine/tests/samples/version-1.jsonl");

fn read(bytes: impl Into<Vec<u8>>) -> Result<Vec<GameRecord>, RecordError> {
    Reader::new(Cursor::new(bytes.into()))?.collect()
}

#[test]
fn a_header_without_a_number_of_seats_has_two() {
    for seats in ["", r#""seats":null,"#] {
        let text = SAMPLE.replacen(r#""seats":2,"#, seats, 1);
        assert_ne!(text, SAMPLE);
        assert_eq!(read(text).unwrap(), read(SAMPLE).unwrap());
    }
}

#[test]
fn version_1_is_read_and_written_unchanged() {
    let reader = Reader::new(SAMPLE.as_bytes()).unwrap();
    let header = reader.header().clone();
    let games: Vec<_> = reader.map(Result::unwrap).collect();
    assert_eq!((header.rules(), header.setting("seed")), (Rules::STANDARD, Some("7")));
    assert_eq!(games[0].times(), [Duration::from_micros(125), Duration::from_millis(1500)]);
    assert_eq!((games[0].opening().len(), games[0].game().ply()), (2, 7));
    assert_eq!((games[1].fault(), games[1].winner()), (Some(Seat::FIRST), Some(Seat::SECOND)));
    assert_eq!(games[2].end(), End::Unfinished);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let mut writer = Writer::create(&path, &header).unwrap();
    games.iter().for_each(|game| writer.write(game).unwrap());
    assert!(matches!(Writer::create(&path, &header), Err(RecordError::Exists)));
    #[cfg(unix)]
    assert!(matches!(Writer::resume(&path, &header), Err(RecordError::InUse)));
    writer.finish().unwrap();
    assert_eq!(format_games(&header, &games).unwrap(), fs::read_to_string(&path).unwrap());
    assert_eq!(fs::read_to_string(path).unwrap(), SAMPLE.replace('\r', ""));
}

#[test]
fn a_file_cut_at_any_byte_is_continued_to_the_same_file() {
    let sample = SAMPLE.replace('\r', "");
    let header = Reader::new(SAMPLE.as_bytes()).unwrap().header().clone();
    let games = read(SAMPLE).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    for cut in 0..=sample.len() {
        let kept = &sample.as_bytes()[..cut];
        let whole = if cut < sample.find('\n').unwrap() { 0 } else { read(kept).unwrap().len() };
        fs::write(&path, kept).unwrap();
        let mut writer = Writer::resume(&path, &header).unwrap();
        games[whole..].iter().for_each(|game| writer.write(game).unwrap());
        drop(writer);
        assert_eq!(fs::read_to_string(&path).unwrap(), sample, "cut at {cut}");
    }
    for other in ["{\"notes\": ", "{\"team\": \"connect4-games\"}\n"] {
        fs::write(&path, other).unwrap();
        assert!(matches!(Writer::resume(&path, &header), Err(RecordError::NotAppendable)));
    }
}

#[test]
fn what_is_read_as_cut_short_is_removed_before_the_next_game() {
    let (header, games) = (Header::new(Rules::STANDARD), read(SAMPLE).unwrap());
    for ending in
        [&b"{\"players\":[\"Zo\xeb"[..], b"{\"ga\n# note\n", b"\xef\xbb\xbf{\"ga\r", b"\0\0"]
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, [SAMPLE.as_bytes(), ending].concat()).unwrap();
        Writer::resume(&file, &header).unwrap().write(&games[0]).unwrap();
        assert_eq!(read(fs::read(&file).unwrap()).unwrap(), [&games[..], &games[..1]].concat());
    }
}

#[test]
fn a_wide_game_of_three_has_no_winner_by_forfeit() {
    let rules = Rules::new(12, 5, 4).unwrap().with_seats(3).unwrap();
    let game = Game::from_moves(rules, [Column::from_index(11).unwrap()]).unwrap();
    let record = GameRecord::new(1, ["a", "b", "c"], &game)
        .with_forfeit(Seat::SECOND, &PlayerErrorKind::Timeout.into());
    assert_eq!((record.end(), record.winner()), (End::Timeout, None));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let mut writer = Writer::create(&path, &Header::new(rules)).unwrap();
    writer.write(&record).unwrap();
    let stranger = GameRecord::new(2, ["a", "b"], &Game::default());
    assert!(matches!(writer.write(&stranger), Err(RecordError::Mismatch)));
    drop(writer);
    assert_eq!(read(fs::read(path).unwrap()).unwrap(), [record]);
}

#[test]
fn other_dresses_read_the_same() {
    let games = read(SAMPLE).unwrap();
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(windows).unwrap(), games);
    assert_eq!(read(utf16).unwrap(), games);
    assert_eq!(read(SAMPLE.replace('\n', "\r")).unwrap(), games);
    assert_eq!(read(format!("# week 3\n// final\n```json\n{SAMPLE}```\n")).unwrap(), games);
    assert_eq!(read(SAMPLE.repeat(2)).unwrap(), [games.clone(), games].concat());
}

#[test]
fn a_name_in_a_code_page_is_refused() {
    let with_name = |name: &[u8]| {
        let (before, after) = SAMPLE.rsplit_once("\"players\":[\"").unwrap();
        read([before.as_bytes(), b"\"players\":[\"", name, after.as_bytes()].concat())
    };
    assert_eq!(with_name("Иван \u{fffd}".as_bytes()).unwrap().len(), 3);
    assert!(
        with_name(b"\xc8\xe2\xe0\xed").unwrap_err().to_string().contains("save the file as UTF-8")
    );
    assert_eq!(read([b"# \xc8\xe2\n", SAMPLE.as_bytes()].concat()).unwrap().len(), 3);
}

#[test]
fn damage_is_named() {
    for (from, to, message) in [
        ("\"version\":1", "\"version\":2", "the file has format version 2"),
        ("\"rows\":6", "\"rows\":60", "line 1: a board has 1 to 26 rows"),
        ("\"version\":1", "\"version\":1.5", "line 1: invalid type"),
        ("{\"format\"", "{\n  \"format\"", "line 1: a games file starts with its header"),
        ("connect4-games", "chess", "this is neither"),
        ("\"winner\":1", "\"winner\":2", "line 2: the line says \"connect\" with winner 2, but"),
        ("1212121", "12121212", "line 2: move 8: the game ended at move 7"),
        ("1212121", "2121212", "line 2: the moves do not start with the opening"),
        ("1.5]}", "1.5]", "line 2: this is not valid JSON"),
        ("\"fault\":1", "\"fault\":3", "line 3: there is no seat 3"),
        ("\"moves\":\"4453\",", "", "line 4: missing field `moves`"),
    ] {
        let error = read(SAMPLE.replace(from, to)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn kaggle_replays_are_games() {
    let replay = |last_status: &str| {
        let step = |first: i32, second: i32, status: &str| serde_json::json!([{"action": first, "status": status}, {"action": second}]);
        let replay = serde_json::json!({
            "configuration": {"columns": 5, "rows": 4, "inarow": 2},
            "info": {"TeamNames": ["us", "them"]},
            "steps": [step(0, 0, ""), step(4, 0, ""), step(0, 1, ""), step(3, 0, last_status)],
        });
        read(serde_json::to_vec_pretty(&replay).unwrap()).unwrap().remove(0)
    };
    let won = replay("DONE");
    assert_eq!(format_moves(won.rules(), won.moves()), "524");
    assert_eq!((won.winner(), &won.players()[1]), (Some(Seat::FIRST), &"them".to_owned()));
    let lost = replay("Invalid column: 3");
    assert_eq!((lost.end(), lost.moves().len()), (End::Illegal, 2));
    assert_eq!(lost.winner(), Some(Seat::SECOND));
}

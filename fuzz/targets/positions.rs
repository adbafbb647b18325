//! Positions, alone and in files. The first byte picks the rules and the options.

#![no_main]

use std::io::Read;

use connect4_engine::notation::{Format, Item, Parser, Reader, draw_board, format_position};
use connect4_engine::{Game, Rules};

const BOARDS: [[usize; 4]; 8] = [
    [7, 6, 4, 2],
    [7, 6, 4, 3],
    [1, 1, 1, 2],
    [2, 3, 2, 2],
    [4, 1, 3, 9],
    [5, 4, 4, 2],
    [12, 3, 4, 2],
    [26, 2, 5, 4],
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let choice = usize::from(choice);
    let [columns, rows, connect, seats] = BOARDS[choice % 8];
    let rules = Rules::new(columns, rows, connect).unwrap().with_seats(seats).unwrap();
    let parser = Parser::new(rules).with_zero_based(choice & 8 != 0);
    let format = (choice >> 4).checked_sub(8).and_then(|index| Format::ALL.get(index));
    let parser = format.map_or(parser, |&format| parser.with_format(format));

    let parser = match choice >> 4 {
        5 => parser.with_field("2").unwrap(),
        6 => parser.with_field("moves").unwrap(),
        7 => parser.with_first("o").unwrap(),
        _ => parser,
    };

    let text = connect4_notation::encoding::decode(bytes);
    match parser.parse(&text) {
        Ok(game) => check_output_forms(&game),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
    parser.parse_column(&text);
    entries(Reader::of_file(parser, bytes));
    let (before, after) = bytes.split_at(bytes.len() / 2);
    let in_halves = entries(Reader::new(parser, before.chain(after)));
    assert_eq!(entries(Reader::new(parser, bytes)), in_halves, "the bytes' arrival matters");
});

/// The line and the game of each entry, once they are checked.
fn entries(reader: Reader<impl Read>) -> Vec<(usize, Option<Game>)> {
    let mut entries = Vec::new();
    for item in reader.flatten() {
        let Item::Entry(entry) = item else { continue };
        assert!(!entry.input().contains(char::is_control), "an answer would break its line");
        entry.game().into_iter().for_each(check_output_forms);
        entries.push((entry.line(), entry.game().ok().cloned()));
    }
    assert!(entries.is_sorted_by_key(|entry| entry.0), "lines are answered out of order");
    entries
}

fn check_output_forms(game: &Game) {
    let parser = Parser::new(game.rules());
    assert_eq!(parser.parse(&format_position(game)).as_ref(), Ok(game));
    assert_eq!(parser.parse(&draw_board(game)).unwrap().board(), game.board());
}

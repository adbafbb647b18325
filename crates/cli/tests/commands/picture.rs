use std::fs;
use std::io::Cursor;

use tempfile::TempDir;

use crate::{Run, command, run_command};

const RED: [u8; 3] = [0xea, 0x36, 0x34];
const YELLOW: [u8; 3] = [0xff, 0xcb, 0x21];
const WHITE: [u8; 3] = [0xff; 3];
const BOARD: &str = ".......\n.......\n.......\n.......\n...o...\n...x...\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        let mut command = command(arguments);
        command.current_dir(&self.0);
        run_command(command, input)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The colour at each `[x, y]`, in a PNG whose cells have 100 pixels.
    #[track_caller]
    fn draw(&self, arguments: &str, input: &str) -> impl Fn([usize; 2]) -> [u8; 3] + use<> {
        let run = self.run(&format!("picture {arguments} --cell 100 --out b.PNG"), input);
        assert_eq!((run.status, &*run.out), (0, ""), "{}", run.err);
        let mut reader = png::Decoder::new(Cursor::new(self.read("b.PNG"))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let line = reader.next_frame(&mut bytes).unwrap().line_size;
        move |[x, y]| bytes[y * line + 4 * x..][..3].try_into().unwrap()
    }
}

/// The pixel that is `right` of the centre of a cell of the standard board.
fn pixel(column: usize, row: usize, right: usize) -> [usize; 2] {
    [100 * column - 38 + right, 662 - 100 * row]
}

#[test]
fn the_extension_picks_the_format() {
    let folder = Folder::new();
    let colour = folder.draw("445", "");
    assert_eq!([(4, 1), (4, 2), (5, 1)].map(|(c, r)| colour(pixel(c, r, 30))), [RED, YELLOW, RED]);
    assert_eq!(colour(pixel(5, 1, 42)), WHITE);

    folder.run("picture 9,10 --columns 10 --seats 3 --out b.svg", "");
    let svg = String::from_utf8(folder.read("b.svg")).unwrap();
    assert!(svg.starts_with("<svg ") && svg.contains("after the moves 9,10"), "{svg}");

    folder.run("picture 4455362 --out b.gif", "");
    assert_eq!(gif::Decoder::new(&folder.read("b.gif")[..]).unwrap().into_iter().count(), 8);
}

#[test]
fn a_reason_is_marked() {
    let folder = Folder::new();
    let (plain, marked) = (folder.draw("4455", ""), folder.draw("4455 --reason", ""));
    let cells = (1..=7).flat_map(|column| (1..=6).map(move |row| (column, row)));
    let changed: Vec<_> =
        cells.filter(|&(c, r)| plain(pixel(c, r, 24)) != marked(pixel(c, r, 24))).collect();
    let forks = [[(2, 1), (3, 1), (6, 1)], [(3, 1), (6, 1), (7, 1)]];
    assert!(forks.iter().any(|fork| *fork == changed[..]), "{changed:?}");

    // A move that misses a win is crossed out, and so has neither its emblem nor its ring.
    let missed = folder.draw("1212127 --reason", "");
    assert!(missed(pixel(7, 1, 0)) != RED && missed(pixel(7, 1, 35)) == RED);
    assert_ne!(missed(pixel(1, 4, 24)), plain(pixel(1, 4, 24)));

    folder.run("picture 4 --reason --out b.svg", "").fails(0, "nothing against");
    folder.run("picture start --reason --out b.svg", "").fails(1, "there is none");
    folder.run("picture 44 --seats 3 --reason --out b.svg", "").fails(2, "two players");
}

#[test]
fn a_drawn_board_has_no_last_move() {
    let folder = Folder::new();
    let colour = folder.draw("-", BOARD);
    assert!(colour(pixel(4, 2, 30)) == YELLOW && colour(pixel(4, 2, 42)) != WHITE);
    folder.run("picture - --out b.gif", BOARD).fails(1, "the order of its moves");
    folder.run("picture - --reason --out b.svg", BOARD).fails(1, "the order of its moves");
}

#[test]
fn one_game_of_a_file_is_drawn() {
    let folder = Folder::new();
    folder.run("picture - --out b.png", "4\n7\n").fails(1, "pick one with --game");
    assert_eq!(folder.draw("- --game 2", "4\n7\n")(pixel(7, 1, 30)), RED);
}

#[test]
fn a_refusal_says_why_and_writes_nothing() {
    let folder = Folder::new();
    for (arguments, status, cause) in [
        ("4 --out b.jpg", 2, "b.jpg must end in .svg, .png or .gif"),
        ("4 --out png", 2, "must end in"),
        ("4 --out b.png --cell 5000", 2, "16..=200"),
        ("4 --out b.png --columns 27", 2, "26"),
        ("4444444 --out b.png", 1, "column 4 is full"),
        ("game.jsonl --out b.png", 1, "there is no file game.jsonl"),
        ("4 --out missing/b.png", 1, "cannot write missing/b.png"),
    ] {
        folder.run(&format!("picture {arguments}"), "").fails(status, cause);
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);
}

#[test]
fn a_picture_replaces_neither_games_nor_its_input() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("moves.svg"), "4453").unwrap();
    folder.run("picture moves.svg --out moves.svg", "").fails(1, "is an input");
    folder.run("tournament random greedy --games 2 --out games.png", "");
    let games = folder.read("games.png");
    folder.run("picture 4 --out games.png", "").fails(1, "holds games");
    assert_eq!((folder.read("games.png"), folder.read("moves.svg")), (games, b"4453".into()));
}

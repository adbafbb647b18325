//! Each format is decoded, and its cells are read back.

mod decoded;
mod raster;
mod text;

use connect4_engine::notation::parse_position;
use connect4_engine::{Column, Game, Rules};

/// By seat, as the manual names them.
const COLOURS: [u32; 9] =
    [0xea3634, 0xffcb21, 0x2dc47c, 0xc062ec, 0xff8c2e, 0x5fd0f5, 0xb07d52, 0x272932, 0xffa8cf];
const HOLE: u32 = 0xeef1fb;

fn standard(moves: &str) -> Game {
    parse_position(moves, Rules::STANDARD).unwrap()
}

/// Games from the smallest board to the largest, played until they end or have `most` discs.
fn games(most: usize) -> impl Iterator<Item = Game> {
    let sizes =
        [(7, 6, 4, 2), (2, 1, 2, 2), (1, 26, 2, 2), (26, 1, 3, 3), (9, 7, 5, 4), (26, 26, 26, 9)];
    sizes.into_iter().map(move |(columns, rows, connect, seats)| {
        let mut game =
            Game::new(Rules::new(columns, rows, connect).unwrap().with_seats(seats).unwrap());
        while !game.is_over() && game.ply() < most {
            let open: Vec<_> = game.legal_columns().iter().collect();
            game.play(open[game.ply().pow(3) % 101 % open.len()]).unwrap();
        }
        game
    })
}

/// Each cell's column and row from 1, with the colour that it should have.
fn cells(game: &Game) -> impl Iterator<Item = ([usize; 2], u32)> {
    let cell = move |column: Column, row| {
        let colour = game.board().disc(column, row).map_or(HOLE, |seat| COLOURS[seat.index()]);
        ([column.number(), row + 1], colour)
    };
    let rules = game.rules();
    rules.all_columns().flat_map(move |column| (0..rules.rows()).map(move |row| cell(column, row)))
}

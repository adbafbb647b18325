//! The classroom match's controller. It only talks: a `Game` holds the state and plays the moves,
//! and a `Match` holds the games.

mod entries;

use std::io::{self, BufRead, Write};

use anyhow::Result;
use connect4_engine::{Column, Game, Match, Rules, Seat};

use self::entries::{Entries, Entry};

/// The classroom edition: R against Y, best of three on a 7x7 board
///
/// Columns are 0 to 6, and R starts every round. A drawn round is replayed. The output is fixed byte
/// for byte, so that a grader can compare it.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

const EXAMPLES: &str = "\
Examples:
  connect4 lab
  echo 0 1 0 1 0 1 0 | connect4 lab      R wins the first round";

pub fn run(_: Args) -> Result<()> {
    if !play(io::stdin().lock(), &mut io::stdout().lock())? {
        writeln!(io::stderr(), "\nGame ended by user.")?;
    }
    Ok(())
}

/// The standard output for an input.
pub fn transcript(input: &str) -> String {
    let mut out = Vec::new();
    play(input.as_bytes(), &mut out).expect("memory takes any write");
    String::from_utf8(out).expect("it is ASCII")
}

/// Says whether the match came to its end before the input did.
fn play(input: impl BufRead, out: &mut impl Write) -> Result<bool> {
    let mut entries = Entries::new(input);
    let mut series =
        Match::best_of(Rules::new(7, 7, 4)?, 3).with_fixed_seats().with_draws_replayed();
    while !series.is_over() {
        writeln!(out, "Game {}", series.games().len() + 1)?;
        let Some(game) = play_round(series.rules(), &mut entries, out)? else {
            return Ok(false);
        };
        match game.outcome().and_then(|outcome| outcome.winner()) {
            Some(seat) => writeln!(out, "{} won this round!", letter(seat.index()))?,
            None => writeln!(out, "This round is a draw!")?,
        }
        series.record_finished(game);
    }
    if let Some(player) = series.winner() {
        writeln!(out, "{} won the match!", letter(player))?;
    }
    Ok(true)
}

/// The finished game, or `None` if the input ends first.
fn play_round(
    rules: Rules,
    entries: &mut Entries<impl BufRead>,
    out: &mut impl Write,
) -> io::Result<Option<Game>> {
    let mut game = Game::new(rules);
    while !game.is_over() {
        write!(out, "Enter column to place piece: ")?;
        out.flush()?;
        let column = match entries.next()? {
            Entry::Number(number) => usize::try_from(number).ok().and_then(Column::from_index),
            Entry::Invalid => None,
            Entry::End => return Ok(None),
        };
        match column.and_then(|column| game.play(column).ok()) {
            Some(cell) => write!(out, "column chosen: {}\n{}", cell.column().index(), draw(&game))?,
            None => writeln!(out, "Invalid column!")?,
        }
    }
    Ok(Some(game))
}

fn letter(player: usize) -> char {
    ['R', 'Y'][player]
}

fn draw(game: &Game) -> String {
    let mark = |disc: Option<Seat>| disc.map_or('_', |seat| letter(seat.index()));
    let line = |row| {
        game.rules()
            .all_columns()
            .map(move |column| mark(game.board().disc(column, row)))
            .chain(['\n'])
    };
    (0..game.rules().rows()).rev().flat_map(line).collect()
}

//! The arena's tests that need Python, Octave or a C compiler, and a real Kaggle replay.

use anyhow::{Result, ensure};
use connect4_engine::Seat;
use connect4_engine::notation::format_position;
use connect4_engine::record::Reader;
use xshell::cmd;

use super::Context;

pub fn check(Context { shell, data, .. }: &Context) -> Result<()> {
    cmd!(shell, "cargo test --locked --test arena --test serve -- --ignored").run()?;
    let Some(data) = data else { return Ok(()) };
    let games = Reader::open(data.join("kaggle-episode.json"))?.collect::<Result<Vec<_>, _>>()?;
    let found: Vec<_> =
        games.iter().map(|own| (format_position(&own.game()), own.winner())).collect();
    ensure!(found == [("7771127141635".to_owned(), Some(Seat::FIRST))], "the replay is {found:?}");
    Ok(())
}

//! Tournaments. `connect4_rs/_arena.py` gives them their defaults and their results' shape.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use connect4_arena::{Entrant, Openings, Standings, Tournament};
use connect4_engine::notation::format_moves;
use connect4_engine::record::{GameRecord, Reader};
use connect4_engine::{Rules, Seat};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{invalid, of_arena, of_record};
use crate::field::{Field, push, take};
use crate::game::games_of;

/// The standings as JSON and as a table, and a row for each game.
type Report<'py> = (String, String, Vec<Bound<'py, PyDict>>);

#[derive(FromPyObject)]
pub struct TournamentPlan<'py> {
    field: Field,
    games: u64,
    openings: Bound<'py, PyAny>,
    gauntlet: bool,
    sprt: Option<(f64, f64)>,
    shard: (u64, u64),
    out: Option<PathBuf>,
    resume: bool,
    keep_games: bool,
    keep_going: bool,
    anchors: Vec<(String, f64)>,
}

fn openings(choice: &Bound<'_, PyAny>, rules: Rules) -> PyResult<Openings> {
    match choice.extract::<String>().as_deref() {
        Ok("none") => Ok(Openings::default()),
        Ok("random") => Ok(Openings::random()),
        Ok("balanced") => Ok(Openings::balanced()),
        Ok(other) => Err(invalid(format!(
            "openings is 'none', 'random', 'balanced' or a list of positions, not '{other}'"
        ))),
        Err(_) => games_of(choice, "openings", rules)?.collect(),
    }
}

#[pyfunction]
pub fn run_tournament<'py>(py: Python<'py>, plan: TournamentPlan<'py>) -> PyResult<Report<'py>> {
    let TournamentPlan { field, games, gauntlet, sprt, shard, out, resume, keep_games, .. } = plan;
    let openings = openings(&plan.openings, field.rules.0)?;
    let (keep_going, anchors) = (plan.keep_going, plan.anchors);
    let (standings, records) = field.run(py, |entrants, stop| {
        Standings::check_anchors(&Vec::from_iter(entrants.iter().map(Entrant::name)), &anchors)?;
        let entrants = entrants
            .into_iter()
            .map(|own| if keep_going { own.forfeiting_if_broken() } else { own });
        let mut tournament = Tournament::new(field.rules.0, entrants)
            .with_games(games)
            .with_seed(field.seed)
            .with_openings(openings)
            .with_gauntlet(gauntlet)
            .with_shard(shard.0, shard.1);
        if let Some(jobs) = field.jobs {
            tournament = tournament.with_jobs(jobs);
        }
        if let Some((elo0, elo1)) = sprt {
            tournament = tournament.with_sprt(elo0, elo1);
        }
        let records = Arc::new(Mutex::new(Vec::new()));
        let seen = Arc::clone(&records);
        tournament = match &out {
            Some(path) if resume => tournament.with_resumed_file(path),
            Some(path) => tournament.with_results_file(path),
            None if keep_games => tournament.with_observer(move |game| push(&seen, game.clone())),
            None => tournament,
        };
        Ok((tournament.run(stop, |_| {})?.anchored(&anchors)?, take(&records)))
    })?;
    match out {
        // Only the file has the games from before a resumption.
        Some(path) if keep_games => report(py, &standings, read_games(py, path)?),
        _ => report(py, &standings, records),
    }
}

#[pyfunction]
pub fn read_results(
    py: Python<'_>,
    path: PathBuf,
    keep_games: bool,
    anchors: Vec<(String, f64)>,
) -> PyResult<Report<'_>> {
    let standings =
        py.detach(|| Standings::of_files([&path])?.anchored(&anchors)).map_err(of_arena)?;
    report(py, &standings, if keep_games { read_games(py, path)? } else { Vec::new() })
}

fn read_games(py: Python<'_>, path: PathBuf) -> PyResult<Vec<GameRecord>> {
    py.detach(|| Reader::open(&path).and_then(Iterator::collect))
        .map_err(|cause| of_record(&cause, format!("{}: {cause}", path.display())))
}

fn report<'py>(
    py: Python<'py>,
    standings: &Standings,
    mut records: Vec<GameRecord>,
) -> PyResult<Report<'py>> {
    records.sort_by_key(GameRecord::number);
    let rows = records.iter().map(|record| game_row(py, record)).collect::<PyResult<_>>()?;
    Ok((standings.to_json(), standings.to_string(), rows))
}

fn game_row<'py>(py: Python<'py>, record: &GameRecord) -> PyResult<Bound<'py, PyDict>> {
    py.check_signals()?;
    let name = |seat: Seat| &record.players()[seat.index()];
    let row = PyDict::new(py);
    row.set_item("game", record.number())?;
    row.set_item("players", record.players())?;
    row.set_item("opening", format_moves(record.rules(), record.opening()))?;
    row.set_item("moves", format_moves(record.rules(), record.moves()))?;
    row.set_item("winner", record.winner().map(name))?;
    row.set_item("end", record.end().to_string())?;
    row.set_item("fault", record.fault().map(name))?;
    row.set_item("cause", record.cause())?;
    Ok(row)
}

//! The positions that both programs solve.

use std::path::Path;

use anyhow::Result;
use connect4_engine::derive_seed;
use connect4_engine::notation::format_position;

use crate::bench::program::{Board, PlayedGame, Program};
use crate::bench::solver::{WARM_UP, sets};

pub const STANDARD: Board = Board::new(7, 6);
const LARGER: [(usize, usize); 7] = [(8, 8), (9, 7), (10, 6), (7, 7), (8, 6), (8, 7), (9, 5)];
/// With more, one position can take minutes.
const EMPTY_CELLS: std::ops::Range<usize> = 28..35;

pub struct Work {
    pub name: String,
    pub board: Board,
    pub flags: &'static [&'static str],
    pub positions: Vec<String>,
    /// The positions at the start that are not timed.
    pub warm_ups: usize,
}

impl Work {
    fn on_standard(name: String, positions: impl IntoIterator<Item = String>) -> Self {
        let positions = [WARM_UP.into()].into_iter().chain(positions).collect();
        Self { name, board: STANDARD, flags: &[], positions, warm_ups: 1 }
    }
}

pub fn standard(folder: Option<&Path>, seed: u64) -> Result<Vec<Work>> {
    let sets = folder.map_or_else(|| sets::generate(seed, false), |own| sets::read(own, false))?;
    let work = |set: sets::Set| {
        Work::on_standard(format!("7x6, {}", set.name), set.positions.into_iter().map(|own| own.0))
    };
    let empty = Work::on_standard("7x6, the empty board".into(), ["start".into()]);
    Ok(sets.into_iter().map(work).chain([empty]).collect())
}

/// Games that are neither random nor perfect, and that the net has no part in.
pub fn games(program: &Program<'_>, board: Board, games: u64) -> Result<Vec<PlayedGame>> {
    program.games(board, ["a=minimax:depth=4,randomness=0.1", "b=mcts:sims=500"], games)
}

pub fn middle_games(program: &Program<'_>) -> Result<Vec<Work>> {
    let work = |(columns, rows)| {
        let board = Board::new(columns, rows);
        let position = |(game, index): (PlayedGame, u64)| {
            let draw = derive_seed(program.seed, index) as usize;
            let ply = board.cells() - EMPTY_CELLS.start - draw % EMPTY_CELLS.len();
            (ply + 4 < game.moves.len()).then(|| game.position(ply))
        };
        let games = games(program, board, 2000)?.into_iter().zip(0..);
        let positions = Vec::from_iter(games.filter_map(position).take(100));
        let name = format!("{board}, {} middle games", positions.len());
        Ok(Work { name, board, flags: &[], positions, warm_ups: 0 })
    };
    LARGER.into_iter().map(work).collect()
}

pub fn openings(seed: u64) -> Vec<String> {
    sets::random_games(10..=14, seed).take(100).map(|game| format_position(&game)).collect()
}

pub fn each_column(seed: u64) -> Work {
    let work = Work::on_standard("`solve --each` on 100 openings".into(), openings(seed));
    Work { flags: &["--each"], ..work }
}

pub const LARGE: [(Board, &str); 2] = [(Board::new(8, 7), "start"), (Board::new(7, 8), "start")];
pub const WEAK: [(Board, &str); 6] = [
    (Board::new(10, 4), "start"),
    (Board::new(8, 6), "start"),
    (Board::new(7, 7), "start"),
    (Board::new(6, 9), "start"),
    (Board::new(7, 8), "43"),
    (Board::new(8, 7), "44"),
];

pub fn weak(positions: &[(Board, &str)]) -> Vec<Work> {
    let work = |&(board, position): &(Board, &str)| Work {
        name: format!("`--weak` on {board}, from `{position}`"),
        board,
        flags: &["--weak", "--memory=1GB"],
        positions: vec![position.into()],
        warm_ups: 0,
    };
    positions.iter().map(work).collect()
}

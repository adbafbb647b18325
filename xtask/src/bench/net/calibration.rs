//! Estimates beside the results of the net's games against itself. Proved positions are left out.

use anyhow::Result;
use connect4_engine::derive_seed;

use crate::bench::program::{Board, Program, number};

const BOARDS: [Board; 4] = [Board::new(7, 7), Board::new(8, 7), Board::new(8, 9), Board::new(9, 9)];
const PLAYERS: [&str; 2] = ["a=net:nodes=5000", "b=net:nodes=5000"];
const GAMES: u64 = 300;
/// One position in this many is asked about, since those of one game share its result.
const SPACING: u64 = 6;
const OPENING: usize = 4;
const BINS: usize = 10;

#[derive(Clone, Copy, Default)]
struct Bin {
    positions: f64,
    chances: f64,
    results: f64,
}

pub fn run(program: &Program<'_>) -> Result<()> {
    let mut bins = [Bin::default(); BINS];
    for board in BOARDS {
        let (mut positions, mut results) = (Vec::new(), Vec::new());
        for (game, index) in program.games(board, PLAYERS, GAMES)?.iter().zip(0..) {
            let is_asked = |&ply: &usize| derive_seed(index, ply as u64).is_multiple_of(SPACING);
            for ply in (OPENING..game.moves.len()).filter(is_asked) {
                positions.push(game.position(ply));
                results.push(if ply % 2 == 0 { game.result } else { 1.0 - game.result });
            }
        }
        let analyze = program.command("analyze", board).args(["--think=20ms", "--threads=1"]);
        for (answer, result) in program.answers(analyze, &positions)?.iter().zip(results) {
            let estimate = number(answer, "estimate")?;
            if answer["proved"] == false && estimate.abs() < 1.0 {
                let chance = (1.0 + estimate) / 2.0;
                let bin = &mut bins[(chance * BINS as f64) as usize];
                bin.positions += 1.0;
                bin.chances += chance;
                bin.results += result;
            }
        }
    }
    println!("| Estimates | Positions | Mean estimate | Mean result |");
    for (index, Bin { positions, chances, results }) in bins.into_iter().enumerate() {
        let [from, to] = [index, index + 1].map(|edge| 100 * edge / BINS);
        let [chance, result] = [chances, results].map(|sum| 100.0 * sum / positions);
        println!("| {from}% to {to}% | {positions} | {chance:.1}% | {result:.1}% |");
    }
    Ok(())
}

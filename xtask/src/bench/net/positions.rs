//! How often a player keeps the best outcome, in positions where at most half the columns do.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use connect4_engine::derive_seed;
use serde_json::{Value, json};

use crate::bench::program::{Board, Program, number};
use crate::tools;

const BOARDS: [Board; 4] = [Board::new(7, 7), Board::new(8, 7), Board::new(9, 7), Board::new(8, 9)];
/// Neither uses the net, so the positions are not those that it likes.
const PLAYERS: [&str; 2] = ["minimax:depth=6,randomness=0.05", "mcts:sims=3000"];
const GAMES: u64 = 900;
/// With fewer empty cells a position is too easy, and with more the solver rarely finishes.
const EMPTY_CELLS: std::ops::Range<usize> = 32..48;
const LABELLING_TIME: &str = "--timeout=2s";

pub fn run(ours: &Program<'_>) -> Result<()> {
    let sets = BOARDS.map(|board| anyhow::Ok((board, labelled(ours, board)?)));
    let sets = sets.into_iter().collect::<Result<Vec<_>>>()?;
    let total: usize = sets.iter().map(|(_, labels)| labels.len()).sum();
    ensure!(total > 0, "the solver labelled no position in time");
    println!("| Player | Keeps the best outcome, in {total} positions of large boards |");
    for player in ["net:100ms", "net:time=100ms,solver=off", "minimax:time=100ms"] {
        let kept = sets.iter().map(|(board, labels)| kept(ours, player, *board, labels));
        let share = kept.sum::<Result<usize>>()? as f64 / total as f64;
        println!("| `{player}` | {:.1}% |", 100.0 * share);
    }

    println!("\n| Player | Keeps the best outcome, in `connect4 grade` on 7x6 |");
    for player in ["net:time=10ms,solver=off", "minimax:time=10ms"] {
        let grade = ours.command("grade", Board::new(7, 6)).arg(player).read()?.parse()?;
        println!("| `{player}` | {:.1}% |", 100.0 * number(&grade, "kept_outcome")?);
    }
    Ok(())
}

/// Each `position`, with the columns that are `best`. They are kept, since labelling takes minutes.
fn labelled(program: &Program<'_>, board: Board) -> Result<Vec<Value>> {
    let file = tools::target_dir().join(format!("bench/labels-{board}-{}.json", program.seed));
    if let Ok(text) = program.shell.read_file(&file) {
        return Ok(serde_json::from_str(&text)?);
    }
    let games = program.games(board, PLAYERS, GAMES)?;
    let positions = games.iter().zip(0..).filter_map(|(game, index)| {
        let empty =
            EMPTY_CELLS.start + derive_seed(program.seed, index) as usize % EMPTY_CELLS.len();
        let ply = board.cells() - empty;
        // The last moves of a game are plain tactics.
        (ply >= 4 && ply + 6 < game.moves.len()).then(|| game.position(ply))
    });
    let positions = Vec::from_iter(positions.collect::<BTreeSet<_>>());
    let solve = program.command("solve", board).args(["--each", "--weak", LABELLING_TIME]);
    let labels: Vec<_> = program.answers(solve, &positions)?.iter().filter_map(label).collect();
    program.shell.write_file(file, serde_json::to_string(&labels)?)?;
    Ok(labels)
}

fn label(answer: &Value) -> Option<Value> {
    let outcomes = answer["columns"].as_array()?;
    let open = (1..).zip(outcomes).filter_map(|(column, each)| Some((column, each.as_i64()?)));
    let top = open.clone().map(|(_, outcome)| outcome).max()?;
    let best: Vec<u64> = open.clone().filter(|each| each.1 == top).map(|each| each.0).collect();
    (2 * best.len() <= open.count())
        .then(|| json!({ "position": answer["position"], "best": best }))
}

fn kept(program: &Program<'_>, player: &str, board: Board, labels: &[Value]) -> Result<usize> {
    let positions = labels.iter().filter_map(|label| label["position"].as_str().map(String::from));
    let moves =
        program.answers(program.command("move", board).arg(player), &Vec::from_iter(positions))?;
    let keeps = |(label, answer): &(&Value, Value)| {
        label["best"].as_array().is_some_and(|best| best.contains(&answer["column"]))
    };
    Ok(labels.iter().zip(moves).filter(keeps).count())
}

#[test]
fn a_position_counts_if_at_most_half_its_open_columns_keep_the_outcome() {
    let best = |columns: Value| Some(label(&json!({ "columns": columns }))?["best"].take());
    assert_eq!(best(json!([0, null, -1, 0, -1])), Some(json!([1, 4])));
    assert_eq!(best(json!([1, null, 1, 0, null])), None);
    assert_eq!(best(Value::Null), None);
}

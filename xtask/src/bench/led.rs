//! What the cabinet's firmware costs, counted on an emulated ESP32-C3.

use anyhow::{Context, Result, ensure};
use connect4_engine::notation::format_moves;
use connect4_engine::players::Minimax;
use connect4_engine::{Decision, Game, Player};
use xshell::Shell;

use crate::firmware;

const MEAN_TARGET: f64 = 16.0;
const WORST_TARGET: f64 = 80.0;
const MILLIONS_A_SECOND: f64 = 160.0;
const HARDEST: usize = 3;

/// The firmware's instructions for a move, its frame rate and its memory
#[derive(clap::Args)]
pub struct Args {
    /// The games whose every position is searched in the emulator
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=200))]
    games: u64,
    /// The games that are combed on this machine for the hardest positions
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..))]
    combed: u64,
}

/// A position, with what the cabinet's search makes of it on this machine.
struct Case {
    moves: String,
    decision: Decision,
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    let mut cases = searched_positions(args.games)?;
    let whole_games = cases.len();
    let mut combed = searched_positions(args.combed)?;
    combed.sort_by_key(|case| case.decision.nodes());
    let combed_positions = combed.len();
    cases.extend(combed.into_iter().rev().take(HARDEST));

    let millions = count_instructions(shell, &cases)?;
    firmware::play_session(shell, &crate::tools::release_binary(shell)?, &[])?;
    firmware::cargo(shell, "build")?.run()?;
    let image = firmware::application_image(shell, &firmware::output("application.bin"))?;
    println!("Flash                                 {image} bytes");

    let mean = millions[..whole_games].iter().sum::<f64>() / whole_games as f64;
    let worst = millions.iter().copied().fold(0.0, f64::max);
    let nodes: u64 = cases.iter().filter_map(|case| case.decision.nodes()).sum();
    println!("\nA move at depth 8, in millions of RV32IMC instructions:");
    for (name, positions, value, target) in
        [("mean", whole_games, mean, MEAN_TARGET), ("worst", combed_positions, worst, WORST_TARGET)]
    {
        let seconds = value / MILLIONS_A_SECOND;
        println!(
            "  {name:<5} of {positions:>5} positions {value:5.1}  ({seconds:.2} s; target {target})"
        );
    }
    println!("  {:.0} instructions a node", millions.iter().sum::<f64>() * 1e6 / nodes as f64);
    ensure!(mean < MEAN_TARGET && worst < WORST_TARGET, "a move takes too many instructions");
    Ok(())
}

/// Every position of some demo games, but for the wins and blocks, which would flatter the mean.
fn searched_positions(games: u64) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for seed in 0..games {
        let mut gambler = Minimax::new().with_randomness(0.25);
        gambler.new_game(seed);
        let mut game = Game::default();
        while !game.is_over() {
            if game.rules().all_seats().all(|seat| game.winning_columns(seat).is_empty()) {
                let moves = format_moves(game.rules(), game.moves());
                cases.push(Case { moves, decision: decide(&mut Minimax::new(), &game)? });
            }
            game.play(decide(&mut gambler, &game)?.column())?;
        }
    }
    Ok(cases)
}

fn decide(player: &mut Minimax, game: &Game) -> Result<Decision> {
    let mut search = player.start(game);
    while !search.advance(u32::MAX) {}
    Ok(search.decision()?)
}

/// The millions of instructions for each case. The chip must find what this machine found.
fn count_instructions(shell: &Shell, cases: &[Case]) -> Result<Vec<f64>> {
    let positions: Vec<&str> = cases.iter().map(|case| case.moves.as_str()).collect();
    firmware::cargo(shell, "build")?
        .arg("--example=think")
        .env("POSITIONS", positions.join(","))
        .run()?;
    let report =
        firmware::emulator(shell, "thinking.py")?.arg(firmware::output("examples/think")).read()?;
    ensure!(report.lines().count() == cases.len(), "the chip answered:\n{report}");
    let count = |(line, case): (&str, &Case)| {
        let (instructions, answer) = line.split_once(' ').context("a line without an answer")?;
        let expected = format!("{} {}", case.decision.column(), case.decision.nodes().unwrap_or(0));
        ensure!(
            answer == expected,
            "after {:?} the chip says {answer}, not {expected}",
            case.moves
        );
        Ok(instructions.parse::<f64>()? / 1e6)
    };
    report.lines().zip(cases).map(count).collect()
}

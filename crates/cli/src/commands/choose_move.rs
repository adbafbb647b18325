use std::fmt;
use std::time::Instant;

use anyhow::{Result, ensure};
use connect4_engine::notation::format_position;
use connect4_engine::spec::PlayerSpec;
use connect4_engine::{Budget, Column, Game, MoveError, Player};
use serde::Serialize;

use crate::batch::{Answers, Input};
use crate::options::{BotOptions, NotationOptions, PlayerOptions, RulesOptions, SeedOption};
use crate::{interrupt, programs};

/// Ask a player for its move in each position
///
/// Prints POSITION COLUMN for each. It answers line by line, so another program can keep it running
/// and talk to it.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Any computer player, such as greedy, minimax:8, mcts:2s, level:3, perfect or exec:./bot
    player: PlayerSpec,
    #[command(flatten)]
    input: Input,
    /// Print every column that the player ranks, best first
    #[arg(long)]
    ranked: bool,
    /// Print a JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    players: PlayerOptions,
    #[command(flatten)]
    bots: BotOptions,
    #[command(flatten)]
    notation: NotationOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

const EXAMPLES: &str = "\
Examples:
  connect4 move minimax 12121               Prints \"12121 1\", the block
  connect4 move greedy --ranked start       Every column, best first
  connect4 move mcts:sims=10000 --seed 1 --json --file positions.txt
  connect4 move mcts:0.5 --columns 9 --rows 7 --seats 3 554";

pub fn run(args: Args) -> Result<()> {
    let rules = args.rules.rules()?;
    let spec = args.players.complete(args.player)?;
    args.bots.check_log(args.input.file(), [])?;
    let factory = args.bots.factory(std::slice::from_ref(&spec))?.with_lone_positions();
    let budget = Budget::new().with_host(interrupt::catch());
    let mut player = programs::build(&factory, &spec, rules)?;
    player.new_game(args.seed.or_random());
    let input = args.input.open(args.notation.parser(rules))?;
    Answers::new(&input, args.json)
        .answer_each(input, |game| ask(&mut player, game, &budget, args.ranked))
}

#[derive(Serialize)]
struct Choice {
    position: String,
    column: usize,
    ranking: Vec<usize>,
    nodes: u64,
    seconds: f64,
    #[serde(skip)]
    prints_ranking: bool,
}

fn ask(player: &mut impl Player, game: &Game, budget: &Budget<'_>, ranked: bool) -> Result<Choice> {
    ensure!(!game.is_over(), "there is no move to play: {}", MoveError::GameOver(game.ply()));
    let start = Instant::now();
    let decision = player.choose(game, budget);
    let seconds = start.elapsed().as_secs_f64();
    // A search that was cut short is not the player's real move.
    ensure!(!budget.host().should_stop(), "interrupted");
    let decision = decision?;
    if let Err(cause) = game.landing(decision.column()) {
        anyhow::bail!("the player's move is illegal: {cause}");
    }
    let legal = decision.ranking().iter().filter(|&&column| game.legal_columns().contains(column));
    Ok(Choice {
        position: format_position(game),
        column: decision.column().number(),
        ranking: legal.copied().map(Column::number).collect(),
        nodes: decision.nodes().unwrap_or(0),
        seconds,
        prints_ranking: ranked,
    })
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = if self.prints_ranking { &self.ranking[..] } else { &[self.column] };
        f.write_str(&self.position)?;
        columns.iter().try_for_each(|column| write!(f, " {column}"))
    }
}

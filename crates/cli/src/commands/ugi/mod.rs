mod conversation;
mod limits;
mod moves;
mod search;

use std::io::{self, BufRead, Read, Write};

use anyhow::Result;
use connect4_engine::spec::PlayerSpec;

use self::conversation::Conversation;
use crate::exit;
use crate::options::{PlayerOptions, RulesOptions, SeedOption};

const LONGEST_LINE: u64 = 1 << 20;

/// Run a built-in player as a UGI engine, on standard input and output
///
/// A limit in `go` replaces the player's own. Moves are written as letters, and read as letters,
/// squares (d1) or numbers from 1.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in player, such as net, minimax, mcts, level:5 or perfect
    #[arg(default_value = "mcts")]
    player: PlayerSpec,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    players: PlayerOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

const EXAMPLES: &str = "\
Examples:
  connect4 ugi perfect
  printf 'position startpos moves d d e c\\ngo depth 10\\n' | connect4 ugi minimax";

pub fn run(args: Args) -> Result<()> {
    let spec = args.players.complete(args.player)?;
    let mut conversation =
        Conversation::new(spec, args.rules.rules()?, args.seed.or_random()).map_err(exit::usage)?;
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut line)? == 0 {
            // A script that is piped in gets the answer to its last `go`.
            return Ok(conversation.await_search()?);
        }
        if line.len() as u64 > LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            complain("a line may have 1 MiB at most")?;
            continue;
        }
        if conversation.hear(&String::from_utf8_lossy(&line))?.is_break() {
            return Ok(());
        }
    }
}

fn say(text: &str) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{text}")
}

/// The protocol has no errors, so they go where a host shows or logs them.
fn complain(cause: &str) -> io::Result<()> {
    say(&format!("info string error: {}", cause.chars().take(300).collect::<String>()))
}

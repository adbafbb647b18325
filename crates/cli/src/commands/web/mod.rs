mod ports;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use connect4_engine::solver::SolverOptions;
use connect4_engine::spec::{PlayerSpec, parse_duration};
use connect4_web::{Engine, Factory, MAX_SEATS, Settings};

use crate::options::{BotOptions, MatchTerms, PlayerOptions, RulesOptions, SeedOption, parse_size};
use crate::{exit, interrupt, output, programs};

/// Play, analyse, review and solve puzzles in a browser
///
/// The page is served on 127.0.0.1 until Ctrl-C, and needs no network. Outside bots can play on it
/// only if they are named here. To play from two devices, use `connect4 serve`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The players of the first game, by seat [default: human level:3]
    #[arg(value_name = "PLAYER")]
    players: Vec<PlayerSpec>,
    /// The port to listen on; 0 takes any [default: 4444, or another if that is busy]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// The longest that any search may take
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    timeout: Duration,
    /// Size of the table behind analysis and reviews, such as 512MB
    #[arg(long, value_name = "SIZE", default_value = "64MB", value_parser = parse_size)]
    memory: usize,

    #[command(flatten)]
    terms: MatchTerms,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    player_options: PlayerOptions,
    #[command(flatten)]
    bots: BotOptions,
}

const EXAMPLES: &str = "\
Examples:
  connect4 web                               You against level 3
  connect4 web human human                   Two people at one screen
  connect4 web --clock 5m+3s --swap 1        A timed game with the pie rule
  connect4 web Mine=agent.py --no-open --port 0";

pub fn run(args: Args) -> Result<()> {
    let interrupted = interrupt::catch();
    let engine = Engine::new(settings(&args)?);
    let listener = ports::listen(args.port)?;
    let url = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "Playing at {url}")?;
    output::note("press Ctrl-C to stop; to play from two devices, use `connect4 serve`");
    if !args.no_open {
        // A text browser returns only when it is closed, and needs the server meanwhile.
        std::thread::spawn(move || {
            if webbrowser::open(&url).is_err() {
                output::warning(format!("found no browser to open: visit {url}"));
            }
        });
    }
    connect4_online::serve_on_loopback(listener, engine, interrupted)?;
    Err(exit::interrupted())
}

fn settings(args: &Args) -> Result<Settings> {
    let complete = |spec: &PlayerSpec| args.player_options.complete(spec.clone());
    let mut players = args.players.iter().map(complete).collect::<Result<Vec<_>>>()?;
    if let [opponent] = &players[..]
        && !opponent.is_person()
    {
        players.insert(0, "human".parse()?);
    }
    let rules = args.rules.rules_seating(players.len().max(2))?;
    let seats = rules.seats();
    if seats > MAX_SEATS {
        return Err(exit::usage(format!("the page seats 2 to {MAX_SEATS} players, not {seats}")));
    }
    if players.len() > seats {
        return Err(exit::usage(format!("{} players cannot take {seats} seats", players.len())));
    }

    let solver = SolverOptions::new().with_memory(args.memory);
    let seed = args.seed.given();
    let bots = args.bots.factory(&players)?;
    // A bot that cannot start is an error now, and no surprise in the middle of a game.
    for player in players.iter().filter(|player| !player.is_person()) {
        programs::build(&bots, player, rules)?;
    }
    let factory: Factory = Box::new(move |spec, rules| Ok(bots.build(spec, rules)?));
    let MatchTerms { clock, swap } = args.terms;
    let (factory, time_limit) = (Some(factory), args.timeout);
    let settings =
        Settings { rules, players, clock, swap, seed, time_limit, solver, factory, rooms: None };
    settings.first_setup().check().map_err(|error| exit::usage(error.to_string()))?;
    Ok(settings)
}

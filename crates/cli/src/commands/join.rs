use std::io::{self, Write};

use anyhow::{Context, Result, anyhow, bail};
use connect4_engine::Rules;
use connect4_engine::spec::PlayerSpec;
use connect4_machine::play_time::{PlayTime, date};
use connect4_online::api::{Joining, NewRoom};
use connect4_online::{Client, Link};
use connect4_session::Setup;

use super::play::help::Help;
use super::play::lines::note_trouble;
use super::play::remote::{Remote, patiently, session_of};
use super::play::table::Table;
use super::play::{self, words};
use crate::options::{
    BotOptions, Disagreement, MatchTerms, NotationOptions, RulesOptions, SeedOption, TypedRules,
};
use crate::terminal::FullScreen;
use crate::{exit, interrupt, output, programs};

/// Play in a room of `connect4 serve`, as a person or as any player
///
/// With a server's link it opens a room, by the rules given here, and first prints the room's link.
/// A person on a terminal gets the full screen of `play`. Otherwise it plays one game in lines.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The link of a room, of your seat in one, or of a server
    #[arg(value_name = "URL")]
    link: Link,
    /// Who plays
    #[arg(value_name = "PLAYER", default_value = "human")]
    player: PlayerSpec,
    /// What the others call you [default: a program's own name, or your seat's number]
    #[arg(long)]
    name: Option<String>,
    /// Print lines of text, even on a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    terms: MatchTerms,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    bots: BotOptions,
    #[command(flatten)]
    notation: NotationOptions,
    // This comes first, since `rules` takes its values out of the parsed command line.
    #[command(flatten)]
    typed_rules: TypedRules,
    #[command(flatten)]
    rules: RulesOptions,
}

const EXAMPLES: &str = "\
Examples:
  connect4 join LINK --name Ann              Play in the room whose link a friend has sent
  connect4 join SERVER --clock 5m+3s         Open a room, and wait for somebody
  connect4 join LINK agent.py                Let your bot play";

/// A name that comes from a spec is cut to what any server takes.
const LONGEST_OWN_NAME: usize = 40;

struct Seat {
    room: String,
    number: usize,
    token: String,
    /// The room's link.
    invitation: String,
}

pub fn run(args: Args) -> Result<()> {
    let (client, server) = (Client::new(&args.link.server), &args.link.server);
    let time = PlayTime::running_from(date());
    let known = args.link.room.as_deref().map(|room| client.state(room, None));
    let known = known.transpose().context(server.clone())?;
    let rules = match &known {
        Some(state) => check_flags(&args, session_of(state, time.now())?.0.setup())?,
        None => args.rules.rules()?,
    };
    // A program that cannot start must not take a seat.
    let bots = args.bots.factory(std::slice::from_ref(&args.player))?;
    let program = (!args.player.is_person()).then(|| programs::build(&bots, &args.player, rules));
    let program = program.transpose()?;

    interrupt::catch();
    let Seat { room, number, token, invitation } = match known {
        Some(known) => take_seat(&args, &client, known.state.room)?,
        None => {
            open_room(&args, &client, rules).context(format!("cannot open a room at {server}"))?
        }
    };
    let keep_seat = || {
        let link = words::printable(&format!("{server}r/{room}#seat={number}.{token}"));
        output::note(format_args!("your seat is kept, and this link gives it back: {link}"));
    };
    let state = patiently(|| client.state(&room, Some(&token)), |error| note_trouble(error));
    let state = state.inspect_err(|_| keep_seat())?;
    if state.seat.is_none() {
        bail!("that link holds no seat in this room");
    }
    let (session, remote) =
        (session_of(&state, time.now())?, Remote::follow(&client, state.state, &token, invitation));
    // A program's run ends with its game, so it has no use for a screen that waits to be left.
    let is_full_screen = program.is_none() && FullScreen::is_possible() && !args.plain;
    let mut table = Table::in_room(session, remote, program, args.seed.or_random());
    let parser = args.notation.parser(rules);
    let played = play::show(&mut table, is_full_screen, Help::default(), parser, &time);
    if !table.has_ended() {
        keep_seat();
        return played.and(Err(anyhow!("you have left before the game's end")));
    }
    let failure =
        table.failure.map(|error| anyhow!("the player could not move, and has resigned: {error}"));
    failure.map_or(played, Err)
}

fn take_seat(args: &Args, client: &Client, room: String) -> Result<Seat> {
    let (number, token) = match args.link.seat.clone() {
        Some(seat) => seat,
        None => {
            // A person who joins again gets the same seat, so a lost answer loses none.
            let (person, joining) =
                (client.add_person()?, Joining { name: args.name(), token: None });
            let join = || client.join(&room, &joining, &person.token);
            patiently(join, |error| note_trouble(error))
                .map(|seated| (seated.seat, seated.token))?
        }
    };
    Ok(Seat { invitation: format!("{}r/{room}", args.link.server), room, number, token })
}

fn open_room(args: &Args, client: &Client, rules: Rules) -> Result<Seat> {
    let opened = client.open(&NewRoom {
        columns: Some(rules.columns()),
        rows: Some(rules.rows()),
        connect: Some(rules.connect()),
        seats: Some(rules.seats()),
        clock: args.terms.clock.map(|clock| clock.to_string()),
        swap: args.terms.swap,
        name: args.name(),
        seat: None,
    })?;
    writeln!(io::stdout(), "{}", words::printable(&opened.url))?;
    Ok(Seat { room: opened.room, number: opened.seat, token: opened.token, invitation: opened.url })
}

/// A seat cannot be given back, so none is taken in another game than the flags ask for.
fn check_flags(args: &Args, room: &Setup) -> Result<Rules> {
    let disagreement = (args.typed_rules.disagreement(room.rules()))
        .or_else(|| Disagreement::of("clock", args.terms.clock, room.clock))
        .or_else(|| Disagreement::of("swap", args.terms.swap, room.swap));
    disagreement.map_or(Ok(room.rules()), |Disagreement { typed, settled }| {
        Err(exit::usage(format!("{typed} contradicts the room, which has {settled}")))
    })
}

impl Args {
    fn name(&self) -> Option<String> {
        self.name.clone().or_else(|| (!self.player.is_person()).then(|| own_name(&self.player)))
    }
}

/// An outside bot's command may hold a path or a secret, which is no business of the others.
fn own_name(player: &PlayerSpec) -> String {
    let is_command =
        player.is_outside() && player.label().is_none() && player.name().contains([':', '/', ' ']);
    if is_command { "bot".into() } else { player.name().chars().take(LONGEST_OWN_NAME).collect() }
}

//! One seat in one room.

use std::io::{self, Write};

use anyhow::{Context, Result, anyhow, bail};
use connect4_engine::Rules;
use connect4_machine::play_time::{PlayTime, date};
use connect4_online::api::{Joining, NewRoom, Newcomer};
use connect4_online::{Client, ClientError};

use super::Args;
use super::terms::Terms;
use crate::commands::play::help::Help;
use crate::commands::play::remote::{Patience, Remote, session_of};
use crate::commands::play::table::Table;
use crate::commands::play::{self, unattended, words};
use crate::{interrupt, output};

struct Seat {
    room: String,
    number: usize,
    token: String,
    /// The room's link.
    invitation: String,
}

pub fn run(args: &Args) -> Result<()> {
    let (client, server) = (Client::new(&args.link.server), &args.link.server);
    let time = PlayTime::running_from(date());
    let known = args.link.room.as_deref().map(|room| client.state(room, None));
    let known = known.transpose().context(server.clone())?;
    let rules = match &known {
        Some(state) => Terms::of_room(&state.state)?.check(args, "room")?,
        None => args.rules.rules()?,
    };
    // A program that cannot start must not take a seat.
    let program = args.program(&args.factory()?, rules)?;

    interrupt::catch();
    let Seat { room, number, token, invitation } = match known {
        Some(known) => take_seat(args, &client, known.state.room)?,
        None => {
            open_room(args, &client, rules).context(format!("cannot open a room at {server}"))?
        }
    };
    let keep_seat = || {
        let link = words::printable(&format!("{server}r/{room}#seat={number}.{token}"));
        output::note(format_args!("your seat is kept, and this link gives it back: {link}"));
    };
    let state = Patience::Minute.bear_aloud(|| client.state(&room, Some(&token)));
    let state = state.inspect_err(|_| keep_seat())?;
    if state.seat.is_none() {
        bail!("that link holds no seat in this room");
    }
    let (session, remote) =
        (session_of(&state, time.now())?, Remote::follow(&client, state.state, &token, invitation));
    let mut table = Table::in_room(session, remote, program, args.seed.or_random());
    let parser = args.notation.parser(rules);
    let played = play::show(&mut table, args.is_full_screen(), Help::default(), parser, &time);
    if !table.has_ended() {
        keep_seat();
        return played.and(Err(anyhow!("you have left before the game's end")));
    }
    unattended::take_failure(&mut table).map_or(played, |failure| Err(anyhow!(failure)))
}

fn take_seat(args: &Args, client: &Client, room: String) -> Result<Seat> {
    let (number, token) = match args.link.seat.clone() {
        Some(seat) if args.player.is_person() => seat,
        Some((number, token)) => {
            let sharing = Joining { name: None, token: Some(token.clone()) };
            // This marks the seat as a bot's. One that has all the holders it may is played unmarked.
            let _ = new_person(args, client).and_then(|bot| client.join(&room, &sharing, &bot));
            (number, token)
        }
        None => {
            // A person who joins again gets the same seat, so a lost answer loses none.
            let (person, joining) =
                (new_person(args, client)?, Joining { name: args.name(), token: None });
            let join = || client.join(&room, &joining, &person);
            Patience::Minute.bear_aloud(join).map(|seated| (seated.seat, seated.token))?
        }
    };
    Ok(Seat { invitation: format!("{}r/{room}", args.link.server), room, number, token })
}

fn open_room(args: &Args, client: &Client, rules: Rules) -> Result<Seat> {
    let bot = (!args.player.is_person()).then(|| new_person(args, client)).transpose()?;
    let wish = NewRoom {
        columns: Some(rules.columns()),
        rows: Some(rules.rows()),
        connect: Some(rules.connect()),
        seats: Some(rules.seats()),
        clock: args.terms.clock.map(|clock| clock.to_string()),
        swap: args.terms.swap,
        name: args.name(),
        ..NewRoom::default()
    };
    let opened = client.open(&wish, bot.as_deref())?;
    writeln!(io::stdout(), "{}", words::printable(&opened.url))?;
    Ok(Seat { room: opened.room, number: opened.seat, token: opened.token, invitation: opened.url })
}

/// The token of a person for this seat alone, who marks it if a program plays.
fn new_person(args: &Args, client: &Client) -> Result<String, ClientError> {
    Ok(client.add_person(&Newcomer { name: None, ..args.newcomer() })?.token)
}

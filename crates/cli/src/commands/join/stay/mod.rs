//! A bot that stays in the lobby. This thread hears the stream, and gives each game a thread of its own.

mod agenda;
mod game;

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread::{self, ScopedJoinHandle};

use anyhow::{Context, Result, anyhow};
use connect4_engine::derive_seed;
use connect4_machine::play_time::{PlayTime, date};
use connect4_online::api::PersonEvent;
use connect4_online::{Client, ClientError};

use self::agenda::Agenda;
use self::game::{Bot, Parting};
use super::Args;
use super::identity::Identity;
use crate::commands::play::remote::{Feed, News, Patience};
use crate::commands::play::words;
use crate::output::counted;
use crate::{exit, interrupt, output};

pub fn run(args: &Args) -> Result<()> {
    let (server, client) = (&args.link.server, Client::new(&args.link.server));
    let factory = args.factory()?;
    // A program that cannot start must not be listed.
    drop(args.program(&factory, args.rules.rules()?)?);
    interrupt::catch();
    let mut identity = Identity::claim(args, server, |_| true)?;
    // A server that the bot has never met is not waited for, since its link may be mistyped.
    if !identity.is_known() {
        client.lobby().context(server.clone())?;
    }
    loop {
        let person = identity.enrol(args, &client, Patience::Endless).context(server.clone())?;
        let (feed, news) = Feed::open(&client, &person.token, true);
        let bot = Bot { args, factory: &factory, feed, time: PlayTime::running_from(date()) };
        let name = words::printable(&args.name().unwrap_or_default());
        let games = counted(args.max_games.get(), "game", "games");
        let mut greeting =
            format!("{name} stays in the lobby of {server}, and plays {games} at once at most.");
        greeting.extend(
            identity.path().map(|path| format!("\nIts identity is kept in {}", path.display())),
        );
        let lost = take_challenges(&bot, &news, greeting)?;
        if !lost.has_code("no-such-person") {
            return Err(anyhow!(lost).context(server.clone()));
        }
    }
}

/// Ends when the server turns the bot away, and says why. `greeting` is printed once it is listed.
fn take_challenges(bot: &Bot<'_>, news: &Receiver<News>, greeting: String) -> Result<ClientError> {
    let (mut agenda, mut greeting, mut seed) =
        (Agenda::default(), Some(greeting), bot.args.seed.or_random());
    // A game's thread ends by itself after Ctrl-C, and once the stream is lost.
    thread::scope(|scope| {
        let mut games: Vec<(String, ScopedJoinHandle<'_, Parting>)> = Vec::new();
        while !interrupt::is_requested() {
            match news.recv_timeout(interrupt::POLL) {
                Ok(News::Lost(error)) => return Ok(error),
                Ok(News::Trouble(note)) => {
                    output::note(note);
                    greeting.get_or_insert("The bot is back in the lobby.".into());
                }
                Ok(News::Event(mut event)) => {
                    if let PersonEvent::Me(me) = &mut event
                        && let Some(greeting) = greeting.take()
                    {
                        say(greeting);
                        // The stream leaves out ended games, where a rematch may have been offered meanwhile.
                        if let Ok(whole) = bot.feed.client.me(&bot.feed.token) {
                            me.rooms = whole.rooms;
                        }
                    }
                    agenda.hear(event, |challenge| bot.considers(challenge));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(anyhow!("the server's stream has ended"));
                }
            }
            for (room, game) in games.extract_if(.., |(_, game)| game.is_finished()) {
                agenda.note_parting(room, game.join().unwrap_or(Parting::Done));
            }
            while games.len() < bot.args.max_games.get()
                && let Some(room) =
                    agenda.take_next(|room| games.iter().any(|(own, _)| own == room))
            {
                seed = derive_seed(seed, 1);
                games.push((room.clone(), scope.spawn(move || bot.attend(&room, seed))));
            }
        }
        Err(exit::interrupted())
    })
}

/// The games go on even if nobody reads about them any more.
fn say(line: String) {
    let _ = writeln!(io::stdout(), "{line}");
}

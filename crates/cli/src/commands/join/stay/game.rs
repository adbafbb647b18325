//! One game of a staying bot, with an instance of the player that lives no longer than the game's place.

use std::time::Duration;

use anyhow::{Context, Result};
use connect4_arena::Factory;
use connect4_machine::play_time::PlayTime;
use connect4_online::ClientError;
use connect4_online::api::{Act, Joining, OwnState, State};
use connect4_session::{Action, Presence};

use super::agenda::Call;
use super::say;
use crate::commands::join::terms::Terms;
use crate::commands::join::{Args, Program, shown};
use crate::commands::play::remote::{Feed, Patience, session_of};
use crate::commands::play::table::Table;
use crate::commands::play::{unattended, words};
use crate::{interrupt, output};

/// An opponent with no more than this on a running clock is waited for, since the clock ends the
/// wait, and the bot's own would run while it waited for a place again.
const SHORT_CLOCK: Duration = Duration::from_secs(30 * 60);

pub struct Bot<'a> {
    pub args: &'a Args,
    pub factory: &'a Factory,
    pub feed: Feed,
    pub time: PlayTime,
}

/// How a game has given up its place.
pub enum Parting {
    Done,
    /// The opponent is slow, and the room allows no way out.
    SetAside,
}

impl Bot<'_> {
    /// Declines a challenge at once if it contradicts the flags.
    pub fn considers(&self, challenge: &State) -> bool {
        let checked =
            Terms::of_room(challenge).and_then(|terms| terms.check(self.args, "challenge"));
        // One that could not be declined is heard of again with the next connection.
        checked.inspect_err(|cause| drop(self.decline(challenge, None, cause))).is_ok()
    }

    /// A failure ends this game's place, and nothing else.
    pub fn attend(&self, room: &str, seed: u64) -> Parting {
        self.try_to_attend(room, seed).unwrap_or_else(|error| {
            if !interrupt::is_requested() {
                output::warning(format_args!("a game is broken off: {error:#}"));
            }
            Parting::Done
        })
    }

    fn try_to_attend(&self, room: &str, seed: u64) -> Result<Parting> {
        let Feed { client, token, .. } = &self.feed;
        // The room may have changed while it waited for its place.
        let own = self.ask(|| client.state(room, Some(token)))?;
        let Some(call) = Call::of(&own) else { return Ok(Parting::Done) };
        let program =
            match self.start_program(&own.state).and_then(|it| self.answer(call, &own).and(Ok(it)))
            {
                Ok(program) => program,
                // What has stopped the program is no reason to turn anybody away.
                Err(cause) if interrupt::is_requested() => return Err(cause),
                Err(cause) => return self.turn_down(call, &own, &cause).and(Ok(Parting::Done)),
            };
        let (own, remote) = self.ask(|| self.feed.follow(room))?;
        let title = format!("Game {} against {}", own.state.game, opponents(&own.state, own.seat));
        let verb = if matches!(call, Call::Game { .. }) { "goes on" } else { "begins" };
        say(format!("{title} {verb}: {}r/{}", self.args.link.server, words::printable(room)));
        let mut table =
            Table::in_room(session_of(&own, self.time.now())?, remote, Some(program), seed);
        let parting = self.play(&mut table)?;
        say(match parting {
            Parting::Done => format!("{title}: {}", unattended::result(&table)),
            Parting::SetAside => format!("{title} is set aside until the next move."),
        });
        Ok(parting)
    }

    fn start_program(&self, room: &State) -> Result<Program> {
        self.args
            .program(self.factory, Terms::of_room(room)?.rules)?
            .context("a person cannot stay")
    }

    /// Says yes.
    fn answer(&self, call: Call, OwnState { state, .. }: &OwnState) -> Result<()> {
        let Feed { client, token, .. } = &self.feed;
        let accept = Act { action: Action::Accept, turn: Some(state.turn) };
        match call {
            Call::Challenge => {
                drop(self.ask(|| client.join(&state.room, &Joining::default(), token))?)
            }
            Call::Rematch => drop(self.ask(|| client.act(&state.room, token, &accept))?),
            Call::Game { .. } => {}
        }
        Ok(())
    }

    fn turn_down(&self, call: Call, own: &OwnState, cause: &anyhow::Error) -> Result<()> {
        let (Feed { client, token, .. }, state) = (&self.feed, &own.state);
        match call {
            // The other side has taken it back.
            _ if matches!(cause.downcast_ref(), Some(ClientError::Refused(_))) => {}
            Call::Challenge | Call::Rematch => self.ask(|| self.decline(state, own.seat, cause))?,
            Call::Game { .. } => {
                let resign = Act { action: Action::Resign, turn: None };
                self.ask(|| client.act(&state.room, token, &resign))?;
                output::warning(format_args!(
                    "the game against {} is resigned: {cause:#}",
                    opponents(state, own.seat)
                ));
            }
        }
        Ok(())
    }

    fn decline(
        &self,
        room: &State,
        seat: Option<usize>,
        cause: &anyhow::Error,
    ) -> Result<(), ClientError> {
        self.feed.client.decline(&room.room, &self.feed.token)?;
        output::note(format_args!(
            "a game against {} is declined: {cause:#}",
            opponents(room, seat)
        ));
        Ok(())
    }

    fn play(&self, table: &mut Table) -> Result<Parting> {
        let turn = |table: &Table| table.remote().map(|remote| remote.state.turn);
        let (mut waited_for, mut since) = (turn(table), self.time.now());
        while !table.has_ended() {
            let now = self.time.now();
            // Nobody can move while the server is away.
            if turn(table) != waited_for || table.trouble().is_some() {
                (waited_for, since) = (turn(table), now);
            } else if !self.bears_with_opponent(table, now - since)? {
                return Ok(Parting::SetAside);
            }
            unattended::step(table, &self.time)?;
            unattended::take_failure(table).into_iter().for_each(output::warning);
        }
        Ok(Parting::Done)
    }

    /// Ends the game of an opponent who is away or never moves, if the room allows it. False if
    /// the game goes on and should give up its place.
    fn bears_with_opponent(&self, table: &mut Table, waited: Duration) -> Result<bool> {
        let (now, is_sending) = (self.time.now(), table.remote().is_some_and(|it| it.is_sending()));
        let mover = table.session().situation().actor();
        let Some(mover) = mover.filter(|&it| table.venue().own() != Some(it) && !is_sending) else {
            return Ok(true);
        };
        if waited < self.args.patience && table.venue().presence(mover) != Some(Presence::Away) {
            return Ok(true);
        }
        let (view, session) = (table.view(now), table.session());
        let is_on_short_clock = session.running_clock() == Some(mover)
            && session.time_left(mover, now).is_some_and(|left| left <= SHORT_CLOCK);
        // A game that has hardly begun should count for nobody, so aborting comes first.
        match [Action::Abort, Action::Claim].into_iter().find(|it| view.allows(it)) {
            Some(way_out) => Ok(table.act(way_out, now).and(Ok(true))?),
            None => Ok(is_on_short_clock),
        }
    }

    /// The stream's thread tells of a server that is away.
    fn ask<T>(&self, request: impl FnMut() -> Result<T, ClientError>) -> Result<T, ClientError> {
        Patience::Endless.bear(request, drop)
    }
}

/// Whoever is seated, besides the bot in `own_seat`.
fn opponents(room: &State, own_seat: Option<usize>) -> String {
    let others = (1..).zip(&room.players).filter(|&(seat, _)| Some(seat) != own_seat);
    Vec::from_iter(others.filter_map(|(_, it)| Some(shown(it.name.as_ref()?, it.bot))))
        .join(" and ")
}

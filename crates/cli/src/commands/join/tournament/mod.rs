//! Joining a tournament, and leaving it early.

mod entrant;
mod story;

use anyhow::{Context, Result};
use connect4_club::Objection;
use connect4_online::Client;
use connect4_online::api::Status;

use self::entrant::Entrant;
use super::Args;
use super::identity::Identity;
use super::terms::Terms;
use crate::commands::play::remote::Patience;
use crate::commands::play::visit::{self, ProgramVisit, Visit};
use crate::{interrupt, output};

pub fn run(args: &Args, server: &str, id_or_code: &str) -> Result<()> {
    let client = Client::new(server);
    let state = client.tournament(id_or_code).context(server.to_owned())?;
    let rules = Terms::of(&state.heading.settings)?.check(args, "tournament")?;
    // A program that cannot start must not take a place.
    let program = args.program(&args.factory()?, rules)?;
    interrupt::catch();
    let has_place = |person: &str| state.standings.iter().any(|it| it.person == person);
    let mut identity = Identity::claim(args, server, has_place)?;
    let person = identity.enrol(args, &client, Patience::Minute)?;
    let id = state.heading.tournament.clone();
    // A player who comes back after the end is still told how it went.
    let state = match state.heading.status == Status::Over && has_place(&person.id) {
        true => state,
        false => Patience::Minute
            .bear_aloud(|| client.enter(&id, &person.token))
            .context("cannot join")?,
    };

    let visit = match program {
        Some(_) => Ok(Box::new(ProgramVisit) as Box<dyn Visit>),
        None => visit::by_person(args.is_full_screen(), args.notation.parser(rules)),
    };
    let played = visit.and_then(|visit| {
        Entrant::new(&client, &id, &person, visit, program, args.seed.or_random()).play(&state)
    });
    // Whatever has ended the run, the others should not have to wait for this player.
    played.inspect_err(|cause| match client.withdraw(&id, &person.token) {
        Ok(_) if cause.is::<Objection>() => {}
        Ok(_) => output::note("you have withdrawn from the tournament"),
        Err(error) if error.is_passing() => {
            output::warning(format_args!("cannot withdraw: {error}"))
        }
        Err(_) => {}
    })
}

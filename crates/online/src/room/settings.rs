//! The game that somebody asks for, checked once for rooms, seeks and tournaments.

use connect4_engine::{RuleNumbers, Rules, TimeControl};
use connect4_session::{Participant, Setup};
use connect4_web::MAX_SEATS;

use crate::api::{NewRoom, Settings};
use crate::failure::{Failure, Result};

impl Settings {
    /// Two wishes for one game give equal settings, however they spell it.
    pub(crate) fn of(wish: &NewRoom) -> Result<Self> {
        let usual = Rules::STANDARD;
        let typed = Self {
            columns: wish.columns.unwrap_or(usual.columns()),
            rows: wish.rows.unwrap_or(usual.rows()),
            connect: wish.connect.unwrap_or(usual.connect()),
            seats: wish.seats.unwrap_or(2),
            clock: wish.clock.clone(),
            swap: wish.swap,
        };
        let clock = typed.setup()?.clock.map(|clock| clock.to_string());
        if wish.rated == Some(true) && typed.seats != 2 {
            return Err(Failure::invalid("a rated game has two seats"));
        }
        Ok(Self { clock, ..typed })
    }

    pub(crate) fn setup(&self) -> Result<Setup> {
        let Self { columns, rows, connect, seats, swap, .. } = *self;
        if !(2..=MAX_SEATS).contains(&seats) {
            return Err(Failure::invalid(format!(
                "a room has 2 to {MAX_SEATS} seats, not {seats}"
            )));
        }
        let rules = RuleNumbers { columns, rows, connect, seats };
        let rules = rules.checked().map_err(Failure::invalid)?;
        let clock = self.clock.as_deref().map(str::parse::<TimeControl>);
        let clock = clock.transpose().map_err(Failure::invalid)?;
        let players = vec![Participant::person(); seats];
        let setup = Setup { best_of: None, clock, swap, ..Setup::new(rules, players) };
        setup.check().map_err(Failure::invalid).and(Ok(setup))
    }
}

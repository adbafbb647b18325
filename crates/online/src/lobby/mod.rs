//! What is public on a server: seeks, the bots that stay, and the ladder.

mod seeks;

use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use self::seeks::Seeks;
use crate::api::{self, Heading, Ladder, Member};
use crate::failure::{Failure, Result};
use crate::lock;
use crate::people::Person;
use crate::rooms::{Rooms, Surroundings};
use crate::store::{ladder, rooms};

const MOST_GAMES: u32 = 30;
const MOST_BOTS: usize = 200;
const MOST_RUNGS: u32 = 200;
/// A bot that only opens its stream afresh stays in the list.
const BOTS_GRACE: Duration = Duration::from_secs(3);

pub struct Lobby {
    around: Arc<Surroundings>,
    rooms: Arc<Rooms>,
    pub seeks: Arc<Seeks>,
    bots: Mutex<Vec<Member>>,
}

impl Lobby {
    pub fn new(around: Arc<Surroundings>, rooms: Arc<Rooms>) -> Self {
        let seeks = Seeks::new(Arc::clone(&around), Arc::clone(&rooms));
        Self { around, rooms, seeks, bots: Mutex::default() }
    }

    /// Lists a bot for as long as it is there.
    pub fn host(&self, bot: &Person) -> Result<()> {
        if !bot.is_bot {
            return Err(Failure::invalid("only a person who was made as a bot can stay"));
        }
        self.see_off_bots();
        let mut bots = lock(&self.bots);
        match bots.iter().position(|known| known.person == bot.id) {
            Some(place) => bots[place] = bot.member(),
            None if bots.len() < MOST_BOTS => bots.push(bot.member()),
            None => {
                let cause = format!("{MOST_BOTS} bots stay in this lobby, which is its limit");
                return Err(Failure::too_many(cause, Duration::from_secs(60)));
            }
        }
        Ok(())
    }

    pub async fn listing(&self, tournaments: Vec<Heading>) -> Result<api::Lobby> {
        let mut games = Vec::new();
        for id in self.around.store.run(|database| rooms::listed(database, MOST_GAMES)).await? {
            if let Some(live) = self.rooms.find_whole(&id).await? {
                games.push(live.news().await.state.clone());
            }
        }
        self.see_off_bots();
        let bots = lock(&self.bots).clone();
        Ok(api::Lobby { seeks: self.seeks.listed().await, bots, tournaments, games })
    }

    pub async fn ladder(&self) -> Result<Ladder> {
        let ratings = self.around.store.run(|database| ladder::top(database, MOST_RUNGS)).await?;
        Ok(Ladder { ratings })
    }

    fn see_off_bots(&self) {
        lock(&self.bots).retain(|bot| self.around.hub.has_heard_of(&bot.person, BOTS_GRACE));
    }
}

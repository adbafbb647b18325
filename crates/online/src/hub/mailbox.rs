//! What waits to go out on one stream.

use std::sync::{Arc, Mutex};

use tokio::sync::Notify;

use super::News;
use crate::api::Sought;
use crate::lock;
use crate::tournaments::Bulletin;

#[derive(Clone)]
pub enum Letter {
    Changed(Arc<News>),
    Expired(String),
    Tournament(Arc<Bulletin>),
    Seek(Sought),
}

impl Letter {
    fn subject(&self) -> &str {
        match self {
            Self::Changed(news) => &news.state.room,
            Self::Expired(room) => room,
            Self::Tournament(bulletin) => &bulletin.state.heading.tournament,
            Self::Seek(sought) => &sought.seek,
        }
    }
}

/// It holds only the last letter about each subject, so a slow reader skips states.
#[derive(Default)]
pub struct Mailbox {
    letters: Mutex<Vec<Letter>>,
    has_letter: Notify,
}

impl Mailbox {
    pub fn put(&self, letter: Letter) {
        let mut letters = lock(&self.letters);
        match letters.iter_mut().find(|waiting| waiting.subject() == letter.subject()) {
            Some(outdated) => *outdated = letter,
            None => letters.push(letter),
        }
        self.has_letter.notify_one();
    }

    pub async fn next(&self) -> Letter {
        loop {
            if let Some(letter) = lock(&self.letters).extract_if(.., |_| true).next() {
                return letter;
            }
            self.has_letter.notified().await;
        }
    }
}

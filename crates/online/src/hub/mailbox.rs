//! What waits to go out on one stream.

use std::sync::{Arc, Mutex};

use tokio::sync::Notify;

use super::News;
use crate::lock;

#[derive(Clone)]
pub enum Letter {
    Changed(Arc<News>),
    Expired(String),
}

impl Letter {
    fn room(&self) -> &str {
        match self {
            Self::Changed(news) => &news.state.room,
            Self::Expired(room) => room,
        }
    }
}

/// It holds only the last letter about each room, so a slow reader skips states.
#[derive(Default)]
pub struct Mailbox {
    letters: Mutex<Vec<Letter>>,
    has_letter: Notify,
}

impl Mailbox {
    pub fn put(&self, letter: Letter) {
        let mut letters = lock(&self.letters);
        match letters.iter_mut().find(|waiting| waiting.room() == letter.room()) {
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

//! How long a request is tried again after a failure that may pass.

use std::thread;
use std::time::{Duration, Instant};

use connect4_online::ClientError;

use crate::{interrupt, output};

pub const PAUSE: Duration = Duration::from_millis(300);
const MINUTE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Minute,
    /// Until Ctrl-C.
    Endless,
}

impl Patience {
    /// `on_trouble` gets a note about the first failure.
    pub fn bear<T>(
        self,
        mut request: impl FnMut() -> Result<T, ClientError>,
        on_trouble: impl FnOnce(String),
    ) -> Result<T, ClientError> {
        let (start, mut on_trouble) = (Instant::now(), Some(on_trouble));
        loop {
            let result = request();
            let goes_on =
                (self == Self::Endless || start.elapsed() < MINUTE) && !interrupt::is_requested();
            match result {
                Err(error) if error.is_passing() && goes_on => {
                    on_trouble.take().into_iter().for_each(|tell| tell(self.note(&error)));
                    thread::sleep(PAUSE);
                }
                result => return result,
            }
        }
    }

    pub fn note(self, error: &ClientError) -> String {
        let length = if self == Self::Minute { "for a minute" } else { "until it works" };
        format!("{error}; trying again {length}")
    }

    /// As [`Self::bear`], with the note on standard error.
    pub fn bear_aloud<T>(
        self,
        request: impl FnMut() -> Result<T, ClientError>,
    ) -> Result<T, ClientError> {
        self.bear(request, output::note)
    }
}

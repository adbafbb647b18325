use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// A year, which no game outlasts, and which no sum of clocks can overflow.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

/// Each player's time for a game, and what a move adds to it. It prints as text that parses back.
///
/// ```
/// use connect4_engine::TimeControl;
///
/// let control: TimeControl = "5m+3s".parse()?;
/// assert_eq!((control.time().as_secs(), control.increment().as_secs()), (300, 3));
/// assert_eq!("90s".parse::<TimeControl>()?.to_string(), "1m30s");
/// assert!("5+3".parse::<TimeControl>().is_err());
/// # Ok::<(), connect4_engine::TimeControlError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    time: Duration,
    increment: Duration,
}

/// Why a text or a pair of times is no time control.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct TimeControlError(Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error(
        "{0} has no unit, and means minutes to players but seconds to engine testers: \
         write a clock as in 5m+3s"
    )]
    NoUnit(String),
    #[error("a clock is a time and an optional increment, as in 5m+3s or 30s, and not {0:?}")]
    Form(String),
    #[error("a clock's time is from 1ms to a year, and its increment at most a year")]
    Range,
}

impl TimeControl {
    /// `time` for the game, and `increment` for each move.
    pub fn new(time: Duration, increment: Duration) -> Result<Self, TimeControlError> {
        if (Duration::from_millis(1)..=LONGEST).contains(&time) && increment <= LONGEST {
            Ok(Self { time, increment })
        } else {
            Err(TimeControlError(Cause::Range))
        }
    }

    /// The time that each player starts with.
    pub const fn time(self) -> Duration {
        self.time
    }

    /// The time that a player gains with each move.
    pub const fn increment(self) -> Duration {
        self.increment
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let duration = |part: &str| match part.trim().parse::<f64>() {
            Ok(0.0) => Ok(Duration::ZERO),
            Ok(_) => Err(TimeControlError(Cause::NoUnit(part.trim().into()))),
            Err(_) => humantime::parse_duration(part.trim())
                .map_err(|_| TimeControlError(Cause::Form(text.into()))),
        };
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        Self::new(duration(time)?, duration(increment)?)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let compact = |time| humantime::format_duration(time).to_string().replace(' ', "");
        match self.increment {
            Duration::ZERO => f.pad(&compact(self.time)),
            increment => f.pad(&format!("{}+{}", compact(self.time), compact(increment))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_are_read_as_people_type_them_and_print_as_they_are_read() {
        for (text, millis) in [
            ("5m+3s", (300_000, 3000)),
            (" 5min + 0 ", (300_000, 0)),
            ("0.5s+10ms", (500, 10)),
            ("1h30m", (5_400_000, 0)),
        ] {
            let control: TimeControl = text.parse().unwrap();
            assert_eq!((control.time.as_millis(), control.increment.as_millis()), millis);
            assert_eq!(control.to_string().parse(), Ok(control));
        }
    }

    #[test]
    fn bad_clocks_name_their_cause() {
        for (text, cause) in [
            ("5+3", "5m+3s"),
            ("5m+3", "3 has no unit"),
            ("", "optional increment"),
            ("1s+2s+3s", "optional increment"),
            ("0s+1s", "from 1ms"),
            ("2y", "a year"),
        ] {
            let error = text.parse::<TimeControl>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}

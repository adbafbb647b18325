//! Makes one action of a key that is held down.
//!
//! A terminal does not say that a key is held. It sends the key once, and after a pause many times
//! in quick succession. So a key that comes again after such a pause waits to see what follows it.

use std::ops::Range;
use std::time::Duration;

use super::input::Input;

/// The pauses that keyboards make before they repeat a key.
const PAUSE: Range<Duration> = Duration::from_millis(150)..Duration::from_millis(1000);
/// Repeats come quicker than this, and a finger does not.
const REPEAT: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Holding {
    last: Option<(Input, Duration)>,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Released,
    /// The last key has not been passed on, since it may be the first repeat.
    InDoubt,
    Held,
}

impl Holding {
    /// The inputs to act on, now that `input` has come.
    pub fn press(&mut self, input: Input, now: Duration) -> Vec<Input> {
        let previous = self.last.replace((input, now));
        let is_again = |&(last, _): &(Input, Duration)| last == input && !input.may_repeat();
        let gap = previous.filter(is_again).map(|(_, at)| now - at);
        if self.state != State::Released && gap.is_some_and(|gap| gap < REPEAT) {
            self.state = State::Held;
            return Vec::new();
        }
        let waiting = previous.filter(|_| self.is_in_doubt()).map(|(last, _)| last);
        let is_doubtful = gap.is_some_and(|gap| PAUSE.contains(&gap));
        self.state = if is_doubtful { State::InDoubt } else { State::Released };
        waiting.into_iter().chain((!is_doubtful).then_some(input)).collect()
    }

    /// The key that was in doubt, once no repeat has followed it.
    pub fn settle(&mut self, now: Duration) -> Option<Input> {
        let (input, _) = self.last.filter(|&(_, at)| self.is_in_doubt() && now >= at + REPEAT)?;
        self.state = State::Released;
        Some(input)
    }

    pub fn is_in_doubt(&self) -> bool {
        self.state == State::InDoubt
    }
}

#[test]
fn a_held_key_acts_once_and_every_separate_press_acts() {
    let count = |input: Input, times: &[u64]| {
        let mut holding = Holding::default();
        let mut acted = 0;
        for millis in 0..3000 {
            let now = Duration::from_millis(millis);
            for _ in times.iter().filter(|&&time| time == millis) {
                acted += holding.press(input, now).len();
            }
            acted += holding.settle(now).iter().count();
        }
        acted
    };
    let held: Vec<u64> = [0].into_iter().chain((500..1500).step_by(33)).collect();
    assert_eq!(count(Input::Confirm, &held), 1);
    assert_eq!(count(Input::Confirm, &[&held[..], &[1800, 2100]].concat()), 3);
    assert_eq!(count(Input::Left, &held), held.len());
    assert_eq!(count(Input::Confirm, &[0, 200, 400, 600]), 4);
    assert_eq!(count(Input::Confirm, &[0, 0, 0, 0]), 4);
}

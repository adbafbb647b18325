//! The function behind the page, and what it keeps between requests.

use std::time::Duration;

use connect4_coach::Coach;
use connect4_engine::players::Perfect;
use connect4_engine::spec::{PlayerKind, PlayerSpec};
use connect4_engine::{Host, Player, Rules};
use connect4_session::Refusal;

use crate::idle_players::IdlePlayers;
use crate::{Result, Settings, requests};

/// Answers the page. Requests are complete in themselves, so all that it keeps is for speed.
pub struct Engine {
    pub(crate) settings: Settings,
    pub(crate) coach: Coach,
    pub(crate) idle_players: IdlePlayers,
}

impl Engine {
    /// An engine that has yet to take any memory.
    pub fn new(settings: Settings) -> Self {
        let coach = Coach::new(settings.solver.clone());
        Self { settings, coach, idle_players: IdlePlayers::default() }
    }

    /// Answers a JSON request with `{"answer": ...}` or `{"error": "..."}`. An action that the
    /// session refuses also gets `refusal`, with its code and values.
    pub fn respond(&self, request: &[u8], host: &dyn Host) -> String {
        let deadline = Deadline { host, end: host.now().saturating_add(self.settings.time_limit) };
        match requests::answer(self, request, &deadline) {
            Ok(answer) => format!(r#"{{"answer":{answer}}}"#),
            Err(error) => {
                let refusal = error.downcast_ref::<Refusal>();
                serde_json::json!({ "error": error.to_string(), "refusal": refusal }).to_string()
            }
        }
    }

    pub(crate) fn player(&self, spec: &PlayerSpec, rules: Rules) -> Result<Box<dyn Player + Send>> {
        match (spec.kind(), &self.settings.factory) {
            (PlayerKind::Perfect { .. }, _) => {
                Ok(Box::new(Perfect::with_solver(self.coach.solver(rules)?)))
            }
            (_, Some(factory)) => factory(spec, rules),
            (_, None) => Ok(spec.build(rules)?),
        }
    }
}

/// Caps a search. A limit in the budget would not do: it replaces a player's own, shorter one.
struct Deadline<'h> {
    host: &'h dyn Host,
    end: Duration,
}

impl Host for Deadline<'_> {
    fn now(&self) -> Duration {
        self.host.now()
    }

    fn should_stop(&self) -> bool {
        self.host.should_stop() || self.now() >= self.end
    }
}

//! One game as the parameters of a link, and back.

use std::collections::BTreeMap;
use std::time::Duration;

use connect4_engine::notation::parse_position;
use connect4_engine::record::End;
use connect4_engine::{Game, RuleNumbers, Seat};
use connect4_session::{Action, Ending, Participant, Session, Setup, Situation, Stage};

use super::players;
use super::remedies::with_remedy;
use super::setup::{default_players, playable};
use crate::position::WireRules;
use crate::{Result, Settings, wire};

/// The ends that a position does not tell.
const EARLY_ENDS: [End; 7] = {
    use End::*;
    [Resign, Agreed, Timeout, Illegal, Crash, Aborted, Abandoned]
};

/// The parameters that tell what a game's moves do not: `given`, `swap`, `side`, `end` and `by`.
pub type LinkTerms = BTreeMap<String, String>;

wire! {
    pub struct Link {
        rules: WireRules,
        pos: String,
        players: String,
        /// The number of moves that nobody chose.
        given: usize,
        /// Whether the position is to stay as it is, even if a computer has the move.
        paused: bool,
        /// The discs before the choice of a side, and that choice: `swap` or `stay`.
        #[cfg_attr(test, ts(optional))]
        swap: Option<usize>,
        #[cfg_attr(test, ts(optional))]
        side: Option<String>,
        /// How the game ended early, and the seat that resigned, forfeited, aborted or claimed.
        #[cfg_attr(test, ts(optional))]
        end: Option<String>,
        #[cfg_attr(test, ts(optional))]
        by: Option<usize>,
    }
}

/// The `players` of a link to `situation`.
pub fn linked_players(settings: &Settings, session: &Session, situation: &Situation) -> String {
    let id = |seat| players::link_id(settings, &session.players()[situation.player_in(seat)]);
    session.rules().all_seats().map(id).collect::<Vec<_>>().join(",")
}

pub fn linked_terms(session: &Session, situation: &Situation) -> LinkTerms {
    let (swap, end) = (session.setup().swap, situation.conclusion().0);
    let has_chosen = swap.is_some_and(|discs| situation.game().ply() >= discs)
        && *situation.stage() != Stage::ChoosingSide;
    let side = if situation.has_swapped() { "swap" } else { "stay" };
    let by = match situation.ending() {
        Some(&Ending::Abandonment { claimant, .. }) => Some(claimant),
        _ => situation.result().and_then(|result| result.quitter),
    };
    let given = Some(situation.given()).filter(|&given| given > 0 && swap.is_none());
    let terms = [
        ("given", given.map(|given| given.to_string())),
        ("swap", swap.map(|discs| discs.to_string())),
        ("side", has_chosen.then(|| side.into())),
        ("end", EARLY_ENDS.contains(&end).then(|| end.to_string())),
        ("by", by.map(|player| situation.seat_of(player).number().to_string())),
    ];
    terms.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
}

impl Link {
    pub fn session(
        self,
        settings: &Settings,
        now: Duration,
        notes: &mut Vec<String>,
    ) -> Result<Session> {
        let ids = players::split_link(&self.players);
        let seats = if ids.len() < 2 { self.rules.0.seats } else { ids.len() };
        let rules = WireRules(RuleNumbers { seats, ..self.rules.0 }).checked()?;
        let game = parse_position(&self.pos, rules)
            .map_err(|error| with_remedy(&error, error.remedy()))?;
        let player = |id: &String| {
            players::participant(settings, id).unwrap_or_else(|cause| {
                notes.push(format!("a person plays for “{id}”: {cause}"));
                Participant::person()
            })
        };
        let named: Vec<_> = ids.iter().map(player).collect();
        if named.len() == 1 {
            notes.push("a game has two players at least, and the link names one".into());
        }
        let setup = match named.len() {
            2.. => Setup::new(rules, named),
            _ => self.unnamed_setup(settings, &game),
        };
        let setup = playable(settings, setup, notes);
        let swapped = self.swap.and_then(|discs| {
            let session = self.with_swap(setup.clone(), discs, &game, now);
            session.inspect_err(|cause| notes.push(format!("the swap is left out: {cause}"))).ok()
        });
        let mut session = swapped.map_or_else(|| self.without_swap(setup, &game, now), Ok)?;
        if let Err(cause) = self.conclude(&mut session) {
            notes.push(format!("the game’s end is left out: {cause}"));
        }
        if self.paused {
            session.apply(0, Action::Pause, now)?;
        }
        Ok(session)
    }

    fn without_swap(&self, setup: Setup, game: &Game, now: Duration) -> Result<Session> {
        let (given, played) = game.moves().split_at(self.given.min(game.ply()));
        let opening = Game::from_moves(game.rules(), given.iter().copied())?;
        let mut session = Session::new(Setup { opening, ..setup }, now)?;
        session.replay(played)?;
        Ok(session)
    }

    fn with_swap(&self, setup: Setup, discs: usize, game: &Game, now: Duration) -> Result<Session> {
        let swapped = match self.side.as_deref() {
            None => None,
            Some(side @ ("swap" | "stay")) => Some(side == "swap"),
            Some(other) => return Err(format!("side must be swap or stay, not “{other}”").into()),
        };
        // The link has the players in the seats that they ended up in.
        let starter = (setup.starter + usize::from(swapped == Some(true))) % setup.players.len();
        let mut session = Session::new(Setup { swap: Some(discs), starter, ..setup }, now)?;
        let (placed, played) = game.moves().split_at(discs.min(game.ply()));
        session.replay(placed)?;
        swapped.map(|swapped| session.replay_side(swapped)).transpose()?;
        session.replay(played)?;
        Ok(session)
    }

    fn conclude(&self, session: &mut Session) -> Result<()> {
        let Some(word) = &self.end else { return Ok(()) };
        let end = EARLY_ENDS.into_iter().find(|end| end.to_string() == *word);
        let end = end.ok_or_else(|| format!("“{word}” is no way for a game to end early"))?;
        let by = session.rules().all_seats().find(|seat| Some(seat.number()) == self.by);
        let by = by.or((end == End::Agreed).then_some(Seat::FIRST));
        Ok(session.replay_ending(end, by.ok_or("by must name a seat")?, "")?)
    }

    /// Unless the command line named players, the visitor has the move, so that the position stays
    /// to be seen. A finished game is put down to nobody.
    fn unnamed_setup(&self, settings: &Settings, game: &Game) -> Setup {
        let rules = game.rules();
        if game.is_over() || self.end.is_some() {
            return Setup::new(rules, vec![Participant::person(); rules.seats()]);
        }
        let setup = Setup::new(rules, default_players(settings, rules));
        if !settings.players.is_empty() {
            return setup;
        }
        Setup { starter: setup.practice(game.clone(), 0).starter, ..setup }
    }
}

//! A match in brief, for a list of games.

use connect4_engine::notation::format_moves;
use connect4_session::{GameResult, Round, Session};

use super::link::{LinkTerms, linked_players, linked_terms};
use super::{milliseconds, players};
use crate::position::WireRules;
use crate::{Settings, wire};

wire! {
    pub struct MatchSummary {
        /// In milliseconds since 1970; null if a file did not say.
        started: Option<u64>,
        rules: WireRules,
        /// By player, as `wins` is.
        names: Vec<String>,
        wins: Vec<usize>,
        /// The only person, if they have no name, whom the page addresses.
        you: Option<usize>,
        has_person: bool,
        best_of: Option<usize>,
        clock: Option<String>,
        swap: Option<usize>,
        over: bool,
        winner: Option<usize>,
        /// Without a later game that has not begun.
        games: Vec<GameSummary>,
    }

    /// The line that counts in a game.
    pub struct GameSummary {
        pos: String,
        length: usize,
        /// The number of moves that nobody chose.
        given: usize,
        /// The player in each seat.
        seating: Vec<usize>,
        /// The players as a link names them.
        players: String,
        link_terms: LinkTerms,
        result: Option<GameResult>,
        /// The milliseconds that each player had left.
        clocks: Option<Vec<u64>>,
        variations: usize,
    }
}

impl MatchSummary {
    pub fn of(settings: &Settings, session: &Session) -> Self {
        let (setup, standings) = (session.setup(), session.standings());
        let players = 0..setup.players.len();
        let rounds = session.rounds().iter().enumerate();
        let begun = rounds.filter(|(index, round)| *index == 0 || round.has_begun());
        Self {
            started: Some(milliseconds(session.started())).filter(|&started| started > 0),
            rules: session.rules().into(),
            names: players
                .clone()
                .map(|index| players::display_name(&setup.players, index))
                .collect(),
            wins: players.map(|player| standings.wins(player)).collect(),
            you: players::addressed(&setup.players),
            has_person: setup.has_person(),
            best_of: setup.best_of,
            clock: setup.clock.map(|clock| clock.to_string()),
            swap: setup.swap,
            over: standings.is_over(),
            winner: standings.winner(),
            games: begun.map(|(_, round)| GameSummary::of(settings, session, round)).collect(),
        }
    }
}

impl GameSummary {
    fn of(settings: &Settings, session: &Session, round: &Round) -> Self {
        let end = round.result();
        let clock = |player| end.time_left(player).map(milliseconds);
        Self {
            pos: format_moves(session.rules(), end.game().moves()),
            length: end.game().ply(),
            given: end.given(),
            seating: session.rules().all_seats().map(|seat| end.player_in(seat)).collect(),
            players: linked_players(settings, session, &end),
            link_terms: linked_terms(session, &end),
            result: end.result(),
            clocks: (0..session.players().len()).map(clock).collect(),
            variations: round.variation_count(),
        }
    }
}

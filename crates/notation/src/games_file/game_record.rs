use std::fmt;
use std::time::Duration;

use connect4_rules::{Column, Game, Outcome, PlayerError, PlayerErrorKind, Rules, Seat};
use serde_json::Value;

/// How a recorded game ended. It prints as the word that stands in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum End {
    /// A player made a line.
    Connect,
    /// The board filled up.
    Draw,
    /// Play stopped, through nobody's fault.
    Unfinished,
    /// A player forfeited with an answer that was no legal move.
    Illegal,
    /// A player forfeited on time.
    Timeout,
    /// A player forfeited because its program failed.
    Crash,
    /// A player gave up. That is a loss, and no forfeit.
    Resign,
    /// The players agreed to a draw.
    Agreed,
    /// The game was called off, and has no result.
    Aborted,
    /// A player stayed away, and another claimed the win.
    Abandoned,
}

impl End {
    pub(super) const ALL: [Self; 10] = [
        Self::Connect,
        Self::Draw,
        Self::Unfinished,
        Self::Illegal,
        Self::Timeout,
        Self::Crash,
        Self::Resign,
        Self::Agreed,
        Self::Aborted,
        Self::Abandoned,
    ];

    /// Whether a player lost by a fault, and not on the board.
    pub(super) fn is_forfeit(self) -> bool {
        matches!(self, Self::Illegal | Self::Timeout | Self::Crash)
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Connect => "connect",
            Self::Draw => "draw",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::Resign => "resign",
            Self::Agreed => "agreed",
            Self::Aborted => "aborted",
            Self::Abandoned => "abandoned",
        }
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// One game of a games file: who played, the moves and how it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    number: u64,
    set: Option<u64>,
    players: Vec<String>,
    rules: Rules,
    moves: Vec<Column>,
    opening: usize,
    balanced_by: Option<String>,
    outcome: Option<Outcome>,
    early_end: Option<EarlyEnd>,
    times: Vec<Duration>,
    history: Option<Value>,
}

/// How a game ended before the board decided it.
#[derive(Clone, Debug, PartialEq, Eq)]
enum EarlyEnd {
    Forfeit { seat: Seat, end: End, cause: String },
    Resignation(Seat),
    Agreement,
    Abort,
    Claim(Seat),
    Absence(Vec<(Seat, String)>),
}

impl GameRecord {
    /// The record of `game` as it stands, between `players` in seat order.
    pub fn new(
        number: u64,
        players: impl IntoIterator<Item = impl Into<String>>,
        game: &Game,
    ) -> Self {
        Self {
            number,
            set: None,
            players: players.into_iter().map(Into::into).collect(),
            rules: game.rules(),
            moves: game.moves().to_vec(),
            opening: 0,
            balanced_by: None,
            outcome: game.outcome(),
            early_end: None,
            times: Vec::new(),
            history: None,
        }
    }

    /// Says that the first `plies` moves were given, and not chosen by the players.
    #[must_use]
    pub fn with_opening(self, plies: usize) -> Self {
        Self { opening: plies.min(self.moves.len()), ..self }
    }

    /// Says what found the opening even, such as `solver` or `net`.
    #[must_use]
    pub fn with_balanced_by(self, judge: Option<&str>) -> Self {
        Self { balanced_by: judge.map(str::to_owned), ..self }
    }

    /// What found the opening even, if anything did.
    pub fn balanced_by(&self) -> Option<&str> {
        self.balanced_by.as_deref()
    }

    /// The same game under another number, as when files are merged.
    #[must_use]
    pub fn with_number(self, number: u64) -> Self {
        Self { number, ..self }
    }

    /// Puts the game in a set: the games of the same players and opening, with the seats rotated.
    #[must_use]
    pub fn with_set(self, set: u64) -> Self {
        Self { set: Some(set), ..self }
    }

    /// Adds the time that each seat took over all its moves.
    #[must_use]
    pub fn with_times(self, times: impl IntoIterator<Item = Duration>) -> Self {
        Self { times: times.into_iter().collect(), ..self }
    }

    /// Ends the game as `seat`'s forfeit, unless it has ended on the board or has no such seat.
    #[must_use]
    pub fn with_forfeit(self, seat: Seat, cause: &PlayerError) -> Self {
        let end = match cause.kind() {
            PlayerErrorKind::NoMove | PlayerErrorKind::Illegal => End::Illegal,
            PlayerErrorKind::Timeout => End::Timeout,
            _ => End::Crash,
        };
        self.forfeited(seat, end, cause.to_string())
    }

    pub(super) fn forfeited(self, seat: Seat, end: End, cause: String) -> Self {
        self.ended_early(seat, EarlyEnd::Forfeit { seat, end, cause })
    }

    /// Ends the game as `seat`'s resignation, unless it has ended on the board or has no such seat.
    #[must_use]
    pub fn with_resignation(self, seat: Seat) -> Self {
        self.ended_early(seat, EarlyEnd::Resignation(seat))
    }

    /// Ends the game as a draw by agreement, unless it has ended on the board.
    #[must_use]
    pub fn with_agreed_draw(self) -> Self {
        self.ended_early(Seat::FIRST, EarlyEnd::Agreement)
    }

    /// Calls the game off, unless it has ended on the board.
    #[must_use]
    pub fn with_abort(self) -> Self {
        self.ended_early(Seat::FIRST, EarlyEnd::Abort)
    }

    /// Ends the game as abandoned and won by `claimant`, unless it has ended on the board or has no
    /// such seat.
    #[must_use]
    pub fn with_claim(self, claimant: Seat) -> Self {
        self.ended_early(claimant, EarlyEnd::Claim(claimant))
    }

    /// Says that these seats' players could not start, each with its cause. Nobody wins such a
    /// game, so it ends as unfinished, and is a forfeit of each of them.
    #[must_use]
    pub fn with_absent(self, absent: Vec<(Seat, String)>) -> Self {
        let Some(last) = absent.iter().map(|&(seat, _)| seat).max() else { return self };
        self.ended_early(last, EarlyEnd::Absence(absent))
    }

    /// Each seat that forfeited, with how and why: the one of [`Self::fault`], or the absent.
    pub fn forfeits(&self) -> impl Iterator<Item = (Seat, End, &str)> {
        let fault = self.fault().zip(self.cause()).map(|(seat, cause)| (seat, self.end(), cause));
        let absent = self.absent().iter().map(|(seat, cause)| (*seat, End::Crash, cause.as_str()));
        fault.into_iter().chain(absent)
    }

    pub(super) fn absent(&self) -> &[(Seat, String)] {
        match &self.early_end {
            Some(EarlyEnd::Absence(absent)) => absent,
            _ => &[],
        }
    }

    fn ended_early(self, seat: Seat, end: EarlyEnd) -> Self {
        let possible = self.outcome.is_none() && seat.index() < self.rules.seats();
        Self { early_end: possible.then_some(end), ..self }
    }

    /// Adds the `history` field, in which a saved match keeps its variations and times.
    #[must_use]
    pub fn with_history(self, history: Option<Value>) -> Self {
        Self { history, ..self }
    }

    /// The `history` field, as [`Self::with_history`] describes it.
    pub fn history(&self) -> Option<&Value> {
        self.history.as_ref()
    }

    /// The game's number in its run, counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The number of the set that the game belongs to.
    pub fn set(&self) -> Option<u64> {
        self.set
    }

    /// The players' names, in seat order.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The rules that the game was played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Every move, the opening included.
    pub fn moves(&self) -> &[Column] {
        &self.moves
    }

    /// The moves that were given.
    pub fn opening(&self) -> &[Column] {
        &self.moves[..self.opening]
    }

    /// The game at its last move. After a forfeit, it is the position in which the player failed.
    pub fn game(&self) -> Game {
        Game::from_moves(self.rules, self.moves.iter().copied())
            .expect("a record is made from a game")
    }

    /// How the game ended.
    pub fn end(&self) -> End {
        match (self.outcome, &self.early_end) {
            (Some(Outcome::Win(_)), _) => End::Connect,
            (Some(Outcome::Draw), _) => End::Draw,
            (None, Some(EarlyEnd::Forfeit { end, .. })) => *end,
            (None, Some(EarlyEnd::Resignation(_))) => End::Resign,
            (None, Some(EarlyEnd::Agreement)) => End::Agreed,
            (None, Some(EarlyEnd::Abort)) => End::Aborted,
            (None, Some(EarlyEnd::Claim(_))) => End::Abandoned,
            (None, None | Some(EarlyEnd::Absence(_))) => End::Unfinished,
        }
    }

    /// The seat that won. A forfeit or a resignation has a winner only in a game of two.
    pub fn winner(&self) -> Option<Seat> {
        if let Some(EarlyEnd::Claim(claimant)) = self.early_end {
            return Some(claimant);
        }
        match self.fault().or(self.resigner()) {
            Some(seat) => (self.rules.seats() == 2).then(|| self.rules.seat_after(seat)),
            None => self.outcome.and_then(Outcome::winner),
        }
    }

    /// The seat that forfeited.
    pub fn fault(&self) -> Option<Seat> {
        match self.early_end {
            Some(EarlyEnd::Forfeit { seat, .. }) => Some(seat),
            _ => None,
        }
    }

    /// The seat that resigned.
    pub fn resigner(&self) -> Option<Seat> {
        match self.early_end {
            Some(EarlyEnd::Resignation(seat)) => Some(seat),
            _ => None,
        }
    }

    /// The cause of a forfeit. Lines after the first are the last that the player logged.
    pub fn cause(&self) -> Option<&str> {
        match &self.early_end {
            Some(EarlyEnd::Forfeit { cause, .. }) => Some(cause),
            _ => None,
        }
    }

    /// The time that each seat took; empty if it was not measured.
    pub fn times(&self) -> &[Duration] {
        &self.times
    }
}

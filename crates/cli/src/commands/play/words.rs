//! The wording that line mode and the full screen share.

use std::time::Duration;

use connect4_coach::Hint;
use connect4_engine::notation::format_moves;
use connect4_engine::{Game, PlayerError};
use connect4_online::api::RoomPairing;
use connect4_session::{
    Action, Ending, Fault, OfferKind, Presence, Reaction, Refusal, Situation, Variation, View,
};

/// Below this, a clock shows tenths of a second.
pub const LITTLE_TIME: Duration = Duration::from_secs(10);

pub const NO_HELP_IN_A_ROOM: &str = "A game in a room gets no help until it has ended.";
pub const NO_HINT_FOR_A_SIDE: &str = "There is no hint for the choice of a side.";

/// A clock's face. It is rounded up, so that it shows zero only once the time is gone.
pub fn clock(left: Duration) -> String {
    let tenths = left.as_millis().div_ceil(100);
    let seconds = tenths.div_ceil(10);
    match seconds {
        _ if tenths < LITTLE_TIME.as_millis() / 100 => {
            format!("0:0{}.{}", tenths / 10, tenths % 10)
        }
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

pub fn hint(hint: &Result<Hint, PlayerError>, game: &Game) -> String {
    match *hint {
        Ok(Hint { column, worth: Some(worth) }) if worth.is_sure() => {
            format!("Hint: column {column} ({}).", worth.label(game))
        }
        Ok(Hint { column, worth: Some(worth) }) => {
            format!("Hint: column {column} ({}).", worth.phrase(game))
        }
        Ok(Hint { column, worth: None }) => format!("Hint: column {column} looks best."),
        Err(_) => "There is no hint.".into(),
    }
}

/// How a game ended, unless the board tells it. `name` says what to call a player.
pub fn early_ending(situation: &Situation, name: impl Fn(usize) -> String) -> Option<String> {
    Some(match *situation.ending()? {
        Ending::Line | Ending::FullBoard => return None,
        Ending::Agreement => "The players agree to a draw.".into(),
        Ending::Abort { player } => format!("{} aborts the game.", name(player)),
        Ending::Abandonment { player, .. } => format!("{} has left the game.", name(player)),
        Ending::Resignation { player } => format!("{} resigns.", name(player)),
        Ending::Forfeit { player, fault: Fault::Timeout, .. }
            if situation.time_left(player) == Some(Duration::ZERO) =>
        {
            format!("{} runs out of time.", name(player))
        }
        Ending::Forfeit { player, ref cause, .. } => {
            format!("{} forfeits: {}", name(player), printable(cause))
        }
    })
}

pub fn refusal(refusal: &Refusal) -> String {
    match refusal {
        Refusal::MissesWin | Refusal::MissesBlock => format!("Not a good idea: {refusal}."),
        Refusal::StaleTurn { .. } => "The game has gone on meanwhile.".into(),
        Refusal::NotInRoom => "That cannot be done in a room.".into(),
        Refusal::OnlyInRoom => "That can only be done in a room.".into(),
        _ => sentence(refusal),
    }
}

/// What a player does who makes this offer.
pub fn offer(kind: OfferKind) -> &'static str {
    match kind {
        OfferKind::Draw => "offers a draw",
        OfferKind::Undo => "asks to take back a move",
        OfferKind::Rematch => "offers a rematch",
    }
}

pub fn reaction(reaction: Reaction) -> &'static str {
    match reaction {
        Reaction::Hello => "Hello!",
        Reaction::GoodMove => "Good move!",
        Reaction::Oops => "Oops!",
        Reaction::Thanks => "Thanks!",
        Reaction::GoodGame => "Good game!",
    }
}

/// What a room waits for while it is not the turn of this terminal. `hows` say how to abort the game
/// and how to claim it.
pub fn waiting(
    view: &View,
    code: Option<&str>,
    name: impl Fn(usize) -> String,
    hows: [&str; 2],
) -> String {
    let [abort, claim] = hows;
    let Some(actor) = view.actor else {
        return format!(
            "Waiting for players. The room's code is {}.",
            printable(code.unwrap_or_default())
        );
    };
    let waiting = format!("Waiting for {}", name(actor));
    match view.players[actor].presence {
        _ if view.allows(&Action::Claim) => {
            format!("{waiting}, who is away. {claim} to claim the win.")
        }
        Some(Presence::Away) if view.allows(&Action::Abort) => {
            format!("{waiting}, who is away. {abort} to end the game.")
        }
        _ => format!("{waiting}."),
    }
}

/// Which of its pairing's games `game` is. Both count from 1.
pub fn game_of_pairing(pairing: &RoomPairing, game: usize) -> String {
    match game.checked_sub(pairing.games).filter(|&extra| extra > 0) {
        Some(extra) => format!("Round {}, play-off game {extra}", pairing.round),
        None => format!("Round {}, game {game} of {}", pairing.round, pairing.games),
    }
}

/// Whether the game has ended in a draw, and not merely without a winner.
pub fn is_draw(situation: &Situation) -> bool {
    matches!(situation.ending(), Some(Ending::FullBoard | Ending::Agreement))
}

/// Where a variation leaves the line on the board, and its moves from there.
pub fn variation(variation: &Variation) -> String {
    let (situation, shared) = (&variation.situation, variation.shared);
    let game = situation.game();
    let moves = format_moves(game.rules(), &game.moves()[shared..]);
    let side = (situation.has_swapped() && shared <= situation.given()).then_some("swapped");
    let ending = situation.ending().map(|_| "ended");
    let parts: Vec<_> = [Some(&*moves).filter(|moves| !moves.is_empty()), side, ending]
        .into_iter()
        .flatten()
        .collect();
    format!(
        "from move {}: {}",
        shared + 1,
        if parts.is_empty() { "stayed".into() } else { parts.join(", ") }
    )
}

/// A cause as a sentence of its own.
pub fn sentence(cause: impl ToString) -> String {
    let text = cause.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// Text from a file or a bot, without the characters that would command the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !"\n\t".contains(letter), "\u{fffd}")
}

#[test]
fn a_clock_shows_zero_only_when_the_time_is_gone() {
    let faces =
        [0, 1, 9900, 9901, 59_001, 300_000, 3_599_001].map(Duration::from_millis).map(clock);
    assert_eq!(faces, ["0:00.0", "0:00.1", "0:09.9", "0:10", "1:00", "5:00", "1:00:00"]);
}

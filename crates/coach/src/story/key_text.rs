//! A key move in words: what it meant for the game, and what really came of it.

use connect4_engine::Outlook;
use connect4_engine::solver::Verdict;
use connect4_net::Estimate;

use super::{KeyMove, Story};
use crate::words::{Names, counted, sentences};

/// A defence that lasts this many moves longer gives a person a real chance to go wrong.
const HARDER_BY: usize = 3;

impl Story {
    pub fn key_move_text(&self, key: &KeyMove, names: Names<'_>) -> String {
        let (mover, _) = names.of(key.reason.seat);
        let heading = format!("Move {}, {mover} in column {}.", key.index + 1, key.reason.column);
        let (text, remedy) = (key.reason.text(names), key.reason.remedy());
        sentences([heading, self.lead(key, names), text, remedy, self.sequel(key, names)])
    }

    /// A few words that tell the key moves apart.
    pub fn role(&self, key: &KeyMove) -> &'static str {
        match key.reason.outlooks() {
            _ if self.lost_the_game(key) => "Lost here",
            Some((Outlook::Draw, _)) if self.is_turn(key) => "The win slipped",
            _ if self.is_turn(key) => "The game turned",
            Some((Outlook::Loss(_), Outlook::Loss(_))) => "Already lost",
            Some((Outlook::Win(_), _)) => "Still winning",
            _ => "A slip",
        }
    }

    /// How the game stood before the move, and after it.
    pub fn lead(&self, key: &KeyMove, names: Names<'_>) -> String {
        let (mover, opponent) = names.of(key.reason.seat);
        let outcome = |outlook| match outlook {
            Outlook::Win(_) => format!("a win for {mover}"),
            Outlook::Draw => "a draw".to_owned(),
            Outlook::Loss(_) => format!("a win for {opponent}"),
        };
        let Some((played, best)) = key.reason.outlooks() else {
            return self.estimated_lead(key, mover);
        };
        let (was, is) = (outcome(best), outcome(played));
        match (played, best) {
            (Outlook::Loss(now), Outlook::Loss(most)) => {
                let effort = match most >= now + HARDER_BY {
                    true => ", but could still have made it hard",
                    false => "",
                };
                format!(
                    "{mover} was already lost against perfect play{effort}: {opponent} would have needed {most} moves to win, and now needs {now}."
                )
            }
            (Outlook::Win(now), Outlook::Win(least)) => format!(
                "{mover} is still winning, but now needs {now} moves where {} would have done.",
                counted(least, "move")
            ),
            _ if self.is_turn(key) => {
                let what = match self.lost_the_game(key) {
                    true => format!("{mover} really lost the game"),
                    false => "the game turned".to_owned(),
                };
                format!(
                    "This is where {what}: with perfect play it was {was} before this move, and {is} from then on."
                )
            }
            _ => {
                let again = self.review.slips().find(|&later| later > key.index);
                let again =
                    again.map(|it| format!(", but the game turned again at move {}", it + 1));
                format!(
                    "With perfect play this turned {was} into {is}{}.",
                    again.unwrap_or_default()
                )
            }
        }
    }

    /// What the opponent really played, where the reason counts on a reply.
    pub fn sequel(&self, key: &KeyMove, names: Names<'_>) -> String {
        let (next, (_, opponent)) = (key.index + 1, names.of(key.reason.seat));
        let Some((reply, &real)) = key.reason.reply().zip(self.review.game().moves().get(next))
        else {
            return String::new();
        };
        let ruling = self.review.judgements()[next].ruling().filter(|it| it.is_proved());
        let effect = match ruling.map(|ruling| ruling.verdict) {
            _ if real == reply => {
                return format!("In the game, {opponent} did play column {real}.");
            }
            Some(Verdict::Best) => ", which is as good",
            Some(Verdict::Mistake | Verdict::Blunder) => ", and let the chance slip",
            Some(Verdict::Inaccuracy)
                if ruling.is_some_and(|it| it.played.estimate() == Estimate::WIN) =>
            {
                ", which wins more slowly"
            }
            Some(Verdict::Inaccuracy) | None => "",
        };
        format!("In the game, {opponent} played column {real} instead{effect}.")
    }

    fn is_turn(&self, key: &KeyMove) -> bool {
        self.decided_at() == Some(key.index)
    }

    /// Whether the game turned at this move into a proved loss, which its player went on to suffer.
    fn lost_the_game(&self, key: &KeyMove) -> bool {
        self.is_turn(key)
            && matches!(key.reason.outlooks(), Some((Outlook::Loss(_), _)))
            && self.winner.is_some_and(|winner| winner != key.reason.seat)
    }

    fn estimated_lead(&self, key: &KeyMove, mover: &str) -> String {
        let Some(ruling) = self.review.judgements()[key.index].ruling() else {
            return String::new();
        };
        match ruling.best.estimate() {
            _ if self.is_turn(key) => "By the estimates, this is where the game turned.".into(),
            Estimate::LOSS => format!("{mover} was already lost against perfect play."),
            best if ruling.was_losing() => {
                format!(
                    "By the estimates, {mover} was already losing, with a chance of {best} at best."
                )
            }
            _ => String::new(),
        }
    }
}

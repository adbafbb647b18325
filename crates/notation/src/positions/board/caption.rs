//! What the text around a board says about the side to move.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use connect4_rules::Rules;

use super::marks;

/// Keys and headings that name the side to move, and parts of those that name some player.
const MOVER_KEYS: [&str; 5] = ["tomove", "toplay", "sidetomove", "nextplayer", "currentplayer"];
const PLAYER_KEYS: [&str; 8] = ["turn", "player", "mark", "next", "side", "stm", "first", "start"];
const TURN_WORDS: [&str; 7] = ["move", "moves", "play", "turn", "next", "first", "current"];
const PAST_WORDS: [&str; 5] = ["last", "prev", "just", "played", "second"];

/// A heading, a label or a field beside a board.
#[derive(Clone, Debug, Default)]
pub struct Caption {
    pub text: String,
    /// Whether it is surely about this board. If not, it can raise a doubt but not settle one.
    pub is_binding: bool,
}

impl Caption {
    /// What the keys of an object, or the columns of a table, say about the players.
    pub fn of_fields<'f>(fields: impl Iterator<Item = (&'f str, &'f str)>) -> Self {
        let mut caption = Self::default();
        for (key, value) in fields.filter(|it| it.1.len() < 20 && !it.0.ends_with(char::is_numeric))
        {
            let key = key.replace(|c: char| !c.is_alphabetic(), "").to_lowercase();
            if MOVER_KEYS.contains(&&*key) {
                return Self { text: format!("{value} to move"), is_binding: true };
            } else if PLAYER_KEYS.iter().any(|part| key.contains(part)) {
                let when = PAST_WORDS.into_iter().find(|part| key.contains(part));
                caption.text += &format!("{value} {} turn\n", when.unwrap_or_default());
            }
        }
        caption
    }

    /// The one of `discs` that stands beside "to move" or "to play".
    pub(super) fn mover<'d>(&self, rules: Rules, discs: &[&'d str]) -> Option<&'d str> {
        let text = self.text.to_lowercase();
        let mut movers = lines(rules, &text).filter_map(|words| {
            let at = words.windows(2).position(|pair| matches!(pair, ["to", "move" | "play"]))?;
            let mut beside = [words[..at].last(), words.get(at + 2)].into_iter().flatten();
            beside.find_map(|word| discs.iter().copied().find(|disc| is_name_of(disc, word)))
        });
        movers.next().filter(|&mover| self.is_binding && movers.all(|other| other == mover))
    }

    /// Whether a line, in any language, could be saying that `second` is to move and not `first`.
    pub(super) fn points_at(&self, rules: Rules, second: &str, first: &str) -> bool {
        lines(rules, &self.text.to_lowercase()).any(|mut words| {
            let is_about_turns = words.iter().any(|word| TURN_WORDS.contains(word));
            // The 2 of "Board 2" is no player.
            let counts_players = is_about_turns || words.contains(&"player");
            words.retain(|word| counts_players || word.parse::<i8>().is_err());
            let has_seat = |disc, word| marks::usual_seat(word) == marks::usual_seat(disc);
            let names = |disc| words.iter().any(|it| has_seat(disc, it) || is_name_of(disc, it));
            match words.iter().any(|word| PAST_WORDS.contains(word)) {
                true => names(first) && (!names(second) || words.contains(&"next")),
                false => names(second) && (is_about_turns || !names(first)),
            }
        })
    }
}

/// The words of each line, with emoji under their names.
fn lines(rules: Rules, text: &str) -> impl Iterator<Item = Vec<&str>> {
    let is_gap = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '-';
    let name = move |word| marks::cell(rules, word).filter(|_| !word.is_ascii()).unwrap_or(word);
    text.lines().map(move |line| line.split(is_gap).filter(|it| !it.is_empty()).map(name).collect())
}

/// Whether `word` is `disc` itself, or one of them is a colour and the other its initial.
fn is_name_of(disc: &str, word: &str) -> bool {
    let is_initial = |short: &str, long: &str| marks::is_colour(long) && long[..1] == *short;
    word == disc || (word, disc) == ("o", "0") || is_initial(word, disc) || is_initial(disc, word)
}

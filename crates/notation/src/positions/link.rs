//! Links to a position, as Connect Four sites make them.

use connect4_rules::{Game, RuleNumbers, Rules};

use super::error::Cause;
use super::position::Position;
use super::text::{is_quote, split_while};
use super::{Parser, Remedy, moves};

pub(super) fn is_link(text: &str) -> bool {
    parameter(text, "pos").is_some()
}

pub(super) fn parse(rules: Rules, text: &str) -> Result<Position, Cause> {
    let position = parameter(text, "pos").ok_or(Cause::NotALink)?;
    let mut stated = RuleNumbers::from(rules);
    for (name, number) in stated.named_mut() {
        *number = parameter(text, name).and_then(|it| it.parse().ok()).unwrap_or(*number);
    }
    check_rules(stated, rules)?;
    let position = position.to_ascii_lowercase().replace("%2c", ",").replace("%20", "+");
    if position == "start" {
        return Ok(Position::listed(Game::new(rules)));
    }
    moves::parse(&Parser::new(rules), &position.replace('+', " ")).map_err(|cause| match cause {
        Cause::ColumnZero => Cause::LinkColumnZero,
        other => other,
    })
}

/// Refuses a text that states other columns, rows, length of a line or seats than `rules`.
pub(super) fn check_rules(stated: RuleNumbers, rules: Rules) -> Result<(), Cause> {
    let size = Remedy::Size { columns: stated.columns, rows: stated.rows };
    let remedies = [size, size, Remedy::Connect(stated.connect), Remedy::Seats(stated.seats)];
    let pairs = stated.named().into_iter().zip(RuleNumbers::from(rules).named());
    for (((name, stated), (_, ours)), remedy) in pairs.zip(remedies) {
        if stated != ours {
            return Err(Cause::OtherRules { name, stated, ours, remedy });
        }
    }
    Ok(())
}

/// The value of a query parameter, without the punctuation of the sentence around the link.
fn parameter<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let value = text
        .split(['?', '&'])
        .skip(1)
        .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
    let ends =
        |c: char| c.is_whitespace() || is_quote(c) || matches!(c, '#' | ')' | ']' | '>' | ';');
    Some(split_while(value, |c| !ends(c)).0.trim_end_matches('.'))
}

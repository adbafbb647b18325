//! JSON lists of positions.

use super::{Kind, Parser, Piece, SAMPLE};
use crate::positions::{brackets, object};

/// A piece for each item, if `piece` is a list of positions.
pub fn items(parser: &Parser, piece: &Piece) -> Option<Vec<Piece>> {
    let text = piece.text.trim_start();
    let text = parser.field.and_then(|key| object::field(text, &key)).unwrap_or(text);
    let is_list = text.starts_with('[') && piece.kind == Kind::Position;
    let items = brackets::items(brackets::bracketed(is_list.then_some(text)?)?.0);
    // The items of a board are cells or rows, and may pass for moves in the first columns.
    let is_whole = |item: &&str| match parser.parse_plain(item) {
        Ok(position) if position.has_move_order => {
            let (moves, seats) = (position.game.moves(), parser.rules.seats());
            moves.len() > 1 && moves.iter().any(|column| column.index() > seats)
        }
        reading => reading.err().is_none_or(|it| it.is_doubt()) && parser.rules.rows() > 1,
    };
    let are_wrapped = items.iter().all(|item| item.starts_with(['[', '"', '\'']));
    let is_collection =
        object::resembles(items.first()?) || are_wrapped && items.iter().take(SAMPLE).any(is_whole);
    let (mut line, mut counted) = (piece.line, 0);
    let pieces = items.iter().map(|&item| {
        let start = item.as_ptr().addr() - piece.text.as_ptr().addr();
        line += piece.text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        Piece::new(line, item, Kind::Position)
    });
    is_collection.then(|| pieces.collect())
}

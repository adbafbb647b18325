//! What the first positions of an input show about all of them.
//!
//! `3342` is legal whether columns count from 0 or from 1, and `7 2` is one move or two. Such a
//! line is read as its neighbours are, and refused if they do not settle it.

use super::{Cause, Entry, Item, Kind, Note, Parser, Piece, SAMPLE};
use crate::positions::Order;
use crate::positions::text::excerpt;

/// Counts of the pieces in the sample.
#[derive(Default)]
pub struct Survey {
    all: usize,
    legal: usize,
    legal_only_from_zero: usize,
    legal_only_from_one: usize,
    /// Long numbers, and rows of numbers, with something that is no column.
    other_numbers: usize,
    runs: usize,
    labelled: usize,
    labelled_like_runs: usize,
    rival_labels: usize,
    /// Boards that were begun by the disc that usually moves second.
    unusual_starts: usize,
    is_order_in_doubt: bool,
    /// How many odd lines are a habit of the input, and not slips.
    habit: usize,
}

impl Survey {
    /// Takes in `pieces`, as far as they belong to the sample, and tells `parser` what they show.
    pub fn learn(&mut self, parser: &mut Parser, pieces: &[Piece], is_file: bool) {
        // A program at the other end of a pipe sees its errors, and is allowed one more.
        self.habit = if is_file { 2 } else { 3 };
        let pieces = pieces.iter().filter(|piece| piece.kind != Kind::Note);
        let pieces: Vec<_> = pieces.take(SAMPLE - self.all).collect();
        if pieces.is_empty() {
            return;
        }
        if parser.order.is_none() && !parser.keeps_usual_order && !self.is_order_in_doubt {
            self.learn_order(parser, &pieces);
        }
        pieces.into_iter().for_each(|piece| self.count(parser, piece));
        parser.doubts_custom = self.unusual_starts >= 2;
    }

    /// Fixes the order of cells in which the most pieces are boards.
    fn learn_order(&mut self, parser: &mut Parser, pieces: &[&Piece]) {
        let long = pieces.iter().filter(|piece| piece.text.len() >= parser.rules.cells());
        let mut boards: Vec<_> = long.map(|it| (it, parser.parse_plain(&it.text))).collect();
        boards.retain(|(_, reading)| {
            reading
                .as_ref()
                .map_or_else(Cause::is_doubt, |it| !it.has_move_order && it.game.ply() > 0)
        });
        let fitting =
            |parser: Parser| boards.iter().filter(|it| parser.recognises(&it.0.text)).count();
        let mut counts = Order::ALL.map(|order| (fitting(parser.with_order(order)), order));
        counts.sort_by_key(|&(count, _)| count);
        let [.., (next, _), (most, order)] = counts;
        if fitting(Parser { keeps_usual_order: true, ..*parser }) >= most {
            parser.keeps_usual_order = !boards.is_empty();
        } else if most > next {
            parser.order = Some(order);
        } else {
            self.is_order_in_doubt = boards.iter().any(|it| it.1 == Err(Cause::WhichOrder));
        }
    }

    fn count(&mut self, parser: &Parser, piece: &Piece) {
        self.all += 1;
        self.runs += usize::from(piece.kind == Kind::Run);
        self.labelled += usize::from(matches!(piece.kind, Kind::Labelled | Kind::LabelledLikeRun));
        self.labelled_like_runs += usize::from(piece.kind == Kind::LabelledLikeRun);
        self.rival_labels += usize::from(piece.kind == Kind::Doubtful { is_score: false });
        let from_zero = || parser.with_zero_based(true).parse_plain(&piece.text);
        match (Parser { doubts_custom: true, ..*parser }).parse_plain(&piece.text) {
            Ok(it) => {
                self.legal += 1;
                let has_last =
                    it.game.moves().iter().any(|it| it.number() == parser.rules.columns());
                self.legal_only_from_one += usize::from(has_last);
                // With equal counts, a game that went on after a win looks like that too.
                let may_be_overrun = it.game.is_over() && it.game.ply() % 2 == 0;
                self.unusual_starts += usize::from(it.has_unusual_start && !may_be_overrun);
            }
            Err(Cause::ColumnZero) if from_zero().is_ok_and(|it| it.game.ply() > 1) => {
                self.legal_only_from_zero += 1;
            }
            Err(Cause::ColumnZero | Cause::NoSuchColumn { .. } | Cause::Rounded) => {
                let mut numbers = piece.text.split(|c: char| !c.is_ascii_digit());
                self.other_numbers += usize::from(
                    piece.text.contains([',', '\t']) || numbers.any(|it| it.len() >= 6),
                );
            }
            Err(_) => {}
        }
    }

    pub fn item(&self, parser: &Parser, piece: Piece) -> Item {
        let Piece { line, text, label, caption, kind } = piece;
        let has_labels = self.labelled >= self.rival_labels.max(1);
        let cause = match kind {
            Kind::Note => return Item::Note(Note { line, message: text }),
            Kind::Fault(cause) => Some(cause),
            Kind::Run if self.labelled_like_runs > 0 && parser.format.is_none() => {
                Some(Cause::LastMayBeLabel)
            }
            Kind::Labelled | Kind::LabelledLikeRun
                if !has_labels && self.rival_labels >= self.habit =>
            {
                Some(Cause::TwoPositions)
            }
            Kind::Doubtful { is_score }
                if has_labels && self.runs == 0 && (is_score || text.len() > 4) =>
            {
                None
            }
            Kind::Doubtful { .. } => {
                let label = label.trim_matches(|c: char| !c.is_alphanumeric());
                Some(Cause::MovesOrLabel(excerpt(label)))
            }
            _ => None,
        };
        Item::Entry(match (cause, self.doubt()) {
            (Some(cause), _) => Entry::parsed(parser, line, &(text + &label), Err(cause)),
            (None, Some(doubt)) => {
                Entry::parsed(parser, line, &text, parser.parse_plain(&text).and(Err(doubt)))
            }
            (None, None) => Entry::new(parser, line, &text, &caption),
        })
    }

    /// Why a position of this input may be legal just by chance.
    fn doubt(&self) -> Option<Cause> {
        let (from_zero, from_one) = (self.legal_only_from_zero, self.legal_only_from_one);
        let are_all_from_zero = from_one == 0 && from_zero + self.legal == self.all;
        if self.other_numbers >= self.habit.max(self.legal) {
            Some(Cause::NotMoves)
        } else if from_zero > from_one && from_zero + usize::from(are_all_from_zero) >= self.habit {
            Some(Cause::CountsFromZero)
        } else {
            self.is_order_in_doubt.then_some(Cause::WhichOrder)
        }
    }
}

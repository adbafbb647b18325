//! The coach's reasons, threats and stories, as several commands print them.

use connect4_coach::{Names, Reason, Review, Square, Story, Threat, listed, threats};
use connect4_engine::Game;
use connect4_engine::notation::draw_board;
use serde::Serialize;

const TEXT_WIDTH: usize = 80;

#[derive(Serialize)]
pub struct ReasonFields {
    kind: &'static str,
    line: Vec<usize>,
    cells: Vec<[usize; 2]>,
    text: String,
}

impl From<&Reason> for ReasonFields {
    fn from(reason: &Reason) -> Self {
        Self {
            kind: reason.kind.word(),
            line: reason.line.iter().map(|column| column.number()).collect(),
            cells: reason.cells.iter().map(|cell| cell.numbers()).collect(),
            text: reason.text(Names::NUMBERED),
        }
    }
}

#[derive(Serialize)]
pub struct ThreatFields {
    player: usize,
    cell: [usize; 2],
    playable: bool,
}

impl From<Threat> for ThreatFields {
    fn from(Threat { seat, square, is_playable }: Threat) -> Self {
        Self { player: seat.number(), cell: square.numbers(), playable: is_playable }
    }
}

/// A line for each player who has threats.
pub fn list_threats(game: &Game, names: Names<'_>) -> Option<String> {
    let all = threats(game);
    let place = |threat: &Threat| {
        let [column, row] = threat.square.numbers();
        let parity = if row % 2 == 1 { "odd" } else { "even" };
        format!(
            "column {column}, row {row} ({})",
            if threat.is_playable { "open now" } else { parity }
        )
    };
    let lines = all.chunk_by(|one, next| one.seat == next.seat).map(|own| {
        let places = listed(own.iter().map(place), "and");
        paragraph(&format!("{} threatens {places}.", names.0[own[0].seat.index()]))
    });
    (!all.is_empty()).then(|| lines.collect::<Vec<_>>().join("\n"))
}

pub fn paragraph(text: &str) -> String {
    textwrap::fill(text, TEXT_WIDTH)
}

/// The story, with the board after each key move.
pub fn tell(story: &Story, review: &Review, names: Names<'_>) -> String {
    let mut parts = vec![paragraph(&story.summary(names))];
    for key in &story.key_moves {
        parts.push(paragraph(&story.key_move_text(key, names)));
        let played = usize::from(!key.reason.kind.is_missed_chance());
        parts.push(marked_board(&review.before(key.index + played), &key.reason.cells));
    }
    if story.key_moves.iter().any(|key| !key.reason.cells.is_empty()) {
        parts.push("A * marks a winning cell that the text is about.".into());
    }
    let praise: Vec<_> = story.praise.iter().map(|praise| paragraph(&praise.text(names))).collect();
    parts.extend((!praise.is_empty()).then(|| praise.join("\n")));
    parts.join("\n\n") + "\n"
}

/// The usual drawing, with a star on each of the empty `cells`.
fn marked_board(game: &Game, cells: &[Square]) -> String {
    let drawing = draw_board(game);
    let mut lines: Vec<Vec<String>> =
        drawing.lines().map(|line| line.split('|').map(String::from).collect()).collect();
    for cell in cells.iter().filter(|cell| game.board().disc(cell.column, cell.row).is_none()) {
        let mark = &mut lines[game.rules().rows() - 1 - cell.row][cell.column.number()];
        *mark = format!("{:>1$}", '*', mark.len());
    }
    lines.iter().map(|line| line.join("|")).collect::<Vec<_>>().join("\n")
}

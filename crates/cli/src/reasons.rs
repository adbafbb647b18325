//! The coach's reasons, threats and stories, as several commands print them.

use connect4_coach::{Mark, Names, Reason, Review, Showing, Story, Threat, listed, threats};
use connect4_engine::notation::{draw_board, format_position};
use connect4_engine::{Game, Rules, Seat};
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

/// The story, with the board at each key move.
pub fn tell(story: &Story, review: &Review, names: Names<'_>) -> String {
    let mut parts = vec![paragraph(&story.summary(names))];
    let keys = story.key_moves_in_order();
    let showings: Vec<_> = keys.iter().map(|key| key.reason.showing()).collect();
    for (key, showing) in keys.iter().zip(&showings) {
        parts.push(paragraph(&story.key_move_text(key, names)));
        let played = usize::from(!key.reason.kind.is_missed_chance());
        parts.push(marked_board(&review.before(key.index + played), showing));
        parts.extend(key.reason.refutation().map(|game| invitation(&game, key.reason.seat)));
    }
    parts.extend(legend(&showings));
    let praise: Vec<_> = story.praise.iter().map(|praise| paragraph(&praise.text(names))).collect();
    parts.extend((!praise.is_empty()).then(|| praise.join("\n")));
    parts.join("\n\n") + "\n"
}

/// The command with which `seat` plays on from `game` against the strongest opponent.
fn invitation(game: &Game, seat: Seat) -> String {
    let rules = game.rules();
    let opponent = if rules == Rules::STANDARD { "perfect" } else { "level:8" };
    let mut players = [opponent; 2];
    players[seat.index()] = "human";
    let board = match rules == Rules::STANDARD {
        true => String::new(),
        false => {
            let (columns, rows, connect) = (rules.columns(), rules.rows(), rules.connect());
            format!(" --columns {columns} --rows {rows} --connect {connect}")
        }
    };
    let (players, position) = (players.join(" "), format_position(game));
    format!("Try to hold out: connect4 play {players} --from {position}{board}")
}

/// What the marks mean that stand on some boards.
pub fn legend(showings: &[Showing]) -> Option<String> {
    let has = |marks: fn(&Showing) -> &Vec<Mark>| showings.iter().any(|it| !marks(it).is_empty());
    let meanings = [
        (has(|it| &it.steps), "Letters mark the moves that could follow, from a on."),
        (has(|it| &it.threats), "A * marks a winning cell."),
        (has(|it| &it.lines), "A + marks an empty cell of a line that the text is about."),
    ];
    let used: Vec<_> = meanings.iter().filter(|it| it.0).map(|it| it.1).collect();
    (!used.is_empty()).then(|| used.join("\n"))
}

/// The usual drawing, with the marks on its empty cells.
pub fn marked_board(game: &Game, showing: &Showing) -> String {
    let drawing = draw_board(game);
    let mut lines: Vec<Vec<String>> =
        drawing.lines().map(|line| line.split('|').map(String::from).collect()).collect();
    for (Mark { square, .. }, sign) in signs(showing) {
        if game.board().disc(square.column, square.row).is_none() {
            let cell = &mut lines[game.rules().rows() - 1 - square.row][square.column.number()];
            *cell = format!("{sign:>0$}", cell.len());
        }
    }
    lines.iter().map(|line| line.join("|")).collect::<Vec<_>>().join("\n")
}

/// Each mark as a character. Where two share a cell, the later one counts.
fn signs(showing: &Showing) -> impl Iterator<Item = (Mark, char)> {
    let lines = showing.lines.iter().map(|&mark| (mark, '+'));
    let threats = showing.threats.iter().map(|&mark| (mark, '*'));
    lines.chain(showing.steps.iter().copied().zip(('a'..='z').cycle())).chain(threats)
}

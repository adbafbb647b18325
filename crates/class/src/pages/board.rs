//! Boards, and games to replay.

use connect4_engine::{Cell, Game, Rules};
use maud::{Markup, html};

use crate::decisions::Decision;
use crate::matches::{Played, replayed};

pub const COLOURS: [&str; 2] = ["Red", "Yellow"];

/// A position, with the move that was played and those that were better.
pub fn position(rules: Rules, moves: &[u8], decision: Option<&Decision>) -> Markup {
    let game = replayed(rules, moves);
    let landing = |number| game.landing(connect4_engine::Column::from_number(number)?).ok();
    let label =
        format!("The board after the moves {}", connect4_engine::notation::format_position(&game));
    html! {
        div.board role="img" aria-label=(label) style=(size(rules)) {
            (frame(rules))
            @for (ply, cell) in cells(&game) { i class=(colour(ply)) style=(at(cell)) {} }
            @if let Some(decision) = decision {
                @for [column, row] in &decision.cells { i.winning style={ "--c:" (column) ";--r:" (row) } {} }
                @for cell in decision.better.iter().filter_map(|&own| landing(own)) { i.better style=(at(cell)) { "✓" } }
                @if let Some(cell) = landing(decision.column) { i.played.(colour(game.ply())) style=(at(cell)) { "✗" } }
            }
        }
    }
}

/// Numbers the replays of one page.
pub struct Replays {
    rules: Rules,
    count: usize,
}

impl Replays {
    pub fn new(rules: Rules) -> Self {
        Self { rules, count: 0 }
    }

    /// Each move is a radio button followed by its disc, and the style hides the discs after the
    /// one that is chosen. The last button drops them all in turn.
    pub fn of(&mut self, played: &Played, names: [&str; 2]) -> Markup {
        self.count += 1;
        let (game, group) = (replayed(self.rules, &played.moves), format!("g{}", self.count));
        let (first, last) = (played.opening.min(game.ply()), game.ply());
        let id = |ply: usize| format!("{group}-{}", ply.clamp(first, last));
        let step = |ply: usize| {
            html! {
                input type="radio" name=(group) id=(id(ply)) aria-label={ "Move " (ply) } checked[ply == first];
                span.steps { label for=(id(ply.saturating_sub(1))) { "◀" } (ply) " / " (last) label for=(id(ply + 1)) { "▶" } }
            }
        };
        let [red, yellow] = played.seated(names);
        let ending = match (played.winner(self.rules), &played.forfeit) {
            (Some(side), Some(_)) => format!("{} wins by forfeit.", names[side % 2]),
            (Some(side), None) => format!("{} wins.", names[side % 2]),
            (None, _) => "It is a draw.".to_owned(),
        };
        let winning: Vec<_> = game.winning_cells().collect();
        let watch = format!("{group}-watch");
        html! {
            figure.replay {
                figcaption { span.red { (red) } " " span.yellow { (yellow) } }
                div.board style={ (size(self.rules)) ";--first:" (first) } {
                    (frame(self.rules))
                    input.watch type="radio" name=(group) id=(watch) aria-label="Watch";
                    span.steps { label for=(id(first)) { "Stop" } }
                    @if first == 0 { (step(0)) }
                    @for (ply, cell) in cells(&game) {
                        i class=(colour(ply)) style={ (at(cell)) ";--n:" (ply + 1) } {}
                        @if ply + 1 == last {
                            @for cell in &winning { i.line style={ (at(*cell)) ";--n:" (last + 1) } {} }
                            p.ending style={ "--n:" (last + 1) } { (ending) }
                        }
                        @if ply + 1 >= first { (step(ply + 1)) }
                    }
                    label.start for=(watch) { "Watch" }
                    label.end for=(id(last)) { "End" }
                }
            }
        }
    }
}

fn frame(rules: Rules) -> Markup {
    html! { div.numbers aria-hidden="true" { @for column in rules.all_columns() { b { (column.number()) } } } }
}

/// Where each move landed.
fn cells(game: &Game) -> impl Iterator<Item = (usize, Cell)> {
    let mut so_far = Game::new(game.rules());
    game.moves().iter().filter_map(move |&column| so_far.play(column).ok()).enumerate()
}

fn colour(ply: usize) -> &'static str {
    ["red", "yellow"][ply % 2]
}

fn size(rules: Rules) -> String {
    format!("--columns:{};--rows:{}", rules.columns(), rules.rows())
}

fn at(cell: Cell) -> String {
    format!("--c:{};--r:{}", cell.column().number(), cell.row() + 1)
}

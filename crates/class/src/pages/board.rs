//! Boards, and games to replay.

use connect4_engine::{Column, Game, Rules, Seat};
use connect4_picture::{Layers, Mark, Picture, Place};
use maud::{Markup, PreEscaped, html};

use crate::decisions::Decision;
use crate::matches::{Played, replayed};

pub const COLOURS: [&str; 2] = ["Red", "Yellow"];

/// A position, with the move that was played and those that were better.
pub fn position(rules: Rules, moves: &[u8], decision: Option<&Decision>) -> Markup {
    let game = replayed(rules, moves);
    let marks = decision.map(|decision| marks(&game, decision)).unwrap_or_default();
    html! { div.board style=(size(rules)) { (PreEscaped(Picture::of(&game).with_marks(marks).svg())) } }
}

fn marks(game: &Game, decision: &Decision) -> Vec<(Mark, Place)> {
    let landing = |number| game.landing(Column::from_number(number)?).ok().map(Place::from);
    let win = Mark::Win(decision.owner.and_then(Seat::from_number));
    let cells = decision.cells.iter().map(|&cell| (win, cell.into()));
    let better = decision.better.iter().filter_map(|&own| Some((Mark::Best, landing(own)?)));
    let played = landing(decision.column).map(|place| (Mark::Played(game.to_move()), place));
    cells.chain(better).chain(played).collect()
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
        let Layers { board, discs, notes } = Picture::of(&game).svg_layers();
        let watch = format!("{group}-watch");
        html! {
            figure.replay {
                figcaption { span.red { (red) } " " span.yellow { (yellow) } }
                div.board style={ (size(self.rules)) ";--first:" (first) } {
                    (PreEscaped(board))
                    input.watch type="radio" name=(group) id=(watch) aria-label="Watch";
                    span.steps { label for=(id(first)) { "Stop" } }
                    @if first == 0 { (step(0)) }
                    @for (ply, disc) in discs.iter().enumerate() {
                        i style={ "--n:" (ply + 1) } { (PreEscaped(disc)) }
                        @if ply + 1 == last {
                            i style={ "--n:" (last + 1) } { (PreEscaped(&notes)) }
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

fn size(rules: Rules) -> String {
    format!("--columns:{}", rules.columns())
}

#[test]
fn a_decision_is_marked_even_if_it_was_stored_without_its_owner() {
    let stored = r#"{"moves":[1,2,1,2,1],"column":7,"better":[1],"cells":[[1,4]],"text":""}"#;
    let mut decision: Decision = serde_json::from_str(stored).unwrap();
    let game = replayed(Rules::STANDARD, &decision.moves);
    for (owner, seat) in [(decision.owner, None), (Some(1), Some(Seat::FIRST))] {
        decision.owner = owner;
        let marks =
            [(Mark::Win(seat), [1, 4]), (Mark::Best, [1, 4]), (Mark::Played(Seat::SECOND), [7, 1])];
        let expected = Picture::of(&game).with_marks(marks.map(|(mark, at)| (mark, at.into())));
        let drawn = position(Rules::STANDARD, &decision.moves, Some(&decision)).into_string();
        assert!(drawn.contains(&expected.svg()));
    }
}

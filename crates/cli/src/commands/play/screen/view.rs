//! One frame.

use connect4_session::{Action, Phase, Stage};
use ratatui::Frame;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph, Wrap};

use super::app::App;
use super::layout::{Layout, Text};
use super::mode::Mode;
use super::theme::Theme;
use super::{board, panel, status};
use crate::commands::play::words;

type Key = (&'static str, &'static str);

pub const LEAVING_KEY: Key = ("q", "leave tournament");
const QUESTION_KEYS: &[Key] = &[("y", "yes"), ("n", "no"), ("q", "quit")];
const VARIATION_KEYS: &[Key] =
    &[("↑↓", "choose"), ("Enter", "play on from here"), ("Esc", "back"), ("q", "quit")];
const REVIEW_KEYS: &[Key] = &[
    ("Enter", "retry this move"),
    ("n", "next key move"),
    ("←→", "step"),
    ("Esc", "back"),
    ("q", "quit"),
];

/// Gives the layout that it used, unless the window is too small for any.
pub fn draw(frame: &mut Frame<'_>, app: &App<'_>, theme: Theme) -> Option<Layout> {
    let (window, rules) = (frame.area(), app.session().rules());
    frame.render_widget(Block::new().style(theme.backdrop()), window);
    let Some(layout) = Layout::fit(window, rules) else {
        let text = format!(
            "Enlarge the window to {}, or press q and play with --plain.",
            Layout::minimum(rules)
        );
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), window);
        return None;
    };
    board::draw(frame.buffer_mut(), &layout, app, theme);
    match layout.text {
        Text::Panel(area) => panel::draw(frame, area, app, theme),
        Text::Banners { score, status } => {
            frame
                .render_widget(panel::score_line(app, score.width.into(), theme).centered(), score);
            let lines = Paragraph::new(status::lines(app, theme).to_vec());
            frame.render_widget(lines.centered().wrap(Wrap { trim: true }), status);
        }
    }
    if let Some(remote) = app.table.remote().filter(|remote| remote.state.code.is_some()) {
        // It has a line of its own, above the empty board, so that it can be copied whole.
        let link = Line::styled(words::printable(&remote.invitation), theme.accent());
        frame.render_widget(Paragraph::new(link).centered().wrap(Wrap { trim: true }), window);
    }
    frame.render_widget(keys(app, window.width.into(), theme).centered(), layout.keys);
    Some(layout)
}

/// The keys that work now. In a narrow window the first ones are left out.
fn keys(app: &App<'_>, width: usize, theme: Theme) -> Line<'static> {
    let keys = match app.mode {
        Mode::Playing if app.table.remote().is_some() => keys_in_room(app),
        Mode::Playing if !app.has_question() => keys_in_game(app),
        Mode::Playing | Mode::Resigning(_) => QUESTION_KEYS.into(),
        Mode::Reviewing(_) => REVIEW_KEYS[usize::from(app.table.remote().is_some())..].into(),
        Mode::Browsing(..) => VARIATION_KEYS.into(),
    };
    key_line(&keys, width, theme)
}

pub fn key_line(keys: &[Key], width: usize, theme: Theme) -> Line<'static> {
    let spans = |&(key, action): &Key| {
        [
            Span::styled(format!(" {key} "), theme.accent()),
            Span::styled(format!("{action} "), theme.quiet()),
        ]
    };
    let mut lines =
        (0..keys.len()).map(|first| keys[first..].iter().flat_map(spans).collect::<Line<'_>>());
    lines.find(|line| line.width() <= width).unwrap_or_default()
}

fn keys_in_game(app: &App<'_>) -> Vec<Key> {
    let session = app.session();
    let is_open = session.situation().ending().is_none();
    let is_choosing =
        session.person_to_act().is_some() && *session.situation().stage() == Stage::ChoosingSide;
    let is_waiting = !session.round().is_at_end() && session.person_to_act().is_none();
    let may_drop = is_open && !is_choosing && !is_waiting;
    let may_concede = session.round().has_begun() && app.person_who_may_resign().is_some();
    let are_people = session.players().iter().all(|player| player.is_person());
    let keys = [
        (is_open && session.rules().seats() == 2, ("t", "threats")),
        (may_drop, ("←→", "aim")),
        (may_drop, ("Enter", "drop")),
        (may_concede && are_people, ("d", "draw")),
        (may_concede, ("x", "resign")),
        (true, ("u", "undo")),
        (session.can_redo(), ("y", "redo")),
        (!session.round().variations().is_empty(), ("v", "variations")),
        (may_drop, ("h", "hint")),
        (is_open, ("a", "analysis")),
        (true, ("r", "review")),
        (is_waiting, ("Enter", "play on")),
        (is_choosing, ("s", "swap")),
        (is_choosing, ("k", "keep")),
        (app.table.has_ended(), ("n", "next game")),
        (true, ("q", "quit")),
    ];
    working(keys)
}

fn working(keys: impl IntoIterator<Item = (bool, Key)>) -> Vec<Key> {
    keys.into_iter().filter_map(|(works, key)| works.then_some(key)).collect()
}

fn keys_in_room(app: &App<'_>) -> Vec<Key> {
    let view = app.table.view(app.now);
    let may_drop = view.has_turn && view.phase != Phase::ChoosingSide;
    let may_offer = |action| view.offer.is_none() && view.allows(action);
    let keys = [
        (may_drop, ("←→", "aim")),
        (may_drop, ("Enter", "drop")),
        (may_offer(&Action::OfferUndo), ("u", "ask to undo")),
        (may_offer(&Action::OfferDraw), ("d", "draw")),
        (view.allows(&Action::Resign), ("x", "resign")),
        (view.allows(&Action::Abort), ("b", "abort")),
        (view.allows(&Action::Claim), ("c", "claim the win")),
        (view.allows(&Action::Withdraw), ("w", "withdraw")),
        (view.phase == Phase::Over, ("r", "review")),
        (view.allows(&Action::Swap), ("s", "swap")),
        (view.allows(&Action::Stay), ("k", "keep")),
        (view.allows(&Action::Accept), ("y", "accept")),
        (view.allows(&Action::Decline), ("n", "decline")),
        (may_offer(&Action::OfferRematch), ("n", "rematch")),
        (true, if app.table.pairing().is_some() { LEAVING_KEY } else { ("q", "quit") }),
    ];
    working(keys)
}

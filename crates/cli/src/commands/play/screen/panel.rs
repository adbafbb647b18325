//! The text beside the board: the players and their score, the status, and the moves.

use connect4_coach::{Analysis, Judgement, Review, Worth};
use connect4_engine::Column;
use connect4_engine::solver::Verdict;
use connect4_session::Variation;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};

use super::app::App;
use super::mode::Mode;
use super::status;
use super::theme::{SIDES, Theme};
use crate::commands::play::words;

const MOVES_PER_LINE: usize = 6;

pub fn draw(frame: &mut Frame<'_>, area: Rect, app: &App<'_>, theme: Theme) {
    let players = players(app, area.width.into(), theme);
    let status = status::lines(app, theme);
    let wrapped =
        |line: &Line<'_>| textwrap::wrap(&line.to_string(), usize::from(area.width)).len();
    let status_height = (status.iter().map(wrapped).sum::<usize>() as u16).max(4);
    // The name of the game makes way for a long text.
    let title_height = if status_height > 6 { 0 } else { 3 };
    let heights = [title_height, players.len() as u16 + 2, status_height].map(Constraint::Length);
    let [title, score, state, list] =
        Layout::vertical(heights.into_iter().chain([Constraint::Fill(1)])).areas(area);
    let rules = app.session().rules();
    let name = Line::styled("C O N N E C T  4", theme.accent());
    frame.render_widget(
        Paragraph::new(vec![name, Line::styled(rules.to_string(), theme.quiet())]),
        title,
    );
    let section = |title: String, lines: Vec<Line<'static>>| {
        let block = Block::new().borders(Borders::TOP).title(title + " ");
        Paragraph::new(lines).block(block.border_style(theme.quiet()).title_style(theme.quiet()))
    };
    frame.render_widget(section(game_title(app), players), score);
    frame.render_widget(Paragraph::new(status.to_vec()).wrap(Wrap { trim: true }), state);
    let room = usize::from(list.height.saturating_sub(1));
    let has_scores = |analysis: &&Analysis| analysis.worths().iter().any(Option::is_some);
    let (title, lines) = match (&app.mode, app.analysis().filter(has_scores)) {
        (Mode::Reviewing(shown), _) => {
            let mut lines = moves(app, room, theme);
            lines.extend([Line::default(), Line::styled(legend(shown.review()), theme.quiet())]);
            (review_title(shown.review()), lines)
        }
        (Mode::Browsing(all, index), _) => ("Variations".into(), variations(all, *index, list)),
        (_, Some(known)) => {
            let mover = SIDES[app.colour_in(known.game().to_move())].name;
            (format!("For {mover}"), analysis(known, theme))
        }
        (_, None) => ("Moves".into(), moves(app, room, theme)),
    };
    frame.render_widget(section(title, lines), list);
}

/// The same score and clocks in one line, for a window without room for the panel. What does not
/// fit is left out: first the title, then the score, and then the clocks that stand.
pub fn score_line(app: &App<'_>, width: usize, theme: Theme) -> Line<'static> {
    let (session, standings) = (app.session(), app.session().standings());
    let title =
        app.reviewing().map_or_else(|| game_title(app), |shown| review_title(shown.review()));
    let line = |has_title: bool, has_wins: bool, only: Option<usize>| {
        let mut line = Line::from(Span::styled(
            if has_title { title.clone() } else { String::new() },
            theme.quiet(),
        ));
        for player in
            (0..session.players().len()).filter(|&player| only.is_none_or(|only| only == player))
        {
            let colour = app.colour_of(player);
            let gap = if line.width() == 0 {
                ""
            } else if has_wins {
                "  "
            } else {
                " "
            };
            let wins =
                if has_wins { format!(" {}", standings.wins(player)) } else { String::new() };
            line.push_span(Span::styled(
                format!("{gap}{}{wins}", SIDES[colour].symbol),
                theme.disc(colour),
            ));
            line.extend(
                clock(app, player, theme).into_iter().flat_map(|clock| [" ".into(), clock]),
            );
        }
        line
    };
    let fitting =
        [(true, true), (false, true), (false, false)].map(|(title, wins)| line(title, wins, None));
    let fitting = fitting.into_iter().find(|line| line.width() <= width);
    fitting.unwrap_or_else(|| line(false, false, session.situation().actor()))
}

fn game_title(app: &App<'_>) -> String {
    let session = app.session();
    if let Some(pairing) = app.table.pairing() {
        return words::game_of_pairing(pairing, session.rounds().len());
    }
    let length = session.setup().best_of.map(|games| format!(" of {games}")).unwrap_or_default();
    format!("Game {}{length}", session.rounds().len())
}

fn review_title(review: &Review) -> String {
    match (review.turning_point(), review.count(Judgement::Pending)) {
        (Some(index), _) => format!("The game turned at move {}", index + 1),
        (None, 0) if review.is_proved() => "No move changed the outcome".into(),
        (None, 0) if review.is_judged() => "No single move decided it".into(),
        (None, 0) => "Not every move is solved".into(),
        (None, pending) => format!("Review, {pending} to go"),
    }
}

fn legend(review: &Review) -> &'static str {
    if review.is_judged() { "? mistake, ?? blunder" } else { "? mistake ?? blunder ~ unsolved" }
}

fn clock(app: &App<'_>, player: usize, theme: Theme) -> Option<Span<'static>> {
    let left = match app.mode {
        Mode::Browsing(..) => app.situation().time_left(player)?,
        _ => app.session().time_left(player, app.now)?,
    };
    let is_running = app.session().running_clock() == Some(player);
    Some(Span::styled(words::clock(left), theme.clock(is_running, left < words::LITTLE_TIME)))
}

fn players(app: &App<'_>, width: usize, theme: Theme) -> Vec<Line<'static>> {
    let standings = app.session().standings();
    let tally = |count: usize| Span::styled(format!("{count:>3}"), Style::new().bold());
    let mut lines = Vec::new();
    for player in 0..app.session().players().len() {
        let mut line = Line::from(theme.badge(app.colour_of(player)));
        line.push_span(" ".repeat(9 - line.width()));
        let clock = clock(app, player, theme).map(|clock| [" ".into(), clock]);
        let after: Line<'_> =
            clock.into_iter().flatten().chain([tally(standings.wins(player))]).collect();
        let mark = if app.table.is_bot(player) { "bot " } else { "" };
        line.push_span(Span::styled(mark, theme.quiet()));
        let room = width.saturating_sub(line.width() + after.width());
        line.push_span(fitted(&app.table.name(player), room.max(1)));
        line.extend(after);
        lines.push(line);
    }
    if standings.draws() > 0 {
        let label = Span::styled(fitted("  Drawn", width - 3), theme.quiet());
        lines.push(Line::from(vec![label, tally(standings.draws())]));
    }
    lines
}

/// `text`, cut or padded to fill `width` cells.
fn fitted(text: &str, width: usize) -> String {
    let cells = |text: &str| Span::raw(text).width();
    let mut text = text.to_owned();
    if cells(&text) > width {
        while cells(&text) >= width {
            text.pop();
        }
        text.push('…');
    }
    let padding = " ".repeat(width - cells(&text));
    text + &padding
}

fn analysis(analysis: &Analysis, theme: Theme) -> Vec<Line<'static>> {
    let game = analysis.game();
    let best = analysis.favourite().map(|(_, worth)| worth);
    let line = |(column, &worth): (Column, &Option<Worth>)| {
        game.landing(column).ok()?;
        let unsolved = Span::styled("unsolved", theme.quiet());
        Some(Line::from(vec![
            format!("{column:>2}  ").into(),
            worth.map_or(unsolved, |worth| {
                Span::styled(format!("{:12}", worth.label(game)), theme.worth(worth))
            }),
            Span::styled(
                if worth.is_some() && worth == best { "best" } else { "" },
                theme.accent(),
            ),
        ]))
    };
    game.rules().all_columns().zip(analysis.worths()).filter_map(line).collect()
}

/// As many as fit under the title in `area`, with the one on show among them.
fn variations(all: &[Variation], shown: usize, area: Rect) -> Vec<Line<'static>> {
    let line = |(index, variation)| {
        let style = if index == shown { Style::new().reversed() } else { Style::new() };
        Line::styled(fitted(&words::variation(variation), area.width.into()), style)
    };
    let hidden = (shown + 2).saturating_sub(area.height.into());
    all.iter().enumerate().skip(hidden).map(line).collect()
}

/// The columns played, in `room` lines that include the latest move or the one under review.
fn moves(app: &App<'_>, room: usize, theme: Theme) -> Vec<Line<'static>> {
    let (game, reviewing) = (app.session().game(), app.reviewing());
    let seats = std::iter::repeat_with(|| game.rules().all_seats()).flatten();
    let mut spans = Vec::new();
    for (index, (column, seat)) in game.moves().iter().zip(seats).enumerate() {
        let judgement = reviewing.map(|shown| shown.review().judgements()[index]);
        let mark = match judgement.and_then(Judgement::verdict) {
            _ if reviewing.is_some_and(|shown| shown.review().oversight(index).is_some()) => "??",
            Some(Verdict::Inaccuracy) => "?!",
            Some(Verdict::Mistake) => "?",
            Some(Verdict::Blunder) => "??",
            None if matches!(judgement, Some(Judgement::Pending | Judgement::Unsolved)) => "~",
            Some(Verdict::Best) | None => "",
        };
        let is_given = judgement == Some(Judgement::Given);
        let style = if is_given { theme.quiet() } else { theme.disc(app.colour_in(seat)) };
        let is_shown = reviewing.is_some_and(|shown| shown.index == index);
        spans.push(Span::styled(
            format!("{column:>2}{mark:2} "),
            if is_shown { style.reversed() } else { style },
        ));
    }
    let focus = reviewing.map_or(game.ply().saturating_sub(1), |shown| shown.index);
    let hidden = (focus / MOVES_PER_LINE + 1).saturating_sub(room);
    spans.chunks(MOVES_PER_LINE).skip(hidden).map(|line| Line::from(line.to_vec())).collect()
}

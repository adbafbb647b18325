//! The board: the waiting disc above it, the grid, the columns' numbers and their labels.

use connect4_coach::{Mark, Showing, Square, Worth, threats};
use connect4_engine::{Column, Game, Outlook, Seat};
use connect4_net::Estimate;
use connect4_session::Stage;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::app::App;
use super::layout::Layout;
use super::mode::Mode;
use super::theme::{SIDES, Theme};
use crate::commands::play::help::Part;

const BLINK_MILLIS: u128 = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Plain,
    /// The disc played last.
    Latest,
    Winning,
    /// Outside the winning line.
    Faded,
}

struct Painter<'a> {
    buffer: &'a mut Buffer,
    layout: &'a Layout,
    theme: Theme,
}

pub fn draw(buffer: &mut Buffer, layout: &Layout, app: &App<'_>, theme: Theme) {
    let game = app.game();
    let mut painter = Painter { buffer, layout, theme };
    let may_drop = matches!(app.mode, Mode::Playing)
        && app.table.person_to_act().is_some()
        && !app.has_question()
        && *app.situation().stage() != Stage::ChoosingSide;
    let cursor = may_drop.then_some(app.cursor);
    painter.frame(&game, cursor);
    painter.discs(&game, app);
    let reason = app.reviewing().and_then(|shown| shown.reason());
    let showing = reason.map(|reason| reason.showing()).unwrap_or_default();
    painter.coming_moves(&game, app, &showing);
    painter.winning_cells(&game, app, &showing);
    if let Some(column) = cursor {
        painter.disc(
            layout.cell(column, game.rules().rows()),
            app.colour_in(game.to_move()),
            Look::Plain,
        );
    }
    painter.labels(&game, app);
}

impl Painter<'_> {
    fn frame(&mut self, game: &Game, cursor: Option<Column>) {
        let (board, scale, theme) = (self.layout.board, self.layout.scale, self.theme);
        let base = Rect { y: board.bottom() - 2, height: 1, ..board };
        let top = board.y + scale.height;
        self.buffer.set_style(
            Rect { y: top, height: base.y - top, ..board },
            theme.board(scale.height > 1),
        );
        self.buffer.set_style(base, theme.base());
        for column in game.rules().all_columns() {
            let is_aimed_at = cursor == Some(column);
            let room = usize::from(scale.width - 1);
            let number = if room < 2 { column.number() % 10 } else { column.number() };
            let style = if is_aimed_at { Style::new().bold().reversed() } else { Style::new() };
            self.write_under(column, 0, &format!("{number:^room$}"), style);
        }
    }

    fn discs(&mut self, game: &Game, app: &App<'_>) {
        let falling = app.falling_row();
        let last = game.last_cell().map(|cell| (cell.column(), cell.row()));
        let winning: Vec<_> =
            game.winning_cells().map(|cell| (cell.column(), cell.row())).collect();
        let blinks = (app.now.as_millis() / BLINK_MILLIS) % 2 == 1;
        let look = |place| match falling {
            Some(_) => Look::Plain,
            None if winning.contains(&place) && blinks => Look::Plain,
            None if winning.contains(&place) => Look::Winning,
            None if !winning.is_empty() => Look::Faded,
            None if last == Some(place) => Look::Latest,
            None => Look::Plain,
        };
        for column in game.rules().all_columns() {
            for row in 0..game.rules().rows() {
                // A falling disc changes places with the empty cell that it is passing.
                let source = match falling.zip(last) {
                    Some((passing, last)) if (column, row) == last => passing,
                    Some((passing, last)) if (column, row) == (last.0, passing) => last.1,
                    _ => row,
                };
                let area = self.layout.cell(column, row);
                match game.board().disc(column, source) {
                    Some(seat) => self.disc(area, app.colour_in(seat), look((column, row))),
                    None => self.hole(area),
                }
            }
        }
    }

    /// Marks the lines of a review's reason, and numbers the moves that could follow.
    fn coming_moves(&mut self, game: &Game, app: &App<'_>, showing: &Showing) {
        let lines = showing.lines.iter().map(|mark| (mark, "+".to_owned()));
        let steps = showing.steps.iter().zip(1..).map(|(mark, number)| (mark, format!("{number}")));
        for (Mark { square, seat }, sign) in lines.chain(steps) {
            if game.board().disc(square.column, square.row).is_none() {
                let area = self.layout.cell(square.column, square.row);
                self.write_centred(area, &sign, self.theme.threat(Some(app.colour_in(*seat))));
            }
        }
    }

    /// Marks the empty cells that would win: those of a review's reason, or all if that is asked for.
    fn winning_cells(&mut self, game: &Game, app: &App<'_>, showing: &Showing) {
        let cells: Vec<(Square, Seat)> = match app.reviewing() {
            Some(_) => showing.threats.iter().map(|mark| (mark.square, mark.seat)).collect(),
            None if app.help.has(Part::Threats) && app.falling_row().is_none() => {
                threats(game).iter().map(|threat| (threat.square, threat.seat)).collect()
            }
            None => Vec::new(),
        };
        for &(cell, seat) in
            cells.iter().filter(|(cell, _)| game.board().disc(cell.column, cell.row).is_none())
        {
            let (area, colour) = (self.layout.cell(cell.column, cell.row), app.colour_in(seat));
            let is_shared = cells.iter().any(|&(other, owner)| other == cell && owner != seat);
            let parity = if cell.row % 2 == 0 { "odd" } else { "even" };
            let (mark, style) = match is_shared {
                true => ("both".to_owned(), self.theme.threat(None)),
                false => (format!("!{}!", SIDES[colour].symbol), self.theme.threat(Some(colour))),
            };
            let fits = mark.chars().count() <= usize::from(area.width);
            self.write_centred(area, if fits { &mark } else { "!" }, style);
            if area.height > 1 && app.reviewing().is_none() {
                self.write_centred(Rect { y: area.y + 1, ..area }, parity, style);
            }
        }
    }

    fn hole(&mut self, area: Rect) {
        if self.theme.has_colour && area.height > 1 {
            self.circle(area, Style::new());
        } else {
            self.write_centred(area, "·", Style::new());
        }
    }

    fn disc(&mut self, area: Rect, colour: usize, look: Look) {
        let theme = self.theme;
        let (body, stamp) = match look {
            Look::Faded => (theme.faded(colour), theme.faded_stamp(colour)),
            _ => (theme.disc(colour), theme.stamp(colour)),
        };
        let symbol = if look == Look::Winning { "★" } else { SIDES[colour].symbol };
        let marked = match look {
            Look::Latest if area.width >= 3 => format!("({symbol})"),
            _ => symbol.into(),
        };
        if area.height == 1 {
            self.write_centred(area, &marked, body.bold());
        } else {
            self.circle(area, body);
            self.write_centred(area, &marked, stamp);
        }
    }

    /// A circle as wide as `area`, of blocks that come in eighths of a character's height.
    fn circle(&mut self, area: Rect, style: Style) {
        const LOWER_EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
        let radius = f32::from(area.width) / 2.0;
        for place in area.positions() {
            let across = f32::from(place.x) - f32::from(area.x + area.width / 2);
            let down = f32::from(place.y) - f32::from(area.y + area.height / 2);
            // A character is about twice as high as it is wide.
            let reach = (radius * radius - across * across).sqrt() / 2.0;
            let eighths = (8.0 * (reach - down.abs() + 0.5)).round().clamp(0.0, 8.0) as usize;
            // No upper eighths exist, so the lower half is drawn as the space below it.
            let (block, style) = match eighths {
                1..8 if down > 0.0 => (LOWER_EIGHTHS[8 - eighths], style.reversed()),
                _ => (LOWER_EIGHTHS[eighths], style),
            };
            self.buffer.set_string(place.x, place.y, block, style);
        }
    }

    /// Under each column, its analysis; in a review, a mark on the best columns.
    fn labels(&mut self, game: &Game, app: &App<'_>) {
        let room = usize::from(self.layout.scale.width - 1);
        match (app.reviewing(), app.analysis()) {
            (Some(shown), _) => {
                let best =
                    shown.review().judgements()[shown.index].ruling().map(|it| it.best_columns);
                let Some(best) = best.or_else(|| Some(shown.reason()?.better)) else { return };
                for column in best.iter() {
                    self.write_under(
                        column,
                        1,
                        if room > 4 { "best" } else { "^" },
                        self.theme.accent(),
                    );
                }
            }
            (None, Some(analysis)) => {
                for (column, &worth) in game.rules().all_columns().zip(analysis.worths()) {
                    let Some(worth) = worth else { continue };
                    self.write_under(column, 1, &label(worth, game, room), self.theme.worth(worth));
                }
            }
            _ => {}
        }
    }

    /// Writes on the base (line 0), or below it.
    fn write_under(&mut self, column: Column, line: u16, text: &str, style: Style) {
        let y = self.layout.board.bottom() - 2 + line;
        self.write_centred(Rect { y, height: 1, ..self.layout.cell(column, 0) }, text, style);
    }

    fn write_centred(&mut self, area: Rect, text: &str, style: Style) {
        let text = Span::styled(text, style);
        let indent = area.width.saturating_sub(text.width() as u16) / 2;
        let place = Rect::new(area.x + indent, area.y + area.height / 2, area.width - indent, 1);
        text.render(place, self.buffer);
    }
}

/// A column's worth in `room` characters. A chance that does not fit is only its sign.
fn label(worth: Worth, game: &Game, room: usize) -> String {
    let outlook = match (worth, room) {
        (Worth::Proved(score), _) => score.outlook(game),
        (Worth::Estimated(Estimate::WIN), _) => return if room < 4 { "W" } else { "win" }.into(),
        (Worth::Estimated(Estimate::LOSS), _) => return if room < 4 { "L" } else { "loss" }.into(),
        (Worth::Estimated(chance), 4..) => return format!("~{chance}"),
        (Worth::Estimated(chance), 3) => return chance.to_string(),
        (Worth::Estimated(chance), _) => {
            return if chance < Estimate::EVEN { "-" } else { "+" }.into();
        }
    };
    match (outlook, room) {
        (_, 9..) => outlook.to_string().replace(" in", ""),
        (Outlook::Draw, 4..) => "draw".into(),
        (Outlook::Win(moves), 3..) => format!("W{moves}"),
        (Outlook::Loss(moves), 3..) => format!("L{moves}"),
        (Outlook::Win(_), _) => "W".into(),
        (Outlook::Draw, _) => "D".into(),
        (Outlook::Loss(_), _) => "L".into(),
    }
}

//! Keys and the mouse as what they ask for.

use connect4_engine::Column;
use connect4_engine::notation::Parser;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::layout::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Left,
    Right,
    Up,
    Down,
    /// Moves the cursor.
    Aim(Column),
    /// Plays a column.
    Drop(Column),
    /// Plays the cursor's column, or plays on from the position on show.
    Confirm,
    Undo,
    /// Redo, or the answer to a question.
    Yes,
    Swap,
    Stay,
    Resign,
    Draw,
    Withdraw,
    Abort,
    Claim,
    Variations,
    Hint,
    Analysis,
    Threats,
    Review,
    /// The next game, in a review the next key move, and to a question no.
    Next,
    Back,
    Quit,
    Interrupt,
}

impl Input {
    /// Whether holding its key should do it again and again.
    pub fn may_repeat(self) -> bool {
        use Input::*;
        matches!(self, Left | Right | Up | Down | Aim(_) | Undo)
    }
}

pub struct Controls {
    parser: Parser,
    /// The digit typed just before, which may be the first of two.
    tens: Option<char>,
}

impl Controls {
    pub fn new(parser: Parser) -> Self {
        Self { parser, tens: None }
    }

    /// Without a layout the board cannot be seen, so one can only leave.
    pub fn input(&mut self, event: &Event, layout: Option<&Layout>) -> Option<Input> {
        let input = match event {
            Event::Key(key) if !key.is_release() => self.key(key),
            Event::Mouse(mouse) => pointer(mouse, layout?),
            _ => None,
        };
        input.filter(|input| layout.is_some() || matches!(input, Input::Quit | Input::Interrupt))
    }

    fn key(&mut self, key: &KeyEvent) -> Option<Input> {
        let tens = self.tens.take();
        let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
        Some(match key.code {
            KeyCode::Char('c') if has_control => Input::Interrupt,
            KeyCode::Char('d') if has_control => Input::Quit,
            _ if has_control => return None,
            KeyCode::Left => Input::Left,
            KeyCode::Right => Input::Right,
            KeyCode::Up => Input::Up,
            KeyCode::Down => Input::Down,
            KeyCode::Enter | KeyCode::Char(' ') => Input::Confirm,
            KeyCode::Backspace => Input::Undo,
            KeyCode::Esc => Input::Back,
            KeyCode::Char(digit @ '0'..='9') => return self.digit(tens, digit),
            KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
                'u' => Input::Undo,
                'y' => Input::Yes,
                's' => Input::Swap,
                'k' => Input::Stay,
                'x' => Input::Resign,
                'd' => Input::Draw,
                'w' => Input::Withdraw,
                'b' => Input::Abort,
                'c' => Input::Claim,
                'v' => Input::Variations,
                'h' => Input::Hint,
                'a' => Input::Analysis,
                't' => Input::Threats,
                'r' => Input::Review,
                'n' => Input::Next,
                'q' => Input::Quit,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// On a board with two-digit columns a number only aims, since another digit may follow.
    fn digit(&mut self, tens: Option<char>, units: char) -> Option<Input> {
        let column = |digits: &[char]| self.parser.parse_column(&String::from_iter(digits));
        if column(&['1', '0']).is_none() {
            return column(&[units]).map(Input::Drop);
        }
        if let Some(column) = tens.and_then(|tens| column(&[tens, units])) {
            return Some(Input::Aim(column));
        }
        let input = column(&[units]).map(Input::Aim);
        self.tens = Some(units);
        input
    }
}

fn pointer(mouse: &MouseEvent, layout: &Layout) -> Option<Input> {
    let column = layout.column_at(Position::new(mouse.column, mouse.row))?;
    match mouse.kind {
        MouseEventKind::Moved => Some(Input::Aim(column)),
        MouseEventKind::Down(MouseButton::Left) => Some(Input::Drop(column)),
        _ => None,
    }
}

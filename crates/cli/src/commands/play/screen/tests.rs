use std::time::Duration;

use connect4_engine::Rules;
use connect4_engine::notation::{Parser, format_position};
use connect4_engine::spec::PlayerSpec;
use connect4_session::{Participant, Session, Setup, Venue};
use insta::assert_snapshot;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::style::Color;

use super::app::App;
use super::input::Controls;
use super::theme::{SIDES, Theme, colour_of};
use super::view;
use crate::commands::play::help::{Help, Part};
use crate::commands::play::table::{Chair, Table};

/// A board on which every position is solved at once.
fn small() -> Rules {
    Rules::new(5, 4, 4).unwrap()
}

fn table(rules: Rules, players: &str, from: &str, best_of: Option<usize>) -> Table {
    let opening = Parser::new(rules).parse(from).unwrap();
    table_with(rules, players, |setup| Setup { opening, best_of, ..setup })
}

fn table_with(rules: Rules, players: &str, change: impl FnOnce(Setup) -> Setup) -> Table {
    let specs: Vec<PlayerSpec> = players.split(' ').map(|spec| spec.parse().unwrap()).collect();
    let setup = change(Setup::new(rules, specs.iter().map(Participant::new).collect()));
    let chairs = specs.iter().map(|spec| Chair::new(spec.name(), spec.build(rules).ok()));
    Table::new(Session::new(setup, Duration::ZERO).unwrap(), chairs.collect(), 1, None)
}

fn timed(rules: Rules, players: &str, clock: &str, swap: Option<usize>) -> Table {
    table_with(rules, players, |setup| Setup {
        clock: clock.parse().ok(),
        swap,
        best_of: Some(3),
        ..setup
    })
}

struct Rig<'s> {
    app: App<'s>,
    controls: Controls,
    terminal: Terminal<TestBackend>,
    theme: Theme,
}

impl<'s> Rig<'s> {
    fn new(table: &'s mut Table, width: u16, height: u16) -> Self {
        let controls = Controls::new(Parser::new(table.session().rules()));
        let terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        Self {
            app: App::new(table, Help::default(), Duration::ZERO),
            controls,
            terminal,
            theme: Theme::new(false),
        }
    }

    fn send(&mut self, event: Event) {
        let mut layout = None;
        self.terminal.draw(|frame| layout = view::draw(frame, &self.app, self.theme)).unwrap();
        if let Some(input) = self.controls.input(&event, layout.as_ref()) {
            self.app.act(input).unwrap();
        }
    }

    /// Types each key once the screen has come to rest. `<`, `>` and a space are the arrows and Enter.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.settle();
            self.send(Event::Key(match key {
                '<' => KeyCode::Left.into(),
                '>' => KeyCode::Right.into(),
                _ => KeyCode::Char(key).into(),
            }));
        }
        self.settle()
    }

    /// A whole blink passes for each disc that falls, and no time while searches run, so that
    /// neither the picture nor the clocks depend on how long those take.
    fn settle(&mut self) -> &mut Self {
        loop {
            let millis = if self.app.falling_row().is_some() { 800 } else { 0 };
            self.app.advance(self.app.now + Duration::from_millis(millis)).unwrap();
            if !self.app.is_busy() {
                return self;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn wait(&mut self, seconds: u64) -> &mut Self {
        self.app.advance(self.app.now + Duration::from_secs(seconds)).unwrap();
        self
    }

    fn clocks(&self) -> [u128; 2] {
        [0, 1].map(|player| self.app.session().time_left(player, self.app.now).unwrap().as_millis())
    }

    fn picture(&mut self) -> String {
        self.send(Event::FocusGained);
        self.terminal.backend().to_string()
    }

    fn position(&self) -> String {
        format_position(self.app.session().game())
    }
}

#[test]
fn a_game_in_a_standard_window() {
    let mut table = table(Rules::STANDARD, "Ann=human greedy", "", Some(3));
    assert_snapshot!(Rig::new(&mut table, 80, 24).keys("4> ").picture());
}

#[test]
fn a_win_shows_its_line_and_the_score() {
    let mut table = table(Rules::STANDARD, "human human", "", Some(3));
    assert_snapshot!(Rig::new(&mut table, 80, 24).keys("4455667").picture());
}

#[test]
fn analysis_says_whose_view_it_is() {
    let mut table = table(Rules::STANDARD, "human human", "55466554422442623", None);
    assert_snapshot!(Rig::new(&mut table, 80, 24).keys("a").picture());
}

#[test]
fn a_review_opens_on_a_key_move_and_plays_on_from_any() {
    let mut table = table(small(), "human human", "", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    assert_snapshot!(rig.keys("3343435131r").keys("").picture());
    assert!(rig.keys("n").picture().contains("7. ● Red in 5"));
    assert_eq!(rig.keys("<<<<<<<<<<>> ").position(), "33");
    assert_eq!(rig.keys("2").position(), "332");
}

#[test]
fn help_marks_threats_gives_a_hint_in_steps_and_warns_once() {
    let mut table = table(Rules::STANDARD, "human human", "34541375", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    [Part::Steps, Part::Warnings].into_iter().for_each(|part| rig.app.help.toggle(part));
    assert_snapshot!(rig.keys("t2").picture());
    for step in ["Hint: Yellow can force", "Hint: Look at", "Hint: column 4"] {
        assert!(rig.keys("h").keys("").picture().contains(step), "{}", rig.picture());
    }
    assert_eq!(rig.keys("2").position(), "345413752");
}

#[test]
fn three_players_on_a_wide_board_in_a_small_window() {
    let rules = Rules::new(12, 5, 4).unwrap().with_seats(3).unwrap();
    let mut table = table(rules, "human human human", "", None);
    let mut rig = Rig::new(&mut table, 40, 13);
    assert_snapshot!(rig.keys("1 12 10 5").picture());
    assert_eq!(rig.position(), "1,12,10");
}

#[test]
fn a_window_that_is_too_small_says_so_and_takes_no_moves() {
    let mut table = table(Rules::STANDARD, "human human", "", None);
    let mut rig = Rig::new(&mut table, 30, 4);
    assert_snapshot!(rig.keys("4").picture());
    assert_eq!(rig.position(), "start");
}

#[test]
fn every_size_of_window_can_be_drawn() {
    let nine = Rules::new(26, 2, 4).unwrap().with_seats(9).unwrap();
    let narrow = Rules::new(1, 3, 3).unwrap();
    for (rules, keys) in [(small(), "33a"), (small(), "33r"), (narrow, "111"), (nine, "  a")] {
        let players = vec!["a-name-that-is-too-long-to-fit-界=human"; rules.seats()].join(" ");
        let mut table = table(rules, &players, "", None);
        let mut rig = Rig::new(&mut table, 80, 24);
        rig.keys(keys);
        for (width, height) in [0, 1, 3, 11, 16, 37, 53, 87, 200]
            .into_iter()
            .flat_map(|width| [0, 1, 9, 11, 12, 17, 19, 29].map(|height| (width, height)))
        {
            rig.terminal.backend_mut().resize(width, height);
            rig.send(Event::FocusGained);
            let has_board =
                rig.terminal.backend().buffer().content.iter().any(|cell| cell.symbol() == "●");
            let minimum = super::layout::Layout::minimum(rules);
            assert_eq!(has_board, width >= minimum.width && height >= minimum.height);
        }
    }
}

#[test]
fn a_disc_falls_row_by_row() {
    let mut table = table(Rules::STANDARD, "human human", "", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    rig.send(Event::Key(KeyCode::Enter.into()));
    let mut rows = Vec::new();
    for millis in (0..400).step_by(10) {
        rig.app.advance(Duration::from_millis(millis)).unwrap();
        rows.push(rig.app.falling_row());
    }
    rows.dedup();
    assert_eq!(rows, [Some(5), Some(4), Some(3), Some(2), Some(1), None]);
}

#[test]
fn a_click_plays_the_column_under_it() {
    let mut table = table(Rules::STANDARD, "human human", "", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    for column in [4, 40, 70, 22] {
        let kind = MouseEventKind::Down(MouseButton::Left);
        rig.send(Event::Mouse(MouseEvent { kind, column, row: 10, modifiers: KeyModifiers::NONE }));
    }
    assert_eq!(rig.position(), "174");
}

#[test]
fn undo_after_the_computer_opened_leaves_the_game_playable() {
    let mut table = table(Rules::STANDARD, "greedy human", "", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    assert!(rig.keys("u").picture().contains("no move of yours"));
    assert_eq!(rig.keys("1").position().len(), 3);
    assert_eq!(rig.keys("uu").position(), "4");
}

#[test]
fn undo_stops_a_long_search() {
    let mut table = table(Rules::STANDARD, "human mcts:1h", "", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    rig.send(Event::Key(KeyCode::Enter.into()));
    rig.app.advance(Duration::from_secs(1)).unwrap();
    assert!(rig.picture().contains("Yellow is thinking"));
    rig.send(Event::Key(KeyCode::Char('u').into()));
    assert_eq!(rig.settle().position(), "start");
}

#[test]
fn refusals_and_hints_are_explained() {
    let mut table = table(small(), "assisted assisted", "5555121", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    assert!(rig.keys("5").picture().contains("Column 5 is full"));
    assert!(rig.keys("213").picture().contains("line to"));
    assert!(rig.keys("h").picture().contains("Hint: column 1"));
    assert_eq!(rig.keys(" ").position(), "5555121211");
}

#[test]
fn the_next_game_is_started_by_the_other_colour() {
    let mut table = table(Rules::STANDARD, "human human", "", Some(3));
    let mut rig = Rig::new(&mut table, 80, 24);
    assert!(rig.keys("1212121n").picture().contains("Yellow to move"));
    assert!(rig.keys("71212131").picture().contains("Red wins the match!"));
}

#[test]
fn colour_is_used_only_if_it_is_allowed() {
    for has_colour in [false, true] {
        let mut table = table(Rules::STANDARD, "human human", "44", None);
        let mut rig = Rig::new(&mut table, 80, 24);
        rig.theme = Theme::new(has_colour);
        rig.picture();
        let cells = &rig.terminal.backend().buffer().content;
        let is_plain = cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset));
        assert_eq!(is_plain, !has_colour);
    }
}

#[test]
fn after_a_swap_the_discs_keep_their_colour_and_the_players_exchange_theirs() {
    let mut table = timed(Rules::STANDARD, "Ann=human Bo=human", "5m+3s", Some(3));
    let mut rig = Rig::new(&mut table, 80, 24);
    assert!(rig.keys("44").picture().contains("Red places 1 disc"));
    assert!(rig.keys("3").picture().contains("Yellow chooses a side"));
    assert_eq!(rig.keys("5").position(), "443");
    assert_snapshot!(rig.wait(20).keys("s").picture());
    assert!(rig.keys("r<").picture().contains("This move was given"));
}

#[test]
fn a_clock_runs_out_without_a_key_and_stands_during_a_review() {
    let mut table = timed(small(), "human human", "1m", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    assert_eq!(rig.wait(5).keys("3").clocks(), [55_000, 59_200]);
    assert_eq!(rig.keys("r").wait(600).keys("r").wait(9).clocks(), [55_000, 50_200]);
    let picture = rig.wait(51).picture();
    assert!(picture.contains("Red wins!") && picture.contains("Yellow runs out of time."));
    assert_eq!(rig.wait(600).keys("n").wait(1).clocks(), [60_000, 59_000]);
}

#[test]
fn a_program_is_not_charged_for_the_fall_of_the_disc_before_its_own() {
    let mut table = timed(Rules::STANDARD, "human greedy", "200ms", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    rig.send(Event::Key(KeyCode::Enter.into()));
    while !rig.wait(0).app.has_reply_waiting() {
        std::thread::yield_now();
    }
    assert_eq!((rig.wait(1).position().len(), rig.clocks()), (2, [200, 200]));
}

#[test]
fn a_narrow_window_keeps_the_clocks() {
    let mut table = timed(Rules::STANDARD, "human human", "5m", None);
    assert!(Rig::new(&mut table, 15, 13).picture().contains("● 5:00 ○ 5:00"));
}

#[test]
fn resigning_is_confirmed_and_a_draw_is_accepted_or_declined() {
    let mut people = table(Rules::STANDARD, "human human", "", None);
    let mut rig = Rig::new(&mut people, 80, 24);
    assert!(rig.keys("4xx4n").picture().contains("Yellow to move"));
    assert!(rig.keys("d4n").picture().contains("Red declines."));
    assert!(rig.keys("dy").picture().contains("agree to a draw"));
    assert!(rig.keys("n44uxy").picture().contains("Red resigns."));
    let standings = rig.app.session().standings();
    assert_eq!((standings.wins(0), standings.wins(1), standings.draws()), (0, 1, 1));

    let mut mixed = table(Rules::STANDARD, "human greedy", "", None);
    assert!(Rig::new(&mut mixed, 80, 24).keys("4d").picture().contains("takes no offers"));
}

#[test]
fn undone_moves_can_be_redone_and_stay_as_a_variation() {
    let mut table = table(Rules::STANDARD, "human human", "", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    assert_eq!(rig.keys("4455uuuy").position(), "44");
    assert_snapshot!(rig.keys("1v").picture());
    assert_eq!(rig.keys("v").position(), "441");
    assert_eq!(rig.keys("v 6").position(), "44556");
    assert_eq!(rig.keys("v ").position(), "441");
}

#[test]
fn a_retry_gives_the_person_a_move_of_their_own_and_keeps_the_lost_game() {
    let mut table = table(small(), "greedy human", "", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    let lost = rig.keys("115").position();
    assert!(rig.app.table.has_ended(), "{lost}");
    assert!(rig.keys("r<<<<<<<< ").picture().contains("No move of yours"));
    assert_eq!(rig.keys("rr ").position(), lost[..lost.len() - 2]);
    assert_eq!(rig.app.session().standings().wins(0), 1);
    assert_eq!(rig.keys("y").position(), lost);
}

#[test]
fn a_program_moves_on_after_a_review_an_undo_and_a_redo() {
    let mut table = table(small(), "human mcts:1h", "", None);
    let mut rig = Rig::new(&mut table, 80, 24);
    for key in " uyr uy".chars() {
        rig.send(Event::Key(KeyCode::Char(key).into()));
    }
    assert_eq!(rig.app.session().program_to_act(), Some(1));
}

#[test]
fn a_full_game_pauses_the_program_and_says_why() {
    let session = table(small(), "human greedy", "start", None).session().to_json();
    let steps = format!(r#""steps":{:?}"#, vec![[0, 1, 0]; 4999]);
    let session = Session::from_json(&session.replace(r#""steps":[]"#, &steps)).unwrap();
    let greedy = "greedy".parse::<PlayerSpec>().unwrap().build(small()).ok();
    let chairs = vec![Chair::new("human", None), Chair::new("greedy", greedy)];
    let mut table = Table::new(session, chairs, 1, None);
    let mut rig = Rig::new(&mut table, 80, 24);
    assert!(rig.keys("2").picture().contains("This game is full"), "{}", rig.picture());
    assert!(rig.keys("xy").app.table.has_ended(), "{}", rig.picture());
}

#[test]
fn whoever_starts_a_rooms_game_is_red_as_on_the_page() {
    let table = table_with(small(), "human human", |setup| Setup { starter: 1, ..setup });
    let room = Venue::Room { own: Some(0), presence: Vec::new(), refereed: false };
    let starters_colour = |venue| SIDES[colour_of(table.session().situation(), &venue, 1)].name;
    assert_eq!([room, Venue::Screen].map(starters_colour), ["Red", "Yellow"]);
}

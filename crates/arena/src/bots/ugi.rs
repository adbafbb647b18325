//! The host's side of the Universal Game Interface.

use std::fmt::Write;
use std::mem;
use std::time::{Duration, Instant};

use connect4_engine::{Decision, Game, PlayerError, PlayerErrorKind, RuleNumbers, Rules};

use super::process::{Deadline, Process};
use super::reply::{UgiInfo, names_square};
use super::{GameId, Protocol, Turn};
use crate::text::printable;

/// An engine uses all of its `movetime`, so it is told to stop then and has this long to answer.
const GRACE: Duration = Duration::from_millis(250);

pub(super) struct Ugi {
    rules: Rules,
    options: Vec<(String, String)>,
    /// The engine's own spelling of the option that takes each game's seed.
    seed_option: Option<String>,
    dialect: Dialect,
}

/// How an engine reads moves. One that writes squares may read nothing else.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// It has written no move yet, and is sent letters.
    Unknown,
    /// It was sent letters, and has not answered them.
    Doubted,
    Letters,
    Squares,
}

impl Ugi {
    pub fn new(rules: Rules, options: Vec<(String, String)>) -> Self {
        Self { rules, options, seed_option: None, dialect: Dialect::Unknown }
    }
}

impl Protocol for Ugi {
    fn greet(&mut self, process: &mut Process, deadline: &Deadline) -> Result<bool, PlayerError> {
        process.send(b"ugi\n");
        let mut offered = Vec::new();
        read_until(process, "ugiok", deadline, |line| {
            let name =
                line.strip_prefix("option name ").and_then(|rest| rest.split(" type ").next());
            offered.extend(name.filter(|_| offered.len() < 1000).map(str::to_owned));
        })?;
        let offer = |name: &str| offered.iter().find(|own| own.eq_ignore_ascii_case(name));
        let is_set = |name: &str| self.options.iter().any(|set| set.0.eq_ignore_ascii_case(name));
        self.seed_option = offer("seed").filter(|name| !is_set(name)).cloned();

        let mut commands = String::new();
        for (name, value) in RuleNumbers::from(self.rules).named() {
            commands.extend(offer(name).map(|name| set_option(name, value)));
        }
        for (name, value) in &self.options {
            if offer(name).is_none() {
                return Err(no_such_option(name, &offered));
            }
            commands += &set_option(name, value);
        }
        process.send(format!("{commands}isready\n").as_bytes());
        read_until(process, "readyok", deadline, |_| {}).and(Ok(true))
    }

    fn begin(
        &mut self,
        process: &mut Process,
        game: GameId,
        deadline: &Deadline,
    ) -> Result<(), PlayerError> {
        let seed = self.seed_option.as_ref().map(|name| set_option(name, game.seed));
        process.send(format!("{}uginewgame\nisready\n", seed.unwrap_or_default()).as_bytes());
        read_until(process, "readyok", deadline, |_| {}).map(drop)
    }

    fn ask(&mut self, process: &mut Process, turn: &Turn) -> Result<Decision, PlayerError> {
        if self.dialect == Dialect::Unknown && turn.game.ply() > 0 {
            self.dialect = Dialect::Doubted;
        }
        let asked = Instant::now();
        let commands = format!("{}\n{}\n", position(turn.game, self.dialect), go(turn));
        process.send(commands.as_bytes());

        let (deadline, last_deadline) = (turn.deadline(Duration::ZERO), turn.deadline(GRACE));
        let mut info = UgiInfo::default();
        let answer = match read_until(process, "bestmove", &deadline, |line| info.read(line)) {
            Err(error) if error.kind() == PlayerErrorKind::Timeout => {
                process.send(b"stop\n");
                read_until(process, "bestmove", &last_deadline, |line| info.read(line))
            }
            answer => answer,
        }?;
        // An engine that could not read the letters has searched another position.
        if names_square(&answer)
            && mem::replace(&mut self.dialect, Dialect::Squares) == Dialect::Doubted
        {
            return self.ask(process, &turn.after(asked.elapsed()));
        }
        let decision = info.decision(turn.game, &answer)?;
        if self.dialect != Dialect::Squares {
            self.dialect = Dialect::Letters;
        }
        Ok(decision)
    }

    fn doubts_dialect(&self) -> bool {
        self.dialect == Dialect::Doubted
    }

    /// The empty board needs no moves, so any engine can be asked about it.
    fn learn_dialect(&mut self, process: &mut Process, deadline: &Deadline) -> bool {
        process.send(b"uginewgame\nposition startpos\ngo movetime 10\n");
        let answer = read_until(process, "bestmove", deadline, |_| {});
        let writes_squares = answer.is_ok_and(|answer| names_square(&answer));
        self.dialect = if writes_squares { Dialect::Squares } else { Dialect::Letters };
        writes_squares
    }

    fn farewell(&self) -> &'static str {
        "quit\n"
    }
}

fn position(game: &Game, dialect: Dialect) -> String {
    let mut command = String::from("position startpos");
    let mut heights = [0; Rules::MAX_SIDE];
    for (ply, column) in game.moves().iter().enumerate() {
        command += if ply == 0 { " moves " } else { " " };
        command.push(char::from(b'a' + column.index() as u8));
        heights[column.index()] += 1;
        if dialect == Dialect::Squares {
            let _ = write!(command, "{}", heights[column.index()]);
        }
    }
    command
}

/// Among three or more players, an engine hears its own clock and the next player's.
fn go(turn: &Turn) -> String {
    let mut command = String::from("go");
    if let Some(clock) = turn.clock {
        let own = turn.game.to_move();
        let mut clocks =
            [(own, clock.own()), (turn.game.rules().seat_after(own), clock.opponent())];
        clocks.sort_unstable();
        for (seat, time) in clocks {
            let _ = write!(command, " p{seat}time {}", time.as_millis().max(1));
        }
        for (seat, _) in clocks {
            let _ = write!(command, " p{seat}inc {}", clock.increment().as_millis());
        }
    }
    if turn.move_time.is_some() {
        let _ = write!(command, " movetime {}", turn.planned_time().as_millis().max(1));
    }
    command
}

/// An engine would ignore it, and be rated under a setting that it never had.
fn no_such_option(name: &str, offered: &[String]) -> PlayerError {
    let known = if offered.is_empty() { "none".into() } else { printable(&offered.join(", ")) };
    let cause = format!("the engine has no option {name}: it lists {known:.400}");
    PlayerError::new(PlayerErrorKind::Crash, cause)
}

fn set_option(name: &str, value: impl std::fmt::Display) -> String {
    format!("setoption name {name} value {value}\n")
}

/// The first line that starts with the word `last`. Those before it go to `hear`.
fn read_until(
    process: &mut Process,
    last: &str,
    deadline: &Deadline,
    mut hear: impl FnMut(&str),
) -> Result<String, PlayerError> {
    loop {
        let line = process.line(deadline)?;
        match line.split_whitespace().next() {
            Some(word) if word == last => return Ok(line),
            Some("info" | "id" | "option") if !line.starts_with("info string") => hear(&line),
            _ => process.note(&line),
        }
    }
}

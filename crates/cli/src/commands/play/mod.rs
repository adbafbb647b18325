//! A game in the terminal. A `Table` holds the session, which is here or in a room, and two front
//! ends show it.

mod frame;
pub mod help;
mod job;
mod lines;
pub mod remote;
mod resuming;
mod saving;
mod screen;
pub mod table;
mod transcript;
pub mod unattended;
pub mod visit;
pub mod words;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use connect4_engine::notation::Parser;
use connect4_engine::spec::PlayerSpec;
use connect4_engine::{Game, Rules};
use connect4_machine::play_time::{PlayTime, date};
use connect4_session::{Participant, Session, Setup};

use self::help::{CoachOption, Help};
use self::resuming::Resumed;
use self::saving::MatchFile;
use self::table::{Chair, Table};
use crate::options::{
    BotOptions, MatchTerms, NotationOptions, PlayerOptions, RulesOptions, SeedOption, TypedRules,
};
use crate::terminal::FullScreen;
use crate::{exit, games, interrupt, output, programs};

/// Play a game in the terminal, between any people and programs
///
/// On a terminal it fills the screen, and takes keys and the mouse. Otherwise, or with --plain, it
/// prints the board and asks for a column, or for a word such as undo, hint or quit.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Two to nine players, in the order of play [default: assisted mcts:1s]
    #[arg(value_name = "PLAYER")]
    players: Vec<PlayerSpec>,
    /// Play a match of at most this many games, taking turns to start
    #[arg(long, value_name = "N")]
    best_of: Option<NonZero<usize>>,
    /// Start each game from this position, or from the last game of this file
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    #[command(flatten)]
    terms: MatchTerms,
    /// Write the games to this new file, for `review`, `report` and --resume
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with the last match of this file, and keep saving to it
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    coach: CoachOption,
    /// Print lines of text, even on a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    options: PlayerOptions,
    #[command(flatten)]
    bots: BotOptions,
    #[command(flatten)]
    notation: NotationOptions,
    // This comes first, since `rules` takes its values out of the parsed command line.
    #[command(flatten)]
    typed_rules: TypedRules,
    #[command(flatten)]
    rules: RulesOptions,
}

const EXAMPLES: &str = "\
Players:
  human, assisted                  A person; assisted refuses to miss a win or a block
  level:1 to level:8               Opponents for people, from a beginner to perfect play
  random, greedy, not-so-greedy:0.5, minimax:8, mcts:2s, perfect
  exec:COMMAND, ugi:COMMAND, agent.py, my_player.m      Your own bots

Examples:
  connect4 play human level:3
  connect4 play human level:2 --coach        With threats shown, hints in steps and warnings
  connect4 play perfect human                The computer starts
  connect4 play Ann=human Bo=human --best-of 3 --save match.jsonl
  connect4 play --resume match.jsonl
  connect4 play human human --clock 5m+3s --swap 1
  connect4 play human mcts greedy --columns 10 --rows 8";

pub fn run(args: Args) -> Result<()> {
    let is_full_screen = FullScreen::is_possible() && !args.plain;
    let time = PlayTime::running_from(date());
    let table = match &args.resume {
        Some(path) => args.resume(path, is_full_screen, time.now())?,
        None => Some(args.begin(time.now())?),
    };
    let Some(mut table) = table else { return Ok(()) };
    let parser = args.notation.parser(table.session().rules());
    show(&mut table, is_full_screen, Help::from(&args.coach), parser, &time)
}

/// Plays at `table` until it is left.
pub fn show(
    table: &mut Table,
    is_full_screen: bool,
    help: Help,
    parser: Parser,
    time: &PlayTime,
) -> Result<()> {
    let play = if is_full_screen { screen::play } else { lines::play };
    let played = play(table, help, parser, time);
    // The time spent on a turn that was broken off is saved too, whatever broke it off.
    table.save_now(time.now()).and(played)
}

fn last_game(source: &str, parser: Parser) -> Result<Game> {
    let mut last = Game::new(parser.rules());
    games::for_each_game(source, parser, None, None, |played| {
        last = played.game.clone();
        Ok(())
    })?;
    let rules = last.rules();
    ensure!(rules == parser.rules(), "{source} is played on {rules}: give those rules as flags");
    Ok(last)
}

/// Against the computer, and without names.
fn default_players(seats: usize) -> Result<Vec<PlayerSpec>> {
    let mut specs = vec!["assisted".parse()?];
    specs.resize(seats, "mcts".parse()?);
    Ok(specs)
}

impl Args {
    fn begin(&self, now: Duration) -> Result<Table> {
        let (rules, specs) = self.seating()?;
        let setup = Setup {
            opening: self.opening(rules)?,
            best_of: self.best_of.map(NonZero::get),
            clock: self.terms.clock,
            swap: self.terms.swap,
            ..Setup::new(rules, specs.iter().map(Participant::new).collect())
        };
        let session = Session::new(setup, now).map_err(exit::usage)?;
        let chairs = self.chairs(&session, &specs, self.players.is_empty())?;
        let seed = self.seed.or_random();
        let file = self.save.as_ref().map(|path| MatchFile::create(path, &session, seed, now));
        Ok(Table::new(session, chairs, seed, file.transpose()?))
    }

    /// `None` if the match is over, and there is no screen on which to look at it.
    fn resume(&self, path: &Path, is_full_screen: bool, now: Duration) -> Result<Option<Table>> {
        let resumed = Resumed::open(self, path)?;
        let session = &resumed.session;
        if lines::is_finished(session) && (!is_full_screen || resumed.lacks_a_bot()) {
            write!(io::stdout(), "{}", transcript::conclusion(session))?;
            let is_open_ended = session.setup().best_of.is_none();
            let more = if is_open_ended { ", and --best-of adds more" } else { "" };
            output::note(format_args!(
                "the match in {} is over; `connect4 review` judges its games{more}",
                path.display()
            ));
            return Ok(None);
        }
        let specs = resumed.specs()?;
        let names = session.players().iter().map(Participant::name_as_given);
        let is_default = names.eq(default_players(specs.len())?.iter().map(PlayerSpec::name));
        let chairs = self.chairs(session, &specs, is_default)?;
        let Resumed { mut file, session, seed, .. } = resumed;
        file.holds(&session, seed, now);
        Ok(Some(Table::new(session, chairs, seed, Some(file))))
    }

    /// Starts the programs.
    fn chairs(
        &self,
        session: &Session,
        specs: &[PlayerSpec],
        is_default: bool,
    ) -> Result<Vec<Chair>> {
        let rules = session.rules();
        interrupt::catch();
        let factory = self.bots.factory(specs)?;
        let chair = |(player, spec): (&Participant, &PlayerSpec)| {
            let program = (!spec.is_person()).then(|| programs::build(&factory, spec, rules));
            let name = match is_default {
                true if spec.is_person() => "you",
                true => "computer",
                false if self.resume.is_some() => player.name_as_given(),
                false => spec.name(),
            };
            let method = if programs::falls_back_on_mcts(spec, rules) { ", by MCTS" } else { "" };
            Ok(Chair::new(&format!("{name}{method}"), program.transpose()?))
        };
        session.players().iter().zip(specs).map(chair).collect()
    }

    fn opening(&self, rules: Rules) -> Result<Game> {
        let Some(position) = &self.from else { return Ok(Game::new(rules)) };
        let opening = last_game(position, self.notation.parser(rules)).context("--from")?;
        ensure!(!opening.is_over(), "--from: the game ended at move {}", opening.ply());
        Ok(opening)
    }

    fn seating(&self) -> Result<(Rules, Vec<PlayerSpec>)> {
        let mut specs = self.players.clone();
        if specs.is_empty() {
            specs = default_players(self.rules.rules()?.seats())?;
        }
        if let [only] = &specs[..] {
            let pair =
                if only.is_person() { format!("{only} level:3") } else { format!("human {only}") };
            return Err(exit::usage(format!(
                "a game has 2 to 9 players, as in: connect4 play {pair}"
            )));
        }
        let rules = self.rules.rules_seating(specs.len())?;
        if rules.seats() != specs.len() {
            let (seats, players) = (rules.seats(), specs.len());
            return Err(exit::usage(format!(
                "--seats is {seats}, but {players} players are named"
            )));
        }
        Ok((
            rules,
            specs.into_iter().map(|spec| self.options.complete(spec)).collect::<Result<_>>()?,
        ))
    }
}

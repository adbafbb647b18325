//! A player in a room, in a tournament or in the lobby of a server.

mod identity;
mod room;
mod stay;
mod terms;
mod tournament;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use connect4_arena::Factory;
use connect4_engine::spec::{PlayerSpec, parse_duration};
use connect4_engine::{Player, Rules};
use connect4_online::Link;
use connect4_online::api::Newcomer;

use super::play::words;
use crate::options::{
    BotOptions, MatchTerms, NotationOptions, RulesOptions, SeedOption, TypedRules,
};
use crate::terminal::FullScreen;
use crate::{exit, programs};

/// Play in a room or a tournament of `connect4 serve`, or keep a bot in its lobby
///
/// With a server's link it opens a room, by the rules given here, and first prints the room's link.
/// A person on a terminal gets the full screen of `play`. Otherwise it plays in lines: one game in a
/// room, or all its games in a tournament, from which Ctrl-C withdraws.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The link of a room, of your seat in one, of a tournament, or of a server
    #[arg(value_name = "URL")]
    link: Link,
    /// Who plays
    #[arg(value_name = "PLAYER", default_value = "human")]
    player: PlayerSpec,
    /// What the others call you [default: a program's own name, or your seat's number]
    #[arg(long)]
    name: Option<String>,
    /// Print lines of text, even on a terminal
    #[arg(long)]
    plain: bool,
    /// The file that keeps who you are in a tournament or with --stay [default: one for this server and name, in your state folder]
    #[arg(long, value_name = "FILE")]
    identity: Option<PathBuf>,
    /// Keep the program in the server's lobby, where it takes challenges, until Ctrl-C
    #[arg(long, help_heading = STAYING)]
    stay: bool,
    /// The most games that it plays at once; further challenges wait their turn
    #[arg(long, value_name = "N", default_value = "4", requires = "stay", help_heading = STAYING)]
    max_games: NonZero<usize>,
    /// How long an opponent who does not move keeps one of those places
    #[arg(long, value_name = "TIME", default_value = "2m", value_parser = parse_duration, requires = "stay", help_heading = STAYING)]
    patience: Duration,
    #[command(flatten)]
    terms: MatchTerms,
    #[command(flatten)]
    seed: SeedOption,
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

const STAYING: &str = "Staying in the lobby";

const EXAMPLES: &str = "\
Examples:
  connect4 join LINK --name Ann              Play in the room whose link a friend has sent
  connect4 join SERVER --clock 5m+3s         Open a room, and wait for somebody
  connect4 join LINK agent.py                Let your bot play in a room, or a whole tournament
  connect4 join SERVER level:5 --stay        Keep a bot in the lobby";

/// A name that comes from a spec is cut to what any server takes.
const LONGEST_OWN_NAME: usize = 40;

type Program = Box<dyn Player + Send>;

pub fn run(args: Args) -> Result<()> {
    match args.link.tournament() {
        tournament if args.stay && (tournament.is_some() || args.link.room.is_some()) => Err(
            exit::usage("--stay takes the link of a server, not that of a room or a tournament"),
        ),
        _ if args.stay && args.player.is_person() => {
            Err(exit::usage("--stay needs a program, as in: connect4 join SERVER level:5 --stay"))
        }
        Some((server, tournament)) => tournament::run(&args, server, tournament),
        None if args.stay => stay::run(&args),
        None if args.identity.is_some() => Err(exit::usage(
            "--identity is for a tournament or --stay; a room's seat has its own link",
        )),
        None => room::run(&args),
    }
}

impl Args {
    fn name(&self) -> Option<String> {
        self.name.clone().or_else(|| (!self.player.is_person()).then(|| own_name(&self.player)))
    }

    fn newcomer(&self) -> Newcomer {
        Newcomer { name: self.name(), bot: (!self.player.is_person()).then_some(true) }
    }

    fn factory(&self) -> Result<Factory> {
        self.bots.factory(std::slice::from_ref(&self.player))
    }

    /// Starts the player, unless it is a person.
    fn program(&self, factory: &Factory, rules: Rules) -> Result<Option<Program>> {
        (!self.player.is_person())
            .then(|| programs::build(factory, &self.player, rules))
            .transpose()
    }

    /// A program's run ends with its games, so it has no use for a screen that waits to be left.
    fn is_full_screen(&self) -> bool {
        self.player.is_person() && FullScreen::is_possible() && !self.plain
    }
}

/// A name from the server, as it may be printed.
fn shown(name: &str, is_bot: bool) -> String {
    words::printable(name) + if is_bot { " (bot)" } else { "" }
}

/// An outside bot's command may hold a path or a secret, which is no business of the others. Of a
/// plain path the last part is told, so that a class's bots can be told apart.
fn own_name(player: &PlayerSpec) -> String {
    let (typed, path) = (player.name(), Path::new(player.name()));
    let is_command =
        player.is_outside() && player.label().is_none() && typed.contains([':', '/', '\\', ' ']);
    let file = path.file_name().and_then(|name| name.to_str()).filter(|_| path.exists());
    let name = if is_command { file.unwrap_or("bot") } else { typed };
    name.chars().take(LONGEST_OWN_NAME).collect()
}

#[test]
fn a_bots_name_tells_no_folder_and_no_command() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ada.py");
    std::fs::write(&file, "").unwrap();
    let specs = [file.to_str().unwrap(), "exec:./bot --key a/secret", "Ada=exec:./bot", "level:3"];
    let names = specs.map(|spec| own_name(&spec.parse().unwrap()));
    assert_eq!(names, ["ada.py", "bot", "Ada", "level:3"]);
}

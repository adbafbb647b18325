//! `--resume`: a file's last match, checked against the rest of the command line.

use std::path::Path;

use anyhow::{Context, Result};
use connect4_engine::notation::format_position;
use connect4_engine::record::unique_names;
use connect4_engine::spec::PlayerSpec;
use connect4_session::{FiledSession, Origin, Participant, Session};

use super::saving::MatchFile;
use super::{Args, words};
use crate::options::Disagreement;
use crate::{exit, output};

pub struct Resumed<'a> {
    args: &'a Args,
    path: &'a Path,
    /// The players on the command line, each with the name that a file would give it.
    named: Vec<(String, PlayerSpec)>,
    pub file: MatchFile,
    pub session: Session,
    pub seed: u64,
}

impl<'a> Resumed<'a> {
    pub fn open(args: &'a Args, path: &'a Path) -> Result<Self> {
        let specs = args.players.iter().map(|spec| args.options.complete(spec.clone()));
        let names = unique_names(&args.players.iter().map(PlayerSpec::name).collect::<Vec<_>>());
        let named: Vec<_> = names.into_iter().zip(specs.collect::<Result<Vec<_>>>()?).collect();
        let guess = |name: &str| {
            let guessed = Participant::guessed(name);
            let built_in = || args.options.complete(guessed.built_in()?).ok();
            let spec = spec_named(&named, name).cloned().or_else(built_in);
            spec.map_or(guessed, |spec| Participant::new(&spec).named(name))
        };
        let (file, filed) = MatchFile::open(path, &guess)
            .with_context(|| format!("cannot resume {}", path.display()))?;
        let FiledSession { mut session, seed, has_specs, origin, .. } = filed;
        let is_length_known = origin == Origin::Match && session.setup().best_of.is_some();
        if let Some(games) = args.best_of.filter(|_| !is_length_known) {
            let too_few = format!(
                "--best-of {games}: the match in {} has gone on for longer",
                path.display()
            );
            session = session.with_best_of(games.get()).ok_or_else(|| exit::usage(too_few))?;
        }
        let resumed = Self {
            args,
            path,
            named,
            file,
            session,
            seed: seed.unwrap_or_else(|| args.seed.or_random()),
        };
        resumed.check_flags()?;
        resumed.check_players()?;
        resumed.note_doubts(origin, has_specs);
        Ok(resumed)
    }

    /// Whether the match has an outside bot that the command line does not name.
    pub fn lacks_a_bot(&self) -> bool {
        self.session.players().iter().any(|player| self.spec_of(player).is_none())
    }

    /// Each player's spec. A file never starts a program, so an outside bot must have been named.
    pub fn specs(&self) -> Result<Vec<PlayerSpec>> {
        let players = self.session.players();
        players.iter().map(|player| self.spec_of(player)).collect::<Option<_>>().ok_or_else(|| {
            let bots = players.iter().filter(|player| player.is_outside());
            let arguments: Vec<_> = bots.map(|bot| quoted(&bot_argument(bot))).collect();
            let path = self.path.to_string_lossy();
            exit::usage(format!(
                "the match in {path} has an outside bot, and a file never starts a program. Name it \
                 again as you did at first: connect4 play --resume {} {}",
                quoted(&path),
                arguments.join(" ")
            ))
        })
    }

    fn spec_of(&self, player: &Participant) -> Option<PlayerSpec> {
        match player.is_outside() {
            true => spec_named(&self.named, player.name()).cloned(),
            false => player.spec().parse().ok(),
        }
    }

    fn check_flags(&self) -> Result<()> {
        let (args, setup, rules) = (self.args, self.session.setup(), self.session.rules());
        self.agree("best-of", args.best_of.map(usize::from), setup.best_of)?;
        self.agree("clock", args.terms.clock, setup.clock)?;
        self.agree("swap", args.terms.swap, setup.swap)?;
        self.agree("seed", args.seed.given(), Some(self.seed))?;
        self.refuse(args.typed_rules.disagreement(rules))?;
        let from = args.from.is_some().then(|| args.opening(rules)).transpose()?;
        self.agree(
            "from",
            from.as_ref().map(format_position),
            Some(format_position(&setup.opening)),
        )?;
        match &args.save {
            Some(other) if other.canonicalize().ok() != self.path.canonicalize().ok() => {
                let path = self.path.display();
                Err(exit::usage(format!(
                    "--resume goes on saving to {path}: leave out --save, or resume a copy"
                )))
            }
            _ => Ok(()),
        }
    }

    fn agree<T: PartialEq + ToString>(
        &self,
        flag: &str,
        typed: Option<T>,
        stored: Option<T>,
    ) -> Result<()> {
        self.refuse(Disagreement::of(flag, typed, stored))
    }

    fn refuse(&self, disagreement: Option<Disagreement>) -> Result<()> {
        disagreement.map_or(Ok(()), |own| Err(self.contradiction(&own.typed, &own.settled)))
    }

    fn check_players(&self) -> Result<()> {
        let players = self.session.players();
        let stored = || {
            let shown = |player: &Participant| match player.given_name() {
                Some(name) if !player.is_outside() => format!("{name}={}", player.spec()),
                _ => player.name().into(),
            };
            format!("the players {}", players.iter().map(shown).collect::<Vec<_>>().join(" and "))
        };
        for (name, spec) in &self.named {
            let is_it = |player: &Participant| {
                player.name() == name && player.spec() == Participant::new(spec).spec()
            };
            if !players.iter().any(is_it) {
                return Err(self.contradiction(&spec.to_string(), &stored()));
            }
        }
        for spec in players.iter().filter_map(Participant::built_in) {
            if self.args.options.complete(spec.clone())? != spec {
                return Err(self.contradiction("--difficulty", &stored()));
            }
        }
        Ok(())
    }

    fn contradiction(&self, typed: &str, stored: &str) -> anyhow::Error {
        let (path, stored) = (self.path.display(), words::printable(stored));
        exit::usage(format!("{typed} contradicts {path}, whose match has {stored}"))
    }

    fn note_doubts(&self, origin: Origin, has_specs: bool) {
        let path = self.path.display();
        if origin == Origin::LooseGame {
            output::note(format_args!(
                "the games of {path} do not form one match, so they stay as they are, and the last is taken up on its own"
            ));
        }
        for player in
            self.session.players().iter().filter(|player| !has_specs && player.is_person())
        {
            if let Some(name) =
                player.given_name().filter(|name| spec_named(&self.named, name).is_none())
            {
                let example = quoted(&format!("{name}=level:3"));
                output::note(format_args!(
                    "{path} does not say who {name:?} is, so a person plays; for a program, add its spec, as in {example}"
                ));
            }
        }
    }
}

/// The player of that name on the command line. An outside bot that plays twice is named once.
fn spec_named<'n>(named: &'n [(String, PlayerSpec)], name: &str) -> Option<&'n PlayerSpec> {
    let starts_it = |spec: &PlayerSpec| Participant::new(spec).named(name).is_started_by(spec);
    let exact = named.iter().find(|(unique, _)| unique == name);
    exact.or_else(|| named.iter().find(|(_, spec)| starts_it(spec))).map(|(_, spec)| spec)
}

/// The argument that names `bot`. The file has its command only if it had no label.
fn bot_argument(bot: &Participant) -> String {
    let name = bot.name_as_given();
    match name.parse::<PlayerSpec>() {
        Ok(spec) if spec.is_outside() => name.into(),
        _ => format!("{name}=ITS_SPEC"),
    }
}

/// `text` as one word for a shell.
fn quoted(text: &str) -> String {
    let text = words::printable(text);
    match shlex::try_quote(&text) {
        // cmd.exe knows no single quotes and no escapes.
        Ok(word) if cfg!(windows) && word != text => format!("\"{}\"", text.replace('"', "\"\"")),
        Ok(word) => word.into(),
        Err(_) => text.clone(),
    }
}

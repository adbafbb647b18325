use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use connect4_engine::record::Reader;
use connect4_engine::spec::{PlayerKind, PlayerSpec};
use connect4_engine::{Host, Player, Rules};

use super::adapter::Adapter;
use super::bot::Limits;
use super::confinement::Confinement;
use super::launch::Launch;
use super::line::Plain;
use super::log::{Destination, Listener, Log};
use super::submission::{Entry, Preparer, Spare, Submission};
use super::ugi::Ugi;
use super::{Bot, CodeFiles, Protocol, code, command};
use crate::ArenaError;
use crate::contestant::Contestant;
use crate::files::extension;

const KAGGLES_OVERAGE: Duration = Duration::from_secs(60);

type Start = (Launch, Box<dyn Protocol>);

/// Makes the player that a spec names, built-in or outside.
///
/// Unless they are given a confinement, outside bots run with all the rights of this process.
///
/// ```
/// use connect4_arena::Factory;
/// use connect4_engine::{Budget, Game, Rules};
///
/// let mut player = Factory::new().build(&"greedy".parse()?, Rules::STANDARD)?;
/// assert_eq!(player.choose(&Game::default(), &Budget::new())?.column().number(), 4);
/// assert!(Factory::new().build(&"exec:./no-such-bot".parse()?, Rules::STANDARD).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Factory {
    limits: Limits,
    ugi_options: Vec<UgiOption>,
    /// By the players' names.
    working_folders: BTreeMap<String, PathBuf>,
    has_lone_positions: bool,
    has_kaggles_rules: bool,
    confinement: Confinement,
    /// For `bot:` players, if theirs is another.
    submission_confinement: Option<Confinement>,
    preparer: Option<Arc<Preparer>>,
    log: Option<PathBuf>,
    listener: Option<Listener>,
    destination: Arc<Mutex<Destination>>,
}

#[derive(Clone, Debug)]
struct UgiOption {
    player: String,
    name: String,
    value: String,
}

impl Factory {
    /// A factory whose outside bots have 30 s to start, and 2 s for a move unless they play on a clock.
    pub fn new() -> Self {
        Self {
            limits: Limits {
                move_time: None,
                startup_time: Duration::from_secs(30),
                has_own_time: false,
            },
            ugi_options: Vec::new(),
            working_folders: BTreeMap::new(),
            has_lone_positions: false,
            has_kaggles_rules: false,
            confinement: Confinement::default(),
            submission_confinement: None,
            preparer: None,
            log: None,
            listener: None,
            destination: Arc::default(),
        }
    }

    /// Sets the time that an outside bot has for a move, unless the move's budget has a time.
    /// It holds under a clock as well.
    #[must_use]
    pub fn with_move_time(self, move_time: Duration) -> Self {
        Self { limits: Limits { move_time: Some(move_time), ..self.limits }, ..self }
    }

    /// Sets the time that an outside bot has to start, and to get ready for each game.
    #[must_use]
    pub fn with_startup_time(self, startup_time: Duration) -> Self {
        Self { limits: Limits { startup_time, ..self.limits }, ..self }
    }

    /// Sets an option of the UGI engine whose spec has the name `player`.
    #[must_use]
    pub fn with_ugi_option(mut self, player: &str, name: &str, value: &str) -> Self {
        let [player, name, value] = [player, name, value].map(|text| text.replace('\n', " "));
        self.ugi_options.push(UgiOption { player, name, value });
        self
    }

    /// Starts the program, engine or Kaggle agent whose spec has the name `player` in `folder`.
    #[must_use]
    pub fn with_working_folder(mut self, player: &str, folder: impl Into<PathBuf>) -> Self {
        self.working_folders.insert(player.to_owned(), folder.into());
        self
    }

    /// Says that the players will be asked about unrelated positions, so that Kaggle agents and
    /// MATLAB players start afresh for each.
    #[must_use]
    pub fn with_lone_positions(self) -> Self {
        Self { has_lone_positions: true, ..self }
    }

    /// Leaves out of every limit the time that a busy or sleeping machine keeps from a bot.
    #[must_use]
    pub fn with_own_time(self) -> Self {
        Self { limits: Limits { has_own_time: true, ..self.limits }, ..self }
    }

    /// The time for a move, if one was set.
    pub fn move_time(&self) -> Option<Duration> {
        self.limits.move_time
    }

    /// The time that an outside bot has to start.
    pub fn startup_time(&self) -> Duration {
        self.limits.startup_time
    }

    /// Has Kaggle agents fail wherever they would on Kaggle, and gives them its spare time.
    #[must_use]
    pub fn with_kaggles_rules(self) -> Self {
        Self { has_kaggles_rules: true, ..self }
    }

    /// Holds outside bots to a sandbox and its limits.
    #[must_use]
    pub fn with_confinement(self, confinement: Confinement) -> Self {
        Self { confinement, ..self }
    }

    /// Holds `bot:` players and their builds to this, whatever holds the other bots.
    #[must_use]
    pub fn with_submission_confinement(self, confinement: Confinement) -> Self {
        Self { submission_confinement: Some(confinement), ..self }
    }

    /// What holds outside bots.
    pub fn confinement(&self) -> &Confinement {
        &self.confinement
    }

    /// Without one, `bot:` players cannot start.
    #[must_use]
    pub fn with_preparer(self, preparer: Arc<Preparer>) -> Self {
        Self { preparer: Some(preparer), ..self }
    }

    /// The paths that `spec`'s player may read, as far as they could be the file `output`: its own
    /// file and the code beside it, or whatever its command and its options name.
    pub fn inputs_of(&self, spec: &PlayerSpec, output: &Path) -> Vec<PathBuf> {
        match spec.kind() {
            PlayerKind::Kaggle { path, .. } | PlayerKind::Matlab { path, .. } => {
                let code = output.file_name().filter(|_| PlayerSpec::of_file(output).is_some());
                code.map(|name| path.with_file_name(name))
                    .into_iter()
                    .chain([path.clone()])
                    .collect()
            }
            PlayerKind::Exec { command, .. } | PlayerKind::Ugi { command, .. } => {
                let words = command::words(command).unwrap_or_default();
                let options = self.options_of(spec).map(|option| option.value.as_str());
                let named = command::named_paths(&words).chain(options);
                let folder = self.folder_of(spec).unwrap_or("".as_ref());
                named
                    .map(|word| folder.join(word))
                    .chain(words.first().map(PathBuf::from))
                    .collect()
            }
            PlayerKind::Bot { path, .. } => {
                let is_inside =
                    || Some(output.canonicalize().ok()?.starts_with(path.canonicalize().ok()?));
                // A run that is resumed finds its own games and log there.
                let is_ours = || {
                    extension(output) == "log" || output.is_file() && Reader::open(output).is_ok()
                };
                let is_input = is_inside() == Some(true) && !is_ours();
                is_input.then(|| output.to_owned()).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Appends the bots' standard error to a file. Its last lines go with a forfeit in any case.
    #[must_use]
    pub fn with_log(self, path: impl Into<PathBuf>) -> Self {
        Self { log: Some(path.into()), ..self }.rerouted()
    }

    /// Has `listener` hear each warning about a bot, once.
    #[must_use]
    pub fn with_warnings(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }.rerouted()
    }

    /// Makes a player for games by `rules`. An outside bot is started now, and ended when the
    /// player is dropped. Under a budget's clock it is never waited for longer than it has left.
    pub fn build(
        &self,
        spec: &PlayerSpec,
        rules: Rules,
    ) -> Result<Box<dyn Player + Send>, ArenaError> {
        self.build_or_stop(spec, rules, &AtomicBool::new(false))
            .map_err(|cause| ArenaError::cannot_start(spec.name(), &cause))
    }

    /// The same, unless `host` stops it, with the bare cause of a failure.
    pub fn build_or_stop(
        &self,
        spec: &PlayerSpec,
        rules: Rules,
        host: &dyn Host,
    ) -> Result<Box<dyn Player + Send>, String> {
        match self.start(spec, rules, host)? {
            Contestant::Inside(player) => Ok(player),
            Contestant::Outside(mut bot) => {
                bot.start_on_the_clock();
                Ok(bot)
            }
            Contestant::Broken(cause) => Err(cause.to_string()),
        }
    }

    /// Starts a submission that is built already.
    pub fn start_submission(
        &self,
        submission: &Submission,
        rules: Rules,
        host: &dyn Host,
    ) -> Result<Contestant, String> {
        self.launch("bot", self.submission(submission, rules)?, &self.confinement, host)
    }

    /// Starts any player, and keeps what a referee needs to time an outside one.
    pub fn start(
        &self,
        spec: &PlayerSpec,
        rules: Rules,
        host: &dyn Host,
    ) -> Result<Contestant, String> {
        let folder = self.folder_of(spec);
        let confinement = match (spec.kind(), &self.submission_confinement) {
            (PlayerKind::Bot { .. }, Some(own)) => own,
            _ => &self.confinement,
        };
        let start: Start = match spec.kind() {
            PlayerKind::Exec { command, .. } => {
                (Launch::typed(command, folder)?, Box::<Plain>::default())
            }
            PlayerKind::Ugi { command, .. } => {
                let options =
                    self.options_of(spec).map(|set| (set.name.clone(), set.value.clone()));
                (Launch::typed(command, folder)?, Box::new(Ugi::new(rules, options.collect())))
            }
            PlayerKind::Kaggle { path, function, overage, .. } => {
                self.kaggle(Launch::kaggle(path, function.as_deref(), folder)?, *overage, rules)?
            }
            PlayerKind::Matlab { path, difficulty, .. } => (
                Launch::matlab(path, difficulty.unwrap_or(0.0))?,
                Box::new(Adapter::plain(Spare::default())),
            ),
            PlayerKind::Bot { path, .. } => {
                let prepare =
                    self.preparer.as_ref().ok_or("only the connect4 command builds submissions")?;
                self.submission(&*prepare(path, confinement, host)?, rules)?
            }
            _ => {
                return spec
                    .build(rules)
                    .map(Contestant::Inside)
                    .map_err(|error| error.to_string());
            }
        };
        self.launch(spec.name(), start, confinement, host)
    }

    fn launch(
        &self,
        name: &str,
        start: Start,
        confinement: &Confinement,
        host: &dyn Host,
    ) -> Result<Contestant, String> {
        let (launch, log) = (start.0.confined(confinement)?, Log::new(name, &self.destination));
        let mut bot =
            Bot::start(launch, start.1, self.limits, log, host).map_err(|own| own.to_string())?;
        if self.has_lone_positions {
            bot.expect_lone_positions();
        }
        Ok(Contestant::Outside(Box::new(bot)))
    }

    fn kaggle(
        &self,
        launch: Launch,
        overage: Option<Duration>,
        rules: Rules,
    ) -> Result<Start, String> {
        if rules.seats() > 2 {
            return Err("a Kaggle agent plays only games of two".to_owned());
        }
        let (launch, overage) = match self.has_kaggles_rules {
            true => (launch.with_kaggles_rules(), KAGGLES_OVERAGE),
            false => (launch, overage.unwrap_or_default()),
        };
        Ok((launch, Box::new(Adapter::Kaggle { overage, used: Duration::ZERO })))
    }

    fn submission(&self, submission: &Submission, rules: Rules) -> Result<Start, String> {
        let launch = Launch::submission(submission, self.has_kaggles_rules)?;
        match submission.entry {
            Entry::Kaggle { .. } => self.kaggle(launch, None, rules),
            Entry::Matlab { .. } => Ok((launch, Box::new(Adapter::plain(Spare::default())))),
            Entry::Harness(_, spare) => Ok((launch, Box::new(Adapter::plain(spare)))),
            Entry::Program(_) => Ok((launch, Box::<Plain>::default())),
        }
    }

    /// Everything that shapes the play of `spec`'s player, as text.
    pub(crate) fn describe(&self, spec: &PlayerSpec, has_clock: bool) -> String {
        let mut text = spec.to_string();
        if spec.is_outside() {
            text += &self.limits_as_text(has_clock);
        }
        text.extend(self.folder_of(spec).map(|own| format!(" --working-folder {}", own.display())));
        for UgiOption { name, value, .. } in self.options_of(spec) {
            text += &format!(" --ugi-option {name}={value}");
        }
        text
    }

    /// The files that `spec`'s player is made of.
    pub(crate) fn code_of(&self, spec: &PlayerSpec) -> CodeFiles {
        let start = self.folder_of(spec).unwrap_or("".as_ref());
        match spec.kind() {
            PlayerKind::Kaggle { path, .. } => code::of_script(path, start),
            PlayerKind::Matlab { path, .. } => code::of_script(path, &path.with_file_name("")),
            PlayerKind::Exec { command, .. } | PlayerKind::Ugi { command, .. } => {
                let values = self.options_of(spec).map(|option| option.value.as_str());
                code::of_command(&command::words(command).unwrap_or_default(), values, start)
            }
            PlayerKind::Bot { path, .. } => code::of_submission(path),
            _ => CodeFiles::new(),
        }
    }

    /// What every outside bot is held to, as the flags that ask for it.
    pub fn limits_as_text(&self, has_clock: bool) -> String {
        let mut text = String::new();
        text.extend(self.limits.move_time(has_clock).map(|time| format!(" --move-time {time:?}")));
        text += &format!(" --startup-time {:?}", self.limits.startup_time);
        text.extend(self.confinement.is_sandboxed().then_some(" --sandbox on"));
        text.extend(self.confinement.memory().map(|bytes| format!(" --bot-memory {bytes}")));
        text
    }

    fn folder_of(&self, spec: &PlayerSpec) -> Option<&Path> {
        self.working_folders.get(spec.name()).map(PathBuf::as_path)
    }

    fn options_of(&self, spec: &PlayerSpec) -> impl Iterator<Item = &UgiOption> {
        self.ugi_options.iter().filter(|option| option.player == spec.name())
    }

    fn rerouted(self) -> Self {
        Self { destination: Destination::new(self.log.clone(), self.listener.clone()), ..self }
    }
}

impl Default for Factory {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Factory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Factory")
            .field("limits", &self.limits)
            .field("ugi_options", &self.ugi_options)
            .field("working_folders", &self.working_folders)
            .field("log", &self.log)
            .finish_non_exhaustive()
    }
}

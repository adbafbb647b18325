//! The state of an engine, and its answer to each command.

use std::io;
use std::ops::ControlFlow;

use connect4_engine::notation::{Format, Parser};
use connect4_engine::spec::{PlayerKind, PlayerSpec};
use connect4_engine::{Game, Outcome, RuleNumbers, Rules, Seat, derive_seed};

use super::limits::Limits;
use super::moves::{Notation, play};
use super::search::{Engine, Search};
use super::{complain, say};

/// The options that make up the rules, in the order of their numbers, with their ranges.
const RULE_OPTIONS: [(&str, usize, usize); 4] = [
    ("Columns", 1, Rules::MAX_SIDE),
    ("Rows", 1, Rules::MAX_SIDE),
    ("Connect", 1, Rules::MAX_SIDE),
    ("Seats", 2, Rules::MAX_SEATS),
];

pub struct Conversation {
    spec: PlayerSpec,
    /// They are set one at a time, so they need to make sense together only when they are used.
    rules: RuleNumbers,
    seed: u64,
    games: u64,
    notation: Notation,
    /// After a faulty `position` there is none, so that no other position is searched in its place.
    game: Result<Game, String>,
    /// Made when it is next needed, and away during a search.
    player: Option<Engine>,
    search: Option<Search>,
}

impl Conversation {
    pub fn new(spec: PlayerSpec, rules: Rules, seed: u64) -> Result<Self, String> {
        let game = Ok(Game::new(rules));
        let mut conversation = Self {
            spec,
            rules: rules.into(),
            seed,
            games: 0,
            notation: Notation::Letters,
            game,
            player: None,
            search: None,
        };
        conversation.player = Some(conversation.take_player()?);
        Ok(conversation)
    }

    /// Answers a line, and says whether to go on.
    pub fn hear(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        match line.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["quit", ..] => return self.stop_search().map(ControlFlow::Break),
            [command, ref words @ ..] => self.obey(command, words)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn obey(&mut self, command: &str, words: &[&str]) -> io::Result<()> {
        if ["setoption", "uginewgame", "go"].contains(&command) {
            self.await_search()?;
        }
        let reply = match command {
            "ugi" => Ok(Some(self.introduction())),
            "isready" => Ok(Some("readyok".to_owned())),
            "setoption" => self.set_option(words).and(Ok(None)),
            "uginewgame" => {
                self.new_game();
                Ok(None)
            }
            "position" | "moves" => {
                self.game = match command {
                    "moves" => self.game.clone().and_then(|game| play(game, words)),
                    _ => self.position(words),
                };
                self.game.clone().and(Ok(None))
            }
            "go" => self.go(words).and(Ok(None)),
            "stop" => return self.stop_search(),
            "query" => self.query(words).map(|answer| Some(format!("response {answer}"))),
            _ => Err(format!("there is no command {command}")),
        };
        match reply {
            Ok(reply) => reply.map_or(Ok(()), |text| say(&text)),
            // The host waits for an answer to these, come what may.
            Err(cause) if command == "go" => complain(&cause).and(say("bestmove none")),
            Err(cause) if command == "query" => complain(&cause).and(say("response none")),
            Err(cause) => complain(&cause),
        }
    }

    pub fn await_search(&mut self) -> io::Result<()> {
        if let Some(search) = self.search.take() {
            self.player = Some(search.finish()?);
        }
        Ok(())
    }

    fn stop_search(&mut self) -> io::Result<()> {
        self.search.iter().for_each(Search::stop);
        self.await_search()
    }

    fn introduction(&self) -> String {
        let (version, spec) = (env!("CARGO_PKG_VERSION"), &self.spec);
        let mut text = format!("id name connect4 {version} {}\n", spec.name());
        text += "id author the connect4 developers\n";
        text += &format!("option name Player type string default {spec}\n");
        for ((name, min, max), (_, value)) in RULE_OPTIONS.into_iter().zip(self.rules.named()) {
            text += &format!("option name {name} type spin default {value} min {min} max {max}\n");
        }
        text += "option name Notation type combo default letters var letters var squares\n";
        text + &format!("option name Seed type string default {}\nugiok", self.seed)
    }

    fn set_option(&mut self, words: &[&str]) -> Result<(), String> {
        let ["name", name, "value", value @ ..] = words else {
            return Err("expected setoption name NAME value VALUE".to_owned());
        };
        let value = value.join(" ");
        let no_number = |_| format!("{name} takes a whole number, not {value:?}");
        if name.eq_ignore_ascii_case("seed") {
            (self.seed, self.games) = (value.parse().map_err(no_number)?, 0);
            self.reseed();
            return Ok(());
        }
        if name.eq_ignore_ascii_case("notation") {
            self.notation = value.parse()?;
            return Ok(());
        }
        if name.eq_ignore_ascii_case("player") {
            self.spec = value.parse().map_err(|error| format!("{error}"))?;
        } else {
            let rule =
                self.rules.named_mut().into_iter().find(|own| own.0.eq_ignore_ascii_case(name));
            let (_, rule) = rule.ok_or(format!("there is no option {name}"))?;
            let number = value.parse().map_err(no_number)?;
            if std::mem::replace(rule, number) == number {
                return Ok(());
            }
            self.game = self.rules().map(Game::new);
        }
        self.player = None;
        Ok(())
    }

    fn new_game(&mut self) {
        self.games += 1;
        self.game = self.rules().map(Game::new);
        self.reseed();
    }

    fn position(&self, words: &[&str]) -> Result<Game, String> {
        let (start, moves) = match words.iter().position(|&word| word == "moves") {
            Some(at) => (&words[..at], &words[at + 1..]),
            None => (words, &[][..]),
        };
        let parser = Parser::new(self.rules()?).with_format(Format::Fen);
        let game = match start {
            ["startpos"] | ["fen", "startpos"] => Game::new(parser.rules()),
            ["fen", fen @ ..] if !fen.is_empty() => {
                parser.parse(&fen.join(" ")).map_err(|error| error.to_string())?
            }
            _ => return Err("expected position startpos or fen FEN, then [moves ...]".to_owned()),
        };
        play(game, moves)
    }

    fn go(&mut self, words: &[&str]) -> Result<(), String> {
        let game = self.game.clone()?;
        let is_net = matches!(self.spec.kind(), PlayerKind::Net { time: None, nodes: None, .. });
        let limits = Limits::parse(words, &game, is_net)?;
        self.search = Some(Search::start(self.take_player()?, game, limits, self.notation));
        Ok(())
    }

    fn query(&self, words: &[&str]) -> Result<String, String> {
        let game = self.game.as_ref()?;
        Ok(match (words, game.outcome()) {
            (["p1turn"], _) => (game.to_move() == Seat::FIRST).to_string(),
            (["gameover"], outcome) => outcome.is_some().to_string(),
            (["result"], Some(Outcome::Win(seat))) => format!("p{seat}win"),
            (["result"], Some(Outcome::Draw)) => "draw".to_owned(),
            (["result"], None) => "none".to_owned(),
            _ => return Err("expected query p1turn, gameover or result".to_owned()),
        })
    }

    fn rules(&self) -> Result<Rules, String> {
        self.rules.checked().map_err(|error| error.to_string())
    }

    fn take_player(&mut self) -> Result<Engine, String> {
        if let Some(player) = self.player.take() {
            return Ok(player);
        }
        let mut player = self.spec.build(self.rules()?).map_err(|error| error.to_string())?;
        player.new_game(derive_seed(self.seed, self.games));
        Ok(player)
    }

    fn reseed(&mut self) {
        if let Some(player) = &mut self.player {
            player.new_game(derive_seed(self.seed, self.games));
        }
    }
}

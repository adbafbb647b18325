//! `connect4 join --stay`.

use std::fs;

use serde_json::{Value, json};

use crate::club::{Member, each, list};
use crate::runs::{Home, Run, revive};
use crate::{Server, eventually, fields};

const LISTED: &str = "stays in the lobby";

/// A room that somebody has opened for a bot, and in which they have the first seat.
struct Challenge {
    path: String,
    challenger: Member,
}

impl Challenge {
    /// It goes to the bot that came last.
    fn new(server: &Server, mut wish: Value) -> Self {
        let challenger = server.member(json!({ "name": "Ann" }));
        wish["opponent"] =
            list(&server.get("lobby").json(), "bots").last().unwrap()["person"].clone();
        let room = server.post("rooms", &challenger, wish).json();
        Self { path: format!("rooms/{}", room["room"].as_str().unwrap()), challenger }
    }

    fn state(&self, server: &Server) -> Value {
        server.call(&format!("GET /api/v1/{}", self.path), &self.challenger.header(), "").json()
    }

    /// Waits until the state's fields with these names have these values.
    #[track_caller]
    fn reaches(&self, server: &Server, names: &str, values: Value) {
        eventually(|| fields(&self.state(server), names) == values);
    }

    #[track_caller]
    fn act(&self, server: &Server, act: Value) {
        let answer = server.post(&format!("{}/actions", self.path), &self.challenger, act);
        assert_eq!(answer.status, 200, "{}", answer.text);
    }

    /// Plays at the challenger's next turn, and waits for the bot's reply.
    #[track_caller]
    fn exchange(&self, server: &Server) {
        self.reaches(server, "to_move", json!([1]));
        let turn = self.state(server)["turn"].as_u64().unwrap();
        self.act(server, json!({ "action": "move", "column": 7, "turn": turn }));
        self.reaches(server, "turn", json!([turn + 2]));
    }

    #[track_caller]
    fn is_declined(&self, server: &Server) {
        eventually(|| self.state(server)["challenge"]["declined"] == true);
    }
}

fn stay(home: &Home, server: &Server, arguments: &str) -> Run {
    home.join(&server.host, &format!("--stay {arguments}")).says(LISTED)
}

fn bots(server: &Server) -> Value {
    each(&server.get("lobby").json(), "bots", "person")
}

#[test]
fn a_bot_plays_up_to_its_cap_at_once_and_takes_a_rematch_but_no_draw() {
    let (server, home) = (Server::start(""), Home::new());
    let bot = stay(&home, &server, "greedy --max-games 2");
    let wishes = [json!({ "clock": "10m" }), json!({ "rows": 9 }), json!({})];
    let [first, second, third] = wishes.map(|wish| Challenge::new(&server, wish));
    first.exchange(&server);
    second.exchange(&server);
    assert_eq!(third.state(&server)["status"], "waiting");
    assert_eq!(each(&first.state(&server), "players", "bot"), json!([false, true]));

    first.act(&server, json!({ "action": "offer-draw" }));
    first.reaches(&server, "offer_ended_by status", json!([2, "playing"]));
    first.act(&server, json!({ "action": "resign" }));
    third.exchange(&server);
    first.act(&server, json!({ "action": "offer-rematch" }));
    second.exchange(&server);
    assert_eq!(first.state(&server)["game"], 1);
    second.act(&server, json!({ "action": "resign" }));
    first.exchange(&server);
    bot.says("Game 1 against Ann: Player 1 (Ann) resigns.").says("Game 2 against Ann begins");
}

#[test]
fn a_bot_declines_what_it_cannot_play_and_what_its_flags_rule_out() {
    let (server, home) = (Server::start(""), Home::new());
    let bot = stay(&home, &server, "perfect --connect 4");
    Challenge::new(&server, json!({ "connect": 3 })).is_declined(&server);
    Challenge::new(&server, json!({ "columns": 26, "rows": 26 })).is_declined(&server);
    Challenge::new(&server, json!({ "rows": 4, "columns": 4, "seat": 2 })).reaches(
        &server,
        "turn",
        json!([1]),
    );
    bot.says("a game against Ann is declined: --connect 4 contradicts the challenge");
}

#[test]
fn a_challenger_who_never_moves_has_the_game_aborted() {
    let (server, home) = (Server::start(""), Home::new());
    let _bot = stay(&home, &server, "random --max-games 1 --patience 100ms");
    for idle in
        [json!({}), json!({ "clock": "1m", "seat": 2 })].map(|wish| Challenge::new(&server, wish))
    {
        idle.reaches(&server, "end", json!(["aborted"]));
    }
}

#[cfg(unix)]
#[test]
fn a_slow_challenger_keeps_no_process_and_one_who_goes_away_loses() {
    let (folder, home) = (tempfile::tempdir().unwrap(), Home::new());
    let server = Server::start_in(folder.path(), "");
    let patient = stay(&home, &server, home.script(""));
    let slow = Challenge::new(&server, json!({ "clock": "10h" }));
    slow.exchange(&server);
    drop(patient.interrupted().ends(130, "begins"));

    let bot = stay(&home, &server, &format!("{} --patience 100ms", home.script("")));
    let has_no_process = || {
        !fs::read_to_string(home.path("pids"))
            .unwrap()
            .lines()
            .any(|pid| crate::runs::signal("0", pid))
    };
    let bot = bot.says("is set aside");
    eventually(has_no_process);
    slow.exchange(&server);
    eventually(|| bot.text().matches("is set aside").count() == 2 && has_no_process());

    let host = server.host.clone();
    drop(server);
    let server = revive(&host, folder.path(), "--away-time 1s");
    // A request without a token is no sign of the challenger.
    eventually(|| fields(&server.get(&slow.path).json(), "end winner") == json!(["abandoned", 2]));
}

#[test]
fn a_bot_comes_back_after_any_restart() {
    let (folder, home) = (tempfile::tempdir().unwrap(), Home::new());
    let server = Server::start_in(folder.path(), "");
    let (bot, host) = (stay(&home, &server, "greedy"), server.host.clone());
    let (person, game) =
        (bots(&server), Challenge::new(&server, json!({ "rows": 20, "connect": 9 })));
    game.exchange(&server);

    drop(server);
    let bot = bot.says("does not answer");
    let server = revive(&host, folder.path(), "");
    game.exchange(&server);
    drop((bot.says("back in the lobby"), server));

    let bot = home.join(&host, "greedy --stay").says("does not answer");
    let server = revive(&host, folder.path(), "");
    game.exchange(&server);
    assert_eq!(bots(&server), person);

    drop(server);
    let server = revive(&host, &home.path("empty"), "");
    let _bot = bot.says("no longer knows this player");
    eventually(|| bots(&server) != json!([]));
    assert_ne!(bots(&server), person);
    Challenge::new(&server, json!({})).exchange(&server);
}

#[test]
fn a_rematch_that_was_offered_while_the_bot_was_down_is_accepted() {
    let (server, home) = (Server::start(""), Home::new());
    let bot = stay(&home, &server, "random");
    let game = Challenge::new(&server, json!({}));
    game.exchange(&server);
    drop(bot);
    for action in ["resign", "offer-rematch"] {
        game.act(&server, json!({ "action": action }));
    }
    let _bot = stay(&home, &server, "random");
    game.reaches(&server, "game to_move", json!([2, 1]));
}

#[test]
fn no_two_bots_share_an_identity() {
    let (server, home) = (Server::start(""), Home::new());
    let _running =
        ["random", "random", "random --identity own.json"].map(|it| stay(&home, &server, it));
    assert_eq!(list(&server.get("lobby").json(), "bots").len(), 3);
    let join = |link: &str| home.join(link, "greedy --stay --identity own.json");
    join(&server.host).ends(1, "another `connect4 join` is using own.json");
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let usual = fs::read_dir(home.path("state/connect4/identities"))
            .unwrap()
            .map(|it| it.unwrap().path());
        let modes = usual
            .chain([home.path("own.json")])
            .map(|path| path.metadata().unwrap().mode() & 0o777);
        assert_eq!(Vec::from_iter(modes), [0o600; 3]);
    }
}

#[test]
fn a_file_of_version_1_gives_its_person_back_and_any_other_is_left_alone() {
    let (server, home) = (Server::start(""), Home::new());
    let (bot, url) = (server.member(json!({ "bot": true })), format!("http://{}/", server.host));
    let file = |version: u32, server: &str, member: &Member| {
        json!({ "version": version, "server": server, "person": member.id, "token": member.token })
            .to_string()
    };
    let join = |text: &str| {
        fs::write(home.path("bot.json"), text).unwrap();
        home.join(&url, "Renamed=random --stay --identity bot.json")
    };
    for (text, cause) in [
        ("my notes".into(), "it holds something else"),
        (file(2, &url, &bot), "it has version 2"),
        (file(1, "http://club.test/", &bot), "it belongs to the server http://club.test/"),
        (file(1, &url, &server.member(json!({}))), "this identity is a person's"),
    ] {
        join(&text).ends(1, cause);
        assert_eq!(fs::read_to_string(home.path("bot.json")).unwrap(), text);
    }
    let _bot = join(&file(1, &url, &bot)).says(LISTED);
    assert_eq!(
        server.get("lobby").json()["bots"],
        json!([{ "person": bot.id, "name": "Renamed", "bot": true }])
    );
}

#[cfg(unix)]
#[test]
fn a_bot_without_a_home_works_and_warns() {
    let (server, home) = (Server::start(""), Home::new());
    fs::write(home.path(".local"), "").unwrap();
    for (folder, cause) in
        [("missing", "warning: there is no home folder"), ("", "warning: cannot make")]
    {
        let mut command = home.command(&server.host, "random --stay");
        command.env_remove("XDG_STATE_HOME").env("HOME", home.path(folder));
        let _bot = Run::start(command).says(cause).says(LISTED);
        Challenge::new(&server, json!({})).exchange(&server);
    }
    assert!(!home.path("missing").exists());
}

#[test]
fn what_cannot_stay_is_told_why() {
    let (server, home) = (Server::start("--no-lobby"), Home::new());
    let (host, room) = (server.host.clone(), format!("{}/r/abc", server.host));
    home.join(&host, "--stay").ends(2, "--stay needs a program");
    home.join(&room, "random --stay").ends(2, "--stay takes the link of a server");
    home.join(&room, "random --identity own.json")
        .ends(2, "--identity is for a tournament or --stay");
    home.join(&host, "random --max-games 2").ends(2, "--stay");
    home.join(&host, "exec:./no-such-bot --stay").ends(1, "no-such-bot");
    home.join(&host, "random --stay").ends(1, "turned off the lobby");
    drop(server);
    home.join(&host, "random --stay").ends(1, "does not answer");
}

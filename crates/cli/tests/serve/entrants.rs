//! `connect4 join` in a tournament.

use serde_json::{Value, json};

use crate::Server;
use crate::club::{Night, QUICK, each, list};
use crate::runs::{Home, Run, revive};

const END: &str = "The tournament is over. You finish in place";

fn link(server: &Server, night: &Night) -> String {
    format!("{}/{}", server.host, night.path.replace("tournaments", "t"))
}

fn enter(home: &Home, server: &Server, night: &Night, arguments: &str) -> Run {
    home.join(&link(server, night), arguments).says("You are ")
}

fn games(server: &Server, night: &Night) -> Vec<Value> {
    let file = server.get(&format!("{}/games", night.path)).text;
    file.lines().skip(1).map(|line| line.parse().unwrap()).collect()
}

#[test]
fn programs_play_every_round_and_two_of_a_kind_are_two_entrants() {
    let (server, home) = (Server::start(QUICK), Home::new());
    let night = server
        .night(json!({ "format": "round-robin", "connect": 3, "clock": "10m", "swap": 1 }), 0);
    let by_code = format!(
        "(http://{}/t/{}/wall).",
        server.host,
        night.state(&server)["code"].as_str().unwrap()
    );
    let runs = ["random", "random", "greedy --connect 3"]
        .map(|player| home.join(&by_code, player).says("You are "));
    night.start(&server);
    let texts = runs.map(|run| run.ends(0, END));
    let state = night.state(&server);
    assert_eq!(
        (each(&state, "standings", "bot"), games(&server, &night).len()),
        (json!([true, true, true]), 6)
    );
    for (text, name) in texts.iter().zip(["random", "random (2)", "greedy"]) {
        let own = list(&state, "standings").iter().find(|it| it["name"] == name).unwrap();
        assert!(
            text.contains(&format!("{END} {} of 3, with {} point", own["rank"], own["points"])),
            "{text}"
        );
        assert_eq!(
            (text.matches("you have a bye").count(), text.matches("(bot), ").count()),
            (1, 2),
            "{text}"
        );
    }
}

#[test]
fn a_person_in_lines_plays_a_knockout_with_its_play_off() {
    let (server, home) = (Server::start("--pause 200ms"), Home::new());
    // Whoever starts wins, so every pairing is tied.
    let night = server.night(json!({ "format": "knockout", "connect": 1 }), 0);
    let bot = enter(&home, &server, &night, "random");
    let person = enter(&home, &server, &night, "--name Ann").typing("abort\n1\n2\n");
    night.start(&server);
    let text = person.ends(0, END);
    for words in
        ["Round 1, play-off game 2", "(random) is a bot.", "takes no undo", "2 to 2, by lot."]
    {
        assert!(text.contains(words), "{text}");
    }
    bot.ends(0, " Ann, 2 to 2, by lot.");
    assert_eq!(games(&server, &night).len(), 4);
}

#[test]
fn a_run_outlives_the_server_and_gets_its_place_back_after_its_own_death() {
    let (folder, home) = (tempfile::tempdir().unwrap(), Home::new());
    let server = Server::start_in(folder.path(), QUICK);
    let night = server.night(json!({ "format": "swiss", "connect": 3 }), 1);
    // This one has the first of the player's files, and is no entrant.
    let stayer = home.join(&server.host, "greedy --stay").says("stays in the lobby");
    let first = enter(&home, &server, &night, "greedy");
    night.start(&server);
    drop((first.says("you play P1"), stayer));
    let second = enter(&home, &server, &night, "greedy").says("you play P1");

    let host = server.host.clone();
    drop(server);
    let second = second.says("does not answer");
    let server = revive(&host, folder.path(), QUICK);
    let state = night.state(&server);
    let pairing = &state["pairings"][0];
    let room = format!("rooms/{}", pairing["room"].as_str().unwrap());
    let seat = 1 + usize::from(pairing["people"][1] == night.players[0].id);
    let state = night.once(&server, |state| {
        let game = server.get(&room).json();
        if game["to_move"] == seat {
            let resign = json!({ "action": "resign", "turn": game["turn"] });
            server.post(&format!("{room}/actions"), &night.players[0], resign);
        }
        state["status"] == "over"
    });
    second.ends(0, "Round 1: you beat P1, 2 to 0.");
    assert_eq!(each(&state, "standings", "name"), json!(["greedy", "P1"]));
    enter(&home, &server, &night, "greedy").ends(0, "You finish in place 1 of 2, with 2 points.");
}

#[cfg(unix)]
#[test]
fn a_bot_that_crashes_resigns_one_game_and_is_started_afresh() {
    let (server, home) = (Server::start(QUICK), Home::new());
    let night = server.night(json!({ "format": "swiss", "games": 3 }), 0);
    let script = home.script("[ -e crashed ] || { read -r line; touch crashed; exit 3; }");
    let runs = [script, "greedy"].map(|player| enter(&home, &server, &night, player));
    night.start(&server);
    let [text, _] = runs.map(|run| run.ends(0, END));
    assert_eq!(text.matches("could not move, and has resigned").count(), 1, "{text}");
    let ends = Vec::from_iter(games(&server, &night).iter().map(|game| game["end"].clone()));
    assert_eq!(ends, ["resign", "connect", "connect"]);
}

#[cfg(unix)]
#[test]
fn a_bot_that_was_marked_absent_joins_again_and_ctrl_c_withdraws_it() {
    let (server, home) = (Server::start("--pause 20ms --away-time 1s"), Home::new());
    let night = server.night(json!({ "format": "arena" }), 0);
    let sleeper =
        enter(&home, &server, &night, &format!("{} --move-time 1h", home.script("exec sleep 600")));
    let _other = enter(&home, &server, &night, "random");
    night.start(&server);
    let sleeper = sleeper.says("You are marked absent.\nYou have joined again.").says("Round 2: ");
    sleeper.interrupted().ends(130, "you have withdrawn from the tournament");
    let state = night.state(&server);
    let own = list(&state, "standings").iter().find(|it| it["name"] == "Leftie").unwrap();
    assert_eq!(own["status"], "withdrawn");
}

#[test]
fn nobody_joins_who_cannot_play_or_is_too_late() {
    let (server, home) = (Server::start(QUICK), Home::new());
    let night =
        server.night(json!({ "format": "knockout", "columns": 26, "rows": 26, "clock": "10m" }), 2);
    let join = |arguments| home.join(&link(&server, &night), arguments);
    join("random --rows 6").ends(2, "--rows 6 contradicts the tournament, which has --rows 26");
    join("random --clock 1m").ends(2, "--clock 1m contradicts the tournament");
    join("random --stay").ends(2, "--stay takes the link of a server");
    join("perfect").ends(2, "error: ");
    join("exec:./no-such-bot").ends(1, "no-such-bot");
    home.join(&format!("{}/t/nothing", server.host), "random").ends(1, "no such tournament");
    assert_eq!(night.start(&server)["players"], 2);
    join("random").ends(1, "cannot join: the tournament has started already");
    night.direct(&server, json!({ "action": "finish" }));
    join("random").ends(1, "cannot join: the tournament is over");
}

#[test]
fn a_player_who_is_removed_is_told_so_before_the_start_and_after_it() {
    let (server, home) = (Server::start(QUICK), Home::new());
    let night = server.night(json!({ "format": "swiss" }), 3);
    let [early, late] = ["random", "greedy"].map(|player| enter(&home, &server, &night, player));
    let people = each(&night.state(&server), "standings", "person");
    let remove = |player: usize| {
        night.direct(&server, json!({ "action": "remove", "person": people[player] }))
    };
    remove(3);
    early.ends(1, "the organiser has removed you");
    night.start(&server);
    let late = late.says("you play");
    remove(4);
    assert!(!late.ends(1, "the organiser has removed you").contains("withdrawn"));
    home.join(&link(&server, &night), "greedy").ends(1, "the organiser has removed you");
}

#[test]
fn a_person_whose_input_ends_withdraws() {
    let (server, home) = (Server::start(QUICK), Home::new());
    let night = server.night(json!({ "format": "swiss" }), 0);
    let person = enter(&home, &server, &night, "--name Ann").typing("");
    let bot = enter(&home, &server, &night, "greedy");
    night.start(&server);
    person.ends(1, "you have left before the tournament's end");
    bot.ends(0, "you beat Ann, 2 to 0, by forfeit.");
}

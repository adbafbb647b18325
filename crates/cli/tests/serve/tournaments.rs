//! Tournaments over the API.

use std::process::Command;

use serde_json::{Value, json};

use crate::club::{QUICK, WINS, each, list};
use crate::{BINARY, Server, eventually, fields};

#[test]
fn each_format_runs_itself_and_gives_one_file_of_its_games() {
    let (server, folder) = (Server::start(QUICK), tempfile::tempdir().unwrap());
    for (wish, pairings, best) in [
        (json!({ "format": "swiss", "rounds": 3 }), Some(9), Some(6)),
        (json!({ "format": "round-robin", "clock": "5m" }), Some(15), Some(10)),
        (json!({ "format": "knockout", "games": 1 }), Some(7), Some(3)),
        (json!({ "format": "arena", "duration": "1s" }), None, None),
    ] {
        let night = server.night(wish, 5);
        assert_eq!(fields(&night.state(&server), "status round players"), json!(["waiting", 0, 5]));
        assert_eq!(fields(&night.start(&server), "status round"), json!(["playing", 1]));
        let state = night.play_out(&server);
        assert_eq!(each(&state, "standings", "rank"), json!([1, 2, 3, 4, 5]));
        if let Some((pairings, best)) = pairings.zip(best) {
            assert_eq!(list(&state, "pairings").len(), pairings);
            assert_eq!(fields(&state["standings"][0], "name points"), json!(["P1", best]));
        }

        let file = folder.path().join("games.jsonl");
        std::fs::write(&file, server.get(&format!("{}/games", night.path)).text).unwrap();
        let run =
            |command| Command::new(BINARY).arg(command).arg(&file).arg("--json").output().unwrap();
        let report: Value = serde_json::from_slice(&run("report").stdout).unwrap();
        let rooms = list(&state, "pairings").iter().filter(|it| it["room"].is_string()).count();
        assert_eq!(report["games"], rooms as u64 * state["games"].as_u64().unwrap());
        assert_eq!(fields(&report["players"][0], "name losses"), json!(["P1", 0]));
    }
}

#[test]
fn a_player_hears_of_each_game_on_one_stream_and_the_wall_of_every_board() {
    let server = Server::start(QUICK);
    let night = server.night(json!({ "format": "round-robin" }), 4);
    let mut own = server.stream("/api/v1/me/events", &night.players[0].header());
    assert_eq!(own.next().unwrap()["tournaments"][0]["standing"]["name"], "P1");
    let mut table = server.stream(&format!("/api/v1/{}/events", night.path), "");
    assert_eq!(table.next().unwrap()["status"], "waiting");
    let state = night.start(&server);
    assert_eq!(table.find(|it| it["round"] == 1).unwrap()["pairings"], state["pairings"]);
    let room = own.find(|event| event["kind"] == "room").unwrap();
    let told = own.find(|event| event["kind"] == "tournament" && event["round"] == 1).unwrap();
    assert_eq!(told["pairing"]["room"], room["room"]);
    assert!(list(&told, "next").len() == 1 && told["next"][0] != told["opponent"], "{told}");

    let mut wall = server.stream(&format!("/api/v1/{}/events?boards", night.path), "");
    let kinds = Value::from_iter(wall.by_ref().take(3).map(|event| event["kind"].clone()));
    assert_eq!(kinds, json!(["tournament", "room", "room"]));
    server.play(&night.room(&state["pairings"][1]), "4");
    assert_eq!(
        wall.find(|it| it["moves"] == json!([4])).unwrap()["room"],
        state["pairings"][1]["room"]
    );
}

#[test]
fn the_players_take_turns_to_start_and_a_tied_knockout_has_a_play_off() {
    let server = Server::start(QUICK);
    let night = server.night(json!({ "format": "knockout" }), 2);
    let room = night.room(&night.start(&server)["pairings"][0]);
    for action in ["abort", "claim", "offer-undo", "offer-rematch"] {
        server.act(&room, 1, json!({ "action": action })).has_code(409, "refereed");
    }
    for (game, moves) in (1..).zip([WINS[0], WINS[0], "76761212121", "1212121"]) {
        eventually(|| server.state(&room)["game"] == game);
        assert_eq!(server.state(&room)["to_move"], 2 - game % 2);
        server.play(&room, moves);
    }
    let pairing = &night.once(&server, |state| state["status"] == "over")["pairings"][0];
    assert_eq!(
        fields(pairing, "points decided_by winner"),
        json!([[2, 2], "discs", pairing["people"][1]])
    );
}

#[test]
fn somebody_who_never_moves_loses_the_pairing_and_is_left_out_until_they_join_again() {
    for (flags, clock) in [
        ("--away-time 300ms", Value::Null),
        ("--away-time 300ms", json!("1h")),
        ("", json!("300ms")),
    ] {
        let server = Server::start(&format!("--pause 1h {flags}"));
        let night = server.night(json!({ "format": "swiss", "rounds": 2, "clock": clock }), 2);
        let sleeper = night.player(&night.start(&server)["pairings"][0]["people"][0]);
        let _stream = server.stream("/api/v1/me/events", &night.players[sleeper].header());
        let state = night.once(&server, |state| !state["pairings"][0]["points"].is_null());
        assert_eq!(fields(&state["pairings"][0], "points decided_by"), json!([[0, 2], "forfeit"]));
        assert_eq!(each(&state, "standings", "status"), json!(["active", "absent"]));
        assert_eq!(night.join(&server, sleeper).json()["standings"][1]["status"], "active");
    }
}

#[test]
fn a_player_who_is_there_may_think_for_as_long_as_the_clock_allows() {
    let server = Server::start("--away-time 2s");
    let night = server.night(json!({ "format": "swiss", "clock": "1h" }), 2);
    let room = night.room(&night.start(&server)["pairings"][0]);
    let stream = server.events(&room, &room.bearer(1));
    assert!(server.play(&room, "44")["pairing"]["forfeit_ms"].is_null());
    eventually(|| server.state(&room)["players"][1]["away"] == true);
    assert_eq!(server.state(&room)["status"], "playing");
    drop(stream);
    let state = night.once(&server, |state| state["status"] == "over");
    assert_eq!(state["pairings"][0]["points"], json!([0, 2]));
}

#[test]
fn the_time_for_a_first_move_is_never_longer_than_the_clock() {
    let server = Server::start("--away-time 2h");
    let night = server.night(json!({ "format": "swiss", "clock": "1h" }), 2);
    let state = server.play(&night.room(&night.start(&server)["pairings"][0]), "4");
    let left = |time: &Value| time.as_u64().unwrap().div_ceil(60_000);
    assert_eq!(
        [&state["pairing"]["forfeit_ms"], &state["players"][1]["clock_ms"]].map(left),
        [60; 2]
    );
}

#[test]
fn leavers_forfeit_at_once_and_latecomers_join_a_swiss() {
    let server = Server::start(QUICK);
    let mut night = server.night(json!({ "format": "swiss", "rounds": 3 }), 4);
    let first = night.start(&server);
    let [leaver, removed] =
        [0, 1].map(|table| night.player(&first["pairings"][table]["people"][1]));
    night.enter(&server, "p1");
    let left = night.act(&server, &night.players[leaver], json!({ "action": "withdraw" })).json();
    assert_eq!(left["pairings"][0]["points"], json!([2, 0]));
    assert_eq!(
        fields(&server.state(&night.room(&first["pairings"][0])), "end winner"),
        json!(["resign", 1])
    );
    night.direct(&server, json!({ "action": "remove", "person": night.players[removed].id }));
    night.join(&server, removed).has_code(409, "removed");
    let state = night.play_out(&server);
    let played = |player: usize| {
        let is_own = |it: &&Value| it["person"] == night.players[player].id;
        fields(list(&state, "standings").iter().find(is_own).unwrap(), "played status")
    };
    assert_eq!(
        [leaver, removed, 4].map(played),
        [json!([1, "withdrawn"]), json!([1, "removed"]), json!([2, "active"])]
    );
    assert!(each(&state, "standings", "name").as_array().unwrap().contains(&json!("p1 (2)")));
    night.enter(&server, "Too late").has_code(409, "tournament-over");
}

#[test]
fn the_organiser_alone_corrects_and_finishes() {
    let server = Server::start("--pause 1h");
    let mut night = server.night(json!({ "format": "round-robin" }), 1);
    night
        .act(&server, &night.organiser, json!({ "action": "start" }))
        .has_code(409, "too-few-players");
    (0..3).for_each(|_| drop(night.enter(&server, "Ann")));
    night.act(&server, &night.players[3], json!({ "action": "withdraw" }));
    let back =
        server.post(&format!("{}/join", night.path), &night.players[3], json!({ "name": "Bo" }));
    assert_eq!(each(&back.json(), "standings", "name"), json!(["P1", "Ann", "Ann (2)", "Bo"]));
    for action in ["start", "set-result", "remove", "finish"] {
        night
            .act(&server, &night.players[0], json!({ "action": action }))
            .has_code(403, "not-organiser");
    }
    night
        .act(&server, &night.organiser, json!({ "action": "withdraw" }))
        .has_code(409, "not-entered");
    let state = night.start(&server);
    assert_eq!(night.join(&server, 0).json(), state);
    night.enter(&server, "Late").has_code(409, "already-started");

    let [ruled, cut] = [0, 1].map(|table| night.room(&state["pairings"][table]));
    let ruling = |points| json!({ "action": "set-result", "room": ruled.id, "points": points });
    night
        .act(&server, &night.organiser, ruling(json!([2, 1])))
        .refuses(422, "2 points between them");
    night.act(&server, &night.organiser, ruling(json!([0.3, 1]))).refuses(422, "halves");
    assert_eq!(night.direct(&server, ruling(json!([0.5, 1.5])))["standings"][0]["points"], 1.5);
    assert_eq!(server.state(&ruled)["end"], "aborted");
    server.play(&cut, WINS[0]);
    let state = night.direct(&server, json!({ "action": "finish" }));
    assert_eq!(state["status"], "over");
    assert_eq!(each(&state, "pairings", "points"), json!([[0.5, 1.5], [1, 0]]));
    assert_eq!(server.get(&format!("{}/games", night.path)).text.lines().count(), 2);
}

#[test]
fn a_player_whom_the_server_seated_can_pass_the_seat_on() {
    let server = Server::start("");
    let night = server.night(json!({ "format": "swiss" }), 2);
    let mut room = night.room(&night.start(&server)["pairings"][0]);
    let join = format!("POST /api/v1/rooms/{}/join", room.id);
    server.call(&join, "", "").has_code(409, "room-full");
    server.call(&join, "", r#"{"token":""}"#).has_code(403, "no-seat");
    room.tokens[0] =
        server.call(&join, &room.bearer(1), "").json()["token"].as_str().unwrap().into();
    assert_eq!(server.play(&room, "4")["moves"], json!([4]));
}

#[test]
fn a_bad_wish_and_a_limit_are_refused_by_name() {
    let server = Server::start("--max-entrants 2 --tournaments-per-person 1 --max-tournaments 2");
    let host = server.member(json!({}));
    let wish = |more: Value| {
        let mut wish = json!({ "name": "Friday", "format": "swiss" });
        wish.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        server.post("tournaments", &host, wish)
    };
    for (more, cause) in [
        (json!({ "name": " " }), "needs a name"),
        (json!({ "name": "a\u{1b}[2J" }), "control characters"),
        (json!({ "format": "ladder" }), "round-robin"),
        (json!({ "rounds": 0 }), "1 to 50 rounds"),
        (json!({ "games": 21 }), "1 to 20 games"),
        (json!({ "duration": "5m" }), "only an arena"),
        (json!({ "format": "arena", "duration": "2days" }), "24 hours"),
        (json!({ "seats": 3 }), "two seats"),
        (json!({ "connect": 9 }), "9"),
        (json!({ "swap": 40 }), "swap"),
        (json!({ "round": 3 }), "unknown field"),
    ] {
        wish(more).refuses(422, cause);
    }
    server.call("POST /api/v1/tournaments", "", "{}").has_code(401, "no-token");
    server.get("tournaments/nothing").has_code(404, "no-such-tournament");
    let code = wish(json!({})).json()["code"].as_str().unwrap().to_lowercase();
    assert_eq!(server.get(&format!("tournaments/{code}")).json()["name"], "Friday");
    wish(json!({})).refuses(429, "you have 1 tournaments");
    server.night(json!({ "format": "arena" }), 2).enter(&server, "Third").refuses(429, "2 players");
    let another = json!({ "name": "More", "format": "swiss" });
    server.post("tournaments", &server.member(json!({})), another).refuses(429, "2 tournaments");
}

#[test]
fn a_tournament_outlasts_its_rooms_and_expires_with_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start_in(folder.path(), QUICK);
    let [done, waiting, playing] = [0; 3].map(|_| server.night(json!({ "format": "knockout" }), 2));
    done.start(&server);
    let state = done.play_out(&server);
    playing.start(&server);
    drop(server);
    let server = Server::start_in(folder.path(), "--expire-after 1ms --expire-waiting 1ms");
    server.get(&waiting.path).has_code(404, "no-such-tournament");
    assert_eq!(server.state(&done.room(&state["pairings"][0]))["code"], "no-such-room");
    assert_eq!(done.state(&server), state);
    assert_eq!(server.get(&format!("{}/games", done.path)).text.lines().count(), 3);
    drop(server);
    let server = Server::start_in(folder.path(), &format!("{QUICK} --keep-games 1ms"));
    server.get(&done.path).has_code(404, "no-such-tournament");
    assert_eq!(playing.play_out(&server)["standings"][0]["points"], 2);
}

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use connect4_engine::players::Greedy;
use serde_json::{Value, json};

use super::{act, ask, digits, engine, moving, play, rules, setup, start, think};
use crate::{Engine, Settings};

fn link(pos: &str, players: &str) -> Value {
    let link = json!({ "rules": rules(7, 6), "pos": pos, "players": players, "given": 0, "paused": false });
    json!({ "link": link })
}

#[test]
fn only_offered_bots_are_built_and_each_once_in_a_game() {
    let built = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&built);
    let engine = Engine::new(Settings {
        players: vec!["human".parse().unwrap(), "exec:./mine".parse().unwrap()],
        factory: Some(Box::new(move |_, _| {
            count.fetch_add(1, Ordering::Relaxed);
            Ok(Box::new(Greedy::new()))
        })),
        ..Settings::default()
    });
    let against = |id| json!({ "setup": setup([id, "human"]) });
    for id in ["exec:./mine", "a=ugi:./other", "agent.py", "matlab:x.m", "bot:1", "bot:3"] {
        assert!(start(&engine, against(id)).unwrap_err().contains("command line"), "{id}");
    }
    let table = start(&engine, against("bot:2")).unwrap();
    for _ in 0..2 {
        assert_eq!(think(&engine, &table).unwrap()["action"], moving(4));
    }
    assert_eq!(built.load(Ordering::Relaxed), 1);
    let later = ask(&engine, "start", json!({ "from": against("bot:2"), "now": 2000 })).unwrap();
    think(&engine, &later["table"]).unwrap();
    assert_eq!(built.load(Ordering::Relaxed), 2);
}

#[test]
fn commas_in_a_link_join_both_players_and_options() {
    let players = "minimax:depth=2,randomness=0.5,Ada=human,mcts";
    let table = start(&engine(), link("44", players)).unwrap();
    assert_eq!(table["summary"]["names"], json!(["minimax:depth=2,randomness=0.5", "Ada", "mcts"]));
    assert_eq!(table["linkedPlayers"], players);
}

#[test]
fn a_link_to_a_bot_that_is_not_here_keeps_its_position() {
    let fields = json!({ "from": link("445", "human,bot:2"), "now": 0 });
    let started = ask(&engine(), "start", fields).unwrap();
    assert_eq!(started["table"]["moves"], json!([4, 4, 5]));
    assert!(started["notes"][0].as_str().unwrap().contains("a person plays for “bot:2”"));
}

#[test]
fn no_error_of_a_link_names_a_flag() {
    for pos in ["0123", "4444444", "89", "1212121212"] {
        let error = start(&engine(), link(pos, "")).unwrap_err();
        assert!(!error.contains("--"), "{error}");
    }
}

#[test]
fn a_computer_takes_the_better_side_after_a_swap() {
    let (engine, mut setup) = (engine(), setup(["human", "level:1"]));
    setup["swap"] = 1.into();
    for (disc, choice) in [("4", "swap"), ("1", "stay")] {
        let table = play(&engine, start(&engine, json!({ "setup": setup })).unwrap(), disc);
        assert_eq!(think(&engine, &table).unwrap()["action"]["action"], choice);
    }
}

#[test]
fn a_person_cannot_move_for_the_computer() {
    let engine = engine();
    let table = start(&engine, json!({ "setup": setup(["level:1", "human"]) })).unwrap();
    let fields = json!({ "session": table["session"], "action": moving(4), "now": 0 });
    assert!(ask(&engine, "act", fields).unwrap_err().contains("another player's turn"));
}

#[test]
fn the_match_of_version_1_keeps_its_score_and_its_undone_moves() {
    let engine = engine();
    let stored = json!({
        "rules": rules(7, 6), "players": ["human", "level:2"], "bestOf": 3,
        "earlier": [digits("1212121")], "moves": [4, 5, 6], "cursor": 1, "paused": false,
    });
    let table = start(&engine, json!({ "version1": stored })).unwrap();
    assert_eq!(table["summary"]["wins"], json!([1, 0]));
    assert_eq!(
        (&table["board"]["notation"], &table["players"][0]["seat"]),
        (&json!("4"), &json!(2))
    );
    assert_eq!(act(&engine, &table, json!({ "action": "redo" }))["board"]["notation"], "456");
}

#[test]
fn a_link_gives_back_the_swap_and_the_resignation() {
    let (engine, mut setup) = (engine(), setup(["Ann=human", "Bo=human"]));
    setup["swap"] = 1.into();
    let table = play(&engine, start(&engine, json!({ "setup": setup })).unwrap(), "4");
    let table = play(&engine, act(&engine, &table, json!({ "action": "swap" })), "5");
    let table = act(&engine, &table, json!({ "action": "resign" }));
    let terms = json!({ "swap": "1", "side": "swap", "end": "resign", "by": "1" });
    assert_eq!(
        (&table["linkedPlayers"], &table["linkTerms"]),
        (&json!("Bo=human,Ann=human"), &terms)
    );

    let mut from = link("45", "Bo=human,Ann=human");
    for (name, value) in
        json!({ "swap": 1, "side": "swap", "end": "resign", "by": 1 }).as_object().unwrap()
    {
        from["link"][name] = value.clone();
    }
    let opened = start(&engine, from.clone()).unwrap();
    assert_eq!((&opened["linkedPlayers"], &opened["linkTerms"]), (&table["linkedPlayers"], &terms));
    for (name, value) in
        [("side", json!("left")), ("swap", json!(40)), ("end", json!("x")), ("by", json!(3))]
    {
        let mut from = from.clone();
        from["link"][name] = value;
        let started = ask(&engine, "start", json!({ "from": from, "now": 0 })).unwrap();
        assert!(started["notes"][0].as_str().unwrap().contains("is left out"), "{name}");
        assert_eq!(started["table"]["moves"], json!([4, 5]));
    }
}

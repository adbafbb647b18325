//! What the tests of tournaments and of the lobby share.

use serde_json::{Value, json};

use crate::{Answer, Room, Server, bearer, eventually};

pub const QUICK: &str = "--pause 20ms";
/// The moves with which the first player wins, and those with which the second does.
pub const WINS: [&str; 2] = ["1212121", "12121232"];

#[derive(Clone)]
pub struct Member {
    pub id: String,
    pub token: String,
}

impl Member {
    pub fn header(&self) -> String {
        bearer(&self.token)
    }
}

/// A tournament, its organiser, and those who have joined it.
pub struct Night {
    pub path: String,
    pub organiser: Member,
    pub players: Vec<Member>,
}

impl Server {
    pub fn member(&self, fields: Value) -> Member {
        let made = self.call("POST /api/v1/people", "", &fields.to_string()).json();
        let [id, token] = ["person", "token"].map(|name| made[name].as_str().unwrap().into());
        Member { id, token }
    }

    /// `path` follows `/api/v1/`.
    pub fn post(&self, path: &str, member: &Member, body: Value) -> Answer {
        self.call(&format!("POST /api/v1/{path}"), &member.header(), &body.to_string())
    }

    pub fn get(&self, path: &str) -> Answer {
        self.call(&format!("GET /api/v1/{path}"), "", "")
    }

    pub fn night(&self, mut wish: Value, players: usize) -> Night {
        let organiser = self.member(json!({ "name": "Host" }));
        wish["name"] = "Friday".into();
        let made = self.post("tournaments", &organiser, wish);
        assert_eq!(made.status, 201, "{}", made.text);
        let path = format!("tournaments/{}", made.json()["tournament"].as_str().unwrap());
        let mut night = Night { path, organiser, players: Vec::new() };
        for number in 1..=players {
            assert_eq!(night.enter(self, &format!("P{number}")).status, 200);
        }
        night
    }
}

impl Night {
    pub fn enter(&mut self, server: &Server, name: &str) -> Answer {
        self.players.push(server.member(json!({ "name": name })));
        self.join(server, self.players.len() - 1)
    }

    pub fn join(&self, server: &Server, player: usize) -> Answer {
        server.post(&format!("{}/join", self.path), &self.players[player], json!({}))
    }

    pub fn act(&self, server: &Server, member: &Member, act: Value) -> Answer {
        server.post(&format!("{}/actions", self.path), member, act)
    }

    #[track_caller]
    pub fn direct(&self, server: &Server, act: Value) -> Value {
        let answer = self.act(server, &self.organiser, act);
        assert_eq!(answer.status, 200, "{}", answer.text);
        answer.json()
    }

    pub fn start(&self, server: &Server) -> Value {
        self.direct(server, json!({ "action": "start" }))
    }

    pub fn state(&self, server: &Server) -> Value {
        server.get(&self.path).json()
    }

    /// The state, once it `holds`.
    #[track_caller]
    pub fn once(&self, server: &Server, holds: impl Fn(&Value) -> bool) -> Value {
        let mut state = Value::Null;
        eventually(|| {
            state = self.state(server);
            holds(&state)
        });
        state
    }

    pub fn player(&self, person: &Value) -> usize {
        self.players.iter().position(|member| *person == member.id).unwrap()
    }

    pub fn room(&self, pairing: &Value) -> Room {
        let token = |seat: usize| self.players[self.player(&pairing["people"][seat])].token.clone();
        Room { id: pairing["room"].as_str().unwrap().into(), tokens: vec![token(0), token(1)] }
    }

    /// Plays to the end. In each game, whoever joined earlier wins.
    pub fn play_out(&self, server: &Server) -> Value {
        self.once(server, |state| {
            for pairing in list(state, "pairings").iter().filter(|it| it["points"].is_null()) {
                let [first, second] = [0, 1].map(|seat| self.player(&pairing["people"][seat]));
                let (room, winner) = (self.room(pairing), usize::from(second < first));
                let game = server.state(&room);
                if game["status"] == "playing" {
                    server.play(&room, WINS[usize::from(game["players"][winner]["disc"] != 1)]);
                }
            }
            state["status"] == "over"
        })
    }
}

pub fn list<'a>(value: &'a Value, name: &str) -> &'a [Value] {
    value[name].as_array().unwrap()
}

/// This field of each item of a list.
pub fn each(value: &Value, name: &str, field: &str) -> Value {
    list(value, name).iter().map(|item| item[field].clone()).collect()
}

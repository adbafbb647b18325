//! `serve`, `join` and `web`.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::wine::{HOME, Program, Wine, expect, wait_for};
use crate::ci::server;

pub fn room(wine: &Wine) -> Result<()> {
    let first = Server::start(wine)?;
    let made = first.call("/rooms", "", Some(json!({ "seat": 1 })))?;
    let field = |name: &str| made[name].as_str().with_context(|| format!("no {name} in {made}"));
    let (room, token) = (format!("/rooms/{}", field("room")?), field("token")?);
    let play = |server: &Server, column: u8, turn: u8| {
        let action = json!({ "action": "move", "column": column, "turn": turn });
        server.call(&format!("{room}/actions"), token, Some(action))
    };
    let state_when = |server: &Server, key: &str, value: Value| {
        let look = || Ok(Some(server.call(&room, "", None)?).filter(|state| state[key] == value));
        wait_for(&format!("a room whose {key} is {value}"), look)
    };

    let guest = wine.start(&["connect4", "join", field("url")?, "greedy"], "")?;
    state_when(&first, "to_move", json!(1))?;
    play(&first, 4, 0)?;
    let before = state_when(&first, "turn", json!(2))?;
    expect(&wine.start(&serve("rooms"), "")?.finish(1)?, "another server is using this folder")?;
    drop((first, guest));

    let second = Server::start(wine)?;
    let after = second.call(&room, "", None)?;
    ensure!(after["moves"] == before["moves"], "the room was {before}, and is {after}");
    ensure!(play(&second, 1, 2)?["moves"][2] == 1, "the game does not go on");
    Ok(())
}

pub fn identity(wine: &Wine) -> Result<()> {
    let server = Server::start(wine)?;
    let link = format!("http://{}/", server.address);
    let bot = wine.start(&["connect4", "join", &link, "greedy", "--stay"], "")?;
    expect(&bot.line_after("Its identity is kept in ")?, r"\AppData\Local\connect4\identities\")
}

pub fn page(wine: &Wine) -> Result<()> {
    let web = wine.start(&["connect4", "web", "--no-open", "--port", "0"], "")?;
    server::check_page(web.line_after("Playing at ")?.as_bytes())
}

fn serve(folder: &str) -> [&str; 6] {
    ["connect4", "serve", "--listen", "127.0.0.1:0", "--data", folder]
}

struct Server {
    address: String,
    _program: Program,
}

impl Server {
    fn start(wine: &Wine) -> Result<Self> {
        let program = wine.start(&serve(&format!(r"{HOME}\rooms")), "")?;
        let address = program.line_after("Serving at http://")?.trim_end_matches('/').to_owned();
        Ok(Self { address, _program: program })
    }

    fn call(&self, route: &str, token: &str, body: Option<Value>) -> Result<Value> {
        let (method, body) = body.map_or(("GET", String::new()), |body| ("POST", body.to_string()));
        let mut request = format!("{method} /api/v1{route} HTTP/1.0\r\nHost: {}\r\n", self.address);
        if !token.is_empty() {
            request += &format!("Authorization: Bearer {token}\r\n");
        }
        request += &format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let reply = server::exchange(&self.address, &request)?;
        let json = reply.split_once("\r\n\r\n").filter(|_| reply.starts_with("HTTP/1.0 20"));
        Ok(json.with_context(|| format!("{route} answered:\n{reply}"))?.1.parse()?)
    }
}

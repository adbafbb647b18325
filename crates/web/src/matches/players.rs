//! The players that requests and links may name, and what the page calls them.
//!
//! A built-in player goes by its spec. An outside bot goes by `bot:N`, its place on the command
//! line, so no request can name a program and no link shows one.

use connect4_engine::spec::{PlayerKind, PlayerSpec};
use connect4_session::Participant;

use crate::{Result, Settings};

const NOT_OFFERED: &str =
    "an outside bot plays only if it was given on the command line of `connect4 web`";

pub fn participant(settings: &Settings, id: &str) -> Result<Participant> {
    if let Some(place) =
        id.strip_prefix("bot").filter(|rest| rest.is_empty() || rest.starts_with(':'))
    {
        let spec = offered_bots(settings).find(|(number, _)| place == format!(":{number}"));
        return Ok(Participant::new(spec.ok_or(NOT_OFFERED)?.1));
    }
    let spec: PlayerSpec = id.parse()?;
    if spec.is_outside() { Err(NOT_OFFERED.into()) } else { Ok(Participant::new(&spec)) }
}

/// The player whom a file knows only by name.
pub fn guess(settings: &Settings, name: &str) -> Participant {
    let offered = settings.players.iter().find(|spec| spec.name() == name);
    offered.map_or_else(|| Participant::guessed(name), Participant::new)
}

/// How requests name `player`, apart from its own name. A bot that is not offered is just `bot`.
pub fn id(settings: &Settings, player: &Participant) -> String {
    let offered = offered_bots(settings).find(|(_, spec)| player.is_started_by(spec));
    offered.map_or_else(|| player.spec().into(), |(number, _)| format!("bot:{number}"))
}

/// How a link names `player`. A name that a link could not give back is left out.
pub fn link_id(settings: &Settings, player: &Participant) -> String {
    let id = id(settings, player);
    let named = player.given_name().map(|name| format!("{name}={id}"));
    let comes_back = |text: &String| {
        !text.contains(',') && participant(settings, text).is_ok_and(|found| found == *player)
    };
    named.filter(comes_back).unwrap_or(id)
}

/// Splits a link's players at the commas that do not join the options of one player.
pub fn split_link(text: &str) -> Vec<String> {
    let mut ids: Vec<String> = Vec::new();
    for piece in text.split(',').map(str::trim).filter(|piece| !piece.is_empty()) {
        let is_option = piece.contains('=') && piece.parse::<PlayerSpec>().is_err();
        match ids.last_mut() {
            Some(last) if is_option && last.contains(':') => *last = format!("{last},{piece}"),
            _ => ids.push(piece.into()),
        }
    }
    ids
}

/// The program behind a computer player.
pub fn program(settings: &Settings, player: &Participant) -> Result<PlayerSpec> {
    let offered = || settings.players.iter().find(|spec| player.is_started_by(spec)).cloned();
    Ok(player.built_in().or_else(offered).ok_or(NOT_OFFERED)?)
}

pub fn level(player: &Participant) -> Option<u8> {
    match *player.built_in()?.kind() {
        PlayerKind::Level { number, .. } => Some(number),
        _ => None,
    }
}

/// What the page calls the player with `index`. It depends on nothing that a match can change.
pub fn display_name(players: &[Participant], index: usize) -> String {
    let player = &players[index];
    match (player.given_name(), level(player)) {
        (Some(name), _) => name.into(),
        (None, Some(_)) => player.name().replace("level:", "Level "),
        (None, None) if !player.is_person() => player.name().into(),
        (None, None) if addressed(players) == Some(index) => "You".into(),
        (None, None) => format!("Player {}", index + 1),
    }
}

/// The only person among `players`, unless they have a name.
pub fn addressed(players: &[Participant]) -> Option<usize> {
    let mut people = (0..players.len()).filter(|&index| players[index].is_person());
    people.next().filter(|&only| people.next().is_none() && players[only].given_name().is_none())
}

fn offered_bots(settings: &Settings) -> impl Iterator<Item = (usize, &PlayerSpec)> {
    (1..).zip(&settings.players).filter(|(_, spec)| spec.is_outside())
}

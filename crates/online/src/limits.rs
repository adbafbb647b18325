use std::num::NonZero;
use std::time::Duration;

/// What a server allows. Those for one address can be lifted.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub rooms: usize,
    /// Those that wait or have a game under way.
    pub rooms_per_person: usize,
    pub people: usize,
    pub tournaments: usize,
    /// Those that are not over, which a person has set up or joined.
    pub tournaments_per_person: usize,
    /// The players of one tournament.
    pub entrants: usize,
    pub seeks: usize,
    pub seeks_per_person: usize,
    /// Those that a person has made, and that wait for their answer.
    pub challenges_per_person: usize,
    pub streams: usize,
    /// Spectators of one room or tournament. Each seat and each person may have as many streams again.
    pub streams_per_room: usize,
    /// The bytes of a room's games, after which it takes no undo and no rematch.
    pub room_size: usize,
    /// In characters.
    pub name_length: usize,
    /// The bytes of a request about a room.
    pub request_size: usize,
    /// The bytes of a request of the page, which may hold a file.
    pub upload_size: usize,
    pub expiry: Duration,
    /// The same for a room that is still waiting for players.
    pub waiting_expiry: Duration,
    /// How long the games of an expired room are kept, from the end of its last.
    pub game_expiry: Duration,
    /// A player who has had no stream and made no request for this long is away.
    pub away_time: Duration,
    /// The break between two games of a tournament.
    pub pause: Duration,
    pub search_threads: NonZero<usize>,
    pub per_address: Option<AddressLimits>,
}

#[derive(Clone, Copy, Debug)]
pub struct AddressLimits {
    pub requests_a_minute: NonZero<u32>,
    pub rooms_an_hour: NonZero<u32>,
    pub codes_an_hour: NonZero<u32>,
    pub people_an_hour: NonZero<u32>,
    pub tournaments_an_hour: NonZero<u32>,
    pub seeks_an_hour: NonZero<u32>,
    pub streams: usize,
    /// Connections besides the streams.
    pub connections: usize,
    /// Requests of the page that wait for a thread.
    pub waiting: usize,
}

use std::num::NonZero;
use std::time::Duration;

/// What a server allows. Those for one address can be lifted.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub rooms: usize,
    pub streams: usize,
    /// Spectators of one room. Each seat may have as many streams again.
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
    pub search_threads: NonZero<usize>,
    pub per_address: Option<AddressLimits>,
}

#[derive(Clone, Copy, Debug)]
pub struct AddressLimits {
    pub requests_a_minute: NonZero<u32>,
    pub rooms_an_hour: NonZero<u32>,
    pub codes_an_hour: NonZero<u32>,
    pub streams: usize,
    /// Requests of the page that wait for a thread.
    pub waiting: usize,
}

use std::num::NonZero;
use std::time::Duration;

use connect4_engine::spec::parse_duration;
use connect4_online::{AddressLimits, Limits};

use super::parse_size;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// Requests a minute from one address; off lifts every limit on one address
    #[arg(long, value_name = "N|off", default_value = "12000", value_parser = parse_rate)]
    rate_limit: Rate,
    /// New rooms an hour from one address
    #[arg(long, value_name = "N", default_value = "300")]
    rooms_per_address: NonZero<u32>,
    /// Codes that one address may try in an hour
    #[arg(long, value_name = "N", default_value = "600")]
    codes_per_address: NonZero<u32>,
    /// New people an hour from one address
    #[arg(long, value_name = "N", default_value = "1200")]
    people_per_address: NonZero<u32>,
    /// New tournaments an hour from one address
    #[arg(long, value_name = "N", default_value = "60")]
    tournaments_per_address: NonZero<u32>,
    /// Seeks that one address may send in an hour
    #[arg(long, value_name = "N", default_value = "3600")]
    seeks_per_address: NonZero<u32>,
    /// Connections from one address besides its streams; one more closes the longest idle
    #[arg(long, value_name = "N", default_value = "400")]
    connections_per_address: NonZero<usize>,
    /// Open streams of events from one address
    #[arg(long, value_name = "N", default_value_t = 400)]
    streams_per_address: usize,
    /// Requests of the page from one address that wait for a thread
    #[arg(long, value_name = "N", default_value_t = 240)]
    waiting_per_address: usize,
    /// Stored rooms
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_rooms: usize,
    /// Rooms of one person that wait or have a game under way
    #[arg(long, value_name = "N", default_value_t = 2000)]
    rooms_per_person: usize,
    /// Stored people
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    max_people: usize,
    /// Stored tournaments
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    max_tournaments: usize,
    /// Tournaments that are not over, which one person has set up or joined
    #[arg(long, value_name = "N", default_value_t = 20)]
    tournaments_per_person: usize,
    /// Players of a tournament
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_entrants: usize,
    /// Seeks that wait for an opponent
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_seeks: usize,
    /// Such seeks of one person
    #[arg(long, value_name = "N", default_value_t = 5)]
    seeks_per_person: usize,
    /// Unanswered challenges from one person; five times as many may wait for one
    #[arg(long, value_name = "N", default_value_t = 20)]
    challenges_per_person: usize,
    /// Open streams of events in all
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    max_streams: usize,
    /// Spectators of a room or a tournament, and streams of one seat or person
    #[arg(long, value_name = "N", default_value_t = 100)]
    max_spectators: usize,
    /// A room's games, after which it takes no rematch or undo; a game takes about 1KB
    #[arg(long, value_name = "SIZE", default_value = "128KB", value_parser = parse_bytes)]
    max_room_size: usize,
    /// Characters of a name; a tournament's may have twice as many
    #[arg(long, value_name = "N", default_value_t = 40)]
    max_name: usize,
    /// The body of a request about a room
    #[arg(long, value_name = "SIZE", default_value = "16KB", value_parser = parse_bytes)]
    max_request: usize,
    /// The body of a request of the page, which may hold a file
    #[arg(long, value_name = "SIZE", default_value = "12MiB", value_parser = parse_size)]
    max_upload: usize,
    /// Delete a room in which no player has acted, come or gone for this long
    #[arg(long, value_name = "TIME", default_value = "30d", value_parser = parse_duration)]
    expire_after: Duration,
    /// The same for a room or a tournament that still waits for players
    #[arg(long, value_name = "TIME", default_value = "7d", value_parser = parse_duration)]
    expire_waiting: Duration,
    /// Keep an expired room's games, and a tournament, for this long after their end
    #[arg(long, value_name = "TIME", default_value = "365d", value_parser = parse_duration)]
    keep_games: Duration,
    /// A player without a stream or a request for this long is away, and need not be waited for
    #[arg(long, value_name = "TIME", default_value = "2m", value_parser = parse_duration)]
    away_time: Duration,
    /// The break between two games of a tournament
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_duration)]
    pause: Duration,
    /// Threads for the page's searches [default: one for each core]
    #[arg(long, value_name = "N")]
    search_threads: Option<NonZero<usize>>,
}

#[derive(Clone, Copy, Debug)]
struct Rate(Option<NonZero<u32>>);

fn parse_rate(text: &str) -> Result<Rate, &'static str> {
    match text {
        "off" => Ok(Rate(None)),
        _ => {
            text.parse().map(|rate| Rate(Some(rate))).map_err(|_| "write a number above 0, or off")
        }
    }
}

fn parse_bytes(text: &str) -> Result<usize, String> {
    usize::try_from(text.parse::<bytesize::ByteSize>()?.as_u64()).map_err(|error| error.to_string())
}

impl LimitOptions {
    pub fn limits(&self) -> Limits {
        let cores = || std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        Limits {
            rooms: self.max_rooms,
            rooms_per_person: self.rooms_per_person,
            people: self.max_people,
            tournaments: self.max_tournaments,
            tournaments_per_person: self.tournaments_per_person,
            entrants: self.max_entrants,
            seeks: self.max_seeks,
            seeks_per_person: self.seeks_per_person,
            challenges_per_person: self.challenges_per_person,
            streams: self.max_streams,
            streams_per_room: self.max_spectators,
            room_size: self.max_room_size,
            name_length: self.max_name,
            request_size: self.max_request,
            upload_size: self.max_upload,
            expiry: self.expire_after,
            waiting_expiry: self.expire_waiting,
            game_expiry: self.keep_games,
            away_time: self.away_time,
            pause: self.pause,
            search_threads: self.search_threads.unwrap_or_else(cores),
            per_address: self.rate_limit.0.map(|requests_a_minute| AddressLimits {
                requests_a_minute,
                rooms_an_hour: self.rooms_per_address,
                codes_an_hour: self.codes_per_address,
                people_an_hour: self.people_per_address,
                tournaments_an_hour: self.tournaments_per_address,
                seeks_an_hour: self.seeks_per_address,
                streams: self.streams_per_address,
                connections: self.connections_per_address.get(),
                waiting: self.waiting_per_address,
            }),
        }
    }
}

//! What the routes under `/api/v1` take and give. The doc comments become the OpenAPI document.

mod lobby;
mod people;
mod rooms;
mod tournaments;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::lobby::*;
pub use self::people::*;
pub use self::rooms::*;
pub use self::tournaments::*;

/// Further fields hold the values of its code, such as `column`.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
pub struct Error {
    /// The cause in words, which may change.
    pub error: String,
    #[schema(example = "not-your-turn")]
    pub code: String,
}

#[test]
fn the_pages_types_are_those_of_the_api() {
    use ts_rs::{Config, TS};

    let config = Config::new().with_large_int("number");
    macro_rules! declared {
        ($($name:ty),*) => { [$(<$name>::decl(&config)),*].join("\n\n") };
    }
    let types = declared!(
        NewRoom,
        SeatWish,
        Chance,
        Opened,
        Joining,
        Seated,
        State,
        Status,
        Player,
        Offer,
        Reacted,
        OwnState,
        SessionCopy,
        NewPerson,
        Me,
        Played,
        PersonEvent,
        Settings,
        Challenge,
        RoomPairing,
        NewTournament,
        OpenedTournament,
        TournamentAct,
        Heading,
        Tournament,
        Pairing,
        Standing,
        OwnTournament,
        WallEvent,
        connect4_club::Format,
        connect4_club::Attendance,
        connect4_club::Decider,
        connect4_club::Points,
        Sought,
        Lobby,
        Seek,
        Member,
        Ladder,
        Rung
    );
    let heading =
        "// Generated from crates/online by `UPDATE_EXPECT=1 cargo test -p connect4-online`.";
    let text = format!("{heading}\n\ndeclare namespace Api {{\n{types}\n}}\n");
    let trimmed: String = text.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    expect_test::expect_file!["../../../web/rooms.d.ts"].assert_eq(&trimmed);
}

-- Dates are milliseconds since 1970. Seats count from 1.

CREATE TABLE people (
    id TEXT PRIMARY KEY,
    name TEXT,
    token_hash TEXT NOT NULL UNIQUE,
    seen INTEGER NOT NULL
);

CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL,
    has_free_seat INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    -- When the running clock runs out, in play time.
    deadline INTEGER,
    version INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    recent TEXT NOT NULL,
    session TEXT NOT NULL
);
CREATE INDEX rooms_by_code ON rooms (code);

-- Seats and their holders stay for as long as their room or its games do.
CREATE TABLE seats (
    room TEXT NOT NULL,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    token_hash TEXT NOT NULL,
    PRIMARY KEY (room, seat)
);
CREATE INDEX seats_by_token ON seats (token_hash);

CREATE TABLE holders (
    room TEXT NOT NULL,
    seat INTEGER NOT NULL,
    person TEXT NOT NULL,
    seat_token_hash TEXT NOT NULL,
    PRIMARY KEY (room, person)
);
CREATE INDEX holders_by_person ON holders (person);
CREATE INDEX holders_by_token ON holders (seat_token_hash);

CREATE TABLE games (
    room TEXT NOT NULL,
    number INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    -- The word that a games file has for its end.
    ending TEXT NOT NULL,
    winner INTEGER,
    -- A games file of this game alone.
    record TEXT NOT NULL,
    PRIMARY KEY (room, number)
);

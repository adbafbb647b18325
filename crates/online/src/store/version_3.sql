-- What version 3 adds to schema.sql: the club.

ALTER TABLE people ADD COLUMN is_bot INTEGER NOT NULL DEFAULT 0;

ALTER TABLE rooms ADD COLUMN terms TEXT NOT NULL DEFAULT '{}';
-- The person whose answer to a challenge it waits for.
ALTER TABLE rooms ADD COLUMN kept_for TEXT;
ALTER TABLE rooms ADD COLUMN is_public INTEGER NOT NULL DEFAULT 0;
-- Whether the game on its board has ended. A room of version 2 counts as open until it changes.
ALTER TABLE rooms ADD COLUMN is_over INTEGER NOT NULL DEFAULT 0;
CREATE INDEX rooms_by_kept_for ON rooms (kept_for) WHERE kept_for IS NOT NULL;
CREATE INDEX listed_rooms ON rooms (is_public) WHERE is_public AND NOT is_over;

CREATE TABLE tournaments (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL,
    organiser TEXT NOT NULL,
    is_public INTEGER NOT NULL,
    -- waiting, playing or over.
    status TEXT NOT NULL,
    changed INTEGER NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX tournaments_by_code ON tournaments (code);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser);

-- Entrants and pairings are numbered from 0, without gaps.
CREATE TABLE entrants (
    tournament TEXT NOT NULL,
    number INTEGER NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    entrant TEXT NOT NULL,
    PRIMARY KEY (tournament, number)
);
CREATE INDEX entrants_by_person ON entrants (person);

CREATE TABLE pairings (
    tournament TEXT NOT NULL,
    number INTEGER NOT NULL,
    room TEXT,
    is_open INTEGER NOT NULL,
    pairing TEXT NOT NULL,
    PRIMARY KEY (tournament, number)
);
CREATE INDEX open_pairings ON pairings (room) WHERE is_open;

CREATE TABLE ratings (
    person TEXT PRIMARY KEY,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    games INTEGER NOT NULL,
    played INTEGER NOT NULL
);
CREATE INDEX ratings_by_rating ON ratings (rating);

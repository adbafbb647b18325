"""What the host has decided about one bot, as `python.rs` writes it."""

from typing import TypedDict


class Plan(TypedDict):
    file: str
    # How many folders of the submission lie above the file.
    depth: int
    # Whether the course imports the file. Otherwise its author ran it.
    is_imported: bool
    # The module of this package that has the course's own part.
    harness: str | None
    # At most one of these three says what plays.
    call: str | None
    adapter: str | None
    agent: str | None
    # A pattern of the statements that belong to the course and not to the bot.
    scaffolding: str | None
    spare_seconds: float
    # The statements that a rehearsal could not get through, each with the reason.
    left_out: dict[str, str]
    # The statements that would be passed over, had they no effect on the bot.
    insisted: list[str]
    # The statements that the rehearsal skipped. The teacher would not hear of any other.
    known_skips: list[str]
    # What the bot imports inside its functions, which would cost it time in each game.
    libraries: list[str]

//! Connect Four on any board: rules, notation, players and an exact solver.
//!
//! ```
//! use connect4_engine::players::{Greedy, Random};
//! use connect4_engine::{Budget, Game, Player, Rules, play_game};
//!
//! let mut game = Game::new(Rules::STANDARD);
//! let mut players: [&mut dyn Player; 2] = [&mut Greedy::new(), &mut Random::new()];
//! play_game(&mut game, &mut players, 7, &Budget::new())?;
//! assert!(game.is_over());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | Rules, the heuristic players and minimax, without allocation |
//! | `alloc` | Matches, notation and MCTS |
//! | `std` (default) | The system clock, the solver, the net and what stands on them, game records |

// This crate only names what is promised. The code is in the crates that it takes the names from.

#![no_std]

#[cfg(feature = "alloc")]
pub use connect4_rules::Match;
pub use connect4_rules::{
    Board, Budget, Cell, ClockReading, Column, ColumnSet, Decision, Ending, Evaluation, Game, Host,
    MoveError, MoveValue, Outcome, Outlook, Player, PlayerError, PlayerErrorKind, Progress,
    RuleNumbers, Rules, RulesError, Score, Seat, SeatingError, derive_seed, play_game,
    random_position,
};
#[cfg(feature = "std")]
pub use connect4_rules::{TimeControl, TimeControlError};

#[cfg(feature = "alloc")]
pub mod notation {
    //! Positions as people write them: move lists, links, drawn boards and data-set rows.
    //!
    //! ```
    //! use connect4_engine::Rules;
    //! use connect4_engine::notation::{format_position, parse_position};
    //!
    //! for text in ["4453", "4, 4, 5, 3", "ddec", "D1 d2 E1 c1", "https://example.org/?pos=4453"] {
    //!     assert_eq!(format_position(&parse_position(text, Rules::STANDARD)?), "4453");
    //! }
    //! let error = parse_position("1111111", Rules::STANDARD).unwrap_err();
    //! assert_eq!(error.to_string(), "move 7: column 1 is full");
    //! # Ok::<(), connect4_engine::notation::ParseError>(())
    //! ```

    #[cfg(feature = "std")]
    pub use connect4_notation::positions::{Entry, Item, Note, ReadError, Reader};
    pub use connect4_notation::positions::{
        Format, Order, ParseError, Parser, Remedy, UnknownFormat, draw_board, format_moves,
        format_position, parse_position,
    };
}

pub mod players {
    //! The built-in players. Each plays as if seeded with 0 until
    //! [`Player::new_game`](crate::Player::new_game) gives it a seed.

    #[cfg(feature = "alloc")]
    pub use connect4_players::Mcts;
    pub use connect4_players::{Greedy, Minimax, MinimaxSearch, NotSoGreedy, Random};
    #[cfg(feature = "std")]
    pub use connect4_players::{Level, Net, Perfect};
    pub use connect4_rules::assisted_columns;
}

#[cfg(feature = "std")]
pub mod puzzle {
    //! Positions in which the side to move wins, with one first move only.
    //!
    //! ```
    //! use connect4_engine::puzzle::Puzzle;
    //! use connect4_engine::solver::Solver;
    //! use connect4_engine::{Budget, Rules};
    //!
    //! let mut solver = Solver::new(Rules::STANDARD)?;
    //! let puzzle = Puzzle::generate(&mut solver, 3, 7, &Budget::new())?;
    //! let score = solver.solve(puzzle.game(), &Budget::new())?;
    //! assert_eq!(score.outlook(puzzle.game()).to_string(), "win in 3");
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```

    pub use connect4_solver::puzzle::{Puzzle, PuzzleError};
}

#[cfg(feature = "std")]
pub mod record {
    //! Games on disk: the versioned games file, and Kaggle replays.
    //!
    //! A games file is JSON Lines: a [`Header`], then a [`GameRecord`] a line.
    //!
    //! ```
    //! use connect4_engine::record::{End, GameRecord, Header, Reader, Writer};
    //! use connect4_engine::Game;
    //!
    //! # let folder = tempfile::tempdir()?;
    //! # let path = folder.path().join("games.jsonl");
    //! let game = Game::default();
    //! let mut writer = Writer::create(&path, &Header::new(game.rules()))?;
    //! writer.write(&GameRecord::new(1, ["Ada", "greedy"], &game))?;
    //! writer.finish()?;
    //!
    //! for record in Reader::open(&path)? {
    //!     assert_eq!(record?.end(), End::Unfinished);
    //! }
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```

    pub use connect4_notation::games_file::{
        End, GameRecord, Header, Reader, RecordError, Writer, format_games, unique_names,
    };
}

#[cfg(feature = "std")]
pub mod solver {
    //! The exact solver, its opening book, and the review of moves.
    //!
    //! ```
    //! use connect4_engine::solver::Solver;
    //! use connect4_engine::{Budget, Rules, notation};
    //!
    //! let game = notation::parse_position("445533", Rules::STANDARD)?;
    //! let score = Solver::new(Rules::STANDARD)?.solve(&game, &Budget::new())?;
    //! assert_eq!(score.outlook(&game).to_string(), "win in 1");
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```

    pub use connect4_solver::{
        Book, BookBuilder, BookError, Checkpoint, CheckpointError, MoveReview, Solver, SolverError,
        SolverOptions, Verdict,
    };
}

#[cfg(feature = "std")]
pub mod spec {
    //! Players named in text, as `[LABEL=]KIND[:OPTIONS]`.
    //!
    //! ```
    //! use connect4_engine::spec::PlayerSpec;
    //! use connect4_engine::{Budget, Game, Rules};
    //!
    //! let spec: PlayerSpec = "quick=minimax:depth=4".parse()?;
    //! assert_eq!(spec.name(), "quick");
    //! let mut player = spec.build(Rules::STANDARD)?;
    //! assert_eq!(player.choose(&Game::default(), &Budget::new())?.depth(), Some(4));
    //! # Ok::<(), Box<dyn std::error::Error>>(())
    //! ```

    pub use connect4_players::spec::{
        BuildError, PlayerKind, PlayerSpec, SpecError, parse_duration,
    };
}

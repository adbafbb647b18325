//! The built-in courses. A submission is of the first one whose signs it shows.

use std::time::Duration;

use connect4_arena::inner::Spare;

use super::{Classes, Course, Marking, Supply};
use crate::submission::Language;

/// For a course that waits as long as a bot takes.
const PATIENT: Duration = Duration::from_secs(30);
/// The time in which a bot that was told to stop must have stopped.
const TO_STOP: Spare = Spare { each_move: Duration::from_millis(250), each_game: Duration::ZERO };

macro_rules! kaggles_runner {
    () => {
        r#"kaggle_environments|["']connectx["']|\benv\w*\.(run|play|render|reset)\(|\bevaluate\(|\bget_win_percentages\("#
    };
}

macro_rules! supply {
    ($folder:literal, $name:literal, $unless:literal) => {
        Supply { name: $name, unless: $unless, text: include_str!(concat!($folder, "/", $name)) }
    };
}

pub const PLAIN: Course = Course {
    name: "plain",
    summary: "Kaggle agents, MATLAB players and programs of the line protocol",
    language: None,
    signs: &[],
    file: None,
    call: None,
    classes: None,
    harness: None,
    supplies: &[],
    is_imported: false,
    scaffolding: Some(kaggles_runner!()),
    move_time: Duration::from_secs(2),
    spare: Spare { each_move: Duration::ZERO, each_game: Duration::ZERO },
    has_deadline: false,
    marking: Marking::Strength,
};

const IMPORTED: Course =
    Course { language: Some(Language::Python), is_imported: true, scaffolding: None, ..PLAIN };

const CONNECT4_PLAYER: Course = Course {
    name: "connect4-player",
    summary: "alphaBetaAI(position).play(env, move), until its deadline",
    signs: &[r"\bconnect4Player\b"],
    file: Some("players.py"),
    call: Some("last_move_of({name})"),
    classes: Some(Classes {
        pattern: r"(?m)^class +(\w+) *\( *(?:\w+\.)?(?:connect4Player|\w+AI) *\)",
        preferred: "^alphaBetaAI$",
        provided: "(?i)^(human|random|stupid|montecarlo)",
    }),
    harness: Some("connect4_player"),
    scaffolding: Some(r"\bpygame\."),
    move_time: Duration::from_millis(500),
    spare: TO_STOP,
    has_deadline: true,
    ..IMPORTED
};

pub static COURSES: [Course; 9] = [
    Course {
        name: "kaggle-learn",
        summary: "the agent of a Kaggle Learn notebook",
        language: Some(Language::Python),
        signs: &[r"\blearntools\b"],
        scaffolding: Some(concat!(
            kaggles_runner!(),
            r"|\blearntools\b|\bbinder\.|\bq_?\d+(\.\w)?\.(check|hint|solution)\(|____|write_agent_to_file\("
        )),
        spare: Spare { each_move: Duration::ZERO, each_game: Duration::from_secs(60) },
        ..PLAIN
    },
    Course {
        name: "alpha-beta-move",
        summary: "AIPlayer(number).get_alpha_beta_move(board)",
        signs: &[r"\bclass +AIPlayer\b", r"\bdef +get_alpha_beta_move\b"],
        file: Some("Player.py"),
        call: Some("seated(AIPlayer).get_alpha_beta_move(array(board()))"),
        harness: Some("alpha_beta_move"),
        move_time: Duration::from_secs(5),
        ..IMPORTED
    },
    Course {
        name: "ps9",
        summary: "AIPlayer(checker, 'LEFT', 3).next_move(board), on the student's Board",
        signs: &[r"\bclass +AIPlayer\b", r"\bdef +(scores_for\b|__init__\(.*\blookahead\b)"],
        call: Some(
            "AIPlayer('XO'[player - 1], 'LEFT', 3).next_move(replay(Board(rows, columns), \
             lambda game, column, side: game.add_checker('XO'[side - 1], column)))",
        ),
        scaffolding: Some(r"\bconnect_four\("),
        move_time: PATIENT,
        marking: Marking::Agreement,
        ..IMPORTED
    },
    Course {
        name: "connect4-player-dict",
        summary: "the later edition, with play(env, move_dict)",
        signs: &[r"\bconnect4Player\b", r#"\bmove_dict\[["']move"#],
        move_time: Duration::from_secs(3),
        ..CONNECT4_PLAYER
    },
    CONNECT4_PLAYER,
    Course {
        name: "ai-module",
        summary: "a Java AIModule's getNextMove(game), until terminate is set",
        language: Some(Language::Java),
        signs: &[r"\bextends\s+AIModule\b"],
        call: Some("Connect4Deadline.lastMoveOf({name}::new, this)"),
        classes: Some(Classes {
            pattern: r"(?m)^\s*(?:(?:public|final)\s+)*class\s+(\w+)\s+extends\s+AIModule\b",
            preferred: "(?i)^alpha_?beta_",
            provided: "^(Random|Stupid|MonteCarlo)AI$",
        }),
        supplies: &[
            supply!("ai_module", "AIModule.java", "AIModule.java"),
            supply!("ai_module", "GameStateModule.java", "GameStateModule.java"),
            supply!("ai_module", "Connect4State.java", "GameState_"),
            supply!("ai_module", "Connect4Deadline.java", "Connect4Deadline.java"),
        ],
        move_time: Duration::from_millis(500),
        spare: TO_STOP,
        has_deadline: true,
        ..PLAIN
    },
    Course {
        name: "pygame-minimax",
        summary: "minimax(board, depth, alpha, beta, True), at the depth of its game loop",
        language: Some(Language::Python),
        signs: &[r"(?i)\bdef +\w+\([^)]*maximi[sz]", r"\bAI_PIECE\b|\bimport +pygame\b"],
        call: Some("minimax_move()"),
        harness: Some("pygame_minimax"),
        scaffolding: Some(r"\b(pygame|screen|mixer)\b"),
        move_time: PATIENT,
        ..PLAIN
    },
    Course {
        name: "lab",
        summary: "a console game, marked on its transcripts against `connect4 lab`",
        language: Some(Language::Cpp),
        signs: &[r"Enter column to place|\bplayMove\b", r"Enter column to place|\bGameState\b"],
        supplies: &[
            supply!("lab", "GameState.h", "GameState.h"),
            supply!("lab", "globals.h", "globals.h"),
        ],
        marking: Marking::Transcripts,
        ..PLAIN
    },
    PLAIN,
];

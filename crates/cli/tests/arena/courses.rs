//! Work in the shapes of real courses, and the teacher's `call`.
//!
//! Every bot here follows one rule, which changes with any disc, with the board's orientation and
//! with the side. So a bot agrees with the reference only if it was shown the right board.

use crate::Desk;

pub const RUN: &str = "class class --out out --games 1 --positions 12 --opponents 0 \
    --move-time 60s --startup-time 5min";

/// `cell(column, height)` is 1 for the mover's disc, 2 for the other's and 0 for none.
pub const RULE: &str = "
def rule(cell):
    legal = [c for c in range(7) if not cell(c, 5)]
    return legal[sum(cell(c, h) * (c + 2) * (h + 1) ** 2 for c in range(7) for h in range(6)) % len(legal)]
";
pub const AGENT: &str = "
def agent(obs, config):
    return rule(lambda c, h: {0: 0, obs.mark: 1}.get(obs.board[7 * (5 - h) + c], 2))
";
/// The same in Java and in C, where `CELL` is that expression.
const COMPILED_RULE: &str = "int sum = 0, count = 0;
    for (int c = 0; c < 7; c++) for (int h = 0; h < 6; h++) {
        int cell = CELL;
        sum += cell * (c + 2) * (h + 1) * (h + 1);
        if (h == 5 && cell == 0) legal[count++] = c;
    }
    int choice = legal[sum % count];";

const PS9_BOARD: &str = "class Board:
    def __init__(self, height, width): self.stacks = [[] for _ in range(width)]
    def add_checker(self, checker, col): self.stacks[col].append(checker)
";
const PS9_GAME: &str = "from ps9pr1 import Board
def connect_four():
    while True:
        try: int(input('Column: '))
        except ValueError: pass
connect_four()
";
const PS9_PLAYER: &str = "from ps9pr3 import *
class AIPlayer:
    def __init__(self, checker, tiebreak, lookahead): self.checker = checker
    def scores_for(self, b): pass
    def next_move(self, b):
        return rule(lambda c, h: h < len(b.stacks[c]) and 2 - (b.stacks[c][h] == self.checker))
";
const PYGAME: &str = "import math, pygame
import numpy as np
PLAYER_PIECE, AI_PIECE = 1, 2
def create_board(): return np.zeros((6, 7))
def get_next_open_row(board, col): return list(board[:, col]).index(0)
def minimax(board, depth, alpha, beta, maximizingPlayer):
    assert (depth, alpha, beta, maximizingPlayer) == (7, -math.inf, math.inf, True)
    get_next_open_row(create_board(), 0)
    return 0.5, rule(lambda c, h: {0: 0, AI_PIECE: 1, PLAYER_PIECE: 2}[board[h][c]])
board = create_board()
screen = pygame.display.set_mode((700, 700))
screen.fill(0)
while True:
    for event in pygame.event.get(): pass
    score, col = minimax(board, 7, -math.inf, math.inf, True)
";
const PLAYERS: &str = "import copy, time, pygame
from connect4 import connect4
class connect4Player:
    def __init__(self, position, seed): self.position, self.is_first = position, True
class stupidAI(connect4Player):
    def play(self, env, move): move[:] = [3]
class minimaxAI(connect4Player):
    def play(self, env, move): move[:] = [int(env.topPosition.argmax())]
class alphaBetaAI(connect4Player):
    def play(self, env, move):
        env = copy.deepcopy(env)
        played = env.history[0] + env.history[1]
        assert list(env.topPosition) == [5 - played.count(c) for c in range(7)]
        last = env.history[self.opponent.position - 1][-1:]
        assert not any(env.gameOver(c, self.opponent.position) for c in last)
        if self.is_first:
            self.is_first, move[:] = False, [3]
            return
        move[:] = [rule(lambda c, h: {0: 0, self.position: 1}.get(env.board[5 - h, c], 2))]
        LINGER
screen = pygame.display.set_mode((700, 700))
";

impl Desk {
    pub fn python(&self, name: &str, text: &str) {
        self.write(name, &format!("{RULE}{text}"));
    }

    pub fn notebook(&self, name: &str, cells: &[&str]) {
        let cell = |text: &&str| serde_json::json!({ "cell_type": "code", "source": text });
        let cells: Vec<_> = cells.iter().map(cell).collect();
        self.write(name, &serde_json::json!({ "cells": cells }).to_string());
    }

    /// Marks the class against the rule, and gives what was printed.
    pub fn run_with_reference(&self, flags: &str) -> String {
        self.python("reference.py", AGENT);
        self.run(&format!("{RUN} --reference reference.py {flags}"), 0).0
    }

    fn module(&self, folder: &str, linger: &str) {
        let cell = "game.getAt(c, h) == 0 ? 0 : game.getAt(c, h) == game.getActivePlayer() ? 1 : 2";
        let class = |name: &str, body: &str| {
            let method = format!("public void getNextMove(GameStateModule game) {{ {body} }}");
            self.write(
                &format!("{folder}/{name}.java"),
                &format!("\u{feff}public class {name} extends AIModule {{ {method} }}"),
            );
        };
        let rule = COMPILED_RULE.replace("CELL", cell);
        class(
            "alphabeta_42",
            &format!("int[] legal = new int[7]; {rule} chosenMove = choice; {linger}"),
        );
        class("RandomAI", "chosenMove = 3;");
        class("minimax_42", "this does not compile");
    }
}

#[test]
#[ignore = "needs NumPy and Java"]
fn each_course_is_recognised_and_shown_the_right_board() {
    let desk = Desk::new();
    let player = "import numpy as np
class AIPlayer:
    def __init__(self, number): self.number = number
    def get_alpha_beta_move(self, board):
        assert np.Inf > board.astype(np.int).sum() and str(list(board[0])).count('np') == 0
        return float(rule(lambda c, h: {0: 0, self.number: 1}.get(board[5 - h, c], 2)))
";
    desk.python("class/alpha-beta-move/Player.py", player);
    desk.write("class/alpha-beta-move/main.py", "import tkinter\nprint(input())");
    desk.write("class/ps9/ps9pr1.py", PS9_BOARD);
    desk.write("class/ps9/ps9pr3.py", PS9_GAME);
    desk.python("class/ps9/ps9pr4.py", PS9_PLAYER);
    desk.write("class/ps9/count.py", "print(input('Play? '), 'moves')");
    desk.python("class/pygame-minimax/connect4_with_ai.py.txt", PYGAME);
    let players = PLAYERS.replace("LINGER", "");
    desk.python("class/connect4-player/players.py", &players);
    desk.python("class/connect4-player/draft.py", &PLAYERS.replace("LINGER", "move[:] = [0]"));
    let later = players
        .replace("env, move)", "env, move_dict)")
        .replace("move[:] = [", "move_dict['move'], = [");
    desk.python(
        "class/connect4-player-dict/players.py",
        &later.replace("move[:] = False, [3]", "move_dict['move'] = False, 3"),
    );
    desk.module("class/ai-module", "");
    let start = "from learntools.core import binder\nbinder.bind(globals())\n!pip install x";
    let play = "q_1.check()\nfrom kaggle_environments import make\nenv = make('connectx')\nenv.run([agent])";
    desk.notebook("class/kaggle-learn/exercise-1.ipynb", &[start, RULE, AGENT, play]);
    desk.notebook("class/kaggle-learn/exercise-4.ipynb", &[start, "best_option = ____"]);

    let printed = desk.run_with_reference("");
    assert_eq!(desk.marks().len(), 7);
    for row in desk.marks() {
        assert_eq!(
            (&*row["agrees"], &*row["mark"], &*row["review"]),
            ("1.0000", "100.0", ""),
            "{row:?}"
        );
        assert_eq!(row["course"], row["student"]);
        assert!(printed.contains(&format!("is {} (", row["course"])), "{printed}");
    }
    assert!(desk.page("ps9").contains("it waits for input"));
    assert!(desk.page("pygame-minimax").contains("it opens a window"));
}

#[test]
#[ignore = "needs NumPy"]
fn a_pygame_script_may_be_a_class_with_its_loop_in_another_file() {
    let desk = Desk::new();
    let game = "class Game:
    def __init__(self): self.AI_PIECE, self.PLAYER_PIECE = 'a', 'p'
    def create_board(self): return [[' '] * 7 for _ in range(6)]
    def open_row(self, board, col): return 5
    def minimax(self, board, depth, maximizingPlayer):
        assert depth == 3 and self.open_row(board, 0)
        return rule(lambda c, h: [' ', self.AI_PIECE, self.PLAYER_PIECE].index(board[5 - h][c])), 0
";
    desk.python("class/ann/game.py", game);
    desk.write(
        "class/ann/main.py",
        "from game import Game\nLEVEL = 3\nGame().minimax([], LEVEL, True)",
    );
    desk.write("class/bo.py", "def agent(obs): return obs.board.index(0)");
    desk.run_with_reference("");
    let ann = desk.row("ann");
    assert_eq!((&*ann["agrees"], &*ann["review"]), ("1.0000", ""), "{ann:?}");
}

#[test]
#[ignore = "needs NumPy and Java"]
fn a_bot_that_is_stopped_at_its_deadline_plays_its_best_move_so_far() {
    let desk = Desk::new();
    desk.python("python/players.py", &PLAYERS.replace("LINGER", "while True: time.sleep(0.01)"));
    desk.module(
        "java",
        "while (!terminate) java.util.concurrent.locks.LockSupport.parkNanos(9999999);",
    );
    for folder in ["python", "java"] {
        let (out, _) =
            desk.run(&format!("check {folder} --games 1 --positions 3 --move-time 150ms"), 0);
        assert!(out.contains("lpha") && out.contains("It passes"), "{out}");
    }
}

#[test]
#[ignore = "needs Python and Java"]
fn a_java_player_with_a_board_of_its_own_is_given_the_turns_that_it_missed() {
    let desk = Desk::new();
    let rule = COMPILED_RULE.replace("CELL", "cells[c][h]");
    let player = format!(
        "public class alphabeta_7 extends AIModule {{
            int[][] cells = new int[7][6];
            int[] heights = new int[7];
            public void getNextMove(GameStateModule game) {{
                for (int c = 0; c < 7; c++) if (game.getHeightAt(c) > heights[c]) cells[c][heights[c]++] = 2;
                int[] legal = new int[7];
                {rule}
                if (!terminate) chosenMove = choice;
                cells[chosenMove][heights[chosenMove]++] = 1;
            }}
        }}"
    );
    desk.write("class/alphabeta_7.java", &player);
    desk.run_with_reference("");
    assert_eq!(desk.row("alphabeta_7")["agrees"], "1.0000");
}

#[test]
#[ignore = "needs Python, Java and a C++ compiler"]
fn one_line_serves_any_other_course() {
    let desk = Desk::new();
    desk.write("class/python/game.py", PS9_BOARD);
    let choose = "def choose(game, cells, me):
    assert sum(map(len, game.stacks)) == 42 - cells.count('.')
    return 1 + rule(lambda c, h: {'.': 0, me: 1}.get(cells[6 * c + h], 2))
print(input('Your name? '))";
    desk.python("class/python/My Work.py", choose);
    let rule = COMPILED_RULE.replace("CELL", "grid[h][c]");
    let method = format!(
        "static int choose(int[][] grid) {{ int[] legal = new int[7]; {rule} return choice; }}"
    );
    desk.write(
        "class/java/src/four/Brain.java",
        &format!("package four; class Brain {{ {method} }}"),
    );
    let function = format!(
        "int choose(int grid[6][7]) {{ int legal[7]; {rule} puts(\"hm\"); return choice; }}"
    );
    desk.write(
        "class/c/game.c",
        &format!("#include <stdio.h>\n{function}\nint main() {{ getchar(); }}"),
    );
    let settings = r#"
call = "choose(replay(Board(rows, columns), lambda game, column, side: game.add_checker(side, column)), flat(by_column(bottom_first(board('.', 'X', 'O')))), 'XO'[player - 1]) - 1"
[students.java]
call = "Brain.choose(bottom_first(own_board(0, 1, 2)))"
[students.c]
call = "choose(bottom_first(own_board(0, 1, 2)))"
"#;
    desk.write("course.toml", settings);
    desk.run_with_reference("--settings course.toml");
    assert!(desk.marks().iter().all(|row| row["agrees"] == "1.0000"), "{:?}", desk.marks());

    // Without the line, none of it is taken for a bot that plays badly.
    desk.run(RUN, 0);
    assert!(desk.marks().iter().all(|row| row["status"] != "ok"), "{:?}", desk.marks());
    assert!(desk.row("python")["review"].contains("`call`"));
}

#[test]
#[ignore = "needs Python"]
fn the_reference_counts_only_where_it_is_steady() {
    let desk = Desk::new();
    desk.python("class/right.py", AGENT);
    desk.write("class/wrong.py", "def agent(obs): return obs.board.index(0)");
    let toss = "if obs.mark == 2: return random.choice([c for c in range(7) if not obs.board[c]])\n    return";
    desk.python("reference.py", &format!("import random{}", AGENT.replace("return", toss)));
    let (out, _) = desk.run(&format!("{RUN} --reference reference.py"), 0);
    assert!(out.contains("of the 12 positions are compared"), "{out}");
    assert_eq!(desk.row("right")["mark"], "100.0");
    assert!(desk.row("wrong")["mark"].parse::<f64>().unwrap() < 100.0);
    assert!(desk.page("wrong").contains("the solution plays column"));

    desk.run_with_reference("--mark (50*kept_outcome+50*ladder_score)/reference_mark*100");
    assert!(desk.row("right")["mark"].parse::<f64>().unwrap() > 99.5);
    desk.write("reference.py", "def agent(obs): return 99");
    desk.refuses(&format!("{RUN} --reference reference.py"), 1, "cannot be the reference");
}

#[test]
#[ignore = "needs NumPy and Java"]
fn a_deadlines_course_plays_on_past_an_illegal_move_in_a_game() {
    let desk = Desk::new();
    let slip = "if len(played) > 5 and len(played) % 4 > 1: move[:] = [-1]";
    desk.python("class/python/players.py", &PLAYERS.replace("LINGER", slip));
    desk.module(
        "class/java",
        "if (game.getCoins() > 5 && game.getCoins() % 4 > 1) chosenMove = -1;",
    );
    desk.run(RUN, 0);
    for row in desk.marks() {
        assert!(row["review"].contains("illegal moves"), "{row:?}");
    }
    let games = desk.games("out/games.jsonl");
    assert!(games.len() == 12 && games.iter().all(|game| game["end"] != "illegal"), "{games:?}");
}

//! Short lessons that are played on the standard board. The tests put every claim to the solver.

use connect4_engine::notation::parse_position;
use connect4_engine::{Game, Rules};

use super::{Goal, Task};
use crate::{Comment, Finish, Kind, Mark, Names, Showing};

#[derive(Debug)]
pub struct Lesson {
    /// It stands in links and in what the page stores, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub idea: &'static str,
    pub steps: &'static [Step],
}

#[derive(Debug)]
pub struct Step {
    moves: &'static str,
    pub task: Task,
    prompt: &'static str,
    /// Every right first move.
    pub answers: &'static [usize],
    /// What is said once the step is done. It holds however the step was solved.
    point: &'static str,
}

impl Step {
    pub fn game(&self) -> Game {
        parse_position(self.moves, Rules::STANDARD).expect("a lesson's moves are legal")
    }

    pub fn prompt(&self) -> Comment {
        Comment::about(&self.game(), self.prompt)
    }

    /// What is said once the step is done, with `game` as it then stands.
    pub fn closing(&self, game: &Game, names: Names<'_>) -> Comment {
        let finish = Finish::of_game(game).filter(|_| self.task.theme != Kind::MissedWin);
        let Some(finish) = finish else { return Comment::about(game, self.point) };
        let threats = Mark::all(&finish.cells, finish.winner);
        Comment {
            text: format!("{} {}", finish.text(names), self.point),
            showing: Showing { threats, ..Showing::default() },
        }
    }
}

impl Lesson {
    pub fn named(id: &str) -> Option<&'static Self> {
        LESSONS.iter().find(|lesson| lesson.id == id)
    }

    /// The lesson for somebody whose mistakes are of this kind.
    pub fn against(kind: Kind) -> Option<&'static Self> {
        Self::named(match kind {
            Kind::MissedWin => "four",
            Kind::MissedBlock => "block",
            Kind::UnderThreat => "beneath",
            Kind::Fork => "stop-fork",
            Kind::Stack | Kind::HighStack => "stack",
            Kind::ForcingRun | Kind::Trap => "run",
            Kind::MissedAttack => "fork",
            Kind::Zugzwang | Kind::MissedTrap | Kind::SpoiledThreat => "follow-up",
            Kind::Undercut => "lowest",
            Kind::OddThreat | Kind::MissedThreat => "odd",
            Kind::EvenThreat => "even",
            Kind::OpenLine | Kind::BlockedLine => "centre",
            Kind::Deep => return None,
        })
    }
}

const fn step(
    moves: &'static str,
    (theme, goal): (Kind, Goal),
    prompt: &'static str,
    answers: &'static [usize],
    point: &'static str,
) -> Step {
    Step { moves, task: Task { theme, goal }, prompt, answers, point }
}

const WIN_NOW: (Kind, Goal) = (Kind::MissedWin, Goal::Win);
const BLOCK: (Kind, Goal) = (Kind::MissedBlock, Goal::Defend);
const CHOOSE: (Kind, Goal) = (Kind::Deep, Goal::Defend);
const KEEP_OUT: (Kind, Goal) = (Kind::UnderThreat, Goal::Defend);
const FORK: (Kind, Goal) = (Kind::Fork, Goal::Win);
const STOP_FORK: (Kind, Goal) = (Kind::Fork, Goal::Defend);
const STACK: (Kind, Goal) = (Kind::Stack, Goal::Win);
const RUN: (Kind, Goal) = (Kind::ForcingRun, Goal::Win);
const ZUGZWANG: (Kind, Goal) = (Kind::Zugzwang, Goal::Outlast);

#[rustfmt::skip]
pub const LESSONS: [Lesson; 12] = [
    Lesson {
        id: "four",
        title: "Four in a row",
        idea: "Four of your discs in a line win: across, upwards or diagonally. Before every move, look whether you can win at once.",
        steps: &[
            step("112235", WIN_NOW, "Complete a line across.", &[4],
                "That is four across."),
            step("1223443437", WIN_NOW, "Complete a diagonal.", &[4],
                "Diagonals are easy to overlook."),
            step("272727", WIN_NOW, "Both sides have three in a column, and it is your move.", &[2],
                "Your own win comes before any block."),
        ],
    },
    Lesson {
        id: "block",
        title: "Block a three",
        idea: "An empty cell that would complete a line is a threat. If your opponent has one that can be played now, you must take that cell.",
        steps: &[
            step("41414", BLOCK, "Stop the line that is growing upwards.", &[4],
                "Every other move would have lost at once."),
            step("22335", BLOCK, "A three can have a gap in it.", &[4],
                "The gap was the winning cell."),
            step("122344343", BLOCK, "Look along the diagonals.", &[4],
                "After each of your opponent’s moves, look at every line through the new disc."),
        ],
    },
    Lesson {
        id: "centre",
        title: "Take the centre",
        idea: "A disc near the middle takes part in more possible lines than one at the edge. When nothing is forced, the middle is the place to look first.",
        steps: &[
            step("start", CHOOSE, "Only one first move wins with perfect play.", &[4],
                "Every line across or along a diagonal passes through the middle column."),
            step("44", CHOOSE, "Again, only one move wins with perfect play.", &[4],
                "No other move takes part in as many possible lines."),
        ],
    },
    Lesson {
        id: "beneath",
        title: "Keep out from beneath a threat",
        idea: "A threat higher up cannot be played until the cell beneath it is filled. If you fill that cell, your opponent plays on top of it and wins.",
        steps: &[
            step("34541375", KEEP_OUT, "Your opponent has three across on row 2. Make a safe move.", &[1, 4, 7],
                "The threats are in column 2, row 2 and in column 6, row 2, so those two columns lose at once."),
            step("22545655446444155", KEEP_OUT, "Only one move avoids a forced loss.", &[1],
                "Before you drop a disc, look at the cell above it."),
        ],
    },
    Lesson {
        id: "fork",
        title: "Make a fork",
        idea: "A fork is two threats that can both be played. Your opponent can block only one of them.",
        steps: &[
            step("4455", FORK, "Make a three with both ends open, and then win.", &[3, 6],
                "Look for this whenever two discs stand side by side."),
            step("4424462442", FORK, "Find the fork, and then win.", &[3],
                "One disc can make two threats."),
        ],
    },
    Lesson {
        id: "stop-fork",
        title: "Stop a fork",
        idea: "Once a fork is on the board, it is too late. Ask what your opponent’s next move could be, and take that chance away now.",
        steps: &[
            step("445", STOP_FORK, "Your opponent has two in a row, with room at both ends.", &[3, 6],
                "Close one end of an open two, before it becomes an open three."),
            step("43332235534", STOP_FORK, "Only one move avoids a forced loss.", &[4],
                "Often the cell that your opponent wants is the one for you to take."),
        ],
    },
    Lesson {
        id: "stack",
        title: "Make a stack",
        idea: "A stack is two threats in one column, one just above the other. Blocking the lower one lets you play the upper one.",
        steps: &[
            step("43246243233633", STACK, "Make two threats in the same column, and then win.", &[7],
                "Before you make a threat, look at the cell above it."),
            step("45444654561523", STACK, "Find the stack, and then win.", &[2],
                "A block can open the next winning cell."),
        ],
    },
    Lesson {
        id: "run",
        title: "A forcing run",
        idea: "A threat that can be played leaves your opponent one answer. So you can look several moves ahead, and use those answers to build a fork or a stack.",
        steps: &[
            step("336645334512", RUN, "Win in three moves, with a threat each time.", &[4],
                "Your opponent never had a free move."),
            step("6555535242435", RUN, "Find another win in three moves.", &[2],
                "A forced block can fill the cell beneath one that you need."),
        ],
    },
    Lesson {
        id: "follow-up",
        title: "Follow up",
        idea: "Nobody may pass. If you answer each move in the same column, your opponent runs out of safe moves first and has to play beneath your threat. That is zugzwang.",
        steps: &[
            step("4164253241355563471456756467333", ZUGZWANG, "You have a threat in column 2, row 4. Find the move that wins, and then answer every move.", &[1],
                "A threat that stands can wait until the other moves are used up."),
            step("3353555336425223544722624", ZUGZWANG, "You have a threat in column 1, row 2. Play it out.", &[4],
                "Count the safe moves that are left, before you use one."),
        ],
    },
    Lesson {
        id: "even",
        title: "Even threats",
        idea: "Count the rows from the bottom. The second player, by answering in the same column, gets the cells of rows 2, 4 and 6. So the second player looks for threats on even rows.",
        steps: &[
            step("552443345554644652231733276", ZUGZWANG, "You are the second player. Make a threat on an even row, and win with it.", &[6],
                "Your first move made a threat on an even row."),
            step("645551154322332443543642223", ZUGZWANG, "Do it again.", &[6],
                "Your first move made a threat on an even row."),
        ],
    },
    Lesson {
        id: "odd",
        title: "Odd threats",
        idea: "When the other columns are full, an even number of discs has been played, so the first player gets rows 1, 3 and 5 of the last column. The first player looks for threats on odd rows.",
        steps: &[
            step("23342442365314265663554646", ZUGZWANG, "You are the first player. Make a threat on an odd row, and win with it.", &[5],
                "Your first move made a threat on an odd row."),
            step("54362434454333345167655566", ZUGZWANG, "Your opponent has an even threat in column 7, row 6. Answer it with an odd one.", &[1],
                "Your first move made a threat on an odd row."),
        ],
    },
    Lesson {
        id: "lowest",
        title: "The lower threat comes first",
        idea: "A column fills from the bottom. If both players have a threat in it, the lower one is reached first.",
        steps: &[
            step("65336673644626233341221217444121", ZUGZWANG, "Your threat in column 5, row 3 lies beneath your opponent’s. Win with it.", &[1],
                "Your opponent’s threat lay above yours, so it could not be played first."),
            step("643344422431546322232566611", ZUGZWANG, "Now you are the second player, with a threat in column 5, row 4.", &[7],
                "Your opponent’s threat lay above yours, so it could not be played first."),
        ],
    },
];

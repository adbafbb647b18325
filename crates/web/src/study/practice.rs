//! Lessons, puzzles by theme, and a person's ratings.

use connect4_coach::{Advice, Goal, Kind, LESSONS, Lesson, Rating, Task, ThemedPuzzle, Wish};
use connect4_engine::{Column, Host, Rules};

use super::analysis::WireAdvice;
use super::reasons::{Colours, WireComment};
use crate::position::{Position, column};
use crate::requests::Request;
use crate::view::{Disc, discs};
use crate::{Engine, Result, wire};

wire! {
    /// What is asked for in a position.
    pub struct Assignment {
        theme: String,
        goal: WireGoal,
    }

    #[cfg_attr(test, ts(rename = "Goal"))]
    pub enum WireGoal {
        Win,
        Outlast,
        Defend,
    }

    /// Asks for an assignment in words.
    pub struct AskPrompt {
        position: Position,
        assignment: Assignment,
        colours: Colours,
    }

    pub struct Try {
        position: Position,
        assignment: Assignment,
        column: usize,
        /// The lesson and the index of its step, if the exercise is one.
        step: Option<(String, usize)>,
        colours: Colours,
    }

    pub struct Tried {
        right: bool,
        /// Its marks are for the board after the move.
        comment: WireComment,
        /// The defence against a right move, unless the exercise is done.
        reply: Option<usize>,
    }

    pub struct AskAnswer {
        position: Position,
        assignment: Assignment,
        colours: Colours,
    }

    pub struct Answer {
        line: Vec<Disc>,
        advice: Option<WireAdvice>,
    }

    /// Without a theme, any will do.
    pub struct FindThemed {
        theme: Option<String>,
        defend: bool,
        seed: u64,
    }

    pub struct Themed {
        position: Position,
        assignment: Assignment,
        /// How many moves the solver has to find.
        length: usize,
    }

    pub struct AskLessons {}

    #[cfg_attr(test, ts(rename = "Lesson"))]
    pub struct WireLesson {
        id: String,
        title: String,
        idea: String,
        steps: Vec<LessonStep>,
    }

    pub struct LessonStep {
        position: Position,
        assignment: Assignment,
        prompt: WireComment,
    }

    /// The page stores it.
    #[cfg_attr(test, ts(rename = "Rating"))]
    pub struct WireRating {
        points: f64,
        deviation: f64,
        volatility: f64,
    }

    /// Without a rating it starts from a newcomer's, and without a feat it only describes that.
    pub struct Rate {
        rating: Option<WireRating>,
        feat: Option<Feat>,
    }

    pub enum Feat {
        Game { level: usize, won: Option<bool> },
        Puzzle { assignment: Assignment, length: usize, solved: bool },
    }

    pub struct Rated {
        rating: WireRating,
        provisional: bool,
        suggested_level: usize,
    }
}

impl From<Task> for Assignment {
    fn from(task: Task) -> Self {
        let goal = match task.goal {
            Goal::Win => WireGoal::Win,
            Goal::Outlast => WireGoal::Outlast,
            Goal::Defend => WireGoal::Defend,
        };
        Self { theme: task.theme.to_string(), goal }
    }
}

impl Assignment {
    fn task(&self) -> Result<Task> {
        let goal = match self.goal {
            WireGoal::Win => Goal::Win,
            WireGoal::Outlast => Goal::Outlast,
            WireGoal::Defend => Goal::Defend,
        };
        let theme = Kind::from_word(&self.theme);
        Ok(Task {
            theme: theme.ok_or_else(|| format!("there is no topic “{}”", self.theme))?,
            goal,
        })
    }
}

impl Request for AskPrompt {
    type Answer = String;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<String> {
        let game = self.position.game()?;
        if game.is_over() || game.rules().seats() != 2 {
            return Err("a puzzle needs a game of two players that is not over".into());
        }
        Ok(self.assignment.task()?.prompt(&game, self.colours.names()))
    }
}

impl Request for Try {
    type Answer = Tried;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Tried> {
        let game = self.position.game()?;
        let mut solver = engine.coach.solver_if_any(game.rules())?;
        let (column, names) = (column(self.column)?, self.colours.names());
        let trial = self.assignment.task()?.judge(solver.as_mut(), &game, column, host)?;
        let step = self.step.and_then(|(id, index)| Lesson::named(&id)?.steps.get(index));
        let step = step.filter(|step| game.moves().starts_with(step.game().moves()));
        let comment = match step.filter(|_| trial.is_right && trial.reply.is_none()) {
            Some(step) => step.closing(&game.after(column)?, names),
            None => trial.comment(names),
        };
        let reply = trial.reply.map(Column::number);
        Ok(Tried { right: trial.is_right, comment: comment.into(), reply })
    }
}

impl Request for AskAnswer {
    type Answer = Answer;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Answer> {
        let game = self.position.game()?;
        let mut solver = engine.coach.solver_if_any(game.rules())?;
        let line = self.assignment.task()?.solution(solver.as_mut(), &game, host)?;
        let first = *line.first().ok_or("no answer was found in time")?;
        let advice = Advice::towards(&game, first, self.colours.names()).map(WireAdvice::from);
        Ok(Answer { line: discs(game, &line)?, advice })
    }
}

impl Request for FindThemed {
    type Answer = Themed;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Themed> {
        let wish = Wish::new(self.theme.as_deref(), self.defend)?;
        let puzzle = ThemedPuzzle::generate(
            &mut engine.coach.solver(Rules::STANDARD)?,
            wish,
            self.seed,
            host,
        )?;
        let ThemedPuzzle { game, task, line } = puzzle.ok_or("no puzzle was found in time")?;
        Ok(Themed {
            position: (&game).into(),
            assignment: task.into(),
            length: line.len().div_ceil(2),
        })
    }
}

impl Request for AskLessons {
    type Answer = Vec<WireLesson>;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<Self::Answer> {
        let step = |step: &connect4_coach::Step| LessonStep {
            position: (&step.game()).into(),
            assignment: step.task.into(),
            prompt: step.prompt().into(),
        };
        let lesson = |lesson: &Lesson| WireLesson {
            id: lesson.id.into(),
            title: lesson.title.into(),
            idea: lesson.idea.into(),
            steps: lesson.steps.iter().map(step).collect(),
        };
        Ok(LESSONS.iter().map(lesson).collect())
    }
}

impl Request for Rate {
    type Answer = Rated;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<Rated> {
        let stored = self.rating.map(|it| Rating::new(it.points, it.deviation, it.volatility));
        let before = stored.unwrap_or_default();
        let after = match self.feat {
            None => before,
            Some(Feat::Game { level, won }) => {
                before.after_game(level, won).ok_or("there is no such level")?
            }
            Some(Feat::Puzzle { assignment, length, solved }) => {
                before.after_puzzle(assignment.task()?, length, solved)
            }
        };
        let Rating { points, deviation, volatility } = after;
        Ok(Rated {
            rating: WireRating { points, deviation, volatility },
            provisional: after.is_provisional(),
            suggested_level: after.suggested_level(),
        })
    }
}

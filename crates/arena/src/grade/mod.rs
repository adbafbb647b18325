//! How often a player finds the right move, by the solver's word.

mod errors;
mod exam;
mod marks;
mod problems;
mod text;

use std::sync::atomic::{AtomicU64, Ordering};

use connect4_engine::{Budget, Host, Rules, derive_seed};

pub use self::exam::{Exam, PositionSet, Questions};
use self::marks::Answer;
pub use self::marks::Grade;
use self::problems::Problem;
use crate::contestant::Contestant;
use crate::{ArenaError, Entrant, Stage, Status, jobs};

/// The settings of a grading, which asks a player for its move in positions where the choice
/// matters. The positions follow from the rules, their number and the seed alone.
///
/// ```
/// use connect4_arena::{Entrant, Factory, Grading};
/// use connect4_engine::Rules;
/// use std::sync::atomic::AtomicBool;
///
/// let player = Entrant::from_spec(&"greedy".parse()?, &Factory::new());
/// let grading = Grading::new(Rules::new(5, 4, 4)?, player).with_positions(30);
/// let grade = grading.run(&AtomicBool::new(false), |_status| {})?;
/// assert!(grade.perfect() <= grade.kept_outcome());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grading {
    rules: Rules,
    player: Entrant,
    baselines: Vec<Entrant>,
    questions: Questions,
    misses: usize,
    seed: u64,
    jobs: Option<usize>,
}

impl Grading {
    /// A grading on 1,000 positions with seed 0, on all cores, that keeps the three worst misses.
    pub fn new(rules: Rules, player: Entrant) -> Self {
        Self {
            rules,
            player,
            baselines: Vec::new(),
            questions: Questions::Drawn(PositionSet::Default, 1000),
            misses: 3,
            seed: 0,
            jobs: None,
        }
    }

    /// Grades these players on the same positions, for comparison.
    #[must_use]
    pub fn with_baselines(self, baselines: impl IntoIterator<Item = Entrant>) -> Self {
        Self { baselines: baselines.into_iter().collect(), ..self }
    }

    /// Sets the number of positions. A small board may have fewer.
    #[must_use]
    pub fn with_positions(self, positions: u64) -> Self {
        self.with_questions(Questions::Drawn(PositionSet::Default, positions))
    }

    /// Takes other positions than those of the default set.
    #[must_use]
    pub fn with_questions(self, questions: Questions) -> Self {
        Self { questions, ..self }
    }

    /// Sets how many of the worst misses are kept.
    #[must_use]
    pub fn with_misses(self, misses: usize) -> Self {
        Self { misses, ..self }
    }

    /// Sets the seed of the positions and of the players' random choices.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of positions that are worked on at a time.
    #[must_use]
    pub fn with_jobs(self, jobs: usize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Solves the positions, and asks the players.
    pub fn run(&self, host: &dyn Host, mut watch: impl FnMut(Status)) -> Result<Grade, ArenaError> {
        let jobs = self.questions.check(self.rules, self.jobs)?;
        let players = self.start(&self.player, jobs, host, &mut watch)?;
        let exam = Exam::new(self.rules, &self.questions, self.seed, self.jobs, host, &mut watch)?;

        let total = exam.problems.len() as u64;
        let answers =
            self.ask(players, &exam.problems, host, |done| watch(Stage::Playing.at(done, total)))?;
        let mut grade = exam.mark(self.player.name(), &answers, self.misses);
        for baseline in &self.baselines {
            let players = self.start(baseline, jobs, host, &mut |_| {})?;
            let tick = |_| watch(Stage::Playing.at(total, total));
            let answers = self.ask(players, &exam.problems, host, tick)?;
            grade.baselines.push(exam.mark(baseline.name(), &answers, 0));
        }
        Ok(grade)
    }

    /// Asks the player alone, in positions that are solved already.
    pub fn sit(&self, exam: &Exam, host: &dyn Host) -> Result<Grade, ArenaError> {
        let jobs = jobs::count(self.jobs, 1)?.min(exam.problems.len());
        let players = self.start(&self.player, jobs, host, &mut |_| {})?;
        let answers = self.ask(players, &exam.problems, host, |_| {})?;
        Ok(exam.mark(self.player.name(), &answers, self.misses))
    }

    fn start(
        &self,
        entrant: &Entrant,
        jobs: usize,
        host: &dyn Host,
        watch: &mut dyn FnMut(Status),
    ) -> Result<Vec<Contestant>, ArenaError> {
        let tick = || watch(Stage::Starting.at(0, 1));
        jobs::run(0..jobs, host, tick, |_, stop| entrant.start(self.rules, stop))
    }

    /// The answers, in the order of the problems.
    fn ask(
        &self,
        mut players: Vec<Contestant>,
        problems: &[Problem],
        host: &dyn Host,
        mut watch: impl FnMut(u64),
    ) -> Result<Vec<Answer>, ArenaError> {
        let done = AtomicU64::new(0);
        let tick = || watch(done.load(Ordering::Relaxed));
        players.iter_mut().for_each(Contestant::expect_lone_positions);
        jobs::map(problems, players, host, tick, |player, index, problem, stop| {
            let (game, number) = (problem.game(), index as u64 + 1);
            player.new_game(number, derive_seed(self.seed, number));
            let decision = player.choose(&game, &Budget::new().with_host(stop));
            done.fetch_add(1, Ordering::Relaxed);
            Ok(decision.and_then(|decision| Ok(game.landing(decision.column())?.column())))
        })
    }
}

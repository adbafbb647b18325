mod checkpoint;

use std::cell::RefCell;
use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use connect4_engine::notation::format_position;
use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Budget, Game, Score};
use serde::Serialize;

use self::checkpoint::Kept;
use crate::batch::{self, Answers, Input};
use crate::options::{NotationOptions, RulesOptions, SolverFlags};
use crate::watch::{self, Watch};
use crate::{exit, interrupt};

/// Give each position its exact score
///
/// Prints POSITION SCORE for each, in order. A score is for the side to move: 0 is a draw, a positive
/// one a win and a negative one a loss, and the sooner the game ends, the further it is from 0.
/// It answers line by line, so another program can keep it running and talk to it.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Print the score of each column instead, with - for a full one
    #[arg(long)]
    each: bool,
    /// Only say who wins, as 1, 0 or -1, which is quicker
    #[arg(long)]
    weak: bool,
    /// Print a JSON object for each position, with the nodes and seconds that it took
    #[arg(long)]
    json: bool,
    /// Keep what a long solve of one position has proved in this file, and go on from there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    notation: NotationOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

const EXAMPLES: &str = "\
Examples:
  connect4 solve 4453                        Prints \"4453 -2\": the side to move loses
  connect4 solve --each start                The score of each first move
  connect4 solve --file positions.csv --json --timeout 10s
  connect4 solve --columns 6 --rows 5 start
  connect4 solve --columns 6 --rows 7 start --memory 256MB --checkpoint 6x7.checkpoint";

pub fn run(args: Args) -> Result<()> {
    let rules = args.rules.rules()?;
    let solver = RefCell::new(args.solver.solver(rules)?);
    let mut input = args.input.open(args.notation.parser(rules))?;
    let mut kept = None;
    if let Some(path) = &args.checkpoint {
        let entry = input.sole_entry()?.ok_or(exit::usage("--checkpoint takes one position"))?;
        if let Ok(game) = entry.game() {
            kept = Some(Kept::open(path, &mut solver.borrow_mut(), game)?);
        }
    }
    let answers = Answers::new(&input, args.json);
    interrupt::catch();
    let query = Query { each: args.each, weak: args.weak, flags: args.solver };
    let workers = (0..query.flags.threads()).map(|_| {
        let (query, mut solver) = (query.clone(), solver.borrow().fork());
        move |game: &Game| query.answer(&mut solver, game, None)
    });
    batch::answer_in_parallel(
        input,
        answers,
        |game| query.answer(&mut solver.borrow_mut(), game, kept.as_ref()),
        workers,
    )
}

#[derive(Clone)]
struct Query {
    each: bool,
    weak: bool,
    flags: SolverFlags,
}

#[derive(Serialize)]
struct Solution {
    position: String,
    score: i16,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<Option<i16>>>,
}

impl Query {
    fn answer(
        &self,
        solver: &mut Solver,
        game: &Game,
        kept: Option<&Kept>,
    ) -> Result<Solution, String> {
        let nodes_before = solver.nodes();
        let watch = Watch::new(game);
        let scores = match kept {
            Some(kept) => self.scores(solver, game, &self.flags.budget(&kept.host(&watch))),
            None => self.scores(solver, game, &self.flags.budget(&watch)),
        };
        let seconds = watch.seconds();
        kept.inspect(|kept| kept.warn_of_failure());
        let (score, columns) = scores.map_err(|error| watch::explain(&error))?;
        let values = columns.iter().map(|score| score.map(Score::value));
        Ok(Solution {
            position: format_position(game),
            score: score.value(),
            nodes: solver.nodes() - nodes_before,
            seconds,
            columns: self.each.then(|| values.collect()),
        })
    }

    /// The position's score and, if they were asked for, the columns'.
    fn scores(
        &self,
        solver: &mut Solver,
        game: &Game,
        budget: &Budget<'_>,
    ) -> Result<(Score, Vec<Option<Score>>), SolverError> {
        let columns = match (self.each, self.weak) {
            (false, _) => Vec::new(),
            (true, false) => solver.score_columns(game, budget)?,
            (true, true) => solver.score_columns_weak(game, budget)?,
        };
        let score = match columns.iter().flatten().max() {
            Some(&best) => best,
            None if self.weak => solver.solve_weak(game, budget)?,
            None => solver.solve(game, budget)?,
        };
        Ok((score, columns))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position)?;
        self.columns.as_deref().unwrap_or(&[Some(self.score)]).iter().try_for_each(|score| {
            match score {
                Some(score) => write!(f, " {score}"),
                None => f.write_str(" -"),
            }
        })
    }
}

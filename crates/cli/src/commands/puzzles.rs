use std::collections::HashSet;
use std::io::{self, Write};
use std::num::NonZero;

use anyhow::{Result, ensure};
use connect4_coach::{Goal, Kind, Names, Pace, Review, THEMES, ThemedPuzzle, Wish};
use connect4_engine::Column;
use connect4_engine::notation::{draw_board, format_position};
use connect4_engine::solver::Solver;
use serde::Serialize;

use crate::omissions::Omissions;
use crate::options::{NotationOptions, RulesOptions, SeedOption, SolverFlags};
use crate::reviewer::Reviewer;
use crate::{exit, games, interrupt, output};

/// Print puzzles by theme, or from the mistakes in your own games
///
/// Each puzzle has one right move: every other move gives away the win or the draw.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many puzzles [default: 10, or with --from all]
    #[arg(long, value_name = "N")]
    count: Option<NonZero<usize>>,
    /// The idea to practise [default: a mix]
    #[arg(long, value_name = "KIND", value_parser = THEMES.map(Kind::word))]
    theme: Option<String>,
    /// Only puzzles in which the theme has to be prevented
    #[arg(long)]
    defend: bool,
    /// Take them from the mistakes in this file of games; - is standard input
    #[arg(long, value_name = "FILE")]
    from: Option<String>,
    /// Of that file, take only the mistakes of the player of this name
    #[arg(long, value_name = "NAME", requires = "from")]
    player: Option<String>,
    /// Print a JSON object for each puzzle instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    notation: NotationOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

const EXAMPLES: &str = "\
Examples:
  connect4 puzzles --count 5 --theme fork
  connect4 puzzles --count 5 --theme fork --defend
  connect4 puzzles --from results.jsonl --player random --count 3";

#[derive(Serialize)]
struct PuzzleLine {
    position: String,
    column: usize,
    theme: &'static str,
    goal: &'static str,
    line: Vec<usize>,
}

/// Prints each puzzle as it comes, and for people all the answers at the end.
struct Sheet {
    is_json: bool,
    positions: HashSet<String>,
    answers: Vec<String>,
}

impl Sheet {
    /// Leaves out a position that is on the sheet already.
    fn add(&mut self, puzzle: &ThemedPuzzle) -> Result<()> {
        let (position, mut out) = (format_position(&puzzle.game), io::stdout().lock());
        if !self.positions.insert(position.clone()) {
            return Ok(());
        }
        if self.is_json {
            let line = PuzzleLine {
                position,
                column: puzzle.column().number(),
                theme: puzzle.task.theme.word(),
                goal: if puzzle.task.goal == Goal::Defend { "defend" } else { "win" },
                line: puzzle.line.iter().copied().map(Column::number).collect(),
            };
            output::json_line(&mut out, &line)?;
        } else {
            let (number, game) = (self.positions.len(), &puzzle.game);
            let prompt = puzzle.task.prompt(game, Names::NUMBERED);
            writeln!(
                out,
                "Puzzle {number}: {position}\nPlayer {} to move. {prompt}",
                game.to_move()
            )?;
            writeln!(out, "\n{}\n", draw_board(game))?;
            self.answers.push(format!("{number}. {}", puzzle.answer(Names::NUMBERED)));
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<()> {
    let wish = Wish::new(args.theme.as_deref(), args.defend).map_err(exit::usage)?;
    let mut sheet = Sheet { is_json: args.json, positions: HashSet::new(), answers: Vec::new() };
    let filled = match &args.from {
        Some(source) => take_mistakes(&args, source, wish, &mut sheet),
        None => generate(&args, wish, &mut sheet),
    };
    if !sheet.answers.is_empty() {
        let answers: Vec<_> =
            sheet.answers.iter().map(|it| crate::reasons::paragraph(it)).collect();
        writeln!(io::stdout(), "Answers\n{}", answers.join("\n"))?;
    }
    filled
}

fn generate(args: &Args, wish: Wish, sheet: &mut Sheet) -> Result<()> {
    let (rules, seed) = (args.rules.rules()?, args.seed.or_random());
    let mut solver = args.solver.solver(rules)?;
    let count = args.count.map_or(10, NonZero::get);
    for puzzle in wish.puzzles(&mut solver, seed, interrupt::catch()).take(count) {
        sheet.add(&puzzle?)?;
    }
    if interrupt::is_requested() {
        return Err(exit::interrupted());
    }
    let found = output::counted(sheet.positions.len(), "such puzzle", "such puzzles");
    ensure!(
        sheet.positions.len() == count,
        "found {found} for {rules}: try another theme or board"
    );
    Ok(())
}

fn take_mistakes(args: &Args, source: &str, wish: Wish, sheet: &mut Sheet) -> Result<()> {
    let (parser, most) =
        (args.notation.parser(args.rules.rules()?), args.count.map_or(usize::MAX, NonZero::get));
    let (mut reviewer, mut is_player_known) = (Reviewer::new(&args.solver)?, args.player.is_none());
    let omissions = Omissions::new(args.json);
    // Mistakes without a short reason teach least, so they only fill up the sheet.
    let mut deep = Vec::new();
    games::for_each_game(source, parser, None, Some(&omissions), |played| {
        let is_wanted = |seat: usize| {
            args.player.as_ref().is_none_or(|name| played.players.get(seat) == Some(name))
        };
        let (rules, timeout) = (played.game.rules(), args.solver.timeout());
        let has_player = (0..rules.seats()).any(is_wanted);
        is_player_known |= has_player;
        if sheet.positions.len() == most || !has_player {
            return Ok(());
        }
        let checked =
            reviewer.check(played).and_then(|()| Solver::check_rules(rules).map_err(exit::usage));
        if omissions.sift(played.number, checked)?.is_none() {
            return Ok(());
        }
        let pace = if timeout.is_none() && connect4_net::is_needed(rules) {
            Pace::Interactive
        } else {
            Pace::Exact(timeout)
        };
        let mut review = Review::new(&played.game, played.opening);
        reviewer.judge(&mut review, pace)?;
        let solver = reviewer.solver(rules)?;
        for index in review.slips().filter(|index| is_wanted(index % 2)) {
            let found = ThemedPuzzle::of_mistake(&review, index, solver, interrupt::catch())?;
            match found.filter(|it| wish.admits(it.task) && sheet.positions.len() < most) {
                Some(puzzle) if puzzle.task.theme == Kind::Deep && wish.theme.is_none() => {
                    deep.push(puzzle)
                }
                Some(puzzle) => sheet.add(&puzzle)?,
                None => {}
            }
        }
        Ok(())
    })?;
    for puzzle in deep {
        if sheet.positions.len() < most {
            sheet.add(&puzzle)?;
        }
    }
    ensure!(
        is_player_known,
        "{source} has no player {:?}",
        args.player.as_deref().unwrap_or_default()
    );
    if sheet.positions.len() < args.count.map_or(1, NonZero::get) {
        let found = output::counted(sheet.positions.len(), "such mistake", "such mistakes");
        output::note(format_args!("{source} has {found} with a single right move"));
    }
    omissions.finish()
}

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError};

use anyhow::{Context, Result};
use connect4_coach::{Coach, Comment, LESSONS, Lesson, Names, Showing, Step};
use connect4_engine::notation::{Parser, draw_board};
use connect4_engine::solver::Solver;
use connect4_engine::{Game, Rules};

use crate::prompt::{self, Entry};
use crate::reasons::{legend, marked_board, paragraph};
use crate::{exit, interrupt};

/// Learn the ideas of the game, in short lessons that are played on the board
///
/// Answer with a column's number, or with hint or quit.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The lesson to play [default: list them]
    #[arg(value_parser = LESSONS.map(|lesson| lesson.id), hide_possible_values = true)]
    lesson: Option<String>,
}

const EXAMPLES: &str = "\
Examples:
  connect4 lessons
  connect4 lessons fork";

pub fn run(args: Args) -> Result<()> {
    let mut out = io::stdout().lock();
    let Some(lesson) = args.lesson.as_deref().and_then(Lesson::named) else {
        LESSONS.iter().try_for_each(|lesson| writeln!(out, "{:10} {}", lesson.id, lesson.title))?;
        return Ok(writeln!(out, "\nStart with `connect4 lessons {}`.", LESSONS[0].id)?);
    };
    writeln!(out, "{}\n\n{}", lesson.title, paragraph(lesson.idea))?;
    let mut solver = Coach::default().solver(Rules::STANDARD)?;
    let entries = prompt::start_reading(Parser::new(Rules::STANDARD))?;
    for (number, step) in (1..).zip(lesson.steps) {
        let heading = format!("Step {number} of {}: {}", lesson.steps.len(), step.prompt().text);
        writeln!(out, "\n{}", paragraph(&heading))?;
        if !play(step, &mut solver, &entries, &mut out)? {
            return Ok(writeln!(out, "\nThe lesson is left unfinished.")?);
        }
    }
    let next = LESSONS.iter().skip_while(|each| each.id != lesson.id).nth(1);
    let onwards = next.map_or("puzzles".into(), |next| format!("lessons {}", next.id));
    Ok(writeln!(out, "\nThe lesson is done. Next: `connect4 {onwards}`.")?)
}

/// False if the person leaves.
fn play(
    step: &Step,
    solver: &mut Solver,
    entries: &Receiver<io::Result<Entry>>,
    out: &mut impl Write,
) -> Result<bool> {
    let (mut game, host) = (step.game(), interrupt::catch());
    writeln!(out, "\n{}", shown(&game, step.prompt().showing))?;
    loop {
        let reply = match ask(&game, entries, out)? {
            Entry::Quit => return Ok(false),
            Entry::Hint => {
                let line = step.task.solution(Some(solver), &game, host)?;
                format!("Try column {}.", line.first().context("the lesson has no answer")?)
            }
            Entry::Column(column) if game.landing(column).is_ok() => {
                let trial = step.task.judge(Some(solver), &game, column, host)?;
                if !trial.is_right {
                    let Comment { text, showing } = trial.comment(Names::NUMBERED);
                    let board = shown(&game.after(column)?, showing);
                    format!(
                        "{}\n\n{board}\n\nYour disc is taken back. Try again.",
                        paragraph(&text)
                    )
                } else {
                    game.play(column)?;
                    let Some(answer) = trial.reply else {
                        let Comment { text, showing } = step.closing(&game, Names::NUMBERED);
                        let closing = paragraph(&format!("Right. {text}"));
                        writeln!(out, "\n{}\n{closing}", shown(&game, showing))?;
                        return Ok(true);
                    };
                    game.play(answer)?;
                    format!("Your opponent answers in column {answer}.\n\n{}", draw_board(&game))
                }
            }
            _ => "Enter the number of an open column, or hint or quit.".into(),
        };
        writeln!(out, "{reply}")?;
    }
}

/// The board with its marks, and what they mean.
fn shown(game: &Game, showing: Showing) -> String {
    let board = marked_board(game, &showing);
    let legend = legend(&[showing]).filter(|_| board != draw_board(game));
    [board].into_iter().chain(legend).collect::<Vec<_>>().join("\n")
}

fn ask(game: &Game, entries: &Receiver<io::Result<Entry>>, out: &mut impl Write) -> Result<Entry> {
    write!(out, "You are player {}. Your column: ", game.to_move())?;
    out.flush()?;
    loop {
        match entries.recv_timeout(interrupt::POLL) {
            _ if interrupt::is_requested() => return Err(exit::interrupted()),
            Ok(entry) => return entry.context("cannot read standard input"),
            Err(RecvTimeoutError::Disconnected) => return Ok(Entry::Quit),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

//! A reviewed game in words.

use std::{fmt, io};

use clap::builder::styling::{AnsiColor, Style};
use connect4_coach::{Review, Ruling};
use connect4_engine::notation::{draw_board, format_moves, format_position};
use connect4_engine::solver::Verdict;
use connect4_engine::{Outcome, Seat};

use crate::games::Played;
use crate::output::{self, ESTIMATES_NOTE, counted};

pub struct Account<'a> {
    pub played: &'a Played,
    pub review: &'a Review,
}

impl Account<'_> {
    fn name(&self, seat: Seat) -> String {
        let plain = format!("Player {seat}");
        match self.played.players.get(seat.index()) {
            Some(name) if *name != plain => format!("{plain} ({})", name.escape_debug()),
            _ => plain,
        }
    }

    fn write_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = self.review;
        writeln!(f, "Move  Player  Column  Verdict     For the mover  Better")?;
        for (index, judgement) in review.judgements().iter().enumerate().skip(review.given()) {
            let before = review.before(index);
            write!(f, "{:>4}  {:>6}  {:>6}  ", index + 1, before.to_move(), review.column(index))?;
            let Some(ruling) = judgement.ruling() else {
                writeln!(f, "not judged")?;
                continue;
            };
            let (verdict, outlook) = (ruling.verdict, ruling.played.label(&before));
            let style = output::style_for(&io::stdout(), style_of(verdict));
            write!(f, "{style}{verdict:10}{style:#}  ")?;
            match verdict {
                Verdict::Best => writeln!(f, "{outlook}")?,
                _ => writeln!(
                    f,
                    "{outlook:13}  {}: {}",
                    better(&ruling),
                    ruling.best.label(&before)
                )?,
            }
        }
        Ok(())
    }

    /// How the players ended the game between themselves, if they did.
    fn concession(&self) -> Option<String> {
        let resignation = self.played.resigner.map(|seat| format!("{} resigned.", self.name(seat)));
        resignation.or(self.played.is_agreed_draw.then(|| "The players agreed to a draw.".into()))
    }

    fn ending(&self) -> String {
        match self.played.game.outcome() {
            Some(Outcome::Win(seat)) => format!("{} won.", self.name(seat)),
            Some(Outcome::Draw) => "The game was drawn.".into(),
            None => {
                let early_end = self.played.forfeit.clone().or_else(|| self.concession());
                early_end.unwrap_or_else(|| "The game is not over.".into())
            }
        }
    }

    fn write_tally(&self, f: &mut fmt::Formatter<'_>, seat: Seat) -> fmt::Result {
        let tally = self.review.tally(seat);
        let counts = [
            counted(tally.best, "best move", "best moves"),
            counted(tally.inaccuracies, "inaccuracy", "inaccuracies"),
            counted(tally.mistakes, "mistake", "mistakes"),
            counted(tally.blunders, "blunder", "blunders"),
        ];
        writeln!(f, "{}: {}.", self.name(seat), counts.join(", "))
    }

    fn write_turning_point(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = self.review;
        let with_ruling = |index: usize| Some((index, review.judgements()[index].ruling()?));
        let Some((index, ruling)) = review.turning_point().and_then(with_ruling) else {
            return match (review.is_proved(), review.is_judged()) {
                (true, _) => writeln!(f, "No move changed the outcome."),
                (_, true) => writeln!(f, "By the estimates, no single move decided the game."),
                _ => writeln!(
                    f,
                    "Where the game turned is not known, since not every move was judged."
                ),
            };
        };
        let before = &review.before(index);
        writeln!(
            f,
            "{} turned at move {}, in position {}:\n\n{}\n",
            if ruling.is_proved() { "The game" } else { "By the estimates, the game" },
            index + 1,
            format_position(before),
            draw_board(before)
        )?;
        writeln!(
            f,
            "{} played column {}, {}. Column {} was {}.",
            self.name(before.to_move()),
            review.column(index),
            ruling.played.phrase(before),
            better(&ruling),
            ruling.best.phrase(before),
        )
    }
}

impl fmt::Display for Account<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Played { game, number, opening, .. } = self.played;
        let number = number.map_or(String::new(), |number| format!(" {number}"));
        writeln!(f, "Game{number}: {}\n", format_position(game))?;
        if *opening > 0 {
            let given = format_moves(game.rules(), &game.moves()[..*opening]);
            writeln!(f, "The opening {given} was given, and is not judged.\n")?;
        }
        if *opening == game.ply() {
            writeln!(f, "There is no move to review.")?;
            return self.concession().map_or(Ok(()), |ending| writeln!(f, "{ending}"));
        }
        self.write_moves(f)?;
        if self.review.estimated() > 0 {
            writeln!(f, "\n{ESTIMATES_NOTE}\nA verdict beside a chance is an estimate too.")?;
        }
        writeln!(f, "\n{}", self.ending())?;
        game.rules().all_seats().try_for_each(|seat| self.write_tally(f, seat))?;
        self.write_turning_point(f)
    }
}

fn better(ruling: &Ruling) -> String {
    let columns: Vec<String> =
        ruling.best_columns.iter().map(|column| column.to_string()).collect();
    match columns.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => columns.concat(),
    }
}

fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Best => Style::new(),
        Verdict::Inaccuracy => AnsiColor::Cyan.on_default(),
        Verdict::Mistake => AnsiColor::Yellow.on_default(),
        Verdict::Blunder => AnsiColor::Red.on_default().bold(),
    }
}

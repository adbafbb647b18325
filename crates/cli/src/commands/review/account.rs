//! A reviewed game in words.

use std::{fmt, io};

use clap::builder::styling::{AnsiColor, Style};
use connect4_coach::{Kind, Names, Review, Ruling, Story, listed};
use connect4_engine::Seat;
use connect4_engine::notation::{draw_board, format_moves, format_position};
use connect4_engine::solver::Verdict;

use crate::games::Played;
use crate::output::{self, ESTIMATES_NOTE, counted};
use crate::reasons;

pub struct Account<'a> {
    pub played: &'a Played,
    pub review: &'a Review,
    pub story: &'a Story,
    /// Whether every move is listed before the story.
    pub has_moves: bool,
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
        let judged =
            (0..review.game().ply()).filter(|&it| review.judgements()[it].ruling().is_some());
        let oversights = judged.filter_map(|index| review.oversight(index));
        let width = oversights.map(str::len).fold("inaccuracy".len(), usize::max);
        writeln!(f, "Move  Player  Column  {:width$}  For the mover  Better", "Verdict")?;
        for (index, judgement) in review.judgements().iter().enumerate().skip(review.given()) {
            let before = review.before(index);
            write!(f, "{:>4}  {:>6}  {:>6}  ", index + 1, before.to_move(), review.column(index))?;
            let oversight = review.oversight(index);
            // Only the key moves are looked into deeply, which keeps a file of many games quick.
            let key = self.story.key_move(index);
            let reason = key.map(|key| key.reason.clone()).or_else(|| review.reason(index));
            let kind = reason.map(|reason| reason.kind).filter(|&it| it != Kind::Deep);
            let why = kind.map_or(String::new(), |kind| format!("  ({})", kind.label()));
            let Some(ruling) = judgement.ruling() else {
                writeln!(f, "not judged{why}")?;
                continue;
            };
            let (verdict, outlook) = (ruling.verdict, ruling.played.label(&before));
            let tone = if oversight.is_some() { Verdict::Blunder } else { verdict };
            let style = output::style_for(&io::stdout(), style_of(tone));
            let heading = oversight.map_or(verdict.to_string(), Into::into);
            write!(f, "{style}{heading:width$}{style:#}  ")?;
            match verdict {
                Verdict::Best => writeln!(f, "{outlook}")?,
                _ => writeln!(
                    f,
                    "{outlook:13}  {}: {}{}",
                    better(&ruling),
                    ruling.best.label(&before),
                    if oversight.is_some() { "" } else { &why }
                )?,
            }
        }
        Ok(())
    }

    fn write_tally(&self, f: &mut fmt::Formatter<'_>, seat: Seat) -> fmt::Result {
        let tally = self.review.tally(seat);
        let counts = [
            counted(tally.best, "best move", "best moves"),
            counted(tally.inaccuracies, "inaccuracy", "inaccuracies"),
            counted(tally.mistakes, "mistake", "mistakes"),
            counted(tally.blunders, "blunder", "blunders"),
        ];
        let counts = [&counts[..], &tally.oversights_in_words()].concat();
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

    fn write_verdicts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.review.given() == self.played.game.ply() {
            return writeln!(f, "There is no move to review.\n");
        }
        self.write_moves(f)?;
        if self.review.estimated() > 0 {
            writeln!(f, "\n{ESTIMATES_NOTE}\nA verdict beside a chance is an estimate too.")?;
        }
        writeln!(f)?;
        self.played.winner.iter().try_for_each(|&seat| writeln!(f, "{} won.", self.name(seat)))?;
        self.played.game.rules().all_seats().try_for_each(|seat| self.write_tally(f, seat))?;
        self.write_turning_point(f)?;
        writeln!(f)
    }
}

impl fmt::Display for Account<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Played { game, number, opening, players, forfeit, .. } = self.played;
        let number = number.map_or(String::new(), |number| format!(" {number}"));
        writeln!(f, "Game{number}: {}\n", format_position(game))?;
        if *opening > 0 {
            let given = format_moves(game.rules(), &game.moves()[..*opening]);
            writeln!(f, "The opening {given} was given, and is not judged.\n")?;
        }
        if self.has_moves {
            self.write_verdicts(f)?;
        } else if !players.is_empty() {
            writeln!(f, "{} played {}.\n", self.name(Seat::FIRST), self.name(Seat::SECOND))?;
        }
        forfeit.iter().try_for_each(|forfeit| writeln!(f, "{forfeit}"))?;
        write!(f, "{}", reasons::tell(self.story, self.review, Names::NUMBERED))
    }
}

fn better(ruling: &Ruling) -> String {
    listed(ruling.best_columns.iter(), "or")
}

fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Best => Style::new(),
        Verdict::Inaccuracy => AnsiColor::Cyan.on_default(),
        Verdict::Mistake => AnsiColor::Yellow.on_default(),
        Verdict::Blunder => AnsiColor::Red.on_default().bold(),
    }
}

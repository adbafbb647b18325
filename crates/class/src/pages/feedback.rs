//! One student's page, which says nothing of any other.

use connect4_arena::printable;
use connect4_coach::{Kind, listed};
use connect4_engine::Rules;
use connect4_engine::notation::format_position;
use maud::{Markup, html};

use super::board::{self, COLOURS, Replays};
use super::{log, page, percent, rating, results};
use crate::assessment::{Graded, is_alike};
use crate::bot::Fault;
use crate::matches::{Match, Played, Tally, replayed};
use crate::{LADDER, Marked, Marks, Status};

const MOST_FAULTS: usize = 6;

pub fn feedback(student: &Marked, marks: &Marks) -> String {
    let (assessment, rules) = (&student.assessment, marks.terms.rules);
    let body = html! {
        dl.figures {
            div { dt { "Mark" } dd { (student.mark) small { " / 100" } } }
            @if let Some(grade) = &assessment.grade {
                div { dt { "Best outcome kept" } dd { (percent(grade.kept_outcome)) } }
                div { dt { "Ladder score" } dd { (percent(student.ladder_tally.score())) } }
            }
            @if let Some(elo) = student.elo { div { dt { "Elo" } dd { (rating(elo)) } } }
        }
        @if assessment.grade.is_some() { p { "The mark is " code { (marks.formula) } "." } }
        @if let Some(bot) = &assessment.bot { p { "The bot is " (printable(bot)) "." } }
        @if let Some(name) = &student.pseudonym { p { "On the class’s page, you are " b { (name) } "." } }
        @for note in &assessment.notes { p.note { (printable(note)) } }
        @if let Some(cause) = &assessment.cause {
            h2 {
                @match assessment.status {
                    Status::BuildFailed => "The bot could not be built",
                    Status::StartFailed => "The bot could not start",
                    _ => "No bot was found",
                }
            }
            (log(cause))
            p { code { "connect4 check" } ", followed by your file or folder, runs the same checks on your own computer." }
        }
        @if let Some(grade) = &assessment.grade {
            (forfeits(student, grade, rules))
            @if !grade.is_retired { (decisions(grade, rules)) (ladder(student, rules)) }
        }
    };
    page(&format!("Connect Four: {}", student.name), &body)
}

fn forfeits(student: &Marked, grade: &Graded, rules: Rules) -> Markup {
    let games = student.ladder.iter().flat_map(|own| &own.games).filter(|_| !grade.is_retired);
    let in_games = games.filter_map(|game| Some((&game.moves, game.fault_of(0)?)));
    let mut faults: Vec<(&Vec<u8>, &Fault)> = Vec::new();
    for (moves, fault) in grade.faults.iter().map(|(moves, fault)| (moves, fault)).chain(in_games) {
        if faults.len() < MOST_FAULTS && faults.iter().all(|(_, own)| !is_alike(own, fault)) {
            faults.push((moves, fault));
        }
    }
    html! {
        @if !faults.is_empty() {
            h2 { "Errors" }
            @if grade.is_retired {
                p { "The bot kept failing to give a move, so it was retired. The positions that were left and all its games count as forfeits." }
            } @else {
                p { "The bot gave no legal move in time in " (grade.forfeits) " of the positions and " (student.ladder_tally.forfeits) " of the games." }
            }
            @for (moves, fault) in faults {
                section.case {
                    (board::position(rules, moves, None))
                    div { (heading(rules, moves)) (log(&fault.cause)) }
                }
            }
        }
    }
}

fn decisions(grade: &Graded, rules: Rules) -> Markup {
    let kinds =
        grade.errors.iter().filter_map(|own| Some((Kind::from_word(&own.kind)?, own.count)));
    html! {
        h2 { "Against perfect play" }
        p {
            "The bot was asked for its move in " (grade.positions) " positions where the choice matters. It kept a win a win, or a draw a draw, in "
            (percent(grade.kept_outcome)) " of them (± " (percent(grade.kept_outcome_error)) "), and found a fastest win or the draw in " (percent(grade.perfect)) "."
        }
        @if !grade.decisions.is_empty() {
            table {
                tr { th.name { "A move that" } th { "Times" } }
                @for (kind, count) in kinds { tr { td.name { (kind.label()) } td { (count) } } }
            }
            h2 { "Its worst decisions" }
            p { "✗ is the bot’s move, and ✓ a best one. A ring is a cell where somebody can win. Columns count from 1 here." }
            @for decision in &grade.decisions {
                section.case {
                    (board::position(rules, &decision.moves, Some(decision)))
                    div {
                        (heading(rules, &decision.moves))
                        p { "It played column " (decision.column) ". Best was column " (listed(&decision.better, "or")) "." }
                        p { (decision.text) }
                    }
                }
            }
        }
    }
}

fn heading(rules: Rules, moves: &[u8]) -> Markup {
    let game = replayed(rules, moves);
    html! { h3 { "The bot has " (COLOURS[game.ply() % 2]) ", after " code { (format_position(&game)) } } }
}

fn ladder(student: &Marked, rules: Rules) -> Markup {
    let mut replays = Replays::new(rules);
    let rungs = || student.ladder.iter().zip(LADDER);
    html! {
        h2 { "Against the ladder" }
        table {
            tr { th.name { "Opponent" } th { "Its Elo" } th { "Won–drawn–lost" } th { "Score" } }
            @for (played, (name, elo)) in rungs() {
                @let tally = Tally::of([played], rules);
                tr { td.name { (name) } td { (elo) } td { (results(tally)) } td { (percent(tally.score())) } }
            }
        }
        h2 { "Games to replay" }
        p { "Here is a loss and a win against each opponent, where there was one. The first discs of each game were given." }
        div.games {
            @for (played, (name, _)) in rungs() {
                @for game in samples(played, rules) { (replays.of(game, ["Your bot", name])) }
            }
        }
    }
}

fn samples(played: &Match, rules: Rules) -> impl Iterator<Item = &Played> {
    let first_with = move |winner| played.games.iter().find(|game| game.winner(rules) == winner);
    [Some(1), Some(0), None].into_iter().filter_map(first_with).take(2)
}

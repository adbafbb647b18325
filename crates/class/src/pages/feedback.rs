//! One student's page, which says nothing of any other.

use connect4_arena::inner::printable;
use connect4_coach::{Kind, counted, listed};
use connect4_engine::Rules;
use connect4_engine::notation::format_position;
use maud::{Markup, html};

use super::board::{self, COLOURS, Replays};
use super::{log, page, percent, rating, reasons, results};
use crate::bot::first_of_each;
use crate::grade::Graded;
use crate::matches::{Match, Played, Tally, replayed};
use crate::reference::Agreement;
use crate::submission::Skipped;
use crate::transcripts::Transcripts;
use crate::{LADDER, Marked, Marks, Status};

const MOST_SHOWN: usize = 6;

pub fn feedback(student: &Marked, marks: &Marks) -> String {
    let (assessment, rules) = (&student.assessment, marks.terms.rules);
    let body = html! {
        (figures(student))
        h2 { "Why" }
        @for reason in reasons::of(student) { p { (reason) } }
        @if let Some(formula) = &student.formula { p { "The mark is " code { (formula) } "." } }
        @if let Some(bot) = &assessment.bot { p { "The bot is " (printable(bot)) "." } }
        @if student.class_elo.is_some() { p { "Where the class’s page hides names, you are " b { (student.pseudonym) } "." } }
        @for note in assessment.doubts.iter().chain(&assessment.notes) { p.note { (printable(note)) } }
        @if let Some(cause) = assessment.cause.as_ref().filter(|_| student.mark.is_some()) {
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
        @if let Some(transcripts) = &assessment.transcripts { (cases(transcripts)) }
        (forfeits(student, rules))
        (skipped(&assessment.skipped))
        @if let Some(grade) = assessment.grade.as_ref().filter(|own| !own.is_retired) {
            @if let Some(agreement) = &student.agreement { (differences(agreement, rules)) }
            (decisions(grade, rules))
            (ladder(student, rules))
        }
    };
    page(&format!("Connect Four: {}", printable(&student.name)), &body)
}

fn figures(student: &Marked) -> Markup {
    html! {
        dl.figures {
            @if let Some(mark) = student.mark { div { dt { "Mark" } dd { (mark) small { " / 100" } } } }
            @if let Some(own) = &student.agreement { div { dt { "Agreement" } dd { (percent(own.share())) } } }
            @if let Some(grade) = student.assessment.grade.as_ref().filter(|own| !own.is_retired) {
                div { dt { "Best outcome kept" } dd { (percent(grade.kept_outcome)) } }
                div { dt { "Ladder score" } dd { (percent(student.ladder_tally.score())) } }
                @if let Some(elo) = student.elo { div { dt { "Elo" } dd { (rating(elo)) } } }
            }
        }
    }
}

fn cases(transcripts: &Transcripts) -> Markup {
    html! {
        @for case in &transcripts.cases {
            @if let Some(difference) = &case.difference {
                h2 { "The case “" (case.name) "”" }
                p { (difference.in_words()) " This was the input:" }
                (log(&case.input))
            }
        }
    }
}

fn skipped(statements: &[Skipped]) -> Markup {
    let (scaffolding, own): (Vec<_>, Vec<_>) =
        statements.iter().partition(|own| own.is_scaffolding);
    let list = |statements: &[&Skipped]| {
        html! {
            ul {
                @for own in statements {
                    li {
                        code { (own.text) } " (" (own.place) "): " (own.why.trim_end_matches('.')) "."
                        @if own.matters { " " b { "The bot depends on it." } }
                    }
                }
            }
        }
    };
    html! {
        @if !statements.is_empty() {
            h2 { "Statements that were skipped" }
            p { "The code was run statement by statement, with no keyboard and no screen." }
        }
        @if !own.is_empty() { (list(&own)) }
        @if !scaffolding.is_empty() {
            details {
                summary { (counted(scaffolding.len(), "statement")) " that the bot does not need" }
                (list(&scaffolding))
            }
        }
    }
}

fn differences(agreement: &Agreement, rules: Rules) -> Markup {
    let answered =
        agreement.differences.iter().filter_map(|(reply, own)| Some((reply, reply.column()?, own)));
    html! {
        @for (number, (reply, column, reference)) in answered.take(MOST_SHOWN).enumerate() {
            @if number == 0 { h2 { "Where it differs from your teacher’s solution" } }
            section.case {
                (board::position(rules, &reply.moves, None))
                div {
                    (heading(rules, &reply.moves))
                    p { "It played column " (column) ", and the solution plays column " (reference) ". Columns count from 1 here." }
                }
            }
        }
    }
}

fn forfeits(student: &Marked, rules: Rules) -> Markup {
    let in_grade = student.assessment.grade.iter().flat_map(|grade| &grade.faults);
    let in_grade = in_grade.map(|(moves, fault)| (moves, fault));
    let faults = first_of_each(in_grade.chain(student.ladder_faults()), MOST_SHOWN);
    html! {
        @if !faults.is_empty() { h2 { "Errors" } }
        @for (moves, fault) in faults {
            section.case {
                (board::position(rules, moves, None))
                div { (heading(rules, moves)) (log(&fault.cause)) }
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
            p { "✗ is the bot’s move, and ✓ a best one. A dashed ring is a cell where somebody can win. Columns count from 1 here." }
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

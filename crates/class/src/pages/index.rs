//! The page for the whole class. It shows no marks, no errors and no logs.

use connect4_engine::Rules;
use maud::{Markup, html};

use super::board::Replays;
use super::{page, percent, rating, results};
use crate::knockout::Tie;
use crate::matches::{Match, Tally};
use crate::{LADDER, Marked, Marks};

/// The matches of the strongest bots are shown, with this many games each.
const MOST_MATCHES: usize = 30;
const GAMES_OF_A_MATCH: usize = 2;
const GAMES_OF_A_TIE: usize = 4;

/// What each student is called on the page.
type Names<'m> = [&'m str];

pub fn index(marks: &Marks, has_pseudonyms: bool) -> String {
    let name =
        |own: &'_ Marked| if has_pseudonyms { own.pseudonym.clone() } else { own.player.clone() };
    let called: Vec<_> = marks.students.iter().map(name).collect();
    let called: Vec<_> = called.iter().map(String::as_str).collect();
    let (mut ranking, rules) = (marks.ranking(), marks.terms.rules);
    ranking.retain(|&own| marks.students[own].class_elo.is_some());
    let mut replays = Replays::new(rules);
    let rank = |student: usize| ranking.iter().position(|&own| own == student);
    // A pair is kept in the order of the real names, which the page must not give away.
    let stronger_first = |&([a, b], ref played): &([usize; 2], Match)| match rank(a) < rank(b) {
        true => ([a, b], played.clone()),
        false => ([b, a], played.clone().turned()),
    };
    let mut meetings: Vec<_> = marks.meetings.iter().map(stronger_first).collect();
    meetings.sort_by_cached_key(|&([a, b], _)| (rank(b), rank(a)));
    let body = html! {
        p { (ranking.len()) " of " (marks.students.len()) " bots played, on " (rules) "." }
        @if !marks.final_rounds.is_empty() {
            h2 { "The final" }
            p { "Open one round at a time. If a match ends level, the bot that is higher in the table goes on." }
            @for (round, ties) in marks.final_rounds.iter().enumerate() {
                details {
                    summary { (round_name(marks.final_rounds.len() - round)) }
                    @for tie in ties { (knockout_match(tie, &called, rules, &mut replays)) }
                }
            }
        }
        h2 { "The table" }
        (table(marks, &ranking, &called))
        @if !meetings.is_empty() { h2 { "Games to replay" } }
        @for (pair, played) in meetings.iter().take(MOST_MATCHES) {
            @let names = pair.map(|own| called[own]);
            details {
                summary { (names[0]) " against " (names[1]) ": " (results(Tally::of([played], rules))) }
                div.games { @for game in played.games.iter().take(GAMES_OF_A_MATCH) { (replays.of(game, names)) } }
            }
        }
    };
    page("Connect Four: the class", &body)
}

fn round_name(rounds_left: usize) -> String {
    match rounds_left {
        1 => "Final".to_owned(),
        2 => "Semi-finals".to_owned(),
        3 => "Quarter-finals".to_owned(),
        _ => format!("Round of {}", 1_u64 << rounds_left),
    }
}

fn knockout_match(tie: &Tie, called: &Names, rules: Rules, replays: &mut Replays) -> Markup {
    let names = tie.students.map(|own| called[own]);
    html! {
        h3 { (names[0]) " against " (names[1]) }
        div.games { @for game in tie.played.games.iter().take(GAMES_OF_A_TIE) { (replays.of(game, names)) } }
        details {
            summary { "Result of all " (tie.played.games.len()) " games" }
            p { (results(Tally::of([&tie.played], rules))) ": " b { (called[tie.winner]) } " wins." }
        }
    }
}

/// The ladder's players stand among the bots, as marks on the scale.
fn table(marks: &Marks, ranking: &[usize], called: &Names) -> Markup {
    let mut rungs = LADDER.iter().rev().peekable();
    let rung_row = |&(name, elo): &(&str, f64)| html! { tr.rung { td {} td.name { (name) } td { (elo) } td colspan="3" {} } };
    html! {
        p { "The rating is Elo from all of a bot’s games, with its 95% error. The players in italics are the ladder, whose ratings are fixed." }
        div.wide tabindex="0" { table {
            tr { th { "Rank" } th.name { "Bot" } th { "Rating" } th { "Best outcome kept" } th { "Ladder score" } th { "Against classmates" } }
            @for &place in ranking {
                @let student = &marks.students[place];
                @let elo = student.class_elo.map_or(0.0, |own| own.elo);
                @while let Some(rung) = rungs.next_if(|rung| rung.1 > elo) { (rung_row(rung)) }
                (row(marks.rank(place).unwrap_or_default(), called[place], student, against_classmates(marks, place, marks.terms.rules)))
            }
            @for rung in rungs { (rung_row(rung)) }
        } }
    }
}

fn row(rank: usize, name: &str, student: &Marked, among_classmates: Tally) -> Markup {
    html! {
        tr {
            td { (rank) }
            th.name scope="row" { (name) }
            td { @if let Some(elo) = student.class_elo { (rating(elo)) } }
            td { @if let Some(grade) = &student.assessment.grade { (percent(grade.kept_outcome)) } }
            td { (percent(student.ladder_tally.score())) }
            td { @if among_classmates != Tally::default() { (results(among_classmates)) } }
        }
    }
}

fn against_classmates(marks: &Marks, student: usize, rules: Rules) -> Tally {
    let own = marks.meetings.iter().filter(|(pair, _)| pair.contains(&student));
    let as_side_0 = |(pair, played): &([usize; 2], Match)| {
        if pair[0] == student { played.clone() } else { played.clone().turned() }
    };
    Tally::of(&Vec::from_iter(own.map(as_side_0)), rules)
}

//! What is going on, in words: a headline and a sentence of detail.

use connect4_coach::{Analysis, Judgement, Names, Ruling};
use connect4_engine::solver::Verdict;
use connect4_engine::{Game, Seat};
use connect4_session::{Action, Phase, Stage};
use ratatui::text::{Line, Span};

use super::app::{Analysing, App};
use super::mode::{Mode, Reviewing};
use super::theme::{SIDES, Theme};
use crate::commands::play::words;

const SPINNER: [char; 10] = ['⠋', '⠙', '⠹', '⠸', '⠼', '⠴', '⠦', '⠧', '⠇', '⠏'];
pub const CUT_OFF: &str = "The connection is lost. Trying again…";
const TOO_HARD: &str = "This is too hard to solve now.";

pub fn lines(app: &App<'_>, theme: Theme) -> [Line<'static>; 2] {
    let trouble = app.table.trouble().map(|_| CUT_OFF.to_owned());
    let (headline, detail) = match (&app.mode, app.session().offer().zip(app.table.person_asked()))
    {
        (Mode::Reviewing(reviewing), _) => of_review(app, reviewing, theme),
        (Mode::Browsing(variations, index), _) => (
            Line::styled(
                format!("Variation {} of {}", index + 1, variations.len()),
                theme.accent(),
            ),
            words::sentence(words::variation(&variations[*index])),
        ),
        (&Mode::Resigning(player), _) => {
            return [
                about(app, player, ", do you resign?", theme),
                "Press y for yes, or n for no.".into(),
            ];
        }
        (Mode::Playing, Some((offer, asked))) => {
            let question =
                format!("{}, press y to accept, or n to decline.", app.colour_name(asked));
            let deed = format!(" {}", words::offer(offer.kind));
            return [about(app, offer.player, &deed, theme), trouble.unwrap_or(question).into()];
        }
        (Mode::Playing, None) if app.situation().ending().is_none() => of_turn(app, theme),
        (Mode::Playing, None) if app.falling_row().is_some() => Default::default(),
        (Mode::Playing, None) => of_ending(app, theme),
    };
    [
        headline,
        trouble
            .or(app.message.clone())
            .map_or(detail.into(), |text| Line::styled(text, theme.accent())),
    ]
}

fn spinner(app: &App<'_>) -> char {
    SPINNER[(app.now.as_millis() / 80 % SPINNER.len() as u128) as usize]
}

fn about(app: &App<'_>, player: usize, words: &str, theme: Theme) -> Line<'static> {
    Line::from(vec![theme.badge(app.colour_of(player)), words.to_owned().into()])
}

fn of_turn(app: &App<'_>, theme: Theme) -> (Line<'static>, String) {
    let (session, situation) = (app.session(), app.situation());
    let colour = |seat| SIDES[app.colour_in(seat)].name;
    let in_room = in_room(app);
    if app.table.venue().has_free_seat() {
        return (
            Line::styled("Send the link to a friend", theme.accent()),
            in_room.unwrap_or_default(),
        );
    }
    let doing = match situation.stage() {
        _ if app.table.program_to_act().is_some() => format!(" is thinking {}", spinner(app)),
        Stage::Placing(1) => " places 1 disc".into(),
        Stage::Placing(discs) => format!(" places {discs} discs"),
        Stage::ChoosingSide => " chooses a side".into(),
        _ => " to move".into(),
    };
    let detail = match (situation.stage(), &app.analysing) {
        _ if session.person_to_act().is_none() && !session.is_live() => {
            "Press Enter to play on from here.".into()
        }
        (_, Analysing::Failed(cause)) => cause.clone(),
        (_, Analysing::Begun(analysis)) if !analysis.is_growing() => {
            of_analysis(app, &analysis.value)
        }
        (_, Analysing::Begun(analysis)) if is_estimated(&analysis.value) => {
            format!("{} {}", of_analysis(app, &analysis.value), spinner(app))
        }
        (_, Analysing::Due | Analysing::Begun(_)) => format!("Solving {}", spinner(app)),
        (Stage::Placing(_), _) => format!("{} may then swap colours.", colour(Seat::SECOND)),
        (Stage::ChoosingSide, _) => {
            format!(
                "Press s to swap to {}, or k to keep {}.",
                colour(Seat::FIRST),
                colour(Seat::SECOND)
            )
        }
        _ if session.can_redo() => "Another move starts a variation, and y redoes.".into(),
        _ => String::new(),
    };
    let headline = situation.actor().map(|actor| about(app, actor, &doing, theme));
    (headline.unwrap_or_default(), in_room.unwrap_or(detail))
}

/// What a room adds to the state of its game.
fn in_room(app: &App<'_>) -> Option<String> {
    let (remote, view) = (app.table.remote()?, app.table.view(app.now));
    let (code, hows) = (remote.state.code.as_deref(), ["Press b", "Press c"]);
    let turn = match view.phase {
        _ if remote.is_sending() => Some("Sending…".into()),
        Phase::Over if app.table.has_pairing_ended() => Some("The pairing is over.".into()),
        Phase::Over => app.table.pairing().map(|_| "The next game begins by itself.".into()),
        _ if !view.has_turn => {
            Some(words::waiting(&view, code, |player| app.table.name(player), hows))
        }
        Phase::ChoosingSide => None,
        _ => Some("It is your turn.".into()),
    };
    let offer = view.allows(&Action::Withdraw).then(|| "Your offer stands.".to_owned());
    turn.into_iter().chain(offer).reduce(|turn, offer| format!("{turn} {offer}"))
}

fn is_estimated(analysis: &Analysis) -> bool {
    analysis.favourite().is_some() && !analysis.unsolved().is_empty()
}

fn of_analysis(app: &App<'_>, analysis: &Analysis) -> String {
    let Some((_, best)) = analysis.favourite() else { return TOO_HARD.into() };
    let mover = SIDES[app.colour_in(analysis.game().to_move())].name;
    let which = if analysis.unsolved().is_empty() { "move" } else { "move found" };
    format!("For {mover}, the best {which} leads to {}.", best.phrase(analysis.game()))
}

fn of_ending(app: &App<'_>, theme: Theme) -> (Line<'static>, String) {
    let (situation, standings) = (app.situation(), app.session().standings());
    let headline = match situation.winner() {
        Some(winner) if standings.winner() == Some(winner) => {
            about(app, winner, " wins the match!", theme)
        }
        Some(winner) => about(app, winner, " wins!", theme),
        None if words::is_draw(situation) => Line::styled("It is a draw", theme.accent()),
        None => Line::styled("Nobody wins", theme.accent()),
    };
    let early = words::early_ending(situation, |player| app.colour_name(player).into());
    let early = early.as_deref().and_then(|ending| ending.lines().next());
    let of_match = match standings.winner() {
        _ if !app.table.has_ended() => Some("Press Enter to make this variation count.".into()),
        Some(player) if situation.winner() != Some(player) => {
            Some(format!("{} wins the match.", app.colour_name(player)))
        }
        None if standings.is_over() => Some("The match is tied.".into()),
        _ => None,
    };
    let of_match = in_room(app).or(of_match);
    let sentences: Vec<_> = early.into_iter().chain(of_match.as_deref()).collect();
    match sentences.is_empty() {
        true => (headline, "Press r to review the game, or n to play again.".into()),
        false => (headline, sentences.join(" ")),
    }
}

fn of_review(app: &App<'_>, reviewing: &Reviewing, theme: Theme) -> (Line<'static>, String) {
    let (review, index) = (reviewing.review(), reviewing.index);
    let before = review.before(index);
    let mut headline = Line::from(vec![
        Span::styled(format!("{}. ", index + 1), theme.quiet()),
        theme.badge(app.colour_in(before.to_move())),
        format!(" in {}", review.column(index)).into(),
    ]);
    let judgement = review.judgements()[index];
    if let Some(verdict) = judgement.verdict() {
        headline.push_span(": ");
        let (heading, tone) = match review.oversight(index) {
            Some(oversight) => (oversight.to_owned(), Verdict::Blunder),
            None => (verdict.to_string(), verdict),
        };
        headline.push_span(Span::styled(heading, theme.verdict(tone).bold()));
    }
    let detail = told(reviewing, app.names()).unwrap_or_else(|| match judgement {
        Judgement::Given => "This move was given, and is not judged.".into(),
        Judgement::Pending => format!("Solving {}", spinner(app)),
        Judgement::Unsolved => TOO_HARD.into(),
        Judgement::Ruled(ruling) => of_ruling(ruling, &before),
    });
    (headline, detail)
}

/// What the coach has to say of the move on show: its reason, praise, or how the game ended.
fn told(reviewing: &Reviewing, names: Names<'_>) -> Option<String> {
    if let Some(reason) = reviewing.reason() {
        let key = reviewing.story().zip(reviewing.key_move());
        let role = key.map_or(String::new(), |(story, key)| format!("{}. ", story.role(key)));
        return Some(format!("{role}{} {}", reason.text(names), reason.remedy()).trim_end().into());
    }
    let (story, index) = (reviewing.story()?, reviewing.index);
    let praise = story.praise.iter().find(|praise| praise.index == index);
    let is_last = index + 1 == reviewing.review().game().ply();
    is_last.then(|| story.summary(names)).or_else(|| Some(praise?.text(names)))
}

fn of_ruling(ruling: Ruling, before: &Game) -> String {
    let mut detail = format!("It leads to {}", ruling.played.phrase(before));
    if let Some(better) = ruling.best_columns.first().filter(|_| ruling.verdict != Verdict::Best) {
        let is_brief = !ruling.played.is_sure() && !ruling.best.is_sure();
        let best = if is_brief { ruling.best.label(before) } else { ruling.best.phrase(before) };
        detail += &format!("; column {better} to {best}");
    }
    detail + "."
}

//! Sentences about wins that a move allows or passes over, and about what would have been better.

use connect4_engine::Outlook;

use super::board::Board;
use super::grammar::{Part, Rule};
use super::scene::sign;
use super::{Checked, Scene, UNSURE, require};

#[rustfmt::skip]
pub const RULES: &[Rule] = &[
    ("{M} could have won at once in column {n}.", |s, p| {
        s.speak_of("missed-win", s.before.mover, vec![s.before.landing(p[0].n())?]);
        require(s.before.after(&[p[0].n()])?.is_won && !s.after()?.is_won, "no win was missed")
    }),
    ("{O} is about to win in column {n}, and this does not block it.", |s, p| {
        let (cell, opponent) = (s.before.landing(p[0].n())?, 1 - s.before.mover);
        s.speak_of("missed-block", opponent, vec![cell]);
        s.reply = Some(cell[0]);
        require(s.after()?.open_wins(opponent).contains(&cell), "there is no such win")
    }),
    ("This disc lands just beneath {O}’s winning cell {place}, so {O} can play on top of it and win.", |s, p| {
        let (cells, opponent) = (p[0].cells(&s.before)?, 1 - s.before.mover);
        s.speak_of("under-threat", opponent, cells.clone());
        s.reply = Some(s.column);
        require(s.before.is_beneath(opponent, &cells) && cells[0][0] == s.column, "it is not beneath")
    }),
    ("This allows a fork. {O} can play column {n} and get winning cells {place}, and {M} can block only one.",
        |s, p| allowed_run(s, "fork", p[0], Part(&format!("a fork {}", p[1].0)))),
    ("This allows a stack. {O} can play column {n} and get winning cells {place}. If {M} blocks the lower one, {O} wins on top of it.",
        |s, p| allowed_run(s, "stack", p[0], Part(&format!("a stack {}", p[1].0)))),
    ("This allows a forcing run. {O} can play columns {list}, and {M} has to block each time. The run would end in {finish}.",
        |s, p| allowed_run(s, "forcing-run", p[0], p[1])),
    ("This allows zugzwang. {O} can play column {n}, and then wins whatever {M} does. For example, {M} runs out of safe moves and has to play beneath the winning cell {place}.", |s, p| {
        let finish = format!("a threat {}, which Player {} has to play beneath", p[1].0, s.before.mover + 1);
        s.reply = Some(p[0].n());
        won_by(s, "zugzwang", &s.after()?, (p[0].n(), usize::MAX), Part(&finish))
    }),
    ("This allows a stack. {O} can play column {n} and get winning cells {place}. {O} then wins by filling that column, since {M} cannot block both.", |s, p| {
        let next = s.after()?.after(&[p[0].n()])?;
        let cells = p[1].cells(&next)?;
        s.speak_of("high-stack", 1 - next.mover, cells.clone());
        s.reply = Some(p[0].n());
        require(next.has_stack(&cells) && next.is_lost_to_filling(cells[0][0]), "the stack does not win")
    }),
    ("This allows a trap. {O} can play column {n}, and wins within {n} moves whatever {M} does, for example with {finish}.", |s, p| {
        s.reply = Some(p[0].n());
        won_by(s, "trap", &s.after()?, (p[0].n(), p[1].n()), p[2])
    }),
    ("{M} missed {a fork|a stack}: column {n} would have made winning cells {place}.",
        |s, p| missed_run(s, p[1], Part(&format!("{} {}", p[0].0, p[2].0)))),
    ("{M} missed a forcing run: columns {list}, with {O} blocking each time, would have ended in {finish}.",
        |s, p| missed_run(s, p[0], p[1])),
    ("{M} missed a forced win: column {n} would have won whatever {O} did, for example with {finish}.", |s, p| {
        won_by(s, "missed-trap", &s.before.clone(), (p[0].n(), usize::MAX), p[1])?;
        require(sign(s.played()?) < 1, "the move wins too")
    }),
    (r"With perfect play, {O} now wins in {moves}{|, starting in column \d+}.", |s, p| {
        best_reply(s, p[1])?;
        require(s.played()? == Outlook::Loss(p[0].n()), "the outcome is another")
    }),
    (r"With perfect play, {O} now holds the draw{|, starting in column \d+}.", |s, p| {
        best_reply(s, p[0])?;
        require(s.played()? == Outlook::Draw, "it is no draw")
    }),
    (r"{M} still wins, but {O} can make it take {n} moves instead of {n}{|, starting in column \d+}.", |s, p| {
        best_reply(s, p[2])?;
        still_wins(s, p[0].n(), p[1].n())
    }),
    ("With perfect play, {O} now wins.", |s, _| require(sign(s.played()?) < 0, "it is no loss")),
    ("{M}’s estimated chance falls from {n}% to {n}%.", |_, p| {
        require(p[0].n() > p[1].n(), "it does not fall").and(Err(UNSURE))
    }),
    ("Play may end in {finish}.", |s, p| example(s, &s.after()?, p[0])),
    ("The board then fills up without a line.", |s, _| {
        let end = s.after()?.after(&s.line)?;
        require(!end.is_won && end.playable().is_empty(), "the line ends otherwise")
    }),
    ("This disc takes part in {n} possible {lines?}, and a better move in {n}.", |s, p| {
        let is_counted = s.before.reach(s.column) == p[0].n() && (p[0].n() == 1) == (p[1].0 == "line");
        let mut others = s.before.columns();
        others.retain(|&other| s.before.reach(other) == p[2].n());
        require(is_counted && !others.is_empty(), "the count is another")?;
        // Which move is better is an estimate until the reply is proved.
        s.reply.ok_or(UNSURE)?;
        require(s.best_columns()?.iter().any(|best| others.contains(best)), "that move is no better")
    }),
    ("Column {list} {|blocks that line, and }would have {won, with perfect play|held the draw|held out longer}.", |s, p| {
        let line = s.subject.clone().map(|(_, cells)| cells).unwrap_or_default();
        for column in p[0].numbers() {
            require(p[1].0.is_empty() || line.contains(&s.before.landing(column)?), "it is no block")?;
            let holds = match (s.worth(&s.before.clone(), column)?, s.played()?) {
                (Outlook::Win(_), _) => p[2].has("won"),
                (Outlook::Draw, _) => p[2].has("draw"),
                (Outlook::Loss(more), Outlook::Loss(fewer)) => p[2].has("longer") && more > fewer,
                (Outlook::Loss(_), _) => false,
            };
            require(holds, "it would have done otherwise")?;
        }
        Ok(())
    }),
    ("Column {list} would not have allowed that.", |s, p| {
        for column in p[0].numbers() {
            let instead = s.before.after(&[column])?;
            let is_forcing = !matches!(s.kind.as_deref(), Some("zugzwang" | "high-stack" | "trap"));
            let moves = if is_forcing { s.line.len().div_ceil(2).max(1) } else { 2 };
            require(!instead.has_run(moves), "it allows that too")?;
        }
        Ok(())
    }),
    ("Column {list} was better, by the estimates.", |s, p| {
        require(!p[0].numbers().contains(&s.column), "it was played").and(Err(UNSURE))
    }),
];

/// The cells with which the threats of `attacks` win, if the defender has no choice.
fn run(start: &Board, attacks: Part<'_>, finish: Part<'_>) -> Checked<Vec<super::Cell>> {
    let end = start.after_run(&attacks.numbers())?;
    let is_decisive = finish.has("fork") || finish.has("stack");
    require(is_decisive && end.open_wins(end.mover).is_empty(), "the run does not win")?;
    finish.finish(&end)
}

fn allowed_run(scene: &mut Scene<'_>, kind: &str, attacks: Part<'_>, finish: Part<'_>) -> Checked {
    let cells = run(&scene.after()?, attacks, finish)?;
    scene.speak_of(kind, 1 - scene.before.mover, cells);
    scene.reply = Some(attacks.n());
    Ok(())
}

fn missed_run(scene: &mut Scene<'_>, attacks: Part<'_>, finish: Part<'_>) -> Checked {
    let cells = run(&scene.before, attacks, finish)?;
    scene.speak_of("missed-attack", scene.before.mover, cells);
    require(!scene.before.starts_run(scene.column, attacks.numbers().len() + 1), "it was played")
}

/// The scene's line, from `start`, ends in `finish`.
pub fn example(scene: &mut Scene<'_>, start: &Board, finish: Part<'_>) -> Checked {
    require(scene.line.len() >= 2 && start.after(&scene.line)?.is_won, "the example does not win")?;
    let last_try = start.after(&scene.line[..scene.line.len() - 2])?;
    scene.subject = Some((1 - last_try.mover, finish.finish(&last_try)?));
    Ok(())
}

/// The move `first` wins within so many `moves` from `start`, for example by the scene's line.
fn won_by(
    scene: &mut Scene<'_>,
    kind: &str,
    start: &Board,
    (first, moves): (usize, usize),
    finish: Part<'_>,
) -> Checked {
    scene.kind = Some(kind.into());
    require(
        scene.line.first() == Some(&first) && scene.line.len() % 2 == 1,
        "the example is another",
    )?;
    example(scene, start, finish)?;
    let wins = matches!(scene.worth(start, first)?, Outlook::Win(needed) if needed <= moves);
    require(wins, "it does not win")
}

fn best_reply(scene: &mut Scene<'_>, start: Part<'_>) -> Checked {
    if start.0.is_empty() {
        return Ok(());
    }
    scene.reply = Some(start.n());
    let after = scene.after()?;
    require(scene.worth(&after, start.n())? == scene.outlook(&after)?, "the reply is not the best")
}

pub fn still_wins(scene: &mut Scene<'_>, now: usize, least: usize) -> Checked {
    let outlooks = (scene.played()?, scene.best()?);
    require(
        now > least && outlooks == (Outlook::Win(now), Outlook::Win(least)),
        "the lengths are others",
    )
}

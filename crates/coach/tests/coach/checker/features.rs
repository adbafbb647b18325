//! Sentences about the threats and the lines that an outcome hangs on. Each such reason must be
//! false of every best move.

use super::board::Board;
use super::grammar::{Part, Rule};
use super::scene::sign;
use super::what_if::WhatIf;
use super::{Cell, Checked, Scene, require};

#[rustfmt::skip]
pub const RULES: &[Rule] = &[
    ("This allows an {odd|even} threat. {O} can play column {n} and get a threat {place}.",
        |s, p| allowed_threat(s, p[0].0, p[1].n(), p[2], 1)),
    ("This allows an {odd|even} threat. Starting with column {n}, {O} can force a threat {place} within {n} moves.",
        |s, p| allowed_threat(s, p[0].0, p[1].n(), p[2], p[3].n())),
    ("This lets {M}’s threat {place} be undercut. {O} can play column {n} and get a threat {place}. A column fills from the bottom, so that cell comes first.",
        |s, p| undercut(s, p, 1)),
    ("This lets {M}’s threat {place} be undercut. Starting with column {n}, {O} can force a threat {place} within {n} moves. A column fills from the bottom, so that cell comes first.",
        |s, p| undercut(s, p, p[3].n())),
    ("{M} missed a threat: column {n} would have made one {place}.", |s, p| missed_threat(s, p[0].n(), p[1], 1)),
    ("{M} missed a threat: starting with column {n}, {M} could have forced one {place} within {n} moves.",
        |s, p| missed_threat(s, p[0].n(), p[1], p[2].n())),
    ("This spoils {M}’s own threat {place}: the disc lands just beneath it, so {O} can block it.", |s, p| {
        let (cells, mover) = (p[0].cells(&s.before)?, s.before.mover);
        s.speak_of("spoiled-threat", mover, cells.clone());
        require(s.before.is_beneath(mover, &cells) && cells[0][0] == s.column, "it is not beneath")?;
        require(s.line == [s.column], "the line is another")?;
        s.require_sound(s.column)?;
        after_each_best(s, |best| best.is_threat(mover, cells[0]) && !best.playable().contains(&cells[0]))
    }),
    (r"This leaves {O}’s line {from column \d+, row \d+ to column \d+, row \d+} open.", |s, p| {
        let (line, mover) = (line(&s.before, p[0])?, s.before.mover);
        s.speak_of("open-line", 1 - mover, line.clone());
        let is_blocked = |board: &Board| line.iter().any(|&cell| board.owner(cell) == Some(mover));
        require(!is_blocked(&s.after()?), "it is blocked")?;
        after_each_best(s, is_blocked)
    }),
    (r"{O} can now play column {n}, which blocks {M}’s line {from column \d+, row \d+ to column \d+, row \d+}.", |s, p| {
        let (line, opponent) = (line(&s.before, p[1])?, 1 - s.before.mover);
        s.speak_of("blocked-line", 1 - opponent, line.clone());
        let is_blocked = |board: &Board| line.iter().any(|&cell| board.owner(cell) == Some(opponent));
        require(!is_blocked(&s.before) && is_blocked(&s.after()?.after(&[p[0].n()])?), "it is no block")?;
        require(s.line == [p[0].n()], "the line is another")?;
        s.require_sound(p[0].n())?;
        after_each_best(s, |best| !best.safe_positions().iter().any(is_blocked))
    }),
    ("{O} needs that {cell|line} to {win|hold the draw}.", |s, p| needs(s, &s.after()?, p[0], p[1])),
    ("{M} needed that {cell|line} to {win|hold the draw}.", |s, p| needs(s, &s.before.clone(), p[0], p[1])),
    ("If the other columns fill up, it is {M} who has to play beneath it.", |s, _| {
        let [x, y] = s.subject.as_ref().ok_or("there is no threat")?.1[0];
        let filled = s.before.cells().into_iter().filter(|cell| cell[0] != x || cell[1] + 1 < y);
        require(filled.count() % 2 == s.before.mover, "it is the other player's turn")
    }),
];

fn after_each_best(scene: &mut Scene<'_>, holds: impl Fn(&Board) -> bool) -> Checked {
    require(sign(scene.played()?) < sign(scene.best()?), "the move keeps the outcome")?;
    let best = scene.best_columns()?.into_iter().flat_map(|column| scene.before.after(&[column]));
    require(best.into_iter().all(|it| holds(&it)), "a best move has the same fault")
}

fn line(board: &Board, span: Part<'_>) -> Checked<Vec<Cell>> {
    let has_ends = |line: &Vec<Cell>| [line[0], line[line.len() - 1]].concat() == span.numbers();
    board.lines().into_iter().find(has_ends).ok_or("there is no such line")
}

/// The mover on `start` gets a new threat in `cell` by way of `first`, as the scene's line shows.
fn forced(scene: &Scene<'_>, start: &Board, first: usize, cell: Cell, moves: usize) -> Checked {
    let side = start.mover;
    require(!scene.before.is_threat(side, cell), "the threat was there")?;
    require(start.after(&[first])?.forces(side, cell, moves - 1), "the threat can be prevented")?;
    let is_example = scene.line.first() == Some(&first) && scene.line.len() < 2 * moves;
    require(is_example && start.after(&scene.line)?.is_threat(side, cell), "the line is another")
}

fn allowed_threat(
    scene: &mut Scene<'_>,
    parity: &str,
    first: usize,
    place: Part<'_>,
    moves: usize,
) -> Checked {
    let (cell, opponent) = (place.cells(&scene.before)?[0], 1 - scene.before.mover);
    scene.speak_of(&format!("{parity}-threat"), opponent, vec![cell]);
    require(parity != ["odd", "even"][cell[1] % 2], "the row is of the other sort")?;
    forced(scene, &scene.after()?, first, cell, moves)?;
    scene.require_sound(first)?;
    after_each_best(scene, |best| !best.forces(opponent, cell, moves))
}

fn undercut(scene: &mut Scene<'_>, parts: &[Part<'_>], moves: usize) -> Checked {
    let (upper, lower) = (parts[0].cells(&scene.before)?[0], parts[2].cells(&scene.before)?[0]);
    let is_above = upper[0] == lower[0] && upper[1] > lower[1];
    require(
        is_above && scene.after()?.is_threat(scene.before.mover, upper),
        "nothing is undercut",
    )?;
    let checked = allowed_threat(scene, "any", parts[1].n(), parts[2], moves);
    scene.kind = Some("undercut".into());
    checked
}

fn missed_threat(scene: &mut Scene<'_>, first: usize, place: Part<'_>, moves: usize) -> Checked {
    let (cell, mover) = (place.cells(&scene.before)?[0], scene.before.mover);
    scene.speak_of("missed-threat", mover, vec![cell]);
    forced(scene, &scene.before, first, cell, moves)?;
    require(!scene.after()?.forces(mover, cell, moves), "the move keeps that threat")?;
    require(scene.best_columns()?.contains(&first), "that move is not the best")?;
    after_each_best(scene, |best| best.forces(mover, cell, moves - 1))
}

/// The mover on `board` has the outcome `aim`, and would not without the cells spoken of.
fn needs(scene: &mut Scene<'_>, board: &Board, what: Part<'_>, aim: Part<'_>) -> Checked {
    let (side, cells) = scene.subject.clone().ok_or("nothing was spoken of")?;
    require(side == board.mover && (cells.len() == 1) == what.has("cell"), "it is something else")?;
    let is_win = aim.has("win");
    require(sign(scene.outlook(board)?) == i8::from(is_win), "the outcome is another")?;
    let attacker = if is_win { side } else { 1 - side };
    let wins = WhatIf::wins(board, attacker, (side, &cells), scene.nodes.saturating_mul(4))?;
    require(wins != is_win, "it is not needed")
}
